//! What stands about the town and its houses.

use super::{Prop, STONE};
use crate::model::*;
use crate::noise::pick;
use crate::sprites::fire::FLAME;
use crate::sprites::materials::*;
use crate::sprites::parts::{chain, spike};

const STRAW: Material = Material::cloth(0x8c7848);
const SACKING: Material = Material::cloth(0x907c58);

/// Adds a timber whose grain runs up the joint's y axis.
fn upright(model: &mut Model, at: Joint, timber: Material, shape: Shape) {
    model.on(at.pitch(-90)).add(timber, shape.pitch(90));
}

pub fn well(prop: &mut Prop) {
    prop.model.add(HOLLOW, disc(50, 60).at(0, 30, 0));
    for course in 0..4 {
        let stone = block(27, 17, 16).bevel(2).rough(0.8, 6).at(0, 9 + course * 18, 52);
        prop.model.add(STONE, stone.around(12).yaw(course * 15));
    }
    let at = Joint::ROOT.yaw(-24);
    upright(&mut prop.model, at, WALNUT, block(10, 130, 10).at(54, 130, 0).mirrored());
    let mut pen = prop.model.on(at);
    pen.add(OAK, rod(v(-62, 142, 0), v(62, 142, 0), 6));
    pen.add(ROPE, ring(7, 1.7).roll(90).at(-12, 142, 0).row(8, v(3.4, 0, 0)));
    pen.add(ROPE, rod(v(0, 140, 7), v(0, 108, 7), 1.2));
    pen.add(OAK, cone(v(0, 84, 7), v(0, 108, 7), 10, 13))
        .paint(IRON, disc(20, 3).at(0, 88, 7).row(2, v(0, 15, 0)));
    pen.add(IRON, block(3, 24, 3).at(66, 132, 0).blend(0, block(16, 3, 3).at(73, 121, 0)));
    for turn in [0, 180] {
        let shingles = block(150, 3, 17).pitch(-8).at(0, 0, 6).row(5, v(0, 0, 14));
        pen.add(Material::stone(0x4c5460), shingles.pitch(40).at(0, 222, 0).yaw(turn));
    }
}

fn sack(model: &mut Model, at: Joint) {
    let body = egg(19, 27, 16).at(0, 24, 0).blend(6, cone(v(0, 48, 0), v(0, 61, 0), 3, 8));
    model.on(at).add(SACKING, body.rough(1.3, 7));
    model.on(at).add(ROPE, ring(5.5, 1.2).at(0, 53, 0));
}

pub fn sacks(prop: &mut Prop) {
    for (x, z, lean) in [(-20, -6, 8), (16, -10, -6), (26, 20, 84)] {
        sack(&mut prop.model, Joint::ROOT.at(x, lean / 6, z).roll(lean));
    }
    prop.model.settle();
}

pub fn cart(prop: &mut Prop) {
    let at = Joint::ROOT.yaw(-62);
    for x in [-50, 50] {
        let mut wheel = prop.model.on(at.at(x, 45, 0).roll(90));
        wheel.add(WALNUT, disc(43, 7).cut(disc(36, 9)));
        wheel.add(IRON, disc(45, 8).cut(disc(42.5, 10)));
        wheel.add(OAK, block(4, 4, 36).at(0, 0, 20).around(12));
        wheel.add(IRON, disc(8, 15));
    }
    let bed = at.at(0, 54, 0).pitch(18);
    let mut pen = prop.model.on(bed);
    pen.add(OAK, block(84, 5, 130));
    pen.pair(OAK, block(4, 10, 134).at(42, 9, 0).row(3, v(0, 13, 0)));
    pen.pair(WALNUT, block(5, 48, 6).at(45, 20, -58).row(3, v(0, 0, 58)));
    pen.add(OAK, block(84, 10, 4).at(0, 9, 64).row(3, v(0, 13, 0)));
    pen.pair(WALNUT, tube(50, 152, 3.4).at(32, -4, 0));
    for (x, z) in [(-16, 34), (18, 20), (-4, -24)] {
        sack(&mut prop.model, bed.at(x, 4, z).roll(x / 2));
    }
    prop.model.settle();
}

