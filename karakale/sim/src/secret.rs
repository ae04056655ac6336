//! Push-walls.

use std::ops::RangeInclusive;

use tilecast_core::lerp;

use crate::tick::Tick;
use crate::time::ticks;
use crate::{EventKind, PlayerId, Tile, cell_of, centre_of};

/// How many cells a push-wall slides.
pub const SECRET_TRAVEL: i32 = 2;
pub const TRAVEL_TICKS: u16 = ticks(1.0);

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Secret {
    pub found: bool,
    pub travel: u16,
    pub previous_travel: u16,
}

impl Secret {
    /// From 0 where the level has it to 1 at the end of its track.
    pub fn progress(&self, alpha: f32) -> f32 {
        lerp(self.previous_travel.into(), self.travel.into(), alpha) / f32::from(TRAVEL_TICKS)
    }

    pub(crate) fn is_valid(&self) -> bool {
        self.travel.max(self.previous_travel) <= if self.found { TRAVEL_TICKS } else { 0 }
    }

    /// The cells of its track that are solid. A moving wall holds all that it has yet to leave, so
    /// nobody can step into its way.
    pub(crate) fn held_steps(&self) -> RangeInclusive<i32> {
        let left = i32::from(self.previous_travel) * SECRET_TRAVEL / i32::from(TRAVEL_TICKS);
        left..=if self.found { SECRET_TRAVEL } else { 0 }
    }
}

impl Tick<'_> {
    pub(crate) fn push_secret(&mut self, player: PlayerId, secret: u16) {
        let plan = self.level.secrets[usize::from(secret)];
        let blocked =
            (1..=SECRET_TRAVEL).map(|step| plan.cell + plan.direction * step).any(|cell| {
                self.grid.tile(cell) != Tile::Floor
                    || self.bodies.any_character_in(cell, &self.terrain().heights(cell), 0.0)
            });
        if blocked {
            self.events.push(centre_of(plan.cell), EventKind::SecretBlocked { player, secret });
            return;
        }
        // The wall shoves aside whatever lies where it will come to rest.
        let end = plan.cell + plan.direction * SECRET_TRAVEL;
        for pickup in self.pickups.values_mut().filter(|pickup| cell_of(pickup.position) == end) {
            pickup.position = centre_of(end - plan.direction);
        }
        self.secrets[usize::from(secret)].found = true;
        self.grid.place_secrets(self.secrets);
        self.progress.secrets.count += 1;
        self.events.push(centre_of(plan.cell), EventKind::SecretPushed { player, secret });
    }

    pub(crate) fn move_secrets(&mut self) {
        let mut cells_changed = false;
        for secret in self.secrets.iter_mut().filter(|secret| secret.found) {
            let held = secret.held_steps();
            secret.previous_travel = secret.travel;
            secret.travel = (secret.travel + 1).min(TRAVEL_TICKS);
            cells_changed |= held != secret.held_steps();
        }
        if cells_changed {
            self.grid.place_secrets(self.secrets);
        }
    }
}
