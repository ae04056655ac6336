//! Single player, from the recorder through bytes and back.

use karakale_replay::{
    Date, KEYFRAME_TICKS, MAX_FILE_BYTES, MarkKind, Replay, ReplayError, Step, Summary, verify,
};
use karakale_sim::{PlayerCommand, World};
use karakale_stored::Persist;
use tilecast_core::Random;

use super::kit::*;

/// With a loaded save, a retry and another level.
fn eventful_game() -> Tape {
    let mut game = Solo::on("test");
    game.play(3 * SECOND);
    let saved = game.world.save();
    game.play(12 * SECOND);
    game.world.load(&saved).unwrap();
    game.play(2 * SECOND);
    game.world.retry_level();
    game.play(2 * SECOND);
    let first = SERVED.content.config.campaign.levels().next().unwrap();
    game.world.start_level(first, game.world.scene().setup().difficulty, 9);
    game.play(12 * SECOND + 7);
    game.finish()
}

#[test]
fn every_tick_comes_back_across_loads_retries_and_levels() {
    let tape = eventful_game();
    let (mut playback, mut world) = tape.open();
    let mut jumps = Vec::new();
    for hash in &tape.hashes {
        if playback.step(&mut world).unwrap() == Step::Jumped {
            jumps.push(playback.tick() / SECOND);
        }
        assert_eq!(world.state_hash(), *hash, "at tick {}", playback.tick());
    }
    assert_eq!(jumps, [15, 17, 19]);
    assert_eq!((playback.step(&mut world), playback.first_difference()), (Ok(Step::Ended), None));
    let marks = playback.replay().marks();
    let levels = marks.iter().filter(|mark| matches!(mark.kind, MarkKind::Level(_)));
    assert_eq!(levels.map(|mark| mark.tick).collect::<Vec<_>>(), [1, 19 * SECOND + 1]);
    assert!(marks.iter().any(|mark| mark.kind == MarkKind::Kill(ME)));
}

#[test]
fn a_seek_either_way_gives_the_state_of_that_tick() {
    let tape = eventful_game();
    let ((mut playback, mut world), mut random) = (tape.open(), Random::new(1));
    let (start, last) = (world.state_hash(), tape.hashes.len() as u32);
    let edges = [KEYFRAME_TICKS, 15 * SECOND, 19 * SECOND, last - 1];
    let edges = edges.into_iter().flat_map(|tick| [tick + 1, tick, tick - 1, tick + 1]);
    for tick in edges.chain((0..30).map(|_| 1 + random.below(last))) {
        playback.seek(&mut world, tick).unwrap();
        assert_eq!((playback.tick(), world.state_hash()), (tick, tape.hashes[tick as usize - 1]));
    }
    playback.seek(&mut world, u32::MAX).unwrap();
    assert!(playback.has_ended());
    playback.seek(&mut world, 0).unwrap();
    assert_eq!((world.state_hash(), playback.first_difference()), (start, None));
}

#[test]
fn a_file_that_is_cut_anywhere_plays_up_to_the_cut() {
    let mut game = Solo::on("test");
    let mut ends = Vec::new();
    for _ in 0..4 {
        game.play(SECOND);
        ends.push(game.tape.file.len());
    }
    let Tape { file, hashes } = game.finish();
    for cut in (0..200).chain(ends[0] - 600..file.len()) {
        let ticks = SECOND * ends.iter().filter(|end| **end <= cut).count() as u32;
        let expected = if ticks == 0 { Err(ReplayError::Empty) } else { Ok((ticks, false)) };
        let found = Summary::of(&file[..cut]).map(|it| (it.ticks, it.complete));
        assert_eq!(found, expected, "cut at {cut}");
    }
    assert!(Summary::of(&file).unwrap().complete);
    // After a power cut the file has its length, but not its last bytes.
    let mut torn = file.clone();
    torn[ends[2] + 20..].fill(0);
    for bytes in [&file[..ends[3] - 1], &torn] {
        let verdict = verify(Replay::open(bytes).unwrap()).unwrap();
        assert_eq!((verdict.state_hash, verdict.first_difference), (hashes[179], None));
    }
}

#[test]
fn damage_anywhere_is_found_and_ends_the_play_and_other_files_are_named() {
    let mut game = Solo::on("test");
    game.play(SECOND);
    let second = game.tape.file.len();
    game.play(SECOND);
    let Tape { file, hashes } = game.finish();
    for at in (18..100).chain(second - 300..file.len() - 14) {
        let mut damaged = file.clone();
        damaged[at] ^= 1 << (at % 8);
        match Summary::of(&damaged) {
            Ok(Summary { damaged_at, complete, .. }) => {
                assert!(!complete && (Some(second)..=Some(at)).contains(&damaged_at), "at {at}");
            }
            Err(error) => assert!(matches!(error, ReplayError::Checksum(_)) && at < second),
        }
    }
    let mut damaged = file.clone();
    damaged[second + 20] ^= 1;
    assert_eq!(verify(Replay::open(&damaged).unwrap()).unwrap().state_hash, hashes[59]);
    let error = |bytes: &[u8]| Replay::open(bytes).err().unwrap();
    assert_eq!(error(b"{\"a\": 1}"), ReplayError::NotAReplay);
    assert_eq!(error(&[&file[..16], &[9, 0], &file[18..]].concat()), ReplayError::Version(9));
    let mut huge = vec![0; MAX_FILE_BYTES + 1];
    huge[..file.len()].copy_from_slice(&file);
    assert_eq!(error(&huge), ReplayError::TooLarge);
}

/// A game in which the player was faster than its content says, from tick 101 on.
pub fn game_under_other_rules() -> Tape {
    let mut content = (*SERVED.content).clone();
    content.config.player.speed *= 1.25;
    let mut game = Solo::in_world(World::new(content), "test");
    (0..100).for_each(|_| game.tick(PlayerCommand::default()));
    game.tick(PlayerCommand { forward: 127, ..PlayerCommand::default() });
    game.play(2 * KEYFRAME_TICKS);
    game.finish()
}

#[test]
fn under_other_rules_the_first_differing_tick_is_named_and_each_keyframe_puts_it_right() {
    let tape = game_under_other_rules();
    let verdict = verify(Replay::open(&tape.file).unwrap()).unwrap();
    assert_eq!((verdict.ticks, verdict.first_difference), (tape.hashes.len() as u32, Some(101)));
    assert_eq!(verdict.resynchronisations, 2);

    let (mut playback, mut world) = tape.open();
    let place = |world: &World| world.player(ME).unwrap().motion;
    let mut last = place(&world);
    while playback.tick() <= KEYFRAME_TICKS {
        last = place(&world);
        playback.step(&mut world).unwrap();
    }
    assert_ne!(place(&world).previous_position, last.position, "it was moved to where it belongs");
    let played = world.state_hash();
    playback.seek(&mut world, 0).unwrap();
    playback.seek(&mut world, KEYFRAME_TICKS + 1).unwrap();
    assert_eq!(world.state_hash(), played);
}

#[test]
fn dates_in_names_follow_the_calendar() {
    for (seconds, date) in [
        (0, "1970-01-01-000000"),
        (951_868_799, "2000-02-29-235959"),
        (1_798_580_095, "2026-12-29-213455"),
        (4_107_542_400, "2100-03-01-000000"),
    ] {
        assert_eq!(Date(seconds).to_string(), date);
    }
}
