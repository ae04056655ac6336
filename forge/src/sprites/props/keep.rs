//! What furnishes the keep.

use glam::Vec3A;

use super::{Prop, STONE};
use crate::model::*;
use crate::sprites::materials::*;
use crate::sprites::parts::{chain, pipe, rag, skull, spike};

const CRIMSON: Material = Material::cloth(0x701a1a);

pub fn pillar(prop: &mut Prop) {
    let flutes = limb(v(0, 40, 26), v(0, 200, 25), 3, 3).around(14);
    let joints = ring(25, 1).at(0, 72, 0).row(3, v(0, 48, 0));
    let shaft = cone(v(0, 20, 0), v(0, 220, 0), 25.5, 24).rough(0.4, 7);
    prop.model.add(STONE, shaft.cut(flutes)).carve(Material::stone(0x3c3a38), joints);
    for end in [Joint::ROOT, Joint::ROOT.at(0, 240, 0).roll(180)] {
        let mut pen = prop.model.on(end);
        let octagon = block(70, 14, 70).bevel(2).keep(block(70, 14, 70).bevel(2).yaw(45));
        pen.add(STONE, octagon.at(0, 7, 0));
        pen.add(STONE, ring(27, 5.5).at(0, 18, 0));
        pen.add(IRON, disc(27, 5).at(0, 28, 0));
        pen.add(STEEL, ball(1.4).at(0, 28, 27).around(14));
    }
}

pub fn throne(prop: &mut Prop) {
    const BLACK: Material = Material::metal(0x403e46).inlaid(0xb08840);
    let at = Joint::ROOT.yaw(-14);
    let mut pen = prop.model.on(at);
    pen.add(STONE, block(104, 12, 84).bevel(3).at(0, 6, 0));
    pen.add(BLACK, block(72, 38, 56).bevel(3).at(0, 31, 0));
    pen.add(CRIMSON, block(54, 10, 52).round(4).at(0, 53, 4));
    pen.add(CRIMSON, block(34, 52, 3).taper(1.2, 1).at(0, 28, 31));
    pen.add(BLACK, panel(9, &[[-1, 48], [36, 48], [32, 140], [-1, 196]]).mirrored().at(0, 0, -24));
    pen.add(
        CRIMSON,
        panel(6, &[[-1, 58], [22, 58], [20, 128], [-1, 156]]).mirrored().at(0, 0, -19),
    );
    pen.add(Material::glow(0xc060ff), block(8, 8, 6).roll(45).stretched(1, 1.5, 1).at(0, 168, -19));
    pen.pair(BLACK, block(13, 30, 56).bevel(3).at(34, 62, 2));
    for (x, tip) in [(18, v(24, 204, -28)), (30, v(44, 184, -28)), (36, v(58, 152, -28))] {
        pen.pair(IRON, spike(v(x, 100, -28), tip, 7));
    }
    for x in [-34, 34] {
        skull(&mut prop.model, at.at(x, 82, 26), BONE, HOLLOW);
    }
}

/// The castle's flag, on a pole.
pub fn standard(prop: &mut Prop) {
    let mut pen = prop.model.on(Joint::ROOT);
    pen.add(STONE, facets(&[[0, 20, 20, 0], [9, 20, 20, 0], [18, 8, 8, 0]]));
    pen.add(IRON, rod(v(0, 16, 0), v(0, 196, 0), 2.2));
    pen.add(BRASS, keel(&[[194, 2, 2, 0], [201, 5, 2, 0], [220, 1, 1, 0]]));
    pen.add(BRASS, rod(v(-30, 186, 3), v(30, 186, 3), 1.8));
    pen.pair(BRASS, spike(v(29, 186, 3), v(39, 186, 3), 3));
    let tower = [
        [-1, 118],
        [13, 118],
        [9, 152],
        [14, 156],
        [14, 170],
        [8, 170],
        [8, 164],
        [3, 164],
        [3, 170],
        [-1, 170],
    ];
    let gate = egg(4, 14, 30).at(0, 118, 0);
    pen.add(CRIMSON, block(52, 86, 3).rough(1.2, 9).at(0, 143, 6))
        .paint(Material::cloth(0xb89040), block(3, 90, 30).at(22, 143, 0).mirrored())
        .paint(HOLLOW, panel(30, &tower).bevel(0).mirrored().cut(gate));
    for x in (-21..=21).step_by(7) {
        rag(&mut prop.model, CRIMSON, [v(x, 106, 5), v(x, 70, 5)], Vec3A::Z, 5.0, x);
    }
}

/// A hanging cage, and what is left of its tenant.
pub fn gibbet(prop: &mut Prop) {
    chain(&mut prop.model, Vec3A::ZERO, v(0, -14, 0), 6.0);
    let at = Joint::ROOT.at(0, -14, 0).roll(3);
    for turn in (20..380).step_by(45) {
        let bar = [Vec3A::ZERO, v(0, -6, 13), v(0, -22, 21), v(0, -84, 21)];
        pipe(&mut prop.model.on(at.yaw(turn)), RUSTY, &bar, 1.3);
    }
    let mut pen = prop.model.on(at);
    pen.add(RUSTY, ring(21, 1.7).at(0, -24, 0).row(3, v(0, -30, 0)));
    pen.add(RUSTY, disc(21, 2).at(0, -84, 0));
    pen.add(BONE, ring(10, 1.3).pitch(16).at(0, -50, 0).row(4, v(0, -5, 0)));
    pen.add(BONE, rod(v(0, -40, -7), v(0, -82, -9), 2));
    pipe(&mut pen, BONE, &[v(-6, -80, 0), v(-9, -77, 25), v(-10, -106, 25)], 2.0);
    pipe(&mut pen, BONE, &[v(12, -46, 0), v(22, -62, 8), v(25, -86, 12)], 1.6);
    skull(&mut prop.model, at.at(-3, -36, 5).turned(v(6, -14, 20)), BONE, HOLLOW);
}
