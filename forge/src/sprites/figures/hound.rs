//! The hound: a starved, flayed beast with a bare skull, a ridge of spines and fire behind its ribs.

use glam::Vec3A;

use super::mayhem::Scene;
use super::{Act, SIGNS, footfall, wave};
use crate::model::*;
use crate::sprites::materials::*;
use crate::sprites::parts::{chain, horn, spike};

const HIDE: Material = Material::flesh(0x6c3a30);
const MANE: Material = Material::flesh(0x342826);
const GUMS: Material = Material::flesh(0x781820);
const TOOTH: Material = Material::glossy(0xe4d8b8);

struct Pose {
    /// Between the shoulders.
    trunk: Joint,
    /// Pitch, yaw and roll.
    head: Vec3A,
    gape: f32,
    /// Fore left, fore right, hind left and hind right.
    paws: [Vec3A; 4],
}

fn pose(act: Act) -> Pose {
    let stand = [v(31, 6, 28), v(-31, 6, 18), v(20, 6, -50), v(-20, 6, -42)];
    let trunk = |y: f32, z: f32, pitch: f32| Joint::ROOT.at(0, y, z).pitch(pitch);
    let reaching =
        |by: Vec3A| [stand[0] + by, stand[1] + by * v(-1, 1.15, 1.15), stand[2], stand[3]];
    let (trunk, head, gape, paws) = match act {
        Act::Idle => (trunk(80.0, 12.0, 0.0), v(10, 0, 0), 26.0, stand),
        Act::Walk(phase) => {
            let lag = [0.0, 0.16, 0.52, 0.66];
            let paws = std::array::from_fn(|paw| {
                let home = stand[paw] * v(0.9, 1, 0) + v(0, 0, if paw < 2 { 22 } else { -42 });
                home + footfall(phase + lag[paw], 24.0, 24.0)
            });
            let rock = wave(phase);
            let trunk = trunk(78.0 - 5.0 * rock, 12.0, 7.0 * rock).roll(3.0 * wave(phase + 0.3));
            (trunk, v(6.0 - 8.0 * rock, 0, 0), 32.0 + 10.0 * rock, paws)
        }
        Act::Ready => (trunk(64.0, 2.0, 14.0), v(-8, 0, 0), 26.0, stand),
        Act::Aim => (trunk(92.0, 2.0, -20.0), v(24, 0, 0), 52.0, reaching(v(18, 52, 14))),
        Act::Strike => (trunk(88.0, 24.0, -8.0), v(4, 0, 10), 62.0, reaching(v(8, 34, 42))),
        Act::Recover => (trunk(72.0, 20.0, 8.0), v(10, 14, -14), 2.0, reaching(v(0, 0, 12))),
        Act::Pain => (trunk(84.0, 4.0, -10.0).roll(8), v(-22, 28, 14), 44.0, reaching(v(0, 8, 0))),
        Act::Death(frame) => {
            let (turn, height, rear, roll, head, gape) = [
                (0, 92, -20, 0, v(-26, 10, 0), 56.0),
                (20, 102, -34, 10, v(-24, 20, 10), 60.0),
                (38, 80, -16, -14, v(6, 0, 0), 46.0),
                (52, 54, 2, -30, v(20, -12, 0), 36.0),
                (62, 30, 6, -46, v(14, 0, 0), 30.0),
                (66, 23, 2, -60, v(4, -8, 24), 40.0),
                (66, 17, 3, -56, v(12, -2, 30), 30.0),
            ][frame];
            let trunk = Joint::ROOT.yaw(turn).at(0, height, 6).pitch(rear).roll(roll);
            let paws = stand.map(|paw| trunk.point(paw * v(0.7, 1, 1.15) - v(0, 62, 0)));
            (trunk, head, gape, paws.map(|paw| paw.with_y(paw.y.max(6.0))))
        }
    };
    Pose { trunk, head, gape, paws }
}

