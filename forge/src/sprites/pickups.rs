//! What lies on the floor to be taken. Each is drawn larger than life, to be seen across a room.

use glam::Vec2;

use super::materials::*;
use super::sprite::{Anchor, Clip, Sprite, grounded};
use super::weapons::{WEAPONS, Weapon, broken_open};
use super::{CENTIMETRES_PER_CELL, recipe, supplies};
use crate::Recipe;
use crate::model::*;

const PIXELS_PER_CELL: f32 = 280.0;
/// Brighter than the floor that it lies on.
const EXPOSURE: f32 = 2.1;
const CANVAS: Material = Material::cloth(0xb8ac90);
const OLIVE_WOOD: Material = Material::wood(0x4c5434);

/// How far the glow round a weapon or power-up reaches, in pixels.
const HALO: i32 = 6;

type Builder = fn(&mut Model);

pub fn recipes() -> Vec<Recipe> {
    let still: [(&str, Builder); _] = [
        ("medkit", medkit),
        ("large_medkit", large_medkit),
        ("clip", clip),
        ("ammo_box", ammo_box),
        ("helmet", supplies::helmet),
        ("cuirass", supplies::cuirass),
        ("tonic", supplies::tonic),
        ("elixir", supplies::elixir),
        ("bullets", supplies::bullets),
        ("shells", supplies::shells),
        ("powder", supplies::powder),
        ("shards", supplies::shards),
    ];
    let mut recipes = vec![
        pickup("gold_key", 8, None, |model, phase| key(model, phase, Key::Gold)),
        pickup("silver_key", 8, None, |model, phase| key(model, phase, Key::Silver)),
        pickup("bronze_key", 8, None, |model, phase| key(model, phase, Key::Bronze)),
        pickup("fury", 8, Some(0xff3820), supplies::fury),
        pickup("haste", 8, Some(0xb8f030), supplies::haste),
        pickup("ward", 8, Some(0xb0dcff), supplies::ward),
    ];
    recipes.extend(still.map(|(name, build)| pickup(name, 1, None, move |model, _| build(model))));
    recipes.extend(WEAPONS.map(weapon));
    recipes
}

/// Each weapon has an angle and a glow of its own, by which it is known across a room.
fn weapon(weapon: Weapon) -> Recipe {
    let (size, tilt, halo) = match weapon.name {
        "pistol" => (2.6, -9, 0xf0f0e0),
        "repeater" => (1.6, -4, 0xffd840),
        "shotgun" => (1.5, -30, 0xff8828),
        "double_barrel" => (1.6, -16, 0xff3828),
        "saw" => (1.6, 10, 0xff78a8),
        "launcher" => (1.9, -14, 0x88e048),
        "arc_rifle" => (1.5, -18, 0x48b0ff),
        _ => (1.6, -58, 0xb868ff),
    };
    let build = if weapon.name == "double_barrel" { broken_open } else { weapon.bare };
    let side_on = Joint::ROOT.roll(tilt).yaw(-80).roll(-12).scaled(size);
    pickup(weapon.name, 1, Some(halo), move |model, _| build(model, side_on))
}

/// `build` is given how far through the clip it is, from 0 to 1.
fn pickup(
    name: &str,
    frames: usize,
    halo: Option<u32>,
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
            let solid = model.render(&camera).hardened();
            let cel = grounded(halo.map_or(solid.clone(), |colour| haloed(&solid, colour)));
            let middle = (cel.area.left + cel.area.right) / 2;
            cel.moved(-middle, 0)
        };
        Sprite::new(Anchor::Bottom, PIXELS_PER_CELL, vec![Clip::new("idle", frames, draw)])
            .assets(name)
    })
}

/// Adds a bright line round a picture, and a glow that fades beyond it.
fn haloed(cel: &Cel, colour: u32) -> Cel {
    let area = cel.area.moved(-HALO, -HALO).union(cel.area.moved(HALO, HALO));
    cel.over(&Cel::paint(area, |x, y| {
        let solid = Area::square(HALO).pixels().filter(|(a, b)| cel.dot(x + a, y + b).alpha > 0.0);
        let gap =
            solid.map(|(a, b)| Vec2::new(a as f32, b as f32).length()).fold(f32::MAX, f32::min);
        let fade = (1.0 - gap / HALO as f32).max(0.0);
        Dot { colour: rgb(colour), alpha: if gap < 1.2 { 1.0 } else { fade * fade }, glows: true }
    }))
}

