//! Where a game's words go.

use std::collections::VecDeque;

use zappy_protocol::drone::{Reply, Text};
use zappy_protocol::recording::{Micros, SECOND, Sender, Writer};
use zappy_protocol::trace::{Listener, Trace};
use zappy_protocol::{Event, Id};

use crate::{Game, Units};

/// Takes whatever a [`Game`] says.
pub trait Output {
    fn reply(&mut self, player: Id, reply: Reply);

    /// A `message` for each of `listeners`, which are in the order of their ids.
    fn broadcast(&mut self, text: &Text, listeners: &[Listener]) {
        for &Listener { player, direction } in listeners {
            self.reply(player, Reply::Message { direction, text: text.clone() });
        }
    }

    /// If not, the game makes no events, and does not trace what [`Game::submit`] is given.
    fn is_watched(&self) -> bool;

    /// A line for every viewer.
    fn event(&mut self, now: Units, event: &Event);

    /// What a drone sent and was told, and the cause of each `ko`, death and failed ritual.
    fn trace(&mut self, _now: Units, _player: Id, _trace: Trace) {}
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

impl Recording {
    fn time(&self, now: Units) -> Micros {
        (now - self.began) * SECOND / u64::from(self.frequency)
    }
}

const IN_MEMORY: &str = "a vector takes any bytes";

impl Outbox {
    /// Also keeps what a viewer that joined `game` now would be told, and the trace, timed at
    /// `frequency`.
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
        if let Some(recording) = &mut self.recording {
            let (time, line) = (recording.time(now), event.to_string());
            recording.writer.write(time, Sender::Server, line.as_bytes()).expect(IN_MEMORY);
        }
    }

    fn trace(&mut self, now: Units, player: Id, trace: Trace) {
        if let Some(recording) = &mut self.recording {
            recording.writer.write_trace(recording.time(now), player, trace).expect(IN_MEMORY);
        }
    }
}
