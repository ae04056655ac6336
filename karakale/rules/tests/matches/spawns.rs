//! Coming back.

use karakale_rules::{MatchSettings, Mode};
use karakale_sim::{MAX_PLAYERS, cell_of};
use tilecast_core::ivec2;

use crate::game::*;

#[test]
fn the_dead_return_after_three_seconds_with_the_starting_kit() {
    let (mut game, [me, you]) = Game::new(Mode::Deathmatch, HALL);
    game.arm(you, "launcher");
    game.kill(me, you);
    let life = game.world.seat_state(you).life;
    game.wait(2.9);
    assert!(!game.player(you).is_alive());
    game.wait(0.15);
    assert_eq!((game.player(you).health, game.weapons_of(you)), (100.0, vec!["pistol"]));
    assert_eq!(game.world.seat_state(you).life, life + 1);
}

#[test]
fn firing_brings_them_back_after_one() {
    let (mut game, [me, you]) = Game::new(Mode::Deathmatch, HALL);
    game.kill(me, you);
    game.hold(you, fire(), 0.9);
    assert!(!game.player(you).is_alive());
    game.hold(you, fire(), 0.15);
    assert!(game.player(you).is_alive());
}

#[test]
fn a_shield_lasts_a_second_and_a_half_or_until_its_wearer_fires() {
    for (fires, seconds, health) in [(false, 1.4, 100.0), (false, 1.5, 75.0), (true, 0.0, 75.0)] {
        let (mut game, [me]) = Game::new(Mode::Deathmatch, HALL);
        game.wait(2.0);
        let you = game.join();
        game.put(me, 1.5, 1.5);
        game.put(you, 1.5, 4.5);
        game.wait(seconds);
        if fires {
            game.shoot(you, 0.0);
        }
        game.shoot(me, 0.0);
        assert_eq!(game.player(you).health, health, "after {seconds} s");
    }
}

#[test]
fn the_spawn_is_the_furthest_from_the_living() {
    for (column, spawn) in [(2.5, 12), (11.5, 1)] {
        let (mut game, [me]) =
            Game::new(Mode::Deathmatch, "##############\n#@....s.....s#\n##############");
        game.put(me, 1.5, column);
        let you = game.join();
        assert_eq!(cell_of(game.position(you)), ivec2(1, spawn));
    }
}

#[test]
fn a_spawn_out_of_sight_beats_one_a_little_further_in_plain_view() {
    let map = "
        ############
        #.........@#
        #.##########
        #......s####
        ############";
    let (mut game, [me]) = Game::new(Mode::Deathmatch, map);
    game.put(me, 1.5, 1.5);
    let you = game.join();
    assert_eq!(cell_of(game.position(you)), ivec2(3, 7));
}

#[test]
fn eight_find_room_with_eight_spawns_or_with_one_and_a_ninth_is_refused() {
    for map in [HALL, "######\n#....#\n#.@..#\n#....#\n######"] {
        let settings = MatchSettings { minutes: 1, ..settings(Mode::Deathmatch) };
        let (mut game, all) = Game::with::<MAX_PLAYERS>(settings, &[map]);
        assert_eq!(game.rules.join(&mut game.world), None);
        for round in 1..=2 {
            assert_eq!(game.standings().round, round);
            for (index, one) in all.iter().enumerate() {
                let is_clear = |other| game.position(*one).distance(game.position(other)) > 0.4;
                assert!(all[..index].iter().copied().all(is_clear), "round {round} of {map}");
            }
            game.wait(70.0);
        }
    }
}
