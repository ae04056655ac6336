//! Everything that a host can choose, with its default.

use std::net::{IpAddr, Ipv4Addr};
use std::num::{NonZeroU32, NonZeroUsize};
use std::path::PathBuf;
use std::time::Duration;

use ipnet::IpNet;
use karakale_bot::Skill;
use karakale_net::{DEFAULT_PORT, Lan};
use karakale_rules::{MatchSettings, Mode};
use serde::de::{Deserialize, Deserializer, Error};

use crate::Origin;

#[derive(Clone, Debug)]
pub struct Config {
    pub bind: IpAddr,
    /// 0 takes any free port.
    pub port: u16,
    /// Shown in the room list and on the local network.
    pub name: String,
    /// Where the server announces itself, if anywhere.
    pub lan: Option<Lan>,
    /// Threads that run rooms.
    pub threads: NonZeroUsize,
    /// Prometheus metrics are served on this port of `metrics_bind`.
    pub metrics_port: Option<u16>,
    pub metrics_bind: IpAddr,
    /// The sites, besides the server's own, whose pages may connect. With `None`, all may.
    pub allowed_origins: Option<Vec<Origin>>,
    /// The peers whose `X-Forwarded-For` is believed.
    pub trusted_proxies: Vec<IpNet>,
    /// A file of addresses and ranges to refuse, read again whenever it changes.
    pub bans: Option<PathBuf>,
    /// A folder for a replay of every match.
    pub record: Option<PathBuf>,
    /// The folder of the game for browsers, to serve.
    pub web: Option<PathBuf>,
    /// How long rounds may go on after [`Server::drain`](crate::Server::drain).
    pub drain: Duration,
    pub rules: Rules,
    pub limits: Limits,
}

impl Default for Config {
    fn default() -> Self {
        Self {
            bind: Ipv4Addr::UNSPECIFIED.into(),
            port: DEFAULT_PORT,
            name: "karakale".to_owned(),
            lan: None,
            threads: std::thread::available_parallelism().unwrap_or(NonZeroUsize::MIN),
            metrics_port: None,
            metrics_bind: Ipv4Addr::LOCALHOST.into(),
            allowed_origins: None,
            trusted_proxies: Vec::new(),
            bans: None,
            record: None,
            web: None,
            drain: Duration::from_secs(25),
            rules: Rules::default(),
            limits: Limits::default(),
        }
    }
}

/// What every room starts with.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rules {
    pub mode: Mode,
    /// Names or paths, played in turn. With none, the mode's own.
    pub levels: Vec<String>,
    pub frags: u8,
    pub minutes: u16,
    /// For co-op, by name. With none, `normal`.
    pub difficulty: Option<String>,
    /// Bots fill a room up to this many players.
    pub bots: u8,
    pub skill: Skill,
}

impl Default for Rules {
    fn default() -> Self {
        let MatchSettings { mode, frags, minutes, .. } = MatchSettings::default();
        let skill = Skill::default();
        Self { mode, levels: Vec::new(), frags, minutes, difficulty: None, bots: 4, skill }
    }
}

/// An address here is an IPv4 address or an IPv6 /64.
#[derive(Clone, Debug, PartialEq, serde::Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Limits {
    #[serde(deserialize_with = "count")]
    pub rooms: u32,
    #[serde(deserialize_with = "count")]
    pub rooms_per_address: u32,
    /// Open WebSockets.
    #[serde(deserialize_with = "count")]
    pub connections: u32,
    #[serde(deserialize_with = "count")]
    pub connections_per_address: u32,
    /// New WebSockets from one address.
    #[serde(deserialize_with = "count")]
    pub joins_per_minute: u32,
    /// Different wrong room codes from one address.
    #[serde(deserialize_with = "count")]
    pub guesses_per_minute: u32,
    #[serde(deserialize_with = "count")]
    pub messages_per_second: u32,
    /// Messages that may come at once, as after a stall.
    #[serde(deserialize_with = "count")]
    pub message_burst: u32,
    /// What may wait to be sent to one client.
    #[serde(deserialize_with = "count")]
    pub backlog_bytes: u32,
    /// To send the HTTP headers, and as long again to say hello.
    #[serde(rename = "hello_seconds", deserialize_with = "seconds")]
    pub hello: Duration,
    /// For a player to be silent, or a download to stand still.
    #[serde(rename = "idle_seconds", deserialize_with = "seconds")]
    pub idle: Duration,
    #[serde(rename = "empty_room_seconds", deserialize_with = "seconds")]
    pub empty_room: Duration,
}

/// Those for an address leave room for a school or an office behind one router.
impl Default for Limits {
    fn default() -> Self {
        Self {
            rooms: 512,
            rooms_per_address: 64,
            connections: 4096,
            connections_per_address: 256,
            joins_per_minute: 600,
            guesses_per_minute: 10,
            messages_per_second: 120,
            message_burst: 2000,
            backlog_bytes: 128 << 10,
            hello: Duration::from_secs(10),
            idle: Duration::from_secs(30),
            empty_room: Duration::from_secs(karakale_net::REJOIN_SECONDS),
        }
    }
}

fn count<'de, D: Deserializer<'de>>(value: D) -> Result<u32, D::Error> {
    // In quotes or not, like the other settings.
    let written = serde_json::Value::deserialize(value)?.to_string();
    let count = written.trim_matches('"').trim().parse().map(NonZeroU32::get);
    count.map_err(|_| D::Error::custom("expected a whole number from 1 up"))
}

fn seconds<'de, D: Deserializer<'de>>(value: D) -> Result<Duration, D::Error> {
    count(value).map(|seconds| Duration::from_secs(seconds.into()))
}
