//! Whole games through the bytes of each known kind of server.

use std::collections::VecDeque;

use zappy_ai::{Act, Link, Match, Mind, Nursery};
use zappy_protocol::drone::{Command, Reply, Seen};
use zappy_protocol::{Heading, Place, Resource, Stock};
use zappy_server::{Config, Game, Outbox};

use crate::{PATIENT, QUICK, TEAM, assert_wins, config, ours, start};

/// How a list is opened, divided, divided before an empty entry, and closed.
type Layout = [&'static str; 4];

#[derive(Clone, Copy)]
struct Dialect {
    handshake: &'static str,
    look: Layout,
    player_last: bool,
    inventory: [&'static str; 2],
    extra_food: u32,
    after_direction: &'static str,
    answers_with_the_text: bool,
    echoes: bool,
}

const REFERENCE: Dialect = Dialect {
    handshake: "0\n20 20\n",
    look: ["[ ", ", ", ",", " ]"],
    player_last: false,
    inventory: ["[ ", " ]"],
    extra_food: 0,
    after_direction: ", ",
    answers_with_the_text: false,
    echoes: false,
};
const TIGHT: Dialect = Dialect { look: ["[", ",", ",", "]"], inventory: ["[", "]"], ..REFERENCE };
const SPACED: Layout = ["[", ", ", ", ", "]"];

/// Stands between our server and a drone, and rewrites each reply as another server would.
struct Interpreter {
    dialect: Dialect,
    link: Link,
    pending: VecDeque<Command>,
}

impl Interpreter {
    fn tile(&self, seen: &Seen) -> String {
        let mut words = vec!["player"; seen.players as usize];
        words.extend(seen.stock.present().flat_map(|(item, n)| vec![item.name(); n as usize]));
        if self.dialect.player_last {
            words.rotate_left(seen.players as usize);
        }
        words.join(" ")
    }

    fn rewrite(&mut self, reply: Reply) -> String {
        let dialect = self.dialect;
        let answered = self.pending.pop_front_if(|command| match reply {
            Reply::Underway => *command == Command::Incantation,
            Reply::Message { .. } | Reply::Level(_) => false,
            _ => true,
        });
        match (reply, answered) {
            (Reply::MapSize { .. }, _) => {
                self.link.receive(b"WELCOME\n");
                assert_eq!(std::mem::take(&mut self.link.output), b"red\n");
                dialect.handshake.into()
            }
            (Reply::Look(tiles), _) => {
                let [open, comma, bare_comma, close] = dialect.look;
                let rest = tiles[1..].iter().map(|seen| self.tile(seen));
                let rest =
                    rest.map(|it| [if it.is_empty() { bare_comma } else { comma }, &it].concat());
                format!("{open}{}{}{close}\n", self.tile(&tiles[0]), rest.collect::<String>())
            }
            (Reply::Inventory(mut stock), _) => {
                stock[Resource::Food] += dialect.extra_food;
                let entries = Resource::ALL.map(|item| format!("{} {}", item.name(), stock[item]));
                format!("{}{}{}\n", dialect.inventory[0], entries.join(", "), dialect.inventory[1])
            }
            (Reply::Message { direction, text }, _) => {
                format!(
                    "message {direction}{}{}\n",
                    dialect.after_direction,
                    text.as_str().unwrap()
                )
            }
            (Reply::Ok, Some(Command::Broadcast(text))) => {
                let text = text.as_str().unwrap();
                // Some servers refuse or cut a text of several words.
                assert!(text.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_'));
                let echo = if dialect.echoes { format!("message 0, {text}\n") } else { "".into() };
                format!("{echo}{}\n", if dialect.answers_with_the_text { text } else { "ok" })
            }
            (reply, _) => format!("{reply}\n"),
        }
    }
}

impl Mind for Interpreter {
    fn hear(&mut self, reply: Reply, acts: &mut Vec<Act>) {
        let text = self.rewrite(reply);
        // A read may end anywhere.
        let (head, tail) = text.as_bytes().split_at(text.len() / 2);
        self.link.receive(head);
        self.link.receive(tail);
        acts.extend(vec![Act::Hatch; std::mem::take(&mut self.link.hatches) as usize]);
        for line in String::from_utf8(std::mem::take(&mut self.link.output)).unwrap().lines() {
            let command = Command::read(line.as_bytes()).unwrap();
            self.pending.push_back(command.clone());
            acts.push(Act::Send(command));
        }
        acts.extend(self.link.is_over().then_some(Act::Leave));
    }
}

fn assert_wins_through(dialect: Dialect) {
    let mut nursery = ours(TEAM, 1);
    let interpreted: Nursery = Box::new(move || {
        Box::new(Interpreter {
            dialect,
            link: Link::new(TEAM, nursery()),
            pending: VecDeque::new(),
        })
    });
    assert_wins(start(config(20, 20, 1), vec![interpreted]), QUICK);
}

#[test]
fn the_schools_layout() {
    assert_wins_through(REFERENCE);
}

#[test]
fn ten_food_at_birth_and_no_space_in_messages() {
    assert_wins_through(Dialect { look: SPACED, extra_food: 1, after_direction: ",", ..REFERENCE });
}

#[test]
fn slots_counted_before_joining() {
    assert_wins_through(Dialect { handshake: "1\n20 20\n", look: ["[", ", ", ",", "]"], ..TIGHT });
}

#[test]
fn no_spaces_in_lists() {
    assert_wins_through(TIGHT);
}

#[test]
fn a_position_for_the_size_and_a_comma_after_the_last_tile() {
    let look = ["[", ",", ",", ",]"];
    assert_wins_through(Dialect { handshake: "0\n0 3\n", look, player_last: true, ..TIGHT });
}

#[test]
fn a_senseless_slot_count_and_one_leading_space() {
    let look = ["[ ", ",", ",", "]"];
    assert_wins_through(Dialect { handshake: "-7\n20 20\n", look, extra_food: 1, ..TIGHT });
}

#[test]
fn a_broadcast_answered_with_its_text() {
    let answers_with_the_text = true;
    assert_wins_through(Dialect {
        look: SPACED,
        player_last: true,
        answers_with_the_text,
        ..TIGHT
    });
}

#[test]
fn a_broadcast_echoed_to_its_sender() {
    assert_wins_through(Dialect { echoes: true, ..REFERENCE });
}

#[test]
fn a_new_egg_somewhere_after_each_death() {
    // A player outside the match lays those eggs.
    let mut game = Game::new(Config { eggs_per_team: 2, ..config(20, 20, 1) }).unwrap();
    let mut outbox = Outbox::default();
    let stork = game.join(TEAM, &mut outbox).unwrap();
    game.set_inventory(stork, Stock([200, 0, 0, 0, 0, 0, 0]), &mut outbox).unwrap();
    let mut contest = Match::new(game, outbox, vec![ours(TEAM, 1)]);
    let mut laid = 0;
    for time in (0..QUICK - 600).step_by(50) {
        contest.run_until(time);
        let Match { game, outbox, .. } = &mut contest;
        let births = game.players().last().unwrap().id + 1;
        if births as usize - game.players().len() > laid as usize {
            laid += 1;
            let place = Place { x: laid * 7 % 20, y: laid * 3 % 20 };
            game.teleport(stork, place, Heading::North, outbox).unwrap();
            game.submit(stork, Command::Fork, outbox);
        }
    }
    assert!(laid > 3);
    assert_wins(contest, PATIENT);
}
