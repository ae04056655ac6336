//! How well a bot plays. No skill sees more or hits harder than another.

use karakale_rules::Skill;

use crate::steering::Turn;

/// The figures behind a skill.
pub(crate) struct Talent {
    /// The time from first seeing a foe to turning on them.
    pub reaction_seconds: f32,
    /// The same, from one foe to the next within a fight.
    pub retarget_seconds: f32,
    /// How long it takes to notice that a foe has changed course.
    pub tracking_seconds: f32,
    /// How far its aim typically strays, in radians.
    pub aim_error: f32,
    pub fighting_turn: Turn,
    pub walking_turn: Turn,
    /// How much of a foe's way during a projectile's flight it allows for.
    pub lead: f32,
    /// Its share of full speed in a fight.
    pub pace: f32,
    /// The chance that it stands still in place of its next step to the side.
    pub hesitation: f32,
    /// It sidesteps projectiles, and aims its own rockets at the feet.
    pub is_cunning: bool,
}

const WALKING_TURN: Turn = Turn { most: 5.0, ease: 0.14 };

/// The pilot fights like a hard bot with a slightly surer hand. It turns calmly as it walks, since
/// benchmarks and screenshots look through its eyes.
pub(crate) const PILOT: Talent = Talent {
    retarget_seconds: 0.0,
    tracking_seconds: 0.05,
    aim_error: 0.02,
    walking_turn: Turn { most: 3.5, ease: 0.12 },
    ..TALENTS[Skill::Hard as usize]
};

/// By [`Skill`].
pub(crate) const TALENTS: [Talent; 3] = [
    Talent {
        reaction_seconds: 0.65,
        retarget_seconds: 0.325,
        tracking_seconds: 0.3,
        aim_error: 0.075,
        fighting_turn: Turn { most: 3.5, ease: 0.11 },
        walking_turn: WALKING_TURN,
        lead: 0.2,
        pace: 0.65,
        hesitation: 0.4,
        is_cunning: false,
    },
    Talent {
        reaction_seconds: 0.38,
        retarget_seconds: 0.19,
        tracking_seconds: 0.18,
        aim_error: 0.045,
        fighting_turn: Turn { most: 6.0, ease: 0.18 },
        walking_turn: WALKING_TURN,
        lead: 0.6,
        pace: 0.9,
        hesitation: 0.15,
        is_cunning: false,
    },
    Talent {
        reaction_seconds: 0.22,
        retarget_seconds: 0.11,
        tracking_seconds: 0.1,
        aim_error: 0.024,
        fighting_turn: Turn { most: 9.0, ease: 0.28 },
        walking_turn: WALKING_TURN,
        lead: 0.8,
        pace: 1.0,
        hesitation: 0.0,
        is_cunning: true,
    },
];
