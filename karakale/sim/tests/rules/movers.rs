//! Lifts, floors and ceilings that follow signals, and crushers.

use karakale_content::{BODY_HEIGHT, Pose};
use karakale_sim::{MAX_PLAYERS, Motion, PlayerCommand, World, cell_of};
use karakale_stored::Persist;
use proptest::prelude::*;
use tilecast_core::{Angle, Random, ivec2, vec2};

use crate::game::*;
use crate::machinery::level;

const LEGEND: &str = r#""L": {"lift": true}, "u": {"floor_height": 2},
    "U": {"start": true, "floor_height": 2, "facing": "west"},
    "+": {"lift": true, "pickup": "medkit", "prop": "barrel"},
    "=": {"lift": true, "ceiling": "beams", "ceiling_height": 0, "top": 0.125, "ceiling_to": 1.875},
    "r": {"ceiling": "beams"}, "h": {"enemy": "hound"},
    "/": {"wall": "brick", "switch": "lever", "signal": "go", "toggle": true},
    "P": {"lift": true, "awaits": "go"},
    "F": {"floor_to": 1, "awaits": "go", "ceiling": "beams", "ceiling_height": 1},
    "C": {"crusher": true, "ceiling": "beams", "ceiling_height": 1.5, "crush_damage": 40},
    "c": {"crusher": true, "ceiling": "beams", "prop": "crate"}"#;

fn corridor(cells: &str) -> Game {
    let wall = "#".repeat(cells.len() + 2);
    Game::of_level(LEGEND, "", &format!("{wall}\n#{cells}#\n{wall}"))
}

fn ground(game: &Game, column: i32) -> f32 {
    game.world.scene().terrain().heights(ivec2(1, column)).ground
}

#[test]
fn walking_at_a_lift_is_all_that_it_takes() {
    for cells in ["@.Luu", "@.=uu"] {
        let mut game = corridor(cells);
        game.walk(EAST, 3.0);
        assert_eq!((game.height(), cell_of(game.position()).y), (2.0, 5), "{cells}");
        assert_eq!((count!(game, MoverStarted { .. }), count!(game, MoverStopped { .. })), (1, 1));
    }
}

#[test]
fn a_lift_comes_to_either_end_and_stays_until_it_is_wanted() {
    let mut game = corridor("..LuU");
    game.wait(3.0);
    assert_eq!(ground(&game, 3), 0.0, "nobody is beside it");
    game.walk(WEST, 0.25);
    game.wait_until(2.0, |game| ground(game, 3) == 2.0);
    game.wait(5.0);
    assert_eq!(ground(&game, 3), 2.0);
    game.put(1.5, 2.5, EAST);
    game.wait_until(2.0, |game| ground(game, 3) == 0.0);
}

#[test]
fn a_rider_keeps_to_the_deck_as_it_is_drawn_and_is_taken_back_if_they_stay() {
    let mut game = corridor("@.Luu");
    game.put(1.5, 3.5, EAST);
    let mut highest = 0.0_f32;
    for _ in 0..ticks(5.2) {
        game.tick(game.still());
        let drawn = game.world.scene().terrain().drawn_heights(ivec2(1, 3), 0.5).ground;
        assert_near(game.me().motion.height_at(0.5), drawn, 1e-5);
        assert!(!game.me().motion.airborne);
        highest = highest.max(game.height());
    }
    assert_eq!((highest, game.height()), (2.0, 0.0));
}

#[test]
fn pickups_and_props_ride_too() {
    let mut game = corridor("..+uU");
    game.walk(WEST, 0.2);
    game.wait_until(3.0, |game| ground(game, 3) == 2.0);
    let scene = game.world.scene();
    assert_eq!(scene.pickups().values().next().unwrap().height, 2.0);
    assert_eq!(scene.machinery().props[0].motion.height, 2.0);
}

#[test]
fn a_hunter_takes_the_lift() {
    let mut game = corridor("h.LuuuU");
    game.world.wake_enemies();
    game.wait_until(15.0, |game| game.me().health < 100.0);
    assert_eq!(game.enemy(0).motion.height, 2.0);
}

#[test]
fn a_rider_who_is_half_under_a_lintel_is_eased_aboard() {
    let mut game = corridor("@rLuu");
    game.put(1.5, 3.02, EAST);
    game.wait_until(2.5, |game| game.height() == 2.0);
}

#[test]
fn a_lift_that_awaits_a_signal_needs_its_power() {
    let mut game = Game::of_level(LEGEND, "", "######\n/@Puu#\n######");
    game.walk(EAST, 3.0);
    assert_eq!(game.height(), 0.0);
    game.walk(WEST, 1.0);
    game.press_use();
    game.walk(EAST, 3.0);
    assert_eq!(game.height(), 2.0);
}

#[test]
fn a_floor_follows_its_signal_and_backs_off_from_a_body() {
    let mut game = Game::of_level(LEGEND, "", "#####\n/F.@#\n#####");
    game.put(1.5, 1.5, WEST);
    game.press_use();
    game.wait_until(1.0, |game| game.height() > 0.2);
    game.wait_until(2.0, |game| game.height() == 0.0);
    assert_eq!(game.me().health, 100.0);
    game.walk(EAST, 0.5);
    game.wait_until(3.0, |game| ground(game, 1) == 1.0);
}

