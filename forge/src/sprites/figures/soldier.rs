//! The skeleton, movements and common clothing of everyone who carries a gun on two legs.

use glam::Vec3A;

use super::mayhem::Scene;
use super::{Act, SIGNS, footfall, wave};
use crate::model::*;
use crate::sprites::materials::*;

const LEG: [f32; 2] = [42.0, 41.0];
const ARM: [f32; 2] = [29.0, 28.0];
const ANKLE: f32 = 9.0;

/// How a soldier is built and holds his gun. The gun's origin is in his right hand.
pub struct Build {
    /// From the spine to each shoulder, and from the middle to each foot.
    pub shoulders: f32,
    pub stance: f32,
    pub fires_from_hip: bool,
    /// On the gun.
    pub left_hand: Vec3A,
    pub muzzle: Vec3A,
    pub flash: f32,
}

/// Bones have y along them. Those of the right side are mirrored, so that +x is always outwards.
pub struct Body {
    pub hips: Joint,
    pub chest: Joint,
    pub head: Joint,
    pub gun: Joint,
    pub sides: [Side; 2],
}

pub struct Side {
    pub shoulder: Joint,
    pub upper_arm: Joint,
    pub forearm: Joint,
    pub thigh: Joint,
    /// Follows the thigh half-way, with y upwards: for skirts and tassets.
    pub skirt: Joint,
    pub shin: Joint,
    pub foot: Joint,
}

struct Pose {
    /// Turns and moves everything.
    ground: Joint,
    hips: Vec3A,
    /// Pitch, yaw and roll.
    turn: [Vec3A; 3],
    /// Where each ankle is, and how far its toes point down.
    feet: [(Vec3A, f32); 2],
    gun: Joint,
    /// From the chest, when they have let go of the gun.
    hands: Option<[Vec3A; 2]>,
}

fn posture(build: &Build, act: Act) -> Pose {
    let planted = |left: f32, right: f32| {
        [(v(build.stance, ANKLE, left), 0.0), (v(-build.stance, ANKLE, right), 0.0)]
    };
    let gun = |place: Vec3A, yaw: f32, pitch: f32| Joint::ROOT.moved(place).yaw(yaw).pitch(pitch);
    let (carried, aimed) = match build.fires_from_hip {
        true => (gun(v(-20, 103, 12), 38.0, 12.0), v(-15, 107, 14)),
        false => (gun(v(-15, 111, 22), 60.0, -22.0), v(-10, 135, 24)),
    };
    let rest = Pose {
        ground: Joint::ROOT,
        hips: v(0, 93, 0),
        turn: [v(0, -6, 0), v(2, -6, 0), v(0, 12, 0)],
        feet: planted(6.0, -5.0),
        gun: carried,
        hands: None,
    };
    let braced = |lean: f32, gun| Pose {
        hips: v(0, 89, lean * 0.3 - 6.0),
        turn: [v(0, -20, 0), v(lean, -14, 0), v(4.0 - lean * 0.5, 34, 0)],
        feet: planted(14.0, -22.0),
        gun,
        ..rest
    };
    match act {
        Act::Idle => rest,
        Act::Walk(phase) => {
            let foot = |side: usize| {
                let step = footfall(phase + side as f32 / 2.0, 29.0, 19.0);
                (
                    v(SIGNS[side] * (build.stance - 4.0), ANKLE, -2) + step,
                    step.y * 1.6 - step.z * 0.4,
                )
            };
            let (swing, sway) = (wave(phase + 0.25), wave(phase));
            let bob = v(sway * 2.2, -2.6 - 2.4 * wave(phase * 2.0 + 0.2), 0);
            Pose {
                hips: rest.hips + bob,
                turn: [
                    v(2, -9.0 * swing, sway * 2.0),
                    v(6, 14.0 * swing - 8.0, -sway * 4.0),
                    v(-5, 8.0 - 5.0 * swing, sway * 2.0),
                ],
                feet: [foot(0), foot(1)],
                gun: Joint::ROOT.moved(bob + v(0, 0, 3)).yaw(5.0 * swing).then(carried),
                ..rest
            }
        }
        Act::Ready => braced(0.0, gun(aimed + v(-8, -10, -2), 10.0, -50.0)),
        Act::Aim => braced(9.0, gun(aimed, 3.0, 0.0)),
        Act::Strike => braced(5.0, gun(aimed + v(0, 0, -4), 3.0, -2.0)),
        Act::Recover => braced(-3.0, gun(aimed + v(0, 2, -9), 5.0, -13.0)),
        Act::Death(frame) => dying(frame),
        Act::Pain => Pose {
            hips: v(2, 90, -6),
            turn: [v(-4, 6, 0), v(-13, 10, 8), v(8, -24, 16)],
            feet: planted(12.0, -14.0),
            gun: gun(v(-27, 108, 14), 58.0, -34.0),
            ..rest
        },
    }
}

