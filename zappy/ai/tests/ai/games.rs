//! Whole games with nobody in the way.

use zappy_server::{Config, Rules};

use crate::{PATIENT, QUICK, TEAM, assert_wins, config, ours, solo, start};

#[test]
fn one_egg_wins_quickly_on_maps_of_every_shape() {
    for (width, height) in [(10, 10), (20, 20), (42, 42), (10, 42), (37, 11)] {
        for seed in 0..4 {
            assert_wins(solo(config(width, height, seed)), QUICK);
        }
    }
}

#[test]
fn it_wins_on_a_map_that_never_holds_enough_stones_for_a_ritual() {
    for seed in 0..6 {
        assert_wins(solo(config(5, 5, seed)), PATIENT);
    }
}

#[test]
fn it_wins_under_the_reference_rules_with_eggs_in_sight() {
    for visible_eggs in [false, true] {
        let config = Config { rules: Rules::Reference, visible_eggs, ..config(15, 15, 1) };
        assert_wins(solo(config), QUICK);
    }
}

#[test]
fn eggs_scattered_over_the_map_do_not_hold_it_up() {
    for eggs_per_team in [2, 6, 200] {
        assert_wins(solo(Config { eggs_per_team, ..config(30, 30, 2) }), QUICK);
    }
}

#[test]
fn drones_started_apart_join_under_one_queen() {
    for seed in 0..4 {
        let mut contest = solo(Config { eggs_per_team: 6, ..config(25, 25, seed) });
        (0..5).for_each(|_| contest.hatch(0));
        assert_wins(contest, QUICK);
    }
}

#[test]
fn the_slots_that_it_took_are_given_back_for_other_processes() {
    let mut contest = solo(Config { eggs_per_team: 4, ..config(20, 20, 3) });
    contest.run_until(1_000);
    assert_eq!(contest.game.free_slots(0), 3);
    (0..3).for_each(|_| contest.hatch(0));
    assert_wins(contest, QUICK);
}

#[test]
fn teams_of_the_same_program_keep_apart() {
    let teams = [TEAM, "blue", "green"].map(String::from).to_vec();
    let nurseries = teams.iter().zip(0..).map(|(team, seed)| ours(team, seed)).collect();
    let mut contest = start(Config { teams, ..config(15, 15, 4) }, nurseries);
    contest.run_until(QUICK);
    assert!(contest.game.winner().is_some());
    for team in 0..3 {
        let high = contest.game.players().filter(|it| it.team == team && it.level >= 6);
        assert!(high.count() >= 6, "team {team} fell behind");
    }
}

#[test]
fn the_same_seeds_give_the_same_game() {
    let [first, second] = [(); 2].map(|()| {
        let mut contest = solo(config(12, 12, 5));
        contest.run_until(QUICK);
        contest.game
    });
    assert!(first == second);
}
