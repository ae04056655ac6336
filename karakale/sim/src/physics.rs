//! Moving an upright cylinder among walls, floors and other bodies.

use arrayvec::ArrayVec;
use karakale_content::{BODY_HEIGHT, STEP_HEIGHT};
use tilecast_core::{Vec2, Vec3};

use crate::bodies::{Bodies, Body};
use crate::terrain::SKY_HEIGHT;
use crate::{Actor, Gap, MAX_PLAYERS, Motion, TICK_SECONDS, Terrain};

/// The longest move in one tick. A longer one is cut short.
const MAX_MOVE: f32 = 4.0;
/// The fastest that a body rises or falls, in cells a second.
const MAX_RISE: f32 = 100.0;
/// The most bodies that a step can touch. One that would touch more is not taken.
const MAX_CONTACTS: usize = 32;
/// How far bodies may sink into each other, which lets them slip past in a tight place.
const SLACK: f32 = 0.01;
/// How much of their usual distance enemies keep from each other where the way is narrow.
const SQUEEZE: f32 = 0.55;

/// The bodies that may be in another's way.
pub(crate) trait Crowd {
    /// Calls `each` with every body that overlaps a circle, at any height.
    fn touching(&self, centre: Vec2, radius: f32, each: impl FnMut(&Body));
}

impl Crowd for Bodies {
    #[inline]
    fn touching(&self, centre: Vec2, radius: f32, each: impl FnMut(&Body)) {
        Bodies::touching(self, centre, radius, each);
    }
}

/// What a corpse bumps into.
pub(crate) struct Nobody;

impl Crowd for Nobody {
    fn touching(&self, _: Vec2, _: f32, _: impl FnMut(&Body)) {}
}

/// A body that is about to move: a character or a prop.
#[derive(Clone, Copy, Default)]
pub(crate) struct Collider {
    pub actor: Option<Actor>,
    pub prop: Option<u16>,
    pub radius: f32,
    /// It brushes past enemies, so that a crowd cannot wedge itself in a doorway.
    pub squeezes: bool,
    /// The seats whose players it walks through.
    pub passes: [bool; MAX_PLAYERS],
}

impl Collider {
    pub fn character(actor: Actor, radius: f32) -> Self {
        Self { actor: Some(actor), radius, ..Self::default() }
    }

    fn meets(&self, body: &Body) -> bool {
        let passes = matches!(body.owner, Some(Actor::Player(id)) if self.passes[id.index()]);
        (body.owner, body.prop) != (self.actor, self.prop) && !passes
    }

    /// How near its centre may come to a body's.
    fn keeps_from(&self, body: &Body) -> f32 {
        let brushes = self.squeezes && matches!(body.owner, Some(Actor::Enemy(_)));
        (self.radius + body.radius) * if brushes { SQUEEZE } else { 1.0 }
    }

    /// The floor and ceiling that it has at `feet`. Another body's head may be that floor.
    fn gap(&self, terrain: Terrain, bodies: &impl Crowd, feet: Vec3) -> Gap {
        let mut gap = terrain.footroom(feet, self.radius);
        bodies.touching(feet.truncate(), self.radius - SLACK, |body| {
            if is_underfoot(body, feet.z)
                && body.head + BODY_HEIGHT <= gap.ceiling
                && self.meets(body)
            {
                gap.floor = gap.floor.max(body.head);
            }
        });
        gap
    }
}

/// A low prop is a step. A character is stood on only by one who comes down on it.
fn is_underfoot(body: &Body, feet: f32) -> bool {
    body.head - feet <= if body.owner.is_none() { STEP_HEIGHT } else { SLACK }
}

/// Whether a body is in the way of one that passes with its feet at `feet`.
fn is_in_the_way(terrain: Terrain, body: &Body, feet: f32) -> bool {
    if body.feet >= feet + BODY_HEIGHT || body.head <= feet + SLACK {
        return false;
    }
    if body.owner.is_some() {
        return true;
    }
    // No prop reaches through a slab, and none is a step if there is no room on it.
    let ceiling = terrain.gap_at(body.position.extend(body.feet)).ceiling;
    feet < ceiling && !(is_underfoot(body, feet) && body.head + BODY_HEIGHT <= ceiling)
}

