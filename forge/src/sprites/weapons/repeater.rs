//! A machine carbine with a pierced jacket, fed from the side.

use super::{Act, Scene, Weapon, glove, hold, recoil};
use crate::model::*;
use crate::sprites::fire::FLAME;
use crate::sprites::materials::*;

pub const WEAPON: Weapon = Weapon { name: "repeater", bare, held, frames: [1, 3, 4] };

fn bare(model: &mut Model, at: Joint) {
    gun(model, at, 0.0);
    magazine(model, well(at));
    let butt = [[-4, -2], [-4, -6], [-24, -12], [-24, -2]];
    model.on(at).add(WALNUT, plate(3.6, &butt).round(1));
}

fn well(gun: Joint) -> Joint {
    gun.at(2, 0, 15).roll(-26).yaw(-6)
}

fn gun(model: &mut Model, at: Joint, bolt: f32) {
    let mut pen = model.on(at);
    let receiver = [[-5.0, 1.8, 1.8, -0.6], [-2.0, 2.6, 2.7, -0.2], [23.0, 2.6, 2.7, -0.2]];
    pen.add(CAST_BRONZE, beam(&receiver))
        .carve(HOLLOW, block(0.8, 2, 10).at(0, 2.6, 8).roll(-42))
        .carve(DAMASCENED, block(0.3, 1.9, 10).at(2.6, -0.4, 5).mirrored());
    pen.add(Material::knurled(0x606068), tube(-6.6, -4, 1.7).at(0, -0.6, 0));
    pen.add(DAMASCENED, block(2.6, 0.6, 14).bevel(0.2).at(0, 2.5, 14));
    let vents = rod(v(0, 0, 1), v(0, 0, 3), 0.74).around(8).row(6, v(0, 3, 0));
    pen.add(COALS, tube(23, 45, 1.5));
    pen.add(GUNMETAL, tube(23, 45, 2.4)).carve(SOOT, vents.pitch(90).at(0, 0, 26.5));
    pen.add(BRASS, tube(0, 1.2, 2.8).at(0, 0, 22.6).row(2, v(0, 0, 21.6)));
    pen.add(BLUED, cone(v(0, 0, 45), v(0, 0, 50), 1.3, 2)).carve(HOLLOW, tube(46, 52, 1));
    pen.add(BLUED, ring(1.1, 0.22).pitch(90).at(0, 3.6, 44.6));
    pen.add(EMBER, block(0.3, 1.2, 0.5).at(0, 3.1, 44.6));
    let ears = plate(0.5, &[[0.0, 2.2], [4.6, 2.2], [2.0, 4.2], [0.6, 4.2]]).bevel(0.12);
    pen.pair(GUNMETAL, ears.at(1.1, 0, 0));
    pen.add(BRASS, rod(v(-1.7, 3.2, 1.6), v(1.7, 3.2, 1.6), 0.5));
    let stock = [[-9, -2], [33, -2], [35, -3], [32, -5], [6, -6], [-9, -7]];
    pen.add(WALNUT, plate(5.8, &stock).bevel(0.9));
    pen.add(BRASS, rod(v(-3, -4, 4), v(3, -4, 4), 0.5).row(2, v(0, 0, 8)));
    pen.add(WALNUT, block(3.2, 10, 4.4).round(1.2).pitch(14).at(0, -10, -1));
    let knob = limb(v(0, 2, 0), v(0, 3.6, 0), 0.35, 0.35).blend(0.3, ball(0.75).at(0, 4, 0));
    pen.add(STEEL, knob.roll(-42).at(0, 0, 12.5 - bolt));
    model
        .on(well(at))
        .add(GUNMETAL, block(4.4, 3, 5.2).bevel(0.5).at(1.4, 0, 0))
        .paint(BRASS, block(0.7, 5, 7).at(3.3, 0, 0));
}

fn magazine(model: &mut Model, at: Joint) {
    let mut pen = model.on(at);
    pen.add(BLUED, block(11, 2, 4).bevel(0.3).at(6, 0, 0))
        .carve(SOOT, block(6, 0.5, 0.6).at(7.4, 1, -0.8).row(2, v(0, 0, 1.6)))
        .carve(BRASS, tube(-3, -1.7, 0.42).at(5.4, 0, 0).row(4, v(1.5, 0, 0)));
    pen.add(BRASS, block(0.7, 2.4, 4.4).at(11.6, 0, 0));
    pen.add(BRASS, limb(v(0.3, 0, -1.3), v(0.3, 0, 1.3), 0.55, 0.45));
}

fn held(scene: &mut Scene, act: Act) {
    let rest = hold(62.0, 232.0, 48.0, 76.0).roll(4);
    let (at, bolt) = match act {
        Act::Idle(_) => (rest, 0.0),
        Act::Fire(frame) => (recoil(rest, [0.35, 0.6, 0.2][frame]), [2.0, 8.0, 4.0][frame]),
        Act::Reload(frame) => {
            let share = [0.6, 1.0, 1.0, 0.6][frame];
            (rest.turned(v(1, 4, 18) * share), 8.0)
        }
    };
    let model = &mut scene.model;
    gun(model, at, bolt);
    glove::trigger_hand(model, at, 5.5);
    if let Act::Reload(frame) = act {
        let out = [v(2, 0, 0), v(5, -4, 0), v(4, -1, 0), v(0, 0, 0)][frame];
        let clip = well(at).moved(out).roll(out.y * 5.0);
        magazine(model, clip);
        glove::support(model, clip.at(8.5, 0, 0).yaw(75).roll(28), 1.5);
    } else {
        magazine(model, well(at));
        glove::support(model, at.at(0, -1.8, 30), 2.5);
    }
    if let Act::Fire(frame @ 0..2) = act {
        scene.flash(at.at(0, 0, 51), [82.0, 54.0][frame], FLAME, 2 + frame as u32);
    }
}
