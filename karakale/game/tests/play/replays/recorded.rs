//! Games that were recorded once and committed, and are never recorded again. They carry their
//! content, so they fail only if the rules of old content change, or a format is no longer read.

use std::path::Path;

use karakale_replay::{FORMAT_VERSION, Playback, Replay, Step, verify};
use karakale_sim::{Event, World};
use karakale_stored::Persist;

use super::kit::SECOND;

fn fixture(name: &str) -> Replay {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/replays").join(name);
    Replay::open(&std::fs::read(path.with_extension("replay")).unwrap()).unwrap()
}

/// The state's hash and the events after each tick.
fn play(replay: Replay) -> Vec<(u64, Vec<Event>)> {
    let mut world = World::new(replay.content().clone());
    let (mut playback, mut ticks) = (Playback::new(replay, &mut world).unwrap(), Vec::new());
    while playback.step(&mut world).unwrap() != Step::Ended {
        ticks.push((world.state_hash(), world.events().to_vec()));
    }
    ticks
}

#[test]
fn a_replay_of_each_format_plays_as_it_did() {
    for version in 1..=FORMAT_VERSION {
        for kind in ["solo", "match"] {
            let name = format!("format-{version}-{kind}");
            let replay = fixture(&name);
            let summary = *replay.summary();
            assert!(summary.complete && summary.ticks > 20 * SECOND);
            let verdict = verify(replay).unwrap();
            assert_eq!((verdict.ticks, verdict.first_difference), (summary.ticks, None), "{name}");
            assert!(verdict.seek_differences.is_empty(), "{name}");
        }
    }
}

#[test]
fn a_clients_demo_of_each_format_shows_what_it_did() {
    let first = play(fixture("format-1-demo"));
    assert_eq!(first.len() as u32, 60 * SECOND);
    for version in 2..=FORMAT_VERSION {
        assert!(play(fixture(&format!("format-{version}-demo"))) == first, "format {version}");
    }
    let coop = play(fixture("format-1-demo-coop"));
    let events: usize = coop.iter().map(|(_, events)| events.len()).sum();
    assert_eq!((events, coop.last().unwrap().0), (683, 0x6112_e42c_415a_7adc));
}

#[test]
fn a_released_keyframe_that_lacks_the_lag_of_shots_is_named_and_a_seek_gets_past_it() {
    let replay = fixture("format-1-lag");
    let verdict = verify(replay.clone()).unwrap();
    assert_eq!((verdict.first_difference, verdict.seek_differences), (None, vec![2168]));

    let from_the_start = play(replay.clone());
    let mut world = World::new(replay.content().clone());
    let mut playback = Playback::new(replay, &mut world).unwrap();
    for tick in [2169, 2300, 100, 2169, 2200, 2400, 2250] {
        playback.seek(&mut world, tick).unwrap();
        assert_eq!(world.state_hash(), from_the_start[tick as usize - 1].0, "at tick {tick}");
    }
    assert_eq!(playback.first_difference(), None);
}
