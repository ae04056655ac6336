//! The distance from a point to each form of shape. It is negative inside.

use std::f32::consts::{FRAC_1_SQRT_2, TAU};

use glam::{Affine3A, FloatExt, Vec2, Vec3A, Vec3Swizzles};

use super::Shape;
use super::loft::Loft;

#[derive(Clone)]
pub enum Form {
    Egg(Vec3A),
    Block { half: Vec3A, top: Vec2 },
    Limb { length: f32, radii: [f32; 2] },
    Cone { length: f32, radii: [f32; 2] },
    Ring { radius: f32, wire: f32 },
    Lathe(Vec<Vec2>),
    Plate { points: Vec<Vec2>, half: f32 },
    Loft(Loft),
    Blend(Box<[Shape; 2]>, f32),
    Cut(Box<[Shape; 2]>),
    Keep(Box<[Shape; 2]>),
    Mirror(Box<Shape>),
    Around(Box<Shape>, f32),
    Row { shape: Box<Shape>, start: Vec3A, step: Vec3A, last: f32 },
    Stretch(Box<Shape>, Vec3A),
    Rough { shape: Box<Shape>, depth: f32, size: f32 },
}

impl Shape {
    pub(super) fn distance(&self, point: Vec3A) -> f32 {
        self.form_distance(self.to_form.transform_point3a(point))
    }

    /// `beyond` is the sum of the distances past the two faces that meet at the nearest edge.
    fn bevelled(&self, distance: f32, beyond: f32) -> f32 {
        if self.bevel > 0.0 {
            distance.max((beyond + self.bevel) * FRAC_1_SQRT_2)
        } else {
            distance
        }
    }

    /// For a point that is already in the form's own space.
    pub(super) fn form_distance(&self, p: Vec3A) -> f32 {
        let rounding = self.rounding;
        match &self.form {
            Form::Egg(radii) => {
                let scaled = p / *radii;
                let size = scaled.length();
                (size + 1e-6) * (size - 1.0) / ((scaled / *radii).length() + 1e-6)
            }
            Form::Block { half, top } => {
                let scale = Vec2::ONE.lerp(*top, (p.y / half.y * 0.5 + 0.5).clamp(0.0, 1.0));
                let beyond = p.abs() - *half * Vec3A::new(scale.x, 1.0, scale.y) + rounding;
                let outermost = beyond.element_sum() - beyond.min_element();
                let rounded = beyond.max(Vec3A::ZERO).length() + beyond.max_element().min(0.0);
                self.bevelled(rounded - rounding, outermost)
            }
            Form::Limb { length, radii } => {
                let y = p.y.clamp(0.0, *length);
                (p - Vec3A::Y * y).length() - radii[0].lerp(radii[1], y / (length + 1e-6))
            }
            Form::Cone { length, radii } => {
                let radius = radii[0].lerp(radii[1], (p.y / length).clamp(0.0, 1.0));
                let slant = length / Vec2::new(*length, radii[1] - radii[0]).length();
                let ends = (p.y - length / 2.0).abs() - length / 2.0;
                corner(Vec2::new((p.xz().length() - radius) * slant, ends) + rounding) - rounding
            }
            Form::Ring { radius, wire } => Vec2::new(p.xz().length() - radius, p.y).length() - wire,
            Form::Lathe(points) => polygon(points, Vec2::new(p.xz().length(), p.y), 1) - rounding,
            Form::Plate { points, half } => {
                let beyond = Vec2::new(polygon(points, p.zy(), 0), p.x.abs() - half + rounding);
                self.bevelled(corner(beyond) - rounding, beyond.element_sum())
            }
            Form::Loft(loft) => loft.distance(p),
            Form::Blend(shapes, radius) => {
                let (a, b) = (shapes[0].distance(p), shapes[1].distance(p));
                let overlap = (radius - (a - b).abs()).max(0.0);
                a.min(b) - overlap * overlap / (4.0 * radius + 1e-6)
            }
            Form::Cut(shapes) => shapes[0].distance(p).max(-shapes[1].distance(p)),
            Form::Keep(shapes) => shapes[0].distance(p).max(shapes[1].distance(p)),
            Form::Mirror(shape) => shape.distance(p.with_x(p.x.abs())),
            Form::Around(shape, count) => {
                let sector = TAU / count;
                let turn = (libm::atan2f(p.x, p.z) / sector).round() * sector;
                let folded = Vec2::from_angle(turn).rotate(p.xz());
                shape.distance(Vec3A::new(folded.x, p.y, folded.y))
            }
            Form::Row { shape, start, step, last } => {
                let along = (p - *start).dot(*step) / step.length_squared();
                shape.distance(p - *step * ((along.clamp(0.0, *last) + 0.5) as i32 as f32))
            }
            Form::Stretch(shape, scale) => shape.distance(p / *scale) * scale.min_element(),
            Form::Rough { shape, depth, size } => {
                // Noise is slow, and from afar the highest lump will do for all of them.
                let smooth = shape.distance(p);
                if smooth > depth + size {
                    smooth - depth
                } else {
                    (smooth + noise(p / *size) * depth) / (1.0 + depth / size)
                }
            }
        }
    }
}

