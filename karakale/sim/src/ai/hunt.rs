//! Between attacks: closing in, keeping a distance, stepping aside and searching.

use karakale_content::{Layer, SIDES, STEP_HEIGHT};
use tilecast_core::{Angle, Vec2, Vec3};

use super::Mind;
use super::attack::is_melee;
use super::travel::Travel;
use crate::time::ticks;
use crate::{AiState, EYE_HEIGHT, Tile, cell_of, right_of};

const BACKING_PACE: f32 = 0.75;
/// How far to one side of a player it aims, for each cell that it has yet to close.
const FLANK_WIDTH: f32 = 0.6;
/// Nearer than this, it comes straight on.
const FLANK_RANGE: f32 = 2.0;
/// It does not stop in a doorway, where it would hold up the rest, unless the player is this near.
const DOORWAY_RANGE: f32 = 1.5;
/// It moves away from a comrade who is within this of its edge.
const ELBOW_ROOM: f32 = 0.25;
/// How long it looks round a place where it finds nobody, and how long in each direction.
const SEARCH_TICKS: u16 = ticks(3.0);
const GLANCE_SECONDS: f32 = 0.8;

impl Mind<'_, '_> {
    pub(super) fn hunt(&mut self, time_is_up: bool) {
        if self.begin_retreat() {
            return;
        }
        if self.me.sees_foe() {
            self.fight();
        } else {
            self.search(time_is_up);
        }
    }

    fn search(&mut self, may_glance: bool) {
        self.me.gait.sidestep = 0;
        if self.travel(self.me.last_known_feet(), 1.0) != Travel::Going {
            self.me.alert = self.me.alert.min(SEARCH_TICKS);
            if may_glance {
                self.glance_aside();
                self.me.enter(AiState::Hunt, GLANCE_SECONDS);
            }
        }
        if self.me.alert == 0 {
            self.change_to(AiState::Idle, GLANCE_SECONDS);
        }
    }

    fn fight(&mut self) {
        let (position, player) = (self.me.motion.position, self.me.last_known);
        let (towards, distance) = (player - position).normalize_and_length();
        let can_move = self.kind.speed > 0.0 && !self.me.gait.is_held_up();
        let blocks_door = distance > DOORWAY_RANGE && can_move && self.is_in_doorway();
        if !blocks_door && self.begin_attack(distance) {
            return;
        }
        let preferred = self.kind.ai.preferred_range;
        let too_far = distance > preferred.far || !self.can_reach(distance);
        if too_far || blocks_door {
            self.me.gait.sidestep = 0;
            self.close_in(towards, distance);
            return;
        }

        self.tick.traffic.abandon(&mut self.me.route);
        self.me.gait.gaze = Angle::of(towards);
        if self.me.gait.sidestep > 0 {
            self.me.gait.sidestep -= 1;
            let aside =
                if self.me.gait.sidesteps_left { towards.perp() } else { right_of(towards) };
            let back = if distance < preferred.near { -towards } else { Vec2::ZERO };
            if self.step((aside + back).normalize_or_zero(), 1.0) < 0.3 {
                self.me.gait.sidestep = 0;
            }
        } else if distance < preferred.near {
            // With its back to a wall, it stands its ground.
            let behind = position - towards * (self.kind.radius + 0.1);
            if self.tick.terrain().has_room(cell_of(behind), self.me.motion.feet()) {
                self.step(-towards, BACKING_PACE);
            }
        } else if self.looks && !is_melee(&self.kind.weapon) {
            self.fan_out(towards);
        }
    }

    /// In the open it swings out to its own side, so that a group arrives as an arc.
    fn close_in(&mut self, towards: Vec2, distance: f32) {
        if self.me.gait.rest > 0 {
            return;
        }
        let (feet, player) = (self.me.motion.feet(), self.me.last_known_feet());
        let sweep = (distance - FLANK_RANGE).clamp(0.0, 1.0) * FLANK_WIDTH * self.me.flank;
        let heading = (towards + towards.perp() * sweep).normalize_or_zero();
        if self.looks {
            let (terrain, radius) = (self.tick.terrain(), self.kind.radius);
            let open = !self.me.gait.is_held_up()
                && terrain.is_clear_walk(
                    feet,
                    feet + (heading * distance.min(1.5)).extend(0.0),
                    radius,
                )
                && terrain.is_clear_walk(feet, player, radius);
            self.me.gait.in_the_open = open;
        }
        if self.me.gait.in_the_open {
            self.tick.traffic.abandon(&mut self.me.route);
            self.walk(heading, 1.0);
        } else if self.travel(player, 1.0) != Travel::Going {
            self.walk(towards, 1.0);
        }
    }

    /// Whether it stands in a door, or in the cell before or after one.
    fn is_in_doorway(&self) -> bool {
        let cell = cell_of(self.me.motion.position);
        let mut cells = SIDES.into_iter().map(|side| cell + side).chain([cell]);
        let (terrain, knees) = (self.tick.terrain(), self.me.motion.height + STEP_HEIGHT);
        cells.any(|cell| {
            matches!(terrain.tile(cell), Tile::Door(_))
                && terrain.heights(cell).layer_at(knees) == Layer::Ground
        })
    }

    /// Steps away from a comrade at its elbow.
    fn fan_out(&mut self, towards: Vec2) {
        let (position, mut away) = (self.me.motion.position, Vec2::ZERO);
        self.tick.bodies.touching(position, self.kind.radius + ELBOW_ROOM, |body| {
            if body.owner.is_some() {
                away += position - body.position;
            }
        });
        if away != Vec2::ZERO {
            self.begin_sidestep(towards.perp_dot(away) > 0.0, 2.0 * ELBOW_ROOM);
        }
    }

    /// Steps aside by `distance`: the way that is asked if the player can be seen from there, or
    /// else the other way, or else not at all.
    pub(super) fn begin_sidestep(&mut self, left: bool, distance: f32) {
        let (position, player, terrain) =
            (self.me.motion.position, self.me.last_known, self.tick.terrain());
        let leftwards = (player - position).normalize_or_zero().perp() * distance;
        let suits = |left: &bool| {
            let end = if *left { position + leftwards } else { position - leftwards };
            let feet = self.me.motion.feet();
            terrain.is_clear_walk(feet, end.extend(feet.z), self.kind.radius)
                && terrain.sees(
                    end.extend(feet.z + EYE_HEIGHT),
                    self.me.last_known_feet() + Vec3::Z * EYE_HEIGHT,
                )
        };
        if distance > 0.0
            && let Some(left) = [left, !left].into_iter().find(suits)
        {
            self.me.gait.sidesteps_left = left;
            self.me.gait.sidestep = ticks(distance / self.kind.speed);
        }
    }
}
