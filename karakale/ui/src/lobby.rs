//! What the multiplayer menus show and change, other than settings.

use arrayvec::ArrayString;
use karakale_bot::Skill;
use karakale_content::{Content, Difficulty, Id, Level};
use karakale_net::{Name, PeerId};
use karakale_rules::{MatchSettings, Mode};

use crate::Settings;

/// What a level is called in menus: its title, or else its file's name.
pub(crate) fn level_title(content: &Content, level: Id<Level>) -> &str {
    let title = &content.levels[level].title;
    if title.is_empty() { content.levels.name(level) } else { title }
}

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

#[derive(Debug, Default)]
pub struct Lobby {
    pub setup: MatchSetup,
    pub spectate: bool,
    /// As it is being typed, before it goes into the settings.
    pub name: ArrayString<{ 4 * Settings::NAME_LETTERS }>,
    /// A room still keeps a place for this player.
    pub can_resume: bool,
    /// Why the last thing that was asked for failed, or nothing.
    pub problem: String,

    pub listed: Vec<Listed>,
    pub searching: bool,
    pub page: usize,

    /// The match that is being entered, or was last.
    pub destination: String,
    pub dialling: Dialling,
    /// It ended after it had begun.
    pub was_playing: bool,
    /// It had no seat to give.
    pub was_full: bool,

    /// Empty in a match that nobody can join.
    pub invitation: String,
    /// Whether the invitation reached the clipboard, once it has been asked for.
    pub copied: Option<bool>,
    /// It has no server, and stands still behind its menus.
    pub offline: bool,
    /// The server runs in this program.
    pub hosting: bool,
    pub(crate) guest: Option<(PeerId, Name)>,
}
