//! A client's tick: reconcile, predict and send, then place the others.

use std::time::Duration;

use karakale_net::sequence::{MOMENTS_PER_TICK, SNAPSHOT_BITS, low_bits};
use karakale_net::{ClientMessage, Hello, History, Input, PROTOCOL_VERSION};
use karakale_netcode::{OwnState, Prediction, Round};
use karakale_sim::{PlayerCommand, TICK_SECONDS, TICKS_PER_SECOND, World};

use super::{MatchClient, PATIENCE};
use crate::{Happening, Identity, Status};

const PING_TICKS: u32 = TICKS_PER_SECOND / 2;
/// How many earlier commands go with each new one, while messages are being lost.
const REPEATS: u32 = 4;
/// An event that the view has passed by more than this was missed in a stall, and stays unheard.
const STALE_MOMENTS: u64 = MOMENTS_PER_TICK * TICKS_PER_SECOND as u64 / 2;

impl MatchClient {
    /// Stands in for [`World::tick`], in every state. Afterwards the world can be drawn as in a
    /// game on one machine, and its events are what there is to see and hear, each once.
    pub fn tick(
        &mut self,
        world: &mut World,
        command: PlayerCommand,
        now: Duration,
        mut send: impl FnMut(&[u8]),
    ) {
        if !std::ptr::eq(world.content(), &*self.content) {
            self.adopt_content(world);
        }
        self.link.ticked = now;
        let has_ended = matches!(self.status, Status::Ended(_));
        let round = self.history.newest().map(|(_, snapshot)| snapshot.world.head.round);
        let round = round.filter(|_| !has_ended);
        match round {
            Some(round) => self.predict(world, round, command),
            None => world.stand_still(),
        }
        if !has_ended && let Some(message) = self.next_message(now) {
            let bytes = message.write(&mut self.buffer);
            self.stats.count_up(bytes.len());
            send(bytes);
        }
        self.jitter_buffer.advance();
        if let Some(round) = round {
            self.show(world, round);
        }
        self.stats.end_tick();
    }

    fn adopt_content(&mut self, world: &World) {
        self.content = world.shared_content();
        (self.history, self.prediction) =
            (History::new(&self.content), Prediction::new(&self.content));
        (self.room, self.link.round) = Default::default();
    }

    fn predict(&mut self, world: &mut World, round: Round, mut command: PlayerCommand) {
        let me = self.link.seat;
        if let Some(welcome) = &mut self.link.welcome {
            welcome.seat = me;
        }
        if self.link.round.replace(round) != Some(round) {
            if let Some((_, snapshot)) = self.history.newest() {
                self.prediction.start(world, &snapshot.world, me);
            }
            self.tell(Happening::LevelStarted);
        }
        if self.status == Status::Greeting {
            self.status = Status::Playing;
        }
        self.prediction.begin(world);
        if std::mem::take(&mut self.link.is_behind) {
            self.reconcile(world, &mut command);
        }
        let view = self.jitter_buffer.view();
        if !self.room.paused
            && self.command_buffer.has_room()
            && let Some(seen) = self.history.interpolate(view, round)
        {
            let step = self.prediction.predict(world, command, seen);
            if let Some(player) = me.and_then(|id| world.player(id)) {
                self.command_buffer.push(step, view, OwnState::of(player));
            }
        }
    }

    /// A new life turns `command`, since the game has yet to hear of it.
    fn reconcile(&mut self, world: &mut World, command: &mut PlayerCommand) {
        let Some((_, snapshot)) = self.history.newest() else { return };
        self.room = snapshot.room;
        let own = self.room.members().find(|member| member.peer == self.peer());
        self.stats.ping_ms = own.map_or(0.0, |member| member.ping.into());
        let (confirmed, round) = (self.command_buffer.confirmed(), snapshot.world.head.round);
        let steps = self.command_buffer.unanswered();
        let steps =
            steps.filter_map(|(step, view)| Some((step, self.history.interpolate(view, round)?)));
        match (self.prediction.reconcile(world, &snapshot.world, confirmed, steps), self.me()) {
            (Some(distance), _) => self.stats.current.correction = distance,
            (None, Some(me)) => {
                let facing = world.seat_state(me).facing;
                (command.yaw, command.pitch) = (facing, 0);
                self.tell(Happening::Spawned { facing });
            }
            (None, None) => {}
        }
    }

    fn show(&mut self, world: &mut World, round: Round) {
        let view = self.jitter_buffer.view();
        let Some(seen) = self.history.interpolate(view, round) else { return };
        self.prediction.show(world, seen, !self.room.paused);
        self.events.retain(|pending| {
            let moment = pending.moment.unwrap_or(view);
            let is_wanted = pending.round == round && moment + STALE_MOMENTS >= view;
            if is_wanted && moment <= view {
                pending.event.play(world);
            }
            is_wanted && moment > view
        });
        self.stats.current.buffer_ms = self.jitter_buffer.ticks_in_hand() * TICK_SECONDS * 1000.0;
    }

    fn next_message(&mut self, now: Duration) -> Option<ClientMessage> {
        if self.link.welcome.is_some() {
            return Some(ClientMessage::Input(self.input(now)));
        }
        if let Some(fetch) = &self.link.fetch {
            return Some(ClientMessage::Fetch { have: fetch.have() });
        }
        let Identity { name, spectate, token } = self.identity;
        let (version, content) = (PROTOCOL_VERSION, self.content_hash);
        is_due(&mut self.link.ticks_to_hello, PATIENCE).then_some(ClientMessage::Hello(Hello {
            version,
            content,
            name,
            spectate,
            token,
        }))
    }

    fn input(&mut self, now: Duration) -> Input {
        let link = &mut self.link;
        let seen = self.history.newest().map(|(number, _)| low_bits(number.into(), SNAPSHOT_BITS));
        let held = u16::try_from(now.saturating_sub(link.arrived).as_millis()).ok();
        let repeats = if link.repeats_commands { REPEATS } else { 0 };
        Input {
            seen,
            held_ms: held.filter(|_| seen.is_some() && is_due(&mut link.ticks_to_ping, PING_TICKS)),
            reliable: self.channel.collect(),
            commands: link.seat.and_then(|_| self.command_buffer.commands(repeats)),
        }
    }
}

/// Counts down, and starts again from `period` when it is due.
fn is_due(ticks_left: &mut u32, period: u32) -> bool {
    let is_due = *ticks_left == 0;
    *ticks_left = if is_due { period } else { *ticks_left } - 1;
    is_due
}
