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
const RETRY_PAUSE: Duration = Duration::from_millis(500);
const SHUTDOWN_TRIES: u32 = 3;

pub struct Agones {
    sidecar: Sidecar,
    reports: JoinSet<()>,
}

impl Agones {
    /// Starts reporting, on the current Tokio runtime.
    pub fn attend(server: &Server, sidecar: Sidecar) -> Self {
        let (lobby, mut reports) = (&server.shared().lobby, JoinSet::new());
        reports.spawn(report_health(Arc::clone(lobby), sidecar));
        reports.spawn(report_rooms(Arc::clone(lobby), sidecar));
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

async fn report_rooms(lobby: Arc<Lobby>, sidecar: Sidecar) {
    let mut trouble = Trouble::default();
    while !trouble.note(sidecar.post("/ready").await) {
        time::sleep(RETRY_PAUSE).await;
        if lobby.is_draining() {
            return;
        }
    }
    info!("ready for allocation");
    let (mut ledger, mut audited) = (Ledger::default(), Instant::now());
    loop {
        time::sleep(RETRY_PAUSE).await;
        let rooms = lobby.census();
        if let Some(change) = ledger.due(rooms) {
            if trouble.note(sidecar.change_room_count(change).await) {
                ledger.note_paid(rooms);
            } else {
                ledger.note_failure();
            }
        } else if ledger.is_in_doubt() || audited.elapsed() >= AUDIT_INTERVAL {
            audited = Instant::now();
            trouble.note(audit(&mut ledger, &lobby, sidecar).await);
        }
    }
}

async fn audit(ledger: &mut Ledger, lobby: &Lobby, sidecar: Sidecar) -> Result<()> {
    let (count, now) = (sidecar.room_count().await?, Instant::now());
    if let Some(change) = ledger.audit(count, lobby.census(), now) {
        sidecar.change_room_count(change).await?;
        info!(count, change, "room counter corrected");
    }
    if ledger.has_emptied(now) && !lobby.is_draining() {
        sidecar.post("/ready").await?;
        ledger.note_ready();
    }
    Ok(())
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
