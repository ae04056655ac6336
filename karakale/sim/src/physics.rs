//! Moving a round body among walls and other bodies.

use arrayvec::ArrayVec;
use tilecast_core::{IVec2, Vec2, ivec2};

use crate::bodies::{Bodies, Body};
use crate::{Actor, MAX_PLAYERS, Terrain, cell_of, centre_of};

/// The longest move in one tick. A longer one is cut short.
const MAX_MOVE: f32 = 4.0;
/// The most bodies that a step can touch. One that would touch more is not taken.
const MAX_CONTACTS: usize = 32;
/// How far bodies may sink into each other, which lets them slip past in a tight place.
const SLACK: f32 = 0.01;
/// How much of their usual distance enemies keep from each other where the way is narrow.
const SQUEEZE: f32 = 0.55;

/// The bodies that may be in a mover's way.
pub(crate) trait Crowd {
    /// Calls `each` with every body that overlaps a circle.
    fn touching(&self, centre: Vec2, radius: f32, each: impl FnMut(&Body));
}

impl Crowd for Bodies {
    #[inline]
    fn touching(&self, centre: Vec2, radius: f32, each: impl FnMut(&Body)) {
        Bodies::touching(self, centre, radius, each);
    }
}

/// A body about to move.
#[derive(Clone, Copy)]
pub(crate) struct Mover {
    pub actor: Actor,
    pub position: Vec2,
    pub radius: f32,
    /// It brushes past enemies, so that a crowd cannot wedge itself in a doorway.
    pub squeezes: bool,
    /// The seats whose players it walks through.
    pub passes: [bool; MAX_PLAYERS],
}

impl Mover {
    fn meets(&self, body: &Body) -> bool {
        let passes = matches!(body.owner, Some(Actor::Player(id)) if self.passes[id.index()]);
        body.owner != Some(self.actor) && !passes
    }

    /// How near its centre may come to a body's.
    fn keeps_from(&self, body: &Body) -> f32 {
        let brushes = self.squeezes && matches!(body.owner, Some(Actor::Enemy(_)));
        (self.radius + body.radius) * if brushes { SQUEEZE } else { 1.0 }
    }
}

/// Moves by `delta`, sliding along whatever is in the way, and returns where the move ends.
///
/// The move is cut into steps of under half the radius, so that a centre never reaches a wall and
/// is always pushed back to the side that it came from.
pub(crate) fn slide(terrain: Terrain, bodies: &impl Crowd, mover: Mover, delta: Vec2) -> Vec2 {
    let Mover { position: from, radius, .. } = mover;
    let length = delta.length();
    if !length.is_normal() {
        return from;
    }
    let travel = length.min(MAX_MOVE);
    let steps = (travel / (radius * 0.45)) as u32 + 1;
    let stride = travel / steps as f32;
    let step = delta * (stride / length);
    let mut position = from;
    for _ in 0..steps {
        let mut contacts = ArrayVec::<(Vec2, f32), MAX_CONTACTS>::new();
        let mut crushed = false;
        bodies.touching(position, radius + 2.0 * stride, |body| {
            let contact = (body.position, mover.keeps_from(body));
            crushed |= mover.meets(body) && contacts.try_push(contact).is_err();
        });
        let mut next = position + step;
        let way_out = |&(centre, keep): &(Vec2, f32)| {
            let (away, distance) = (next - centre).normalize_and_length();
            away * (keep - distance).max(0.0)
        };
        let shove: Vec2 = contacts.iter().map(way_out).sum();
        next = terrain.keep_out(next + shove.clamp_length_max(stride), radius);
        let sinks = |&(centre, keep): &(Vec2, f32)| {
            let gap = next.distance(centre);
            gap < keep - SLACK && gap < position.distance(centre)
        };
        if crushed || contacts.iter().any(sinks) {
            break;
        }
        position = next;
    }
    position
}

impl Terrain<'_> {
    /// Pushes a circle out of the solid cells around the open one that holds its centre.
    ///
    /// It is less than a cell wide, so only the two nearest sides and the corner between them can
    /// touch it, and leaving them cannot push it into any other.
    pub fn keep_out(&self, mut centre: Vec2, radius: f32) -> Vec2 {
        let cell = cell_of(centre);
        let offset = centre - centre_of(cell);
        let side = IVec2::select(offset.cmplt(Vec2::ZERO), IVec2::NEG_ONE, IVec2::ONE);
        let corner = centre_of(cell) + side.as_vec2() * 0.5;
        let clear = corner - side.as_vec2() * radius;
        let reaches = (centre - corner).abs().cmplt(Vec2::splat(radius));
        let (across_x, across_y) = (cell + ivec2(side.x, 0), cell + ivec2(0, side.y));
        let wall_x = reaches.x && self.is_solid(across_x);
        let wall_y = reaches.y && self.is_solid(across_y);
        if wall_x {
            centre.x = clear.x;
        }
        if wall_y {
            centre.y = clear.y;
        }
        if reaches.all() && !wall_x && !wall_y && self.is_solid(cell + side) {
            let (away, distance) = (centre - corner).normalize_and_length();
            if distance < radius {
                centre = if distance > 0.0 { corner + away * radius } else { clear };
            }
        }
        centre
    }
}
