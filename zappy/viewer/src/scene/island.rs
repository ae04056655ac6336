//! The floating island that a flat map lies on: its cliffs, its verge and what grows there.

use glam::{Vec2, Vec3, vec2};
use tilecast_core::Random;

use super::Painter;
use super::painter::{Billboard, Paint};
use super::surface::THICKNESS;
use crate::art::{Prop, Shape};

/// Across the verge, from 0 at the tiles to 1: where the cliff hangs from.
const BRINK: f32 = 0.74;
/// These are in widths of the verge.
const VERGE_PIECE: f32 = 5.0;
const PROP_SPACING: f32 = 0.72;
/// A cliff's depth for each tile of its length.
const CLIFF_DEPTH: f32 = 0.2;
const LAMPLIGHT: [u8; 3] = [255, 170, 80];
/// Smaller than this many points, a prop is left out.
const LEAST_PROP: f32 = 8.0;

/// What grows, and the size of its frame in widths of the verge.
const TALL: [(Prop, f32); 6] = [
    (Prop::Tree, 2.1),
    (Prop::Pine, 2.3),
    (Prop::Blossom, 1.9),
    (Prop::Pine, 1.8),
    (Prop::Toadstools, 1.6),
    (Prop::Tree, 1.6),
];
const LOW: [(Prop, f32); 3] = [(Prop::Bush, 1.3), (Prop::Bush, 1.0), (Prop::Boulders, 1.2)];

/// One edge of the map.
struct Side {
    start: Vec3,
    along: Vec3,
    out: Vec3,
    length: f32,
    verge: f32,
}

impl Side {
    /// The point so many tiles along the edge, and this share of the way across the verge.
    fn point(&self, along: f32, out: f32) -> Vec3 {
        self.start + self.along * along + self.out * out * self.verge
    }
}

pub fn draw(painter: &mut Painter, seconds: f32) {
    let surface = painter.surface;
    if !surface.is_flat() {
        return;
    }
    let corners = [Vec2::ZERO, Vec2::Y, Vec2::ONE, Vec2::X]
        .map(|corner| surface.point(corner * surface.extent()) - Vec3::Y * THICKNESS);
    let sides = [0, 1, 2, 3].map(|index| {
        let start = corners[index];
        let (along, length) = (corners[(index + 1) % 4] - start).normalize_and_length();
        Side { start, along, out: along.cross(Vec3::Y), length, verge: surface.verge() }
    });
    sides.iter().for_each(|side| cliff(painter, side));
    for (seed, side) in (1..).zip(&sides) {
        verge(painter, side);
        plants(painter, side, Random::new(seed));
        lantern(painter, side, seconds + seed as f32);
    }
}

fn cliff(painter: &mut Painter, side: &Side) {
    // It leans down the screen, since from above a sheer one would hardly show.
    let down = -(Vec3::Y + painter.view.up).normalize();
    let (overhang, eye) = (BRINK * side.verge, painter.view.eye);
    let (start, length) = (side.point(-overhang, BRINK), side.length + 2.0 * overhang);
    if down.cross(side.along).dot(eye - start) <= 0.0 {
        return;
    }
    // The light comes from the west.
    let paint = Paint::tint([(228.0 - 27.0 * side.out.x) as u8; 3], 1.0);
    let corners = [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE];
    painter.sheet(painter.atlas.cliff, corners, paint, |at| {
        start + (side.along * at.x + down * at.y * CLIFF_DEPTH) * length
    });
}

/// Every other piece is mirrored, so that any picture joins up, and the ends are mitred.
fn verge(painter: &mut Painter, side: &Side) {
    // Smaller mipmaps blur the picture's ends, which are therefore left off.
    const TRIM: f32 = 0.02;
    let whole = side.length + 2.0 * side.verge;
    let pieces = (whole / side.verge / VERGE_PIECE).round().max(2.0);
    let (length, last) = (whole / pieces, pieces as u32 - 1);
    for piece in 0..=last {
        let mirrored = |share: f32| if piece % 2 == 0 { share } else { 1.0 - share };
        let mitre = |at_end: bool| if at_end { side.verge / length } else { 0.0 };
        let outline =
            [(mitre(piece == 0), 0.0), (1.0 - mitre(piece == last), 0.0), (0.0, 1.0), (1.0, 1.0)];
        let corners = outline.map(|(x, y)| vec2(TRIM + mirrored(x) * (1.0 - 2.0 * TRIM), y));
        painter.sheet(painter.atlas.verge, corners, Paint::PLAIN, |at| {
            let share = mirrored((at.x - TRIM) / (1.0 - 2.0 * TRIM));
            // It starts a little under the tiles, so that no sky shows between them.
            side.point((piece as f32 + share) * length - side.verge, at.y * 1.05 - 0.05)
        });
    }
}

/// Trees shrink away as their side comes round to the front, where they would hide the game.
fn plants(painter: &mut Painter, side: &Side, mut random: Random) {
    let behind = side.out.dot(painter.view.forward.with_y(0.0).normalize_or_zero());
    let grown = (behind * 5.0 + 1.5).clamp(0.0, 1.0);
    let count = (side.length / side.verge / PROP_SPACING) as u32;
    for index in 0..count {
        let mut chance = || random.unit();
        let along = (index as f32 + 0.1 + 0.8 * chance()) / count as f32 * side.length;
        let (kind, mirror, out) =
            (chance(), (chance() - 0.5).signum(), 0.86 - 0.24 * behind.max(0.0) * chance());
        let pick = |from: &[(Prop, f32)]| from[(kind * from.len() as f32) as usize];
        let ((prop, size), share) = match chance() {
            ..0.66 => (pick(&TALL), grown),
            ..0.95 => (pick(&LOW), 0.55 + 0.45 * grown),
            _ => continue,
        };
        let (foot, size) = (side.point(along, out), size * share * side.verge);
        if painter.view.sees(foot, size).is_some_and(|(_, scale)| size * scale > LEAST_PROP) {
            let (sprite, size) = (painter.atlas.prop(prop), vec2(mirror, 1.0) * size);
            painter.billboard(Billboard::prop(sprite, foot, size, Paint::PLAIN));
        }
    }
}

/// At the corner where the side starts.
fn lantern(painter: &mut Painter, side: &Side, seconds: f32) {
    let (foot, size) = (side.point(-0.45 * side.verge, 0.45), 1.3 * side.verge);
    if painter.view.sees(foot, size).is_none() {
        return;
    }
    let sprite = painter.atlas.prop(Prop::Lantern);
    let post = Billboard::prop(sprite, foot, Vec2::splat(size), Paint::PLAIN);
    painter.billboard(post);
    let flicker = 0.2 + 0.03 * (seconds * 7.0).sin() + 0.02 * (seconds * 17.0).sin();
    let (sprite, paint) = (painter.atlas.shape(Shape::Glow), Paint::light(LAMPLIGHT, flicker));
    painter.billboard(Billboard { sprite, paint, anchor: vec2(0.5, 0.92), ..post });
}
