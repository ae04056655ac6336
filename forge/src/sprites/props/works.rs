//! What stands about the outer works.

use glam::Vec3A;

use super::{Prop, STONE, WAX};
use crate::model::*;
use crate::noise::pick;
use crate::sprites::fire::FLAME;
use crate::sprites::materials::*;
use crate::sprites::parts::{rag, skull, spike};

/// A barrel, with `emblem` painted on its staves, coat after coat.
pub fn keg(prop: &mut Prop, timber: Material, emblem: &[(Material, Shape)]) {
    for (y, below, above) in [(5, 28.8, 30.3), (21, 32.4, 33.0), (62, 33.2, 32.4), (77, 30.3, 28.8)]
    {
        prop.model.add(IRON, cone(v(0, y, 0), v(0, y + 6, 0), below + 0.5, above + 0.5));
        prop.model.add(STEEL, ball(1.2).at(0, y + 3, (below + above) / 2.0 + 0.4).around(12));
    }
    let profile = [[0, 0], [27, 0], [32, 20], [34, 44], [32, 68], [27, 88], [0, 88]];
    let gaps = block(0.9, 100, 20).at(0, 44, 35).around(18).pitch(90);
    // Turned so that the grain runs upwards.
    let mut pen = prop.model.on(Joint::ROOT.pitch(-90));
    let staves = pen
        .add(timber, lathe(&profile).cut(disc(24, 8).at(0, 88, 0)).pitch(90))
        .paint(DARK_LEATHER, gaps)
        .paint(DARK_LEATHER, block(0.9, 50, 4).at(-15, 0, 84).row(4, v(10, 0, 0)));
    for (paint, shape) in emblem {
        staves.paint(*paint, shape.clone().pitch(90));
    }
}

pub fn packing_crate(prop: &mut Prop) {
    let middle = Joint::ROOT.yaw(28).at(0, 38, 0);
    let faces = [middle, middle.yaw(-90), middle.pitch(-90)];
    prop.model.on(middle).add(HOLLOW, block(66, 66, 66).round(1));
    for face in faces {
        let mut pen = prop.model.on(face.at(0, 0, 34).yaw(90));
        pen.add(OAK, block(3, 13, 70).at(0, -28, 0).row(5, v(0, 14, 0)));
        pen.add(WALNUT, block(4, 9, 88).pitch(45).at(-1.4, 0, 0));
        for turn in [0, 90, 180, 270] {
            let mut edge = prop.model.on(face.roll(turn).at(0, 33.5, 36).yaw(90));
            edge.add(OAK, block(4, 9, 76));
            edge.add(IRON, block(5.4, 13, 13).round(0.8).at(0, -1.5, 32));
            edge.add(STEEL, ball(1.5).at(-2.6, -1.5, 32));
        }
    }
}

pub fn table(prop: &mut Prop) {
    let at = Joint::ROOT.yaw(76);
    let mut pen = prop.model.on(at);
    pen.add(OAK, block(16.4, 6, 124).at(-25.5, 72, 0).row(4, v(17, 0, 0)));
    pen.add(WALNUT, block(6, 8, 104).at(0, 34, 0));
    for z in [-44, 44] {
        pen.pair(
            WALNUT,
            block(8, 84, 7).roll(34).at(0, 35, z).keep(block(90, 70, 200).at(0, 35, 0)),
        );
        pen.add(IRON, block(69, 7, 5).at(0, 72, z));
    }
    let mut top = prop.model.on(Joint::ROOT.at(0, 75, 0));
    top.add(STEEL, disc(5.5, 14).cut(disc(4.4, 8).at(0, 6, 0)).at(-36, 7, 8));
    top.add(STEEL, ring(4, 1).pitch(90).at(-43, 7, 8));
    let bottle = lathe(&[[0, 0], [5, 0], [5, 15], [2, 20], [2, 27], [0, 27]]).round(0.5);
    top.add(Material::glossy(0x2c6038), bottle.at(-18, 0, -12));
    top.add(STEEL, disc(14, 2).at(6, 1, 10));
    top.add(Material::leather(0xc08840), egg(10, 5.5, 6).at(6, 5, 10));
    top.add(BRASS, lathe(&[[0, 0], [6, 0], [2, 3], [2, 8], [4, 10], [0, 10]]).at(38, 0, -4));
    top.add(WAX, disc(2.2, 12).at(38, 16, -4));
    prop.kindle(v(38, 97, -4), 7.0, 14.0, FLAME);
}

