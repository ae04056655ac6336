//! The watcher: a hovering ball of iron and verdigris, with one furnace eye and a ring of blades.

use super::mayhem::Scene;
use super::{Act, wave};
use crate::model::*;
use crate::sprites::materials::*;

const VERDIGRIS: Material = Material::enamel(0x30847c);

pub fn model(act: Act) -> Scene {
    // The height, the turn, how wide the lids are and how far the blades are spread.
    let (height, turn, lids, spread) = match act {
        Act::Idle => (122.0, v(0, 0, 0), 30.0, 0.0),
        Act::Walk(phase) => {
            let turn = v(7, 0, 4.0 * wave(phase + 0.25));
            (122.0 + 3.0 * wave(phase), turn, 30.0, 8.0 * wave(phase + 0.1) - 8.0)
        }
        Act::Ready => (125.0, v(-6, 0, 0), 14.0, 14.0),
        Act::Aim => (127.0, v(-3, 0, 0), 52.0, 30.0),
        Act::Strike => (124.0, v(4, 0, 0), 52.0, 38.0),
        Act::Recover => (125.0, v(-14, 0, 0), 24.0, 8.0),
        Act::Pain => (126.0, v(-16, 18, 16), 8.0, -20.0),
        Act::Death(frame) => [
            (128.0, v(-18, -10, -14), 55.0, 30.0),
            (122.0, v(-8, 16, 20), 55.0, 10.0),
            (100.0, v(8, 24, 38), 40.0, -10.0),
            (66.0, v(14, 20, 52), 30.0, -20.0),
            (30.0, v(10, 2, 64), 24.0, -30.0),
            (28.0, v(0, -8, 72), 22.0, -36.0),
            (18.0, v(-6, -14, 68), 18.0, -44.0),
        ][frame],
    };
    let core = Joint::ROOT.at(0, height, 0).turned(turn);
    let mut scene = Scene::default();
    let model = &mut scene.model;
    hull(model, core, act, lids);
    let sway = if let Act::Walk(phase) = act { 14.0 + 9.0 * wave(phase - 0.2) } else { 0.0 };
    for sign in [1.0, -1.0] {
        for (angle, length) in [(38.0, 1.0), (82.0, 0.8), (122.0, 0.66)] {
            let root = core.side(sign).roll(-angle).at(0, 31, -8).pitch(spread - 30.0);
            let mut blade = model.on(root.yaw(62).scaled(length));
            blade.add(COPPER, rod(v(-5, 2, 0), v(5, 2, 0), 6.5));
            let edge = [[-6, 2], [6, 2], [8, 14], [-5, 42], [-3, 16]];
            blade.add(STEEL, plate(4, &edge).round(1.2));
        }
        let mut arm = core.side(sign).at(17, -27, 8).pitch(180.0 + sway - spread).roll(-14);
        for (length, curl) in [(17, 24), (14, 30)] {
            model.on(arm).add(IRON, rod(v(0, 0, 0), v(0, length, 0), 2.8));
            model.on(arm).add(COPPER, ball(4.2).at(0, length, 0));
            arm = arm.at(0, length, 0).roll(curl).pitch(-12);
        }
        model.on(arm).pair(STEEL, limb(v(1.5, 0, 0), v(4, 13, 0), 2.4, 0.4));
    }
    if act.alight() {
        let jet = limb(v(0, -43, -3), v(0, -64.0 - sway * 0.3, -3), 6.5, 0.6).rough(1.2, 4);
        model.on(core).add(Material::flame(0x40a8ff), jet);
    }
    match act {
        Act::Aim => model.lamp(core.point(v(0, 0, 52)), FIRELIGHT, 3.0, 70.0),
        Act::Strike => scene.muzzle_flash(core.at(0, 0, 34), 36.0),
        Act::Pain => scene.sparks(core.point(v(-14, 14, 30)), 44.0),
        Act::Death(frame) => scene.wreck(core.origin(), 64.0, frame, VERDIGRIS),
        _ => {}
    }
    scene
}

fn hull(model: &mut Model, core: Joint, act: Act, lids: f32) {
    let mut hull = model.on(core);
    let seams = block(2.2, 90, 30).at(0, 0, 30).around(8).yaw(22.5).pitch(90);
    hull.add(act.lights(0x28e0c0), ball(if act.alight() { 34 } else { 25 }).cut(tube(10, 40, 23)));
    let shell = hull.add(VERDIGRIS, ball(35).cut(seams).cut(tube(10, 40, 23)));
    if !act.alight() {
        // The blast tears a hole in the side that ends uppermost.
        shell.carve(SOOT, ball(22).rough(6, 8).at(32, 6, 10));
    }
    hull.add(COPPER, ring(24, 3.2).pitch(90).at(0, 0, 26));
    hull.add(COPPER, disc(36, 6).pitch(90).at(0, 0, -6));
    hull.add(STEEL, ball(1.9).at(0, 0, 31).around(16).pitch(90).at(0, 0, 16));
    hull.add(IRON, tube(-40, -26, 15))
        .carve(act.lights(0xff7020), block(19, 2.6, 6).at(0, -6, -40).row(3, v(0, 6, 0)));
    hull.add(IRON, cone(v(0, -30, -3), v(0, -43, -3), 13, 8.5))
        .paint(COPPER, block(40, 4, 40).at(0, -41, 0));
    hull.add(COPPER, cone(v(0, 33, 0), v(0, 52, -3), 5, 0.5));

    let mut eye = model.on(core.at(0, 0, 17));
    let dead = Material::glossy(0x30201c);
    let [white, iris] =
        [0xff4410, 0xffb030].map(|hue| if act.alight() { act.lights(hue) } else { dead });
    eye.add(white, ball(20.5))
        .paint(iris, tube(0, 30, 11))
        .paint(HOLLOW, egg(if act == Act::Aim { 0.1 } else { 3.0 }, 10, 12).at(0, 0, 20));
    for sign in [1.0, -1.0] {
        let lid = ball(22.5).keep(block(50, 25, 50).at(0, sign * 12.5, 0));
        let open = Joint::ROOT.pitch(-sign * lids + 6.0);
        eye.add(IRON, lid.placed(open)).paint(STEEL, block(50, 5, 50).placed(open));
    }
}
