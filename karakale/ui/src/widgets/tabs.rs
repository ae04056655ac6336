//! A row of tabs, for a screen of several pages.

use karakale_render::{Align, Rect, TextStyle};
use karakale_settings::Action;
use tilecast_core::vec2;

use super::Ui;
use crate::theme::{ASH, BONE, EMBER, FLAME, IRON, fitted, forged, squeezed};

/// At each end, for the key that turns the page. In units.
const KEY_ROOM: f32 = 40.0;

impl Ui<'_> {
    /// Returns which page is open. It must be the screen's first row; the focus starts below it.
    pub(crate) fn tabs(&mut self, names: &[&str]) -> usize {
        if self.focus.page.is_none() {
            self.focus.move_to(1);
        }
        let (row, theme, before) = (self.row(), self.theme, self.focus.page.unwrap_or(0));
        let strip =
            Rect::around(row.rect.centre(), row.rect.size() - theme.by(2.0 * KEY_ROOM, 0.0));
        let size = strip.size() / vec2(names.len() as f32, 1.0);
        let pointed = ((self.input.pointer.x - strip.min.x) / size.x).floor() as i32;
        let step = match (row.clicked, pointed) {
            (true, ..0) => -1,
            (true, _) if pointed >= names.len() as i32 => 1,
            (true, _) => pointed - before as i32,
            _ if row.focused => self.input.page + self.input.adjust + i32::from(row.accepted),
            _ => self.input.page,
        };
        let page = (before as i32 + step).rem_euclid(names.len() as i32) as usize;
        self.focus.page = Some(page);
        if page != before {
            self.focus.move_to(self.focus.row.min(1));
        }

        theme.gleam(self.canvas, strip.at(0.5, 0.92), row.rect.size().x, IRON);
        for (index, name) in names.iter().enumerate() {
            let tab = Rect::new(strip.min + vec2(index as f32 * size.x, 0.0), size);
            let style = TextStyle { spacing: 0.03, ..theme.heading(17.0) };
            let style = fitted(self.canvas, style, size.x * 0.92, name);
            if index == page {
                self.canvas.glow(tab.shrunk(-4.0 * theme.unit), FLAME.faded(0.3));
                forged(self.canvas, tab.centre(), style, name);
                let mark = Rect::around(tab.at(0.5, 0.9), vec2(size.x * 0.8, 2.0 * theme.hair()));
                self.canvas.fill(mark, EMBER);
            } else {
                let color = if tab.contains(self.input.pointer) { BONE } else { ASH };
                self.canvas.text(tab.centre(), style.colored(color), name);
            }
        }
        for (end, action) in [(0.0, Action::PreviousPage), (1.0, Action::NextPage)] {
            let cap = row.rect.place(theme.by(KEY_ROOM - 10.0, 23.0), end, 0.5);
            theme.socket(self.canvas, cap, IRON);
            let style = theme.plain(14.0).aligned(Align::Centre).colored(ASH);
            squeezed(self.canvas, cap.centre(), style, cap.size().x, self.input.keys.name(action));
        }
        self.gap(6.0);
        page
    }

    /// Gives what `content` lays out at least `height` units, so that pages are of one size.
    pub(crate) fn at_least<T>(&mut self, height: f32, content: impl FnOnce(&mut Self) -> T) -> T {
        let end = self.pen.y + height * self.theme.unit;
        let result = content(self);
        self.pen.y = self.pen.y.max(end);
        result
    }
}
