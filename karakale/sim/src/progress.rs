//! How far the players have got in a level: counts, objectives and the outcome.

use karakale_content::{Difficulty, Goal, Id, Level, PlayMode};
use serde::{Deserialize, Serialize};
use tilecast_core::Vec2;

use crate::tick::Tick;
use crate::{EventKind, Keys, TICK_SECONDS};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tally {
    pub count: u32,
    pub total: u32,
}

impl Tally {
    fn of(total: usize) -> Self {
        Self { count: 0, total: total as u32 }
    }

    pub fn is_complete(self) -> bool {
        self.count >= self.total
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Playing,
    /// Ticks go on, but the clock has stopped and nobody can be hurt.
    Complete,
    /// Every player is dead.
    Defeat,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Progress {
    pub kills: Tally,
    pub targets: Tally,
    /// The level's own pickups, without drops.
    pub supplies: Tally,
    pub notes: Tally,
    pub secrets: Tally,
    /// A key that one player finds is everyone's, so none is lost when its finder leaves.
    pub keys: Keys,
    /// Since the level began.
    pub ticks: u32,
    /// The tick in which the level was completed.
    pub completed_at: Option<u32>,
    /// The secret exit that it was left by.
    pub secret_exit: Option<u16>,
}

impl Progress {
    pub(crate) fn new(level: &Level, difficulty: Id<Difficulty>, mode: PlayMode) -> Self {
        let enemies = level.enemies.iter().filter(|it| it.presence.includes(difficulty, mode));
        let pickups = level.pickups.iter().filter(|it| it.presence.includes(difficulty, mode));
        Self {
            kills: Tally::of(enemies.clone().count()),
            targets: Tally::of(enemies.filter(|enemy| enemy.target).count()),
            supplies: Tally::of(pickups.count()),
            notes: Tally::of(level.notes.len()),
            secrets: Tally::of(level.secrets.len()),
            ..Self::default()
        }
    }

    /// Whether it counts the things of this level.
    pub(crate) fn fits(&self, level: &Level, difficulty: Id<Difficulty>, mode: PlayMode) -> bool {
        let tallies = |of: &Self| [of.kills, of.targets, of.supplies, of.notes, of.secrets];
        let mut pairs = tallies(self).into_iter().zip(tallies(&Self::new(level, difficulty, mode)));
        pairs.all(|(own, fresh)| own.total == fresh.total && own.count <= own.total)
            && self.secret_exit.is_none_or(|exit| usize::from(exit) < level.secret_exits.len())
    }

    /// Where the secret exit leads that the level was left by.
    pub fn secret_level(&self, level: &Level) -> Option<Id<Level>> {
        level.secret_exits[usize::from(self.secret_exit?)].level
    }

    /// The level's clock, which stops when it is complete.
    pub fn seconds(&self) -> f32 {
        self.completed_at.unwrap_or(self.ticks) as f32 * TICK_SECONDS
    }

    /// How much of a goal is done.
    pub fn towards(&self, goal: Goal) -> Tally {
        match goal {
            Goal::KillAll => self.kills,
            Goal::KillTargets => self.targets,
        }
    }

    /// Whether the level requires a goal that is not yet met.
    pub fn lacks(&self, goal: Goal, level: &Level) -> bool {
        level.requires(goal) && !self.towards(goal).is_complete()
    }

    /// Whether the exit will work.
    pub fn objectives_met(&self, level: &Level) -> bool {
        level.objectives.iter().all(|objective| self.towards(objective.goal).is_complete())
    }
}

impl Tick<'_> {
    pub(crate) fn count_kill(&mut self, position: Vec2, target: bool) {
        let before = *self.progress;
        self.progress.kills.count += 1;
        self.progress.targets.count += u32::from(target);
        for (index, objective) in self.level.objectives.iter().enumerate() {
            let met = |progress: &Progress| progress.towards(objective.goal).is_complete();
            if met(self.progress) && !met(&before) {
                self.events.push(position, EventKind::ObjectiveMet { objective: index as u16 });
            }
        }
        if self.level.exit.is_none()
            && !Goal::ALL.into_iter().any(|goal| self.progress.lacks(goal, self.level))
        {
            self.complete_level(position);
        }
    }

    pub(crate) fn complete_level(&mut self, position: Vec2) {
        if self.progress.completed_at.is_none() {
            self.progress.completed_at = Some(self.progress.ticks);
            self.events.push(position, EventKind::LevelComplete);
        }
    }
}
