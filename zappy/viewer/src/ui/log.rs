//! The event log: the history's own lines, filtered and searched a little in each frame.

use std::collections::VecDeque;

use egui::{RichText, ScrollArea, Stroke, TextEdit, Ui};
use zappy_protocol::{Id, printable};
use zappy_state::{Entry, Game, LineNumber, Session, Topic, describe};

use super::theme;
use super::widgets::{self, ROW_HEIGHT, grouped};
use crate::viewer::Viewer;

/// Only the newest matches are listed.
const MAX_MATCHES: usize = 100_000;
const LINES_PER_FRAME: usize = 200_000;
/// Searching has to put each line into words.
const SEARCHED_PER_FRAME: usize = 8_000;

const TOPICS: [(Topic, &str); 7] = [
    (Topic::Life, "Life"),
    (Topic::Ritual, "Rituals"),
    (Topic::Broadcast, "Speech"),
    (Topic::Server, "Server"),
    (Topic::Item, "Items"),
    (Topic::Move, "Moves"),
    (Topic::Detail, "Other"),
];

#[derive(Clone, PartialEq)]
struct Filter {
    topics: [bool; TOPICS.len()],
    /// Whatever their topic.
    only_deviations: bool,
    player: Option<Id>,
    /// In lower case.
    search: String,
}

impl Default for Filter {
    fn default() -> Self {
        let topics =
            TOPICS.map(|(topic, _)| !matches!(topic, Topic::Item | Topic::Move | Topic::Detail));
        Self { topics, only_deviations: false, player: None, search: String::new() }
    }
}

impl Filter {
    fn admits(&self, entry: &Entry) -> bool {
        let wanted =
            if self.only_deviations { entry.deviates } else { self.topics[entry.topic as usize] };
        wanted && self.player.is_none_or(|player| entry.player == Some(player))
    }

    fn finds(&self, entry: &Entry, game: &Game) -> bool {
        let who = entry.player.map(|player| format!("#{player} ")).unwrap_or_default();
        let text = format!("{who}{}\n{}", describe(entry, game), printable(entry.text, 4000));
        text.to_lowercase().contains(&self.search)
    }
}

#[derive(Default)]
struct Index {
    filter: Filter,
    /// Which of the viewer's sources it is of.
    source: u32,
    scanned: LineNumber,
    matches: VecDeque<LineNumber>,
}

impl Index {
    fn update(&mut self, filter: &Filter, source: u32, session: &Session) {
        if (&self.filter, self.source) != (filter, source) {
            *self = Self { filter: filter.clone(), source, ..Self::default() };
        }
        let (history, mut searched) = (session.history(), 0);
        for entry in history.entries_after(self.scanned).take(LINES_PER_FRAME) {
            if searched == SEARCHED_PER_FRAME {
                break;
            }
            self.scanned = entry.number;
            if filter.admits(&entry) {
                searched += usize::from(!filter.search.is_empty());
                self.matches.extend(
                    (filter.search.is_empty() || filter.finds(&entry, session.latest()))
                        .then_some(entry.number),
                );
            }
        }
        let forgotten = self.matches.partition_point(|line| *line <= history.oldest().line());
        self.matches.drain(..forgotten.max(self.matches.len().saturating_sub(MAX_MATCHES)));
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
        // Teams that talk all the time would push everything else out.
        let mut filter = Filter::default();
        filter.topics[Topic::Broadcast as usize] = false;
        self.0.update(&filter, viewer.feed.sources_opened(), session);
        widgets::section(ui, "Latest");
        ui.spacing_mut().item_spacing.y = 0.0;
        let past = self.0.matches.partition_point(|line| *line <= viewer.game().line());
        let lines = self.0.matches.range(..past).rev().take(rows);
        for entry in lines.filter_map(|line| session.history().entry(*line)) {
            let row = widgets::event_row(ui, &entry, session.latest(), true, 1.0);
            clicked = row.clicked().then_some(entry.number).or(clicked);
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
    /// How many matches had happened at the moment last shown.
    past: usize,
}

impl Log {
    pub fn show(&mut self, ui: &mut Ui, viewer: &mut Viewer) {
        self.filters(ui);
        self.filter.search = self.typed.trim().to_lowercase();
        self.filter.player = viewer.selected_id().filter(|_| self.only_selected);
        let (session, history) = (&viewer.feed.session, viewer.feed.session.history());
        self.index.update(&self.filter, viewer.feed.sources_opened(), session);
        let matches = &self.index.matches;
        let note = match (self.index.scanned + 1000 < history.last_line(), matches.len()) {
            (true, _) => "Searching…".into(),
            (_, MAX_MATCHES) => {
                format!("The last {} lines that match", grouped(MAX_MATCHES as u64))
            }
            (_, count) => {
                format!("{} of {} lines", grouped(count as u64), grouped(history.last_line()))
            }
        };
        ui.label(RichText::new(note).small().weak());

        let past = matches.partition_point(|line| *line <= viewer.game().line());
        let mut scroll = ScrollArea::vertical().id_salt("log").auto_shrink(false);
        // The list keeps to the moment being watched, except under the pointer.
        if !ui.rect_contains_pointer(ui.available_rect_before_wrap())
            && std::mem::replace(&mut self.past, past) != past
        {
            let (height, all) = (ui.available_height(), matches.len() as f32 * ROW_HEIGHT);
            scroll = scroll.vertical_scroll_offset(
                (past as f32 * ROW_HEIGHT - height * 0.75).min(all - height).max(0.0),
            );
        }
        let mut clicked = None;
        ui.spacing_mut().item_spacing.y = 0.0;
        scroll.show_rows(ui, ROW_HEIGHT, matches.len(), |ui, rows| {
            for (row, entry) in
                rows.filter_map(|row| Some((row, history.entry(*matches.get(row)?)?)))
            {
                let response = widgets::event_row(
                    ui,
                    &entry,
                    session.latest(),
                    true,
                    if row < past { 1.0 } else { 0.45 },
                );
                if row + 1 == past && past < matches.len() {
                    ui.painter().hline(
                        response.rect.x_range(),
                        response.rect.bottom(),
                        Stroke::new(1.0, theme::ACCENT),
                    );
                }
                clicked = response.clicked().then_some(entry.number).or(clicked);
            }
        });
        if let Some(line) = clicked {
            viewer.show_line(line);
        }
    }

    fn filters(&mut self, ui: &mut Ui) {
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
            for (topic, name) in TOPICS {
                chip(
                    ui,
                    &mut self.filter.topics[topic as usize],
                    name,
                    !self.filter.only_deviations,
                );
            }

            chip(ui, &mut self.only_selected, "Only selected", true);
            chip(ui, &mut self.filter.only_deviations, "Only deviations", true);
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
            (Filter { only_deviations: true, ..Filter::default() }, vec![6]),
        ] {
            index.update(&filter, 0, &session);
            assert_eq!(index.matches, expected);
        }
    }
}
