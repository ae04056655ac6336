//! A level as it stands before play.

use tilecast_core::{Angle, IVec2, Vec2};

use crate::{
    Color, Condition, EnemyType, FloorEffects, GrateMask, Grid, Heights, Id, Key, Layer, MoverPlan,
    Music, Page, PickupType, Plate, Presence, PropPlan, PropType, Signal, Sky, Switch, Table,
    Texture,
};

#[derive(Clone, Debug)]
pub struct Level {
    pub title: String,
    pub briefing: String,
    pub debrief: String,
    /// The time to beat.
    pub par_seconds: Option<u32>,
    pub music: Option<Id<Music>>,
    pub map: Map,
    pub atmosphere: Atmosphere,
    pub start: Pose,
    /// Where players appear in a match. There is always at least one.
    pub spawns: Vec<Pose>,
    pub doors: Vec<DoorPlan>,
    pub grates: Vec<GratePlan>,
    pub floor_effects: FloorEffects,
    pub secrets: Vec<SecretPlan>,
    /// With none, the level ends when its objectives are met, or if it has none of those either,
    /// with its last enemy.
    pub exit: Option<IVec2>,
    pub secret_exits: Vec<SecretExit>,
    pub enemies: Vec<EnemyPlan>,
    pub pickups: Vec<Placed<PickupType>>,
    /// Those that never change.
    pub props: Vec<Placed<PropType>>,
    pub dynamic_props: Vec<PropPlan>,
    pub movers: Vec<MoverPlan>,
    pub switches: Vec<Switch>,
    /// Sorted by row, column and layer.
    pub plates: Vec<Plate>,
    pub objectives: Vec<Objective>,
    pub notes: Vec<Note>,
    pub signals: Table<Signal>,
    /// Sorted by row, column and layer.
    pub tripwires: Vec<Tripwire>,
    pub sizes: LevelSizes,
}

impl Level {
    /// Whether the level cannot end until this is done.
    pub fn requires(&self, goal: Goal) -> bool {
        let is_implied = goal == Goal::KillAll && self.exit.is_none() && self.objectives.is_empty();
        is_implied || self.objectives.iter().any(|objective| objective.goal == goal)
    }

    pub fn plate_at(&self, cell: IVec2, layer: Layer) -> Option<&Plate> {
        let key = |it: &Plate| (it.cell.to_array(), it.layer);
        self.plates.get(self.plates.binary_search_by_key(&(cell.to_array(), layer), key).ok()?)
    }

    pub fn tripwire_at(&self, cell: IVec2, layer: Layer) -> Option<Id<Signal>> {
        let key = |it: &Tripwire| (it.cell.to_array(), it.layer);
        let found = self.tripwires.binary_search_by_key(&(cell.to_array(), layer), key);
        found.ok().map(|index| self.tripwires[index].signal)
    }
}

/// A level's cells. The border is all walls, and one with a `top` is a [`CellKind::Floor`].
pub type Map = Grid<Cell>;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cell {
    pub kind: CellKind,
    /// For a push-wall's cell, as they are once it has slid away.
    pub heights: Heights,
    /// The upper face of the ground.
    pub floor: Id<Texture>,
    /// The slab's underside. `None` is open sky.
    pub ceiling: Option<Id<Texture>>,
    /// The slab's upper face.
    pub roof: Id<Texture>,
    /// The upright faces of the ground, the wall or the push-wall.
    pub sides: Facade,
    pub slab_sides: Facade,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum CellKind {
    /// A wall with a `top` is one of these, with high ground.
    Floor,
    /// It stops bodies at any height. A push-wall starts as one.
    Wall,
    /// The number is an index into [`Level::doors`].
    Door(u16),
    /// The number is an index into [`Level::grates`].
    Grate(u16),
}

/// The textures of an upright face. Each is one cell tall.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Facade {
    /// Repeats upwards from height 0.
    pub main: Id<Texture>,
    /// Stands on the floor in front of the face, over the other two. An exit's switch is one.
    pub base: Option<Id<Texture>>,
    /// Which floor of the cell in front that is.
    pub base_layer: Layer,
    /// Hangs from the upper edge.
    pub cornice: Option<Id<Texture>>,
}

impl Facade {
    pub const fn plain(main: Id<Texture>) -> Self {
        Self { main, base: None, base_layer: Layer::Ground, cornice: None }
    }
}

#[derive(Clone, Debug)]
pub struct Atmosphere {
    /// The light where no lamp reaches.
    pub ambient: Color,
    /// Added under open sky.
    pub sky_light: Color,
    pub sun: Option<Sun>,
    pub sky: Id<Sky>,
    pub fog_color: Color,
    /// Where the fog has taken half of a wall's colour.
    pub fog_distance: f32,
}

