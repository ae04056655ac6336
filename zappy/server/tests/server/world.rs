//! The map, the handshake, eggs and hunger.

use std::collections::BTreeSet;

use zappy_protocol::{Resource, Stock};
use zappy_server::{Game, MAX_EGGS};

use crate::table::{Table, settings};

pub fn sum(stocks: impl Iterator<Item = Stock>) -> [u32; 7] {
    stocks.fold([0; 7], |total, stock| std::array::from_fn(|index| total[index] + stock.0[index]))
}

pub fn ground(game: &Game) -> [u32; 7] {
    sum(game.config().size.places().map(|place| game.tile(place)))
}

#[test]
fn the_ground_starts_at_the_densities_rounded_down_with_at_least_one_of_each() {
    let start = |width, height| ground(Table::new(&settings(width, height)).game());
    assert_eq!(start(10, 10), [50, 30, 15, 10, 10, 8, 5]);
    assert_eq!(start(11, 13), [71, 42, 21, 14, 14, 11, 7]);
    assert_eq!(start(1, 1), [1; 7]);
}

#[test]
fn resources_are_spread_evenly() {
    let table = Table::new(&settings(100, 60));
    let mut quarters = [0; 4];
    for place in table.game().config().size.places() {
        quarters[(place.x / 50 * 2 + place.y / 30) as usize] +=
            table.game().tile(place)[Resource::Food];
    }
    assert!(quarters.iter().all(|food| (650..850).contains(food)), "{quarters:?}");
}

#[test]
fn every_twenty_units_the_ground_is_topped_up_whatever_is_carried_and_a_surplus_stays() {
    let mut table = Table::new(&settings(2, 1));
    let drone = table.drone("0 0 north");
    table.wait(25);
    table.stage("tile 1 0 0 0 0 0 0 0 0");
    table.stage("tile 0 0 1 5 1 1 1 1 1");
    assert_eq!(table.ask(&drone, "Take food"), "ok");
    table.wait(7);
    assert_eq!((table.game().now(), ground(table.game())), (39, [0, 5, 1, 1, 1, 1, 1]));
    table.wait(1);
    assert_eq!(ground(table.game()), [1, 5, 1, 1, 1, 1, 1]);
}

#[test]
fn a_game_with_nothing_due_never_wakes() {
    let mut table = Table::new(&settings(10, 10));
    assert_eq!(table.host.wake_time(), None);
    let (drone, _viewer) = (table.drone("0 0 north"), table.viewer());
    assert_eq!(table.host.wake_time(), Some(1_260_000));
    table.send(&drone, "Fork");
    assert_eq!(table.host.wake_time(), Some(420_000));
    table.disconnect(&drone);
    assert_eq!(table.host.wake_time(), None);
}

#[test]
fn the_handshake_counts_the_slots_left_and_a_refused_client_may_try_again() {
    let mut table = Table::bare_with(|settings| settings.game.eggs_per_team = 2);
    assert_eq!(table.join("red").heard(), "WELCOME|1|10 11");
    assert_eq!(table.join(" red\r").heard(), "WELCOME|0|10 11");
    let late = table.join("red");
    assert_eq!(late.heard(), "WELCOME|ko");
    assert_eq!(table.ask(&late, "Blue||Forward|blue"), "ko|ko|ko|1|10 11");
}

#[test]
fn a_newborn_stands_on_a_random_egg_of_its_team_and_faces_a_random_way() {
    let mut table = Table::bare_with(|settings| settings.game.eggs_per_team = 30);
    let (mut hatched, mut headings) = (Vec::new(), BTreeSet::new());
    for _ in 0..30 {
        let mut eggs = table.game().eggs().clone();
        table.join("blue");
        eggs.retain(|id, _| !table.game().eggs().contains_key(id));
        let (id, egg) = eggs.pop_first().unwrap();
        let player = table.game().players().last().unwrap();
        assert_eq!((player.place, player.team, egg.team, player.level), (egg.place, 1, 1, 1));
        hatched.push(id);
        headings.insert(player.heading.name());
    }
    assert!(!hatched.is_sorted() && headings.len() == 4);
    assert_eq!((table.game().free_slots(0), table.game().free_slots(1)), (30, 0));
}

#[test]
fn food_falls_every_126_units_and_death_comes_at_1260() {
    let mut table = Table::bare();
    let (drone, viewer) = (table.drone("2 3 north"), table.viewer());
    assert_eq!(
        table.ask(&drone, "Inventory"),
        "[ food 9, linemate 0, deraumere 0, sibur 0, mendiane 0, phiras 0, thystame 0 ]"
    );
    for food in (0..9).rev() {
        assert_eq!(table.listen(&viewer).1, format!("pin #0 2 3 {food} 0 0 0 0 0 0"));
        assert_eq!(table.game().now(), (9 - food) * 126);
    }
    assert_eq!(table.listen(&drone), (126, "dead".into()));
    assert!(drone.is_closed());
    assert_eq!(viewer.heard(), "pdi #0");
}

#[test]
fn a_food_that_is_taken_adds_126_units() {
    let mut table = Table::bare();
    let drone = table.drone("9 10 north");
    assert_eq!(table.ask(&drone, "Take food"), "ok");
    assert_eq!((table.listen(&drone).1, table.game().now()), ("dead".into(), 1386));
}

#[test]
fn a_disconnection_is_a_death_that_drops_nothing_and_frees_no_slot() {
    let mut table = Table::bare();
    let (drone, viewer) = (table.drone("2 3 north"), table.viewer());
    let before = ground(table.game());
    table.send(&drone, "Forward");
    table.disconnect(&drone);
    table.wait(200);
    assert_eq!((viewer.heard(), table.game().free_slots(0)), ("pdi #0".into(), 9));
    assert_eq!(ground(table.game()), before);
}

#[test]
fn a_fork_leaves_an_egg_that_is_usable_at_once() {
    let mut table = Table::bare_with(|settings| settings.game.eggs_per_team = 1);
    let (drone, viewer) = (table.drone("2 3 north"), table.viewer());
    table.send(&drone, "Connect_nbr|Fork|Connect_nbr");
    assert_eq!((drone.heard(), viewer.heard()), ("0".into(), "pfk #0".into()));
    assert_eq!(table.listen(&drone), (42, "ok|1".into()));
    assert_eq!(viewer.heard(), "enw #2 #0 2 3");
    assert_eq!(table.join("red").heard(), "WELCOME|0|10 11");
    let facing = table.game().player(1).unwrap().heading as u8 + 1;
    assert_eq!(
        viewer.heard(),
        format!("pnw #1 2 3 {facing} 1 red|pin #1 2 3 9 0 0 0 0 0 0|ebo #2")
    );
}

#[test]
fn forks_are_refused_only_at_the_stated_limit() {
    let mut table = Table::bare_with(|settings| settings.game.eggs_per_team = MAX_EGGS as u32 / 2);
    let drone = table.drone("2 3 north");
    assert_eq!([table.ask(&drone, "Fork"), table.ask(&drone, "Fork")], ["ok", "ko"]);
}
