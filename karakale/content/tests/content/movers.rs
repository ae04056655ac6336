//! Lifts and other movers, as an author writes them.

use karakale_content::{Drive, Layer, Level, load_unpacked};
use tilecast_core::ivec2;

use crate::{assert_level, files};

const LEGEND: &str = r##""ceiling": "vault", "legend": {
    "L": {"lift": true}, "u": {"floor_height": 2}, "T": {"lift": true, "floor_height": 2},
    "l": {"lift": true, "ceiling_height": 2.5}, "f": {"floor_to": 3}, "o": {"floor_to": 0},
    "C": {"crusher": true}, "c": {"crusher": true, "ceiling": "sky"},
    "%": {"wall": "brick", "cracked": true}, "W": {"wall": "brick", "wall_height": 3},
    "=": {"lift": true, "ceiling_height": 1, "top": 1.25, "ceiling_to": 3}}"##;

fn corridor(cells: &str) -> String {
    let wall = "#".repeat(cells.len() + 1);
    format!("{wall}\n#{cells}\n{wall}")
}

/// Whether it can be finished is not asked.
fn level(map: &str) -> Level {
    let levels = load_unpacked(&files(LEGEND, map)).unwrap().levels;
    levels[levels.find("test").unwrap()].clone()
}

#[test]
fn one_symbol_makes_a_lift_between_the_floors_beside_it() {
    let level = level("#######\n#@.Lu.X\n#..Luu#\n#######");
    let [lift] = &level.movers[..] else { panic!("{:?}", level.movers) };
    assert_eq!((lift.drive, lift.layer, lift.cells.len()), (Drive::Lift(None), Layer::Ground, 2));
    for cell in &lift.cells {
        assert_eq!(cell.stops.map(|it| [it.ground, it.underside]), [[0.0, 3.0], [2.0, 3.0]]);
        assert_eq!(level.map[cell.cell].heights, cell.stops[0]);
    }
    let shaft_wall = level.map[ivec2(0, 2)].heights.ground;
    assert_eq!(shaft_wall, 3.0, "no sky shows in the shaft");
}

#[test]
fn a_lift_may_start_at_the_top_or_be_a_slab() {
    let level = level(&corridor("@.Tu.=.X"));
    assert_eq!(level.movers[0].cells[0].stops.map(|it| it.ground), [2.0, 0.0]);
    let slab = &level.movers[1];
    assert_eq!((slab.layer, slab.cells[0].stops.map(|it| it.top)), (Layer::Top, [1.25, 3.25]));
}

#[test]
fn a_cracked_wall_is_shut_and_leaves_the_wall_above_it() {
    let level = level("###W###\n#@.%..X\n###W###");
    let [shut, open] = level.movers[0].cells[0].stops;
    assert_eq!([shut.ground, shut.underside, shut.top, open.ground], [1.0, 1.0, 3.0, 0.0]);
    assert!(!shut.has_top);
}

#[test]
fn a_mover_that_cannot_work_says_why() {
    let refused = |cells, fault| assert_level(LEGEND, &corridor(cells), &[fault]);
    refused("@.L.X", "the lift at row 1, column 3 needs a higher floor beside it, or `floor_to`");
    refused("X@lu#", "leaves no room to stand under its ceiling");
    refused("@.f.X", "would have its floor above its ceiling");
    refused("@.o.X", "is already where it would move to");
    refused("@.c.X", "the crusher at row 1, column 3 needs a `ceiling`");
}
