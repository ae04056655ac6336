//! What grows or lies in gardens, graveyards and caves.

use glam::Vec3A;

use super::{Prop, STONE};
use crate::model::*;
use crate::noise::pick;
use crate::sprites::materials::*;

const LEAVES: [u32; 3] = [0x385430, 0x4c6838, 0x2c4428];
const BLOSSOM: [u32; 3] = [0xa87884, 0xb8989c, 0x88586c];
const PALE_STONE: Material = Material::stone(0x807c74);
const MOSS: Material = Material::stone(0x4c5834);

/// Scatters `count` leaves over a dark mass with these `radii`.
fn foliage(model: &mut Model, middle: Vec3A, radii: Vec3A, count: i32, colours: [u32; 3]) {
    let mass = egg(radii.x * 0.8, radii.y * 0.8, radii.z * 0.8).rough(4, 5);
    model.add(Material::stone(colours[2]), mass.moved(middle));
    let seed = (middle.x.abs() + middle.y) as u32;
    for leaf in 0..count {
        let [turn, up, depth, tilt] = [1, 2, 3, 4].map(|part| pick(leaf, seed + part));
        let out = Joint::ROOT.yaw(turn * 220.0 - 110.0).pitch((up * 2.0 - 1.0).asin().to_degrees());
        let place = middle + out.direction(Vec3A::Z) * radii * (0.8 + depth * 0.3);
        let at = Joint::ROOT.moved(place).then(out).pitch(-25).roll(tilt * 360.0);
        model.on(at).add(Material::matte(colours[leaf as usize % 3]), egg(2.6, 4.8, 1));
    }
}

pub fn bush(prop: &mut Prop) {
    for (x, y, radius) in [(-26, 26, 30), (24, 28, 32), (0, 50, 34)] {
        foliage(&mut prop.model, v(x, y, 30 - y / 2), v(radius, radius, radius), 240, LEAVES);
    }
    prop.model.settle();
}

pub fn blossom_tree(prop: &mut Prop) {
    const BARK: Material = Material::stone(0x44362e);
    let fork = v(10, 112, 0);
    prop.model.add(
        BARK,
        limb(v(0, 0, 0), v(-5, 56, 0), 17, 11)
            .blend(5, limb(v(-5, 56, 0), fork, 11, 10))
            .rough(1.6, 7),
    );
    for (x, y, z) in [
        (-92, 196, 10),
        (-48, 250, -10),
        (12, 286, 0),
        (66, 252, -8),
        (104, 190, 8),
        (-28, 206, 40),
        (44, 208, 36),
    ] {
        let elbow = fork.lerp(v(x, y, z), 0.5) + v(x / 6, -14, 0);
        prop.model.add(BARK, limb(fork, elbow, 8, 5).rough(1, 6));
        prop.model.add(BARK, limb(elbow, v(x, y, z), 5, 2));
        foliage(&mut prop.model, v(x, y, z), v(50, 33, 40), 420, BLOSSOM);
    }
    prop.model.settle();
}

/// Three spires of dripstone that point along the joint's y axis.
fn dripstone(model: &mut Model, at: Joint) {
    for (x, z, radius, height) in [(0, 0, 24, 170), (-27, 10, 15, 84), (24, 14, 13, 58)] {
        let spire = cone(v(x, 0, z), v(x + 3, height, z), radius, 2).rough(2.6, 9);
        model.on(at).add(
            Material::flesh(0x70665a),
            spire.keep(block(200, 400, 200).round(0).at(0, 200, 0)),
        );
    }
}

pub fn stalagmite(prop: &mut Prop) {
    dripstone(&mut prop.model, Joint::ROOT);
}

pub fn stalactite(prop: &mut Prop) {
    dripstone(&mut prop.model, Joint::ROOT.roll(180));
}

pub fn boulder(prop: &mut Prop) {
    for (x, z, size, turn) in [(0, 0, 84.0, 24), (48, 22, 36.0, 70), (-46, 26, 24.0, 10)] {
        let rock = block(size * 1.1, size, size).taper(0.7, 0.7).bevel(size * 0.17).rough(2.4, 13);
        let at = Joint::ROOT.at(x, size * 0.4, z).yaw(turn).roll(9);
        prop.model
            .on(at)
            .add(STONE, rock)
            .paint(MOSS, ball(size * 0.3).rough(7, 6).at(-8, size * 0.5, 12));
    }
    prop.model.settle();
}

/// One of Defne's waymarks, with her chalk eye on it.
pub fn cairn(prop: &mut Prop) {
    for stone in 0..7 {
        let at = Joint::ROOT.yaw(stone * 51).at(0, 7, 22).roll(pick(stone, 1) * 20.0);
        prop.model.on(at).add(STONE, block(22, 15, 18).bevel(3).rough(1, 6));
    }
    let lid = |y: i32| tube(-30, 30, 21).at(0, 54 + y, 0);
    let [chalk, slate] = [Material::matte(0xf4f0e4), Material::stone(0x484a50)];
    prop.model
        .add(slate, block(50, 82, 14).taper(0.8, 0.8).bevel(4).rough(1, 9).at(0, 44, 0))
        .paint(chalk, lid(11).keep(lid(-11)))
        .paint(slate, lid(14).keep(lid(-14)))
        .paint(chalk, tube(-30, 30, 4).at(0, 54, 0));
    prop.model.settle();
}

