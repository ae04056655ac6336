//! The game's own recordings, its list of them, and its player.

use karakale::{ReplayStatus, Threads};
use karakale_content::Files;
use karakale_replay::{Kind, Playback, Replay, Step, Summary, verify};
use karakale_rules::Mode;
use karakale_sim::World;
use karakale_stored::Persist;
use karakale_ui::{Choice, KEPT_RECORDINGS, MatchChoice, Screen};
use tilecast_core::{FixedStep, vec2};
use tilecast_platform::input::Button;
use tilecast_platform::store::Store;
use tilecast_platform::winit::event::MouseButton;
use tilecast_platform::winit::keyboard::KeyCode::*;

use super::format::game_under_other_rules;
use super::kit::*;
use super::rooms::busy_match;
use crate::seat::Seat;
use crate::table::{duel, serve, until};

fn recording_into(store: &Store, files: Files) -> Seat {
    let mut seat = Seat::new(files, Threads::ONE, [96, 54]);
    seat.game.keep_files_in(store.clone());
    seat.game.record_replays();
    seat
}

fn watching(file: &[u8]) -> Seat {
    let mut seat = Seat::new(Files::builtin(), Threads::ONE, [320, 180]);
    seat.game.watch(file).unwrap();
    seat
}

fn names(store: &Store) -> Vec<String> {
    store.list("replays").unwrap().into_iter().map(|entry| entry.name).collect()
}

#[track_caller]
fn only_file(store: &Store) -> Vec<u8> {
    let [name] = &names(store)[..] else { panic!("{:?}", names(store)) };
    store.read(name, usize::MAX).unwrap()
}

impl Seat {
    fn replay(&self) -> ReplayStatus<'_> {
        self.game.status().replay.expect("a replay is open")
    }

    fn pass_seconds(&mut self, seconds: u32) {
        (0..4 * seconds).for_each(|_| self.frame(FixedStep::LONGEST_FRAME));
    }

    fn begin_alone(&mut self) {
        self.game.play_at_once(self.game.mode.session.world.scene().setup().difficulty);
    }
}

#[test]
fn a_game_with_a_load_and_a_retry_is_one_file_that_the_menu_plays_to_the_same_state() {
    let store = Store::memory();
    let mut seat = recording_into(&store, Files::builtin());
    seat.pass_seconds(3);
    seat.begin_alone();
    seat.hold(KeyW, 40);
    seat.tap(&[F5]);
    seat.hold(ControlLeft, 60);
    seat.tap(&[F9]);
    seat.hold(ArrowLeft, 30);
    seat.game.choose(Choice::Retry);
    seat.hold(KeyD, 30);
    let hash = seat.game.mode.session.world.state_hash();
    seat.game.save_on_leaving();
    let cut = verify(Replay::open(&only_file(&store)).unwrap()).unwrap();
    assert_eq!((cut.state_hash, cut.first_difference), (hash, None));

    seat.game.choose(Choice::ToTitle);
    seat.game.choose(Choice::Open(Screen::Replays));
    assert!(Summary::of(&only_file(&store)).unwrap().complete);
    seat.tap(&[Enter, Enter]);
    seat.pass_seconds(4);
    let ReplayStatus { tick, paused, caveat, .. } = seat.replay();
    assert_eq!((tick, paused, caveat), (cut.ticks, true, ""));
    assert_eq!(seat.game.mode.session.world.state_hash(), hash);
    seat.tap(&[Escape]);
    assert_eq!((seat.game.screen(), seat.game.status().replay), (Some(Screen::Replays), None));
    assert_eq!(names(&store).len(), 1, "watching is not recorded");
    seat.tap(&[Escape]);
    assert_eq!(seat.game.screen(), Some(Screen::Title));
}

