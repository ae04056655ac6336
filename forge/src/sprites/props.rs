//! Lamps and furniture.

use glam::{Vec2, Vec3A};

use super::fire::{FLAME, Ramp, WITCHFIRE, flames};
use super::materials::*;
use super::sprite::{Anchor, Clip, Sprite, grounded};
use super::{CENTIMETRES_PER_CELL, recipe};
use crate::Recipe;
use crate::model::*;
use crate::noise::pick;

const PIXELS_PER_CELL: f32 = 216.0;
const FLICKER_FRAMES: usize = 6;
const STONE: Material = Material::stone(0x78767a);
const WAX: Material = Material::matte(0xe8dcb8);

/// A model, and the fires that burn on it.
#[derive(Default)]
struct Prop {
    model: Model,
    fires: Vec<Fire>,
}

struct Fire {
    base: Vec3A,
    size: Vec2,
    ramp: Ramp,
}

impl Prop {
    fn kindle(&mut self, base: Vec3A, width: f32, height: f32, ramp: Ramp) {
        self.fires.push(Fire { base, size: Vec2::new(width, height), ramp });
        self.model.lamp(
            base + v(0, height * 0.3, width * 0.6),
            ramp[3].1,
            1.8,
            height * 1.6 + 12.0,
        );
    }
}

pub fn recipes() -> Vec<Recipe> {
    vec![
        prop("brazier", Anchor::Bottom, brazier),
        prop("ghost_lamp", Anchor::Bottom, ghost_lamp),
        prop("lantern", Anchor::Top, lantern),
        prop("chandelier", Anchor::Top, chandelier),
        prop("barrel", Anchor::Bottom, barrel),
        prop("crate", Anchor::Bottom, packing_crate),
        prop("pillar", Anchor::Bottom, pillar),
        prop("armour", Anchor::Bottom, |prop| prop.model = super::figures::suit_of_armour()),
        prop("table", Anchor::Bottom, table),
        prop("bones", Anchor::Bottom, bones),
        prop("dead_tree", Anchor::Bottom, dead_tree),
    ]
}

fn prop(name: &str, anchor: Anchor, build: fn(&mut Prop)) -> Recipe {
    recipe(name, move |name| {
        let mut prop = Prop::default();
        build(&mut prop);
        let scale = PIXELS_PER_CELL / CENTIMETRES_PER_CELL;
        // Low things are seen from above and hanging ones from below.
        let level = prop.model.render(&Camera::orbit(0.0, 0.0, scale).sampled(1)).area;
        let above = match anchor {
            Anchor::Top => -12.0,
            _ => (20.0 - level.top as f32 / scale * 0.11).max(0.0),
        };
        let camera = Camera::orbit(0.0, above, scale).sampled(3).exposed(1.15);
        let solid = prop.model.render(&camera).hardened();
        let frames = if prop.fires.is_empty() { 1 } else { FLICKER_FRAMES };
        let draw = |frame: usize| {
            let cel = prop.fires.iter().enumerate().fold(solid.clone(), |cel, (number, fire)| {
                let phase = (frame + number * 2) % frames;
                let base = camera.locate(fire.base);
                flames(base, fire.size * scale, fire.ramp, phase as f32 / frames as f32).over(&cel)
            });
            match anchor {
                Anchor::Top => cel.moved(0, -solid.area.top),
                _ => grounded(cel),
            }
        };
        Sprite::new(anchor, PIXELS_PER_CELL, vec![Clip::new("idle", frames, draw)]).assets(name)
    })
}

