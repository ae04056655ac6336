//! What lights the castle.

use glam::Vec3A;

use super::{Prop, STONE, WAX};
use crate::model::*;
use crate::noise::pick;
use crate::sprites::fire::{FLAME, HEXFIRE, WITCHFIRE};
use crate::sprites::materials::*;
use crate::sprites::parts::{chain, pipe, skull, spike};

pub fn brazier(prop: &mut Prop) {
    let mut pen = prop.model.on(Joint::ROOT);
    pen.add(STONE, facets(&[[0, 25, 25, 0], [8, 25, 25, 0], [13, 17, 17, 0]]));
    pen.add(IRON, facets(&[[12, 12, 12, 0], [22, 6, 6, 0], [54, 6, 6, 0], [68, 16, 16, 0]]));
    pen.add(BRASS, facets(&[[34, 7, 7, 0], [38, 10, 10, 0], [42, 7, 7, 0]]));
    pen.add(COALS, lathe(&[[0, 68], [16, 68], [25, 88], [0, 94]]).rough(2, 5));
    let bar = plate(4, &[[13, 64], [19, 65], [30, 84], [33, 108], [26, 86]]).bevel(1);
    pen.add(SOOT, bar.around(10).yaw(18));
    pen.add(IRON, ring(28, 2.2).at(0, 86, 0));
    prop.kindle(v(0, 88, 6), 58.0, 70.0, FLAME);
}

pub fn candelabra(prop: &mut Prop) {
    let mut pen = prop.model.on(Joint::ROOT);
    let stem =
        [[0, 0], [20, 0], [17, 5], [5, 12], [2, 30], [2, 66], [6, 71], [2, 76], [2, 138], [0, 138]];
    pen.add(BRASS.rusted(0.4), lathe(&stem));
    for (x, y) in [(0, 138), (14, 130), (-14, 130), (28, 120), (-28, 120)] {
        let mut pen = prop.model.on(Joint::ROOT);
        let arm = [v(0, y - 26, 0), v(x * 2 / 3, y - 22, 0), v(x, y - 12, 0), v(x, y, 0)];
        pipe(&mut pen, BRASS, &arm, 1.5);
        pen.add(BRASS, disc(5, 2).at(x, y, 0));
        pen.add(WAX, disc(2.4, 14).rough(0.5, 2).at(x, y + 7, 0));
        pen.add(WAX, spike(v(x + 3, y, 3), v(x + 3, y - 9, 3), 1.4));
        prop.kindle(v(x, y + 14, 0), 8.0, 17.0, FLAME);
    }
}

pub fn ghost_lamp(prop: &mut Prop) {
    let mut pen = prop.model.on(Joint::ROOT);
    pen.add(STONE, block(36, 10, 36).bevel(3).yaw(45).at(0, 5, 0));
    let rune = block(2, 9, 3).roll(30).at(0, 30, 10.6).row(3, v(0, 14, 0)).mirrored();
    pen.add(STONE, block(25, 82, 25).taper(0.62, 0.62).bevel(3).at(0, 50, 0)).paint(
        Material::glow(0x40e880),
        rune.stretched(1.6, 1, 1).blend(0, block(1.6, 46, 9).at(0, 44, 11)),
    );
    pen.add(IRON, lathe(&[[0, 88], [9, 88], [17, 98], [17, 101], [0, 101]]));
    let claw = limb(v(0, 99, 16), v(0, 118, 21), 2, 1.7)
        .blend(0, limb(v(0, 118, 21), v(0, 138, 13), 1.7, 0.5));
    pen.add(IRON, claw.around(4).yaw(45));
    skull(&mut prop.model, Joint::ROOT.at(0, 80, 8), BONE, Material::glow(0x40e880));
    prop.kindle(v(0, 100, 4), 34.0, 54.0, WITCHFIRE);
}

/// A split black stone in an iron collar, and the Ember burning out of it.
pub fn oath_fire(prop: &mut Prop) {
    let mut pen = prop.model.on(Joint::ROOT);
    pen.add(STONE, facets(&[[0, 30, 30, 0], [9, 30, 30, 0], [16, 22, 22, 0]]));
    pen.add(IRON, lathe(&[[0, 14], [17, 14], [25, 34], [25, 38], [0, 38]]));
    pen.add(Material::coals(0xa848ff), egg(19, 15, 19).rough(4, 7).at(0, 42, 0));
    let tooth = limb(v(0, 36, 23), v(0, 60, 31), 3.4, 2.6)
        .blend(0, limb(v(0, 60, 31), v(0, 92, 21), 2.6, 0.5));
    pen.add(IRON, tooth.around(6));
    prop.kindle(v(0, 46, 6), 52.0, 104.0, HEXFIRE);
}

