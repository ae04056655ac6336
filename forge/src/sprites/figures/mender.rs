//! The plague doctor who mends the garrison: a beak, a tall hat, a green robe and a censer on a crook.

use glam::Vec3A;

use super::Act;
use super::falls::SPUN;
use super::harness::Harness;
use super::mayhem::Scene;
use super::soldier::{Build, Gait, LeftHand, Pose, held};
use crate::model::*;
use crate::sprites::fire::WITCHFIRE;
use crate::sprites::materials::*;
use crate::sprites::parts::{chain, horn, pipe};

const ROBE: Material = Material::cloth(0x24543c);
const WAXED: Material = Material::leather(0x28302c);
const IVORY: Material = Material::enamel(0xd4ccb0);
const WITCHLIGHT: u32 = 0x40f078;
const SHOULDERS: f32 = 18.0;

fn build() -> Build {
    Build {
        shoulders: SHOULDERS,
        stance: 14.0,
        hunch: 17.0,
        carried: held(v(-32, 112, 24), 0, -86),
        aimed: Vec3A::ZERO,
        left_hand: LeftHand::Free(v(26, 12, 28)),
        muzzle: Vec3A::ZERO,
        flash: 0.0,
        // A shuffle under the robe.
        gait: Gait { stride: 21.0, lift: 8.0, sink: 1.4, sway: 3.0, twist: 7.0, lean: 3.0 },
        fall: &SPUN,
    }
}

/// His attack: he throws fire from his left hand.
pub fn model(act: Act) -> Scene {
    let build = build();
    let throwing =
        |hand| Pose { weapon: build.carried, left_hand: LeftHand::Free(hand), ..build.pose(act) };
    let (pose, fire) = match act {
        Act::Ready => (throwing(v(44, 44, 8)), 12.0),
        Act::Aim => (throwing(v(42, 70, -6)), 20.0),
        Act::Strike => (throwing(v(24, 36, 54)), 26.0),
        Act::Recover => (throwing(v(22, 14, 44)), 0.0),
        _ => (build.pose(act), 0.0),
    };
    dressed(&pose, act, [fire, 11.0])
}

/// He lifts the censer high, and it blazes.
pub fn heal(act: Act) -> Scene {
    let (lift, fire) = match act {
        Act::Ready => (0.4, 18.0),
        Act::Aim => (0.8, 26.0),
        Act::Strike => (1.0, 34.0),
        _ => (1.0, 44.0),
    };
    let pose = Pose {
        turn: [Vec3A::ZERO, v(10.0 - 22.0 * lift, 0, 0), v(-18.0 * lift, 0, 0)],
        weapon: held(v(-32, 112, 24).lerp(v(-44, 142, 10), lift), 0, -88),
        left_hand: LeftHand::Free(v(30, 16, 24).lerp(v(62, 66, 8), lift)),
        ..build().pose(Act::Idle)
    };
    dressed(&pose, Act::Aim, [fire * 0.6, fire])
}

/// The last argument is the size of the fire in his hand and in the censer.
fn dressed(pose: &Pose, act: Act, [in_hand, in_censer]: [f32; 2]) -> Scene {
    let (mut scene, body) = (Scene::default(), pose.body(SHOULDERS));
    let (model, light) = (&mut scene.model, act.lights(WITCHLIGHT));
    Harness {
        girth: 0.84,
        sleeves: ROBE,
        trousers: WAXED,
        plate: WAXED,
        joints: ROBE,
        spikes: 0.0,
    }
    .put_on(model, &body);
    body.coat(model, [16.0, 92.0], 4, ROBE);
    body.belt(model, 15.0);
    let mut chest = model.on(body.chest);
    chest.add(ROBE, facets(&[[-4, 14, 11, 0], [28, 16, 12, -1], [44, 14, 10, -2]]));
    let cape = facets(&[[24, 29, 18, -2], [40, 24, 15, -2], [52, 9, 9, 0]]);
    chest.add(WAXED, cape.rough(0.8, 5).cut(block(12, 30, 30).at(0, 22, 18)));
    for phial in 0..4 {
        chest.add(light, egg(2, 3.8, 2).at(phial * 6 - 9, 9 + phial * 3, 13));
    }
    chest
        .add(light, egg(10, 15, 9).at(0, 20, -22))
        .paint(COPPER, block(30, 3, 30).at(0, 10, -22).row(3, v(0, 10, 0)));
    head(model, body.head, light);
    let censer = crook(model, body.weapon, light);
    if act.alight() {
        scene.flare(censer, in_censer, WITCHFIRE);
    }
    if in_hand > 0.0 {
        scene.flare(body.sides[0].forearm.point(v(0, 35, 0)), in_hand, WITCHFIRE);
    }
    match act {
        Act::Pain => scene.bleed(body.chest.at(4, 26, 14), 0),
        Act::Death(frame) => scene.bleed(body.chest.at(4, 26, 14), frame),
        _ => {}
    }
    scene
}

fn head(model: &mut Model, at: Joint, eyes: Material) {
    let mut pen = model.on(at);
    pen.add(WAXED, egg(10, 12, 10).at(0, -1, -1));
    pen.add(IVORY, egg(8, 9, 6).at(0, -1, 5));
    horn(&mut pen, IVORY, &[v(0, -3, 8), v(0, -6, 19), v(0, -12, 28), v(0, -21, 33)], 5.6);
    pen.pair(BRASS, tube(7, 11, 3.8).at(4.8, 2, 0));
    pen.pair(eyes, egg(2.8, 2.8, 1.6).at(4.8, 2, 11));
    let mut hat = model.on(at.at(0, 8, 0).pitch(-8));
    hat.add(WAXED, disc(19, 1.8));
    hat.add(WAXED, cone(v(0, 0, 0), v(0, 23, -2), 10, 7))
        .paint(IVORY, block(30, 4, 30).at(0, 4, 0));
}

/// Returns where the censer hangs.
fn crook(model: &mut Model, at: Joint, light: Material) -> Vec3A {
    let mut pen = model.on(at);
    pen.add(WALNUT, tube(-100, 74, 2));
    let hook = [v(0, 0, 72), v(-2, 0, 86), v(-11, 0, 93), v(-21, 0, 88)];
    pipe(&mut pen, BONE, &hook, 2.4);
    let tip = at.point(hook[3]);
    let censer = tip.with_y((tip.y - 24.0).max(8.0));
    chain(model, tip, censer, 5.0);
    model.on(Joint::ROOT.moved(censer)).add(BRASS, ball(8)).paint(light, block(20, 4, 20));
    censer
}
