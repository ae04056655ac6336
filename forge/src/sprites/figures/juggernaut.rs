//! The juggernaut: a walking furnace in rusted plate, with a cannon for one arm.

use glam::Vec3A;

use super::mayhem::Scene;
use super::{Act, SIGNS, footfall, wave};
use crate::model::*;
use crate::sprites::materials::*;
use crate::sprites::parts::spike;

const PLATE: Material = Material::metal(0x463c38).rusted(0.68);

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
        Act::Idle => (v(0, 108, 0), v(8, 0, 0), [v(0, 0, 5), v(0, 0, -5)], [58.0, 46.0]),
        Act::Walk(phase) => {
            let (swing, sway) = (wave(phase + 0.25), wave(phase));
            let hips = v(sway * 5.0, 105.0 - 3.5 * wave(phase * 2.0 + 0.2), 0);
            let feet = [0.0, 0.5].map(|lag| footfall(phase + lag, 25.0, 20.0));
            (hips, v(11, 9.0 * swing, -3.0 * sway), feet, [58.0 + 16.0 * swing, 46.0 - 9.0 * swing])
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
    let fire = match act {
        Act::Aim => act.lights(0xff6410),
        _ if act.alight() => COALS,
        _ => Material::coals(0x601c08),
    };
    let mut scene = Scene::default();
    let model = &mut scene.model;
    model.on(hips).add(IRON, rod(v(-30, 0, 0), v(30, 0, 0), 13));
    model.on(hips).add(PLATE, block(16, 32, 34).taper(1.9, 1.1).bevel(3).at(0, -3, 1));
    boiler(model, trunk, fire);
    head(model, trunk.at(0, 76, 21).scaled(1.15), act.lights(0xff4010));
    let forearms = [0, 1].map(|side| {
        let sign = SIGNS[side];
        leg(model, hips.side(sign), v(35.0 * sign, 16, 0) + pose.feet[side], sign, fire);
        let shoulder = trunk.side(sign).at(52, 64, 0);
        shoulder_plate(model, shoulder);
        shoulder.at(6, -38, -6).yaw(-7).pitch(pose.arms[side])
    });
    claw(model, forearms[0]);
    cannon(model, forearms[1], if act == Act::Aim { fire } else { HOLLOW });
    if act.alight() {
        model.lamp(trunk.point(v(0, 22, 48)), 0xff8030, 3.0, 85.0);
    }
    match act {
        Act::Strike => scene.muzzle_flash(forearms[1].at(0, 0, 68), 42.0),
        Act::Pain => scene.sparks(trunk.point(v(16, 54, 36)), 48.0),
        Act::Death(frame) => scene.wreck(trunk.point(v(0, 42, 6)), 100.0, frame, PLATE),
        _ => {}
    }
    scene
}

fn shoulder_plate(model: &mut Model, shoulder: Joint) {
    let mut pen = model.on(shoulder.at(5, 8, 0).roll(-20));
    let stripes = block(6, 60, 80).roll(40).at(-30, -8, 0).row(5, v(15, 0, 0));
    let band = || block(70, 11, 80).at(0, -7, 0);
    pen.add(PLATE, facets(&[[-14, 21, 25, 0], [4, 23, 27, 0], [16, 14, 19, 0]]))
        .paint(Material::enamel(0xb8ac90).rusted(0.5), band())
        .paint(SOOT, stripes.keep(band()));
    pen.add(STEEL, ball(1.8).at(-9, 3, 26.5).row(3, v(9, 0, 0)));
    pen.add(STEEL, spike(v(2, 14, -12), v(6, 34, -14), 4.6).row(3, v(0, 0, 13)));
    let mut pen = model.on(shoulder);
    pen.add(IRON, block(21, 40, 22).bevel(4).at(5, -20, -3));
    pen.add(STEEL, rod(v(5, -6, 10), v(6, -40, 8), 2.6));
    pen.add(BLUED, rod(v(-6, -38, -6), v(18, -38, -6), 10))
        .paint(BRASS, rod(v(-9, -38, -6), v(21, -38, -6), 4));
}

fn boiler(model: &mut Model, trunk: Joint, fire: Material) {
    let mut pen = model.on(trunk);
    pen.add(BLUED, disc(21, 5).row(3, v(0, 6.5, -0.5)));
    pen.pair(STEEL, rod(v(22, -10, 8), v(28, 24, 10), 2.8));
    let hull = facets(&[[14, 25, 22, 0], [40, 38, 31, 0], [70, 42, 31, -3], [88, 26, 20, -9]]);
    pen.add(PLATE, hull)
        .paint(SOOT, block(100, 1.8, 100).at(0, 40, 0).row(2, v(0, 29, 0)))
        .carve(fire, block(14, 3, 70).roll(12).at(31, 47, 0).row(3, v(0, 6.5, 0)).mirrored());
    pen.pair(BRASS, ball(1.8).at(20, 64, 28.5).row(3, v(5, 0, -3)));
    // The furnace door is a second mouth.
    let door = trunk.at(0, 36, 27).pitch(12);
    let mut pen = model.on(door);
    let half = [[-1, -20], [14, -18], [22, 4], [20, 17], [-1, 17]];
    let mouth = [[-2, -14], [11, -13], [17, 3], [16, 11], [-2, 11]];
    pen.add(IRON, panel(14, &half).mirrored())
        .carve(fire, plate(10, &mouth).yaw(90).at(0, 0, 8).mirrored());
    pen.add(SOOT, spike(v(-12, 13, 6), v(-12, -5, 7), 3.4).row(4, v(8, 0, 0)));
    pen.add(SOOT, spike(v(-8, -16, 6), v(-8, -1, 7), 3.2).row(3, v(8, 0, 0)));

    let mut pen = model.on(trunk);
    pen.add(COPPER.rusted(0.5), rod(v(-28, 34, -33), v(28, 34, -33), 15).round(5))
        .paint(IRON, block(5, 40, 40).at(16, 34, -33).mirrored());
    pen.add(IRON, block(26, 18, 10).bevel(2).at(0, 62, -33))
        .carve(fire, block(3, 11, 6).at(-7, 62, -38).row(3, v(7, 0, 0)));
    pen.pair(RUSTY, rod(v(22, 44, -30), v(27, 100, -28), 7));
    pen.pair(SOOT, cone(v(26.4, 94, -28), v(27.4, 105, -28), 7.5, 10));
    pen.pair(fire, egg(7.5, 4, 7.5).at(27.4, 105, -28));
}

