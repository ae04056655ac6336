//! What a save says of itself, and what a game carries beside its world.

use arrayvec::ArrayString;
use karakale_content::limits::MAX_NAME;
use karakale_sim::{Progress, Tally, World};
use serde::{Deserialize, Serialize};

type Label = ArrayString<{ 4 * MAX_NAME }>;

/// One game, from its start to its ending.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Run {
    /// Shared by all its saves.
    pub id: u64,
    /// These count the levels that are behind the player.
    pub kills: Tally,
    pub supplies: Tally,
    pub secrets: Tally,
    pub seconds: u32,
}

impl Run {
    /// With one more level behind it.
    #[must_use]
    pub fn after(self, level: &Progress) -> Self {
        let sum = |one: Tally, other: Tally| Tally {
            count: one.count.saturating_add(other.count),
            total: one.total.saturating_add(other.total),
        };
        Self {
            id: self.id,
            kills: sum(self.kills, level.kills),
            supplies: sum(self.supplies, level.supplies),
            secrets: sum(self.secrets, level.secrets),
            seconds: self.seconds.saturating_add(level.seconds() as u32),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Summary {
    /// Higher than that of any save before it.
    /// See [`SaveIndex::next_number`](crate::SaveIndex::next_number).
    pub number: u64,
    /// In seconds since 1970.
    pub saved_at: u64,
    pub run: Run,
    pub level: Label,
    pub difficulty: Label,
    /// On the level's clock.
    pub seconds: u32,
    pub health: u32,
    pub kills: Tally,
    /// The last level is complete.
    pub is_won: bool,
}

impl Summary {
    pub fn of(world: &World, run: Run, number: u64, saved_at: u64) -> Self {
        let (scene, label) = (world.scene(), |text: &str| Label::from(text).unwrap_or_default());
        Self {
            number,
            saved_at,
            run,
            level: label(world.content().level_title(scene.setup().level)),
            difficulty: label(&world.content().config.difficulties[scene.setup().difficulty].label),
            seconds: scene.progress().seconds() as u32,
            health: world.players().next().map_or(0, |player| player.health.ceil() as u32),
            kills: scene.progress().kills,
            is_won: scene.progress().completed_at.is_some()
                && scene.progress().secret_level(world.level()).is_none()
                && world.content().level_after(scene.setup().level).is_none(),
        }
    }
}
