//! Matches, as a room records them.

use karakale_net::{Killer, News};
use karakale_replay::{KEYFRAME_TICKS, MarkKind, Playback, Replay, Step, verify};
use karakale_room::Parting;
use karakale_rules::Mode;
use karakale_sim::World;
use karakale_stored::Persist;
use tilecast_core::Random;

use super::kit::*;

/// People come and go, on slow lines, so that their shots are judged by the past.
pub fn busy_match(mode: Mode, seconds: u32) -> Tape {
    let mut arena = Arena::new(mode);
    arena.admit();
    arena.play(3 * SECOND);
    arena.admit();
    arena.room.announce("Play fair");
    arena.play((seconds - 6) * SECOND);
    let (gone, now) = (arena.visitors.remove(0), arena.now());
    arena.room.disconnect(gone.peer, Parting::Dropped, now);
    arena.play(3 * SECOND);
    arena.finish()
}

#[test]
fn every_tick_of_a_match_comes_back_with_its_names_scores_and_news() {
    for mode in Mode::ALL {
        let tape = busy_match(mode, if mode == Mode::Deathmatch { 60 } else { 25 });
        let ((mut playback, mut world), mut news) = (tape.open(), Vec::new());
        for hash in &tape.hashes {
            playback.step(&mut world).unwrap();
            news.extend_from_slice(playback.news());
            assert_eq!(world.state_hash(), *hash, "{mode}, at tick {}", playback.tick());
        }
        assert!(playback.has_ended() && playback.first_difference().is_none());
        let room = playback.room().unwrap();
        assert!(room.members().any(|member| &*member.name == "Script 2"), "{room:?}");
        assert!(news.iter().any(|news| news.to_string() == "Play fair"));
        if mode == Mode::Deathmatch {
            let marks = playback.replay().marks().iter();
            let deaths = marks.filter(|mark| matches!(mark.kind, MarkKind::Death(_))).count();
            let is_kill = |it: &&News| matches!(it, News::Kill { killer: Killer::Player(_), .. });
            assert_eq!(news.iter().filter(is_kill).count(), deaths);
            assert!(deaths >= 3 && room.standings.round > 1, "{room:?}");
        }

        assert_eq!(verify(playback.replay().clone()).unwrap().seek_differences, [0; 0], "{mode}");
        let mut random = Random::new(2);
        for _ in 0..12 {
            let tick = 1 + random.below(tape.hashes.len() as u32);
            playback.seek(&mut world, tick).unwrap();
            assert_eq!(world.state_hash(), tape.hashes[tick as usize - 1], "{mode}, at {tick}");
        }
    }
}

#[test]
fn records_that_pass_the_checksums_but_are_mangled_cause_no_panic() {
    let replay = Replay::open(&busy_match(Mode::GunRace, 7).file).unwrap();
    let (mut world, mut random) = (World::new(replay.content().clone()), Random::new(3));
    let (mut refused, mut differed) = (0, 0);
    for _ in 0..150 {
        let mut records = replay.records().to_vec();
        let at = random.below(records.len() as u32) as usize;
        records[at] = random.next_u64() as u8;
        let outcome = replay.clone().with_records(records).and_then(|mangled| {
            let mut playback = Playback::new(mangled, &mut world)?;
            while playback.tick() < KEYFRAME_TICKS && playback.step(&mut world)? != Step::Ended {}
            Ok(playback.first_difference())
        });
        refused += u32::from(outcome.is_err());
        differed += u32::from(matches!(outcome, Ok(Some(_))));
    }
    assert!(refused > 10 && differed > 10, "{refused} were refused, and {differed} differed");
}
