//! The menus and the pages between levels.

mod campaign;
mod in_match;
mod multiplayer;
mod options;
mod setup;
mod title;

use karakale_content::{Difficulty, Id};
use karakale_net::Control;
use karakale_render::{Explored, Rgba};
use karakale_sim::World;

use crate::theme::SOOT;
use crate::widgets::Ui;
use crate::{Contest, Lobby, Settings};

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
    Multiplayer,
    BotSetup,
    HostSetup,
    Join,
    Rooms,
    LanGames,
    Connecting,
    Disconnected,
    MatchMenu,
    HostControls,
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
    Match(MatchChoice),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum MatchChoice {
    FightBots,
    Host,
    QuickPlay,
    JoinRoom,
    CreateRoom,
    /// By its place in the lobby's list.
    JoinListed(usize),
    Refresh,
    /// Enters the last match again.
    Rejoin {
        spectate: bool,
    },
    Control(Control),
    CopyInvitation,
    Leave,
}

/// What the screens show and change.
pub struct Screens<'a> {
    pub world: &'a World,
    pub explored: &'a Explored,
    pub settings: &'a mut Settings,
    pub lobby: &'a mut Lobby,
    /// The match that goes on behind the menu.
    pub contest: Option<Contest<'a>>,
    /// Something that went wrong at start-up, for the title screen.
    pub warning: &'a str,
}

/// In units.
const NARROW: f32 = 380.0;
const WIDE: f32 = 600.0;

fn buttons(ui: &mut Ui, choices: &[(&str, Choice)]) -> Option<Choice> {
    choices
        .iter()
        .fold(None, |chosen, &(label, choice)| ui.button(label).then_some(choice).or(chosen))
}

fn back(ui: &mut Ui) -> Option<Choice> {
    ui.gap(8.0);
    buttons(ui, &[("Back", Choice::Back)])
}

impl Screens<'_> {
    pub fn show(&mut self, screen: Screen, ui: &mut Ui) -> Option<Choice> {
        let veil = match screen {
            Screen::Title => Rgba::CLEAR,
            Screen::Death => Rgba::hex(0x140201).faded(0.72),
            // The player stands with their nose to the exit, which is no picture.
            Screen::LevelComplete => SOOT.faded(0.85),
            _ => SOOT.faded(0.4),
        };
        ui.canvas.fill(ui.canvas.screen(), veil);
        ui.canvas.vignette(Rgba::BLACK.faded(0.7));
        let (back, leave) = (Some(Choice::Back), Some(Choice::Match(MatchChoice::Leave)));
        let (chosen, escape) = match screen {
            Screen::Title => (self.title(ui), None),
            Screen::Difficulty => (ui.tablet(480.0, |ui| self.difficulty(ui)), back),
            Screen::Settings => (ui.tablet(WIDE, |ui| self.settings(ui)), back),
            Screen::Controls => (ui.tablet(520.0, options::controls), back),
            Screen::Briefing => (ui.tablet(WIDE, |ui| self.briefing(ui)), Some(Choice::Play)),
            Screen::Pause => (ui.tablet(NARROW, campaign::pause), Some(Choice::Play)),
            Screen::Death => (campaign::death(ui), None),
            Screen::LevelComplete => (ui.tablet(520.0, |ui| self.results(ui)), None),
            Screen::Victory => (ui.tablet(520.0, |ui| self.victory(ui)), Some(Choice::ToTitle)),
            Screen::Multiplayer => (ui.tablet(480.0, |ui| self.multiplayer(ui)), back),
            Screen::BotSetup => (ui.tablet(540.0, |ui| self.setup(ui, false)), back),
            Screen::HostSetup => (ui.tablet(540.0, |ui| self.setup(ui, true)), back),
            Screen::Join => (ui.tablet(WIDE, |ui| self.join(ui)), back),
            Screen::Rooms => (ui.tablet(700.0, |ui| self.listing(ui, false)), back),
            Screen::LanGames => (ui.tablet(700.0, |ui| self.listing(ui, true)), back),
            Screen::Connecting => (ui.tablet(480.0, |ui| self.connecting(ui)), leave),
            Screen::Disconnected => (ui.tablet(540.0, |ui| self.disconnected(ui)), back),
            Screen::MatchMenu => (ui.tablet(480.0, |ui| self.match_menu(ui)), Some(Choice::Play)),
            Screen::HostControls => (ui.tablet(540.0, |ui| self.host_controls(ui)), back),
        };
        chosen.or(escape.filter(|_| ui.input.back))
    }
}
