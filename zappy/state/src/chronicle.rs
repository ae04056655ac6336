//! Digests of the whole game, each of bounded size: deviations, timeline marks and plots.

use zappy_protocol::{Deviation, printable};

use crate::game::Outcome;
use crate::{Game, History, LineNumber, Micros, SECOND};

const MAX_MARKS: usize = 4096;
const MAX_SAMPLES: usize = 256;
const EXAMPLE_CHARS: usize = 200;

/// One kind of deviation, with the first line that showed it.
#[derive(Clone, Debug, PartialEq)]
pub struct Finding {
    pub kind: Deviation,
    /// False while it has only taken forms that `zappy_check` accepts.
    pub is_fault: bool,
    pub count: u64,
    pub first_line: LineNumber,
    /// Safe to print.
    pub example: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MarkKind {
    Death,
    FailedRitual,
    Elevation,
    Victory,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mark {
    pub kind: MarkKind,
    pub time: Micros,
    pub line: LineNumber,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Sample {
    pub time: Micros,
    /// Each team's population and top level.
    pub teams: Vec<(u32, u8)>,
}

impl Sample {
    pub fn of(game: &Game) -> Self {
        let teams = game.teams().iter().map(|team| (team.population(), team.top_level()));
        Self { time: game.time(), teams: teams.collect() }
    }
}

/// When marks or samples fill up, they are thinned evenly and gathered half as often.
#[derive(Debug)]
pub struct Chronicle {
    /// In order of first sight.
    pub findings: Vec<Finding>,
    pub marks: Vec<Mark>,
    pub samples: Vec<Sample>,
    mark_gap: Micros,
    /// For each kind, the time before which a further mark would add nothing.
    next_mark: [Micros; 4],
    sample_gap: Micros,
    next_sample: Micros,
}

impl Default for Chronicle {
    fn default() -> Self {
        Self {
            findings: Vec::new(),
            marks: Vec::new(),
            samples: Vec::new(),
            mark_gap: 1,
            next_mark: [0; _],
            sample_gap: SECOND / 100,
            next_sample: 0,
        }
    }
}

impl Chronicle {
    pub(crate) fn note(&mut self, outcome: &Outcome, game: &Game, history: &History) {
        for kind in outcome.deviations.iter() {
            self.count(kind, outcome.faults().contains(kind), game.line(), history);
        }
        for line in &outcome.abandoned {
            self.count(Deviation::RitualWithoutEnd, true, *line, history);
        }
        if let Some(kind) = outcome.mark {
            self.mark(Mark { kind, time: game.time(), line: game.line() });
        }
        if game.time() >= self.next_sample {
            self.sample(game);
        }
    }

    fn count(&mut self, kind: Deviation, is_fault: bool, line: LineNumber, history: &History) {
        let first = |count| {
            let text = history.entry(line).map_or(&[][..], |entry| entry.text);
            let example = printable(text, EXAMPLE_CHARS);
            Finding { kind, is_fault, count, first_line: line, example }
        };
        match self.findings.iter_mut().find(|finding| finding.kind == kind) {
            // The example of a fault must be one.
            Some(finding) if is_fault && !finding.is_fault => *finding = first(finding.count + 1),
            Some(finding) => finding.count += 1,
            None => self.findings.push(first(1)),
        }
    }

    fn mark(&mut self, mark: Mark) {
        let next = &mut self.next_mark[mark.kind as usize];
        if mark.time >= *next {
            *next = mark.time + self.mark_gap;
            self.marks.push(mark);
        }
        if self.marks.len() >= MAX_MARKS {
            let span = mark.time - self.marks[0].time;
            self.mark_gap = (2 * self.mark_gap).max(span / (MAX_MARKS as u64 / 4));
            self.next_mark = [0; _];
            std::mem::take(&mut self.marks).into_iter().for_each(|mark| self.mark(mark));
        }
    }

    fn sample(&mut self, game: &Game) {
        self.next_sample = game.time() + self.sample_gap;
        // Before the joining lines have come, an empty map says nothing about the game.
        if self.samples.is_empty() && game.players().len() == 0 {
            return;
        }
        if self.samples.len() == MAX_SAMPLES {
            self.samples = self.samples.drain(..).step_by(2).collect();
            self.sample_gap *= 2;
        }
        self.samples.push(Sample::of(game));
    }
}