/// Thrown back, down on his knees, and over on his back across the picture.
fn dying(frame: usize) -> Pose {
    let (turn, hips, lean, chest, head) = [
        (0, v(0, 92, -4), -6, v(-16, 8, 5), v(0, 14, -14)),
        (14, v(0, 84, -6), -12, v(-16, 16, 10), v(-10, 20, 10)),
        (30, v(0, 62, -6), -12, v(16, 8, 8), v(26, 0, 12)),
        (46, v(0, 38, -6), -38, v(8, -6, 0), v(20, -10, 0)),
        (58, v(0, 19, -4), -70, v(2, -10, 0), v(18, -20, 0)),
        (64, v(0, 15, -2), -86, v(-2, -12, 0), v(-8, -35, 0)),
        (66, v(0, 9, -2), -89, v(0, -14, 0), v(0, -55, 0)),
    ][frame];
    let (feet, toes) = [
        ([v(15, 9, 10), v(-15, 9, -10)], 0),
        ([v(17, 17, 26), v(-15, 9, -10)], -8),
        ([v(18, 9, 30), v(-15, 9, 6)], 0),
        ([v(18, 10, 50), v(-15, 9, 34)], -20),
        ([v(18, 26, 70), v(-15, 12, 52)], -50),
        ([v(18, 16, 74), v(-18, 12, 68)], -65),
        ([v(16, 7, 72), v(-20, 7, 79)], -62),
    ][frame];
    let hands = [
        [v(46, 34, 26), v(-42, 22, 28)],
        [v(48, 66, 16), v(-56, 48, 14)],
        [v(10, 20, 22), v(-44, 2, 18)],
        [v(26, 26, 38), v(-52, 18, 26)],
        [v(40, 50, 38), v(-54, 40, 30)],
        [v(40, 40, 18), v(-58, 56, 10)],
        [v(8, 12, 22), v(-54, 70, 4)],
    ][frame];
    let (gun, spin) = [
        (v(-40, 126, 26), v(-50, 60, 0)),
        (v(-48, 118, 30), v(-60, 80, 20)),
        (v(-46, 76, 34), v(-35, 85, 40)),
        (v(-40, 26, 38), v(-12, 85, 60)),
        (v(-34, 12, 42), v(-6, 80, 80)),
        (v(-30, 8, 44), v(0, 78, 90)),
        (v(-30, 8, 44), v(0, 78, 90)),
    ][frame];
    let ground = Joint::ROOT.yaw(turn);
    Pose {
        ground,
        hips,
        turn: [v(lean, 0, 0), chest, head],
        feet: feet.map(|ankle| (ankle, toes as f32)),
        gun: Joint::ROOT.moved(gun).turned(spin),
        hands: Some(hands),
    }
}

/// Stands straight on a plinth of this height, with the right hand out at `gun`.
pub fn at_attention(plinth: f32) -> Body {
    let pose = Pose {
        ground: Joint::ROOT.at(0, plinth, 0),
        hips: v(0, 95, 0),
        turn: [Vec3A::ZERO; 3],
        feet: SIGNS.map(|sign| (v(sign * 12.0, ANKLE, 0), 0.0)),
        gun: Joint::ROOT.at(-33, plinth + 112.0, 18),
        hands: None,
    };
    skeleton(&pose, 20.0, v(60, -22, -12))
}