fn brazier(prop: &mut Prop) {
    let mut pen = prop.model.on(Joint::ROOT);
    let bowl = lathe(&[[0, 66], [12, 67], [24, 76], [29, 88], [0, 88]]);
    let slots = block(4, 8, 20).at(0, 80, 28).around(14);
    pen.add(IRON, bowl).carve(EMBER, slots.cut(disc(22, 200)));
    pen.add(BRASS, ring(29, 2).at(0, 88, 0));
    pen.add(IRON, cone(v(0, 86, 29), v(0, 102, 34), 2.4, 0.4).around(8).yaw(22));
    pen.add(EMBER, egg(26, 6, 26).rough(2.5, 5).at(0, 88, 0));
    for turn in [60, 180, 300] {
        let path = [v(0, 72, 18), v(0, 42, 7), v(0, 14, 20), v(0, 3, 28)];
        for ends in path.windows(2) {
            pen.add(IRON, limb(ends[0], ends[1], 2.8, 2.8).yaw(turn));
        }
        pen.add(BRASS, egg(4.5, 3.5, 6).at(0, 3.5, 29).yaw(turn));
    }
    pen.add(BRASS, ring(9, 2.4).at(0, 42, 0));
    prop.kindle(v(0, 88, 6), 58.0, 66.0, FLAME);
}

fn skull(model: &mut Model, at: Joint, sockets: Material) {
    let head = egg(8, 8, 9.5).at(0, 2, 0).blend(3, block(9, 9, 8).round(2).at(0, -5, 4));
    model
        .on(at)
        .add(BONE, head)
        .carve(sockets, ball(2.7).at(3.5, 0, 8).mirrored())
        .carve(HOLLOW, egg(1.2, 1.9, 3).at(0, -3.6, 8.6))
        .paint(HOLLOW, block(0.6, 3, 6).at(-2.7, -8, 8).row(4, v(1.8, 0, 0)));
}

fn ghost_lamp(prop: &mut Prop) {
    let mut pen = prop.model.on(Joint::ROOT);
    pen.add(STONE, block(36, 10, 36).round(1.5).yaw(45).at(0, 5, 0));
    let rune = block(2, 9, 3).roll(30).at(0, 30, 10.6).row(3, v(0, 14, 0)).mirrored();
    pen.add(STONE, block(25, 82, 25).taper(0.62, 0.62).round(2).at(0, 50, 0)).paint(
        Material::glow(0x40e880),
        rune.stretched(1.6, 1, 1).blend(0, block(1.6, 46, 9).at(0, 44, 11)),
    );
    pen.add(IRON, lathe(&[[0, 88], [9, 88], [17, 98], [17, 101], [0, 101]]));
    let claw = limb(v(0, 99, 16), v(0, 118, 21), 2, 1.7)
        .blend(0, limb(v(0, 118, 21), v(0, 138, 13), 1.7, 0.5));
    pen.add(IRON, claw.around(4).yaw(45));
    skull(&mut prop.model, Joint::ROOT.at(0, 80, 8), Material::glow(0x40e880));
    prop.kindle(v(0, 100, 4), 34.0, 54.0, WITCHFIRE);
}

fn chain(model: &mut Model, from: Vec3A, to: Vec3A) {
    let links = (from.distance(to) / 5.0) as u32;
    for link in 0..links {
        let at =
            Joint::aimed(from, to, Vec3A::Z).at(0, link as f32 * 5.0 + 3.0, 0).yaw(link * 90 + 20);
        model.on(at).add(IRON, ring(1.9, 0.8).pitch(90).stretched(1, 1.5, 1));
    }
}

fn lantern(prop: &mut Prop) {
    chain(&mut prop.model, v(0, 0, 0), v(0, -22, 0));
    let mut pen = prop.model.on(Joint::ROOT);
    pen.add(IRON, disc(7, 3).at(0, -1.5, 0));
    pen.add(IRON, lathe(&[[0, -19], [3, -20], [6, -26], [16, -32], [16, -34], [0, -34]]));
    pen.add(Material::glow(0xd88828), cone(v(0, -34, 0), v(0, -58, 0), 12, 9.5));
    pen.add(SOOT, rod(v(0, -33, 13.4), v(0, -59, 10.6), 1.2).around(6).yaw(30));
    pen.add(BRASS, lathe(&[[0, -58], [12, -58], [12, -60], [4, -63], [0, -69]]));
    prop.kindle(v(0, -56, 0), 12.0, 22.0, FLAME);
}

