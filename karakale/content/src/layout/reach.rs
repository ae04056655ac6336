//! Where a player's body can get to: a flood fill over the [points](Points) of each place.

use tilecast_core::{IVec2, Vec2, Vec3, ivec2};

use super::imagined::ImaginedMap;
use super::points::{Points, points_near};
use crate::{
    Config, Grid, Keys, Place, PlaceGrid, SIDES, STEP_HEIGHT, Walkable, Walker, cells_between,
    centre_of,
};

/// From a cell to the four that share only a corner with it.
const CORNERS: [IVec2; 4] = [ivec2(1, 1), ivec2(-1, 1), ivec2(-1, -1), ivec2(1, -1)];
/// A body touches what lies this near to its centre.
const GRASP: f32 = 0.51;
/// A player is expected to shoot at what is in sight within this distance.
const SHOOTING_RANGE: f32 = 10.0;
/// About how long it takes to get across one cell of a floor that hurts.
const CROSSING_SECONDS: f32 = 1.0 / 3.0;
const EYE_HEIGHT: f32 = 0.5;

pub fn distance_to_cell(position: Vec2, cell: IVec2) -> f32 {
    let corner = cell.as_vec2();
    position.distance(position.clamp(corner, corner + Vec2::ONE))
}

/// How a player must get at something.
#[derive(Clone, Copy)]
pub enum Approach {
    /// By walking up to what stands on the floor at this point.
    Touch(Vec3),
    /// By that, or by shooting it from afar.
    Fight(Vec3),
    /// By shooting at this point.
    Shoot(Vec3),
    /// By standing before one face of a wall, with the eyes between two heights.
    Face { wall: IVec2, normal: IVec2, eyes: [f32; 2] },
}

impl Approach {
    /// At any height.
    pub fn face(wall: IVec2, normal: IVec2) -> Self {
        Self::Face { wall, normal, eyes: [f32::MIN, f32::MAX] }
    }
}

#[derive(Clone)]
pub struct Reach<'a> {
    /// After a change to either of these, [`Self::retry_round`] lets the flood use it.
    pub map: ImaginedMap<'a>,
    pub walker: Walker,
    /// The damage in a second with which a floor kills a player who crosses one cell of it.
    deadly: f32,
    reached: PlaceGrid<Points>,
    /// Points that a body has come to, and that the flood has yet to go on from. With no points,
    /// it goes on again from those that it has reached in the place.
    frontier: Vec<(Place, Points)>,
    /// The points at which a body overlaps the cell across each of the [`SIDES`] and [`CORNERS`].
    by_sides: [Points; 4],
    by_corners: [Points; 4],
    /// The flood has made a move that may not be possible the other way.
    has_one_way: bool,
}

impl<'a> Reach<'a> {
    pub fn new(map: ImaginedMap<'a>, config: &Config) -> Self {
        let radius = config.player.radius;
        let beside = |cell| Points::such_that(|point| distance_to_cell(point, cell) < radius);
        Self {
            reached: Grid::filled(map.heights.size(), [Points::NONE; 2]),
            map,
            walker: Walker::player(config, Keys::NONE),
            deadly: config.player.health / CROSSING_SECONDS,
            frontier: Vec::new(),
            by_sides: SIDES.map(beside),
            by_corners: CORNERS.map(beside),
            has_one_way: false,
        }
    }

    pub fn has_one_way(&self) -> bool {
        self.has_one_way
    }

    pub fn has_reached(&self, place: Place) -> bool {
        self.reached.at(place).is_some_and(|points| !points.is_empty())
    }

    /// Row by row.
    pub fn reached(&self) -> impl Iterator<Item = Place> {
        self.reached.cells().flat_map(Place::both).filter(|place| self.has_reached(*place))
    }

    /// Has the next flood try again in and beside a cell. What has been reached stays reached.
    pub fn retry_round(&mut self, cell: IVec2) {
        for place in cells_between(cell - 1, cell + 1).flat_map(Place::both) {
            if self.has_reached(place) {
                self.frontier.push((place, Points::NONE));
            }
        }
    }

    /// Forgets what has been reached, and puts the body at `start`.
    pub fn start_at(&mut self, start: Vec3) {
        let near = points_near(start.truncate(), 0.36);
        let near: Vec<_> =
            near.flat_map(|(cell, it)| Place::both(cell).map(|place| (place, it))).collect();
        let is_there = |&(place, points): &(Place, Points)| {
            !points.is_empty()
                && self.is_level_with(place, start)
                && self.walker.can_enter(&self.map, place)
        };
        self.frontier = near.into_iter().filter(is_there).collect();
        self.reached.reset(self.map.heights.size(), [Points::NONE; 2]);
    }

    /// Forgets what has been reached outside one place, and starts again from there.
    pub fn keep_only(&mut self, place: Place) {
        self.frontier = vec![(place, self.reached[place])];
        self.reached.reset(self.map.heights.size(), [Points::NONE; 2]);
    }

