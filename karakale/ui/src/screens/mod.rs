//! The menus and the pages between levels.

mod campaign;
mod chapters;
mod in_match;
mod multiplayer;
mod options;
mod replays;
mod results;
mod saves;
mod setup;
mod story;
mod title;
mod views;

use karakale_content::{Difficulty, Id, Level};
use karakale_net::Control;
use karakale_render::{Explored, Rgba, TextStyle};
use karakale_save::{Run, Slot};
use karakale_settings::Settings;
use karakale_sim::World;

pub use self::options::reset_settings_page;
pub use self::replays::ReplayChoice;
pub use self::saves::Ago;
pub use self::views::{ConnectionStatus, Dialling, Forms, Listed, MatchSetup, SavesView};
use crate::theme::{IRON, SOOT};
use crate::widgets::Ui;
use crate::{MatchView, ReplayFile};

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Screen {
    Title,
    Difficulty,
    Chapters,
    Load,
    Save,
    DownloadSave,
    DeleteSave,
    Settings,
    Controls,
    Opening,
    ChapterCard,
    Briefing,
    Pause,
    Death,
    LevelComplete,
    Ending,
    Victory,
    Multiplayer,
    BotSetup,
    HostSetup,
    Join,
    Rooms,
    LanGames,
    Name,
    Connecting,
    Disconnected,
    MatchMenu,
    HostControls,
    Replays,
    ReplayPage,
    /// The player, whose controls are a [`Transport`](crate::Transport).
    Replay,
}

/// What the player chose on a screen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Choice {
    Open(Screen),
    Back,
    NewGame(Id<Difficulty>),
    StartAt(Id<Level>, Id<Difficulty>),
    NextPage,
    SkipPages,
    Save(Slot),
    Load(Slot),
    /// Loads the newest save.
    Continue,
    DownloadSave(Slot),
    DeleteSave(Slot),
    /// By its place in [`SavesView::folders`].
    ShowSaveFolder(usize),
    /// Asks for a save or a replay from among the player's own files.
    PickFile,
    /// Goes on to the file that they have picked or dropped.
    UseOpenedFile,
    Play,
    Retry,
    NextLevel,
    /// One page of them, counted from 0.
    ResetSettings(usize),
    ResetControls,
    ToTitle,
    Quit,
    Match(MatchChoice),
    Replay(ReplayChoice),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum MatchChoice {
    FightBots,
    Host,
    QuickPlay,
    JoinRoom,
    CreateRoom,
    /// By its place in [`ConnectionStatus::listed`].
    JoinListed(usize),
    Refresh,
    /// Enters the last match again.
    Rejoin {
        spectate: bool,
    },
    /// Goes from a seat to the spectators, or back.
    ChangeSeat {
        spectate: bool,
    },
    /// Goes back to a room that still keeps a place for the player.
    ResumeVisit,
    /// Takes the name that has been typed into [`Forms::name`].
    SetName,
    Control(Control),
    CopyInvitation,
    Leave,
}

/// What one frame's screen is drawn from. Widgets edit `settings` and `forms` in place. Every other
/// change is returned as a [`Choice`].
pub struct Screens<'a> {
    pub settings: &'a mut Settings,
    pub forms: &'a mut Forms,
    pub world: &'a World,
    pub explored: &'a Explored,
    /// `None` unless a single-player game is under way.
    pub run: Option<Run>,
    /// The match that goes on behind the menu.
    pub in_match: Option<MatchView<'a>>,
    pub saves: SavesView<'a>,
    pub connection: &'a ConnectionStatus,
    /// The newest first.
    pub replays: &'a [ReplayFile],
    /// Something that went wrong at start-up, for the title screen.
    pub warning: &'a str,
    /// When the screen was opened, in seconds since 1970.
    pub now: u64,
}

/// In units.
const NARROW: f32 = 380.0;
const WIDE: f32 = 600.0;

fn buttons(ui: &mut Ui, choices: &[(&str, Choice)]) -> Option<Choice> {
    choices
        .iter()
        .fold(None, |chosen, &(label, choice)| ui.button(label).then_some(choice).or(chosen))
}