pub fn grave(prop: &mut Prop) {
    let at = Joint::ROOT.yaw(-18).roll(4);
    let stone =
        block(50, 60, 11).bevel(1.5).at(0, 30, 0).blend(0, tube(-5.5, 5.5, 22).at(0, 60, 0));
    let lines = block(28, 1.8, 3).rough(0.8, 1.6).at(0, 26, 5.5).row(4, v(0, 7, 0));
    prop.model
        .on(at)
        .add(STONE, stone.rough(0.5, 6))
        .carve(SOOT, lines)
        .carve(SOOT, ring(7, 1).pitch(90).at(0, 65, 5.5))
        .paint(MOSS, egg(24, 18, 20).rough(6, 5).at(-16, 4, 0));
    prop.model.on(at).add(Material::stone(0x4c4034), egg(30, 9, 48).rough(2, 6).at(0, 0, 46));
    prop.model.settle();
}

/// A chest of stone, with a knight lying on it.
pub fn tomb(prop: &mut Prop) {
    let at = Joint::ROOT.yaw(-64);
    let mut pen = prop.model.on(at);
    let niches =
        limb(v(32, 22, -60), v(32, 42, -60), 8, 8).stretched(1, 1, 1.2).row(6, v(0, 0, 28.8));
    pen.add(PALE_STONE, block(58, 58, 176).at(0, 31, 0)).carve(STONE, niches.mirrored());
    pen.add(PALE_STONE, block(72, 9, 190).bevel(2.5).at(0, 4.5, 0).row(2, v(0, 56, 0)));
    pen.add(PALE_STONE, block(36, 8, 24).round(4).at(0, 68, -70));
    pen.add(PALE_STONE, egg(10, 11, 12).at(0, 80, -68));
    pen.add(
        PALE_STONE,
        beam(&[[-56, 20, 9, 74], [-32, 18, 13, 76], [-8, 14, 9, 73], [16, 17, 9, 73]]),
    );
    pen.pair(
        PALE_STONE,
        limb(v(8, 72, 14), v(7, 70, 74), 8, 5.5).blend(2, limb(v(7, 70, 76), v(8, 86, 80), 5, 3)),
    );
    pen.pair(PALE_STONE, limb(v(21, 73, -24), v(2, 94, -36), 5.5, 3.4));
    pen.add(BRASS, block(4, 2, 84).at(0, 85, 22).blend(0, block(24, 3, 3).at(0, 87, -14)));
}

/// The Queen who gave the order, holding it out.
pub fn queen(prop: &mut Prop) {
    let mut pen = prop.model.on(Joint::ROOT.yaw(-14));
    pen.add(STONE, block(62, 54, 62).bevel(2).at(0, 30, 0));
    pen.add(STONE, block(76, 11, 76).bevel(3).at(0, 5.5, 0).row(2, v(0, 52, 0)));
    pen.add(BRASS, block(34, 16, 2).at(0, 32, 31));
    let folds = limb(v(0, 62, 31), v(0, 160, 14), 5, 1.5).around(13);
    let gown = lathe(&[[0, 62], [32, 62], [24, 120], [12, 168], [0, 168]]).cut(folds);
    pen.add(PALE_STONE, gown.blend(4, keel(&[[164, 11, 9, 0], [192, 16, 12, 1], [204, 17, 8, 0]])));
    pen.add(
        PALE_STONE,
        keel(&[[62, 40, 14, -20], [150, 28, 10, -14], [206, 18, 7, -6]]).rough(1.4, 10),
    );
    pen.add(
        PALE_STONE,
        limb(v(0, 204, 0), v(0, 214, 1), 4.5, 4)
            .blend(2, egg(8, 11, 9).at(0, 222, 2))
            .blend(1, egg(1.3, 2.6, 2).at(0, 221, 11)),
    )
    .carve(STONE, egg(2, 1, 1.6).at(3.4, 224, 10.4).mirrored());
    pen.add(PALE_STONE, egg(12, 20, 9).at(0, 214, -4));
    pen.add(
        BRASS,
        disc(9, 4).at(0, 232, 1).blend(0, cone(v(0, 233, 8), v(0, 243, 10), 2.4, 0.4).around(8)),
    );
    for (side, elbow, hand) in
        [(1.0, v(24, 172, 4), v(6, 176, 16)), (-1.0, v(28, 178, 10), v(38, 190, 32))]
    {
        let arm = limb(v(17, 199, 0), elbow, 6.5, 6).blend(2, limb(elbow, hand, 6, 3.4));
        pen.add(PALE_STONE, arm.placed(Joint::ROOT.side(side)));
    }
    pen.add(BRASS, rod(v(-39, 178, 34), v(-40, 210, 34), 2.8));
}