fn chandelier(prop: &mut Prop) {
    chain(&mut prop.model, v(0, 0, 0), v(0, -16, 0));
    prop.model.add(IRON, disc(8, 3).at(0, -1.5, 0));
    prop.model.add(BRASS, ball(4).at(0, -16, 0));
    prop.model.add(IRON, disc(44, 6).cut(disc(40, 9)).at(0, -58, 0));
    prop.model.add(BRASS, cone(v(0, -60, 42), v(0, -70, 42), 2.4, 0.3).around(8).yaw(12));
    for number in 0..8 {
        let cup = Joint::ROOT.yaw(number * 45 + 12).at(0, -54, 42);
        let height = 9.0 + 5.0 * pick(number, 1);
        prop.model.on(cup).add(BRASS, disc(5, 2));
        prop.model.on(cup).add(WAX, rod(Vec3A::ZERO, v(0, height, 0), 2.4));
        prop.kindle(cup.point(v(0, height, 0)), 7.0, 15.0, FLAME);
        if number % 2 == 1 {
            chain(&mut prop.model, v(0, -16, 0), cup.point(v(6, -2, 0)));
        }
    }
}

fn barrel(prop: &mut Prop) {
    let profile = [[0, 0], [27, 0], [32, 20], [34, 44], [32, 68], [27, 88], [0, 88]];
    // Turned so that the grain runs upwards.
    let mut pen = prop.model.on(Joint::ROOT.pitch(-90));
    let gaps = block(0.9, 100, 20).at(0, 44, 35).around(18).pitch(90);
    pen.add(OAK, lathe(&profile).cut(disc(24, 8).at(0, 88, 0)).pitch(90))
        .paint(DARK_LEATHER, gaps)
        .paint(DARK_LEATHER, block(0.9, 50, 4).at(-15, 0, 84).row(4, v(10, 0, 0)));
    for (y, below, above) in [(5, 28.8, 30.3), (24, 33.0, 33.6), (58, 33.6, 33.0), (77, 30.3, 28.8)]
    {
        prop.model.add(IRON, cone(v(0, y, 0), v(0, y + 6, 0), below + 0.5, above + 0.5));
        prop.model.add(STEEL, ball(1.2).at(0, y + 3, (below + above) / 2.0 + 0.4).around(12));
    }
}

fn packing_crate(prop: &mut Prop) {
    let middle = Joint::ROOT.yaw(28).at(0, 38, 0);
    let faces = [middle, middle.yaw(-90), middle.pitch(-90)];
    prop.model.on(middle).add(HOLLOW, block(66, 66, 66).round(1));
    for face in faces {
        let mut pen = prop.model.on(face.at(0, 0, 34).yaw(90));
        pen.add(OAK, block(3, 13, 70).at(0, -28, 0).row(5, v(0, 14, 0)));
        pen.add(WALNUT, block(4, 9, 88).pitch(45).at(-1.4, 0, 0));
        for turn in [0, 90, 180, 270] {
            let mut edge = prop.model.on(face.roll(turn).at(0, 33.5, 36).yaw(90));
            edge.add(OAK, block(4, 9, 76));
            edge.add(IRON, block(5.4, 13, 13).round(0.8).at(0, -1.5, 32));
            edge.add(STEEL, ball(1.5).at(-2.6, -1.5, 32));
        }
    }
}

fn pillar(prop: &mut Prop) {
    let flutes = limb(v(0, 40, 26), v(0, 200, 25), 3, 3).around(14);
    let joints = ring(25, 1).at(0, 72, 0).row(3, v(0, 48, 0));
    let shaft = cone(v(0, 20, 0), v(0, 220, 0), 25.5, 24).rough(0.4, 7);
    prop.model.add(STONE, shaft.cut(flutes)).carve(Material::stone(0x3c3a38), joints);
    for end in [Joint::ROOT, Joint::ROOT.at(0, 240, 0).roll(180)] {
        let mut pen = prop.model.on(end);
        let octagon = block(70, 14, 70).round(1.5).keep(block(70, 14, 70).round(1.5).yaw(45));
        pen.add(STONE, octagon.at(0, 7, 0));
        pen.add(STONE, ring(27, 5.5).at(0, 18, 0));
        pen.add(IRON, disc(27, 5).at(0, 28, 0));
        pen.add(STEEL, ball(1.4).at(0, 28, 27).around(14));
    }
}

