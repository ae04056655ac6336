//! One connection to a room.

use std::time::Duration;

use karakale_net::{
    MAX_RELIABLE_MESSAGES, Name, News, Notice, RateLimit, Reason, ReliableChannel, Token,
};
use karakale_rules::Absence;
use karakale_sim::PlayerId;

use crate::inbox::Inbox;
use crate::pace::Pace;
use crate::transfer::Transfer;

/// Snapshots after which an unanswered reliable message is sent again.
const MAIL_PATIENCE: u32 = 15;
const CHAT: RateLimit<Duration> = RateLimit::new(5, Duration::from_millis(1500));
/// Anybody can be the host of a room, and starting a level takes time from the other rooms.
const CONTROLS: RateLimit<Duration> = RateLimit::new(16, Duration::from_millis(200));
/// Changes of seat or name. Each is news for everybody, and a new seat is a way out of a fight.
const CHANGES: RateLimit<Duration> = RateLimit::new(4, Duration::from_secs(5));
/// From this many waiting reliable messages on, chat is not queued, so that nobody can be flooded
/// out of a room.
const MAX_TALK: usize = MAX_RELIABLE_MESSAGES * 3 / 4;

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
    /// What they had when they last left a seat, to go on with in the next.
    pub absence: Option<Absence>,
    pub inbox: Inbox,
    pub channel: ReliableChannel<Notice>,
    /// A reliable message was lost for want of room.
    pub is_swamped: bool,
    /// The newest snapshot that they have.
    pub seen: Option<u32>,
    /// The first snapshot that was written for their present seat. Each seat is shown other things,
    /// so an earlier snapshot is no baseline.
    pub first_baseline: u32,
    pub pace: Pace,
    pub ping: Option<Duration>,
    pub chat: RateLimit<Duration>,
    pub controls: RateLimit<Duration>,
    pub changes: RateLimit<Duration>,
}

impl Guest {
    pub fn new(
        name: Name,
        seat: Option<PlayerId>,
        seniority: u64,
        absence: Option<Absence>,
    ) -> Self {
        Self {
            name,
            seat,
            seniority,
            absence,
            inbox: Inbox::new(),
            channel: ReliableChannel::new(MAIL_PATIENCE),
            is_swamped: false,
            seen: None,
            first_baseline: 0,
            pace: Pace::new(),
            ping: None,
            chat: CHAT,
            controls: CONTROLS,
            changes: CHANGES,
        }
    }

    pub fn tell(&mut self, notice: Notice) {
        let is_talk = !matches!(
            notice,
            Notice::NetEvent(_) | Notice::News(News::Kill { .. } | News::Server(_))
        );
        if !is_talk || self.channel.waiting() < MAX_TALK {
            self.is_swamped |= !self.channel.send(notice);
        }
    }

    pub fn note_round_trip(&mut self, time: Duration) {
        self.ping = Some(self.ping.map_or(time, |ping| (ping + time) / 2));
    }
}
