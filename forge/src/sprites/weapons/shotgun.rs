//! A pump gun with spare shells on its flank.

use super::{Act, Scene, Weapon, glove, hold, recoil};
use crate::model::*;
use crate::sprites::fire::FLAME;
use crate::sprites::materials::*;

pub const WEAPON: Weapon = Weapon { name: "shotgun", bare, held, frames: [1, 4, 4] };

fn bare(model: &mut Model, at: Joint) {
    gun(model, at, 0.0);
    butt(model, at);
}

/// A shoulder stock, which is behind the eye when the gun is held.
pub fn butt(model: &mut Model, at: Joint) {
    model.on(at).add(WALNUT, plate(4, &[[-9, -3], [-9, -7], [-30, -14], [-30, -4]]).round(1.2));
    model.on(at).add(BRASS, block(4.2, 12.5, 1.5).at(0, -9, -31));
}

/// A shell that points along z from its brass base.
pub fn shell(model: &mut Model, at: Joint) {
    let mut pen = model.on(at);
    pen.add(Material::cloth(0x701812), tube(1, 6, 0.98).round(0.3));
    pen.add(BRASS, tube(0, 1.6, 1.04).blend(0, tube(0, 0.3, 1.18)))
        .paint(COPPER, tube(-1, 1, 0.36));
}

fn gun(model: &mut Model, at: Joint, pump: f32) {
    let mut pen = model.on(at);
    let receiver = beam(&[[0.0, 1.9, 2.2, -3.2], [5.0, 2.7, 3.7, -1.9], [20.0, 2.7, 3.7, -1.9]]);
    pen.add(GUNMETAL, receiver)
        .carve(DAMASCENED, block(0.3, 3.4, 13).at(2.7, -1.7, 12.4).mirrored())
        .carve(HOLLOW, block(1.2, 4, 3).at(0, 0.8, 2.4));
    pen.add(DAMASCENED, block(2.6, 0.5, 13).bevel(0.15).at(0, 1.8, 13));
    let hammer = [[3.6, -1.5], [3.6, 1.2], [0.6, 2.4], [0.4, 1.8], [2.2, 0.2], [2.2, -1.5]];
    pen.add(BLUED, plate(0.9, &hammer).bevel(0.2));
    pen.add(BLUED, ring(0.75, 0.22).pitch(90).at(0, 3.1, 7.4));
    pen.add(BRASS, beam(&[[20.0, 2.9, 3.9, -1.9], [21.2, 2.9, 3.9, -1.9]]));
    pen.add(BLUED, beam(&[[21.0, 2.1, 2.0, 0.0], [34.0, 1.9, 1.9, 0.0]]));
    pen.add(BRASS, tube(0, 0.9, 2.1).at(0, 0, 34).row(2, v(0, 0, 15)));
    // The muzzle flares, as a blunderbuss's does.
    let bell =
        lathe(&[[0.0, 34.0], [1.7, 34.0], [1.7, 51.0], [2.2, 56.0], [3.2, 59.0], [0.0, 59.0]]);
    pen.add(GUNMETAL, bell.pitch(90))
        .paint(BRASS, tube(57.6, 60, 5))
        .carve(HOLLOW, tube(55, 60, 1.7));
    pen.add(BLUED, tube(19, 52, 1.4).at(0, -3.6, 0));
    pen.add(BRASS, block(3.6, 7, 1.5).bevel(0.5).at(0, -1.7, 49));
    pen.add(EMBER, ball(0.42).at(0, 2.6, 57));
    let grooves = ring(3.05, 0.3).pitch(90).at(0, -3.6, 28.0 - pump).row(9, v(0, 0, 1.6));
    pen.add(WALNUT, tube(25.0 - pump, 44.0 - pump, 2.95).round(1.2).at(0, -3.6, 0))
        .carve(DARK_LEATHER, grooves);
    pen.add(WALNUT, limb(v(0, -3.1, 2), v(0, -6, -12), 2.5, 2.1));
    pen.add(DARK_LEATHER, block(2.5, 1.8, 7.6).round(0.6).at(3.5, -4, 16));
    for slot in 0..3 {
        shell(model, at.at(3.6, -0.8, 13.6 + slot as f32 * 2.4).pitch(90));
    }
}

fn held(scene: &mut Scene, act: Act) {
    let rest = hold(58.0, 246.0, 58.0, 68.0).roll(10);
    let (at, pump) = match act {
        Act::Idle(_) => (rest, 0.0),
        Act::Fire(frame) => [
            (recoil(rest, 0.5), 0.0),
            (recoil(rest, 1.8), 0.0),
            (rest.turned(v(-1, 6, 20)), 9.0),
            (rest.turned(v(-1, 2, 7)), 2.0),
        ][frame],
        Act::Reload(frame) => {
            let share = [0.6, 1.0, 1.05, 0.5][frame];
            (rest.at(0, share, 5.0 * share).turned(v(0, 7, 40) * share), 0.0)
        }
    };
    let model = &mut scene.model;
    gun(model, at, pump);
    glove::trigger_hand(model, at.at(0, 0, -5).pitch(25), 2.6);
    if let Act::Reload(frame @ 0..3) = act {
        let round = at.moved([v(9, -6, 16), v(4.4, -7.5, 15), v(1, -6.4, 14)][frame]).pitch(-22);
        shell(model, round);
        glove::carrying(model, round.at(0, -1, -3.6).pitch(70).yaw(40), [0.9, 1.0]);
    } else {
        glove::support(model, at.at(0, -3.8, 33.0 - pump), 2.9);
    }
    match act {
        Act::Fire(0) => scene.flash(at.at(0, 0, 60), 104.0, FLAME, 5),
        Act::Fire(1) => scene.smoke(at.at(0, 0, 62), 64.0, 0.4),
        Act::Fire(2) => shell(&mut scene.model, at.at(-3, 4, 14).yaw(-60).pitch(-25)),
        _ => {}
    }
}
