//! The boss of the deep works: a crucible of white-hot iron on four legs, with a hammer and a ladle.

use glam::Vec3A;

use super::mayhem::Scene;
use super::{Act, SIGNS, footfall, wave};
use crate::model::*;
use crate::sprites::fire::{FLAME, WITCHFIRE};
use crate::sprites::materials::*;
use crate::sprites::parts::{chain, spike};

const CAST_IRON: Material = Material::metal(0x34363e).rusted(0.25);
const MELT: u32 = 0xff7c14;
const MENDING: u32 = 0x40f078;

struct Pose {
    /// Of the crucible's foot.
    height: f32,
    /// Pitch, yaw and roll.
    tilt: Vec3A,
    /// The ladle's hand and the hammer's, from the crucible, each with +x outwards.
    hands: [Vec3A; 2],
    /// How far each tool leans forwards from upright.
    tools: [f32; 2],
}

const REST: Pose = Pose {
    height: 62.0,
    tilt: Vec3A::ZERO,
    hands: [Vec3A::new(76.0, 44.0, 34.0); 2],
    tools: [24.0, 14.0],
};

/// Its attack: it dips the ladle in itself, and flings the melt.
pub fn model(act: Act) -> Scene {
    let flinging = |hand, tool, bow: f32| Pose {
        tilt: v(bow, -bow, 0),
        hands: [hand, REST.hands[1]],
        tools: [tool, REST.tools[1]],
        ..REST
    };
    let (pose, fire) = match act {
        Act::Idle => (REST, 0.0),
        Act::Walk(phase) => {
            let tilt = v(3, 5.0 * wave(phase + 0.25), 4.0 * wave(phase));
            (Pose { height: REST.height + 3.0 * wave(phase * 2.0), tilt, ..REST }, 0.0)
        }
        Act::Ready => (flinging(v(60, 96, 0), -20.0, -4.0), 18.0),
        Act::Aim => (flinging(v(70, 104, -14), -40.0, -10.0), 30.0),
        Act::Strike => (flinging(v(46, 70, 50), 62.0, 12.0), 40.0),
        Act::Recover => (flinging(v(52, 40, 50), 96.0, 6.0), 0.0),
        Act::Pain => (Pose { height: 50.0, tilt: v(14, 10, 10), tools: [70.0; 2], ..REST }, 0.0),
        Act::Death(frame) => {
            let fallen = (frame as f32 / 5.0).min(1.0);
            let pose = Pose {
                height: 66.0 - 56.0 * fallen * fallen,
                tilt: v(48, 16, -14) * fallen,
                tools: [24.0 + 30.0 * fallen; 2],
                ..REST
            };
            (pose, 0.0)
        }
    };
    let (mut scene, [ladle, _]) = built(&pose, act, MELT);
    if fire > 0.0 {
        scene.flare(ladle, fire, FLAME);
    }
    scene
}

/// It squats, and springs with the hammer raised.
pub fn slam(act: Act) -> Scene {
    let (height, hand, tool) = match act {
        Act::Ready => (44.0, v(66, 84, 10), -10.0),
        Act::Aim => (24.0, v(52, 116, -6), -30.0),
        Act::Strike => (76.0, v(44, 104, 20), 20.0),
        _ => (36.0, v(30, 30, 60), 110.0),
    };
    let pose = Pose { height, hands: [REST.hands[0], hand], tools: [24.0, tool], ..REST };
    let (mut scene, [_, hammer]) = built(&pose, act, MELT);
    scene.flare(hammer, if act == Act::Ready { 16.0 } else { 30.0 }, FLAME);
    scene
}

/// Its fire turns green, and it beats its tools together over its head.
pub fn heal(act: Act) -> Scene {
    let (apart, fire) = match act {
        Act::Ready => (80.0, 20.0),
        Act::Aim => (66.0, 30.0),
        Act::Strike => (52.0, 42.0),
        _ => (30.0, 56.0),
    };
    let pose = Pose { hands: [v(apart, 100, 14); 2], tools: [6.0; 2], ..REST };
    let (mut scene, _) = built(&pose, Act::Aim, MENDING);
    scene.flare(v(0, 176, 20), fire, WITCHFIRE);
    scene
}

