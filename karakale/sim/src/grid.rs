//! The map as it stands now. All of it follows from the level and its secrets' progress.

use karakale_content::{CellKind, Config, Id, Key, Level, LevelSizes, SecretPlan, Texture};
use tilecast_core::{IVec2, Vec2, ivec2};

use crate::secret::SECRET_TRAVEL;
use crate::space::SIDES;
use crate::{Door, Secret, cell_of, centre_of};

/// A cell whose centre is nearer than this to a prop's edge is awkward to walk through.
const CLUTTER_MARGIN: f32 = 0.3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tile {
    Floor,
    Wall(Id<Texture>),
    Door(u16),
    /// A push-wall stands here, or is on its way.
    Secret(u16),
}

pub(crate) struct DoorShape {
    /// The axis of the way through.
    pub axis: usize,
    pub is_gate: bool,
    pub texture: Id<Texture>,
}

pub(crate) struct SecretShape {
    pub plan: SecretPlan,
    pub texture: Id<Texture>,
}

pub(crate) struct Grid {
    pub size: IVec2,
    pub tiles: Vec<Tile>,
    pub cluttered: Vec<bool>,
    pub doors: Vec<DoorShape>,
    pub secrets: Vec<SecretShape>,
    pub door_frame: Id<Texture>,
}

impl Grid {
    pub fn with_capacity(sizes: LevelSizes, config: &Config) -> Self {
        Self {
            size: IVec2::ZERO,
            tiles: Vec::with_capacity(sizes.cells),
            cluttered: Vec::with_capacity(sizes.cells),
            doors: Vec::with_capacity(sizes.doors),
            secrets: Vec::with_capacity(sizes.secrets),
            door_frame: config.fixtures.door_frame,
        }
    }

    /// Lays out a level, but for its secrets: see [`Self::place_secrets`].
    pub fn build(&mut self, level: &Level, config: &Config) {
        self.size = ivec2(level.map.rows as i32, level.map.columns as i32);
        self.tiles.clear();
        self.tiles.extend(level.map.cells.iter().map(|cell| match cell.kind {
            CellKind::Floor => Tile::Floor,
            CellKind::Wall(texture) => Tile::Wall(texture),
            CellKind::Door(index) => Tile::Door(index),
        }));

        self.doors.clear();
        self.doors.extend(level.doors.iter().map(|plan| DoorShape {
            axis: usize::from(plan.passage.x == 0),
            is_gate: plan.gate.is_some(),
            texture: match (plan.gate, plan.lock) {
                (Some(gate), _) => gate.texture,
                (None, None) => config.fixtures.door,
                (None, Some(Key::Gold)) => config.fixtures.gold_door,
                (None, Some(Key::Silver)) => config.fixtures.silver_door,
            },
        }));

        self.secrets.clear();
        for &plan in &level.secrets {
            let texture = match self.tile(plan.cell) {
                Tile::Wall(texture) => texture,
                _ => self.door_frame,
            };
            self.secrets.push(SecretShape { plan, texture });
        }

        self.cluttered.clear();
        self.cluttered.resize(self.tiles.len(), false);
        for prop in &level.props {
            let radius = config.props[prop.kind].radius;
            if radius > 0.0 {
                self.clutter(prop.position, radius + CLUTTER_MARGIN);
            }
        }
    }

    fn clutter(&mut self, centre: Vec2, reach: f32) {
        for cell in self.cells_near(centre, reach) {
            if centre_of(cell).distance(centre) < reach {
                let index = self.index_inside(cell);
                self.cluttered[index] = true;
            }
        }
    }

    /// Marks the cells that each push-wall holds. Tracks may cross, so all are cleared first.
    pub fn place_secrets(&mut self, secrets: &[Secret]) {
        for index in 0..secrets.len() {
            self.mark_track(index, 0..=SECRET_TRAVEL, Tile::Floor);
        }
        for (index, secret) in secrets.iter().enumerate() {
            self.mark_track(index, secret.held_steps(), Tile::Secret(index as u16));
        }
    }

