//! The pages of a single-player game.

use karakale_content::Difficulty;
use karakale_sim::Tally;

use super::{Choice, Screen, Screens, WIDE, back, buttons};
use crate::theme::{ASH, BLOOD, BONE, Capitals, Clock, EMBER};
use crate::widgets::Ui;

impl Screens<'_> {
    pub(super) fn difficulty(&self, ui: &mut Ui) -> Option<Choice> {
        let difficulties = &self.world.content().config.difficulties;
        ui.heading("DIFFICULTY");
        let pressed =
            difficulties.iter().filter(|(_, difficulty)| ui.button(&difficulty.label)).last();
        let back = back(ui);
        let focused = difficulties.values().nth(ui.focused_row());
        ui.gap(6.0);
        ui.line(
            ui.theme.plain(15.0).colored(ASH),
            focused.map_or("", |Difficulty { description, .. }| description),
        );
        pressed.map(|(id, _)| Choice::NewGame(id)).or(back)
    }

    pub(super) fn briefing(&self, ui: &mut Ui) -> Option<Choice> {
        let level = self.world.level();
        ui.heading(Capitals(&level.title));
        ui.paragraph(&level.briefing, BONE, 330.0);
        ui.gap(16.0);
        for objective in &level.objectives {
            ui.line(ui.theme.plain(19.0).colored(EMBER), format_args!("◆ {}", objective.text));
        }
        ui.gap(20.0);
        buttons(ui, &[("Begin", Choice::Play)])
    }

    pub(super) fn results(&self, ui: &mut Ui) -> Option<Choice> {
        let (level, progress) = (self.world.level(), self.world.scene().progress());
        ui.line(ui.theme.caption(), Capitals(&level.title));
        ui.heading("LEVEL COMPLETE");
        let tallies = [
            ("Kills", progress.kills),
            ("Supplies", progress.supplies),
            ("Notes", progress.notes),
            ("Secrets", progress.secrets),
        ];
        for (name, tally @ Tally { count, total }) in tallies {
            if total > 0 {
                ui.pair(name, format_args!("{count} of {total}"), tally.is_complete());
            }
        }
        let explored = (self.explored.share(level) * 100.0) as u32;
        ui.pair("Explored", format_args!("{explored}%"), explored == 100);
        ui.pair("Time", Clock(progress.seconds() as u32), false);
        ui.gap(16.0);
        ui.paragraph(&level.debrief, BONE, 220.0);
        ui.gap(16.0);
        buttons(ui, &[("Continue", Choice::NextLevel)])
    }

    pub(super) fn victory(&self, ui: &mut Ui) -> Option<Choice> {
        let (config, setup) = (&self.world.content().config, self.world.scene().setup());
        let in_campaign = config.campaign.levels().any(|level| level == setup.level);
        let won = if in_campaign { "the campaign" } else { "this level" };
        let difficulty = &config.difficulties[setup.difficulty].label;
        ui.heading_in(ui.theme.heading(54.0), "VICTORY");
        ui.line(ui.theme.plain(18.0), format_args!("You have won {won} on {difficulty}."));
        ui.gap(20.0);
        buttons(ui, &[("Back to title", Choice::ToTitle)])
    }
}

pub(super) fn pause(ui: &mut Ui) -> Option<Choice> {
    ui.heading("PAUSED");
    buttons(
        ui,
        &[
            ("Resume", Choice::Play),
            ("Settings", Choice::Open(Screen::Settings)),
            ("Controls", Choice::Open(Screen::Controls)),
            ("Restart level", Choice::Retry),
            ("Quit to title", Choice::ToTitle),
        ],
    )
}

pub(super) fn death(ui: &mut Ui) -> Option<Choice> {
    ui.column(
        (ui.theme.area.centre().x, WIDE),
        |_, _| {},
        |ui| {
            ui.heading_in(ui.theme.heading(54.0).colored(BLOOD), "YOU HAVE FALLEN");
            buttons(ui, &[("Try again", Choice::Retry), ("Quit to title", Choice::ToTitle)])
        },
    )
}
