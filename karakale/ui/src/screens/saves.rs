//! Loading, saving, downloading and deleting saves.

use std::fmt::{self, Display};

use karakale_render::Rgba;
use karakale_save::{Slot, Summary};
use karakale_settings::Action;

use super::{Choice, Screen, Screens, back, offer};
use crate::SavesView;
use crate::notice::clipped;
use crate::theme::{ASH, BLOOD, Clock, EMBER};
use crate::widgets::Ui;

/// Unreadable files past this many are only counted.
const NAMED_FILES: usize = 3;
const SAVES_PER_PAGE: usize = 6;
const IN_BROWSER: bool = cfg!(target_arch = "wasm32");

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

impl SavesView<'_> {
    /// The row of "Load game" that holds the newest save.
    pub fn first_save_row(&self) -> usize {
        let rows_above = usize::from(self.folders.len() > 1) + usize::from(self.pages() > 1);
        if self.index.newest().is_some() { rows_above } else { 0 }
    }

    fn pages(&self) -> usize {
        self.index.saves().len().div_ceil(SAVES_PER_PAGE)
    }
}

impl Screens<'_> {
    pub(super) fn load(&mut self, ui: &mut Ui) -> Option<Choice> {
        ui.heading("LOAD GAME");
        let SavesView { folders, mut folder, index, .. } = self.saves;
        let has_folders = folders.len() > 1;
        let switched =
            has_folders && ui.choice("Saves of", &mut folder, 0..folders.len(), |it| &folders[it]);
        // Every folder's list is as tall, so that the arrows stay under the pointer.
        let height =
            if has_folders { (SAVES_PER_PAGE + 2) as f32 * Ui::ROW_HEIGHT + 8.0 } else { 0.0 };
        let pressed = ui.at_least(height, |ui| self.save_list(ui, usize::from(has_folders)));

        for file in index.unreadable.iter().take(NAMED_FILES) {
            ui.paragraph(&file.message, BLOOD.towards(EMBER, 0.5), 44.0);
        }
        if let more @ 1.. = index.unreadable.len().saturating_sub(NAMED_FILES) {
            ui.line(ui.theme.plain(15.0).colored(ASH), format_args!("And {more} more."));
        }
        ui.rule(ASH.faded(0.6));
        let open = |screen| index.newest().map(|_| Choice::Open(screen));
        let download = if IN_BROWSER { "Download a save" } else { "Copy a save to Downloads" };
        let rows = [
            ("Open a file", Some(Choice::PickFile)),
            (download, open(Screen::DownloadSave)),
            ("Delete a save", open(Screen::DeleteSave)),
        ];
        let chosen = rows.into_iter().filter_map(|(label, it)| offer(ui, label, it)).last();
        let switch = switched.then_some(Choice::ShowSaveFolder(folder));
        back(ui).or(chosen).or(pressed.map(Choice::Load)).or(switch)
    }

    pub(super) fn download_save(&mut self, ui: &mut Ui) -> Option<Choice> {
        ui.heading(if IN_BROWSER { "DOWNLOAD A SAVE" } else { "COPY A SAVE" });
        let pressed = self.save_list(ui, 0);
        back(ui).or(pressed.map(Choice::DownloadSave))
    }

    pub(super) fn delete_save(&mut self, ui: &mut Ui) -> Option<Choice> {
        ui.heading("DELETE A SAVE");
        let pressed = self.save_list(ui, 0);
        back(ui).or(pressed.map(Choice::DeleteSave))
    }

    /// A page of the saves, the newest first. Returns the one that was pressed.
    fn save_list(&mut self, ui: &mut Ui, rows_above: usize) -> Option<Slot> {
        let pages = self.saves.pages();
        ui.pager(&mut self.forms.page, pages);
        let saves = self.saves.index.saves().skip(self.forms.page * SAVES_PER_PAGE);
        let mut shown = saves.take(SAVES_PER_PAGE);
        let height = if pages > 1 { SAVES_PER_PAGE as f32 * Ui::ROW_HEIGHT } else { 0.0 };
        let pressed =
            ui.at_least(height, |ui| shown.clone().filter(|(slot, _)| self.slot(ui, *slot)).last());
        let focused = ui.focused_row().checked_sub(rows_above + usize::from(pages > 1));
        match pages {
            0 => footnote(ui, ASH, "There are no saves here."),
            _ => details(ui, focused.and_then(|row| shown.nth(row)).map(|(_, save)| save)),
        }
        pressed.map(|(slot, _)| slot)
    }

    pub(super) fn save(&mut self, ui: &mut Ui) -> Option<Choice> {
        ui.heading("SAVE GAME");
        let pressed = Slot::MANUAL.into_iter().filter(|slot| self.slot(ui, *slot)).last();
        match Slot::MANUAL.get(ui.focused_row()).and_then(|slot| self.saves.index.get(*slot)) {
            None => quick_keys(ui),
            save => details(ui, save),
        }
        let back = back(ui);
        pressed.map(Choice::Save).or(back)
    }

    /// Returns whether it was pressed.
    fn slot(&self, ui: &mut Ui, slot: Slot) -> bool {
        let name = clipped::<16>(slot);
        let Some(save) = self.saves.index.get(slot) else { return ui.entry(&name, "Empty", "") };
        let place = clipped::<288>(format_args!("{} · {}", save.level, Clock(save.seconds)));
        let age = clipped::<32>(Ago(self.now.saturating_sub(save.saved_at)));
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
