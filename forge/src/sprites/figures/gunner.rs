//! The heavy: a sealed suit of yellow boiler plate, a tank of shot on his back and a rotary gun.

use super::Act;
use super::falls::SLUMPED;
use super::harness::Harness;
use super::mayhem::Scene;
use super::soldier::{Body, Build, Gait, LeftHand, held};
use crate::model::*;
use crate::sprites::materials::*;
use crate::sprites::parts::pipe;

const OCHRE: Material = Material::enamel(0xa07828).rusted(0.5);
const CANVAS: Material = Material::cloth(0x544830);
const LENSES: u32 = 0x70ff38;

pub fn model(act: Act) -> Scene {
    let build = Build {
        shoulders: 28.0,
        stance: 25.0,
        hunch: 2.0,
        carried: held(v(-32, 98, 10), 48, 14),
        aimed: v(-20, 102, 12),
        left_hand: LeftHand::OnWeapon(v(0, 15, 26)),
        muzzle: v(0, -2, 84),
        flash: 32.0,
        // A short, rolling trudge.
        gait: Gait { stride: 21.0, lift: 12.0, sink: 2.0, sway: 5.5, twist: 7.0, lean: -2.0 },
        fall: &SLUMPED,
    };
    // He fires all through the second half of his attack.
    let (mut scene, body) = match act {
        Act::Recover => Build { flash: 23.0, aimed: v(-19, 104, 9), ..build }.scene(Act::Strike),
        _ => build.scene(act),
    };
    if let Act::Death(frame) = act {
        scene.wreck(body.chest.point(v(0, 44, -24)), 62.0, frame, OCHRE);
    }
    let model = &mut scene.model;
    Harness {
        girth: 1.42,
        sleeves: CANVAS,
        trousers: CANVAS,
        plate: IRON,
        joints: OCHRE,
        spikes: 0.0,
    }
    .put_on(model, &body);
    body.belt(model, 23.0);
    body.tassets(model, 25.0, OCHRE);
    let stripes = block(5, 60, 60).roll(40).at(-25, -24, 20).row(6, v(12, 0, 0));
    model
        .on(body.hips)
        .add(OCHRE, keel(&[[-30, 9, 3, 21], [4, 13, 3, 17]]))
        .paint(SOOT, stripes.keep(block(60, 16, 90).at(0, -22, 0)));
    for side in &body.sides {
        let mut pen = model.on(side.shoulder.at(4, 3, 0).roll(-20));
        pen.add(OCHRE, facets(&[[-10, 13, 15, 0], [4, 14, 16, 0], [11, 8, 11, 0]]))
            .paint(SOOT, block(40, 4, 40).at(0, -3, 0));
        pen.add(STEEL, ball(1.5).at(0, -8, 14.6).around(10));
    }
    chest(model, body.chest, act);
    helmet(model, body.head.at(0, -2, 3), act);
    pack(model, &body, act);
    gun(model, body.weapon, act);
    scene
}

fn chest(model: &mut Model, at: Joint, act: Act) {
    let mut pen = model.on(at);
    let barrel = facets(&[[0, 21, 17, 1], [16, 26, 22, 2], [38, 26, 20, 0], [48, 17, 14, 0]]);
    pen.add(OCHRE, barrel).paint(SOOT, block(70, 1.6, 70).at(0, 8, 0).row(2, v(0, 9, 0)));
    pen.add(IRON, block(22, 15, 6).bevel(2).at(0, 28, 21))
        .carve(act.lights(LENSES), block(2.2, 8, 4).at(-6, 28, 24).row(4, v(4, 0, 0)));
    pen.add(COPPER, disc(18, 5).pitch(14).at(0, 47, 3));
    pen.add(STEEL, ball(1.6).at(0, 2.5, 16).around(12).pitch(14).at(0, 47, 3));
}

fn helmet(model: &mut Model, at: Joint, act: Act) {
    let mut pen = model.on(at);
    pen.add(IRON, facets(&[[-9, 11, 11, 0], [4, 12, 12, 0], [11, 9, 9, -1], [14, 4, 5, -1]]));
    pen.add(OCHRE, plate(5, &[[-13, 2], [13, 6], [9, 14], [-6, 16]]).bevel(1.2));
    pen.pair(BRASS, tube(8, 13, 4.4).at(5.2, 2.5, 0));
    pen.pair(act.lights(LENSES), egg(3, 3, 1.6).at(5.2, 2.5, 13));
    pen.pair(SOOT, block(11, 3.4, 5).roll(20).at(5.4, 6.6, 13));
    pen.add(SOOT, cone(v(0, -4, 8), v(0, -8, 18), 6, 4)).paint(STEEL, tube(16.5, 30, 20));
    for sign in [1.0, -1.0] {
        let hose = [v(3, -7, 14), v(11, -12, 14), v(17, -9, 5), v(15, -2, -14)];
        pipe(&mut model.on(at.side(sign)), Material::mail(0x484440), &hose, 2.6);
    }
}

fn pack(model: &mut Model, body: &Body, act: Act) {
    let mut pen = model.on(body.chest.at(0, 0, -30));
    let drum = pen.add(RUSTY, tube(-11, 11, 22).round(2).at(0, 30, 0));
    drum.paint(OCHRE, tube(-20, -9, 17).at(0, 30, 0))
        .carve(act.lights(LENSES), tube(-14, -9, 5).at(0, 30, 0));
    if matches!(act, Act::Death(2..)) {
        drum.carve(COALS, ball(19).rough(5, 7).at(6, 52, 0));
    } else {
        pen.pair(IRON, rod(v(19, 12, 2), v(23, 76, 2), 5));
        pen.pair(RUSTY, cone(v(22.6, 68, 2), v(23.2, 80, 2), 6, 7.5));
        pen.pair(COALS, egg(5.5, 2, 5.5).at(23.2, 80, 2));
    }
    // The belt of cartridges sags from the drum to the gun.
    let [from, to] = [body.chest.point(v(-22, 18, -30)), body.weapon.point(v(-7, -4, 12))];
    let slack = body.chest.direction(v(-22, -20, 0));
    let along = |share: f32| from.lerp(to, share) + slack * share * (1.0 - share) * 4.0;
    for round in 0..18 {
        let [here, next] = [round, round + 1].map(|round| along(round as f32 / 18.0));
        model.on(Joint::aimed(here, next, slack)).add(BRASS, rod(v(-5, 0, 0), v(5, 0, 0), 1.9));
    }
}

fn gun(model: &mut Model, at: Joint, act: Act) {
    let mut pen = model.on(at.at(0, -2, 0));
    pen.add(BLUED, beam(&[[-8, 6, 6, 0], [0, 9, 10, 0], [30, 9, 10, 0], [36, 7, 7, 0]]))
        .paint(OCHRE, block(30, 30, 12).at(0, 0, 16));
    pipe(&mut pen, IRON, &[v(0, 8, 16), v(0, 17, 20), v(0, 17, 32), v(0, 7, 34)], 1.7);
    let spin = if act == Act::Recover { 30 } else { 0 };
    let barrels = disc(2.3, 50).at(0, 59, 5.4).around(6).yaw(spin).pitch(90);
    let mouth = if matches!(act, Act::Aim | Act::Strike | Act::Recover) { EMBER } else { HOLLOW };
    pen.add(STEEL, barrels).paint(mouth, tube(82.5, 90, 20));
    pen.add(SOOT, tube(0, 4, 8.6).at(0, 0, 50).row(2, v(0, 0, 24)));
}
