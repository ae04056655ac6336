//! Lines in plain words.

use zappy_protocol::recording::Sender;
use zappy_protocol::{Event, Place, printable, read_event};

use crate::Entry;

const MAX_CHARS: usize = 160;

/// What a line says, less the player who is its subject. Safe to print.
pub fn describe(entry: &Entry) -> String {
    let raw = || printable(entry.text, MAX_CHARS);
    let clean = |text: &str| printable(text.as_bytes(), MAX_CHARS);
    let at = |place: Place| format!("{}, {}", place.x, place.y);
    if entry.sender == Sender::Viewer {
        return format!("> {}", raw());
    }
    let Some(event) = read_event(entry.text).event else { return raw() };
    match event {
        Event::Welcome => "Connected".into(),
        Event::MapSize(size) => format!("The map is {} × {}", size.width, size.height),
        Event::Team(name) => format!("Team {}", clean(&name)),
        Event::Born { place, team, .. } => format!("joins {} at {}", clean(&team), at(place)),
        Event::Position { place, facing, .. } => {
            format!("is at {}, facing {}", at(place), facing.0)
        }
        Event::Level { level, .. } => format!("is level {level}"),
        Event::Inventory { stock, .. } => format!("carries {stock}"),
        Event::Ejected { .. } => "pushes".into(),
        Event::Broadcast { text, .. } => format!("says {}", clean(&text)),
        Event::RitualBegan { place, players, .. } => {
            format!("starts a ritual of {} at {}", players.len(), at(place))
        }
        Event::RitualEnded { place, success } => {
            format!("ritual at {} {}", at(place), if success { "succeeds" } else { "fails" })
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
        Event::Tile { .. } => raw(),
    }
}
