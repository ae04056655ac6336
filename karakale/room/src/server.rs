//! The room itself: what comes in, and the tick of its match.

use std::collections::VecDeque;
use std::time::Duration;

use arrayvec::ArrayVec;
use karakale_bot::{Bots, Skill};
use karakale_net::sequence::{
    MAX_LAG, MOMENTS_PER_TICK, SNAPSHOT_BITS, TICKS_PER_SNAPSHOT, VIEW_BITS, expand, low_bits,
};
use karakale_net::{
    ClientMessage, History, Input, LagCompensation, Line, MAX_PEERS, Name, News, Notice, PeerId,
    Reason, RoomState, Token, message_room,
};
use karakale_netcode::{NetEvents, Round};
use karakale_replay::Recorder;
use karakale_rules::{MatchRules, SettingsError, Standings};
use karakale_sim::SeatCommand;
use karakale_sim::{MAX_PLAYERS, PlayerCommand, PlayerId, World};

use crate::absentee::Absentees;
use crate::inbox::CATCH_UP;
use crate::peer::{Guest, Peer, Stage};
use crate::{Output, Parting, Report, RoomConfig, Served, Summary};

/// The most reports that wait to be read. The oldest makes way.
const MAX_REPORTS: usize = 64;
/// How many snapshots' times are kept, which sets the longest ping that can be measured.
pub(crate) const TIMED_SNAPSHOTS: usize = 128;

pub struct GameServer {
    pub(crate) served: Served,
    /// As the room was made. The host's later choices are in `rules` and `room`.
    pub(crate) config: RoomConfig,
    pub(crate) world: World,
    pub(crate) rules: MatchRules,
    pub(crate) bots: Bots,
    pub(crate) room: RoomState,
    pub(crate) peers: [Option<Peer>; MAX_PEERS],
    /// Ids are handed out in turn, so that a kick on its way does not meet the next to come.
    next_peer: usize,
    pub(crate) absentees: Absentees,
    /// How many have ever come in.
    pub(crate) arrivals: u64,
    /// The room's clock, which runs on through pauses and rounds.
    pub(crate) ticks: u64,
    pub(crate) history: History,
    pub(crate) sent_at: [Duration; TIMED_SNAPSHOTS],
    /// Since the last snapshot.
    pub(crate) events: NetEvents,
    pub(crate) buffer: Vec<u8>,
    reports: VecDeque<Report>,
    pub(crate) recorder: Option<Box<Recorder>>,
}

impl GameServer {
    /// # Errors
    /// If the settings do not fit the content.
    pub fn new(served: &Served, config: RoomConfig) -> Result<Self, SettingsError> {
        let content = &served.content;
        let mut world = World::new(content.clone());
        let rules = MatchRules::new(config.settings.clone(), &mut world)?;
        let skill = Skill::ALL.iter().position(|skill| *skill == config.skill).unwrap_or(0) as u8;
        let mut server = Self {
            served: served.clone(),
            world,
            rules,
            bots: Bots::new(content, config.settings.seed),
            room: RoomState {
                bots: config.bots.min(MAX_PLAYERS as u8),
                skill,
                ..Default::default()
            },
            peers: Default::default(),
            next_peer: 0,
            absentees: Absentees::new(),
            arrivals: 0,
            ticks: 0,
            history: History::new(content),
            sent_at: [Duration::ZERO; TIMED_SNAPSHOTS],
            events: NetEvents::new(),
            buffer: Vec::with_capacity(message_room(content)),
            reports: VecDeque::with_capacity(MAX_REPORTS),
            recorder: None,
            config,
        };
        server.fit_bots();
        Ok(server)
    }

    pub fn world(&self) -> &World {
        &self.world
    }

    pub fn standings(&self) -> &Standings {
        self.rules.standings()
    }

    /// `token` must be fresh and unguessable. `None` if there are [`MAX_PEERS`] already.
    pub fn connect(&mut self, token: Token) -> Option<PeerId> {
        let mut in_turn = PeerId::all().skip(self.next_peer).chain(PeerId::all());
        let id = in_turn.find(|id| self.peers[id.index()].is_none())?;
        self.next_peer = id.index() + 1;
        self.peers[id.index()] = Some(Peer { token, stage: Stage::Silent, awaits_answer: false });
        Some(id)
    }

    /// The connection has ended from outside. There is no need of this after [`Output::Close`].
    pub fn disconnect(&mut self, peer: PeerId, how: Parting, now: Duration) {
        self.see_out(peer, how, News::Left, now);
        self.peers[peer.index()] = None;
    }

    /// Takes one message. Any answer comes from the next tick.
    pub fn receive(&mut self, peer: PeerId, bytes: &[u8], now: Duration) {
        let Some(sender) = &mut self.peers[peer.index()] else { return };
        match (ClientMessage::read(bytes), &mut sender.stage) {
            (_, Stage::Leaving(_)) => {}
            (Err(reason), _) => self.refuse(peer, reason, now),
            (Ok(ClientMessage::Hello(hello)), _) => self.greet(peer, &hello, now),
            (Ok(ClientMessage::Fetch { have }), Stage::Fetching(transfer)) => {
                transfer.acknowledge(have);
            }
            (Ok(ClientMessage::Input(input)), Stage::Present(_)) => self.take(peer, &input, now),
            (Ok(_), Stage::Silent) => self.refuse(peer, Reason::Malformed, now),
            // Overtaken by a message of the next stage.
            (Ok(_), _) => {}
        }
    }

