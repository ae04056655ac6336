//! Checks where the start, enemies, pickups and props stand.

use tilecast_core::{IVec2, Vec2};

use super::draft::{Draft, Spot};
use super::drawing::{Drawing, Shape};
use super::fittings::track;
use super::reach::distance_to_cell;
use crate::{Config, Map, Severity, cells_between};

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
    let is_on_track = |spot: Spot| tracks.iter().any(|track| track.contains(&spot.cell()));

    draft.props.retain(|&(spot, kind)| {
        let (name, prop) = (config.props.name(kind), &config.props[kind]);
        if !is_on_floor(grid, spot, name) {
            return false;
        }
        if prop.radius > 0.0 && is_on_track(spot) {
            spot.place.error(format!("{} is in the way of a secret wall", spot.describe(name)));
            return false;
        }
        if prop.hangs
            && map.get(spot.cell()).is_some_and(|cell| cell.ceiling.is_none())
            && !draft.is_partial
        {
            spot.place.warning(format!("{} hangs from the open sky", spot.describe(name)));
        }
        true
    });
    draft.pickups.retain(|&(spot, kind)| {
        let is_in_doorway = matches!(grid.shape(spot.cell()), Shape::Door(_));
        is_in_doorway || is_on_floor(grid, spot, config.pickups.name(kind))
    });

    let props = &draft.props;
    let has_room = |spot: &mut Spot, name: &str, radius: f32| {
        if !is_on_floor(grid, *spot, name) {
            return false;
        }
        move_clear_of_walls(grid, spot, name, radius);
        let blocker = props.iter().find(|&&(prop, kind)| {
            let solid = config.props[kind].radius;
            solid > 0.0 && prop.position.distance(spot.position) < solid + radius
        });
        if let Some(&(_, kind)) = blocker {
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

fn is_on_floor(grid: &Drawing, spot: Spot, name: &str) -> bool {
    let fault = match grid.shape(spot.cell()) {
        _ if !grid.contains(spot.cell()) => {
            let [rows, columns] = grid.size().to_array();
            format!("is outside the map, which has {rows} rows and {columns} columns")
        }
        Shape::Wall(_) | Shape::Exit(_) => "is inside a wall".to_owned(),
        Shape::Door(_) => "is in a doorway".to_owned(),
        Shape::Floor | Shape::Unknown => return true,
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

fn move_clear_of_walls(grid: &Drawing, spot: &mut Spot, name: &str, radius: f32) {
    let cell = spot.cell();
    let mut around = cells_between(cell - 1, cell + 1);
    let touches = |other| {
        !grid.shape(other).may_be_floor() && distance_to_cell(spot.position, other) < radius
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
