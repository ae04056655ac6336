//! A spectator's camera: behind a player's eyes, or flying free.

use karakale_sim::{MAX_PLAYERS, PlayerId, Terrain, Tile, World, cell_of};
use tilecast_core::{Vec2, vec2};

use crate::{Action, Controls, Session};

/// In cells a second.
pub(crate) const FLYING_SPEED: f32 = 6.0;
/// A free camera keeps this far from walls, and moves no further at once.
const CLEARANCE: f32 = 0.15;

#[derive(Default)]
pub(crate) struct SpectatorCamera {
    /// Where it is when it follows nobody.
    pub position: Vec2,
    free: bool,
    /// The first taken seat from this one on is followed.
    seat: usize,
}

/// The camera passes through doors, which it cannot open.
fn is_wall(terrain: Terrain, point: Vec2) -> bool {
    terrain.is_solid(cell_of(point)) && !matches!(terrain.tile(cell_of(point)), Tile::Door(_))
}

/// How many of the camera's corners are in a wall. It may be let go with some there.
fn crowding(terrain: Terrain, position: Vec2) -> usize {
    let corners = [Vec2::NEG_ONE, vec2(-1.0, 1.0), vec2(1.0, -1.0), Vec2::ONE];
    corners.into_iter().filter(|corner| is_wall(terrain, position + corner * CLEARANCE)).count()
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
            self.position = player.motion.position;
            return controls.face(player.motion.facing);
        }
        let travel = controls.next_command().heading() * FLYING_SPEED * seconds;
        self.position = fly(world, self.position, travel);
    }
}

/// Where a free camera gets to, sliding along any wall in its way.
pub(crate) fn fly(world: &World, mut position: Vec2, travel: Vec2) -> Vec2 {
    let (terrain, steps) = (world.scene().terrain(), (travel.length() / CLEARANCE).ceil());
    for _ in 0..steps as u32 {
        for axis in [Vec2::X, Vec2::Y] {
            let moved = position + travel * axis / steps;
            if crowding(terrain, moved) <= crowding(terrain, position) && !is_wall(terrain, moved) {
                position = moved;
            }
        }
    }
    position
}
