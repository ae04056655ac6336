//! The map as it stands now. All of it follows from the level, its secrets, its movers and its props.

use karakale_content::{
    CellKind, Config, Grid, Heights, Id, Key, Layer, Level, LevelSizes, Link, Passage, Place,
    PlaceGrid, SecretPlan, Texture, Walkable, Walker, cells_between,
};
use tilecast_core::{IVec2, Vec2};

use crate::bodies::Body;
use crate::cover::Cover;
use crate::moving_cells::MovingCells;
use crate::navigation::Landmarks;
use crate::secret::SECRET_TRAVEL;
use crate::{Door, Mover, Secret, cell_of, centre_of};

/// A cell whose centre is nearer than this to a prop's edge is awkward to walk through.
const PROP_MARGIN: f32 = 0.3;

/// Above any level, and any jump from it.
pub(crate) const SKY_HEIGHT: f32 = 2.0 * karakale_content::limits::MAX_HEIGHT;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tile {
    Floor,
    Wall,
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

/// The level's map, laid out for rays and routes.
pub(crate) struct TileMap {
    pub tiles: Grid<Tile>,
    pub heights: Grid<Heights>,
    /// How many props stand at or near the middle of each place.
    pub has_prop: PlaceGrid<u16>,
    pub cover: Cover,
    pub movers: MovingCells,
    /// Nothing is ever higher than this, so a shot that rises past it is lost.
    pub sky: f32,
    pub landmarks: Landmarks,
    pub doors: Vec<DoorShape>,
    pub secrets: Vec<SecretPlan>,
}

impl TileMap {
    pub fn with_capacity(sizes: LevelSizes) -> Self {
        Self {
            tiles: Grid::with_capacity(sizes.cells),
            heights: Grid::with_capacity(sizes.cells),
            has_prop: Grid::with_capacity(sizes.cells),
            cover: Cover::with_capacity(sizes),
            movers: MovingCells::with_capacity(sizes),
            sky: 0.0,
            landmarks: Landmarks::with_capacity(sizes),
            doors: Vec::with_capacity(sizes.doors),
            secrets: Vec::with_capacity(sizes.secrets),
        }
    }

    /// Lays out a level. [`Self::place_secrets`] then adds its push-walls.
    pub fn build(&mut self, level: &Level, config: &Config) {
        self.tiles.reset_from(&level.map, |cell| match cell.kind {
            CellKind::Floor | CellKind::Grate(_) => Tile::Floor,
            CellKind::Wall => Tile::Wall,
            CellKind::Door(index) => Tile::Door(index),
        });
        self.heights.reset_from(&level.map, |cell| cell.heights);
        self.cover.reset(level);
        self.movers.build(level);
        self.sky = if is_one_storey(level, config) { 1.0 } else { SKY_HEIGHT };

        self.landmarks.build(level);

        self.doors.clear();
        self.doors.extend(level.doors.iter().map(|plan| DoorShape {
            axis: usize::from(plan.passage.x == 0),
            is_gate: plan.gate.is_some(),
            texture: match (plan.gate, plan.lock) {
                (Some(gate), _) => gate.texture,
                (None, None) => config.fixtures.door,
                (None, Some(Key::Gold)) => config.fixtures.gold_door,
                (None, Some(Key::Silver)) => config.fixtures.silver_door,
                (None, Some(Key::Bronze)) => config.fixtures.bronze_door,
            },
        }));

        self.secrets.clone_from(&level.secrets);

        self.has_prop.reset(level.map.size(), [0; 2]);
    }

    /// Counts a prop in, with a `change` of 1, or out.
    pub fn count_prop(&mut self, prop: Option<Body>, change: i16) {
        let Some(Body { position: centre, radius, feet, .. }) = prop else { return };
        let reach = radius + PROP_MARGIN;
        for cell in cells_between(cell_of(centre - reach), cell_of(centre + reach)) {
            let Some(heights) = self.heights.get(cell) else { continue };
            // A cell that moves counts it in both layers, so that it is counted out where it was counted in.
            let is_in = |layer: &Layer| {
                *layer == heights.layer_at(feet) || self.movers.mover_at(cell).is_some()
            };
            for layer in Layer::ALL.into_iter().filter(is_in) {
                if centre_of(cell).distance(centre) < reach {
                    let props = &mut self.has_prop[Place { cell, layer }];
                    *props = props.wrapping_add_signed(change);
                }
            }
        }
    }

    /// Gives a mover's cells the heights that it has them at.
    pub fn place_mover(&mut self, index: usize, mover: &Mover) {
        self.movers.place(index, mover, &mut self.heights);
    }

    pub fn place_movers(&mut self, movers: &[Mover]) {
        movers.iter().enumerate().for_each(|(index, mover)| self.place_mover(index, mover));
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
        let plan = self.secrets[secret];
        for step in steps {
            if let Some(marked) = self.tiles.get_mut(plan.cell + plan.direction * step) {
                *marked = tile;
            }
        }
    }

    /// Outside the map, all is wall.
    #[inline]
    pub fn tile(&self, cell: IVec2) -> Tile {
        self.tiles.get(cell).copied().unwrap_or(Tile::Wall)
    }
}

/// Whether all floors are at 0, all walls and ceilings at 1, and nobody can leave the ground.
fn is_one_storey(level: &Level, config: &Config) -> bool {
    let is_flat = |cell: &karakale_content::Cell| {
        let Heights { ground, top, has_top, stairs, .. } = cell.heights;
        (ground == 0.0 || (ground == 1.0 && cell.kind == CellKind::Wall))
            && (top == 1.0 || !cell.heights.has_slab())
            && !has_top
            && stairs.is_none()
    };
    config.player.jump_height == 0.0
        && config.player.blast_lift == 0.0
        && level.movers.is_empty()
        && level.floor_effects.is_empty()
        && level.movers.is_empty()
        && level.map.values().iter().all(is_flat)
}

/// Walls, doors and push-walls: all that stops a ray, and all but bodies that stops a step.
#[derive(Clone, Copy)]
pub struct Terrain<'a> {
    pub(crate) grid: &'a TileMap,
    pub(crate) doors: &'a [Door],
    pub(crate) secrets: &'a [Secret],
}

