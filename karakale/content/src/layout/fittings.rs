//! Checks what is built into the walls: the border, doors, grates, the exit, secrets and notes.

use tilecast_core::IVec2;

use super::draft::{Draft, Spot};
use super::drawing::{Drawing, Latch, SIDES_BY_ROW, Shape};
use crate::{
    Art, Cell, CellKind, DoorPlan, GrateMask, GratePlan, Layer, Map, SIDES, STEP_HEIGHT, SecretExit,
};

/// The least wall above the floor that has room for a note.
const NOTE_ROOM: f32 = 0.75;

/// A gap of any length is reported once.
pub fn check_border(grid: &Drawing) {
    let is_gap = |cell| !grid.shape(cell).may_be_wall() && grid.is_on_border(cell);
    for (cell, _) in grid.shapes().filter(|&(cell, _)| is_gap(cell)) {
        if !is_gap(cell - IVec2::X) && !is_gap(cell - IVec2::Y) {
            let help = "the first and last rows and columns must be walls";
            grid.place(cell).error_with("the map's border is open here", help);
        }
    }
}

pub fn doors(grid: &Drawing) -> Vec<DoorPlan> {
    let door = |(cell, shape): (IVec2, Shape)| {
        let (lock, gate) = match shape {
            Shape::Door(Latch::Hand(lock)) => (lock, None),
            Shape::Door(Latch::Signal(gate)) => (None, Some(gate)),
            _ => return None,
        };
        let sill = grid.solid_height(cell) + STEP_HEIGHT;
        let is_way = |by| match grid.shape(by) {
            Shape::Door(_) => false,
            shape => shape.may_be_floor() || grid.solid_height(by) <= sill,
        };
        let is_jamb = |by| grid.shape(by) == Shape::Unknown || grid.solid_height(by) > sill;
        let passage = [IVec2::X, IVec2::Y].into_iter().find(|&way| {
            [1, -1]
                .iter()
                .all(|&sign| is_way(cell + way * sign) && is_jamb(cell + way.perp() * sign))
        });
        if passage.is_none() && !grid.is_on_border(cell) {
            let message = "a door needs walls on two opposite sides and floor on the other two";
            grid.place(cell).error(message);
        }
        Some(DoorPlan { cell, passage: passage.unwrap_or(IVec2::X), lock, gate })
    };
    grid.shapes().filter_map(door).collect()
}

/// Each runs along its neighbouring grates, or else between the walls beside it.
pub fn grates(grid: &Drawing, map: &Map, art: &Art) -> Vec<GratePlan> {
    let grate = |(cell, prepared): (IVec2, &Cell)| {
        let draft =
            grid[cell].form.grate.filter(|_| matches!(prepared.kind, CellKind::Grate(_)))?;
        let heights = prepared.heights;
        let layer = draft.layer.filter(|_| heights.has_top).unwrap_or_default();
        let (foot, usual_head) = match layer {
            Layer::Ground => (heights.ground, heights.opening_head()),
            Layer::Top => (heights.top, heights.top + 1.0),
        };
        let head = draft.height.map_or(usual_head, |it| (foot + it).min(heights.ceiling(layer)));
        let support = |by| match map.get(by).map(|it| it.kind) {
            Some(CellKind::Grate(_)) => 2,
            _ => i32::from(grid.solid_height(by) > foot + STEP_HEIGHT),
        };
        let supports = |way: &IVec2| support(cell + way.perp()) + support(cell - way.perp());
        let passage = [IVec2::Y, IVec2::X].into_iter().max_by_key(supports)?;
        let texture = draft.texture;
        let mask = art.textures[texture].holes.as_deref().copied().unwrap_or(GrateMask::SOLID);
        Some(GratePlan { cell, passage, layer, foot, head, texture, mask })
    };
    map.iter().filter_map(grate).collect()
}

/// The one that is not `secret`.
pub fn exit(grid: &Drawing, secret: &[SecretExit]) -> Option<IVec2> {
    let mut exits = grid.shapes().filter(|(cell, shape)| {
        matches!(shape, Shape::Exit(_)) && secret.iter().all(|exit| exit.cell != *cell)
    });
    let (first, _) = exits.next()?;
    for (cell, _) in exits {
        let help = format!("the first is at row {}, column {}", first.x, first.y);
        grid.place(cell).error_with("a level may have only one exit", help);
    }
    Some(first)
}

