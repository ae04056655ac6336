//! What lies on the floor to be taken. Each is drawn larger than life, to be seen across a room.

use super::materials::*;
use super::sprite::{Anchor, Clip, Sprite, grounded};
use super::weapons::WEAPONS;
use super::{CENTIMETRES_PER_CELL, recipe};
use crate::Recipe;
use crate::model::*;

const PIXELS_PER_CELL: f32 = 280.0;
/// Brighter than the floor that it lies on.
const EXPOSURE: f32 = 2.1;
const WHITE_PAINT: Material = Material::enamel(0xb0aa9c).rusted(0.2);

pub fn recipes() -> Vec<Recipe> {
    let mut recipes = vec![
        pickup("medkit", 1, |model, _| medkit(model)),
        pickup("large_medkit", 1, |model, _| large_medkit(model)),
        pickup("clip", 1, |model, _| clip(model)),
        pickup("ammo_box", 1, |model, _| ammo_box(model)),
        pickup("gold_key", 8, |model, phase| key(model, phase, true)),
        pickup("silver_key", 8, |model, phase| key(model, phase, false)),
    ];
    recipes.extend(WEAPONS.map(|weapon| {
        let size = if weapon.name == "pistol" { 2.4 } else { 1.45 };
        let side_on = Joint::ROOT.roll(-9).yaw(-80).roll(-12).scaled(size);
        pickup(weapon.name, 1, move |model, _| (weapon.bare)(model, side_on))
    }));
    recipes
}

/// `build` is given how far through the clip it is, from 0 to 1.
fn pickup(
    name: &str,
    frames: usize,
    build: impl Fn(&mut Model, f32) + Send + Sync + 'static,
) -> Recipe {
    recipe(name, move |name| {
        let camera = Camera::orbit(0.0, 18.0, PIXELS_PER_CELL / CENTIMETRES_PER_CELL)
            .sampled(3)
            .lit(Lighting::TORCH)
            .exposed(EXPOSURE);
        let draw = |frame| {
            let mut model = Model::default();
            build(&mut model, frame as f32 / frames as f32);
            let cel = grounded(model.render(&camera).hardened());
            let middle = (cel.area.left + cel.area.right) / 2;
            cel.moved(-middle, 0)
        };
        Sprite::new(Anchor::Bottom, PIXELS_PER_CELL, vec![Clip::new("idle", frames, draw)])
            .assets(name)
    })
}

/// The sign of healing, facing +z.
fn heart(size: f32) -> Shape {
    let half = limb(v(0, -0.75, 0), v(0.45, 0.35, 0), 0.08, 0.55);
    half.mirrored().stretched(size, size, size * 0.3)
}

fn medkit(model: &mut Model) {
    let mut pen = model.on(Joint::ROOT.yaw(-20));
    pen.add(WHITE_PAINT, block(36, 26, 17).bevel(3).at(0, 13, 0))
        .paint(RED_PAINT, block(3.4, 40, 40).at(13.4, 13, 0).mirrored())
        .carve(SOOT, block(40, 1, 20).at(0, 21.5, 0).cut(block(34, 3, 15).at(0, 21.5, 0)));
    pen.add(Material::glow(0xf02820), heart(8.5).at(0, 11.5, 8.5));
    pen.add(LEATHER, ring(6, 1.4).pitch(90).stretched(1.3, 0.9, 1).at(0, 26, 0));
    pen.pair(BRASS, block(3.6, 5, 2).at(13.4, 21, 8.4));
}

fn large_medkit(model: &mut Model) {
    let mut pen = model.on(Joint::ROOT.yaw(-20));
    pen.add(WHITE_PAINT, block(58, 30, 30).bevel(2).at(0, 15, 0));
    pen.add(RED_PAINT, block(60, 11, 32).taper(0.94, 0.8).bevel(2.5).at(0, 35, 0));
    pen.pair(BRASS, block(6, 31, 32).at(27, 15.5, 0));
    pen.pair(BRASS, block(4, 7, 2).at(18, 29, 16));
    pen.add(Material::glow(0xf02820), heart(13.0).at(0, 14.5, 15));
    pen.add(IRON, ring(7, 1.5).pitch(90).stretched(1.5, 0.9, 1).at(0, 41, 0));
}

/// A row of upright cartridges that starts at the joint.
fn cartridges(model: &mut Model, at: Joint, count: u32) {
    let round =
        lathe(&[[0.0, 0.0], [2.3, 0.0], [2.3, 13.0], [1.6, 15.0], [1.4, 19.0], [0.0, 23.0]]);
    let tips = block(80, 10, 10).at(20, 20, 0);
    model.on(at).add(BRASS, round.row(count, v(5, 0, 0))).paint(COPPER, tips);
}

fn clip(model: &mut Model) {
    let at = Joint::ROOT.yaw(-18).scaled(1.15);
    cartridges(model, at.at(-10, 1, 0), 5);
    model
        .on(at)
        .add(IRON, block(27, 7, 6.4).at(0, 3.5, 0))
        .paint(YELLOW_PAINT, block(30, 2, 9).at(0, 4, 0));
}

fn ammo_box(model: &mut Model) {
    let at = Joint::ROOT.yaw(-22);
    let mut pen = model.on(at);
    let stencil = limb(v(-7, 7, 13), v(-7, 16, 13), 2.2, 1.2).row(3, v(7, 0, 0));
    pen.add(OLIVE_PAINT, block(48, 25, 26).bevel(1.5).at(0, 12.5, 0))
        .carve(SOOT, block(44, 10, 22).at(0, 25, 0))
        .paint(Material::matte(0xf0c840), stencil);
    pen.pair(IRON, block(4, 25.5, 27).at(19, 12.5, 0).cut(block(60, 10, 22).at(0, 25, 0)));
    pen.add(OLIVE_PAINT, block(48, 22, 2.6).at(0, 11, 0).pitch(-16).at(0, 25, -13));
    for z in [-5, 1, 7] {
        cartridges(model, at.at(-17.5, 14.0 - z as f32 * 0.3, z), 8);
    }
}

/// It turns in the air. The two differ in shape as well as colour: a ring, and a lozenge.
fn key(model: &mut Model, phase: f32, gold: bool) {
    let (metal, gem) = if gold { (0xe8ac28, 0xffc840) } else { (0xb4c0d0, 0x68b8ff) };
    let metal = Material::metal(metal);
    let mut pen =
        model.on(Joint::ROOT.at(0, 26, 0).yaw(50.0 * libm::sinf(phase * std::f32::consts::TAU)));
    let bow = match gold {
        true => ring(9.5, 2.8).blend(1, ball(2.8).at(0, 0, 13).around(8)),
        false => block(21, 5, 21).round(1.4).cut(block(11, 9, 11)).yaw(45),
    };
    pen.add(metal, bow.pitch(90).at(0, 46, 0));
    pen.add(Material::glow(gem), egg(5, 5, 3.4).at(0, 46, 0));
    pen.add(metal, limb(v(0, 2, 0), v(0, 34, 0), 2.6, 2.6));
    pen.add(metal, ring(3, 1.5).at(0, 27, 0).row(2, v(0, 4, 0)));
    pen.add(metal, block(12, 14, 3.4).at(7, 10, 0).cut(block(8, 4, 6).at(11, 10, 0)));
}
