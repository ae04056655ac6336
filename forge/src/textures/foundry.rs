//! Iron, fire and steam.

use glam::{IVec2, Vec2, ivec2, vec2};

use super::Texel;
use super::hall::{arch_stones, joint};
use super::masonry::{Block, bricks};
use super::material::{
    AMBER, BLACK_IRON, BRASS, STEEL, lamp, metal, one_of, patches, rivet, rusty, strap,
};
use crate::color::{gradient, hex, smoothstep};
use crate::noise::{cells, fractal, pick};
use crate::outline::{arch, band, chamfer, circle, rectangle, repeat, ring, round, spoke, stroke};

pub const COPPER: u32 = 0xb07c5c;
pub const HEAT: &[(f32, u32)] =
    &[(0.0, 0x2a0804), (0.3, 0xa82408), (0.55, 0xf5761a), (0.8, 0xffc84a), (1.1, 0xfff6cc)];

/// Riveted steel plates, `count` across and down.
pub fn plates(at: Vec2, count: Vec2, color: u32) -> Texel {
    let own = vec2(repeat(at.x, count.x), repeat(at.y, count.y));
    let id = (at * count).as_ivec2().dot(ivec2(1, 9));
    let mut texel = Texel::new(hex(0x302a28), -0.004);
    texel.lay(0.003 - joint(at.x, count.x).min(joint(at.y, count.y)), |inside| {
        rusty(at, color, inside)
            .shaded(one_of(&[0xffffff], id).x)
            .raised(0.005 * round(inside, 0.007) + 0.004 * smoothstep(0.02, 0.16, inside))
    });
    let corner = own.abs() - (0.5 / count - 0.028);
    rivet(&mut texel, vec2(corner.x, repeat(at.y, 12.0)), 0.009, STEEL);
    if corner.x < -0.03 {
        rivet(&mut texel, vec2(repeat(at.x, 12.0), corner.y), 0.009, STEEL);
    }
    texel
}

/// A bolted girder across the wall.
pub fn girder(texel: &mut Texel, at: Vec2, top: f32, bottom: f32) {
    texel.lay(band(at.y, top, bottom), |inside| {
        let web = 0.009 * smoothstep(0.012, 0.018, inside);
        strap(at, inside, 0.028 - web).shaded(1.35)
    });
    rivet(texel, vec2(repeat(at.x, 8.0), at.y - (top + bottom) / 2.0), 0.013, STEEL);
}

pub fn iron(at: Vec2) -> Texel {
    let mut texel = plates(at, vec2(2.0, 2.0), 0x878e97);
    let vent = at - vec2(0.75, 0.27);
    texel.lay(rectangle(vent, 0.125, 0.085) - 0.008, |inside| strap(at, inside, 0.017).shaded(1.5));
    texel.lay(rectangle(vent, 0.108, 0.068), |_| {
        let slat = repeat(vent.y, 29.0) * 29.0 + 0.5;
        Texel { bleed: 0.7, ..metal(at, STEEL).raised(slat * 0.016).shaded(0.2 + slat) }
    });
    for (top, bottom) in [(0.0, 0.075), (0.465, 0.535), (0.905, 1.0)] {
        girder(&mut texel, at, top, bottom);
    }
    texel
}

pub fn furnace(at: Vec2) -> Texel {
    let own = at - vec2(0.5, 0.5);
    let plume = smoothstep(0.42, 0.05, own.x.abs() + patches(at, 5, 90) * 0.2);
    let mut texel =
        bricks(at).tinted(hex(0x4c4644), 0.35 + 0.5 * plume * smoothstep(0.7, 0.3, at.y));
    girder(&mut texel, at, 0.045, 0.115);
    let mouth = arch(own, 0.24, 0.0, 0.6);
    arch_stones(&mut texel, at, own, mouth, 0.095);
    texel.lay(mouth, |inside| fire(at, inside));
    let bars = (repeat(own.x, 13.0).abs() - 0.009).min((own.y - 0.02).abs() - 0.011);
    texel.lay(bars.max(mouth), |inside| {
        metal(at, 0x2c2624).raised(0.008 * round(inside, 0.009)).glossy(0.2)
    });
    texel.lay(band(mouth, -0.022, 0.002), |inside| strap(at, inside, 0.016).shaded(0.6));
    texel.lay(0.78 - at.y, |_| plates(at, vec2(2.0, 4.0), 0x646870).raised(0.026));
    girder(&mut texel, at, 0.74, 0.81);
    let draught = rectangle(vec2(repeat(own.x, 16.0), at.y - 0.885), 0.005, 0.025) - 0.005;
    lamp(&mut texel, draught.max(own.x.abs() - 0.19), 0.016, AMBER);
    texel
}

pub fn fire(at: Vec2, inside: f32) -> Texel {
    let curl = vec2(fractal(at, ivec2(5, 7), 2, 91) * 0.05, 0.0);
    let tongues = fractal(at + curl, ivec2(14, 4), 3, 92);
    let mut heat = (at.y - 0.27) * 2.3 + tongues * 0.75;
    let coal = cells(at, IVec2::splat(22), 1.0, 93);
    if (at - coal.offset).y > 0.66 + (at.x - 0.5).powi(2) * 0.5 {
        heat = 0.9 - smoothstep(0.0, 0.009, coal.edge) * (0.5 + 0.35 * pick(coal.id, 1));
    }
    Texel::glowing(gradient(HEAT, heat * (0.55 + 0.45 * chamfer(inside, 0.12))), -0.03)
}

