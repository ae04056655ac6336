//! Where connections go to be told why they end.

use std::sync::Arc;
use std::time::{Duration, Instant};

use karakale_net::{CLOSE_FINAL, CLOSE_RETRY, Reason, RoomCode};
use tracing::info;

use super::link::{Ending, Link};
use crate::dismissal::Dismissal;
use crate::shared::Shared;

/// How long a client has to take the reason and hang up.
pub const LINGER: Duration = Duration::from_secs(2);

pub struct Exit {
    shared: Arc<Shared>,
    leaving: Vec<(Box<Link>, Instant)>,
}

impl Exit {
    pub fn new(shared: Arc<Shared>) -> Self {
        Self { shared, leaving: Vec::new() }
    }

    pub fn is_empty(&self) -> bool {
        self.leaving.is_empty()
    }

    pub fn end(&mut self, link: Box<Link>, room: RoomCode, ending: Ending) {
        match ending {
            Ending::Dismissed(why) => self.dismiss(link, Some(room), why),
            // The answer to its close frame is waiting to go out.
            Ending::Closed(_) => self.leaving.push((link, Instant::now() + LINGER)),
            Ending::Dropped => {}
        }
    }

    pub fn dismiss(&mut self, link: Box<Link>, room: Option<RoomCode>, why: Dismissal) {
        self.report(&link, room, why.name(), why.setting());
        self.show_out(link, why.close_code(), why.sentence());
    }

    /// For a reason of the room's own.
    pub fn expel(&mut self, link: Box<Link>, room: RoomCode, reason: Reason) {
        // The room keeps the place of one who fell behind.
        let close_code = if reason == Reason::TooSlow { CLOSE_RETRY } else { CLOSE_FINAL };
        self.report(&link, Some(room), reason.name(), None);
        self.show_out(link, close_code, &reason.to_string());
    }

    fn report(
        &self,
        link: &Link,
        room: Option<RoomCode>,
        reason: &'static str,
        setting: Option<&str>,
    ) {
        self.shared.metrics.count_dismissal(reason);
        let room = room.map(tracing::field::display);
        info!(room, address = %link.address, reason, setting, "dismissed");
    }

    fn show_out(&mut self, mut link: Box<Link>, close_code: u16, sentence: &str) {
        link.say_goodbye(close_code, sentence);
        self.leaving.push((link, Instant::now() + LINGER));
    }

    pub fn tick(&mut self, now: Instant) {
        self.leaving.retain_mut(|(link, deadline)| link.linger() && now < *deadline);
    }
}
