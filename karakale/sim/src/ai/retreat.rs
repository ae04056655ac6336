//! Running for cover when badly hurt.

use karakale_content::{Place, Walker};
use tilecast_core::Vec3;

use super::Mind;
use super::travel::Travel;
use crate::{AiState, EYE_HEIGHT, Terrain};

const RUNNING_PACE: f32 = 1.25;
/// How many steps away it looks for cover.
const COVER_STEPS: u32 = 9;
/// The run and the hiding together never take longer than this.
const LONGEST_SECONDS: f32 = 12.0;
const HIDING_SECONDS: f32 = 4.0;
/// It turns and fights a player who gets this near.
const CORNERED: f32 = 1.5;

impl Mind<'_, '_> {
    /// Makes for cover, if it is badly hurt, there is any, and it has never done so before.
    pub(super) fn begin_retreat(&mut self) -> bool {
        let is_broken = self.me.health < self.me.full_health * self.kind.ai.retreat_below;
        if !is_broken || self.me.has_retreated {
            return false;
        }
        self.me.has_retreated = true;
        let Some(cover) = self.find_cover() else { return false };
        self.me.set_destination(cover);
        self.change_to(AiState::Retreat, LONGEST_SECONDS);
        true
    }

    /// The nearest place that is well out of the player's sight, and not past the player.
    fn find_cover(&mut self) -> Option<Vec3> {
        let (position, threat, tick) =
            (self.me.motion.position, self.me.last_known, &mut *self.tick);
        let terrain = Terrain { grid: tick.grid, doors: tick.doors, secrets: tick.secrets };
        let eye = threat.extend(self.me.last_known_height + EYE_HEIGHT);
        let nearest = (position.distance(threat) - 1.0).max(CORNERED);
        let flood = &mut tick.scratch.flood;
        let start = terrain.standing_place(self.me.motion.feet(), self.kind.radius);
        let is_safe = |place: Place| place.centre().distance(threat) > nearest;
        flood.spread_walk(terrain, Walker::CAREFUL, start, COVER_STEPS, is_safe);
        let places = flood.reached().filter(|it| Walker::ON_BARE_FLOOR.can_enter(&terrain, *it));
        places.map(|place| terrain.middle_of(place)).find(|&cover| {
            let place = cover.truncate();
            // It stops a little short of the place, on either side.
            let aside = (place - threat).normalize_or_zero().perp() * 0.45;
            [place, place + aside, place - aside]
                .iter()
                .all(|end| !terrain.sees(eye, end.extend(cover.z + EYE_HEIGHT)))
        })
    }

    pub(super) fn retreat(&mut self, time_is_up: bool) {
        let travel = self.travel(self.me.destination_feet(), RUNNING_PACE);
        let hides = travel == Travel::Arrived;
        if hides {
            self.me.timer.shorten_to(HIDING_SECONDS);
        }
        let near = self.me.motion.position.distance(self.me.last_known) < CORNERED;
        // Sight is only fresh on the ticks when it looks.
        let found = self.looks && self.me.sees_foe() && (hides || near);
        if time_is_up || found || travel == Travel::NoWay {
            self.change_to(AiState::Hunt, 0.0);
        }
    }
}