/// Moves by `delta`, sliding along whatever is in the way and following the floor over steps. At a
/// deeper drop it becomes airborne, and [`fall`] takes over.
///
/// The move is cut into steps of under half the radius, so that a centre never reaches a wall and
/// is always pushed back to the side that it came from.
pub(crate) fn walk(
    terrain: Terrain,
    bodies: &impl Crowd,
    collider: Collider,
    motion: &mut Motion,
    delta: Vec2,
) {
    let (length, radius) = (delta.length(), collider.radius);
    if !length.is_normal() {
        return;
    }
    let travel = length.min(MAX_MOVE);
    let steps = (travel / (radius * 0.45)) as u32 + 1;
    let stride = travel / steps as f32;
    let step = delta * (stride / length);
    for _ in 0..steps {
        let Motion { position, height, .. } = *motion;
        let mut contacts = ArrayVec::<(Vec2, f32), MAX_CONTACTS>::new();
        let (mut crushed, mut is_over_body) = (false, false);
        bodies.touching(position, radius + 2.0 * stride, |body| {
            if !collider.meets(body) {
            } else if is_in_the_way(terrain, body, height) {
                crushed |= contacts.try_push((body.position, collider.keeps_from(body))).is_err();
            } else {
                is_over_body = true;
            }
        });
        let next = position + step;
        let way_out = |&(centre, keep): &(Vec2, f32)| {
            let (away, distance) = (next - centre).normalize_and_length();
            away * (keep - distance).max(0.0)
        };
        let shove: Vec2 = contacts.iter().map(way_out).sum();
        let next =
            terrain.step_towards(motion.feet(), next + shove.clamp_length_max(stride), radius);
        let sinks = |&(centre, keep): &(Vec2, f32)| {
            let gap = next.truncate().distance(centre);
            gap < keep - SLACK && gap < position.distance(centre)
        };
        if crushed || contacts.iter().any(sinks) {
            break;
        }
        motion.position = next.truncate();
        motion.height = next.z;
        let gap = if is_over_body {
            collider.gap(terrain, bodies, next)
        } else {
            terrain.footroom(next, radius)
        };
        keep_within(motion, gap);
    }
}

/// Puts a body on a floor that has moved under it, or keeps a flying one between floor and ceiling.
pub(crate) fn settle(
    terrain: Terrain,
    bodies: &impl Crowd,
    collider: Collider,
    motion: &mut Motion,
) {
    keep_within(motion, collider.gap(terrain, bodies, motion.feet()));
}

fn keep_within(motion: &mut Motion, gap: Gap) {
    motion.airborne |= motion.height - gap.floor > STEP_HEIGHT;
    let wanted = if motion.airborne { motion.height } else { gap.floor };
    motion.height = wanted.min(gap.ceiling - BODY_HEIGHT).max(gap.floor);
}

/// One tick of gravity. If the body lands, it returns the speed at which it came down.
#[inline]
pub(crate) fn fall(
    terrain: Terrain,
    bodies: &impl Crowd,
    collider: Collider,
    motion: &mut Motion,
    gravity: f32,
) -> Option<f32> {
    if !motion.airborne && motion.height == terrain.gap_at(motion.feet()).floor {
        return None;
    }
    let gap = collider.gap(terrain, bodies, motion.feet());
    keep_within(motion, gap);
    if !motion.airborne {
        return None;
    }
    // The mean of the two speeds makes the path an exact parabola.
    let before = motion.rise.clamp(-MAX_RISE, MAX_RISE);
    motion.rise = before - gravity * TICK_SECONDS;
    motion.height += (before + motion.rise) * 0.5 * TICK_SECONDS;
    let highest = gap.ceiling.min(SKY_HEIGHT) - BODY_HEIGHT;
    if motion.height > highest {
        motion.height = highest;
        motion.rise = motion.rise.min(0.0);
    }
    if motion.height > gap.floor {
        return None;
    }
    motion.height = gap.floor;
    motion.airborne = false;
    Some(-std::mem::take(&mut motion.rise))
}
