//! A way across the map, and what a bot must do to follow it: walk, wait, jump or leap.

use arrayvec::ArrayVec;
use karakale_content::{Config, Place, STEP_HEIGHT, Walkable, Walker};
use karakale_sim::{Player, PlayerCommand, TICK_SECONDS, Terrain};
use tilecast_core::{Vec2, Vec3};

use crate::survey::Survey;

/// It cuts across to places of its route that are up to this far ahead.
const LOOK_AHEAD: f32 = 5.0;
/// The room that it leaves beside it when it cuts a corner.
const CLEARANCE: f32 = 0.1;
/// The most places of a way that it keeps, which is more than it can run between two plans.
const MAX_PLACES: usize = 24;
/// It jumps at a ledge from this far before its body meets it.
const JUMP_LEAD: f32 = 0.25;
/// It begins the run-up to a leap when it is this near to the middle of its cell.
const ON_THE_MARK: f32 = 0.2;
/// It is in line for a leap when it is this near to the line between the two cells' middles.
const IN_LINE: f32 = 0.15;
/// The braking that it counts on in the air, in cells a second each second.
const AIR_BRAKING: f32 = 10.0;
/// It steers as hard as it can in the air when its speed is off by one over this.
const AIR_STEERING: f32 = 2.0;
/// Close to where it lands or waits, its speed is this many times the distance left.
const SETTLING: f32 = 8.0;

/// What following a route takes in this tick.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Leg {
    /// Walk towards a point, round whoever is in the way.
    Walk(Vec2),
    /// Move exactly so, since there is an edge to go over.
    Exact {
        /// As a share of running speed.
        heading: Vec2,
        jump: bool,
        /// The place that it is bound for.
        to: Place,
    },
    /// Keep to the middle of its cell until a floor has moved. `heading` is as above.
    Wait { heading: Vec2, to: Place },
}

impl Leg {
    /// Moves as the leg demands, whichever way the command faces. It returns false, and does
    /// nothing, if the bot is free to find its own way.
    pub fn steer_exactly(self, command: &mut PlayerCommand) -> bool {
        let (Self::Exact { heading, .. } | Self::Wait { heading, .. }) = self else { return false };
        command.set_heading(heading);
        command.run = true;
        command.jump = matches!(self, Self::Exact { jump: true, .. });
        true
    }

    /// The point that it makes for.
    pub fn target(self) -> Vec2 {
        match self {
            Self::Walk(point) => point,
            Self::Exact { to, .. } | Self::Wait { to, .. } => to.centre(),
        }
    }
}

#[derive(Default)]
pub(crate) struct Route {
    /// In reverse: the next one is last.
    places: ArrayVec<Place, MAX_PLACES>,
    /// Where the way ends, if `places` go that far.
    goal: Option<Vec3>,
    /// The last place of the route that it stood in or cut past.
    passed: Option<Place>,
    /// It is running up to a leap, or is in the air on its way to the next place.
    is_committed: bool,
}

impl Route {
    /// Plans the way to a point that the survey has reached.
    pub fn plan(&mut self, survey: &Survey, terrain: Terrain, goal: Vec3) {
        let end = survey.place_of(terrain, goal);
        let too_many = survey.way_to(end).count().saturating_sub(MAX_PLACES);
        *self = Self {
            places: survey.way_to(end).skip(too_many).collect(),
            goal: (too_many == 0).then_some(goal),
            ..Self::default()
        };
    }

    pub fn places_left(&self) -> usize {
        self.places.len()
    }

    /// Whether it is in the middle of a move that a new plan would spoil.
    pub fn is_committed(&self) -> bool {
        self.is_committed
    }

