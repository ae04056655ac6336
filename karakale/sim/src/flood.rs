//! Flood fill: how many steps each place is from one origin, and by which way.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use karakale_content::{Heights, Layer, LevelSizes, Place, PlaceGrid, SIDES, Walker};
use tilecast_core::{IVec2, Vec3};

use crate::{Terrain, Tile};

/// Sound gets past a door that is open this far.
const AJAR: f32 = 0.2;
/// The most moves of several steps that can be under way at once. Further ones count as one step.
const MAX_LONG_MOVES: usize = 4096;

/// A [packed](Place::pack) place.
type Packed = [u16; 2];

#[derive(Clone, Copy)]
struct Mark {
    steps: u32,
    /// The place that the flood came from. The origin has itself.
    from: Packed,
}

const UNREACHED: Mark = Mark { steps: u32::MAX, from: [0; 2] };

/// A reusable flood fill, nearest place first. It allocates nothing, and costs only as much as it
/// reaches. Its user takes each place in turn from [`Self::next_within`], and says where the flood
/// goes on from there with [`Self::spread`].
pub struct Flood {
    marks: PlaceGrid<Mark>,
    /// Nearest first.
    reached: Vec<Packed>,
    /// How many of `reached` have been handed out.
    taken: usize,
    /// Moves of several steps: the steps from the origin at which each arrives, its end and its start.
    long_moves: BinaryHeap<Reverse<(u32, Packed, Packed)>>,
}

impl Flood {
    /// With room for any level of up to these sizes.
    pub fn new(sizes: LevelSizes) -> Self {
        Self {
            marks: PlaceGrid::with_capacity(sizes.cells),
            reached: Vec::with_capacity(sizes.cells * Layer::ALL.len()),
            taken: 0,
            long_moves: BinaryHeap::with_capacity(MAX_LONG_MOVES),
        }
    }

    /// Forgets the last flood, and begins one on a map of `size`.
    pub fn start(&mut self, size: IVec2, origin: Place) {
        for place in self.reached.drain(..) {
            self.marks[Place::unpack(place)] = UNREACHED;
        }
        if self.marks.size() != size {
            self.marks.reset(size, [UNREACHED; 2]);
        }
        self.taken = 0;
        self.long_moves.clear();
        self.mark(origin, Mark { steps: 0, from: origin.pack() });
    }

    /// The nearest place that the flood has yet to go on from, if that is under `max_steps` away.
    #[inline]
    pub fn next_within(&mut self, max_steps: u32) -> Option<Place> {
        while let Some(&Reverse((steps, to, from))) = self.long_moves.peek()
            && self.peek().is_none_or(|next| steps <= self.marks[next].steps)
        {
            self.long_moves.pop();
            self.mark(Place::unpack(to), Mark { steps, from });
        }
        let next = self.peek().filter(|next| self.marks[*next].steps < max_steps)?;
        self.taken += 1;
        Some(next)
    }

    #[inline]
    fn peek(&self) -> Option<Place> {
        self.reached.get(self.taken).copied().map(Place::unpack)
    }

    /// Lets the flood go from the place last handed out to another, by a move that counts as
    /// `steps`. It does nothing if there is a shorter way.
    #[inline]
    pub fn spread(&mut self, from: Place, to: Place, steps: u32) {
        let so_far = self.marks[from].steps;
        if steps <= 1 || self.long_moves.len() == MAX_LONG_MOVES {
            self.mark(to, Mark { steps: so_far + 1, from: from.pack() });
        } else if self.is_unreached(to) {
            self.long_moves.push(Reverse((so_far + steps, to.pack(), from.pack())));
        }
    }

    #[inline]
    fn mark(&mut self, place: Place, mark: Mark) {
        if self.is_unreached(place) {
            self.marks[place] = mark;
            self.reached.push(place.pack());
        }
    }

    /// Whether a place is on the map, and the flood has not got to it.
    #[inline]
    pub fn is_unreached(&self, place: Place) -> bool {
        self.marks.at(place).is_some_and(|mark| mark.steps == UNREACHED.steps)
    }

    /// How many steps a place is from the origin, if the flood reached it.
    #[inline]
    pub fn steps(&self, place: Place) -> Option<u32> {
        self.marks.at(place).map(|mark| mark.steps).filter(|steps| *steps != UNREACHED.steps)
    }

    /// The places that the flood reached, nearest first.
    pub fn reached(&self) -> impl ExactSizeIterator<Item = Place> + Clone {
        self.reached.iter().copied().map(Place::unpack)
    }

    /// The places from `end` back to the origin, with both ends. One that the flood did not reach
    /// comes alone.
    pub fn way_back(&self, end: Place) -> impl Iterator<Item = Place> {
        std::iter::successors(Some(end), |place| {
            self.steps(*place).filter(|steps| *steps > 0)?;
            Some(Place::unpack(self.marks[*place].from))
        })
    }

    /// Spreads as a body walks, for up to `max_steps`, over the places that are wanted.
    pub fn spread_walk(
        &mut self,
        terrain: Terrain,
        walker: Walker,
        origin: Place,
        max_steps: u32,
        is_wanted: impl Fn(Place) -> bool,
    ) {
        self.start(terrain.size(), origin);
        while let Some(from) = self.next_within(max_steps) {
            for side in SIDES {
                walker.each_step(&terrain, from, side, |to| {
                    if is_wanted(to) {
                        self.spread(from, to, 1);
                    }
                });
            }
        }
    }

    /// Spreads as sound does, for up to `range` steps: round corners, up and down, and through
    /// grates and open doors, but not through the ground or a slab.
    pub fn spread_sound(&mut self, terrain: Terrain, source: Vec3, range: f32) {
        self.start(terrain.size(), terrain.place_at(source));
        while let Some(from) = self.next_within(range as u32) {
            // Sound that starts in a wall comes out on every side.
            let here = match terrain.tile(from.cell) {
                Tile::Wall => Heights::open(0.0),
                _ => terrain.heights(from.cell),
            };
            for cell in SIDES.map(|side| from.cell + side) {
                let there = terrain.heights(cell);
                for to in Place::both(cell) {
                    if there.has_layer(to.layer)
                        && self.is_unreached(to)
                        && lets_sound_in(terrain, to)
                        && have_air_between((&here, from.layer), (&there, to.layer))
                    {
                        self.spread(from, to, 1);
                    }
                }
            }
        }
    }
}

fn lets_sound_in(terrain: Terrain, place: Place) -> bool {
    match terrain.tile(place.cell) {
        Tile::Wall => false,
        _ if place.layer == Layer::Top => true,
        Tile::Door(door) => terrain.doors[usize::from(door)].openness(1.0) >= AJAR,
        tile => !matches!(tile, Tile::Secret(_)),
    }
}

/// Whether the open heights of two places overlap.
fn have_air_between(one: (&Heights, Layer), other: (&Heights, Layer)) -> bool {
    let floor = |(heights, layer): (&Heights, Layer)| match layer {
        Layer::Ground => heights.ground,
        Layer::Top => heights.top,
    };
    floor(one).max(floor(other)) < one.0.ceiling(one.1).min(other.0.ceiling(other.1))
}
