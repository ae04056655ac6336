//! The ways in which a check can end early.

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

#[derive(Debug)]
pub struct Fault {
    pub sent: String,
    pub expected: String,
    pub received: String,
    /// Nothing came, so the server may be gone altogether.
    pub is_silence: bool,
}

pub fn fault(sent: &str, expected: impl ToString, received: impl ToString) -> Stop {
    let (expected, received) = (expected.to_string(), received.to_string());
    Stop::Fault(Fault { sent: sent.into(), expected, received, is_silence: false })
}

pub fn silence(sent: &str, expected: &str, received: String) -> Stop {
    Stop::Fault(Fault { sent: sent.into(), expected: expected.into(), received, is_silence: true })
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
    pub text: String,
    pub at: std::time::Instant,
}

impl Answer {
    /// Tells more of what led to it.
    pub fn after(self, sent: impl ToString) -> Self {
        Self { sent: sent.to_string(), ..self }
    }

    pub fn fault(&self, expected: impl ToString) -> Stop {
        fault(&self.sent, expected, if self.text.is_empty() { "an empty line" } else { &self.text })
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