fn skeleton(pose: &Pose, shoulders: f32, left_hand: Vec3A) -> Body {
    let hips = pose.ground.moved(pose.hips).turned(pose.turn[0]);
    let chest = hips.at(0, 12, 0).turned(pose.turn[1]);
    let head = chest.at(0, 48, 1).turned(pose.turn[2]).at(0, 9.5, 0).scaled(1.1);
    let gripping = [pose.gun.point(left_hand), pose.gun.origin()];
    let hands = pose.hands.map_or(gripping, |hands| hands.map(|hand| chest.point(hand)));
    let sides = [0, 1].map(|side| {
        let (sign, (ankle, toes)) = (SIGNS[side], pose.feet[side]);
        let shoulder = chest.side(sign).at(shoulders, 37, 0);
        let elbow = shoulder.direction(v(0.7, -1, -0.5));
        let [upper_arm, forearm] = bend(shoulder.origin(), hands[side], ARM, elbow);
        let foot = pose.ground.moved(ankle).side(sign).yaw(14).pitch(toes);
        let hip = hips.side(sign).at(10.5, -4, 0);
        let [thigh, shin] = bend(hip.origin(), foot.origin(), LEG, hip.direction(v(0.2, 0.3, 1)));
        let hang = hip.direction(v(0, 0.5, 0)) - thigh.direction(Vec3A::Y);
        let skirt = Joint::aimed(hip.origin(), hip.origin() + hang, hip.direction(Vec3A::Z));
        let [upper_arm, forearm, thigh, shin] =
            [upper_arm, forearm, thigh, shin].map(|bone| bone.side(-sign));
        Side { shoulder, upper_arm, forearm, thigh, skirt: skirt.side(sign), shin, foot }
    });
    Body { hips, chest, head, gun: pose.gun, sides }
}

/// Poses a body, and starts its scene with any flash, sparks or blood.
pub fn pose(build: &Build, act: Act) -> (Scene, Body) {
    let pose = posture(build, act);
    let body = skeleton(&pose, build.shoulders, build.left_hand);
    let mut scene = Scene::default();
    let (muzzle, wound) = (pose.gun.moved(build.muzzle), body.chest.at(6, 28, 17));
    match act {
        Act::Aim => scene.glint(muzzle),
        Act::Strike => scene.muzzle_flash(muzzle, build.flash),
        Act::Pain => scene.bleed(wound.scaled(0.7), 0),
        Act::Death(frame) => scene.bleed(wound, frame),
        _ => {}
    }
    (scene, body)
}

/// What covers the limbs. `girth` is 1 for a man of ordinary build.
pub struct Dress {
    pub girth: f32,
    pub sleeves: Material,
    pub trousers: Material,
    pub boots: Material,
    /// Knees, shins, elbows and forearms.
    pub guards: Material,
}

