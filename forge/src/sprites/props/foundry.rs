//! What stands in the mines and the foundry.

use glam::Vec3A;

use super::Prop;
use crate::model::*;
use crate::noise::pick;
use crate::sprites::fire::FLAME;
use crate::sprites::materials::*;
use crate::sprites::parts::{chain, horn};

const ROCK: Material = Material::stone(0x504a48);

pub fn anvil(prop: &mut Prop) {
    prop.model.on(Joint::ROOT.pitch(-90)).add(OAK, tube(0, 38, 26).rough(1.4, 6));
    prop.model.add(IRON, disc(27.6, 5).at(0, 24, 0));
    let mut pen = prop.model.on(Joint::ROOT.at(0, 38, 0).yaw(-72));
    let side = [
        [-22, 0],
        [22, 0],
        [9, 12],
        [11, 21],
        [24, 26],
        [24, 38],
        [-34, 38],
        [-34, 31],
        [-11, 21],
        [-9, 12],
    ];
    pen.add(IRON, plate(20, &side).bevel(2));
    pen.add(STEEL, cone(v(0, 31, 22), v(0, 36, 52), 7, 1));
    pen.add(COALS, block(6, 3, 40).yaw(14).at(0, 39.5, -4));
    prop.model.lamp(v(0, 90, 10), FIRELIGHT, 2.0, 50.0);
    let mut hammer = prop.model.on(Joint::ROOT.at(36, 8, 18).roll(14));
    hammer.add(BLUED, block(22, 13, 13).bevel(2));
    hammer.add(WALNUT, rod(Vec3A::ZERO, v(0, 58, -4), 2.2));
}

pub fn crucible(prop: &mut Prop) {
    let mut pen = prop.model.on(Joint::ROOT.yaw(-14));
    let pot = lathe(&[[0, 22], [20, 24], [32, 44], [35, 84], [39, 88], [39, 93], [0, 93]]);
    let spill = limb(v(4, 92, 37), v(6, 52, 33), 5, 2).rough(1.6, 4);
    pen.add(RUSTY, pot).carve(COALS, disc(32, 8).at(0, 93, 0)).paint(COALS, spill);
    pen.add(IRON, disc(35.6, 7).at(0, 68, 0));
    pen.add(STEEL, ball(1.8).at(0, 68, 35.6).around(16));
    let trestle = [[-28, 0], [-18, 0], [0, 52], [18, 0], [28, 0], [6, 76], [-6, 76]];
    pen.pair(IRON, plate(7, &trestle).bevel(1.5).at(42, 0, 0));
    pen.add(BRASS, rod(v(-50, 68, 0), v(50, 68, 0), 5));
    pen.add(COALS, egg(20, 2, 12).rough(1, 5).at(6, 2, 26));
    prop.model.lamp(v(0, 12, 40), FIRELIGHT, 2.4, 70.0);
    prop.kindle(v(0, 91, 4), 56.0, 40.0, FLAME);
}

pub fn ore_cart(prop: &mut Prop) {
    let at = Joint::ROOT.yaw(-60);
    let mut pen = prop.model.on(at);
    pen.pair(IRON, block(4, 5, 124).at(24, 2.5, 0));
    pen.add(RUSTY, block(46, 46, 74).taper(1.3, 1.25).bevel(2).at(0, 48, 0));
    pen.add(IRON, block(63, 6, 96).bevel(1).at(0, 70, 0));
    pen.add(IRON, block(49, 44, 6).taper(1.3, 1).at(0, 47, -24).row(2, v(0, 0, 48)));
    pen.pair(STEEL, ball(1.5).at(31.5, 70, -40).row(6, v(0, 0, 16)));
    pen.pair(BLUED, rod(v(21, 18, -24), v(28, 18, -24), 13.5).row(2, v(0, 0, 48)));
    pen.pair(BRASS, ball(4).at(28, 18, -24).row(2, v(0, 0, 48)));
    for lump in 0..22 {
        let [x, z, turn] = [1, 2, 3].map(|seed| pick(lump, seed) - 0.5);
        let place = at.at(x * 40.0, 86.0 - x.abs().max(z.abs()) * 24.0, z * 72.0);
        let ore = if lump % 4 == 0 { Material::metal(0xc89838) } else { ROCK };
        let tumbled = place.yaw(turn * 200.0).pitch(turn * 330.0);
        prop.model.on(tumbled).add(ore, block(16, 13, 14).bevel(3));
    }
}

/// They glow with what the arc rifle burns.
pub fn crystals(prop: &mut Prop) {
    prop.model.add(ROCK, egg(36, 15, 24).rough(4, 9).at(0, 8, 0));
    let shards = [
        (0, -4, 92),
        (-12, 20, 64),
        (13, -26, 70),
        (-22, 46, 40),
        (24, -52, 38),
        (6, -12, 40),
        (-9, 14, 30),
    ];
    for ((x, lean, height), rank) in shards.into_iter().zip(0..) {
        let at = Joint::ROOT.at(x, 8, rank * 3).roll(lean).yaw(rank * 25).scaled(height);
        let shard =
            facets(&[[0.0, 0.08, 0.08, 0.0], [0.76, 0.12, 0.12, 0.0], [1.0, 0.005, 0.005, 0.0]]);
        prop.model
            .on(at)
            .add(Material::machined(0x1c5cac).inlaid(0xa0e0ff), shard)
            .paint(Material::coals(0x48b8ff), egg(0.07, 0.5, 0.2).at(0, 0.3, 0));
    }
    prop.model.lamp(v(0, 30, 34), 0x48b8ff, 3.0, 70.0);
    prop.model.settle();
}

pub fn hooks(prop: &mut Prop) {
    prop.model.add(IRON, block(60, 5, 10).bevel(1).at(0, -2.5, 0));
    for (x, drop, turn) in [(-22, -49, 0), (2, -77, 170), (23, -35, 20)] {
        chain(&mut prop.model, v(x, -3, 0), v(x, drop, 0), 7.0);
        let hook =
            [v(0, 2, 0), v(0, -9, 0), v(-5, -16, 0), v(-2, -24, 0), v(6, -24, 0), v(10, -13, 0)];
        horn(&mut prop.model.on(Joint::ROOT.at(x, drop, 0).yaw(turn)), RUSTY, &hook, 2.8);
    }
}
