//! The heavy: crimson plate, a horned great helm and a bell-mouthed scattergun.

use super::Act;
use super::soldier::{Build, Dress, eyes, pose};
use crate::model::*;
use crate::sprites::materials::*;

const CRIMSON: Material = Material::enamel(0xbc2620);

pub fn model(act: Act) -> Model {
    let build = Build {
        shoulders: 25.0,
        stance: 18.0,
        fires_from_hip: true,
        left_hand: v(2, 0, 24),
        muzzle: v(0, 7, 54),
        flash: 28.0,
    };
    let (mut model, body) = pose(&build, act);
    let trousers = Material::cloth(0x403638);
    let dress = Dress { girth: 1.22, sleeves: MAIL, trousers, boots: IRON, guards: CRIMSON };
    body.dress(&mut model, &dress);
    body.belt(&mut model, 22.0);
    body.pauldrons(&mut model, 16.0, CRIMSON, STEEL);
    for side in &body.sides {
        model.on(side.shoulder).add(STEEL, cone(v(5, 11, 0), v(11, 23, 0), 3.8, 0.4));
        for lame in 0..3 {
            let top = 6.0 - lame as f32 * 9.0;
            let tasset = cone(v(1, top, 0), v(2, top - 11.0, 0), 13, 15.5);
            let edge = block(50, 2.4, 50).at(0, top - 10.5, 0);
            model.on(side.skirt).add(CRIMSON, tasset).paint(STEEL, edge);
        }
    }
    model.on(body.hips).add(MAIL, block(15, 34, 31).round(2).at(0, -12, 0));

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
    head.add(IRON, helm)
        .paint(CRIMSON, block(30, 12, 30).at(0, 12.5, 0))
        .carve(eyes(act, 0xff9a28), visor.blend(0, block(3, 10, 8).at(0, -2.5, 13)));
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
    model
}
