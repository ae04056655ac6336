//! A big-headed sprout with long ears and a lamp on a stalk.

use glam::Vec3A;

use super::props::{GOLD, IVORY};
use super::regalia;
use crate::model::{Joint, Material, Model, Shape, ball, egg, limb, v};

pub const SKIN: Material = Material::matte(0x48d848);
const DARK_SKIN: Material = Material::matte(0x249a2c);
const PINK: Material = Material::matte(0xf58a9a);
const INK: Material = Material::matte(0x1c1424);
const PUPIL: Material = Material::glossy(0x1c1430);
const WHITE: Material = Material::flame(0xffffff);
const THROAT: Material = Material::matte(0x5c1024);

#[derive(Clone, Copy, PartialEq)]
pub enum Eyes {
    Open,
    Shut,
    Happy,
    Squeezed,
    Crossed,
}

/// Angles are in degrees. Pairs are left, then right, each with x measured outwards.
#[derive(Clone, Copy)]
pub struct Pose {
    /// Carries the whole creature.
    pub root: Joint,
    /// How far the hips have sunk.
    pub crouch: f32,
    /// Above 1 it is tall and thin, and below 1 squat.
    pub stretch: f32,
    /// Pitch, yaw and roll.
    pub body: Vec3A,
    pub head: Vec3A,
    /// From the hips.
    pub hands: [Vec3A; 2],
    /// From the root.
    pub feet: [Vec3A; 2],
    pub toes_up: [f32; 2],
    pub ear_droop: f32,
    /// How far the stalk bends forwards.
    pub stalk: f32,
    /// The size of the lamp; at 0 it has gone out.
    pub lamp: f32,
    pub eyes: Eyes,
    /// From a smile at 0 to a gape at 1.
    pub mouth: f32,
    pub cheeks: f32,
    /// How far its cape and wings are spread, if it has them.
    pub spread: f32,
}

pub const HAND: Vec3A = Vec3A::new(20.0, 8.0, 4.0);
pub const FOOT: Vec3A = Vec3A::new(8.5, 0.0, 1.0);

pub const REST: Pose = Pose {
    root: Joint::ROOT,
    crouch: 0.0,
    stretch: 1.0,
    body: Vec3A::ZERO,
    head: Vec3A::ZERO,
    hands: [HAND; 2],
    feet: [FOOT; 2],
    toes_up: [0.0; 2],
    ear_droop: 0.0,
    stalk: 0.0,
    lamp: 1.0,
    eyes: Eyes::Open,
    mouth: 0.0,
    cheeks: 0.0,
    spread: 1.0,
};

impl Pose {
    pub fn hips(&self) -> Joint {
        self.root.at(0, 10.0 - self.crouch, 0).turned(self.body)
    }

    pub fn build(&self, model: &mut Model, level: u8) {
        let (hips, tall, wide) = (self.hips(), self.stretch, self.stretch.powf(-0.6));
        let trunk = egg(16.0 * wide, 17.0 * tall, 14.5 * wide).at(0, 13.0 * tall, 0);
        let tail = limb(v(0, 6, -10), v(0, 10, -23), 6, 2.5);
        model
            .on(hips)
            .add(SKIN, trunk.blend(4, tail))
            .paint(IVORY, egg(10.5, 12.0 * tall, 12).at(0, 12.0 * tall, 12))
            .paint(DARK_SKIN, ball(6).at(0, 11, -24));

        for (index, side) in [1.0, -1.0].into_iter().enumerate() {
            let (shoulder, hand) = (v(11, 21.0 * tall, 1), self.hands[index]);
            let arm = limb(shoulder, hand, 4.4, 3.6).blend(2, ball(5).moved(hand));
            model.on(hips.side(side)).add(SKIN, arm).paint(DARK_SKIN, ball(5.6).moved(hand));
            let ankle = self.root.side(side).moved(self.feet[index]).at(0, 4, 0);
            let foot = ankle.yaw(14).pitch(-self.toes_up[index]);
            model.on(foot).add(DARK_SKIN, egg(6.2, 4.2, 9).at(0, 0, 3));
            model.add(SKIN, limb(hips.point(v(7.0 * side, 4, 0)), ankle.origin(), 5.5, 3.8));
        }
        // The head is turned a little to the viewer and up, so that the face always reads.
        let neck = hips.at(0, 27.0 * tall, 0).turned(self.head + v(-8, -13, 0));
        let head = neck.at(0, 16.0 * tall, 2);
        self.build_head(model, head, v(25.0 * wide, 20.5 * tall, 21.0 * wide));
        regalia::dress(model, self, head, level);
    }