    fn take(&mut self, peer: PeerId, input: &Input, now: Duration) {
        let newest = self.snapshot_number();
        let Some(guest) = self.peers[peer.index()].as_mut().and_then(Peer::guest_mut) else {
            return;
        };
        let seen = input.seen.and_then(|low| expand(low, SNAPSHOT_BITS, newest));
        if let Some(seen) = seen.filter(|seen| *seen <= newest) {
            guest.seen = guest.seen.max(Some(seen));
            if let Some(held) =
                input.held_ms.filter(|_| ((newest - seen) as usize) < TIMED_SNAPSHOTS)
            {
                let sent = self.sent_at[seen as usize % TIMED_SNAPSHOTS];
                guest
                    .note_round_trip(now.saturating_sub(sent + Duration::from_millis(held.into())));
            }
        }
        if let Some(commands) = &input.commands {
            guest.inbox.accept(commands);
        }
        for request in guest.channel.open(&input.reliable) {
            self.answer(peer, request, now);
        }
    }

    /// Call it 60 times a second while there are connections. Each gets a snapshot from every
    /// second one.
    pub fn tick(&mut self, now: Duration, mut out: impl FnMut(Output)) {
        self.ticks += 1;
        if !self.room.paused {
            self.play();
        }
        self.attend_to_peers(now, &mut out);
        if self.ticks.is_multiple_of(TICKS_PER_SNAPSHOT) {
            self.send_snapshots(now, &mut out);
        }
    }

    fn play(&mut self) {
        let mut seat_commands = ArrayVec::<SeatCommand, { MAX_PLAYERS * CATCH_UP }>::new();
        let mut commands = [PlayerCommand::default(); MAX_PLAYERS];
        self.bots.command(&self.world, &mut commands);
        for seat in PlayerId::all().filter(|seat| self.bots.name(*seat).is_some()) {
            seat_commands.push(SeatCommand { seat, command: commands[seat.index()], lag: None });
        }
        let now = self.ticks * MOMENTS_PER_TICK;
        let lag_of = |view: u16| low_bits(now.wrapping_sub(view.into()), VIEW_BITS).min(MAX_LAG);
        for guest in self.peers.iter_mut().flatten().filter_map(Peer::guest_mut) {
            let Some(player) = guest.seat.and_then(|seat| self.world.player(seat)) else {
                continue;
            };
            guest.inbox.draw(player.motion.facing, |command, view| {
                seat_commands.push(SeatCommand { seat: player.id, command, lag: view.map(lag_of) });
            });
        }

        self.record_before_tick();
        let round = Round::of(&self.world, self.standings().round);
        let compensation = LagCompensation::new(&self.history, round, self.ticks);
        self.rules.tick_commands(&mut self.world, &seat_commands, |lag| compensation.rewind(lag));
        self.note_events();
        if let Some(recorder) = &mut self.recorder {
            recorder.after_tick(&self.world, Some(&self.rules), &seat_commands);
        }
    }

    pub(crate) fn snapshot_number(&self) -> u32 {
        (self.ticks / TICKS_PER_SNAPSHOT) as u32
    }

    pub(crate) fn guest(&self, peer: PeerId) -> Option<&Guest> {
        self.peers[peer.index()].as_ref()?.guest()
    }

    pub(crate) fn guest_mut(&mut self, peer: PeerId) -> Option<&mut Guest> {
        self.peers[peer.index()].as_mut()?.guest_mut()
    }

    pub(crate) fn guests(&self) -> impl Iterator<Item = (PeerId, &Guest)> {
        PeerId::all().filter_map(|id| Some((id, self.guest(id)?)))
    }

    pub(crate) fn guests_mut(&mut self) -> impl Iterator<Item = &mut Guest> {
        self.peers.iter_mut().flatten().filter_map(Peer::guest_mut)
    }

    pub(crate) fn tell_all(&mut self, news: News) {
        self.guests_mut().for_each(|guest| guest.tell(Notice::News(news)));
        if let Some(recorder) = &mut self.recorder {
            recorder.news(news);
        }
    }

    /// Puts a line from the server in everybody's chat.
    pub fn announce(&mut self, text: &str) {
        self.tell_all(News::Server(Line::clean(text)));
    }

    pub(crate) fn report(&mut self, report: Report) {
        if self.reports.len() == MAX_REPORTS {
            self.reports.pop_front();
        }
        self.reports.push_back(report);
    }

    pub fn next_report(&mut self) -> Option<Report> {
        self.reports.pop_front()
    }

    pub fn has_greeted(&self, peer: PeerId) -> bool {
        self.peers[peer.index()].as_ref().is_some_and(|peer| !matches!(peer.stage, Stage::Silent))
    }

    pub fn name(&self, peer: PeerId) -> Option<Name> {
        self.guest(peer).map(|guest| guest.name)
    }

    pub fn summary(&self, now: Duration) -> Summary {
        let (guests, people) = (self.guests().count(), self.people());
        let held = self.absentees.iter().filter(|it| !it.is_spectator && it.is_awaited(now));
        Summary {
            people: people as u8,
            bots: self.bot_seats().count() as u8,
            spectators: (guests - people) as u8,
            arriving: (self.peers.iter().flatten().count() - guests) as u8,
            held: held.count() as u8,
            mode: self.standings().mode,
            level: self.world.scene().setup().level,
            paused: self.room.paused,
        }
    }
}
