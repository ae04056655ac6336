//! Whatever discards something asks first.

use karakale_content::Files;
use karakale_net::Control;
use karakale_rules::Mode;
use karakale_ui::{Choice, MatchChoice, Screen};
use tilecast_core::vec2;
use tilecast_platform::input::Button;
use tilecast_platform::winit::event::MouseButton;
use tilecast_platform::winit::keyboard::KeyCode::*;

use crate::seat::Seat;
use crate::table::until;

const QUIET: &str = "##########\n#@.......X\n##########";

impl Seat {
    /// Checks what is being asked, and agrees to it.
    #[track_caller]
    pub fn agree_to(&mut self, question: &str) {
        self.wait(1);
        assert_eq!(self.game.status().question, question);
        self.tap(&[ArrowDown, Enter]);
    }

    fn left_click(&mut self) {
        for down in [true, false] {
            self.game.controls.input.set(Button::Mouse(MouseButton::Left), down);
            self.wait(1);
        }
    }
}

/// Paused, some way past a quick save.
fn with_unsaved_play() -> Seat {
    let mut seat = Seat::playing(QUIET);
    seat.tap(&[F5]);
    seat.hold(KeyW, 30);
    seat.tap(&[Escape]);
    seat
}

#[test]
fn no_run_of_quick_clicks_anywhere_in_the_pause_menu_loses_play() {
    let mut seat = with_unsaved_play();
    seat.resize([240, 180]);
    let (column, mut asked) = (seat.game.status().column, 0);
    // From "Load game" to "Restart level".
    for y in (88..126).step_by(4) {
        seat.game.choose(Choice::Open(Screen::Pause));
        seat.game.controls.point_at(vec2(120.0, y as f32));
        for _ in 0..4 {
            seat.left_click();
            asked += u32::from(!seat.game.status().question.is_empty());
            seat.wait(20);
        }
        assert!(seat.game.status().column >= column, "clicks at {y} lost the play");
    }
    assert!(asked > 0);
}

#[test]
fn a_click_after_a_moment_agrees() {
    let mut seat = with_unsaved_play();
    seat.resize([240, 180]);
    let column = seat.game.status().column;
    seat.game.request(Choice::Retry);
    seat.game.controls.point_at(vec2(120.0, 107.0));
    seat.left_click();
    seat.wait(40);
    assert_eq!(seat.game.status().question, "Restart the level?");
    seat.left_click();
    assert!(seat.game.screen().is_none() && seat.game.status().column < column);
}

#[test]
fn enter_again_and_escape_both_cancel() {
    let mut seat = with_unsaved_play();
    let tick = seat.game.status().tick;
    seat.tap(&[ArrowDown, ArrowDown, Enter]);
    for key in [Enter, Escape] {
        seat.tap(&[Enter]);
        assert_eq!(seat.game.status().question, "Load this save?");
        seat.tap(&[key]);
        let status = seat.game.status();
        assert_eq!((status.screen, status.question, status.tick), (Some(Screen::Load), "", tick));
    }
    seat.tap(&[Enter]);
    seat.agree_to("Load this save?");
    assert!(seat.game.screen().is_none() && seat.game.status().tick < tick);
}

#[test]
fn only_a_full_slot_asks() {
    let mut seat = Seat::playing(QUIET);
    let (name, to_first_slot) = ("saves/slot-1.sav", [ArrowDown, Enter, Enter]);
    seat.tap(&[Escape]);
    seat.tap(&to_first_slot);
    assert_eq!(seat.game.status().notice, "Saved in Slot 1.");
    let before = seat.file(name);
    seat.tap(&to_first_slot);
    assert!(seat.file(name) == before);
    seat.agree_to("Replace Slot 1?");
    assert!(seat.game.screen() == Some(Screen::Pause) && seat.file(name) != before);
}

#[test]
fn closing_the_window_asks_only_if_the_game_cannot_be_saved() {
    assert!(with_unsaved_play().game.request_quit());
    let mut seat = with_unsaved_play();
    seat.game.store().set_room(0);
    assert!(!seat.game.request_quit());
    seat.wait(40);
    assert_eq!(seat.game.status().question, "The game is not saved");
    assert!(seat.game.request_quit());
}

#[test]
fn a_host_is_asked_before_a_match_or_the_server_ends() {
    let mut seat = Seat::named("Ada", Files::builtin());
    seat.game.play_match_at_once(MatchChoice::Host);
    until([&mut seat], "the match", |[seat]| seat.is_in_match());
    let restart = Control::Restart { mode: Mode::GunRace, level: None };
    seat.game.request(Choice::Match(MatchChoice::Control(restart)));
    assert_eq!(seat.game.status().question, "Start a new match?");
    seat.tap(&[Enter, ArrowUp, Enter]);
    assert!(seat.game.status().in_match.is_some());
    seat.tap(&[Escape]);
    assert!(!seat.game.request_quit() && !seat.game.request_quit());
    assert_eq!(seat.game.status().question, "Stop the server?");
    seat.game.request(Choice::Match(MatchChoice::Leave));
    seat.agree_to("Stop the server?");
    assert!(seat.game.status().in_match.is_none());
}
