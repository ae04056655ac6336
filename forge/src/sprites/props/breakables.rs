//! What can be broken, and what is left of it.

use super::Prop;
use super::works::keg;
use crate::model::*;
use crate::noise::pick;
use crate::sprites::materials::*;
use crate::sprites::parts::{pipe, skull, splinter};

const CHARRED: Material = Material::wood(0x30241e);
const GLAZE: Material = Material::glossy(0x285868);

/// A red keg of powder, with a death's head and a fuse.
pub fn barrel(prop: &mut Prop) {
    const CHALK: Material = Material::matte(0xf0e4c0);
    let head = egg(9.5, 8.5, 60).at(0, 49, 0).blend(1, block(10, 8, 120).at(0, 40, 0));
    let face = egg(2.7, 2.9, 90).at(4.2, 47.5, 0).mirrored();
    let bones = block(40, 3.2, 120).roll(27).at(0, 40, 0).mirrored();
    let other_bones = block(40, 3.2, 120).roll(-27).at(0, 40, 0).mirrored();
    let emblem = [(CHALK, bones), (CHALK, other_bones), (CHALK, head), (HOLLOW, face)];
    keg(prop, Material::wood(0xa02418), &emblem);
    let fuse = [v(6, 82, 8), v(8, 94, 10), v(17, 96, 18), v(24, 88, 23), v(27, 72, 22)];
    pipe(&mut prop.model.on(Joint::ROOT), ROPE, &fuse, 1.5);
    prop.model.add(SOOT, egg(15, 4, 9).rough(1, 2).at(-24, 1, 30));
    prop.model.settle();
}

pub fn urn(prop: &mut Prop) {
    let shoulders = egg(27, 30, 27).at(0, 46, 0);
    let foot = lathe(&[[0, 0], [15, 0], [12, 5], [20, 28], [0, 28]]);
    let neck = lathe(&[[0, 68], [12, 68], [11, 82], [16, 87], [0, 87]]);
    prop.model
        .add(CLAY, shoulders.blend(6, foot).blend(4, neck))
        .paint(GLAZE, disc(40, 14).at(0, 52, 0))
        .paint(BONE, block(6, 6, 12).roll(45).at(0, 52, 27).around(14))
        .paint(GLAZE, disc(40, 2).at(0, 39, 0).row(2, v(0, 26, 0)))
        .carve(HOLLOW, disc(10, 12).at(0, 87, 0));
    prop.model.on(Joint::ROOT).pair(CLAY, ring(8, 2.2).pitch(90).at(19, 73, 0));
}

/// Lays `count` pieces about the floor, within `reach` of the middle.
fn strew(prop: &mut Prop, count: i32, reach: f32, piece: impl Fn(i32) -> (Material, Shape)) {
    for number in 0..count {
        let [x, z, turn, tilt] = [1, 2, 3, 4].map(|seed| pick(number, seed) * 2.0 - 1.0);
        let place = v(x * reach, 3.0 + 5.0 * (1.0 - x.abs()), z * reach * 0.55);
        let at = Joint::ROOT.moved(place).yaw(90.0 + turn * 70.0).pitch(tilt * 22.0).roll(z * 30.0);
        let (material, shape) = piece(number);
        prop.model.on(at).add(material, shape);
    }
    prop.model.settle();
}

pub fn crate_wreck(prop: &mut Prop) {
    prop.model.add(IRON, block(13, 13, 13).cut(block(13, 13, 13).at(3, 3, 3)).at(-24, 7, 22));
    strew(prop, 13, 30.0, |number| {
        ([OAK, OAK, WALNUT][number as usize % 3], splinter(26.0 + 34.0 * pick(number, 5)))
    });
}

pub fn barrel_wreck(prop: &mut Prop) {
    prop.model.add(IRON, disc(29, 6).cut(disc(27, 9)).at(0, 4, 0));
    prop.model.add(COALS, egg(18, 4, 18).rough(2, 4).at(0, 2, 0));
    for stave in 0..13 {
        let at = Joint::ROOT.yaw(stave * 28).at(0, 0, 26).pitch(-78.0 + 25.0 * pick(stave, 1));
        prop.model.on(at).add(CHARRED, splinter(16.0 + 44.0 * pick(stave, 2).powi(2)));
    }
    strew(prop, 5, 40.0, |_| (Material::wood(0x681c14), splinter(28.0)));
}

pub fn urn_wreck(prop: &mut Prop) {
    let foot = lathe(&[[0, 0], [15, 0], [12, 5], [19, 24], [16, 24], [9, 7], [0, 7]]);
    prop.model.add(CLAY, foot.cut(block(22, 22, 60).roll(38).yaw(20).at(3, 27, 0)));
    strew(prop, 12, 36.0, |number| {
        let sherd = plate(2.4, &[[-8, -5], [9, -6], [5, 3], [-2, 8]]).roll(90);
        (if number % 4 == 0 { GLAZE } else { CLAY }, sherd)
    });
}

/// What a blast leaves of a body.
pub fn remains(prop: &mut Prop) {
    prop.model.add(BLOOD, egg(58, 3, 36).rough(2, 12));
    skull(&mut prop.model, Joint::ROOT.at(30, 9, 14).turned(v(-14, -30, 24)), BONE, HOLLOW);
    for rib in 0..4 {
        let hoop = ring(15 - rib, 1.4).roll(74).at(rib * 7 - 24, 9, 0);
        prop.model.add(BONE, hoop.cut(block(60, 12, 14).at(-10, 22, 7)));
    }
    strew(prop, 16, 40.0, |number| match number % 5 {
        0 => (IRON, egg(8, 3, 10)),
        1 => (BONE, tube(-13, 13, 1.8)),
        _ => (FLESH, egg(7, 6, 8.0 + 7.0 * pick(number, 5)).rough(2, 4)),
    });
}
