//! Every line of the conversation, with keyframes from which any moment is rebuilt.

use std::collections::VecDeque;
use std::sync::Arc;

use zappy_protocol::recording::{Record, Sender};
use zappy_protocol::{Event, Id, MAX_LINE_BYTES};

use crate::game::Outcome;
use crate::{Game, LineNumber, Micros, Topic};

/// Past this the oldest lines are forgotten. It holds about five million lines of an ordinary game,
/// and leaves room within 256 MB for the allocator's waste and for bytes not yet read.
pub(crate) const HISTORY_BYTES: usize = 224_000_000;
/// A seek replays at most one segment.
const SEGMENT_LINES: usize = 1 << 15;
const SEGMENT_TEXT_BYTES: usize = 1 << 20;

/// A line and what was learnt about it.
#[derive(Clone, Copy, Debug)]
pub struct Entry<'a> {
    pub number: LineNumber,
    pub time: Micros,
    pub sender: Sender,
    pub text: &'a [u8],
    pub topic: Topic,
    pub player: Option<Id>,
    /// The colour of the team that it is about.
    pub colour: Option<u8>,
    /// Whether it departs from the protocol in a way that `zappy_check` does not accept.
    pub is_faulty: bool,
    /// Of a `ko`, a death or a failed ritual. Safe to print.
    pub cause: Option<&'a str>,
}

#[derive(Clone, Copy)]
struct Packed {
    time: Micros,
    /// `Id::MAX`, which no player can have, for none.
    player: Id,
    text_end: u32,
    colour: u8,
    has_colour: bool,
    topic: Topic,
    kind: LineKind,
}

#[derive(Clone, Copy, PartialEq)]
enum LineKind {
    Regular,
    Faulty,
    Request,
    Trace,
}

struct Segment {
    /// The game before this segment's first line.
    keyframe: Game,
    /// Beyond what the previous keyframe holds.
    keyframe_bytes: usize,
    text: Vec<u8>,
    lines: Vec<Packed>,
    /// For the lines that have one, by index.
    causes: Vec<(usize, Arc<str>)>,
    cause_bytes: usize,
}

impl Segment {
    fn new(keyframe: Game, keyframe_bytes: usize) -> Self {
        let (text, lines, causes) = (Vec::new(), Vec::new(), Vec::new());
        Self { keyframe, keyframe_bytes, text, lines, causes, cause_bytes: 0 }
    }

    fn bytes(&self) -> usize {
        let lines = self.lines.capacity() * size_of::<Packed>();
        self.keyframe_bytes + self.text.capacity() + lines + self.cause_bytes
    }

    fn cause(&self, index: usize) -> Option<&str> {
        let found = self.causes.binary_search_by_key(&index, |(index, _)| *index).ok()?;
        Some(&self.causes[found].1)
    }

    fn entry(&self, index: usize) -> Entry<'_> {
        let line = self.lines[index];
        let start = index.checked_sub(1).map_or(0, |before| self.lines[before].text_end);
        Entry {
            number: self.keyframe.line() + index as u64 + 1,
            time: line.time,
            sender: match line.kind {
                LineKind::Regular | LineKind::Faulty => Sender::Server,
                LineKind::Request => Sender::Viewer,
                LineKind::Trace => Sender::Trace,
            },
            text: &self.text[start as usize..line.text_end as usize],
            topic: line.topic,
            player: (line.player != Id::MAX).then_some(line.player),
            colour: line.has_colour.then_some(line.colour),
            is_faulty: line.kind == LineKind::Faulty,
            cause: match line.topic {
                Topic::Life | Topic::Ritual | Topic::Refusal => self.cause(index),
                _ => None,
            },
        }
    }
}

pub struct History {
    /// Never empty.
    segments: VecDeque<Segment>,
    max_bytes: usize,
}

impl History {
    pub(crate) fn new(max_bytes: usize) -> Self {
        Self { segments: [Segment::new(Game::default(), 0)].into(), max_bytes }
    }

    /// Forgets every line, and goes on from `game`.
    pub(crate) fn restart(&mut self, game: Game) {
        let bytes = game.bytes_beyond(&Game::default());
        self.segments = [Segment::new(game, bytes)].into();
    }