fn table(prop: &mut Prop) {
    let at = Joint::ROOT.yaw(76);
    let mut pen = prop.model.on(at);
    pen.add(OAK, block(16.4, 6, 124).at(-25.5, 72, 0).row(4, v(17, 0, 0)));
    pen.add(WALNUT, block(6, 8, 104).at(0, 34, 0));
    for z in [-44, 44] {
        pen.pair(
            WALNUT,
            block(8, 84, 7).roll(34).at(0, 35, z).keep(block(90, 70, 200).at(0, 35, 0)),
        );
        pen.add(IRON, block(69, 7, 5).at(0, 72, z));
    }
    let mut top = prop.model.on(Joint::ROOT.at(0, 75, 0));
    top.add(STEEL, disc(5.5, 14).cut(disc(4.4, 8).at(0, 6, 0)).at(-36, 7, 8));
    top.add(STEEL, ring(4, 1).pitch(90).at(-43, 7, 8));
    let bottle = lathe(&[[0, 0], [5, 0], [5, 15], [2, 20], [2, 27], [0, 27]]).round(0.5);
    top.add(Material::glossy(0x2c6038), bottle.at(-18, 0, -12));
    top.add(STEEL, disc(14, 2).at(6, 1, 10));
    top.add(Material::leather(0xc08840), egg(10, 5.5, 6).at(6, 5, 10));
    top.add(BRASS, lathe(&[[0, 0], [6, 0], [2, 3], [2, 8], [4, 10], [0, 10]]).at(38, 0, -4));
    top.add(WAX, disc(2.2, 12).at(38, 16, -4));
    prop.kindle(v(38, 97, -4), 7.0, 14.0, FLAME);
}

fn bones(prop: &mut Prop) {
    skull(&mut prop.model, Joint::ROOT.at(-26, 11, 10).scaled(1.2).turned(v(-10, 22, 10)), HOLLOW);
    let mut pen = prop.model.on(Joint::ROOT.yaw(-16));
    pen.add(BONE, ball(2.6).at(-14, 3, -4).row(10, v(4.6, 0, 0)));
    for (rib, radius) in [11, 14, 15, 14, 12].into_iter().enumerate() {
        let hoop = ring(radius, 1.4).roll(78).at(rib as f32 * 6.0 - 7.0, 8, -4);
        pen.add(BONE, hoop.keep(block(90, 30, 60).at(0, 15, 0)));
    }
    for (place, turn) in [(v(22, 3, 22), 70), (v(36, 3, 4), -50), (v(-6, 3, 30), 100)] {
        let knobs = ball(2.8).at(1.8, 0, -16).mirrored().row(2, v(0, 0, 32));
        pen.add(BONE, tube(-16, 16, 1.8).blend(2, knobs).yaw(turn).moved(place));
    }
}

fn dead_tree(prop: &mut Prop) {
    const BARK: Material = Material::wood(0x74624e);
    fn branch(model: &mut Model, from: Joint, length: f32, radius: f32, number: i32) {
        let wood = limb(Vec3A::ZERO, v(0, 0, length), radius, radius * 0.72);
        model.on(from).add(BARK, wood.rough(radius * 0.22, radius * 0.9));
        if radius > 1.2 {
            for (fork, lean, share) in [(0, 30.0, 0.72), (1, -42.0, 0.62)] {
                let number = number * 2 + fork;
                let twist = 180.0 + (pick(number, 1) - 0.5) * 110.0;
                let next =
                    from.at(0, 0, length).yaw(lean * (0.6 + pick(number, 2) * 0.8)).roll(twist);
                branch(
                    model,
                    next,
                    length * (0.58 + 0.2 * pick(number, 3)),
                    radius * share,
                    number,
                );
            }
        }
    }
    branch(&mut prop.model, Joint::ROOT.at(0, 10, 0).roll(6).pitch(-90), 70.0, 14.0, 1);
    for root in 0..6 {
        let shape = limb(v(0, 18, 4), v(0, 2, 24.0 + 12.0 * pick(root, 4)), 8, 2.4);
        prop.model.add(BARK, shape.rough(1.2, 6).yaw(root * 60 + 20));
    }
}
