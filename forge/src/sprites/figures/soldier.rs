//! The skeleton and movements of everyone who fights on two legs.

use glam::Vec3A;

use super::falls::Fall;
use super::mayhem::Scene;
use super::{Act, SIGNS, footfall, wave};
use crate::model::*;

const LEG: [f32; 2] = [42.0, 41.0];
const ARM: [f32; 2] = [30.0, 29.0];
pub const ANKLE: f32 = 9.0;

/// How a soldier is built, moves and holds his weapon, whose origin is in his right hand.
pub struct Build {
    /// From the spine to each shoulder, and from the middle to each foot.
    pub shoulders: f32,
    pub stance: f32,
    /// How far his back is bent, in degrees.
    pub hunch: f32,
    /// The weapon at rest, and where it is when he fires.
    pub carried: Joint,
    pub aimed: Vec3A,
    pub left_hand: LeftHand,
    pub muzzle: Vec3A,
    pub flash: f32,
    pub gait: Gait,
    pub fall: &'static Fall,
}

#[derive(Clone, Copy)]
pub enum LeftHand {
    OnWeapon(Vec3A),
    /// From the chest.
    Free(Vec3A),
}

pub struct Gait {
    /// How far a foot reaches ahead and how high it rises.
    pub stride: f32,
    pub lift: f32,
    /// How far the hips sink at each step and swing over the standing leg.
    pub sink: f32,
    pub sway: f32,
    /// How far the shoulders turn and lean into the walk, in degrees.
    pub twist: f32,
    pub lean: f32,
}

/// Bones have y along them. Those of the right side are mirrored, so that +x is always outwards.
pub struct Body {
    pub hips: Joint,
    pub chest: Joint,
    pub head: Joint,
    pub weapon: Joint,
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

#[derive(Clone, Copy)]
pub struct Pose {
    /// Turns and moves everything but the weapon.
    pub ground: Joint,
    pub hips: Vec3A,
    /// The pitch, yaw and roll of the hips, the chest and the head.
    pub turn: [Vec3A; 3],
    /// Where each ankle is, and how far its toes point down.
    pub feet: [(Vec3A, f32); 2],
    pub weapon: Joint,
    pub left_hand: LeftHand,
    /// From the chest, when it has let go of the weapon.
    pub right_hand: Option<Vec3A>,
}

/// A weapon at `place`, turned to the left and then dipped.
pub fn held(place: Vec3A, yaw: impl Number, pitch: impl Number) -> Joint {
    Joint::ROOT.moved(place).yaw(yaw).pitch(pitch)
}

impl Build {
    /// Poses a body, and starts its scene with any flash or blood.
    pub fn scene(&self, act: Act) -> (Scene, Body) {
        let body = self.pose(act).body(self.shoulders);
        let mut scene = Scene::default();
        let (muzzle, wound) = (body.weapon.moved(self.muzzle), body.chest.at(6, 28, 17));
        match act {
            Act::Aim => scene.glint(muzzle),
            Act::Strike => scene.muzzle_flash(muzzle, self.flash),
            Act::Pain => scene.bleed(wound, 0),
            Act::Death(frame) => scene.bleed(wound, frame),
            _ => {}
        }
        (scene, body)
    }

    pub fn pose(&self, act: Act) -> Pose {
        let (rest, aimed) = (self.rest(), self.aimed);
        let braced = |lean: f32, weapon| Pose {
            hips: v(0, 85, lean * 0.3 - 6.0),
            turn: [v(0, -18, 0), v(lean + self.hunch * 0.5, -12, 0), v(-lean * 0.5, 30, 0)],
            feet: self.planted(4.0, 16.0, -24.0),
            weapon,
            ..rest
        };
        match act {
            Act::Idle => rest,
            Act::Walk(phase) => self.walking(phase),
            Act::Ready => braced(-4.0, held(aimed + v(-12, 0, -2), 6, -52)),
            Act::Aim => braced(10.0, held(aimed, 3, 0)),
            Act::Strike => braced(5.0, held(aimed + v(0, 0, -4), 3, -2)),
            Act::Recover => braced(-4.0, held(aimed + v(0, 2, -9), 5, -14)),
            Act::Pain => Pose {
                hips: v(2, 88, -6),
                turn: [v(-4, 6, 0), v(-14, 10, 9), v(-6, -24, 16)],
                feet: self.planted(0.0, 12.0, -14.0),
                weapon: Joint::ROOT.at(-8, 2, -8).yaw(-8).then(self.carried).pitch(-16),
                ..rest
            },
            Act::Death(frame) => self.fall.pose(frame),
        }
    }

