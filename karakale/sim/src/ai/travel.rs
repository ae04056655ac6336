//! How an enemy gets about: along routes, through doors and round whoever is in its way.

use tilecast_core::{Angle, IVec2, Vec2};

use super::Mind;
use crate::gait::SWERVE_TICKS;
use crate::physics::{Mover, slide};
use crate::terrain::ENEMY;
use crate::time::ticks;
use crate::{TICK_SECONDS, Terrain, Tile, cell_of, centre_of, right_of};

/// It has arrived when it is this near to a place.
const ARRIVAL: f32 = 0.4;
/// Someone else is standing on a place if it cannot get nearer than this.
const CROWDED_ARRIVAL: f32 = 1.5;
/// Up to this far away, it walks straight to a place if nothing is between.
const DIRECT_RANGE: f32 = 3.5;
/// It cuts across to cells of its route that are up to this far ahead.
const LOOK_AHEAD: f32 = 2.5;
/// How far ahead it opens a door.
const DOOR_REACH: f32 = 0.95;
/// When there is no way round either, it waits its turn for a while instead of shoving.
const REST_SECONDS: (f32, f32) = (0.2, 0.9);
/// After this long with little headway, it asks for another route.
const STUCK_TICKS: u16 = ticks(1.0);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Travel {
    Going,
    Arrived,
    NoWay,
}

/// Whether a cell is open and has walls on two opposite sides.
fn is_narrow(terrain: Terrain, cell: IVec2) -> bool {
    let is_walled = |side: IVec2| terrain.is_solid(cell + side) && terrain.is_solid(cell - side);
    !terrain.is_solid(cell) && IVec2::AXES.into_iter().any(is_walled)
}

impl Mind<'_, '_> {
    /// Takes a step towards a place, at `pace` times its speed.
    pub(super) fn travel(&mut self, place: Vec2, pace: f32) -> Travel {
        let position = self.me.motion.position;
        let (heading, distance) = (place - position).normalize_and_length();
        if distance < ARRIVAL
            || (distance < CROWDED_ARRIVAL && self.me.gait.stuck > STUCK_TICKS / 2)
        {
            return Travel::Arrived;
        }
        if self.me.gait.rest > 0 {
            return Travel::Going;
        }
        if self.looks || self.me.gait.direct.is_none() {
            let terrain = self.tick.terrain();
            let clear = distance < DIRECT_RANGE
                && !self.me.gait.is_held_up()
                && terrain.is_clear_walk(position, place, self.kind.radius);
            self.me.gait.direct = Some(clear);
        }
        let terrain = self.tick.terrain();
        let (start, goal) = (terrain.open_cell_at(position), terrain.open_cell_at(place));
        if self.me.gait.direct == Some(true) || start == goal {
            self.tick.traffic.abandon(&mut self.me.route);
            self.walk(heading, pace);
            return Travel::Going;
        }

        if self.me.gait.stuck >= STUCK_TICKS {
            self.me.gait.stuck = 0;
            self.tick.traffic.abandon(&mut self.me.route);
        }
        let next = self.next_cell();
        let route = &mut self.me.route;
        // From afar, a route to roughly the right place is as good as any.
        let drift = route.goal.distance_squared(goal) as f32;
        let is_stale = drift > distance * distance / 9.0;
        if (next.is_none() || is_stale) && route.baffled == 0 {
            route.ask(start, goal);
        }
        match next {
            Some(cell) => self.walk((centre_of(cell) - position).normalize_or_zero(), pace),
            None if route.baffled > 0 && !is_stale => return Travel::NoWay,
            None => {}
        }
        Travel::Going
    }

    /// The cell of its route to make for. Skipping those that it can walk past turns the grid's
    /// steps into straight lines.
    fn next_cell(&mut self) -> Option<IVec2> {
        let position = self.me.motion.position;
        loop {
            let mut ahead = self.me.route.cells();
            let next = ahead.next()?;
            let can_skip = self.looks
                && centre_of(next).distance_squared(position) < LOOK_AHEAD * LOOK_AHEAD
                && ahead.next().is_some_and(|after| {
                    self.tick.terrain().is_clear_walk(position, centre_of(after), self.kind.radius)
                });
            drop(ahead);
            if next != cell_of(position) && !can_skip {
                return Some(next);
            }
            self.tick.traffic.advance(&mut self.me.route);
        }
    }

    /// Walks along `heading`, opening doors and stepping round bodies.
    pub(super) fn walk(&mut self, heading: Vec2, pace: f32) {
        let mut waits_for_door = false;
        let ahead = cell_of(self.me.motion.position + heading * DOOR_REACH);
        if let Tile::Door(index) = self.tick.grid.tile(ahead) {
            let door = self.tick.doors[usize::from(index)];
            if ENEMY.can_enter(&self.tick.terrain(), ahead) {
                self.tick.open_door(index);
                waits_for_door = !door.is_passable();
            }
        }

        let gait = self.me.gait;
        let aside = if gait.swerves_left { heading.perp() } else { right_of(heading) };
        let course = if gait.swerve > 0 { heading * 0.28 + aside * 0.96 } else { heading };
        let (here, terrain) = (cell_of(self.me.motion.position), self.tick.terrain());
        let squeezes = gait.stuck > 0 && (is_narrow(terrain, here) || is_narrow(terrain, ahead));
        let headway = self.move_body(course, pace, squeezes);
        let gait = &mut self.me.gait;
        gait.gaze = Angle::of(heading);
        if gait.swerve > 0 {
            gait.swerve -= 1;
            gait.stuck = gait.stuck.saturating_add(1);
            if headway < 0.3 {
                gait.stuck = gait.stuck.saturating_add(gait.swerve);
                gait.swerve = 0;
                gait.swerves_left = !gait.swerves_left;
                gait.rest = ticks(self.tick.random.between(REST_SECONDS.0, REST_SECONDS.1));
            }
        } else if headway < 0.3 && !waits_for_door {
            // It goes on the way that it is already sliding.
            let drift = heading.perp_dot(self.me.motion.step());
            if drift.abs() > 0.1 * self.kind.speed * pace * TICK_SECONDS {
                gait.swerves_left = drift > 0.0;
            }
            gait.swerve = SWERVE_TICKS;
        } else {
            gait.stuck = gait.stuck.saturating_sub(1);
        }
    }

    /// Moves along a unit `direction`, and returns the share of the step that it got that way.
    pub(super) fn step(&mut self, direction: Vec2, pace: f32) -> f32 {
        self.move_body(direction, pace, false)
    }

    fn move_body(&mut self, direction: Vec2, pace: f32, squeezes: bool) -> f32 {
        let (actor, radius, from) = (self.actor(), self.kind.radius, self.me.motion.position);
        let length = self.kind.speed * pace * TICK_SECONDS;
        if length <= 0.0 {
            return 1.0;
        }
        let mover = Mover { actor, position: from, radius, squeezes, passes: Default::default() };
        let to = slide(self.tick.terrain(), self.tick.bodies, mover, direction * length);
        self.tick.bodies.place(actor, to, radius);
        self.me.motion.position = to;
        let gained = (to - from).dot(direction);
        self.me.gait.walking = true;
        self.me.gait.walked += gained.max(0.0);
        gained / length
    }
}
