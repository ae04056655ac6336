//! Joins a room's core, which knows no I/O, to its sockets.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::{Duration, Instant};

use karakale_net::{MAX_PEERS, Name, PeerId, REJOIN_SECONDS, Reason, RoomCode, Token};
use karakale_room::{GameServer, Output, Parting, Report, RoomConfig, Summary};
use tracing::{debug, info};

use super::exit::Exit;
use super::link::{Ending, Link};
use crate::archive::RecordingSink;
use crate::dismissal::Dismissal;
use crate::lobby::Ticket;
use crate::metrics::Totals;
use crate::random::{random_bytes, random_number};
use crate::shared::Shared;
use crate::source::Source;

/// After this many kicks, the first address may come back.
const MAX_BARRED: usize = 256;

struct Guest {
    peer: PeerId,
    link: Box<Link>,
    /// Found while the core was busy sending, and acted on afterwards.
    fate: Option<Fate>,
    _ticket: Ticket,
}

#[derive(Clone, Copy)]
enum Fate {
    Ended(Ending),
    /// By the core, which has forgotten the peer already.
    Expelled(Reason),
}

pub struct Room {
    pub code: RoomCode,
    shared: Arc<Shared>,
    core: GameServer,
    guests: Vec<Guest>,
    barred: Vec<Source>,
    /// The last players who dropped and are not yet back, with when they dropped. Oldest first.
    away: VecDeque<(Name, Source, Instant)>,
    /// What the lobby was last told.
    summary: Option<Summary>,
    is_last_round: bool,
    sink: Option<RecordingSink>,
}

impl Room {
    pub fn new(code: RoomCode, hosted: bool, shared: Arc<Shared>) -> Self {
        let mut config = RoomConfig { hosted, ..shared.room.clone() };
        config.settings.seed = random_number();
        let mut room = Self {
            code,
            core: GameServer::new(&shared.served, config).expect("checked when the server started"),
            shared,
            guests: Vec::with_capacity(MAX_PEERS),
            barred: Vec::new(),
            away: VecDeque::with_capacity(MAX_PEERS),
            summary: None,
            is_last_round: false,
            sink: None,
        };
        room.publish(Instant::now());
        room
    }

    pub fn is_empty(&self) -> bool {
        self.guests.is_empty()
    }

    pub fn join(&mut self, link: Box<Link>, ticket: Ticket, exit: &mut Exit) {
        let peer = if self.shared.is_banned(link.address) {
            Err(Dismissal::Banned)
        } else if self.barred.contains(&link.address.into()) {
            Err(Dismissal::Barred)
        } else {
            self.core.connect(Token(random_bytes())).ok_or(Dismissal::RoomFull)
        };
        match peer {
            Ok(peer) => self.guests.push(Guest { peer, link, fate: None, _ticket: ticket }),
            Err(why) => exit.dismiss(link, Some(self.code), why),
        }
    }

    pub fn tick(&mut self, now: Instant, totals: &mut Totals, exit: &mut Exit) {
        self.receive(now, totals);
        self.see_off(now, exit);
        let clock = self.clock(now);
        let guests = &mut self.guests;
        self.core.tick(clock, |output| {
            let (Output::Send { peer, .. } | Output::Close { peer, .. }) = output;
            let Some(guest) = guests.iter_mut().find(|guest| guest.peer == peer) else { return };
            match output {
                Output::Send { bytes, .. } if guest.fate.is_none() => {
                    totals.messages_out += 1;
                    totals.bytes_out += bytes.len() as u64;
                    guest.fate = guest.link.send(bytes).err().map(Fate::Ended);
                }
                Output::Send { .. } => {}
                Output::Close { reason, .. } => guest.fate = Some(Fate::Expelled(reason)),
            }
        });
        self.see_off(now, exit);
        self.publish(now);
        self.record();
    }

    /// A recording lasts from the coming of the first player until the room is empty.
    fn record(&mut self) {
        let Some(archive) = &self.shared.archive else { return };
        let has_players = self.summary.is_some_and(|it| it.people + it.spectators > 0);
        match &self.sink {
            Some(sink) if sink.take_from(&mut self.core) && !self.guests.is_empty() => {}
            Some(_) => self.finish_recording(),
            None if has_players => self.sink = Some(archive.begin(self.code, &mut self.core)),
            None => {}
        }
    }

    fn finish_recording(&mut self) {
        if let Some(sink) = self.sink.take() {
            sink.finish(&mut self.core);
        }
    }

    /// The room ends with the round that is being played.
    pub fn drain(&mut self) {
        self.is_last_round = true;
        let seconds = self.shared.config.drain.as_secs();
        self.core.announce(&format!(
            "The server shuts down after this round, within {seconds} seconds."
        ));
    }

    pub fn enforce_bans(&mut self) {
        for guest in
            self.guests.iter_mut().filter(|guest| self.shared.is_banned(guest.link.address))
        {
            guest.fate = Some(Fate::Ended(Ending::Dismissed(Dismissal::Banned)));
        }
    }

