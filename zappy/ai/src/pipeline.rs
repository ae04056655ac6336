//! Gives a mind one reply for each of its commands, in order, from a server that may not.
//!
//! Commands go out together until a reply is lost or out of order, and from then on one at a time.
//! A lost reply is found with no clock: after a silence the host asks for a probe, an `Inventory`.
//! If that is answered, whatever was sent before it and is still unanswered is sent again.

use std::collections::VecDeque;

use zappy_protocol::drone::{Command, MAX_PENDING, Reply};
use zappy_protocol::rules::RITUAL_UNITS;

/// A paused server answers none, and its queue must not fill up with them.
const MAX_PROBES: usize = 3;

#[derive(PartialEq)]
enum State {
    Unsent,
    Sent,
    /// A probe was sent after it.
    Probed,
    /// Answered before its turn.
    Answered(Reply),
}

struct Order {
    command: Command,
    state: State,
}

impl Order {
    fn is_awaited(&self) -> bool {
        matches!(self.state, State::Sent | State::Probed)
    }

    fn fits(&self, reply: &Reply) -> bool {
        match (&self.command, reply) {
            (_, Reply::Ko)
            | (Command::Look, Reply::Look(_))
            | (Command::Inventory, Reply::Inventory(_))
            | (Command::ConnectNbr, Reply::Number(_)) => true,
            (command, reply) => *reply == Reply::Ok && !is_question(command),
        }
    }
}

/// Whether it gets facts for an answer, and so never `ko` from a sound server.
fn is_question(command: &Command) -> bool {
    matches!(command, Command::Look | Command::Inventory | Command::ConnectNbr)
}

#[derive(Default)]
pub struct Pipeline {
    orders: VecDeque<Order>,
    /// The probes that have not been answered.
    probes: usize,
    in_ritual: bool,
    pub is_one_at_a_time: bool,
}

impl Pipeline {
    pub fn push(&mut self, command: Command) {
        self.orders.push_back(Order { command, state: State::Unsent });
    }

    /// Writes the commands that may go now.
    pub fn send(&mut self, output: &mut Vec<u8>) {
        let window = if self.is_one_at_a_time { 1 } else { MAX_PENDING - self.probes };
        let room = window.saturating_sub(self.awaited().count());
        for order in self.orders.iter_mut().filter(|it| it.state == State::Unsent).take(room) {
            order.command.write(output);
            order.state = State::Sent;
        }
    }

    pub fn awaited(&self) -> impl Iterator<Item = &Command> {
        self.orders.iter().filter(|order| order.is_awaited()).map(|order| &order.command)
    }

    /// The time units until the next reply, if one is owed.
    pub fn next_reply_in(&self) -> Option<u32> {
        if self.in_ritual { Some(RITUAL_UNITS) } else { self.awaited().next().map(Command::cost) }
    }

    pub fn probe(&mut self, output: &mut Vec<u8>) {
        if self.probes < MAX_PROBES && self.awaited().count() + self.probes < MAX_PENDING {
            Command::Inventory.write(output);
            self.probes += 1;
            let awaited = self.orders.iter_mut().filter(|order| order.is_awaited());
            awaited.for_each(|order| order.state = State::Probed);
        }
    }

    /// Takes the server's next line, and adds to `heard` what the mind is to hear now.
    pub fn take(&mut self, reply: Reply, heard: &mut Vec<Reply>) {
        match reply {
            Reply::Underway => self.begin_ritual(heard),
            Reply::Level(_) => {
                let is_calling = self.awaited().next() == Some(&Command::Incantation);
                if !self.in_ritual && is_calling {
                    self.begin_ritual(heard);
                }
                self.in_ritual = false;
                heard.push(reply);
            }
            Reply::Ko if self.in_ritual => {
                self.in_ritual = false;
                heard.push(reply);
            }
            Reply::Inventory(_) if self.answers_probe() => self.recover(heard),
            Reply::Ok | Reply::Ko | Reply::Look(_) | Reply::Inventory(_) | Reply::Number(_) => {
                self.answer(reply);
            }
            _ => heard.push(reply),
        }
        let is_answered = |order: &mut Order| matches!(order.state, State::Answered(_));
        while let Some(Order { state: State::Answered(reply), .. }) =
            self.orders.pop_front_if(is_answered)
        {
            heard.push(reply);
        }
    }