    fn build_head(&self, model: &mut Model, head: Joint, radii: Vec3A) {
        // A place on the face, so many degrees round and up, with z pointing out of it.
        let face = |round: f32, up: f32| {
            let turn = Joint::ROOT.yaw(round).pitch(-up);
            Joint::ROOT.moved(turn.direction(Vec3A::Z) * radii).yaw(round * 0.85).pitch(-up)
        };
        let cheek = face(44.0, -24.0);
        let jowls = ball(7.0 + 3.5 * self.cheeks).at(0, 0, -6.5).placed(cheek).mirrored();
        let mut pen = model.on(head);
        let skull = pen.add(SKIN, egg(radii.x, radii.y, radii.z).blend(4, jowls));
        skull.paint(PINK, egg(4.6, 3.0, 9).placed(cheek).mirrored());
        for (round, up, size) in [(85.0, 58.0, 4.5), (36.0, 50.0, 2.8), (125.0, 5.0, 4.5)] {
            skull.paint(DARK_SKIN, ball(size).placed(face(round, up)).mirrored());
        }
        let lips = face(0.0, -25.0);
        if self.mouth > 0.1 {
            let (width, height) = (4.0 + 4.5 * self.mouth, 1.5 + 6.5 * self.mouth);
            skull.carve(THROAT, egg(width, height, 6).at(0, -self.mouth, 0).placed(lips));
            skull.paint(
                PINK,
                egg(width * 0.6, height * 0.45, 7).at(0, -height * 0.8, -1).placed(lips),
            );
        } else {
            let smile = if self.eyes == Eyes::Crossed { -1.0 } else { 1.0 };
            let line = [(0.0, -1.4 * smile), (2.8, -0.7 * smile), (5.2, 1.4 * smile)];
            pen.add(INK, line_through(&line, 0.95).mirrored().placed(lips));
        }

        for side in [1.0, -1.0] {
            self.build_eye(model, head.side(side).then(face(25.0, 3.0)), side);
            let ear =
                head.side(side).then(face(100.0, 26.0)).pitch(self.ear_droop - 10.0).roll(-90);
            model
                .on(ear)
                .add(SKIN, egg(7.4, 3.2, 14).at(0, 0, 10))
                .carve(PINK, egg(4.3, 2.4, 9).at(0, -3.6, 11))
                .paint(PINK, egg(4.3, 3.6, 9).at(0, -3.2, 11));
        }

        let mut stalk = head.at(0, radii.y - 1.0, 0).pitch(-14);
        for radius in [2.3, 1.9, 1.6] {
            model.on(stalk).add(DARK_SKIN, limb(v(0, 0, 0), v(0, 5, 0), radius, radius - 0.3));
            stalk = stalk.at(0, 5, 0).pitch(16.0 + self.stalk / 2.0).roll(-self.stalk / 5.0);
        }
        let lamp = if self.lamp > 0.0 { GOLD } else { Material::glossy(0x6a6470) };
        model.on(stalk).add(lamp, ball(3.4 + 1.6 * self.lamp).at(0, 3, 0));
    }

    fn build_eye(&self, model: &mut Model, socket: Joint, side: f32) {
        let mut pen = model.on(socket);
        let lines: &[&[(f32, f32)]] = match self.eyes {
            Eyes::Open => {
                pen.add(Material::glow(0xe4e4ec), egg(7.4, 8.8, 3.6).at(0, 0, -1))
                    .paint(PUPIL, egg(5.9, 7.4, 9).at(side * 0.7 - 0.6, -0.2, 0))
                    .paint(WHITE, egg(2.3, 2.6, 9).at(-side * 1.2 - 0.7, 2.8, 0))
                    .paint(WHITE, egg(1, 1, 9).at(side * 2.6 - 0.7, -2.8, 0));
                &[]
            }
            Eyes::Shut => &[&[(-5.5, 0.0), (-2.2, -2.6), (2.2, -2.6), (5.5, 0.0)]],
            Eyes::Happy => &[&[(-5.5, -2.0), (-2.4, 2.4), (2.4, 2.4), (5.5, -2.0)]],
            Eyes::Squeezed => &[&[(4.5, 4.5), (-4.5, 0.0), (4.5, -3.5)]],
            Eyes::Crossed => &[&[(-4.2, -4.2), (4.2, 4.2)], &[(-4.2, 4.2), (4.2, -4.2)]],
        };
        for line in lines {
            pen.add(INK, line_through(line, 1.4));
        }
    }
}

/// A line drawn in the x and y of a joint.
pub fn line_through(points: &[(f32, f32)], radius: f32) -> Shape {
    let piece = |pair: &[(f32, f32)]| {
        limb(v(pair[0].0, pair[0].1, 0), v(pair[1].0, pair[1].1, 0), radius, radius)
    };
    points.windows(2).skip(1).fold(piece(points), |line, pair| line.blend(0, piece(pair)))
}