pub fn lantern(prop: &mut Prop) {
    chain(&mut prop.model, v(0, 0, 0), v(0, -22, 0), 5.0);
    let mut pen = prop.model.on(Joint::ROOT);
    pen.add(IRON, disc(7, 3).at(0, -1.5, 0));
    pen.add(IRON, lathe(&[[0, -19], [3, -20], [6, -26], [16, -32], [16, -34], [0, -34]]));
    pen.add(Material::glow(0xd88828), cone(v(0, -34, 0), v(0, -58, 0), 12, 9.5));
    pen.add(SOOT, rod(v(0, -33, 13.4), v(0, -59, 10.6), 1.2).around(6).yaw(30));
    pen.add(BRASS, lathe(&[[0, -58], [12, -58], [12, -60], [4, -63], [0, -69]]));
    prop.kindle(v(0, -56, 0), 12.0, 22.0, FLAME);
}

pub fn chandelier(prop: &mut Prop) {
    chain(&mut prop.model, v(0, 0, 0), v(0, -16, 0), 5.0);
    prop.model.add(IRON, disc(8, 3).at(0, -1.5, 0));
    prop.model.add(BRASS, ball(4).at(0, -16, 0));
    prop.model.add(IRON, disc(44, 6).cut(disc(40, 9)).at(0, -58, 0));
    prop.model.add(BRASS, cone(v(0, -60, 42), v(0, -70, 42), 2.4, 0.3).around(8).yaw(12));
    for number in 0..8 {
        let cup = Joint::ROOT.yaw(number * 45 + 12).at(0, -54, 42);
        let height = 9.0 + 5.0 * pick(number, 1);
        prop.model.on(cup).add(BRASS, disc(5, 2));
        prop.model.on(cup).add(WAX, rod(Vec3A::ZERO, v(0, height, 0), 2.4));
        prop.kindle(cup.point(v(0, height, 0)), 7.0, 15.0, FLAME);
        if number % 2 == 1 {
            chain(&mut prop.model, v(0, -16, 0), cup.point(v(6, -2, 0)), 5.0);
        }
    }
}

/// A cresset on a pole, taller than a man.
pub fn torch(prop: &mut Prop) {
    let mut pen = prop.model.on(Joint::ROOT);
    pen.add(
        IRON,
        plate(3.4, &[[2, 34], [12, 14], [26, 0], [19, 0], [8, 10], [0, 26]]).around(3).yaw(60),
    );
    pen.add(WALNUT, rod(v(0, 20, 0), v(0, 166, 0), 3));
    pen.add(IRON, disc(4.2, 5).at(0, 36, 0).row(3, v(0, 60, 0)));
    pen.add(COALS, lathe(&[[0, 166], [6, 166], [11, 184], [0, 188]]).rough(1.5, 4));
    pen.add(
        SOOT,
        plate(2.4, &[[2, 160], [9, 166], [14, 184], [17, 196], [11, 184], [6, 168]]).around(7),
    );
    pen.add(IRON, ring(13, 1.4).at(0, 182, 0));
    prop.kindle(v(0, 182, 4), 34.0, 60.0, FLAME);
}

/// A bowl of fire on a long chain, for tall halls.
pub fn fire_basket(prop: &mut Prop) {
    chain(&mut prop.model, v(0, -2, 0), v(0, -110, 0), 7.0);
    for turn in [30, 150, 270] {
        chain(&mut prop.model, v(0, -110, 0), Joint::ROOT.yaw(turn).point(v(0, -196, 38)), 6.0);
    }
    let mut pen = prop.model.on(Joint::ROOT);
    pen.add(IRON, disc(10, 4).at(0, -2, 0));
    pen.add(BRASS, ball(5).at(0, -110, 0));
    pen.add(
        COALS,
        egg(33, 22, 33).rough(2, 5).at(0, -200, 0).keep(block(90, 40, 90).at(0, -212, 0)),
    );
    let rib = plate(
        4.5,
        &[[2, -230], [24, -221], [38, -204], [45, -182], [34, -202], [21, -217], [2, -224]],
    );
    pen.add(SOOT, rib.around(12));
    pen.add(BRASS, ring(39, 2.6).at(0, -197, 0));
    pen.add(BRASS, spike(v(0, -226, 0), v(0, -246, 0), 6));
    prop.kindle(v(0, -192, 0), 66.0, 78.0, FLAME);
}