    fn planted(&self, wider: f32, left: f32, right: f32) -> [(Vec3A, f32); 2] {
        let apart = self.stance + wider;
        [(v(apart, ANKLE, left), 0.0), (v(-apart, ANKLE, right), 0.0)]
    }

    fn rest(&self) -> Pose {
        Pose {
            ground: Joint::ROOT,
            hips: v(0, 91, -3),
            turn: [v(0, -6, 0), v(self.hunch, -4, 0), v(5.0 - self.hunch, 10, 0)],
            feet: self.planted(0.0, 8.0, -8.0),
            weapon: self.carried,
            left_hand: self.left_hand,
            right_hand: None,
        }
    }

    fn walking(&self, phase: f32) -> Pose {
        let (rest, Gait { stride, lift, sink, sway, twist, lean }) = (self.rest(), &self.gait);
        let foot = |side: usize| {
            let step = footfall(phase + side as f32 / 2.0, *stride, *lift);
            let home = v(SIGNS[side] * (self.stance - 5.0), ANKLE, -4);
            (home + step, step.y * 1.5 - step.z * 0.4)
        };
        let (swing, over) = (wave(phase + 0.25), wave(phase) * sway);
        let bob = v(over, -1.0 - sink * (1.0 + wave(phase * 2.0 + 0.15)), 0);
        let bent = self.hunch + lean;
        Pose {
            hips: rest.hips + bob,
            turn: [
                v(2, -0.6 * twist * swing, over * 0.6),
                v(bent, twist * swing - 4.0, -over * 1.6),
                v(3.0 - bent, 4.0 - 0.4 * twist * swing, over),
            ],
            feet: [foot(0), foot(1)],
            weapon: held(bob + v(over * 0.5, 0, lean * 0.5), 0.4 * twist * swing, 0)
                .then(self.carried),
            ..rest
        }
    }
}

/// Stands straight on a plinth of this height, with the right hand out.
pub fn at_attention(plinth: f32) -> Body {
    let pose = Pose {
        ground: Joint::ROOT.at(0, plinth, 0),
        hips: v(0, 95, 0),
        turn: [Vec3A::ZERO; 3],
        feet: SIGNS.map(|sign| (v(sign * 13.0, ANKLE, 0), 0.0)),
        weapon: Joint::ROOT.at(-35, plinth + 112.0, 18),
        left_hand: LeftHand::Free(v(29, -17, 6)),
        right_hand: None,
    };
    pose.body(21.0)
}

impl Pose {
    pub fn body(&self, shoulders: f32) -> Body {
        let hips = self.ground.moved(self.hips).turned(self.turn[0]);
        let chest = hips.at(0, 12, 0).turned(self.turn[1]);
        let head = chest.at(0, 49, 2).turned(self.turn[2]).at(0, 10, 1).scaled(1.1);
        let left = match self.left_hand {
            LeftHand::OnWeapon(place) => self.weapon.point(place),
            LeftHand::Free(place) => chest.point(place),
        };
        let hands = [left, self.right_hand.map_or(self.weapon.origin(), |hand| chest.point(hand))];
        let sides = [0, 1].map(|side| {
            let (sign, (ankle, toes)) = (SIGNS[side], self.feet[side]);
            let shoulder = chest.side(sign).at(shoulders, 38, 0);
            let elbow = shoulder.direction(v(1, -0.8, -0.6));
            let [upper_arm, forearm] = bend(shoulder.origin(), hands[side], ARM, elbow);
            let foot = self.ground.moved(ankle).side(sign).yaw(16).pitch(toes);
            let hip = hips.side(sign).at(10.5, -4, 0);
            let knee = hip.direction(v(0.3, 0.3, 1));
            let [thigh, shin] = bend(hip.origin(), foot.origin(), LEG, knee);
            let hang = hip.direction(v(0, 0.5, 0)) - thigh.direction(Vec3A::Y);
            let skirt = Joint::aimed(hip.origin(), hip.origin() + hang, hip.direction(Vec3A::Z));
            let [upper_arm, forearm, thigh, shin] =
                [upper_arm, forearm, thigh, shin].map(|bone| bone.side(-sign));
            Side { shoulder, upper_arm, forearm, thigh, skirt: skirt.side(sign), shin, foot }
        });
        Body { hips, chest, head, weapon: self.weapon, sides }
    }
}
