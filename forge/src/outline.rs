//! Flat shapes as signed distances: negative inside. `y` grows downwards.

use glam::{Vec2, vec2};

pub fn circle(at: Vec2, radius: f32) -> f32 {
    at.length() - radius
}

pub fn ring(at: Vec2, radius: f32, half_width: f32) -> f32 {
    circle(at, radius).abs() - half_width
}

pub fn rectangle(at: Vec2, half_width: f32, half_height: f32) -> f32 {
    let outside = at.abs() - vec2(half_width, half_height);
    outside.max(Vec2::ZERO).length() + outside.max_element().min(0.0)
}

pub fn diamond(at: Vec2, radius: f32) -> f32 {
    (at.x.abs() + at.y.abs() - radius) * std::f32::consts::FRAC_1_SQRT_2
}

/// The stripe of one coordinate between `from` and `to`.
pub fn band(at: f32, from: f32, to: f32) -> f32 {
    (from - at).max(at - to)
}

/// A line through `points` with round ends.
pub fn stroke(at: Vec2, points: &[(f32, f32)], half_width: f32) -> f32 {
    let distances = points.windows(2).map(|pair| {
        let (from, to) = (Vec2::from(pair[0]), Vec2::from(pair[1]));
        let along = ((at - from).dot(to - from) / from.distance_squared(to)).clamp(0.0, 1.0);
        at.distance(from.lerp(to, along))
    });
    distances.fold(f32::MAX, f32::min) - half_width
}

/// An opening whose arch springs from `y` = 0 and whose sides go `drop` below that. `point` is 0
/// for a round arch and about `half_width` for a gothic one.
pub fn arch(at: Vec2, half_width: f32, point: f32, drop: f32) -> f32 {
    circle(vec2(at.x.abs() + point, at.y.min(0.0)), half_width + point).max(at.y - drop)
}

/// The offset from the middle of the nearest of `count` equal parts of 0 to 1.
pub fn repeat(at: f32, count: f32) -> f32 {
    ((at * count).rem_euclid(1.0) - 0.5) / count
}

/// Which of `count` equal parts of 0 to 1 holds `at`.
pub fn part(at: f32, count: f32) -> i32 {
    (at.rem_euclid(1.0) * count) as i32
}

/// Turns `at` into the first of `count` equal slices round the origin, which lies along +x.
pub fn spoke(at: Vec2, count: f32) -> Vec2 {
    let turn = repeat(at.to_angle() / std::f32::consts::TAU + 0.5 / count, count);
    Vec2::from_angle(turn * std::f32::consts::TAU) * at.length()
}

/// A quarter circle that rises from 0 at a shape's edge to 1 at `width` inside it.
pub fn round(inside: f32, width: f32) -> f32 {
    let rest = 1.0 - (inside / width).clamp(0.0, 1.0);
    (1.0 - rest * rest).sqrt()
}

/// A straight slope from 0 at a shape's edge to 1 at `width` inside it.
pub fn chamfer(inside: f32, width: f32) -> f32 {
    (inside / width).clamp(0.0, 1.0)
}
