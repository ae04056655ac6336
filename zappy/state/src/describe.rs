//! Lines in plain words.

use zappy_protocol::recording::Sender;
use zappy_protocol::trace::{TraceKind, TraceLine};
use zappy_protocol::{Event, Id, Place, Stock, printable, read_event};

use crate::{Entry, Game};

const MAX_CHARS: usize = 160;

/// What a line says, less the player who is its subject and any cause. Safe to print. `game` knows what the
/// server means by each orientation.
pub fn describe(entry: &Entry, game: &Game) -> String {
    let raw = || printable(entry.text, MAX_CHARS);
    let clean = |text: &str| printable(text.as_bytes(), MAX_CHARS);
    let at = |place: Place| format!("{}, {}", place.x, place.y);
    match entry.sender {
        Sender::Server => {}
        Sender::Viewer => return format!("> {}", raw()),
        Sender::Trace => return TraceLine::read(entry.text).map_or_else(raw, describe_trace),
    }
    let Some(event) = read_event(entry.text).event else { return raw() };
    match event {
        Event::Welcome => "Connected".into(),
        Event::MapSize(size) => format!("The map is {} × {}", size.width, size.height),
        Event::Team(name) => format!("Team {}", clean(&name)),
        Event::Born { place, team, .. } => format!("joins {} at {}", clean(&team), at(place)),
        Event::Position { place, facing, .. } => {
            format!("is at {}, facing {}", at(place), game.heading_of(facing).name())
        }
        Event::Level { level, .. } => format!("is level {level}"),
        Event::Inventory { stock, .. } | Event::UnplacedInventory { stock, .. } => {
            format!("carries {}", in_words(stock))
        }
        Event::Ejected { .. } => "pushes".into(),
        Event::Broadcast { text, .. } => format!("says {}", clean(&text)),
        Event::RitualBegan { place, players, .. } => match players.len() {
            1 => format!("starts a ritual alone at {}", at(place)),
            count => format!("starts a ritual of {count} at {}", at(place)),
        },
        Event::RitualEnded { place, success } => {
            let outcome = if success { "succeeds" } else { "fails" };
            match entry.player {
                Some(_) => format!("{outcome} in a ritual at {}", at(place)),
                None => format!("A ritual {outcome} at {}", at(place)),
            }
        }
        Event::Laying { .. } => "starts laying".into(),
        Event::EggLaid { egg, place, parent: Some(_) } => {
            format!("lays egg {egg} at {}", at(place))
        }
        Event::EggLaid { egg, place, parent: None } => format!("Egg {egg} is at {}", at(place)),
        Event::EggHatched { egg } => format!("Egg {egg} hatches"),
        Event::EggDestroyed { egg } => format!("Egg {egg} is destroyed"),
        Event::EggMatured { egg } => format!("Egg {egg} is ready"),
        Event::Dropped { resource, .. } => format!("drops {}", resource.name()),
        Event::Took { resource, .. } => format!("takes {}", resource.name()),
        Event::Died { .. } => "dies".into(),
        Event::Frequency(frequency) | Event::FrequencySet(frequency) => {
            format!("The frequency is {frequency}")
        }
        Event::Victory(team) => format!("Team {} wins", clean(&team)),
        Event::Message(text) => format!("Server: {}", clean(&text)),
        Event::UnknownRequest => "Server: unknown request (suc)".into(),
        Event::BadParameter => "Server: bad parameter (sbp)".into(),
        Event::Tile { place, stock } => format!("Tile {} holds {}", at(place), in_words(stock)),
    }
}

fn describe_trace(line: TraceLine) -> String {
    let text = printable(line.text, MAX_CHARS);
    let answered = |command: &[u8], reply: &str| match command {
        b"" => format!("is told {reply}"),
        _ => format!("{}: {reply}", printable(command, MAX_CHARS)),
    };
    match line.kind {
        TraceKind::Sent => format!("sends {text}"),
        TraceKind::Reply { command } => answered(command, &text),
        TraceKind::Ko { command } => answered(command, "ko"),
        TraceKind::Dropped { command: b"" } => "has a line dropped".into(),
        TraceKind::Dropped { command } => answered(command, "dropped"),
        TraceKind::HeardBy(listeners) => {
            format!("is heard by {}: {text}", listeners.iter().count())
        }
        TraceKind::RitualFailed => format!("cause of failure: {text}"),
        TraceKind::Died => format!("cause of death: {text}"),
    }
}

/// The line that `listener` was sent, if `entry` is a broadcast that it heard. Safe to print.
pub fn describe_hearing(entry: &Entry, listener: Id) -> Option<String> {
    let line = TraceLine::read(entry.text).filter(|_| entry.sender == Sender::Trace)?;
    let TraceKind::HeardBy(listeners) = line.kind else { return None };
    let direction = listeners.iter().find(|other| other.player == listener)?.direction;
    Some(format!("message {direction}, {}", printable(line.text, MAX_CHARS)))
}

/// As in "2 food, 1 sibur".
pub fn in_words(stock: Stock) -> String {
    let amounts: Vec<_> =
        stock.present().map(|(kind, amount)| format!("{amount} {}", kind.name())).collect();
    if amounts.is_empty() { "nothing".into() } else { amounts.join(", ") }
}
