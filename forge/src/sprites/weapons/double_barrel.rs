//! A hammer gun with two barrels, which breaks open to load.

use super::shotgun::{butt, shell};
use super::{Act, Scene, Weapon, glove, hold, recoil};
use crate::model::*;
use crate::sprites::fire::FLAME;
use crate::sprites::materials::*;

pub const WEAPON: Weapon = Weapon { name: "double_barrel", bare, held, frames: [1, 3, 5] };

/// From the middle to each bore.
const BORE: f32 = 1.75;

fn bare(model: &mut Model, at: Joint) {
    gun(model, at, 0.0, true);
    butt(model, at);
}

/// Open and loaded, as no other gun lies.
pub fn broken_open(model: &mut Model, at: Joint) {
    let breech = gun(model, at, 42.0, true);
    for x in [BORE, -BORE] {
        shell(model, breech.at(x, 0, -4.5));
    }
    butt(model, at);
}

/// Returns the joint of the barrels, at the breech.
fn gun(model: &mut Model, at: Joint, open: f32, cocked: bool) -> Joint {
    let mut pen = model.on(at);
    let action = [[-1, -6], [-1, -2], [5, 0], [10, 1], [10, -2], [17, -2], [16, -5]];
    pen.add(GUNMETAL, plate(7.2, &action).bevel(0.9))
        .carve(DAMASCENED, block(0.3, 2.6, 9).at(3.6, -2.9, 6).mirrored());
    pen.pair(GUNMETAL, egg(1.95, 1.95, 3).at(BORE, 0, 10).keep(block(9, 9, 4).at(0, 0, 8)));
    pen.add(BLUED, block(1.6, 0.6, 11).bevel(0.2).pitch(-15).at(0, 0, 3.6));
    pen.add(BLUED, limb(v(0, 1.7, 7.6), v(-open * 0.06, 0.9, 2.4), 0.6, 0.45));
    pen.add(WALNUT, limb(v(0, -3, 1), v(0, -6, -12), 2.8, 2.1));
    for sign in [1.0, -1.0] {
        let mut hammer =
            model.on(at.side(sign).at(2.7, -1.4, 5.4).pitch(if cocked { -24 } else { 20 }));
        let shape =
            [[-0.6, 0.0], [0.6, 0.0], [0.4, 2.0], [1.4, 2.8], [0.0, 3.2], [-1.6, 4.2], [-0.6, 2.4]];
        hammer.add(GUNMETAL, plate(0.9, &shape).bevel(0.2));
        hammer.add(BRASS, rod(v(-0.3, 0, 0), v(0.7, 0, 0), 0.75));
    }

    let barrels = at.at(0, -3.4, 15).pitch(open).at(0, 3.4, -5);
    let mut pen = model.on(barrels);
    for x in [BORE, -BORE] {
        let chamber = beam(&[[0.0, 1.9, 2.1, 0.0], [11.0, 1.9, 2.1, 0.0], [13.0, 1.6, 1.7, 0.0]]);
        pen.add(DAMASCENED, chamber.at(x, 0, 0)).carve(HOLLOW, tube(-1, 14, 1.15).at(x, 0, 0));
        pen.add(BLUED, cone(v(x, 0, 12), v(x, 0, 42), 1.75, 1.85))
            .paint(STEEL, tube(40.5, 43, 6))
            .carve(HOLLOW, tube(-1, 44, 1.15).at(x, 0, 0));
    }
    pen.add(GUNMETAL, block(1, 1.2, 41.6).at(0, 1.5, 21));
    pen.add(GUNMETAL, block(7.8, 4.2, 2).bevel(1).at(0, 0, 36));
    pen.add(EMBER, ball(0.42).at(0, 2.4, 40.6));
    pen.add(WALNUT, block(7, 3.8, 22).taper(1.18, 1).round(1.5).at(0, -2.3, 17));
    pen.add(BRASS, block(7.7, 4, 1.2).round(1.4).at(0, -1.9, 27.4));
    barrels
}

fn held(scene: &mut Scene, act: Act) {
    let rest = hold(56.0, 240.0, 52.0, 70.0).roll(-4);
    let (at, open) = match act {
        Act::Idle(_) => (rest, 0.0),
        Act::Fire(frame) => (recoil(rest, [0.6, 2.4, 1.1][frame]), 0.0),
        Act::Reload(frame) => {
            let (share, open) =
                [(0.5, 14.0), (1.0, 36.0), (1.0, 36.0), (1.0, 36.0), (0.5, 18.0)][frame];
            (rest.at(1.5 * share, 0, 4.0 * share).turned(v(-16, 14, -10) * share), open)
        }
    };
    let model = &mut scene.model;
    let barrels = gun(model, at, open, matches!(act, Act::Idle(_) | Act::Reload(4..)));
    glove::trigger_hand(model, at.at(0, 0, -3).pitch(25), 2.6);
    let shells = match act {
        Act::Reload(1) => barrels.at(-3, 1.4, -7).pitch(24).roll(20),
        Act::Reload(2) => barrels.at(5, -1.5, -6).yaw(-16),
        Act::Reload(3) => barrels.at(0, 0, -3.6),
        _ => barrels.at(0, 0, -0.2),
    };
    if open > 0.0 {
        shell(model, shells.at(BORE, 0, 0));
        shell(model, shells.at(-BORE, 0, 0));
    }
    match act {
        Act::Reload(2 | 3) => glove::support(model, shells.at(BORE + 0.8, -0.4, 0).pitch(-20), 1.6),
        _ => glove::support(model, barrels.at(0.8, -2.4, 18), 3.0),
    }
    match act {
        Act::Fire(0) => scene.flash(barrels.at(0, 0, 44), 116.0, FLAME, 6),
        Act::Fire(frame) => scene.smoke(barrels.at(0, 0, 46), 72.0, frame as f32 * 0.35),
        _ => {}
    }
}
