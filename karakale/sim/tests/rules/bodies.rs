//! Walking, and what stops it.

use std::sync::LazyLock;

use karakale_content::Content;
use karakale_sim::{MAX_PLAYERS, PlayerCommand, World, cell_of, centre_of};
use proptest::prelude::*;
use tilecast_core::{Angle, Random, Vec2, ivec2};

use crate::game::*;

const HALL: &str = "
    ############
    #..........#
    #..........#
    #..........#
    #..........#
    #@.........#
    ############";

/// Fails if a living body overlaps a wall, a push-wall or a door that is not open.
pub fn assert_nobody_is_in_a_wall(world: &World) {
    let (config, terrain) = (&world.content().config, world.scene().terrain());
    let players = world.players().filter(|player| player.is_alive());
    let players = players.map(|player| (player.motion.position, config.player.radius));
    let enemies = world.scene().enemies().values().filter(|enemy| enemy.is_alive());
    let enemies = enemies.map(|enemy| (enemy.motion.position, config.enemies[enemy.kind].radius));
    for (position, radius) in players.chain(enemies) {
        for cell in (0..9).map(|n| cell_of(position) + ivec2(n / 3 - 1, n % 3 - 1)) {
            let gap = ((position - centre_of(cell)).abs() - 0.5).max(Vec2::ZERO).length();
            assert!(!terrain.is_solid(cell) || gap > radius - 1e-4, "{position} is in {cell}");
        }
    }
}

/// Eight commands that change now and then, as hands do.
pub fn fumble(commands: &mut [PlayerCommand; MAX_PLAYERS], random: &mut Random) {
    for command in commands {
        if random.chance(0.06) {
            let [forward, strafe, yaw_low, yaw_high, pitch, slot, ..] =
                random.next_u64().to_le_bytes();
            *command = PlayerCommand {
                forward: forward as i8,
                strafe: strafe as i8,
                yaw: Angle(u16::from_le_bytes([yaw_low, yaw_high])),
                pitch: i32::from(pitch as i8) * 40,
                fire: random.chance(0.3),
                interact: false,
                reload: random.chance(0.1),
                weapon: (slot < 40).then_some(slot % 10),
                ..PlayerCommand::default()
            };
        }
        command.interact = random.chance(0.2);
    }
}

#[test]
fn a_step_uses_the_facing_of_its_own_command() {
    let mut game = Game::new(HALL);
    game.tick(PlayerCommand { forward: 127, ..PlayerCommand::facing(NORTH) });
    let step = game.me().motion.step();
    assert!(step.x < 0.0 && step.y.abs() < 1e-6, "{step}");
}

#[test]
fn strafing_goes_right_and_diagonals_are_no_faster() {
    let mut game = Game::new(HALL);
    game.hold(PlayerCommand { forward: 127, strafe: 127, ..PlayerCommand::facing(NORTH) }, 0.5);
    let velocity = game.me().motion.step() * 60.0;
    assert!(velocity.x < 0.0 && velocity.y > 0.0, "facing north, right is east: {velocity}");
    assert_near(velocity.length(), 4.0, 0.01);
    game.wait(0.1);
    assert_eq!(game.me().motion.step(), Vec2::ZERO);
}

#[test]
fn a_body_slides_along_a_wall() {
    let mut game = Game::new(HALL);
    game.walk(SOUTH.lerp(EAST, 0.5), 2.0);
    assert_near(game.position().x, 5.8, 1e-4);
    assert_near(game.position().y, 1.5 + 2.0 * 4.0 * 0.707, 0.2);
    assert_eq!(count!(game, Footstep { .. }), 4);
}

#[test]
fn a_body_slides_round_props_and_enemies() {
    for obstacle in ["o", "d"] {
        let mut game =
            Game::new(&format!("#########\n#.......#\n#@.{obstacle}....#\n#.......#\n#########"));
        game.put(2.45, 1.5, EAST);
        for _ in 0..ticks(1.5) {
            game.walk(EAST, 1.0 / 60.0);
            assert!(game.position().distance(centre_of(ivec2(2, 3))) > 0.385);
        }
        assert!(game.position().y > 5.0, "{}", game.position());
    }
}

#[test]
fn nobody_squeezes_past_a_body_that_fills_the_way() {
    let mut game = Game::new("#######\n#@.o..#\n#######");
    for turn in 0..16 {
        game.walk(EAST + Angle::from_radians(turn as f32 * 0.16 - 1.2), 0.5);
        assert!(game.position().y < 3.5);
    }
}

#[test]
fn eight_players_start_apart_and_a_ninth_is_refused() {
    let mut game = Game::new(HALL);
    assert_eq!(std::iter::from_fn(|| game.world.join()).count(), MAX_PLAYERS - 1);
    let places: Vec<_> = game.world.players().map(|player| player.motion.position).collect();
    for (index, place) in places.iter().enumerate() {
        assert!(places[..index].iter().all(|other| other.distance(*place) >= 0.4));
    }
    game.world.leave(ME);
    assert_eq!(game.world.join(), Some(ME));
    assert_eq!(game.position(), places[0]);
}

#[test]
fn nobody_starts_on_the_far_side_of_a_barred_way() {
    let mut game = Game::new("############\n#@.o.......#\n############");
    while game.world.join().is_some() {}
    assert!(game.world.players().all(|player| player.motion.position.y < 3.0));
}

/// The half below the diagonal is joined to the other only at the corners of walls.
static CORNERS: LazyLock<Content> = LazyLock::new(|| {
    let map = "
        #########
        ##...#.@#
        #.#..o..#
        #..#...##
        #...#...#
        #....#.h#
        #.....#.#
        #########";
    content(map, "")
});

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn no_body_enters_a_wall_or_slips_through_a_corner(
        seed: u64,
        speed in prop_oneof![0.5f32..12.0, 12.0f32..400.0],
        radius in 0.1f32..=0.45,
    ) {
        let mut content = CORNERS.clone();
        (content.config.player.speed, content.config.player.radius) = (speed, radius);
        let mut world = World::new(content);
        while world.join().is_some() {}
        let (mut random, mut commands) = (Random::new(seed), Default::default());
        for _ in 0..600 {
            fumble(&mut commands, &mut random);
            // One of them runs at a corner, as exactly as it can.
            let corner = Vec2::splat((2 + seed % 5) as f32);
            let yaw = Angle::of(corner - world.player(ME).unwrap().motion.position);
            commands[0] = PlayerCommand { forward: 127, ..PlayerCommand::facing(yaw) };
            world.tick(&commands);
            assert_nobody_is_in_a_wall(&world);
            for position in world.players().map(|player| player.motion.position) {
                prop_assert!(position.y > position.x, "{position} is on the wrong side");
            }
        }
    }
}
