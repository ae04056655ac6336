//! Games in which something goes wrong.

use zappy_ai::{Act, Match, Mind, Nursery, Strategy};
use zappy_protocol::drone::{Command, Reply, Text};
use zappy_protocol::{Heading, Id, Place, Stock};
use zappy_server::{Config, Player};

use crate::{PATIENT, QUICK, TEAM, assert_wins, config, ours, solo, start};

/// In the fifth ritual.
const MIDGAME: u64 = 1_600;

fn against(rival: Nursery, seed: u64) -> Match {
    let teams = vec![TEAM.into(), "rival".into()];
    start(Config { teams, ..config(20, 20, seed) }, vec![ours(TEAM, seed), rival])
}

fn climber(contest: &Match) -> Player {
    contest.game.players().max_by_key(|player| player.level).unwrap().clone()
}

/// Says again at once whatever it hears, or else the oldest thing that it has not said twice.
#[derive(Default)]
struct Parrot {
    heard: Vec<Text>,
    repeated_twice: usize,
    is_busy: bool,
}

impl Mind for Parrot {
    fn hear(&mut self, reply: Reply, acts: &mut Vec<Act>) {
        let mut next = None;
        match reply {
            Reply::Message { text, .. } => {
                self.heard.push(text.clone());
                next = Some(text);
            }
            Reply::Ok => {
                self.is_busy = false;
                self.repeated_twice += 1;
                next = self.heard.get(self.repeated_twice / 2).cloned();
            }
            _ => {}
        }
        if let Some(text) = next.filter(|_| !self.is_busy) {
            self.is_busy = true;
            acts.push(Act::Send(Command::Broadcast(text)));
        }
    }
}

/// Does only what the test submits for it.
struct Puppet;

impl Mind for Puppet {
    fn hear(&mut self, _: Reply, _: &mut Vec<Act>) {}
}

const RIVAL: Id = 1;

/// A game at its middle, with a rival who is still alive.
fn midgame(rival: Nursery, seed: u64) -> Match {
    let mut contest = against(rival, seed);
    let food = Stock([200, 0, 0, 0, 0, 0, 0]);
    contest.game.set_inventory(RIVAL, food, &mut contest.outbox).unwrap();
    contest.run_until(MIDGAME);
    assert_eq!(climber(&contest).level, 5);
    contest
}

#[test]
fn replays_of_its_own_broadcasts_do_not_delay_it() {
    for seed in 0..3 {
        assert_wins(midgame(Box::new(|| Box::<Parrot>::default()), seed), QUICK);
    }
}

#[test]
fn the_queen_pushes_ejected_climbers_back_before_their_ritual_ends() {
    for heading in Heading::ALL {
        let mut contest = midgame(Box::new(|| Box::new(Puppet)), 1);
        let nest = climber(&contest).place;
        contest.game.teleport(RIVAL, nest, heading, &mut contest.outbox).unwrap();
        contest.game.submit(RIVAL, Command::Eject, &mut contest.outbox);
        contest.run_until(MIDGAME + 10);
        assert_ne!(climber(&contest).place, nest);
        contest.run_until(MIDGAME + 300);
        assert_eq!(climber(&contest).level, 6);
        assert_wins(contest, QUICK);
    }
}

#[test]
fn the_nest_moves_away_from_a_rival_who_camps_on_it() {
    for seed in 0..3 {
        let mut contest = midgame(Box::new(|| Box::new(Puppet)), seed);
        let nest = climber(&contest).place;
        contest.game.teleport(RIVAL, nest, Heading::East, &mut contest.outbox).unwrap();
        for time in (MIDGAME..PATIENT).step_by(7) {
            contest.game.submit(RIVAL, Command::Eject, &mut contest.outbox);
            contest.run_until(time);
        }
        assert_ne!(climber(&contest).place, nest);
        assert_wins(contest, PATIENT);
    }
}

#[test]
fn stolen_stones_and_food_are_replaced() {
    let mut contest = solo(config(20, 20, 2));
    for time in (500..2_000).step_by(130) {
        contest.run_until(time);
        let nest = climber(&contest).place;
        contest.game.set_tile(nest, Stock::default(), &mut contest.outbox).unwrap();
    }
    assert_wins(contest, PATIENT);
}

#[test]
fn drones_that_are_moved_without_notice_find_the_nest_by_ear() {
    let mut contest = solo(config(20, 20, 3));
    contest.run_until(MIDGAME);
    let followers: Vec<Id> = contest.game.players().skip(1).map(|player| player.id).collect();
    for (id, index) in followers.into_iter().zip(0..) {
        let place = Place { x: index * 7 % 20, y: index * 3 % 20 };
        contest.game.teleport(id, place, Heading::West, &mut contest.outbox).unwrap();
    }
    assert_wins(contest, PATIENT);
}

#[test]
fn any_one_survivor_or_victim_leaves_a_team_that_wins() {
    const QUEEN: Id = 0;
    let massacres: [fn(&Player, &Player) -> bool; 6] = [
        |player, _| player.id == QUEEN,
        |player, top| player.id == top.id,
        |player, _| player.level > 1,
        |player, _| player.level == 1,
        |player, _| player.id != QUEEN,
        |player, top| player.id != top.id,
    ];
    for (dies, seed) in massacres.into_iter().zip(0..) {
        // The parrot goes on speaking for the dead.
        let mut contest = midgame(Box::new(|| Box::<Parrot>::default()), seed);
        let top = climber(&contest);
        let victims = contest.game.players().filter(|it| it.team == 0 && dies(it, &top));
        for id in victims.map(|player| player.id).collect::<Vec<_>>() {
            contest.disconnect(id);
        }
        assert_wins(contest, PATIENT);
    }
}

#[test]
fn it_wins_against_raiders() {
    for seed in 0..3 {
        assert_wins(against(Strategy::Raider.nursery("rival", !seed), seed), PATIENT);
    }
}
