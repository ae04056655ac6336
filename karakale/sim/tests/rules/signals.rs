//! Switches, plates and relays; enemies that arrive; placement, the third key and secret exits.

use karakale_content::Key;
use karakale_sim::{EventKind, Outcome, PlayerCommand, UseTarget};

use crate::game::*;

const LEGEND: &str = r#""/": {"wall": "brick", "switch": "lever", "signal": "a"},
    "T": {"wall": "brick", "switch": "lever", "signal": "a", "toggle": true},
    "t": {"wall": "brick", "switch": "lever", "signal": "a", "seconds": 2},
    "2": {"wall": "brick", "switch": "lever", "signal": "b"},
    "o": {"wall": "brick", "switch": "target", "signal": "a", "switch_height": 2.5, "wall_height": 3},
    "_": {"plate": true, "signal": "a"}, "!": {"signal": "a"},
    "|": {"door": "gate", "awaits": "a"}, "[": {"door": "gate", "until": "a"},
    "]": {"door": "gate", "awaits": "won"},
    "z": {"enemy": "dummy", "awaits": "a", "arrives": true, "signal": "won"},
    "y": {"enemy": "dummy", "signal": "won"}, "H": {"enemy": "dummy", "difficulty": "hard", "signal": "won"},
    "+": {"pickup": "medkit", "mode": "coop"}, "p": {"prop": "pillar", "mode": ["single"]},
    "k": {"pickup": "gold_key"}, "Y": {"exit": true, "leads_to": "0"}"#;

fn corridor(cells: &str, keys: &str) -> Game {
    let wall = "#".repeat(cells.len());
    Game::of_level(LEGEND, keys, &format!("{wall}\n{cells}\n{wall}"))
}

fn pull(game: &mut Game) {
    game.put(1.5, 1.5, WEST);
    assert_eq!(game.world.use_target(ME), Some(UseTarget::Lever(0)));
    game.press_use();
}

/// The seconds at which a signal came on and went off, in that many from now.
fn changes(game: &mut Game, signal: &str, seconds: f32) -> Vec<f32> {
    let id = game.world.level().signals.find(signal).unwrap();
    let is_change = |kind| matches!(kind, EventKind::Signalled { signal, .. } if signal == id);
    let times = (0..ticks(seconds)).filter(|_| {
        game.events.clear();
        game.tick(game.still());
        game.count(is_change) > 0
    });
    times.map(|tick| (tick as f32 / 6.0).round() / 10.0).collect()
}

#[test]
fn a_lever_opens_a_gate_for_good_for_a_time_or_by_turns() {
    let open_after = |cells, pulls| {
        let mut game = corridor(cells, "");
        for _ in 0..pulls {
            pull(&mut game);
            game.wait(1.0);
        }
        let at_first = game.is_open(0);
        game.wait(10.0);
        [at_first, game.is_open(0)]
    };
    assert_eq!(open_after("/@.|.#", 0), [false, false]);
    assert_eq!(open_after("/@.|.#", 1), [true, true]);
    assert_eq!(open_after("t@.|.#", 1), [true, false]);
    assert_eq!(open_after("T@.|.#", 1), [true, true]);
    assert_eq!(open_after("T@.|.#", 2), [false, false]);
}

#[test]
fn a_lever_that_can_do_no_more_is_not_offered() {
    let mut game = corridor("/@.|.#", "");
    pull(&mut game);
    assert_eq!(game.world.use_target(ME), None);
}

#[test]
fn a_gate_waits_for_whoever_is_in_it_and_does_not_turn_back() {
    let mut game = corridor("t@.|..#", "");
    pull(&mut game);
    game.wait(0.5);
    game.put(1.5, 3.5, EAST);
    game.wait(4.0);
    assert!(game.is_open(0) && !game.is_on("a"));
    game.put(1.5, 1.5, EAST);
    game.wait_until(1.0, |game| !game.is_open(0));
    game.walk(EAST, 2.0);
    assert!(game.position().y < 3.0);
}

#[test]
fn a_gate_that_shuts_behind_a_player_lets_the_others_follow_in_coop() {
    for is_coop in [false, true] {
        let mut game = corridor("#@.[..!.#", "");
        if is_coop {
            game.start_match(false);
        }
        game.walk(EAST, 2.0);
        game.wait_until(1.0, |game| !game.is_open(0));
        game.put(1.5, 1.5, EAST);
        game.walk(EAST, 3.0);
        assert_eq!(game.position().y > 4.0, is_coop);
    }
}

#[test]
fn a_target_must_be_hit() {
    let mut game = corridor("#..@...o", "");
    game.shoot(EAST, 0.0);
    game.put(1.5, 6.5, EAST);
    game.press_use();
    assert!(!game.is_on("a"));
    game.put(1.5, 3.0, EAST);
    game.shoot(EAST, 0.5);
    assert!(game.is_on("a"));
}

