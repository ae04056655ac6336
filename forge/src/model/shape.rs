//! Shapes, and the ways to place and combine them. Steps apply in the order written.

use glam::{Affine3A, Vec2, Vec3A};

use super::field::{Bounds, Form};
use super::{Joint, Number, v};

#[derive(Clone)]
pub struct Shape {
    pub(super) form: Form,
    /// Round the form, before it is placed.
    pub(super) bounds: Bounds,
    pub(super) to_form: Affine3A,
    /// The radius of a primitive's edges.
    pub(super) rounding: f32,
    /// How much is planed off them.
    pub(super) bevel: f32,
}

pub fn ball(radius: impl Number) -> Shape {
    limb(Vec3A::ZERO, Vec3A::ZERO, radius, radius)
}

/// An ellipsoid, by its three radii.
pub fn egg(x: impl Number, y: impl Number, z: impl Number) -> Shape {
    Shape::new(Form::Egg(v(x, y, z)), Bounds::centred(v(x, y, z)))
}

/// A box, by its whole width, height and depth.
pub fn block(x: impl Number, y: impl Number, z: impl Number) -> Shape {
    let half = v(x, y, z) / 2.0;
    Shape::new(Form::Block { half, top: Vec2::ONE }, Bounds::centred(half))
        .round(half.min_element() * 0.2)
}

/// Two balls and the skin between them.
pub fn limb(from: Vec3A, to: Vec3A, start: impl Number, end: impl Number) -> Shape {
    let (length, radii) = (from.distance(to), [start.float(), end.float()]);
    let widest = radii[0].max(radii[1]);
    let bounds = Bounds::centred(Vec3A::splat(widest)).swept(Vec3A::Y * length);
    Shape::new(Form::Limb { length, radii }, bounds).placed(Joint::aimed(from, to, Vec3A::Z))
}

/// A cone with flat ends, by the radius at each.
pub fn cone(from: Vec3A, to: Vec3A, start: impl Number, end: impl Number) -> Shape {
    let (length, radii) = (from.distance(to), [start.float(), end.float()]);
    let widest = radii[0].max(radii[1]);
    let bounds = Bounds::centred(v(widest, 0, widest)).swept(Vec3A::Y * length);
    Shape::new(Form::Cone { length, radii }, bounds)
        .round(radii[0].min(radii[1]).min(length) * 0.15)
        .placed(Joint::aimed(from, to, Vec3A::Z))
}

pub fn rod(from: Vec3A, to: Vec3A, radius: impl Number) -> Shape {
    cone(from, to, radius, radius)
}

/// A cylinder along z.
pub fn tube(from: impl Number, to: impl Number, radius: impl Number) -> Shape {
    rod(v(0, 0, from), v(0, 0, to), radius)
}

/// An upright cylinder about the origin.
pub fn disc(radius: impl Number, height: impl Number) -> Shape {
    rod(v(0, -height.float() / 2.0, 0), v(0, height.float() / 2.0, 0), radius)
}

/// A torus that lies flat.
pub fn ring(radius: impl Number, wire: impl Number) -> Shape {
    let (radius, wire) = (radius.float(), wire.float());
    Shape::new(Form::Ring { radius, wire }, Bounds::centred(v(radius + wire, wire, radius + wire)))
}

/// A profile of `[radius, y]` points, from the axis and back to it, turned about y.
pub fn lathe(profile: &[[impl Number; 2]]) -> Shape {
    let (points, low, high) = outline(profile);
    let bounds = Bounds { low: v(-high.x, low.y, -high.x), high: v(high.x, high.y, high.x) };
    Shape::new(Form::Lathe(points), bounds)
}

/// A side view of `[z, y]` points, made `width` thick along x.
pub fn plate(width: impl Number, side_view: &[[impl Number; 2]]) -> Shape {
    let (points, low, high) = outline(side_view);
    let half = width.float() / 2.0;
    let bounds = Bounds { low: v(-half, low.y, low.x), high: v(half, high.y, high.x) };
    Shape::new(Form::Plate { points, half }, bounds)
}

/// A front view of `[x, y]` points, made `depth` thick along z, with bevelled edges.
pub fn panel(depth: impl Number, front_view: &[[impl Number; 2]]) -> Shape {
    plate(depth, front_view).bevel(depth.float() * 0.35).yaw(90)
}

fn outline(points: &[[impl Number; 2]]) -> (Vec<Vec2>, Vec2, Vec2) {
    let points: Vec<_> = points.iter().map(|[a, b]| Vec2::new(a.float(), b.float())).collect();
    let low = points.iter().copied().fold(Vec2::MAX, Vec2::min);
    let high = points.iter().copied().fold(Vec2::MIN, Vec2::max);
    (points, low, high)
}