/// Sunk between the shoulders, with a ram's jaw.
fn head(model: &mut Model, at: Joint, eyes: Material) {
    let mut pen = model.on(at);
    pen.add(BONE, keel(&[[-12, 11, 12, 2], [4, 14, 17, 1], [11, 13, 16, 0], [18, 7, 9, -3]]))
        .carve(eyes, block(11, 4, 16).roll(18).at(6.4, 2.5, 15).mirrored());
    pen.pair(BLUED, block(15, 4, 10).bevel(1).roll(18).yaw(20).at(7, 7, 13));
    pen.add(BLUED, keel(&[[-17, 10, 10, 6], [-4, 16, 17, 4]]))
        .carve(HOLLOW, block(2, 8, 14).at(-6, -8, 20).row(4, v(4, 0, 0)));
    pen.pair(STEEL, spike(v(13, -8, 12), v(19, 10, 24), 3.4));
}

fn leg(model: &mut Model, hips: Joint, ankle: Vec3A, sign: f32, fire: Material) {
    let pole = v(sign * 0.35, 0.2, 1);
    let [thigh, shin] = bend(hips.point(v(27, 0, 0)), ankle, [50.0, 52.0], pole);
    let mut pen = model.on(thigh);
    pen.add(BLUED, rod(v(-14, 0, 0), v(14, 0, 0), 12));
    pen.add(IRON, block(17, 48, 20).bevel(4).at(0, 25, 0));
    pen.add(PLATE, keel(&[[0, 15, 12, 6], [14, 19, 16, 6], [42, 13, 11, 6]]));
    let mut pen = model.on(shin);
    pen.add(BLUED, rod(v(-14, 0, 0), v(14, 0, 0), 10));
    pen.add(COPPER, keel(&[[-18, 3, 3, 17], [-2, 12, 9, 10], [12, 8, 6, 12]]));
    pen.add(PLATE, keel(&[[6, 14, 14, 0], [22, 18, 18, 0], [48, 22, 22, 1]]))
        .paint(SOOT, block(50, 2, 50).at(0, 24, 0))
        .carve(fire, block(3, 12, 8).at(-6, 35, 18).row(3, v(6, 0, 0)));
    pen.pair(STEEL, rod(v(6, -14, -17), v(6, 40, -19), 2.6));
    let mut foot = model.on(Joint::ROOT.moved(ankle).yaw(sign * 10.0));
    foot.add(BLUED, block(34, 17, 42).taper(0.75, 0.65).bevel(3).at(0, -7.5, 0));
    let toe = plate(9, &[[10, -16], [36, -16], [28, -6], [10, 0]]).bevel(2);
    foot.add(IRON, toe.at(-12, 0, 0).row(3, v(12, 0, 0)));
}

fn claw(model: &mut Model, forearm: Joint) {
    let mut pen = model.on(forearm);
    pen.add(PLATE, beam(&[[0, 10, 10, 0], [12, 15, 15, 0], [38, 16, 16, 0], [46, 11, 11, 0]]))
        .paint(IRON, tube(32, 50, 30));
    for turn in [30, 150, 270] {
        let talon = plate(7, &[[42, 4], [44, 14], [62, 22], [86, 5], [63, 13]]).bevel(2.4);
        pen.add(STEEL, talon.roll(turn)).paint(BLOOD, ball(15).rough(3, 3).at(0, 0, 86));
    }
}

fn cannon(model: &mut Model, forearm: Joint, bore: Material) {
    let mut pen = model.on(forearm);
    pen.add(PLATE, beam(&[[-18, 11, 11, 0], [-8, 18, 18, 0], [22, 18, 18, 0], [28, 14, 14, 0]]))
        .paint(SOOT, tube(4, 6, 30));
    pen.add(BLUED, tube(24, 58, 12));
    pen.add(IRON, tube(0, 3, 14.5).at(0, 0, 32).row(3, v(0, 0, 7)));
    pen.add(IRON, beam(&[[52, 13, 13, 0], [57, 17, 17, 0], [70, 16, 16, 0]]))
        .carve(HOLLOW, block(40, 10, 4).at(0, 0, 62))
        .carve(bore, tube(62, 74, 11.5));
}
