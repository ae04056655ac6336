//! Faults of form: lines whose meaning is clear, but whose layout is wrong.
//!
//! The right layouts are stated here. A line that fits none is read as leniently as our viewer and
//! our AI read it, so that the checks can go on, and its flaw is kept for the one check that owns
//! its topic.

mod events;
mod replies;

use std::cell::RefCell;
use std::sync::Arc;

pub use replies::{read_inventory, read_look};

use crate::journal::Journal;
use crate::verdict::{Answer, Fault, Harm};

/// The topics of the flaws that no check of a single rule owns or reports.
pub const TO_DRONES: &str = "any line to a drone";
pub const TO_VIEWERS: &str = "any line to a viewer";
const CLEAN_ENDING: &str = "a line that ends with LF alone, and holds no NUL byte";

struct Flaw {
    topic: &'static str,
    audience: &'static str,
    fault: Fault,
    is_reported: bool,
}

/// The first flaw of each topic.
pub struct Flaws {
    found: RefCell<Vec<Flaw>>,
    journal: Arc<Journal>,
}

impl Flaws {
    pub fn new(journal: Arc<Journal>) -> Self {
        Self { found: RefCell::default(), journal }
    }

    pub fn note(&self, audience: &'static str, topic: &'static str, line: &Answer, expected: &str) {
        let mut flaws = self.found.borrow_mut();
        if !flaws.iter().any(|flaw| (flaw.audience, flaw.topic) == (audience, topic)) {
            // An event is most likely due to whatever any client did last.
            let last = self.journal.last_sent().pop().filter(|_| audience == TO_VIEWERS);
            let sent = last.as_ref().unwrap_or(&line.sent);
            let received = if line.written.is_empty() { "an empty line" } else { &line.written };
            let fault = Fault { harm: Harm::Minor, ..Fault::new(sent, expected, received) };
            flaws.push(Flaw { topic, audience, fault, is_reported: false });
        }
    }

    /// Removes stray bytes, which a server adds to every kind of line alike.
    fn clean(&self, audience: &'static str, line: &mut Answer) {
        if line.written.contains('\0') || line.written.ends_with('\r') {
            self.note(audience, "ending", line, CLEAN_ENDING);
            line.text = line.written.replace('\0', "").trim_ascii().into();
        }
    }

    /// The flaws of these topics that have not been reported, as one fault. They now count as
    /// reported.
    pub fn report(&self, topics: &[&str]) -> Option<Fault> {
        let mut flaws = self.found.borrow_mut();
        let is_wanted = |flaw: &&mut Flaw| {
            !flaw.is_reported && (topics.contains(&flaw.topic) || topics.contains(&flaw.audience))
        };
        let faults = flaws.iter_mut().filter(is_wanted).map(|flaw| {
            flaw.is_reported = true;
            flaw.fault.clone()
        });
        faults.reduce(Fault::and)
    }
}
