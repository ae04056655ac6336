//! Where a player's body can get to: a flood fill over points a quarter of a cell apart, which is
//! fine enough to tell a prop that plugs a corridor from one that can be walked round.

use tilecast_core::{IVec2, Vec2, ivec2};

use crate::{Grid, Keys, Passage, SIDES, Walkable, Walker, cells_between, centre_of};

const POINTS_PER_CELL: i32 = 4;

pub fn distance_to_cell(position: Vec2, cell: IVec2) -> f32 {
    let corner = cell.as_vec2();
    position.distance(position.clamp(corner, corner + Vec2::ONE))
}

#[derive(Clone, Copy, PartialEq)]
enum Point {
    Unreached,
    Reached,
    /// A body that stood here would overlap a prop.
    InProp,
}

#[derive(Clone)]
pub struct Reach {
    cells: Grid<Passage>,
    points: Grid<Point>,
    /// The body's radius.
    radius: f32,
    keys: Keys,
    /// Reached points whose neighbours have yet to be tried.
    frontier: Vec<IVec2>,
}

impl Walkable for Reach {
    /// A gap in the border is reported by itself, so the map's edge is no wall here.
    fn passage(&self, cell: IVec2) -> Passage {
        self.cells.get(cell).copied().unwrap_or(Passage::Floor)
    }

    /// Props block points, which is more exact than blocking whole cells.
    fn has_prop(&self, _: IVec2) -> bool {
        false
    }
}

impl Reach {
    pub fn new(cells: Grid<Passage>, radius: f32) -> Self {
        let points = Grid::filled(cells.size() * POINTS_PER_CELL + 1, Point::Unreached);
        Self { cells, points, radius, keys: Keys::NONE, frontier: Vec::new() }
    }

    pub fn add_prop(&mut self, centre: Vec2, radius: f32) {
        for point in points_near(centre, radius + self.radius) {
            if let Some(point) = self.points.get_mut(point) {
                *point = Point::InProp;
            }
        }
    }

    pub fn keys(&self) -> Keys {
        self.keys
    }

    /// The next flood also goes through `doors`, if the keys open them.
    pub fn set_keys(&mut self, keys: Keys, doors: impl Iterator<Item = IVec2>) {
        self.keys = keys;
        doors.for_each(|door| self.retry_round(door));
    }

    /// Changes a cell. What has been reached stays reached.
    pub fn set_passage(&mut self, cell: IVec2, passage: Passage) {
        self.cells[cell] = passage;
        self.retry_round(cell);
    }

    /// Puts the reached points in and beside a cell back on the frontier.
    fn retry_round(&mut self, cell: IVec2) {
        for point in cells_between((cell - 1) * POINTS_PER_CELL, (cell + 2) * POINTS_PER_CELL) {
            if self.is_reached(point) {
                self.frontier.push(point);
            }
        }
    }

    /// Forgets what has been reached, and puts the body at `start`.
    pub fn start_at(&mut self, start: Vec2) {
        let forget =
            |_, &point: &Point| if point == Point::InProp { point } else { Point::Unreached };
        self.points = self.points.map(forget);
        self.frontier.clear();
        points_near(start, 0.36).for_each(|point| self.visit(point, point));
    }

    pub fn flood(&mut self) {
        while let Some(point) = self.frontier.pop() {
            SIDES.into_iter().for_each(|side| self.visit(point, point + side));
        }
    }

    fn visit(&mut self, from: IVec2, to: IVec2) {
        if self.points.get(to) == Some(&Point::Unreached) && self.can_move(from, to) {
            self.points[to] = Point::Reached;
            self.frontier.push(to);
        }
    }

    /// Whether the body can step into every cell that it would overlap at the point `to`. It is
    /// less than a cell wide, so those are at most its own, two beside that, and one at a corner.
    fn can_move(&self, from: IVec2, to: IVec2) -> bool {
        let walker = Walker::with_keys(self.keys);
        let (own, centre) = (cell_at(to), position(to));
        let side = IVec2::select(centre.cmplt(centre_of(own)), IVec2::NEG_ONE, IVec2::ONE);
        let (across_rows, across_columns) = (own + ivec2(side.x, 0), own + ivec2(0, side.y));
        let allows = |from, to| {
            walker.can_step(self, from, to) || distance_to_cell(centre, to) >= self.radius
        };
        allows(cell_at(from), own)
            && allows(own, across_rows)
            && allows(own, across_columns)
            && allows(across_rows, own + side)
    }

    fn is_reached(&self, point: IVec2) -> bool {
        self.points.get(point) == Some(&Point::Reached)
    }

    /// Whether a body can come close enough to touch what lies at `target`.
    pub fn touches(&self, target: Vec2) -> bool {
        points_near(target, 0.51).any(|point| self.is_reached(point))
    }

    /// Whether a body can stand before one face of a wall.
    pub fn faces(&self, wall: IVec2, normal: IVec2) -> bool {
        self.touches(centre_of(wall + normal))
    }
}

fn position(point: IVec2) -> Vec2 {
    point.as_vec2() / POINTS_PER_CELL as f32
}

fn cell_at(point: IVec2) -> IVec2 {
    point / POINTS_PER_CELL
}

fn points_near(centre: Vec2, distance: f32) -> impl Iterator<Item = IVec2> {
    let low = ((centre - distance) * POINTS_PER_CELL as f32).ceil().as_ivec2();
    let high = ((centre + distance) * POINTS_PER_CELL as f32).floor().as_ivec2();
    cells_between(low, high).filter(move |&point| position(point).distance(centre) < distance)
}