/// The cell that a secret wall starts in, the one that it crosses, and the one where it rests.
pub fn track(spot: Spot, direction: IVec2) -> [IVec2; 3] {
    [0, 1, 2].map(|step| spot.cell() + direction * step)
}

/// Takes out the secrets that cannot work, and gives their cells.
pub fn keep_sound_secrets(grid: &Drawing, map: &Map, draft: &mut Draft) -> Vec<IVec2> {
    let (mut taken, mut broken) = (Vec::new(), Vec::new());
    draft.secrets.retain(|&(spot, direction)| {
        let track @ [cell, crossed, rest] = track(spot, direction);
        let is_floor = |cell| map.get(cell).is_some_and(|it| it.kind == CellKind::Floor);
        let is_in_the_way = |other: &IVec2| {
            let (own, other) = (map[cell].heights, map[*other].heights);
            other.highest_ground() != own.ground || other.underside < own.opening_head()
        };
        let is_door = |side: &IVec2| matches!(grid.shape(cell + *side), Shape::Door(_));
        let fault = match grid.shape(cell) {
            _ if !grid.contains(cell) => Some("is outside the map"),
            Shape::Floor | Shape::Door(_) => Some("is not on a wall"),
            Shape::Exit(_) => Some("is on the exit"),
            _ if direction == IVec2::ZERO => Some("needs `push`, the way that its wall slides"),
            _ if grid.is_on_border(cell) => Some("is in the map's border"),
            _ if SIDES.iter().any(is_door) => Some("is beside a door"),
            _ if !is_floor(crossed) || !is_floor(rest) => {
                Some("needs two cells of floor behind it")
            }
            _ if !is_floor(cell - direction) => Some("needs floor in front of it"),
            _ if [crossed, rest].iter().any(is_in_the_way) => {
                Some("needs level floor behind it, under a ceiling as high as its own")
            }
            _ if track.iter().any(|cell| taken.contains(cell)) => Some("crosses another's track"),
            _ => None,
        };
        match fault {
            Some(fault) => {
                spot.place.error(format!("{} {fault}", spot.describe("secret")));
                broken.push(cell);
            }
            None => taken.extend(track),
        }
        fault.is_none()
    });
    broken
}

/// Takes out the notes that could not be seen, and turns the others to face the floor.
pub fn keep_sound_notes(grid: &Drawing, map: &Map, draft: &mut Draft) {
    let (secrets, mut taken) = (&draft.secrets, Vec::new());
    draft.notes.retain_mut(|(spot, note)| {
        let cell = spot.cell();
        let is_open = |side: &IVec2| {
            let floor = reader_height(map, *spot, *side);
            let is_unknown = grid.shape(cell) == Shape::Unknown;
            floor.is_some_and(|floor| is_unknown || floor + NOTE_ROOM <= grid.solid_height(cell))
        };
        let is_certain = |side: &IVec2| is_open(side) && grid.shape(cell + *side) != Shape::Unknown;
        let is_unclear =
            note.normal == IVec2::ZERO && SIDES.into_iter().filter(is_certain).count() > 1;
        if note.normal == IVec2::ZERO {
            note.normal = SIDES_BY_ROW.into_iter().find(is_open).unwrap_or(IVec2::X);
        }
        let fault = match grid.shape(cell) {
            _ if !grid.contains(cell) => Some("is outside the map"),
            Shape::Floor | Shape::Door(_) => Some("is not on a wall"),
            Shape::Exit(_) => Some("is on the exit"),
            _ if secrets.iter().any(|(secret, _)| secret.cell() == cell) => {
                Some("is on a secret wall")
            }
            _ if is_unclear => Some("needs `facing`, since its wall has floor on several sides"),
            _ if !is_open(&note.normal) => Some("does not face a floor"),
            _ if taken.contains(&(cell, note.normal, spot.layer)) => Some("covers another note"),
            _ => None,
        };
        taken.push((cell, note.normal, spot.layer));
        if let Some(fault) = fault {
            spot.place.error(format!("{} {fault}", spot.describe("note")));
        }
        fault.is_none()
    });
}

/// The floor in front of a note, if there is any.
pub fn reader_height(map: &Map, note: Spot, normal: IVec2) -> Option<f32> {
    let Cell { kind, heights, .. } = *map.get(note.cell() + normal)?;
    match note.layer {
        Layer::Top if heights.has_top => Some(heights.top),
        _ => (kind == CellKind::Floor).then(|| heights.ground_towards(-normal)),
    }
}
