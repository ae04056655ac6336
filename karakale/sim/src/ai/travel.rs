//! How an enemy gets about: along routes, through doors, on lifts and round whoever is in its way.

use karakale_content::{BODY_HEIGHT, Layer, Place, STEP_HEIGHT};
use tilecast_core::{Angle, IVec2, Vec2, Vec3};

use super::Mind;
use crate::gait::SWERVE_TICKS;
use crate::navigation::walker_of;
use crate::physics::{self, Collider};
use crate::time::ticks;
use crate::{TICK_SECONDS, Terrain, Tile, cell_of, right_of};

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
/// It keeps its centre this far from a drop or a hazard.
const EDGE_MARGIN: f32 = 0.2;
/// It waits for a lift when it is this near to the middle of its cell.
const WAITING_ROOM: f32 = 0.15;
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

/// Whether a cell is open to a body at `feet`, and shut on two opposite sides.
fn is_narrow(terrain: Terrain, cell: IVec2, feet: Vec3) -> bool {
    let is_shut = |cell| !terrain.has_room(cell, feet);
    let is_walled = |side: IVec2| is_shut(cell + side) && is_shut(cell - side);
    !is_shut(cell) && IVec2::AXES.into_iter().any(is_walled)
}

impl Mind<'_, '_> {
    /// Takes a step towards a place, at `pace` times its speed.
    pub(super) fn travel(&mut self, place: Vec3, pace: f32) -> Travel {
        let (position, feet) = (self.me.motion.position, self.me.motion.feet());
        let (heading, distance) = (place.truncate() - position).normalize_and_length();
        let is_near = distance < ARRIVAL
            || (distance < CROWDED_ARRIVAL && self.me.gait.stuck > STUCK_TICKS / 2);
        let terrain = self.tick.terrain();
        if is_near && (terrain.floor_under(place) - terrain.floor_under(feet)).abs() < BODY_HEIGHT {
            return Travel::Arrived;
        }
        if self.me.gait.rest > 0 {
            return Travel::Going;
        }
        if self.looks || self.me.gait.direct.is_none() {
            let terrain = self.tick.terrain();
            let clear = distance < DIRECT_RANGE
                && !self.me.gait.is_held_up()
                && terrain.is_clear_walk(feet, place, self.kind.radius);
            self.me.gait.direct = Some(clear);
        }
        let terrain = self.tick.terrain();
        let start = terrain.open_place_at(feet, self.kind.radius);
        let goal = terrain.open_place_at(place, self.tick.content.config.player.radius);
        if self.me.gait.direct == Some(true) || start == goal {
            self.tick.traffic.abandon(&mut self.me.route);
            self.walk(heading, pace);
            return Travel::Going;
        }

        if self.me.gait.stuck >= STUCK_TICKS {
            self.me.gait.stuck = 0;
            self.tick.traffic.abandon(&mut self.me.route);
        }
        let next = self.next_place();
        let route = &mut self.me.route;
        // From afar, a route to roughly the right place is as good as any.
        let drift = route.goal.cell.distance_squared(goal.cell) as f32;
        let is_stale = drift > distance * distance / 9.0 || route.goal.layer != goal.layer;
        if (next.is_none() || is_stale) && route.baffled == 0 {
            route.ask(start, goal);
        }
        match next {
            Some(next) => self.go_to(next, pace),
            None if route.baffled > 0 && !is_stale => return Travel::NoWay,
            None => {}
        }
        Travel::Going
    }

    /// The place that holds it up, which is not the one under its centre at the very edge of a drop.
    fn own_place(&self) -> Place {
        let radius = if self.kind.flies { 0.0 } else { self.kind.radius };
        self.tick.terrain().standing_place(self.me.motion.feet(), radius)
    }

    /// The place of its route to make for. Skipping those that it can walk past turns the grid's
    /// steps into straight lines.
    fn next_place(&mut self) -> Option<Place> {
        let (feet, here) = (self.me.motion.feet(), self.own_place());
        // One that made for the next place as it fell would step back onto the ledge.
        let is_falling = !self.kind.flies
            && feet.z - self.tick.terrain().floor_near(here, feet.truncate()) > STEP_HEIGHT;
        loop {
            let (mut ahead, terrain) = (self.me.route.places(), self.tick.terrain());
            let next = ahead.next()?;
            let can_skip = self.looks
                && next.centre().distance_squared(feet.truncate()) < LOOK_AHEAD * LOOK_AHEAD
                && ahead.next().is_some_and(|after| {
                    terrain.is_clear_walk(feet, terrain.middle_of(after), self.kind.radius)
                });
            drop(ahead);
            if is_falling || (next != here && !can_skip) {
                return Some(next);
            }
            self.tick.traffic.advance(&mut self.me.route);
        }
    }

