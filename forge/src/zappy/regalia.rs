//! What a creature gains at each level. Every piece changes its outline and none is ever taken
//! off, so the viewer can draw a level as layers over the one before.

use glam::Vec3A;

use super::creature::Pose;
use super::props::{IVORY, gem};
use crate::model::{Joint, Material, Model, Shape, ball, block, cone, egg, limb, ring, v};

const GILT: Material = Material::glossy(0xffb428);
const LINEN: Material = Material::matte(0xfff8fc);
/// These two are greens, so that a dressed creature keeps its team's colour.
const VELVET: Material = Material::matte(0x1c8424);
const FEATHER: Material = Material::matte(0x70f070);
const HALO: Material = Material::flame(0xffb840);

/// Adds one piece to a creature whose head is at the joint.
type Piece = fn(&mut Model, &Pose, Joint);

/// For levels 2 to 8.
const PIECES: [Piece; 7] = [scarf, horns, cape, antlers, armour, wings, crown];

pub fn dress(model: &mut Model, pose: &Pose, head: Joint, level: u8) {
    for piece in &PIECES[..usize::from(level) - 1] {
        piece(model, pose, head);
    }
}

/// Limbs from each point to the next, with the radius at each.
fn chain(points: &[(Vec3A, f32)]) -> Shape {
    let link = |pair: &[(Vec3A, f32)]| limb(pair[0].0, pair[1].0, pair[0].1, pair[1].1);
    points.windows(2).skip(1).fold(link(points), |chain, pair| chain.blend(0, link(pair)))
}

fn scarf(model: &mut Model, pose: &Pose, _head: Joint) {
    let neck = pose.hips().at(0, 22.0 * pose.stretch, 1);
    model.on(neck).add(LINEN, ring(13.5, 4.4));
    // The ends stream out behind, and swing as the ears do.
    let lift = (-pose.ear_droop * 0.3).clamp(-12.0, 12.0);
    for (droop, length) in [(-2.0, 15.0), (26.0, 12.0)] {
        let end = neck.at(-10, 0, -7).yaw(40).pitch(lift - droop);
        model
            .on(end)
            .add(LINEN, egg(2.5, 4.6, length).at(0, 0, 2.0 - length))
            .paint(GILT, block(20, 20, 4).at(0, 0, 9.0 - 2.0 * length));
    }
}

/// Where a horn grows from, with x outwards.
fn temple(pose: &Pose, head: Joint, side: f32) -> Joint {
    head.side(side).at(13, 15.0 * pose.stretch, 5)
}

fn horns(model: &mut Model, pose: &Pose, head: Joint) {
    for side in [1.0, -1.0] {
        let horn = chain(&[(v(0, 0, 0), 5.4), (v(4, 8, 0), 4.2), (v(4, 16, 0), 1.4)]);
        model.on(temple(pose, head, side)).add(IVORY, horn);
    }
}

fn cape(model: &mut Model, pose: &Pose, _head: Joint) {
    let (hem, flare) = (pose.crouch - 3.0, pose.spread * (34.0 - 0.06 * pose.ear_droop));
    let collar = v(0, 27.0 * pose.stretch, 0);
    let pleats = limb(collar, v(0, hem + 2.0, flare - 5.0), 3, 7).around(12);
    let bell = cone(v(0, hem + 2.0, 0), collar, flare - 6.0, 13).blend(3, pleats);
    let behind = block(120, 60, 60).at(0, hem + 20.0, -30);
    // Turned part of the way to the viewer, so that it shows on both sides.
    model
        .on(pose.hips().at(0, 0, -5).yaw(-20))
        .add(VELVET, bell.keep(behind).stretched(1, 1, 0.6))
        .paint(GILT, block(120, 20, 120).at(0, hem - 10.0, 0));
}

/// The horns grow on, and are gilded.
fn antlers(model: &mut Model, pose: &Pose, head: Joint) {
    for side in [1.0, -1.0] {
        let beam =
            [(v(3, 7, 0), 5.2), (v(14, 12, -1), 4.4), (v(20, 19, -2), 3.4), (v(19, 28, -2), 1.3)];
        let mut pen = model.on(temple(pose, head, side));
        pen.add(GILT, chain(&beam));
        pen.add(GILT, limb(v(4, 8, 0), v(4, 20, 0), 4.8, 1.6));
    }
}

fn armour(model: &mut Model, pose: &Pose, _head: Joint) {
    let (hips, tall, wide) = (pose.hips(), pose.stretch, pose.stretch.powf(-0.6));
    let cuirass = egg(17.5 * wide, 18.0 * tall, 16.2 * wide).at(0, 13.0 * tall, 0);
    model.on(hips).add(GILT, cuirass.keep(block(60, 17, 60).at(0, 13.0 * tall, 0)));
    gem(model, hips.at(0, 12.0 * tall, 16.5 * wide).scaled(0.55), Material::glow(0x40d040));
    for side in [1.0, -1.0] {
        let mut shoulder = model.on(hips.side(side).at(18, 20.0 * tall, 1).roll(-28));
        shoulder.add(GILT, egg(9, 6, 8.5));
        shoulder.add(IVORY, limb(v(4, 2, 0), v(13, 9, 0), 3.2, 0.9));
    }
}

fn wings(model: &mut Model, pose: &Pose, _head: Joint) {
    // Turned part of the way to the viewer, or the far one would be hidden.
    let back = pose.hips().at(0, 21.0 * pose.stretch, -12).yaw(-26);
    let beat = (-pose.ear_droop * 0.25).clamp(-10.0, 8.0);
    for side in [1.0, -1.0] {
        let wing = back.side(side).at(6, 0, 0).roll(beat).scaled(pose.spread);
        for (degrees, length) in [(42, 27.0), (27, 25.0), (12, 22.5), (-3, 19.5), (-18, 16.0)] {
            let feather = wing.roll(degrees).at(length, 0, f64::from(degrees) * 0.08 - 5.0);
            let plume = egg(length, 6, 2.6);
            model.on(feather).add(LINEN, plume).paint(FEATHER, ball(length).at(length * 1.2, 0, 0));
        }
    }
}

fn crown(model: &mut Model, pose: &Pose, head: Joint) {
    let seat = head.at(0, 17.5 * pose.stretch, 2);
    let mut pen = model.on(seat);
    pen.add(GILT, cone(v(0, 0, 0), v(0, 9, 0), 12, 13.5)).paint(VELVET, ball(10).at(0, 11, 0));
    pen.add(GILT, limb(v(0, 7, 11), v(0, 18, 14.5), 4, 1).around(6));
    pen.add(IVORY, ball(2.2).at(0, 19, 14.7).around(6));
    // The halo goes out with the lamp.
    if pose.lamp > 0.0 {
        let behind = Joint::ROOT.moved(head.origin()).then(super::picture()).at(0, 6, -34);
        model.on(behind.pitch(90)).add(HALO, ring(40, 2));
    }
}
