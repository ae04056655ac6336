//! What makes a [`World`](karakale_sim::World) a match: [`MatchRules`] seats players, keeps the
//! [`Standings`], respawns the dead and moves on from level to level.
//!
//! It is as deterministic as the simulation, and allocates nothing in a tick.

mod match_rules;
mod mode;
mod scoring;
mod settings;
mod skill;
mod spawns;
mod standings;

pub use match_rules::{Absence, INTERMISSION_SECONDS, MatchRules};
pub use mode::{Ladder, Mode, UnknownMode, ladder};
pub use settings::{MAX_MINUTES, MatchSettings, SettingsError};
pub use skill::{Skill, UnknownSkill};
pub use spawns::{EARLY_RESPAWN_SECONDS, RESPAWN_SECONDS};
pub use standings::{Phase, Score, Standings, Verdict};