    /// Adds a line, and has `game`, which is as it was after the last one, take it in.
    pub(crate) fn take(
        &mut self,
        mut record: Record,
        game: &mut Game,
        observer: impl FnMut(&Game, &Event),
    ) -> Outcome {
        record.line = &record.line[..record.line.len().min(MAX_LINE_BYTES + 1)];
        let outcome = game.apply(record, observer);
        self.push(record, &outcome, game);
        outcome
    }

    fn push(&mut self, record: Record, outcome: &Outcome, game: &Game) {
        let segment = self.segments.back_mut().expect("there is always a segment");
        if let Some(cause) = &outcome.cause {
            segment.causes.push((segment.lines.len(), cause.clone()));
            // With its place in a list that grows by doubling, and its allocation's header.
            segment.cause_bytes += cause.len() + 80;
        }
        segment.text.extend_from_slice(record.line);
        segment.lines.push(Packed {
            time: game.time(),
            player: outcome.player.unwrap_or(Id::MAX),
            text_end: segment.text.len() as u32,
            colour: outcome
                .team
                .and_then(|team| game.teams().get(usize::from(team)))
                .map_or(0, |team| team.colour),
            has_colour: outcome.team.is_some(),
            topic: outcome.topic,
            kind: match record.sender {
                Sender::Viewer => LineKind::Request,
                Sender::Trace => LineKind::Trace,
                Sender::Server if outcome.faults().is_empty() => LineKind::Regular,
                Sender::Server => LineKind::Faulty,
            },
        });
        if segment.lines.len() < SEGMENT_LINES && segment.text.len() < SEGMENT_TEXT_BYTES {
            return;
        }
        segment.text.shrink_to_fit();
        segment.lines.shrink_to_fit();
        let keyframe_bytes = game.bytes_beyond(&segment.keyframe);
        self.segments.push_back(Segment::new(game.clone(), keyframe_bytes));
        // Leave room for the segment that is starting, whose lists grow by doubling.
        let room = 4 * SEGMENT_TEXT_BYTES + SEGMENT_LINES * size_of::<Packed>();
        while self.bytes() + room > self.max_bytes && self.segments.len() > 2 {
            self.segments.pop_front();
            let oldest = &mut self.segments[0];
            oldest.keyframe_bytes = oldest.keyframe.bytes_beyond(&Game::default());
        }
    }

    pub fn bytes(&self) -> usize {
        self.segments.iter().map(Segment::bytes).sum()
    }

    /// The earliest moment that is still held.
    pub fn oldest(&self) -> &Game {
        &self.segments[0].keyframe
    }

    pub fn last_line(&self) -> LineNumber {
        self.segments.back().map_or(0, |last| last.keyframe.line() + last.lines.len() as u64)
    }

    /// The segment that holds the line after `line`.
    fn segment_after(&self, line: LineNumber) -> usize {
        self.segments.partition_point(|segment| segment.keyframe.line() <= line).saturating_sub(1)
    }

    pub fn entry(&self, number: LineNumber) -> Option<Entry<'_>> {
        self.entries_after(number.checked_sub(1)?).next().filter(|entry| entry.number == number)
    }

    /// The lines after `line` that are still held.
    pub fn entries_after(&self, line: LineNumber) -> impl Iterator<Item = Entry<'_>> {
        self.segments.range(self.segment_after(line)..).flat_map(move |segment| {
            let skipped = line.saturating_sub(segment.keyframe.line()) as usize;
            (skipped..segment.lines.len()).map(|index| segment.entry(index))
        })
    }

    /// The last line at or before `time`.
    pub fn line_at(&self, time: Micros) -> LineNumber {
        let after = self.segments.partition_point(|segment| segment.keyframe.time() <= time);
        let segment = &self.segments[after.saturating_sub(1)];
        segment.keyframe.line() + segment.lines.partition_point(|line| line.time <= time) as u64
    }

    /// Brings `game`, an earlier or later moment of this history, to just after `line`, or as near
    /// to it as is held.
    pub fn seek(&self, game: &mut Game, line: LineNumber) {
        let keyframe = &self.segments[self.segment_after(line)].keyframe;
        if !(keyframe.line()..=line).contains(&game.line()) {
            *game = keyframe.clone();
        }
        for entry in self.entries_after(game.line()).take_while(|entry| entry.number <= line) {
            let record = Record { time: Some(entry.time), sender: entry.sender, line: entry.text };
            game.take(record);
        }
    }
}
