//! Gives every cell a floor and a ceiling. One that names none takes those round it.

use tilecast_core::IVec2;

use super::grid::SIDES;
use super::{Draft, Grid, Shape};
use crate::{Cell, CellKind};

const CORNERS: [IVec2; 4] = [IVec2::NEG_ONE, IVec2::new(-1, 1), IVec2::new(1, -1), IVec2::ONE];

pub fn cells(grid: &Grid, draft: &Draft) -> Vec<Cell> {
    let floors = grid.tiles.iter().map(|tile| tile.ground.floor).collect();
    let ceilings = grid.tiles.iter().map(|tile| tile.ground.ceiling).collect();
    let floors = spread(grid, floors, draft.floor, |_| true);
    // A door between a room and a yard is under the room's roof.
    let ceilings = spread(grid, ceilings, draft.ceiling, |ceiling| ceiling.is_some());

    let mut doors = 0..;
    let cell = |(tile, (floor, ceiling)): (&super::Tile, _)| {
        let kind = match tile.shape {
            Shape::Floor | Shape::Unknown => CellKind::Floor,
            Shape::Wall(texture) | Shape::Exit(texture) => CellKind::Wall(texture),
            Shape::Door(_) => CellKind::Door(doors.next().unwrap_or_default()),
        };
        Cell { kind, floor, ceiling }
    };
    grid.tiles.iter().zip(floors.into_iter().zip(ceilings)).map(cell).collect()
}

/// Fills the floor in waves, so that nothing passes through a wall or a door. Then each wall and
/// door takes from the floor beside it, a `preferred` value if there is one.
fn spread<T: Copy + PartialEq>(
    grid: &Grid,
    mut values: Vec<Option<T>>,
    usual: T,
    preferred: fn(T) -> bool,
) -> Vec<T> {
    let is_floor = |index: &usize| grid.tiles[*index].shape.may_be_floor();
    let floors_by = |index: usize, steps: [IVec2; 4]| {
        steps
            .into_iter()
            .filter_map(move |step| grid.index(grid.cell(index) + step))
            .filter(is_floor)
    };

    let mut wave: Vec<_> = (0..values.len()).filter(is_floor).collect();
    while !wave.is_empty() {
        // The commonest value at its sides; the corners settle a tie.
        let vote = |index: usize| {
            let count = |steps, value| {
                floors_by(index, steps).filter(|&by| values[by] == Some(value)).count()
            };
            let choices = floors_by(index, SIDES).filter_map(|side| values[side]);
            Some((
                index,
                choices.max_by_key(|&value| (count(SIDES, value), count(CORNERS, value)))?,
            ))
        };
        let open = wave.drain(..).filter(|&index| values[index].is_none());
        let filled: Vec<_> = open.filter_map(vote).collect();
        for (index, value) in filled {
            values[index] = Some(value);
            wave.extend(floors_by(index, SIDES));
        }
        wave.sort_unstable();
        wave.dedup();
    }

    let beside = |index| {
        floors_by(index, SIDES)
            .map(|side| values[side].unwrap_or(usual))
            .max_by_key(|&value| preferred(value))
    };
    (0..values.len())
        .map(|index| values[index].or_else(|| beside(index)).unwrap_or(usual))
        .collect()
}
