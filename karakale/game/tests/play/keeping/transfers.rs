//! Saves and replays leave and enter by the menus.

use karakale::FileRequest;
use karakale_ui::{MatchChoice, Screen};

use super::*;

/// A save and a replay of a short game, each with its name.
fn downloads() -> [(String, Vec<u8>); 2] {
    let mut seat = window(&Store::memory());
    seat.game.record_replays();
    seat.play_new_game(150);
    seat.quit_to_title();
    let to_save = (Screen::Load, [ArrowDown, ArrowDown, Enter, Enter]);
    let to_replay = (Screen::Replays, [Enter, ArrowDown, ArrowDown, Enter]);
    [to_save, to_replay].map(|(screen, keys)| {
        seat.game.choose(Choice::Open(screen));
        seat.wait(1);
        seat.tap(&keys);
        match seat.game.take_file_request() {
            Some(FileRequest::Download { name, bytes }) => (name, bytes),
            other => panic!("{other:?} on {:?}", seat.game.screen()),
        }
    })
}

#[test]
fn what_is_downloaded_opens_elsewhere_and_takes_the_place_of_nothing() {
    let ([(save_name, save), (replay_name, replay)], store) = (downloads(), Store::memory());
    assert!(save_name.ends_with(".sav") && replay_name.ends_with(".replay"));
    let mut seat = window(&store);
    seat.wait(1);
    seat.tap(&[ArrowDown, Enter, Enter]);
    assert_eq!(seat.game.take_file_request(), Some(FileRequest::Pick));
    seat.play_new_game(10);
    seat.game.open_file(&save_name, save);
    assert_eq!((seat.game.screen(), seat.game.status().tick), (None, 150));
    assert_eq!(window(&store).tick_after(Choice::Continue), 150);
    assert_eq!(window(&store).tick_after(Choice::Load(Slot::Auto(1))), 10);

    for _ in 0..2 {
        seat.game.open_file(&replay_name, replay.clone());
        assert_eq!(seat.game.screen(), Some(Screen::Replay));
        assert_eq!(names_in(&store, "replays"), [replay_name.replace("auto", "kept")]);
    }
}

#[test]
fn a_file_leaves_a_match_only_if_it_is_sound_and_the_player_agrees() {
    let ([(_, save), _], mut seat) = (downloads(), window(&Store::memory()));
    seat.game.play_match_at_once(MatchChoice::FightBots);
    seat.wait(30);
    for (bytes, cause) in
        [(&b"hello"[..], "no karakale save or replay"), (&save[..99], "cut short")]
    {
        seat.game.open_file("a.sav", bytes.to_vec());
        assert!(seat.game.status().notice.contains(cause) && seat.is_in_match());
    }
    seat.game.open_file("a.sav", save);
    seat.agree_to("Leave the match?");
    assert!(seat.game.status().in_match.is_none() && seat.game.mode.run().is_some());
}
