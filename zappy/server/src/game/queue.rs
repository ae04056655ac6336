//! Each player's commands, run in order and one at a time.

use zappy_protocol::cause::Refusal;
use zappy_protocol::drone::{Command, MAX_PENDING, Reply};
use zappy_protocol::trace::Trace;
use zappy_protocol::{Event, Id};

use super::agenda::Due;
use super::player::{Activity, Order};
use super::tally::count;
use super::{Game, Player};
use crate::{Output, Rules, Units};

impl Game {
    /// Queues a command, which starts now if the player is idle. The dead are ignored.
    pub fn submit(&mut self, id: Id, command: Command, out: &mut impl Output) {
        if !self.is_playing(id) {
            return;
        }
        let is_restricted =
            self.config.rules == Rules::Reference && matches!(command, Command::Broadcast(_));
        if is_restricted || out.is_watched() {
            let mut line = Vec::new();
            command.write(&mut line);
            if is_restricted {
                return self.submit_line(id, line.trim_ascii_end(), out);
            }
            out.trace(self.now, id, Trace::Sent(line.trim_ascii_end()));
        }
        self.enqueue(id, Ok(command), out);
    }

    /// The same for a line as a client sent it, without its LF.
    pub fn submit_line(&mut self, id: Id, line: &[u8], out: &mut impl Output) {
        if !self.is_playing(id) {
            return;
        }
        out.trace(self.now, id, Trace::Sent(line));
        let order = match self.config.rules {
            Rules::Subject => Command::read(line),
            Rules::Reference => Command::read_as_reference(line),
        };
        self.enqueue(id, order, out);
    }

    fn is_playing(&self, id: Id) -> bool {
        !self.is_over && self.players.contains_key(&id)
    }

    fn enqueue(&mut self, id: Id, order: Order, out: &mut impl Output) {
        let queue = &mut self.living(id).queue;
        if queue.len() == MAX_PENDING {
            return self.note_refusal(id, order.as_ref().ok(), Refusal::QueueFull, out);
        }
        queue.push_back(order);
        self.start_next(id, out);
    }

    /// Runs an idle player's orders up to the first that takes time.
    pub(super) fn start_next(&mut self, id: Id, out: &mut impl Output) {
        loop {
            let player = &self.players[&id];
            let (Activity::Idle, Some(order)) = (player.activity, player.queue.front()) else {
                return;
            };
            let cost = order.as_ref().map_or_else(|bad| bad.cost(), Command::cost);
            match order {
                Ok(Command::Incantation) => self.call_ritual(id, out),
                _ if cost == 0 => self.carry_out(id, out),
                Ok(Command::Fork) => {
                    self.tell(out, || Event::Laying { player: id });
                    self.keep_busy(id, cost.into());
                }
                _ => self.keep_busy(id, cost.into()),
            }
        }
    }

    pub(super) fn keep_busy(&mut self, id: Id, units: Units) {
        self.living(id).activity = Activity::Busy(self.plan(units, Due::Action(id)));
    }

    pub(super) fn end_action(&mut self, id: Id, out: &mut impl Output) {
        self.carry_out(id, out);
        self.start_next(id, out);
    }

    fn carry_out(&mut self, id: Id, out: &mut impl Output) {
        match self.take_order(id) {
            Ok(command) => {
                let outcome = self.perform(id, &command, out);
                self.answer(id, Some(&command), outcome, out);
            }
            Err(bad) => self.answer(id, None, Err(bad.into()), out),
        }
    }

    /// Takes the running order from the queue, which leaves the player idle.
    pub(super) fn take_order(&mut self, id: Id) -> Order {
        self.set_idle(id).queue.pop_front().expect("a running order stays in the queue")
    }

    pub(super) fn set_idle(&mut self, id: Id) -> &mut Player {
        let now = self.now;
        let player = self.living(id);
        player.activity = Activity::Idle;
        player.idle_since = now;
        player
    }

    pub(super) fn answer(
        &mut self,
        id: Id,
        command: Option<&Command>,
        outcome: Result<Reply, Refusal>,
        out: &mut impl Output,
    ) {
        match &outcome {
            Ok(reply) => out.trace(self.now, id, Trace::Reply { command, reply }),
            Err(cause) => self.note_refusal(id, command, *cause, out),
        }
        out.reply(id, outcome.unwrap_or(Reply::Ko));
    }

    fn note_refusal(
        &mut self,
        id: Id,
        command: Option<&Command>,
        cause: Refusal,
        out: &mut impl Output,
    ) {
        count(&mut self.tallies[self.players[&id].team].refusals, cause.name());
        out.trace(self.now, id, Trace::Refused { command, cause });
    }
}
