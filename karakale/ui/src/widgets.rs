//! Immediate-mode widgets in one column, worked by keyboard or mouse.

use std::fmt::Display;
use std::ops::RangeInclusive;

use karakale_render::{Align, Canvas, Rect, TextStyle};
use tilecast_core::{Vec2, lerp, vec2};

use crate::theme::{ASH, BONE, EMBER, IRON, SOOT, Theme, fitted};

const ROW_HEIGHT: f32 = 44.0;
const BUTTON_WIDTH: f32 = 340.0;
const COLUMN_WIDTH: f32 = 640.0;
const PADDING: f32 = 18.0;

/// What the player did in this frame.
#[derive(Clone, Copy, Debug, Default)]
pub struct MenuInput {
    /// -1 is up.
    pub step: i32,
    /// -1 is left.
    pub adjust: i32,
    pub accept: bool,
    pub back: bool,
    pub pointer: Vec2,
    pub pointer_moved: bool,
    pub clicked: bool,
    pub button_held: bool,
}

/// All that a menu remembers between frames.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Focus {
    pub row: usize,
    rows: usize,
    dragging: bool,
}

impl Focus {
    pub fn on(row: usize) -> Self {
        Self { row, ..Self::default() }
    }
}

pub struct Ui<'a> {
    pub(crate) canvas: &'a mut Canvas,
    pub(crate) theme: Theme,
    pub(crate) input: MenuInput,
    focus: &'a mut Focus,
    /// The top of the next widget.
    y: f32,
}

impl<'a> Ui<'a> {
    pub fn new(canvas: &'a mut Canvas, focus: &'a mut Focus, input: MenuInput) -> Self {
        let rows = std::mem::take(&mut focus.rows);
        if rows > 0 {
            focus.row = (focus.row as i32 + input.step).rem_euclid(rows as i32) as usize;
        }
        focus.dragging &= input.button_held;
        let theme = Theme::of(canvas);
        Self { canvas, theme, input, focus, y: 0.0 }
    }

    /// Starts a column of this height, in units, in the middle of the screen.
    pub(crate) fn centre(&mut self, height: f32) {
        self.y = self.theme.area.centre().y - height * self.theme.unit / 2.0;
    }

    pub(crate) fn gap(&mut self, height: f32) {
        self.y += height * self.theme.unit;
    }

    fn take(&mut self, width: f32, height: f32) -> Rect {
        let size = vec2(width, height) * self.theme.unit;
        self.y += size.y;
        Rect::around(vec2(self.theme.area.centre().x, self.y - size.y / 2.0), size)
    }

    /// A line of text, made smaller if it would not fit the screen.
    pub(crate) fn line(&mut self, style: TextStyle, text: impl Display) {
        let at = self.take(0.0, style.line_height() / self.theme.unit).centre();
        let style = fitted(self.canvas, style, self.theme.area.size().x * 0.94, &text);
        self.canvas.text(at, style.aligned(Align::Centre), text);
    }

    pub(crate) fn heading(&mut self, text: impl Display) {
        self.line(self.theme.heading(44.0), text);
        self.rule();
    }

    pub(crate) fn rule(&mut self) {
        let (rect, unit) = (self.take(BUTTON_WIDTH, 26.0), self.theme.unit);
        self.canvas.fill(Rect::around(rect.at(0.5, 0.3), vec2(rect.size().x, unit.max(1.0))), IRON);
        self.canvas.dot(rect.at(0.5, 0.3), 3.5 * unit, EMBER);
    }

    /// A style in which `text` takes at most `limit` units down the column, and what it takes.
    pub(crate) fn fit_paragraph(&mut self, text: &str, limit: f32) -> (TextStyle, f32) {
        let (theme, mut best) = (self.theme, (self.theme.plain(19.0), 0.0));
        for style in [19.0, 16.0, 13.0, 10.0].map(|size| theme.plain(size)) {
            let lines = self.canvas.wrap(style, COLUMN_WIDTH * theme.unit, text, |_, _, _| {});
            best = (style, lines as f32 * style.line_height() / theme.unit);
            if best.1 <= limit {
                break;
            }
        }
        (best.0, best.1.min(limit))
    }

    pub(crate) fn paragraph(&mut self, text: &str, (style, height): (TextStyle, f32)) {
        let rect = self.take(COLUMN_WIDTH, height);
        self.canvas.wrap(style, rect.size().x, text, |canvas, number, line| {
            let at = rect.at(0.5, 0.0) + vec2(0.0, (number as f32 + 0.5) * style.line_height());
            if at.y < rect.max.y {
                canvas.text(at, style.aligned(Align::Centre), line);
            }
        });
    }

    /// A name on the left and its value on the right.
    pub(crate) fn pair(&mut self, width: f32, name: &str, value: impl Display, stands_out: bool) {
        let (rect, style) = (self.take(width, 31.0), self.theme.plain(19.0));
        self.canvas.text(rect.at(0.0, 0.5), style.colored(ASH), name);
        let color = if stands_out { EMBER } else { BONE };
        self.canvas.text(rect.at(1.0, 0.5), style.aligned(Align::Right).colored(color), value);
    }

    /// The row that has the focus, counted from 0.
    pub(crate) fn focused_row(&self) -> usize {
        self.focus.row
    }

