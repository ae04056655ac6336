//! One drone's conversation with a server, as bytes in and bytes out.

use zappy_protocol::LineSplitter;
use zappy_protocol::drone::{Command, Reply, Text};

use crate::{Act, Mind};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    AwaitingWelcome,
    AwaitingSlot,
    Playing,
    /// The team is unknown or has no egg.
    Refused,
    /// The drone has died or chosen to leave.
    Over,
}

pub struct Link {
    team: String,
    mind: Box<dyn Mind>,
    splitter: LineSplitter,
    stage: Stage,
    /// Broadcasts not yet answered. Some servers answer one with its own text.
    spoken: Vec<Text>,
    /// What is to be sent. The host removes what it has sent.
    pub output: Vec<u8>,
    /// How many new drones the host is to connect. The host resets it.
    pub hatches: u32,
}

impl Link {
    pub fn new(team: &str, mind: Box<dyn Mind>) -> Self {
        Self {
            team: team.to_owned(),
            mind,
            splitter: LineSplitter::default(),
            stage: Stage::AwaitingWelcome,
            spoken: Vec::new(),
            output: Vec::new(),
            hatches: 0,
        }
    }

    pub fn stage(&self) -> Stage {
        self.stage
    }

    pub fn receive(&mut self, bytes: &[u8]) {
        let mut splitter = std::mem::take(&mut self.splitter);
        splitter.feed(bytes, |line| {
            let is_echo = || self.spoken.iter().any(|text| text.as_bytes() == line.trim_ascii());
            if let Some(reply) = Reply::read(line).or_else(|| is_echo().then_some(Reply::Ok)) {
                self.take(reply);
            }
        });
        self.splitter = splitter;
    }

    fn take(&mut self, reply: Reply) {
        match (self.stage, &reply) {
            (Stage::AwaitingWelcome, Reply::Welcome) => {
                self.output.extend(format!("{}\n", self.team).bytes());
                self.stage = Stage::AwaitingSlot;
            }
            (Stage::AwaitingSlot, Reply::Ko) => self.stage = Stage::Refused,
            (Stage::Playing, Reply::Dead) => self.stage = Stage::Over,
            // The slot count before it means different things on different servers, and is skipped.
            (Stage::AwaitingSlot, Reply::MapSize { .. }) | (Stage::Playing, _) => {
                self.stage = Stage::Playing;
                self.think(reply);
            }
            _ => {}
        }
    }

    fn think(&mut self, reply: Reply) {
        let mut acts = Vec::new();
        self.mind.hear(reply, &mut acts);
        // A mind sends nothing until all that it sent before has been answered.
        if acts.iter().any(|act| matches!(act, Act::Send(_))) {
            self.spoken.clear();
        }
        for act in acts {
            match act {
                Act::Send(command) => {
                    command.write(&mut self.output);
                    if let Command::Broadcast(text) = command {
                        self.spoken.push(text);
                    }
                }
                Act::Hatch => self.hatches += 1,
                Act::Leave => self.stage = Stage::Over,
            }
        }
    }
}
