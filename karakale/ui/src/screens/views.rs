//! What the game lends to the screens: forms to fill in, and state that they only read.

use arrayvec::ArrayString;
use karakale_content::{Difficulty, Id, Level};
use karakale_net::{Name, PeerId};
use karakale_rules::{MatchSettings, Mode, Skill};
use karakale_save::{Records, SaveIndex, Slot};
use karakale_settings::Settings;

/// The match that a host has chosen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MatchSetup {
    pub mode: Mode,
    /// `None` for the first in the mode's rotation.
    pub level: Option<Id<Level>>,
    pub difficulty: Id<Difficulty>,
    /// Bots fill the room up to this many players.
    pub bots: u8,
    pub skill: Skill,
    pub frags: u8,
    pub minutes: u16,
    pub open_to_network: bool,
}

impl Default for MatchSetup {
    fn default() -> Self {
        let MatchSettings { mode, frags, minutes, .. } = MatchSettings::default();
        let (difficulty, skill) = (Id::new(0), Skill::default());
        Self {
            mode,
            level: None,
            difficulty,
            bots: 6,
            skill,
            frags,
            minutes,
            open_to_network: true,
        }
    }
}

/// A room on a server, or a game on the local network.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Listed {
    pub name: String,
    pub detail: String,
    pub players: String,
    pub address: String,
}

/// How far the way into a match has got.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Dialling {
    #[default]
    Calling,
    Greeting,
    /// In bytes.
    Downloading {
        got: usize,
        total: usize,
    },
    Redialling {
        seconds_left: u64,
    },
}

/// What the player has entered in the menus, other than settings.
#[derive(Debug, Default)]
pub struct Forms {
    /// The page of the open screen's story or list.
    pub page: usize,
    /// The difficulty in chapter select. `None` until that has been shown.
    pub difficulty: Option<Id<Difficulty>>,
    pub setup: MatchSetup,
    pub spectate: bool,
    /// The player's name as it is being typed, before it goes into the settings.
    pub name: ArrayString<{ 4 * Settings::NAME_LETTERS }>,
    /// The guest whom the host has picked to kick.
    pub(crate) guest: Option<(PeerId, Name)>,
    /// The page of the list of replays, which is kept while one is watched.
    pub(crate) replays_page: usize,
    /// The replay whose own page is open, by its place in the list.
    pub replay: usize,
}

/// What the multiplayer screens report.
#[derive(Debug, Default)]
pub struct ConnectionStatus {
    /// A room still keeps a place for this player.
    pub can_resume: bool,
    /// Why the last thing that was asked for failed, or nothing.
    pub problem: String,

    pub listed: Vec<Listed>,
    pub searching: bool,

    /// The match that is being entered, or was last.
    pub destination: String,
    pub dialling: Dialling,
    /// The match ended after it had begun.
    pub was_playing: bool,
    /// The match had no seat to give.
    pub was_full: bool,

    /// Empty in a match that nobody can join.
    pub invitation: String,
    /// Whether the invitation reached the clipboard, once it has been asked for.
    pub copied: Option<bool>,
    /// The match has no server, and stands still behind its menus.
    pub offline: bool,
    /// The server runs in this program.
    pub hosting: bool,
}

/// The saves and records of one folder.
#[derive(Clone, Copy)]
pub struct SavesView<'a> {
    pub index: &'a SaveIndex,
    pub records: &'a Records,
    /// Whose saves the program was started with. Empty for the built-in campaign's.
    pub home: &'a str,
    /// The folders that "Load game" can show.
    pub folders: &'a [String],
    /// The one that it shows, by its place in `folders`.
    pub folder: usize,
    /// The last save made or loaded since this try at the level began.
    pub fallback: Option<Slot>,
}
