//! Weapons as the player sees them. The eye is at the origin and looks along +z, so right is -x.
//! A gun's own origin is on its bore, above the grip.

mod arc_rifle;
mod baton;
mod double_barrel;
mod gestures;
mod glove;
mod launcher;
mod pistol;
mod repeater;
mod saw;
mod shotgun;

use glam::{Vec2, Vec3A};

use super::fire::{self, FLAME, Ramp};
use super::recipe;
use super::sprite::{Anchor, Clip, Sprite, lineup};
use crate::color::smoothstep;
use crate::model::{Area, Camera, Cel, Dot, Joint, Lighting, Model, v};
use crate::{Image, Recipe};

pub use double_barrel::broken_open;
pub use launcher::rocket;

const SCREEN_HEIGHT: i32 = 540;
const FOCAL_LENGTH: f32 = 800.0;
/// How far right of the crosshair a bore is, for each pixel that it is below.
const SLANT: f32 = 0.8;
/// What shows of the narrowest screen, which is 4:3.
pub const WINDOW: Area = Area { left: -360, right: 360, bottom: -SCREEN_HEIGHT / 2, top: 110 };

/// The clip and frame being drawn.
#[derive(Clone, Copy, PartialEq)]
enum Act {
    Idle(usize),
    Fire(usize),
    Reload(usize),
}

#[derive(Clone, Copy)]
pub struct Weapon {
    pub name: &'static str,
    /// Builds it at rest with no hands, as it lies to be picked up.
    pub bare: fn(&mut Model, Joint),
    held: fn(&mut Scene, Act),
    /// Of `idle`, `fire` and `reload`.
    frames: [usize; 3],
}

pub const WEAPONS: [Weapon; 8] = [
    pistol::WEAPON,
    repeater::WEAPON,
    shotgun::WEAPON,
    double_barrel::WEAPON,
    saw::WEAPON,
    launcher::WEAPON,
    arc_rifle::WEAPON,
    baton::WEAPON,
];

/// One frame: a model, and what is painted behind it.
struct Scene {
    model: Model,
    camera: Camera,
    behind: Cel,
}

impl Scene {
    fn draw(build: impl FnOnce(&mut Self)) -> Cel {
        let camera = Camera::eye(FOCAL_LENGTH, 70.0, WINDOW).lit(Lighting::TORCH).exposed(1.6);
        let mut scene = Self { model: Model::default(), camera, behind: Cel::default() };
        build(&mut scene);
        let lowered = |cel: &Cel| cel.cropped(WINDOW).moved(0, -WINDOW.bottom);
        let gun = lowered(&scene.model.render(&camera).hardened()).dimmed_below(110.0, 0.62);
        gun.over(&lowered(&scene.behind))
    }

    /// A flash `radius` pixels high at a muzzle, with its sparks and its light on the gun.
    fn flash(&mut self, muzzle: Joint, radius: f32, ramp: Ramp, seed: u32) {
        let centre = self.camera.locate(muzzle.origin());
        if ramp == FLAME {
            self.paint(&fire::spray(centre, radius * 1.5, 0.7, seed));
        }
        self.paint(&fire::star(centre, Vec2::new(radius * 1.25, radius), ramp, seed));
        self.model.lamp(muzzle.point(v(5, 8, -2)), ramp[2].1, 4.0, 50.0);
    }

    /// What hangs at a muzzle after a shot, at an `age` from 0 to 1.
    fn smoke(&mut self, muzzle: Joint, radius: f32, age: f32) {
        let centre = self.camera.locate(muzzle.origin()) + Vec2::Y * age * radius * 0.4;
        self.paint(&fire::smoke(centre, radius, age, 5));
    }

    /// Paints behind the gun, and leaves the crosshair clear.
    fn paint(&mut self, cel: &Cel) {
        let cleared = Cel::paint(cel.area, |x, y| {
            let (dot, gap) = (cel.dot(x, y), Vec2::new(x as f32, y as f32).length());
            Dot { alpha: dot.alpha * smoothstep(12.0, 34.0, gap), ..dot }
        });
        self.behind = cleared.over(&self.behind);
    }
}

/// Lays a gun on a line through the crosshair. Its origin is `depth` from the eye and `rear` pixels
/// below the crosshair; the point `length` along its bore is `muzzle` pixels below.
fn hold(depth: f32, rear: f32, length: f32, muzzle: f32) -> Joint {
    let sight = |below: f32| v(-below * SLANT, -below, FOCAL_LENGTH).normalize();
    let origin = sight(rear) * depth;
    let nearest = sight(muzzle).dot(origin);
    let beyond = (length * length - depth * depth + nearest * nearest).sqrt();
    Joint::aimed(origin, sight(muzzle) * (nearest + beyond), Vec3A::NEG_Y).pitch(-90)
}

/// Throws a gun back and its muzzle up. A `kick` of 1 is a rifle's.
fn recoil(gun: Joint, kick: f32) -> Joint {
    gun.at(0, -0.5 * kick, -3.2 * kick).pitch(-1.8 * kick).roll(1.5 * kick)
}

pub fn recipes() -> Vec<Recipe> {
    let hand = |weapon: Weapon| {
        recipe(&format!("hand_{}", weapon.name), move |name| weapon.sprite().assets(name))
            .sketched(move || weapon.sketch())
    };
    let gesture = |name, pose: fn(&mut Scene, usize)| {
        recipe(name, move |name| {
            let draw = |frame| Scene::draw(|scene| pose(scene, frame));
            let clips = vec![Clip::new("fire", gestures::FRAMES, draw)];
            Sprite::new(Anchor::Bottom, SCREEN_HEIGHT as f32, clips).assets(name)
        })
    };
    let gestures = [gesture("hand_kick", gestures::kick), gesture("hand_bomb", gestures::throw)];
    WEAPONS.map(hand).into_iter().chain(gestures).collect()
}

impl Weapon {
    fn sprite(&self) -> Sprite {
        let [idle, fire, reload] = self.frames;
        let clips = vec![
            Clip::new("idle", idle, |frame| self.draw(Act::Idle(frame))).at_fps(16),
            Clip::new("fire", fire, |frame| self.draw(Act::Fire(frame))),
            Clip::new("reload", reload, |frame| self.draw(Act::Reload(frame))),
        ];
        Sprite::new(Anchor::Bottom, SCREEN_HEIGHT as f32, clips)
    }

    fn sketch(&self) -> Image {
        lineup(&[Act::Idle(0), Act::Fire(0), Act::Reload(2)].map(|act| self.draw(act)))
    }

    fn draw(&self, act: Act) -> Cel {
        Scene::draw(|scene| (self.held)(scene, act))
    }
}
