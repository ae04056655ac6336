//! A marshal's baton: black, with brass caps and a violet crystal.

use super::{Act, Scene, Weapon, glove};
use crate::model::*;
use crate::sprites::fire::HEXFIRE;
use crate::sprites::materials::*;

pub const WEAPON: Weapon = Weapon { name: "baton", bare, held, frames: [1, 4, 4] };

const CHARGED: Material = Material::glow(0xa048f8);
const SPENT: Material = Material::glossy(0x382450);
/// From the hand to the middle of the crystal.
const REACH: f32 = 20.0;

fn bare(model: &mut Model, at: Joint) {
    baton(model, at.at(0, -4, 4).pitch(90).scaled(1.5), CHARGED);
}

/// It stands along the joint's y axis.
fn baton(model: &mut Model, at: Joint, crystal: Material) {
    let mut pen = model.on(at);
    let studs = ball(0.3).at(0, 6.6, 1.5).around(7).row(4, v(0, 1.9, 0));
    pen.add(Material::glossy(0x18161e), rod(v(0, -8, 0), v(0, 15, 0), 1.5));
    pen.add(BRASS, studs);
    pen.add(BRASS, disc(1.8, 0.8).at(0, 5.2, 0));
    pen.add(BRASS, lathe(&[[0.0, -10.5], [2.2, -10.0], [2.2, -8.5], [1.6, -7.0], [0.0, -7.0]]));
    let cap = [[0.0, 13.4], [1.9, 13.4], [1.7, 14.6], [2.7, 16.2], [2.7, 17.0], [0.0, 17.0]];
    pen.add(BRASS, lathe(&cap)).paint(DAMASCENED, disc(4, 1).at(0, 15.2, 0));
    let claw = plate(0.6, &[[2.0, 16.4], [3.5, 18.0], [3.3, 20.6], [2.2, 22.0], [2.6, 19.0]]);
    pen.add(BRASS, claw.around(5));
    let stone = facets(&[[16.5, 1.2, 1.2, 0.0], [REACH, 2.3, 2.3, 0.0], [25.0, 0.1, 0.1, 0.0]]);
    pen.add(crystal, stone).paint(Material::glossy(0x582898), block(2, 30, 9).at(-1.9, 20, 0));
}

fn held(scene: &mut Scene, act: Act) {
    let (shift, lean, crystal) = match act {
        Act::Idle(_) => (v(0, 0, 0), 34, CHARGED),
        Act::Fire(0) => (v(2, 2, 8), 52, Material::flame(0xd088ff)),
        Act::Fire(1) => (v(3, 2, 10), 62, Material::flame(0xa048f8)),
        Act::Fire(2) => (v(2, 1, 6), 52, SPENT),
        Act::Fire(_) => (v(1, 0, 2), 40, CHARGED),
        Act::Reload(frame) => (v(2, -2, 0), [44, 56, 56, 44][frame], [SPENT, CHARGED][frame / 2]),
    };
    let at = Joint::ROOT.moved(v(-17, -20, 70) + shift).yaw(35).pitch(lean);
    let tip = at.at(0, REACH, 0);
    baton(&mut scene.model, at, crystal);
    glove::fist(&mut scene.model, at, [1.5, 1.5], v(-0.4, -0.75, -0.5));
    scene.model.lamp(tip.point(v(0, -4, -6)), 0xa048f8, 2.5, 22.0);
    match act {
        Act::Fire(frame @ 0..2) => {
            scene.flash(tip, [90.0, 60.0][frame], HEXFIRE, 20 + frame as u32)
        }
        Act::Reload(frame @ 1..3) => {
            glove::support(&mut scene.model, tip.at(0, -3, 0).pitch(-90), 3.0);
            scene.flash(tip, 26.0 * frame as f32, HEXFIRE, 22);
        }
        _ => {}
    }
}
