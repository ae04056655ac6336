//! A heavy self-loader with an inlaid slide and a ported muzzle.

use super::{Act, Scene, Weapon, glove, hold};
use crate::model::*;
use crate::sprites::fire::FLAME;
use crate::sprites::materials::*;

pub const WEAPON: Weapon =
    Weapon { name: "pistol", bare: |model, at| gun(model, at, 0.0), held, frames: [1, 3, 5] };

/// `slide` is how far back the slide is.
fn gun(model: &mut Model, at: Joint, slide: f32) {
    let mut frame = model.on(at);
    frame.add(STEEL, tube(4, 18, 0.85));
    frame
        .add(BLUED, beam(&[[15.0, 1.7, 2.4, -0.7], [19.4, 1.7, 2.4, -0.7], [20.6, 1.4, 1.5, 0.1]]))
        .carve(HOLLOW, block(5, 1.5, 0.6).pitch(-18).at(0, 0.5, 16.3).row(3, v(0, 0, 1.25)))
        .carve(HOLLOW, tube(18, 22, 0.6));
    frame.add(BLUED, plate(0.5, &[[17.6, 1.5], [19.8, 1.5], [19.6, 2.7], [18.8, 2.7]]));
    frame.add(EMBER, ball(0.24).at(0, 2.5, 18.5));
    let side = [[-4.8, -1.5], [15.0, -1.5], [15.0, -3.2], [3.0, -3.8], [-2.4, -3.8], [-5.4, -2.2]];
    frame
        .add(BLUED, plate(3.1, &side).bevel(0.35))
        .carve(SOOT, block(0.4, 0.8, 0.7).at(1.55, -2.5, 8.4).row(5, v(0, 0, 1.3)));
    let grip = Joint::ROOT.at(0, -7.6, -1).pitch(14);
    frame.add(BLUED, block(2.6, 10.6, 5).round(0.8).placed(grip));
    frame.add(GRIP, block(3.4, 8.4, 3.8).round(0.7).placed(grip));
    frame.add(BRASS, block(3.2, 0.8, 5.4).at(0, -5.4, 0).placed(grip));
    frame.add(BLUED, ring(1.9, 0.3).roll(90).stretched(2, 1, 1.25).at(0, -4.2, 4.4));
    frame.add(STEEL, block(3.7, 0.6, 3.2).bevel(0.2).at(0, -2.2, 2.6));
    frame.add(BRASS, rod(v(-1.7, -2.2, 6), v(1.7, -2.2, 6), 0.4));
    let mut hammer = model.on(at.at(0, -1.2, -3.6).pitch(-28.0 - slide * 10.0));
    hammer.add(IRON, block(0.8, 2, 0.7).at(0, 0.8, 0));
    hammer.add(STEEL, ring(0.55, 0.22).roll(90).stretched(2, 1, 1).at(0, 2.1, -0.2));

    let mut pen = model.on(at.at(0, 0, -slide));
    let grooves = block(0.6, 2.3, 0.34).pitch(14).at(1.7, -0.3, -2.0).row(6, v(0, 0, 0.75));
    let inlay = block(0.3, 1.7, 10.6).at(1.72, -0.25, 8.6);
    pen.add(
        GUNMETAL,
        beam(&[[-3.6, 1.4, 1.3, -0.3], [-2.6, 1.7, 1.7, 0.0], [14.8, 1.7, 1.7, 0.0]]),
    )
    .carve(HOLLOW, grooves.mirrored())
    .carve(DAMASCENED, inlay.mirrored())
    .carve(HOLLOW, block(1, 2.2, 1).at(0, -0.6, -3.4))
    .carve(BRASS, block(1.6, 1.2, 3.6).at(-1, 1.5, 5.6));
    pen.add(BLUED, block(1.1, 0.6, 15).bevel(0.15).at(0, 1.8, 7.2))
        .carve(HOLLOW, block(2, 0.34, 1.2).at(0, 1.8, 4).row(5, v(0, 0, 2.2)));
    let notch = block(0.7, 1, 3).at(0, 2.5, -1.6);
    pen.add(BLUED, block(2.2, 1.2, 1.6).bevel(0.2).at(0, 2, -1.6).cut(notch));
    pen.pair(EMBER, ball(0.19).at(0.7, 2.2, -2.4));
}

fn held(scene: &mut Scene, act: Act) {
    let rest = hold(64.0, 132.0, 20.0, 72.0).yaw(9).roll(7);
    let tipped = |share: f32| rest.moved(v(-4.2, -1.2, 8) * share).turned(v(-7, 14, 34) * share);
    let (at, slide) = match act {
        Act::Idle(_) => (rest, 0.0),
        Act::Fire(frame) => {
            let (kick, slide) = [(0.2, 1.0), (1.0, 3.6), (0.45, 0.0)][frame];
            (rest.at(0, -0.3 * kick, -1.6 * kick).pitch(-10.0 * kick), slide)
        }
        Act::Reload(frame) => {
            let (share, slide) =
                [(0.6, 3.6), (1.0, 3.6), (1.0, 3.6), (1.12, 3.6), (0.4, 0.0)][frame];
            (tipped(share), slide)
        }
    };
    let model = &mut scene.model;
    gun(model, at, slide);
    glove::trigger_hand(model, at, 3.5);
    if !matches!(act, Act::Reload(0..4)) {
        let cupped = at.at(0.4, -9.2, 0.4).pitch(22).side(-1.0);
        glove::fist(model, cupped, [3.0, 3.6], v(0.5, -0.7, -0.5));
    }
    if let Act::Reload(frame @ 0..4) = act {
        let (out, aside) = [(5.0, 0.0), (8.0, 7.0), (6.5, 1.0), (0.5, 0.0)][frame];
        let clip = at.at(0, -7.6, -1).pitch(14).at(aside, aside * 0.6 - out, 0);
        model
            .on(clip)
            .add(IRON, block(2, 10.6, 3.6))
            .paint(BRASS, rod(v(-2, -2, 0), v(2, -2, 0), 0.4).row(5, v(0, 1.4, 0)));
        model.on(clip).add(BRASS, limb(v(0, 5.6, -1.1), v(0, 5.6, 1.1), 0.6, 0.5));
        if frame > 0 {
            glove::carrying(model, clip.at(0, -5, 0), [1.1, 1.9]);
        }
    }
    match act {
        Act::Fire(0) => scene.flash(at.at(0, 0, 23), 74.0, FLAME, 1),
        Act::Fire(1) => {
            _ = scene.model.on(at.at(-4, 2.4, 6).yaw(50).pitch(30)).add(BRASS, tube(0, 2, 0.55))
        }
        Act::Fire(_) => scene.smoke(at.at(0, 0, 24), 44.0, 0.6),
        _ => {}
    }
}
