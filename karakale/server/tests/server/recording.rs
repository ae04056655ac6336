//! `--record`.

use std::fs;
use std::path::Path;

use karakale_client::Destination;
use karakale_content::Files;
use karakale_replay::{Kind, Playback, Replay, Step, Summary};
use karakale_rules::Mode;
use karakale_server::{Config, Server};
use karakale_sim::World;

use crate::kit::*;

pub fn files_in(folder: &Path) -> Vec<Vec<u8>> {
    fs::read_dir(folder).unwrap().map(|entry| fs::read(entry.unwrap().path()).unwrap()).collect()
}

#[test]
fn a_match_is_readable_while_it_is_recorded_and_whole_once_the_server_stops() {
    let home = tempfile::tempdir().unwrap();
    let folder = home.path().join("new/matches");
    let server = start(|config| (config.record, config.rules.bots) = (Some(folder.clone()), 4));
    let mut player = Player::join(server.address(), Destination::Public, "Ada");
    player.play_until(|_| files_in(&folder).iter().any(|file| Summary::of(file).is_ok()));
    player.chat("For the record");
    drop(server);

    let [file] = &files_in(&folder)[..] else { panic!("one room makes one file") };
    let replay = Replay::open(file).unwrap();
    assert!(replay.summary().complete);
    assert_eq!(replay.summary().about.kind, Kind::Match(Mode::Deathmatch));
    let mut world = World::new(replay.content().clone());
    let (mut playback, mut said) = (Playback::new(replay, &mut world).unwrap(), String::new());
    while playback.step(&mut world).unwrap() != Step::Ended {
        said.extend(playback.news().iter().map(ToString::to_string));
    }
    assert_eq!(playback.first_difference(), None);
    assert_says(&said, "Ada: For the record");
}

#[test]
fn a_folder_that_cannot_be_written_to_is_refused_at_the_start() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let config = Config { record: Some(file.path().join("matches")), ..Config::default() };
    let error = Server::check(&config, &Files::builtin()).unwrap_err();
    assert_says(&error.to_string(), "cannot record into");
}
