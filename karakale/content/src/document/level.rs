//! `levels/NAME.json`.

use std::ops::RangeInclusive;

use serde_json::{Value as Schema, json};
use tilecast_core::{Angle, IVec2};

use super::floor_effects::FloorEffectDoc;
use super::heights::{FacesDoc, HeightsDoc};
use super::machinery::{MoverDoc, PresenceDoc, SignalDoc, SwitchDoc};
use super::shared::{BRIGHTNESS, HeaderDoc, PageDoc};
use crate::config::Color;
use crate::heights::Layer;
use crate::level::Goal;
use crate::limits::{
    MAX_ENEMIES, MAX_LEGEND, MAX_LINE, MAX_NAME, MAX_NOTES, MAX_OBJECTIVES, MAX_PAGE, MAX_PICKUPS,
    MAX_PROPS, MAX_SECRETS, MAX_SIGNALS, MAX_SPAWNS,
};
use crate::typed_json::EntriesRule::{ByCharacter, ByName};
use crate::typed_json::StringRule::{NameOf, Text, Word};
use crate::typed_json::{
    Cursor, Definitions, Entries, Field, Json, List, Value, choices, documents, up_to,
};

// Wider than any map, so that a thing just outside one is told so.
const CELL: RangeInclusive<i32> = -100_000..=100_000;
const COORDINATE: RangeInclusive<f32> = -100_000.0..=100_000.0;

