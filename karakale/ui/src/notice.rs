//! A line from the program to the player, over play or any menu.

use std::fmt::{self, Display, Write};

use arrayvec::ArrayString;
use karakale_render::{Align, Canvas, Rect};
use tilecast_core::vec2;

use crate::theme::{BONE, EMBER, Theme};

const NEWS_SECONDS: f32 = 2.0;
/// A notice stays longer by this much for each byte that there is to read.
const READING_SECONDS: f32 = 0.05;
const FADE_SECONDS: f32 = 0.3;
/// In units.
const WIDEST: f32 = 600.0;

/// As much of `text` as fits.
pub fn clipped<const BYTES: usize>(text: impl Display) -> ArrayString<BYTES> {
    struct Clip<const BYTES: usize>(ArrayString<BYTES>);
    impl<const BYTES: usize> Write for Clip<BYTES> {
        fn write_str(&mut self, text: &str) -> fmt::Result {
            text.chars().try_for_each(|letter| self.0.write_char(letter))
        }
    }
    let mut clip = Clip(ArrayString::new());
    // The only error is that of being full.
    let _ = write!(clip, "{text}");
    clip.0
}

#[derive(Default)]
pub struct Notice {
    text: ArrayString<1024>,
    is_problem: bool,
    seconds_left: f32,
}

impl Notice {
    pub fn news(text: impl Display) -> Self {
        let text = clipped(text);
        let seconds_left = NEWS_SECONDS + READING_SECONDS * text.len() as f32;
        Self { text, is_problem: false, seconds_left }
    }

    pub fn problem(text: impl Display) -> Self {
        let news = Self::news(text);
        Self { is_problem: true, seconds_left: news.seconds_left + NEWS_SECONDS, ..news }
    }

    pub fn age(&mut self, seconds: f32) {
        self.seconds_left -= seconds;
    }

    /// Empty once its time is up.
    pub fn text(&self) -> &str {
        if self.seconds_left > 0.0 { &self.text } else { "" }
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        if self.text().is_empty() {
            return;
        }
        let (theme, opacity) = (Theme::of(canvas), (self.seconds_left / FADE_SECONDS).min(1.0));
        let color = if self.is_problem { EMBER } else { BONE };
        let style = theme.plain(16.0).aligned(Align::Centre).colored(color.faded(opacity));
        let (room, mut width) = (WIDEST * theme.unit, 0.0_f32);
        let lines = canvas.wrap(style, room, &self.text, |canvas, _, line| {
            width = width.max(canvas.text_width(style, line));
        });
        let size = vec2(width, lines as f32 * style.line_height());
        let rect = theme.area.shrunk(24.0 * theme.unit).place(size, 0.5, 1.0);
        theme.panel(canvas, Rect::around(rect.centre(), size + theme.by(44.0, 18.0)), opacity);
        canvas.wrap(style, room, &self.text, |canvas, number, line| {
            canvas.text(rect.at(0.5, (number as f32 + 0.5) / lines as f32), style, line);
        });
    }
}
