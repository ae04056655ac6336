//! The lord of the castle: black plate edged with gold, a crown of spikes, a greatsword, and
//! violet fire where a man should be. He is modelled at a man's size.

use glam::Vec3A;

use super::Act;
use super::falls::KNEELING;
use super::harness::Harness;
use super::mayhem::Scene;
use super::soldier::{Body, Build, Gait, LeftHand, Pose, held};
use crate::model::*;
use crate::sprites::fire::HEXFIRE;
use crate::sprites::materials::*;
use crate::sprites::parts::{horn, rag, skull, spike};

const GOLD: u32 = 0xb48c40;
const BLACK: Material = Material::metal(0x302e38).inlaid(GOLD);
const GILT: Material = Material::metal(GOLD);
const PURPLE: Material = Material::cloth(0x4c2460);
const HEX: u32 = 0xa848ff;
const SHOULDERS: f32 = 26.0;

fn build() -> Build {
    Build {
        shoulders: SHOULDERS,
        stance: 21.0,
        hunch: 3.0,
        carried: held(v(-42, 94, 10), -10, 46).roll(60),
        aimed: Vec3A::ZERO,
        left_hand: LeftHand::Free(v(44, 4, 22)),
        muzzle: Vec3A::ZERO,
        flash: 0.0,
        // Slow and upright.
        gait: Gait { stride: 25.0, lift: 12.0, sink: 2.2, sway: 3.0, twist: 11.0, lean: 3.0 },
        fall: &KNEELING,
    }
}

/// His attack: he gathers fire over his head in his left hand, and throws it.
pub fn model(act: Act) -> Scene {
    let build = build();
    let casting = |hand| Pose {
        weapon: held(v(-46, 92, -8), -30, 42).roll(60),
        left_hand: LeftHand::Free(hand),
        ..build.pose(act)
    };
    let (pose, fire) = match act {
        Act::Ready => (casting(v(54, 52, 8)), 18.0),
        Act::Aim => (casting(v(44, 78, -6)), 28.0),
        Act::Strike => (casting(v(34, 34, 54)), 38.0),
        Act::Recover => (casting(v(30, 14, 46)), 0.0),
        Act::Death(_) => (build.pose(act), 0.0),
        _ => (build.pose(act), 9.0),
    };
    let (mut scene, body) = dressed(&pose, act);
    if fire > 0.0 {
        scene.flare(body.sides[0].forearm.point(v(0, 35, 0)), fire, HEXFIRE);
    }
    match act {
        Act::Pain => scene.sparks(body.chest.point(v(8, 30, 20)), 36.0),
        Act::Death(frame @ 0..6) => {
            let radius = [22.0, 38.0, 60.0, 46.0, 28.0, 12.0][frame];
            scene.flare(body.chest.point(v(0, 32, 22)), radius, HEXFIRE);
        }
        _ => {}
    }
    scene
}

/// A blow of the sword from overhead, which bursts on the floor.
pub fn smite(act: Act) -> Scene {
    let (weapon, hips, bow) = match act {
        Act::Ready => (held(v(-30, 140, 18), -80, -50), 88.0, -4.0),
        Act::Aim => (held(v(-14, 172, 8), -100, -16), 90.0, -14.0),
        Act::Strike => (held(v(-4, 74, 42), 42, 38), 70.0, 36.0),
        _ => (held(v(-6, 80, 38), 46, 42), 74.0, 26.0),
    };
    let pose = Pose {
        hips: v(0, hips, 0),
        turn: [Vec3A::ZERO, v(bow, 0, 0), v(-bow * 0.7, 0, 0)],
        weapon,
        left_hand: LeftHand::OnWeapon(v(0, 0, -10)),
        ..build().pose(Act::Aim)
    };
    let (mut scene, _) = dressed(&pose, act);
    if act == Act::Strike {
        scene.flare(weapon.point(v(0, 0, 80)), 36.0, HEXFIRE);
    }
    scene
}

/// A roar with his arms flung wide, to mark a turn in the fight.
pub fn rage(act: Act) -> Scene {
    let (spread, bow, fire) = match act {
        Act::Ready => (0.0, 26.0, 12.0),
        Act::Aim => (0.8, -12.0, 24.0),
        Act::Strike => (1.0, -20.0, 40.0),
        _ => (0.9, -14.0, 28.0),
    };
    let pose = Pose {
        turn: [Vec3A::ZERO, v(bow, 0, 0), v(bow * 0.5, 0, 0)],
        weapon: held(v(-34, 100, 20).lerp(v(-70, 132, 0), spread), 70, 50.0 - 130.0 * spread),
        left_hand: LeftHand::Free(v(12, 14, 30).lerp(v(74, 46, 6), spread)),
        ..build().pose(Act::Aim)
    };
    let (mut scene, body) = dressed(&pose, Act::Aim);
    scene.flare(body.chest.point(v(0, 28, 22)), fire, HEXFIRE);
    scene.flare(body.sides[0].forearm.point(v(0, 35, 0)), fire * 0.6, HEXFIRE);
    scene
}