    pub fn flood(&mut self) {
        while let Some((place, arrivals)) = self.frontier.pop() {
            let Some(&before) = self.reached.at(place) else { continue };
            let is_retry = arrivals.is_empty();
            if !is_retry && arrivals.without(before).is_empty() {
                continue;
            }
            let blocked = self.blocked_points(place);
            let now = before.with(arrivals.without(blocked)).spread(blocked);
            if now != before || is_retry {
                self.reached[place] = now;
                if self.map.damage(place) < self.deadly {
                    self.leave(place, now);
                }
            }
        }
    }

    /// The points of a place where a body would overlap a prop, or a cell that it cannot step to.
    fn blocked_points(&self, place: Place) -> Points {
        let (map, mut blocked) = (&self.map, self.map.in_props(place));
        let heights = map.heights(place.cell);
        for (side, points) in SIDES.into_iter().zip(self.by_sides) {
            let mut is_open = false;
            self.walker.each_step(map, place, side, |_| is_open = true);
            if !is_open {
                blocked = blocked.with(points);
            }
        }
        for (corner, points) in CORNERS.into_iter().zip(self.by_corners) {
            let offset = 0.5 + corner.as_vec2() * 0.5;
            let (point, feet) = (place.cell.as_vec2() + offset, heights.floor(place.layer, offset));
            if !points.without(blocked).is_empty()
                && self.walker.footing(map, place.cell + corner, point, feet).is_none()
            {
                blocked = blocked.with(points);
            }
        }
        blocked
    }

    /// Puts on the frontier all that one move leads to from some points of a place.
    fn leave(&mut self, from: Place, points: Points) {
        let Self { map, walker, reached, frontier, has_one_way, .. } = self;
        walker.each_move(map, from, |to| {
            let Some(&there) = reached.at(to) else { return };
            let side = to.cell - from.cell;
            let is_step = side.length_squared() == 1 && map.link(from).is_none();
            let goes_both_ways = is_step && walker.can_cross(map, to, from);
            *has_one_way |= !goes_both_ways;
            // A body that comes down from above can land anywhere.
            let arrivals = match points.across(side) {
                across if is_step && (goes_both_ways || across.is_empty()) => across,
                _ => Points::ALL,
            };
            if !arrivals.without(there).is_empty() {
                frontier.push((to, arrivals));
            }
        });
    }

    fn is_level_with(&self, place: Place, point: Vec3) -> bool {
        let floor = self.map.floor_near(place, point.truncate());
        let own = point.truncate().floor().as_ivec2();
        // What lies on a moving floor goes up and down with it.
        let rides = place.cell == own && self.map.heights(own).layer_at(point.z) == place.layer;
        floor.is_some_and(|floor| rides || (floor - point.z).abs() <= STEP_HEIGHT)
    }

    pub fn allows(&self, approach: Approach) -> bool {
        self.places_for(approach).next().is_some()
    }

    /// The reached places from which a player can get at something, the surest first.
    pub fn places_for(&self, approach: Approach) -> Box<dyn Iterator<Item = Place> + '_> {
        match approach {
            Approach::Touch(target) => Box::new(self.places_by(target)),
            Approach::Fight(feet) => Box::new(
                self.places_by(feet).chain(self.places_in_sight(feet + Vec3::Z * EYE_HEIGHT)),
            ),
            Approach::Shoot(target) => Box::new(self.places_in_sight(target)),
            Approach::Face { wall, normal, eyes: [low, high] } => {
                let middle = centre_of(wall + normal);
                let floors = Place::both(wall + normal).map(|it| self.map.floor_near(it, middle));
                let floors = floors.into_iter().flatten();
                let floors =
                    floors.filter(move |floor| (low..high).contains(&(floor + EYE_HEIGHT)));
                Box::new(floors.flat_map(move |floor| self.places_by(middle.extend(floor))))
            }
        }
    }

    fn places_by(&self, target: Vec3) -> impl Iterator<Item = Place> {
        points_near(target.truncate(), GRASP).flat_map(move |(cell, points)| {
            Place::both(cell).into_iter().filter(move |&place| {
                self.reached.at(place).is_some_and(|reached| reached.overlaps(points))
                    && self.is_level_with(place, target)
            })
        })
    }

    fn places_in_sight(&self, target: Vec3) -> impl Iterator<Item = Place> {
        let (cell, range) = (target.truncate().as_ivec2(), SHOOTING_RANGE as i32);
        let places = cells_between(cell - range, cell + range).flat_map(Place::both);
        places.filter(|place| self.has_reached(*place)).filter(move |&place| {
            let floor = self.map.floor_near(place, place.centre()).unwrap_or_default();
            let (eye, way) =
                (place.centre().extend(floor + EYE_HEIGHT), target.truncate() - place.centre());
            // A player can look only so far up and down.
            let can_aim = (target.z - eye.z).abs() <= way.length();
            can_aim && eye.distance(target) < SHOOTING_RANGE && self.map.is_clear(eye, target)
        })
    }
}