pub fn hay(prop: &mut Prop) {
    prop.model.add(STRAW, egg(62, 100, 56).rough(3, 5));
    for stalk in 0..260 {
        let [turn, up, lean] = [1, 2, 3].map(|seed| pick(stalk, seed));
        let out = 60.0 * (1.0 - up * up).sqrt();
        let root = v(0, 6.0 + up * 98.0, out);
        let straw =
            limb(root, root + v(lean * 22.0 - 11.0, -20.0 + up * 10.0, 6.0 + up * 14.0), 0.9, 0.5);
        let colour = [0xa08c58, 0x806c40][stalk as usize % 2];
        prop.model.add(Material::matte(colour), straw.yaw(turn * 200.0 - 100.0));
    }
    let mut fork = prop.model.on(Joint::ROOT.at(34, 66, 30).roll(-22));
    fork.add(WALNUT, rod(v(0, 16, 0), v(0, 96, 0), 1.9));
    fork.add(IRON, block(17, 2.4, 2.4).at(0, 16, 0));
    fork.add(IRON, spike(v(-7, 16, 0), v(-7, -18, 0), 1.4).row(3, v(7, 0, 0)));
    prop.model.settle();
}

pub fn stall(prop: &mut Prop) {
    let at = Joint::ROOT.yaw(-18);
    for (height, z) in [(176, 36), (206, -36)] {
        upright(&mut prop.model, at, WALNUT, block(7, height, 7).at(70, height / 2, z).mirrored());
    }
    upright(&mut prop.model, at, OAK, block(19, 72, 4).at(-60, 38, 36).row(7, v(20, 0, 0)));
    upright(&mut prop.model, at, OAK, block(4, 72, 17).at(70, 38, -27).row(4, v(0, 0, 18)));
    let mut pen = prop.model.on(at);
    pen.add(OAK, block(152, 5, 84).at(0, 76, 2));
    let stripes = block(13, 400, 300).round(0).at(-65, 0, 0).row(6, v(26, 0, 0));
    let canvas = block(156, 2.5, 104).rough(1, 14).pitch(22).at(0, 192, 4);
    let valance = egg(6.5, 13, 1.4).at(-71.5, 168, 52).row(12, v(13, 0, 0));
    for cloth in [canvas, valance] {
        pen.add(Material::cloth(0x988c74), cloth)
            .paint(Material::cloth(0x68241e), stripes.clone().at(6.5, 100, 0));
    }
    for (x, colour) in [(-46, 0xa03020), (0, 0x74883c), (46, 0xb8843c)] {
        pen.add(STRAW, cone(v(x, 78, 22), v(x, 90, 22), 15, 20));
        for fruit in 0..9 {
            let [across, back] = [1, 2].map(|seed| pick(fruit + x, seed) * 26.0 - 13.0);
            let place = v(x as f32 + across, 98.0 - across.abs() * 0.45, 22.0 + back);
            pen.add(Material::leather(colour), ball(5.5).moved(place));
        }
    }
}

pub fn bed(prop: &mut Prop) {
    let mut pen = prop.model.on(Joint::ROOT.yaw(-56));
    pen.add(WALNUT, block(76, 12, 160).at(0, 26, 0));
    for (z, height) in [(-80, 88), (80, 58)] {
        pen.pair(
            WALNUT,
            block(8, height, 8).at(38, height / 2, z).blend(1, ball(5.5).at(38, height + 3, z)),
        );
        pen.add(OAK, block(72, height - 34, 4).at(0, height / 2 + 10, z));
    }
    pen.add(Material::cloth(0xb0a890), block(70, 14, 152).round(6).at(0, 38, 0));
    pen.add(Material::cloth(0xc0b8a0), egg(26, 8, 15).at(0, 49, -58));
    pen.add(Material::cloth(0x3c4c68), block(82, 28, 108).round(8).rough(1.4, 12).at(0, 36, 20));
}

