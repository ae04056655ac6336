//! The menus and the pages between levels.

use karakale_content::{Difficulty, Id};
use karakale_render::{Explored, Rgba, TextStyle};
use karakale_sim::{Tally, World};

use crate::Settings;
use crate::theme::{ASH, BLOOD, Capitals, EMBER, SOOT};
use crate::widgets::{Ui, Unit};

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Screen {
    Title,
    Difficulty,
    Settings,
    Controls,
    Briefing,
    Pause,
    Death,
    LevelComplete,
    Victory,
}

/// What the player chose on a screen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Choice {
    Open(Screen),
    Back,
    NewGame(Id<Difficulty>),
    Play,
    Retry,
    NextLevel,
    ToTitle,
    Quit,
}

/// What the screens show and change.
pub struct Screens<'a> {
    pub world: &'a World,
    pub explored: &'a Explored,
    pub settings: &'a mut Settings,
    /// Something that went wrong at start-up, for the title screen.
    pub warning: &'a str,
}

const CONTROLS: [(&str, &str); 11] = [
    ("Move", "W A S D, or ↑ ↓"),
    ("Look", "Mouse, or ← →"),
    ("Fire", "Left click, or Ctrl"),
    ("Use", "E, Space, or right click"),
    ("Reload", "R"),
    ("Change weapon", "1 to 8, or the wheel"),
    ("Map", "M"),
    ("Pause", "Esc"),
    ("Fullscreen", "F11"),
    ("Profiler", "F3"),
    ("Debug view", "F4"),
];

fn buttons(ui: &mut Ui, choices: &[(&str, Choice)]) -> Option<Choice> {
    choices
        .iter()
        .fold(None, |chosen, &(label, choice)| ui.button(label).then_some(choice).or(chosen))
}

