//! Gives every cell a floor and a ceiling. One that names none takes those round it.

use tilecast_core::IVec2;

use super::draft::Draft;
use super::drawing::{Drawing, SIDES_BY_ROW, Shape};
use crate::{Cell, CellKind, Facade, Grid, Heights, Id, Map};

const CORNERS: [IVec2; 4] = [IVec2::NEG_ONE, IVec2::new(-1, 1), IVec2::new(1, -1), IVec2::ONE];

pub fn prepare_map(grid: &Drawing, draft: &Draft) -> Map {
    let floors = grid.map(|_, tile| tile.ground.floor);
    let ceilings = grid.map(|_, tile| tile.ground.ceiling);
    let floors = spread(grid, floors, draft.floor, |_| true);
    // A door between a room and a yard is under the room's roof.
    let ceilings = spread(grid, ceilings, draft.ceiling, |ceiling| ceiling.is_some());

    let mut doors = 0..;
    grid.map(|cell, tile| {
        let kind = match tile.shape {
            Shape::Floor | Shape::Unknown => CellKind::Floor,
            Shape::Wall(_) | Shape::Exit(_) => CellKind::Wall,
            Shape::Door(_) => CellKind::Door(doors.next().unwrap_or_default()),
        };
        let sides = Facade::plain(match tile.shape {
            Shape::Wall(texture) | Shape::Exit(texture) => texture,
            _ => Id::new(0),
        });
        let slides = draft.secrets.iter().any(|(spot, _)| spot.cell() == cell);
        let (floor, ceiling) = (floors[cell], ceilings[cell]);
        let heights = match (kind, ceiling) {
            (CellKind::Wall, _) if !slides => Heights::open(1.0),
            (_, None) => Heights::open(0.0),
            (_, Some(_)) => Heights { underside: 1.0, top: 1.0, ..Heights::open(0.0) },
        };
        Cell { kind, heights, floor, ceiling, roof: floor, sides, slab_sides: sides }
    })
}

/// Fills the floor in waves, so that nothing passes through a wall or a door. Then each wall and
/// door takes from the floor beside it, a `preferred` value if there is one.
fn spread<T: Copy + PartialEq>(
    grid: &Drawing,
    mut values: Grid<Option<T>>,
    usual: T,
    preferred: fn(T) -> bool,
) -> Grid<T> {
    let is_floor = |cell: &IVec2| grid.shape(*cell).may_be_floor();
    let floors_by = |cell: IVec2, steps: [IVec2; 4]| {
        steps.into_iter().map(move |step| cell + step).filter(is_floor)
    };

    let mut wave: Vec<_> = grid.cells().filter(is_floor).collect();
    while !wave.is_empty() {
        // A cell takes the commonest value at its sides. The corners settle a tie.
        let vote = |cell: IVec2| {
            let count = |steps, value| {
                floors_by(cell, steps).filter(|&by| values[by] == Some(value)).count()
            };
            let votes = |&value: &T| (count(SIDES_BY_ROW, value), count(CORNERS, value));
            let choices = floors_by(cell, SIDES_BY_ROW).filter_map(|side| values[side]);
            Some((cell, choices.max_by_key(votes)?))
        };
        let open = wave.drain(..).filter(|&cell| values[cell].is_none());
        let filled: Vec<_> = open.filter_map(vote).collect();
        for (cell, value) in filled {
            values[cell] = Some(value);
            wave.extend(floors_by(cell, SIDES_BY_ROW));
        }
        wave.sort_unstable_by_key(IVec2::to_array);
        wave.dedup();
    }

    let beside = |cell| {
        floors_by(cell, SIDES_BY_ROW)
            .map(|side| values[side].unwrap_or(usual))
            .max_by_key(|&value| preferred(value))
    };
    values.map(|cell, value| value.or_else(|| beside(cell)).unwrap_or(usual))
}
