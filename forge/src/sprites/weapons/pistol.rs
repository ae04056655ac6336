//! A heavy self-loader with a bright slide.

use super::{Act, Scene, Weapon, glove, hold};
use crate::model::*;
use crate::sprites::fire::FLAME;
use crate::sprites::materials::*;

pub const WEAPON: Weapon =
    Weapon { name: "pistol", bare: |model, at| gun(model, at, 0.0), held, frames: [1, 3, 5] };

/// `slide` is how far back the slide is.
fn gun(model: &mut Model, at: Joint, slide: f32) {
    let mut frame = model.on(at);
    frame.add(STEEL, tube(4, 18.4, 0.85)).carve(HOLLOW, tube(16, 19, 0.55));
    let side = [[-4.6, -1.5], [15.0, -1.5], [15.0, -2.8], [3.0, -3.4], [-2.4, -3.4], [-4.8, -2.0]];
    frame.add(BLUED, plate(2.9, &side).round(0.25));
    let grip = Joint::ROOT.at(0, -7.6, -1).pitch(14);
    frame.add(BLUED, block(2.6, 10.6, 5).round(0.8).placed(grip));
    frame.add(WALNUT, block(3.4, 8.4, 3.8).round(0.7).placed(grip));
    frame.add(BRASS, block(3.2, 0.8, 5.4).at(0, -5.4, 0).placed(grip));
    frame.add(BLUED, ring(1.9, 0.3).roll(90).stretched(2, 1, 1.25).at(0, -4.2, 4.4));
    frame.add(BRASS, block(3.5, 0.5, 2.4).at(0, -2, 1.6));
    frame.add(BRASS, rod(v(-1.7, -2.2, 6), v(1.7, -2.2, 6), 0.4));
    let mut hammer = model.on(at.at(0, -1.2, -3.6).pitch(-28.0 - slide * 10.0));
    hammer.add(IRON, block(0.8, 2, 0.7).at(0, 0.8, 0));
    hammer.add(IRON, rod(v(-0.5, 1.9, -0.2), v(0.5, 1.9, -0.2), 0.6));

    let mut pen = model.on(at.at(0, 0, -slide));
    let body =
        block(3.1, 3.1, 20.5).round(0.3).keep(block(3.75, 3.75, 22).roll(45).at(0, -0.25, 0));
    pen.add(Material::metal(0x8c929c), body.at(0, 0, 7))
        .carve(
            SOOT,
            block(0.5, 2.2, 0.3).pitch(12).at(1.6, -0.3, -2.2).row(7, v(0, 0, 0.7)).mirrored(),
        )
        .carve(BLUED, block(0.4, 0.7, 10).at(1.6, -0.3, 10.5).mirrored())
        .carve(SOOT, block(1, 2.2, 0.8).at(0, -0.6, -3.3))
        .carve(BRASS, block(1.6, 1.2, 3.6).at(-0.9, 1.4, 5.6));
    pen.add(BLUED, block(0.9, 0.4, 18).at(0, 1.6, 7.6));
    pen.add(BLUED, block(2.2, 1, 0.9).at(0, 1.9, -2.2).cut(block(0.7, 1, 2).at(0, 2.3, -2.2)));
    pen.pair(Material::glow(0xffd070), ball(0.17).at(0.72, 2.05, -2.65));
    pen.add(BRASS, plate(0.45, &[[15.0, 1.5], [16.8, 1.5], [16.6, 2.6], [15.8, 2.6]]));
}

fn held(scene: &mut Scene, act: Act) {
    let rest = hold(60.0, 118.0, 18.0, 74.0).yaw(7).roll(5);
    let tipped = |share: f32| rest.moved(v(-1.5, 0.6, 4) * share).turned(v(-12, 22, 38) * share);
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
        Act::Fire(0) => scene.flash(at.at(0, 0, 21), 58.0, FLAME, 1),
        Act::Fire(1) => {
            _ = scene.model.on(at.at(-4, 2.4, 6).yaw(50).pitch(30)).add(BRASS, tube(0, 2, 0.55))
        }
        _ => {}
    }
}
