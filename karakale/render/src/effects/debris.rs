//! Pieces that fly, bounce, and lie where they stop.

use karakale_content::Look;
use karakale_sim::{TICK_SECONDS, Terrain, cell_of};
use tilecast_core::{Vec2, Vec3};

/// In cells a second, each second.
const GRAVITY: f32 = 9.0;
/// The share of its speed that a piece keeps when it bounces.
const BOUNCE: f32 = 0.4;
/// A piece that meets the floor more slowly than this stays there. In cells a second.
const SETTLES_BELOW: f32 = 0.9;

pub(crate) struct Piece {
    pub look: Look,
    /// Which of the sprite's frames it is, from 0 to 1.
    pub variant: f32,
    pub is_gore: bool,
    pub place: Vec3,
    pub previous_place: Vec3,
    /// `None` once it lies still.
    pub velocity: Option<Vec3>,
}

impl Piece {
    /// Moves it on by a tick. Returns whether it has just come to rest.
    pub fn fly(&mut self, terrain: Terrain) -> bool {
        self.previous_place = self.place;
        let Some(velocity) = &mut self.velocity else {
            if terrain.can_change(cell_of(self.place.truncate())) {
                self.place.z = crate::floors::floor_under(terrain, self.place, 1.0);
            }
            return false;
        };
        velocity.z -= GRAVITY * TICK_SECONDS;
        let ahead = self.place + velocity.truncate().extend(0.0) * TICK_SECONDS;
        if is_open(terrain, ahead) {
            self.place = ahead;
        } else {
            *velocity *= Vec2::splat(-BOUNCE).extend(1.0);
        }
        let (gap, height) = (terrain.gap_at(self.place), self.place.z + velocity.z * TICK_SECONDS);
        self.place.z = height.min(gap.ceiling).max(gap.floor);
        let settles = height <= gap.floor && velocity.z > -SETTLES_BELOW;
        if height != self.place.z {
            *velocity *= Vec3::new(BOUNCE, BOUNCE, -BOUNCE);
        }
        if settles {
            self.velocity = None;
        }
        settles
    }
}

/// Whether a piece can be there.
pub(super) fn is_open(terrain: Terrain, place: Vec3) -> bool {
    let gap = terrain.gap_at(place);
    !terrain.is_solid(cell_of(place.truncate())) && (gap.floor..=gap.ceiling).contains(&place.z)
}