documents! {
    pub struct LevelDoc {
        header: HeaderDoc;
        static_objects: Field<Json>, named("staticObjects"), original;
        /// The map's file name. It is in ../maps/, or beside this file.
        map: Field<String> [Word], required;
        fog: Field<FogDoc>;
        /// The light where no lamp reaches. 1 shows a texture as it was painted.
        ambient: Field<Color> [BRIGHTNESS] = [0.36, 0.35, 0.4];
        /// Light that is added under open sky.
        sky_light: Field<Color> [BRIGHTNESS] = [0.42, 0.36, 0.36];
        /// The sun or the moon, which throws shadows.
        sun: Field<SunDoc>;
        /// A picture from skies/.
        sky: Field<String> [NameOf("sky")] = "dusk".into();
        /// The title.
        name: Field<String> [Text(MAX_NAME)];
        /// Shown before the level.
        briefing: Field<String> [Text(MAX_PAGE)];
        /// Shown after the level.
        debrief: Field<String> [Text(MAX_PAGE)];
        /// The time to beat, which is shown after the level.
        par_seconds: Field<u32> [1..=36_000];
        /// A piece of music, or `none`. By default it goes with the sky.
        music: Field<String> [NameOf("music")];
        /// The floor of `.` and `0`.
        floor: Field<String> [NameOf("texture")] = "cobble".into();
        /// The ceiling of `.` and `0`: a texture, or `sky` for none.
        ceiling: Field<String> [NameOf("ceiling")];
        /// What the map's characters stand for.
        legend: Field<Entries<SymbolDoc>> [ByCharacter(MAX_LEGEND)];
        /// The texts of signals, and the signals that others send, by name.
        signals: Field<Entries<SignalDoc>> [ByName(MAX_SIGNALS)];
        /// The start, if the map has none.
        player: Field<PoseDoc>;
        /// Entry points in a match.
        spawns: Field<List<PoseDoc>> [up_to(MAX_SPAWNS)];
        /// Further enemies, anywhere in a cell.
        enemies: Field<List<PlacedEnemyDoc>> [up_to(MAX_ENEMIES)];
        /// Further pickups, anywhere in a cell.
        pickups: Field<List<PlacedPickupDoc>> [up_to(MAX_PICKUPS)];
        /// Further props, anywhere in a cell.
        props: Field<List<PlacedPropDoc>> [up_to(MAX_PROPS)];
        /// Walls that slide two cells when pushed.
        secrets: Field<List<SecretDoc>> [up_to(MAX_SECRETS)];
        /// Pages pinned to walls.
        notes: Field<List<PlacedNoteDoc>> [up_to(MAX_NOTES)];
        /// The exit works once all are met.
        objectives: Field<List<ObjectiveDoc>> [up_to(MAX_OBJECTIVES)];
    }

    pub struct SunDoc {
        /// `[red, green, blue]` or `"#rrggbb"`.
        color: Field<Color> [BRIGHTNESS] = [1.0, 0.8, 0.55];
        /// Where it stands in the sky.
        direction: Field<Facing>, required;
        /// In degrees above the horizon.
        elevation: Field<f32> [5.0..=85.0] = 35.0;
    }

    pub struct FogDoc {
        /// `[red, green, blue]` or `"#rrggbb"`.
        color: Field<Color> [0.0..=1.0] = [0.16, 0.13, 0.19];
        /// The distance at which it has taken half of a wall's colour.
        distance: Field<f32> [1.0..=1000.0] = 24.0;
    }

    /// What one character of the map stands for.
    pub struct SymbolDoc {
        /// A wall with this texture.
        wall: Field<String> [NameOf("texture")];
        /// It needs walls on two opposite sides. A gate follows the signal in `awaits` or `until`.
        door: Field<DoorKind>;
        /// With `wall`: it slides two cells when pushed this way.
        secret: Field<Direction>;
        /// With `wall`: a page pinned to it.
        note: Field<NoteDoc>;
        enemy: Field<String> [NameOf("enemy")];
        pickup: Field<String> [NameOf("pickup")];
        prop: Field<String> [NameOf("prop")];
        /// A prop that gives light.
        lamp: Field<String> [NameOf("prop")], ignored_with("prop");
        /// The switch that ends the level. `wall` changes its texture.
        exit: Field<bool>;
        /// With `exit`: the level that this secret exit leads to.
        leads_to: Field<String> [NameOf("level")];
        /// Where the player begins.
        start: Field<bool>;
        /// An entry point in a match.
        spawn: Field<bool>;
        signals: SignalsDoc;
        facing: Field<Facing>;
        /// By default the commonest floor round it.
        floor: Field<String> [NameOf("texture")];
        /// A texture, or `sky`. By default the commonest ceiling round it.
        ceiling: Field<String> [NameOf("ceiling")];
        duty: DutyDoc;
        heights: HeightsDoc;
        effect: FloorEffectDoc;
        mover: MoverDoc;
        switch: SwitchDoc;
        presence: PresenceDoc;
        faces: FacesDoc;
        /// `top` puts the cell's things, grate or tripwire on its ceiling's upper face. For an exit
        /// or a note, that of the cell in front.
        layer: Field<Layer>;
    }
    impl {
        /// In what reads as bare floor, an unknown key may have been meant to make a wall.
        fn is_strict(&self) -> bool {
            !(self.wall.is_given() || self.door.is_given() || self.exit.get() || self.is_occupied())
        }
    }

    pub struct SignalsDoc {
        /// The signal that wakes this enemy, opens this gate, works this mover or lights this lamp.
        awaits: Field<String> [Text(MAX_NAME)];
        /// Like `awaits`, for a gate, mover or lamp that works while the signal is off.
        until: Field<String> [Text(MAX_NAME)];
        /// Sent by this switch, plate or cracked wall; for an enemy, when all with this signal are
        /// dead; or else when a player steps here.
        signal: Field<String> [Text(MAX_NAME)];
        /// Sent when this prop breaks.
        break_signal: Field<String> [Text(MAX_NAME)];
    }

    /// The part that an enemy plays in its level.
    pub struct DutyDoc {
        /// How far the enemy wanders. At 0 it stands guard.
        patrol_radius: Field<f32> [0.0..=64.0] = 0.0;
        /// The enemy must die for a `kill_targets` objective.
        target: Field<bool>;
        /// With `awaits`: the enemy is not in the level until then.
        arrives: Field<bool>;
    }

    pub struct PositionDoc {
        /// Down the map, from 0. The middle of a cell ends in .5.
        row: Field<f32> [COORDINATE], required;
        /// Across the map, from 0. The middle of a cell ends in .5.
        column: Field<f32> [COORDINATE], required;
        facing: Field<Facing>;
        /// `top` stands it on the upper face of the cell's ceiling.
        layer: Field<Layer>;
    }

    /// `row`, `column` and `facing` stand either in this object or in its `position`.
    pub struct PoseDoc {
        inline: PositionDoc, only_with(&["row", "column"]);
        position: Field<PositionDoc>, required, only_without(&["row", "column"]);
    }

    pub struct PlacedEnemyDoc {
        pose: PoseDoc;
        kind: Field<String> [NameOf("enemy")], named("type"), required;
        duty: DutyDoc;
        signals: SignalsDoc;
        presence: PresenceDoc;
    }

    pub struct PlacedPickupDoc {
        kind: Field<String> [NameOf("pickup")], named("type"), required;
        pose: PoseDoc;
        presence: PresenceDoc;
    }

    pub struct PlacedPropDoc {
        kind: Field<String> [NameOf("prop")], named("type"), required;
        pose: PoseDoc;
        signals: SignalsDoc;
        presence: PresenceDoc;
    }

    pub struct WallCellDoc {
        /// The wall's row, from 0.
        row: Field<i32> [CELL], required;
        /// The wall's column, from 0.
        column: Field<i32> [CELL], required;
    }

    pub struct SecretDoc {
        wall: WallCellDoc;
        dx: Field<i32> [-1..=1], original, ignored_with("push");
        dy: Field<i32> [-1..=1], original, ignored_with("push");
        /// The way that it slides.
        push: Field<Direction>;
    }

    pub struct NoteDoc {
        page: PageDoc;
        dx: Field<i32> [-1..=1], original, ignored_with("facing");
        dy: Field<i32> [-1..=1], original, ignored_with("facing");
        /// The side that it hangs on. Needed only if the wall has floor on several sides.
        facing: Field<Direction>;
    }

    pub struct PlacedNoteDoc {
        wall: WallCellDoc;
        note: NoteDoc;
        /// `top` hangs it above the ceiling of the cell in front.
        layer: Field<Layer>;
    }

    pub struct ObjectiveDoc {
        goal: Field<Goal>, named("type"), required;
        /// What players are told.
        text: Field<String> [Text(MAX_LINE)], required;
    }
}

