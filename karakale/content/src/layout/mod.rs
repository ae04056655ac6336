//! Turns what an author drew and listed into a prepared level, and checks that it can be played.

mod course;
mod dead_ends;
mod draft;
mod drawing;
mod fittings;
mod floor_effects;
mod form;
mod ground;
mod heights;
mod imagined;
mod map;
mod movers;
mod points;
mod progress;
mod reach;
mod signals;
mod stairs;
mod things;
mod visit;
mod waves;
mod wiring;

pub use draft::{Draft, EnemyDraft, NoteDraft, PickupDraft, PropDraft, Spot};
pub use drawing::{Drawing, Ground, Latch, Shape, Tile};
pub use floor_effects::{Destination, FloorDraft};
pub use form::{Form, GrateDraft, SlabForm, StairsDraft, snap};
pub use movers::{MoverDraft, MoverKind};
use std::collections::BTreeSet;
pub use wiring::SwitchDraft;

use tilecast_core::{Angle, IVec2};

use crate::diagnostics::{Place, Scrutiny};
use crate::limits::{
    MAX_DOORS, MAX_ENEMIES, MAX_GRATES, MAX_MOVERS, MAX_MOVING_CELLS, MAX_NOTES, MAX_PICKUPS,
    MAX_PLATES, MAX_PROPS, MAX_SECRET_EXITS, MAX_SECRETS, MAX_SPAWNS, MAX_SWITCHES,
};
use crate::{
    Art, Config, DoorPlan, EnemyPlan, Level, LevelSizes, Map, Note, Placed, Pose, Presence,
    PropPlan, PropType, SecretExit, SecretPlan, Tripwire,
};

/// Checks what a map shows by itself, and finds its doors and its exit.
pub fn check_shape(grid: &Drawing, secret_exits: &[SecretExit]) -> (Vec<DoorPlan>, Option<IVec2>) {
    fittings::check_border(grid);
    (fittings::doors(grid), fittings::exit(grid, secret_exits))
}