pub fn model(act: Act) -> Scene {
    let Pose { trunk, head, gape, paws } = pose(act);
    let mut scene = Scene::default();
    let model = &mut scene.model;
    let fire = if act.alight() { Material::coals(0xff6010) } else { GUMS };
    body(model, trunk, fire);
    let lash = if let Act::Walk(phase) = act { 9.0 * wave(phase) } else { 0.0 };
    let tail = [v(0, 0, -54), v(3, 6, -68), v(8, 18.0 + lash, -76), v(12, 32.0 + lash, -70)];
    horn(&mut model.on(trunk), BONE, &tail, 4.0);
    for (index, paw) in paws.into_iter().enumerate() {
        leg(model, trunk, SIGNS[index % 2], index < 2, paw);
    }
    let neck = trunk.at(0, 2, 38).turned(head);
    skull(model, neck.pitch(-gape * 0.35), act);
    jaw(model, neck.at(0, -7, 2).pitch(gape * 0.65), fire);
    if act.alight() {
        chain(model, trunk.point(v(4, -18, 28)), trunk.point(v(7, -46, 22.0 - lash)), 6.0);
    }
    match act {
        Act::Pain => scene.bleed(trunk.at(8, 6, 30), 0),
        Act::Death(frame) => scene.bleed(trunk.at(8, 6, 30), frame),
        _ => {}
    }
    scene
}

fn body(model: &mut Model, trunk: Joint, fire: Material) {
    // Turned so that the fibres run from nose to tail.
    let mut pen = model.on(trunk.pitch(90));
    let loins = limb(v(0, 4, -14), v(0, -2, -46), 13, 8).blend(6, egg(14, 12, 13).at(0, -4, -50));
    let hump = egg(20, 22, 22).at(0, 8, 6).blend(8, limb(v(0, 6, 14), v(0, 2, 32), 15, 11));
    pen.add(HIDE, hump.blend(8, loins).rough(1, 6).pitch(-90))
        .paint(MANE, egg(16, 60, 14).rough(4, 5).at(0, -10, -22));
    let mut pen = model.on(trunk);
    pen.add(fire, egg(15.5, 20, 25).at(0, -8, -7));
    for (rib, size) in [0.95, 1.05, 1.0, 0.88, 0.68].into_iter().enumerate() {
        let hoop = ring(17.0 * size, 2.4).pitch(102).stretched(1, 1.3, 1);
        pen.add(BONE, hoop.at(0, -7.0 + rib as f32, 5.0 - rib as f32 * 7.5));
    }
    for (z, y, length) in
        [(20, 22, 16), (9, 27, 24), (-3, 26, 22), (-15, 19, 18), (-27, 11, 14), (-39, 7, 11)]
    {
        let path = [v(0, y - 2, z), v(0, y + length / 2, z - 3), v(0, y + length, z - 12)];
        horn(&mut pen, BONE, &path, 4.0);
        pen.pair(MANE, spike(v(7, y - 5, z), v(17, y + length / 2, z - 12), 4.4));
    }
    let mut collar = model.on(trunk.at(0, 2, 28).pitch(90));
    collar.add(IRON, disc(17, 7));
    collar.add(STEEL, spike(v(0, 0, 16), v(0, -2, 28), 3).around(9));
}

