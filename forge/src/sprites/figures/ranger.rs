//! The player: hooded and cloaked. Only the team's cloth is green, so that its hue can be changed.

use super::mayhem::Scene;
use super::soldier::{Build, Dress, pose};
use super::{Act, wave};
use crate::model::*;
use crate::sprites::materials::*;

const TEAM: Material = Material::cloth(0x148420);

pub fn model(act: Act) -> Scene {
    let build = Build {
        shoulders: 20.0,
        stance: 16.0,
        fires_from_hip: false,
        left_hand: v(0, 1, 25),
        muzzle: v(0, 7, 50),
        flash: 25.0,
    };
    let (mut scene, body) = pose(&build, act);
    let model = &mut scene.model;
    let trousers = Material::cloth(0x54494a);
    let dress = Dress { girth: 1.04, sleeves: TEAM, trousers, boots: DARK_LEATHER, guards: IRON };
    body.dress(model, &dress);
    body.belt(model, 17.5);
    body.coat(model, [17.5, 24.0], 14, [TEAM, LEATHER]);

    let mut chest = model.on(body.chest);
    chest
        .add(LEATHER, block(30, 46, 24).taper(1.25, 1.1).round(10).at(0, 19, 0))
        .paint(DARK_LEATHER, block(70, 5, 60).roll(42).at(0, 20, 0))
        .paint(STEEL, tube(0, 30, 1.2).at(3, 6, 0).row(4, v(0, 6, 0)).mirrored());
    let mantle = lathe(&[[0, 50], [10, 49], [23, 42], [28, 30], [0, 34]]).round(1.5);
    chest.add(TEAM, mantle.stretched(1, 1, 0.62).rough(0.7, 5));
    chest.add(BRASS, ball(3).at(0, 38, 15.5));
    let billow = match act {
        Act::Walk(phase) => 11.0 + 4.0 * wave(phase * 2.0),
        Act::Death(_) => -2.0,
        _ => 6.0,
    };
    let mut cloak = model.on(body.chest.at(0, 40, -11).pitch(billow));
    for fold in [-2.0, -1.0, 0.0, 1.0, 2.0_f32] {
        let hem = v(fold * 9.5, fold.abs() * 3.0 - 88.0, fold * fold * 1.4 - 2.0);
        cloak.add(TEAM, cone(v(fold * 7.0, 0, fold.abs()), hem, 4, 6.2));
    }

    let mut head = model.on(body.head);
    let hood = egg(12, 14, 13).at(0, 1, 0).blend(5, limb(v(0, 6, -4), v(0, 4, -17), 7, 1.5));
    head.add(TEAM, hood).carve(HOLLOW, egg(8.2, 10, 10).at(0, -1, 10));
    head.add(BLUED, egg(7.4, 6, 7).at(0, -5.5, 4.5));
    head.pair(act.lights(0xe8f0ff), egg(2.4, 1.2, 2).roll(10).at(3.6, 2, 6.5));

    let mut gun = model.on(body.gun);
    gun.add(WALNUT, plate(5, &[[-22, -5], [-22, 6], [24, 5], [24, 1], [-4, -1]]).round(1.2));
    gun.add(BLUED, tube(-2, 24, 3.4).at(0, 7, 0));
    gun.add(STEEL, tube(24, 50, 3).at(0, 7, 0))
        .paint(HOLLOW, block(8, 2, 2.4).at(0, 7, 29).row(4, v(0, 0, 5)))
        .carve(HOLLOW, tube(46, 52, 1.5).at(0, 7, 0));
    gun.add(BLUED, block(16, 3, 5).at(9, 7, 18));
    scene
}
