//! A browser's storage, which answers later and may refuse.

use std::io;

use karakale_ui::{ReplayChoice, Screen};

use super::*;

impl Seat {
    /// Answers every change that is waiting, as the page does.
    fn hear_storage(&mut self, accepts: bool) {
        let store = self.game.store().clone();
        for change in store.take_changes(true) {
            let outcome = if accepts { Ok(()) } else { Err(io::Error::other("it is full")) };
            store.settle(change.id, outcome).into_iter().for_each(|it| self.game.note_failure(it));
        }
        self.wait(1);
    }
}

fn playing_in_a_tab() -> Seat {
    let mut seat = window(&Store::mirror());
    seat.game.record_replays();
    seat.play_new_game(150);
    seat.hear_storage(true);
    seat
}

#[test]
fn a_save_is_announced_and_listed_only_if_it_is_stored() {
    let mut seat = playing_in_a_tab();
    seat.tap(&[F5, KeyW]);
    assert_eq!(seat.game.status().notice, "");
    seat.hear_storage(false);
    assert!(seat.game.status().notice.starts_with("Cannot write saves/quick.sav: it is full."));
    assert_eq!(seat.slots(), []);
    seat.tap(&[F5]);
    seat.hear_storage(true);
    assert_eq!((seat.game.status().notice, seat.slots()), ("Quick save made.", vec![Slot::QUICK]));
}

#[test]
fn refused_autosaves_are_told_of_once_and_go_on_in_the_same_slot() {
    let mut seat = playing_in_a_tab();
    let mut told = Vec::new();
    for accepts in [true, false, false, true] {
        seat.wait(900);
        seat.hear_storage(accepts);
        told.push(!seat.game.status().notice.is_empty());
    }
    assert_eq!((told, seat.slots()), (vec![false, true, false, false], vec![Slot::Auto(1)]));
}

#[test]
fn leaving_waits_for_the_save_and_asks_if_it_is_refused() {
    for accepts in [true, false] {
        let mut seat = playing_in_a_tab();
        seat.tap(&[Escape, ArrowUp, Enter, KeyW]);
        assert_eq!(seat.game.screen(), Some(Screen::Pause));
        seat.hear_storage(accepts);
        if !accepts {
            seat.agree_to("The game is not saved");
        }
        assert_eq!((seat.game.screen(), seat.slots().len()), (Some(Screen::Title), accepts.into()));
    }
}

#[test]
fn a_replay_that_cannot_be_kept_for_good_stays_as_it_was() {
    let mut seat = playing_in_a_tab();
    seat.quit_to_title();
    (0..2).for_each(|_| seat.hear_storage(true));
    let before = names_in(seat.game.store(), "replays");
    seat.game.choose(Choice::Open(Screen::Replays));
    for accepts in [false, true] {
        seat.game.choose(Choice::Replay(ReplayChoice::Open(0)));
        seat.game.choose(Choice::Replay(ReplayChoice::Keep));
        seat.hear_storage(accepts);
        assert_eq!(seat.game.status().notice.starts_with("This replay stays"), accepts);
        let name = if accepts { before[0].replace("auto", "kept") } else { before[0].clone() };
        assert_eq!(names_in(seat.game.store(), "replays"), [name]);
    }
}
