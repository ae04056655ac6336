//! The part of a player's card that shows what its drone sent, was told and heard.

use egui::{Color32, Label, RichText, Sense, Ui};
use zappy_protocol::trace::{TraceKind, TraceLine};
use zappy_protocol::{Id, printable};
use zappy_state::{Conversation, Entry, History, LineNumber, Turn, describe_hearing};

use super::theme;
use super::widgets::{self, Row};

const MAX_CHARS: usize = 160;

/// Returns the line that was clicked.
pub fn show(ui: &mut Ui, history: &History, id: Id, talk: &Conversation) -> Option<LineNumber> {
    let mut clicked = None;
    widgets::section(ui, "Commands and replies");
    ui.spacing_mut().item_spacing.y = -1.0;
    let pending: Vec<_> = talk.pending.iter().filter_map(|line| sent(history, *line)).collect();
    let pending = match pending.len() {
        0 => "No command is pending".into(),
        1 => format!("Running: {}", pending[0]),
        count => format!("{count} pending: {}", pending.join(", ")),
    };
    ui.add(Label::new(RichText::new(pending).size(12.5).weak()).truncate().sense(Sense::hover()));
    ui.add_space(3.0);
    for turn in &talk.turns {
        clicked = show_turn(ui, history, *turn).or(clicked);
    }
    if let Some(turn) = talk.last_refusal.filter(|turn| !talk.turns.contains(turn)) {
        widgets::section(ui, "Last refusal");
        clicked = show_turn(ui, history, turn).or(clicked);
    }
    if !talk.heard.is_empty() {
        widgets::section(ui, "Heard");
    }
    for entry in talk.heard.iter().filter_map(|line| history.entry(*line)) {
        let Some(text) = describe_hearing(&entry, id) else { continue };
        let row = Row { with_player: true, ..Row::new(&entry, text) };
        clicked = row.show(ui).clicked().then_some(entry.number).or(clicked);
    }
    clicked
}

fn trace_of<'a>(entry: &Entry<'a>) -> Option<TraceLine<'a>> {
    TraceLine::read(entry.text)
}

/// The command as the drone wrote it.
fn sent(history: &History, line: LineNumber) -> Option<String> {
    Some(printable(trace_of(&history.entry(line)?)?.text, MAX_CHARS))
}

fn show_turn(ui: &mut Ui, history: &History, turn: Turn) -> Option<LineNumber> {
    const COMMAND_CHARS: usize = 18;
    let entry = history.entry(turn.reply)?;
    let line = trace_of(&entry)?;
    let (reply, colour): (String, Color32) = match line.kind {
        TraceKind::Ko { .. } => ("ko".into(), theme::BAD),
        TraceKind::Dropped { .. } => ("dropped".into(), theme::BAD),
        _ => (printable(line.text, MAX_CHARS), theme::TEXT),
    };
    let text = match turn.command.and_then(|line| sent(history, line)) {
        Some(command) => format!("{}: {reply}", printable(command.as_bytes(), COMMAND_CHARS)),
        None => reply,
    };
    let response = Row { colour, ..Row::new(&entry, text) }.show(ui);
    if let Some(cause) = entry.cause {
        ui.indent(entry.number, |ui| ui.label(RichText::new(cause).small().color(theme::CAUSE)));
        ui.add_space(2.0);
    }
    response.clicked().then_some(entry.number)
}
