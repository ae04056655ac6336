//! The same commands give the same state, however it was come by.

use std::sync::LazyLock;

use karakale_content::{Content, Id};
use karakale_sim::{MAX_PLAYERS, PlayerCommand, PlayerId, STATE_VERSION, StateError, World};
use proptest::prelude::*;
use tilecast_core::Random;

use crate::bodies::fumble;
use crate::game::*;

static BATTLE: LazyLock<Content> = LazyLock::new(|| {
    let map = "
        ################
        #..a.#..r...w..#
        #.@..D....o..g.#
        #...s#.h....#..#
        #k...>...#..#r.n
        ##G###...#..D..#
        #.+..#u..#.r#.j#
        #.g..D.h....#..X
        ################";
    content(map, "")
});

type Commands = [PlayerCommand; MAX_PLAYERS];

/// Eight players, each with a weapon of their own, and the commands of their battle.
fn battle(seed: u64, seconds: f32) -> (World, Vec<Commands>) {
    let mut world = World::new(BATTLE.clone());
    while let Some(id) = world.join() {
        world.give_weapon(id, Id::new(id.index() % 7));
        world.set_invulnerable(id, id.index() % 2 == 0);
    }
    world.start_level(Id::new(0), Id::new(0), seed);
    let (mut random, mut commands) = (Random::new(seed), Commands::default());
    let next = |_| {
        fumble(&mut commands, &mut random);
        commands
    };
    (world, (0..ticks(seconds)).map(next).collect())
}

fn hashes(world: &mut World, script: &[Commands]) -> Vec<u64> {
    let hash = |commands| {
        world.tick(commands);
        world.state_hash()
    };
    script.iter().map(hash).collect()
}

/// The figure is the same in every build and on every platform. It changes only with the rules.
#[test]
fn a_recorded_battle_ends_in_its_known_state() {
    let (mut world, script) = battle(1, 60.0);
    script.iter().for_each(|commands| world.tick(commands));
    assert!(world.scene().progress().kills.count > 2, "{:?}", world.scene().progress());
    assert_eq!(world.state_hash(), 0x9b93_6563_5179_1cf3);
}

#[test]
fn the_first_stored_format_still_opens() {
    let stored = include_bytes!("state-1.bin");
    let mut world = World::new(BATTLE.clone());
    world.load(stored).unwrap();
    assert_eq!((world.players().count(), world.scene().progress().ticks), (8, 600));
    assert_eq!(world.save(), stored);
}

#[test]
fn a_bad_state_is_refused_and_changes_nothing() {
    let (mut world, script) = battle(2, 1.0);
    let stored = world.save();
    hashes(&mut world, &script);
    let hash = world.state_hash();
    for at in 1..stored.len() {
        let mut flipped = stored.clone();
        flipped[at] ^= 4;
        assert_eq!(world.load(&flipped), Err(StateError::Damaged));
        assert_eq!(world.load(&stored[..at]), Err(StateError::Damaged));
    }
    assert_eq!(world.load(&[STATE_VERSION + 1]), Err(StateError::Version(STATE_VERSION + 1)));
    let other = Game::new("####\n#@.#\n####").world;
    assert_eq!(world.load(&other.save()), Err(StateError::OtherContent("doors")));
    assert_eq!(world.state_hash(), hash);
}

#[test]
fn a_state_is_refused_by_a_map_that_has_been_built_over() {
    let stored = Game::new("#####\n#@..#\n#####").world.save();
    let mut edited = Game::new("#####\n##.@#\n#####").world;
    assert_eq!(edited.load(&stored), Err(StateError::OtherContent("players")));
}

#[test]
fn a_wrong_state_with_the_right_hash_is_refused_or_plays_on() {
    let (mut world, script) = battle(1, 10.0);
    script.iter().for_each(|commands| world.tick(commands));
    let stored = world.save();
    let fnv = |hash: u64, byte: &u8| (hash ^ u64::from(*byte)).wrapping_mul(0x0100_0000_01b3);
    let (mut refused, mut played) = (0, 0);
    let edits: [&[u8]; 4] = [&[0x7f], &[0x4f], &[0xff, 0xff, 3], &[0xfe, 0xff, 0xff, 0xff, 0x0f]];
    let body = &stored[9..];
    // Most bytes are those of hundreds of projectiles that are much alike.
    for at in (0..body.len()).filter(|at| *at < 4000 || at + 100 > body.len()) {
        for edit in edits {
            let body = [&body[..at], edit, &body[at + 1..]].concat();
            let hash = body.iter().fold(0xcbf2_9ce4_8422_2325, fnv).to_le_bytes();
            if world.load(&[&stored[..1], &hash[..], &body].concat()).is_ok() {
                script[..9].iter().for_each(|commands| world.tick(commands));
                played += 1;
            } else {
                refused += 1;
            }
        }
    }
    assert!(refused > 1000 && played > 1000, "{refused} and {played}");
}

#[test]
fn the_smallest_difference_in_one_command_changes_the_hash() {
    let (mut world, mut script) = battle(3, 0.5);
    let start = world.snapshot();
    let before = hashes(&mut world, &script);
    world.restore(&start).unwrap();
    script[10][PlayerId::all().last().unwrap().index()].pitch += 1;
    let after = hashes(&mut world, &script);
    assert_eq!(before[..10], after[..10]);
    assert_ne!(before[10], after[10]);
}

proptest! {
    #![proptest_config(seeded(6))]

    #[test]
    fn rewinding_all_the_time_changes_nothing(seed: u64) {
        let (mut world, script) = battle(seed, 20.0);
        let mut snapshot = world.snapshot();
        let expected = hashes(&mut battle(seed, 0.0).0, &script);
        for (stretch, expected) in script.chunks(7).zip(expected.chunks(7)) {
            world.copy_to(&mut snapshot);
            prop_assert_eq!(hashes(&mut world, stretch), expected);
            world.restore(&snapshot).unwrap();
            prop_assert_eq!(hashes(&mut world, stretch), expected);
        }
    }

    #[test]
    fn a_stored_game_goes_on_in_a_world_that_was_elsewhere(seed: u64, cut in 0usize..900) {
        let (mut world, script) = battle(seed, 20.0);
        hashes(&mut world, &script[..cut]);
        let mut other = World::new(BATTLE.clone());
        other.join();
        other.start_level(Id::new(1), Id::new(0), 0);
        other.wake_enemies();
        hashes(&mut other, &script[..60]);
        other.load(&world.save()).unwrap();
        prop_assert_eq!(hashes(&mut other, &script[cut..]), hashes(&mut world, &script[cut..]));
    }
}