    fn begin_ritual(&mut self, heard: &mut Vec<Reply>) {
        self.orders.pop_front_if(|order| order.command == Command::Incantation);
        self.in_ritual = true;
        heard.push(Reply::Underway);
    }

    fn answers_probe(&self) -> bool {
        let is_earlier = |it: &Order| it.state == State::Probed && it.command == Command::Inventory;
        self.probes > 0 && !self.orders.iter().any(is_earlier)
    }

    fn recover(&mut self, heard: &mut Vec<Reply>) {
        self.probes -= 1;
        for order in self.orders.iter_mut().filter(|order| order.state == State::Probed) {
            order.state = State::Unsent;
            self.is_one_at_a_time = true;
        }
        // A player in a ritual is answered nothing, so the ritual is over.
        if self.in_ritual {
            self.in_ritual = false;
            heard.push(Reply::Ko);
        }
    }

    fn answer(&mut self, reply: Reply) {
        let mut awaited = self.orders.iter_mut().filter(|order| order.is_awaited()).enumerate();
        let Some((rank, order)) = awaited.find(|(_, order)| order.fits(&reply)) else {
            self.is_one_at_a_time = true;
            return;
        };
        if order.state == State::Sent {
            // It was sent after every probe, so those that are left will never be answered.
            self.probes = 0;
        }
        let is_garbled = reply == Reply::Ko && is_question(&order.command);
        order.state = if is_garbled { State::Unsent } else { State::Answered(reply) };
        self.is_one_at_a_time |= rank > 0 || is_garbled;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each step is a plan after `>`, a probe as `?`, or the server's line. Gives what was sent,
    /// what the mind heard, and whether commands now go one at a time.
    fn play(steps: &[&str]) -> (String, String, bool) {
        let (mut pipeline, mut sent, mut heard) = (Pipeline::default(), Vec::new(), Vec::new());
        for step in steps {
            if let Some(plan) = step.strip_prefix("> ") {
                plan.split(' ').for_each(|it| pipeline.push(Command::read(it.as_bytes()).unwrap()));
            } else if *step == "?" {
                pipeline.probe(&mut sent);
            } else {
                pipeline.take(Reply::read(step.as_bytes()).unwrap(), &mut heard);
            }
            pipeline.send(&mut sent);
        }
        let heard: Vec<_> = heard.iter().map(Reply::to_string).collect();
        let sent = String::from_utf8(sent).unwrap().trim_end().replace('\n', " ");
        (sent, heard.join("|"), pipeline.is_one_at_a_time)
    }

    const FOOD: &str = "[food 9]";

    #[test]
    fn an_early_reply_waits_for_its_turn() {
        let seen = play(&["> Left Connect_nbr", "3", "ok", "> Left Right"]);
        assert_eq!(seen, ("Left Connect_nbr Left".into(), "ok|3".into(), true));
    }

    #[test]
    fn what_is_lost_or_garbled_is_sent_again() {
        let seen = play(&["> Left Right", "ok", "?", FOOD, "ok"]);
        assert_eq!(seen, ("Left Right Inventory Right".into(), "ok|ok".into(), true));
        let seen = play(&["> Connect_nbr Left", "ko", "ok", "2"]);
        assert_eq!(seen, ("Connect_nbr Left Connect_nbr".into(), "2|ok".into(), true));
    }

    #[test]
    fn a_pause_repeats_nothing() {
        let seen = play(&["> Left", "?", "?", "?", "?", "ok", "> Right", FOOD, FOOD, FOOD, "ok"]);
        assert_eq!(
            seen,
            ("Left Inventory Inventory Inventory Right".into(), "ok|ok".into(), false)
        );
    }

    #[test]
    fn a_ritual_whose_end_is_lost_has_failed() {
        let (_, heard, _) = play(&["> Incantation", "Elevation underway", "?", FOOD]);
        assert_eq!(heard, "Elevation underway|ko");
    }
}
