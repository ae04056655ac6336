//! The look: dark stone, iron and torchlight. Colours, type, plates, and the unit of layouts.

use std::fmt::{self, Display};

use karakale_render::{Align, Canvas, Face, Plate, Rect, Rgba, TextStyle};
use tilecast_core::{Vec2, vec2};

pub const BONE: Rgba = Rgba::hex(0xefe6d2);
pub const ASH: Rgba = Rgba::hex(0xb0a692);
pub const EMBER: Rgba = Rgba::hex(0xffb347);
pub const FLAME: Rgba = Rgba::hex(0xf26a1b);
pub const BLOOD: Rgba = Rgba::hex(0xf0483a);
pub const MOSS: Rgba = Rgba::hex(0x8fdc86);
pub const FROST: Rgba = Rgba::hex(0x8fd0ff);
pub const IRON: Rgba = Rgba::hex(0x5f5852);
pub const SOOT: Rgba = Rgba::hex(0x0d0b0a);

const STONE: [Rgba; 2] = [Rgba::hex(0x1b1714), Rgba::hex(0x0a0a0d)];
const STEEL: [Rgba; 2] = [Rgba::hex(0x8f8477), Rgba::hex(0x332f2f)];
const WHITE_HEAT: Rgba = Rgba::hex(0xfff4d6);

/// On wider screens than this, layouts keep to the middle, where the eye can reach them.
const WIDEST: f32 = 21.0 / 9.0;
/// A screen is at least this many units across, and as a rule this many down.
const USUAL_UNITS: Vec2 = vec2(960.0, 720.0);
/// Where a unit would be under this many pixels, a screen has fewer, so that text stays readable.
const READABLE_UNIT: f32 = 0.8;
const FEWEST_UNITS_DOWN: f32 = 540.0;
/// With fewer, the parts of the HUD would cover each other.
const FEWEST_HUD_UNITS: Vec2 = vec2(840.0, 510.0);

#[derive(Clone, Copy)]
pub struct Theme {
    /// In pixels.
    pub unit: f32,
    pub area: Rect,
}

impl Theme {
    pub fn of(canvas: &Canvas) -> Self {
        let (screen, size) = (canvas.screen(), canvas.screen().size());
        let area = Rect::around(screen.centre(), vec2(size.x.min(size.y * WIDEST), size.y));
        let usual = size / USUAL_UNITS;
        let by_height = usual.y.max(READABLE_UNIT.min(size.y / FEWEST_UNITS_DOWN));
        Self { unit: usual.x.min(by_height), area }
    }

    /// For the HUD at the size that the player has set, or at the largest that has room.
    pub fn of_hud(canvas: &Canvas, scale: f32) -> Self {
        let usual = Self::of(canvas);
        let most = (usual.area.size() / FEWEST_HUD_UNITS).min_element().max(usual.unit);
        Self { unit: (usual.unit * scale).min(most), ..usual }
    }

    /// From units to pixels.
    pub fn by(self, across: f32, down: f32) -> Vec2 {
        vec2(across, down) * self.unit
    }

