//! The server under test, what has been learnt of it, and our clients on it.

pub mod cast;
pub mod facts;
pub mod health;
pub mod travel;

use std::rc::Rc;

use crate::clock::Clock;
use crate::journal::Purpose;
use crate::link::{Link, Shared};
use crate::server::Server;
use crate::verdict::{Outcome, silence, skip};
use crate::viewer::{Greeting, Marker, Viewer, matches};
use crate::world::{Compass, World};
use cast::Cast;

pub const NO_VIEWER: &str = "needs a server that answers viewers";
/// The frequency that every server has been run at.
pub const USUAL_FREQUENCY: i64 = 100;

/// What checks have shown of the server. It stays true when the server is started again.
#[derive(Default)]
pub struct Known {
    pub teams: Vec<String>,
    pub world: Option<World>,
    pub compass: Compass,
    /// The parts of `Greeting::PARTS` that a viewer gets unasked.
    pub greets_with: Vec<&'static str>,
    pub marker: Option<Marker>,
    pub answers_requests: bool,
    pub answers_sgt: bool,
    pub answers_ppo: bool,
    pub answers_plv: bool,
    pub answers_bct: bool,
    pub answers_mct: bool,
    pub obeys_sst: bool,
    /// It has once agreed to a frequency and kept its pace.
    pub is_deaf_to_sst: bool,
    /// The highest frequency at which it works, if that is above the usual one.
    pub fastest: Option<i64>,
    pub lacks_pnw: bool,
    /// A player's id changes when another leaves.
    pub shifts_ids: bool,
    pub wraps: bool,
    pub drones_answer: bool,
    pub lacks_connect_nbr: bool,
    /// Whether `Fork` gives a slot, once it has been tried.
    pub forks: Option<bool>,
}

pub struct Stage {
    pub clock: Rc<Clock>,
    pub shared: Shared,
    pub server: Server,
    pub known: Known,
    pub cast: Cast,
    /// The first connection, until it has become the viewer.
    pub welcomed: Option<Link>,
    pub viewer: Option<Viewer>,
    /// A check has won the game on purpose.
    pub is_won: bool,
    has_sent_sst: bool,
}

impl Stage {
    pub fn new(server: Server, team: Option<String>, shared: Shared) -> Self {
        Self {
            clock: shared.clock.clone(),
            shared,
            server,
            known: Known { teams: team.into_iter().collect(), ..Known::default() },
            cast: Cast::default(),
            welcomed: None,
            viewer: None,
            is_won: false,
            has_sent_sst: false,
        }
    }

    /// Connects, and takes the server's `WELCOME`.
    pub fn connect(&mut self, role: &str) -> Outcome<Link> {
        self.clock.afford(0)?;
        let sent = format!("a connection to {}", self.server.address());
        let socket = self.server.connect(self.clock.patience);
        let mut link = socket
            .and_then(|socket| Link::new(socket, role, &self.shared))
            .map_err(|error| silence(&sent, "WELCOME", error.to_string()))?;
        link.sent = sent;
        link.expect("WELCOME")?.must_be("WELCOME")?;
        Ok(link)
    }

    /// A further viewer, which has read as much of a greeting as the first one got.
    pub fn new_viewer(&mut self, purpose: Purpose) -> Outcome<(Viewer, Greeting)> {
        let mut viewer = Viewer::join(self.connect("viewer")?, self.known.marker, purpose);
        let greeting = viewer.read_greeting(&self.known.greets_with)?;
        Ok((viewer, greeting))
    }

    pub fn viewer(&mut self) -> Outcome<&mut Viewer> {
        self.viewer.as_mut().map_or_else(|| skip(NO_VIEWER), Ok)
    }

    /// The viewer, for a check of requests.
    pub fn asker(&mut self) -> Outcome<&mut Viewer> {
        if self.viewer.is_some() && !self.known.answers_requests {
            return skip("the server answers no request; see request.msz");
        }
        self.viewer()
    }

    pub fn world(&self) -> Outcome<World> {
        self.known.world.map_or_else(|| skip("the server has not told the map's size"), Ok)
    }

    /// Asks for a frequency, and gives the answer. The subject's is `sst`, the reference's `sgt`.
    pub fn set_frequency(&mut self, frequency: i64, purpose: Purpose) -> Outcome<String> {
        self.has_sent_sst = true;
        let (set, get) = (format!("sst {frequency}"), format!("sgt {frequency}"));
        let expected = format!("{set} or {get}");
        let answer = self
            .asker()?
            .request(&set, purpose, &expected, |line| matches!(line.word(0), "sst" | "sgt"))?;
        answer.require(matches(&answer, &set) || matches(&answer, &get), expected)?;
        self.clock.set_frequency(frequency as f64);
        Ok(answer.text)
    }

    /// Brings the server as near `frequency` as it can go. If it takes no `sst`, checks go at its
    /// own pace.
    pub fn pace(&mut self, frequency: i64) {
        let frequency = frequency.min(self.known.fastest.unwrap_or(USUAL_FREQUENCY));
        if self.known.obeys_sst && self.clock.frequency() != Some(frequency as f64) {
            self.set_frequency(frequency, Purpose::Chore).ok();
        }
    }

    /// The error is the frequency that could not be put back.
    pub fn restore_frequency(&mut self) -> Result<(), i64> {
        let Some(original) = self.clock.original.get().filter(|_| self.has_sent_sst) else {
            return Ok(());
        };
        self.clock.grant_overtime();
        match self.set_frequency(original, Purpose::Chore) {
            Err(_) if self.known.obeys_sst => Err(original),
            _ => Ok(()),
        }
    }
}
