//! Marks, lights and spheres, painted at start-up so that one cheap shader draws everything.

use ab_glyph::{Font, FontRef};
use glam::{Vec2, Vec3, Vec4, vec2, vec3};
use zappy_protocol::Resource;

use super::Image;
use super::pack::FRAME_SIDE;

const PIXEL: f32 = 2.0 / FRAME_SIDE as f32;
/// Shapes stop short of their picture's edge, so that mipmaps do not bleed into a neighbour.
const EXTENT: f32 = 0.86;

/// White, to be tinted.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shape {
    Glow,
    Disc,
    Ring,
    /// A ring with an arrowhead towards +x.
    Pointer,
    /// Towards +x.
    Chevron,
    Square,
    Frame,
    /// A disc with a dark rim.
    Pin,
}

impl Shape {
    pub(super) const ALL: [Self; 8] = [
        Self::Glow,
        Self::Disc,
        Self::Ring,
        Self::Pointer,
        Self::Chevron,
        Self::Square,
        Self::Frame,
        Self::Pin,
    ];

    pub(super) fn paint(self) -> Image {
        Image::painted(FRAME_SIDE, |at| {
            let radius = at.length();
            let square = (at.abs() - (EXTENT - 0.1)).max(Vec2::ZERO).length() - 0.1;
            Vec4::splat(match self {
                Self::Glow => (1.0 - (radius / EXTENT).powi(2)).max(0.0).powi(2),
                Self::Disc => inside(radius - EXTENT),
                Self::Ring => {
                    let trail = (radius / EXTENT).powi(8) * 0.35 * inside(radius - EXTENT + 0.02);
                    inside((radius - EXTENT + 0.025).abs() - 0.02).max(trail)
                }
                Self::Pointer => {
                    let head = ((at.x - EXTENT + at.y.abs() * 1.2) * 0.64).max(0.5 - radius);
                    inside((radius - 0.52).abs() - 0.04).max(inside(head.max(0.3 - at.x)))
                }
                Self::Chevron => {
                    inside(((at.x - 0.3 + at.y.abs() * 0.8).abs() - 0.2).max(at.y.abs() - 0.7))
                }
                Self::Square => inside(square),
                Self::Frame => inside((square + 0.035).abs() - 0.035).max(inside(square) * 0.12),
                Self::Pin => {
                    let fill = Vec4::splat(inside(radius - 0.62));
                    return over(fill, Vec4::W * 0.8 * inside(radius - EXTENT));
                }
            })
        })
    }
}

/// How much of a pixel is covered, from its signed distance to an outline.
fn inside(distance: f32) -> f32 {
    (0.5 - distance / PIXEL).clamp(0.0, 1.0)
}

fn over(top: Vec4, bottom: Vec4) -> Vec4 {
    top + bottom * (1.0 - top.w)
}

/// Orange, silver, purple, green, blue, red and teal.
pub fn resource_colour(resource: Resource) -> [u8; 3] {
    match resource {
        Resource::Food => [255, 158, 44],
        Resource::Linemate => [204, 208, 218],
        Resource::Deraumere => [172, 96, 240],
        Resource::Sibur => [104, 214, 68],
        Resource::Mendiane => [66, 128, 255],
        Resource::Phiras => [240, 62, 66],
        Resource::Thystame => [24, 214, 200],
    }
}

/// A lit ball on its shadow. A sphere looks the same from every side, so a picture of one will do.
pub(super) fn sphere(resource: Resource) -> Image {
    const RADIUS: f32 = 0.66;
    let colour = Vec3::from(resource_colour(resource).map(f32::from)) / 255.0;
    let light = vec3(-0.4, -0.6, 0.7).normalize();
    Image::painted(FRAME_SIDE, |at| {
        let across = ((at - vec2(0.0, -0.14)) / RADIUS).clamp_length_max(1.5);
        let normal = across.extend((1.0 - across.length_squared()).max(0.0).sqrt());
        let gleam = normal.dot((light + Vec3::Z).normalize()).clamp(0.0, 1.0).powi(36);
        let lit = colour * (0.42 + 0.68 * normal.dot(light).max(0.0)) + gleam * 0.7;
        let ball = lit.min(Vec3::ONE).extend(1.0) * inside((across.length() - 1.0) * RADIUS);
        let shadow = 1.0 - ((at - vec2(0.08, 0.42)) / vec2(0.78, 0.44)).length_squared();
        over(ball, Vec4::W * (shadow * 0.9).clamp(0.0, 0.5))
    })
}

/// A level's digit in a green ring, which takes the team's colour.
pub(super) fn badge(level: u8) -> Image {
    let font = FontRef::try_from_slice(epaint_default_fonts::HACK_REGULAR).expect("it is a font");
    let glyph = font.glyph_id(char::from(b'0' + level)).with_scale(FRAME_SIDE as f32 * 0.78);
    let digit = font.outline_glyph(glyph).expect("the font has digits");
    let mut badge = Image::painted(FRAME_SIDE, |at| {
        let face = vec3(0.07, 0.07, 0.09).extend(1.0) * inside(at.length() - EXTENT + 0.13);
        over(face, vec3(0.36, 0.98, 0.36).extend(1.0) * inside(at.length() - EXTENT))
    });
    // Drawn several times side by side, to be bold enough for a dozen pixels.
    const SPREAD: u32 = 5;
    let bounds = digit.px_bounds();
    let start = |extent: f32| (FRAME_SIDE - SPREAD - extent as u32) / 2;
    digit.draw(|x, y, coverage| {
        for (dx, dy) in (0..=SPREAD).flat_map(|dx| [(dx, 1), (dx, SPREAD - 1)]) {
            let (x, y) = (start(bounds.width()) + x + dx, start(bounds.height()) + y + dy);
            let pixel = &mut badge.pixels[(y * FRAME_SIDE + x) as usize];
            *pixel = pixel.map(|channel| channel.max((coverage * 255.0) as u8));
        }
    });
    badge
}