/// Reports every problem where it was written. The level is only sound if none is an error.
pub fn prepare<'a>(
    grid: &Drawing<'a>,
    mut draft: Draft<'a>,
    config: &Config,
    art: &Art,
    scrutiny: Scrutiny,
) -> Option<Level> {
    let secret_exit = |&(spot, level): &(Spot, _)| SecretExit { cell: spot.cell(), level };
    let secret_exits: Vec<_> = draft.secret_exits.iter().map(secret_exit).collect();
    let (doors, exit) = check_shape(grid, &secret_exits);
    if !is_within_limits(grid, &draft, &doors) {
        return None;
    }
    let mut map = map::prepare_map(grid, &draft);
    movers::build(grid, &mut map, &mut draft, art);
    if !fits(&draft.movers, MAX_MOVERS, "movers", |thing| thing.0.place) {
        return None;
    }
    wiring::hang_switches(grid, &map, &mut draft);
    let grates = fittings::grates(grid, &map, art);
    let broken_secrets = fittings::keep_sound_secrets(grid, &map, &mut draft);
    fittings::keep_sound_notes(grid, &map, &mut draft);
    things::keep_well_placed(grid, &map, &mut draft, config);
    let floor_effects = floor_effects::build(grid, &map, &mut draft, config, scrutiny)?;
    draft.mark_mechanical_signals();
    if scrutiny == Scrutiny::Authored {
        let (map, doors, grates, broken_secrets) = (&map, &doors, &grates, &broken_secrets);
        progress::check(
            grid,
            &draft,
            config,
            course::Fittings {
                map,
                doors,
                grates,
                floor_effects: &floor_effects,
                exit,
                broken_secrets,
            },
        );
    }

    let pose = |&(spot, facing): &(Spot, Angle)| Pose {
        position: spot.position,
        height: spot.height(&map),
        facing,
    };
    let start = pose(draft.starts.first()?);
    let drops = draft.enemies.iter().map(|(_, enemy)| config.enemies[enemy.kind].drops.len());
    let breakables =
        draft.props.iter().filter_map(|(_, it)| config.props[it.kind].breakable.as_ref());
    let drops = drops.chain(breakables.map(|it| it.drops.len()));
    let (props, dynamic_props) = props(&map, &draft, config);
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
        dynamic_props: dynamic_props.len(),
        movers: draft.movers.len(),
        moving_cells: draft.moving_cells.len(),
        signals: if draft.remembers_signals(&doors) { draft.signals.len() } else { 0 },
        notes: draft.notes.len(),
    };
    let enemy = |&(spot, enemy): &(Spot, _)| {
        let EnemyDraft { kind, facing, patrol_radius, target, awaits, arrives, signal, presence } =
            enemy;
        EnemyPlan {
            kind,
            pose: pose(&(spot, facing)),
            patrol_radius,
            target,
            awaits,
            arrives,
            signal,
            presence,
        }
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
    draft.plates.sort_by_key(|(spot, _)| (spot.cell().to_array(), spot.layer));
    let pickup = |&(spot, PickupDraft { kind, presence }): &(Spot, _)| Placed {
        kind,
        position: spot.position,
        height: spot.height(&map),
        presence,
    };
    Some(Level {
        title: draft.title,
        briefing: draft.briefing,
        debrief: draft.debrief,
        par_seconds: draft.par_seconds,
        music: draft.music,
        atmosphere: draft.atmosphere,
        spawns: if draft.spawns.is_empty() {
            vec![start]
        } else {
            draft.spawns.iter().map(pose).collect()
        },
        secrets: draft.secrets.iter().map(secret).collect(),
        enemies: draft.enemies.iter().map(enemy).collect(),
        pickups: draft.pickups.iter().map(pickup).collect(),
        props,
        dynamic_props,
        movers: draft.movers.into_iter().map(|(_, mover)| mover).collect(),
        switches: draft.switches.iter().map(|(_, switch)| *switch).collect(),
        plates: draft.plates.iter().map(|(_, plate)| *plate).collect(),
        secret_exits,
        floor_effects,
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

/// Those that never change, and the others.
fn props(map: &Map, draft: &Draft, config: &Config) -> (Vec<Placed<PropType>>, Vec<PropPlan>) {
    let moving: BTreeSet<_> = draft.moving_cells.iter().map(|it| it.0.cell().to_array()).collect();
    let (mut fixed, mut dynamic) = (Vec::new(), Vec::new());
    for &(spot, PropDraft { kind, lit, signal, presence }) in &draft.props {
        let (prop, position, height) = (&config.props[kind], spot.position, spot.height(map));
        let reacts = prop.is_loose || prop.breakable.is_some() || lit.is_some();
        if reacts || presence != Presence::ALWAYS || moving.contains(&spot.cell().to_array()) {
            dynamic.push(PropPlan { kind, position, height, lit, signal, presence });
        } else {
            fixed.push(Placed { kind, position, height, presence });
        }
    }
    (fixed, dynamic)
}

/// Reports the first of `things` that is past the limit.
fn fits<'a, T>(things: &[T], limit: usize, noun: &str, place: impl Fn(&T) -> Place<'a>) -> bool {
    if let Some(extra) = things.get(limit) {
        place(extra).error(format!("the level has {} {noun}; the limit is {limit}", things.len()));
    }
    things.len() <= limit
}

fn is_within_limits(grid: &Drawing, draft: &Draft, doors: &[DoorPlan]) -> bool {
    let grates: Vec<_> = grid.values().iter().filter(|tile| tile.form.grate.is_some()).collect();
    fits(&grates, MAX_GRATES, "grates", |tile| tile.place)
        & fits(doors, MAX_DOORS, "doors", |door| grid.place(door.cell))
        & fits(&draft.enemies, MAX_ENEMIES, "enemies", |thing| thing.0.place)
        & fits(&draft.pickups, MAX_PICKUPS, "pickups", |thing| thing.0.place)
        & fits(&draft.props, MAX_PROPS, "props", |thing| thing.0.place)
        & fits(&draft.secrets, MAX_SECRETS, "secrets", |thing| thing.0.place)
        & fits(&draft.notes, MAX_NOTES, "notes", |thing| thing.0.place)
        & fits(&draft.moving_cells, MAX_MOVING_CELLS, "moving cells", |thing| thing.0.place)
        & fits(&draft.unhung_switches, MAX_SWITCHES, "switches", |thing| thing.0.place)
        & fits(&draft.plates, MAX_PLATES, "cells of plates", |thing| thing.0.place)
        & fits(&draft.secret_exits, MAX_SECRET_EXITS, "secret exits", |thing| thing.0.place)
        & fits(&draft.spawns, MAX_SPAWNS, "spawns", |thing| thing.0.place)
}
