//! The server under test, what has been learnt of it, and our clients on it.

mod cast;
mod travel;

use std::rc::Rc;
use std::time::{Duration, Instant};

pub use travel::MAX_WALK;

use crate::clock::Clock;
use crate::drone::Drone;
use crate::link::Link;
use crate::verdict::{Outcome, Stop, skip};
use crate::viewer::{Viewer, matches};
use crate::world::World;

pub const NO_VIEWER: &str = "needs a server that answers viewers";

pub struct Stage {
    pub clock: Rc<Clock>,
    pub teams: Vec<String>,
    pub world: Option<World>,
    pub viewer: Option<Viewer>,
    /// Whether the viewer's `msz` is answered, without which it cannot tell news from the past.
    pub viewer_answers: bool,
    pub obeys_sst: bool,
    pub announces_deaths: bool,
    pub wraps: bool,
    pub announces_births: bool,
    pub drones_answer: bool,
    /// A drone of level 2, kept for the checks that need one.
    pub elder: Option<Drone>,
    /// Eggs that we have laid beyond those that we hatched.
    pub spare_eggs: i64,
    forks: bool,
    has_sent_sst: bool,
    idle: Vec<Drone>,
    host: String,
    port: u16,
}

impl Stage {
    pub fn new(host: String, port: u16, team: Option<String>, clock: Clock) -> Self {
        Self {
            clock: Rc::new(clock),
            teams: team.into_iter().collect(),
            world: None,
            viewer: None,
            viewer_answers: false,
            obeys_sst: false,
            announces_deaths: false,
            wraps: false,
            announces_births: true,
            drones_answer: false,
            elder: None,
            spare_eggs: 0,
            forks: true,
            has_sent_sst: false,
            idle: Vec::new(),
            host,
            port,
        }
    }

    pub fn connect(&self) -> Outcome<Link> {
        Link::open(&self.host, self.port, &self.clock)
    }

    pub fn viewer(&mut self) -> Outcome<&mut Viewer> {
        self.viewer.as_mut().map_or_else(|| skip(NO_VIEWER), Ok)
    }

    pub fn world(&self) -> Outcome<World> {
        self.world.map_or_else(|| skip("the server has not told the map's size"), Ok)
    }

    /// The least time that the server has taken to answer a viewer, which is the network's own.
    pub fn round_trip(&mut self) -> Duration {
        const TRIPS: usize = 3;
        let trip = |_| {
            let (sent, answers) = (Instant::now(), self.viewer_answers);
            let answer = self.viewer.as_mut().filter(|_| answers)?.catch_up().ok()?;
            Some(answer.at.saturating_duration_since(sent))
        };
        (0..TRIPS).map_while(trip).min().unwrap_or_default()
    }

    /// Asks for a frequency, and gives the answer. The subject's is `sst`, the reference's `sgt`.
    pub fn set_frequency(&mut self, frequency: i64) -> Outcome<String> {
        self.viewer()?.catch_up()?;
        self.has_sent_sst = true;
        let viewer = self.viewer()?;
        let (set, get) = (format!("sst {frequency}"), format!("sgt {frequency}"));
        viewer.link.send(&set);
        let answer = viewer
            .until(&format!("{set} or {get}"), |line| matches!(line.word(0), "sst" | "sgt"))?;
        answer
            .require(matches(&answer, &set) || matches(&answer, &get), format!("{set} or {get}"))?;
        self.clock.set_frequency(frequency as f64);
        Ok(answer.text)
    }

    /// Brings the server to `frequency` if it lets us. If not, checks go at its own pace.
    pub fn pace(&mut self, frequency: i64) {
        if self.obeys_sst && self.clock.frequency() != Some(frequency as f64) {
            self.set_frequency(frequency).ok();
        }
    }

    /// The error is the frequency that could not be put back.
    pub fn restore_frequency(&mut self) -> Result<(), i64> {
        let Some(original) = self.clock.original.get().filter(|_| self.has_sent_sst) else {
            return Ok(());
        };
        self.clock.grant_overtime();
        match self.set_frequency(original) {
            Err(_) if self.obeys_sst => Err(original),
            _ => Ok(()),
        }
    }

    /// After a silence: whether the server still does what it did before. A viewer that was
    /// dropped joins again.
    pub fn is_alive(&mut self) -> bool {
        let link = match self.connect() {
            Ok(link) => link,
            Err(stop) => return !matches!(stop, Stop::Fault(_)),
        };
        if self.viewer_answers && self.viewer().and_then(Viewer::catch_up).is_err() {
            let mut viewer = Viewer::join(link);
            // One `msz` greets it, and one answers it.
            self.viewer_answers = viewer.catch_up().is_ok();
            viewer.until("msz", |line| line.word(0) == "msz").ok();
            self.viewer = self.viewer_answers.then_some(viewer);
        }
        !self.drones_answer
            || !matches!(
                self.drone().and_then(|mut drone| drone.ask("Inventory")),
                Err(Stop::Fault(_))
            )
    }
}
