//! What stands round the board, and the rock that hangs under it. The colours are muted, so that
//! the players stay the brightest things in sight.

use glam::{Vec2, Vec3A, vec2};

use super::{outlined, shadowed};
use crate::Asset;
use crate::color::smoothstep;
use crate::model::{
    Area, Camera, Cel, Dot, Joint, Material, Model, ball, block, cone, egg, limb, plate, v,
};
use crate::noise::pick;

/// The origin is on the ground, an eighth of the way up.
const FRAME: Area = Area { left: -112, right: 112, bottom: -28, top: 196 };
const CLIFF: Area = Area { left: -640, right: 640, bottom: -320, top: 0 };

const BARK: Material = Material::matte(0x54404a);
const STONE: Material = Material::stone(0x8890a4);
const LEAVES: Material = Material::matte(0x2f7462);
const CRYSTAL: Material = Material::glow(0x4098c8);

/// Each thing's name, how far its shadow reaches, and how it is built.
type Prop = (&'static str, f32, fn(&mut Model));

const PROPS: [Prop; 8] = [
    ("tree", 60.0, |model| tree(model, Material::matte(0x3c8c6c), 1)),
    ("blossom", 60.0, |model| tree(model, Material::matte(0xa8689c), 2)),
    ("pine", 52.0, pine),
    ("toadstools", 56.0, toadstools),
    ("bush", 62.0, bush),
    ("boulders", 62.0, boulders),
    ("lantern", 40.0, lantern),
    ("grave", 66.0, grave),
];

pub fn files() -> Vec<Asset> {
    let file = |(name, shadow, build): Prop| {
        let mut model = Model::default();
        build(&mut model);
        let cel = outlined(&model.render(&Camera::orbit(-20.0, 22.0, 1.0)), 1.2);
        let picture = shadowed(&cel, vec2(shadow, shadow * 0.4)).image(FRAME);
        Asset::picture(format!("scenery/{name}.png"), &picture, 128)
    };
    let cliff = Asset::picture("scenery/cliff.png", &cliff().image(CLIFF), 128);
    PROPS.map(file).into_iter().chain([cliff]).collect()
}

/// A dome of leafy lumps about `centre`.
fn foliage(model: &mut Model, leaves: Material, centre: Vec3A, radii: Vec3A, seed: u32) {
    const LUMPS: i32 = 34;
    for lump in 0..LUMPS {
        let height = 1.0 - 1.35 * lump as f32 / LUMPS as f32;
        let round =
            Vec2::from_angle(lump as f32 * 2.4 + seed as f32) * (1.0 - height * height).sqrt();
        let size = radii.x * (0.32 + 0.16 * pick(lump, seed));
        let place = centre + v(round.x, height, round.y) * radii;
        model.add(leaves, egg(size, size * 0.8, size).rough(1.6, 7).moved(place));
    }
}

fn tree(model: &mut Model, leaves: Material, seed: u32) {
    let trunk =
        limb(v(0, 0, 0), v(5, 50, 0), 12, 7).blend(4, limb(v(5, 50, 0), v(-4, 100, 0), 7, 6));
    model.add(BARK, trunk.blend(5, limb(v(0, 6, 0), v(0, -1, 19), 6, 3).around(5)));
    model.add(BARK, limb(v(5, 48, 0), v(34, 90, 6), 5, 4));
    foliage(model, leaves, v(0, 112, 0), v(54, 50, 50), seed);
}

fn pine(model: &mut Model) {
    model.add(BARK, limb(v(0, 0, 0), v(0, 50, 0), 9, 7));
    for tier in 0..5 {
        let (top, reach) = (78 + 28 * tier, 50 - 8 * tier);
        let bough = limb(v(0, top, 0), v(0, top - 44, reach), 3, 9.0 - f64::from(tier));
        let skirt = cone(v(0, top - 46, 0), v(0, top, 0), reach, 2).blend(3, bough.around(9));
        model.add(Material::matte(0x2a6a68), skirt.yaw(tier * 20));
    }
}

fn toadstools(model: &mut Model) {
    for (x, z, size, lean) in [(-8, -8, 1.0, 7), (36, 6, 0.55, -16), (-32, 22, 0.36, 18)] {
        let mut pen = model.on(Joint::ROOT.at(x, 0, z).roll(lean).scaled(size));
        pen.add(Material::matte(0xc8c0cc), limb(v(0, 6, 0), v(0, 92, 0), 14, 9));
        let dome = egg(54, 40, 54).keep(block(120, 50, 120).at(0, 25, 0)).at(0, 88, 0);
        let cap = pen.add(Material::matte(0x6c5cb4), dome);
        for spot in 0..14 {
            let turn = Joint::ROOT.yaw(spot * 137).pitch(-14 - spot * 5);
            let place = turn.direction(Vec3A::Z) * v(54, 40, 54) + v(0, 88, 0);
            cap.paint(Material::glow(0x90d0e8), ball(5.0 + 4.0 * pick(spot, 3)).moved(place));
        }
    }
}

fn bush(model: &mut Model) {
    foliage(model, LEAVES, v(-12, 18, 0), v(36, 30, 28), 3);
    foliage(model, Material::matte(0x448860), v(34, 12, 6), v(22, 18, 20), 4);
}

/// A six-sided spike that stands on the joint.
fn crystal(model: &mut Model, joint: Joint) {
    let facets = plate(30, &[[0, -6], [8, -6], [10, 38], [0, 56]]).around(6);
    model.on(joint).add(CRYSTAL, facets);
}

fn boulders(model: &mut Model) {
    for (x, z, size, turn) in [(-20, 0, 52, 20), (26, 12, 32, 50), (-2, 30, 18, 10)] {
        let rock = block(size, size, size).taper(0.7, 0.7).round(size / 6).rough(2, 14);
        model.add(STONE, rock.roll(9).yaw(turn).at(x, size / 3, z));
    }
    for (x, lean, size) in [(14, -8, 1.6), (28, -32, 1.1), (4, 16, 1.2)] {
        crystal(model, Joint::ROOT.at(x, 6, -14).roll(lean).scaled(size));
    }
}

fn lantern(model: &mut Model) {
    model.add(STONE, block(46, 16, 46).at(0, 8, 0));
    model.add(STONE, block(26, 70, 26).taper(0.75, 0.75).at(0, 50, 0));
    model.add(STONE, block(44, 9, 44).at(0, 88, 0));
    model.add(Material::flame(0xffa030), block(27, 32, 27).at(0, 108, 0));
    model.add(BARK, block(5, 34, 5).at(0, 108, 21).around(4).yaw(45));
    model.add(STONE, block(56, 24, 56).taper(0.2, 0.2).at(0, 136, 0));
    model.add(STONE, ball(7).at(0, 152, 0));
    model.lamp(v(-14, 100, 44), 0xffa850, 2.0, 130.0);
}

/// A headstone with the creature's ears. Its green takes the team's colour.
fn grave(model: &mut Model) {
    let slab = block(84, 80, 24).at(0, 40, 0).blend(2, egg(42, 42, 14).at(0, 80, 0));
    let ears = egg(24, 11, 8).roll(30).at(50, 108, 0).mirrored();
    let cross = block(26, 6, 12).roll(45).blend(0, block(26, 6, 12).roll(-45));
    model
        .add(Material::matte(0xb0b4c4), slab.blend(4, ears))
        .carve(Material::matte(0x24202c), cross.at(18, 80, 13).mirrored())
        .paint(super::creature::SKIN, block(100, 22, 40).at(0, 38, 0));
    model.add(STONE, block(104, 14, 44).at(0, 7, 0));
}

/// One side of the island: crags that hang lowest in the middle, under a bank of earth.
fn cliff() -> Cel {
    let mut model = Model::default();
    // From the back: the crags in a row, their length, and their colour.
    let rows = [(13, 300.0, 0x5c5878), (19, 205.0, 0x787088), (27, 115.0, 0x94807c)];
    for (row, (crags, longest, colour)) in (0..).zip(rows) {
        for crag in 0..crags {
            let across = (crag as f32 + 0.5) / crags as f32 * 2.0 - 1.0;
            let (chance, radius) = (pick(crag, row), 900.0 / crags as f32);
            let length = 36.0 + (longest - 36.0) * (1.0 - across * across) * (0.6 + 0.4 * chance);
            let x = across * (560.0 + 28.0 * row as f32) + 20.0 * (pick(crag, row + 5) - 0.5);
            let rock = block(radius * 1.9, length + 30.0, radius * 1.9).taper(0.22, 0.22).round(3);
            let rock = rock.roll(180).yaw(20.0 + chance * 50.0).rough(4, 26);
            let place = v(x, 15.0 - length / 2.0, 55.0 * row as f32 + 14.0 * chance);
            model.add(Material::stone(colour), rock.moved(place));
        }
    }
    model.add(Material::stone(0x6c5048), egg(660, 26, 30).rough(5, 18).at(0, -4, 150));
    for vine in 0..46 {
        let (x, leaves) =
            (1220.0 * (pick(vine, 11) - 0.5), 3 + (pick(vine, 12).powi(3) * 9.0) as i32);
        for leaf in 0..leaves {
            let size = 4.0 + 9.0 * (1.0 - leaf as f32 / leaves as f32).powi(2);
            let place = v(x + 9.0 * pick(leaf + 20 * vine, 13), -9 * leaf, 185);
            model.add(LEAVES, egg(size, size.max(6.0), 6).moved(place));
        }
    }
    // Lights hidden among the crags.
    for (x, y) in [(-400, -80), (-160, -150), (90, -120), (300, -130)] {
        model.lamp(v(x, y, 150), 0x48b8ff, 3.0, 190.0);
    }
    let lit = model.render(&Camera::orbit(0.0, 0.0, 1.0));
    // The depths fade into the night.
    Cel::paint(CLIFF, |x, y| {
        let dot = lit.dot(x, y);
        let haze = 0.1 + 0.5 * smoothstep(-40.0, -320.0, y as f32);
        Dot { colour: dot.colour.lerp(v(0.13, 0.13, 0.22), haze), ..dot }
    })
}
