use karakale::Session;
use karakale_content::{Files, Id};
use karakale_save::{Record, Slot};
use karakale_sim::Outcome;
use karakale_ui::{Choice, Screen};
use tilecast_platform::store::Store;
use tilecast_platform::winit::keyboard::KeyCode::*;

use crate::seat::Seat;

/// Three short levels in two chapters, with all the pages of a story.
fn story() -> Files {
    let mut files = Seat::campaign_files(&["######\n#@s..X\n######"; 3]);
    let page = serde_json::json!({"title": "Once", "text": "Upon a time."});
    let chapter =
        |levels: &[&str]| serde_json::json!({"name": "Test", "text": "On.", "levels": levels});
    let chapters = [chapter(&["0", "1"]), chapter(&["2"])];
    let campaign =
        serde_json::json!({"opening": [page, page], "chapters": chapters, "ending": [page, page]});
    files.insert("config.json", serde_json::json!({"campaign": campaign}).to_string());
    files
}

/// Presses Enter until play or the title, and gives each screen on the way.
fn read_on(seat: &mut Seat) -> Vec<Screen> {
    let turn = || {
        let screen = seat.game.screen().filter(|screen| *screen != Screen::Title)?;
        seat.draw_at_odd_sizes();
        seat.tap(&[Enter]);
        Some(screen)
    };
    std::iter::from_fn(turn).take(20).collect()
}

fn win(seat: &mut Seat) {
    seat.hold(KeyW, 90);
    seat.tap(&[KeyE]);
    seat.wait(40);
}

#[test]
fn the_story_is_told_in_order_and_the_totals_are_of_the_whole_game() {
    use Screen::*;
    let mut seat = Seat::reopened(story(), &Store::memory());
    seat.tap(&[Enter]);
    assert_eq!(read_on(&mut seat), [Difficulty, Opening, Opening, ChapterCard, Briefing]);
    win(&mut seat);
    assert_eq!(read_on(&mut seat), [LevelComplete, Briefing]);
    win(&mut seat);
    assert_eq!(read_on(&mut seat), [LevelComplete, ChapterCard, Briefing]);
    assert_eq!(seat.game.mode.run().unwrap().supplies.total, 2);
    win(&mut seat);
    assert_eq!(read_on(&mut seat), [LevelComplete, Ending, Ending, Victory]);

    seat.tap(&[ArrowDown, Enter, Enter, Escape]);
    assert_eq!(seat.game.screen(), Some(ChapterCard));
}

#[test]
fn leaving_between_levels_comes_back_to_the_same_page() {
    let store = Store::memory();
    let mut seat = Seat::reopened(story(), &store);
    seat.game.play_at_once(Id::new(0));
    win(&mut seat);
    for (screen, level) in [(Screen::LevelComplete, "0"), (Screen::Briefing, "1")] {
        // As after a crash: nothing is saved on the way out.
        let mut next = Seat::reopened(story(), &store);
        next.tap(&[Enter]);
        let status = next.game.status();
        assert_eq!((status.screen, status.level, status.weapon), (Some(screen), level, "shotgun"));
        seat.tap(&[Enter]);
    }
}

#[test]
fn loading_an_earlier_level_keeps_the_later_autosave() {
    let mut seat = Seat::reopened(story(), &Store::memory());
    seat.game.play_at_once(Id::new(0));
    seat.tap(&[KeyW, F5]);
    win(&mut seat);
    seat.tap(&[Enter, Enter, F9]);
    assert_eq!(seat.game.status().level, "0");
    seat.game.choose(Choice::ToTitle);
    seat.game.choose(Choice::Load(Slot::Auto(1)));
    assert_eq!(seat.game.status().level, "1");
}

#[test]
fn chapter_select_offers_the_levels_reached_in_an_earlier_program() {
    let store = Store::memory();
    let mut seat = Seat::reopened(story(), &store);
    seat.game.play_at_once(Id::new(0));
    win(&mut seat);
    seat.tap(&[Enter]);

    let mut seat = Seat::reopened(story(), &store);
    assert_eq!(seat.game.saves.records.get("0").best_seconds, Some(1));
    seat.wait(1);
    seat.tap(&[ArrowDown, ArrowDown, Enter, ArrowRight, ArrowDown, ArrowDown, Enter]);
    assert_eq!(seat.game.screen(), Some(Screen::Title), "the second chapter has only Back");
    seat.tap(&[Enter, ArrowDown, ArrowRight, ArrowDown, ArrowDown, Enter]);
    let (status, setup) = (seat.game.status(), seat.game.mode.session.world.scene().setup());
    assert_eq!(
        (status.screen, status.level, status.weapon),
        (Some(Screen::Briefing), "1", "pistol")
    );
    assert_eq!(
        seat.game.mode.session.world.content().config.difficulties.name(setup.difficulty),
        "hard"
    );
}

#[test]
fn records_of_version_1_open_and_broken_ones_are_kept_aside() {
    let (store, text) = (Store::memory(), include_str!("../fixtures/progress-v1.json"));
    store
        .write("progress.json", format!("\u{feff}{}", text.replace('\n', "\r\n")).as_bytes())
        .unwrap();
    let expected = Record { reached: true, best_seconds: Some(187), most_secrets: 2 };
    assert_eq!(Seat::reopened(story(), &store).game.saves.records.get("toll_road"), expected);

    let newer = br#"{"version": 2, "levels": {"1": {"reached": true, "medal": "gold"}}}"#;
    store.write("progress.json", newer).unwrap();
    let mut seat = Seat::reopened(story(), &store);
    seat.game.play_at_once(Id::new(0));
    assert!(seat.game.saves.records.get("1").reached);
    assert_eq!(store.read("progress.json", 99).unwrap(), newer);

    store.write("progress.json", b"{").unwrap();
    let mut seat = Seat::reopened(story(), &store);
    seat.game.play_at_once(Id::new(0));
    seat.wait(1);
    assert!(seat.game.status().notice.ends_with("It is kept as progress.json.broken1."));
    assert_eq!(store.read("progress.json.broken1", 9).unwrap(), b"{");
}

#[test]
fn play_runs_on_after_the_kill_that_ends_a_level() {
    let mut seat = Seat::playing("######\n#@..g#\n######");
    seat.game.mode.session.world.set_invulnerable(Session::ME, true);
    for frame in 0..2000 {
        if seat.game.mode.session.world.outcome() == Outcome::Playing {
            seat.set(ControlLeft, frame % 2 == 0);
            seat.wait(1);
        }
    }
    seat.wait(140);
    assert_eq!(seat.game.screen(), None);
    seat.wait(20);
    assert_eq!(seat.game.screen(), Some(Screen::LevelComplete));
}