fn dressed(pose: &Pose, act: Act) -> (Scene, Body) {
    let (mut scene, body) = (Scene::default(), pose.body(SHOULDERS));
    let (model, fire) = (&mut scene.model, act.lights(HEX));
    Harness {
        girth: 1.12,
        sleeves: MAIL,
        trousers: MAIL,
        plate: BLACK,
        joints: BLACK,
        spikes: 9.0,
    }
    .put_on(model, &body);
    body.tassets(model, 19.0, BLACK);
    body.cloak(model, [35.0, 142.0], PURPLE, act);
    for x in [-4, 4] {
        let ends = [v(x, 5, 14), v(x, -62, 17)].map(|end| body.hips.point(end));
        rag(model, PURPLE, ends, body.hips.direction(Vec3A::Z), 5.5, x);
    }
    skull(model, body.hips.at(0, 7, 13).scaled(0.7), GILT, fire);
    for side in &body.sides {
        let mut pen = {
            let top = side.pauldron(model, 16.5, BLACK, GILT);
            model.on(top)
        };
        for (x, height) in [(-0.3, 1.9), (0.2, 1.6), (0.65, 1.1)] {
            let path = [v(x, 0.3, 0), v(x + 0.2, height * 0.65, 0), v(x + 0.05, height, -0.1)];
            horn(&mut pen, BONE, &path, 0.2);
        }
    }
    let mut chest = model.on(body.chest);
    let ribs = block(13, 1.8, 16).at(9, 0, 0).roll(24).at(0, 19, 16).row(3, v(0, 6, 0)).mirrored();
    chest
        .add(BLACK, keel(&[[12, 15, 13, 1], [30, 24, 19, 1], [41, 23, 15, 0], [48, 13, 10, 0]]))
        .carve(fire, ribs)
        .carve(fire, block(7, 7, 12).roll(45).stretched(1, 1.7, 1).at(0, 29, 20));
    chest.add(BLACK, keel(&[[-4, 17, 14, 1], [2, 14, 12, 1]]).row(3, v(0, 6, 0)));
    let collar = facets(&[[44, 13, 11, -2], [66, 21, 15, -7]]);
    chest.add(PURPLE, collar.cut(egg(16, 30, 22).at(0, 68, 5)));
    head(model, body.head, fire);
    sword(model, body.weapon, fire);
    if act.alight() {
        model.lamp(body.chest.point(v(0, 30, 32)), HEX, 1.4, 50.0);
    }
    (scene, body)
}

fn head(model: &mut Model, at: Joint, fire: Material) {
    let mut pen = model.on(at);
    pen.add(SOOT, facets(&[[-9, 8, 7, -3], [8, 9, 9, -1]]));
    pen.pair(BLACK, plate(2.4, &[[-4, 6], [7, 6], [10, -14], [0, -8]]).bevel(0.8).at(8.4, 0, 0));
    pen.add(GILT, facets(&[[4, 9, 10, 0], [9, 10, 11, 0]]));
    pen.add(GILT, spike(v(0, 8, 9), v(0, 24, 12.5), 2.4).around(7));
    pen.add(fire, egg(5.5, 9, 5.5).rough(1.6, 3).at(0, 11, 0));
    pen.pair(fire, egg(2.3, 1.5, 2).roll(22).at(3.5, -0.6, 9));
    skull(model, at.at(0, -1, 1.5), BONE, HOLLOW);
}

fn sword(model: &mut Model, at: Joint, fire: Material) {
    let mut pen = model.on(at);
    pen.add(DARK_LEATHER, tube(-16, 8, 2));
    pen.add(GILT, ball(3.4).at(0, 0, -18));
    let guard = [[6, 0], [9, -13], [19, -18], [13, -8], [13, 8], [19, 18], [9, 13]];
    pen.add(GILT, plate(4, &guard).bevel(1.2));
    let blade = keel(&[[12.0, 2.0, 6.0, 0.0], [88.0, 2.0, 8.0, 0.0], [106.0, 0.4, 0.4, 0.0]]);
    pen.add(BLUED, blade.pitch(90)).paint(fire, block(9, 3, 9).at(0, 0, 24).row(6, v(0, 0, 11.5)));
}
