//! The grid, and where each kind of body can step on one.

use karakale_content::{Grid, Heights, Key, Keys, Passage, Place, Walkable, Walker};
use tilecast_core::{IVec2, ivec2};

/// `D` is a shut door, `d` an open one, `G` a locked one, `B` a barred gate and `o` a prop.
struct Sketch(Grid<u8>);

impl Sketch {
    fn new(rows: &[&str]) -> Self {
        let size = ivec2(rows.len() as i32, rows[0].len() as i32);
        Self(Grid::new(size, rows.concat().into_bytes()))
    }
}

impl Walkable for Sketch {
    fn passage(&self, place: Place) -> Passage {
        match self.0[place.cell] {
            b'#' => Passage::Wall,
            b'.' | b'o' => Passage::Floor,
            door => Passage::Door {
                is_open: door == b'd',
                lock: (door == b'G').then_some(Key::Gold),
                is_barred: door == b'B',
            },
        }
    }

    fn heights(&self, _: IVec2) -> Heights {
        Heights::open(0.0)
    }

    fn has_prop(&self, place: Place) -> bool {
        self.0[place.cell] == b'o'
    }
}

#[test]
fn a_grid_ends_at_its_edges_and_does_not_wrap_round() {
    let Sketch(grid) = Sketch::new(&["abc", "def"]);
    assert_eq!((grid[ivec2(1, 0)], grid.get(ivec2(0, 2))), (b'd', Some(&b'c')));
    for outside in [ivec2(0, 3), ivec2(1, -1), ivec2(2, 0), IVec2::MIN, IVec2::MAX] {
        assert_eq!(grid.get(outside), None, "{outside}");
    }
    let beside: Vec<_> = grid.neighbours(ivec2(0, 2)).map(|cell| grid[cell]).collect();
    assert_eq!(beside, b"fb");
    assert_eq!(grid.map(|cell, _| grid[cell]), grid);
}

#[test]
fn each_kind_of_walker_steps_into_its_own_kinds_of_cell() {
    let map = Sketch::new(&[".......", ".o#dDGB"]);
    let entered = |walker: Walker| -> String {
        let cells = (0..7).map(|column| ivec2(1, column));
        let cells = cells.filter(|cell| {
            walker.can_step(&map, Place::ground(*cell - IVec2::X), Place::ground(*cell))
        });
        cells.map(|cell| char::from(map.0[cell])).collect()
    };
    assert_eq!(entered(Walker::ON_BARE_FLOOR), ".");
    assert_eq!(entered(Walker::MOVING), ".od");
    assert_eq!(entered(Walker::with_keys(Keys([false, true, false]))), ".odD");
    assert_eq!(entered(Walker::with_keys(Keys([true, false, false]))), ".odDG");
}

#[test]
fn a_diagonal_step_needs_floor_at_both_sides_and_at_its_end() {
    let can_cross = |rows| {
        Walker::MOVING.can_step(&Sketch::new(rows), Place::default(), Place::ground(IVec2::ONE))
    };
    assert!(can_cross(&["..", ".."]));
    for rows in [&[".#", ".."], &["..", "#."], &["..", ".#"], &[".d", ".."], &["..", ".d"]] {
        assert!(!can_cross(rows), "{rows:?}");
    }
}
