//! No ordinary action costs a save, a setting, a record or a replay.

mod folders;
mod storage;
mod transfers;
mod windows;

use karakale_content::Id;
use karakale_save::Slot;
use karakale_ui::Choice;
use tilecast_platform::store::Store;
use tilecast_platform::winit::keyboard::KeyCode::*;

use crate::seat::Seat;

const QUIET: &str = "##########\n#@.......X\n##########";

/// At the title of a campaign of three short levels.
fn window(store: &Store) -> Seat {
    Seat::reopened(Seat::campaign_files(&[QUIET; 3]), store)
}

fn names_in(store: &Store, folder: &str) -> Vec<String> {
    let entries = store.list(folder).unwrap().into_iter();
    entries.map(|entry| entry.name.rsplit('/').next().unwrap().to_owned()).collect()
}

impl Seat {
    fn play_new_game(&mut self, ticks: u32) {
        self.game.play_at_once(Id::new(0));
        self.wait(ticks);
    }

    fn win_level(&mut self) {
        self.hold(KeyW, 200);
        self.tap(&[KeyE]);
        self.wait(40);
    }

    fn quit_to_title(&mut self) {
        self.game.choose(Choice::ToTitle);
    }

    /// The tick at which this choice goes on.
    fn tick_after(&mut self, choice: Choice) -> u32 {
        self.game.choose(choice);
        assert_eq!(self.game.screen(), None, "{}", self.game.status().notice);
        self.game.status().tick
    }

    fn slots(&self) -> Vec<Slot> {
        self.game.saves.index.saves().map(|(slot, _)| slot).collect()
    }
}
