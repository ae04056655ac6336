//! What was found, for people and for scripts.

use std::fmt;
use std::io::{self, Write};
use std::time::Duration;

use quick_xml::Writer;
use quick_xml::events::{BytesDecl, BytesText, Event};
use serde::Serialize;
use zappy_protocol::printable;

use crate::checks::Check;
use crate::verdict::{Stop, Verdict};

const MAX_CHARS: usize = 400;

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
enum Grade {
    Pass,
    Fail,
    Skipped,
}

#[derive(Serialize)]
struct Note {
    label: &'static str,
    text: String,
}

#[derive(Serialize)]
pub struct Finding {
    name: &'static str,
    result: Grade,
    rule: &'static str,
    sent: String,
    expected: String,
    received: String,
    notes: Vec<Note>,
    /// Why it was skipped.
    reason: Option<String>,
    seconds: f64,
}

impl Finding {
    pub fn new(check: &Check, verdict: Verdict, took: Duration) -> Self {
        let safe = |text: String| printable(text.as_bytes(), MAX_CHARS);
        let blank = Self {
            name: check.name,
            result: Grade::Skipped,
            rule: check.rule,
            sent: String::new(),
            expected: check.rule.into(),
            received: String::new(),
            notes: Vec::new(),
            reason: None,
            seconds: took.as_millis() as f64 / 1000.0,
        };
        match verdict {
            Ok(seen) => Self { result: Grade::Pass, received: safe(seen), ..blank },
            Err(Stop::Skip(why) | Stop::Spoilt(why)) => Self { reason: Some(safe(why)), ..blank },
            Err(Stop::Fault(fault)) => Self {
                result: Grade::Fail,
                sent: safe(fault.sent),
                expected: safe(fault.expected),
                received: safe(fault.received),
                notes: (fault.notes.into_iter())
                    .map(|(label, text)| Note { label, text: safe(text) })
                    .collect(),
                ..blank
            },
        }
    }

    /// The lines that explain a failure. A label that repeats is shown once.
    fn details(&self) -> Vec<String> {
        let Self { rule, sent, expected, received, .. } = self;
        let mut rows = vec![("rule", *rule), ("sent", sent), ("expected", expected)];
        rows.push(("received", received));
        rows.extend(self.notes.iter().map(|note| (note.label, note.text.as_str())));
        let lines = rows.iter().enumerate().map(|(index, (label, text))| {
            let repeats = index > 0 && rows[index - 1].0 == *label;
            format!("{:<9} {text}", if repeats { "" } else { label })
        });
        lines.collect()
    }

    fn write_junit(&self, xml: &mut Writer<impl Write>) -> io::Result<()> {
        let group = self.name.split('.').next().unwrap_or_default();
        let time = self.seconds.to_string();
        let attributes = [("name", self.name), ("classname", group), ("time", &time)];
        let case = xml.create_element("testcase").with_attributes(attributes);
        match self.result {
            Grade::Pass => case.write_empty(),
            Grade::Skipped => case.write_inner_content(|xml| {
                let message = ("message", self.reason.as_deref().unwrap_or_default());
                xml.create_element("skipped").with_attribute(message).write_empty().map(drop)
            }),
            Grade::Fail => case.write_inner_content(|xml| {
                let message = format!("expected {}; received {}", self.expected, self.received);
                let failure = xml.create_element("failure").with_attribute(("message", &*message));
                failure.write_text_content(BytesText::new(&self.details().join("\n"))).map(drop)
            }),
        }
        .map(drop)
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let name = self.name;
        match self.result {
            Grade::Pass => write!(out, "pass  {name}"),
            Grade::Skipped => {
                write!(out, "skip  {name}: {}", self.reason.as_deref().unwrap_or_default())
            }
            Grade::Fail => {
                write!(out, "FAIL  {name}")?;
                self.details().iter().try_for_each(|line| write!(out, "\n        {line}"))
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

    pub fn write_junit(&self, file: impl Write) -> io::Result<()> {
        let mut xml = Writer::new_with_indent(io::BufWriter::new(file), b' ', 2);
        xml.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
        let counts = [self.checks.len(), self.failed, self.skipped].map(|count| count.to_string());
        let counts =
            ["tests", "failures", "skipped"].into_iter().zip(counts.iter().map(|it| &**it));
        xml.create_element("testsuite")
            .with_attribute(("name", "zappy_check"))
            .with_attributes(counts)
            .write_inner_content(|xml| self.checks.iter().try_for_each(|it| it.write_junit(xml)))?;
        writeln!(xml.get_mut())?;
        xml.get_mut().flush()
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
