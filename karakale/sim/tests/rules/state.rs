//! The same commands give the same state, however it was come by.

use std::sync::LazyLock;

use karakale_content::{Content, Id};
use karakale_netcode::{Interpolation, WorldSnapshot};
use karakale_sim::SeatCommand;
use karakale_sim::state::Misfit;
use karakale_sim::{MAX_PLAYERS, PlayerCommand, PlayerId, World};
use karakale_stored::{Persist, STATE_VERSION, State, StateError, Unreadable};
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
    assert_eq!(world.state_hash(), 0xb56f_0893_b393_cea8);
}

#[test]
fn a_state_of_each_version_for_single_player_opens() {
    let [first, third] =
        [&include_bytes!("state-1.bin")[..], include_bytes!("state-3.bin")].map(|stored| {
            let mut world = World::new(BATTLE.clone());
            world.load(stored).unwrap();
            assert_eq!((world.players().count(), world.scene().progress().ticks), (8, 600));
            world.state_hash()
        });
    assert_eq!(first, third);
}

#[test]
fn no_state_is_longer_than_was_reserved() {
    let (mut world, script) = battle(1, 20.0);
    for commands in &script {
        world.tick(commands);
        assert!(world.save().len() < State::most_bytes(&BATTLE));
    }
}

#[test]
fn a_bad_state_is_refused_and_changes_nothing() {
    let (mut world, script) = battle(2, 1.0);
    let stored = world.save();
    hashes(&mut world, &script);
    let hash = world.state_hash();
    for at in 1..stored.len() {
        assert_eq!(world.load(&stored[..at]), Err(Unreadable::Damaged.into()));
    }
    assert_eq!(world.load(&[STATE_VERSION + 1]), Err(StateError::Version(STATE_VERSION + 1)));
    let other = Game::new("####\n#@.#\n####").world;
    assert_eq!(world.load(&other.save()), Err(Misfit("doors").into()));
    assert_eq!(world.state_hash(), hash);
}

#[test]
fn a_state_is_refused_by_a_map_that_has_been_built_over() {
    let stored = Game::new("#####\n#@..#\n#####").world.save();
    let mut edited = Game::new("#####\n##.@#\n#####").world;
    assert_eq!(edited.load(&stored), Err(Misfit("players").into()));
}

#[test]
fn a_mangled_state_is_refused_or_plays_on() {
    let (mut world, script) = battle(1, 10.0);
    script.iter().for_each(|commands| world.tick(commands));
    let stored = world.save();
    let (mut refused, mut played) = (0, 0);
    // As CBOR: 23, -24, 65,535 and the largest 32-bit number.
    let edits: [&[u8]; 4] =
        [&[0x17], &[0x37], &[0x19, 0xff, 0xff], &[0x1a, 0xff, 0xff, 0xff, 0xff]];
    let body = &stored[1..];
    // Most bytes are those of hundreds of projectiles that are much alike.
    for at in (0..body.len()).filter(|at| *at < 6000 || at + 100 > body.len()) {
        for edit in edits {
            let body = [&body[..at], edit, &body[at + 1..]].concat();
            if world.load(&[&stored[..1], &body].concat()).is_ok() {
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
    let start = world.save();
    let before = hashes(&mut world, &script);
    world.load(&start).unwrap();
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
        let expected = hashes(&mut battle(seed, 0.0).0, &script);
        for (stretch, expected) in script.chunks(7).zip(expected.chunks(7)) {
            let stored = world.save();
            prop_assert_eq!(hashes(&mut world, stretch), expected);
            world.load(&stored).unwrap();
            prop_assert_eq!(hashes(&mut world, stretch), expected);
        }
    }

    /// Commands that lag leave marks on doors and projectiles, which decide later hits.
    #[test]
    fn a_state_under_lag_compensation_comes_back_whole_from_its_bytes(seed: u64) {
        let ((mut world, script), mut copy) = (battle(seed, 20.0), World::new(BATTLE.clone()));
        let mut seen = WorldSnapshot::reserve(&BATTLE);
        let (mut has_opener, mut has_lag) = (false, false);
        for stretch in script.chunks(7) {
            seen.capture(&world, 0);
            copy.load(&world.save()).unwrap();
            for world in [&mut world, &mut copy] {
                for commands in stretch {
                    let order = |seat: PlayerId| SeatCommand { seat, command: commands[seat.index()], lag: Some(9) };
                    let orders: Vec<_> = PlayerId::all().map(order).collect();
                    world.tick_commands(&orders, |_| Some(Interpolation { from: &seen, to: &seen, share: 0.0 }));
                }
            }
            prop_assert_eq!(world.state(), copy.state());
            has_opener |= world.scene().doors().iter().any(|door| door.opener.is_some());
            has_lag |= world.scene().projectiles().values().any(|shot| shot.lag.is_some());
        }
        prop_assume!(has_opener && has_lag);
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
