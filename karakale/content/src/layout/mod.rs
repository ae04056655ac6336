//! Turns what an author drew and listed into a prepared level, and checks that it can be played.

mod draft;
mod drawing;
mod fittings;
mod form;
mod ground;
mod heights;
mod map;
mod progress;
mod reach;
mod signals;
mod stairs;
mod things;
mod waves;

pub use draft::{Draft, EnemyDraft, NoteDraft, Spot};
pub use drawing::{Drawing, Ground, Latch, Shape, Tile};
pub use form::{Form, GrateDraft, SlabForm, StairsDraft, snap};
use tilecast_core::{Angle, IVec2};

use crate::diagnostics::{Place, Scrutiny};
use crate::limits::{
    MAX_DOORS, MAX_ENEMIES, MAX_GRATES, MAX_NOTES, MAX_PICKUPS, MAX_PROPS, MAX_SECRETS, MAX_SPAWNS,
};
use crate::{
    Art, Config, DoorPlan, EnemyPlan, Id, Level, LevelSizes, Map, Note, Placed, Pose, SecretPlan,
    Tripwire,
};

/// Checks what a map shows by itself, and finds its doors and its exit.
pub fn check_shape(grid: &Drawing) -> (Vec<DoorPlan>, Option<IVec2>) {
    fittings::check_border(grid);
    (fittings::doors(grid), fittings::exit(grid))
}

/// Reports every problem where it was written. The level is only sound if none is an error.
pub fn prepare<'a>(
    grid: &Drawing<'a>,
    mut draft: Draft<'a>,
    config: &Config,
    art: &Art,
    scrutiny: Scrutiny,
) -> Option<Level> {
    let (doors, exit) = check_shape(grid);
    if !is_within_limits(grid, &draft, &doors) {
        return None;
    }
    let map = map::prepare_map(grid, &draft);
    let grates = fittings::grates(grid, &map, art);
    let broken_secrets = fittings::keep_sound_secrets(grid, &map, &mut draft);
    fittings::keep_sound_notes(grid, &map, &mut draft);
    things::keep_well_placed(grid, &map, &mut draft, config);
    if scrutiny == Scrutiny::Authored {
        progress::check(grid, &draft, config, &doors, exit, &broken_secrets);
    }

    let pose = |&(spot, facing): &(Spot, Angle)| Pose {
        position: spot.position,
        height: spot.height(&map),
        facing,
    };
    let start = pose(draft.starts.first()?);
    let drops = draft.enemies.iter().map(|(_, enemy)| config.enemies[enemy.kind].drops.len());
    let sizes = LevelSizes {
        rows: map.size().x as usize,
        columns: map.size().y as usize,
        cells: map.values().len(),
        doors: doors.len(),
        grates: grates.len(),
        secrets: draft.secrets.len(),
        enemies: draft.enemies.len(),
        pickups: draft.pickups.len() + drops.sum::<usize>(),
        props: draft.props.len(),
        notes: draft.notes.len(),
    };
    let enemy = |&(spot, enemy): &(Spot, _)| {
        let EnemyDraft { kind, facing, patrol_radius, target, awaits, signal } = enemy;
        EnemyPlan { kind, pose: pose(&(spot, facing)), patrol_radius, target, awaits, signal }
    };
    let tripwire =
        |&(spot, signal): &(Spot, _)| Tripwire { cell: spot.cell(), layer: spot.layer, signal };
    let secret = |&(spot, direction): &(Spot, _)| SecretPlan { cell: spot.cell(), direction };
    let note = |(spot, NoteDraft { normal, page }): (Spot, _)| Note {
        cell: spot.cell(),
        normal,
        height: fittings::reader_height(&map, spot, normal).unwrap_or_default(),
        page,
    };
    draft.tripwires.sort_by_key(|(spot, _)| (spot.cell().to_array(), spot.layer));
    Some(Level {
        title: draft.title,
        briefing: draft.briefing,
        debrief: draft.debrief,
        music: draft.music,
        atmosphere: draft.atmosphere,
        spawns: if draft.spawns.is_empty() {
            vec![start]
        } else {
            draft.spawns.iter().map(pose).collect()
        },
        secrets: draft.secrets.iter().map(secret).collect(),
        enemies: draft.enemies.iter().map(enemy).collect(),
        pickups: placed(&map, &draft.pickups),
        props: placed(&map, &draft.props),
        objectives: draft.objectives.into_iter().map(|(_, objective)| objective).collect(),
        notes: draft.notes.into_iter().map(note).collect(),
        tripwires: draft.tripwires.iter().map(tripwire).collect(),
        signals: draft.signals,
        map,
        start,
        doors,
        grates,
        exit,
        sizes,
    })
}

fn placed<T>(map: &Map, things: &[(Spot, Id<T>)]) -> Vec<Placed<T>> {
    things
        .iter()
        .map(|&(spot, kind)| Placed { kind, position: spot.position, height: spot.height(map) })
        .collect()
}

fn is_within_limits(grid: &Drawing, draft: &Draft, doors: &[DoorPlan]) -> bool {
    fn fits<'a, T>(
        things: &[T],
        limit: usize,
        noun: &str,
        place: impl Fn(&T) -> Place<'a>,
    ) -> bool {
        if let Some(extra) = things.get(limit) {
            place(extra)
                .error(format!("the level has {} {noun}; the limit is {limit}", things.len()));
        }
        things.len() <= limit
    }
    let grates: Vec<_> = grid.values().iter().filter(|tile| tile.form.grate.is_some()).collect();
    fits(&grates, MAX_GRATES, "grates", |tile| tile.place)
        & fits(doors, MAX_DOORS, "doors", |door| grid.place(door.cell))
        & fits(&draft.enemies, MAX_ENEMIES, "enemies", |thing| thing.0.place)
        & fits(&draft.pickups, MAX_PICKUPS, "pickups", |thing| thing.0.place)
        & fits(&draft.props, MAX_PROPS, "props", |thing| thing.0.place)
        & fits(&draft.secrets, MAX_SECRETS, "secrets", |thing| thing.0.place)
        & fits(&draft.notes, MAX_NOTES, "notes", |thing| thing.0.place)
        & fits(&draft.spawns, MAX_SPAWNS, "spawns", |thing| thing.0.place)
}
