//! What goes out.

use std::time::Duration;

use karakale_net::sequence::{COMMAND_BITS, SNAPSHOT_BITS, claim, low_bits};
use karakale_net::{
    Acknowledgement, CHUNK_BYTES, Killer, News, Notice, PeerId, Reason, ServerMessage,
    SnapshotHeader, Welcome,
};
use karakale_netcode::{NetEvent, OwnState};
use karakale_sim::{Actor, EventKind, TICKS_PER_SECOND, World};

use crate::peer::{Guest, Peer, Stage};
use crate::server::TIMED_SNAPSHOTS;
use crate::{GameServer, Output, Report};

impl GameServer {
    /// Sorts the last tick's events into the next snapshot and the reliable channel.
    pub(crate) fn note_events(&mut self) {
        for index in 0..self.world.events().len() {
            let event = self.world.events()[index];
            if let Some(kill) = self.kill_in(event.kind) {
                self.tell_all(kill);
            }
            match NetEvent::of(event) {
                Some(event) if event.is_vital() => {
                    let hearers = self.guests_mut().filter(|guest| event.is_news_to(guest.seat));
                    hearers.for_each(|guest| guest.tell(Notice::NetEvent(event)));
                }
                Some(event) => event.add_to(&mut self.events),
                None => {}
            }
        }
    }

    fn kill_in(&self, event: EventKind) -> Option<News> {
        let EventKind::PlayerDied { player: victim, by, attack } = event else { return None };
        let killer = match by {
            Actor::Player(seat) => Killer::Player(seat),
            Actor::Enemy(enemy) => Killer::Enemy(self.world.scene().enemies().get(enemy)?.kind),
        };
        Some(News::Kill { killer, victim, attack })
    }

    /// Every message but the snapshots.
    pub(crate) fn attend_to_peers(&mut self, now: Duration, out: &mut impl FnMut(Output)) {
        let snapshot = self.snapshot_number();
        for id in PeerId::all() {
            let Some(peer) = &mut self.peers[id.index()] else { continue };
            let (pack, buffer) = (&self.served.pack, &mut self.buffer);
            let mut send = |message: ServerMessage| {
                out(Output::Send { peer: id, bytes: message.write(buffer) })
            };
            let answers = std::mem::take(&mut peer.awaits_answer);
            match &mut peer.stage {
                Stage::Present(guest) if guest.is_swamped => self.refuse(id, Reason::TooSlow, now),
                Stage::Present(guest) if answers => {
                    let (seat, token) = (guest.seat, peer.token);
                    send(ServerMessage::Welcome(Welcome { peer: id, seat, token, snapshot }));
                }
                Stage::Silent | Stage::Present(_) => {}
                Stage::Fetching(transfer) => {
                    let Some(due) = transfer.tick() else {
                        self.refuse(id, Reason::TooSlow, now);
                        continue;
                    };
                    if answers {
                        let size = pack.bytes().len() as u32;
                        send(ServerMessage::Offer { content: pack.hash(), size });
                    }
                    let chunk = |index| pack.bytes().chunks(CHUNK_BYTES).nth(index as usize);
                    for (index, chunk) in due.filter_map(|index| Some((index, chunk(index)?))) {
                        send(ServerMessage::Chunk {
                            index,
                            bytes: chunk.iter().copied().collect(),
                        });
                    }
                }
                &mut Stage::Leaving(reason) => {
                    send(ServerMessage::Farewell(reason));
                    out(Output::Close { peer: id, reason });
                    self.peers[id.index()] = None;
                }
            }
        }
    }

    pub(crate) fn send_snapshots(&mut self, now: Duration, out: &mut impl FnMut(Output)) {
        let number = self.snapshot_number();
        self.sent_at[number as usize % TIMED_SNAPSHOTS] = now;
        self.take_snapshot(number);
        let Some(snapshot) = self.history.get(number) else { return };
        for (peer, place) in PeerId::all().zip(&mut self.peers) {
            let Some(guest) = place.as_mut().and_then(Peer::guest_mut) else { continue };
            if !guest.pace.allows_snapshot(guest.seen) {
                continue;
            }
            let seen = guest.seen.filter(|seen| (guest.first_baseline..number).contains(seen));
            let baseline = seen.and_then(|seen| Some((number - seen, self.history.get(seen)?)));
            let news = self.events.iter().filter(|event| event.is_news_to(guest.seat));
            let message = ServerMessage::Snapshot(SnapshotHeader {
                number: low_bits(number.into(), SNAPSHOT_BITS),
                baseline_age: baseline.map_or(0, |(age, _)| age as u8),
                misses_commands: guest.inbox.misses_commands(),
                done: done(guest, &self.world),
                events: news.copied().collect(),
                reliable: guest.channel.collect(),
            });
            let baseline = baseline.map(|(_, snapshot)| snapshot);
            let bytes = message.write_with(snapshot, baseline, guest.seat, &mut self.buffer);
            guest.pace.note_sent(number, bytes.len());
            out(Output::Send { peer, bytes });
        }
        self.events.clear();
    }

    fn take_snapshot(&mut self, number: u32) {
        let standings = *self.standings();
        if standings.round != self.room.standings.round {
            let level = self.world.scene().setup().level;
            self.report(Report::Round { mode: standings.mode, level });
        }
        self.room.standings = standings;
        // All at once, so that most snapshots have no change of the room to carry.
        if self.ticks.is_multiple_of(TICKS_PER_SECOND.into()) {
            for member in self.room.players.iter_mut().chain(&mut self.room.spectators).flatten() {
                let guest = member.peer.and_then(|peer| self.peers[peer.index()].as_ref()?.guest());
                let ping = guest.and_then(|guest| guest.ping).unwrap_or_default();
                member.ping = ping.as_millis().try_into().unwrap_or(u16::MAX);
            }
        }
        let (snapshot, _) = self.history.draft(None);
        snapshot.room = self.room;
        snapshot.world.capture(&self.world, standings.round);
        self.history.keep(number);
    }
}

/// How far a player's commands have got, with their state if they predicted it wrongly.
fn done(guest: &Guest, world: &World) -> Option<Acknowledgement> {
    let state = OwnState::of(world.player(guest.seat?)?);
    let (command, claimed) = guest.inbox.done();
    let correction = (claimed != Some(claim(&state, command))).then_some(state);
    Some(Acknowledgement { command: low_bits(command.into(), COMMAND_BITS), correction })
}
