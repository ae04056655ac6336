//! Shields, rushes, healers, dodging, infighting and knock-back, and fights between storeys.

use karakale_sim::{Actor, AiState, PlayerCommand};
use tilecast_core::Angle;

use crate::content::content_with_all;
use crate::game::*;

/// Places in the config, each of which more keys can be put before.
const GUNNER_WEAPON: &str = r#""damage": 1, "range": 20,"#;
const HOUND: &str = r#""height": 0.4,"#;
const HOUND_AI: &str = r#""range": [0, 0.8]"#;
const HOUND_WEAPON: &str = r#""damage": 10, "range": 1.1,"#;
const WATCHER: &str = r#""health": 50, "speed": 0,"#;
const WATCHER_WEAPON: &str = r#""damage": 15, "range": 10,"#;
const DUMMY: &str = r#""aliases": ["dummy"],"#;
const DUMMY_AI: &str = r#""follow_range": 0,"#;

const LEAP: &str = r#""more_weapons": [{
    "damage": 7, "min_range": 1.4, "range": 9, "attack_seconds": 1, "wait_seconds": 3,
    "rush": { "speed": 10, "leap": 0.7 } }]"#;
const CHARGE: &str = r#""more_weapons": [{
    "damage": 25, "min_range": 2, "range": 12, "attack_seconds": 1, "wait_seconds": 9,
    "aim_seconds": 0.3, "shove": 6, "rush": { "speed": 8, "stun_seconds": 2 } }]"#;
const HEALS: &str = r#""healing": { "seconds": 1, "wait_seconds": 0.5, "share": 0.5 }"#;

/// A yard under open sky, with `things` along its middle row. `heights` are those of each column's
/// ground, in quarters of a cell.
fn yard(things: &str, heights: &str, keys: &[(&str, &str)]) -> Game {
    let changes: Vec<_> = keys.iter().map(|(at, new)| (*at, format!("{new}, {at}"))).collect();
    yard_with(things, heights, &changes)
}

fn yard_with(things: &str, heights: &str, changes: &[(&str, String)]) -> Game {
    let rows = |edge: &str, inner: &str, middle: &str| {
        let line = |row: &str| format!("{edge}{row:.<0$}{edge}\n", things.len());
        let (border, side) = (line(&edge.repeat(things.len())), line(inner).repeat(3));
        format!("{border}{side}{}{side}{border}", line(middle))
    };
    let sky = "~".repeat(things.len());
    let map = format!(
        "{}--- floor_height\n{}--- overlay\n{}",
        rows("#", &sky, &sky),
        rows(".", heights, heights),
        rows(".", "", things),
    );
    Game::of(content_with_all(&map, changes))
}

fn until_state(game: &mut Game, enemy: usize, state: AiState) {
    game.wait_until(8.0, |game| game.enemy(enemy).state == state);
}

fn kill(game: &mut Game, enemy: usize) {
    for _ in 0..10 {
        if game.enemy(enemy).is_alive() {
            game.shoot_at(enemy);
            game.wait(0.2);
        }
    }
    assert!(!game.enemy(enemy).is_alive());
}

#[test]
fn bullets_and_projectiles_are_aimed_up_and_down() {
    for things in ["@.....u", "@.....w"] {
        for heights in ["c000000", "000000c"] {
            let mut game = yard(things, heights, &[]);
            game.wait_until(4.0, |game| game.me().health < 100.0);
        }
    }
}

