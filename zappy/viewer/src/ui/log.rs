//! The event log: the history's own lines, filtered and searched a little in each frame.

use std::collections::VecDeque;

use egui::{Response, RichText, ScrollArea, Stroke, TextEdit, Ui};
use zappy_protocol::{Id, printable};
use zappy_state::{Entry, Game, LineNumber, Session, Topic, describe, describe_hearing};

use super::theme;
use super::widgets::{self, ROW_HEIGHT, Row, grouped};
use crate::viewer::Viewer;

/// With more rows than this, only those round the moment being watched are listed.
const MAX_ROWS: usize = 100_000;
const LINES_PER_FRAME: usize = 2_000_000;
/// Searching has to put each line into words.
const SEARCHED_PER_FRAME: usize = 8_000;

/// In the order of `Topic`.
const TOPICS: [(Topic, &str); 10] = [
    (Topic::Life, "Life"),
    (Topic::Ritual, "Rituals"),
    (Topic::Broadcast, "Speech"),
    (Topic::Server, "Server"),
    (Topic::Refusal, "Refusals"),
    (Topic::Item, "Items"),
    (Topic::Move, "Moves"),
    (Topic::Command, "Commands"),
    (Topic::Heard, "Heard"),
    (Topic::Detail, "Other"),
];

fn needs_trace(topic: Topic) -> bool {
    matches!(topic, Topic::Refusal | Topic::Command | Topic::Heard)
}

#[derive(Clone, PartialEq)]
struct Filter {
    topics: [bool; TOPICS.len()],
    /// Whatever their topic.
    only_faults: bool,
    player: Option<Id>,
    /// In lower case.
    search: String,
}

impl Default for Filter {
    fn default() -> Self {
        use Topic::*;
        Self::of(&[Life, Ritual, Broadcast, Server, Refusal])
    }
}

impl Filter {
    fn of(wanted: &[Topic]) -> Self {
        let topics = TOPICS.map(|(topic, _)| wanted.contains(&topic));
        Self { topics, only_faults: false, player: None, search: String::new() }
    }

    fn has_topic_of(&self, entry: &Entry) -> bool {
        if self.only_faults { entry.is_faulty } else { self.topics[entry.topic as usize] }
    }

    /// Whether testing `entry` means reading its text.
    fn reads(&self, entry: &Entry) -> bool {
        !self.search.is_empty() || (self.player.is_some() && entry.topic == Topic::Heard)
    }

    fn admits(&self, entry: &Entry, game: &Game) -> bool {
        let is_about = |player| match entry.topic {
            Topic::Heard => describe_hearing(entry, player).is_some(),
            _ => entry.player == Some(player),
        };
        self.player.is_none_or(is_about) && (self.search.is_empty() || self.finds(entry, game))
    }

    fn finds(&self, entry: &Entry, game: &Game) -> bool {
        let who = entry.player.map(|player| format!("#{player} ")).unwrap_or_default();
        let (cause, raw) = (entry.cause.unwrap_or_default(), printable(entry.text, 4000));
        let text = format!("{who}{}\n{cause}\n{raw}", self.words(entry, game));
        text.to_lowercase().contains(&self.search)
    }

    /// A broadcast is shown as the chosen player heard it.
    fn words(&self, entry: &Entry, game: &Game) -> String {
        let heard = self.player.and_then(|player| describe_hearing(entry, player));
        heard.map_or_else(|| describe(entry, game), |line| format!("is heard as {line}"))
    }
}

/// A line that has a cause takes two rows.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Match {
    line: LineNumber,
    is_cause: bool,
}

#[derive(Default)]
struct Index {
    filter: Filter,
    /// Which of the viewer's sources it is of.
    source: u32,
    /// It covers the lines after `from`, up to `scanned`.
    from: LineNumber,
    scanned: LineNumber,
    rows: VecDeque<Match>,
}