    /// `None` if it has lost the route, as after a fall or a teleport, and needs a new one.
    pub fn follow(&mut self, terrain: Terrain, me: &Player, config: &Config) -> Option<Leg> {
        let (feet, radius) = (me.motion.feet(), config.player.radius);
        let here = terrain.standing_place(feet, radius);
        if me.motion.airborne {
            return Some(self.fly(terrain, me, config));
        }
        self.pass(terrain, feet, here, radius);
        let Some(&next) = self.places.last() else {
            return Some(Leg::Walk(self.goal.unwrap_or(feet).truncate()));
        };
        let from = self.passed.unwrap_or(here);
        let is_level = |place| (terrain.middle_of(place).z - feet.z).abs() <= STEP_HEIGHT;
        let cells_away = (next.cell - here.cell).abs().element_sum();
        if from == here && cells_away > 1 && terrain.link(here).is_none() && self.passed.is_some() {
            return Some(self.leap(me, config, here, next));
        }
        self.is_committed = false;
        if cells_away != 1 {
            let is_near = (next.centre() - feet.truncate()).length() < LOOK_AHEAD + 1.0;
            let is_in_sight = || terrain.is_clear_walk(feet, terrain.middle_of(next), 0.0);
            return (is_near && (is_level(next) || is_in_sight()))
                .then_some(Leg::Walk(next.centre()));
        }

        let walker = Walker::player(config, me.keys);
        if terrain.must_wait(Walker { climb: STEP_HEIGHT, ..walker }, feet, here, next)
            || terrain.must_wait(walker, feet, here, next)
            || would_be_crushed(terrain, here, next)
        {
            return Some(Leg::Wait { heading: settle(me, config, here.centre()), to: next });
        }
        let heading = (next.centre() - feet.truncate()).normalize_or_zero();
        if terrain.link(next).is_some() || terrain.stops(next.cell).is_some() {
            let jump = !Walker::with_keys(me.keys).can_cross(&terrain, here, next);
            Some(Leg::Exact { heading, jump: jump && is_at_side(me, radius, here, next), to: next })
        } else if Walker::CAREFUL.can_cross(&terrain, here, next) {
            Some(Leg::Walk(next.centre()))
        } else if Walker::MOVING.can_cross(&terrain, here, next) {
            Some(Leg::Exact { heading: settle(me, config, next.centre()), jump: false, to: next })
        } else if walker.can_cross(&terrain, here, next) {
            Some(Leg::Exact { heading, jump: is_at_side(me, radius, here, next), to: next })
        } else {
            None
        }
    }

    /// Drops the places that it has come to, and those that it can walk straight past.
    fn pass(&mut self, terrain: Terrain, feet: Vec3, here: Place, radius: f32) {
        if let Some(index) = self.places.iter().position(|place| *place == here) {
            self.places.truncate(index);
            self.passed = Some(here);
            self.is_committed = false;
        }
        while let Some(&next) = self.places.last() {
            let after = match self.places[..] {
                [.., after, _] => Some(terrain.middle_of(after)),
                _ => self.goal,
            };
            let can_skip = after.is_some_and(|after| {
                after.truncate().distance(feet.truncate()) < LOOK_AHEAD
                    && [radius, radius + CLEARANCE]
                        .iter()
                        .all(|width| terrain.is_clear_walk(feet, after, *width))
            });
            if !can_skip || terrain.link(next).is_some() {
                return;
            }
            self.places.pop();
            self.passed = None;
        }
    }

    /// In the air it steers to come down in the middle of the next place.
    fn fly(&mut self, terrain: Terrain, me: &Player, config: &Config) -> Leg {
        let to = self.places.last().copied().unwrap_or(terrain.place_at(me.motion.feet()));
        self.is_committed = true;
        // In the air the keys change the velocity, and do not set it.
        let change = settle(me, config, to.centre()) * config.player.run_speed - me.velocity;
        let heading = (change * AIR_STEERING).clamp_length_max(1.0);
        Leg::Exact { heading, jump: false, to }
    }

    /// Gets in line, runs, and jumps at the edge.
    fn leap(&mut self, me: &Player, config: &Config, here: Place, to: Place) -> Leg {
        let way = (to.cell - here.cell).signum().as_vec2();
        let offset = me.motion.position - here.centre();
        let (along, aside) = (offset.dot(way), offset.dot(way.perp()));
        let is_in_line = aside.abs() < IN_LINE && me.velocity.dot(way.perp()).abs() < 1.0;
        self.is_committed |= is_in_line && along < ON_THE_MARK;
        if !self.is_committed {
            return Leg::Exact { heading: settle(me, config, here.centre()), jump: false, to };
        }
        let jump = along + me.velocity.dot(way) * TICK_SECONDS >= 0.45;
        Leg::Exact { heading: (way - way.perp() * aside).normalize_or_zero(), jump, to }
    }
}

/// It goes under a crusher only while that is opening, and does not stop once it is under one.
fn would_be_crushed(terrain: Terrain, here: Place, next: Place) -> bool {
    let room = |alpha| {
        let heights = terrain.drawn_heights(next.cell, alpha);
        heights.underside - heights.ground
    };
    terrain.crushes(next.cell) && !terrain.crushes(here.cell) && room(1.0) <= room(0.0)
}

/// Whether it is near enough to the side between two places to jump up it.
fn is_at_side(me: &Player, radius: f32, here: Place, next: Place) -> bool {
    let along = (me.motion.position - here.centre()).dot((next.cell - here.cell).as_vec2());
    along > 0.5 - radius - JUMP_LEAD
}

/// The heading, as a share of running speed, that brings it to rest on a point.
fn settle(me: &Player, config: &Config, point: Vec2) -> Vec2 {
    let (way, distance) = (point - me.motion.position).normalize_and_length();
    let speed = (2.0 * AIR_BRAKING * distance).sqrt().min(SETTLING * distance);
    way * (speed / config.player.run_speed).min(1.0)
}
