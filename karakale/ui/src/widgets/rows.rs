//! The widgets that take the focus.

use std::fmt::{Display, from_fn};
use std::ops::RangeInclusive;

use karakale_render::{Align, Rect, TextStyle};
use tilecast_core::{lerp, vec2};

use super::Ui;
use crate::theme::{ASH, BONE, EMBER, FLAME, IRON, fitted, forged, squeezed, streak};

const PADDING: f32 = 18.0;
/// A setting's value starts this share of the way across its row.
const VALUE_START: f32 = 0.42;

#[derive(Clone, Copy)]
pub(crate) enum Unit {
    Plain,
    Degrees,
    Percent,
}

pub(super) struct Row {
    /// Inside the padding.
    pub rect: Rect,
    pub focused: bool,
    pub clicked: bool,
    pub accepted: bool,
    pub style: TextStyle,
}

impl Ui<'_> {
    pub(crate) const ROW_HEIGHT: f32 = 40.0;

    pub(super) fn padded(&self, row: Rect) -> Rect {
        Rect::around(row.centre(), row.size() - self.theme.by(2.0 * PADDING, 0.0))
    }

    pub(super) fn row(&mut self) -> Row {
        let (rect, index, theme) = (self.take(Self::ROW_HEIGHT), self.focus.rows, self.theme);
        self.focus.rows += 1;
        let hovered = rect.contains(self.input.pointer) && !self.focus.dragging;
        // A nudged mouse must not take the focus from someone who is typing.
        let drawn = self.input.pointer_moved && !self.focus.caret.is_placed();
        if hovered && (drawn || self.input.clicked) {
            self.focus.move_to(index);
        }
        let focused = self.focus.row == index;
        if focused {
            let lit = rect.shrunk(2.0 * theme.unit);
            streak(self.canvas, lit, FLAME.faded(0.3 * self.torchlight()));
            for edge in [0.0, 1.0] {
                theme.gleam(self.canvas, lit.at(0.5, edge), lit.size().x, EMBER.faded(0.85));
            }
        }
        Row {
            rect: self.padded(rect),
            focused,
            clicked: hovered && self.input.clicked,
            accepted: focused && std::mem::take(&mut self.input.accept),
            style: theme.plain(19.0).colored(if focused { EMBER } else { BONE }),
        }
    }

    /// A row with `label` on its left, and the room that is left for its value.
    pub(super) fn labelled(&mut self, label: &str) -> (Row, Rect) {
        let row = self.row();
        let value = Rect { min: row.rect.at(VALUE_START, 0.15), max: row.rect.at(1.0, 0.85) };
        let room = row.rect.size().x * VALUE_START;
        squeezed(self.canvas, row.rect.at(0.0, 0.5), row.style, room, label);
        (row, value)
    }

    /// Returns whether it was pressed.
    pub(crate) fn button(&mut self, label: impl Display) -> bool {
        let (row, theme) = (self.row(), self.theme);
        let style = TextStyle { spacing: 0.03, ..theme.heading(22.0).colored(row.style.color) };
        let style = fitted(self.canvas, style, row.rect.size().x - 30.0 * theme.unit, &label);
        let middle = row.rect.centre();
        if row.focused {
            let reach = forged(self.canvas, middle, style, label) / 2.0 + 20.0 * theme.unit;
            for side in [-reach, reach] {
                theme.gem(self.canvas, middle + vec2(side, 0.0), 5.0, EMBER);
            }
        } else {
            self.canvas.text(middle, style.colored(BONE.towards(ASH, 0.35)), label);
        }
        row.clicked || row.accepted
    }

    /// One of a list. Returns whether it was pressed.
    pub(crate) fn entry(&mut self, name: &str, detail: &str, count: &str) -> bool {
        let (row, small) = (self.row(), self.theme.plain(16.0));
        let (rect, width) = (row.rect, row.rect.size().x);
        squeezed(self.canvas, rect.at(0.0, 0.5), row.style, width * 0.3, name);
        squeezed(self.canvas, rect.at(0.32, 0.5), small.colored(ASH), width * 0.42, detail);
        squeezed(self.canvas, rect.at(1.0, 0.5), small.aligned(Align::Right), width * 0.24, count);
        row.clicked || row.accepted
    }

    pub(crate) fn toggle(&mut self, label: &str, value: &mut bool) {
        let ((row, room), theme) = (self.labelled(label), self.theme);
        *value ^= row.clicked || row.accepted || (row.focused && self.input.adjust != 0);
        let socket = room.place(theme.by(22.0, 22.0), 0.0, 0.5);
        theme.socket(self.canvas, socket, if *value { EMBER } else { IRON });
        if *value {
            self.canvas.glow(socket.shrunk(-10.0 * theme.unit), FLAME.faded(0.5));
            theme.gem(self.canvas, socket.centre(), 7.0, EMBER);
        }
        let word = if *value { "On" } else { "Off" };
        self.canvas.text(room.at(1.0, 0.5), row.style.aligned(Align::Right), word);
    }

    /// Steps `value` round `options`, of which the first stands in for any other value. Returns
    /// whether the player changed it.
    pub(crate) fn choice<T: Copy + PartialEq, D: Display>(
        &mut self,
        label: &str,
        value: &mut T,
        options: impl Iterator<Item = T> + Clone,
        show: impl Fn(T) -> D,
    ) -> bool {
        let ((row, room), theme) = (self.labelled(label), self.theme);
        let on_left_arrow = (self.input.pointer.x - room.min.x).abs() < room.size().x * 0.25;
        let step = if row.clicked && on_left_arrow {
            -1
        } else if row.clicked || row.accepted {
            1
        } else {
            i32::from(row.focused) * self.input.adjust
        };
        let (count, now) = (options.clone().count(), options.clone().position(|it| it == *value));
        let wanted = (now.unwrap_or(0) as i32 + step).rem_euclid(count.max(1) as i32);
        *value = options.clone().nth(wanted as usize).unwrap_or(*value);
        for side in [-1.0, 1.0] {
            let tip = room.centre() + vec2(side * (room.size().x / 2.0 - 3.0 * theme.unit), 0.0);
            for wing in [-6.0, 6.0] {
                let color = if row.focused { EMBER } else { IRON };
                self.canvas.line(tip, tip + theme.by(-6.0 * side, wing), 2.4 * theme.unit, color);
            }
        }
        let (style, width) = (row.style.aligned(Align::Centre), room.size().x - 36.0 * theme.unit);
        squeezed(self.canvas, room.centre(), style, width, show(*value));
        step != 0
    }

    /// A row that turns the pages of a list, if it has more than one. So do the page keys.
    pub(crate) fn pager(&mut self, page: &mut usize, pages: usize) {
        *page = page.saturating_add_signed(self.input.page as isize).min(pages.saturating_sub(1));
        if pages > 1 {
            let numbered = |page: usize| from_fn(move |f| write!(f, "{} of {pages}", page + 1));
            self.choice("Page", page, 0..pages, numbered);
            self.gap(8.0);
        }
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
        let ((row, room), theme, (low, high)) =
            (self.labelled(label), self.theme, range.into_inner());
        let groove = room.place(vec2(room.size().x * 0.76, 9.0 * theme.unit), 0.0, 0.5);
        let pointed = (self.input.pointer.x - groove.min.x) / groove.size().x;
        self.focus.dragging |= row.clicked && (-0.1..1.1).contains(&pointed);
        let snapped = |wanted: f32| ((wanted / step).round() / step.recip()).clamp(low, high);
        if row.focused && self.focus.dragging {
            *value = snapped(lerp(low, high, pointed));
        } else if row.focused && self.input.adjust != 0 {
            *value = snapped(*value + step * self.input.adjust as f32);
        }
        let (share, color) = ((*value - low) / (high - low), if row.focused { EMBER } else { ASH });
        theme.gauge(self.canvas, groove, share, color.towards(FLAME, 0.4));
        theme.gem(self.canvas, groove.at(share, 0.5), 9.0, color);
        let mut write = |value: std::fmt::Arguments| {
            self.canvas.text(room.at(1.0, 0.5), row.style.aligned(Align::Right), value);
        };
        match show {
            Unit::Plain => write(format_args!("{value:.2}")),
            Unit::Degrees => write(format_args!("{value:.0}°")),
            Unit::Percent => write(format_args!("{:.0}%", *value * 100.0)),
        }
    }
}

#[cfg(test)]
mod tests {
    use karakale_render::Canvas;

    use super::*;
    use crate::{Focus, MenuInput};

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
        menu.frame(MenuInput { pointer: vec2(565.0, 60.0), clicked: true, ..held });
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
