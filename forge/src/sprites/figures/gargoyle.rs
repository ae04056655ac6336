//! The leaper: a crouching devil of slate, with stubs of wings and rose fire in its cracks.

use glam::Vec3A;

use super::mayhem::Scene;
use super::{Act, SIGNS, footfall, wave};
use crate::model::*;
use crate::sprites::materials::*;
use crate::sprites::parts::{horn, spike};

const SLATE: Material = Material::stone(0x8490a4);
const DARK_SLATE: Material = Material::stone(0x444858);
const WEB: Material = Material::leather(0x84385c);
const ROSE: u32 = 0xff3890;

struct Pose {
    /// Its y axis is the spine.
    hips: Joint,
    hands: [Vec3A; 2],
    feet: [Vec3A; 2],
    /// From folded at 0 to spread at 1.
    wings: f32,
    gape: f32,
}

fn pose(act: Act) -> Pose {
    let both = |place: Vec3A| SIGNS.map(|sign| place * v(sign, 1, 1));
    let hips = |y: f32, z: f32, lean: f32| Joint::ROOT.at(0, y, z).pitch(lean);
    let squat = both(v(27, 6, -10));
    let (hips, hands, feet, wings, gape) = match act {
        Act::Idle => (hips(54.0, -22.0, 30.0), both(v(19, 24, 34)), squat, 0.25, 14.0),
        Act::Walk(phase) => {
            let step = |home: Vec3A, lag: f32| {
                [0, 1].map(|side| {
                    both(home)[side] + footfall(phase + lag + side as f32 / 2.0, 22.0, 20.0)
                })
            };
            let hips = hips(62.0 + 4.0 * wave(phase * 2.0), -22.0, 38.0).roll(5.0 * wave(phase));
            let wings = 0.35 + 0.15 * wave(phase * 2.0);
            (hips, step(v(30, 40, 30), 0.5), step(v(22, 6, -18), 0.0), wings, 20.0)
        }
        Act::Ready => (hips(42.0, -26.0, 44.0), both(v(36, 10, 30)), squat, 0.65, 26.0),
        Act::Aim => (hips(32.0, -30.0, 52.0), both(v(46, 8, 28)), squat, 1.0, 44.0),
        Act::Strike => {
            (hips(62.0, -18.0, 22.0), both(v(48, 116, 56)), both(v(26, 14, 22)), 1.0, 54.0)
        }
        Act::Recover => (hips(50.0, -12.0, 46.0), both(v(6, 34, 60)), squat, 0.6, 10.0),
        Act::Pain => (hips(56.0, -20.0, 4.0).roll(10), both(v(50, 84, 14)), squat, 0.7, 44.0),
        Act::Death(frame) => {
            let fallen = (frame as f32 / 5.0).min(1.0);
            let hips = hips(62.0 - 52.0 * fallen, -22.0, 90.0 * fallen - 12.0).roll(50.0 * fallen);
            let hands = both(v(52, 110, 6).lerp(v(84, 6, 50), fallen));
            (hips, hands, both(v(27, 6, -10.0 - 80.0 * fallen)), 0.9, 40.0)
        }
    };
    Pose { hips, hands, feet, wings, gape }
}

pub fn model(act: Act) -> Scene {
    let Pose { hips, hands, feet, wings, gape } = pose(act);
    let (mut scene, fire) = (Scene::default(), act.lights(ROSE));
    let model = &mut scene.model;
    let ribs = egg(22, 21, 17).at(0, 42, 1).blend(7, limb(Vec3A::ZERO, v(0, 26, 0), 13, 10));
    let cracks = block(17, 2.2, 20).at(9, 0, 0).roll(26).at(0, 25, 14).row(3, v(0, 8, 0));
    let mut trunk = model.on(hips);
    trunk.add(SLATE, ribs.rough(1, 5)).carve(fire, cracks.mirrored());
    trunk.add(DARK_SLATE, spike(v(0, 6, -10), v(0, 12, -25), 4.4).row(5, v(0, 11, -1)));
    let lash = if let Act::Walk(phase) = act { 14.0 * wave(phase) } else { 10.0 };
    let tail = [v(0, 0, -6), v(0, -20, -18), v(lash, -34, -40), v(lash * 2.5, -22, -60)];
    horn(&mut trunk, SLATE, &tail, 6.0);
    for (side, sign) in SIGNS.into_iter().enumerate() {
        let flank = hips.side(sign);
        claw(model, flank, v(23, 52, 2), hands[side], [38.0, 40.0], v(1, 0, -0.7));
        claw(model, flank, v(12, 0, 0), feet[side], [40.0, 42.0], v(0.7, 0.7, 1));
        wing(model, Joint::ROOT.moved(flank.point(v(11, 50, -14))).side(sign), wings, act);
    }
    let neck = hips.point(v(0, 70, 9));
    let nod = if act.alight() { 4.0 } else { 70.0 };
    head(model, Joint::ROOT.moved(neck).pitch(nod).scaled(1.15), gape, fire);
    let heart = hips.point(v(0, 38, 18));
    match act {
        Act::Pain | Act::Death(0 | 1) => scene.sparks(heart, 40.0),
        Act::Death(frame) => scene.shed(heart, frame, SLATE),
        _ => {}
    }
    scene
}