pub fn bones(prop: &mut Prop) {
    skull(
        &mut prop.model,
        Joint::ROOT.at(-26, 11, 10).scaled(1.2).turned(v(-10, 22, 10)),
        BONE,
        HOLLOW,
    );
    let mut pen = prop.model.on(Joint::ROOT.yaw(-16));
    pen.add(BONE, ball(2.6).at(-14, 3, -4).row(10, v(4.6, 0, 0)));
    for (rib, radius) in [11, 14, 15, 14, 12].into_iter().enumerate() {
        let hoop = ring(radius, 1.4).roll(78).at(rib as f32 * 6.0 - 7.0, 8, -4);
        pen.add(BONE, hoop.keep(block(90, 30, 60).at(0, 15, 0)));
    }
    for (place, turn) in [(v(22, 3, 22), 70), (v(36, 3, 4), -50), (v(-6, 3, 30), 100)] {
        let knobs = ball(2.8).at(1.8, 0, -16).mirrored().row(2, v(0, 0, 32));
        pen.add(BONE, tube(-16, 16, 1.8).blend(2, knobs).yaw(turn).moved(place));
    }
}

pub fn dead_tree(prop: &mut Prop) {
    const BARK: Material = Material::wood(0x584a3e);
    fn branch(model: &mut Model, from: Joint, length: f32, radius: f32, number: i32) {
        let wood = limb(Vec3A::ZERO, v(0, 0, length), radius, radius * 0.72);
        model.on(from).add(BARK, wood.rough(radius * 0.22, radius * 0.9));
        if radius > 1.2 {
            for (fork, lean, share) in [(0, 30.0, 0.72), (1, -42.0, 0.62)] {
                let number = number * 2 + fork;
                let twist = 180.0 + (pick(number, 1) - 0.5) * 110.0;
                let next =
                    from.at(0, 0, length).yaw(lean * (0.6 + pick(number, 2) * 0.8)).roll(twist);
                branch(
                    model,
                    next,
                    length * (0.58 + 0.2 * pick(number, 3)),
                    radius * share,
                    number,
                );
            }
        }
    }
    branch(&mut prop.model, Joint::ROOT.at(0, 10, 0).roll(6).pitch(-90), 70.0, 14.0, 1);
    for root in 0..6 {
        let shape = limb(v(0, 18, 4), v(0, 2, 24.0 + 12.0 * pick(root, 4)), 8, 2.4);
        prop.model.add(BARK, shape.rough(1.2, 6).yaw(root * 60 + 20));
    }
}

pub fn cannon(prop: &mut Prop) {
    let at = Joint::ROOT.yaw(-56);
    let mut pen = prop.model.on(at);
    let cheek = plate(8, &[[-62, 4], [-62, 16], [-20, 52], [22, 56], [26, 28]]).bevel(1.5);
    pen.pair(OAK, cheek.at(18, 0, 0));
    pen.pair(IRON, block(9, 30, 5).at(18, 41, -8).row(2, v(0, 0, 20)));
    for x in [-29, 29] {
        let mut wheel = prop.model.on(at.at(x, 33, 8).roll(90));
        wheel.add(WALNUT, disc(31, 6).cut(disc(25, 9)));
        wheel.add(IRON, disc(33, 7).cut(disc(30.5, 9)));
        wheel.add(OAK, block(4, 4, 26).at(0, 0, 15).around(10));
        wheel.add(IRON, disc(7, 13));
    }
    let mut barrel = prop.model.on(at.at(0, 60, 4).pitch(-12));
    barrel.add(IRON, limb(v(0, 0, -30), v(0, 0, 56), 15, 10));
    barrel.add(IRON, ball(5).at(0, 0, -48));
    barrel.add(BRASS, tube(0, 4, 15.4).at(0, 0, -24).row(2, v(0, 0, 16)));
    barrel.add(IRON, cone(v(0, 0, 54), v(0, 0, 72), 11, 14)).carve(HOLLOW, tube(66.5, 80, 9));
    for place in [v(28, 8, 40), v(45, 8, 38), v(37, 21, 36)] {
        prop.model.add(BLUED, ball(8.4).moved(place));
    }
}

