//! What the creature holds, and the signs that float round it. None of it is green but the
//! spots of an egg.

use glam::{Vec2, Vec3A};

use super::creature::{SKIN, line_through};
use super::picture;
use crate::model::{Joint, Material, Model, Shape, ball, block, egg, lathe, limb, plate, v};

pub const IVORY: Material = Material::matte(0xfff4f0);
pub const GOLD: Material = Material::glow(0xff9c28);
pub const CHALK: Material = Material::flame(0xe8e8f8);
pub const VIOLET: Material = Material::glow(0xb070ff);
pub const BLUE: Material = Material::glow(0x58a0ff);
pub const ORANGE: Material = Material::glossy(0xff8420);

/// Anything smaller would be a speck of outline.
const SMALLEST: f32 = 0.25;

/// The part of an egg, standing on `joint`, that lies inside `region`.
pub fn shell(model: &mut Model, joint: Joint, region: Shape) {
    let outside = ball(21).at(0, 21, 0).blend(7, egg(17.5, 24, 17.5).at(0, 29, 0));
    let mut pen = model.on(joint.yaw(super::AROUND));
    let part = pen.add(IVORY, outside.keep(region));
    let spots = [
        (-25, 33, 7.5),
        (38, 19, 8.5),
        (-62, 15, 7.0),
        (42, 44, 6.0),
        (-8, 8, 5.0),
        (-85, 39, 6.0),
    ];
    for (round, height, size) in spots {
        let girth = 22.0 - (height as f32 - 23.0).powi(2) / 62.0;
        part.paint(SKIN, ball(size).at(0, height, girth).yaw(round));
    }
}

pub fn whole_egg(model: &mut Model, joint: Joint) {
    shell(model, joint, ball(90));
}

/// What lies below the zigzag along which an egg breaks.
pub fn below_crack() -> Shape {
    let teeth = block(9, 9, 30).roll(45).at(0, 23, 15).around(9);
    block(60, 26, 60).at(0, 10, 0).blend(0, teeth)
}

/// A fruit with `bites` taken out of it, from 0 to 3.
pub fn fruit(model: &mut Model, joint: Joint, bites: usize) {
    let mut pen = model.on(joint);
    let flesh = pen.add(ORANGE, egg(10.5, 9.5, 10.5));
    for place in [v(-6, 7, -2), v(3, 6, 1), v(-6, -1, 3)].into_iter().take(bites) {
        flesh.carve(Material::matte(0xffd8a0), ball(8.5).moved(place));
    }
    if bites == 0 {
        pen.add(Material::matte(0x6a3c20), limb(v(0, 8, 0), v(1, 13, 1), 1.2, 1.5));
    }
}

pub fn gem(model: &mut Model, joint: Joint, material: Material) {
    let facets = plate(30, &[[0, -10], [8, 2], [5, 8], [0, 8]]).around(6);
    model.on(joint).add(material, facets.keep(lathe(&[[0, -10], [11, 2], [8, 8], [0, 8]])));
}

/// Draws `shape` at a place in the picture, in front of the creature.
pub fn sign(model: &mut Model, material: Material, shape: Shape, place: Vec2, size: f32) {
    if size > SMALLEST {
        model.on(picture().at(place.x, place.y, 45).scaled(size)).add(material, shape);
    }
}

pub fn star() -> Shape {
    let points = std::array::from_fn::<_, 8, _>(|index| {
        let reach = if index % 2 == 0 { 7.0 } else { 2.4 };
        (Vec2::from_angle(index as f32 * std::f32::consts::FRAC_PI_4) * reach).to_array()
    });
    plate(2, &points).round(0.5).yaw(90)
}

pub fn letter_z() -> Shape {
    line_through(&[(-4.0, 4.5), (4.0, 4.5), (-4.0, -4.5), (4.0, -4.5)], 1.4)
}

pub fn droplet() -> Shape {
    limb(Vec3A::ZERO, v(0, 6, 0), 3, 0.5)
}

/// A stretch of a circle about the origin, on its right.
pub fn wave(radius: f32, thickness: f32) -> Shape {
    let points =
        [-0.75, -0.45, -0.15, 0.15, 0.45, 0.75].map(|a| (Vec2::from_angle(a) * radius).into());
    line_through(&points, thickness)
}

pub fn ghost(model: &mut Model, place: Vec2, size: f32) {
    let sheet = ball(9).blend(5, limb(v(0, -4, 0), v(-5, -16, 0), 7, 1.5));
    let arms = limb(v(7, -4, 0), v(12, -1, 0), 2.4, 2).mirrored();
    sign(model, CHALK, sheet.blend(2, arms), place, size);
    let eyes = egg(1.5, 2.3, 2).at(3.4, 1, 8.5).mirrored().at(1, 0, 0);
    sign(model, Material::matte(0x1c1424), eyes, place, size);
}
