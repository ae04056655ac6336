//! Where a game's words go.

use std::collections::VecDeque;

use zappy_protocol::drone::{BadCommand, Command, MAX_PENDING, Reply};
use zappy_protocol::recording::{SECOND, Sender, Writer};
use zappy_protocol::{Event, Id, Resource};

use crate::{Game, MAX_EGGS, Units};

/// Takes whatever a [`Game`] says.
pub trait Output {
    fn reply(&mut self, player: Id, reply: Reply);

    /// If not, the game does not trouble to make events.
    fn is_watched(&self) -> bool;

    /// A line for every viewer.
    fn event(&mut self, now: Units, event: &Event);

    /// What became of a command.
    fn trace(&mut self, _now: Units, _player: Id, _trace: Trace) {}
}

#[derive(Clone, Copy, Debug)]
pub struct Trace<'a> {
    /// `None` for a line that is no command, for someone else's ritual and for a death.
    pub command: Option<&'a Command>,
    pub outcome: Result<&'a Reply, Refusal>,
}

/// Why a player got `ko`, or no reply.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error(transparent)]
    Bad(#[from] BadCommand),
    #[error("{MAX_PENDING} commands are already pending")]
    QueueFull,
    #[error("there is no {} on the tile", .0.name())]
    NotOnTile(Resource),
    #[error("the player has no {}", .0.name())]
    NotCarried(Resource),
    #[error("the map already holds {MAX_EGGS} eggs")]
    TooManyEggs,
    #[error("the player is at the top level")]
    TopLevel,
    #[error("the ritual needs {needed} players of level {level} on the tile, and has {present}")]
    TooFewPlayers { level: u8, needed: u32, present: u32 },
    #[error("the ritual needs {needed} {} on the tile, and has {present}", .stone.name())]
    TooFewStones { stone: Resource, needed: u32, present: u32 },
    #[error("the player left the ritual's tile or level")]
    LeftRitual,
}

/// The [`Output`] of a game that is played in memory.
#[derive(Default)]
pub struct Outbox {
    pub replies: VecDeque<(Id, Reply)>,
    recording: Option<Recording>,
}

struct Recording {
    writer: Writer<Vec<u8>>,
    began: Units,
    frequency: u32,
}

const IN_MEMORY: &str = "a vector takes any bytes";

impl Outbox {
    /// Also keeps what a viewer that joined `game` now would be told, timed at `frequency`.
    pub fn recording(game: &Game, frequency: u32) -> Self {
        let (began, frequency) = (game.now(), frequency.max(1));
        let writer = Writer::new(Vec::new()).expect(IN_MEMORY);
        let recording = Some(Recording { writer, began, frequency });
        let mut outbox = Self { replies: VecDeque::new(), recording };
        outbox.event(began, &Event::Welcome);
        game.introduce(frequency, |event| outbox.event(began, &event));
        outbox
    }

    /// A file for the viewer to open.
    pub fn into_recording(self) -> Option<Vec<u8>> {
        self.recording.map(|recording| recording.writer.into_inner())
    }
}

impl Output for Outbox {
    fn reply(&mut self, player: Id, reply: Reply) {
        self.replies.push_back((player, reply));
    }

    fn is_watched(&self) -> bool {
        self.recording.is_some()
    }

    fn event(&mut self, now: Units, event: &Event) {
        if let Some(Recording { writer, began, frequency }) = &mut self.recording {
            let time = (now - *began) * SECOND / u64::from(*frequency);
            writer.write(time, Sender::Server, event.to_string().as_bytes()).expect(IN_MEMORY);
        }
    }
}