/// Also returns where the heads of the ladle and the hammer are.
fn built(pose: &Pose, act: Act, colour: u32) -> (Scene, [Vec3A; 2]) {
    let pot = Joint::ROOT.at(0, pose.height, 0).turned(pose.tilt);
    let fire = if act.alight() { act.lights(colour) } else { Material::coals(0x601c08) };
    let mut scene = Scene::default();
    let model = &mut scene.model;
    crucible(model, pot, fire);
    for (index, turn) in [52.0, -52.0, 130.0, -130.0].into_iter().enumerate() {
        let step = match act {
            Act::Walk(phase) => footfall(phase + [0.0, 0.5, 0.5, 0.0][index], 20.0, 20.0),
            _ => Vec3A::ZERO,
        };
        leg(model, pot.yaw(turn), Joint::ROOT.yaw(turn).point(v(0, 4, 92)) + step, fire);
    }
    let tools = [0, 1].map(|side| arm(model, pot.side(SIGNS[side]), pose, side));
    ladle(model, tools[0], fire);
    hammer(model, tools[1], fire);
    if act.alight() {
        model.lamp(pot.point(v(0, 120, 20)), colour, 3.0, 120.0);
    }
    match act {
        Act::Pain => scene.sparks(pot.point(v(14, 60, 44)), 56.0),
        Act::Death(frame) => scene.wreck(pot.point(v(0, 50, 0)), 96.0, frame, CAST_IRON),
        _ => {}
    }
    (scene, tools.map(|tool| tool.point(v(0, 60, 0))))
}

fn crucible(model: &mut Model, pot: Joint, fire: Material) {
    let mut pen = model.on(pot);
    let profile = [[0, 0], [22, 2], [38, 22], [45, 56], [44, 84], [50, 94], [40, 94], [0, 84]];
    pen.add(CAST_IRON, lathe(&profile).round(1))
        .paint(BRASS, block(120, 5, 120).at(0, 16, 0).row(2, v(0, 66, 0)))
        .carve(fire, block(22, 8, 30).roll(22).at(18, 64, 42).mirrored())
        .carve(fire, block(5, 24, 26).at(-18, 36, 42).row(5, v(9, 0, 0)))
        .carve(fire, block(30, 4, 20).at(0, 40, -44).row(3, v(0, 11, 0)));
    pen.pair(SOOT, block(30, 6, 10).bevel(1.5).roll(22).yaw(20).at(19, 73, 42));
    pen.add(fire, egg(40, 14, 40).rough(3, 9).at(0, 93, 0));
    pen.add(SOOT, spike(v(0, 90, 46), v(0, 118, 56), 6).around(9));
    for (turn, length) in [(58, 26.0), (-70, 38.0), (150, 30.0)] {
        pen.add(fire, limb(v(0, 93, 49), v(0, 93.0 - length, 45), 4, 2).yaw(turn));
    }
    pen.add(BLUED, disc(30, 12).at(0, -2, 0));
    pen.pair(BRASS, rod(v(42, 66, 0), v(58, 66, 0), 13));
    for x in [-14, 14] {
        chain(model, pot.point(v(x, -6, 18)), pot.point(v(x, -34, 18)), 8.0);
    }
}

fn leg(model: &mut Model, hip: Joint, foot: Vec3A, fire: Material) {
    let [thigh, shin] = bend(hip.point(v(0, 4, 26)), foot, [52.0, 78.0], hip.direction(v(0, 1, 1)));
    model.on(thigh).add(IRON, block(14, 52, 15).bevel(3).at(0, 26, 0));
    let mut pen = model.on(shin);
    pen.add(BRASS, rod(v(-11, 0, 0), v(11, 0, 0), 9));
    pen.add(CAST_IRON, keel(&[[-18, 2, 2, 8], [8, 14, 12, 4], [44, 10, 9, 2], [80, 3, 3, 0]]))
        .carve(fire, block(4, 26, 10).at(0, 24, 14));
}

/// Returns the hand, with y along its tool.
fn arm(model: &mut Model, flank: Joint, pose: &Pose, side: usize) -> Joint {
    let (shoulder, hand) = (flank.point(v(58, 66, 0)), flank.moved(pose.hands[side]));
    let pole = flank.direction(v(1, -0.3, -0.8));
    for bone in bend(shoulder, hand.origin(), [36.0, 38.0], pole) {
        let mut pen = model.on(bone);
        pen.add(BLUED, ball(9));
        pen.add(COPPER.rusted(0.6), facets(&[[4, 8, 8, 0], [16, 9, 9, 0], [36, 6, 6, 0]]));
    }
    let hand = hand.pitch(pose.tools[side]);
    let mut pen = model.on(hand);
    pen.add(IRON, block(15, 16, 15).bevel(3));
    pen.add(STEEL, rod(v(0, -20, 0), v(0, 52, 0), 3.4));
    hand
}

fn ladle(model: &mut Model, hand: Joint, fire: Material) {
    model
        .on(hand.at(0, 62, 0))
        .add(CAST_IRON, egg(17, 17, 12))
        .carve(fire, egg(13.5, 13.5, 9).at(0, 0, 8));
}

fn hammer(model: &mut Model, hand: Joint, fire: Material) {
    model
        .on(hand.at(0, 60, 0).yaw(50))
        .add(IRON, block(25, 27, 50).bevel(4))
        .paint(fire, block(30, 30, 3).at(0, 0, -14).row(2, v(0, 0, 28)));
}
