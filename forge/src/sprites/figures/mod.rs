//! Enemies and the player: each is a function from what it is doing to a model.

mod armour;
mod breacher;
mod bulwark;
mod castellan;
mod falls;
mod forgemaster;
mod gargoyle;
mod gatekeeper;
mod guard;
mod gunner;
mod harness;
pub mod held;
mod hound;
mod juggernaut;
mod mayhem;
mod mender;
mod ranger;
mod soldier;
mod watcher;

use std::collections::BTreeMap;
use std::f32::consts::TAU;

use glam::Vec3A;
use rayon::prelude::*;

use self::mayhem::Scene;
use super::materials::HOLLOW;
use super::sprite::{Anchor, Clip, Sprite, lineup};
use super::{CENTIMETRES_PER_CELL, mask, recipe};
use crate::model::{Area, Camera, Cel, Lighting, Material, v};
use crate::{Asset, Image, Recipe};

pub use armour::suit_of_armour;

/// Left, then right.
const SIGNS: [f32; 2] = [1.0, -1.0];
const SIDES: usize = 8;
const ABOVE_FLOOR: Area = Area { left: -1024, right: 1024, bottom: 0, top: 1024 };
/// Figures are brighter than walls, so that they show in the shade.
const EXPOSURE: f32 = 1.75;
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

const ATTACK: [Act; 4] = [Act::Ready, Act::Aim, Act::Strike, Act::Recover];

type Modeller = fn(Act) -> Scene;

#[derive(Clone, Copy)]
struct Figure {
    name: &'static str,
    model: Modeller,
    /// How much larger it is than its model.
    size: f32,
    /// To the top of the head, in centimetres.
    stands: f32,
    /// Of its mask, which is part of the simulation and must not change.
    pixels_per_cell: f32,
    /// How many times finer its pictures are.
    detail: f32,
    /// More clips, timed as an attack is. They are drawn from the front only, and have no mask.
    feats: &'static [(&'static str, Modeller)],
}

const fn figure(name: &'static str, model: Modeller, stands: f32, pixels_per_cell: f32) -> Figure {
    Figure { name, model, size: 1.0, stands, pixels_per_cell, detail: 1.5, feats: &[] }
}

/// The detail goes to those that are met most often and come nearest, since a figure's files grow
/// with its square.
const FIGURES: [Figure; 13] = [
    figure("guard", guard::model, 181.0, 162.0),
    figure("breacher", breacher::model, 182.0, 158.0),
    figure("gunner", gunner::model, 180.0, 160.0),
    Figure { detail: 1.0, ..figure("ranger", ranger::model, ranger::STANDS, 168.0) },
    Figure { size: 1.16, ..figure("hound", hound::model, 134.0, 156.0) },
    figure("watcher", watcher::model, 165.0, 164.0),
    figure("juggernaut", juggernaut::model, 226.0, 130.0),
    figure("bulwark", bulwark::model, 184.0, 156.0),
    figure("gargoyle", gargoyle::model, 146.0, 150.0),
    Figure { feats: &[("heal", mender::heal)], ..figure("mender", mender::model, 178.0, 160.0) },
    Figure {
        size: 1.4,
        detail: 1.0,
        feats: &[("toll", gatekeeper::toll)],
        ..figure("gatekeeper", gatekeeper::model, 264.0, 124.0)
    },
    Figure {
        size: 1.45,
        detail: 1.0,
        feats: &[("slam", forgemaster::slam), ("heal", forgemaster::heal)],
        ..figure("forgemaster", forgemaster::model, 246.0, 108.0)
    },
    Figure {
        size: 1.45,
        detail: 1.0,
        feats: &[("smite", castellan::smite), ("rage", castellan::rage)],
        ..figure("castellan", castellan::model, 262.0, 130.0)
    },
];

pub fn recipes() -> Vec<Recipe> {
    let recipe = |figure: Figure| {
        recipe(figure.name, move |name| figure.assets(name)).sketched(move || figure.sketch())
    };
    FIGURES.map(recipe).into()
}

impl Figure {
    fn assets(self, name: &str) -> Vec<Asset> {
        let (coarse, solids) = self.sprite();
        let mask = mask::asset(name, &coarse, &solids);
        let fine = Self { pixels_per_cell: self.pixels_per_cell * self.detail, ..self };
        let mut assets = if self.detail > 1.0 { fine.sprite().0 } else { coarse }.assets(name);
        assets.push(mask);
        assets
    }

    /// Also returns what can be hit of each picture, by clip.
    fn sprite(self) -> (Sprite, BTreeMap<&'static str, Vec<Cel>>) {
        let step = |frame| Act::Walk(frame as f32 / WALK_FRAMES as f32);
        let scripts = [
            ("idle", SIDES, vec![Act::Idle]),
            ("walk", SIDES, (0..WALK_FRAMES).map(step).collect()),
            ("attack", SIDES, ATTACK.into()),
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
        for &(name, model) in self.feats {
            clips.push(Clip::new(name, ATTACK.len(), |n| {
                Self { model, ..self }.draw(ATTACK[n], 0).0
            }));
        }
        let stands = self.stands / CENTIMETRES_PER_CELL * self.pixels_per_cell;
        let sprite = Sprite { stands, ..Sprite::new(Anchor::Bottom, self.pixels_per_cell, clips) };
        (sprite, solids)
    }

    fn sketch(self) -> Image {
        let standing = [0, 1, 2, 5].map(|side| (Act::Idle, side));
        let moving = [(Act::Walk(0.0), 1), (Act::Walk(0.67), 2), (Act::Aim, 0), (Act::Strike, 1)];
        let dying = [2, 4, 6].map(|frame| (Act::Death(frame), 0));
        let views = standing.into_iter().chain(moving).chain(dying);
        let feats =
            self.feats.iter().map(|&(_, model)| Self { model, ..self }.draw(Act::Strike, 0));
        let cels = views.map(|(act, side)| self.draw(act, side)).chain(feats);
        lineup(&cels.map(|(picture, _)| picture).collect::<Vec<_>>())
    }

    /// The picture, and the same without its fire.
    fn draw(self, act: Act, side: usize) -> (Cel, Cel) {
        // The eye follows a body down.
        let above = if let Act::Death(frame) = act { 4.0 + 2.2 * frame as f32 } else { 4.0 };
        let scale = self.size * self.pixels_per_cell / CENTIMETRES_PER_CELL;
        let camera = Camera::orbit(side as f32 * 360.0 / SIDES as f32, above, scale)
            .lit(Lighting::TORCH)
            .exposed(EXPOSURE);
        let mut scene = (self.model)(act);
        if matches!(act, Act::Death(_)) {
            scene.model.settle();
        }
        let solid = scene.model.render(&camera).hardened();
        let lift = (-solid.area.bottom).max(0);
        let picture = scene.burning(solid.dimmed_below(110.0 * scale, 0.8), &camera);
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