impl Body {
    pub fn dress(&self, model: &mut Model, dress: &Dress) {
        let bone = |from: f32, to: f32, start: f32, end: f32| {
            limb(v(0, from, 0), v(0, to, 0), start * dress.girth, end * dress.girth)
        };
        let sleeve = |from: f32, to: f32, start: f32, end: f32| {
            cone(v(0, from, 0), v(0, to, 0), start * dress.girth, end * dress.girth)
        };
        let cap = |size: f32| egg(size, size * 1.15, size * 0.8).at(0, 0, size * 0.62);
        for side in &self.sides {
            model.on(side.thigh).add(dress.trousers, bone(0.0, 41.0, 10.4, 7.6).rough(0.7, 6));
            let mut shin = model.on(side.shin);
            shin.add(dress.boots, bone(6.0, 40.0, 7.4, 5.4));
            shin.add(dress.guards, sleeve(7.0, 35.0, 7.2, 5.0).at(0, 0, 2));
            shin.add(DARK_LEATHER, sleeve(19.0, 22.5, 7.6, 7.2).at(0, 0, 0.6));
            shin.add(dress.guards, cap(6.8 * dress.girth));
            let mut foot = model.on(side.foot);
            let width = 12.0 * dress.girth;
            foot.add(dress.boots, block(width, 12, 27).taper(0.8, 0.6).round(4).at(0, -2.5, 4));
            foot.add(dress.guards, egg(width / 2.0, 4.6, 8).at(0, -4, 11.5));
            foot.add(SOOT, block(width + 0.6, 2.4, 28).round(1).at(0, -7.8, 4.5));

            model.on(side.upper_arm).add(dress.sleeves, bone(0.0, 28.0, 7.2, 5.8).rough(0.5, 5));
            let mut forearm = model.on(side.forearm);
            forearm.add(dress.guards, cap(5.2 * dress.girth));
            forearm.add(dress.sleeves, bone(0.0, 22.0, 5.4, 4.0));
            forearm.add(dress.guards, sleeve(7.0, 22.0, 6.3, 4.7));
            forearm.add(dress.boots, block(9.5, 11, 9).round(3.6).at(0, 27.5, 0));
        }
        model.on(self.hips).add(dress.trousers, egg(17.5 * dress.girth, 14, 12.5 * dress.girth));
        model.on(self.chest).add(MAIL, cone(v(0, 38, 0), v(0, 54, 1), 11.5, 7.5));
    }

    /// A belt with its buckle and pouches, round a waist `width` from middle to side.
    pub fn belt(&self, model: &mut Model, width: f32) {
        let mut waist = model.on(self.hips.at(0, 8, 0));
        waist.add(DARK_LEATHER, disc(width, 7).stretched(1, 1, 0.8));
        waist
            .add(BRASS, block(8, 8, 3).at(0, 0, width * 0.8))
            .carve(HOLLOW, block(3.5, 3.5, 9).at(0, 0, width * 0.8 + 4.5));
        for turn in [48, 140] {
            let pouch = block(9, 11, 6).round(1.6).at(0, -3, width * 0.98).yaw(turn);
            waist.pair(LEATHER, pouch);
            waist.pair(BRASS, ball(1.2).at(0, -2, width * 0.98 + 3.0).yaw(turn));
        }
    }

    /// Pleats that hang from the waist and swing with the legs, `open` degrees each way in front.
    pub fn coat(
        &self,
        model: &mut Model,
        [width, length]: [f32; 2],
        open: i32,
        [cloth, trim]: [Material; 2],
    ) {
        for (side, sign) in self.sides.iter().zip(SIGNS) {
            for angle in (open..180).step_by(19) {
                let out = Joint::ROOT.yaw(angle).direction(Vec3A::Z) * v(1, 1, 0.8);
                let waist = self.hips.side(sign).point(out * (width - 4.0) + v(0, 7, 0));
                let hem = side.skirt.point(out * (width + length * 0.14) - v(9, length, 0));
                let pleat = Joint::aimed(hem, waist, self.hips.side(sign).direction(out));
                let fold = cone(Vec3A::ZERO, v(0, hem.distance(waist), 0), 5.4, 3.8);
                model
                    .on(pleat)
                    .add(cloth, fold.stretched(1, 1, 0.6))
                    .paint(trim, block(20, 3, 20).at(0, 3.5, 0));
            }
        }
    }

    /// Overlapping shoulder plates, edged with `trim`.
    pub fn pauldrons(&self, model: &mut Model, size: f32, plate: Material, trim: Material) {
        for side in &self.sides {
            for (layer, scale) in [(0.0, 1.0), (1.0, 0.84), (2.0, 0.7)] {
                let place =
                    side.shoulder.at(1.0 + layer * size * 0.26, 1.0 - layer * size * 0.4, 0);
                let dome = egg(1, 0.85, 1).cut(block(3, 2, 3).at(0, -1.12, 0));
                let mut pen = model.on(place.roll(-22.0 - layer * 12.0).scaled(size * scale));
                pen.add(plate, dome).paint(trim, block(3, 0.3, 3).at(0, -0.08, 0));
            }
        }
    }
}
