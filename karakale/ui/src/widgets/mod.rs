//! Immediate-mode widgets in one column, worked by keyboard, mouse or gamepad.

mod binder;
mod field;
mod letters;
mod previews;
mod rows;
mod tabs;

use std::fmt::Display;

use karakale_render::{Align, Canvas, Rect, Rgba, TextStyle};
use karakale_settings::Keys;
use tilecast_core::{Vec2, vec2};
use tilecast_platform::input::Button;

use self::binder::Binder;
pub(crate) use self::field::Caret;
pub use self::field::Edit;
use self::letters::LetterBoard;
pub(crate) use self::rows::Unit;
use crate::theme::{ASH, BONE, EMBER, Theme, fitted, forged};

/// From a tablet's edge to what is on it.
const MARGIN: Vec2 = vec2(36.0, 20.0);
/// A tablet leaves this much of the screen's height free, for its battlements.
const HEADROOM: f32 = 52.0;
/// Far above the screen, where a column is laid out unseen to learn its height.
const OUT_OF_SIGHT: f32 = -65_536.0;

/// What the player did in this frame.
#[derive(Clone, Copy, Debug, Default)]
pub struct MenuInput<'a> {
    /// -1 is up.
    pub step: i32,
    /// -1 is left.
    pub adjust: i32,
    /// -1 is the page before.
    pub page: i32,
    pub accept: bool,
    pub clear: bool,
    pub back: bool,
    pub pointer: Vec2,
    pub pointer_moved: bool,
    pub clicked: bool,
    pub right_clicked: bool,
    pub button_held: bool,
    /// For the text field that has the focus.
    pub edits: &'a [Edit],
    /// What was pressed while [`Focus::awaits_button`]. It does nothing else.
    pub captured: Option<Button>,
    pub keys: &'a Keys,
    /// The gamepad's, left first, with no dead zone.
    pub sticks: [[f32; 2]; 2],
    /// A clock, for what flickers and blinks.
    pub seconds: f32,
}

/// All that a menu remembers between frames.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Focus {
    pub row: usize,
    rows: usize,
    dragging: bool,
    typing: bool,
    caret: Caret,
    /// `None` until a screen's tabs have been shown.
    page: Option<usize>,
    binder: Binder,
    letters: Option<LetterBoard>,
}

impl Focus {
    pub fn on(row: usize) -> Self {
        Self { row, ..Self::default() }
    }

    /// Whether a text field has it, so that letters are not commands.
    pub fn is_typing(&self) -> bool {
        self.typing
    }

    /// Whether the next press is to be bound to an action.
    pub fn awaits_button(&self) -> bool {
        self.binder.is_waiting
    }

    fn move_to(&mut self, row: usize) {
        if row != self.row {
            (self.row, self.caret) = (row, Caret::default());
            self.binder.taken = None;
        }
    }
}

pub struct Ui<'a> {
    pub(crate) canvas: &'a mut Canvas,
    pub(crate) theme: Theme,
    pub(crate) input: MenuInput<'a>,
    focus: &'a mut Focus,
    /// The middle of the top of the next widget.
    pen: Vec2,
    /// The column's, in units.
    width: f32,
    hint: &'static str,
}

impl<'a> Ui<'a> {
    pub fn new(canvas: &'a mut Canvas, focus: &'a mut Focus, mut input: MenuInput<'a>) -> Self {
        focus.letters = focus.letters.and_then(|board| board.work(&mut input));
        let rows = std::mem::take(&mut focus.rows);
        if rows > 0 {
            // A list may have grown shorter.
            let row = focus.row.min(rows - 1) as i32 + input.step;
            focus.move_to(row.rem_euclid(rows as i32) as usize);
        }
        focus.dragging &= input.button_held;
        focus.typing = false;
        let theme = Theme::of(canvas);
        Self { canvas, theme, input, focus, pen: theme.area.at(0.5, 0.0), width: 640.0, hint: "" }
    }

    /// Lays out `content` in a column of `width`, half way down the screen and with its middle at
    /// `x`, made smaller if it is too tall. `behind` draws under it. `content` runs twice: first
    /// unseen and with no input, to be measured.
    pub(crate) fn column<T>(
        &mut self,
        (x, width): (f32, f32),
        behind: impl FnOnce(&mut Self, Rect),
        mut content: impl FnMut(&mut Ui) -> T,
    ) -> T {
        let (pen, mut focus) = (vec2(x, OUT_OF_SIGHT), Focus { letters: None, ..*self.focus });
        let mut trial = Ui {
            canvas: self.canvas,
            theme: self.theme,
            input: MenuInput { keys: self.input.keys, ..MenuInput::default() },
            focus: &mut focus,
            pen,
            width,
            hint: "",
        };
        content(&mut trial);
        let height = (trial.pen.y - OUT_OF_SIGHT) / self.theme.unit;
        let tallest = self.theme.area.size().y / (height + 2.0 * MARGIN.y + HEADROOM);
        self.theme.unit = self.theme.unit.min(tallest);
        let rect = Rect::around(vec2(x, self.theme.area.centre().y), self.theme.by(width, height));
        behind(self, rect);
        (self.pen, self.width) = (rect.at(0.5, 0.0), width);
        let result = content(self);
        self.draw_letter_board();
        result
    }