impl Index {
    /// Scans on, so as to cover the line `now` and as many round it as there is room for.
    fn update(&mut self, filter: &Filter, source: u32, session: &Session, now: LineNumber) {
        let (history, mut searched) = (session.history(), 0);
        let oldest = history.oldest().line();
        let is_out_of_reach =
            (now <= self.from && oldest < self.from) || history.last_line() < self.scanned;
        if (&self.filter, self.source) != (filter, source) || is_out_of_reach {
            *self = Self { filter: filter.clone(), source, ..Self::default() };
        }
        self.forget(self.past(oldest));
        self.from = self.from.max(oldest);
        self.scanned = self.scanned.max(oldest);
        for entry in history.entries_after(self.scanned).take(LINES_PER_FRAME) {
            if self.rows.len() >= MAX_ROWS {
                self.forget(self.past(now).saturating_sub(MAX_ROWS / 2));
            }
            if searched == SEARCHED_PER_FRAME || self.rows.len() >= MAX_ROWS {
                break;
            }
            self.scanned = entry.number;
            if !filter.has_topic_of(&entry) {
                continue;
            }
            searched += usize::from(filter.reads(&entry));
            if filter.admits(&entry, session.latest()) {
                self.rows.push_back(Match { line: entry.number, is_cause: false });
                self.rows.extend(entry.cause.map(|_| Match { line: entry.number, is_cause: true }));
            }
        }
    }

    fn forget(&mut self, rows: usize) {
        if let Some(last) = self.rows.drain(..rows).next_back() {
            self.from = last.line;
        }
    }

    /// How many rows are of `line` or before it.
    fn past(&self, line: LineNumber) -> usize {
        self.rows.partition_point(|row| row.line <= line)
    }

    fn note(&self, session: &Session) -> String {
        let lines = self.rows.iter().filter(|row| !row.is_cause).count() as u64;
        let is_full = self.rows.len() >= MAX_ROWS;
        if !is_full && self.scanned + 1000 < session.history().last_line() {
            "Searching…".into()
        } else if is_full || self.from > 0 || self.scanned + 1000 < session.latest().line() {
            let [lines, from, to] = [lines, self.from + 1, self.scanned].map(grouped);
            format!("{lines} among lines {from} to {to}")
        } else {
            format!("{} of {} lines", grouped(lines), grouped(session.latest().line()))
        }
    }

    fn show_row(
        &self,
        ui: &mut Ui,
        session: &Session,
        row: Match,
        opacity: f32,
    ) -> Option<Response> {
        let entry = session.history().entry(row.line)?;
        let row = if row.is_cause {
            Row::cause(&entry)
        } else {
            Row::new(&entry, self.filter.words(&entry, session.latest()))
        };
        Some(Row { with_player: true, opacity, ..row }.show(ui))
    }
}

/// The last things that happened, newest first, in whatever room a panel has left.
#[derive(Default)]
pub struct Latest(Index);

impl Latest {
    pub fn show(&mut self, ui: &mut Ui, viewer: &mut Viewer) {
        const TITLE_HEIGHT: f32 = 30.0;
        let rows =
            ((ui.clip_rect().bottom() - ui.cursor().top() - TITLE_HEIGHT) / ROW_HEIGHT) as usize;
        if rows < 2 {
            return;
        }
        let (session, mut clicked) = (&viewer.feed.session, None);
        // Teams that talk or are refused all the time would push everything else out.
        let filter = Filter::of(&[Topic::Life, Topic::Ritual, Topic::Server]);
        let (index, now) = (&mut self.0, viewer.game().line());
        index.update(&filter, viewer.feed.sources_opened(), session, now);
        widgets::section(ui, "Latest");
        ui.spacing_mut().item_spacing.y = 0.0;
        let newest: Vec<_> = index.rows.range(..index.past(now)).rev().take(rows + 1).collect();
        let lines = newest.chunk_by(|a, b| a.line == b.line);
        for row in lines.flat_map(|line| line.iter().rev()).take(rows) {
            if index.show_row(ui, session, **row, 1.0).is_some_and(|response| response.clicked()) {
                clicked = Some(row.line);
            }
        }
        if let Some(line) = clicked {
            viewer.show_line(line);
        }
    }
}

#[derive(Default)]
pub struct Log {
    filter: Filter,
    typed: String,
    only_selected: bool,
    index: Index,
    /// How many rows were in the past when the list stopped following the moment.
    left_at: Option<usize>,
}