impl Terrain<'_> {
    /// The number of rows and the number of columns.
    pub fn size(&self) -> IVec2 {
        self.grid.tiles.size()
    }

    pub fn is_over_map(&self, point: Vec2) -> bool {
        point.min_element() >= 0.0 && self.grid.tiles.contains(cell_of(point))
    }

    /// Outside the map, all is wall.
    #[inline]
    pub fn tile(&self, cell: IVec2) -> Tile {
        self.grid.tile(cell)
    }

    /// A cell's ground and slab as they stand now. Outside the map is a wall without end.
    #[inline]
    pub fn heights(&self, cell: IVec2) -> Heights {
        self.grid.heights.get(cell).copied().unwrap_or(Heights::open(f32::MAX))
    }

    /// Like [`Self::heights`], `alpha` of the way from the last tick to this one.
    #[inline]
    pub fn drawn_heights(&self, cell: IVec2, alpha: f32) -> Heights {
        self.grid.movers.drawn(cell, alpha).unwrap_or_else(|| self.heights(cell))
    }

    /// Whether play can alter a cell's heights.
    #[inline]
    pub fn can_change(&self, cell: IVec2) -> bool {
        self.mover_at(cell).is_some()
    }

    /// The mover that a cell is a part of, by its place in the level's list.
    #[inline]
    pub fn mover_at(&self, cell: IVec2) -> Option<u16> {
        self.grid.movers.mover_at(cell)
    }

    /// Whether bodies are kept off the cell's ground now.
    #[inline]
    pub fn is_solid(&self, cell: IVec2) -> bool {
        !Walker::MOVING.can_enter(self, Place::ground(cell))
    }

    /// Whether a door is a gate that still awaits its signal.
    #[inline]
    pub fn is_barred(&self, door: u16) -> bool {
        self.grid.doors[usize::from(door)].is_gate
            && !self.doors[usize::from(door)].is_open_or_opening()
    }
}

impl Walkable for Terrain<'_> {
    #[inline(always)]
    fn passage(&self, place: Place) -> Passage {
        match self.tile(place.cell) {
            Tile::Floor if self.grate_in(place.cell).is_some_and(|it| it.layer == place.layer) => {
                Passage::Wall
            }
            Tile::Floor => Passage::Floor,
            Tile::Door(_) | Tile::Secret(_) if place.layer == Layer::Top => Passage::Floor,
            Tile::Wall | Tile::Secret(_) => Passage::Wall,
            Tile::Door(index) => {
                let door = &self.doors[usize::from(index)];
                let is_barred = self.is_barred(index);
                Passage::Door { is_open: door.is_passable(), lock: door.lock, is_barred }
            }
        }
    }

    #[inline]
    fn heights(&self, cell: IVec2) -> Heights {
        Terrain::heights(self, cell)
    }

    #[inline]
    fn stops(&self, cell: IVec2) -> Option<[Heights; 2]> {
        self.coming_stops(cell)
    }

    #[inline]
    fn is_harmful(&self, place: Place) -> bool {
        self.floor_hurts(place) || (place.layer == Layer::Ground && self.crushes(place.cell))
    }

    #[inline]
    fn link(&self, place: Place) -> Option<Link> {
        self.link_in(place)
    }

    #[inline]
    fn has_prop(&self, place: Place) -> bool {
        self.grid.has_prop.at(place).is_some_and(|props| *props > 0)
    }
}
