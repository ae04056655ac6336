//! Loading and saving.

use std::cmp::Reverse;
use std::fmt::{self, Display};

use arrayvec::ArrayVec;
use karakale_render::Rgba;
use karakale_save::{Slot, Summary};

use super::{Choice, Screens, back};
use crate::Action;
use crate::notice::clipped;
use crate::theme::{ASH, BLOOD, Clock, EMBER};
use crate::widgets::Ui;

/// Unreadable files past this many are only counted.
const NAMED_FILES: usize = 3;

/// Seconds, as a time in the past.
pub struct Ago(pub u64);

impl Display for Ago {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let units = [(86_400, "day"), (3600, "hour"), (60, "minute")];
        match units.map(|(seconds, unit)| (self.0 / seconds, unit)).iter().find(|it| it.0 > 0) {
            None => f.write_str("just now"),
            Some((1, unit)) => write!(f, "1 {unit} ago"),
            Some((count, unit)) => write!(f, "{count} {unit}s ago"),
        }
    }
}

impl Screens<'_> {
    pub(super) fn load(&self, ui: &mut Ui) -> Option<Choice> {
        let shelf = &self.journal.shelf;
        let mut saves: ArrayVec<_, { Slot::COUNT }> = shelf.saves().collect();
        saves.sort_unstable_by_key(|(_, summary)| Reverse(summary.number));
        ui.heading("LOAD GAME");
        let pressed = saves.iter().filter(|(slot, _)| self.slot(ui, *slot)).last();
        details(ui, saves.get(ui.focused_row()).map(|(_, summary)| *summary));
        for file in shelf.unreadable.iter().take(NAMED_FILES) {
            ui.paragraph(&file.message, BLOOD.towards(EMBER, 0.5), 44.0);
        }
        if let more @ 1.. = shelf.unreadable.len().saturating_sub(NAMED_FILES) {
            ui.line(ui.theme.plain(15.0).colored(ASH), format_args!("And {more} more."));
        }
        let back = back(ui);
        pressed.map(|(slot, _)| Choice::Load(*slot)).or(back)
    }

    pub(super) fn save(&mut self, ui: &mut Ui) -> Option<Choice> {
        ui.heading("SAVE GAME");
        let pressed = Slot::MANUAL.into_iter().filter(|slot| self.slot(ui, *slot)).last();
        match Slot::MANUAL.get(ui.focused_row()).and_then(|slot| self.journal.shelf.get(*slot)) {
            None => quick_keys(ui),
            save => details(ui, save),
        }
        let back = back(ui);
        pressed.map(Choice::Save).or(back)
    }

    /// Returns whether it was pressed.
    fn slot(&self, ui: &mut Ui, slot: Slot) -> bool {
        let name = clipped::<16>(slot);
        let Some(save) = self.journal.shelf.get(slot) else { return ui.entry(&name, "Empty", "") };
        let place = clipped::<288>(format_args!("{} · {}", save.level, Clock(save.seconds)));
        let age = clipped::<32>(Ago(self.journal.now.saturating_sub(save.saved_at)));
        ui.entry(&name, &place, &age)
    }
}

fn details(ui: &mut Ui, save: Option<&Summary>) {
    let Some(Summary { difficulty, health, kills, .. }) = save else {
        return footnote(ui, ASH, "");
    };
    let (count, total) = (kills.count, kills.total);
    footnote(
        ui,
        ASH,
        format_args!("{difficulty}  ·  health {health}  ·  kills {count} of {total}"),
    );
}

fn quick_keys(ui: &mut Ui) {
    let keys = ui.input.keys;
    let [save, load] = [Action::QuickSave, Action::QuickLoad];
    if keys.button(save).and(keys.button(load)).is_none() {
        return footnote(ui, ASH, "");
    }
    let (save, load) = (keys.name(save), keys.name(load));
    footnote(ui, ASH, format_args!("In play, {save} makes a quick save and {load} loads it."));
}

fn footnote(ui: &mut Ui, color: Rgba, text: impl Display) {
    ui.gap(10.0);
    ui.line(ui.theme.plain(16.0).colored(color), text);
    ui.gap(4.0);
}
