//! The built-in ways to play, and where a host gets a mind for each new drone.

use tilecast_core::Random;

use crate::raider::{Hunt, Raider};
use crate::{Drone, Mind};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Strategy {
    /// Plays to win
    #[default]
    Climber,
    /// Wanders, ejects crowds, steals their stones and repeats broadcasts
    Raider,
    /// A raider that also walks towards every broadcast
    Stalker,
}

/// Gives a fresh mind on each call.
pub type Nursery = Box<dyn FnMut() -> Box<dyn Mind> + Send>;

impl Strategy {
    /// Drones with the same `secret` work together. Nurseries of one team need different seeds.
    pub fn nursery(self, secret: &str, seed: u64) -> Nursery {
        let (secret, mut random, mut is_first) = (secret.to_owned(), Random::new(seed), true);
        Box::new(move || {
            let (seed, is_first) = (random.next_u64(), std::mem::take(&mut is_first));
            match self {
                Self::Climber => Box::new(Drone::new(&secret, seed)),
                Self::Raider => Box::new(Raider::new(Hunt::BySight, seed, is_first)),
                Self::Stalker => Box::new(Raider::new(Hunt::BySound, seed, is_first)),
            }
        })
    }

    /// A nursery with a seed from the system.
    pub fn unseeded_nursery(self, secret: &str) -> Nursery {
        self.nursery(secret, fresh_seed())
    }
}

pub fn fresh_seed() -> u64 {
    use std::hash::{BuildHasher, RandomState};
    RandomState::new().hash_one(std::process::id())
}
