//! Games that were recorded once and committed. They carry their content, so only a change to the
//! rules or to the format can fail them.

use std::path::{Path, PathBuf};

use karakale_replay::{FORMAT_VERSION, Replay, verify};
use karakale_rules::Mode;
use karakale_sim::Outcome;

use super::kit::*;
use super::rooms::busy_match;

const RECORD_AGAIN: &str = "RECORD=1 cargo test --test play recorded_games";

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/fixtures/replays/{name}.replay"))
}

/// The first minute of the first, the middle and the last level, with one kit carried through.
fn campaign() -> Tape {
    let content = &SERVED.content;
    let levels: Vec<_> = content.config.campaign.levels().collect();
    let mut game = Solo::on(content.levels.name(levels[0]));
    for level in [0, levels.len() / 2, levels.len() - 1].map(|place| levels[place]) {
        game.world.start_level(level, game.world.scene().setup().difficulty, 1);
        for _ in 0..60 {
            game.play(SECOND);
            if game.world.outcome() == Outcome::Defeat {
                game.world.retry_level();
            }
        }
    }
    game.finish()
}

#[test]
fn recorded_games_play_as_they_did() {
    let games: [(_, fn() -> Tape); 2] =
        [("campaign", campaign), ("deathmatch", || busy_match(Mode::Deathmatch, 60))];
    for (name, record) in games {
        if std::env::var_os("RECORD").is_some() {
            std::fs::write(fixture(name), record().file).unwrap();
        }
        let verdict =
            verify(Replay::open(&std::fs::read(fixture(name)).unwrap()).unwrap()).unwrap();
        assert!(verdict.ticks >= 60 * SECOND);
        assert_eq!(
            verdict.first_difference, None,
            "The rules differ from {name}.replay's. If that is meant, run: {RECORD_AGAIN}"
        );
    }
}

/// These are never recorded again, so in time they are of older rules.
#[test]
fn a_replay_of_each_format_plays_to_its_end() {
    for version in 1..=FORMAT_VERSION {
        for kind in ["solo", "match"] {
            let file = std::fs::read(fixture(&format!("format-{version}-{kind}"))).unwrap();
            let replay = Replay::open(&file).unwrap();
            let summary = *replay.summary();
            assert!(summary.complete && summary.ticks > 10 * SECOND);
            assert_eq!(verify(replay).unwrap().ticks, summary.ticks);
        }
    }
}
