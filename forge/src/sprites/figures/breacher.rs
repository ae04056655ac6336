//! The heavy: crimson plate, a horned great helm and a bell-mouthed scattergun.

use super::Act;
use super::mayhem::Scene;
use super::soldier::{Build, Dress, pose};
use crate::model::*;
use crate::sprites::materials::*;

const CRIMSON: Material = Material::enamel(0xa02820);

pub fn model(act: Act) -> Scene {
    let build = Build {
        shoulders: 25.0,
        stance: 20.0,
        fires_from_hip: true,
        left_hand: v(2, 0, 24),
        muzzle: v(0, 7, 54),
        flash: 33.0,
    };
    let (mut scene, body) = pose(&build, act);
    let model = &mut scene.model;
    let trousers = Material::cloth(0x403638);
    let dress = Dress { girth: 1.3, sleeves: MAIL, trousers, boots: IRON, guards: CRIMSON };
    body.dress(model, &dress);
    body.belt(model, 22.0);
    body.pauldrons(model, 16.0, CRIMSON, STEEL);
    for side in &body.sides {
        model
            .on(side.shoulder)
            .add(act.lights(0xff4818), ball(3.4).at(4, 4.5, 13.4).row(2, v(0, 0, -26.8)));
        model.on(side.shoulder).add(STEEL, cone(v(5, 11, 0), v(11, 23, 0), 3.8, 0.4));
        for lame in [0.0, 1.0, 2.0] {
            let tasset = block(20.0 - lame * 2.0, 12, 5).round(2).pitch(-16);
            let place = side.skirt.at(1, 2.0 - lame * 9.0, 0).yaw(48).at(0, 0, 13.5 + lame * 1.2);
            model.on(place).add(CRIMSON, tasset).paint(IRON, block(30, 3, 30).at(0, -5.5, 0));
        }
    }
    body.coat(model, [20.0, 27.0], 8, [MAIL, BRASS]);

    let mut chest = model.on(body.chest);
    chest.add(IRON, disc(19.5, 5.5).round(2).stretched(1, 1, 0.82).row(3, v(0, 5, 0)));
    chest.add(CRIMSON, egg(27, 20, 19.5).at(-2.5, 27, 0.5).mirrored());
    chest.add(STEEL, cone(v(0, 40, 1), v(0, 49, 2), 13, 15.5).cut(disc(13, 12).at(0, 50, 2)));
    let strap = Joint::ROOT.at(0, 26, 0.5).roll(36);
    chest.add(DARK_LEATHER, disc(24, 7).stretched(1, 1, 0.85).placed(strap));
    chest.add(BRASS, disc(2, 9).at(0, 0, 24).around(22).stretched(1, 1, 0.87).placed(strap));

    let mut head = model.on(body.head.at(0, 1, 1));
    let helm = lathe(&[[0, 15], [8, 13], [11, 6], [11, -11], [0, -11]]).round(0.8);
    let visor = block(9, 3.2, 12).roll(12).at(4.5, 2.5, 13).mirrored();
    head.add(BLUED, helm)
        .paint(CRIMSON, block(30, 12, 30).at(0, 12.5, 0))
        .carve(act.lights(0xff7018), visor.blend(0, block(3, 10, 8).at(0, -2.5, 13)));
    let horn = limb(v(10, 7, 0), v(19, 10, 2), 4, 3.2)
        .blend(1, limb(v(19, 10, 2), v(21, 23, 5), 3.2, 0.6));
    head.pair(BONE, horn);
    head.pair(BRASS, rod(v(9, 6.7, 0), v(13, 8, 1), 4.8));

    let mut gun = model.on(body.gun);
    gun.add(WALNUT, plate(6, &[[-20, -8], [-20, 3], [0, 6], [34, 5], [34, 0], [0, -1]]).round(1.4));
    gun.add(BLUED, block(8, 10, 18).at(0, 6, 7));
    let barrel = [[0, 0], [4, 0], [4, 26], [5, 34], [8, 40], [0, 40]];
    gun.add(BRASS, lathe(&barrel).round(0.5).pitch(90).at(0, 7, 14))
        .carve(HOLLOW, cone(v(0, 7, 44), v(0, 7, 56), 2, 7));
    gun.add(IRON, tube(0, 3, 5.6).at(0, 6.5, 20).row(2, v(0, 0, 12)));
    scene
}
