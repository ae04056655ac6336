//! Doors, locks and push-walls.

use std::sync::LazyLock;

use karakale_content::{Content, Id, Key, Pose, Table};
use karakale_sim::{Door, PlayerCommand, Tile, UseTarget, World};
use proptest::prelude::*;
use tilecast_core::{Random, ivec2, vec2};

use crate::bodies::{assert_nobody_is_in_a_wall, fumble};
use crate::game::*;

const CORRIDOR: &str = "########\n#.@D...#\n########";

fn door(game: &Game) -> Door {
    game.world.scene().doors()[0]
}

#[test]
fn a_door_opens_on_use_and_shuts_by_itself() {
    let mut game = Game::new(CORRIDOR);
    game.walk(EAST, 1.0);
    assert_near(game.position().y, 2.8, 1e-4);
    assert_eq!(game.world.use_target(ME), Some(UseTarget::Door(0)));
    game.press_use();
    assert_eq!(game.world.use_target(ME), None);
    assert_near(game.wait_until(1.0, |game| door(game).is_passable()), 0.4, 0.05);
    game.walk(EAST, 1.0);
    assert!(game.position().y > 6.0);
    assert_near(game.wait_until(5.0, |game| door(game).openness(1.0) == 0.0), 3.6, 0.1);
    assert_eq!((count!(game, DoorOpening { .. }), count!(game, DoorClosing { .. })), (1, 1));
}

#[test]
fn holding_use_is_one_press() {
    let mut game = Game::new(CORRIDOR);
    game.hold(PlayerCommand { interact: true, ..game.still() }, 8.0);
    assert_eq!(count!(game, DoorOpening { .. }), 1);
}

#[test]
fn a_door_waits_for_whoever_stands_in_it() {
    let mut game = Game::new(CORRIDOR);
    game.press_use();
    game.wait(0.5);
    game.put(1.5, 3.5, EAST);
    game.wait(10.0);
    assert_eq!(door(&game).openness(1.0), 1.0);
    game.walk(EAST, 1.0);
    game.wait_until(1.0, |game| door(game).openness(1.0) == 0.0);
}

#[test]
fn a_shutting_door_turns_back_for_a_player_who_walks_at_it() {
    let mut game = Game::new(CORRIDOR);
    game.press_use();
    game.wait_until(5.0, |game| count!(game, DoorClosing { .. }) == 1);
    game.walk(EAST, 1.0);
    assert!(game.position().y > 5.0);
}

#[test]
fn a_push_wall_does_not_bury_a_drop() {
    let mut content = content("#######\n#@>..##\n#.##.##\n#....d#\n#######", "");
    // A level may not start anyone on a track, but they can walk there.
    let mut level = content.levels[Id::new(0)].clone();
    level.enemies[0].pose.position = vec2(1.5, 4.5);
    content.levels = Table::default();
    content.levels.push("moved", level);
    let mut game = Game::of(content);
    game.arm("repeater");
    game.put(3.5, 4.5, NORTH);
    while game.enemy(0).is_alive() {
        game.shoot_at(0);
    }
    game.put(1.5, 1.5, EAST);
    game.press_use();
    let drop = game.world.scene().pickups().values().next().unwrap();
    assert_eq!((drop.position, count!(game, SecretPushed { .. })), (vec2(1.5, 3.5), 1));
}

#[test]
fn a_door_does_not_shut_on_a_corpse() {
    let mut game = Game::new("##########\n#@...D.h.#\n##########");
    game.arm("repeater");
    game.world.wake_enemies();
    game.wait_until(3.0, |game| game.enemy(0).motion.position.y < 5.7);
    game.shoot(EAST, 0.0);
    game.wait(10.0);
    assert!(!game.enemy(0).is_alive());
    assert_eq!(door(&game).openness(1.0), 1.0);
}

#[test]
fn a_lock_wants_its_own_key_and_then_stays_open_to_all() {
    let mut game = Game::new("#########\n#k.l.@G.#\n#########");
    game.press_use();
    game.walk(WEST, 0.6);
    game.walk(EAST, 1.0);
    assert!(game.me().keys.has(Key::Silver) && !game.me().keys.has(Key::Gold));
    assert_eq!(game.world.use_target(ME), Some(UseTarget::LockedDoor(0, Key::Gold)));
    game.press_use();
    assert_eq!(count!(game, DoorLocked { key: Key::Gold, .. }), 2);
    assert_eq!(door(&game).openness(1.0), 0.0);

    game.walk(WEST, 1.5);
    game.walk(EAST, 1.5);
    game.press_use();
    assert!(door(&game).is_open_or_opening());
    assert_eq!(door(&game).lock, None);
    let latecomer = game.world.join().unwrap();
    assert!(game.world.player(latecomer).unwrap().keys.has(Key::Gold));
}

#[test]
fn a_secret_wall_slides_two_cells_once() {
    let mut game = Game::new("########\n#@>....#\n###.####\n###+####\n########");
    game.press_use();
    assert_eq!(game.world.scene().progress().secrets.count, 1);
    let moving = game.wait_until(2.0, |game| game.world.scene().secrets()[0].progress(0.0) == 1.0);
    assert_near(moving, 1.0, 0.05);
    let tiles = [2, 3, 4, 5].map(|column| game.world.scene().terrain().tile(ivec2(1, column)));
    assert_eq!(tiles, [Tile::Floor, Tile::Floor, Tile::Secret(0), Tile::Floor]);
    game.walk(EAST, 1.0);
    game.press_use();
    game.wait(1.0);
    assert_near(game.position().y, 3.8, 1e-4);
    assert_eq!(count!(game, SecretPushed { .. }), 1);
}

#[test]
fn a_secret_wall_moves_only_for_a_push_from_the_front() {
    let mut game = Game::new("######\n#@>..#\n#....#\n######");
    game.put(2.5, 2.5, NORTH);
    assert_eq!(game.world.use_target(ME), None);
    game.put(1.5, 1.5, EAST);
    assert_eq!(game.world.use_target(ME), Some(UseTarget::Secret(0)));
}

#[test]
fn a_body_on_the_track_stops_the_push() {
    let mut game = Game::new("#######\n#@>...#\n#.###.#\n#.....#\n#######");
    let other = game.world.join().unwrap();
    let pose = |column| Pose { position: vec2(1.5, column), height: 0.0, facing: EAST };
    game.world.teleport(other, pose(5.1));
    game.press_use();
    assert_eq!((count!(game, SecretBlocked { .. }), count!(game, SecretPushed { .. })), (1, 0));
    game.world.teleport(other, pose(5.3));
    game.press_use();
    assert_eq!(count!(game, SecretPushed { .. }), 1);
}

static BUSY: LazyLock<Content> = LazyLock::new(|| {
    let map = "
        ###########
        #...D...#h#
        #@..#...D.#
        #...>...#.#
        #v#######D#
        #...D.j.D.#
        #...#...#g#
        ###########";
    content(map, "")
});

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn doors_and_push_walls_never_close_on_a_body(seed: u64) {
        let mut world = World::new(BUSY.clone());
        while let Some(id) = world.join() {
            world.set_invulnerable(id, true);
        }
        world.wake_enemies();
        let (mut random, mut commands) = (Random::new(seed), Default::default());
        let mut doors_moved = false;
        for _ in 0..ticks(40.0) {
            fumble(&mut commands, &mut random);
            world.tick(&commands);
            assert_nobody_is_in_a_wall(&world);
            doors_moved |= world.scene().doors().iter().any(Door::is_passable);
        }
        prop_assert!(doors_moved);
    }
}
