//! The rifleman: a wide kettle hat, a bright cuirass and a blue coat.

use super::Act;
use super::mayhem::Scene;
use super::soldier::{Build, Dress, pose};
use crate::model::*;
use crate::sprites::materials::*;

const BLUE: Material = Material::cloth(0x3058ac);
const LINEN: Material = Material::cloth(0xc8bc9c);

pub fn model(act: Act) -> Scene {
    let build = Build {
        shoulders: 22.0,
        stance: 17.0,
        fires_from_hip: false,
        left_hand: v(0, 1, 27),
        muzzle: v(0, 7, 62),
        flash: 25.0,
    };
    let (mut scene, body) = pose(&build, act);
    let model = &mut scene.model;
    let trousers = Material::cloth(0x48444c);
    let dress = Dress { girth: 1.08, sleeves: BLUE, trousers, boots: DARK_LEATHER, guards: STEEL };
    body.dress(model, &dress);
    body.belt(model, 18.5);
    body.pauldrons(model, 13.0, Material::enamel(0x345cb4), STEEL);
    body.coat(model, [18.5, 38.0], 24, [BLUE, LINEN]);
    model.on(body.hips).add(MAIL, block(20, 24, 27).round(5).at(0, -7, 1));

    let mut chest = model.on(body.chest);
    chest.add(BLUE, block(31, 46, 20).taper(1.2, 1.05).round(9).at(0, 18, -1));
    let half = egg(23, 20, 17).at(-3, 26, 1).blend(6, egg(17, 14, 13.5).at(-1, 9, 1));
    chest
        .add(STEEL, half.mirrored())
        .paint(BLUE, block(90, 8, 60).roll(-42).at(0, 23, 0))
        .paint(BRASS, block(60, 3, 60).at(0, 41, 0))
        .carve(SOOT, ring(17, 1.2).stretched(1, 1, 0.92).at(0, 6, 1));
    let lamp = act.lights(0x48a0ff);
    chest.add(BRASS, tube(14, 18.6, 5.6).at(0, 33, 0));
    chest.add(lamp, egg(4.2, 4.2, 2.4).at(0, 33, 18.4));
    chest.add(lamp, egg(3.4, 4.4, 2.4).at(0, 24, -22));
    chest.add(LEATHER, block(24, 22, 10).round(3).at(0, 23, -17));
    chest.pair(DARK_LEATHER, block(3, 23, 11).at(6.5, 23, -17.2));
    chest.add(LINEN, rod(v(-15, 38, -17), v(15, 38, -17), 5).round(2));

    let mut head = model.on(body.head);
    head.add(IRON, egg(9.6, 12, 10.4).blend(3, block(7, 12, 7).yaw(45).at(0, -5, 6)))
        .carve(HOLLOW, block(17, 5, 9).at(0, 0.6, 10))
        .paint(HOLLOW, block(1.2, 5, 12).at(-3, -7, 10).row(3, v(3, 0, 0)));
    head.pair(act.lights(0xffc840), egg(3.1, 1.8, 2).roll(16).at(4.2, 0.6, 8));
    let hat = Joint::ROOT.at(0, 6.5, 0).pitch(-7);
    let brim = lathe(&[[0, 2], [11, 1], [18, -2], [11, 0], [0, 0]]).round(0.7);
    head.add(STEEL, brim.placed(hat));
    head.add(STEEL, egg(11, 11, 11.6).cut(block(30, 20, 30).at(0, -10, 0)).placed(hat))
        .paint(BRASS, block(30, 3, 30).at(0, 3, 0).placed(hat));
    head.add(STEEL, egg(1.3, 13, 12).cut(block(30, 20, 30).at(0, -6, 0)).placed(hat));

    let mut rifle = model.on(body.gun);
    let stock = [[-24, -6], [-24, 6], [-6, 4], [44, 5], [44, 2], [4, -1], [-5, -2]];
    rifle.add(WALNUT, plate(5, &stock).round(1.2));
    rifle.add(IRON, tube(0, 60, 2).at(0, 7, 0));
    rifle.add(BLUED, block(6, 7, 20).at(0, 6.5, 9));
    rifle.add(BLUED, block(4, 11, 7).pitch(-10).at(0, -3, 14));
    rifle.add(BRASS, block(6.2, 9, 2.5).at(0, 5, 34).row(2, v(0, 0, 9)));
    rifle.add(STEEL, tube(55, 62, 3).at(0, 7, 0)).carve(HOLLOW, tube(58, 64, 1.6).at(0, 7, 0));
    scene
}
