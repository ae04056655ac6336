//! Where a player's body can get to: a flood over points a quarter of a cell apart, which is fine
//! enough to tell a prop that plugs a corridor from one that can be walked round.

use tilecast_core::{IVec2, Vec2};

use super::grid::SIDES;

const POINTS_PER_CELL: i32 = 4;

pub fn middle(cell: IVec2) -> Vec2 {
    cell.as_vec2() + 0.5
}

pub fn distance_to_cell(position: Vec2, cell: IVec2) -> f32 {
    let corner = cell.as_vec2();
    position.distance(position.clamp(corner, corner + Vec2::ONE))
}

#[derive(Clone)]
pub struct Walk {
    size: IVec2,
    radius: f32,
    /// The points that a solid cell keeps a body from, counted from the cell's corner.
    cell_shadow: Vec<IVec2>,
    /// How many things keep a body from each point.
    blockers: Vec<u16>,
    reached: Vec<bool>,
    /// Reached points that may have free neighbours.
    frontier: Vec<IVec2>,
}

impl Walk {
    pub fn new(rows: usize, columns: usize, radius: f32) -> Self {
        let size = IVec2::new(rows as i32, columns as i32) * POINTS_PER_CELL + IVec2::ONE;
        let cell_shadow = points_near(Vec2::splat(0.5), 2.0)
            .filter(|&point| distance_to_cell(position(point), IVec2::ZERO) < radius)
            .collect();
        let count = size.element_product() as usize;
        let (blockers, reached) = (vec![0; count], vec![false; count]);
        Self { size, radius, cell_shadow, blockers, reached, frontier: Vec::new() }
    }

    fn index(&self, point: IVec2) -> Option<usize> {
        let is_inside = point.cmpge(IVec2::ZERO).all() && point.cmplt(self.size).all();
        is_inside.then(|| (point.x * self.size.y + point.y) as usize)
    }

    fn is_reached(&self, point: IVec2) -> bool {
        self.index(point).is_some_and(|index| self.reached[index])
    }

    fn block(&mut self, point: IVec2) {
        if let Some(index) = self.index(point) {
            self.blockers[index] += 1;
        }
    }

    pub fn block_cell(&mut self, cell: IVec2) {
        for offset in 0..self.cell_shadow.len() {
            self.block(cell * POINTS_PER_CELL + self.cell_shadow[offset]);
        }
    }

    pub fn block_circle(&mut self, centre: Vec2, radius: f32) {
        points_near(centre, radius + self.radius).for_each(|point| self.block(point));
    }

    /// Undoes [`Self::block_cell`].
    pub fn open_cell(&mut self, cell: IVec2) {
        for &offset in &self.cell_shadow {
            let point = cell * POINTS_PER_CELL + offset;
            let Some(index) = self.index(point) else { continue };
            self.blockers[index] -= 1;
            let beside = SIDES.map(|side| point + side).into_iter().find(|&by| self.is_reached(by));
            self.frontier.extend(beside);
        }
    }

    /// Forgets where it has been.
    pub fn start_at(&mut self, start: Vec2) {
        self.reached.fill(false);
        self.frontier.clear();
        points_near(start, 0.36).for_each(|point| self.visit(point));
    }

    fn visit(&mut self, point: IVec2) {
        if let Some(index) = self.index(point)
            && self.blockers[index] == 0
            && !self.reached[index]
        {
            self.reached[index] = true;
            self.frontier.push(point);
        }
    }

    pub fn flood(&mut self) {
        while let Some(point) = self.frontier.pop() {
            SIDES.into_iter().for_each(|side| self.visit(point + side));
        }
    }

    /// Whether a body can come close enough to touch what lies at `target`.
    pub fn touches(&self, target: Vec2) -> bool {
        points_near(target, 0.51).any(|point| self.is_reached(point))
    }

    /// Whether a body can stand before one face of a wall.
    pub fn faces(&self, wall: IVec2, normal: IVec2) -> bool {
        self.touches(middle(wall + normal))
    }
}

fn position(point: IVec2) -> Vec2 {
    point.as_vec2() / POINTS_PER_CELL as f32
}

fn points_near(centre: Vec2, distance: f32) -> impl Iterator<Item = IVec2> {
    let low = ((centre - distance) * POINTS_PER_CELL as f32).ceil().as_ivec2();
    let high = ((centre + distance) * POINTS_PER_CELL as f32).floor().as_ivec2();
    (low.x..=high.x)
        .flat_map(move |x| (low.y..=high.y).map(move |y| IVec2::new(x, y)))
        .filter(move |&point| position(point).distance(centre) < distance)
}
