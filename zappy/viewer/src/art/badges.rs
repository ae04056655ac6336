//! A team's emblem, which tells it apart where colour cannot, and the digits that go on it.

use ab_glyph::{Font, FontRef};
use glam::{Vec2, Vec4, vec2};

use super::Image;
use super::shapes::{SIDE, inside, over};

/// The signed distance to an outline, in a square from -1 to 1 with y down.
type Outline = fn(Vec2) -> f32;

/// Each leaves room for a digit in its middle. Colours that are easily confused, such as the third
/// and the fourth, have very different shapes.
pub const EMBLEMS: [(&str, Outline); 8] = [
    ("circle", |at| at.length() - 0.6),
    ("square", |at| at.abs().max_element() - 0.54),
    ("triangle", |at| triangle(vec2(at.x, -at.y))),
    ("cross", |at| (at.abs().max_element() - 0.76).max(at.abs().min_element() - 0.32)),
    ("diamond", |at| (at.abs().element_sum() - 0.78) * 0.71),
    ("shield", triangle),
    ("star", |at| {
        let turned = |turn| Vec2::from_angle(turn as f32 * std::f32::consts::TAU / 5.0).rotate(at);
        let point = |at: Vec2| (at.x.abs() * 0.87 - (at.y + 0.82) * 0.5).max(at.y);
        (0..5).map(|turn| point(turned(turn))).fold(at.length() - 0.3, f32::min)
    }),
    ("hourglass", |at| (at.y.abs() - 0.62).max((at.x.abs() - 0.28 - 0.6 * at.y.abs()) * 0.86)),
];

/// Pointing down.
fn triangle(at: Vec2) -> f32 {
    (at.x.abs() * 0.85 + at.y * 0.53 - 0.39).max(-at.y - 0.5)
}

/// Which emblem goes with a team's colour number. Those past the palette wear them again.
pub fn emblem_of(colour: u8) -> usize {
    usize::from(colour) % EMBLEMS.len()
}

/// White, to be tinted, with a dark rim.
pub fn emblem(outline: Outline) -> Image {
    const RIM: f32 = 0.11;
    Image::painted(SIDE, |at| {
        over(Vec4::splat(inside(outline(at))), Vec4::W * 0.9 * inside(outline(at) - RIM))
    })
}

/// White, to be tinted, and the size that fits an emblem.
pub fn digit(level: u8) -> Image {
    // Drawn several times side by side, to be bold enough for a dozen pixels.
    const SPREAD: u32 = 5;
    let font = FontRef::try_from_slice(epaint_default_fonts::HACK_REGULAR).expect("it is a font");
    let glyph = font.glyph_id(char::from(b'0' + level)).with_scale(SIDE as f32 * 0.6);
    let glyph = font.outline_glyph(glyph).expect("the font has digits");
    let (bounds, mut image) = (glyph.px_bounds(), Image::clear(SIDE, SIDE));
    let start = |extent: f32| (SIDE - SPREAD - extent as u32) / 2;
    glyph.draw(|x, y, coverage| {
        for (dx, dy) in (0..=SPREAD).flat_map(|dx| [(dx, 1), (dx, SPREAD - 1)]) {
            let (x, y) = (start(bounds.width()) + x + dx, start(bounds.height()) + y + dy);
            let pixel = &mut image.pixels[(y * SIDE + x) as usize];
            *pixel = pixel.map(|channel| channel.max((coverage * 255.0) as u8));
        }
    });
    image
}
