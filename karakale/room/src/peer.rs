//! One connection to a room.

use std::time::Duration;

use karakale_net::{MAX_LETTERS, Mailbox, Name, News, Notice, Reason, Token};
use karakale_sim::PlayerId;

use crate::inbox::Inbox;
use crate::transfer::Transfer;

/// Snapshots after which unanswered mail is sent again.
const MAIL_PATIENCE: u32 = 15;
/// A line of chat is allowed this often, after a first few at any pace.
const CHAT_INTERVAL: Duration = Duration::from_millis(1500);
const CHAT_BURST: u32 = 5;
/// With so many letters waiting, talk is left out, so that nobody can be flooded out of a room.
const MAX_TALK: usize = MAX_LETTERS * 3 / 4;

pub enum Stage {
    /// Has yet to say hello.
    Silent,
    Fetching(Transfer),
    Present(Box<Guest>),
    /// Is told why in the next tick.
    Leaving(Reason),
}

pub struct Peer {
    pub token: Token,
    pub stage: Stage,
    /// A hello has come since the last tick.
    pub awaits_answer: bool,
}

impl Peer {
    pub fn guest(&self) -> Option<&Guest> {
        match &self.stage {
            Stage::Present(guest) => Some(guest),
            _ => None,
        }
    }

    pub fn guest_mut(&mut self) -> Option<&mut Guest> {
        match &mut self.stage {
            Stage::Present(guest) => Some(guest),
            _ => None,
        }
    }
}

/// Somebody who is in the room.
pub struct Guest {
    pub name: Name,
    /// `None` for a spectator.
    pub seat: Option<PlayerId>,
    /// Their place in the order of arrival, which they keep through a drop.
    pub seniority: u64,
    pub inbox: Inbox,
    pub mailbox: Mailbox<Notice>,
    /// Mail was lost for want of room.
    pub is_swamped: bool,
    /// The newest snapshot that they have.
    pub seen: Option<u32>,
    pub ping: Option<Duration>,
    /// When they will have their whole allowance of chat again.
    rested: Duration,
}

impl Guest {
    pub fn new(name: Name, seat: Option<PlayerId>, seniority: u64) -> Self {
        Self {
            name,
            seat,
            seniority,
            inbox: Inbox::new(),
            mailbox: Mailbox::new(MAIL_PATIENCE),
            is_swamped: false,
            seen: None,
            ping: None,
            rested: Duration::ZERO,
        }
    }

    pub fn tell(&mut self, notice: Notice) {
        let is_talk = !matches!(
            notice,
            Notice::Incident(_) | Notice::News(News::Kill { .. } | News::Server(_))
        );
        if !is_talk || self.mailbox.waiting() < MAX_TALK {
            self.is_swamped |= !self.mailbox.send(notice);
        }
    }

    pub fn note_round_trip(&mut self, time: Duration) {
        self.ping = Some(self.ping.map_or(time, |ping| (ping + time) / 2));
    }

    /// Spends a line of their allowance, if there is one.
    pub fn may_chat(&mut self, now: Duration) -> bool {
        let rested = self.rested.max(now) + CHAT_INTERVAL;
        let is_allowed = rested <= now + CHAT_INTERVAL * CHAT_BURST;
        if is_allowed {
            self.rested = rested;
        }
        is_allowed
    }
}
