//! The game at one moment.

mod apply;
mod causes;
mod players;
mod rituals;
mod teams;
mod trace;

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

use zappy_protocol::rules::DEFAULT_FREQUENCY;
use zappy_protocol::{Facing, Heading, Id, Place, Size, Stock};

pub(crate) use apply::Outcome;
pub use apply::Topic;
pub use rituals::Ritual;
pub use teams::Team;

use crate::compass::Compass;
use crate::habits::Habits;
use crate::{Conversation, LineNumber, Micros, Places, Player, SECOND, Tiles};

// Past these limits a line is ignored and reported as `over_limit`.
pub const MAX_SIDE: u32 = 2048;
const MAX_TEAMS: usize = 256;
pub const MAX_PLAYERS: usize = 50_000;
const MAX_EGGS: usize = 100_000;
/// Past this, the oldest effect or body goes.
const MAX_EFFECTS: usize = 256;
/// Longer names are cut.
const MAX_NAME_CHARS: usize = 128;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Egg {
    pub place: Place,
    /// The protocol gives no team for a starting egg.
    pub team: Option<u8>,
    /// When its parent has finished laying it.
    pub shown_from: Micros,
}

/// Something that happened and is shown for a moment.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Effect {
    pub kind: EffectKind,
    pub place: Place,
    pub time: Micros,
    pub line: LineNumber,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum EffectKind {
    Birth { team: u8 },
    Death { team: u8 },
    Broadcast { player: Id, team: u8 },
    Eject { heading: Heading },
    RitualEnd { success: bool, level: u8 },
}

/// A `bct` or `pin` that changed something, in case its `pgt` or `pdr` comes after it.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Change<T> {
    of: T,
    before: Stock,
    line: LineNumber,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Game {
    line: LineNumber,
    time: Micros,
    /// The last change of frequency, and the time units that had passed by then.
    epoch: (Micros, f64),
    /// When the server said `WELCOME`.
    greeted_at: Micros,
    frequency: Option<u32>,
    size: Option<Size>,
    tiles: Tiles,
    teams: Vec<Team>,
    players: BTreeMap<Id, Box<Player>>,
    bodies: VecDeque<Player>,
    eggs: BTreeMap<Id, Egg>,
    rituals: BTreeMap<(Place, LineNumber), Ritual>,
    effects: VecDeque<Effect>,
    message: Option<(Micros, Arc<str>)>,
    winner: Option<Arc<str>>,
    compass: Compass,
    pub(crate) habits: Habits,
    last_birth: Option<LineNumber>,
    tile_change: Option<Change<Place>>,
    inventory_change: Option<Change<Id>>,
    /// The player that the last request asked about, until it is answered.
    asked_about: Option<Id>,
    /// What the trace says of the `pie` or `pdi` that comes next, and on which line.
    stated_cause: Option<(LineNumber, Arc<str>)>,
    next_ritual_check: Micros,
}

impl Game {
    /// How many lines it has taken in.
    pub fn line(&self) -> LineNumber {
        self.line
    }

    /// The time of the last of them. After a victory it stands still, unless play goes on.
    pub fn time(&self) -> Micros {
        self.time
    }

    /// The protocol's default until the server says.
    pub fn frequency(&self) -> u32 {
        self.frequency.unwrap_or(DEFAULT_FREQUENCY)
    }

    /// The time units from joining to `time`.
    pub fn units(&self, time: Micros) -> f64 {
        let elapsed = time.saturating_sub(self.epoch.0) as f64 / SECOND as f64;
        self.epoch.1 + elapsed * f64::from(self.frequency())
    }

    pub fn knows_frequency(&self) -> bool {
        self.frequency.is_some()
    }

    pub fn size(&self) -> Option<Size> {
        self.size
    }

    pub fn tiles(&self) -> &Tiles {
        &self.tiles
    }

    pub fn teams(&self) -> &[Team] {
        &self.teams
    }

    pub fn team(&self, index: u8) -> &Team {
        &self.teams[usize::from(index)]
    }

    /// The living, by id.
    pub fn players(&self) -> impl DoubleEndedIterator<Item = &Player> + ExactSizeIterator + Clone {
        self.players.values().map(Box::as_ref)
    }

    pub fn player(&self, id: Id) -> Option<&Player> {
        self.players.get(&id).map(Box::as_ref)
    }

    /// The last to die, as they were then, oldest first.
    pub fn bodies(&self) -> &VecDeque<Player> {
        &self.bodies
    }

    pub fn eggs(&self) -> &BTreeMap<Id, Egg> {
        &self.eggs
    }

    /// Oldest first.
    pub fn effects(&self) -> &VecDeque<Effect> {
        &self.effects
    }

    /// The last `smg`, safe to print, and when it first came if it has been repeated.
    pub fn last_message(&self) -> Option<(Micros, &str)> {
        self.message.as_ref().map(|(time, text)| (*time, &**text))
    }

    pub fn winner(&self) -> Option<&str> {
        self.winner.as_deref()
    }

    pub fn heading(&self, player: &Player) -> Heading {
        self.heading_of(player.facing)
    }

    /// What an orientation number means on this server, as far as its lines have shown.
    pub(crate) fn heading_of(&self, facing: Facing) -> Heading {
        self.compass.heading(facing)
    }

    /// The time units that `player` would live from `time` with no more food, to within one meal.
    pub fn life_left(&self, player: &Player, time: Micros) -> f64 {
        (player.starves_at - self.units(time)).max(0.0)
    }

    pub fn ppo_may_crash_server(&self) -> bool {
        self.habits.ppo_may_crash_server()
    }

    pub fn places(&self) -> Places {
        self.habits.places()
    }

    /// Whether the drones' commands and replies are among its lines.
    pub fn is_traced(&self) -> bool {
        self.habits.is_traced
    }

    /// The memory that this holds beyond what it shares with `earlier`, erring high.
    pub(crate) fn bytes_beyond(&self, earlier: &Self) -> usize {
        // A B-tree's nodes are at least half full.
        let rituals = self.rituals.values().map(|ritual| 256 + size_of_val(&*ritual.players));
        let conversation = if self.is_traced() { Conversation::BYTES } else { 0 };
        size_of::<Self>()
            + self.tiles.bytes_beyond(&earlier.tiles)
            + self.teams.iter().map(|team| size_of::<Team>() + team.name.len()).sum::<usize>()
            + (self.players.len() + self.bodies.len()) * (size_of::<Player>() + conversation + 64)
            + self.eggs.len() * 2 * size_of::<(Id, Egg)>()
            + self.effects.len() * size_of::<Effect>()
            + rituals.sum::<usize>()
    }

    fn show(&mut self, kind: EffectKind, place: Place) {
        push_bounded(&mut self.effects, Effect { kind, place, time: self.time, line: self.line });
    }
}

fn push_bounded<T>(queue: &mut VecDeque<T>, item: T) {
    if queue.len() == MAX_EFFECTS {
        queue.pop_front();
    }
    queue.push_back(item);
}