/// A pipe whose axis is `across` away, with a collar where `to_collar` is near 0.
pub fn pipe(texel: &mut Texel, at: Vec2, [across, to_collar]: [f32; 2], radius: f32, color: u32) {
    let collar = to_collar.abs() < 0.019;
    let (radius, color) = if collar { (radius + 0.011, 0x6f737a) } else { (radius, color) };
    texel.lay(across.abs() - radius, |inside| {
        let verdigris = smoothstep(0.1, 0.5, patches(at, 8, 94) + 0.3 - to_collar.abs() * 4.0);
        let gasket = if to_collar.abs() < 0.0025 { 0.3 } else { 1.0 };
        let lit = metal(at, color).tinted(hex(0x5f8a7a), verdigris * 0.5).shaded(gasket);
        Texel {
            bleed: f32::from(collar) * 0.8,
            ..lit.raised(0.02 + radius * round(inside, radius))
        }
    });
}

pub fn pipes(at: Vec2) -> Texel {
    let wall = Block::in_bond(at, 8, 3, 0.3);
    let mut texel = wall.laid(at, &[0x85827f, 0x7c7c80, 0x8b857c], 0.008, 0.7);
    pipe(&mut texel, at, [at.y - 0.13, repeat(at.x + 0.2, 2.0)], 0.03, 0x9aa0a6);
    pipe(&mut texel, at, [at.y - 0.215, repeat(at.x, 2.0)], 0.018, BRASS);
    pipe(&mut texel, at, [at.x - 0.85, repeat(at.y + 0.1, 2.0)], 0.024, COPPER);
    let stem = stroke(at, &[(0.62, 0.45), (0.62, 0.76)], 0.0);
    pipe(&mut texel, at, [stem, at.y - 0.62], 0.013, BRASS);
    pipe(&mut texel, at, [at.y - 0.78, repeat(at.x - 0.02, 2.0)], 0.062, 0x8b9199);
    pipe(&mut texel, at, [at.x - 0.27, repeat(at.y + 0.02, 3.0)], 0.062, COPPER);

    let valve = at - vec2(0.27, 0.47);
    let spokes = rectangle(spoke(valve, 5.0), 0.1, 0.009);
    texel.lay(ring(valve, 0.105, 0.014).min(spokes).min(circle(valve, 0.026)), |inside| {
        rusty(at, 0xb04436, 0.1).raised(0.1 + 0.012 * round(inside, 0.014))
    });
    rivet(&mut texel, valve, 0.013, BRASS);
    gauge(&mut texel, at, at - vec2(0.62, 0.44));
    texel
}

pub fn gauge(texel: &mut Texel, at: Vec2, own: Vec2) {
    texel.lay(circle(own, 0.082), |inside| {
        metal(at, BRASS).raised(0.04 + 0.01 * round(inside, 0.01))
    });
    texel.lay(circle(own, 0.065), |inside| {
        let ticks = rectangle(spoke(own, 12.0) - vec2(0.052, 0.0), 0.007, 0.002).max(own.y - 0.035);
        let needle = stroke(own, &[(-0.008, 0.008), (0.034, -0.034)], 0.0035);
        let danger = band(inside, 0.004, 0.02).max(0.02 - own.x).max(own.y - 0.01);
        let ink = match ticks.min(needle) {
            mark if mark < 0.0 => 0x26201c,
            _ if danger < 0.0 => 0xd0442c,
            _ => 0xe0d6b4,
        };
        Texel::new(hex(ink), 0.045)
    });
    rivet(texel, own, 0.007, BLACK_IRON);
}

/// Clockwork in a recess of the iron wall.
pub fn gears(at: Vec2) -> Texel {
    let mut texel = plates(at, vec2(2.0, 2.0), 0x878e97);
    let recess = rectangle(at - vec2(0.5, 0.49), 0.36, 0.3) - 0.03;
    texel.lay(recess, |_| rusty(at, 0x6a6664, 0.03).raised(-0.04));
    let wheels = [
        (vec2(0.78, 0.74), 0.17, STEEL, -0.028),
        (vec2(0.38, 0.52), 0.25, BRASS, -0.012),
        (vec2(0.716, 0.335), 0.125, COPPER, -0.012),
    ];
    for (axle, radius, color, height) in wheels {
        let own = at - axle;
        let tooth = spoke(own, (radius * 80.0f32).round()) - vec2(radius, 0.0);
        let teeth = rectangle(tooth, 0.022, 0.018 - tooth.x * 0.3);
        let body = ring(own, radius * 0.84, radius * 0.13).min(circle(own, radius * 0.3));
        let spokes = rectangle(spoke(own, 6.0), radius * 0.8, radius * 0.08);
        texel.lay(teeth.min(body).min(spokes).max(recess), |inside| {
            metal(at, color).shaded(1.2).raised(height + 0.007 * chamfer(inside, 0.008))
        });
        rivet(&mut texel, own, radius * 0.15, STEEL);
    }
    texel.lay(band(recess, -0.004, 0.026), |inside| strap(at, inside, 0.02).shaded(1.6));
    girder(&mut texel, at, 0.0, 0.075);
    girder(&mut texel, at, 0.905, 1.0);
    texel
}
