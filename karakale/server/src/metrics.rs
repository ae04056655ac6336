//! Counts for the host, in Prometheus's text format.

use std::collections::BTreeMap;
use std::fmt::{self, Display};
use std::ops::AddAssign;
use std::sync::Mutex;
use std::time::Duration;

use karakale_room::Summary;

use crate::dismissal::Dismissal;
use crate::lock::lock;
use crate::shared::Shared;

/// A worker gathers these by itself and adds them in once a tick.
#[derive(Clone, Copy, Debug, Default)]
pub struct Totals {
    /// One for each room and tick.
    pub ticks: u64,
    /// Those that ended after the next was due, or were skipped.
    pub late_ticks: u64,
    pub busy: Duration,
    pub faults: u64,
    pub messages_in: u64,
    pub messages_out: u64,
    pub bytes_in: u64,
    pub bytes_out: u64,
}

impl AddAssign for Totals {
    fn add_assign(&mut self, more: Self) {
        self.ticks += more.ticks;
        self.late_ticks += more.late_ticks;
        self.busy += more.busy;
        self.faults += more.faults;
        self.messages_in += more.messages_in;
        self.messages_out += more.messages_out;
        self.bytes_in += more.bytes_in;
        self.bytes_out += more.bytes_out;
    }
}

pub struct Metrics {
    totals: Mutex<Totals>,
    dismissals: Mutex<BTreeMap<&'static str, u64>>,
}

impl Metrics {
    pub fn new() -> Self {
        let dismissals = Dismissal::ALL.iter().map(|why| (why.name(), 0)).collect();
        Self { totals: Mutex::default(), dismissals: Mutex::new(dismissals) }
    }

    pub fn add(&self, more: Totals) {
        *lock(&self.totals) += more;
    }

    pub fn totals(&self) -> Totals {
        *lock(&self.totals)
    }

    pub fn count_dismissal(&self, reason: &'static str) {
        *lock(&self.dismissals).entry(reason).or_default() += 1;
    }
}

/// The page at `/metrics`.
pub struct Exposition<'a>(pub &'a Shared);

impl Display for Exposition<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self(shared) = self;
        let (rooms, totals) = (shared.lobby.rooms(), shared.metrics.totals());
        let heads = |count: fn(&Summary) -> u8| -> f64 {
            let summaries = rooms.iter().filter_map(|(_, room)| room.summary.as_ref());
            summaries.map(|summary| u32::from(count(summary))).sum::<u32>().into()
        };
        let memory = memory_stats::memory_stats().map_or(0, |memory| memory.physical_mem);
        let cpu = cpu_time::ProcessTime::try_now().map(|time| time.as_duration());
        for (name, help, value) in [
            ("karakale_rooms", "Open rooms.", rooms.len() as f64),
            ("karakale_connections", "Open WebSockets.", shared.connections.in_use().into()),
            ("karakale_players", "People in seats.", heads(|room| room.people)),
            ("karakale_bots", "Bots in seats.", heads(|room| room.bots)),
            ("karakale_spectators", "People watching.", heads(|room| room.spectators)),
            ("karakale_draining", "1 while shutting down.", shared.lobby.is_draining().into()),
            ("karakale_ticks_total", "Ticks of all rooms.", totals.ticks as f64),
            (
                "karakale_late_ticks_total",
                "Ticks that missed their time.",
                totals.late_ticks as f64,
            ),
            ("karakale_tick_seconds_total", "Time spent in ticks.", totals.busy.as_secs_f64()),
            ("karakale_room_faults_total", "Rooms ended by a panic.", totals.faults as f64),
            ("karakale_received_messages_total", "Messages in.", totals.messages_in as f64),
            ("karakale_sent_messages_total", "Messages out.", totals.messages_out as f64),
            ("karakale_received_bytes_total", "Payload in.", totals.bytes_in as f64),
            ("karakale_sent_bytes_total", "Payload out.", totals.bytes_out as f64),
            ("process_resident_memory_bytes", "Resident memory.", memory as f64),
            ("process_cpu_seconds_total", "CPU time.", cpu.unwrap_or_default().as_secs_f64()),
        ] {
            describe(f, name, help)?;
            writeln!(f, "{name} {value}")?;
        }
        let name = "karakale_dismissals_total";
        describe(f, name, "Connections refused or ended by the server.")?;
        let dismissals = lock(&shared.metrics.dismissals);
        dismissals
            .iter()
            .try_for_each(|(why, count)| writeln!(f, "{name}{{reason=\"{why}\"}} {count}"))
    }
}

fn describe(f: &mut fmt::Formatter, name: &str, help: &str) -> fmt::Result {
    let kind = if name.ends_with("_total") { "counter" } else { "gauge" };
    writeln!(f, "# HELP {name} {help}\n# TYPE {name} {kind}")
}
