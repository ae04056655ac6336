//! A level as its author wrote it, before any check.

use tilecast_core::{Angle, IVec2, Vec2};

use super::drawing::Ground;
use super::floor_effects::FloorDrafts;
use super::movers::MoverDraft;
use super::wiring::SwitchDraft;
use crate::diagnostics::Place;
use crate::{
    Atmosphere, Condition, EnemyType, Id, Layer, Level, Map, MoverPlan, Music, Objective, Page,
    PickupType, Plate, Presence, PropType, Signal, Switch, Table, Texture,
};

/// Where a thing is in the level, and where it was written.
#[derive(Clone, Copy)]
pub struct Spot<'a> {
    pub position: Vec2,
    pub layer: Layer,
    pub place: Place<'a>,
}

impl Spot<'_> {
    pub fn cell(self) -> IVec2 {
        self.position.floor().as_ivec2()
    }

    /// The height of the floor here.
    pub(super) fn height(self, map: &Map) -> f32 {
        let offset = self.position - self.position.floor();
        map.get(self.cell()).map_or(0.0, |cell| cell.heights.floor(self.layer, offset))
    }

    /// The start of a sentence about the thing here.
    pub(super) fn describe(self, what: &str) -> String {
        format!("the {what} at row {}, column {}", self.cell().x, self.cell().y)
    }
}

#[derive(Clone, Copy)]
pub struct EnemyDraft {
    pub kind: Id<EnemyType>,
    pub facing: Angle,
    pub patrol_radius: f32,
    pub target: bool,
    pub awaits: Option<Id<Signal>>,
    pub arrives: bool,
    pub signal: Option<Id<Signal>>,
    pub presence: Presence,
}

#[derive(Clone, Copy)]
pub struct PickupDraft {
    pub kind: Id<PickupType>,
    pub presence: Presence,
}

/// See [`PropPlan`](crate::PropPlan).
#[derive(Clone, Copy)]
pub struct PropDraft {
    pub kind: Id<PropType>,
    pub lit: Option<Condition>,
    pub signal: Option<Id<Signal>>,
    pub presence: Presence,
}

#[derive(Clone)]
pub struct NoteDraft {
    /// Zero if the author left it to the wall.
    pub normal: IVec2,
    pub page: Page,
}

/// A level as it was written, from its lists and its map together.
pub struct Draft<'a> {
    pub place: Place<'a>,
    /// Something could not be read and has been reported, so nothing is blamed for being missing.
    pub is_partial: bool,
    pub title: String,
    pub briefing: String,
    pub debrief: String,
    pub par_seconds: Option<u32>,
    pub music: Option<Id<Music>>,
    pub floor: Id<Texture>,
    pub ceiling: Option<Id<Texture>>,
    pub atmosphere: Atmosphere,
    pub starts: Vec<(Spot<'a>, Angle)>,
    pub spawns: Vec<(Spot<'a>, Angle)>,
    pub enemies: Vec<(Spot<'a>, EnemyDraft)>,
    pub pickups: Vec<(Spot<'a>, PickupDraft)>,
    pub props: Vec<(Spot<'a>, PropDraft)>,
    pub secrets: Vec<(Spot<'a>, IVec2)>,
    pub notes: Vec<(Spot<'a>, NoteDraft)>,
    pub objectives: Vec<(Place<'a>, Objective)>,
    pub signals: Table<Signal>,
    pub floors: FloorDrafts<'a>,
    pub tripwires: Vec<(Spot<'a>, Id<Signal>)>,
    /// Those that have an entry in the level's `signals`.
    pub described_signals: Vec<(Place<'a>, Id<Signal>)>,
    pub plates: Vec<(Spot<'a>, Plate)>,
    /// They become `switches` once the map's heights are known.
    pub unhung_switches: Vec<(Spot<'a>, SwitchDraft)>,
    pub switches: Vec<(Spot<'a>, Switch)>,
    /// They are joined into `movers` once the map's heights are known.
    pub moving_cells: Vec<(Spot<'a>, MoverDraft)>,
    pub movers: Vec<(Spot<'a>, MoverPlan)>,
    pub secret_exits: Vec<(Spot<'a>, Option<Id<Level>>)>,
}

impl Draft<'_> {
    pub fn usual_ground(&self) -> Ground {
        Ground { floor: Some(self.floor), ceiling: Some(self.ceiling) }
    }
}
