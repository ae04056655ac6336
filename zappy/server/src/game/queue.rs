//! Each player's commands, run in order and one at a time.

use zappy_protocol::drone::{Command, MAX_PENDING, Reply};
use zappy_protocol::{Event, Id};

use super::Game;
use super::agenda::Due;
use super::player::{Activity, Order};
use crate::{Output, Refusal, Rules, Trace, Units};

impl Game {
    /// Queues a command, which starts now if the player is idle. The dead are ignored.
    pub fn submit(&mut self, id: Id, command: Command, out: &mut impl Output) {
        if self.config.rules == Rules::Reference && matches!(command, Command::Broadcast(_)) {
            let mut line = Vec::new();
            command.write(&mut line);
            return self.submit_line(id, line.trim_ascii_end(), out);
        }
        self.enqueue(id, Ok(command), out);
    }

    /// The same for a line as a client sent it, without its LF.
    pub fn submit_line(&mut self, id: Id, line: &[u8], out: &mut impl Output) {
        let order = match self.config.rules {
            Rules::Subject => Command::read(line),
            Rules::Reference => Command::read_as_reference(line),
        };
        self.enqueue(id, order, out);
    }

    fn enqueue(&mut self, id: Id, order: Order, out: &mut impl Output) {
        let Some(player) = self.players.get_mut(&id).filter(|_| self.winner.is_none()) else {
            return;
        };
        if player.queue.len() == MAX_PENDING {
            let trace = Trace { command: order.as_ref().ok(), outcome: Err(Refusal::QueueFull) };
            return out.trace(self.now, id, trace);
        }
        player.queue.push_back(order);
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
        let player = self.living(id);
        player.activity = Activity::Idle;
        player.queue.pop_front().expect("a running order stays in the queue")
    }

    pub(super) fn answer(
        &self,
        id: Id,
        command: Option<&Command>,
        outcome: Result<Reply, Refusal>,
        out: &mut impl Output,
    ) {
        out.trace(self.now, id, Trace { command, outcome: outcome.as_ref().map_err(|why| *why) });
        out.reply(id, outcome.unwrap_or(Reply::Ko));
    }
}
