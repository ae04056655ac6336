//! Where a bot can get to, at what cost, and whether it can come back.

use karakale_content::{LevelSizes, Place, SIDES, STEP_HEIGHT, Walkable, Walker};
use karakale_sim::{Flood, Terrain, World};
use tilecast_core::Vec3;

// What a move costs, in steps, on top of its length.
const JUMP: u32 = 1;
const LEAP: u32 = 3;
const MOVING_FLOOR: u32 = 4;
const CRUSHER: u32 = 20;
/// For each point of health that a floor takes in a second.
const HARM: f32 = 0.7;

/// The most leaps and links that it knows as ways back. It still takes the others.
const MAX_FAR_MOVES: usize = 4096;

/// Working memory for one plan. The bots of a match use it in turn.
pub(crate) struct Survey {
    outward: Flood,
    /// The places that have a way to the bot. It is filled only if some move is one-way.
    homeward: Flood,
    has_one_way: bool,
    /// The leaps and links of the last flood, from where and to where.
    far_moves: Vec<(Place, Place)>,
    /// The bodies' radius.
    radius: f32,
}

impl Survey {
    pub fn new(sizes: LevelSizes) -> Self {
        let (outward, homeward) = (Flood::new(sizes), Flood::new(sizes));
        Self {
            outward,
            homeward,
            has_one_way: false,
            far_moves: Vec::with_capacity(MAX_FAR_MOVES),
            radius: 0.0,
        }
    }

    /// Floods all that a body at `feet` can get to.
    pub fn take(&mut self, world: &World, walker: Walker, feet: Vec3, radius: f32) {
        let (terrain, effects) = (world.scene().terrain(), &world.level().floor_effects);
        let origin = first_place(terrain, feet, radius);
        self.far_moves.clear();
        self.radius = radius;
        self.has_one_way = false;
        self.outward.start(terrain.size(), origin);
        while let Some(from) = self.outward.next_within(u32::MAX) {
            if terrain.link(from).is_some() {
                walker.each_move(&terrain, from, |to| {
                    self.outward.spread(from, to, 1);
                    self.note_far_move(from, to);
                });
                continue;
            }
            let floor = terrain.middle_of(from).z;
            walker.each_move(&terrain, from, |to| {
                let length = (to.cell - from.cell).abs().max_element() as u32;
                if length > 1 {
                    self.note_far_move(from, to);
                }
                if !self.outward.is_unreached(to) {
                    return;
                }
                let rise = terrain.middle_of(to).z - floor;
                let mut cost = length;
                if length > 1 {
                    cost += LEAP;
                } else if rise.abs() > STEP_HEIGHT {
                    cost += JUMP * u32::from(!Walker::MOVING.can_cross(&terrain, from, to));
                    self.has_one_way |= !walker.can_cross(&terrain, to, from);
                }
                cost += MOVING_FLOOR * u32::from(terrain.stops(to.cell).is_some());
                cost += CRUSHER * u32::from(terrain.crushes(to.cell));
                if let Some(effect) = effects.at(to) {
                    cost += (HARM * effect.damage + 1.0 / effect.pace - 0.5) as u32;
                }
                self.outward.spread(from, to, cost);
            });
        }
        if self.has_one_way {
            self.find_ways_back(terrain, walker, origin);
        }
    }

    fn note_far_move(&mut self, from: Place, to: Place) {
        self.has_one_way = true;
        if self.far_moves.len() < MAX_FAR_MOVES {
            self.far_moves.push((from, to));
        }
    }

    /// Floods against the way of travel by steps, then along the far moves that end in the flood,
    /// and so on until neither adds a place.
    fn find_ways_back(&mut self, terrain: Terrain, walker: Walker, origin: Place) {
        let (walker, homeward) = (Walker { jump: None, ..walker }, &mut self.homeward);
        homeward.start(terrain.size(), origin);
        let mut size = 0;
        while size < homeward.reached().len() {
            while let Some(to) = homeward.next_within(u32::MAX) {
                for from in walker.places_round(to) {
                    if homeward.is_unreached(from)
                        && self.outward.steps(from).is_some()
                        && walker.can_move(&terrain, from, to)
                    {
                        homeward.spread(to, from, 1);
                    }
                }
            }
            size = homeward.reached().len();
            for &(from, to) in &self.far_moves {
                if homeward.steps(to).is_some() {
                    homeward.spread(to, from, 1);
                }
            }
        }
    }

    /// The place that a route to a point ends in.
    pub fn place_of(&self, terrain: Terrain, point: Vec3) -> Place {
        terrain.open_place_at(point, self.radius)
    }

    /// What it costs to get to a place, if there is a way.
    pub fn steps(&self, place: Place) -> Option<u32> {
        self.outward.steps(place)
    }

    /// Whether a bot that goes to a place can come back to where it is.
    pub fn has_way_back(&self, place: Place) -> bool {
        let flood = if self.has_one_way { &self.homeward } else { &self.outward };
        flood.steps(place).is_some()
    }

    /// Nearest first.
    pub fn reached(&self) -> impl Iterator<Item = Place> + Clone {
        self.outward.reached()
    }

    /// The places from `end` back to the bot's, with both ends.
    pub fn way_to(&self, end: Place) -> impl Iterator<Item = Place> {
        self.outward.way_back(end)
    }
}

/// The place from which a walk begins. Beside a prop, that is never the one beyond it.
fn first_place(terrain: Terrain, feet: Vec3, radius: f32) -> Place {
    let (own, open) = (terrain.standing_place(feet, radius), terrain.open_place_at(feet, radius));
    // It has arrived on a teleporter, which does not send it on until it has stepped off.
    if terrain.link(own).is_some() {
        let mut sides = SIDES.into_iter().map(|side| own.offset(side));
        let is_plain = |next: &Place| {
            Walker::ON_BARE_FLOOR.can_step(&terrain, own, *next) && terrain.link(*next).is_none()
        };
        return sides.find(is_plain).unwrap_or(own);
    }
    let way = open.cell - own.cell;
    let is_beyond = way.as_vec2().dot(feet.truncate() - own.centre()) < 0.0;
    let on_floor = Walker { avoids_props: false, ..Walker::ON_BARE_FLOOR };
    if is_beyond && on_floor.can_step(&terrain, own, own.offset(-way)) {
        own.offset(-way)
    } else {
        open
    }
}
