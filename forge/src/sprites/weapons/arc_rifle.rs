//! Copper coils round a glowing core, with two prongs and a jar for a magazine.

use super::{Act, Scene, Weapon, glove, hold, recoil};
use crate::model::*;
use crate::sprites::fire::LIGHTNING;
use crate::sprites::materials::*;

pub const WEAPON: Weapon = Weapon { name: "arc_rifle", bare, held, frames: [1, 3, 4] };

const PORCELAIN: Material = Material::enamel(0xa89c80);
const SPENT: Material = Material::glossy(0x24384c);

fn bare(model: &mut Model, at: Joint) {
    gun(model, at, ARC);
    jar(model, socket(at), ARC);
    super::shotgun::butt(model, at.at(0, 2, 6));
}

fn socket(gun: Joint) -> Joint {
    gun.at(4.9, 0.6, 5)
}

fn gun(model: &mut Model, at: Joint, charge: Material) {
    let mut pen = model.on(at);
    let case = [
        [-1.0, 2.6, 3.0, -2.6],
        [4.0, 3.5, 4.4, -1.5],
        [17.0, 3.5, 4.4, -1.5],
        [20.0, 2.8, 3.4, -1.0],
    ];
    pen.add(BLUED, beam(&case))
        .carve(charge, block(3, 1, 0.7).at(0, 3.1, 9.4).row(5, v(0, 0, 1.6)))
        .paint(DAMASCENED, block(9, 12, 2).at(0, 0, 6.8));
    pen.pair(STEEL, ball(0.32).at(2.5, 2.3, 9.4).row(4, v(0, 0, 2.1)));
    pen.add(WALNUT, limb(v(0, -2.6, 0), v(0, -4, -10), 2.7, 2.2));
    pen.add(BRASS, tube(-2.2, -0.6, 2.95).at(0, -2.8, 0));
    let dial = Joint::ROOT.at(0, 2.7, 2.4).pitch(-40);
    pen.add(BRASS, disc(1.9, 2).placed(dial))
        .carve(PORCELAIN, disc(1.55, 1).at(0, 1.2, 0).placed(dial));
    pen.add(SOOT, block(0.12, 0.2, 0.4).at(0, 0.7, 1.3).around(12).placed(dial));
    pen.add(RED_PAINT, block(0.25, 0.2, 1.6).at(0, 0.8, 0.6).yaw(-35).placed(dial));
    pen.add(SOOT, ball(0.35).at(0, 0.8, 0).placed(dial));
    pen.add(charge, tube(19, 42, 1.7));
    for turn in [-62, 0, 62] {
        let rail = plate(
            0.9,
            &[[19.0, 2.0], [20.0, 3.9], [40.0, 3.6], [44.0, 2.0], [39.0, 2.9], [22.0, 3.0]],
        );
        pen.add(GUNMETAL, rail.bevel(0.2).roll(turn));
    }
    for coil in 0..4 {
        let (z, radius) = (22.0 + coil as f32 * 5.4, 2.9 - coil as f32 * 0.1);
        pen.add(COPPER, ring(radius, 0.36).pitch(90).at(0, 0, z).row(2, v(0, 0, 0.7)));
    }
    pen.add(BLUED, tube(0, 0.9, 2.8).round(0.4).at(0, 0, 42).row(3, v(0, 0, 1.5)));
    pen.pair(STEEL, panel(1.4, &[[2, 38], [5, 42], [5, 50], [3, 57], [3, 46]]).pitch(90));
    pen.pair(charge, ball(0.6).at(3, 0, 56.5));
    pen.add(IRON, block(4, 2.4, 26).at(0, -4.6, 31));
    pen.add(WALNUT, block(5, 3, 13).round(1.2).at(0, -5.8, 29));
    pen.add(WALNUT, block(3.2, 10, 4.4).round(1.2).pitch(14).at(0, -10, -1));
    pen.add(BRASS, tube(15.4, 17.6, 2.1).at(4.9, 0.6, 0));
    pen.add(COPPER, limb(v(4.9, 0.6, 17), v(3, 0, 22), 0.5, 0.5));
}

fn jar(model: &mut Model, at: Joint, charge: Material) {
    let mut pen = model.on(at);
    pen.add(charge, tube(1, 10, 1.6));
    pen.add(GUNMETAL, tube(0, 1.8, 2).round(0.4).row(2, v(0, 0, 8.6)))
        .paint(COPPER, tube(-1, 1, 0.9));
    pen.add(IRON, disc(0.3, 8).at(0, 0, 1.8).around(7).pitch(90).at(0, 0, 5));
}

fn held(scene: &mut Scene, act: Act) {
    let rest = hold(62.0, 240.0, 56.0, 70.0).roll(4);
    let (at, charge) = match act {
        Act::Idle(_) => (rest, ARC),
        Act::Fire(frame) => (
            recoil(rest, [0.3, 0.6, 0.2][frame]),
            Material::flame([0xc0f0ff, 0x88dcff, 0x2478d8][frame]),
        ),
        Act::Reload(frame) => {
            let share = [0.6, 1.0, 1.0, 0.6][frame];
            (rest.turned(v(0, 8, 20) * share), if frame < 3 { SPENT } else { ARC })
        }
    };
    let model = &mut scene.model;
    gun(model, at, charge);
    glove::trigger_hand(model, at, 5.5);
    if let Act::Reload(frame) = act {
        let place = socket(at).moved([v(1, 1, -1), v(6, -4, 0), v(4, 1.4, 0), v(0, 0, 0)][frame]);
        jar(model, place, if frame < 2 { SPENT } else { ARC });
        glove::support(model, place.at(0.4, 0, 6).roll(-22), 1.8);
    } else {
        jar(model, socket(at), charge);
        glove::support(model, at.at(0.6, -4.4, 31), 2.8);
        model.lamp(at.point(v(6, 5, 24)), 0x2890ff, 3.0, 24.0);
    }
    if let Act::Fire(frame @ 0..2) = act {
        scene.flash(at.at(0, 0, 57), [80.0, 54.0][frame], LIGHTNING, 12 + frame as u32);
    }
}