    /// After a fault it does not touch the core, which has panicked.
    pub fn close(mut self, why: Dismissal, exit: &mut Exit) {
        if !matches!(why, Dismissal::Fault) {
            self.finish_recording();
        }
        self.shared.lobby.forget(self.code);
        self.guests.into_iter().for_each(|guest| exit.dismiss(guest.link, Some(self.code), why));
        info!(room = %self.code, "room closed");
    }

    fn clock(&self, now: Instant) -> Duration {
        now - self.shared.started
    }

    fn receive(&mut self, now: Instant, totals: &mut Totals) {
        let (clock, limits) = (self.clock(now), &self.shared.config.limits);
        for guest in self.guests.iter_mut().filter(|guest| guest.fate.is_none()) {
            let mut listen = || {
                while let Some(bytes) = guest.link.receive(now)? {
                    #[cfg(test)]
                    assert_ne!(&*bytes, super::tests::POISON);
                    totals.messages_in += 1;
                    totals.bytes_in += bytes.len() as u64;
                    self.core.receive(guest.peer, &bytes, clock);
                }
                if !self.core.has_greeted(guest.peer) && now - guest.link.opened_at > limits.hello {
                    Err(Ending::Dismissed(Dismissal::NoHello))
                } else if now - guest.link.heard_at > limits.idle {
                    Err(Ending::Dismissed(Dismissal::Idle))
                } else {
                    guest.link.flush()
                }
            };
            guest.fate = listen().err().map(Fate::Ended);
        }
    }

    fn see_off(&mut self, now: Instant, exit: &mut Exit) {
        while let Some((place, fate)) =
            self.guests.iter().enumerate().find_map(|(place, guest)| Some((place, guest.fate?)))
        {
            let Guest { peer, link, .. } = self.guests.remove(place);
            match fate {
                Fate::Ended(ending) => {
                    if ending.parting() == Parting::Dropped
                        && let Some(name) = self.core.name(peer)
                    {
                        self.note_drop(name, link.address.into(), now);
                    }
                    self.core.disconnect(peer, ending.parting(), self.clock(now));
                    exit.end(link, self.code, ending);
                }
                Fate::Expelled(reason) => {
                    if matches!(reason, Reason::Kicked) {
                        self.bar(link.address.into(), now);
                    }
                    exit.expel(link, self.code, reason);
                }
            }
        }
    }

    fn note_drop(&mut self, name: Name, source: Source, now: Instant) {
        if self.away.len() == MAX_PEERS {
            self.away.pop_front();
        }
        self.away.push_back((name, source, now));
    }

    /// An address is spared if another player has it too, who stays or may be on the way back.
    fn bar(&mut self, source: Source, now: Instant) {
        let is_awaited = |&(_, other, since): &(Name, Source, Instant)| {
            other == source && (now - since).as_secs() < REJOIN_SECONDS
        };
        let shares_it = |guest: &Guest| source == guest.link.address.into();
        if !self.guests.iter().any(shares_it) && !self.away.iter().any(is_awaited) {
            if self.barred.len() == MAX_BARRED {
                self.barred.remove(0);
            }
            self.barred.push(source);
        }
    }

    fn publish(&mut self, now: Instant) {
        while let Some(report) = self.core.next_report() {
            self.log(report);
            if let Report::Joined { name, .. } = report {
                self.away.retain(|(other, ..)| *other != name);
            }
            if self.is_last_round && matches!(report, Report::Round { .. }) {
                let stopping = Fate::Ended(Ending::Dismissed(Dismissal::Stopping));
                self.guests.iter_mut().for_each(|guest| guest.fate = Some(stopping));
            }
        }
        let summary = self.core.summary(self.clock(now));
        if self.summary.replace(summary) != Some(summary) {
            self.shared.lobby.note(self.code, summary);
        }
    }

    /// Players' words go in fields, which the log quotes and escapes.
    fn log(&self, report: Report) {
        let room = tracing::field::display(self.code);
        match report {
            Report::Joined { peer, name, spectator, rejoined } => {
                let guest = self.guests.iter().find(|guest| guest.peer == peer);
                let address = guest.map(|guest| tracing::field::display(guest.link.address));
                info!(room, name = &*name, address, spectator, rejoined, "joined");
            }
            Report::Left { name, how } => {
                info!(room, name = &*name, dropped = matches!(how, Parting::Dropped), "left");
            }
            Report::ChangedSeat { name, spectator } => {
                info!(room, name = &*name, spectator, "changed seat");
            }
            Report::Renamed { from, to } => info!(room, from = &*from, to = &*to, "renamed"),
            Report::Kicked { name, by } => info!(room, name = &*name, by = &*by, "kicked"),
            Report::Chat { name, text } => debug!(room, name = &*name, text = &*text, "chat"),
            Report::Round { mode, level } => {
                let level = self.shared.served.content.levels.name(level);
                info!(room, mode = mode.name(), map = level, "round started");
            }
            // The exit logs it, with the address.
            Report::Refused { .. } => {}
        }
    }
}
