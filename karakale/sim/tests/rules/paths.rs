//! How enemies find their way.

use karakale_sim::AiState;
use tilecast_core::vec2;

use crate::bodies::assert_nobody_is_in_a_wall;
use crate::game::*;

fn hunted(map: &str) -> Game {
    let mut game = Game::new(map);
    game.world.set_invulnerable(ME, true);
    game.world.wake_enemies();
    game
}

#[test]
fn the_widest_enemy_gets_through_doors_corners_and_props() {
    let mut game = hunted(
        "
        #############
        #j..#...#...#
        #.o.D.#.#.#.#
        #...#.#...#.#
        ###########D#
        #...o...o...#
        #@....o.....#
        #...o...o...#
        #############",
    );
    game.wait_until(30.0, |game| {
        assert_nobody_is_in_a_wall(&game.world);
        game.enemy(0).state == AiState::Attack
    });
    assert_eq!(count!(game, DoorOpening { .. }), 2);
}

#[test]
fn a_way_that_a_pillar_bars_is_given_up_for_a_long_one() {
    let mut game = hunted(
        "
        ###############
        #@oh..........#
        #.###########.#
        #.............#
        ###############",
    );
    game.wait_until(12.0, |game| {
        game.me().motion.position.distance(game.enemy(0).motion.position) < 1.0
    });
}

#[test]
fn a_locked_door_keeps_enemies_out() {
    let mut game = hunted("#########\n#k.@.G.h#\n#########");
    game.wait(5.0);
    assert_eq!(count!(game, DoorOpening { .. }), 0);
}

#[test]
fn a_route_across_open_floor_is_nearly_straight() {
    let floor = format!("#{}#\n", ".".repeat(30));
    let (wall, dots) = ("#".repeat(32), ".".repeat(29));
    let mut game = hunted(&format!("{wall}\n#@{dots}#\n{}#{dots}h#\n{wall}", floor.repeat(11)));
    let straight = game.enemy(0).motion.position.distance(game.position()) - 1.0;
    let seconds = game.wait_until(20.0, |game| game.enemy(0).state == AiState::Attack);
    assert!(seconds * 3.0 < straight * 1.15, "{seconds} s for {straight} cells");
}

#[test]
fn a_group_comes_round_both_sides() {
    let mut game = hunted(
        "
        ###############
        #.............#
        #.##########hh#
        #@##########hh#
        #.##########..#
        #.............#
        ###############",
    );
    game.wait(2.0);
    let north = game.enemies().filter(|enemy| enemy.motion.position.x < 3.5).count();
    assert!((1..=3).contains(&north), "{north} of 4 went north");
}

#[test]
fn a_crowd_gets_through_one_door_without_jamming() {
    for seed in 0..8 {
        let mut game = hunted(
            "
            ###################
            #............#gggg#
            #............#hhgg#
            #............#.hhj#
            #.@..........D.ggg#
            #............#.hhg#
            #............#gggg#
            #............#gg..#
            ###################",
        );
        game.restart("normal", seed);
        game.world.wake_enemies();
        game.wait_until(14.0, |game| game.enemies().all(|enemy| enemy.motion.position.y < 13.0));
    }
}

#[test]
fn enemies_that_meet_in_a_corridor_pass_each_other() {
    let mut game = Game::new(
        "
        ###########
        #@#########
        #D#########
        #.r.r.r.r.#
        ###########",
    );
    let mut walked = [0.0; 4];
    for _ in 0..ticks(60.0) {
        game.tick(game.still());
        walked
            .iter_mut()
            .zip(game.enemies())
            .for_each(|(sum, enemy)| *sum += enemy.motion.step().length());
    }
    assert!(walked.iter().all(|cells| *cells > 5.0), "{walked:?}");
}

#[test]
fn a_dead_end_too_large_to_search_is_left_by_the_long_way_round() {
    // The hall is next to the player, and its only way out is at the far end.
    let (wall, dots) = ("#".repeat(124), ".".repeat(119));
    let hall = format!("#.#.{dots}#\n").repeat(200);
    let mut game = hunted(&format!("{wall}\n#@#h{dots}#\n{hall}#...{dots}#\n{wall}"));
    game.wait_until(180.0, |game| game.enemy(0).state == AiState::Attack);
}

#[test]
fn an_enemy_with_no_way_out_of_a_large_hall_stays_where_it_is() {
    let (wall, dots) = ("#".repeat(124), ".".repeat(119));
    let hall = format!("###.{dots}#\n").repeat(110);
    let mut game = hunted(&format!("{wall}\nX@#{dots}h#\n{hall}{wall}"));
    game.wait(5.0);
    assert_eq!(game.enemy(0).motion.position, vec2(1.5, 122.5));
}
