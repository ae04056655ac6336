//! What the front and the workers have in common.

use std::net::IpAddr;
use std::sync::{Arc, Mutex};
use std::time::Instant;

use karakale_room::{RoomConfig, Served};

use crate::Config;
use crate::archive::Archive;
use crate::bans::Bans;
use crate::front::Site;
use crate::gate::{Quota, Throttle};
use crate::lobby::Lobby;
use crate::lock::lock;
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