#[test]
fn a_match_against_bots_is_recorded_by_its_room_unless_recording_is_off() {
    let store = Store::memory();
    let mut seat = recording_into(&store, Files::builtin());
    for is_on in [false, true] {
        seat.game.settings.record_replays = is_on;
        seat.game.play_match_at_once(MatchChoice::FightBots);
        seat.set(KeyW, true);
        seat.pass_seconds(4);
        seat.game.choose(Choice::Match(MatchChoice::Leave));
    }
    let replay = Replay::open(&only_file(&store)).unwrap();
    let Summary { about, ticks, complete, .. } = *replay.summary();
    assert!(about.kind == Kind::Match(Mode::Deathmatch) && complete && ticks > 3 * SECOND);
    assert_eq!(verify(replay).unwrap().first_difference, None);
}

#[test]
fn an_online_match_is_recorded_as_it_was_seen_with_the_servers_content() {
    let (server, store) = (serve(&duel()), Store::memory());
    let mut seat = recording_into(&store, Files::builtin());
    seat.dial(&server, MatchChoice::QuickPlay);
    until([&mut seat], "the match", |[seat]| seat.is_in_match());
    let (column, later) = (seat.game.status().column, seat.game.status().tick + 3 * SECOND);
    seat.tap(&[KeyT]);
    seat.game.controls.type_text("Hello");
    seat.tap(&[Enter]);
    seat.set(KeyW, true);
    until([&mut seat], "a walk", |[seat]| {
        seat.game.status().tick > later && seat.match_status().chat.contains("Hello")
    });
    let place = seat.game.mode.session.player().unwrap().motion.position;
    seat.game.choose(Choice::Match(MatchChoice::Leave));

    let replay = Replay::open(&only_file(&store)).unwrap();
    assert_eq!(replay.summary().about.kind, Kind::Demo(Mode::Deathmatch));
    let mut world = World::new(replay.content().clone());
    let (mut playback, mut said) = (Playback::new(replay, &mut world).unwrap(), String::new());
    while playback.step(&mut world).unwrap() != Step::Ended {
        said.extend(playback.news().iter().map(ToString::to_string));
    }
    let last = world.player(ME).unwrap().motion.position;
    assert!(last.distance(place) < 0.05 && (last.y - column).abs() > 2.0, "{last} and {place}");
    assert!(said.contains("Hello"), "{said}");
    playback.seek(&mut world, 1).unwrap();
    assert!((world.player(ME).unwrap().motion.position.y - column).abs() < 0.5);
}

#[test]
fn a_full_disk_is_told_and_leaves_a_replay_up_to_there() {
    let store = Store::memory();
    let mut seat = recording_into(&store, Files::builtin());
    seat.begin_alone();
    seat.pass_seconds(3);
    let folders = ["saves", "replays"].map(|folder| store.list(folder).unwrap());
    store.set_room(folders.iter().flatten().map(|entry| entry.bytes as usize).sum());
    seat.pass_seconds(2);
    assert!(seat.game.status().notice.contains("The replay ends here"));
    store.set_room(usize::MAX);
    seat.pass_seconds(2);
    seat.game.finish_recording();

    let mut seat = watching(&only_file(&store));
    seat.pass_seconds(4);
    assert_eq!((seat.replay().tick, seat.replay().paused), (3 * SECOND, true));
    assert!(seat.replay().caveat.contains("cut short"));
}

#[test]
fn only_the_oldest_of_the_games_own_recordings_go_and_one_can_be_kept_or_deleted() {
    let (store, mut game) = (Store::memory(), Solo::on("test"));
    game.play(SECOND);
    let file = game.finish().file;
    let name = |number: usize| format!("replays/auto-{number:03}.replay");
    (0..KEPT_RECORDINGS + 2).for_each(|number| store.write(&name(number), &file).unwrap());
    store.write("replays/a friend's.REPLAY", b"no replay").unwrap();
    let mut seat = recording_into(&store, Files::builtin());
    assert_eq!(names(&store)[..2], ["replays/a friend's.REPLAY".to_owned(), name(2)]);

    seat.game.choose(Choice::Open(Screen::Replays));
    seat.wait(1);
    seat.tap(&[ArrowDown, Enter, ArrowDown, Enter]);
    let newest = KEPT_RECORDINGS + 1;
    let kept = name(newest).replace("auto", "kept");
    assert!(store.contains(&kept) && !store.contains(&name(newest)));
    seat.tap(&[ArrowDown, ArrowDown, Enter]);
    assert!(store.contains(&kept), "it asks first");
    seat.agree_to("Delete this replay?");
    assert_eq!((store.contains(&kept), names(&store).len()), (false, KEPT_RECORDINGS));
    assert_eq!(seat.game.screen(), Some(Screen::Replays));
}

