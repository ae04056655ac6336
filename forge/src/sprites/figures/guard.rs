//! The rifleman: a wide kettle hat over a death's-head mask, a long blue coat and a bayonet.

use super::Act;
use super::falls::FACE_DOWN;
use super::harness::Harness;
use super::mayhem::Scene;
use super::soldier::{Build, Gait, LeftHand, held};
use crate::model::*;
use crate::sprites::materials::*;
use crate::sprites::parts::{skull, spike};

const BLUE: Material = Material::cloth(0x304878);
const BLUE_PLATE: Material = Material::enamel(0x304c7c).rusted(0.25);
const EYES: u32 = 0x58c8ff;

pub fn model(act: Act) -> Scene {
    let build = Build {
        shoulders: 22.0,
        stance: 19.0,
        hunch: 7.0,
        carried: held(v(-19, 108, 20), 62, -26),
        aimed: v(-10, 131, 24),
        left_hand: LeftHand::OnWeapon(v(0, 1, 30)),
        muzzle: v(0, 7, 62),
        flash: 25.0,
        // A drilled march.
        gait: Gait { stride: 30.0, lift: 21.0, sink: 2.6, sway: 1.6, twist: 13.0, lean: 1.0 },
        fall: &FACE_DOWN,
    };
    let (mut scene, body) = build.scene(act);
    let model = &mut scene.model;
    let trousers = Material::cloth(0x38363c);
    Harness { girth: 1.05, sleeves: BLUE, trousers, plate: IRON, joints: STEEL, spikes: 0.0 }
        .put_on(model, &body);
    body.belt(model, 17.5);
    body.coat(model, [17.5, 62.0], 40, BLUE);
    for side in &body.sides {
        side.pauldron(model, 13.5, BLUE_PLATE, STEEL);
    }
    model.on(body.hips).add(MAIL, keel(&[[-26, 6, 2, 13], [6, 10, 3, 11]]));
    chest(model, body.chest, act);
    head(model, body.head, act);
    rifle(model, body.weapon);
    scene
}

fn chest(model: &mut Model, at: Joint, act: Act) {
    let mut pen = model.on(at);
    pen.add(BLUE, facets(&[[-4, 15, 11, 0], [30, 20, 13, -2], [44, 17, 10, -2]]));
    let cuirass = keel(&[[12, 15, 13, 2], [28, 20, 17, 2], [38, 19, 14, 1], [45, 12, 9, 1]]);
    pen.add(STEEL, cuirass).paint(DARK_LEATHER, block(90, 6, 60).roll(-44).at(0, 27, 0));
    pen.add(IRON, keel(&[[0, 16, 14, 2], [6, 14, 12, 2]]).row(2, v(0, 6, 0)));
    pen.add(BRASS, block(2.6, 7, 3).at(-9, 0, 0).row(5, v(4.4, 0, 0)).roll(-44).at(0, 27, 18));
    let collar = facets(&[[42, 12, 10, -1], [57, 15, 13, -2]]);
    pen.add(BLUE, collar.cut(block(17, 30, 40).at(0, 58, 12)));
    pen.add(LEATHER, block(24, 24, 10).bevel(3).at(0, 23, -18))
        .paint(DARK_LEATHER, block(3, 30, 20).at(7, 23, -18).mirrored());
    pen.add(Material::cloth(0x8c8470), rod(v(-16, 39, -18), v(16, 39, -18), 5).round(2));
    pen.add(IRON, disc(4.4, 13).at(0, 20, -25)).paint(act.lights(EYES), disc(6, 7).at(0, 20, -25));
}

fn head(model: &mut Model, at: Joint, act: Act) {
    model.on(at).add(SOOT, egg(9, 11, 9).at(0, 0, -2));
    skull(model, at.at(0, -0.5, 1).scaled(1.08), Material::enamel(0xb8b4a8), HOLLOW);
    model.on(at).pair(act.lights(EYES), egg(2.5, 1.6, 2).roll(20).at(3.9, 0, 9));
    // The hat comes off as he lands.
    let hat = match act {
        Act::Death(5..) => Joint::ROOT.at(74, 5, 46).roll(-10).scaled(1.1),
        _ => at.at(0, 7.5, 0).pitch(-6),
    };
    let mut pen = model.on(hat);
    pen.add(IRON, lathe(&[[0, 3], [10, 2], [20, -3], [10, 0], [0, 0]]).round(0.7))
        .paint(STEEL, disc(30, 20).cut(disc(18, 30)));
    pen.add(BLUE_PLATE, keel(&[[1, 10, 11, 0], [7, 8, 10, 0], [11, 3, 5, 0]]))
        .paint(BRASS, block(30, 2, 30).at(0, 3, 0));
    pen.add(STEEL, spike(v(0, 10, 0), v(0, 19, 0), 2.2));
}

fn rifle(model: &mut Model, at: Joint) {
    let mut pen = model.on(at);
    let stock = [[-26, -8], [-26, 6], [-6, 5], [46, 6], [46, 1], [4, -2], [-5, -2]];
    pen.add(WALNUT, plate(6, &stock).bevel(1.4));
    pen.add(BLUED, tube(0, 62, 2.3).at(0, 7, 0)).carve(HOLLOW, tube(58, 64, 1.4).at(0, 7, 0));
    pen.add(STEEL, block(7, 8, 20).bevel(1.5).at(0, 6.5, 9));
    pen.add(BLUED, block(4, 13, 8).pitch(-10).at(0, -4, 15));
    pen.add(BRASS, block(7, 10, 2.5).at(0, 5, 36).row(2, v(0, 0, 9)));
    pen.add(STEEL, plate(2, &[[52, 4], [86, 4], [76, -1], [56, -1]]).bevel(0.9));
}
