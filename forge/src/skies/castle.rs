//! The black castle on its crag, due north.

use glam::{IVec2, Vec2, Vec3, ivec2, vec2};

use super::{Hour, heavens};
use crate::color::{hex, smoothstep};
use crate::noise::{fractal, hash};
use crate::outline::{arch, repeat};

/// The height of the crag's top.
const TERRACE: f32 = 0.2;

enum Roof {
    Battlements,
    /// A cone of this height.
    Spire(f32),
}
use Roof::{Battlements, Spire};

/// The middle, half width, height and roof of each tower or wall, from front to back.
const TOWERS: &[(f32, f32, f32, Roof)] = &[
    (-0.215, 0.021, 0.265, Battlements),
    (0.205, 0.022, 0.275, Battlements),
    (0.055, 0.017, 0.28, Battlements),
    (0.115, 0.017, 0.28, Battlements),
    (-0.09, 0.02, 0.29, Spire(0.055)),
    (0.0, 0.21, 0.24, Battlements),
    (-0.155, 0.019, 0.33, Spire(0.07)),
    (0.15, 0.016, 0.335, Spire(0.06)),
    (0.036, 0.014, 0.405, Spire(0.06)),
    (-0.07, 0.013, 0.39, Spire(0.055)),
    (-0.017, 0.052, 0.365, Battlements),
    (-0.02, 0.024, 0.44, Spire(0.09)),
    (0.09, 0.02, 0.365, Battlements),
    (0.0, 0.15, 0.295, Battlements),
];

/// The colour of the castle or its crag, where they are.
pub fn color(hour: &Hour, at: Vec2) -> Option<Vec3> {
    if at.x.abs() > 0.7 || at.y > 0.6 {
        return None;
    }
    let lit = |facing: f32| {
        hex(0x4a4852) * (hex(hour.shadow) * 0.75 + hex(hour.light_color) * facing * 0.55)
    };
    let tower = |(index, tower)| tower_color(at, index, tower, &lit);
    let color = crag(at).map(lit).or_else(|| TOWERS.iter().enumerate().find_map(tower))?;
    let mist = 0.015 + 0.09 * smoothstep(0.24, 0.05, at.y);
    Some(color.lerp(heavens::air(hour, vec2(at.x, 0.5)), mist))
}

/// How squarely the rock faces the light.
fn crag(at: Vec2) -> Option<f32> {
    let relief = |at: Vec2| fractal(at + vec2(at.x * at.y, 0.0), ivec2(14, 9), 4, 220).abs();
    let flank = (at.x.abs() - 0.235).max(0.0);
    let jagged = fractal(vec2(at.x, 0.3), IVec2::splat(22), 4, 221) * 0.036;
    let top = TERRACE - flank.powf(0.7) * 0.44 + jagged;
    let facing = smoothstep(-0.02, 0.14, relief(at + vec2(0.004, 0.002)) - relief(at));
    (at.y < top).then_some(facing * smoothstep(-0.5, 0.5, at.x) * 0.8)
}

fn tower_color(
    at: Vec2,
    index: usize,
    (middle, half_width, top, roof): &(f32, f32, f32, Roof),
    lit: &impl Fn(f32) -> Vec3,
) -> Option<Vec3> {
    let own = vec2(at.x - middle, at.y - top);
    let gallery = half_width + 0.005 * smoothstep(-0.028, -0.02, own.y);
    let reach = match *roof {
        _ if own.y < 0.0 => gallery,
        Battlements
            if own.y < 0.011 && repeat(gallery - own.x.abs() + 0.003, 70.0).abs() < 0.0045 =>
        {
            gallery
        }
        Battlements => 0.0,
        Spire(height) => (gallery + 0.003) * (1.0 - own.y / height).max(0.0).powf(1.25),
    };
    if own.x.abs() >= reach {
        return None;
    }
    // Windows are in rows, and only some have a light behind them.
    let spacing = vec2(0.021, 0.04);
    let grid = (own + vec2(0.0, 0.038)) / spacing;
    let window = arch((grid - grid.round()) * spacing * vec2(1.0, -1.0), 0.003, 0.002, 0.008);
    let luck = hash(grid.round().as_ivec2().extend(index as i32), 222);
    let fits = (grid.x.round() * spacing.x).abs() < half_width - 0.008
        && own.y < -0.02
        && at.y > TERRACE + 0.015;
    if window < 0.0 && fits && luck < 0.6 {
        return Some(hex(0xffc868).lerp(hex(0xf07828), luck * 1.6));
    }
    let rim = smoothstep(reach.min(0.022), 0.0, reach - own.x).powi(2);
    let under_gallery = smoothstep(0.008, 0.0, (own.y + 0.025).abs());
    let weathering = fractal(at, ivec2(90, 40), 2, 223) * 0.4;
    Some(lit(rim + 0.05) * (1.0 - 0.5 * under_gallery + weathering - 0.025 * (13 - index) as f32))
}