/// The sign of healing, facing +z.
fn heart(size: f32) -> Shape {
    let half = limb(v(0, -0.75, 0), v(0.45, 0.35, 0), 0.08, 0.55);
    half.mirrored().stretched(size, size, size * 0.3)
}

fn medkit(model: &mut Model) {
    let mut pen = model.on(Joint::ROOT.yaw(-20));
    pen.add(CANVAS, block(36, 26, 17).round(5).rough(0.3, 4).at(0, 13, 0))
        .paint(LEATHER, block(3.4, 40, 40).at(13.4, 13, 0).mirrored())
        .carve(SOOT, block(40, 1, 20).at(0, 21.5, 0).cut(block(34, 3, 15).at(0, 21.5, 0)));
    pen.add(Material::glow(0xf02820), heart(8.5).at(0, 11.5, 8.5));
    pen.add(LEATHER, ring(6, 1.4).pitch(90).stretched(1.3, 0.9, 1).at(0, 26, 0));
    pen.pair(BRASS, block(3.6, 5, 2).at(13.4, 21, 8.4));
}

fn large_medkit(model: &mut Model) {
    let mut pen = model.on(Joint::ROOT.yaw(-20));
    pen.add(CANVAS, block(58, 30, 30).bevel(2).at(0, 15, 0));
    pen.add(
        Material::leather(0x802820),
        block(60, 11, 32).taper(0.94, 0.8).bevel(2.5).at(0, 35, 0),
    );
    pen.pair(BRASS, block(6, 31, 32).at(27, 15.5, 0));
    pen.pair(BRASS, block(4, 7, 2).at(18, 29, 16));
    pen.add(Material::glow(0xf02820), heart(13.0).at(0, 14.5, 15));
    pen.add(IRON, ring(7, 1.5).pitch(90).stretched(1.5, 0.9, 1).at(0, 41, 0));
}

/// A row of upright cartridges that starts at the joint.
pub fn cartridges(model: &mut Model, at: Joint, count: u32) {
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
    pen.add(OLIVE_WOOD, block(48, 25, 26).bevel(1.5).at(0, 12.5, 0))
        .carve(SOOT, block(44, 10, 22).at(0, 25, 0))
        .paint(Material::matte(0xf0c840), stencil);
    pen.pair(IRON, block(4, 25.5, 27).at(19, 12.5, 0).cut(block(60, 10, 22).at(0, 25, 0)));
    pen.add(OLIVE_WOOD, block(48, 22, 2.6).at(0, 11, 0).pitch(-16).at(0, 25, -13));
    for z in [-5, 1, 7] {
        cartridges(model, at.at(-17.5, 14.0 - z as f32 * 0.3, z), 8);
    }
}

#[derive(Clone, Copy)]
enum Key {
    Gold,
    Silver,
    Bronze,
}

/// It turns in the air. Its bow has the shape of its door's lock: a ring, a lozenge or a square.
fn key(model: &mut Model, phase: f32, key: Key) {
    let square = block(21, 5, 21).round(1.4).cut(block(11, 9, 11));
    let (metal, gem, bow) = match key {
        Key::Gold => {
            (0xe8ac28, 0xffc840, ring(9.5, 2.8).blend(1, ball(2.8).at(0, 0, 13).around(8)))
        }
        Key::Silver => (0xb4c0d0, 0x68b8ff, square.yaw(45)),
        Key::Bronze => (0xb86030, 0x40d8a0, square.stretched(1.15, 1, 1.15)),
    };
    let metal = Material::metal(metal);
    let mut pen =
        model.on(Joint::ROOT.at(0, 26, 0).yaw(50.0 * libm::sinf(phase * std::f32::consts::TAU)));
    pen.add(metal, bow.pitch(90).at(0, 46, 0));
    pen.add(Material::glow(gem), egg(5, 5, 3.4).at(0, 46, 0));
    pen.add(metal, limb(v(0, 2, 0), v(0, 34, 0), 2.6, 2.6));
    pen.add(metal, ring(3, 1.5).at(0, 27, 0).row(2, v(0, 4, 0)));
    pen.add(metal, block(12, 14, 3.4).at(7, 10, 0).cut(block(8, 4, 6).at(11, 10, 0)));
}
