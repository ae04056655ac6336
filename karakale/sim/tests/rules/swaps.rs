//! Changing places with a foe, and going back.

use karakale_sim::{EventKind, PlayerCommand, Refusal};
use tilecast_core::{Angle, Vec3, vec2, vec3};

use crate::arms::start;
use crate::game::*;

fn with_baton(map: &str) -> Game {
    let mut game = start(map);
    game.arm("baton");
    game
}

impl Game {
    fn relieve(&mut self, enemy: usize) {
        self.wait(0.3);
        let way = self.enemy(enemy).motion.feet() + Vec3::Z * 0.7 - self.me().motion.eye();
        self.take_events();
        self.shoot(Angle::of(way.truncate()), way.z / way.truncate().length());
        assert_eq!(count!(self, BodyHit { .. }), 1, "the shot must hit");
    }

    fn refusal(&self) -> Option<Refusal> {
        self.events.iter().find_map(|event| match event.kind {
            EventKind::SwapRefused { refusal, .. } => Some(refusal),
            _ => None,
        })
    }

    fn feet(&self) -> Vec3 {
        self.me().motion.feet()
    }
}

#[test]
fn the_player_takes_the_tower_and_the_return_strikes_whoever_holds_the_old_place() {
    let mut game = with_baton("########\n#@....T#\n########");
    game.relieve(0);
    assert_eq!((game.feet(), game.me().motion.facing), (vec3(1.5, 6.5, 2.0), WEST));
    assert_eq!(game.enemy(0).motion.feet(), vec3(1.5, 1.5, 0.0));
    game.second_fire();
    assert_eq!((game.feet(), game.me().health), (vec3(1.5, 1.5, 0.0), 100.0));
    assert_eq!(game.enemy(0).health, 69.0);
    game.walk(EAST, 1.0);
    assert!(game.position().y > 3.0, "the two are not stuck in each other");
    game.second_fire();
    assert_eq!(game.refusal(), Some(Refusal::NowhereToReturnTo));
}

#[test]
fn the_return_is_free_and_leads_out_of_a_pit_after_any_number_of_swaps() {
    let mut game = with_baton("#########\n#M....gg#\n#########");
    game.relieve(0);
    game.relieve(1);
    assert_eq!((game.feet(), game.me().arsenal.slots[2].magazine), (vec3(1.5, 7.5, 0.0), 0));
    game.second_fire();
    assert_eq!(game.feet(), vec3(1.5, 1.5, 1.0));
}

#[test]
fn a_swap_in_a_leap_drops_the_foe_and_returns_to_the_take_off() {
    let mut game = with_baton("#########\n#Mm....T#\n#########");
    let run = PlayerCommand { forward: 127, ..game.still() };
    game.hold(run, 0.3);
    game.hold(PlayerCommand { jump: true, ..run }, 0.3);
    let way = game.enemy(0).motion.feet() + Vec3::Z * 0.6 - game.me().motion.eye();
    game.shoot(EAST, way.z / way.y);
    game.wait(1.0);
    assert_eq!((game.feet().z, game.enemy(0).motion.height), (2.0, 0.0));
    game.second_fire();
    game.wait(0.5);
    assert!(game.feet().z == 1.0 && game.position().y < 3.0, "{}", game.feet());
}

#[test]
fn bosses_and_bearers_of_keys_hold_their_posts() {
    for map in ["#######\n#@...B#\n#######", "#######\n#@...c#\n#######"] {
        let mut game = with_baton(map);
        game.relieve(0);
        assert_eq!((game.refusal(), game.position().y), (Some(Refusal::Immovable), 1.5));
    }
}

#[test]
fn a_foe_seen_through_a_window_is_out_of_reach_until_the_key_is_found() {
    let mut game = with_baton("#########\n#.@.w..g#\n#...#...#\n#k..G...#\n#########");
    game.relieve(0);
    assert_eq!((game.refusal(), game.position().y), (Some(Refusal::Locked), 2.5));
    game.put(3.5, 1.5, EAST);
    game.wait(0.1);
    game.put(1.5, 2.5, EAST);
    game.relieve(0);
    assert_eq!((game.refusal(), game.position().y), (None, 7.5));
}

#[test]
fn a_tower_is_refused_if_one_could_climb_down_behind_a_lock() {
    for (row, refusal) in [("#@....T#..#", None), ("#@....T...#", Some(Refusal::Locked))] {
        let mut game =
            with_baton(&format!("###########\n{row}\n#.....#...#\n#k....G...#\n###########"));
        game.relieve(0);
        assert_eq!(game.refusal(), refusal, "{row}");
    }
}

#[test]
fn no_return_leaves_the_player_outside_a_gate_that_has_shut() {
    let mut game = with_baton("##########\n#@.g.|..!#\n##########");
    game.relieve(0);
    game.walk(EAST, 2.0);
    game.wait(1.0);
    game.second_fire();
    assert_eq!(game.refusal(), Some(Refusal::Locked));
}

#[test]
fn a_near_miss_counts_but_not_round_a_corner() {
    for (row, column_reached) in [("#.....g#", 6.5), ("#....#g#", 1.5)] {
        let mut game = with_baton(&format!("########\n#@.....#\n{row}\n########"));
        game.shoot(Angle::of(vec2(0.6, 5.0)), 0.0);
        assert_eq!(game.position().y, column_reached, "{row}");
    }
}
