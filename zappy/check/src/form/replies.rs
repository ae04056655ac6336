//! The layouts of what a drone is told.

use zappy_protocol::drone::Reply;

use super::{Flaws, TO_DRONES};
use crate::verdict::Answer;
use crate::world::{Amounts, RESOURCES, Seen};

impl Flaws {
    /// Gives the line in its right form, or `None` if it says nothing.
    pub fn read_reply(&self, mut line: Answer) -> Option<Answer> {
        self.clean(TO_DRONES, &mut line);
        if line.text.is_empty() {
            self.note(TO_DRONES, "empty", &line, "no empty line");
            return None;
        }
        if let Some((topic, expected, meant)) = mend(&line) {
            self.note(TO_DRONES, topic, &line, expected);
            line.text = meant;
        }
        Some(line)
    }
}

/// For a line in a faulty form: its topic, the right layout, and what it means.
fn mend(line: &Answer) -> Option<(&'static str, &'static str, String)> {
    let text = line.text.as_str();
    if text != "WELCOME" && ["WELCOME", "BIENVENUE"].contains(&text.to_uppercase().as_str()) {
        return Some(("WELCOME", "WELCOME", "WELCOME".into()));
    }
    if line.sent.strip_prefix("Broadcast ") == Some(text) {
        return Some(("Broadcast", "ok", "ok".into()));
    }
    let Some(reply) = Reply::read(text.as_bytes()) else {
        let word = text.to_lowercase();
        return ["ok", "ko", "dead"].contains(&&*word).then_some(("case", "lower case", word));
    };
    let meant = reply.to_string();
    let (topic, expected, is_right) = match reply {
        // A list with unknown words in it cannot be mended.
        Reply::Look(tiles) => {
            let is_right = read_look(text).is_none_or(|written| written.len() == tiles.len());
            ("Look", "commas between tiles only, and none after the last", is_right)
        }
        Reply::Inventory(_) => {
            let layout = "[food N, linemate N, ...], with each of the seven resources once";
            ("Inventory", layout, read_inventory(text).is_some())
        }
        Reply::Message { direction, .. } => {
            ("message", "message K, text", text.starts_with(&format!("message {direction}, ")))
        }
        Reply::Ejected { direction } => {
            ("eject", "eject: K", text == format!("eject: {direction}"))
        }
        Reply::Level(level) => {
            ("level", "Current level: k", text == format!("Current level: {level}"))
        }
        _ => return None,
    };
    (!is_right).then_some((topic, expected, meant))
}

fn entries(list: &str) -> Option<impl Iterator<Item = &str>> {
    Some(list.strip_prefix('[')?.strip_suffix(']')?.split(',').map(str::trim))
}

fn resource(name: &str) -> Option<usize> {
    RESOURCES.iter().position(|known| *known == name)
}

pub fn read_inventory(list: &str) -> Option<Amounts> {
    let mut amounts = [None; RESOURCES.len()];
    for entry in entries(list)? {
        let (name, amount) = entry.split_once(' ')?;
        if amounts[resource(name)?].replace(amount.parse::<i32>().ok()?).is_some() {
            return None;
        }
    }
    amounts.iter().all(Option::is_some).then(|| amounts.map(|amount| amount.unwrap_or(0).into()))
}

/// There is always a first tile.
pub fn read_look(list: &str) -> Option<Vec<Seen>> {
    entries(list)?.map(read_tile).collect()
}

fn read_tile(words: &str) -> Option<Seen> {
    let mut seen = Seen::default();
    for word in words.split_ascii_whitespace() {
        match word {
            "player" => seen.players += 1,
            "egg" => {}
            name => seen.amounts[resource(name)?] += 1,
        }
    }
    Some(seen)
}
