//! Enemies and the player: each is a function from what it is doing to a model.

mod armour;
mod breacher;
mod guard;
mod gunner;
mod hound;
mod juggernaut;
mod ranger;
mod soldier;
mod watcher;

use std::collections::BTreeMap;
use std::f32::consts::TAU;

use glam::Vec3A;
use rayon::prelude::*;

use super::materials::{BLOOD, BRASS, FIRELIGHT, FLASH, IRON};
use super::sprite::{Anchor, Clip, Sprite, grounded};
use super::{CENTIMETRES_PER_CELL, mask, recipe};
use crate::model::*;
use crate::noise::pick;
use crate::{Asset, Recipe};

pub use armour::suit_of_armour;

const SIDES: usize = 8;
const WALK_FRAMES: usize = 6;
const DEATH_FRAMES: usize = 7;

#[derive(Clone, Copy, PartialEq)]
enum Act {
    Idle,
    /// How far through a pair of steps, from 0 to 1.
    Walk(f32),
    Ready,
    /// The last warning, when eyes and muzzles flare.
    Aim,
    Strike,
    Recover,
    Pain,
    Death(usize),
}

impl Act {
    /// Lights go out as a figure falls.
    fn alight(self) -> bool {
        !matches!(self, Self::Death(4..))
    }
}

#[derive(Clone, Copy)]
struct Figure {
    name: &'static str,
    model: fn(Act) -> Model,
    /// To the top of the head, in centimetres.
    stands: f32,
    pixels_per_cell: f32,
}

const FIGURES: [Figure; 7] = [
    Figure { name: "guard", model: guard::model, stands: 181.0, pixels_per_cell: 168.0 },
    Figure { name: "breacher", model: breacher::model, stands: 182.0, pixels_per_cell: 150.0 },
    Figure { name: "gunner", model: gunner::model, stands: 180.0, pixels_per_cell: 150.0 },
    Figure { name: "ranger", model: ranger::model, stands: 180.0, pixels_per_cell: 150.0 },
    Figure { name: "hound", model: hound::model, stands: 130.0, pixels_per_cell: 130.0 },
    Figure { name: "watcher", model: watcher::model, stands: 165.0, pixels_per_cell: 140.0 },
    Figure { name: "juggernaut", model: juggernaut::model, stands: 226.0, pixels_per_cell: 125.0 },
];

pub fn recipes() -> Vec<Recipe> {
    FIGURES.map(|figure| recipe(figure.name, move |name| figure.assets(name))).into()
}

impl Figure {
    fn assets(self, name: &str) -> Vec<Asset> {
        let step = |frame| Act::Walk(frame as f32 / WALK_FRAMES as f32);
        let scripts = [
            ("idle", SIDES, vec![Act::Idle]),
            ("walk", SIDES, (0..WALK_FRAMES).map(step).collect()),
            ("attack", SIDES, vec![Act::Ready, Act::Aim, Act::Strike, Act::Recover]),
            ("pain", SIDES, vec![Act::Pain]),
            ("death", 1, (0..DEATH_FRAMES).map(Act::Death).collect()),
        ];
        let (mut clips, mut solids) = (Vec::new(), BTreeMap::new());
        for (name, sides, acts) in scripts {
            let draw = |n: usize| self.draw(acts[n % acts.len()], n / acts.len());
            let (cels, solid): (_, Vec<_>) =
                (0..sides * acts.len()).into_par_iter().map(draw).unzip();
            clips.push(Clip { name, sides, fps: 10, glow: false, cels });
            solids.insert(name, solid);
        }
        let stands = self.stands / CENTIMETRES_PER_CELL * self.pixels_per_cell;
        let sprite = Sprite { stands, ..Sprite::new(Anchor::Bottom, self.pixels_per_cell, clips) };
        let mut assets = sprite.assets(name);
        assets.push(mask::asset(name, &sprite, |clip, index| &solids[clip][index]));
        assets
    }

    /// The picture, and the same without its flames.
    fn draw(self, act: Act, side: usize) -> (Cel, Cel) {
        // The eye follows a body down.
        let above = if let Act::Death(frame) = act { 4.0 + 2.5 * frame as f32 } else { 4.0 };
        let scale = self.pixels_per_cell / CENTIMETRES_PER_CELL;
        let camera = Camera::orbit(side as f32 * 360.0 / SIDES as f32, above, scale);
        let model = (self.model)(act);
        let picture = model.render(&camera).hardened();
        let solid = model.without_flames().map(|solid| solid.render(&camera).hardened());
        let solid = solid.unwrap_or_else(|| picture.clone());
        let lift = (-picture.area.bottom).max(0);
        (grounded(picture), solid.moved(0, lift))
    }
}

/// Where a walking foot is at `phase`, from where it stands. It lands at 0 and leaves at 0.5.
fn footfall(phase: f32, stride: f32, lift: f32) -> Vec3A {
    let (sine, cosine) = libm::sincosf(phase * TAU);
    v(0, lift * (-sine - 0.25 * cosine).max(0.0), stride * cosine)
}

