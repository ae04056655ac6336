//! Rays across the map, seen from above: the cells that they cross, and the panels that they meet.

use tilecast_core::{IVec2, Vec2, ivec2, vec2};

use crate::secret::SECRET_TRAVEL;
use crate::{Terrain, Tile, cell_of, centre_of};

/// Doors and push-walls are named by their place in the level's lists.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Surface {
    Wall,
    Door(u16),
    PushWall(u16),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RayHit {
    /// How far the ray went, in multiples of its direction. It is 0 for a ray that starts in a wall.
    pub distance: f32,
    /// The cell that the ray ended in.
    pub cell: IVec2,
    /// Points out of the face, towards the viewer.
    pub normal: IVec2,
    /// Along the face from 0 to just under 1, left to right as the viewer sees it. It moves with a
    /// door's panel and with a push-wall.
    pub u: f32,
    pub surface: Surface,
}

const JUST_UNDER_ONE: f32 = 1.0 - f32::EPSILON;

/// A ray's way through one cell.
#[derive(Clone, Copy)]
pub(crate) struct Crossing {
    pub cell: IVec2,
    /// How far along the ray it enters the cell, and leaves it.
    pub entry: f32,
    pub exit: f32,
    /// The axis along which it enters.
    pub axis: usize,
}

#[derive(Clone, Copy)]
pub(crate) struct Ray {
    origin: Vec2,
    direction: Vec2,
    /// One over each part of the direction. It is finite even for a ray along an axis.
    reciprocal: Vec2,
    /// The sign of each part of the direction: the way that it moves from cell to cell.
    step: IVec2,
}

impl Ray {
    #[inline]
    pub fn new(origin: Vec2, direction: Vec2) -> Self {
        let sign = |part: f32| if part < 0.0 { -1 } else { 1 };
        let step = ivec2(sign(direction.x), sign(direction.y));
        let reciprocal = step.as_vec2() / direction.abs().max(Vec2::splat(1e-30));
        Self { origin, direction, reciprocal, step }
    }

    /// Walks the grid cell by cell (DDA), until it is past `reach`. It does not stop at the map's edge.
    #[inline]
    pub fn crossings(&self, reach: f32) -> impl Iterator<Item = Crossing> + use<> {
        let Self { origin, direction, step, .. } = *self;
        let mut cell = cell_of(origin);
        let mut exits = self.exits(cell.as_vec2());
        // A ray that runs along a grid line never crosses it.
        let never = |part: f32, exit: f32| if part == 0.0 { f32::INFINITY } else { exit };
        exits = vec2(never(direction.x, exits.x), never(direction.y, exits.y));
        let stride = self.reciprocal.abs();
        let (mut entry, mut axis) = (0.0, 0);
        let reach = if origin.is_finite() && direction.is_finite() { reach } else { -1.0 };
        std::iter::from_fn(move || {
            let crossing = Crossing { cell, entry, exit: exits.min_element(), axis };
            if exits.x < exits.y {
                entry = exits.x;
                axis = 0;
                exits.x += stride.x;
                cell.x = cell.x.saturating_add(step.x);
            } else {
                entry = exits.y;
                axis = 1;
                exits.y += stride.y;
                cell.y = cell.y.saturating_add(step.y);
            }
            (crossing.entry <= reach).then_some(crossing)
        })
    }

    /// Where it meets a panel across the middle of a cell, whose way through is along `axis`: how
    /// far along the ray, and how far across the panel from 0 to just under 1.
    #[inline]
    pub fn meet_panel(&self, crossing: Crossing, axis: usize) -> Option<(f32, f32)> {
        let (Crossing { cell, entry, exit, .. }, across) = (crossing, 1 - axis);
        let distance = (centre_of(cell)[axis] - self.origin[axis]) * self.reciprocal[axis];
        let along = self.origin[across] + self.direction[across] * distance - cell[across] as f32;
        // Clamped, so that rounding opens no crack between a panel and its frame.
        (entry..=exit).contains(&distance).then(|| (distance, along.clamp(0.0, JUST_UNDER_ONE)))
    }

    /// The face by which it enters a cell.
    pub fn face(&self, Crossing { cell, entry: distance, axis, .. }: Crossing) -> RayHit {
        let normal = self.normal(axis);
        let u = self.face_u(distance, normal, centre_of(cell));
        RayHit { distance, cell, normal, u, surface: Surface::Wall }
    }

