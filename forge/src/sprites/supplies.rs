//! The models of armour, potions, power-ups and ammunition.

use std::f32::consts::TAU;

use super::materials::*;
use super::parts::{bomb, horn, skull};
use crate::model::*;

const BRIGHT_STEEL: Material = Material::metal(0x687484);
const GILT: Material = Material::metal(0xd8a038);
const CORK: Material = Material::stone(0xa88458);

/// A morion: a combed helmet with a brim like a boat.
pub fn helmet(model: &mut Model) {
    let mut pen = model.on(Joint::ROOT.yaw(-62).scaled(1.7));
    let above = |y: i32| block(60, 40, 60).round(0).at(0, 20 + y, 0);
    pen.add(BRIGHT_STEEL, egg(10, 14, 12).at(0, 6, 0).keep(above(5)))
        .paint(GILT, disc(20, 2.4).at(0, 8, 0));
    pen.add(GILT, egg(1.2, 12, 11).at(0, 14, 0).keep(above(10)));
    let curved = rod(v(-30, 42, 0), v(30, 42, 0), 38).cut(rod(v(-40, 42, 0), v(40, 42, 0), 36.4));
    pen.add(BRIGHT_STEEL, curved.keep(egg(15, 60, 22)).keep(block(60, 30, 60)));
    pen.add(GILT, ball(0.9).at(0, 8, 10).around(14).stretched(1, 1, 1.2));
    for lean in [-25, -50, -75] {
        let plume = egg(1.6, 9, 3).rough(0.6, 1).at(0, 8, 0).pitch(lean).at(0, 16, -9);
        pen.add(Material::cloth(0xa82820), plume);
    }
}

pub fn cuirass(model: &mut Model) {
    let mut pen = model.on(Joint::ROOT.yaw(-16).scaled(1.2));
    let breast = keel(&[[14, 14, 11, 0], [24, 17, 15, 1], [42, 21, 16, 1], [55, 18, 10, 0]]);
    pen.add(BRIGHT_STEEL, breast)
        .paint(GILT, block(3, 60, 60).at(0, 30, 0))
        .paint(GILT, egg(11.5, 9, 20).at(0, 56, 0))
        .carve(HOLLOW, egg(8.5, 6, 14).at(0, 56, 0));
    for (y, width) in [(0, 20), (5, 18), (10, 16)] {
        pen.add(BRIGHT_STEEL, keel(&[[y, width, width - 4, 0], [y + 6, width - 2, width - 6, 0]]))
            .paint(GILT, block(60, 2, 60).at(0, y, 0));
    }
    pen.add(LEATHER, facets(&[[14, 16, 14, 0], [18, 16, 14, 0]]));
    for (x, y, radius) in [(27, 38, 7.5), (25, 43, 9.0), (22, 49, 10.5)] {
        let lame = egg(radius, radius * 0.75, radius * 1.1).roll(-24).at(x, y, 0);
        pen.add(BRIGHT_STEEL.inlaid(0xd8a038), lame.mirrored());
    }
    pen.add(GILT, egg(6.5, 6.5, 2.5).at(0, 38, 17));
    pen.add(Material::glow(0xe03028), ball(3.4).at(0, 38, 18));
}

pub fn tonic(model: &mut Model) {
    let mut pen = model.on(Joint::ROOT.scaled(1.2));
    pen.add(Material::glow(0x2870f0), lathe(&[[0, 2], [7, 2], [8, 8], [2, 20], [0, 20]]).round(1));
    pen.add(Material::glossy(0x88a8c8), rod(v(0, 18, 0), v(0, 26, 0), 3));
    pen.add(BRASS, ring(3.2, 1).at(0, 26, 0));
    pen.add(BRASS, disc(8.4, 2.6).at(0, 1.3, 0));
    pen.add(CORK, cone(v(0, 26, 0), v(0, 31, 0), 2.4, 3));
}

pub fn elixir(model: &mut Model) {
    let mut pen = model.on(Joint::ROOT);
    pen.add(Material::glow(0x2870f0), ball(19).at(0, 24, 0));
    pen.add(Material::glossy(0x88a8c8), cone(v(0, 40, 0), v(0, 56, 0), 6.5, 4.5));
    pen.add(GILT, lathe(&[[0, 0], [14, 0], [8, 4], [12, 9], [0, 9]]));
    for turn in [-50, 50] {
        pen.add(GILT, ring(19, 1.3).roll(90).yaw(turn).at(0, 24, 0));
    }
    pen.add(GILT, ring(6.6, 1.6).at(0, 43, 0));
    pen.pair(GILT, ring(6, 1.3).pitch(90).at(12, 46, 0));
    pen.add(GILT, lathe(&[[0, 55], [6, 55], [6, 58], [2, 60], [5, 64], [0, 70]]));
}

