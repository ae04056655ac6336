//! The brute: a horned great helm, red plate, a slab of a shield and a blunderbuss in one fist.

use glam::Vec3A;

use super::Act;
use super::falls::THROWN;
use super::harness::Harness;
use super::mayhem::Scene;
use super::soldier::{Body, Build, Gait, LeftHand, held};
use crate::model::*;
use crate::sprites::materials::*;
use crate::sprites::parts::{chain, horn, rag, skull, spike};

const RED: Material = Material::enamel(0x842018).rusted(0.3);
const SKIN: Material = Material::flesh(0x8c6c5c);
const EYES: u32 = 0xff9020;

pub fn model(act: Act) -> Scene {
    // He swings the shield aside to shoot.
    let shield_hand = match act {
        Act::Aim | Act::Strike | Act::Recover | Act::Pain => v(50, 14, 8),
        _ => v(30, 12, 30),
    };
    let build = Build {
        shoulders: 27.0,
        stance: 23.0,
        hunch: 14.0,
        carried: held(v(-40, 92, 12), 4, 34),
        aimed: v(-22, 118, 34),
        left_hand: LeftHand::Free(shield_hand),
        muzzle: v(0, 7, 50),
        flash: 36.0,
        // A charge with the head down.
        gait: Gait { stride: 33.0, lift: 17.0, sink: 4.4, sway: 3.5, twist: 20.0, lean: 10.0 },
        fall: &THROWN,
    };
    let (mut scene, body) = build.scene(act);
    let model = &mut scene.model;
    Harness {
        girth: 1.28,
        sleeves: SKIN,
        trousers: DARK_LEATHER,
        plate: IRON,
        joints: RED,
        spikes: 8.0,
    }
    .put_on(model, &body);
    body.belt(model, 20.0);
    body.tassets(model, 21.0, RED);
    for x in [-4, 4] {
        let ends = [v(x, 5, 17), v(x, -44, 19)].map(|end| body.hips.point(end));
        rag(model, Material::cloth(0x701c18), ends, body.hips.direction(Vec3A::Z), 6.0, x);
    }
    for side in &body.sides {
        let top = side.pauldron(model, 16.0, RED, IRON);
        for z in [-0.45, 0.45] {
            model.on(top).add(STEEL, spike(v(0.2, 0.4, z), v(0.5, 1.5, z * 1.5), 0.22));
        }
    }
    chest(model, body.chest, act);
    helm(model, body.head.at(0, -1, 2), act);
    shield(model, &body, act);
    blunderbuss(model, body.weapon);
    scene
}

fn chest(model: &mut Model, at: Joint, act: Act) {
    let mut pen = model.on(at);
    pen.add(MAIL, egg(19, 20, 15).at(0, 6, 0));
    pen.add(RED, keel(&[[14, 19, 16, 1], [30, 26, 21, 0], [42, 24, 17, -1], [49, 15, 11, -2]]))
        .carve(act.lights(EYES), block(2.2, 12, 8).at(-6, 32, -22).row(4, v(4, 0, 0)))
        .paint(SOOT, block(70, 1.6, 60).at(0, 27, 0).roll(14).mirrored());
    pen.add(IRON, keel(&[[1, 19, 17, 2], [8, 17, 15, 2]]).row(2, v(0, 7, 0)));
    pen.add(IRON, facets(&[[42, 14, 14, 3], [50, 16, 16, 4]]));
    for sign in [1, -1] {
        chain(model, at.point(v(20 * sign, 40, 14)), at.point(v(0, 22, 21)), 5.5);
    }
    skull(model, at.at(0, 24, 19).scaled(0.62), BONE, HOLLOW);
}

fn helm(model: &mut Model, at: Joint, act: Act) {
    let slit = block(9, 3, 12).roll(13).at(4.4, 2, 10).mirrored();
    model
        .on(at)
        .add(IRON, keel(&[[-12, 8, 9, 3], [-4, 10, 12, 1], [7, 10, 12, 0], [13, 6, 7, 0]]))
        .paint(RED, block(30, 10, 30).at(0, 10, 0))
        .carve(act.lights(EYES), slit.blend(0, block(2.6, 12, 8).at(0, -4, 12)));
    for sign in [1.0, -1.0] {
        let path = [v(8, 5, 0), v(17, 6, 1), v(23, 12, 4), v(23, 20, 8), v(19, 26, 11)];
        horn(&mut model.on(at.side(sign)), BONE, &path, 4.4);
    }
}

fn shield(model: &mut Model, body: &Body, act: Act) {
    let hand = body.sides[0].forearm.point(v(0, 25, 0));
    let turn = match act {
        Act::Idle | Act::Walk(_) | Act::Ready => 24,
        _ => 62,
    };
    let [up, ahead] = [v(0, 1, -0.2), Vec3A::Z].map(|axis| body.chest.direction(axis));
    let mut pen = model.on(Joint::aimed(hand, hand + up, ahead).yaw(turn).at(0, -8, 9));
    let half = [[-1, -46], [17, -32], [20, 26], [12, 26], [9, 32], [-1, 32]];
    pen.add(IRON, panel(5, &half).yaw(14).mirrored());
    let field = panel(5, &[[-1, -39], [14, -29], [16, 22], [-1, 22]]).at(0, 0, 1).yaw(14);
    let chevrons = block(60, 5, 30).roll(38).at(0, -30, 0).row(2, v(0, 13, 0));
    pen.add(RED, field.mirrored()).paint(Material::enamel(0xb8a888), chevrons.mirrored());
    pen.add(STEEL, spike(v(0, 8, 2), v(0, 8, 20), 6));
    pen.pair(STEEL, ball(1.7).at(16.5, -26, -1).row(4, v(0.7, 16, 0)));
}

fn blunderbuss(model: &mut Model, at: Joint) {
    let mut pen = model.on(at);
    pen.add(WALNUT, plate(7, &[[-12, -9], [-12, 2], [-2, 7], [28, 5], [28, -1], [2, -3]]).bevel(2));
    pen.add(BLUED, tube(2, 40, 4.6).at(0, 7, 0));
    pen.add(STEEL, tube(0, 3, 5.6).at(0, 7, 6).row(3, v(0, 0, 11)));
    pen.add(BRASS, cone(v(0, 7, 36), v(0, 7, 50), 4.8, 9.5))
        .carve(HOLLOW, cone(v(0, 7, 42), v(0, 7, 52), 4, 8));
}
