//! Joins teleporters and jump pads to their destinations, and finds each pad's flight.

use std::collections::BTreeMap;

use tilecast_core::{Angle, Vec2, Vec3, vec2};

use super::draft::{Draft, Spot};
use super::drawing::Drawing;
use super::things::is_on_floor;
use crate::diagnostics::Scrutiny;
use crate::limits::MAX_LINKS;
use crate::{
    BODY_HEIGHT, CellKind, Config, FloorEffect, FloorEffects, Id, Layer, Link, LinkKind, Map,
    Place, Pose, SIDES, STEP_HEIGHT, Severity, Table, Throw,
};

const LIQUID_PACE: f32 = 0.6;
/// A pad takes the first of these arcs that nothing is in the way of. Replays depend on the choice.
const ARCS: [f32; 10] = [1.0, 1.5, 0.5, 2.0, 3.0, 4.0, 6.0, 8.0, 12.0, 0.2];
/// The fastest that a pad throws a player across the map, in cells a second.
const MAX_THROW_SPEED: f32 = 16.0;
/// A flight is checked at points this many seconds apart.
const SAMPLE_SECONDS: f32 = 0.01;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Destination;

/// What one character says of a floor. What it leaves out may come from the character under it.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct FloorDraft {
    pub is_liquid: Option<bool>,
    pub pace: Option<f32>,
    pub current: Option<Vec2>,
    pub damage: Option<f32>,
    pub leads_to: Option<Id<Destination>>,
    pub is_jump_pad: bool,
}

impl FloorDraft {
    fn over(self, under: Self) -> Self {
        Self {
            is_liquid: self.is_liquid.or(under.is_liquid),
            pace: self.pace.or(under.pace),
            current: self.current.or(under.current),
            damage: self.damage.or(under.damage),
            ..if self.leads_to.is_some() { self } else { under }
        }
    }
}

