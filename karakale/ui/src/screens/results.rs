//! How a level went, and how the whole game did.

use karakale_render::{Align, Rect};
use karakale_sim::Tally;
use tilecast_core::vec2;

use super::{Choice, Screens, buttons};
use crate::theme::{ASH, BONE, Capitals, Clock, EMBER, FLAME, IRON, squeezed};
use crate::widgets::Ui;

impl Screens<'_> {
    pub(super) fn results(&self, ui: &mut Ui) -> Option<Choice> {
        let (level, scene) = (self.world.level(), self.world.scene());
        let (progress, name) =
            (scene.progress(), self.world.content().levels.name(scene.setup().level));
        ui.line(ui.theme.caption(), Capitals(self.level_title()));
        ui.heading("LEVEL COMPLETE");
        tallies(ui, [progress.kills, progress.supplies, progress.secrets]);
        if let notes @ Tally { count, total: total @ 1.. } = progress.notes {
            ui.pair("Notes read", format_args!("{count} of {total}"), notes.is_complete());
        }
        let explored = (self.explored.share(level) * 100.0) as u32;
        ui.pair("Explored", format_args!("{explored}%"), explored == 100);
        let seconds = progress.seconds() as u32;
        match self.saves.records.get(name).best_seconds.filter(|best| *best < seconds) {
            Some(best) => {
                ui.pair("Time", format_args!("{}  (best {})", Clock(seconds), Clock(best)), false);
            }
            None => ui.pair("Time", Clock(seconds), false),
        }
        if let Some(par) = level.par_seconds {
            ui.pair("Par", Clock(par), seconds <= par);
        }
        ui.gap(16.0);
        ui.paragraph(&level.debrief, BONE, 220.0);
        ui.gap(16.0);
        buttons(ui, &[("Continue", Choice::NextLevel)])
    }

    pub(super) fn victory(&self, ui: &mut Ui) -> Option<Choice> {
        let (config, scene) = (&self.world.content().config, self.world.scene());
        let won = if self.chapter().is_some() { "the campaign" } else { "this level" };
        let difficulty = &config.difficulties[scene.setup().difficulty].label;
        let run = self.run.unwrap_or_default().after(scene.progress());
        ui.heading_in(ui.theme.heading(54.0), "VICTORY");
        ui.line(ui.theme.plain(18.0), format_args!("You have won {won} on {difficulty}."));
        ui.gap(16.0);
        tallies(ui, [run.kills, run.supplies, run.secrets]);
        ui.pair("Time in all", Clock(run.seconds), false);
        ui.gap(20.0);
        buttons(ui, &[("Back to title", Choice::ToTitle)])
    }
}

/// Kills, supplies and secrets, side by side. One that is complete glows.
fn tallies(ui: &mut Ui, tallies: [Tally; 3]) {
    let (row, theme) = (ui.take(100.0), ui.theme);
    let size = vec2(row.size().x / 3.0 - 10.0 * theme.unit, row.size().y);
    for (index, (name, tally)) in ["KILLS", "SUPPLIES", "SECRETS"].iter().zip(tallies).enumerate() {
        let (tile, Tally { count, total }) = (row.place(size, index as f32 / 2.0, 0.0), tally);
        let is_whole = total > 0 && tally.is_complete();
        theme.socket(ui.canvas, tile, if is_whole { EMBER } else { IRON });
        ui.canvas.text(tile.at(0.5, 0.19), theme.caption().aligned(Align::Centre), name);
        let figure = theme.plain(28.0).aligned(Align::Centre);
        let (at, color) = (tile.at(0.5, 0.5), if is_whole { EMBER } else { BONE });
        if total == 0 {
            ui.canvas.text(at, figure.colored(ASH), "–");
            continue;
        }
        squeezed(
            ui.canvas,
            at,
            figure.colored(color),
            size.x * 0.9,
            format_args!("{count} of {total}"),
        );
        let bar = Rect::around(tile.at(0.5, 0.8), vec2(size.x * 0.76, 9.0 * theme.unit));
        theme.gauge(ui.canvas, bar, count as f32 / total as f32, EMBER.towards(FLAME, 0.4));
    }
    ui.gap(10.0);
}