#[test]
fn the_player_pauses_steps_changes_speed_and_seeks() {
    let tape = busy_match(Mode::Deathmatch, 20);
    let mut seat = watching(&tape.file);
    seat.wait(30);
    seat.tap(&[Enter]);
    let paused_at = seat.replay().tick;
    seat.wait(5);
    assert!(seat.replay().paused && seat.replay().tick == paused_at && paused_at >= 30);
    seat.tap(&[Period, Period, Period, Comma]);
    assert_eq!(seat.replay().tick, paused_at + 2);
    seat.tap(&[ArrowRight, ArrowRight, ArrowLeft]);
    let tick = paused_at + 2 + 5 * SECOND;
    assert_eq!(seat.replay().tick, tick);
    assert_eq!(seat.game.mode.session.world.state_hash(), tape.hashes[tick as usize - 1]);

    // By the row of buttons, as with a gamepad: faster twice, and play.
    seat.tap(&[ArrowDown, ArrowRight, ArrowRight, ArrowRight, ArrowRight, Enter, Enter, ArrowUp]);
    seat.tap(&[Space]);
    let tick = seat.replay().tick;
    seat.pass_seconds(1);
    assert_eq!(seat.replay().speed, 4.0);
    assert!(seat.replay().tick.abs_diff(tick + 4 * SECOND) <= 1, "{:?}", seat.replay());

    seat.size = [1280, 720];
    seat.pixels.resize(1280 * 720, 0);
    seat.game.controls.input.set(Button::Mouse(MouseButton::Left), true);
    for (x, tick) in [(640.0, 10 * SECOND), (5.0, 0), (1270.0, 20 * SECOND)] {
        seat.game.controls.point_at(vec2(x, 634.0));
        seat.wait(1);
        assert_eq!(seat.replay().tick, tick);
    }
}

#[test]
fn the_camera_goes_from_player_to_player_and_flies_free() {
    let mut seat = watching(&busy_match(Mode::TeamDeathmatch, 7).file);
    seat.wait(30);
    let mut seen = Vec::new();
    for _ in 0..4 {
        seen.push(seat.game.mode.session.eyes().unwrap().index());
        seat.tap(&[KeyC]);
    }
    assert_eq!(seen, [0, 1, 2, 0]);
    seat.tap(&[Space, KeyF]);
    assert_eq!((seat.game.screen(), seat.game.mode.session.eyes()), (None, None));
    let place = |seat: &Seat| vec2(seat.game.status().row, seat.game.status().column);
    let (before, tick) = (place(&seat), seat.replay().tick);
    seat.hold(KeyW, 10);
    assert!(place(&seat).distance(before) > 0.2 && seat.replay().tick == tick);
    seat.tap(&[Escape]);
    assert_eq!((seat.game.screen(), seat.game.mode.session.eyes()), (Some(Screen::Replay), None));
    seat.tap(&[KeyC]);
    assert_eq!(seat.game.mode.session.eyes().unwrap().index(), 1);
}

#[test]
fn a_replay_of_other_rules_plays_to_its_end_and_says_so() {
    let tape = game_under_other_rules();
    let mut seat = watching(&tape.file);
    seat.pass_seconds(1);
    assert_eq!(seat.replay().caveat, "");
    seat.tap(&[Equal, Equal, Equal, Equal]);
    seat.pass_seconds(2);
    assert_eq!(seat.replay().tick, tape.hashes.len() as u32);
    assert!(seat.replay().caveat.contains("other rules"));
}
