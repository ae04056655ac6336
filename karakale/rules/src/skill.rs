//! How well a match's bots are to play.

use std::fmt;
use std::str::FromStr;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Skill {
    Easy,
    #[default]
    Normal,
    Hard,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is no skill {0:?}: choose easy, normal or hard")]
pub struct UnknownSkill(String);

impl Skill {
    pub const ALL: [Self; 3] = [Self::Easy, Self::Normal, Self::Hard];

    /// For command lines and files.
    pub fn name(self) -> &'static str {
        ["easy", "normal", "hard"][self as usize]
    }

    /// For menus.
    pub fn label(self) -> &'static str {
        ["Easy", "Normal", "Hard"][self as usize]
    }
}

impl fmt::Display for Skill {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Skill {
    type Err = UnknownSkill;

    fn from_str(text: &str) -> Result<Self, UnknownSkill> {
        let is_named = |skill: &Self| text.trim().eq_ignore_ascii_case(skill.name());
        Self::ALL.into_iter().find(is_named).ok_or_else(|| UnknownSkill(text.to_owned()))
    }
}
