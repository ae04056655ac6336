//! Marks and lights, painted at start-up so that one cheap shader draws everything.

use std::f32::consts::TAU;

use glam::{Vec2, Vec4, vec2};

use super::Image;

pub const SIDE: u32 = 128;
const PIXEL: f32 = 2.0 / SIDE as f32;
/// Shapes stop short of their picture's edge, so that mipmaps do not bleed into a neighbour.
const EXTENT: f32 = 0.86;

/// White, to be tinted.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shape {
    Glow,
    Disc,
    Ring,
    /// The ring that a player stands in, with a gap towards +x for its arrow.
    Pointer,
    /// Towards +x, with a dark edge.
    Arrow,
    /// Towards +x.
    Chevron,
    Square,
    Frame,
    /// The circle of a ritual.
    Sigil,
    /// A shaft of light that fades towards its top.
    Beam,
    Spark,
    /// Of dust or smoke.
    Puff,
    /// Of an egg's shell.
    Shard,
    /// A front that travels towards +x.
    Wave,
}

impl Shape {
    /// Each with the name of its file.
    pub(super) const ALL: [(Self, &str); 14] = [
        (Self::Glow, "glow"),
        (Self::Disc, "disc"),
        (Self::Ring, "ring"),
        (Self::Pointer, "pointer"),
        (Self::Arrow, "arrow"),
        (Self::Chevron, "chevron"),
        (Self::Square, "square"),
        (Self::Frame, "frame"),
        (Self::Sigil, "sigil"),
        (Self::Beam, "beam"),
        (Self::Spark, "spark"),
        (Self::Puff, "puff"),
        (Self::Shard, "shard"),
        (Self::Wave, "wave"),
    ];

    pub(super) fn paint(self) -> Image {
        // The sigil is drawn large, and its lines are fine.
        Image::painted(if self == Self::Sigil { 2 * SIDE } else { SIDE }, |at| {
            let radius = at.length();
            let square = (at.abs() - (EXTENT - 0.1)).max(Vec2::ZERO).length() - 0.1;
            Vec4::splat(match self {
                Self::Glow => (1.0 - (radius / EXTENT).powi(2)).max(0.0).powi(2),
                Self::Disc => inside(radius - EXTENT),
                Self::Ring => {
                    let trail = (radius / EXTENT).powi(8) * 0.35 * inside(radius - EXTENT + 0.02);
                    inside((radius - EXTENT + 0.025).abs() - 0.02).max(trail)
                }
                Self::Pointer => inside(((radius - 0.52).abs() - 0.04).max(at.x - 0.52)),
                Self::Arrow => {
                    let sides = (at.x - 0.62 + at.y.abs() * 1.7) * 0.507;
                    let outline = sides.max((-at.x - 0.28 - at.y.abs() * 0.5) * 0.89);
                    let (fill, cover) = (inside(outline), inside(outline - 0.12));
                    return Vec4::splat(0.06 + 0.94 * fill).with_w(1.0) * cover;
                }
                Self::Chevron => {
                    inside(((at.x - 0.3 + at.y.abs() * 0.8).abs() - 0.2).max(at.y.abs() - 0.7))
                }
                Self::Square => inside(square),
                Self::Frame => inside((square + 0.035).abs() - 0.035).max(inside(square) * 0.12),
                Self::Sigil => sigil(at),
                Self::Beam => beam(at),
                Self::Spark => {
                    let rays = at.x.abs().sqrt() + at.y.abs().sqrt() - EXTENT.sqrt();
                    inside(rays * 0.4).max(0.5 * (1.0 - radius * 1.8).max(0.0))
                }
                Self::Puff => {
                    let lobe = |turn| at.distance(Vec2::from_angle(turn as f32 * 1.3) * 0.42) - 0.4;
                    let cover = inside((0..5).map(lobe).fold(radius - 0.4, f32::min) * 0.25);
                    return Vec4::splat(0.85 - 0.18 * at.y).with_w(1.0) * cover;
                }
                Self::Shard => inside(
                    (radius - 0.7).max(at.x * 0.5 - at.y - 0.2).max(-at.x - at.y * 0.3 - 0.3),
                ),
                Self::Wave => {
                    let behind = 1.5 - at.distance(vec2(EXTENT - 1.5, 0.0));
                    let wake = (1.0 - behind * 1.6).clamp(0.0, 1.0).powi(3);
                    inside(-behind) * wake * (1.0 - (at.y / EXTENT).powi(2)).max(0.0)
                }
            })
        })
    }
}

/// Two rings, round a star of two triangles.
fn sigil(at: Vec2) -> f32 {
    const INNER: f32 = 0.7;
    let line = |distance: f32, width: f32| inside(2.0 * (distance.abs() - width));
    let triangle = |flip: f32| {
        let edge = |index| at.dot(Vec2::from_angle(index as f32 * TAU / 3.0)) * flip - INNER / 2.0;
        line((0..3).map(edge).fold(f32::MIN, f32::max), 0.012)
    };
    let rings = line(at.length() - INNER, 0.012).max(line(at.length() - EXTENT + 0.03, 0.02));
    rings.max(triangle(1.0)).max(triangle(-1.0)).max(0.14 * inside(at.length() - INNER))
}

fn beam(at: Vec2) -> f32 {
    let across = (1.0 - (at.x / EXTENT).powi(2)).max(0.0);
    let (foot, streaks) = (0.74 + 0.12 * across.sqrt(), 0.85 + 0.15 * (at.x * 17.0).cos());
    let height = ((at.y + EXTENT) / (2.0 * EXTENT)).clamp(0.0, 1.0);
    across * streaks * height.powf(1.2) * ((foot - at.y) * 6.0).clamp(0.0, 1.0)
}

/// How much of a pixel is covered, from its signed distance to an outline.
pub fn inside(distance: f32) -> f32 {
    (0.5 - distance / PIXEL).clamp(0.0, 1.0)
}

pub fn over(top: Vec4, bottom: Vec4) -> Vec4 {
    top + bottom * (1.0 - top.w)
}
