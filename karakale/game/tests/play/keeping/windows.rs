//! Many games, and two windows, in one folder.

use karakale_replay::Summary;
use karakale_ui::{ReplayChoice, Screen};

use super::*;

fn on_disk() -> (tempfile::TempDir, Store) {
    let home = tempfile::tempdir().unwrap();
    let store = Store::folder(home.path());
    (home, store)
}

#[test]
fn every_game_that_is_played_keeps_its_autosave_until_the_player_deletes_it() {
    let store = Store::memory();
    let mut seat = window(&store);
    (0..=9).rev().for_each(|ticks| seat.play_new_game(ticks));
    seat.quit_to_title();
    assert_eq!(seat.slots(), Vec::from_iter((1..=9).rev().map(Slot::Auto)));

    // The oldest is the last on the second page.
    let mut seat = window(&store);
    seat.game.choose(Choice::Open(Screen::DeleteSave));
    seat.draw_at_odd_sizes();
    seat.tap(&[ArrowRight, ArrowDown, ArrowDown, ArrowDown, Enter]);
    assert!(store.contains("saves/auto-1.sav"));
    seat.agree_to("Delete this save?");
    assert!(!store.contains("saves/auto-1.sav") && seat.slots().len() == 8);
    assert_eq!(seat.tick_after(Choice::Load(Slot::Auto(2))), 8);
}

#[test]
fn playing_on_from_an_earlier_save_keeps_the_later_autosave() {
    let mut seat = window(&Store::memory());
    seat.play_new_game(10);
    seat.game.choose(Choice::Save(Slot::Manual(1)));
    seat.wait(100);
    seat.quit_to_title();
    seat.game.choose(Choice::Load(Slot::Manual(1)));
    seat.wait(5);
    seat.quit_to_title();
    assert_eq!(seat.tick_after(Choice::Continue), 15);
    assert_eq!(seat.tick_after(Choice::Load(Slot::Auto(1))), 110);
}

#[test]
fn one_game_that_is_saved_loaded_and_continued_has_one_autosave() {
    let mut seat = window(&Store::memory());
    seat.play_new_game(10);
    for _ in 0..3 {
        seat.tap(&[F5, KeyW, F9, Escape, F5]);
        seat.quit_to_title();
        seat.game.choose(Choice::Continue);
    }
    assert_eq!(seat.slots(), [Slot::QUICK, Slot::Auto(1)]);
}

#[test]
fn a_quick_save_asks_before_it_replaces_another_games() {
    let mut seat = window(&Store::memory());
    seat.play_new_game(10);
    seat.tap(&[F5]);
    let first = seat.file("saves/quick.sav");
    seat.play_new_game(10);
    seat.tap(&[F5]);
    assert!(seat.file("saves/quick.sav") == first);
    seat.agree_to("Replace the quick save?");
    assert!(seat.file("saves/quick.sav") != first);
}

#[test]
fn new_games_in_two_windows_are_both_kept_and_the_later_is_continued() {
    let (_home, store) = on_disk();
    let [mut first, mut second, mut third] = [(); 3].map(|()| window(&store));
    first.play_new_game(10);
    for _ in 0..3 {
        first.tap(&[F5]);
        assert!(first.game.save_on_leaving());
    }
    second.play_new_game(7);
    assert!(second.game.save_on_leaving());
    assert_eq!(names_in(&store, "saves"), ["auto-1.sav", "auto-2.sav", "quick.sav"]);
    assert_eq!(third.tick_after(Choice::Continue), 7);
}

#[test]
fn a_forgotten_window_neither_undoes_nor_outdates_what_another_has_played() {
    let (_home, store) = on_disk();
    let mut first = window(&store);
    first.play_new_game(10);
    assert!(first.game.save_on_leaving());
    first.wait(5);
    let mut second = window(&store);
    second.game.choose(Choice::Continue);
    second.wait(100);
    assert!(second.game.save_on_leaving() && first.game.save_on_leaving());

    let mut third = window(&store);
    assert_eq!(third.tick_after(Choice::Continue), 110);
    assert_eq!(third.tick_after(Choice::Load(Slot::Auto(2))), 15);
}

#[test]
fn a_slot_that_another_window_has_filled_is_not_replaced_unasked() {
    let store = Store::memory();
    let [mut first, mut second] = [(); 2].map(|()| window(&store));
    for seat in [&mut first, &mut second] {
        seat.play_new_game(10);
    }
    first.game.request(Choice::Save(Slot::Manual(1)));
    let theirs = first.file("saves/slot-1.sav");
    second.game.request(Choice::Save(Slot::Manual(1)));
    second.wait(2);
    assert!(second.file("saves/slot-1.sav") == theirs && second.game.status().notice.is_empty());
    second.agree_to("Replace Slot 1?");
    assert_eq!(second.game.status().notice, "Saved in Slot 1.");
}

#[test]
fn keeping_a_replay_does_not_cut_off_the_window_that_is_recording_it() {
    let store = Store::memory();
    let [mut first, mut second] = [(); 2].map(|()| window(&store));
    first.game.record_replays();
    first.play_new_game(150);
    second.game.choose(Choice::Open(Screen::Replays));
    second.game.choose(Choice::Replay(ReplayChoice::Keep));
    first.wait(50);
    first.quit_to_title();
    let ticks = |name: &String| Summary::of(&first.file(&format!("replays/{name}"))).unwrap().ticks;
    assert_eq!(Vec::from_iter(names_in(&store, "replays").iter().map(ticks)), [200, 120]);
}

#[test]
fn a_recording_that_is_deleted_meanwhile_leaves_no_headless_file() {
    let store = Store::memory();
    let mut seat = window(&store);
    seat.game.record_replays();
    seat.play_new_game(150);
    store.remove(&store.list("replays").unwrap()[0].name).unwrap();
    seat.wait(60);
    assert!(seat.game.status().notice.ends_with("The replay ends here."));
    assert!(names_in(&store, "replays").is_empty());
}

#[test]
fn the_progress_of_two_windows_adds_up_and_a_comment_in_it_stays() {
    for start in [None, Some("// Mine.\n{\"levels\": {\"old\": {\"reached\": true},},}")] {
        let (_home, store) = on_disk();
        start.inspect(|text| store.write("progress.json", text.as_bytes()).unwrap());
        let [mut first, mut second] = [(); 2].map(|()| window(&store));
        first.play_new_game(1);
        first.win_level();
        assert!(first.game.save_on_leaving());
        let last = second.game.mode.session.world.content().levels.find("2").unwrap();
        second.game.choose(Choice::StartAt(last, Id::new(0)));
        assert!(second.game.save_on_leaving());

        first.game.follow_other_windows();
        for seat in [&first, &window(&store)] {
            let records = &seat.game.saves.records;
            assert!(records.get("0").best_seconds.is_some() && records.get("2").reached);
            assert_eq!(
                (records.get("old").reached, &*seat.game.menus.warning),
                (start.is_some(), "")
            );
        }
        assert_eq!(first.file("progress.json").starts_with(b"// Mine."), start.is_some());
    }
}

#[test]
fn a_bad_value_in_the_progress_costs_only_itself() {
    let store = Store::memory();
    let text =
        r#"{"levels": {"0": {"reached": true, "best_seconds": "fast"}, "1": {"reachd": true}}}"#;
    store.write("progress.json", text.as_bytes()).unwrap();
    let game = window(&store).game;
    assert!(game.saves.records.get("0").reached);
    for named in [r#""levels.0.best_seconds" cannot be "fast""#, r#"did you mean "reached""#] {
        assert!(game.menus.warning.contains(named), "{}", game.menus.warning);
    }
}
