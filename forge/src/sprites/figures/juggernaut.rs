//! The juggernaut: a walking furnace in violet plate, with a cannon for one arm.

use glam::Vec3A;

use super::mayhem::Scene;
use super::{Act, SIGNS, footfall, wave};
use crate::model::*;
use crate::sprites::materials::*;

const VIOLET: Material = Material::enamel(0x664e88);

struct Pose {
    hips: Vec3A,
    /// Pitch, yaw and roll.
    trunk: Vec3A,
    /// From where each stands.
    feet: [Vec3A; 2],
    /// How far each forearm points below level.
    arms: [f32; 2],
}

fn pose(act: Act) -> Pose {
    let apart = [v(0, 0, 14), v(0, 0, -16)];
    let (hips, trunk, feet, arms) = match act {
        Act::Idle => (v(0, 108, 0), v(3, 0, 0), [v(0, 0, 5), v(0, 0, -5)], [58.0, 46.0]),
        Act::Walk(phase) => {
            let (swing, sway) = (wave(phase + 0.25), wave(phase));
            let hips = v(sway * 5.0, 105.0 - 3.5 * wave(phase * 2.0 + 0.2), 0);
            let feet = [0.0, 0.5].map(|lag| footfall(phase + lag, 25.0, 20.0));
            (hips, v(6, 7.0 * swing, -3.0 * sway), feet, [58.0 + 16.0 * swing, 46.0 - 9.0 * swing])
        }
        Act::Ready => (v(0, 104, -4), v(-5, -6, 0), apart, [40.0, -28.0]),
        Act::Aim => (v(0, 100, -6), v(6, 10, 0), apart, [50.0, -6.0]),
        Act::Strike => (v(0, 100, -10), v(1, 6, 0), apart, [50.0, -3.0]),
        Act::Recover => (v(0, 102, -12), v(-8, -6, 0), apart, [44.0, -14.0]),
        Act::Pain => (v(3, 104, -6), v(-12, 12, 6), apart, [10.0, 30.0]),
        Act::Death(frame) => {
            let (height, trunk, arms) = [
                (106, v(-14, -10, -6), [0.0, 10.0]),
                (102, v(-10, 14, 8), [-30.0, -10.0]),
                (84, v(6, 8, -8), [30.0, 40.0]),
                (58, v(18, -6, -10), [40.0, 30.0]),
                (32, v(34, -10, -12), [0.0, -10.0]),
                (16, v(46, -18, -22), [-44.0, -50.0]),
                (6, v(50, -22, -26), [-58.0, -60.0]),
            ][frame];
            let back = frame as f32 * -7.0;
            (v(0, height, back), trunk, [v(-back * 0.5, 0, back), v(back * 0.4, 0, back)], arms)
        }
    };
    Pose { hips, trunk, feet, arms }
}

pub fn model(act: Act) -> Scene {
    let pose = pose(act);
    let hips = Joint::ROOT.moved(pose.hips);
    let trunk = hips.at(0, 14, 0).turned(pose.trunk);
    let fire = act.lights(0xff6410);
    let mut scene = Scene::default();
    let model = &mut scene.model;
    model.on(hips).add(IRON, rod(v(-30, 0, 0), v(30, 0, 0), 13));
    model.on(hips).add(VIOLET, block(16, 32, 34).taper(1.9, 1.1).round(3).at(0, -3, 1));
    boiler(model, trunk, fire);
    let forearms = [0, 1].map(|side| {
        let sign = SIGNS[side];
        leg(model, hips.side(sign), v(35.0 * sign, 16, 0) + pose.feet[side], sign);
        let shoulder = trunk.side(sign).at(49, 60, 0);
        let mut pen = model.on(shoulder);
        let dome = block(42, 33, 48).taper(0.7, 0.75).round(9).roll(-18).at(3, 7, 0);
        let vents = block(3.4, 11, 5).at(-7, 0, 21).row(3, v(7, 0, 0)).roll(-18).at(3, 7, 0);
        pen.add(VIOLET, dome)
            .carve(fire, vents.clone())
            .carve(fire, vents.at(0, 0, -42))
            .paint(BRASS, block(60, 5, 60).at(0, -12, 0).roll(-18).at(3, 7, 0));
        pen.add(STEEL, cone(v(6, 19, -11), v(11, 33, -11), 4.4, 0.5).row(3, v(0, 0, 11)));
        pen.add(IRON, rod(v(2, 0, 0), v(6, -38, -6), 9));
        pen.add(BRASS, rod(v(-6, -38, -6), v(18, -38, -6), 10));
        shoulder.at(6, -38, -6).yaw(-7).pitch(pose.arms[side])
    });
    fist(model, forearms[0]);
    cannon(model, forearms[1], if act == Act::Aim { fire } else { HOLLOW });
    if act.alight() {
        model.lamp(trunk.point(v(0, 22, 48)), 0xff8030, 1.8, 75.0);
    }
    match act {
        Act::Strike => scene.muzzle_flash(forearms[1].at(0, 0, 68), 42.0),
        Act::Pain => scene.sparks(trunk.point(v(16, 54, 36)), 48.0),
        Act::Death(frame) => scene.wreck(trunk.point(v(0, 42, 6)), 100.0, frame, VIOLET),
        _ => {}
    }
    scene
}

