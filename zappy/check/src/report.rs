//! What was found, for people and for scripts.

use std::fmt;

use serde::Serialize;
use zappy_protocol::printable;

use crate::checks::Check;
use crate::verdict::{Stop, Verdict};

const MAX_CHARS: usize = 400;

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Grade {
    Pass,
    Fail,
    Skipped,
}

#[derive(Serialize)]
pub struct Finding {
    pub name: &'static str,
    pub result: Grade,
    rule: &'static str,
    sent: String,
    expected: String,
    received: String,
    /// Why it was skipped.
    pub reason: Option<String>,
}

impl Finding {
    pub fn new(check: &Check, verdict: Verdict) -> Self {
        let safe = |text: String| printable(text.as_bytes(), MAX_CHARS);
        let blank = Self {
            name: check.name,
            result: Grade::Skipped,
            rule: check.rule,
            sent: String::new(),
            expected: check.rule.into(),
            received: String::new(),
            reason: None,
        };
        match verdict {
            Ok(seen) => Self { result: Grade::Pass, received: safe(seen), ..blank },
            Err(Stop::Skip(why) | Stop::Spoilt(why)) => Self { reason: Some(safe(why)), ..blank },
            Err(Stop::Fault(fault)) => Self {
                result: Grade::Fail,
                sent: safe(fault.sent),
                expected: safe(fault.expected),
                received: safe(fault.received),
                ..blank
            },
        }
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Self { name, rule, sent, expected, received, .. } = self;
        match self.result {
            Grade::Pass => write!(out, "pass  {name}"),
            Grade::Skipped => {
                write!(out, "skip  {name}: {}", self.reason.as_deref().unwrap_or_default())
            }
            Grade::Fail => {
                write!(out, "FAIL  {name}")?;
                let rows = [("rule", *rule), ("sent", sent), ("expected", expected)];
                let mut rows = rows.into_iter().chain([("received", received.as_str())]);
                rows.try_for_each(|(label, text)| write!(out, "\n        {label:<9} {text}"))
            }
        }
    }
}

#[derive(Serialize)]
pub struct Report {
    checks: Vec<Finding>,
    passed: usize,
    failed: usize,
    skipped: usize,
    /// False if Ctrl+C or the time limit cut the run short.
    finished: bool,
}

impl Report {
    pub fn new(checks: Vec<Finding>, finished: bool) -> Self {
        let count = |grade| checks.iter().filter(|finding| finding.result == grade).count();
        let (passed, failed, skipped) =
            (count(Grade::Pass), count(Grade::Fail), count(Grade::Skipped));
        Self { checks, passed, failed, skipped, finished }
    }

    pub fn is_success(&self) -> bool {
        self.failed == 0 && self.finished
    }
}

impl fmt::Display for Report {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{} passed, {} failed, {} skipped", self.passed, self.failed, self.skipped)?;
        if !self.finished {
            write!(out, ", and the run was cut short")?;
        }
        let failures = self.checks.iter().filter(|finding| finding.result == Grade::Fail);
        let names: Vec<_> = failures.map(|finding| finding.name).collect();
        if !names.is_empty() {
            write!(out, "\nTo run only the failures: --only {}", names.join(" "))?;
        }
        Ok(())
    }
}