fn corner(beyond: Vec2) -> f32 {
    beyond.max(Vec2::ZERO).length() + beyond.max_element().min(0.0)
}

/// `skipped` is 1 to leave out the edge that closes the outline, which on a lathe is its axis.
fn polygon(points: &[Vec2], p: Vec2, skipped: usize) -> f32 {
    let (mut nearest, mut inside) = (f32::MAX, false);
    let mut from = points[(points.len() - 1 + skipped) % points.len()];
    for &to in &points[skipped..] {
        let (edge, offset) = (to - from, p - from);
        let along = (offset.dot(edge) / edge.length_squared()).clamp(0.0, 1.0);
        nearest = nearest.min((offset - edge * along).length_squared());
        inside ^= (from.y > p.y) != (to.y > p.y) && (edge.perp_dot(offset) > 0.0) == (edge.y > 0.0);
        from = to;
    }
    if inside { -nearest.sqrt() } else { nearest.sqrt() }
}

/// From -1 to 1, with lumps about one unit across.
pub fn noise(point: Vec3A) -> f32 {
    crate::noise::solid(point.into(), 0)
}

/// A box along the axes.
#[derive(Clone, Copy)]
pub struct Bounds {
    pub low: Vec3A,
    pub high: Vec3A,
}

impl Bounds {
    pub fn centred(half: Vec3A) -> Self {
        Self { low: -half, high: half }
    }

    pub fn grown(self, margin: f32) -> Self {
        Self { low: self.low - margin, high: self.high + margin }
    }

    pub fn swept(self, by: Vec3A) -> Self {
        self.union(Self { low: self.low + by, high: self.high + by })
    }

    pub fn union(self, other: Self) -> Self {
        Self { low: self.low.min(other.low), high: self.high.max(other.high) }
    }

    pub fn overlap(self, other: Self) -> Self {
        Self { low: self.low.max(other.low), high: self.high.min(other.high) }
    }

    pub fn corners(self) -> [Vec3A; 8] {
        std::array::from_fn(|n| {
            let pick = |axis: usize| [self.low, self.high][n >> axis & 1][axis];
            Vec3A::new(pick(0), pick(1), pick(2))
        })
    }

    pub fn transformed(self, transform: Affine3A) -> Self {
        let centre = transform.transform_point3a((self.low + self.high) / 2.0);
        let half = transform.matrix3.abs() * (self.high - self.low) / 2.0;
        Self { low: centre - half, high: centre + half }
    }

    /// How far along a ray it enters and leaves. It misses if the first is the greater.
    pub fn crossing(self, origin: Vec3A, direction: Vec3A) -> (f32, f32) {
        let (a, b) = ((self.low - origin) / direction, (self.high - origin) / direction);
        (a.min(b).max_element(), a.max(b).min_element())
    }
}
