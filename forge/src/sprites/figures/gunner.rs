//! The gunner: a yellow apron, a gas mask, a drum of rounds on his back and a rotary gun.

use super::Act;
use super::mayhem::Scene;
use super::soldier::{Build, Dress, pose};
use crate::model::*;
use crate::sprites::materials::*;

const OILSKIN: Material = Material::leather(0xb08424);

pub fn model(act: Act) -> Scene {
    let build = Build {
        shoulders: 23.0,
        stance: 19.0,
        fires_from_hip: true,
        left_hand: v(3, 10, 20),
        muzzle: v(0, -4, 62),
        flash: 30.0,
    };
    let (mut scene, body) = pose(&build, act);
    let model = &mut scene.model;
    let trousers = Material::cloth(0x54493a);
    let dress =
        Dress { girth: 1.2, sleeves: DARK_LEATHER, trousers, boots: DARK_LEATHER, guards: IRON };
    body.dress(model, &dress);
    body.belt(model, 21.0);
    body.pauldrons(model, 13.0, YELLOW_PAINT, SOOT);
    body.coat(model, [21.0, 50.0], 12, [OILSKIN, SOOT]);

    let mut chest = model.on(body.chest);
    chest
        .add(OILSKIN, block(37, 47, 29).taper(1.2, 1).round(12).at(0, 19, 0))
        .paint(DARK_LEATHER, block(5, 60, 60).at(12, 20, 0).mirrored());
    chest
        .add(IRON, block(22, 17, 6).round(2).at(0, 25, 14))
        .carve(act.lights(0x48f040), block(14, 1.8, 4).at(0, 21, 17).row(3, v(0, 4, 0)));
    let drum = Joint::ROOT.at(0, 33, -21);
    chest
        .add(YELLOW_PAINT, tube(-7, 7, 22).round(2).placed(drum))
        .paint(SOOT, tube(-9, 9, 17).cut(tube(-10, 10, 13)).placed(drum));
    chest.add(BRASS, tube(-9.5, 0, 5).placed(drum));
    chest.add(BRASS, disc(2, 10).at(0, 0, 22).around(20).pitch(90).placed(drum));
    chest.add(IRON, rod(v(17, 30, -20), v(19, 70, -20), 3.2));
    chest.add(act.lights(0x48f040), egg(3.6, 4.6, 3.6).at(19, 72, -20));

    let mut head = model.on(body.head);
    head.add(DARK_LEATHER, egg(10, 12, 11));
    let helmet = egg(12.4, 13.5, 13).at(0, 2, -0.5).cut(block(30, 20, 22).at(0, -4.5, 8));
    head.add(IRON, helmet).paint(YELLOW_PAINT, block(4.5, 40, 40));
    head.pair(BRASS, tube(6, 11.5, 4.2).yaw(16).at(2.2, 1.2, 0));
    head.pair(act.lights(0x48f040), egg(3.1, 3.1, 1.6).at(0, 0, 11.4).yaw(16).at(2.2, 1.2, 0));
    head.add(BLUED, cone(v(0, -5, 7), v(0, -9, 16), 4, 5)).paint(HOLLOW, ball(3.2).at(0, -9, 16));
    head.pair(IRON, rod(v(5, -7, 7), v(11, -10, 9), 3.6));

    let spin = match act {
        Act::Aim | Act::Recover => 30,
        _ => 0,
    };
    let mut gun = model.on(body.gun.at(0, -4, 0));
    gun.add(BLUED, tube(-8, 24, 8.5).round(2.5)).paint(YELLOW_PAINT, tube(6, 18, 10));
    gun.add(IRON, disc(2, 40).at(0, 0, 5).around(6).yaw(spin).pitch(90).at(0, 0, 42));
    gun.add(SOOT, tube(24, 58, 3.5));
    gun.add(BRASS, tube(0, 3.5, 8).at(0, 0, 34).row(2, v(0, 0, 20)));
    gun.add(IRON, ring(7, 1.5).pitch(90).at(0, 9, 20));
    if !matches!(act, Act::Death(_)) {
        let (from, to) = (body.chest.point(v(-20, 22, -21)), body.gun.point(v(-8, -6, 6)));
        for link in 0..12 {
            let along = link as f32 / 11.0;
            let sag = v(-34, -62, 0) * along * (1.0 - along);
            model.add(BRASS, tube(-4.5, 4.5, 2).yaw(60).moved(from.lerp(to, along) + sag));
        }
    }
    scene
}
