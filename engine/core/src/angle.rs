//! Angles, and interpolation along lines and round circles.

use std::f32::consts::TAU;
use std::ops::{Add, AddAssign, Neg, Sub};

use glam::Vec2;
use serde::{Deserialize, Serialize};

/// A direction in 65,536ths of a turn, from +x towards +y. It wraps by itself and crosses a
/// network without rounding.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Angle(pub u16);

impl Angle {
    pub const QUARTER_TURN: Self = Self(1 << 14);
    pub const HALF_TURN: Self = Self(1 << 15);
    const STEPS_PER_RADIAN: f32 = 65536.0 / TAU;

    pub fn from_radians(radians: f32) -> Self {
        Self(libm::roundf(radians * Self::STEPS_PER_RADIAN) as i64 as u16)
    }

    /// The direction of `vector`, which need not be a unit.
    pub fn of(vector: Vec2) -> Self {
        Self::from_radians(libm::atan2f(vector.y, vector.x))
    }

    /// Between -π and π.
    pub fn radians(self) -> f32 {
        f32::from(self.0 as i16) / Self::STEPS_PER_RADIAN
    }

    /// The unit vector that points this way.
    pub fn direction(self) -> Vec2 {
        let (sin, cos) = libm::sincosf(self.radians());
        Vec2::new(cos, sin)
    }

    /// `share` of the shorter way to `target`.
    pub fn lerp(self, target: Self, share: f32) -> Self {
        self + Self::from_radians((target - self).radians() * share)
    }

    /// Turns the shorter way to `target`, by at most `max_radians`.
    pub fn approach(self, target: Self, max_radians: f32) -> Self {
        self + Self::from_radians((target - self).radians().clamp(-max_radians, max_radians))
    }

    /// Which of `count` equal sectors holds this angle. Sector 0 is centred on angle 0.
    pub fn sector(self, count: u32) -> u32 {
        ((u32::from(self.0) * count + (1 << 15)) >> 16) % count
    }
}

impl Add for Angle {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self(self.0.wrapping_add(other.0))
    }
}

impl AddAssign for Angle {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Sub for Angle {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self(self.0.wrapping_sub(other.0))
    }
}

impl Neg for Angle {
    type Output = Self;
    fn neg(self) -> Self {
        Self(self.0.wrapping_neg())
    }
}

pub fn lerp(from: f32, to: f32, share: f32) -> f32 {
    from + (to - from) * share
}

/// Moves towards `target` by at most `step`, and lands on it exactly.
pub fn approach(value: f32, target: f32, step: f32) -> f32 {
    if (target - value).abs() <= step { target } else { value + step.copysign(target - value) }
}

/// The shortest signed way from `from` to `to` on a circle that is `period` round.
pub fn wrapped_delta(from: f32, to: f32, period: f32) -> f32 {
    let delta = to - from;
    delta - period * libm::roundf(delta / period)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_angle_survives_radians_and_vectors() {
        for angle in (0..=u16::MAX).map(Angle) {
            assert_eq!(Angle::from_radians(angle.radians()), angle);
            assert_eq!(Angle::of(angle.direction()), angle);
        }
    }

    #[test]
    fn turning_takes_the_short_way_across_zero() {
        assert_eq!(Angle(65436).lerp(Angle(100), 0.5), Angle(0));
        assert_eq!(Angle(100).approach(Angle(65000), 1.0), Angle(65000));
        assert_eq!(Angle(0).approach(Angle(40000), TAU / 4.0), -Angle::QUARTER_TURN);
    }

    #[test]
    fn sectors_are_centred_on_their_angles() {
        let sectors = [0, 4095, 4096, 32768, 61439, 61440].map(|steps| Angle(steps).sector(8));
        assert_eq!(sectors, [0, 0, 1, 4, 7, 0]);
    }

    #[test]
    fn a_circle_is_crossed_at_its_seam() {
        assert_eq!(wrapped_delta(9.0, 0.0, 10.0), 1.0);
        assert_eq!(wrapped_delta(0.0, 9.0, 10.0), -1.0);
        assert_eq!(wrapped_delta(2.0, 5.0, 10.0), 3.0);
    }

    #[test]
    fn approaching_never_overshoots() {
        assert_eq!(approach(0.0, 1.0, 0.25), 0.25);
        assert_eq!(approach(0.1, 0.0, 0.25), 0.0);
    }
}