/// An arm or a leg, from `root` on the body to `end`, bent towards `pole`.
fn claw(model: &mut Model, body: Joint, root: Vec3A, end: Vec3A, bones: [f32; 2], pole: Vec3A) {
    let [upper, lower] = bend(body.point(root), end, bones, body.direction(pole));
    let muscle = limb(Vec3A::ZERO, v(0, bones[0], 0), 9, 5).blend(3, egg(9, 13, 9).at(0, 14, 0));
    model.on(upper).add(SLATE, muscle.rough(0.7, 4));
    let mut pen = model.on(lower);
    pen.add(SLATE, limb(Vec3A::ZERO, v(0, bones[1], 0), 6.4, 4).rough(0.6, 4))
        .paint(DARK_SLATE, ball(16).rough(3, 3).at(0, bones[1], 0));
    pen.add(DARK_SLATE, spike(v(0, 0, 3), v(0, -10, 13), 4));
    for spread in [-34, 0, 34] {
        let talon = [v(0, 2, 0), v(0, 5, 10), v(0, 2, 18), v(0, -6, 23)];
        horn(&mut model.on(Joint::ROOT.moved(end).yaw(spread)), BONE, &talon, 3.2);
    }
}

fn wing(model: &mut Model, root: Joint, spread: f32, act: Act) {
    // In death it sinks until it lies flat.
    let droop = if let Act::Death(frame) = act { frame as f32 * 15.0 } else { 0.0 };
    let mut pen = model.on(root.yaw(52.0 - 40.0 * spread).pitch(droop).roll(22.0 - 22.0 * spread));
    let wide = 0.7 + 0.3 * spread;
    let wrist = v(34.0 * wide, 44, 0);
    let tips = [[84.0, 36.0], [76.0, -2.0], [48.0, -26.0]].map(|[x, y]| v(x * wide, y, 0));
    pen.add(SLATE, limb(Vec3A::ZERO, wrist, 5.4, 3.6));
    pen.add(BONE, spike(wrist, wrist + v(-3, 17, 3), 3.4));
    let mut edge = vec![[0.0, 0.0], [wrist.x, wrist.y]];
    for (tip, next) in tips.into_iter().zip([tips[1], tips[2], v(4, -22, 0)]) {
        pen.add(SLATE, limb(wrist, tip, 3, 1.2));
        let notch = tip.lerp(next, 0.5).lerp(wrist, 0.26);
        edge.extend([[tip.x, tip.y], [notch.x, notch.y]]);
    }
    // Mirrored, so that it lies at positive x whichever way a panel is turned.
    pen.add(WEB, panel(2, &edge).mirrored().keep(block(100, 200, 10).at(50, 0, 0)));
}

fn head(model: &mut Model, at: Joint, gape: f32, fire: Material) {
    let mut pen = model.on(at);
    pen.add(SLATE, beam(&[[-10, 8, 8, 1], [2, 11, 10, 2], [10, 9, 6, 1], [18, 5, 3, -2]]));
    pen.pair(fire, egg(3.6, 2, 3).roll(24).at(5.4, 4, 10));
    pen.pair(DARK_SLATE, limb(v(1, 5, 13), v(11, 11, 6), 1.8, 2.6));
    pen.pair(SLATE, spike(v(9, 1, -2), v(25, 7, -8), 4));
    pen.pair(BONE, spike(v(4.4, -3, 15), v(4.4, -13, 16), 1.8));
    pen.add(fire, egg(6, 5, 7).at(0, -6, 6));
    for sign in SIGNS {
        let path = [v(6, 9, 0), v(11, 19, -3), v(10, 28, -10), v(5, 34, -14)];
        horn(&mut model.on(at.side(sign)), DARK_SLATE, &path, 4.2);
    }
    let mut jaw = model.on(at.at(0, -6, -2).pitch(gape));
    jaw.add(SLATE, beam(&[[0, 8, 4, -2], [18, 4, 2, -2]]));
    jaw.pair(BONE, spike(v(3, -1, 16), v(3, 5, 17), 1.4));
}
