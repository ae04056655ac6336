//! Weapons as the player sees them. The eye is at the origin and looks along +z, so right is -x.
//! A gun's own origin is on its bore, above the grip.

mod arc_rifle;
mod double_barrel;
mod glove;
mod launcher;
mod pistol;
mod repeater;
mod saw;
mod shotgun;

use glam::{Vec2, Vec3A};

use super::fire::{self, Ramp};
use super::recipe;
use super::sprite::{Anchor, Clip, Sprite};
use crate::Recipe;
use crate::model::{Area, Camera, Cel, Joint, Model, v};

pub use launcher::rocket;

const SCREEN_HEIGHT: i32 = 480;
const FOCAL_LENGTH: f32 = 500.0;
/// What shows of the narrowest screen, which is 4:3.
const WINDOW: Area = Area { left: -320, right: 320, bottom: -SCREEN_HEIGHT / 2, top: 60 };

/// The clip and frame being drawn.
#[derive(Clone, Copy, PartialEq)]
enum Act {
    Idle(usize),
    Fire(usize),
    Reload(usize),
}

pub struct Weapon {
    pub name: &'static str,
    /// Builds it at rest with no hands, as it lies to be picked up.
    pub bare: fn(&mut Model, Joint),
    held: fn(&mut Scene, Act),
    /// Of `idle`, `fire` and `reload`.
    frames: [usize; 3],
}

pub const WEAPONS: [Weapon; 7] = [
    pistol::WEAPON,
    repeater::WEAPON,
    shotgun::WEAPON,
    double_barrel::WEAPON,
    saw::WEAPON,
    launcher::WEAPON,
    arc_rifle::WEAPON,
];

/// One frame: a model, and what is painted behind it.
struct Scene {
    model: Model,
    camera: Camera,
    behind: Cel,
}

impl Scene {
    /// A flash `radius` pixels high at a muzzle, and its light on the gun.
    fn flash(&mut self, muzzle: Joint, radius: f32, ramp: Ramp, seed: u32) {
        let centre = self.camera.locate(muzzle.origin());
        // It is flattened to keep clear of the crosshair.
        let size = Vec2::new(radius * 1.3, radius.min(-centre.y - 8.0));
        self.behind = fire::star(centre, size, ramp, seed).over(&self.behind);
        self.model.lamp(muzzle.point(v(3, 9, -4)), ramp[3].1, 4.0, 62.0);
    }
}

/// Places a gun with its origin at `rear`, turned `inwards` degrees to the left and tilted `up`.
fn hold(rear: Vec3A, inwards: f32, up: f32) -> Joint {
    Joint::ROOT.moved(rear).yaw(inwards).pitch(-up)
}

/// Throws a gun back and its muzzle up. A `kick` of 1 is a rifle's.
fn recoil(gun: Joint, kick: f32) -> Joint {
    gun.at(0, -0.5 * kick, -3.2 * kick).pitch(-1.8 * kick).roll(1.5 * kick)
}

pub fn recipes() -> Vec<Recipe> {
    let hand = |weapon: Weapon| {
        recipe(&format!("hand_{}", weapon.name), move |name| weapon.sprite().assets(name))
    };
    WEAPONS.map(hand).into()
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

    fn draw(&self, act: Act) -> Cel {
        let camera = Camera::eye(FOCAL_LENGTH, 55.0, WINDOW);
        let mut scene = Scene { model: Model::default(), camera, behind: Cel::default() };
        (self.held)(&mut scene, act);
        let picture = scene.model.render(&camera).hardened().over(&scene.behind);
        Cel::paint(picture.area.overlap(WINDOW), |x, y| picture.dot(x, y)).moved(0, -WINDOW.bottom)
    }
}
