//! A spectator's camera: behind a player's eyes, or flying free.

use karakale_content::limits::MAX_HEIGHT;
use karakale_sim::{MAX_PLAYERS, PlayerId, Terrain, Tile, World, cell_of};
use tilecast_core::{Vec2, Vec3, vec2};

use crate::{Action, Controls, Session};

/// In cells a second.
const FLYING_SPEED: f32 = 6.0;
/// A free camera keeps this far from walls, floors and slabs, and moves no further at once.
const CLEARANCE: f32 = 0.15;

#[derive(Default)]
pub(crate) struct SpectatorCamera {
    /// Where it is when it follows nobody.
    pub position: Vec3,
    free: bool,
    /// The first taken seat from this one on is followed.
    seat: usize,
}

/// The camera passes through doors, which it cannot open, and over walls.
fn is_blocked(terrain: Terrain, point: Vec3) -> bool {
    let cell = cell_of(point.truncate());
    let heights = terrain.heights(cell);
    let solid = match terrain.tile(cell) {
        Tile::Secret(_) => heights.opening_head(),
        _ => heights.ground_at(point.truncate() - cell.as_vec2()),
    };
    !terrain.is_over_map(point.truncate())
        || !(solid + CLEARANCE..MAX_HEIGHT + 1.0).contains(&point.z)
        || (heights.underside - CLEARANCE..heights.top + CLEARANCE).contains(&point.z)
}

/// How many of the camera's corners are in something. It may be let go with some there.
fn crowding(terrain: Terrain, position: Vec3) -> usize {
    let corners = [Vec2::NEG_ONE, vec2(-1.0, 1.0), vec2(1.0, -1.0), Vec2::ONE];
    let corners = corners.map(|corner| position + corner.extend(0.0) * CLEARANCE);
    corners.into_iter().filter(|corner| is_blocked(terrain, *corner)).count()
}

/// How far the keys fly a free camera in `seconds`. Forward is along the line of sight.
pub(crate) fn steered_flight(controls: &mut Controls, seconds: f32) -> Vec3 {
    let command = controls.next_command();
    let heading = command.heading();
    let climb = heading.dot(command.yaw.direction()) * command.slope();
    heading.extend(climb).clamp_length_max(1.0) * FLYING_SPEED * seconds
}

impl SpectatorCamera {
    /// The first taken seat from `seat` on, going round by `step`.
    pub fn first_from(world: &World, seat: usize, step: usize) -> Option<PlayerId> {
        let seats = (0..MAX_PLAYERS).map(|count| (seat + count * step) % MAX_PLAYERS);
        seats.filter_map(PlayerId::from_index).find(|id| world.player(*id).is_some())
    }

    pub fn followed(&mut self, world: &World) -> Option<PlayerId> {
        let id = Self::first_from(world, self.seat, 1).filter(|_| !self.free)?;
        self.seat = id.index();
        Some(id)
    }

    /// Call once a frame.
    pub fn steer(&mut self, controls: &mut Controls, session: &Session, seconds: f32) {
        let (input, world) = (&controls.input, &session.world);
        let back = input.pressed(Action::PreviousWeapon);
        if back || input.pressed(Action::Fire) || input.pressed(Action::NextWeapon) {
            let step = if back { MAX_PLAYERS - 1 } else { 1 };
            let from = if std::mem::take(&mut self.free) { self.seat } else { self.seat + step };
            self.seat = Self::first_from(world, from, step).map_or(0, PlayerId::index);
        } else if input.pressed(Action::Use) {
            self.free = !self.free;
        }
        if let Some(player) = session.player() {
            // So that a camera that is let go starts from here.
            self.position = player.motion.eye();
            return controls.face(player.motion.facing);
        }
        self.position = fly(world, self.position, steered_flight(controls, seconds));
    }
}

/// Where a free camera gets to, sliding along whatever is in its way.
pub(crate) fn fly(world: &World, mut position: Vec3, travel: Vec3) -> Vec3 {
    let (terrain, steps) = (world.scene().terrain(), (travel.length() / CLEARANCE).ceil());
    for _ in 0..steps as u32 {
        for axis in Vec3::AXES {
            let moved = position + travel * axis / steps;
            // A floor may have risen over it.
            let is_free = !is_blocked(terrain, moved)
                || (is_blocked(terrain, position) && moved.z > position.z);
            if crowding(terrain, moved) <= crowding(terrain, position) && is_free {
                position = moved;
            }
        }
    }
    position
}
