//! The thread that listens: HTTP, up to the moment when a socket belongs to a room.

mod refusal;
mod routes;
mod site;
mod stall;
mod upgrade;

use std::net::{IpAddr, SocketAddr, TcpListener};
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use axum::{Extension, Router};
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use karakale_net::Announcement;
use socket2::{Domain, Socket, Type};
use tokio::net::TcpStream;
use tokio::sync::oneshot;
use tokio::time::{self, MissedTickBehavior};
use tower_layer::Layer;
use tracing::{info, warn};

pub use self::site::{Site, web_folder_nearby};
use self::stall::StallTimeout;
use crate::Limits;
use crate::announce::Announcer;
use crate::bans::BanFile;
use crate::dismissal::Dismissal;
use crate::gate::{Pass, Quota};
use crate::lock::lock;
use crate::rooms::Order;
use crate::shared::Shared;
use crate::source::is_among;

const ACCEPT_QUEUE: i32 = 1024;
/// HTTP connections for each WebSocket that the limits allow, in all and for an address. A browser
/// opens six while it loads the game.
const REQUESTS_PER_CONNECTION: u32 = 6;
/// Connections past those limits that are being told so, in all and for an address. Further ones
/// are closed unread.
const MAX_REFUSALS: (u32, u32) = (1024, 256);
const MAX_HEADER_BYTES: usize = 16 << 10;
/// Accepting fails when the process is out of files, and would then spin.
const ACCEPT_PAUSE: Duration = Duration::from_millis(250);

/// The other end of the TCP connection, which may be a proxy.
#[derive(Clone)]
struct Peer {
    ip: IpAddr,
    /// Why the connection is past a limit, if it is. It is then only told so.
    refusal: Option<Dismissal>,
    _pass: Arc<Pass>,
}

/// Where a request comes from, behind any trusted proxies.
#[derive(Clone, Copy)]
struct Client(IpAddr);

pub struct Front {
    pub shared: Arc<Shared>,
    pub game: TcpListener,
    pub metrics: Option<TcpListener>,
    pub ban_file: Option<BanFile>,
    pub announcer: Option<Announcer>,
}

pub fn listen(address: SocketAddr) -> Result<TcpListener> {
    let open = || -> std::io::Result<_> {
        let socket = Socket::new(Domain::for_address(address), Type::STREAM, None)?;
        if address.is_ipv6() {
            socket.set_only_v6(false)?;
        }
        // On Windows this would let two servers share the port.
        socket.set_reuse_address(cfg!(unix))?;
        socket.set_nonblocking(true)?;
        socket.bind(&address.into())?;
        socket.listen(ACCEPT_QUEUE)?;
        Ok(socket.into())
    };
    open().with_context(|| format!("cannot listen on {address}"))
}

impl Front {
    /// Gives the thread's work, which goes on until the sender of `stop` is dropped.
    pub fn prepare(self, stop: oneshot::Receiver<()>) -> Result<impl FnOnce() + Send> {
        let Self { shared, game, metrics, ban_file, announcer } = self;
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        let sites = [(Some(game), routes::game(&shared)), (metrics, routes::metrics(&shared))];
        for (listener, router) in sites {
            let _inside = runtime.enter();
            if let Some(listener) = listener {
                runtime.spawn(accept(listener.try_into()?, router, Arc::clone(&shared)));
            }
        }
        runtime.spawn(keep_house(shared, ban_file, announcer));
        Ok(move || drop(runtime.block_on(stop)))
    }
}

async fn accept(listener: tokio::net::TcpListener, router: Router, shared: Arc<Shared>) {
    let config = &shared.config;
    let [in_all, per_address] = [config.limits.connections, config.limits.connections_per_address]
        .map(|limit| limit.saturating_mul(REQUESTS_PER_CONNECTION));
    let requests = Quota::new(in_all, per_address);
    let refusals = Quota::new(MAX_REFUSALS.0, MAX_REFUSALS.1);
    loop {
        let (stream, peer) = match listener.accept().await {
            Ok((stream, peer)) => (stream, peer.ip().to_canonical()),
            Err(error) if error.kind() == std::io::ErrorKind::ConnectionAborted => continue,
            Err(error) => {
                warn!(%error, "cannot accept a connection");
                time::sleep(ACCEPT_PAUSE).await;
                continue;
            }
        };
        let source = (!is_among(peer, &config.trusted_proxies)).then(|| peer.into());
        let (pass, refusal) = match requests.take(source) {
            Ok(pass) => (pass, None),
            Err(why) => match refusals.take(source) {
                Ok(pass) => (pass, Some(why)),
                Err(_) => {
                    refusal::report(&shared, peer, why, None);
                    continue;
                }
            },
        };
        let peer = Peer { ip: peer, refusal, _pass: Arc::new(pass) };
        tokio::spawn(serve(stream, peer, router.clone(), config.limits.clone()));
    }
}

async fn serve(stream: TcpStream, peer: Peer, router: Router, limits: Limits) -> hyper::Result<()> {
    // A download goes in several writes, and the last should not wait for an acknowledgement.
    stream.set_nodelay(true).ok();
    let stream = TokioIo::new(StallTimeout::new(stream, limits.idle));
    let service = TowerToHyperService::new(Extension(peer).layer(router));
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(limits.hello).max_buf_size(MAX_HEADER_BYTES);
    // Without vectored writes, hyper would otherwise copy each whole file for each connection.
    http.writev(true);
    http.serve_connection(stream, service).with_upgrades().await
}

async fn keep_house(
    shared: Arc<Shared>,
    mut ban_file: Option<BanFile>,
    announcer: Option<Announcer>,
) {
    let mut rounds = time::interval(Announcement::INTERVAL);
    rounds.set_missed_tick_behavior(MissedTickBehavior::Delay);
    loop {
        rounds.tick().await;
        let now = Instant::now();
        shared.lobby.tidy(now);
        shared.joins.forget_the_quiet(now);
        shared.logged_refusals.forget_the_quiet(now);
        match ban_file.as_mut().and_then(BanFile::reread) {
            Some(Ok(bans)) => {
                info!(ranges = bans.ranges(), "bans read");
                *lock(&shared.bans) = bans;
                shared.lobby.order_all(|| Order::EnforceBans);
            }
            Some(Err(error)) => warn!(error = format!("{error:#}"), "the earlier bans stay"),
            None => {}
        }
        if let Some(announcer) = announcer.as_ref().filter(|_| !shared.lobby.is_draining()) {
            announcer.announce(&shared);
        }
    }
}
