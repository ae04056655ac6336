//! Faceted solids, stretched over a stack of cross-sections: armour, hulls and gun frames.

use glam::{Vec2, Vec3A, Vec4};

use super::field::{Bounds, Form};
use super::{Number, Shape, v};

/// A quarter of a cross-section, as the lines `a x + b z = 1` for a half width and depth of 1.
type Section = [Vec2; 3];

const OCTAGON: Section = [Vec2::X, Vec2::Y, Vec2::splat(0.66)];
const KEELED: Section = [Vec2::X, Vec2::new(0.4, 1.0), Vec2::new(0.82, 0.58)];

#[derive(Clone)]
pub struct Loft {
    section: Section,
    /// Each is y, half width, half depth and z.
    stations: Vec<Vec4>,
    /// Shortens distances, so that a ray does not step through the steepest face.
    caution: f32,
}

/// An eight-sided solid through rising stations of `[y, half width, half depth, z]`.
pub fn facets(stations: &[[impl Number; 4]]) -> Shape {
    loft(OCTAGON, stations)
}

/// The same with a ridge down its front and back, as a breastplate has.
pub fn keel(stations: &[[impl Number; 4]]) -> Shape {
    loft(KEELED, stations)
}

/// An eight-sided solid along z, through stations of `[z, half width, half height, y]`.
pub fn beam(stations: &[[impl Number; 4]]) -> Shape {
    facets(stations).pitch(90).roll(180)
}

fn loft(section: Section, stations: &[[impl Number; 4]]) -> Shape {
    let stations: Vec<_> = stations.iter().map(|row| Vec4::from(row.map(Number::float))).collect();
    assert!(stations.is_sorted_by(|a, b| a.x < b.x), "stations must rise: {stations:?}");
    let slope = |pair: &[Vec4]| {
        let change = (pair[1] - pair[0]).abs();
        change.y.max(change.z + change.w) / change.x
    };
    let steepest = stations.windows(2).map(slope).fold(0.0, f32::max);
    let slice =
        |at: &Vec4| Bounds { low: v(-at.y, at.x, at.w - at.z), high: v(at.y, at.x, at.w + at.z) };
    let bounds = stations.iter().map(slice).fold(slice(&stations[0]), Bounds::union);
    let caution = Vec2::new(steepest, 1.0).length_recip().max(0.4);
    Shape::new(Form::Loft(Loft { section, stations, caution }), bounds)
}

impl Loft {
    pub fn distance(&self, p: Vec3A) -> f32 {
        let last = self.stations.len() - 1;
        let next = self.stations[..last].partition_point(|station| station.x < p.y).max(1);
        let (below, above) = (self.stations[next - 1], self.stations[next]);
        let here = below.lerp(above, ((p.y - below.x) / (above.x - below.x)).clamp(0.0, 1.0));
        let across = Vec2::new(p.x, p.z - here.w).abs();
        let face = |line: Vec2| {
            let normal = line / Vec2::new(here.y, here.z).max(Vec2::splat(1e-3));
            (normal.dot(across) - 1.0) * normal.length_recip()
        };
        let side = self.section.into_iter().map(face).fold(f32::MIN, f32::max);
        side.max(self.stations[0].x - p.y).max(p.y - self.stations[last].x) * self.caution
    }
}
