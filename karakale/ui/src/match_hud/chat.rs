//! The chat: what has been said, and the line being typed.

use arrayvec::ArrayString;
use karakale_render::{Canvas, Rect};
use karakale_settings::Action;
use tilecast_core::{Vec2, vec2};

use super::MatchHud;
use super::feed::{Remark, opacity};
use crate::hud::{MARGIN, PLATE};
use crate::theme::{ASH, BONE, EMBER, Theme, backing};
use crate::widgets::Caret;
use crate::{Edit, MenuInput, Ui};

const MAX_LETTERS: usize = 120;
/// A remark shows for this long, and again whenever the player types.
const REMARK_SECONDS: f32 = 10.0;
/// In units.
const WIDTH: f32 = 400.0;
const FIELD_HEIGHT: f32 = 28.0;
const PADDING: f32 = 8.0;
const TYPE_SIZE: f32 = 16.0;
/// Older remarks make way once this many lines show.
const MAX_LINES: usize = 9;
const MAX_LINES_ON_TABLET: usize = 4;

#[derive(Default)]
pub struct ChatLine {
    text: ArrayString<{ 4 * MAX_LETTERS }>,
    caret: Caret,
}

impl ChatLine {
    pub fn edit(&mut self, edits: &[Edit]) {
        edits.iter().for_each(|edit| self.caret.edit(&mut self.text, MAX_LETTERS, *edit));
    }

    pub fn text(&self) -> &str {
        &self.text
    }
}

impl MatchHud<'_> {
    /// Over the world, above the health.
    pub(super) fn talk(&self, canvas: &mut Canvas, theme: Theme) {
        let corner =
            theme.area.at(0.0, 1.0) + theme.by(MARGIN, -MARGIN - PLATE.y - FIELD_HEIGHT - 8.0);
        let field = Rect::new(corner, theme.by(WIDTH, FIELD_HEIGHT));
        self.chat_field(canvas, theme, field);
        let foot = field.min - theme.by(0.0, 4.0);
        self.remarks(canvas, theme, foot, field.size().x, MAX_LINES);
    }

    /// At the foot of the scoreboard, whose rows it would otherwise cover.
    pub(super) fn talk_on_tablet(&self, ui: &mut Ui) {
        let (theme, width) = (ui.theme, ui.take(0.0).size().x);
        let newest = self.fresh_remarks().scan(0, |lines, (remark, _)| {
            *lines += lines_of(ui.canvas, theme, width, remark);
            Some(*lines)
        });
        if let Some(lines) = newest.take_while(|lines| *lines <= MAX_LINES_ON_TABLET).last() {
            let rect = ui.take(lines as f32 * line_height(theme) / theme.unit + 8.0);
            self.remarks(ui.canvas, theme, rect.at(0.0, 1.0), width, lines);
        }
        if self.chat.is_some() {
            ui.gap(4.0);
            let field = ui.take(FIELD_HEIGHT);
            self.chat_field(ui.canvas, theme, field);
        }
    }

    fn chat_field(&self, canvas: &mut Canvas, theme: Theme, field: Rect) {
        let Some(ChatLine { text, caret }) = self.chat else { return };
        let (style, padding) = (theme.plain(TYPE_SIZE), theme.by(PADDING, 0.0));
        theme.socket(canvas, field, EMBER);
        let inner = Rect::around(field.centre(), field.size() - 2.0 * padding);
        let input = MenuInput { seconds: self.seconds, ..MenuInput::default() };
        caret.clone().draw(canvas, (theme, style), inner, text, &input);
        if text.is_empty() {
            let at = inner.at(0.0, 0.5) + padding;
            let advice = format_args!("Enter sends, {} cancels", self.keys.name(Action::Escape));
            canvas.text(at, style.colored(ASH.faded(0.6)), advice);
        }
    }

    /// Newest first, each with how much of it shows.
    fn fresh_remarks(&self) -> impl Iterator<Item = (&Remark, f32)> {
        let shown = |age| if self.chat.is_some() { 1.0 } else { opacity(age, REMARK_SECONDS) };
        let remarks = self.feed.remarks.iter().rev().map(move |it| (it, shown(it.age)));
        remarks.take_while(|(_, shown)| *shown > 0.0)
    }

    /// Upwards from `foot`, which is their left end.
    fn remarks(&self, canvas: &mut Canvas, theme: Theme, foot: Vec2, width: f32, limit: usize) {
        let (style, height) = (theme.plain(TYPE_SIZE), line_height(theme));
        let (padding, mut lines) = (PADDING * theme.unit, 0);
        for (remark, shown) in self.fresh_remarks() {
            lines += lines_of(canvas, theme, width, remark);
            if lines > limit {
                break;
            }
            canvas.wrap(style, width - 2.0 * padding, &remark.text, |canvas, number, line| {
                let row = Rect::new(
                    foot.round() - vec2(0.0, (lines - number) as f32 * height),
                    vec2(padding + canvas.text_width(style, line), height),
                );
                backing(canvas, row, 3.0 * padding, shown);
                let mut pen = row.at(0.0, 0.5) + vec2(padding, 0.0);
                let (length, color) = remark.speaker.filter(|_| number == 0).unwrap_or((0, BONE));
                let (speaker, words) = line.split_at_checked(length).unwrap_or((line, ""));
                pen.x += canvas.text(pen, style.colored(color.faded(shown)), speaker);
                let color = if remark.speaker.is_some() { BONE } else { ASH };
                canvas.text(pen, style.colored(color.faded(shown)), words);
            });
        }
    }
}

/// In whole pixels, so that the lines' grounds meet.
fn line_height(theme: Theme) -> f32 {
    theme.plain(TYPE_SIZE).line_height().round()
}

fn lines_of(canvas: &mut Canvas, theme: Theme, width: f32, remark: &Remark) -> usize {
    let width = width - 2.0 * PADDING * theme.unit;
    canvas.wrap(theme.plain(TYPE_SIZE), width, &remark.text, |_, _, _| {})
}
