//! The pages of a single-player game.

use karakale_content::{Chapter, Difficulty};
use karakale_sim::Outcome;

use super::{Choice, Screen, Screens, WIDE, back, buttons, offer};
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
        if let Some((chapter, place)) = self.chapter().filter(|(it, _)| !it.name.is_empty()) {
            let (name, count) = (Capitals(&chapter.name), chapter.levels.len());
            ui.line(ui.theme.caption(), format_args!("{name}  ·  {} OF {count}", place + 1));
        }
        ui.heading(Capitals(self.level_title()));
        ui.paragraph(&level.briefing, BONE, 330.0);
        ui.gap(16.0);
        for objective in &level.objectives {
            ui.line(ui.theme.plain(19.0).colored(EMBER), format_args!("◆ {}", objective.text));
        }
        ui.gap(20.0);
        buttons(ui, &[("Begin", Choice::Play)])
    }

    pub(super) fn level_title(&self) -> &str {
        self.world.content().level_title(self.world.scene().setup().level)
    }

    /// The chapter that the level is in, and its place there.
    pub(super) fn chapter(&self) -> Option<(&Chapter, usize)> {
        let level = self.world.scene().setup().level;
        self.world.content().config.campaign.chapters.iter().find_map(|chapter| {
            Some((chapter, chapter.levels.iter().position(|other| *other == level)?))
        })
    }

    pub(super) fn pause(&self, ui: &mut Ui) -> Option<Choice> {
        let can_save = self.world.outcome() != Outcome::Defeat;
        ui.line(ui.theme.caption(), Capitals(self.level_title()));
        ui.heading("PAUSED");
        let rows = [
            ("Resume", Some(Choice::Play)),
            ("Save game", can_save.then_some(Choice::Open(Screen::Save))),
            ("Load game", Some(Choice::Open(Screen::Load))),
            ("Settings", Some(Choice::Open(Screen::Settings))),
            ("Controls", Some(Choice::Open(Screen::Controls))),
            ("Restart level", Some(Choice::Retry)),
            ("Quit to title", Some(Choice::ToTitle)),
        ];
        rows.into_iter().filter_map(|(label, it)| offer(ui, label, it)).last()
    }

    pub(super) fn death(&self, ui: &mut Ui) -> Option<Choice> {
        let index = self.saves.index;
        let fallback = self.saves.fallback.and_then(|slot| Some((slot, index.get(slot)?)));
        ui.column(
            (ui.theme.area.centre().x, WIDE),
            |_, _| {},
            |ui| {
                ui.heading_in(ui.theme.heading(54.0).colored(BLOOD), "YOU HAVE FALLEN");
                let back = fallback.filter(|(_, save)| {
                    ui.button(format_args!("Back to the save at {}", Clock(save.seconds)))
                });
                let rows = [
                    ("Restart level", Some(Choice::Retry)),
                    ("Load game", Some(Choice::Open(Screen::Load))),
                    ("Quit to title", Some(Choice::ToTitle)),
                ];
                let chosen = rows.into_iter().filter_map(|(label, it)| offer(ui, label, it)).last();
                back.map(|(slot, _)| Choice::Load(slot)).or(chosen)
            },
        )
    }
}