    /// A column on a stone tablet in the middle of the screen.
    pub(crate) fn tablet<T>(&mut self, width: f32, content: impl FnMut(&mut Ui) -> T) -> T {
        let stone = |ui: &mut Self, column: Rect| {
            let rect = Rect::around(column.centre(), column.size() + 2.0 * MARGIN * ui.theme.unit);
            ui.theme.tablet(ui.canvas, rect, ui.torchlight());
        };
        self.column((self.theme.area.centre().x, width), stone, content)
    }

    /// About 1, and never still.
    pub(crate) fn torchlight(&self) -> f32 {
        let seconds = self.input.seconds;
        0.9 + 0.06 * (seconds * 2.3).sin() + 0.04 * (seconds * 7.1).sin()
    }

    pub(crate) fn gap(&mut self, height: f32) {
        self.pen.y += height * self.theme.unit;
    }

    /// The next stretch of the column.
    pub(crate) fn take(&mut self, height: f32) -> Rect {
        let size = self.theme.by(self.width, height);
        self.pen.y += size.y;
        Rect::around(self.pen - vec2(0.0, size.y / 2.0), size)
    }

    /// A line of text, made smaller if it would not fit the column.
    pub(crate) fn line(&mut self, style: TextStyle, text: impl Display) {
        let rect = self.take(style.line_height() / self.theme.unit);
        let style = fitted(self.canvas, style, rect.size().x, &text);
        self.canvas.text(rect.centre(), style.aligned(Align::Centre), text);
    }

    pub(crate) fn heading(&mut self, text: impl Display) {
        self.heading_in(self.theme.heading(34.0), text);
    }

    pub(crate) fn heading_in(&mut self, style: TextStyle, text: impl Display) {
        let rect = self.take(style.size / self.theme.unit * 1.45);
        let style = fitted(self.canvas, style, rect.size().x, &text);
        forged(self.canvas, rect.centre(), style, text);
        self.rule(style.color);
    }

    pub(crate) fn rule(&mut self, color: Rgba) {
        let rect = self.take(22.0);
        let middle = rect.at(0.5, 0.2).round();
        self.theme.gleam(self.canvas, middle, rect.size().x, color.faded(0.8));
        self.canvas.glow(Rect::around(middle, self.theme.by(70.0, 26.0)), color.faded(0.35));
        self.theme.gem(self.canvas, middle, 6.0, color);
    }

    /// Wrapped text, made smaller if it would take more than `limit` units down the column.
    pub(crate) fn paragraph(&mut self, text: &str, color: Rgba, limit: f32) {
        let (theme, width) = (self.theme, self.width * self.theme.unit);
        let (mut style, mut height) = (theme.plain(18.0), 0.0);
        for size in [18.0, 16.0, 13.0, 10.0] {
            style = theme.plain(size).colored(color).aligned(Align::Centre);
            let lines = self.canvas.wrap(style, width, text, |_, _, _| {});
            height = lines as f32 * style.line_height() / theme.unit;
            if height <= limit {
                break;
            }
        }
        let rect = self.take(height.min(limit));
        self.canvas.wrap(style, width, text, |canvas, number, line| {
            let at = rect.at(0.5, 0.0) + vec2(0.0, (number as f32 + 0.5) * style.line_height());
            if at.y < rect.max.y {
                canvas.text(at, style, line);
            }
        });
    }

    /// A name on the left and its value on the right.
    pub(crate) fn pair(&mut self, name: &str, value: impl Display, stands_out: bool) {
        let (rect, style) = (self.take(27.0), self.theme.plain(17.0));
        let inner = Rect::around(rect.centre(), rect.size() - self.theme.by(36.0, 0.0));
        self.canvas.text(inner.at(0.0, 0.5), style.colored(ASH), name);
        let color = if stands_out { EMBER } else { BONE };
        self.canvas.text(inner.at(1.0, 0.5), style.aligned(Align::Right).colored(color), value);
        self.theme.gleam(self.canvas, rect.at(0.5, 1.0), rect.size().x, ASH.faded(0.14));
    }

    /// The row that has the focus, counted from 0.
    pub(crate) fn focused_row(&self) -> usize {
        self.focus.row
    }

    /// Explains the last row, if it has the focus, where [`Self::show_hint`] is called.
    pub(crate) fn hint(&mut self, text: &'static str) {
        if self.focus.row + 1 == self.focus.rows {
            self.hint = text;
        }
    }

    pub(crate) fn show_hint(&mut self) {
        self.gap(6.0);
        self.line(self.theme.plain(15.0).colored(ASH), self.hint);
    }
}
