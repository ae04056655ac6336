//! Water and lava. Each is given a phase from 0 to 1, and ends as it began.

use std::f32::consts::{PI, TAU};

use glam::{IVec2, Vec2};

use super::Texel;
use super::foundry::HEAT;
use super::material::{self, patches};
use crate::color::{gradient, hex, smoothstep};
use crate::noise::{cells, fractal, pick, tiled};

/// Moves each point round a small circle, its neighbours a little ahead or behind.
fn churned(at: Vec2, phase: f32, radius: f32) -> Vec2 {
    at + Vec2::from_angle((phase + tiled(at, IVec2::splat(3), 300) * 0.7) * TAU) * radius
}

/// Ripples that cross each other and mirror the sky.
pub fn water(at: Vec2, phase: f32) -> Texel {
    // Whole numbers of crests across the square, so that it tiles.
    const WAVES: [(i32, i32); 8] =
        [(1, 4), (-3, 4), (4, 3), (-1, 7), (5, 7), (-7, 6), (3, 12), (-11, 9)];
    let bent = material::wobble(at, 4, 0.045, 301);
    let ripple = |(crests, index): (&(i32, i32), i32)| {
        let crests = IVec2::from(*crests).as_vec2();
        let speed = if index < 6 { 1.0 } else { 2.0 };
        let swell = ((crests.dot(bent) - phase * speed + pick(index, 1)) * PI).sin().abs();
        // Sharp crests between round troughs.
        (0.64 - swell) / crests.length().sqrt()
    };
    let height = WAVES.iter().zip(0..).map(ripple).sum::<f32>();
    let tones =
        [(-0.6, 0x204450), (0.0, 0x2c5864), (0.3, 0x407078), (0.55, 0x70a0a4), (0.9, 0xb8d8d4)];
    Texel::new(gradient(&tones, height), height * 0.004)
}

/// Plates of crust that jostle on molten rock.
pub fn lava(at: Vec2, phase: f32) -> Texel {
    let afloat = churned(at, phase, 0.008);
    let plate = cells(material::wobble(afloat, 6, 0.04, 303), IVec2::splat(5), 1.0, 304);
    let pulse = ((phase + tiled(at, IVec2::splat(2), 305)) * TAU).sin();
    let shore = plate.edge - 0.014 - patches(afloat, 3, 306) * 0.06 - pulse * 0.003;
    if shore > 0.022 {
        let crust = material::stone(afloat, hex(0x2c2220), 1.6, 307);
        return crust.raised(0.012 * smoothstep(0.02, 0.05, shore));
    }
    let eddies = fractal(churned(at, phase, 0.025), IVec2::splat(12), 2, 308);
    let heat = 0.14 + 0.5 * smoothstep(0.024, -0.016, shore) + eddies * 0.26 + pulse * 0.05;
    Texel::glowing(gradient(HEAT, heat), 0.0)
}
