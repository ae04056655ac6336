//! Skeletons: frames that hang from one another, and limbs that reach for a point.

use glam::{Affine3A, Mat3A, Vec3, Vec3A};

use super::{Number, v};

/// A place and a direction. Each step moves along or turns about the joint's own axes.
#[derive(Clone, Copy, Debug)]
pub struct Joint(pub(super) Affine3A);

impl Joint {
    pub const ROOT: Self = Self(Affine3A::IDENTITY);

    /// A joint at `from` whose y axis points at `to`, with its z axis as near to `front` as can be.
    pub fn aimed(from: Vec3A, to: Vec3A, front: Vec3A) -> Self {
        let y = (to - from).normalize_or(Vec3A::Y);
        let x = y.cross(front).normalize_or(y.any_orthonormal_vector());
        Self(Affine3A { matrix3: Mat3A::from_cols(x, y, x.cross(y)), translation: from })
    }

    pub fn at(self, x: impl Number, y: impl Number, z: impl Number) -> Self {
        self.moved(v(x, y, z))
    }

    pub fn moved(self, by: Vec3A) -> Self {
        Self(self.0 * Affine3A::from_translation(by.into()))
    }

    /// Leans forwards.
    pub fn pitch(self, degrees: impl Number) -> Self {
        Self(self.0 * Affine3A::from_rotation_x(degrees.float().to_radians()))
    }

    /// Turns to the left.
    pub fn yaw(self, degrees: impl Number) -> Self {
        Self(self.0 * Affine3A::from_rotation_y(degrees.float().to_radians()))
    }

    /// Leans to the right.
    pub fn roll(self, degrees: impl Number) -> Self {
        Self(self.0 * Affine3A::from_rotation_z(degrees.float().to_radians()))
    }

    /// Pitch, yaw and roll in one vector; the yaw is made first.
    pub fn turned(self, angles: Vec3A) -> Self {
        self.yaw(angles.y).pitch(angles.x).roll(angles.z)
    }

    /// Takes all the steps that lead from the root to `other`.
    pub fn then(self, other: Self) -> Self {
        Self(self.0 * other.0)
    }

    pub fn scaled(self, factor: impl Number) -> Self {
        Self(self.0 * Affine3A::from_scale(Vec3::splat(factor.float())))
    }

    /// Unchanged for the left side (1) and mirrored for the right (-1).
    pub fn side(self, sign: f32) -> Self {
        Self(self.0 * Affine3A::from_scale(Vec3::new(sign, 1.0, 1.0)))
    }

    pub fn origin(self) -> Vec3A {
        self.0.translation
    }

    /// Where a point of this joint lies in the model.
    pub fn point(self, local: Vec3A) -> Vec3A {
        self.0.transform_point3a(local)
    }

    pub fn direction(self, local: Vec3A) -> Vec3A {
        self.0.transform_vector3a(local)
    }
}

/// The two bones of a limb from `root` to `end`, whose knee or elbow points towards `pole`. Each
/// joint is at its bone's upper end, with y along the bone and z towards the pole. A limb that
/// cannot reach is straight, with a gap in its middle.
pub fn bend(root: Vec3A, end: Vec3A, [upper, lower]: [f32; 2], pole: Vec3A) -> [Joint; 2] {
    let span = root.distance(end).max(1e-3);
    let along = (end - root) / span;
    let advance = (span * span + upper * upper - lower * lower) / (2.0 * span);
    let outwards = pole.reject_from_normalized(along).normalize_or_zero();
    let height = (upper * upper - advance * advance).max(0.0).sqrt();
    let middle = root + along * advance + outwards * height;
    [Joint::aimed(root, middle, outwards), Joint::aimed(middle, end, outwards)]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bent_limb_keeps_its_lengths_and_points_at_the_pole() {
        let (hip, ankle) = (v(0, 8, 0), v(1, 1, -1));
        let [thigh, shin] = bend(hip, ankle, [5.0, 4.0], Vec3A::Z);
        assert!(thigh.point(v(0, 5, 0)).distance(shin.origin()) < 1e-4);
        assert!(shin.point(v(0, 4, 0)).distance(ankle) < 1e-4);
        assert!(shin.origin().z > 1.0);
    }
}
