//! Starts and stops the threads.

use std::net::{Ipv4Addr, SocketAddr};
use std::sync::{Arc, Mutex, mpsc};
use std::thread::{self, JoinHandle};
use std::time::Instant;

use anyhow::{Context, Result, anyhow};
use karakale_client::Address;
use karakale_content::{Content, Difficulty, Files, Id};
use karakale_net::{Destination, MAX_LABEL, RoomCode, plain_text};
use karakale_room::{GameServer, RoomConfig, Served};
use karakale_rules::MatchSettings;
use tokio::sync::oneshot;

use crate::announce::{Announcer, neighbourly_address};
use crate::archive::Archive;
use crate::bans::BanFile;
use crate::front::{Front, Site, listen};
use crate::gate::{Quota, Throttle};
use crate::lobby::{Lobby, RoomKind};
use crate::metrics::Metrics;
use crate::rooms::{Order, Worker};
use crate::shared::Shared;
use crate::{Config, Rules};

/// Each connection is an open file, and the usual limit is 1024.
const OPEN_FILES: u64 = 1 << 16;
/// For each address, so that one which keeps trying cannot fill the disk.
const LOGGED_REFUSALS_PER_MINUTE: u32 = 10;

/// A running server. Dropping it tells everybody why, and stops it within a moment.
pub struct Server {
    shared: Arc<Shared>,
    address: SocketAddr,
    metrics_address: Option<SocketAddr>,
    stop: Option<oneshot::Sender<()>>,
    threads: Vec<JoinHandle<()>>,
}

impl Server {
    /// It is listening by the time this returns.
    ///
    /// # Errors
    /// If the content, the rules or the bans are faulty, or a port cannot be had. Faulty content
    /// is a [`karakale_content::Report`].
    pub fn start(mut config: Config, files: &Files) -> Result<Self> {
        config.name = plain_text(&config.name, MAX_LABEL);
        let (served, room) = prepare(&config.rules, files.clone())?;
        let (ban_file, bans) = config.bans.as_deref().map(BanFile::open).transpose()?.unzip();
        let archive = config.record.as_deref().map(Archive::open).transpose()?;
        let site = Site::load(config.web.as_deref())?;
        // Where it cannot be raised, the server logs each connection that it cannot accept.
        let _ = rlimit::increase_nofile_limit(OPEN_FILES);
        let game = listen((config.bind, config.port).into())?;
        let metrics = config.metrics_port.map(|port| listen((config.metrics_bind, port).into()));
        let metrics = metrics.transpose()?;
        let address = game.local_addr()?;
        let metrics_address = metrics.as_ref().map(|listener| listener.local_addr()).transpose()?;
        let announcer = config.lan.map(|lan| Announcer::new(lan, address));

        let (senders, receivers): (_, Vec<_>) =
            (0..config.threads.get()).map(|_| mpsc::channel()).unzip();
        let limits = &config.limits;
        let shared = Arc::new(Shared {
            served,
            site,
            room,
            started: Instant::now(),
            lobby: Arc::new(Lobby::new(limits.clone(), senders)),
            bans: Mutex::new(bans.unwrap_or_default()),
            connections: Quota::new(limits.connections, limits.connections_per_address),
            joins: Throttle::per_minute(limits.joins_per_minute),
            logged_refusals: Throttle::per_minute(LOGGED_REFUSALS_PER_MINUTE),
            metrics: Metrics::new(),
            archive,
            config,
        });
        let (stop, stopped) = oneshot::channel();
        let front = Front { shared: Arc::clone(&shared), game, metrics, ban_file, announcer };
        let mut server =
            Self { shared, address, metrics_address, stop: Some(stop), threads: Vec::new() };
        for (number, orders) in receivers.into_iter().enumerate() {
            let worker = Worker::new(Arc::clone(&server.shared), orders);
            server.spawn(format!("rooms {number}"), move || worker.run())?;
        }
        server.spawn("front".to_owned(), front.prepare(stopped)?)?;
        Ok(server)
    }