    /// The width of the thinnest line, in whole pixels.
    pub fn hair(self) -> f32 {
        self.unit.round().max(1.0)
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

    /// For small words in capitals that name something.
    pub fn caption(self) -> TextStyle {
        TextStyle { spacing: 0.1, color: ASH, ..self.plain(13.0) }
    }

    pub fn display(self, size: f32) -> TextStyle {
        TextStyle { face: Face::Display, ..self.plain(size) }
    }

    pub fn heading(self, size: f32) -> TextStyle {
        TextStyle { spacing: 0.08, align: Align::Centre, color: EMBER, ..self.display(size) }
    }

    fn stone(self, opacity: f32, rim_width: f32, cut: f32) -> Plate {
        Plate {
            face: STONE.map(|color| color.faded(opacity)),
            rim: STEEL.map(|color| color.faded(opacity * 1.2)),
            rim_width: rim_width * self.unit,
            cut: cut * self.unit,
            masonry: Some(self.unit),
        }
    }

    /// A small plate of stone in an iron rim.
    pub fn panel(self, canvas: &mut Canvas, rect: Rect, opacity: f32) {
        canvas.plate(rect, self.stone(opacity, 2.0, 8.0));
    }

    /// A hollow in the stone, whose edge is lit by `edge`.
    pub fn socket(self, canvas: &mut Canvas, rect: Rect, edge: Rgba) {
        let face = [Rgba::BLACK.faded(0.75), SOOT.towards(edge, 0.14).faded(0.75)];
        let rim = [edge.towards(SOOT, 0.35), edge];
        canvas.plate(rect, Plate { face, rim, masonry: None, ..self.stone(1.0, 1.0, 3.0) });
    }

    /// A riveted piece of wall under battlements, lit from above by a torch of this `strength`.
    pub fn tablet(self, canvas: &mut Canvas, rect: Rect, strength: f32) {
        const MERLON: Vec2 = vec2(46.0, 20.0);
        let shadow = Plate {
            face: [Rgba::BLACK.faded(0.45); 2],
            masonry: None,
            ..self.stone(0.0, 0.0, 16.0)
        };
        canvas.plate(rect.shrunk(-5.0 * self.unit), shadow);
        let merlons = (rect.size().x / (MERLON.x * self.unit * 1.7)).round().max(2.0);
        let wall_top = Rect {
            min: rect.min + self.by(14.0, -MERLON.y),
            max: rect.at(1.0, 0.0) - self.by(14.0, -3.0),
        };
        let merlon = Plate {
            face: [STEEL[1], STONE[0].towards(FLAME, 0.1)],
            rim: [STEEL[0]; 2],
            ..self.stone(1.0, 3.0, 0.0)
        };
        for index in 0..merlons as u32 {
            let size = vec2(MERLON.x * self.unit, wall_top.size().y);
            canvas.plate(wall_top.place(size, index as f32 / (merlons - 1.0), 0.0), merlon);
        }
        canvas.plate(rect, self.stone(0.97, 3.0, 12.0));
        let inner = rect.shrunk(7.0 * self.unit);
        canvas.within(inner, |canvas| {
            let reach = vec2(inner.size().x * 1.1, 300.0 * self.unit);
            canvas.glow(Rect::around(inner.at(0.5, 0.0), reach), FLAME.faded(0.24 * strength));
        });
        let inlay = [EMBER.faded(0.4), IRON.faded(0.3)];
        canvas.plate(inner, Plate { rim: inlay, masonry: None, ..self.stone(0.0, 1.0, 9.0) });
        for (across, down) in [(0.0, 0.0), (1.0, 0.0), (0.0, 1.0), (1.0, 1.0)] {
            self.rivet(canvas, rect.shrunk(20.0 * self.unit).at(across, down));
        }
    }

    fn rivet(self, canvas: &mut Canvas, at: Vec2) {
        canvas.dot(at + self.by(0.6, 1.0), 4.2 * self.unit, Rgba::BLACK);
        canvas.dot(at, 3.4 * self.unit, IRON);
        canvas.dot(at - self.by(0.9, 1.1), 1.4 * self.unit, ASH);
    }

    /// A small cut stone.
    pub fn gem(self, canvas: &mut Canvas, at: Vec2, radius: f32, color: Rgba) {
        let radius = (radius * self.unit).round().max(2.0);
        let face = [color.towards(WHITE_HEAT, 0.6), color.towards(SOOT, 0.25)];
        let gem = Plate { face, rim: face, rim_width: 0.0, cut: radius, masonry: None };
        canvas.plate(Rect::around(at.round(), Vec2::splat(2.0 * radius)), gem);
    }

    /// A thin line that fades towards both ends.
    pub fn gleam(self, canvas: &mut Canvas, middle: Vec2, width: f32, color: Rgba) {
        streak(canvas, Rect::around(middle, vec2(width, self.hair())), color);
    }

    /// A glowing bar in a groove, `share` full.
    pub fn gauge(self, canvas: &mut Canvas, rect: Rect, share: f32, color: Rgba) {
        self.socket(canvas, rect, IRON.faded(0.7));
        let bar = rect.shrunk(self.hair());
        let bar = Rect { max: bar.at(share.clamp(0.0, 1.0), 1.0), ..bar };
        let face = [color.towards(WHITE_HEAT, 0.45), color.towards(SOOT, 0.4)];
        canvas.plate(bar, Plate { face, rim: face, masonry: None, ..self.stone(1.0, 0.0, 2.0) });
    }
}

/// A player's hue, pale enough for small letters: even blue and purple read on soot.
pub fn legible(hue: f32) -> Rgba {
    Rgba::of_hue(hue).towards(Rgba::WHITE, 0.22)
}

/// A dark ground for words over the world: solid in `rect`, and fading for `tail` pixels past it.
pub fn backing(canvas: &mut Canvas, rect: Rect, tail: f32, opacity: f32) {
    let (ground, rect) = (SOOT.faded(0.8 * opacity), Rect { max: rect.max.round(), ..rect });
    canvas.fill(rect, ground);
    let tail = Rect { min: rect.at(1.0, 0.0), max: rect.max + vec2(tail, 0.0) };
    canvas.fade(tail, ground, SOOT.faded(0.0));
}

/// A band of colour that fades towards both ends.
pub fn streak(canvas: &mut Canvas, rect: Rect, color: Rgba) {
    canvas.fade(Rect { max: rect.at(0.5, 1.0), ..rect }, color.faded(0.0), color);
    canvas.fade(Rect { min: rect.at(0.5, 0.0), ..rect }, color, color.faded(0.0));
}

/// Letters of hot metal: white at the top, and a deep shade of their colour at the foot.
pub fn forged(canvas: &mut Canvas, at: Vec2, style: TextStyle, text: impl Display) -> f32 {
    let foot = style.color.towards(Rgba::hex(0xa02800), 0.25);
    canvas.forged_text(at, style.colored(style.color.towards(WHITE_HEAT, 0.7)), foot, text)
}

/// `style`, made smaller if `text` would be wider than `width`.
pub fn fitted(canvas: &mut Canvas, style: TextStyle, width: f32, text: impl Display) -> TextStyle {
    let share = width / canvas.text_width(style, text);
    if share < 1.0 { TextStyle { size: (style.size * share).floor(), ..style } } else { style }
}

/// Draws `text` no wider than `width`, and returns how wide it is.
pub fn squeezed(
    canvas: &mut Canvas,
    at: Vec2,
    style: TextStyle,
    width: f32,
    text: impl Display,
) -> f32 {
    let style = fitted(canvas, style, width, &text);
    canvas.text(at, style, text)
}

/// Shows text in capitals without storing it.
pub struct Capitals<'a>(pub &'a str);

impl Display for Capitals<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        // Greek in capitals drops its accents, but not its diaereses.
        const ACCENTED: &str = "ΆΈΉΊΌΎΏ";
        const PLAIN: &str = "ΑΕΗΙΟΥΩ";
        let mut in_greek = false;
        for capital in self.0.chars().flat_map(char::to_uppercase) {
            in_greek = matches!(capital, 'Ά'..='Ϋ') || (in_greek && !capital.is_alphanumeric());
            let plain = ACCENTED.chars().zip(PLAIN.chars()).find(|(it, _)| *it == capital);
            if !(in_greek && capital == '\u{301}') {
                write!(f, "{}", plain.map_or(capital, |(_, plain)| plain))?;
            }
        }
        Ok(())
    }
}

/// Seconds, shown as minutes and seconds.
pub struct Clock(pub u32);

impl Display for Clock {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}:{:02}", self.0 / 60, self.0 % 60)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn capitals_keep_accents_but_for_those_of_greek() {
        let capitals = Capitals("Πύλη ΐ, cafe\u{301} ğ, йод").to_string();
        assert_eq!(capitals, "ΠΥΛΗ Ι\u{308}, CAFE\u{301} Ğ, ЙОД");
    }
}