#[test]
fn a_plate_is_held_by_a_player_or_by_a_barrel_that_is_kicked_onto_it() {
    let mut game = corridor("#.|.@b._#", "");
    game.put(1.5, 7.5, WEST);
    game.wait(3.0);
    assert!(game.is_open(0));
    game.put(1.5, 4.8, EAST);
    assert_near(game.wait_until(1.0, |game| !game.is_on("a")), 0.75, 0.05);
    game.tick(PlayerCommand { kick: true, ..game.still() });
    game.wait(5.0);
    assert!(game.is_open(0));
    assert_eq!(game.me().health, 100.0);
}

#[test]
fn relays_delay_repeat_and_join_signals() {
    let relayed = |lever: &str, relay: &str| {
        let mut game =
            corridor(&format!("{lever}@.2"), &format!(r#""signals": {{"c": {{{relay}}}}},"#));
        pull(&mut game);
        changes(&mut game, "c", 8.0)
    };
    assert_eq!(relayed("/", r#""after": "a", "delay": 3"#), [3.0]);
    assert_eq!(relayed("t", r#""after": "a", "delay": 1"#), [1.0, 3.0]);
    assert_eq!(relayed("t", r#""after": "a", "delay": 4, "seconds": 1"#), [4.0, 5.0]);
    assert_eq!(
        relayed("t", r#""after": "a", "delay": 1, "every": 2, "times": 2"#),
        [1.0, 2.0, 3.0, 4.0]
    );
    assert_eq!(relayed("t", r#""after": "a", "delay": 0.5, "every": 1"#), [0.5, 1.0, 1.5, 2.0]);
    assert_eq!(relayed("/", r#""delay": 5, "every": 2, "seconds": 0.5"#), [5.0, 5.5, 7.0, 7.5]);
    assert_eq!(relayed("/", r#""after": ["a", "b"], "delay": 1"#), [] as [f32; 0]);
    assert_eq!(relayed("/", r#""after": "a", "unless": "b", "delay": 1"#), [1.0]);
}

#[test]
fn an_enemy_that_has_yet_to_arrive_is_not_there_but_must_still_be_beaten() {
    let mut game = corridor("/@.z.y.].#", "");
    assert_eq!(game.world.scene().progress().kills.total, 2);
    game.arm("repeater");
    while game.enemy(1).is_alive() {
        game.shoot_at(1);
    }
    game.wait(1.0);
    assert!(game.enemy(0).is_absent && !game.is_open(0));
    pull(&mut game);
    assert_eq!((count!(game, EnemyArrived { .. }), game.enemy(0).health), (1, 100.0));
    while game.enemy(0).is_alive() {
        game.shoot_at(0);
    }
    game.wait(1.0);
    assert!(game.is_open(0));
    assert_eq!(game.world.outcome(), Outcome::Complete);
}

#[test]
fn things_are_placed_by_difficulty_and_mode() {
    let mut game = corridor("#@.+.p.H.y.X", "");
    let placed = |game: &Game| {
        let scene = game.world.scene();
        let enemies = game.enemies().filter(|enemy| enemy.is_alive()).count();
        let pickups = scene.pickups().values().count();
        assert_eq!(
            [scene.progress().kills.total, scene.progress().supplies.total],
            [enemies as u32, pickups as u32]
        );
        (enemies, pickups, scene.machinery().props[0].is_standing())
    };
    assert_eq!(placed(&game), (1, 0, true));
    game.restart("hard", 0);
    assert_eq!(placed(&game), (2, 0, true));
    game.start_match(false);
    assert_eq!(placed(&game), (2, 1, false));
}

#[test]
fn among_rivals_levers_work_and_the_gates_of_ambushes_stand_open() {
    let mut game = corridor("/@.|.].y#", "");
    game.start_match(true);
    game.wait(6.0);
    assert_eq!([game.is_open(0), game.is_open(1)], [false, true]);
    pull(&mut game);
    game.wait(1.0);
    assert!(game.is_open(0));
}

#[test]
fn the_bronze_door_needs_its_own_key() {
    let mut game = corridor("#@k.B.X", "");
    game.walk(EAST, 1.0);
    assert_eq!(game.world.use_target(ME), Some(UseTarget::LockedDoor(0, Key::Bronze)));
}

#[test]
fn a_secret_exit_ends_the_level_and_names_another() {
    for (yaw, is_secret) in [(WEST, true), (EAST, false)] {
        let mut game = corridor("Y@X", "");
        game.put(1.5, 1.5, yaw);
        game.press_use();
        assert_eq!(game.world.outcome(), Outcome::Complete);
        assert_eq!(
            game.world.scene().progress().secret_level(game.world.level()).is_some(),
            is_secret
        );
    }
}
