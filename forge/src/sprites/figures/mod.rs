//! Enemies and the player: each is a function from what it is doing to a model.

mod armour;
mod breacher;
mod guard;
mod gunner;
mod hound;
mod juggernaut;
mod mayhem;
mod ranger;
mod soldier;
mod watcher;

use std::collections::BTreeMap;
use std::f32::consts::TAU;

use glam::Vec3A;
use rayon::prelude::*;

use self::mayhem::Scene;
use super::materials::HOLLOW;
use super::sprite::{Anchor, Clip, Sprite};
use super::{CENTIMETRES_PER_CELL, mask, recipe};
use crate::model::{Area, Camera, Cel, Material, v};
use crate::{Asset, Recipe};

pub use armour::suit_of_armour;

/// Left, then right.
const SIGNS: [f32; 2] = [1.0, -1.0];
const SIDES: usize = 8;
const ABOVE_FLOOR: Area = Area { left: -512, right: 512, bottom: 0, top: 512 };
/// Figures are brighter than walls, so that they show in the shade.
const EXPOSURE: f32 = 1.65;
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

    /// Eyes and lamps of some colour: paler as a warning, and dark in death.
    fn lights(self, colour: u32) -> Material {
        match self {
            Self::Aim => Material::flame(colour),
            _ if self.alight() => Material::glow(colour),
            _ => HOLLOW,
        }
    }
}

#[derive(Clone, Copy)]
struct Figure {
    name: &'static str,
    model: fn(Act) -> Scene,
    /// To the top of the head, in centimetres.
    stands: f32,
    pixels_per_cell: f32,
}

/// The budget of pixels goes first to those that are seen most often and nearest.
const FIGURES: [Figure; 7] = [
    Figure { name: "guard", model: guard::model, stands: 181.0, pixels_per_cell: 168.0 },
    Figure { name: "breacher", model: breacher::model, stands: 182.0, pixels_per_cell: 156.0 },
    Figure { name: "gunner", model: gunner::model, stands: 180.0, pixels_per_cell: 150.0 },
    Figure { name: "ranger", model: ranger::model, stands: 180.0, pixels_per_cell: 132.0 },
    Figure { name: "hound", model: hound::model, stands: 134.0, pixels_per_cell: 150.0 },
    Figure { name: "watcher", model: watcher::model, stands: 165.0, pixels_per_cell: 132.0 },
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

    /// The picture, and the same without its fire.
    fn draw(self, act: Act, side: usize) -> (Cel, Cel) {
        // The eye follows a body down.
        let above = if let Act::Death(frame) = act { 4.0 + 1.8 * frame as f32 } else { 4.0 };
        let scale = self.pixels_per_cell / CENTIMETRES_PER_CELL;
        let camera =
            Camera::orbit(side as f32 * 360.0 / SIDES as f32, above, scale).exposed(EXPOSURE);
        let mut scene = (self.model)(act);
        if matches!(act, Act::Death(_)) {
            scene.model.settle();
        }
        let solid = scene.model.render(&camera).hardened();
        let lift = (-solid.area.bottom).max(0);
        let picture = scene.burning(solid.dimmed_below(110.0 * scale, 0.82), &camera);
        (picture.moved(0, lift).cropped(ABOVE_FLOOR), solid.moved(0, lift))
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
