//! Every way from one place to another: steps, jumps up ledges, leaps over gaps, and links.

use tilecast_core::{IVec2, Vec2};

use crate::{
    BODY_HEIGHT, Config, Heights, Keys, Link, LinkKind, Passage, Place, SIDES, STEP_HEIGHT,
    Walkable, Walker,
};

/// The widest gap that a route leaps, in cells, however strong the jump.
const MAX_GAP: i32 = 4;
/// A route asks for this much less than the whole of a jump's height, since a jump is made of
/// ticks and may not have one at its very top.
const JUMP_MARGIN: f32 = 1.0 / 64.0;

/// The figures of a running jump.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Jump {
    pub height: f32,
    /// In cells a second.
    pub speed: f32,
    /// In cells a second, each second.
    pub gravity: f32,
}

impl Jump {
    /// How far it carries a body before that comes down to `rise` above where it took off, under
    /// a ceiling that lets it go up by `room` at most.
    fn length(self, rise: f32, room: f32) -> f32 {
        let seconds_to_fall = |depth: f32| (2.0 * depth / self.gravity).sqrt();
        let apex = self.height.min(room);
        if apex < rise.max(0.0) {
            return 0.0;
        }
        let going_up = seconds_to_fall(self.height) - seconds_to_fall(self.height - apex);
        (going_up + seconds_to_fall(apex - rise)) * self.speed
    }
}

impl Walker {
    /// A player who plans a route, and jumps if the config has a jump.
    pub fn player(config: &Config, keys: Keys) -> Self {
        let (walker, player) = (Self::with_keys(keys), &config.player);
        if player.jump_height <= JUMP_MARGIN {
            return walker;
        }
        let height = player.jump_height - JUMP_MARGIN;
        let jump = Jump { height, speed: player.run_speed, gravity: config.gravity };
        Self { climb: STEP_HEIGHT + height, jump: Some(jump), ..walker }
    }

    /// Calls `each` with every place that a player gets to from `from` in one move. The only move
    /// from a teleporter or a jump pad is to where it leads.
    #[inline(always)]
    pub fn each_move(self, map: &impl Walkable, from: Place, mut each: impl FnMut(Place)) {
        if let Some(link) = map.link(from) {
            return self.each_arrival(map, link, &mut each);
        }
        for side in SIDES {
            self.each_step(map, from, side, &mut each);
            self.each_leap(map, from, side, &mut each);
        }
    }

    /// A player whom a teleporter puts on another link is not sent on, and walks off it.
    #[cold]
    fn each_arrival(self, map: &impl Walkable, link: Link, each: &mut dyn FnMut(Place)) {
        if link.kind == LinkKind::Teleporter && map.link(link.place).is_some() {
            SIDES.into_iter().for_each(|side| self.each_step(map, link.place, side, &mut *each));
        } else {
            each(link.place);
        }
    }

    /// The places that are near enough to `to` for a step or a leap. A flood that runs against the
    /// way of travel tries each of them with [`Self::can_move`].
    #[inline(always)]
    pub fn places_round(self, to: Place) -> impl Iterator<Item = Place> {
        let furthest = if self.jump.is_some() { MAX_GAP + 1 } else { 1 };
        let along = move |side| (1..furthest + 1).map(move |distance| to.cell + side * distance);
        SIDES.into_iter().flat_map(along).flat_map(Place::both)
    }

    /// Whether one move takes a player from a place to another in the same row or column.
    #[inline(always)]
    pub fn can_move(self, map: &impl Walkable, from: Place, to: Place) -> bool {
        let way = to.cell - from.cell;
        let mut lands = false;
        match map.link(from) {
            Some(link) => self.each_arrival(map, link, &mut |end| lands |= end == to),
            None if way.length_squared() == 1 => return self.can_step(map, from, to),
            None => self.each_leap(map, from, way.signum(), |end| lands |= end == to),
        }
        lands
    }

    /// Calls `each` with the places that a running jump from `from` lands on, straight across a
    /// gap. A gap is lower than both ends, or it hurts.
    #[inline(always)]
    pub fn each_leap(self, map: &impl Walkable, from: Place, side: IVec2, each: impl FnMut(Place)) {
        let Some(jump) = self.jump else { return };
        let (here, next) = (map.heights(from.cell), map.heights(from.cell + side));
        let is_at_edge = here.floor(from.layer, Vec2::ZERO) - next.ground > STEP_HEIGHT;
        if is_at_edge || map.is_harmful(Place::ground(from.cell + side)) {
            self.leap_from_edge(map, jump, from, side, each);
        }
    }

    fn leap_from_edge(
        self,
        map: &impl Walkable,
        jump: Jump,
        from: Place,
        side: IVec2,
        mut each: impl FnMut(Place),
    ) {
        let is_open = |place: Place| {
            map.passage(place) == Passage::Floor
                && !map.has_prop(place)
                && map.stops(place.cell).is_none()
        };
        let is_firm = |place: Place, heights: &Heights| {
            heights.has_layer(place.layer) && heights.stairs.is_none() && is_open(place)
        };
        let here = map.heights(from.cell);
        if !is_firm(from, &here) {
            return;
        }
        let feet = here.floor(from.layer, Vec2::ZERO);
        let mut ceiling = here.ceiling(from.layer);
        // The lowest landing that clears all of the gap so far.
        let mut lowest = f32::MIN;
        for width in 1..=MAX_GAP {
            let cell = from.cell + side * width;
            let Some(under) = Self::MOVING.footing(map, cell, from.centre(), feet) else { return };
            let (gap, heights) = (Place { cell, layer: under.layer }, map.heights(cell));
            let floor = under.floor.max(heights.highest_ground());
            let clear = if map.is_harmful(gap) { floor } else { floor + STEP_HEIGHT + JUMP_MARGIN };
            if clear > feet || !is_open(gap) {
                return;
            }
            lowest = lowest.max(clear);
            ceiling = ceiling.min(under.ceiling);

            let there = map.heights(cell + side);
            for to in Place::both(cell + side).into_iter().filter(|to| is_firm(*to, &there)) {
                let floor = there.floor(to.layer, Vec2::ZERO);
                // It must not rise so high that its head meets the edge of a slab further on.
                let lintel = ceiling.min(there.ceiling(to.layer));
                let room = lintel - BODY_HEIGHT - feet;
                let is_clear =
                    room > jump.height + JUMP_MARGIN || lintel == here.ceiling(from.layer);
                let is_near = width as f32 <= jump.length(floor - feet, room);
                if floor >= lowest && is_clear && is_near && !map.is_harmful(to) {
                    each(to);
                }
            }
        }
    }
}
