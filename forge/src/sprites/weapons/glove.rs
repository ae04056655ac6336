//! The player's hands: black leather gauntlets plated with steel.

use glam::Vec3A;

use crate::model::*;
use crate::sprites::materials::*;

const GLOVE: Material = Material::leather(0x382e28);
const PLATE: Material = Material::machined(0x4c4e54).rusted(0.25);
const SLEEVE: Material = Material::cloth(0x38342e);
/// From the first finger to the little one.
const THICKNESS: [f32; 4] = [1.06, 1.1, 1.05, 0.94];

/// The joints of a hand that is closed round something at the origin.
struct Hand {
    fingers: [[Vec3A; 4]; 4],
    thumb: [Vec3A; 4],
    wrist: Vec3A,
    /// Roughly the way that the back of the hand faces.
    back: Vec3A,
}

/// A right hand closed round a bar that runs along the joint's y axis, with the thumb at the top
/// and the wrist towards -z. `bar` is its half width and half depth, and `arm` is the way to the
/// elbow in the model's space. A mirrored joint gives a left hand.
pub fn fist(model: &mut Model, joint: Joint, [x, z]: [f32; 2], arm: Vec3A) {
    let finger = |y: f32| {
        let (knuckle, bend) = (v(-x - 1.5, y, z * 0.2), v(-x * 0.6 - 0.5, y, z + 1.1));
        [knuckle, bend, v(x + 0.5, y - 0.2, z * 0.8 + 0.5), v(x + 1.0, y - 0.4, z * 0.8 - 1.9)]
    };
    let thumb = [
        v(x * 0.3, 1.4, -z - 1.8),
        v(x + 1.1, 3, 0.4 - z),
        v(x + 1.3, 3.7, 3.4 - z),
        v(x + 0.9, 3.3, 5.6 - z),
    ];
    let wrist = v(-x * 0.5 - 0.4, -0.6, -z - 4.0);
    Hand { fingers: [3.1, 1.0, -1.1, -3.1].map(finger), thumb, wrist, back: Vec3A::NEG_X }
        .build(model, joint, arm);
}

/// A left hand under a fore-end that runs along the joint's z axis, with its fingers curled up
/// the near side.
pub fn support(model: &mut Model, joint: Joint, radius: f32) {
    let finger = |z: f32| {
        [v(2.6, -0.8, 0), v(1.2, 1.7, 0.6), v(-0.3, 2.6, 0.8), v(-1.3, 2.6, 1)]
            .map(|joint| joint + v(radius, 0, z))
    };
    let thumb = [v(2, -4.2, 0), v(0, -3.8, 2), v(-2.4, -3.8, 3), v(-4, -3.4, 4)]
        .map(|joint| joint + Vec3A::X * radius);
    let (fingers, wrist) = ([3.6, 1.2, -1.2, -3.5].map(finger), v(radius + 5.4, -5.4, -3.6));
    Hand { fingers, thumb, wrist, back: v(1, 0.6, -0.3) }.build(model, joint, v(0.26, -0.82, -0.5));
}

/// A right hand on a pistol grip that hangs under `gun`, with its top `drop` below the bore.
pub fn trigger_hand(model: &mut Model, gun: Joint, drop: f32) {
    fist(model, gun.at(0, -drop - 4.2, -0.8).pitch(14), [1.6, 2.4], v(-0.2, -0.75, -0.6));
}

/// A left hand that carries something along the joint's y axis.
pub fn carrying(model: &mut Model, joint: Joint, bar: [f32; 2]) {
    fist(model, joint.side(-1.0), bar, v(0.2, -0.92, -0.3));
}

