//! How enemies find their way among heights.

use karakale_content::{Pack, load_unpacked};
use karakale_sim::AiState;

use crate::content::blank_art;
use crate::game::*;

const LEGEND: &str = r#"{
    ".": {"ceiling": "sky"},
    "@": {"start": true}, "U": {"start": true, "floor_height": 2}, "u": {"floor_height": 2},
    "h": {"enemy": "hound"}, "H": {"enemy": "hound", "floor_height": 2},
    "G": {"enemy": "guard", "floor_height": 2},
    "f": {"enemy": "flyer"}, "F": {"enemy": "flyer", "floor_height": 2},
    ">": {"stairs": "east"}, "L": {"lift": true}, "~": {"hurts": 50},
    "A": {"ceiling": "beams", "ceiling_height": 1.5, "top": 2}, "r": {"ceiling": "beams"},
    "T": {"ceiling": "beams", "ceiling_height": 1.5, "top": 2, "start": true, "layer": "top"},
    "S": {"ceiling": "beams", "ceiling_height": 1.5, "top": 2, "start": true}
}"#;

/// The rows are set in a border of walls. The player cannot be hurt, and every enemy hunts them.
fn hunted(rows: &[&str]) -> Game {
    let flyer = r#""flyer": {"sprite": "hound", "mask": "post", "flies": true, "speed": 2, "health": 50,
        "weapon": {"damage": 1, "range": 1, "attack_seconds": 1, "wait_seconds": 1}},"#;
    let wall = "#".repeat(rows[0].len() + 2);
    let rows: String = rows.iter().map(|row| format!("#{row}#\n")).collect();
    let mut files = blank_art();
    let config = include_str!("config.json");
    files.insert(
        "config.json",
        config.replace(r#""enemies": {"#, &format!(r#""enemies": {{ {flyer}"#)),
    );
    for name in ["0", "1"] {
        let level = format!(r#"{{"map": "{name}", "ceiling": "sky", "legend": {LEGEND}}}"#);
        files.insert(&format!("levels/{name}.json"), level);
        files.insert(&format!("maps/{name}.txt"), format!("{wall}\n{rows}{wall}"));
    }
    // As a save carries it, a level need not be one that can be finished.
    let pack = Pack::new(&files).unwrap();
    let mut game =
        Game::of(load_unpacked(&Pack::unpack(pack.bytes(), pack.hash()).unwrap()).unwrap());
    game.world.set_invulnerable(ME, true);
    game.world.wake_enemies();
    game
}

#[track_caller]
fn assert_is_caught(rows: &[&str], seconds: f32) -> Game {
    let mut game = hunted(rows);
    game.wait_until(seconds, |game| {
        let apart = game.enemy(0).motion.feet() - game.me().motion.feet();
        apart.truncate().length() < 1.6
            && apart.z.abs() < 0.6
            && game.enemy(0).state == AiState::Attack
    });
    game
}

#[test]
fn they_take_stairs_lifts_and_drops() {
    assert_is_caught(&["h..>>uuU"], 6.0);
    assert_is_caught(&["h..LuuuU"], 8.0);
    assert_is_caught(&["Huuu...@"], 5.0);
    // The lift is at the bottom, and the only way down is roofed too low for a drop.
    assert_is_caught(&["HuuLrr.@"], 10.0);
}

#[test]
fn they_tell_the_top_of_a_bridge_from_the_ground_under_it() {
    assert_is_caught(&["..u....", "h.T.>>u", "..u###u", "##uuuuu"], 15.0);
    assert_is_caught(&["..H..", "..A..", "..S..", "..u.."], 8.0);
}

#[test]
fn they_go_round_a_hazard_and_stay_out_of_one_that_they_cannot_go_round() {
    let game = assert_is_caught(&["h.~~~.@", "..~~~..", "......."], 8.0);
    assert_eq!(game.enemy(0).health, game.enemy(0).full_health);
    let mut game = hunted(&["h.~~~.@", "..~~~.."]);
    game.wait(8.0);
    assert_eq!(game.enemy(0).health, game.enemy(0).full_health);
}

#[test]
fn nobody_falls_off_a_narrow_wall_in_a_fight() {
    for seed in 0..4 {
        let mut game = hunted(&["..........", ".GuGuGuuU.", ".uuGuG....", ".........."]);
        game.restart("normal", seed);
        game.world.set_invulnerable(ME, true);
        game.world.wake_enemies();
        game.wait(20.0);
        assert!(game.enemies().all(|enemy| enemy.motion.height == 2.0), "seed {seed}");
        assert!(game.enemies().any(|enemy| enemy.gait.walked > 3.0));
    }
}

#[test]
fn a_flyer_rises_to_a_ledge_crosses_a_pit_and_ducks_under_a_roof() {
    assert_is_caught(&["f...uuU"], 8.0);
    assert_is_caught(&["Fuu.rr.@"], 10.0);
    let mut game = hunted(&["Fu....uU"]);
    game.wait_until(8.0, |game| {
        assert_eq!(game.enemy(0).motion.height, 2.0);
        game.enemy(0).state == AiState::Attack
    });
}

#[test]
fn the_flood_of_a_long_search_does_not_lead_up_a_drop() {
    // The ledge is next to the hall all along, and the only stairs are at its far end.
    let hall = format!("u{}", ".".repeat(59));
    let (first, stairs) = (format!("Uh{}", ".".repeat(58)), format!("u{}>>u", ".".repeat(56)));
    let ledge = "u".repeat(60);
    let rows: Vec<&str> =
        [&*first].into_iter().chain([&*hall; 40]).chain([&*stairs, &*ledge]).collect();
    assert_is_caught(&rows, 90.0);
}
