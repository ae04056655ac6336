//! The room that the map leaves for a body. All of it rests on [`Walker::footing`].
//!
//! A body is less than a cell wide, so besides the cell of its centre it can touch only the two
//! nearest sides and the corner between them. It stands on the highest floor that it touches, so it
//! falls only when it is wholly off a ledge. On stairs it stands on the tread under its centre.

use karakale_content::{BODY_HEIGHT, Layer, Place, Pose, STEP_HEIGHT, Walker};
use tilecast_core::{IVec2, Vec2, Vec3, ivec2};

use crate::{Gap, Terrain, cell_of, centre_of};

/// A body that overlaps a cell by less than this only rests against it.
const GRAZE: f32 = 0.01;

/// The corner of its cell that a point is nearest to.
struct Corner {
    cell: IVec2,
    /// From the cell to its neighbour across that corner.
    side: IVec2,
    point: Vec2,
}

impl Corner {
    #[inline]
    fn nearest(point: Vec2) -> Self {
        let cell = cell_of(point);
        let offset = point - centre_of(cell);
        let side = IVec2::select(offset.cmplt(Vec2::ZERO), IVec2::NEG_ONE, IVec2::ONE);
        Self { cell, side, point: centre_of(cell) + side.as_vec2() * 0.5 }
    }

    /// The neighbours along the rows, along the columns and across the corner.
    #[inline]
    fn neighbours(&self) -> [IVec2; 3] {
        [ivec2(self.side.x, 0), ivec2(0, self.side.y), self.side].map(|way| self.cell + way)
    }
}

/// The cells that a circle overlaps, apart from that of its centre.
#[inline]
fn overlapped(centre: Vec2, radius: f32) -> impl Iterator<Item = IVec2> {
    let (corner, reach) = (Corner::nearest(centre), radius - GRAZE);
    let apart = (centre - corner.point).abs();
    let touches = [apart.x < reach, apart.y < reach, apart.length_squared() < reach * reach];
    corner
        .neighbours()
        .into_iter()
        .zip(touches)
        .filter_map(|(cell, touches)| touches.then_some(cell))
}

