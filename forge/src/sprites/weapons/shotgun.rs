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
    pen.add(Material::leather(0xa8241c), tube(1, 6, 0.98).round(0.3));
    pen.add(BRASS, tube(0, 1.6, 1.04).blend(0, tube(0, 0.3, 1.18)))
        .paint(COPPER, tube(-1, 1, 0.36));
}

fn gun(model: &mut Model, at: Joint, pump: f32) {
    let mut pen = model.on(at);
    let receiver = [[2, -5], [2, -1], [5, 1], [19, 1], [19, -5]];
    pen.add(BLUED, plate(4.4, &receiver).round(0.7))
        .carve(SOOT, block(0.22, 0.5, 10).at(-0.5, 1.7, 13).row(3, v(0.5, 0, 0)))
        .carve(SOOT, block(1.2, 4, 4).at(0, 0.6, 2.4))
        .paint(BRASS, block(6, 9, 0.8).at(0, -2, 18.6));
    pen.add(
        STEEL,
        plate(0.8, &[[3.6, -1.5], [3.6, 1.2], [0.6, 2.4], [0.4, 1.8], [2.2, 0.2], [2.2, -1.5]])
            .round(0.15),
    );
    pen.add(BRASS, block(1.6, 0.5, 8).pitch(-14).at(0, -1.5, -2.6));
    pen.add(IRON, tube(19, 58, 1.45)).carve(HOLLOW, tube(54, 60, 1));
    let slots = block(0.7, 2.6, 2).at(0, 0, 2).around(8).yaw(22.5).row(5, v(0, 4.2, 0));
    pen.add(STEEL, tube(20, 43, 1.95)).carve(SOOT, slots.pitch(90).at(0, 0, 23.4));
    pen.add(BLUED, tube(19, 54, 1.3).at(0, -3.4, 0));
    pen.add(BRASS, block(3.4, 6.8, 1.5).round(1.4).at(0, -1.7, 52));
    pen.add(BRASS, ball(0.5).at(0, 1.9, 56.5));
    pen.add(IRON, block(2.2, 1, 0.8).at(0, 2, 6.6).cut(tube(0, 9, 0.5).at(0, 2.5, 0)));
    let grooves = ring(3.05, 0.3).pitch(90).at(0, -3.6, 28.0 - pump).row(9, v(0, 0, 1.6));
    pen.add(WALNUT, tube(25.0 - pump, 44.0 - pump, 2.95).round(1.2).at(0, -3.6, 0))
        .carve(DARK_LEATHER, grooves);
    pen.add(WALNUT, limb(v(0, -3.1, 2), v(0, -6, -12), 2.5, 2.1));
    pen.add(DARK_LEATHER, block(2.5, 1.8, 10.4).round(0.6).at(3.1, -2.8, 11.6));
    for slot in 0..4 {
        shell(model, at.at(3.2, 0.7, 8.0 + slot as f32 * 2.4).pitch(90));
    }
}

fn held(scene: &mut Scene, act: Act) {
    let rest = hold(54.0, 226.0, 58.0, 66.0).roll(8);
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
        Act::Fire(0) => scene.flash(at.at(0, 0, 60), 84.0, FLAME, 5),
        Act::Fire(2) => shell(&mut scene.model, at.at(-3, 4, 14).yaw(-60).pitch(-25)),
        _ => {}
    }
}