    fn mark_track(&mut self, secret: usize, steps: impl Iterator<Item = i32>, tile: Tile) {
        let plan = self.secrets[secret].plan;
        for step in steps {
            if let Some(index) = self.index(plan.cell + plan.direction * step) {
                self.tiles[index] = tile;
            }
        }
    }

    #[inline]
    pub fn index(&self, cell: IVec2) -> Option<usize> {
        let inside = (cell.x as u32) < self.size.x as u32 && (cell.y as u32) < self.size.y as u32;
        inside.then(|| self.index_inside(cell))
    }

    #[inline]
    pub fn index_inside(&self, cell: IVec2) -> usize {
        (cell.x * self.size.y + cell.y) as usize
    }

    /// Outside the map, all is wall.
    #[inline]
    pub fn tile(&self, cell: IVec2) -> Tile {
        self.index(cell).map_or(Tile::Wall(self.door_frame), |index| self.tiles[index])
    }

    /// The map's cells under the square that reaches `reach` from `centre`.
    fn cells_near(&self, centre: Vec2, reach: f32) -> impl Iterator<Item = IVec2> + use<> {
        let low = cell_of(centre - reach).max(IVec2::ZERO);
        let high = cell_of(centre + reach).min(self.size - 1);
        (low.x..=high.x).flat_map(move |x| (low.y..=high.y).map(move |y| ivec2(x, y)))
    }
}

/// Walls, doors and push-walls: all that stops a ray, and all but bodies that stops a step.
#[derive(Clone, Copy)]
pub struct Terrain<'a> {
    pub(crate) grid: &'a Grid,
    pub(crate) doors: &'a [Door],
    pub(crate) secrets: &'a [Secret],
}

impl Terrain<'_> {
    /// Rows and columns.
    pub fn size(&self) -> IVec2 {
        self.grid.size
    }

    /// Outside the map, all is wall.
    #[inline]
    pub fn tile(&self, cell: IVec2) -> Tile {
        self.grid.tile(cell)
    }

    /// Whether bodies are kept out of the cell now.
    #[inline]
    pub fn is_solid(&self, cell: IVec2) -> bool {
        match self.tile(cell) {
            Tile::Floor => false,
            Tile::Door(door) => !self.doors[usize::from(door)].is_passable(),
            Tile::Wall(_) | Tile::Secret(_) => true,
        }
    }

    /// Whether a door is a gate that still awaits its signal.
    #[inline]
    pub fn is_barred(&self, door: u16) -> bool {
        self.grid.doors[usize::from(door)].is_gate && !self.doors[usize::from(door)].is_opening()
    }

    /// Whether anyone may go through a door.
    #[inline]
    pub fn is_unlocked(&self, door: u16) -> bool {
        self.doors[usize::from(door)].lock.is_none() && !self.is_barred(door)
    }

    /// The cell that routes to and from a point use: its own, or if a prop stands there, the one
    /// on the point's side of the prop.
    pub fn open_cell_at(&self, point: Vec2) -> IVec2 {
        let cell = cell_of(point);
        if !self.is_cluttered(cell) {
            return cell;
        }
        let is_open = |side: &IVec2| {
            self.tile(cell + *side) == Tile::Floor && !self.is_cluttered(cell + *side)
        };
        let lean = |side: &IVec2| side.as_vec2().dot(point - centre_of(cell));
        let sides = SIDES.into_iter().filter(is_open);
        cell + sides.max_by(|a, b| lean(a).total_cmp(&lean(b))).unwrap_or_default()
    }

    /// Whether a solid prop stands at or near the cell's centre.
    pub fn is_cluttered(&self, cell: IVec2) -> bool {
        self.grid.index(cell).is_some_and(|index| self.grid.cluttered[index])
    }
}
