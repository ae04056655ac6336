//! Checks where the start, enemies, pickups and props stand.

use tilecast_core::{IVec2, Vec2};

use super::draft::{Draft, PickupDraft, PropDraft, Spot};
use super::drawing::{Drawing, Shape};
use super::fittings::track;
use super::reach::distance_to_cell;
use crate::{CellKind, Config, Layer, Map, STEP_HEIGHT, Severity, cells_between};

/// Takes out whatever stands where it cannot, and moves bodies clear of the walls.
pub fn keep_well_placed(grid: &Drawing, map: &Map, draft: &mut Draft, config: &Config) {
    match draft.starts[..] {
        [] if !draft.is_partial => draft.place.error_with(
            "the level has no start",
            "draw `@` in the map, or give `player` a `position`",
        ),
        [(first, _), (second, _), ..] => {
            let help = format!("keep this or {}", first.describe("one"));
            second.place.error_with("a level may have only one start", help);
            draft.starts.truncate(1);
        }
        _ => {}
    }

    let count = |draft: &Draft| draft.enemies.len() + draft.pickups.len();
    let before = count(draft);
    let tracks: Vec<_> = draft.secrets.iter().map(|&(spot, way)| track(spot, way)).collect();
    let is_on_track = |spot: Spot| {
        spot.layer == Layer::Ground && tracks.iter().any(|track| track.contains(&spot.cell()))
    };

    draft.props.retain_mut(|(spot, PropDraft { kind, .. })| {
        let (name, prop) = (config.props.name(*kind), &config.props[*kind]);
        if !is_on_floor(grid, map, spot, name) {
            return false;
        }
        let spot = *spot;
        if prop.radius > 0.0 && is_on_track(spot) {
            spot.place.error(format!("{} is in the way of a secret wall", spot.describe(name)));
            return false;
        }
        if prop.hangs
            && map
                .get(spot.cell())
                .is_some_and(|cell| cell.heights.ceiling(spot.layer).is_infinite())
            && !draft.is_partial
        {
            spot.place.warning(format!("{} hangs from the open sky", spot.describe(name)));
        }
        true
    });
    draft.pickups.retain_mut(|(spot, PickupDraft { kind, .. })| {
        let is_in_doorway = matches!(grid.shape(spot.cell()), Shape::Door(_));
        is_in_doorway && spot.layer == Layer::Ground
            || is_on_floor(grid, map, spot, config.pickups.name(*kind))
    });
    for (spot, _) in &mut draft.tripwires {
        settle(grid, map, spot, "tripwire");
    }
    draft.plates.retain_mut(|(spot, plate)| {
        let is_sound = is_on_floor(grid, map, spot, "plate");
        plate.layer = spot.layer;
        is_sound
    });

    let props = &draft.props;
    let has_room = |spot: &mut Spot, name: &str, radius: f32| {
        if !is_on_floor(grid, map, spot, name) {
            return false;
        }
        move_clear_of_walls(map, spot, name, radius);
        let blocker = props.iter().find(|&&(prop, PropDraft { kind, .. })| {
            let solid = config.props[kind].radius;
            solid > 0.0
                && prop.position.distance(spot.position) < solid + radius
                && (prop.height(map) - spot.height(map)).abs() <= STEP_HEIGHT
        });
        if let Some(&(_, PropDraft { kind, .. })) = blocker {
            spot.place.error(format!(
                "{} is inside a {}",
                spot.describe(name),
                config.props.name(kind)
            ));
        }
        blocker.is_none()
    };
    draft.starts.retain_mut(|(spot, _)| has_room(spot, "start", config.player.radius));
    draft.spawns.retain_mut(|(spot, _)| has_room(spot, "spawn", config.player.radius));
    draft.enemies.retain_mut(|(spot, enemy)| {
        let name = config.enemies.name(enemy.kind);
        let fits = has_room(spot, name, config.enemies[enemy.kind].radius);
        if fits && is_on_track(*spot) && enemy.patrol_radius == 0.0 {
            spot.place.warning(format!("{} holds a secret wall shut", spot.describe(name)));
        }
        fits
    });
    draft.is_partial |= count(draft) < before;
}

/// The top of a wall is that cell's ground. Says whether the spot's layer is there.
fn settle(grid: &Drawing, map: &Map, spot: &mut Spot, name: &str) -> bool {
    if map.get(spot.cell()).is_none_or(|cell| cell.heights.has_layer(spot.layer)) {
        return true;
    }
    spot.layer = Layer::Ground;
    let is_meant = grid.shape(spot.cell()).may_be_wall() || map[spot.cell()].heights.ground > 0.0;
    if !is_meant {
        spot.place.error(format!("{} is on top, and its cell has no `top`", spot.describe(name)));
    }
    is_meant
}

pub(super) fn is_on_floor(grid: &Drawing, map: &Map, spot: &mut Spot, name: &str) -> bool {
    if !settle(grid, map, spot, name) {
        return false;
    }
    let fault = match map.get(spot.cell()).map(|cell| cell.kind) {
        None => {
            let [rows, columns] = grid.size().to_array();
            format!("is outside the map, which has {rows} rows and {columns} columns")
        }
        Some(CellKind::Grate(_)) if is_in_grate(grid, map, *spot) => "is in a grate".to_owned(),
        _ if spot.layer == Layer::Top => return true,
        Some(CellKind::Wall) => "is inside a wall".to_owned(),
        Some(CellKind::Door(_)) => "is in a doorway".to_owned(),
        Some(CellKind::Floor | CellKind::Grate(_)) => return true,
    };
    let message = format!("{} {fault}", spot.describe(name));
    let turned = IVec2::new(spot.cell().y, spot.cell().x);
    if grid.shape(turned) == Shape::Floor && !grid.contains(spot.cell()) {
        spot.place.error_with(message, "`x` is the row and `y` the column; are they swapped?");
    } else {
        spot.place.error(message);
    }
    false
}

fn is_in_grate(grid: &Drawing, map: &Map, spot: Spot) -> bool {
    let named = grid[spot.cell()].form.grate.and_then(|grate| grate.layer);
    named.filter(|_| map[spot.cell()].heights.has_top).unwrap_or_default() == spot.layer
}

fn move_clear_of_walls(map: &Map, spot: &mut Spot, name: &str, radius: f32) {
    let (cell, height) = (spot.cell(), spot.height(map));
    let mut around = cells_between(cell - 1, cell + 1);
    let touches = |other| {
        let is_open = map.get(other).is_some_and(|it| match it.heights.layer_at(height) {
            Layer::Ground => {
                it.kind == CellKind::Floor && it.heights.ground <= height + STEP_HEIGHT
            }
            Layer::Top => it.heights.top <= height + STEP_HEIGHT,
        });
        !is_open && distance_to_cell(spot.position, other) < radius
    };
    if around.any(touches) {
        let (corner, inset) = (cell.as_vec2(), Vec2::splat(radius + 0.01));
        spot.position = spot.position.clamp(corner + inset, corner + Vec2::ONE - inset);
        let message = format!("{} overlaps a wall, and is moved clear", spot.describe(name));
        spot.place.report(Severity::Warning, &message, || {
            Some("the middle of a cell ends in .5".to_owned())
        });
    }
}