fn boiler(model: &mut Model, trunk: Joint, fire: Material) {
    let mut pen = model.on(trunk);
    pen.add(IRON, disc(22, 6).round(2).row(3, v(0, 6.5, 0)));
    pen.add(BLUED, block(52, 60, 48).taper(1.5, 1.15).round(15).at(0, 42, 0));
    for (y, width, depth) in [(24.0, 22.0, 50.0), (38.0, 26.0, 54.0), (58.0, 40.0, 59.0)] {
        let height = if y > 50.0 { 27.0 } else { 15.0 };
        let slab = Joint::ROOT.at(y * 0.1 + 18.0, y, 0).roll(10);
        pen.pair(VIOLET, block(width, height, depth).taper(1.1, 1.0).round(7).placed(slab));
        pen.pair(
            STEEL,
            ball(1.7).at(-6, height * 0.2, depth / 2.0).row(3, v(6, 0, 0)).placed(slab),
        );
    }
    pen.add(IRON, tube(20, 33, 21).round(2).at(0, 35, 0))
        .carve(fire, tube(29, 40, 16).at(0, 35, 0));
    pen.add(Material::matte(0x1c1616), block(3, 34, 3).at(-11.25, 35, 32).row(4, v(7.5, 0, 0)));
    pen.add(BRASS, ball(2).at(0, 0, 18.6).around(12).pitch(90).at(0, 35, 33));
    pen.add(COPPER, rod(v(-26, 36, -31), v(26, 36, -31), 15).round(6))
        .paint(IRON, block(5, 40, 40).at(15, 36, -31).mirrored());
    pen.add(IRON, block(24, 14, 8).at(0, 61, -28))
        .carve(fire, block(3, 9, 6).at(-7, 61, -32).row(3, v(7, 0, 0)));
    pen.pair(IRON, rod(v(21, 44, -27), v(24, 98, -27), 6.5));
    pen.pair(BRASS, cone(v(24, 94, -27), v(24.4, 103, -27), 7, 9));
    pen.pair(fire, egg(6.5, 3, 6.5).at(24.4, 103, -27));

    let mut head = model.on(trunk.at(0, 78, 19).scaled(1.12));
    head.add(IRON, block(27, 27, 28).taper(0.78, 0.8).round(6))
        .carve(fire, block(11, 4.2, 12).roll(14).at(5.6, 2, 15).mirrored())
        .carve(HOLLOW, block(2, 7, 6).at(-6, -7.5, 14).row(4, v(4, 0, 0)));
    head.add(BRASS, plate(3, &[[-13, 8], [13, 8], [15, 15], [2, 22], [-12, 16]]).round(0.6));
}

fn leg(model: &mut Model, hips: Joint, ankle: Vec3A, sign: f32) {
    let pole = v(sign * 0.35, 0.2, 1);
    let [thigh, shin] = bend(hips.point(v(27, 0, 0)), ankle, [48.0, 50.0], pole);
    let mut pen = model.on(thigh);
    pen.add(BRASS, rod(v(-14, 0, 0), v(14, 0, 0), 11));
    pen.add(IRON, block(19, 46, 22).round(4).at(0, 24, 0));
    pen.add(VIOLET, block(31, 32, 18).taper(0.85, 0.8).round(4).at(0, 19, 8));
    let mut pen = model.on(shin);
    pen.add(BRASS, rod(v(-14, 0, 0), v(14, 0, 0), 9));
    pen.add(IRON, egg(12, 13, 9).at(0, 0, 9).blend(3, cone(v(0, 0, 14), v(0, -5, 27), 5, 0.5)));
    pen.add(VIOLET, block(27, 38, 28).taper(1.35, 1.25).round(5).at(0, 29, 1))
        .paint(BRASS, block(50, 4, 50).at(0, 44, 0));
    pen.pair(STEEL, rod(v(6, -12, -16), v(6, 40, -16), 2.6));
    let mut foot = model.on(Joint::ROOT.moved(ankle).yaw(sign * 10.0));
    foot.add(IRON, block(32, 17, 42).taper(0.75, 0.65).round(3).at(0, -7.5, 2));
    let toe = plate(8, &[[12, -15], [32, -15], [28, -8], [12, -2]]).round(1);
    foot.add(STEEL, toe.at(-11, 0, 0).row(3, v(11, 0, 0)));
}

fn fist(model: &mut Model, forearm: Joint) {
    let mut pen = model.on(forearm);
    pen.add(VIOLET, cone(v(0, 0, 4), v(0, 0, 38), 11, 15).round(3)).paint(BRASS, tube(33, 40, 20));
    pen.add(IRON, block(22, 22, 16).round(4).at(0, 0, 45));
    let talon = limb(v(0, 0, 9), v(0, 11, 14), 4.4, 3.6)
        .blend(1, limb(v(0, 11, 14), v(0, 23, 6), 3.6, 0.8));
    pen.add(STEEL, talon.around(4).yaw(45).pitch(90).at(0, 0, 48));
}

fn cannon(model: &mut Model, forearm: Joint, bore: Material) {
    let mut pen = model.on(forearm);
    pen.add(VIOLET, tube(-14, 26, 17).round(5)).paint(BRASS, tube(18, 23, 20));
    pen.add(IRON, tube(24, 58, 12.5));
    pen.add(BLUED, tube(0, 3.5, 14.5).at(0, 0, 31).row(3, v(0, 0, 7)));
    pen.add(BRASS, cone(v(0, 0, 54), v(0, 0, 68), 14, 17)).carve(bore, tube(60, 72, 11.5));
}
