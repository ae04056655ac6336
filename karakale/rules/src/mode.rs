//! The kinds of match.

use std::fmt;
use std::str::FromStr;

use arrayvec::ArrayVec;
use karakale_content::limits::MAX_LIST;
use karakale_content::{Config, Content, Id, Level, WeaponType};
use karakale_sim::Terms;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Mode {
    #[default]
    Deathmatch,
    GunRace,
    TeamDeathmatch,
    Coop,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is no mode {0:?}: choose deathmatch, gunrace, teams or coop")]
pub struct UnknownMode(String);

impl Mode {
    pub const ALL: [Self; 4] = [Self::Deathmatch, Self::GunRace, Self::TeamDeathmatch, Self::Coop];

    /// For command lines and files.
    pub fn name(self) -> &'static str {
        ["deathmatch", "gunrace", "teams", "coop"][self as usize]
    }

    /// For menus.
    pub fn label(self) -> &'static str {
        ["Deathmatch", "Gun race", "Team deathmatch", "Co-op"][self as usize]
    }

    pub fn description(self) -> &'static str {
        match self {
            Self::Deathmatch => "Everyone against everyone. The most kills win.",
            Self::GunRace => "Each kill hands you the next weapon. A kill with the last one wins.",
            Self::TeamDeathmatch => "Red against Blue. You cannot hurt your own side.",
            Self::Coop => "Fight through the campaign together.",
        }
    }

    /// How the simulation plays a level in this mode.
    pub fn terms(self) -> Terms {
        let is_race = self == Self::GunRace;
        Terms { versus: self != Self::Coop, endless_ammunition: is_race, health_only: is_race }
    }

    /// Whether a round on this level can come to an end.
    pub fn suits(self, level: &Level) -> bool {
        self != Self::Coop || level.exit.is_some() || !level.enemies.is_empty()
    }

    /// The arenas, or for co-op the campaign. Content that lists none gives every level that suits.
    pub fn default_levels(self, content: &Content) -> Vec<Id<Level>> {
        let mut levels = match self {
            Self::Coop => content.config.campaign.levels().collect(),
            _ => content.config.arenas.clone(),
        };
        if levels.is_empty() {
            levels.extend(content.levels.iter().map(|(id, _)| id));
        }
        levels.retain(|id| self.suits(&content.levels[*id]));
        levels
    }
}

impl fmt::Display for Mode {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Mode {
    type Err = UnknownMode;

    /// Takes a name or a label, in any case and however its words are joined.
    fn from_str(text: &str) -> Result<Self, UnknownMode> {
        let letters = |text: &str| text.replace([' ', '-', '_'], "").to_ascii_lowercase();
        let wanted = letters(text.trim());
        let is_named = |mode: &Self| wanted == mode.name() || wanted == letters(mode.label());
        Self::ALL.into_iter().find(is_named).ok_or_else(|| UnknownMode(text.to_owned()))
    }
}

/// The weapons of a gun race, first to last.
pub type Ladder = ArrayVec<Id<WeaponType>, MAX_LIST>;

/// The config's `gun_race`, or else every weapon in slot order.
pub fn ladder(config: &Config) -> Ladder {
    if config.gun_race.is_empty() {
        config.weapons.iter().map(|(id, _)| id).collect()
    } else {
        config.gun_race.iter().copied().take(MAX_LIST).collect()
    }
}
