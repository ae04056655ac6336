//! The watcher: one furnace eye in a hovering shell of green bronze, with scythes for wings.

use super::mayhem::Scene;
use super::{Act, SIGNS, wave};
use crate::model::*;
use crate::sprites::fire::FLAME;
use crate::sprites::materials::*;
use crate::sprites::parts::{horn, spike};

const VERDIGRIS: Material = Material::enamel(0x2c6c64).rusted(0.4).inlaid(0xb07c4c);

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
    shell(model, core, act, spread);
    eye(model, core.at(0, 0, 15), act, lids);
    let sway = if let Act::Walk(phase) = act { 10.0 + 8.0 * wave(phase - 0.2) } else { 0.0 };
    for sign in SIGNS {
        scythes(model, core.side(sign), spread);
        tentacle(model, core.side(sign).at(15, -24, 8).roll(12), sway - spread * 0.4, 7);
        tentacle(model, core.side(sign).at(8, -26, -12), sway + 8.0, 9);
    }
    match act {
        Act::Aim => scene.flare(core.point(v(0, 0, 40)), 17.0, FLAME),
        Act::Strike => scene.muzzle_flash(core.at(0, 0, 34), 36.0),
        Act::Pain => scene.sparks(core.point(v(-14, 14, 30)), 44.0),
        Act::Death(frame) => scene.wreck(core.origin(), 64.0, frame, VERDIGRIS),
        _ => {}
    }
    scene
}

/// Eight plates round the works, which open like a flower before it fires.
fn shell(model: &mut Model, core: Joint, act: Act, spread: f32) {
    let mut pen = model.on(core);
    pen.add(if act.alight() { Material::coals(0x20d0b0) } else { SOOT }, ball(25).at(0, 0, -4));
    pen.add(IRON, ring(20, 4).pitch(90).at(0, 0, 21));
    pen.add(STEEL, spike(v(0, 0, 22), v(0, 14, 18), 3).around(8).pitch(90).at(0, 0, 23));
    pen.add(IRON, beam(&[[-46, 6, 6, 0], [-36, 13, 13, 0], [-24, 15, 15, 0]]))
        .carve(act.lights(0x30e0c0), tube(-50, -43, 4.4));
    for plate in (0..8).filter(|plate| act.alight() || plate % 3 != 0) {
        let hinge =
            core.roll(plate as f32 * 45.0 + 22.5).at(0, 20, -26).pitch(-spread.max(0.0) * 0.3);
        let mut pen = model.on(hinge);
        pen.add(VERDIGRIS, beam(&[[-6, 5, 3, -4], [10, 11, 4, 7], [30, 12, 4, 10], [46, 7, 3, 4]]));
        pen.add(IRON, spike(v(0, 11, 24), v(0, 24, 14), 3.4));
    }
}

fn eye(model: &mut Model, at: Joint, act: Act, lids: f32) {
    let mut pen = model.on(at);
    let [white, iris] = match act.alight() {
        true => [Material::coals(0xe03008), act.lights(0xffa828)],
        false => [Material::glossy(0x30201c); 2],
    };
    pen.add(white, ball(18))
        .paint(iris, tube(0, 30, 9))
        .paint(HOLLOW, egg(2.4, 9, 12).at(0, 0, 18));
    // The upper lid is in two halves, which frown.
    let lid = |sign: f32| ball(20).keep(block(50, 25, 50).at(0, sign * 12.5, 0));
    pen.add(BLUED, lid(1.0).pitch(8.0 - lids).roll(20).mirrored());
    pen.add(BLUED, lid(-1.0).pitch(lids + 8.0));
}

fn scythes(model: &mut Model, side: Joint, spread: f32) {
    for (angle, size) in [(62.0, 1.0), (104.0, 0.78)] {
        let root = side.roll(spread * 0.5 - angle).at(0, 28, -8).yaw(-24).scaled(size);
        let mut pen = model.on(root);
        pen.add(COPPER, tube(-6, 6, 6).at(0, 4, 0));
        pen.add(IRON, block(6, 22, 6).bevel(1.5).roll(14).at(-3, 15, 0));
        pen.add(COPPER, tube(-4, 4, 4.6).at(-6, 26, 0));
        let blade =
            [[-20, 24], [-6, 35], [14, 38], [32, 32], [46, 18], [28, 26], [12, 28], [-2, 22]];
        pen.add(IRON, panel(4, &blade)).paint(BLOOD, ball(12).rough(4, 3).at(44, 18, 0));
    }
}

fn tentacle(model: &mut Model, root: Joint, trail: f32, links: i32) {
    let mut at = root.pitch(180.0 + trail);
    for link in 0..links {
        let girth = 4.2 - link as f32 * 0.25;
        model.on(at).add(IRON, cone(v(0, 0, 0), v(0, 6.4, 0), girth * 0.6, girth));
        at = at.at(0, 6, 0).pitch(trail * 0.2 - 4.0).roll(link as f32 * 2.0 - 6.0);
    }
    horn(&mut model.on(at), STEEL, &[v(0, 0, 0), v(0, 8, -1), v(0, 14, -7)], 2.6);
}
