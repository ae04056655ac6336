//! The shield-bearer: a white pavise as tall as himself, a black sun on it, and a short spear.

use super::Act;
use super::falls::FACE_DOWN;
use super::harness::Harness;
use super::mayhem::Scene;
use super::soldier::{Body, Build, Gait, LeftHand, Pose, held};
use crate::model::*;
use crate::sprites::fire::LIGHTNING;
use crate::sprites::materials::*;
use crate::sprites::parts::{horn, spike};

const WHITE: Material = Material::enamel(0xc8c4b8).rusted(0.22);
const LINEN: Material = Material::cloth(0xa8a498);
const EYES: u32 = 0x90d8ff;
const SHOULDERS: f32 = 23.0;

pub fn model(act: Act) -> Scene {
    let build = Build {
        shoulders: SHOULDERS,
        stance: 21.0,
        hunch: 8.0,
        carried: held(v(-42, 108, 10), 0, -74),
        aimed: v(-34, 128, 10),
        left_hand: LeftHand::Free(v(8, 14, 32)),
        muzzle: v(0, 0, 96),
        flash: 0.0,
        // Short steps behind the shield.
        gait: Gait { stride: 22.0, lift: 11.0, sink: 2.0, sway: 2.0, twist: 4.0, lean: 4.0 },
        fall: &FACE_DOWN,
    };
    let open = |weapon| Pose { weapon, left_hand: LeftHand::Free(v(58, 16, 2)), ..build.pose(act) };
    let pose = match act {
        Act::Ready => Pose { weapon: held(v(-48, 150, -6), 8, -30), ..build.pose(act) },
        Act::Aim => Pose { weapon: held(v(-52, 152, -22), 16, 4), ..build.pose(act) },
        Act::Strike => open(held(v(-20, 124, 50), 10, 4)),
        Act::Recover => open(held(v(-26, 108, 36), 14, 22)),
        Act::Pain => open(held(v(-56, 116, 4), -50, -50)),
        _ => build.pose(act),
    };
    let (mut scene, body) = (Scene::default(), pose.body(SHOULDERS));
    dress(&mut scene.model, &body, act);
    pavise(&mut scene.model, shield_place(&body, act), act);
    spear(&mut scene.model, body.weapon);
    let wound = body.chest.at(0, 28, 17);
    match act {
        Act::Aim => scene.flare(body.weapon.point(build.muzzle), 16.0, LIGHTNING),
        Act::Pain => scene.bleed(wound, 0),
        Act::Death(frame) => scene.bleed(wound, frame),
        _ => {}
    }
    scene
}

/// The shield covers him in just those acts in which it stops shots.
fn shield_place(body: &Body, act: Act) -> Joint {
    let hand = Joint::ROOT.moved(body.sides[0].forearm.point(v(0, 29, 0)));
    match act {
        Act::Strike | Act::Recover => hand.at(6, -24, 0).yaw(76),
        Act::Pain => hand.at(8, -22, 0).yaw(64).roll(-14),
        Act::Death(frame) => {
            let fallen = (frame as f32 / 5.0).min(1.0);
            Joint::ROOT.at(56, 84.0 - 76.0 * fallen * fallen, 10).yaw(40).pitch(-84.0 * fallen)
        }
        _ => Joint::ROOT.moved(hand.origin().with_x(3.0)).at(0, -26, 8).pitch(-3),
    }
}

fn dress(model: &mut Model, body: &Body, act: Act) {
    Harness {
        girth: 1.12,
        sleeves: MAIL,
        trousers: MAIL,
        plate: STEEL,
        joints: WHITE,
        spikes: 0.0,
    }
    .put_on(model, body);
    body.belt(model, 18.0);
    body.coat(model, [18.0, 48.0], 20, LINEN);
    for side in &body.sides {
        side.pauldron(model, 14.0, WHITE, SOOT);
    }
    let mut chest = model.on(body.chest);
    chest
        .add(LINEN, facets(&[[-4, 16, 12, 0], [30, 21, 15, 0], [45, 17, 10, -1]]))
        .paint(DARK_LEATHER, block(90, 6, 60).roll(42).at(0, 24, 0).mirrored());
    // His back is where to shoot him, so it shows what holds him together.
    chest
        .add(IRON, block(20, 26, 8).bevel(2).at(0, 24, -16))
        .carve(act.lights(EYES), block(13, 3, 6).at(0, 17, -20).row(3, v(0, 7, 0)));
    let mut head = model.on(body.head);
    head.add(STEEL, keel(&[[-13, 11, 12, 0], [5, 10, 13, 1], [12, 8, 9, 0], [22, 1, 1, 0]]))
        .carve(act.lights(EYES), block(16, 2.8, 12).at(0, 3, 11));
    horn(&mut head, LINEN, &[v(0, 20, 0), v(0, 30, -5), v(0, 30, -17), v(0, 14, -28)], 5.0);
}

fn pavise(model: &mut Model, at: Joint, act: Act) {
    let sun = || tube(-20, 20, 12).at(0, 18, 0);
    let rays = || spike(v(0, 0, 13), v(0, 0, 31), 6).around(10).stretched(1, 9, 1);
    for sign in [1.0, -1.0] {
        let mut pen = model.on(at.side(sign).yaw(16));
        let outline = [[-1, -80], [30, -74], [37, 48], [31, 68], [19, 68], [15, 54], [-1, 54]];
        pen.add(WHITE, panel(5, &outline).mirrored().keep(block(40, 200, 20).at(19, 0, 0)))
            .paint(SOOT, sun())
            .paint(SOOT, rays().pitch(90).at(0, 18, 0))
            .paint(SOOT, block(90, 7, 20).roll(24).at(0, -58, 0).row(2, v(0, 16, 0)))
            .paint(OAK, block(90, 200, 4).at(0, 0, -3.4));
        pen.add(IRON, rod(v(30, -75, 0), v(37, 48, 0), 2.4));
        pen.add(STEEL, spike(v(24, -72, 0), v(24, -86, 0), 3));
        pen.add(BRASS, ball(1.9).at(27, -26, 3).row(5, v(1, 19, 0)));
    }
    let mut pen = model.on(at);
    pen.add(STEEL, spike(v(0, 18, 2), v(0, 18, 18), 5));
    pen.add(act.lights(EYES), ring(7.4, 1.4).pitch(90).at(0, 18, 3));
}

fn spear(model: &mut Model, at: Joint) {
    let mut pen = model.on(at);
    pen.add(WALNUT, tube(-44, 70, 2.2));
    pen.add(BRASS, block(16, 3, 3).at(0, 0, 68));
    let blade = keel(&[[68.0, 2.0, 2.0, 0.0], [78.0, 6.5, 3.0, 0.0], [104.0, 0.3, 0.3, 0.0]]);
    pen.add(STEEL, blade.pitch(90));
}