    /// How far along the ray it meets the far sides of the unit square at `corner`.
    #[inline]
    fn exits(&self, corner: Vec2) -> Vec2 {
        (corner + self.step.max(IVec2::ZERO).as_vec2() - self.origin) * self.reciprocal
    }

    /// The normal of a face that is crossed along `axis`.
    #[inline]
    fn normal(&self, axis: usize) -> IVec2 {
        if axis == 0 { ivec2(-self.step.x, 0) } else { ivec2(0, -self.step.y) }
    }

    /// Where the ray is along a face of the unit square at `centre`.
    #[inline]
    fn face_u(&self, distance: f32, normal: IVec2, centre: Vec2) -> f32 {
        let offset = self.origin + self.direction * distance - centre;
        // Unlike `clamp`, these two also get rid of a NaN.
        let along = (offset.dot(normal.as_vec2().perp()) + 0.5).max(0.0);
        along.min(JUST_UNDER_ONE)
    }
}

impl Terrain<'_> {
    /// How far a surface has moved from where the level has it. Marks on it move as much.
    pub fn shift(&self, surface: Surface, alpha: f32) -> Vec2 {
        match surface {
            Surface::Wall => Vec2::ZERO,
            Surface::Door(door) => {
                let door = usize::from(door);
                Vec2::AXES[1 - self.grid.doors[door].axis] * self.doors[door].openness(alpha)
            }
            Surface::PushWall(secret) => {
                let secret = usize::from(secret);
                let cells = self.secrets[secret].progress(alpha) * SECRET_TRAVEL as f32;
                self.grid.secrets[secret].direction.as_vec2() * cells
            }
        }
    }

    /// The first wall, door panel or push-wall on a line across the map, as if each were of any
    /// height. It calls `visit` with each cell up to that one.
    #[inline]
    pub(crate) fn trace(
        &self,
        from: Vec2,
        way: Vec2,
        mut visit: impl FnMut(IVec2),
    ) -> Option<RayHit> {
        if way == Vec2::ZERO {
            return None;
        }
        let ray = Ray::new(from, way);
        for crossing in ray.crossings(1.0) {
            let tile = *self.grid.tiles.get(crossing.cell)?;
            visit(crossing.cell);
            let hit = match tile {
                Tile::Wall => Some(ray.face(crossing)),
                _ => self.meet_fitting(&ray, crossing),
            };
            if let Some(hit) = hit {
                return (hit.distance <= 1.0).then_some(hit);
            }
        }
        None
    }

    /// Where a ray passes the door's panel or the push-wall in a cell.
    #[inline]
    pub(crate) fn meet_fitting(&self, ray: &Ray, crossing: Crossing) -> Option<RayHit> {
        match self.tile(crossing.cell) {
            Tile::Door(door) => self.meet_door(ray, crossing, door),
            Tile::Secret(secret) => self.meet_block(ray, crossing, secret),
            Tile::Floor | Tile::Wall => None,
        }
    }

    fn meet_door(&self, ray: &Ray, crossing: Crossing, door: u16) -> Option<RayHit> {
        let (shape, cell) = (&self.grid.doors[usize::from(door)], crossing.cell);
        let (distance, across) = ray.meet_panel(crossing, shape.axis)?;
        (across >= self.doors[usize::from(door)].openness(1.0)).then(|| {
            let (normal, surface) = (ray.normal(shape.axis), Surface::Door(door));
            let u = ray.face_u(distance, normal, centre_of(cell) + self.shift(surface, 1.0));
            RayHit { distance, cell, normal, u, surface }
        })
    }

    fn meet_block(
        &self,
        ray: &Ray,
        Crossing { cell, entry, exit, .. }: Crossing,
        secret: u16,
    ) -> Option<RayHit> {
        let plan = self.grid.secrets[usize::from(secret)];
        let surface = Surface::PushWall(secret);
        let corner = plan.cell.as_vec2() + self.shift(surface, 1.0);
        let near = (corner - ray.step.min(IVec2::ZERO).as_vec2() - ray.origin) * ray.reciprocal;
        let distance = near.max_element().max(entry);
        // A block that fills the cell is hit whatever the rounding, just as a wall is.
        let fills_cell = corner == cell.as_vec2();
        let crossed = distance <= exit && distance <= ray.exits(corner).min_element();
        (fills_cell || crossed).then(|| {
            let normal = ray.normal(usize::from(near.y > near.x));
            let u = ray.face_u(distance, normal, corner + 0.5);
            RayHit { distance, cell, normal, u, surface }
        })
    }
}