/// Where a power-up hangs in the air, turning to and fro.
fn hovering(phase: f32) -> Joint {
    let (sine, cosine) = libm::sincosf(phase * TAU);
    Joint::ROOT.at(0, 62.0 + 3.0 * cosine, 0).yaw(28.0 * sine).pitch(-12)
}

/// A horned skull.
pub fn fury(model: &mut Model, phase: f32) {
    let at = hovering(phase).scaled(2.1);
    skull(model, at, Material::enamel(0xb82018), Material::flame(0xffc040));
    for side in [-1.0, 1.0] {
        let path = [v(6, 6, 1), v(12, 8, 2), v(14, 13, 3), v(11, 19, 4)];
        horn(&mut model.on(at.side(side)), BONE, &path, 2.8);
    }
}

/// An hourglass with wings.
pub fn haste(model: &mut Model, phase: f32) {
    let mut pen = model.on(hovering(phase));
    let glass = lathe(&[[0, -19], [9, -19], [9, -10], [1, 0], [9, 10], [9, 19], [0, 19]]);
    pen.add(Material::glow(0x98e020), glass.round(1));
    pen.add(GILT, disc(14, 4).at(0, -21, 0).row(2, v(0, 42, 0)));
    pen.pair(GILT, disc(1.4, 42).at(12, 0, 0));
    for (lift, length) in [(-14, 9), (8, 12), (28, 15), (48, 17)] {
        let beat = lift as f32 + 10.0 * libm::sinf(phase * TAU);
        let feather = egg(length, 3.6, 1.4).at(length, 0, 0).roll(beat).at(12, -2, -1);
        pen.pair(Material::leather(0xe0e8c0), feather);
    }
}

/// A shield that shines.
pub fn ward(model: &mut Model, phase: f32) {
    let outline =
        [[0, -32], [16, -19], [23, 0], [23, 22], [0, 28], [-23, 22], [-23, 0], [-16, -19]];
    let mut pen = model.on(hovering(phase));
    pen.add(BRIGHT_STEEL, panel(6, &outline));
    pen.add(Material::glow(0x68a8e8), panel(8, &outline).stretched(0.8, 0.82, 1));
    for (turn, length) in [(0, 21), (90, 16), (45, 11), (135, 11)] {
        let ray = panel(4, &[[0, -length], [4, 0], [0, length], [-4, 0]]);
        pen.add(Material::metal(0xf0f4ff), ray.roll(turn).at(0, 1, 4));
    }
}

/// A leather pouch of cartridges.
pub fn bullets(model: &mut Model) {
    let at = Joint::ROOT.yaw(-20).scaled(1.2);
    let mut pen = model.on(at);
    pen.add(LEATHER, block(33, 17, 15).round(3).rough(0.3, 3).at(0, 8.5, 0))
        .paint(DARK_LEATHER, block(6, 30, 30));
    pen.add(LEATHER, block(32, 15, 2).at(0, 7, 0).pitch(-24).at(0, 16, -7));
    pen.add(BRASS, block(8, 7, 2).cut(block(4, 3.4, 5)).at(0, 9, 8));
    for z in [-3, 3] {
        super::pickups::cartridges(model, at.at(-12.5, 8 - z / 2, z), 6);
    }
}

/// Fat red shells in a wooden block.
pub fn shells(model: &mut Model) {
    let mut pen = model.on(Joint::ROOT.yaw(-20).scaled(1.2));
    pen.add(OAK, block(20, 10, 38).bevel(1).yaw(90).at(0, 5, 0));
    for z in [-4.5, 4.5] {
        let row = |shape: Shape| shape.at(-13, 0, z).row(4, v(8.6, 0, 0));
        pen.add(Material::glossy(0xb82418), row(disc(3.7, 16).at(0, 16, 0)));
        pen.add(BRASS, row(disc(4, 5).at(0, 25, 0)));
    }
}

/// Bombs, heaped on a board.
pub fn powder(model: &mut Model) {
    for (place, lean) in [(v(-13, 12, 6), 30), (v(13, 12, 6), -35), (v(0, 30, -2), 5)] {
        bomb(model, Joint::ROOT.moved(place).roll(lean).scaled(2.2));
    }
    model.add(OAK, block(30, 6, 56).bevel(1).yaw(90).at(0, 3, 4));
}

/// Blue crystals in a copper cup.
pub fn shards(model: &mut Model) {
    model.add(COPPER, lathe(&[[0, 0], [13, 0], [10, 4], [17, 13], [17, 15], [0, 15]]));
    for (x, z, length) in [(0, -2, 38), (-7, 2, 27), (8, 1, 30), (1, 8, 19)] {
        let crystal = facets(&[[0, 3, 3, 0], [length - 8, 5, 5, 0], [length, 0, 0, 0]]);
        let at = Joint::ROOT.at(x, 8, z).roll(-x * 3).pitch(z * 3);
        model
            .on(at)
            .add(ARC, crystal)
            .paint(Material::glossy(0x2058b0), block(5, 90, 20).at(4, 0, 0));
    }
}
