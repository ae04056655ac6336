//! The player: a hood and a torn cloak over light plate. All that is green takes his colour.

use glam::Vec3A;

use super::Act;
use super::falls::SPUN;
use super::harness::Harness;
use super::mayhem::Scene;
use super::soldier::{Build, Gait, LeftHand, held};
use crate::model::*;
use crate::sprites::materials::*;
use crate::sprites::parts::{rag, spike};

const GREEN: Material = Material::cloth(0x307834);

/// To the top of his head, in centimetres.
pub const STANDS: f32 = 180.0;

pub fn model(act: Act) -> Scene {
    let (mut scene, hand) = unarmed(act);
    carbine(&mut scene.model, hand);
    scene
}

/// Also returns where a weapon goes.
pub fn unarmed(act: Act) -> (Scene, Joint) {
    let build = Build {
        shoulders: 21.0,
        stance: 19.0,
        hunch: 6.0,
        carried: held(v(-17, 114, 20), 44, 20),
        aimed: v(-10, 131, 24),
        left_hand: LeftHand::OnWeapon(v(0, 0, 24)),
        muzzle: v(0, 7, 52),
        flash: 24.0,
        // A run.
        gait: Gait { stride: 36.0, lift: 30.0, sink: 4.0, sway: 1.0, twist: 15.0, lean: 12.0 },
        fall: &SPUN,
    };
    let (mut scene, body) = build.scene(act);
    let model = &mut scene.model;
    Harness {
        girth: 1.0,
        sleeves: GREEN,
        trousers: DARK_LEATHER,
        plate: IRON,
        joints: STEEL,
        spikes: 0.0,
    }
    .put_on(model, &body);
    body.belt(model, 16.5);
    body.coat(model, [16.5, 46.0], 33, GREEN);
    body.cloak(model, [28.0, 116.0], GREEN, act);
    body.sides[0].pauldron(model, 13.0, IRON, BRASS);

    let mut chest = model.on(body.chest);
    chest
        .add(LEATHER, keel(&[[-2, 14, 12, 0], [28, 19, 16, 0], [44, 17, 11, 0]]))
        .paint(DARK_LEATHER, block(90, 6, 60).roll(40).at(0, 20, 0).mirrored());
    chest.add(BRASS, block(7, 7, 4).bevel(1.5).roll(45).at(0, 20, 15));
    for angle in (0..360).step_by(24) {
        let out = Joint::ROOT.yaw(angle).direction(Vec3A::Z);
        let ends = [out * 8.0 + v(0, 53, 0), out * v(31, 0, 21) + v(0, 31, 0)];
        let facing = body.chest.direction(out + Vec3A::Y);
        rag(model, GREEN, ends.map(|end| body.chest.point(end)), facing, 7.0, angle);
    }
    for x in [-3, 3] {
        let ends = [v(x, 4, 13), v(x, -38, 17)].map(|end| body.hips.point(end));
        rag(model, GREEN, ends, body.hips.direction(Vec3A::Z), 5.0, x);
    }
    head(model, body.head, act);
    (scene, body.weapon)
}

fn head(model: &mut Model, at: Joint, act: Act) {
    let mut pen = model.on(at);
    let hood = keel(&[[-10, 9, 9, 0], [1, 12, 14, -1], [9, 10, 15, 0], [15, 3, 7, -2]]);
    let opening = keel(&[[-12, 5, 12, 14], [2, 8, 12, 14], [9, 1, 12, 14]]);
    pen.add(GREEN, hood).carve(HOLLOW, opening);
    pen.add(GREEN, spike(v(0, 8, -9), v(0, -8, -25), 6));
    pen.add(STEEL, keel(&[[-10, 3, 3, 7], [-2, 7, 7, 4], [0, 7, 7, 4]]))
        .paint(HOLLOW, block(1, 5, 30).at(2, -5, 0).mirrored());
    pen.pair(act.lights(0xffe8d0), egg(2.3, 1.1, 2).roll(14).at(3.4, 2.2, 7));
}

fn carbine(model: &mut Model, at: Joint) {
    let mut pen = model.on(at);
    pen.add(WALNUT, plate(5, &[[-22, -6], [-22, 7], [0, 7], [0, 0], [-6, 0]]).bevel(1.2));
    pen.add(BLUED, beam(&[[-2, 3, 5, 5], [24, 4, 5, 5], [28, 3, 4, 6]]));
    pen.add(IRON, tube(26, 52, 3.2).at(0, 7, 0))
        .carve(HOLLOW, rod(v(-5, 7, 31), v(5, 7, 31), 1.3).row(4, v(0, 0, 5)))
        .carve(HOLLOW, tube(48, 54, 1.8).at(0, 7, 0));
    pen.add(BRASS, rod(v(-3, -4, 15), v(3, -4, 15), 7));
}