/// A button that is dim, and takes no focus, while it has no `choice` to offer.
fn offer(ui: &mut Ui, label: &str, choice: Option<Choice>) -> Option<Choice> {
    if choice.is_none() {
        let (rect, style) = (ui.take(Ui::ROW_HEIGHT), ui.theme.heading(22.0));
        ui.canvas.text(rect.centre(), TextStyle { spacing: 0.03, color: IRON, ..style }, label);
    }
    choice.filter(|_| ui.button(label))
}

fn back(ui: &mut Ui) -> Option<Choice> {
    ui.gap(8.0);
    buttons(ui, &[("Back", Choice::Back)])
}

impl Screens<'_> {
    pub fn show(&mut self, screen: Screen, ui: &mut Ui) -> Option<Choice> {
        let veil = match screen {
            Screen::Title | Screen::Opening | Screen::Ending | Screen::ChapterCard => Rgba::CLEAR,
            Screen::Death => Rgba::hex(0x140201).faded(0.72),
            // The player stands with their nose to the exit, which is no picture.
            Screen::LevelComplete => SOOT.faded(0.85),
            _ => SOOT.faded(0.4),
        };
        ui.canvas.fill(ui.canvas.screen(), veil);
        ui.canvas.vignette(Rgba::BLACK.faded(0.7));
        let (back, leave) = (Some(Choice::Back), Some(Choice::Match(MatchChoice::Leave)));
        let (story, skip) = (&self.world.content().config.campaign, Some(Choice::SkipPages));
        let (chosen, escape) = match screen {
            Screen::Title => (self.title(ui), None),
            Screen::Difficulty => (ui.tablet(480.0, |ui| self.difficulty(ui)), back),
            Screen::Chapters => (ui.tablet(660.0, |ui| self.chapters(ui)), back),
            Screen::Load => (ui.tablet(660.0, |ui| self.load(ui)), back),
            Screen::Save => (ui.tablet(660.0, |ui| self.save(ui)), back),
            Screen::DownloadSave => (ui.tablet(660.0, |ui| self.download_save(ui)), back),
            Screen::DeleteSave => (ui.tablet(660.0, |ui| self.delete_save(ui)), back),
            Screen::Opening => (self.story(ui, &story.opening), skip),
            Screen::ChapterCard => (self.chapter_card(ui), skip),
            Screen::Ending => (self.story(ui, &story.ending), skip),
            Screen::Settings => (ui.tablet(WIDE, |ui| self.settings(ui)), back),
            Screen::Controls => (ui.tablet(760.0, |ui| self.controls(ui)), back),
            Screen::Briefing => (ui.tablet(WIDE, |ui| self.briefing(ui)), Some(Choice::Play)),
            Screen::Pause => (ui.tablet(NARROW, |ui| self.pause(ui)), Some(Choice::Play)),
            Screen::Death => (self.death(ui), None),
            Screen::LevelComplete => (ui.tablet(520.0, |ui| self.results(ui)), None),
            Screen::Victory => (ui.tablet(520.0, |ui| self.victory(ui)), Some(Choice::ToTitle)),
            Screen::Multiplayer => (ui.tablet(480.0, |ui| self.multiplayer(ui)), back),
            Screen::BotSetup => (ui.tablet(540.0, |ui| self.setup(ui, false)), back),
            Screen::HostSetup => (ui.tablet(540.0, |ui| self.setup(ui, true)), back),
            Screen::Join => (ui.tablet(WIDE, |ui| self.join(ui)), back),
            Screen::Rooms => (ui.tablet(700.0, |ui| self.listing(ui, false)), back),
            Screen::LanGames => (ui.tablet(700.0, |ui| self.listing(ui, true)), back),
            Screen::Name => (ui.tablet(480.0, |ui| self.name(ui)), back),
            Screen::Connecting => (ui.tablet(480.0, |ui| self.connecting(ui)), leave),
            Screen::Disconnected => (ui.tablet(540.0, |ui| self.disconnected(ui)), back),
            Screen::MatchMenu => (ui.tablet(480.0, |ui| self.match_menu(ui)), Some(Choice::Play)),
            Screen::HostControls => (ui.tablet(540.0, |ui| self.host_controls(ui)), back),
            Screen::Replays => (ui.tablet(700.0, |ui| self.replay_list(ui)), back),
            Screen::ReplayPage => (ui.tablet(540.0, |ui| self.replay_page(ui)), back),
            Screen::Replay => (None, back),
        };
        chosen.or(escape.filter(|_| ui.input.back))
    }
}
