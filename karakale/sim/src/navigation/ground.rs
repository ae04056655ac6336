//! What anyone who follows a route asks of the ground: which place a body is in, whether it can go
//! straight, where the edges are, and when to wait for a lift.

use karakale_content::limits::MAX_BODY_RADIUS;
use karakale_content::{Layer, Place, SIDES, STEP_HEIGHT, Walkable, Walker};
use tilecast_core::{IVec2, Vec2, Vec3, ivec2};

use crate::{Terrain, cell_of, centre_of};

impl Terrain<'_> {
    /// The place that holds a point.
    #[inline]
    pub fn place_at(&self, point: Vec3) -> Place {
        let cell = cell_of(point.truncate());
        Place { cell, layer: self.heights(cell).layer_at(point.z) }
    }

    /// The floor of a place, at the part of it that is nearest to `point`.
    #[inline]
    pub fn floor_near(&self, place: Place, point: Vec2) -> f32 {
        let offset = (point - place.cell.as_vec2()).clamp(Vec2::ZERO, Vec2::ONE);
        self.heights(place.cell).floor(place.layer, offset)
    }

    /// The floor straight below a point, or the point's own height if it is in a wall.
    #[inline]
    pub fn floor_under(&self, point: Vec3) -> f32 {
        self.floor_near(self.place_at(point), point.truncate()).min(point.z)
    }

    /// The point on the floor in the middle of a place.
    #[inline]
    pub fn middle_of(&self, place: Place) -> Vec3 {
        place.centre().extend(self.floor_near(place, place.centre()))
    }

    /// Whether a body with its feet at `feet` could move into a cell now.
    #[inline]
    pub fn has_room(&self, cell: IVec2, feet: Vec3) -> bool {
        Walker::MOVING.footing(self, cell, feet.truncate(), feet.z).is_some()
    }

    /// The place that a body stands in. One whose centre is past the edge of a drop is still in
    /// the place that holds it up.
    #[inline]
    pub fn standing_place(&self, feet: Vec3, radius: f32) -> Place {
        let below = self.place_at(feet);
        if feet.z - self.floor_near(below, feet.truncate()) <= STEP_HEIGHT {
            return below;
        }
        self.ledge_under(feet, radius).unwrap_or(below)
    }

    #[cold]
    fn ledge_under(&self, feet: Vec3, radius: f32) -> Option<Place> {
        let (point, own) = (feet.truncate(), cell_of(feet.truncate()));
        let lean = IVec2::select(point.cmplt(centre_of(own)), IVec2::NEG_ONE, IVec2::ONE);
        [ivec2(lean.x, 0), ivec2(0, lean.y), lean].into_iter().find_map(|way| {
            let cell = own + way;
            let outside = ((point - centre_of(cell)).abs() - 0.5).max(Vec2::ZERO);
            let footing = Walker::MOVING.footing(self, cell, point, feet.z)?;
            let holds = outside.length() < radius && feet.z - footing.floor <= STEP_HEIGHT / 2.0;
            holds.then_some(Place { cell, layer: footing.layer })
        })
    }

    /// The place that routes to and from a body use: the one that it stands in, or if a prop stands
    /// there too, the one on the body's side of the prop.
    #[inline]
    pub fn open_place_at(&self, feet: Vec3, radius: f32) -> Place {
        let place = self.standing_place(feet, radius);
        if self.has_prop(place) { self.place_beside_prop(place, feet.truncate()) } else { place }
    }

    #[cold]
    fn place_beside_prop(&self, place: Place, point: Vec2) -> Place {
        let lean = |next: &Place| (next.cell - place.cell).as_vec2().dot(point - place.centre());
        let sides =
            SIDES.into_iter().filter_map(|side| self.step(Walker::ON_BARE_FLOOR, place, side));
        sides.max_by(|a, b| lean(a).total_cmp(&lean(b))).unwrap_or(place)
    }

    /// Where a step across a side leads one who neither jumps nor flies.
    #[inline(always)]
    fn step(&self, walker: Walker, from: Place, side: IVec2) -> Option<Place> {
        let mut end = None;
        walker.each_step(self, from, side, |to| end = Some(to));
        end
    }

    /// Whether a body can walk straight between two points without meeting a wall, a shut door, a
    /// ledge, a drop, a hazard, a link, a moving floor or, beyond the cells at either end, a prop.
    pub fn is_clear_walk(&self, from: Vec3, to: Vec3, radius: f32) -> bool {
        let way = (to - from).truncate();
        // A little narrower than the body, which may be resting against a wall.
        let side = way.normalize_or_zero().perp() * (radius * 0.95);
        let start = self.standing_place(from, MAX_BODY_RADIUS);
        let ends = [from, to].map(|end| cell_of(end.truncate()));
        [side, -side].into_iter().all(|side| {
            let origin = from.truncate() + side;
            let mut last = Some(start);
            let mut is_first = true;
            let hit = self.trace(origin, way, |cell| {
                let walker = Walker { avoids_props: !ends.contains(&cell), ..Walker::CAREFUL };
                last = last.and_then(|last| match std::mem::take(&mut is_first) {
                    true => self.place_beside(walker, start, cell, origin),
                    false => self.step_on_line(walker, last, cell),
                });
            });
            last.is_some_and(|last| match hit {
                // The line has clipped the edge of a door that is nearly open.
                Some(_) => last.layer == Layer::Ground,
                None => last.layer == self.heights(last.cell).layer_at(to.z + STEP_HEIGHT),
            })
        })
    }

    /// The place in `cell` that is level with `own` at `point`, where a body's flank is.
    #[inline(always)]
    fn place_beside(&self, walker: Walker, own: Place, cell: IVec2, point: Vec2) -> Option<Place> {
        let floor = self.floor_near(own, point);
        let footing = walker.footing(self, cell, point, floor)?;
        (floor - footing.floor <= walker.drop).then_some(Place { cell, layer: footing.layer })
    }

    /// A step that is safe wherever along the side it is taken, and whenever.
    #[inline(always)]
    fn step_on_line(&self, walker: Walker, from: Place, cell: IVec2) -> Option<Place> {
        let side = cell - from.cell;
        let to = self.step(walker, from, side)?;
        let crosses_treads = |place: Place| {
            let stairs = self.heights(place.cell).stairs.filter(|_| place.layer == Layer::Ground);
            stairs.is_some_and(|stairs| stairs.up.step().dot(side) == 0)
        };
        let is_uneven = (crosses_treads(from) || crosses_treads(to))
            && self.heights(from.cell).stairs != self.heights(cell).stairs;
        (!is_uneven && self.stops(cell).is_none() && self.link(to).is_none()).then_some(to)
    }

    /// Takes from a `stride` the parts that would bring a body's centre within `margin` of a drop or
    /// a hazard. It may go into the cell that is `meant`.
    #[inline]
    pub fn stop_at_edges(
        &self,
        feet: Vec3,
        radius: f32,
        mut stride: Vec2,
        margin: f32,
        meant: Option<IVec2>,
    ) -> Vec2 {
        let here = self.standing_place(feet, radius);
        let end = feet.truncate() + stride - here.centre();
        for (axis, unit) in IVec2::AXES.into_iter().enumerate() {
            let side = if stride[axis] < 0.0 { -unit } else { unit };
            if end.dot(side.as_vec2()) > 0.5 - margin
                && meant != Some(here.cell + side)
                && self.is_edge(here, side, feet.truncate())
            {
                stride[axis] = 0.0;
            }
        }
        let corner = IVec2::select(stride.cmplt(Vec2::ZERO), IVec2::NEG_ONE, IVec2::ONE);
        if (end * corner.as_vec2()).min_element() > 0.5 - margin
            && stride.abs().min_element() > 0.0
            && self.is_edge(here, corner, feet.truncate())
        {
            let lesser = stride.abs().min_position();
            stride[lesser] = 0.0;
        }
        stride
    }

    /// Whether a body at `point` that crossed a side or a corner of its place would fall, be hurt or
    /// be sent elsewhere.
    fn is_edge(&self, here: Place, side: IVec2, point: Vec2) -> bool {
        let (cell, brink) = (here.cell + side, point + side.as_vec2());
        let floor = self.floor_near(here, brink);
        Walker::MOVING.footing(self, cell, point, floor).is_some_and(|there| {
            let next = Place { cell, layer: there.layer };
            floor - there.floor > STEP_HEIGHT
                || (self.is_harmful(next) && !self.is_harmful(here))
                || self.link(next).is_some()
        })
    }

    /// Whether a body in `here` must wait for a floor to move before it can step to `next`.
    #[inline]
    pub fn must_wait(&self, walker: Walker, feet: Vec3, here: Place, next: Place) -> bool {
        let moves = self.stops(here.cell).is_some() || self.stops(next.cell).is_some();
        if !moves || (next.cell - here.cell).length_squared() != 1 {
            return false;
        }
        // One that the lift has already picked up goes on, although its centre is still outside.
        let footing = Walker::MOVING.footing(self, next.cell, feet.truncate(), feet.z);
        let is_aboard = footing.is_some_and(|it| it.layer == next.layer && it.floor == feet.z);
        let at_once = Walker { waits: false, ..walker };
        !is_aboard && !at_once.can_cross(self, here, next) && walker.can_cross(self, here, next)
    }
}
