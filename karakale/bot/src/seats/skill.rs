//! How well a bot plays. No level sees more or hits harder than another.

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

/// The figures behind a skill.
pub(super) struct Talent {
    /// From first seeing a foe to turning on them.
    pub reaction_seconds: f32,
    /// How long it takes to notice that a foe has changed course.
    pub tracking_seconds: f32,
    /// How far its aim typically strays, in radians.
    pub aim_error: f32,
    /// Its fastest turn in a fight, and the share of what is left that it turns in a tick.
    pub turn: (f32, f32),
    /// How much of a foe's way during a projectile's flight it allows for.
    pub lead: f32,
    /// Its share of full speed in a fight.
    pub pace: f32,
    /// The chance that it stands still in place of its next step to the side.
    pub hesitation: f32,
    /// It sidesteps projectiles, and aims its own rockets at the feet.
    pub is_cunning: bool,
}

const TALENTS: [Talent; 3] = [
    Talent {
        reaction_seconds: 0.65,
        tracking_seconds: 0.3,
        aim_error: 0.075,
        turn: (3.5, 0.11),
        lead: 0.2,
        pace: 0.65,
        hesitation: 0.4,
        is_cunning: false,
    },
    Talent {
        reaction_seconds: 0.38,
        tracking_seconds: 0.18,
        aim_error: 0.045,
        turn: (6.0, 0.18),
        lead: 0.6,
        pace: 0.9,
        hesitation: 0.15,
        is_cunning: false,
    },
    Talent {
        reaction_seconds: 0.22,
        tracking_seconds: 0.1,
        aim_error: 0.024,
        turn: (9.0, 0.28),
        lead: 0.8,
        pace: 1.0,
        hesitation: 0.0,
        is_cunning: true,
    },
];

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

    pub(super) fn talent(self) -> &'static Talent {
        &TALENTS[self as usize]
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