impl Log {
    pub fn show(&mut self, ui: &mut Ui, viewer: &mut Viewer) {
        self.filters(ui, viewer.feed.session.latest().is_traced());
        self.filter.search = self.typed.trim().to_lowercase();
        self.filter.player = viewer.selected_id().filter(|_| self.only_selected);
        let (session, now) = (&viewer.feed.session, viewer.game().line());
        self.index.update(&self.filter, viewer.feed.sources_opened(), session, now);
        ui.label(RichText::new(self.index.note(session)).small().weak());

        let (matches, past) = (&self.index.rows, self.index.past(now));
        let mut scroll = ScrollArea::vertical().id_salt("log").auto_shrink(false);
        // The list keeps to the moment being watched. Once the pointer has been over it, it stays
        // where it was left until that moment changes.
        if ui.rect_contains_pointer(ui.available_rect_before_wrap()) {
            self.left_at.get_or_insert(past);
        } else if self.left_at != Some(past) {
            self.left_at = None;
            let (height, all) = (ui.available_height(), matches.len() as f32 * ROW_HEIGHT);
            scroll = scroll.vertical_scroll_offset(
                (past as f32 * ROW_HEIGHT - height * 0.75).min(all - height).max(0.0),
            );
        }
        let mut clicked = None;
        ui.spacing_mut().item_spacing.y = 0.0;
        scroll.show_rows(ui, ROW_HEIGHT, matches.len(), |ui, rows| {
            for (row, found) in rows.filter_map(|row| Some((row, *matches.get(row)?))) {
                let opacity = if row < past { 1.0 } else { 0.45 };
                let Some(response) = self.index.show_row(ui, session, found, opacity) else {
                    continue;
                };
                if row + 1 == past && past < matches.len() {
                    ui.painter().hline(
                        response.rect.x_range(),
                        response.rect.bottom(),
                        Stroke::new(1.0, theme::ACCENT),
                    );
                }
                clicked = response.clicked().then_some(found.line).or(clicked);
            }
        });
        if let Some(line) = clicked {
            viewer.show_line(line);
        }
    }

    fn filters(&mut self, ui: &mut Ui, is_traced: bool) {
        ui.add(
            TextEdit::singleline(&mut self.typed)
                .hint_text("Search")
                .char_limit(200)
                .desired_width(f32::INFINITY),
        );
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = egui::vec2(3.0, 3.0);
            let chip = |ui: &mut Ui, on: &mut bool, name: &str, enabled: bool| {
                let button = egui::Button::new(RichText::new(name).small()).selected(*on);
                *on ^= ui.add_enabled(enabled, button).clicked();
            };
            for (topic, name) in TOPICS.into_iter().filter(|(it, _)| is_traced || !needs_trace(*it))
            {
                chip(ui, &mut self.filter.topics[topic as usize], name, !self.filter.only_faults);
            }

            chip(ui, &mut self.only_selected, "Only selected", true);
            chip(ui, &mut self.filter.only_faults, "Only faults", true);
        });
    }
}

#[cfg(test)]
mod tests {
    use zappy_protocol::recording::Reader;
    use zappy_state::Session;

    use super::*;

    #[test]
    fn filters_and_search_pick_their_lines() {
        let lines =
            b"msz 5 5\npnw #1 0 0 1 1 a\npnw #2 0 0 1 1 a\npbc #1 Hello\npgt #2 3\nbct 1\npdi #2\nppo #1 0 0 3\n";
        let (mut session, mut index) = (Session::default(), Index::default());
        Reader::default().feed(lines, |record| session.take(record)).unwrap();
        let everything = Filter { topics: [true; _], ..Filter::default() };
        for (filter, expected) in [
            (Filter::default(), vec![1, 2, 3, 4, 7]),
            (Filter { player: Some(2), ..everything.clone() }, vec![3, 5, 7]),
            (Filter { search: "hello".into(), ..everything.clone() }, vec![4]),
            (Filter { search: "takes sibur".into(), ..everything.clone() }, vec![5]),
            (Filter { search: "facing south".into(), ..everything.clone() }, vec![8]),
            (Filter { search: "pdi #2".into(), ..everything }, vec![7]),
            (Filter { only_faults: true, ..Filter::default() }, vec![6]),
        ] {
            index.update(&filter, 0, &session, 0);
            assert_eq!(index.rows.iter().map(|row| row.line).collect::<Vec<_>>(), expected);
        }
    }

    #[test]
    fn with_too_many_matches_those_round_the_moment_are_listed() {
        let (mut session, mut index) = (Session::default(), Index::default());
        let lines = "smg hello\n".repeat(3 * MAX_ROWS);
        Reader::default().feed(lines.as_bytes(), |record| session.take(record)).unwrap();
        for now in [3 * MAX_ROWS as u64, 10, 170_000, 120_000, 299_000] {
            index.update(&Filter::default(), 0, &session, now);
            assert!(index.rows.len() <= MAX_ROWS);
            assert_eq!(index.rows[index.past(now) - 1].line, now);
        }
    }
}
