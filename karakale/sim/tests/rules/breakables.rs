//! Crates, barrels and cracked walls.

use karakale_sim::{Actor, EventKind, PlayerCommand, PropStatus};
use tilecast_core::ivec2;

use crate::game::*;

const LEGEND: &str = r#""c": {"prop": "crate", "break_signal": "found"},
    "d": {"enemy": "dummy"}, "%": {"wall": "brick", "cracked": true, "signal": "found"},
    "u": {"floor_height": 2, "start": true}, "B": {"floor_height": 2, "prop": "barrel"}"#;

fn corridor(cells: &str) -> Game {
    let wall = "#".repeat(cells.len() + 2);
    Game::of_level(LEGEND, "", &format!("{wall}\n#{cells}X\n{wall}"))
}

fn statuses(game: &Game) -> Vec<PropStatus> {
    game.world.scene().machinery().props.iter().map(|prop| prop.status).collect()
}

#[test]
fn a_crate_bars_the_way_until_it_breaks_and_then_leaves_its_drop() {
    let mut game = corridor("@.c..");
    game.shoot(EAST, 0.0);
    game.walk(EAST, 1.0);
    assert!(game.position().y < 3.1 && !game.is_on("found"));
    game.shoot(EAST, 0.0);
    assert_eq!((count!(game, PropBroken { prop: 0 }), game.is_on("found")), (1, true));
    assert_eq!(game.world.scene().pickups().values().count(), 1);
    game.walk(EAST, 1.0);
    assert!(game.position().y > 5.0);
}

#[test]
fn barrels_go_off_one_after_another_and_their_kills_are_the_shooters() {
    let mut game = corridor("@....bb.bd....b");
    game.shoot(EAST, 0.0);
    game.shoot(EAST, 0.0);
    let times = [1, 2, 3]
        .map(|count| game.wait_until(1.0, |game| count!(game, PropBroken { .. }) == count));
    assert!(times.iter().all(|time| (0.1..0.2).contains(time)), "{times:?}");
    game.wait(1.0);
    assert_eq!(statuses(&game)[3], PropStatus::Whole);
    assert!(game.enemy(0).health < 40.0 && game.me().health == 100.0);
    let is_others = |kind| matches!(kind, EventKind::BodyHit { by, .. } if by != Actor::Player(ME));
    assert_eq!(game.count(is_others), 0);
}

#[test]
fn a_barrel_hurts_whoever_shoots_it_from_too_near() {
    let mut game = corridor("@b.");
    game.shoot(EAST, 0.0);
    game.shoot(EAST, 0.0);
    game.wait(0.5);
    assert!((50.0..90.0).contains(&game.me().health), "{}", game.me().health);
}

#[test]
fn a_kicked_barrel_slides_and_falls_unharmed() {
    let mut game = corridor("uB.....");
    game.tick(PlayerCommand { kick: true, ..PlayerCommand::facing(EAST) });
    game.wait(3.0);
    let barrel = game.world.scene().machinery().props[0];
    assert!(barrel.is_at_rest() && barrel.motion.position.y > 4.0, "{barrel:?}");
    assert_eq!((barrel.motion.height, barrel.health), (0.0, 20.0));
}

#[test]
fn only_a_blast_opens_a_cracked_wall() {
    for (cells, weapon, opens) in [
        ("@....%.", "repeater", false),
        ("@....%.", "launcher", true),
        ("@...b%.", "repeater", true),
    ] {
        let mut game = corridor(cells);
        game.arm(weapon);
        game.shoot(EAST, 0.0);
        game.wait(1.0);
        game.walk(EAST, 2.0);
        assert_eq!([game.position().y > 7.0, game.is_on("found")], [opens; 2], "{cells} {weapon}");
    }
}

#[test]
fn a_blast_does_not_reach_a_cracked_wall_through_another() {
    let mut game = Game::of_level(LEGEND, "", "########\n#@...#%#\n########");
    game.arm("launcher");
    game.shoot(EAST, 0.0);
    game.wait(1.0);
    assert!(game.world.scene().terrain().heights(ivec2(1, 6)).ground > 0.5);
}

#[test]
fn among_rivals_a_crate_comes_back_once_its_place_is_free_and_its_drops_do_not_pile_up() {
    let mut game = corridor("@.c..");
    game.start_match(true);
    game.arm("repeater");
    game.shoot(EAST, 0.0);
    game.put(1.5, 3.5, EAST);
    game.wait(31.0);
    assert_eq!(statuses(&game), [PropStatus::Broken]);
    game.put(1.5, 1.5, EAST);
    game.wait(0.1);
    assert_eq!((statuses(&game)[0], count!(game, PropReturned { .. })), (PropStatus::Whole, 1));
    game.shoot(EAST, 0.0);
    assert_eq!(
        (count!(game, PropBroken { .. }), game.world.scene().pickups().values().count()),
        (2, 1)
    );
}
