//! The hound: a hunched red beast under plates of bone, mostly jaws and shoulders.

use glam::Vec3A;

use super::mayhem::Scene;
use super::{Act, SIGNS, footfall, wave};
use crate::model::*;
use crate::sprites::materials::*;

/// Brings its back up to the height of a level shot.
const SIZE: f32 = 1.14;
const HIDE: Material = Material::leather(0x8c4030);
const CARAPACE: Material = Material::stone(0xc0ae88);
const GROOVE: Material = Material::matte(0x4c3624);
const GUMS: Material = Material::glossy(0x861c28);
const TOOTH: Material = Material::glossy(0xf4ecd4);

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
    let stand = [v(27, 6, 26), v(-27, 6, 18), v(20, 6, -50), v(-20, 6, -42)];
    let trunk = |y: f32, z: f32, pitch: f32| Joint::ROOT.at(0, y, z).pitch(pitch);
    let reaching =
        |by: Vec3A| [stand[0] + by, stand[1] + by * v(-1, 1.15, 1.15), stand[2], stand[3]];
    let (trunk, head, gape, paws) = match act {
        Act::Idle => (trunk(80.0, 12.0, 0.0), v(6, 0, 0), 14.0, stand),
        Act::Walk(phase) => {
            let lag = [0.0, 0.16, 0.52, 0.66];
            let paws = std::array::from_fn(|paw| {
                let home = stand[paw] * v(0.9, 1, 0) + v(0, 0, if paw < 2 { 22 } else { -42 });
                home + footfall(phase + lag[paw], 24.0, 24.0)
            });
            let rock = wave(phase);
            let trunk = trunk(78.0 - 5.0 * rock, 12.0, 7.0 * rock).roll(3.0 * wave(phase + 0.3));
            (trunk, v(6.0 - 8.0 * rock, 0, 0), 22.0 + 8.0 * rock, paws)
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
    let (trunk, paws) = (Joint::ROOT.scaled(SIZE).then(trunk), paws.map(|paw| paw * SIZE));
    let mut scene = Scene::default();
    let model = &mut scene.model;
    let mut body = model.on(trunk);
    let ribs = egg(26, 29, 30).blend(14, limb(v(0, 0, -14), v(0, -4, -50), 17, 16));
    let gills = block(90, 20, 2.8).pitch(-20).at(0, -9, -38).row(4, v(0, 0, 9));
    body.add(HIDE, ribs.blend(8, limb(v(0, 4, 14), v(0, 2, 34), 19, 15)).rough(0.8, 7))
        .paint(if act.alight() { EMBER } else { GUMS }, gills);
    body.add(HIDE, limb(v(0, 2, -62), v(0, 16, -76), 6, 3));
    body.add(CARAPACE, cone(v(0, 14, -75), v(0, 32, -78), 4.4, 0.4));
    for (z, y, size) in [(8, 14, 26.0), (-10, 12, 24.0), (-27, 6, 20.0), (-44, 2, 19.0)] {
        let mut plate = model.on(trunk.at(0, y, z).pitch(12).scaled(size));
        let grooves = block(3, 0.07, 3).at(0, 0.2, 0).roll(16).row(2, v(0, 0.3, 0)).mirrored();
        plate
            .add(CARAPACE, egg(1.05, 0.85, 0.72).cut(block(3, 2, 3).at(0, -1.1, 0)))
            .paint(GROOVE, grooves);
        plate.add(CARAPACE, cone(v(0, 0.7, 0), v(0, 1.42, -0.5), 0.22, 0.02));
        plate.pair(IRON, cone(v(0.6, 0.5, 0), v(1.05, 1, -0.3), 0.16, 0.02));
    }
    let mut collar = model.on(trunk.at(0, 2, 29).pitch(90));
    collar.add(IRON, disc(21, 8));
    collar.add(STEEL, cone(v(0, 0, 20), v(0, 0, 31), 3.4, 0.3).around(9));

    for (index, paw) in paws.into_iter().enumerate() {
        leg(model, trunk, SIGNS[index % 2], index < 2, paw);
    }
    skull(model, trunk.at(0, 5, 42).turned(head).scaled(1.12), gape, act);
    match act {
        Act::Pain => scene.bleed(trunk.at(8, 6, 30), 0),
        Act::Death(frame) => scene.bleed(trunk.at(8, 6, 30), frame),
        _ => {}
    }
    scene
}

fn leg(model: &mut Model, trunk: Joint, sign: f32, fore: bool, paw: Vec3A) {
    let (root, lengths, knee, girth) = match fore {
        true => (v(24, -2, 8), [38.0, 40.0], v(0.4, 0, -1), 14.0),
        false => (v(15, -6, -50), [38.0, 42.0], v(0.2, 0, 1), 13.0),
    };
    let side = trunk.side(sign);
    let [upper, lower] =
        bend(side.point(root), paw, lengths.map(|bone| bone * SIZE), side.direction(knee))
            .map(|bone| bone.scaled(SIZE));
    model.on(upper).add(HIDE, limb(v(0, 4, 0), v(0, 38, 0), girth, 7.5).rough(0.7, 6));
    let mut shank = model.on(lower);
    shank.add(HIDE, limb(v(0, 2, 0), v(0, 38, 0), 8, 5.4));
    shank.add(CARAPACE, cone(v(0, 3, 4), v(0, -8, 15), 4, 0.4));
    if fore {
        shank.add(IRON, cone(v(0, 18, 0), v(0, 30, 0), 8.4, 7.4));
        let shield = egg(9, 17, 15).roll(22).at(32, 3, 9);
        model
            .on(side)
            .add(CARAPACE, shield)
            .paint(GROOVE, block(90, 1.6, 60).at(0, -5, 0).row(2, v(0, 8, 0)));
        model.on(side).add(IRON, cone(v(36, 7, 10), v(48, 18, 10), 4.4, 0.4));
    }
    let mut foot = model.on(Joint::aimed(
        paw,
        paw + trunk.direction(Vec3A::Y) + Vec3A::Y,
        trunk.direction(Vec3A::Z),
    ));
    foot.add(HIDE, egg(9, 6, 11).at(0, 0, 3));
    foot.add(TOOTH, limb(v(-5.5, 0, 10), v(-5.5, -4.5, 19), 2.4, 0.5).row(3, v(5.5, 0, 0)));
}

fn skull(model: &mut Model, head: Joint, gape: f32, act: Act) {
    let mut skull = model.on(head.pitch(-gape * 0.35));
    let snout = block(21, 12, 28).taper(0.7, 0.9).round(4).at(0, 0, 19);
    skull
        .add(HIDE, egg(16, 14, 16).blend(5, snout.clone()))
        .paint(GUMS, block(18, 6, 34).at(0, -8, 16));
    skull
        .add(CARAPACE, egg(17, 12, 17).at(0, 5, 1).blend(6, snout.at(0, 3, 1)))
        .carve(HOLLOW, egg(6.5, 4, 7).roll(22).at(9.5, 7.5, 14).mirrored())
        .carve(HOLLOW, egg(1.4, 2.6, 3).roll(-25).at(3, 4, 34).mirrored());
    skull.pair(IRON, limb(v(2.5, 10, 17.5), v(14, 14, 9), 2, 2.6));
    skull.pair(act.lights(0xff9818), egg(5, 2.9, 3.8).roll(22).at(9.4, 7.6, 12));
    let horn = limb(v(12, 11, -2), v(22, 18, -6), 5, 3.6);
    skull.pair(SOOT, horn.blend(1, limb(v(22, 18, -6), v(23, 31, 2), 3.6, 0.5)));
    skull.pair(TOOTH, cone(v(8.4, -4, 12), v(8.4, -11, 12), 2, 0.2).row(3, v(0, 0, 5.5)));
    skull.pair(TOOTH, cone(v(7.4, -3, 29), v(7.8, -17, 30), 2.8, 0.3));
    skull.pair(TOOTH, cone(v(2.4, -4, 31), v(2.4, -10, 31.5), 1.9, 0.2));
    skull.add(
        if act.alight() { Material::glow(0xc02808) } else { GUMS },
        egg(7, 6, 4).at(0, -10, 11),
    );

    let mut jaw = model.on(head.at(0, -8, 2).pitch(gape * 0.65));
    jaw.add(HIDE, block(17, 9, 32).taper(1.2, 1).round(3.5).at(0, -4, 14))
        .paint(GUMS, block(15, 4, 27).at(0, 1, 14));
    jaw.pair(TOOTH, cone(v(7.4, 0, 12), v(7.4, 6, 12), 1.9, 0.2).row(3, v(0, 0, 5)));
    jaw.pair(TOOTH, cone(v(5, -1, 27), v(5.5, 9, 29), 2.4, 0.3));
}
