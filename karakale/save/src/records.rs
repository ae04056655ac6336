//! Which levels the player has reached in any game, and their best results there.

use std::collections::BTreeMap;

use karakale_content::Content;
use karakale_sim::{Outcome, World};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Record {
    pub reached: bool,
    /// `None` until the level has been won.
    pub best_seconds: Option<u32>,
    pub most_secrets: u32,
}

#[derive(Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Records {
    pub version: u32,
    /// By name, so that they outlast changes of content.
    pub levels: BTreeMap<String, Record>,
}

impl Default for Records {
    fn default() -> Self {
        Self { version: Self::VERSION, levels: BTreeMap::new() }
    }
}

impl Records {
    pub const VERSION: u32 = 1;

    /// Makes an entry for each level of the campaign, so that [`Self::note`] allocates nothing.
    pub fn make_room(&mut self, content: &Content) {
        for level in content.config.campaign.levels() {
            self.levels.entry(content.levels.name(level).to_owned()).or_default();
        }
    }

    pub fn get(&self, level: &str) -> Record {
        self.levels.get(level).copied().unwrap_or_default()
    }

    /// Keeps the better of each result.
    pub fn merge(&mut self, other: &Self) {
        self.version = self.version.max(other.version);
        for (name, theirs) in &other.levels {
            let ours = self.levels.entry(name.clone()).or_default();
            ours.reached |= theirs.reached;
            ours.best_seconds = ours.best_seconds.into_iter().chain(theirs.best_seconds).min();
            ours.most_secrets = ours.most_secrets.max(theirs.most_secrets);
        }
    }

    /// Takes in how the world's level stands. Returns whether that was news.
    pub fn note(&mut self, world: &World) -> bool {
        let name = world.content().levels.name(world.scene().setup().level);
        let Some(record) = self.levels.get_mut(name) else { return false };
        let (before, progress) = (*record, world.scene().progress());
        record.reached = true;
        if world.outcome() == Outcome::Complete {
            let seconds = progress.seconds() as u32;
            record.best_seconds = Some(before.best_seconds.map_or(seconds, |it| it.min(seconds)));
            record.most_secrets = before.most_secrets.max(progress.secrets.count);
        }
        *record != before
    }
}
