//! One drone's conversation with a server, as bytes in and bytes out.

use zappy_protocol::LineSplitter;
use zappy_protocol::drone::{Command, Reply};

use crate::pipeline::Pipeline;
use crate::{Act, Mind};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    AwaitingWelcome,
    AwaitingSlot,
    Playing,
    /// The team is unknown or has no egg.
    Refused,
    Starved,
    /// The drone has chosen to leave.
    Left,
}

pub struct Link {
    team: String,
    mind: Box<dyn Mind>,
    splitter: LineSplitter,
    stage: Stage,
    pub(crate) pipeline: Pipeline,
    pub(crate) level: u8,
    /// How many lines other than broadcasts have come.
    pub(crate) answers: u64,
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
            pipeline: Pipeline::default(),
            level: 1,
            answers: 0,
            output: Vec::new(),
            hatches: 0,
        }
    }

    pub fn stage(&self) -> Stage {
        self.stage
    }

    /// Whether the connection is to be closed.
    pub fn is_over(&self) -> bool {
        matches!(self.stage, Stage::Refused | Stage::Starved | Stage::Left)
    }

    /// Finds out whether a reply that is overdue has been lost. It does no harm if not.
    pub fn probe(&mut self) {
        self.pipeline.probe(&mut self.output);
    }

    pub fn receive(&mut self, bytes: &[u8]) {
        let mut splitter = std::mem::take(&mut self.splitter);
        splitter.feed(bytes, |line| {
            // Some servers answer a broadcast with its own text.
            let is_echo = || {
                let said = |command: &Command| {
                    matches!(command, Command::Broadcast(text) if text.as_bytes() == line.trim_ascii())
                };
                self.pipeline.awaited().any(said)
            };
            if let Some(reply) = Reply::read(line).or_else(|| is_echo().then_some(Reply::Ok)) {
                self.take(reply);
            }
        });
        self.splitter = splitter;
        self.pipeline.send(&mut self.output);
    }

    fn take(&mut self, reply: Reply) {
        match (self.stage, &reply) {
            (Stage::AwaitingWelcome, Reply::Welcome) => {
                self.output.extend(format!("{}\n", self.team).bytes());
                self.stage = Stage::AwaitingSlot;
            }
            (Stage::AwaitingSlot, Reply::Ko) => self.stage = Stage::Refused,
            (Stage::Playing, Reply::Dead) => self.stage = Stage::Starved,
            // The slot count before it means different things on different servers, and is skipped.
            (Stage::AwaitingSlot, Reply::MapSize { .. }) | (Stage::Playing, _) => {
                self.stage = Stage::Playing;
                self.think(reply);
            }
            _ => {}
        }
    }

    fn think(&mut self, reply: Reply) {
        self.answers += u64::from(!matches!(reply, Reply::Message { .. }));
        if let Reply::Level(level) = reply {
            self.level = level;
        }
        let (mut heard, mut acts) = (Vec::new(), Vec::new());
        self.pipeline.take(reply, &mut heard);
        heard.into_iter().for_each(|reply| self.mind.hear(reply, &mut acts));
        for act in acts {
            match act {
                Act::Send(command) => self.pipeline.push(command),
                Act::Hatch => self.hatches += 1,
                Act::Leave => self.stage = Stage::Left,
            }
        }
    }
}