impl Shape {
    pub(super) fn new(form: Form, bounds: Bounds) -> Self {
        Self { form, bounds, to_form: Affine3A::IDENTITY, rounding: 0.0, bevel: 0.0 }
    }

    /// Rounds the edges of a block or cone. The outline of a plate or lathe grows by as much.
    pub fn round(mut self, radius: impl Number) -> Self {
        self.rounding = radius.float();
        if matches!(self.form, Form::Plate { .. } | Form::Lathe(_)) {
            self.bounds = self.bounds.grown(self.rounding);
        }
        self
    }

    /// Planes the edges of a block or plate flat, so that they catch the light.
    pub fn bevel(self, width: impl Number) -> Self {
        Self { rounding: 0.0, bevel: width.float(), ..self }
    }

    /// Scales the width and depth of a block's top.
    pub fn taper(mut self, x: impl Number, z: impl Number) -> Self {
        let Form::Block { half, top } = &mut self.form else { panic!("only blocks taper") };
        *top = Vec2::new(x.float(), z.float());
        self.bounds = Bounds::centred(*half * v(x, 1, z).max(Vec3A::ONE));
        self
    }

    pub fn placed(mut self, joint: Joint) -> Self {
        self.to_form *= joint.0.inverse();
        self
    }

    pub fn at(self, x: impl Number, y: impl Number, z: impl Number) -> Self {
        self.moved(v(x, y, z))
    }

    pub fn moved(self, by: Vec3A) -> Self {
        self.placed(Joint::ROOT.moved(by))
    }

    pub fn pitch(self, degrees: impl Number) -> Self {
        self.placed(Joint::ROOT.pitch(degrees))
    }

    pub fn yaw(self, degrees: impl Number) -> Self {
        self.placed(Joint::ROOT.yaw(degrees))
    }

    pub fn roll(self, degrees: impl Number) -> Self {
        self.placed(Joint::ROOT.roll(degrees))
    }

    /// Joins two shapes with a fillet about `radius` wide.
    pub fn blend(self, radius: impl Number, other: Self) -> Self {
        let radius = radius.float();
        let bounds = self.placed_bounds().union(other.placed_bounds()).grown(radius / 4.0);
        Self::new(Form::Blend(Box::new([self, other]), radius), bounds)
    }

    pub fn cut(self, hole: Self) -> Self {
        let bounds = self.placed_bounds();
        Self::new(Form::Cut(Box::new([self, hole])), bounds)
    }

    /// Keeps only what lies inside `region`.
    pub fn keep(self, region: Self) -> Self {
        let bounds = self.placed_bounds().overlap(region.placed_bounds());
        Self::new(Form::Keep(Box::new([self, region])), bounds)
    }

    /// The half at positive x, and its reflection.
    pub fn mirrored(self) -> Self {
        let mut bounds = self.placed_bounds();
        bounds.low.x = -bounds.high.x;
        Self::new(Form::Mirror(Box::new(self)), bounds)
    }

    /// Copies about the y axis of a shape that lies towards +z.
    pub fn around(self, count: u32) -> Self {
        let Bounds { low, high } = self.placed_bounds();
        let far = (low.abs().max(high.abs()) * v(1, 0, 1)).length();
        let bounds = Bounds { low: v(-far, low.y, -far), high: v(far, high.y, far) };
        Self::new(Form::Around(Box::new(self), count as f32), bounds)
    }

    /// Copies, each one `step` on from the last.
    pub fn row(self, count: u32, step: Vec3A) -> Self {
        let (first, last) = (self.placed_bounds(), count as f32 - 1.0);
        let start = (first.low + first.high) / 2.0;
        Self::new(Form::Row { shape: Box::new(self), start, step, last }, first.swept(step * last))
    }

    pub fn stretched(self, x: impl Number, y: impl Number, z: impl Number) -> Self {
        let (Bounds { low, high }, scale) = (self.placed_bounds(), v(x, y, z));
        let bounds = Bounds { low: low * scale, high: high * scale };
        Self::new(Form::Stretch(Box::new(self), scale), bounds)
    }

    /// Covers the shape in lumps `depth` high and about `size` across.
    pub fn rough(self, depth: impl Number, size: impl Number) -> Self {
        let (depth, size) = (depth.float(), size.float());
        let bounds = self.placed_bounds().grown(depth);
        Self::new(Form::Rough { shape: Box::new(self), depth, size }, bounds)
    }

    fn placed_bounds(&self) -> Bounds {
        self.bounds.transformed(self.to_form.inverse())
    }
}
