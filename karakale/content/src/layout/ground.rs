//! Gives every cell a floor and a ceiling. One that names none takes those round it.

use tilecast_core::IVec2;

use super::draft::Draft;
use super::drawing::{Drawing, SIDES_BY_ROW, Shape};
use super::form::SlabForm;
use crate::{Grid, Id, Texture};

const CORNERS: [IVec2; 4] = [IVec2::NEG_ONE, IVec2::new(-1, 1), IVec2::new(1, -1), IVec2::ONE];

/// A slab, by the texture of its underside.
#[derive(Clone, Copy, PartialEq)]
pub struct Ceiling {
    pub texture: Id<Texture>,
    pub form: SlabForm,
}

pub fn floors(grid: &Drawing, draft: &Draft) -> Grid<Id<Texture>> {
    spread(grid, grid.map(|_, tile| tile.ground.floor), draft.floor, |_| true)
}

/// `None` is open sky. A floor that names neither a ceiling nor a height also takes the heights of
/// the ceiling round it, so that a guard who is drawn in a tall hall does not bring its roof down.
pub fn ceilings(grid: &Drawing, draft: &Draft) -> Grid<Option<Ceiling>> {
    let with = |form| move |texture| Ceiling { texture, form };
    let named = grid.map(|_, tile| tile.ground.ceiling.map(|it| it.map(with(tile.form.slab))));
    let usual = draft.ceiling.map(with(SlabForm::default()));
    // A door between a room and a yard is under the room's roof.
    spread(grid, named, usual, |ceiling| ceiling.is_some()).map(|cell, ceiling| {
        let (Ceiling { texture, form: around }, tile) = ((*ceiling)?, &grid[cell]);
        let own = tile.form.slab;
        let is_silent = tile.form.floor_height.or(own.underside).or(own.top).is_none();
        let form = if is_silent && tile.shape == Shape::Floor { own.over(around) } else { own };
        Some(Ceiling { texture, form })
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
