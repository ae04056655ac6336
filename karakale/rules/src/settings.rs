//! What a host chooses.

use karakale_content::{Content, Difficulty, Id, Level};

use crate::Mode;

pub const MAX_MINUTES: u16 = 999;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MatchSettings {
    pub mode: Mode,
    /// Played in this order, round and round. With none, [`Mode::default_levels`] are.
    pub levels: Vec<Id<Level>>,
    /// Where to begin. It need not be one of `levels`.
    pub first_level: Option<Id<Level>>,
    /// The points that win a deathmatch. A team needs twice as many.
    pub frags: u8,
    /// The longest round. Co-op has no limit.
    pub minutes: u16,
    /// For co-op; `None` is `normal`.
    pub difficulty: Option<Id<Difficulty>>,
    pub seed: u64,
}

impl Default for MatchSettings {
    fn default() -> Self {
        Self {
            mode: Mode::default(),
            levels: Vec::new(),
            first_level: None,
            frags: 20,
            minutes: 10,
            difficulty: None,
            seed: 0,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SettingsError {
    #[error("the frag limit must be from 1 to 255")]
    Frags,
    #[error("the time limit must be from 1 to {MAX_MINUTES} minutes")]
    Minutes,
    #[error("there is no such level")]
    UnknownLevel,
    #[error("there is no such difficulty")]
    UnknownDifficulty,
    #[error("`{0}` has no enemies and no exit, so it cannot be played in co-op")]
    NoEnd(String),
    #[error("no level has enemies or an exit, so co-op cannot be played")]
    NoLevels,
}

impl MatchSettings {
    /// # Errors
    /// With the first thing that would keep a match from being played.
    pub fn check(&self, content: &Content) -> Result<(), SettingsError> {
        if self.frags == 0 {
            return Err(SettingsError::Frags);
        }
        if !(1..=MAX_MINUTES).contains(&self.minutes) {
            return Err(SettingsError::Minutes);
        }
        if self.difficulty.is_some_and(|id| id.index() >= content.config.difficulties.len()) {
            return Err(SettingsError::UnknownDifficulty);
        }
        for &id in self.levels.iter().chain(&self.first_level) {
            if id.index() >= content.levels.len() {
                return Err(SettingsError::UnknownLevel);
            }
            if !self.mode.suits(&content.levels[id]) {
                return Err(SettingsError::NoEnd(content.levels.name(id).to_owned()));
            }
        }
        if self.rotation(content).is_empty() { Err(SettingsError::NoLevels) } else { Ok(()) }
    }

    pub(crate) fn rotation(&self, content: &Content) -> Vec<Id<Level>> {
        if self.levels.is_empty() { self.mode.default_levels(content) } else { self.levels.clone() }
    }

    /// Players always fight each other on `normal`, since a difficulty also scales supplies.
    pub(crate) fn difficulty_in(&self, content: &Content) -> Id<Difficulty> {
        let chosen = self.difficulty.filter(|_| self.mode == Mode::Coop);
        chosen.or_else(|| content.config.difficulties.find("normal")).unwrap_or(Id::new(0))
    }
}