pub fn bookcase(prop: &mut Prop) {
    const BINDINGS: [u32; 5] = [0x782820, 0x38503c, 0x745430, 0x344460, 0xa08c68];
    let at = Joint::ROOT.yaw(-16);
    upright(&mut prop.model, at, WALNUT, block(7, 192, 34).at(51, 96, 0).mirrored());
    let mut across = prop.model.on(at.yaw(90));
    across.add(WALNUT, block(32, 4, 100).at(0, 14, 0).row(5, v(0, 35, 0)));
    across.add(WALNUT, block(36, 14, 110).taper(1.2, 1.08).bevel(1.5).at(0, 196, 0));
    across.add(WALNUT, block(38, 12, 112).bevel(1.5).at(0, 6, 0));
    let mut pen = prop.model.on(at);
    pen.add(DARK_LEATHER, block(100, 190, 3).at(0, 95, -14));
    for book in (0..70).filter(|&book| pick(book, 1) > 0.12) {
        let height = 20.0 + 9.0 * pick(book, 2);
        let foot = v((book % 14) as f32 * 6.7 - 43.5, 16 + book / 14 * 35, 4);
        let binding = Material::leather(BINDINGS[(pick(book, 3) * 5.0) as usize]);
        pen.add(binding, block(6.2, height, 20).round(1.4).at(0, height / 2.0, 0).moved(foot))
            .paint(BRASS, block(9, 0.8, 30).at(0, 4, 0).row(2, v(0, height - 8.0, 0)).moved(foot));
    }
}

pub fn bell(prop: &mut Prop) {
    chain(&mut prop.model, v(0, 0, 0), v(0, -28, 0), 9.0);
    let profile =
        [[0, -38], [20, -40], [30, -52], [34, -92], [42, -116], [54, -130], [54, -135], [0, -135]];
    prop.model
        .add(CAST_BRONZE, lathe(&profile).round(1))
        .paint(DAMASCENED, disc(60, 12).at(0, -66, 0))
        .carve(SOOT, cone(v(0, -137, 0), v(0, -96, 0), 49, 26));
    prop.model.add(BRASS, ring(43, 1.8).at(0, -116, 0));
    prop.model.add(CAST_BRONZE, ring(9, 3.4).pitch(90).at(0, -35, 0));
    prop.model.add(IRON, limb(v(0, -100, 0), v(5, -144, 0), 2, 7));
}

/// It hangs a cell and a half.
pub fn long_chain(prop: &mut Prop) {
    prop.model.add(IRON, disc(11, 4).at(0, -2, 0));
    chain(&mut prop.model, v(0, -3, 0), v(0, -339, 0), 14.0);
    prop.model.add(RUSTY, ring(11, 2.8).pitch(90).at(0, -348, 0));
}

pub fn street_lamp(prop: &mut Prop) {
    let mut pen = prop.model.on(Joint::ROOT);
    pen.add(STONE, facets(&[[0, 17, 17, 0], [20, 15, 15, 0], [28, 8, 8, 0]]));
    pen.add(
        IRON,
        lathe(&[[0, 26], [6, 26], [4, 70], [7, 74], [3, 80], [3, 196], [11, 206], [0, 206]]),
    );
    pen.add(Material::glow(0xd88828), cone(v(0, 206, 0), v(0, 236, 0), 9.5, 14));
    pen.add(SOOT, rod(v(0, 205, 10.6), v(0, 237, 15), 1.2).around(6).yaw(30));
    pen.add(IRON, lathe(&[[0, 235], [19, 235], [19, 238], [6, 248], [2, 258], [0, 258]]));
    prop.kindle(v(0, 208, 0), 13.0, 26.0, FLAME);
}
