//! Colours, type and the unit that layouts are measured in.

use karakale_render::{Align, Canvas, Face, Rect, Rgba, TextStyle};
use tilecast_core::vec2;

pub const BONE: Rgba = Rgba::hex(0xefe6d2);
pub const ASH: Rgba = Rgba::hex(0xb0a692);
pub const EMBER: Rgba = Rgba::hex(0xffb347);
pub const BLOOD: Rgba = Rgba::hex(0xf0483a);
pub const MOSS: Rgba = Rgba::hex(0x8fdc86);
pub const IRON: Rgba = Rgba::hex(0x5a5144);
pub const SOOT: Rgba = Rgba::hex(0x0d0b0a);

/// On wider screens than this, layouts keep to the middle, where the eye can reach them.
const WIDEST: f32 = 21.0 / 9.0;

#[derive(Clone, Copy)]
pub struct Theme {
    /// One pixel of a 960x720 picture that fits the screen.
    pub unit: f32,
    pub area: Rect,
}

impl Theme {
    pub fn of(canvas: &Canvas) -> Self {
        let (screen, size) = (canvas.screen(), canvas.screen().size());
        let area = Rect::around(screen.centre(), vec2(size.x.min(size.y * WIDEST), size.y));
        Self { unit: (size / vec2(960.0, 720.0)).min_element(), area }
    }

    pub fn plain(self, size: f32) -> TextStyle {
        TextStyle {
            face: Face::Plain,
            size: size * self.unit,
            color: BONE,
            align: Align::Left,
            spacing: 0.0,
        }
    }

    pub fn display(self, size: f32) -> TextStyle {
        TextStyle { face: Face::Display, ..self.plain(size) }
    }

    pub fn heading(self, size: f32) -> TextStyle {
        TextStyle { spacing: 0.08, align: Align::Centre, color: EMBER, ..self.display(size) }
    }

    pub fn panel(self, canvas: &mut Canvas, rect: Rect, opacity: f32) {
        canvas.fill(rect, SOOT.faded(opacity));
        canvas.outline(rect, self.unit, IRON.faded(opacity));
    }
}

/// `style`, made smaller if `text` would be wider than `width`.
pub fn fitted(
    canvas: &mut Canvas,
    style: TextStyle,
    width: f32,
    text: impl std::fmt::Display,
) -> TextStyle {
    let share = width / canvas.text_width(style, text);
    if share < 1.0 { TextStyle { size: (style.size * share).floor(), ..style } } else { style }
}

/// Shows text in capitals without storing it.
pub struct Capitals<'a>(pub &'a str);

impl std::fmt::Display for Capitals<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.0.chars().try_for_each(|letter| write!(f, "{}", letter.to_uppercase()))
    }
}
