//! The player's hands: leather gauntlets plated with steel.

use glam::Vec3A;

use crate::model::*;
use crate::sprites::materials::*;

const GLOVE: Material = Material::leather(0x8a5c38);
const SLEEVE: Material = Material::cloth(0x4c4a48);

/// A right hand closed round a bar that runs along the joint's y axis, with the thumb at the top
/// and the wrist towards -z. `bar` is its half width and half depth, and `arm` is the way to the
/// elbow in the model's space. A mirrored joint gives a left hand.
pub fn fist(model: &mut Model, joint: Joint, [x, z]: [f32; 2], arm: Vec3A) {
    let mut pen = model.on(joint);
    for (y, size) in [(3.1, 1.08), (1.0, 1.12), (-1.1, 1.06), (-3.1, 0.95)] {
        let knuckle = v(-x - 1.5, y, z * 0.2);
        let path = [
            knuckle,
            v(-x * 0.6 - 0.5, y, z + 1.1),
            v(x + 0.5, y - 0.2, z * 0.8 + 0.5),
            v(x + 1.0, y - 0.4, z * 0.8 - 1.9),
        ];
        digit(&mut pen, &path, size);
        pen.add(STEEL, egg(0.8, 0.9, 1.2).moved(knuckle + v(-0.8, 0, 0)));
    }
    let wrist = v(-x * 0.5 - 0.6, -0.8, -z - 4.6);
    let back = Joint::aimed(wrist, v(-x - 1.6, 0, z * 0.2), Vec3A::Y);
    let length = wrist.distance(v(-x - 1.6, 0, z * 0.2));
    let palm = block(3.2, length + 1.0, 6.4).taper(0.8, 1.35).round(1.3).at(0, length / 2.0, 0);
    let heel = limb(wrist, v(x * 0.5, 1.9, -z - 1.3), 2.5, 1.75);
    pen.add(GLOVE, palm.placed(back).blend(1.2, heel).rough(0.07, 1.1));
    for (along, width) in [(0.25, 5.2), (0.48, 6.0), (0.7, 6.8)] {
        let lame = block(0.9, length * 0.26, width).round(0.4).roll(-7).at(1.5, length * along, 0);
        pen.add(STEEL, lame.placed(back));
    }
    let thumb = [
        v(x * 0.4, 2.2, -z - 1.4),
        v(x + 1.2, 3.5, -z + 0.6),
        v(x + 1.3, 3.9, -z + 3.6),
        v(x + 0.9, 3.8, -z + 5.6),
    ];
    digit(&mut pen, &thumb, 1.3);
    let wrist = joint.point(wrist);
    forearm(model, Joint::aimed(wrist, wrist + arm, v(0, 1, -0.6)));
}

/// A left hand under a fore-end of this half width that runs along the joint's z axis, with the
/// fingers curled up its near side.
pub fn support(model: &mut Model, joint: Joint, radius: f32) {
    let grip = joint.roll(20).pitch(-80).side(-1.0).yaw(0);
    let grip = grip.yaw(180).yaw(180);
    fist(model, grip, [radius, radius], v(0.55, -0.7, -0.6));
}

fn digit(pen: &mut Pen, path: &[Vec3A; 4], radius: f32) {
    for (bone, ends) in path.windows(2).enumerate() {
        let thick = radius * (1.05 - 0.07 * bone as f32);
        pen.add(GLOVE, limb(ends[0], ends[1], thick, thick * 0.92).rough(0.05, 0.7));
    }
}

fn forearm(model: &mut Model, wrist: Joint) {
    let along =
        |from: f32, to: f32, start: f32, end: f32| cone(v(0, from, 0), v(0, to, 0), start, end);
    let mut pen = model.on(wrist);
    pen.add(GLOVE, limb(v(0, 0, 0), v(0, 3, 0), 2.7, 2.8).rough(0.14, 0.9));
    pen.add(DARK_LEATHER, along(2.0, 17.0, 3.1, 4.3));
    pen.add(LEATHER, along(1.6, 3.6, 3.35, 3.5));
    pen.add(BRASS, ball(0.36).at(0, 2.6, 3.4).around(10));
    for top in [4.2, 8.0, 11.8] {
        let radius = 3.2 + top * 0.08;
        let lame =
            along(top, top + 4.3, radius, radius + 0.6).keep(block(12, 40, 6).at(0, 10, 3.2));
        pen.add(IRON, lame).paint(BRASS, block(12, 0.5, 12).at(0, top + 4.1, 0));
    }
    pen.add(SLEEVE, along(16.0, 34.0, 4.6, 5.4).rough(0.3, 2));
}

/// A right hand on a pistol grip that hangs under `gun`, with its top `drop` below the bore.
pub fn trigger_hand(model: &mut Model, gun: Joint, drop: f32) {
    fist(model, gun.at(0, -drop - 4.0, -0.8).pitch(14), [1.6, 2.4], v(-0.3, -0.62, -0.72));
}

/// A left hand that carries something along the joint's y axis.
pub fn carrying(model: &mut Model, joint: Joint, bar: [f32; 2]) {
    fist(model, joint.side(-1.0), bar, v(0.4, -0.85, -0.4));
}
