//! Reports to Agones. Nothing here can hold up a room: it all runs on the caller's runtime.

mod ledger;
mod sidecar;

use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};
use tokio::task::JoinSet;
use tokio::time::{self, MissedTickBehavior};
use tracing::{info, warn};

use self::ledger::Ledger;
pub use self::sidecar::Sidecar;
use crate::Server;
use crate::lobby::Lobby;

const HEALTH_INTERVAL: Duration = Duration::from_secs(2);
const AUDIT_INTERVAL: Duration = Duration::from_secs(5);
const RETIRE_INTERVAL: Duration = Duration::from_secs(2);
const RETRY_PAUSE: Duration = Duration::from_millis(500);
const SHUTDOWN_TRIES: u32 = 3;

pub struct Agones {
    sidecar: Sidecar,
    reports: JoinSet<()>,
}

impl Agones {
    /// Starts reporting, on the current Tokio runtime. It [drains](Server::drain) a server that
    /// the fleet retires.
    pub fn attend(server: &Server, sidecar: Sidecar) -> Self {
        let (lobby, mut reports) = (&server.shared().lobby, JoinSet::new());
        reports.spawn(report_health(Arc::clone(lobby), sidecar));
        reports.spawn(report_rooms(Arc::clone(lobby), sidecar));
        reports.spawn(drain_when_retired(Arc::clone(lobby), sidecar));
        Self { sidecar, reports }
    }

    /// Gives up within a few seconds, since Agones also notices a process that has ended.
    pub async fn shut_down(mut self) {
        self.reports.shutdown().await;
        let mut trouble = Trouble::default();
        for _ in 0..SHUTDOWN_TRIES {
            if trouble.note(self.sidecar.post("/shutdown").await) {
                return;
            }
            time::sleep(RETRY_PAUSE).await;
        }
    }
}

/// Logs the first failure of a run, and the recovery.
#[derive(Default)]
struct Trouble {
    failing: bool,
}

impl Trouble {
    /// Says whether it went well.
    fn note(&mut self, outcome: Result<()>) -> bool {
        match (&outcome, self.failing) {
            (Err(error), false) => warn!(error = format!("{error:#}"), "cannot report to Agones"),
            (Ok(()), true) => info!("reporting to Agones again"),
            _ => {}
        }
        self.failing = outcome.is_err();
        !self.failing
    }
}

async fn report_health(lobby: Arc<Lobby>, sidecar: Sidecar) {
    let (mut beats, mut trouble) = (time::interval(HEALTH_INTERVAL), Trouble::default());
    beats.set_missed_tick_behavior(MissedTickBehavior::Delay);
    loop {
        beats.tick().await;
        trouble.note(match time::timeout(HEALTH_INTERVAL, lobby.call_the_roll()).await {
            Ok(true) => sidecar.post("/health").await,
            _ => Err(anyhow!("a thread that runs rooms does not answer")),
        });
    }
}

async fn drain_when_retired(lobby: Arc<Lobby>, sidecar: Sidecar) {
    // A sidecar that fails is logged by the other reports.
    while !sidecar.is_to_retire().await.unwrap_or(false) {
        time::sleep(RETIRE_INTERVAL).await;
    }
    info!("retired by the fleet");
    lobby.drain();
}

async fn report_rooms(lobby: Arc<Lobby>, sidecar: Sidecar) {
    let mut trouble = Trouble::default();
    let mut reporter = RoomReporter {
        sidecar,
        state: State::Starting,
        ledger: Ledger::default(),
        audited: Instant::now(),
    };
    while !lobby.is_draining() {
        if let Some(outcome) = reporter.report(&lobby).await {
            trouble.note(outcome);
        }
        time::sleep(RETRY_PAUSE).await;
    }
    while !trouble.note(sidecar.withdraw_capacity().await) {
        time::sleep(RETRY_PAUSE).await;
    }
}

/// The state that this server last asked Agones for. The allocator may since have changed it.
#[derive(Clone, Copy, PartialEq)]
enum State {
    Starting,
    Ready,
    Allocated,
}

struct RoomReporter {
    sidecar: Sidecar,
    state: State,
    ledger: Ledger,
    audited: Instant,
}

impl RoomReporter {
    /// Makes the most urgent report, if any is due.
    async fn report(&mut self, lobby: &Lobby) -> Option<Result<()>> {
        let rooms = lobby.census();
        Some(if self.state == State::Starting {
            self.report_ready().await.inspect(|()| info!("ready for allocation"))
        } else if self.state == State::Ready && rooms.open > 0 {
            // Agones removes a ready server at will, and a room can be opened with no allocation.
            self.sidecar.post("/allocate").await.inspect(|()| {
                self.state = State::Allocated;
                self.ledger.note_use();
            })
        } else if let Some(change) = self.ledger.due(rooms) {
            let outcome = self.sidecar.change_room_count(change).await;
            match outcome {
                Ok(()) => self.ledger.note_paid(rooms),
                Err(_) => self.ledger.note_failure(),
            }
            outcome
        } else if self.ledger.is_in_doubt() || self.audited.elapsed() >= AUDIT_INTERVAL {
            self.audit(lobby).await
        } else {
            return None;
        })
    }

    async fn report_ready(&mut self) -> Result<()> {
        self.sidecar.post("/ready").await?;
        self.state = State::Ready;
        self.ledger.note_ready();
        Ok(())
    }

    async fn audit(&mut self, lobby: &Lobby) -> Result<()> {
        self.audited = Instant::now();
        let (count, now) = (self.sidecar.room_count().await?, Instant::now());
        if let Some(change) = self.ledger.audit(count, lobby.census(), now) {
            self.sidecar.change_room_count(change).await?;
            info!(count, change, "room counter corrected");
        }
        if self.ledger.has_emptied(now) {
            // Even if the request fails, it may have taken effect.
            self.state = State::Ready;
            self.report_ready().await?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;

    use super::*;
    use crate::Limits;
    use crate::rooms::Order;

    #[tokio::test]
    async fn the_roll_call_waits_for_every_worker_and_fails_if_one_has_stopped() {
        let (senders, mut workers): (_, Vec<_>) = (0..2).map(|_| mpsc::channel()).unzip();
        let lobby = Lobby::new(Limits::default(), senders);
        let (second, first) = (workers.remove(1), workers.remove(0));
        std::thread::spawn(move || {
            for order in first {
                if let Order::Answer(caller) = order {
                    let _ = caller.send(());
                }
            }
        });
        assert!(time::timeout(Duration::from_millis(50), lobby.call_the_roll()).await.is_err());
        drop(second);
        assert!(!lobby.call_the_roll().await);
    }
}