/// The sun or the moon: light from one direction, which throws shadows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sun {
    pub color: Color,
    /// Towards it across the map, of length 1.
    pub direction: Vec2,
    /// How far a ray towards it rises in one cell.
    pub slope: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pose {
    pub position: Vec2,
    /// Of the feet.
    pub height: f32,
    pub facing: Angle,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DoorPlan {
    pub cell: IVec2,
    /// The way through: `(1, 0)` or `(0, 1)`.
    pub passage: IVec2,
    pub lock: Option<Key>,
    pub gate: Option<Gate>,
}

/// A panel with holes across the middle of a cell. Bodies keep out of that layer of the cell.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GratePlan {
    pub cell: IVec2,
    /// The way to look through it: `(1, 0)` or `(0, 1)`.
    pub passage: IVec2,
    pub layer: Layer,
    /// The height of its lower edge, from which its picture repeats upwards.
    pub foot: f32,
    /// The height of its upper edge.
    pub head: f32,
    pub texture: Id<Texture>,
    /// Its picture's left is at the lower row or column, from whichever side it is seen.
    pub mask: GrateMask,
}

/// A door that follows a signal.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Gate {
    pub awaits: Id<Signal>,
    /// The signal shuts it, and does not open it.
    pub starts_open: bool,
    pub texture: Id<Texture>,
}

impl Gate {
    pub fn opens_while(self) -> Condition {
        Condition { signal: self.awaits, is_on: !self.starts_open }
    }
}

/// An exit that leads to a level of its own.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SecretExit {
    pub cell: IVec2,
    /// `None` if the content lacks that level. It then works as the usual exit does.
    pub level: Option<Id<Level>>,
}

/// A cell that sends a signal when a player steps on it, or takes what lies on it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tripwire {
    pub cell: IVec2,
    pub layer: Layer,
    pub signal: Id<Signal>,
}

/// A wall that slides two cells when it is pushed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SecretPlan {
    pub cell: IVec2,
    pub direction: IVec2,
}

#[derive(Clone, Copy, Debug)]
pub struct EnemyPlan {
    pub kind: Id<EnemyType>,
    pub pose: Pose,
    /// How far from its post it walks, in cells. With 0 it stands guard.
    pub patrol_radius: f32,
    /// It must die for [`Goal::KillTargets`].
    pub target: bool,
    /// It sleeps until this is sent.
    pub awaits: Option<Id<Signal>>,
    /// It is not in the level until then.
    pub arrives: bool,
    /// Sent when all who have it are dead.
    pub signal: Option<Id<Signal>>,
    pub presence: Presence,
}

#[derive(Clone, Debug)]
pub struct Placed<T> {
    pub kind: Id<T>,
    pub position: Vec2,
    /// Of the floor that it stands on, or hangs over.
    pub height: f32,
    pub presence: Presence,
}

#[derive(Clone, Debug)]
pub struct Objective {
    pub goal: Goal,
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    KillAll,
    KillTargets,
}

impl Goal {
    pub const ALL: [Self; 2] = [Self::KillAll, Self::KillTargets];
}

/// A page pinned to the face of a wall.
#[derive(Clone, Debug)]
pub struct Note {
    pub cell: IVec2,
    /// Points out of the wall, towards the reader.
    pub normal: IVec2,
    /// Of the floor that the reader stands on.
    pub height: f32,
    pub page: Page,
}

/// How many of each thing a level can ever hold.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct LevelSizes {
    pub rows: usize,
    pub columns: usize,
    pub cells: usize,
    pub doors: usize,
    pub grates: usize,
    pub secrets: usize,
    pub enemies: usize,
    /// Those that are placed, and all that enemies and props could drop.
    pub pickups: usize,
    /// The dynamic ones too.
    pub props: usize,
    pub dynamic_props: usize,
    pub movers: usize,
    pub moving_cells: usize,
    /// 0 if they only spring ambushes, which needs no state.
    pub signals: usize,
    pub notes: usize,
}

impl LevelSizes {
    /// Room for either level.
    pub fn max(self, other: Self) -> Self {
        Self {
            rows: self.rows.max(other.rows),
            columns: self.columns.max(other.columns),
            cells: self.cells.max(other.cells),
            doors: self.doors.max(other.doors),
            grates: self.grates.max(other.grates),
            secrets: self.secrets.max(other.secrets),
            enemies: self.enemies.max(other.enemies),
            pickups: self.pickups.max(other.pickups),
            props: self.props.max(other.props),
            dynamic_props: self.dynamic_props.max(other.dynamic_props),
            movers: self.movers.max(other.movers),
            moving_cells: self.moving_cells.max(other.moving_cells),
            signals: self.signals.max(other.signals),
            notes: self.notes.max(other.notes),
        }
    }
}