/// A level's special floors, as they were written.
#[derive(Default)]
pub struct FloorDrafts<'a> {
    pub cells: Vec<(Spot<'a>, FloorDraft)>,
    pub names: Table<Destination>,
    pub destinations: Vec<(Spot<'a>, (Id<Destination>, Angle))>,
}

fn place_of(spot: Spot) -> Place {
    Place::new(spot.cell(), spot.layer)
}

/// Leaves one of `draft.floors.cells` for each place, row by row. `None` if there are too many links.
pub fn build(
    grid: &Drawing,
    map: &Map,
    draft: &mut Draft,
    config: &Config,
    scrutiny: Scrutiny,
) -> Option<FloorEffects> {
    let floors = &mut draft.floors;
    let mut merged = BTreeMap::new();
    for (mut spot, floor) in floors.cells.drain(..) {
        if is_on_floor(grid, map, &mut spot, "special floor") {
            let entry = merged.entry((spot.cell().to_array(), spot.layer)).or_insert((spot, floor));
            *entry = (spot, floor.over(entry.1));
        }
    }
    floors.cells.extend(merged.into_values());
    let links: Vec<_> = floors.cells.iter().filter(|(_, floor)| floor.leads_to.is_some()).collect();
    if !super::fits(&links, MAX_LINKS, "cells of teleporters and jump pads", |link| link.0.place) {
        return None;
    }

    let mut ends = vec![None; floors.names.len()];
    for &(mut spot, (name, facing)) in &floors.destinations {
        if is_on_floor(grid, map, &mut spot, "destination")
            && let Some((first, _)) = ends[name.index()].replace((spot, facing))
        {
            let message =
                format!("there are two destinations called `{}`", floors.names.name(name));
            spot.place.error_with(message, format!("keep this or {}", first.describe("one")));
        }
    }
    let link = |spot: Spot, floor: FloorDraft| {
        let name = floor.leads_to?;
        let Some((end, facing)) = ends[name.index()] else {
            let known = floors.destinations.iter().map(|(_, (name, _))| floors.names.name(*name));
            spot.place.unknown(Severity::Error, "destination", floors.names.name(name), known);
            return None;
        };
        let to = Pose { position: end.position, height: end.height(map), facing };
        let kind = if floor.is_jump_pad {
            LinkKind::JumpPad { arc: choose_arc(map, config, spot, to, scrutiny) }
        } else {
            LinkKind::Teleporter
        };
        Some(Link { kind, to, place: place_of(end) })
    };
    let effect = |&(spot, floor): &(Spot, FloorDraft)| {
        let is_liquid = floor.is_liquid.unwrap_or(false);
        let effect = FloorEffect {
            is_liquid,
            pace: floor.pace.unwrap_or(if is_liquid { LIQUID_PACE } else { 1.0 }),
            current: floor.current.unwrap_or(Vec2::ZERO),
            damage: floor.damage.unwrap_or(0.0),
            link: link(spot, floor),
        };
        (place_of(spot), effect)
    };
    let effects = FloorEffects::new(map.size(), floors.cells.iter().map(effect).collect());
    if let Some((spot, _)) =
        links.iter().find(|(spot, _)| throws_for_ever(&effects, place_of(*spot)))
    {
        let message = format!("{} leads from pad to pad for ever", spot.describe("jump pad"));
        spot.place.error_with(message, "put one of the destinations beside its pad");
    }
    Some(effects)
}

fn throws_for_ever(effects: &FloorEffects, pad: Place) -> bool {
    let next = |place: &Place| {
        let link = effects.at(*place)?.link.filter(|link| link.kind != LinkKind::Teleporter)?;
        Some(link.place)
    };
    std::iter::successors(Some(pad), next).nth(MAX_LINKS + 1).is_some()
}

/// The flight begins wherever a player enters the pad, so an arc that suits all its sides is best.
fn choose_arc(map: &Map, config: &Config, pad: Spot, to: Pose, scrutiny: Scrutiny) -> f32 {
    let radius = config.player.radius;
    let start = |offset: Vec2| {
        let position = pad.position + offset;
        position.extend(Spot { position, ..pad }.height(map))
    };
    let is_clear = |from: Vec3, arc: f32| {
        let throw = Throw::between(from, to.position.extend(to.height), arc, config.gravity);
        let mut times =
            (0..(throw.seconds / SAMPLE_SECONDS) as u32).map(|it| it as f32 * SAMPLE_SECONDS);
        throw.velocity.truncate().length() <= MAX_THROW_SPEED
            && times.all(|time| {
                let fallen = Vec3::Z * (config.gravity * time * time / 2.0);
                has_room(map, from + throw.velocity * time - fallen, radius)
            })
    };
    let sides = SIDES.map(|side| start(side.as_vec2() * 0.49));
    let suits_centre = |arc: &f32| is_clear(start(Vec2::ZERO), *arc);
    let suits_sides =
        |arc: &f32| sides.iter().all(|from| !has_room(map, *from, radius) || is_clear(*from, *arc));
    let arcs = || ARCS.into_iter().filter(suits_centre);
    arcs().find(suits_sides).or_else(|| arcs().next()).unwrap_or_else(|| {
        if scrutiny == Scrutiny::Authored {
            let message =
                format!("{} cannot throw a player to its destination", pad.describe("jump pad"));
            pad.place.error_with(
                message,
                "clear the way of walls and ceilings, or bring the two nearer",
            );
        }
        ARCS[0]
    })
}

/// Whether a body in the air is clear of walls, doors, grates, floors and slabs.
fn has_room(map: &Map, feet: Vec3, radius: f32) -> bool {
    let corners = [Vec2::ONE, Vec2::NEG_ONE, vec2(1.0, -1.0), vec2(-1.0, 1.0)];
    corners.into_iter().all(|corner| {
        let point = feet.truncate() + corner * radius;
        map.get(point.floor().as_ivec2()).is_some_and(|cell| {
            let layer = cell.heights.layer_at(feet.z + STEP_HEIGHT);
            let is_open = match cell.kind {
                CellKind::Floor => true,
                CellKind::Door(_) => layer == Layer::Top,
                CellKind::Wall | CellKind::Grate(_) => false,
            };
            is_open
                && cell.heights.floor(layer, point - point.floor()) <= feet.z + STEP_HEIGHT
                && feet.z + BODY_HEIGHT <= cell.heights.ceiling(layer)
        })
    })
}
