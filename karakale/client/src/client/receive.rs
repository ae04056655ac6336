//! Messages from the server. Nothing in them is used before it has been checked.

use std::time::Duration;

use karakale_net::sequence::{MOMENTS_PER_SNAPSHOT, SNAPSHOT_BITS, expand};
use karakale_net::{Notice, Reason, Rest, ServerMessage, SnapshotHeader, Welcome};
use karakale_netcode::OwnState;

use super::{MAX_WAITING_EVENTS, MatchClient, PendingEvent, push_newest};
use crate::download::Fetch;
use crate::{Failure, Happening, Status};

/// A game that has not ticked for this long has hitched, and may never make up the time.
const HITCH: Duration = Duration::from_millis(200);

impl MatchClient {
    /// Takes one message.
    pub fn receive(&mut self, bytes: &[u8], now: Duration) {
        if matches!(self.status, Status::Ended(_)) {
            return;
        }
        self.stats.count_down(bytes.len());
        if let Err(failure) = self.take(bytes, now) {
            self.fail(failure);
        }
    }

    /// A message of another stage is one that has been overtaken, and is ignored.
    fn take(&mut self, bytes: &[u8], now: Duration) -> Result<(), Failure> {
        let (message, rest) = ServerMessage::read(bytes).map_err(|_| Failure::Broken)?;
        let link = &mut self.link;
        match (message, link.welcome, &mut link.fetch) {
            // The room keeps their place, and the connection will be made again.
            (ServerMessage::Farewell(Reason::TooSlow), ..) => {}
            (ServerMessage::Farewell(reason), ..) => return Err(Failure::Refused(reason)),
            (ServerMessage::Offer { content, size }, None, None)
                if link.fetched != Some(content) =>
            {
                let unfinished = self.unfinished.take().filter(|fetch| fetch.hash == content);
                link.fetch =
                    Some(unfinished.map_or_else(|| Fetch::new(content, size as usize), Ok)?);
            }
            (ServerMessage::Chunk { index, bytes }, _, Some(fetch)) => {
                fetch.take_chunk(index as usize, &bytes)?;
            }
            (ServerMessage::Welcome(welcome), None, None) => {
                (link.welcome, self.identity.token) = (Some(welcome), Some(welcome.token));
                link.seat = welcome.seat;
            }
            (ServerMessage::Snapshot(header), Some(welcome), _) => {
                self.take_snapshot(&header, rest, welcome, now).ok_or(Failure::Broken)?;
            }
            _ => {}
        }
        if let Some((got, total)) = self.link.fetch.as_ref().map(Fetch::progress) {
            self.status = Status::Downloading { got, total };
        }
        Ok(())
    }

    /// `None` if no sound server would have sent it.
    fn take_snapshot(
        &mut self,
        header: &SnapshotHeader,
        rest: Rest,
        welcome: Welcome,
        now: Duration,
    ) -> Option<()> {
        for notice in self.channel.open(&header.reliable) {
            self.take_notice(notice)?;
        }
        let newest = self.history.newest().map(|(number, _)| number);
        let number = expand(header.number, SNAPSHOT_BITS, newest.unwrap_or(welcome.snapshot))?;
        let age = u32::from(header.baseline_age);
        let baseline = if age == 0 { None } else { Some(number.checked_sub(age)?) };
        let is_wanted = self.history.wants(number);
        let (snapshot, base) = self.history.draft(baseline);
        if !is_wanted || (baseline.is_some() && base.is_none()) {
            return Some(());
        }
        rest.read(snapshot, base).ok()?;
        let (head, content) = (&snapshot.world.head, &self.content);
        let seat = snapshot.room.seat_of(welcome.peer);
        let has_seat = seat.is_none_or(|seat| head.players[seat.index()].is_some());
        (snapshot.fits(content) && has_seat).then_some(())?;
        let round = head.round;
        if seat != self.link.seat {
            if newest > Some(number) {
                return Some(());
            }
            // Each seat is shown other things, so the world starts afresh from this snapshot.
            self.history.clear();
            self.link.seat = seat;
            self.link.round = None;
            self.identity.spectate = seat.is_none();
        }
        self.history.keep(number);
        for &event in &header.events {
            let is_urgent = seat.is_some_and(|seat| event.is_urgent_to(seat));
            let moment = (!is_urgent).then_some(u64::from(number) * MOMENTS_PER_SNAPSHOT);
            let pending = PendingEvent { event, round, moment };
            push_newest(&mut self.events, MAX_WAITING_EVENTS, pending);
        }
        if newest > Some(number) {
            return Some(());
        }

        if seat.is_some() {
            self.command_buffer.confirm(header.done?)?;
        }
        let fits =
            |state: &OwnState| state.fits(&self.content.config, &self.content.levels[round.level]);
        header
            .done
            .and_then(|done| done.correction)
            .is_none_or(|state| fits(&state))
            .then_some(())?;
        let ahead = newest.map_or(1, |newest| number - newest);
        if newest.is_some() {
            self.stats.count_snapshot(ahead, now.saturating_sub(self.link.arrived));
        }
        self.link.repeats_commands = header.misses_commands;
        if now.saturating_sub(self.link.ticked) > HITCH {
            self.jitter_buffer.forget_arrivals();
        }
        self.jitter_buffer.arrive(number);
        (self.link.arrived, self.link.is_behind) = (now, true);
        Some(())
    }

    fn take_notice(&mut self, notice: Notice) -> Option<()> {
        match notice {
            Notice::News(news) => {
                news.fits(&self.content).then_some(())?;
                self.tell(Happening::News(news));
            }
            Notice::NetEvent(event) => {
                if let Some(round) = self.link.round {
                    let pending = PendingEvent { event, round, moment: None };
                    push_newest(&mut self.events, MAX_WAITING_EVENTS, pending);
                }
            }
        }
        Some(())
    }
}