impl SymbolDoc {
    /// Whether anything stands in the cell.
    pub(crate) fn is_occupied(&self) -> bool {
        let things = [&self.enemy, &self.pickup, &self.prop, &self.lamp];
        self.start.get() || self.spawn.get() || things.iter().any(|thing| thing.is_given())
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum DoorKind {
    Plain,
    Gold,
    Silver,
    Bronze,
    Gate,
}

choices!(DoorKind, "door", {
    "plain" => Plain, "gold" => Gold, "silver" => Silver, "bronze" => Bronze, "gate" => Gate,
});

/// North is up the file.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Direction {
    South,
    East,
    North,
    West,
}

choices!(Direction, "direction", {
    "south" => South, "east" => East, "north" => North, "west" => West,
});

impl Direction {
    /// One step this way, in rows and columns.
    pub fn step(self) -> IVec2 {
        [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y][self as usize]
    }
}

/// Each is an eighth of a turn from the one before.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Compass {
    South,
    Southeast,
    East,
    Northeast,
    North,
    Northwest,
    West,
    Southwest,
}

choices!(Compass, "direction", {
    "south" => South, "southeast" => Southeast, "east" => East, "northeast" => Northeast,
    "north" => North, "northwest" => Northwest, "west" => West, "southwest" => Southwest,
});

/// The way that a body looks.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Facing {
    Compass(Compass),
    Radians(f32),
}

impl Facing {
    const RADIANS: RangeInclusive<f32> = -1000.0..=1000.0;

    pub fn angle(self) -> Angle {
        match self {
            Self::Compass(point) => Angle((point as u16) << 13),
            Self::Radians(radians) => Angle::from_radians(radians),
        }
    }
}

impl Default for Facing {
    fn default() -> Self {
        Self::Compass(Compass::South)
    }
}

impl Value for Facing {
    type Rule = ();

    fn read(cursor: Cursor, (): &()) -> Option<Self> {
        match cursor.node.json {
            Json::String(_) => Compass::read(cursor, &()).map(Self::Compass),
            _ => f32::read(cursor, &Self::RADIANS).map(Self::Radians),
        }
    }

    fn write(self, (): &()) -> Json {
        match self {
            Self::Compass(point) => point.write(&()),
            Self::Radians(radians) => radians.write(&Self::RADIANS),
        }
    }

    fn schema((): &(), definitions: &mut Definitions) -> Schema {
        json!({
            "description": "A point of the compass, with north up the file; \
                or radians, where 0 is south and π/2 east.",
            "anyOf": [Compass::schema(&(), definitions), f32::schema(&Self::RADIANS, definitions)],
        })
    }
}