#[test]
fn a_crusher_hurts_lets_go_and_in_the_end_kills() {
    let mut game = corridor("@.C..");
    game.put(1.5, 3.5, EAST);
    game.wait_until(1.0, |game| game.me().health < 100.0);
    game.wait(1.5);
    assert_eq!(game.me().health, 70.0);
    assert_eq!(game.world.scene().terrain().heights(ivec2(1, 3)).underside, 1.5);
    game.wait_until(10.0, |game| !game.me().is_alive());
    game.wait_until(5.0, |game| {
        game.world.scene().terrain().heights(ivec2(1, 3)).underside == 0.125
    });
}

#[test]
fn a_crusher_breaks_a_crate() {
    let mut game = corridor("@.c..");
    game.wait(1.0);
    assert_eq!(count!(game, PropBroken { prop: 0 }), 1);
}

#[test]
fn a_game_saved_in_mid_ride_goes_on_the_same() {
    let mut game = corridor("@.Luu");
    game.walk(EAST, 1.5);
    assert!((0.5..1.5).contains(&game.height()));
    let mut loaded = corridor("@.Luu");
    loaded.world.load(&game.world.save()).unwrap();
    assert_eq!(ground(&loaded, 3), game.height());
    [&mut game, &mut loaded].into_iter().for_each(|game| game.walk(EAST, 2.0));
    assert_eq!((loaded.world.state_hash(), loaded.height()), (game.world.state_hash(), 2.0));
}

/// A lift of one to four cells, at any speed, among random floors, lintels and bridges.
fn random_shaft(random: &mut Random) -> World {
    let (speed, top) = (random.between(0.5, 8.0), 1 + random.below(4));
    let legend = format!(
        r#""L": {{"lift": true, "floor_height": 0, "floor_to": {top}, "speed": {speed}, "ceiling": "sky"}},
        "u": {{"floor_height": {top}, "ceiling": "sky"}}, "m": {{"floor_height": 0.5, "ceiling": "beams"}},
        "r": {{"ceiling": "beams"}}, "=": {{"ceiling": "beams", "ceiling_height": 0.875, "top": {top}}},
        "h": {{"enemy": "hound", "ceiling": "sky"}}"#
    );
    let mut rows = ["#######", "#@???h#", "#?????#", "#.L**?#", "#?u**?#", "#?????#", "#######"]
        .map(String::from);
    for row in &mut rows {
        let mut pick =
            |from: &str| from.as_bytes()[random.below(from.len() as u32) as usize] as char;
        *row = row
            .chars()
            .map(|it| match it {
                '?' => pick("..umr=#"),
                '*' => pick("LLumr="),
                fixed => fixed,
            })
            .collect();
    }
    World::new(level(&legend, "", &rows.join("\n")))
}

fn has_room(world: &World, body: Motion) -> bool {
    let heights = world.scene().terrain().heights(cell_of(body.position));
    let layer = heights.layer_at(body.height);
    body.height >= heights.floor(layer, body.position.fract())
        && body.height + BODY_HEIGHT <= heights.ceiling(layer)
}

proptest! {
    #![proptest_config(seeded(60))]

    /// Three players blunder about a lift with a hound after them. Nobody is ever inside ground or
    /// slab, and whoever is left on the lift is brought to a stop.
    #[test]
    fn a_lift_never_traps_a_body(seed: u64) {
        let mut random = Random::new(seed);
        let mut world = random_shaft(&mut random);
        let players = [(); 3].map(|()| world.join().unwrap());
        for (id, spot) in players.into_iter().zip([vec2(3.25, 2.25), vec2(3.75, 2.75), vec2(3.5, 1.5)]) {
            world.set_invulnerable(id, true);
            prop_assert!(world.teleport(id, Pose { position: spot, height: 0.0, facing: EAST }), "{}", spot);
        }
        world.wake_enemies();
        let mut commands = [PlayerCommand::default(); MAX_PLAYERS];
        let mut stops_since_rest = vec![[false; 2]; world.level().movers.len()];
        for tick in 0..ticks(45.0) {
            let is_resting = tick >= ticks(20.0);
            for command in commands.iter_mut().filter(|_| tick % 10 == 0) {
                let forward = if is_resting || random.chance(0.6) { 0 } else { 127 };
                let jump = !is_resting && random.chance(0.2);
                *command = PlayerCommand { forward, jump, ..PlayerCommand::facing(Angle(random.next_u64() as u16)) };
            }
            world.tick(&commands);
            let enemies = world.scene().enemies().values().map(|enemy| enemy.motion);
            for body in world.players().map(|player| player.motion).chain(enemies) {
                prop_assert!(has_room(&world, body), "tick {}: {:?}", tick, body);
            }
            let lifts = world.scene().machinery().movers.iter().zip(&world.level().movers);
            for ((lift, plan), stops) in lifts.zip(&mut stops_since_rest) {
                stops[usize::from(lift.is_outbound)] |= is_resting && lift.has_arrived(plan);
            }
        }
        for player in world.players() {
            let (terrain, cell) = (world.scene().terrain(), cell_of(player.motion.position));
            let is_aboard = player.motion.height == terrain.heights(cell).ground;
            if let Some(lift) = terrain.mover_at(cell).filter(|_| is_aboard) {
                prop_assert_eq!(stops_since_rest[usize::from(lift)], [true; 2]);
            }
        }
    }
}