#[test]
fn what_is_thrown_is_lobbed_at_its_target() {
    for heights in ["", "0000004"] {
        let thrown = r#""name": "ember", "speed": 9, "thrown": { "loft": 1 }"#.to_owned();
        let mut game = yard_with("@.....w", heights, &[(r#""name": "ember", "speed": 5"#, thrown)]);
        game.wait_until(3.0, |game| game.me().health == 85.0);
    }
}

#[test]
fn teeth_reach_up_a_step_but_not_up_a_ledge() {
    for (heights, is_bitten) in [("2000", true), ("4000", false)] {
        let mut game = yard("@..h", heights, &[]);
        game.wait(4.0);
        assert_eq!(game.me().health < 100.0, is_bitten, "{heights}");
        assert_eq!(count!(game, EnemyWindUp { .. }) > 0, is_bitten, "{heights}");
    }
}

#[test]
fn a_fixed_aim_hits_whoever_stands_and_misses_whoever_steps_aside() {
    for dodges in [false, true] {
        let mut game = yard("@.....u", "", &[(GUNNER_WEAPON, r#""aim_seconds": 0.3"#)]);
        game.wait_until(3.0, |game| game.enemy(0).aim.is_some());
        let strafe = if dodges { 127 } else { 0 };
        game.hold(PlayerCommand { strafe, ..game.still() }, 0.25);
        until_state(&mut game, 0, AiState::Hunt);
        assert_eq!(count!(game, EnemyFired { .. }), 10);
        assert_eq!(game.me().health == 100.0, dodges);
    }
}

#[test]
fn an_aim_that_tracks_catches_up_with_one_step() {
    let mut game = yard("@.....u", "", &[(GUNNER_WEAPON, r#""aim_seconds": 0.3, "tracking": 2"#)]);
    game.wait_until(3.0, |game| game.enemy(0).aim.is_some());
    game.hold(PlayerCommand { strafe: 127, ..game.still() }, 0.25);
    until_state(&mut game, 0, AiState::Hunt);
    assert!((91.0..100.0).contains(&game.me().health), "{}", game.me().health);
}

#[test]
fn a_shield_stops_shots_from_in_front_only_and_half_of_a_blast() {
    let keys = [(DUMMY, r#""shield": {}"#), (DUMMY_AI, r#""turn_speed": 10"#)];
    let mut game = yard("@...d...", "", &keys);
    game.shoot_at(0);
    assert_eq!(game.enemy(0).health, 100.0);
    assert_eq!((count!(game, EnemyBlocked { .. }), count!(game, BodyHit { .. })), (1, 0));
    assert!(game.enemy(0).is_engaged());

    game.put(2.5, 5.5, SOUTH);
    game.shoot_at(0);
    assert_eq!(game.enemy(0).health, 90.0);

    game.put(4.5, 1.5, EAST);
    game.arm("launcher");
    game.shoot_at(0);
    until_state(&mut game, 0, AiState::Stagger);
    assert_eq!(game.enemy(0).health, 70.0);
    assert!(game.enemy(0).shield_against(game.position(), game.world.content()).is_none());
}

#[test]
fn a_shield_is_open_while_its_bearer_strikes() {
    let mut game = yard("@..h", "", &[(HOUND, r#""shield": {}"#)]);
    until_state(&mut game, 0, AiState::Attack);
    game.shoot_at(0);
    assert_eq!(game.enemy(0).health, 30.0);
    game.wait_until(1.0, |game| count!(game, EnemyFired { .. }) == 1);
    game.shoot_at(0);
    assert_eq!(game.enemy(0).health, 20.0);
}

#[test]
fn a_leaper_gets_up_and_down_a_ledge_to_its_target() {
    for heights in ["8800000", "0000088"] {
        let mut game = yard(".@...h.", heights, &[(HOUND, LEAP)]);
        game.wait_until(4.0, |game| game.me().health == 93.0);
        game.wait(0.5);
        assert_eq!(game.enemy(0).motion.height, game.me().motion.height, "{heights}");
        assert!(game.enemy(0).motion.position.distance(game.position()) < 1.0, "{heights}");
    }
}

#[test]
fn a_leaper_waits_on_a_high_place_between_attacks() {
    let mut game = yard("....@....h", "66", &[(HOUND, LEAP), (HOUND_AI, r#""perch_range": 6"#)]);
    game.wait_until(4.0, |game| game.me().health == 93.0);
    game.wait_until(3.0, |game| game.enemy(0).motion.height == 1.5);
    game.wait(0.8);
    assert_eq!((game.enemy(0).motion.height, game.me().health), (1.5, 93.0));
    game.wait_until(6.0, |game| game.me().health == 86.0);
}

#[test]
fn a_charge_throws_whoever_stays_and_ends_stunned_at_the_wall_if_they_dodge() {
    for dodges in [false, true] {
        let mut game = yard("...@.....h", "", &[(HOUND, CHARGE)]);
        until_state(&mut game, 0, AiState::Rush);
        let strafe = if dodges { 127 } else { 0 };
        game.hold(PlayerCommand { strafe, ..game.still() }, 0.3);
        until_state(&mut game, 0, if dodges { AiState::Stagger } else { AiState::Recover });
        game.wait(0.3);
        assert_eq!(game.me().health, if dodges { 100.0 } else { 75.0 });
        assert_eq!(game.position().y < 4.3, !dodges);
        assert_eq!(count!(game, EnemyCrashed { .. }), usize::from(dodges));
    }
}

#[test]
fn the_weapons_that_suit_the_distance_are_used_in_turn() {
    let more = r#""more_weapons": [
        { "damage": 0, "range": 2, "attack_seconds": 1, "wait_seconds": 0 },
        { "damage": 0, "range": 9, "attack_seconds": 1, "wait_seconds": 0 }]"#;
    let mut game = yard("@....w", "", &[(WATCHER, more)]);
    let used = [1, 2, 3, 4].map(|attacks| {
        game.wait_until(6.0, |game| count!(game, EnemyWindUp { .. }) == attacks);
        game.enemy(0).weapon
    });
    assert_eq!(used, [2, 0, 2, 0]);
}

#[test]
fn a_ring_that_skims_is_even_and_can_be_jumped() {
    let ring = (WATCHER_WEAPON, r#""pellets": 3, "spread": 360, "skims": true"#);
    for jumps in [false, true] {
        let mut game =
            yard("@....w...", "", &[ring, (r#""speed": 4, "radius""#, r#""jump_height": 0.45"#)]);
        game.wait_until(3.0, |game| count!(game, EnemyFired { .. }) == 1);
        let shots = game.world.scene().projectiles().values();
        let mut thirds: Vec<_> =
            shots.map(|it| (Angle::of(it.direction) - WEST + Angle(99)).0 / 21_845).collect();
        thirds.sort();
        assert_eq!(thirds, [0, 1, 2]);
        game.wait(0.72);
        game.tick(PlayerCommand { jump: jumps, ..game.still() });
        game.wait(1.0);
        assert_eq!(game.me().health == 100.0, jumps);
    }
}

#[test]
fn a_healer_raises_the_dead_who_count_once_and_drop_once() {
    let mut game = yard("@..d..w", "", &[(WATCHER, HEALS)]);
    game.world.set_invulnerable(ME, true);
    game.arm("repeater");
    for _ in 0..2 {
        kill(&mut game, 0);
        assert_eq!(game.world.scene().progress().kills.count, 1);
        until_state(&mut game, 0, AiState::Rise);
        assert_eq!((game.enemy(0).health, game.world.scene().progress().kills.count), (50.0, 0));
    }
    assert_eq!(game.world.scene().pickups().values().count(), 1);
    game.wait_until(4.0, |game| game.enemy(0).health == 100.0);
}

#[test]
fn pain_cancels_a_cast() {
    let mut game = yard("@..d..w", "", &[(WATCHER, HEALS)]);
    game.arm("repeater");
    kill(&mut game, 0);
    game.arm("pistol");
    game.wait_until(8.0, |game| {
        game.enemy(1).state == AiState::Heal && game.enemy(1).timer.elapsed < 9
    });
    game.take_events();
    game.put(1.5, 7.5, SOUTH);
    game.shoot_at(1);
    game.wait(1.2);
    assert_eq!((count!(game, EnemyPain { .. }), count!(game, EnemyHealed { .. })), (1, 0));
}

#[test]
fn targets_senders_and_the_torn_stay_dead() {
    for (things, weapon) in
        [("@..t.....w", "repeater"), ("@..y.....w", "repeater"), ("@..d.....w", "launcher")]
    {
        let mut game = yard(things, "", &[(WATCHER, HEALS), (DUMMY, r#""torn_by": 30"#)]);
        game.world.set_invulnerable(ME, true);
        game.arm(weapon);
        game.world.wake_enemies();
        kill(&mut game, 0);
        game.wait(5.0);
        assert!(!game.enemy(0).is_alive() && game.enemy(1).is_engaged(), "{things}");
        assert_eq!(count!(game, EnemyTorn { .. }), usize::from(weapon == "launcher"));
    }
}

#[test]
fn a_stray_shot_hurts_an_enemy_of_another_type_who_turns_on_the_shooter() {
    for (things, weapon) in [("@......h..u", GUNNER_WEAPON), ("@......h..w", WATCHER_WEAPON)] {
        let keys = [
            (weapon, r#""friendly_fire": 1"#),
            (HOUND_WEAPON, r#""friendly_fire": 2"#),
            (HOUND_AI, r#""grudge_seconds": 20"#),
        ];
        let mut game = yard(things, "", &keys);
        game.put(4.5, 5.5, EAST);
        game.world.set_invulnerable(ME, true);
        game.wait_until(10.0, |game| game.enemy(0).rival.is_some());
        game.wait_until(10.0, |game| game.enemy(1).health < game.enemy(1).full_health);
        assert_eq!(game.enemy(1).full_health - game.enemy(1).health, 20.0);
    }
}

#[test]
fn shots_pass_through_the_shooters_own_kind_and_through_all_by_default() {
    for (things, keys) in [("@...uu", r#""friendly_fire": 1"#), ("@...du", r#""min_range": 0"#)] {
        let mut game = yard(things, "", &[(GUNNER_WEAPON, keys)]);
        game.wait(4.0);
        assert!(count!(game, BodyHit { victim: Actor::Player(_), .. }) > 0);
        assert_eq!(count!(game, BodyHit { victim: Actor::Enemy(_), .. }), 0);
    }
}

#[test]
fn knock_back_goes_by_mass() {
    let thrown = |mass: &str| {
        let mut game = yard("@..d......", "", &[(DUMMY, mass)]);
        game.arm("repeater");
        game.shoot_at(0);
        game.wait(2.0);
        game.enemy(0).motion.position.y - 4.5
    };
    let [light, heavy, none] = [r#""mass": 50"#, r#""mass": 200"#, r#""bleeds": true"#].map(thrown);
    assert!(light > 2.0 * heavy && heavy > 0.0, "{light} {heavy}");
    assert_eq!(none, 0.0);
}

#[test]
fn a_blast_throws_the_living_and_the_dead_off_a_ledge() {
    for is_dead in [false, true] {
        let mut game = yard("@...d.....", "88888", &[(DUMMY, r#""mass": 40"#)]);
        game.arm("launcher");
        if is_dead {
            game.world.edit(|state| {
                state.scene.enemies.values_mut().for_each(|enemy| enemy.state = AiState::Death);
            });
        }
        game.shoot(EAST, if is_dead { -0.15 } else { 0.0 });
        game.wait(2.0);
        assert_eq!(game.enemy(0).motion.height, 0.0);
    }
}
