//! The chat: what has been said, and the line being typed.

use arrayvec::ArrayString;
use karakale_render::{Canvas, Rect};
use tilecast_core::vec2;

use super::MatchHud;
use super::feed::opacity;
use crate::hud::{MARGIN, PLATE};
use crate::theme::{ASH, BONE, EMBER, SOOT, Theme};
use crate::widgets::Caret;
use crate::{Edit, MenuInput};

const MAX_LETTERS: usize = 120;
/// A remark shows for this long, and again whenever the player types.
const REMARK_SECONDS: f32 = 10.0;
/// In units.
const WIDTH: f32 = 400.0;
const FIELD_HEIGHT: f32 = 28.0;
/// Older remarks make way once this many lines show.
const MAX_LINES: usize = 9;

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
    pub(super) fn talk(&self, canvas: &mut Canvas, theme: Theme) {
        let corner =
            theme.area.at(0.0, 1.0) + theme.by(MARGIN, -MARGIN - PLATE.y - FIELD_HEIGHT - 8.0);
        let (field, style) = (Rect::new(corner, theme.by(WIDTH, FIELD_HEIGHT)), theme.plain(16.0));
        let padding = theme.by(8.0, 0.0);
        if let Some(ChatLine { text, caret }) = self.chat {
            theme.socket(canvas, field, EMBER);
            let inner = Rect::around(field.centre(), field.size() - 2.0 * padding);
            let input = MenuInput { seconds: self.seconds, ..MenuInput::default() };
            caret.clone().draw(canvas, (theme, style), inner, text, &input);
            if text.is_empty() {
                canvas.text(
                    inner.at(0.0, 0.5) + padding,
                    style.colored(ASH.faded(0.6)),
                    "Enter sends, Esc cancels",
                );
            }
        }
        let (width, height) = (field.size().x - 2.0 * padding.x, style.line_height().round());
        let (foot, mut lines) = (field.min.round() - theme.by(0.0, 4.0), 0);
        for remark in self.feed.remarks.iter().rev() {
            let shown = if self.chat.is_some() { 1.0 } else { opacity(remark.age, REMARK_SECONDS) };
            lines += canvas.wrap(style, width, &remark.text, |_, _, _| {});
            if shown == 0.0 || lines > MAX_LINES {
                break;
            }
            canvas.wrap(style, width, &remark.text, |canvas, number, line| {
                let row = Rect::new(
                    foot - vec2(0.0, (lines - number) as f32 * height),
                    vec2(field.size().x, height),
                );
                canvas.fade(row, SOOT.faded(0.75 * shown), SOOT.faded(0.0));
                let mut pen = row.at(0.0, 0.5) + padding;
                let (length, color) = remark.speaker.filter(|_| number == 0).unwrap_or((0, BONE));
                let (speaker, words) = line.split_at_checked(length).unwrap_or((line, ""));
                pen.x += canvas.text(pen, style.colored(color.faded(shown)), speaker);
                let color = if remark.speaker.is_some() { BONE } else { ASH };
                canvas.text(pen, style.colored(color.faded(shown)), words);
            });
        }
    }
}
