//! Finds what play has changed that alters the light, for the baker to follow.

use karakale_content::LevelSizes;
use karakale_sim::{SECRET_TRAVEL, World, centre_of};
use tilecast_core::Vec2;

use super::baker::Baker;

/// The light round a door or a push-wall is baked again this many times on its way.
const STEPS: f32 = 5.0;
/// Doors further from the camera than this keep their light until it comes nearer.
const DOOR_RANGE: f32 = 24.0;

/// How each thing stood when the baker last heard of it.
pub struct Changes {
    doors: Vec<u8>,
    secrets: Vec<u8>,
}

/// Both ends of the way are steps of their own.
fn steps(share: f32) -> u8 {
    (share * STEPS) as u8 + u8::from(share > 0.0)
}

/// Whether `now` is news.
fn update<T: PartialEq>(known: &mut T, now: T) -> bool {
    let is_news = *known != now;
    *known = now;
    is_news
}

impl Changes {
    pub fn new(sizes: LevelSizes) -> Self {
        Self { doors: Vec::with_capacity(sizes.doors), secrets: Vec::with_capacity(sizes.secrets) }
    }

    pub fn start_level(&mut self, world: &World) {
        let scene = world.scene();
        self.doors.clear();
        self.doors.extend(scene.doors().iter().map(|door| steps(door.openness(1.0))));
        self.secrets.clear();
        self.secrets.extend(scene.secrets().iter().map(|secret| steps(secret.progress(0.0))));
    }

    pub fn follow(&mut self, world: &World, camera: Vec2, baker: &mut Baker) {
        let (level, scene) = (world.level(), world.scene());
        for ((plan, door), known) in level.doors.iter().zip(scene.doors()).zip(&mut self.doors) {
            let is_near = centre_of(plan.cell).distance_squared(camera) < DOOR_RANGE * DOOR_RANGE;
            if is_near && update(known, steps(door.openness(1.0))) {
                baker.reshape(world, plan.cell);
            }
        }
        let secrets = level.secrets.iter().zip(scene.secrets());
        for ((plan, secret), known) in secrets.zip(&mut self.secrets) {
            if update(known, steps(secret.progress(0.0))) {
                for step in 0..=SECRET_TRAVEL {
                    baker.reshape(world, plan.cell + plan.direction * step);
                }
            }
        }
    }
}