/// A warning to travellers.
pub fn stakes(prop: &mut Prop) {
    prop.model.add(Material::stone(0x4c4034), egg(34, 9, 22).rough(2.5, 7).at(0, 6, 0));
    for (x, lean, height) in [(-14, 11, 112), (0, -2, 150), (15, -13, 96)] {
        let at = Joint::ROOT.at(x, 4, -x / 3).roll(lean);
        let pole = limb(Vec3A::ZERO, v(0, 0, height), 3.6, 2.4).rough(0.5, 5);
        prop.model
            .on(at.pitch(-90))
            .add(OAK, pole)
            .paint(BLOOD, egg(9, 9, 26).rough(5, 2).at(0, 0, height - 12));
        prop.model.on(at).add(IRON, spike(v(0, height, 0), v(0, height + 34, 0), 2.6));
        skull(&mut prop.model, at.at(0, height + 6, 1).yaw(-lean * 2).scaled(1.2), BONE, HOLLOW);
    }
    for x in [1, 7] {
        let ends = [v(x + 4, 134, 4), v(x * 2 + 8, 82, 5)];
        rag(&mut prop.model, Material::cloth(0x701c18), ends, Vec3A::Z, 5.0, x);
    }
}

pub fn rubble(prop: &mut Prop) {
    for stone in 0..16 {
        let [x, z, size, turn] = [1, 2, 3, 4].map(|seed| pick(stone, seed) - 0.5);
        let size = if stone < 4 { 30.0 } else { 13.0 + size * 12.0 };
        let place = v(x * (150.0 - size * 3.4), size * 0.3, z * 30.0 + 30.0 - size);
        let at = Joint::ROOT.moved(place).yaw(turn * 140.0).roll(z * 50.0);
        let rock = block(size * 1.2, size * 0.7, size * 0.8).bevel(size * 0.08).rough(0.9, 6);
        prop.model.on(at).add(STONE, rock);
    }
    prop.model
        .on(Joint::ROOT.at(6, 20, -8).roll(20).yaw(76))
        .add(WALNUT, block(9, 9, 76).rough(0.8, 6));
    prop.model.settle();
}

pub fn pine(prop: &mut Prop) {
    const HEIGHT: f32 = 470.0;
    const TIERS: i32 = 15;
    let trunk = limb(v(0, 0, 0), v(0, 0, HEIGHT - 20.0), 13, 1.5).rough(1.5, 5);
    prop.model.on(Joint::ROOT.pitch(-90)).add(Material::wood(0x54402e), trunk);
    for bough in 0..TIERS * 8 {
        let up = (bough as f32 / (TIERS * 8) as f32).powf(0.9);
        let length = (112.0 - 100.0 * up) * (0.7 + 0.4 * pick(bough, 1));
        let droop = 32.0 - 50.0 * up * up + 12.0 * pick(bough, 2);
        let at = Joint::ROOT
            .at(0, 125.0 + up * (HEIGHT - 135.0), 0)
            .yaw(bough as f32 * 137.5)
            .pitch(droop);
        let needles = Material::stone([0x2c4430, 0x385034, 0x28402e][bough as usize % 3]);
        let mut pen = prop.model.on(at);
        for (start, turn, share) in
            [(0.2, 0, 0.8), (0.35, 38, 0.45), (0.35, -38, 0.45), (0.6, 32, 0.3), (0.6, -32, 0.3)]
        {
            let spray = limb(Vec3A::ZERO, v(0, 0, length * share), 4.0 + length * 0.045, 1.5);
            pen.add(needles, spray.rough(3, 2.2).yaw(turn).at(0, 0, length * start));
        }
    }
    prop.model.settle();
}

/// Spikes to stand on a floor that hurts.
pub fn spike_trap(prop: &mut Prop) {
    for number in 0..15 {
        let [x, z, length] = [1, 2, 3].map(|seed| pick(number, seed) - 0.5);
        let root = v((number - 7) as f32 * 12.0 + x * 8.0, 0, z * 70.0);
        let tip = root + v(x * 14.0, 48.0 + length * 24.0, 0);
        let stain = ball(6.0 + 26.0 * pick(number, 4)).rough(4, 3).moved(tip);
        prop.model.add(STEEL, spike(root, tip, 4.5)).paint(BLOOD, stain);
        prop.model.add(RUSTY, disc(7, 5).moved(root + Vec3A::Y * 2.5));
    }
}