fn leg(model: &mut Model, trunk: Joint, sign: f32, fore: bool, paw: Vec3A) {
    let (root, lengths, knee, pastern) = match fore {
        true => (v(21, 4, 10), [36.0, 36.0], v(0.7, 0, -1), v(0, 13, -4)),
        false => (v(13, -4, -50), [32.0, 30.0], v(0.4, 0, 1), v(0, 24, -10)),
    };
    let side = trunk.side(sign);
    let hock = paw + (trunk.direction(pastern) + pastern) / 2.0;
    let [upper, lower] = bend(side.point(root), hock, lengths, side.direction(knee));
    let muscle = egg(10, 14, 12).at(0, 3, 0).blend(1, egg(5, 15, 6).at(4, 20, 3).mirrored());
    model.on(upper).add(HIDE, muscle.blend(1, egg(6, 13, 6).at(0, 21, -5)).rough(0.9, 4));
    let mut shank = model.on(lower);
    let sinew = limb(Vec3A::ZERO, v(0, lengths[1], 0), 4.6, 3.4);
    shank
        .add(HIDE, sinew.blend(4, egg(6.6, 11, 7).at(0, 9, 0)))
        .paint(MANE, ball(17).rough(3, 3).at(0, 36, 0));
    shank.add(BONE, spike(v(0, 2, 3), v(0, -9, 14), 3.6));
    model.add(MANE, limb(hock, paw, 4.4, 5.6).rough(0.7, 3));
    if fore {
        let blade = keel(&[[-12, 3, 4, 0], [4, 5, 13, 0], [20, 1, 3, -8]]);
        model.on(side.at(28, 12, 10).roll(-6)).add(BONE, blade);
    }
    let up = trunk.direction(Vec3A::Y) + Vec3A::Y;
    let foot = Joint::aimed(paw, paw + up, trunk.direction(Vec3A::Z));
    for toe in [-26, 0, 26] {
        let mut pen = model.on(foot.yaw(toe));
        pen.add(MANE, limb(Vec3A::ZERO, v(0, 0, 9), 3.6, 2.8));
        horn(&mut pen, TOOTH, &[v(0, 1, 10), v(0, 0, 16), v(0, -5, 20)], 2.2);
    }
}

fn skull(model: &mut Model, at: Joint, act: Act) {
    let mut pen = model.on(at);
    let bone =
        beam(&[[-8, 9, 8, 3], [4, 14, 11, 3], [15, 11, 8, 2], [21, 7, 6, 0], [37, 5, 4, -1]]);
    pen.add(BONE, bone.rough(0.4, 4))
        .carve(HOLLOW, egg(6, 4, 7).roll(26).at(9, 5.5, 15).mirrored())
        .carve(HOLLOW, egg(1.5, 2.6, 5).roll(-25).at(2.2, 1.5, 36).mirrored())
        .paint(BLOOD, egg(12, 5, 14).rough(2.5, 3).at(0, -6, 32));
    pen.pair(BONE, limb(v(2, 7.5, 19), v(14, 13, 8), 1.8, 2.8));
    pen.pair(act.lights(0xff7010), egg(3.8, 2, 3.4).roll(26).at(8, 5.6, 13.6));
    pen.pair(TOOTH, spike(v(7.5, -4, 13), v(7.5, -12, 13), 1.8).row(4, v(-0.8, 0, 5)));
    pen.pair(TOOTH, spike(v(4.6, -3, 33), v(5.4, -19, 34), 2.4));
    pen.pair(TOOTH, spike(v(1.5, -4, 36), v(1.5, -10, 36), 1.4));
    for sign in [1.0, -1.0] {
        let path = [v(10, 9, 0), v(19, 14, -7), v(26, 22, -6), v(26, 32, 3)];
        horn(&mut model.on(at.side(sign)), MANE, &path, 4.8);
    }
}

fn jaw(model: &mut Model, at: Joint, fire: Material) {
    let mut pen = model.on(at);
    pen.add(BONE, beam(&[[-4, 10, 6, -2], [12, 8, 4, -4], [32, 4, 3, -3]]))
        .paint(GUMS, block(12, 4, 30).at(0, 0, 14));
    pen.add(fire, egg(6.5, 6, 9).at(0, 1, 7));
    pen.pair(TOOTH, spike(v(6.6, -1, 14), v(7, 6, 14), 1.7).row(3, v(-0.9, 0, 5)));
    pen.pair(TOOTH, spike(v(3, -1, 29), v(3.4, 9, 31), 2));
}