    fn row(&mut self, width: f32) -> Row {
        let (rect, index) = (self.take(width, ROW_HEIGHT), self.focus.rows);
        self.focus.rows += 1;
        let hovered = rect.contains(self.input.pointer) && !self.focus.dragging;
        if hovered && (self.input.pointer_moved || self.input.clicked) {
            self.focus.row = index;
        }
        let focused = self.focus.row == index;
        if focused {
            let plate = rect.shrunk(2.0 * self.theme.unit);
            self.canvas.fill(plate, SOOT.faded(0.7));
            self.canvas.fill(plate, EMBER.faded(0.12));
            self.canvas.outline(plate, self.theme.unit, EMBER.faded(0.8));
        }
        let clicked = hovered && self.input.clicked;
        let accepted = focused && std::mem::take(&mut self.input.accept);
        let style = self.theme.plain(22.0).colored(if focused { EMBER } else { BONE });
        Row { rect, focused, clicked, accepted, style }
    }

    /// Returns whether it was pressed.
    pub(crate) fn button(&mut self, label: &str) -> bool {
        let row = self.row(BUTTON_WIDTH);
        self.canvas.text(row.rect.centre(), row.style.aligned(Align::Centre), label);
        row.clicked || row.accepted
    }

    fn setting(&mut self, label: &str, value: impl Display, row: &Row) {
        let inner = row.rect.shrunk(PADDING * self.theme.unit);
        self.canvas.text(inner.at(0.0, 0.5), row.style, label);
        self.canvas.text(inner.at(1.0, 0.5), row.style.aligned(Align::Right), value);
    }

    pub(crate) fn toggle(&mut self, label: &str, value: &mut bool) {
        let row = self.row(COLUMN_WIDTH);
        *value ^= row.clicked || row.accepted || (row.focused && self.input.adjust != 0);
        self.setting(label, if *value { "On" } else { "Off" }, &row);
    }

    /// The value moves in `step`s, and is shown by `show`.
    pub(crate) fn slider(
        &mut self,
        label: &str,
        value: &mut f32,
        range: RangeInclusive<f32>,
        step: f32,
        show: Unit,
    ) {
        let (row, unit, (low, high)) =
            (self.row(COLUMN_WIDTH), self.theme.unit, range.into_inner());
        let (start, end) = (row.rect.at(0.46, 0.5), row.rect.at(0.82, 0.5));
        let pointed = (self.input.pointer.x - start.x) / (end.x - start.x);
        self.focus.dragging |= row.clicked && (-0.1..1.1).contains(&pointed);
        let snapped = |wanted: f32| ((wanted / step).round() / step.recip()).clamp(low, high);
        if row.focused && self.focus.dragging {
            *value = snapped(lerp(low, high, pointed));
        } else if row.focused && self.input.adjust != 0 {
            *value = snapped(*value + step * self.input.adjust as f32);
        }
        let knob = start.lerp(end, (*value - low) / (high - low));
        self.canvas.line(start, end, 4.0 * unit, IRON);
        self.canvas.line(start, knob, 4.0 * unit, row.style.color);
        self.canvas.dot(knob, 8.0 * unit, row.style.color);
        match show {
            Unit::Plain => self.setting(label, format_args!("{value:.2}"), &row),
            Unit::Degrees => self.setting(label, format_args!("{value:.0}°"), &row),
            Unit::Percent => self.setting(label, format_args!("{:.0}%", *value * 100.0), &row),
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) enum Unit {
    Plain,
    Degrees,
    Percent,
}

struct Row {
    rect: Rect,
    focused: bool,
    clicked: bool,
    accepted: bool,
    style: TextStyle,
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A button, a slider and a toggle, down from the top of a 960x720 screen.
    #[derive(Default)]
    struct Menu {
        canvas: Canvas,
        focus: Focus,
        presses: u32,
        level: f32,
        on: bool,
    }

    impl Menu {
        fn frame(&mut self, input: MenuInput) {
            self.canvas.begin([960, 720]);
            let mut ui = Ui::new(&mut self.canvas, &mut self.focus, input);
            self.presses += u32::from(ui.button("Go"));
            ui.slider("Level", &mut self.level, 0.0..=1.0, 0.25, Unit::Percent);
            ui.toggle("On", &mut self.on);
        }
    }

    #[test]
    fn keys_wrap_round_and_work_only_the_focused_row() {
        let (mut menu, idle) = (Menu::default(), MenuInput::default());
        menu.frame(MenuInput { accept: true, ..idle });
        menu.frame(MenuInput { step: -1, accept: true, ..idle });
        menu.frame(MenuInput { step: -1, adjust: 1, ..idle });
        assert_eq!((menu.presses, menu.level, menu.on), (1, 0.25, true));
    }

    #[test]
    fn a_dragged_slider_keeps_the_pointer_until_the_button_is_up() {
        let mut menu = Menu::default();
        let held = MenuInput { pointer_moved: true, button_held: true, ..MenuInput::default() };
        menu.frame(MenuInput { pointer: vec2(570.0, 66.0), clicked: true, ..held });
        assert_eq!(menu.level, 0.5);
        menu.frame(MenuInput { pointer: vec2(790.0, 110.0), ..held });
        assert_eq!((menu.level, menu.focus.row), (1.0, 1));
        menu.frame(MenuInput { pointer: vec2(480.0, 110.0), button_held: false, ..held });
        assert_eq!((menu.level, menu.focus.row, menu.on), (1.0, 2, false));
    }

    #[test]
    fn a_click_beside_the_menu_presses_nothing() {
        let mut menu = Menu::default();
        menu.frame(MenuInput { pointer: vec2(10.0, 22.0), clicked: true, ..MenuInput::default() });
        assert_eq!(menu.presses, 0);
    }
}
