//! The ways in which a check can end early.

use std::time::Instant;

pub type Outcome<T> = Result<T, Stop>;
/// A check that passes says what it saw.
pub type Verdict = Outcome<String>;

#[derive(Debug)]
pub enum Stop {
    /// The server broke a rule.
    Fault(Fault),
    /// This server cannot be checked for it. Says why, and what would help.
    Skip(String),
    /// Chance or a busy machine spoilt this try.
    Spoilt(String),
}

#[derive(Clone, Debug)]
pub struct Fault {
    pub sent: String,
    pub expected: String,
    pub received: String,
    pub harm: Harm,
    /// Further lines for the report, each with its label.
    pub notes: Vec<(&'static str, String)>,
}

/// What a fault means for the checks that need this one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Harm {
    /// Nothing: they are judged as usual.
    Minor,
    /// They are tried, but a failure of theirs may be this fault again.
    Misleading,
    /// No answer came, or the server died, so they are not tried.
    Blocking,
}

impl Fault {
    pub fn new(sent: &str, expected: impl ToString, received: impl ToString) -> Self {
        let (expected, received) = (expected.to_string(), received.to_string());
        Self { sent: sent.into(), expected, received, harm: Harm::Misleading, notes: Vec::new() }
    }

    /// Reports a second fault beside this one.
    pub fn and(mut self, other: Self) -> Self {
        self.notes.extend([("expected", other.expected), ("received", other.received)]);
        self.notes.extend(other.notes);
        self
    }
}

impl Stop {
    /// Marks a fault as one that no other check can trip over.
    pub fn minor(self) -> Self {
        match self {
            Self::Fault(fault) => Self::Fault(Fault { harm: Harm::Minor, ..fault }),
            other => other,
        }
    }

    /// Adds the likely cause to a fault.
    pub fn hint(mut self, text: &str) -> Self {
        if let Self::Fault(fault) = &mut self {
            fault.notes.push(("hint", text.into()));
        }
        self
    }
}

pub fn fault(sent: &str, expected: impl ToString, received: impl ToString) -> Stop {
    Stop::Fault(Fault::new(sent, expected, received))
}

pub fn silence(sent: &str, expected: &str, received: String) -> Stop {
    Stop::Fault(Fault { harm: Harm::Blocking, ..Fault::new(sent, expected, received) })
}

pub fn skip<T>(reason: impl ToString) -> Outcome<T> {
    Err(Stop::Skip(reason.to_string()))
}

pub fn spoilt<T>(reason: impl ToString) -> Outcome<T> {
    Err(Stop::Spoilt(reason.to_string()))
}

/// A line from the server, and what brought it about.
#[derive(Clone, Debug)]
pub struct Answer {
    pub sent: String,
    /// What the server meant: a line in a faulty form has been rewritten in the right one.
    pub text: String,
    /// The line as it came.
    pub written: String,
    /// When its first byte came.
    pub began: Instant,
    /// When its newline came.
    pub at: Instant,
}

impl Answer {
    /// Tells more of what led to it.
    pub fn after(self, sent: impl ToString) -> Self {
        Self { sent: sent.to_string(), ..self }
    }

    pub fn fault(&self, expected: impl ToString) -> Stop {
        let received = if self.written.is_empty() { "an empty line" } else { &self.written };
        fault(&self.sent, expected, received)
    }

    pub fn require(&self, holds: bool, expected: impl ToString) -> Verdict {
        if holds { Ok(self.text.clone()) } else { Err(self.fault(expected)) }
    }

    pub fn must_be(&self, expected: &str) -> Verdict {
        self.require(self.text == expected, expected)
    }

    /// The whole numbers that follow the first `skipped` words, if there are exactly `N`.
    pub fn numbers<const N: usize>(&self, skipped: usize) -> Option<[i64; N]> {
        let number = |word: &str| word.trim_start_matches('#').parse::<i32>().ok().map(i64::from);
        let words = self.text.split_ascii_whitespace().skip(skipped);
        words.map(number).collect::<Option<Vec<_>>>()?.try_into().ok()
    }

    pub fn word(&self, index: usize) -> &str {
        self.text.split_ascii_whitespace().nth(index).unwrap_or_default()
    }
}
