//! The list of replays, and the page of one of them.

use karakale_replay::{Kind, Summary};
use karakale_sim::TICKS_PER_SECOND;

use super::saves::Ago;
use super::{Choice, Screens, back};
use crate::notice::clipped;
use crate::theme::{ASH, BLOOD, Capitals, Clock};
use crate::widgets::Ui;
use crate::{KEPT_RECORDINGS, ReplayFile};

const FILES_PER_PAGE: usize = 7;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ReplayChoice {
    /// By its place in the list. The rest are of the one that is open.
    Open(usize),
    Watch,
    Keep,
    Download,
    Delete,
}

fn label(kind: Kind) -> &'static str {
    kind.mode().map_or("Single player", |mode| mode.label())
}

/// Returns whether it was pressed.
fn entry(ui: &mut Ui, file: &ReplayFile, now: u64) -> bool {
    let Ok(Summary { about, ticks, .. }) = &file.summary else {
        let name = file.name.rsplit('/').next().unwrap_or_default();
        return ui.entry("Unreadable", &clipped::<48>(name), "");
    };
    let (length, kept) =
        (Clock(ticks / TICKS_PER_SECOND), if file.is_kept { " · kept" } else { "" });
    let detail = clipped::<64>(format_args!("{} · {length}{kept}", label(about.kind)));
    ui.entry(&about.level, &detail, &clipped::<32>(Ago(now.saturating_sub(about.began))))
}

impl Screens<'_> {
    pub(super) fn replay_list(&mut self, ui: &mut Ui) -> Option<Choice> {
        let (files, page) = (self.replays, &mut self.forms.replays_page);
        ui.heading("REPLAYS");
        let pages = files.len().div_ceil(FILES_PER_PAGE);
        ui.pager(page, pages);
        let shown = files.iter().enumerate().skip(*page * FILES_PER_PAGE).take(FILES_PER_PAGE);
        let pressed = shown.filter(|(_, file)| entry(ui, file, self.now)).last();
        if pages > 1 {
            // Every page is as tall as the first, so that the arrows stay under the pointer.
            let unfilled = ((*page + 1) * FILES_PER_PAGE).saturating_sub(files.len());
            ui.gap(unfilled as f32 * Ui::ROW_HEIGHT);
        } else if files.is_empty() {
            ui.gap(24.0);
            ui.paragraph(
                "There are none yet. Play a game or a match, and it will be here.",
                ASH,
                60.0,
            );
            ui.gap(24.0);
        }
        ui.gap(12.0);
        ui.rule(ASH.faded(0.6));
        let pick = ui.button("Open a file").then_some(Choice::PickFile);
        ui.toggle("Record every game", &mut self.settings.record_replays);
        let limit = format_args!("The newest {KEPT_RECORDINGS} stay, and any that you keep.");
        ui.line(ui.theme.plain(15.0).colored(ASH), limit);
        back(ui).or(pick).or(pressed.map(|(index, _)| Choice::Replay(ReplayChoice::Open(index))))
    }

    pub(super) fn replay_page(&self, ui: &mut Ui) -> Option<Choice> {
        let Some(file) = self.replays.get(self.forms.replay) else { return Some(Choice::Back) };
        match &file.summary {
            Ok(Summary { about, ticks, complete, damaged_at }) => {
                let cut = match damaged_at {
                    Some(_) => ", then damaged",
                    None if *complete => "",
                    None => ", cut short",
                };
                ui.heading(Capitals(&about.level));
                ui.pair("Game", label(about.kind), false);
                ui.pair("Length", format_args!("{}{cut}", Clock(ticks / TICKS_PER_SECOND)), false);
                ui.pair("Recorded", Ago(self.now.saturating_sub(about.began)), false);
            }
            Err(cause) => {
                ui.heading("UNREADABLE");
                ui.paragraph(cause, BLOOD, 70.0);
            }
        }
        ui.pair("Size", format_args!("{} KB", file.bytes.div_ceil(1000)), false);
        ui.gap(10.0);
        ui.paragraph(&file.path, ASH, 38.0);
        ui.gap(14.0);
        let watch = (file.summary.is_ok() && ui.button("Watch")).then_some(ReplayChoice::Watch);
        let keep = (!file.is_kept && ui.button("Keep for good")).then_some(ReplayChoice::Keep);
        let label = if cfg!(target_arch = "wasm32") { "Download" } else { "Copy to Downloads" };
        let download = ui.button(label).then_some(ReplayChoice::Download);
        let delete = ui.button("Delete").then_some(ReplayChoice::Delete);
        back(ui).or(watch.or(keep).or(download).or(delete).map(Choice::Replay))
    }
}
