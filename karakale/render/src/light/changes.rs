//! Finds what play has changed that alters the light, for the baker to follow.

use karakale_content::{LevelSizes, Light};
use karakale_sim::{SECRET_TRAVEL, World, centre_of};
use tilecast_core::{Vec2, Vec3};

use super::area::Area;
use super::baker::Baker;
use super::lamps::lamp;
use super::relief::Shape;
use crate::props::{dynamic_props, standing_prop};

/// The light round a door or a push-wall is baked again this many times on its way.
const STEPS: f32 = 5.0;
/// Doors and movers that are further from the camera than this are left until they stop, or until
/// it comes nearer.
const RANGE: f32 = 24.0;
/// A lamp's light follows it each time that it has moved this far.
const LAMP_STEP: f32 = 0.4;

/// How each thing stood when the baker last heard of it.
pub struct Changes {
    doors: Vec<u8>,
    secrets: Vec<u8>,
    /// One for each dynamic prop.
    lamps: Vec<Option<(Vec3, Light)>>,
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

fn dynamic_lamps(world: &World) -> impl Iterator<Item = Option<(Vec3, Light)>> {
    dynamic_props(world).map(|(plan, prop)| lamp(world, &standing_prop(world, plan, prop, 1.0)?))
}

/// A mover is followed from one slice to the next, and to where it stops.
fn follow_movers(world: &World, camera: Vec2, baker: &mut Baker) {
    for (plan, mover) in world.level().movers.iter().zip(&world.scene().machinery().movers) {
        let cell = plan.cells[0].cell;
        let known = &baker.relief.shapes[cell];
        if known.heights == world.scene().terrain().heights(cell) {
            continue;
        }
        let is_near = centre_of(cell).distance(camera) < RANGE;
        if !mover.is_moving()
            || (is_near && known.open != Shape::of(world, &baker.volume, cell).open)
        {
            let [min, last] = plan.bounds();
            baker.reshape(world, Area { min, max: last + 1 });
        }
    }
}

impl Changes {
    pub fn new(sizes: LevelSizes) -> Self {
        Self {
            doors: Vec::with_capacity(sizes.doors),
            secrets: Vec::with_capacity(sizes.secrets),
            lamps: Vec::with_capacity(sizes.dynamic_props),
        }
    }

    pub fn start_level(&mut self, world: &World) {
        let scene = world.scene();
        self.doors.clear();
        self.doors.extend(scene.doors().iter().map(|door| steps(door.openness(1.0))));
        self.secrets.clear();
        self.secrets.extend(scene.secrets().iter().map(|secret| steps(secret.progress(0.0))));
        self.lamps.clear();
        self.lamps.extend(dynamic_lamps(world));
    }

    pub fn follow(&mut self, world: &World, camera: Vec2, baker: &mut Baker) {
        let (level, scene) = (world.level(), world.scene());
        for ((plan, door), known) in level.doors.iter().zip(scene.doors()).zip(&mut self.doors) {
            let openness = door.openness(1.0);
            let is_at_an_end = openness == 0.0 || openness == 1.0;
            if (is_at_an_end || centre_of(plan.cell).distance(camera) < RANGE)
                && update(known, steps(openness))
            {
                baker.reshape(world, Area::of_cell(plan.cell));
            }
        }
        let secrets = level.secrets.iter().zip(scene.secrets());
        for ((plan, secret), known) in secrets.zip(&mut self.secrets) {
            if update(known, steps(secret.progress(0.0))) {
                let track = (plan.direction * SECRET_TRAVEL).as_vec2();
                baker.reshape(world, Area::of_cell(plan.cell).swept(track));
            }
        }
        follow_movers(world, camera, baker);
        for (now, known) in dynamic_lamps(world).zip(&mut self.lamps) {
            let is_news = match (*known, now) {
                (Some((was, _)), Some((is, _))) => was.distance(is) > LAMP_STEP,
                (was, is) => was.is_some() != is.is_some(),
            };
            if is_news {
                baker.relight(world, [*known, now]);
                *known = now;
            }
        }
    }
}
