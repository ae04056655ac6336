//! A ten-shot revolver with a brass frame. It is reloaded by changing its cylinder.

use super::{Act, Scene, Weapon, glove, hold};
use crate::model::*;
use crate::sprites::fire::FLAME;
use crate::sprites::materials::*;

pub const WEAPON: Weapon = Weapon { name: "pistol", bare, held, frames: [1, 3, 5] };

const CHAMBERS: u32 = 10;
/// The hammer's angle, in degrees.
const COCKED: f32 = -34.0;
const FALLEN: f32 = 8.0;

fn bare(model: &mut Model, at: Joint) {
    gun(model, at, COCKED);
    cylinder(model, arbor(at));
}

/// The back of the cylinder, on its axis.
fn arbor(gun: Joint) -> Joint {
    gun.at(0, -1.7, 1.4)
}

fn gun(model: &mut Model, at: Joint, hammer: f32) {
    let mut pen = model.on(at);
    pen.add(BLUED, beam(&[[7.0, 1.25, 1.25, 0.0], [23.0, 1.1, 1.1, 0.0]]))
        .paint(DAMASCENED, tube(7, 13, 3))
        .paint(BRASS, tube(0, 0.5, 3).at(0, 0, 13).row(2, v(0, 0, 8.8)))
        .carve(HOLLOW, tube(20, 24, 0.6));
    pen.add(BRASS, plate(0.4, &[[20.2, 1.0], [22.2, 1.0], [21.9, 2.0], [21.2, 2.0]]));
    pen.add(EMBER, ball(0.22).at(0, 1.9, 21.2));
    let lug = [[7.0, 0.0], [12.5, 0.0], [12.5, -2.6], [9.5, -3.2], [8.5, -5.2], [7.0, -5.2]];
    pen.add(DAMASCENED, plate(1.9, &lug).bevel(0.3));
    pen.add(STEEL, limb(v(0, -2, 12), v(0, -1.7, 21), 0.6, 0.4));
    pen.add(STEEL, rod(v(-1.3, -1.8, 9), v(1.3, -1.8, 9), 0.45));
    let frame = [
        [1.2, 0.8],
        [1.2, -4.5],
        [7.4, -4.5],
        [7.4, -5.4],
        [-2.8, -5.4],
        [-3.4, -2.8],
        [-1.2, -0.4],
    ];
    pen.add(CAST_BRONZE, plate(2.2, &frame).bevel(0.4))
        .carve(HOLLOW, block(0.9, 4, 5).at(0, 0, -1));
    pen.add(
        CAST_BRONZE,
        egg(2.2, 2.2, 1.5).at(0, -1.7, 1.2).keep(block(9, 9, 3).at(0, -1.7, -0.3)),
    );
    pen.pair(STEEL, ball(0.35).at(1.1, -4.2, -1).row(2, v(0, -0.5, 2.6)));
    pen.add(BRASS, ring(1.7, 0.25).roll(90).stretched(2, 1, 1.25).at(0, -6.4, 3.2));
    let grip = limb(v(0, -4.4, -2), v(0, -11.4, -3.8), 1.6, 2.3).stretched(0.85, 1, 1);
    pen.add(WALNUT, grip).paint(BRASS, block(9, 3, 9).at(0, -13.2, -4));
    let spur =
        [[-0.7, 0.0], [0.7, 0.0], [0.7, 2.4], [1.7, 3.2], [0.2, 3.9], [-1.9, 5.2], [-0.7, 3.0]];
    model.on(at.at(0, -2.4, -1).pitch(hammer)).add(GUNMETAL, plate(0.85, &spur).bevel(0.15));
}

fn cylinder(model: &mut Model, at: Joint) {
    let round = |shape: Shape| shape.around(CHAMBERS).pitch(90);
    let mut pen = model.on(at);
    pen.add(GUNMETAL, tube(0.7, 5.5, 2.75))
        .paint(DAMASCENED, tube(1.1, 2.4, 4))
        .carve(SOOT, round(limb(v(0, 3.2, 2.95), v(0, 6, 2.95), 0.55, 0.55)));
    pen.add(BLUED, tube(0, 1, 1.6));
    pen.add(COPPER, round(disc(0.4, 1).at(0, 0.4, 2.1)));
}

fn held(scene: &mut Scene, act: Act) {
    let rest = hold(60.0, 138.0, 23.0, 66.0).yaw(11).roll(5);
    let tipped = |share: f32| rest.moved(v(-3, -1.2, 6) * share).turned(v(-9, 14, 24) * share);
    // The cylinder turns by one chamber as the hammer is drawn back.
    let (at, hammer, turn) = match act {
        Act::Idle(_) => (rest, COCKED, 0),
        Act::Fire(frame) => {
            let (kick, hammer, turn) =
                [(0.2, FALLEN, 0), (1.0, FALLEN, 0), (0.45, -16.0, 18)][frame];
            (rest.at(0, -0.3 * kick, -1.6 * kick).pitch(-10.0 * kick), hammer, turn)
        }
        Act::Reload(frame) => (tipped([0.6, 1.0, 1.0, 1.1, 0.4][frame]), -16.0, frame * 9),
    };
    let model = &mut scene.model;
    gun(model, at, hammer);
    glove::trigger_hand(model, at.at(0, 0, -1.6), 4.4);
    let out = match act {
        Act::Reload(frame) => {
            [v(1.5, 0, 0), v(7, -6, 0), v(5, -1.5, 0), v(0.6, 0, 0), v(0, 0, 0)][frame]
        }
        _ => v(0, 0, 0),
    };
    let drum = arbor(at).moved(out);
    cylinder(model, drum.roll(turn as f32));
    if matches!(act, Act::Reload(0..4)) {
        glove::support(model, drum.at(0.6, -0.6, 4).roll(-25), 2.8);
    }
    match act {
        Act::Fire(0) => scene.flash(at.at(0, 0, 26), 74.0, FLAME, 1),
        Act::Fire(frame) => scene.smoke(at.at(0, 0, 27), 48.0, frame as f32 * 0.3),
        _ => {}
    }
}