impl Hand {
    fn build(&self, model: &mut Model, joint: Joint, arm: Vec3A) {
        let mut pen = model.on(joint);
        for (path, thickness) in self.fingers.iter().zip(THICKNESS) {
            digit(&mut pen, path, thickness);
            pen.add(GLOVE, limb(self.wrist, path[0], 2.1, thickness * 1.15));
        }
        digit(&mut pen, &self.thumb, 1.2);
        let knuckles = (self.fingers[1][0] + self.fingers[2][0]) / 2.0;
        let across = (self.fingers[0][0] - self.fingers[3][0]).normalize();
        let back = Joint::aimed(self.wrist, knuckles, self.back.reject_from_normalized(across));
        let length = self.wrist.distance(knuckles);
        let palm = block(6.2, length, 3).taper(1.35, 0.8).round(1.2).at(0, length / 2.0, 0);
        let heel = limb(self.wrist, self.thumb[0], 2.4, 1.8);
        let strap =
            Joint::aimed(self.wrist, (knuckles + self.thumb[1]) / 2.0, self.back).at(0, 3.4, 0);
        pen.add(GLOVE, palm.placed(back).blend(1.2, heel).rough(0.1, 1.0))
            .paint(HOLLOW, disc(9, 1.7).placed(strap))
            .paint(LEATHER, disc(9, 1.3).placed(strap));
        for (along, width) in [(0.1, 3.0), (0.36, 3.6), (0.62, 4.2)] {
            let lame = keel(&[[0.0, width - 0.3, 1.6, 0.5], [length * 0.32, width, 2.0, 0.8]]);
            pen.add(PLATE, lame.at(0, length * along, 0).placed(back));
            let rivet = ball(0.28).at(width * 0.62, length * (along + 0.2), 2.1);
            pen.add(BRASS, rivet.mirrored().placed(back));
        }
        let web = Joint::aimed(self.wrist, self.thumb[0], self.thumb[0] + Vec3A::Y * 6.0);
        let lame = keel(&[[0.0, 1.9, 1.0, 1.8], [1.7, 2.2, 1.2, 1.9]]);
        pen.add(PLATE, lame.row(3, v(0, 1.5, -0.15)).placed(web));
        let stud = cone(v(-3.1, length, 1), v(-3.1, length + 0.3, 2.7), 0.8, 0.15);
        pen.add(BRASS, stud.row(4, v(2.07, 0, 0)).placed(back));
        let wrist = joint.point(self.wrist);
        forearm(model, Joint::aimed(wrist, wrist + arm, v(0.3, 0.6, -1)));
    }
}

/// A finger, with a ridged scale of steel on the outside of each bone.
fn digit(pen: &mut Pen, path: &[Vec3A; 4], radius: f32) {
    for (number, ends) in path.windows(2).enumerate() {
        let thick = radius * (1.0 - 0.07 * number as f32);
        pen.add(GLOVE, limb(ends[0], ends[1], thick, thick * 0.9).rough(0.08, 0.5));
        let length = ends[0].distance(ends[1]) / thick;
        let scale = keel(&[
            [-0.5, 0.5, 0.4, 0.75],
            [0.2, 0.95, 0.7, 0.6],
            [length.max(0.5) * 0.9, 0.8, 0.55, 0.5],
        ]);
        let bone = Joint::aimed(ends[0], ends[1], ends[0] + ends[1]);
        pen.add(PLATE, scale.stretched(thick, thick, thick).placed(bone));
    }
}

fn forearm(model: &mut Model, wrist: Joint) {
    let along =
        |from: f32, to: f32, start: f32, end: f32| cone(v(0, from, 0), v(0, to, 0), start, end);
    let mut pen = model.on(wrist);
    pen.add(GLOVE, limb(v(0, 0, 0), v(0, 3, 0), 2.5, 2.6).rough(0.2, 0.7));
    pen.add(MAIL, along(2.0, 17.0, 2.9, 4.1));
    pen.add(LEATHER, along(1.0, 2.6, 2.9, 3.1));
    pen.add(BRASS, block(1.5, 2, 0.7).cut(block(0.8, 1.2, 2)).at(0, 1.8, 3.1));
    for top in [3.0, 6.8, 10.6] {
        let radius = 3.3 + top * 0.09;
        let lame =
            keel(&[[top, radius, radius + 0.4, 0.4], [top + 4.4, radius + 0.1, radius, 0.3]]);
        pen.add(PLATE, lame).paint(BRASS, block(12, 0.7, 12).at(0, top, 0));
        pen.pair(BRASS, ball(0.32).at(radius * 0.6, top + 2.5, radius * 0.76 + 0.5));
    }
    pen.add(SLEEVE, along(15.0, 34.0, 4.6, 5.4).rough(0.3, 2));
}