impl Screens<'_> {
    pub fn show(&mut self, screen: Screen, ui: &mut Ui) -> Option<Choice> {
        let veil = match screen {
            Screen::Title => SOOT.faded(0.35),
            Screen::Death => Rgba::hex(0x140201).faded(0.72),
            _ => SOOT.faded(0.78),
        };
        ui.canvas.fill(ui.canvas.screen(), veil);
        ui.canvas.vignette(Rgba::BLACK.faded(0.8));
        let (chosen, escape) = match screen {
            Screen::Title => (self.title(ui), None),
            Screen::Difficulty => (self.difficulty(ui), Some(Choice::Back)),
            Screen::Settings => (self.settings(ui), Some(Choice::Back)),
            Screen::Controls => (controls(ui), Some(Choice::Back)),
            Screen::Briefing => (self.briefing(ui), Some(Choice::Play)),
            Screen::Pause => (pause(ui), Some(Choice::Play)),
            Screen::Death => (death(ui), None),
            Screen::LevelComplete => (self.results(ui), None),
            Screen::Victory => (victory(ui), Some(Choice::ToTitle)),
        };
        chosen.or(escape.filter(|_| ui.input.back))
    }

    fn title(&self, ui: &mut Ui) -> Option<Choice> {
        // The middle is left to the view of the castle.
        ui.centre(690.0);
        ui.line(ui.theme.heading(92.0), "KARAKALE");
        ui.gap(-22.0);
        ui.line(TextStyle { spacing: 0.5, ..ui.theme.display(19.0) }, "THE BLACK CASTLE");
        let (style, height) = ui.fit_paragraph(self.warning, 160.0);
        ui.gap(350.0 - height);
        ui.paragraph(self.warning, (style.colored(EMBER), height));
        ui.gap(10.0);
        buttons(
            ui,
            &[
                ("New game", Choice::Open(Screen::Difficulty)),
                ("Settings", Choice::Open(Screen::Settings)),
                ("Controls", Choice::Open(Screen::Controls)),
                ("Quit", Choice::Quit),
            ],
        )
    }

    fn difficulty(&self, ui: &mut Ui) -> Option<Choice> {
        let difficulties = &self.world.content().config.difficulties;
        ui.centre(200.0 + 44.0 * difficulties.len() as f32);
        ui.heading("DIFFICULTY");
        let pressed =
            difficulties.iter().filter(|(_, difficulty)| ui.button(&difficulty.label)).last();
        ui.gap(12.0);
        let back = buttons(ui, &[("Back", Choice::Back)]);
        ui.gap(16.0);
        if let Some(Difficulty { description, .. }) = difficulties.values().nth(ui.focused_row()) {
            let (style, height) = ui.fit_paragraph(description, 60.0);
            ui.paragraph(description, (style.colored(ASH), height));
        }
        pressed.map(|(id, _)| Choice::NewGame(id)).or(back)
    }

    fn settings(&mut self, ui: &mut Ui) -> Option<Choice> {
        let settings = &mut *self.settings;
        ui.centre(470.0);
        ui.heading("SETTINGS");
        ui.slider(
            "Mouse sensitivity",
            &mut settings.sensitivity,
            Settings::SENSITIVITY,
            0.05,
            Unit::Plain,
        );
        ui.toggle("Invert look", &mut settings.invert_look);
        ui.slider(
            "Field of view",
            &mut settings.field_of_view,
            Settings::FIELD_OF_VIEW,
            1.0,
            Unit::Degrees,
        );
        ui.slider(
            "Render scale",
            &mut settings.render_scale,
            Settings::RENDER_SCALE,
            0.05,
            Unit::Percent,
        );
        ui.toggle("Fullscreen", &mut settings.fullscreen);
        ui.toggle("Show frame rate", &mut settings.show_frame_rate);
        ui.slider("Volume", &mut settings.volume, Settings::VOLUME, 0.05, Unit::Percent);
        ui.gap(20.0);
        buttons(ui, &[("Back", Choice::Back)])
    }

    fn briefing(&self, ui: &mut Ui) -> Option<Choice> {
        let level = self.world.level();
        let fitted = ui.fit_paragraph(&level.briefing, 330.0);
        ui.centre(180.0 + fitted.1 + 28.0 * level.objectives.len() as f32);
        ui.heading(Capitals(&level.title));
        ui.paragraph(&level.briefing, fitted);
        ui.gap(20.0);
        for objective in &level.objectives {
            ui.line(ui.theme.plain(20.0).colored(EMBER), format_args!("◆ {}", objective.text));
        }
        ui.gap(28.0);
        buttons(ui, &[("Begin", Choice::Play)])
    }

    fn results(&self, ui: &mut Ui) -> Option<Choice> {
        const WIDTH: f32 = 320.0;
        let (level, progress) = (self.world.level(), self.world.scene().progress());
        let fitted = ui.fit_paragraph(&level.debrief, 220.0);
        ui.centre(420.0 + fitted.1);
        ui.line(ui.theme.heading(18.0).colored(ASH), Capitals(&level.title));
        ui.heading("LEVEL COMPLETE");
        let tallies = [
            ("Kills", progress.kills),
            ("Supplies", progress.supplies),
            ("Notes", progress.notes),
            ("Secrets", progress.secrets),
        ];
        for (name, tally @ Tally { count, total }) in tallies {
            if total > 0 {
                ui.pair(WIDTH, name, format_args!("{count} of {total}"), tally.is_complete());
            }
        }
        let (explored, seconds) =
            ((self.explored.share(level) * 100.0) as u32, progress.seconds() as u32);
        ui.pair(WIDTH, "Explored", format_args!("{explored}%"), explored == 100);
        ui.pair(WIDTH, "Time", format_args!("{}:{:02}", seconds / 60, seconds % 60), false);
        ui.gap(20.0);
        ui.paragraph(&level.debrief, fitted);
        ui.gap(24.0);
        buttons(ui, &[("Continue", Choice::NextLevel)])
    }
}

fn controls(ui: &mut Ui) -> Option<Choice> {
    ui.centre(540.0);
    ui.heading("CONTROLS");
    for (action, keys) in CONTROLS {
        ui.pair(500.0, action, keys, false);
    }
    ui.gap(14.0);
    ui.line(
        ui.theme.plain(15.0).colored(ASH),
        "Keys go by their place, so on AZERTY you move with Z Q S D.",
    );
    ui.gap(20.0);
    buttons(ui, &[("Back", Choice::Back)])
}

fn pause(ui: &mut Ui) -> Option<Choice> {
    ui.centre(320.0);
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

fn death(ui: &mut Ui) -> Option<Choice> {
    ui.centre(220.0);
    ui.line(ui.theme.heading(60.0).colored(BLOOD), "YOU HAVE FALLEN");
    ui.rule();
    buttons(ui, &[("Try again", Choice::Retry), ("Quit to title", Choice::ToTitle)])
}

fn victory(ui: &mut Ui) -> Option<Choice> {
    ui.centre(220.0);
    ui.heading("VICTORY");
    ui.line(ui.theme.plain(19.0), "That was the last level.");
    ui.gap(28.0);
    buttons(ui, &[("Back to title", Choice::ToTitle)])
}
