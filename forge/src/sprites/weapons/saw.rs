//! A chain saw with a red cowl.

use super::{Act, Scene, Weapon, glove, hold};
use crate::model::*;
use crate::sprites::fire;
use crate::sprites::materials::*;

pub const WEAPON: Weapon =
    Weapon { name: "saw", bare: |model, at| saw(model, at, 0.0), held, frames: [2, 3, 1] };

const PITCH: f32 = 3.2;
const TIP: f32 = 52.0;

/// `chain` is how far the teeth have moved, in links.
fn saw(model: &mut Model, at: Joint, chain: f32) {
    let mut pen = model.on(at);
    let cowl = [
        [-1.0, 4.2, 4.6, -3.0],
        [4.0, 5.6, 6.6, -1.4],
        [15.0, 5.6, 6.6, -1.4],
        [20.0, 4.0, 5.0, -2.4],
    ];
    pen.add(Material::machined(0x6c1812).rusted(0.4), beam(&cowl))
        .paint(SOOT, block(20, 5, 30).at(0, -7, 10))
        .paint(BLUED, block(6.6, 9, 30).at(0, 3, 10))
        .carve(COALS, block(4.6, 1.8, 0.8).at(0, 5.4, 6).row(5, v(0, 0, 1.8)))
        .carve(HOLLOW, block(0.7, 3, 1.6).at(-2.2, -2.6, -1).row(4, v(1.5, 0, 0)));
    pen.add(BLUED, block(9, 0.5, 6).bevel(0.2).at(0, -1, 20).row(4, v(0, 1.2, 0)));
    pen.pair(STEEL, ball(0.42).at(4.2, 3.6, 5).row(4, v(0, 0, 3)));
    let spokes = block(0.7, 2, 2.2).at(0, 1, 2.6).around(12).roll(-90).at(6.3, -1.4, 9.5);
    pen.add(GUNMETAL, rod(v(5, -1.4, 9.5), v(7, -1.4, 9.5), 4.6).round(0.7)).carve(HOLLOW, spokes);
    pen.add(BRASS, egg(0.7, 1.2, 1.2).at(7, -1.4, 9.5));
    pen.add(Material::knurled(0xa48244), rod(v(1.6, 2, 2.4), v(1.6, 4.4, 1), 1.2));
    pen.add(IRON, block(2.4, 7, 0.5).at(-6.4, 0, 5).row(8, v(0, 0, 1.3)));
    let hoop = [v(7.4, -7, 15), v(8.6, 4, 15), v(5.4, 7.6, 13), v(-5, 7.6, 13), v(-7, 2, 13)];
    for ends in hoop.windows(2) {
        pen.add(Material::knurled(0x383638), limb(ends[0], ends[1], 0.9, 0.9));
    }
    pen.add(SOOT, limb(v(0, -1, -1), v(0, -6, -11), 1.7, 1.7));

    let bar = |radius: f32, width: f32| {
        block(width, radius * 2.0, TIP - 16.0)
            .round(0.1)
            .at(0, 0, (TIP + 16.0) / 2.0)
            .blend(0, rod(v(-width / 2.0, 0, TIP), v(width / 2.0, 0, TIP), radius))
    };
    pen.add(Material::machined(0x6c6e74).rusted(0.55), bar(3.5, 1.0))
        .carve(SOOT, block(3, 1, 5).round(0.45).at(0, 0, 28).row(3, v(0, 0, 7.5)))
        .paint(BRASS, rod(v(-2, 0, TIP), v(2, 0, TIP), 0.9))
        .paint(BLOOD, egg(5, 3, 13).rough(2.6, 0.8).at(0, -3.6, TIP - 6.0));
    pen.add(SOOT, bar(4.2, 0.7));
    let tooth = || plate(1.3, &[[-1.1, 3.8], [1.0, 3.8], [1.7, 6.0], [-0.2, 4.9]]).bevel(0.3);
    let row = tooth().at(0, 0, 18.0 + chain * PITCH).row(11, v(0, 0, PITCH));
    pen.add(STEEL, row.clone());
    pen.add(STEEL, row.at(0, 0, -35).pitch(180).at(0, 0, 35));
    for link in 0..4 {
        pen.add(STEEL, tooth().pitch((link as f32 + chain) * 45.0 + 10.0).at(0, 0, TIP));
    }
}

fn held(scene: &mut Scene, act: Act) {
    let rest = hold(80.0, 290.0, 55.0, 92.0).yaw(3).roll(12);
    let (at, chain) = match act {
        Act::Idle(frame) => (rest.at(0, frame as f32 * 0.2, 0), frame as f32 * 0.5),
        Act::Fire(frame) => {
            let shake = [v(1.6, -0.8, 4), v(2.4, -0.4, 7), v(1.2, -1.0, 6)][frame];
            (rest.moved(shake).roll(shake.y * 4.0), frame as f32 / 3.0)
        }
        // It has no magazine, unless a config gives it one.
        Act::Reload(_) => (rest.turned(v(4, 5, 12)), 0.0),
    };
    let model = &mut scene.model;
    saw(model, at, chain);
    glove::trigger_hand(model, at.at(0, 1, -4).pitch(45), 2.0);
    let grip = at.at(8.2, 0, 15).roll(-4).side(-1.0);
    glove::fist(model, grip, [1.1, 1.1], v(0.3, -0.85, -0.45));
    if let Act::Fire(frame) = act {
        let tip = scene.camera.locate(at.point(v(0, -1, TIP)));
        scene.paint(&fire::spray(tip, 120.0, 0.6, 20 + frame as u32));
        scene.model.lamp(at.point(v(6, 2, TIP)), FIRELIGHT, 2.0, 36.0);
    }
}
