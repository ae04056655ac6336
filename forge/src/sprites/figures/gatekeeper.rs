//! The boss of the outer works: a giant who wears the gate's alarm bell, and carries its ram. He is
//! modelled at a man's size.

use glam::Vec3A;

use super::Act;
use super::falls::SLUMPED;
use super::harness::Harness;
use super::mayhem::Scene;
use super::soldier::{Build, Gait, LeftHand, Pose, held};
use crate::model::*;
use crate::sprites::fire::GOLDFIRE;
use crate::sprites::materials::*;
use crate::sprites::parts::{chain, horn};

const BRONZE: Material = Material::metal(0x74542c).rusted(0.3);
const VERDIGRIS: Material = Material::enamel(0x2c6860).rusted(0.45);
const SKIN: Material = Material::flesh(0x887c74);
const EYES: u32 = 0xffd040;
const SHOULDERS: f32 = 33.0;

fn build() -> Build {
    Build {
        shoulders: SHOULDERS,
        stance: 26.0,
        hunch: 12.0,
        carried: held(v(-40, 92, 10), 50, -4),
        aimed: Vec3A::ZERO,
        left_hand: LeftHand::OnWeapon(v(0, 12, 52)),
        muzzle: Vec3A::ZERO,
        flash: 0.0,
        // A heavy run, which serves for his charge too.
        gait: Gait { stride: 32.0, lift: 18.0, sink: 4.4, sway: 4.0, twist: 9.0, lean: 12.0 },
        fall: &SLUMPED,
    }
}

/// His attack: he rears, levels the ram and drives it forward.
pub fn model(act: Act) -> Scene {
    let build = build();
    let ramming = |weapon, bow: f32| Pose {
        turn: [v(0, -20, 0), v(bow, -24, 0), v(-bow * 0.4, 36, 0)],
        weapon,
        left_hand: LeftHand::OnWeapon(v(6, 10, 34)),
        ..build.pose(act)
    };
    let pose = match act {
        Act::Ready => ramming(held(v(-42, 108, -8), 26, -44), -10.0),
        Act::Aim => ramming(held(v(-40, 90, -22), 16, -4), 24.0),
        Act::Strike => ramming(held(v(-24, 94, 34), 10, -2), 30.0),
        Act::Recover => ramming(held(v(-28, 84, 22), 18, 14), 24.0),
        _ => build.pose(act),
    };
    dressed(&pose, act, if act == Act::Aim { 22.0 } else { 0.0 })
}

/// He lifts the ram over his head and drives it into the ground, and the bell rings.
pub fn toll(act: Act) -> Scene {
    let (height, hips, bow, fire) = match act {
        Act::Ready => (140.0, 90.0, -4.0, 0.0),
        Act::Aim => (168.0, 92.0, -12.0, 22.0),
        Act::Strike => (104.0, 70.0, 24.0, 50.0),
        _ => (104.0, 74.0, 18.0, 24.0),
    };
    let pose = Pose {
        hips: v(0, hips, 0),
        turn: [Vec3A::ZERO, v(bow, 0, 0), v(-bow, 0, 0)],
        weapon: held(v(-10, height, 42), 0, 90),
        left_hand: LeftHand::OnWeapon(v(22, 0, 0)),
        ..build().pose(Act::Aim)
    };
    dressed(&pose, act, fire)
}

/// The last argument is the size of the fire at the ram's head.
fn dressed(pose: &Pose, act: Act, fire: f32) -> Scene {
    let (mut scene, body) = (Scene::default(), pose.body(SHOULDERS));
    let (model, light) = (&mut scene.model, act.lights(EYES));
    Harness {
        girth: 1.55,
        sleeves: SKIN,
        trousers: MAIL,
        plate: VERDIGRIS,
        joints: BRONZE,
        spikes: 6.0,
    }
    .put_on(model, &body);
    body.belt(model, 26.0);
    body.tassets(model, 27.0, VERDIGRIS);
    for side in &body.sides {
        side.pauldron(model, 17.0, VERDIGRIS, BRONZE);
    }
    let mut chest = model.on(body.chest);
    chest.add(SKIN, egg(27, 24, 23).at(0, 8, 3).blend(6, egg(32, 19, 20).at(0, 31, 0)).rough(1, 6));
    // A piece of the portcullis is his breastplate.
    chest.add(STEEL, block(3, 40, 4).at(-18, 12, 26).row(5, v(9, 0, 0)));
    chest.add(STEEL, block(46, 3, 4).at(0, 2, 27).row(3, v(0, 11, 0)));
    for sign in [1.0, -1.0] {
        let ends = [v(sign * 24.0, 46, -15), v(sign * -20.0, 0, -22)];
        let [from, to] = ends.map(|end| body.chest.point(end));
        chain(model, from, to, 7.0);
    }
    bell(model, body.head.at(0, -17, 0), light);
    ram(model, body.weapon, light);
    if fire > 0.0 {
        scene.flare(body.weapon.point(v(0, 0, 92)), fire, GOLDFIRE);
    }
    match act {
        Act::Pain => scene.sparks(body.head.point(v(8, 4, 22)), 38.0),
        Act::Death(frame) => scene.bleed(body.chest.at(0, 20, 24), frame),
        _ => {}
    }
    scene
}

fn bell(model: &mut Model, at: Joint, eyes: Material) {
    let mut pen = model.on(at);
    let profile = [[0, 0], [26, 0], [25, 4], [19, 12], [16, 26], [15, 36], [10, 43], [0, 45]];
    let crack = block(1.8, 15, 30).roll(14).at(2, 10, 20);
    pen.add(BRONZE, lathe(&profile).round(0.6))
        .paint(VERDIGRIS, block(70, 3.4, 70).at(0, 6, 0).row(2, v(0, 28, 0)))
        .paint(HOLLOW, block(15, 10, 20).roll(18).at(7, 22, 15).mirrored())
        .carve(eyes, block(9, 4, 14).roll(18).at(7, 22, 15).mirrored())
        .paint(eyes, crack);
    pen.add(IRON, ring(6, 2.2).pitch(90).at(0, 49, 0));
    pen.add(OAK, block(46, 7, 8).bevel(1.4).at(0, 55, 0))
        .paint(IRON, block(4, 12, 12).at(15, 55, 0).mirrored());
}

fn ram(model: &mut Model, at: Joint, eyes: Material) {
    let mut pen = model.on(at);
    pen.add(OAK, tube(-42, 66, 9).rough(0.5, 4));
    pen.add(IRON, tube(0, 5, 10.4).at(0, 0, -40).row(4, v(0, 0, 31)));
    pen.add(BRONZE, beam(&[[60, 11, 11, 0], [74, 13, 14, 1], [84, 9, 10, -1], [96, 6, 6, -4]]));
    pen.pair(eyes, egg(2.6, 2, 3).at(9, 5, 81));
    for sign in [1.0, -1.0] {
        let curl = [v(8, 11, 76), v(18, 16, 66), v(23, 4, 59), v(24, -9, 67), v(25, -6, 80)];
        horn(&mut model.on(at.side(sign)), VERDIGRIS, &curl, 6.0);
    }
}
