//! A bronze hand cannon that takes its rockets through a hatch on top.

use super::{Act, Scene, Weapon, glove, hold, recoil};
use crate::model::*;
use crate::sprites::fire::FLAME;
use crate::sprites::materials::*;
use crate::sprites::parts::spike;

pub const WEAPON: Weapon =
    Weapon { name: "launcher", bare: |model, at| gun(model, at, 0.0), held, frames: [1, 3, 4] };

/// A rocket 17 long that points along z from its tail.
pub fn rocket(model: &mut Model, at: Joint) {
    let mut pen = model.on(at);
    pen.add(STEEL, tube(0, 10, 2))
        .carve(SOOT, tube(-1, 1, 1.3))
        .paint(YELLOW_PAINT, tube(7.4, 8.6, 3));
    pen.add(RED_PAINT, egg(2.6, 2.6, 5.4).at(0, 0, 11.6));
    pen.add(BRASS, block(0.4, 3.4, 1.6).at(0, 0, 2.5).around(4).yaw(45).pitch(90).at(0, 0, 1.6));
}

/// `hatch` is how far it is open, in degrees.
fn gun(model: &mut Model, at: Joint, hatch: f32) {
    let opening = || block(6.6, 6, 17).round(0.5).at(0, 3.6, 12);
    let mut pen = model.on(at);
    pen.add(CAST_BRONZE, tube(-4, 40, 4.7))
        .paint(DAMASCENED, tube(25, 33, 7))
        .carve(SOOT, opening());
    for z in [1.6, 22.4, 35.0] {
        pen.add(BLUED, tube(z - 1.2, z + 1.2, 5.3).round(0.6));
        pen.add(BRASS, ball(0.45).at(0, 0, 5.3).around(14).pitch(90).at(0, 0, z));
    }
    pen.add(CAST_BRONZE, egg(5, 5, 3.4).at(0, 0, -4).blend(1.5, ball(1.9).at(0, 0, -9)));
    pen.add(BRASS, ring(5, 0.6).pitch(90).at(0, 0, -3.6));
    pen.add(BRASS, disc(1.3, 1).at(0, 4.8, -1.4)).carve(COALS, disc(0.8, 1).at(0, 5.5, -1.4));
    let bell =
        lathe(&[[0.0, 38.0], [4.7, 38.0], [5.2, 44.0], [7.0, 49.0], [7.0, 50.5], [0.0, 50.5]]);
    pen.add(CAST_BRONZE, bell.pitch(90)).carve(HOLLOW, tube(43, 52, 4.6));
    pen.add(BRASS, ring(7, 0.7).pitch(90).at(0, 0, 50));
    pen.add(BRASS, spike(v(0, 7, 49.5), v(0, 9.4, 49.5), 0.7));
    // A slow match, coiled along the side.
    pen.add(ROPE, limb(v(5, 0, 3), v(5, -1.5, 21), 0.55, 0.55).rough(0.12, 0.4));
    pen.add(
        STEEL,
        plate(0.6, &[[0.0, -1.0], [1.2, -1.0], [2.0, 3.0], [-0.6, 5.6], [0.8, 3.0]]).at(4.6, 0, 0),
    );
    pen.add(EMBER, ball(0.55).at(4.4, 5.6, -0.8));
    pen.add(WALNUT, block(6, 4, 38).round(1.4).at(0, -4.2, 16));
    pen.add(WALNUT, block(3.2, 10, 4.4).round(1.2).pitch(14).at(0, -9, 0));
    pen.add(WALNUT, limb(v(3, -3.6, 29), v(8.6, -11, 29), 1.7, 1.7));

    let mut lid = model.on(at.at(-3.4, 3.4, 0).roll(hatch).at(3.4, -3.4, 0));
    lid.add(DAMASCENED, tube(0, 24, 5).cut(tube(-1, 25, 4.3)).keep(opening()));
    lid.add(BRASS, limb(v(3, 4.4, 9), v(3, 4.4, 15), 0.5, 0.5));
}

fn held(scene: &mut Scene, act: Act) {
    let rest = hold(76.0, 240.0, 49.0, 104.0);
    let (at, hatch) = match act {
        Act::Idle(_) => (rest, 0.0),
        Act::Fire(frame) => (recoil(rest, [0.6, 2.0, 0.9][frame]), 0.0),
        Act::Reload(frame) => {
            let (share, hatch) = [(0.5, 50.0), (1.0, 110.0), (1.0, 110.0), (0.7, 90.0)][frame];
            (rest.at(0, -share, 0).turned(v(0, 6, -22) * share), hatch)
        }
    };
    let model = &mut scene.model;
    gun(model, at, hatch);
    glove::trigger_hand(model, at, 4.6);
    if let Act::Reload(frame @ 1..) = act {
        let round = at.moved([v(12, 3, 8), v(4, 7, 5), v(0.5, 3.4, 4)][frame - 1]);
        rocket(model, round);
        glove::support(model, round.at(0.4, 0, 6).roll(frame as f32 * 8.0 - 16.0), 2.0);
    } else {
        glove::carrying(model, at.at(6.4, -8, 29).roll(37), [1.7, 1.7]);
    }
    if let Act::Fire(frame @ 0..2) = act {
        scene.flash(at.at(0, 1, 52), [116.0, 80.0][frame], FLAME, 9 + frame as u32);
    } else if act == Act::Fire(2) {
        scene.smoke(at.at(0, 2, 56), 84.0, 0.5);
    }
}
