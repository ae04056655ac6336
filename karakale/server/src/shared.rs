//! What the front and the workers have in common.

use std::net::IpAddr;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Instant;

use karakale_room::{RoomConfig, Served};

use crate::Config;
use crate::archive::Archive;
use crate::bans::Bans;
use crate::front::Site;
use crate::gate::{Quota, Throttle};
use crate::lobby::Lobby;
use crate::metrics::Metrics;

pub struct Shared {
    pub config: Config,
    pub served: Served,
    pub site: Site,
    /// What every room starts from.
    pub room: RoomConfig,
    pub started: Instant,
    pub lobby: Arc<Lobby>,
    pub bans: Mutex<Bans>,
    pub connections: Quota,
    pub joins: Throttle,
    pub logged_refusals: Throttle,
    pub metrics: Metrics,
    /// `None` unless matches are recorded.
    pub archive: Option<Archive>,
}

impl Shared {
    pub fn is_banned(&self, ip: IpAddr) -> bool {
        lock(&self.bans).contains(ip)
    }
}

/// No lock is held while a room runs, so a panic leaves nothing half changed.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// From the operating system, so that no code or token tells anything of another.
pub fn random_bytes<const N: usize>() -> [u8; N] {
    let mut bytes = [0; N];
    getrandom::fill(&mut bytes).expect("the system has a source of randomness");
    bytes
}

pub fn random_number() -> u64 {
    u64::from_le_bytes(random_bytes())
}
