//! What a server tells a drone.

use std::fmt;

use super::{Text, append, display};
use crate::fields::Fields;
use crate::rules::MAX_LEVEL;
use crate::{Resource, Stock};

/// One tile of a `Look`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Seen {
    pub players: u32,
    pub eggs: u32,
    pub stock: Stock,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reply {
    Welcome,
    Ok,
    Ko,
    /// Free slots, in the handshake or for `Connect_nbr`.
    Number(u32),
    /// Not a [`crate::Size`], since one server sends the player's position here.
    MapSize {
        width: u32,
        height: u32,
    },
    Look(Vec<Seen>),
    Inventory(Stock),
    Message {
        direction: u8,
        text: Text,
    },
    Ejected {
        direction: u8,
    },
    /// `Elevation underway`.
    Underway,
    /// `Current level: k`.
    Level(u8),
    Dead,
}

impl Reply {
    /// Reads one line, given without its LF, in any known server's layout.
    pub fn read(line: &[u8]) -> Option<Self> {
        let mut line = line;
        while let [0, rest @ ..] | [rest @ .., 0 | b'\r'] = line {
            line = rest;
        }
        if let Some(message) = line.trim_ascii_start().strip_prefix(b"message") {
            let (direction, text) = message.split_at(memchr::memchr(b',', message)?);
            let text = text.strip_prefix(b", ").unwrap_or(&text[1..]).into();
            return Some(Self::Message { direction: read_direction(direction)?, text });
        }
        let line = line.trim_ascii();
        if let Some(direction) = line.strip_prefix(b"eject:") {
            return Some(Self::Ejected { direction: read_direction(direction)? });
        }
        if let Some(level) = line.strip_prefix(b"Current level:") {
            let level = Fields::new(level).number()?;
            return (1..=MAX_LEVEL).contains(&level).then_some(Self::Level(level));
        }
        match line {
            b"WELCOME" => Some(Self::Welcome),
            b"ok" => Some(Self::Ok),
            b"ko" | [b'k', b'o', b' ' | b':' | b',', ..] => Some(Self::Ko),
            b"Elevation underway" => Some(Self::Underway),
            b"dead" => Some(Self::Dead),
            [b'[', list @ .., b']'] => read_inventory(list).or_else(|| Some(read_look(list))),
            _ => read_numbers(line),
        }
    }

    /// Adds the line and its LF, in the reference's layout.
    pub fn write(&self, out: &mut Vec<u8>) {
        match self {
            Self::Welcome => out.extend_from_slice(b"WELCOME"),
            Self::Ok => out.extend_from_slice(b"ok"),
            Self::Ko => out.extend_from_slice(b"ko"),
            Self::Number(number) => append(out, format_args!("{number}")),
            Self::MapSize { width, height } => append(out, format_args!("{width} {height}")),
            Self::Look(tiles) => write_list(out, tiles, write_tile),
            Self::Inventory(stock) => write_list(out, &Resource::ALL, |out, resource| {
                append(out, format_args!(" {} {}", resource.name(), stock[*resource]));
            }),
            Self::Message { direction, text } => {
                append(out, format_args!("message {direction}, "));
                out.extend_from_slice(text.as_bytes());
            }
            Self::Ejected { direction } => append(out, format_args!("eject: {direction}")),
            Self::Underway => out.extend_from_slice(b"Elevation underway"),
            Self::Level(level) => append(out, format_args!("Current level: {level}")),
            Self::Dead => out.extend_from_slice(b"dead"),
        }
        out.push(b'\n');
    }
}

impl fmt::Display for Reply {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        display(out, |line| self.write(line))
    }
}

fn write_list<T>(out: &mut Vec<u8>, entries: &[T], write_entry: impl Fn(&mut Vec<u8>, &T)) {
    out.push(b'[');
    for (index, entry) in entries.iter().enumerate() {
        if index > 0 {
            out.push(b',');
        }
        write_entry(out, entry);
    }
    out.extend_from_slice(b" ]");
}

fn write_tile(out: &mut Vec<u8>, tile: &Seen) {
    let items = tile.stock.present().map(|(resource, amount)| (resource.name(), amount));
    for (word, amount) in [("player", tile.players), ("egg", tile.eggs)].into_iter().chain(items) {
        for _ in 0..amount {
            out.push(b' ');
            out.extend_from_slice(word.as_bytes());
        }
    }
}

fn read_direction(field: &[u8]) -> Option<u8> {
    Fields::new(field).number().filter(|direction| *direction <= 8)
}

fn read_amount(fields: &mut Fields) -> Option<u32> {
    fields.integer()?.max(0).try_into().ok()
}

fn read_numbers(line: &[u8]) -> Option<Reply> {
    let mut fields = Fields::new(line);
    let first = read_amount(&mut fields)?;
    let reply = match fields.peek() {
        None => Reply::Number(first),
        Some(_) => Reply::MapSize { width: first, height: read_amount(&mut fields)? },
    };
    fields.peek().is_none().then_some(reply)
}

fn entries(list: &[u8]) -> impl Iterator<Item = &[u8]> {
    list.split(|byte| *byte == b',').map(<[u8]>::trim_ascii)
}

/// An inventory is told from a `Look` by the amount after each name.
fn read_inventory(list: &[u8]) -> Option<Reply> {
    let mut stock = None;
    for entry in entries(list).filter(|entry| !entry.is_empty()) {
        let mut fields = Fields::new(entry);
        let (name, amount) = (fields.word(), read_amount(&mut fields)?);
        if let Some(resource) = Resource::from_name(name) {
            stock.get_or_insert(Stock::default())[resource] = amount;
        }
    }
    stock.map(Reply::Inventory)
}

fn read_look(list: &[u8]) -> Reply {
    let mut tiles: Vec<Seen> = entries(list).map(read_tile).collect();
    // A field of vision is a square number of tiles, so one more is a comma after the last.
    let rows = tiles.len().isqrt();
    if tiles.len() == rows * rows + 1 && tiles.last() == Some(&Seen::default()) {
        tiles.pop();
    }
    Reply::Look(tiles)
}

fn read_tile(words: &[u8]) -> Seen {
    let mut tile = Seen::default();
    for word in words.split(u8::is_ascii_whitespace) {
        match (word, Resource::from_name(word)) {
            (_, Some(resource)) => tile.stock[resource] += 1,
            (b"player", _) => tile.players += 1,
            (b"egg", _) => tile.eggs += 1,
            _ => {}
        }
    }
    tile
}