fn wave(phase: f32) -> f32 {
    libm::sinf(phase * TAU)
}

/// A star and a tongue of flame along the joint's z axis, and their light on the shooter.
fn muzzle_flash(model: &mut Model, muzzle: Joint, size: f32) {
    let point = |length: f32| limb(Vec3A::ZERO, v(0, 0.35, length), 0.26, 0.03);
    let star = point(1.0).around(4).blend(0.1, point(0.72).around(4).yaw(45));
    let mut pen = model.on(muzzle.scaled(size));
    pen.add(FLASH, star.blend(0.25, ball(0.4)).yaw(20).pitch(90).at(0, 0, 0.3));
    pen.add(FLASH, limb(v(0, 0, 0.55), v(0, 0, 1.35), 0.36, 0.05).rough(0.07, 0.2));
    model.lamp(muzzle.point(v(0, 6, size * 0.5)), FIRELIGHT, 3.2, 150.0);
}

/// Sparks that fly from a blow on armour.
fn sparks(model: &mut Model, from: Joint, size: f32) {
    for (turn, length) in [(20, 1.0), (75, 0.6), (130, 0.9), (200, 0.7), (255, 0.5), (310, 0.85)] {
        let streak = limb(v(0, length * 0.35, 0), v(0, length, 0.3), 0.07, 0.03);
        model.on(from.scaled(size).roll(turn)).add(FLASH, streak);
    }
    model.lamp(from.point(v(0, 0, 14)), FIRELIGHT, 1.6, 70.0);
}

/// The spray of a killing wound, and later the pool under the body.
fn bleed(model: &mut Model, wound: Joint, frame: usize) {
    let age = frame as f32;
    if frame < 3 {
        for drop in 0..16 {
            let [angle, speed] = [1, 2].map(|seed| pick(drop, seed));
            let flight =
                wound.roll(angle * 220.0 - 110.0).point(v(0, speed * (18.0 + age * 14.0), 8));
            let drop = ball(4.2 - speed * 2.2 - age * 0.6).moved(flight - v(0, age * age * 3.0, 0));
            model.add(Material::glossy(0xb01410), drop);
        }
    } else if frame > 4 {
        let centre = wound.origin() * v(0.7, 0, 0) + v(0, 0, 14);
        model.add(BLOOD, egg(age * 9.0 - 6.0, 1.2, age * 6.0).moved(centre));
        model.add(BLOOD, egg(age * 4.0, 1.2, age * 3.0).moved(centre + v(24, 0, 22)));
    }
}

/// A machine's end: it bursts into flame, and sheds plates that come to rest on the floor.
fn wreck(model: &mut Model, heart: Joint, frame: usize, plating: Material) {
    let blaze = [13.0, 24.0, 19.0, 11.0].get(frame);
    for piece in 0..9 {
        let [angle, speed, size] = [3, 4, 5].map(|seed| pick(piece, seed));
        let outwards = Joint::ROOT.roll(piece as f32 * 40.0 + angle * 30.0).direction(Vec3A::Y);
        if let Some(blaze) = blaze {
            let centre = outwards * blaze * (0.4 + speed + frame as f32 * 0.25) + v(0, 0, 30);
            let billow = ball(blaze * (0.35 + size * 0.35)).rough(blaze * 0.2, 6).moved(centre);
            model.on(heart).add(Material::flame(0xff6a14), billow);
        }
        let age = frame.min(5) as f32;
        let flown = outwards * (20.0 + age * (5.0 + 8.0 * speed)) + v(0, -age * age * 4.0, 36);
        let place = heart.origin() * v(1, 1, 0.5) + flown;
        let tumble = Joint::ROOT.moved(place.with_y(place.y.max(3.0))).yaw(angle * 360.0);
        let shard = block(8.0 + size * 10.0, 3, 10).pitch(age * 70.0 + size * 30.0);
        if frame > 0 {
            model.on(tumble).add([plating, IRON, BRASS][piece as usize % 3], shard);
        }
    }
    if blaze.is_some() {
        model.lamp(heart.point(v(0, 0, 55)), FIRELIGHT, 3.0, 130.0);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Where the muzzle flash is, from the figure's middle.
    fn flash_offset(side: usize) -> i32 {
        let (picture, solid) = FIGURES[0].draw(Act::Strike, side);
        let flash = |&(x, y): &(i32, i32)| picture.dot(x, y).alpha > solid.dot(x, y).alpha;
        let columns: Vec<_> = picture.area.pixels().filter(flash).map(|(x, _)| x).collect();
        columns.iter().sum::<i32>() / columns.len() as i32
    }

    #[test]
    fn row_two_faces_left_and_the_flash_cannot_be_hit() {
        assert!(flash_offset(2) < -40);
        assert!(flash_offset(6) > 40);
    }
}
