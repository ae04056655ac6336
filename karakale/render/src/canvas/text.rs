//! Lines and paragraphs of text.

use std::fmt::{self, Display, Write};

use tilecast_core::{Vec2, vec2};
use unicode_normalization::char::compose;

use super::glyphs::{Face, Glyph, MAX_SIZE};
use super::{Canvas, Rgba, Shape};
use crate::kernels::sprites::Blit;

/// The height of a capital, as a share of the size.
const CAP_HEIGHT: f32 = 0.73;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Align {
    Left,
    Centre,
    Right,
}

#[derive(Clone, Copy, Debug)]
pub struct TextStyle {
    pub face: Face,
    /// In pixels.
    pub size: f32,
    pub color: Rgba,
    pub align: Align,
    /// Added between letters, as a share of the size.
    pub spacing: f32,
}

impl TextStyle {
    pub fn line_height(self) -> f32 {
        self.size * 1.4
    }

    pub fn aligned(self, align: Align) -> Self {
        Self { align, ..self }
    }

    pub fn colored(self, color: Rgba) -> Self {
        Self { color, ..self }
    }
}

/// Hands over formatted text one letter at a time, so that it is never stored. An accent that
/// follows its letter joins it: drawn apart, it would sit at the height for a small letter.
struct EachLetter<F> {
    take: F,
    waiting: Option<char>,
}

impl<F: FnMut(char)> EachLetter<F> {
    fn hand_over(&mut self) {
        if let Some(letter) = self.waiting.take() {
            (self.take)(letter);
        }
    }
}

impl<F: FnMut(char)> Write for EachLetter<F> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        for letter in text.chars().map(|letter| if letter.is_control() { ' ' } else { letter }) {
            let joined =
                self.waiting.filter(|_| is_accent(letter)).and_then(|it| compose(it, letter));
            if joined.is_none() {
                self.hand_over();
            }
            self.waiting = joined.or(Some(letter));
        }
        Ok(())
    }
}

fn is_accent(letter: char) -> bool {
    matches!(letter, '\u{300}'..='\u{36f}')
}

impl Canvas {
    /// Calls `place` with each letter and its distance from the start, and returns the width.
    fn lay_out(
        &mut self,
        style: TextStyle,
        text: &dyn Display,
        mut place: impl FnMut(&mut Self, Glyph, f32),
    ) -> f32 {
        let size = style.size.round().clamp(1.0, MAX_SIZE.into());
        let (mut pen, gap) = (0.0, size * style.spacing);
        let take = |letter| {
            let glyph = self.glyphs.get(style.face, size as u16, letter);
            if is_accent(letter) {
                place(self, glyph, pen - gap);
            } else {
                place(self, glyph, pen);
                pen += glyph.advance + gap;
            }
        };
        let mut letters = EachLetter { take, waiting: None };
        write!(letters, "{text}").expect("taking letters cannot fail");
        letters.hand_over();
        (pen - gap).max(0.0)
    }

    pub fn text_width(&mut self, style: TextStyle, text: impl Display) -> f32 {
        self.lay_out(style, &text, |_, _, _| {})
    }

    /// Draws one line, with a shadow, whose capitals are centred on the height of `at`. Returns
    /// its width.
    pub fn text(&mut self, at: Vec2, style: TextStyle, text: impl Display) -> f32 {
        self.write(at, style, None, &text)
    }

    /// Like [`Self::text`], in letters that shade down to the colour `foot`, as hot metal does.
    pub fn forged_text(
        &mut self,
        at: Vec2,
        style: TextStyle,
        foot: Rgba,
        text: impl Display,
    ) -> f32 {
        self.write(at, style, Some(foot), &text)
    }

    fn write(&mut self, at: Vec2, style: TextStyle, foot: Option<Rgba>, text: &dyn Display) -> f32 {
        let width = self.text_width(style, text);
        let before = match style.align {
            Align::Left => 0.0,
            Align::Centre => width / 2.0,
            Align::Right => width,
        };
        let start = at + vec2(-before, style.size * CAP_HEIGHT / 2.0);
        let shadow = Rgba::BLACK.faded(style.color.opacity * 0.7);
        let depth = (style.size / 18.0).round().max(1.0);
        let rows = [start.y - style.size * CAP_HEIGHT, start.y].map(|row| row as i32);
        for (color, foot, drop) in [(shadow, None, depth), (style.color, foot, 0.0)] {
            self.lay_out(style, text, |canvas, glyph, pen| {
                let corner = (start + vec2(pen, 0.0)).round() + vec2(glyph.left, glyph.top) + drop;
                if let Some(blit) = Blit::new(glyph.bitmap, corner.x, corner.y, 1.0, canvas.clip) {
                    let blit = color.tint(blit);
                    let forged =
                        |foot: Rgba| Shape::ForgedLetter(blit, rows, [color.rgb, foot.rgb]);
                    canvas.push(blit.bounds, foot.map_or(Shape::Letter(blit), forged));
                }
            });
        }
        width
    }

    /// Breaks `text` into lines of at most `width` and calls `line` with each one and its number.
    /// Returns how many there were.
    pub fn wrap(
        &mut self,
        style: TextStyle,
        width: f32,
        text: &str,
        mut line: impl FnMut(&mut Self, usize, &str),
    ) -> usize {
        let mut count = 0;
        for mut rest in text.lines() {
            loop {
                let (first, others) = rest.split_at(self.fitting(style, width, rest));
                line(self, count, first.trim_end());
                count += 1;
                rest = others.trim_start();
                if rest.is_empty() {
                    break;
                }
            }
        }
        count
    }

    /// How many bytes fit in `width`: whole words if possible, and never nothing.
    fn fitting(&mut self, style: TextStyle, width: f32, text: &str) -> usize {
        let (mut pen, mut last_space) = (0.0, None);
        for (at, letter) in text.char_indices().filter(|(_, letter)| !is_accent(*letter)) {
            pen += self.text_width(style, letter) + style.size * style.spacing;
            if letter == ' ' && at > 0 {
                last_space = Some(at);
            } else if pen > width && at > 0 {
                return last_space.unwrap_or(at);
            }
        }
        text.len()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_accent_that_follows_its_letter_joins_it() {
        let mut drawn = String::new();
        let mut letters = EachLetter { take: |letter| drawn.push(letter), waiting: None };
        for piece in ["E", "\u{301}и\u{306} α\u{301}\t", "e\u{323}\u{302}ж\u{301}"] {
            letters.write_str(piece).unwrap();
        }
        letters.hand_over();
        assert_eq!(drawn, "Éй ά ệж\u{301}");
    }

    #[test]
    fn text_breaks_at_spaces_at_newlines_and_inside_overlong_words() {
        let style = TextStyle {
            face: Face::Plain,
            size: 20.0,
            color: Rgba::BLACK,
            align: Align::Left,
            spacing: 0.0,
        };
        let mut canvas = Canvas::new();
        let width = canvas.text_width(style, "00000") + 1.0;
        let mut lines = Vec::new();
        canvas
            .wrap(style, width, "00 00 000\r\n\n0000000", |_, _, line| lines.push(line.to_owned()));
        assert_eq!(lines, ["00 00", "000", "", "00000", "00"]);
    }
}