impl Terrain<'_> {
    /// The floor and ceiling of `cell` for a body at `feet`, whether or not it fits between them.
    #[inline]
    fn gap_in(&self, cell: IVec2, feet: Vec3) -> (Layer, Gap) {
        let heights = self.heights(cell);
        let is_on_top = heights.has_top && heights.top - feet.z <= STEP_HEIGHT;
        let layer = if is_on_top { Layer::Top } else { Layer::Ground };
        let nearest = (feet.truncate() - cell.as_vec2()).clamp(Vec2::ZERO, Vec2::ONE);
        (layer, Gap { floor: heights.floor(layer, nearest), ceiling: heights.ceiling(layer) })
    }

    /// The floor that holds a body up, and the ceiling that stops its head.
    #[inline]
    pub(crate) fn footroom(&self, feet: Vec3, radius: f32) -> Gap {
        let own = cell_of(feet.truncate());
        let (layer, mut gap) = self.gap_in(own, feet);
        let own_floor = gap.floor;
        for cell in overlapped(feet.truncate(), radius) {
            let there = Walker::MOVING.footing(self, cell, feet.truncate(), feet.z.max(own_floor));
            // What the stairs under it lead up to is climbed by their treads.
            let is_next_step = |floor: f32| {
                let heights = self.heights(own);
                layer == Layer::Ground
                    && heights.stairs.is_some_and(|it| it.up.step().dot(cell - own) > 0)
                    && floor <= heights.highest_ground() + STEP_HEIGHT
            };
            let both = there.map(|there| Gap {
                floor: if is_next_step(there.floor) {
                    gap.floor
                } else {
                    gap.floor.max(there.floor)
                },
                ceiling: gap.ceiling.min(there.ceiling),
            });
            gap = both.filter(|both| both.floor + BODY_HEIGHT <= both.ceiling).unwrap_or(gap);
        }
        gap
    }

    /// The highest floor and the lowest ceiling of the open cells that a body overlaps, even if it
    /// does not fit between them.
    pub fn room(&self, position: Vec2, height: f32, radius: f32) -> Gap {
        let feet = position.extend(height);
        let (_, mut room) = self.gap_in(cell_of(position), feet);
        for cell in overlapped(position, radius) {
            let (layer, gap) = self.gap_in(cell, feet);
            if gap.floor - height <= STEP_HEIGHT
                && Walker::MOVING.can_enter(self, Place { cell, layer })
            {
                room.floor = room.floor.max(gap.floor);
                room.ceiling = room.ceiling.min(gap.ceiling);
            }
        }
        room
    }

    /// Whether a body may reach into a cell beside its own.
    #[inline]
    fn admits(&self, feet: Vec3, cell: IVec2) -> bool {
        let (point, own) = (feet.truncate(), cell_of(feet.truncate()));
        let (layer, here) = self.gap_in(own, feet);
        let mut height = feet.z;
        if layer == Layer::Ground && self.heights(own).stairs.is_some() {
            // What counts on stairs is the tread from which it will step across.
            let brink = point.clamp(cell.as_vec2(), cell.as_vec2() + 1.0) - own.as_vec2();
            let tread = self.heights(own).ground_at(brink);
            height = if height - here.floor <= STEP_HEIGHT { tread } else { height.max(tread) };
        }
        let there = Walker::MOVING.footing(self, cell, point, height);
        there.is_some_and(|there| there.floor + BODY_HEIGHT <= here.ceiling)
    }

    /// Where a body gets to that tries to move its centre a short way, to `wanted`.
    #[inline]
    pub(crate) fn step_towards(&self, from: Vec3, wanted: Vec2, radius: f32) -> Vec3 {
        let mut feet = from;
        for axis in 0..2 {
            let mut moved = feet;
            moved[axis] = wanted[axis];
            let cell = cell_of(moved.truncate());
            // The way can have closed, or the body have dropped, while it already reached into the cell.
            if cell == cell_of(feet.truncate()) {
                feet = moved;
            } else if self.admits(feet, cell) && self.is_over_map(moved.truncate()) {
                feet =
                    moved.with_z(feet.z.max(self.gap_in(cell_of(feet.truncate()), moved).1.floor));
            }
        }
        feet.z = feet.z.max(self.gap_in(cell_of(feet.truncate()), feet).1.floor);
        let end = self.keep_out(feet, radius).extend(feet.z);
        // Stairs may climb too near to their own ceiling.
        let (_, gap) = self.gap_in(cell_of(end.truncate()), end);
        if gap.floor > from.z && gap.floor + BODY_HEIGHT > gap.ceiling { from } else { end }
    }

    /// Pushes a body out of the cells beside its own that have no room for it. Leaving those cannot
    /// push it into any other.
    #[inline]
    pub fn keep_out(&self, feet: Vec3, radius: f32) -> Vec2 {
        let (mut centre, corner) = (feet.truncate(), Corner::nearest(feet.truncate()));
        let clear = corner.point - corner.side.as_vec2() * radius;
        let reaches = (centre - corner.point).abs().cmplt(Vec2::splat(radius));
        let [across_x, across_y, diagonal] = corner.neighbours();
        let wall_x = reaches.x && !self.admits(feet, across_x);
        let wall_y = reaches.y && !self.admits(feet, across_y);
        if wall_x {
            centre.x = clear.x;
        }
        if wall_y {
            centre.y = clear.y;
        }
        if reaches.all() && !wall_x && !wall_y && !self.admits(feet, diagonal) {
            let (away, distance) = (centre - corner.point).normalize_and_length();
            if distance < radius {
                centre = if distance > 0.0 { corner.point + away * radius } else { clear };
            }
        }
        centre
    }

    /// Stands a body on the floor of the place that holds `pose`, clear of its walls. `None` if that
    /// place has no room for a body.
    pub fn stand(&self, pose: Pose, radius: f32) -> Option<Pose> {
        let point = pose.position.extend(pose.height);
        if !point.is_finite() || !self.is_over_map(pose.position) {
            return None;
        }
        let feet = point.with_z(self.floor_under(point));
        Walker::MOVING.footing(self, cell_of(pose.position), pose.position, feet.z)?;
        let position = self.keep_out(feet, radius);
        let height = self.footroom(position.extend(feet.z), radius).floor;
        Some(Pose { position, height, ..pose })
    }
}