    /// Finds what [`Self::start`] would, short of opening a port.
    ///
    /// # Errors
    /// The same.
    pub fn check(config: &Config, files: &Files) -> Result<()> {
        config.bans.as_deref().map(BanFile::open).transpose()?;
        config.record.as_deref().map(Archive::check).transpose()?;
        Site::load(config.web.as_deref())?;
        prepare(&config.rules, files.clone()).map(drop)
    }

    fn spawn(&mut self, name: String, work: impl FnOnce() + Send + 'static) -> Result<()> {
        let thread = thread::Builder::new().name(name).spawn(work);
        self.threads.push(thread.context("cannot start a thread")?);
        Ok(())
    }

    pub fn address(&self) -> SocketAddr {
        self.address
    }

    pub fn port(&self) -> u16 {
        self.address.port()
    }

    pub fn metrics_address(&self) -> Option<SocketAddr> {
        self.metrics_address
    }

    pub fn served(&self) -> &Served {
        &self.shared.served
    }

    /// Opens a listed room that lasts as long as the server. Its first player is its host.
    ///
    /// # Errors
    /// If the server has all the rooms that its limits allow.
    pub fn open_room(&self) -> Result<RoomCode> {
        self.shared.lobby.open(RoomKind::Standing).map_err(|why| anyhow!(why.sentence()))
    }

    /// How a game on this computer gets to a room.
    pub fn local_address(&self, code: RoomCode) -> Address {
        let ip = Some(self.address.ip()).filter(|ip| !ip.is_unspecified());
        let socket = SocketAddr::new(ip.unwrap_or(Ipv4Addr::LOCALHOST.into()), self.port());
        Address::from(socket).to(Destination::Room(code))
    }

    /// How a game on the local network gets to the public match.
    pub fn lan_address(&self) -> Address {
        SocketAddr::new(neighbourly_address(self.address.ip()), self.port()).into()
    }

    /// A link for friends on the local network.
    pub fn invitation(&self, code: RoomCode) -> String {
        self.lan_address().to(Destination::Room(code)).invitation()
    }

    /// Opens no more rooms, warns the players, and ends each room with its round. Drop the server
    /// once it [is empty](Self::is_empty), or [`Config::drain`] has passed.
    pub fn drain(&self) {
        self.shared.lobby.drain();
    }

    pub fn is_draining(&self) -> bool {
        self.shared.lobby.is_draining()
    }

    pub fn is_empty(&self) -> bool {
        self.shared.connections.in_use() == 0
    }

    pub(crate) fn shared(&self) -> &Arc<Shared> {
        &self.shared
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.stop = None;
        self.shared.lobby.order_all(|| Order::Stop);
        self.threads.drain(..).for_each(|thread| drop(thread.join()));
        self.shared.archive.iter().for_each(Archive::close);
    }
}

/// Loads the content, and proves that a room can be made of it under these rules.
pub(crate) fn prepare(rules: &Rules, mut files: Files) -> Result<(Served, RoomConfig)> {
    let chosen = rules.levels.iter().map(|level| level.trim()).filter(|level| !level.is_empty());
    let names = chosen.map(|level| files.choose_level(level)).collect::<Result<Vec<_>, _>>()?;
    let content = karakale_content::load(&files)?.content;
    let level = |name: &String| {
        content.levels.find(name).with_context(|| format!("there is no level `{name}`"))
    };
    let settings = MatchSettings {
        mode: rules.mode,
        levels: names.iter().map(level).collect::<Result<_>>()?,
        frags: rules.frags,
        minutes: rules.minutes,
        difficulty: rules.difficulty.as_ref().map(|name| difficulty(&content, name)).transpose()?,
        ..MatchSettings::default()
    };
    let room = RoomConfig { settings, bots: rules.bots, skill: rules.skill, hosted: false };
    let served = Served::new(content, &files)?;
    GameServer::new(&served, room.clone())?;
    Ok((served, room))
}

fn difficulty(content: &Content, name: &str) -> Result<Id<Difficulty>> {
    let known = &content.config.difficulties;
    known.find(&name.trim().to_lowercase()).with_context(|| {
        let names: Vec<_> = known.iter().map(|(id, _)| known.name(id)).collect();
        format!("there is no difficulty `{name}`; choose from {}", names.join(", "))
    })
}
