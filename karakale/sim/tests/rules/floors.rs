//! Liquids, hazards, teleporters and jump pads.

use karakale_sim::{Move, PlayerCommand};
use tilecast_core::vec2;

use crate::game::{EAST, Game, NORTH, WEST, assert_near, count};
use crate::storeys::try_storeys;

const LEGEND: &str = r#",
    "~": {"liquid": true}, ">": {"current": "east", "current_speed": 2},
    "^": {"hurts": 30},
    "T": {"teleporter": "far"}, "t": {"destination": "far", "facing": "north"},
    "U": {"teleporter": "v", "destination": "u"}, "V": {"teleporter": "u", "destination": "v"},
    "J": {"jump_pad": "far"}, "K": {"jump_pad": "far", "destination": "far"}"#;

#[test]
fn a_liquid_splashes_once_and_slows_until_it_is_left() {
    let mut game = Game::corridor("@~~~......", &[], LEGEND);
    game.walk(EAST, 0.8);
    assert_near(game.me().velocity.y, 4.0 * 0.6, 0.01);
    game.walk(EAST, 1.2);
    assert_near(game.me().velocity.y, 4.0, 0.01);
    assert_eq!(count!(game, Moved { act: Move::Splashed, .. }), 1);
}

#[test]
fn a_current_that_is_laid_over_a_liquid_carries_and_the_liquid_still_slows() {
    let mut game = Game::corridor("~~~~~~@", &[("overlay", ">>>>>>.")], LEGEND);
    game.put_at(2.5, 0.0, WEST);
    game.wait(0.5);
    assert_near(game.me().velocity.y, 2.0, 0.01);
    game.walk(WEST, 0.5);
    assert_near(game.me().velocity.y, 2.0 - 4.0 * 0.6, 0.01);
}

#[test]
fn a_hazard_hurts_those_who_stand_in_it_and_not_those_above_or_on_its_brink() {
    for (column, height, health) in [(3.5, 0.0, 40.0), (3.5, 2.0, 100.0), (2.1, 0.25, 100.0)] {
        let mut game =
            Game::corridor("1.b.@", &[("overlay", ".^^^."), ("overlay", "...d.")], LEGEND);
        game.put_at(if height == 0.25 { 1.5 } else { column }, height, EAST);
        while game.position().y < column {
            game.tick(PlayerCommand { forward: 20, ..game.still() });
        }
        game.wait(2.0);
        assert_near(game.me().health, health, 0.01);
        assert!(game.enemy(0).health < game.enemy(0).full_health);
    }
}

#[test]
fn hopping_does_not_avoid_a_hazard() {
    let mut game = Game::corridor("^@", &[], LEGEND);
    game.put_at(1.5, 0.0, EAST);
    (0..120).for_each(|tick| game.tick(PlayerCommand { jump: tick % 2 == 0, ..game.still() }));
    assert!(game.me().health <= 70.0);
}

#[test]
fn a_teleporter_moves_and_turns_a_player_with_nothing_to_draw_in_between() {
    let mut game = Game::corridor("@T#88", &[("overlay", "....t")], LEGEND);
    while game.me().teleports == 0 {
        game.tick(PlayerCommand { forward: 127, ..game.still() });
    }
    let motion = game.me().motion;
    assert_eq!(
        (motion.position_at(0.0), motion.height_at(0.0), motion.facing),
        (vec2(1.5, 5.5), 2.0, NORTH)
    );
}

#[test]
fn two_teleporters_that_lead_to_each_other_wait_to_be_stepped_on_again() {
    let mut game = Game::corridor("@U#V.", &[], LEGEND);
    game.walk(EAST, 0.2);
    game.wait(1.0);
    assert_eq!(game.me().teleports, 1);
    game.walk(EAST, 0.5);
    while game.me().teleports == 1 {
        game.walk(WEST, 0.02);
    }
    assert_eq!(game.position(), vec2(1.5, 2.5));
}

#[test]
fn a_jump_pad_lands_a_player_on_its_destination_whatever_they_press() {
    for (row, ends) in [("@J...88", "......t"), ("@J88...", "..t...."), ("@J.8...", "......t")] {
        let mut game = Game::corridor(row, &[("overlay", ends)], LEGEND);
        while !game.me().coasting {
            game.walk(EAST, 0.02);
        }
        while game.me().coasting {
            game.walk(WEST, 0.02);
        }
        assert_near(game.position().y, ends.find('t').unwrap() as f32 + 1.5, 0.15);
        assert_eq!(count!(game, Moved { act: Move::Launched, .. }), 1, "{row}");
    }
}

#[test]
fn a_link_to_nowhere_or_to_itself_is_refused() {
    for row in ["@T.", "@K.", "@tt"] {
        assert!(try_storeys(&format!("#####\n#{row}#\n#####"), LEGEND).is_none(), "{row}");
    }
}
