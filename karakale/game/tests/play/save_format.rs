//! The bytes of saves, of this release and of earlier ones.

use std::path::{Path, PathBuf};

use karakale_save::{Save, VERSION};
use karakale_sim::{MAX_PLAYERS, PlayerCommand};
use karakale_stored::Persist;
use serde_json::{Value, json};
use tilecast_core::Random;

use crate::command_line::run;

/// One game, as each version saved it. These files are never written again.
fn fixture(version: u16) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/fixtures/save-v{version}.sav"))
}

#[test]
fn a_save_of_each_version_holds_the_same_game() {
    let open = |version| {
        let bytes = std::fs::read(fixture(version)).unwrap();
        let save = Save::read(&bytes).unwrap();
        let world = save.world(save.content().unwrap().1.into()).unwrap();
        assert_eq!((save.version, world.scene().progress().ticks), (version, 93));
        (save.summary, world.state_hash(), save.explored().collect::<Vec<_>>())
    };
    (2..=VERSION).for_each(|version| assert_eq!(open(version), open(1)));
}

#[test]
fn the_bot_plays_on_from_a_save_of_each_version_and_names_what_it_cannot_load() {
    let home = tempfile::tempdir().unwrap();
    for version in 1..=VERSION {
        std::fs::copy(fixture(version), home.path().join("game.sav")).unwrap();
        let (code, printed, _) =
            run(home.path(), "autoplay --from game.sav --record on.replay --json");
        let Value::Object(played) = serde_json::from_str(&printed).unwrap() else { panic!() };
        let loaded = ["level", "weapon", "kills"].map(|key| &played["loaded"][key]);
        assert_eq!((code, json!(loaded)), (0, json!(["0", "shotgun", 0])), "{printed}");
        assert_eq!(played["levels"][0]["completed"], true);
        let (code, printed, _) = run(home.path(), "replay on.replay --verify");
        assert!(code == 0 && printed.contains(played["state_hash"].as_str().unwrap()), "{printed}");
    }
    let (code, _, complaint) = run(home.path(), "autoplay --from on.replay");
    assert!(code == 1 && complaint.contains("cannot load on.replay: it is not a karakale save"));
}

#[test]
fn a_save_that_was_edited_and_sealed_again_is_refused_or_played_without_a_panic() {
    for version in 1..=VERSION {
        let bytes = std::fs::read(fixture(version)).unwrap();
        let content =
            karakale_sim::SharedContent::new(Save::read(&bytes).unwrap().content().unwrap().1);
        let (body, mut random, mut played) = (bytes.len() - 4, Random::new(1), 0);
        for round in 0..1000 {
            let mut edited = bytes[..body].to_vec();
            // The summary is at the start, and the state near the end.
            let near = random.below(400) as usize;
            edited[if round % 10 == 0 { 8 + near / 4 } else { body - 1 - near }] =
                random.next_u64() as u8;
            edited.extend(crc32fast::hash(&edited).to_le_bytes());
            if let Ok(mut world) = Save::read(&edited).and_then(|save| save.world(content.clone()))
            {
                let command =
                    PlayerCommand { forward: 127, fire: true, ..PlayerCommand::default() };
                (0..20).for_each(|_| world.tick(&[command; MAX_PLAYERS]));
                played += 1;
            }
        }
        assert!((50..950).contains(&played), "{played} of version {version}");
    }
}