    /// Walks to the next place of its route, or waits in the middle of its cell until a lift or
    /// its own flight has brought the two level.
    fn go_to(&mut self, next: Place, pace: f32) {
        let (feet, here) = (self.me.motion.feet(), self.own_place());
        if next.cell == here.cell && next.layer != here.layer {
            // It has been thrown onto the other layer.
            return self.tick.traffic.abandon(&mut self.me.route);
        }
        let must_wait = match self.kind.flies {
            true => self.must_hover(here, next),
            false => self.tick.terrain().must_wait(walker_of(self.kind), feet, here, next),
        };
        if !must_wait {
            return self.walk((next.centre() - feet.truncate()).normalize_or_zero(), pace);
        }
        let (heading, distance) = (here.centre() - feet.truncate()).normalize_and_length();
        self.me.gait.gaze = Angle::of(next.centre() - here.centre());
        if distance > (0.5 - self.kind.radius).min(WAITING_ROOM) {
            self.step(heading, pace);
        }
    }

    /// Walks along `heading`, opening doors and stepping round bodies.
    pub(super) fn walk(&mut self, heading: Vec2, pace: f32) {
        let (feet, mut waits_for_door) = (self.me.motion.feet(), false);
        let ahead = cell_of(self.me.motion.position + heading * DOOR_REACH);
        if let Tile::Door(index) = self.tick.grid.tile(ahead)
            && self.tick.terrain().heights(ahead).layer_at(feet.z + STEP_HEIGHT) == Layer::Ground
        {
            let door = self.tick.doors[usize::from(index)];
            if walker_of(self.kind).can_enter(&self.tick.terrain(), Place::ground(ahead)) {
                self.tick.open_door(index);
                waits_for_door = !door.is_passable();
            }
        }

        let gait = self.me.gait;
        let aside = if gait.swerves_left { heading.perp() } else { right_of(heading) };
        let course = if gait.swerve > 0 { heading * 0.28 + aside * 0.96 } else { heading };
        let (here, terrain) = (cell_of(self.me.motion.position), self.tick.terrain());
        let squeezes =
            gait.stuck > 0 && (is_narrow(terrain, here, feet) || is_narrow(terrain, ahead, feet));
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

    /// Moves along a unit `direction`, and returns the share of the step that it got that way. It
    /// goes over a drop or into harm only where its route leads.
    pub(super) fn step(&mut self, direction: Vec2, pace: f32) -> f32 {
        self.move_body(direction, pace, false)
    }

    fn mind_edges(&self, stride: Vec2) -> Vec2 {
        if self.kind.flies {
            return stride;
        }
        let (feet, meant) = (self.me.motion.feet(), self.me.route.cells().next());
        self.tick.terrain().stop_at_edges(feet, self.kind.radius, stride, EDGE_MARGIN, meant)
    }

    fn move_body(&mut self, direction: Vec2, pace: f32, squeezes: bool) -> f32 {
        let (actor, radius, from) = (self.actor(), self.kind.radius, self.me.motion.position);
        let floor = self.tick.terrain().effect_on(self.tick.level, &self.me.motion);
        let length = self.kind.speed * pace * TICK_SECONDS * floor.map_or(1.0, |floor| floor.pace);
        if length <= 0.0 {
            return 1.0;
        }
        let stride = self.mind_edges(direction * length);
        let collider = Collider { squeezes, ..Collider::character(actor, radius) };
        physics::walk(self.tick.terrain(), self.tick.bodies, collider, &mut self.me.motion, stride);
        self.tick.bodies.place(actor, self.me.motion.feet(), radius);
        let gained = (self.me.motion.position - from).dot(direction);
        self.me.gait.walking = true;
        self.me.gait.walked += gained.max(0.0);
        gained / length
    }
}
