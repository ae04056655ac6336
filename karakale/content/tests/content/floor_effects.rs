//! Liquids, hazards, teleporters and jump pads, as an author writes them.

use crate::assert_level;

const LEGEND: &str = r#""legend": {
    "T": { "teleporter": "yard" }, "U": { "teleporter": "yrad" }, "t": { "destination": "yard" },
    "J": { "jump_pad": "yard" }, "K": { "jump_pad": "yard", "destination": "yard" },
    "W": { "wall": "brick", "hurts": 10 }
}"#;

#[test]
fn a_mistake_in_a_special_floor_is_named() {
    for (row, problem) in [
        ("@Ut..", "did you mean `yard`"),
        ("@Ttt.", "two destinations called `yard`"),
        ("@J#t.", "cannot throw a player to its destination"),
        ("@...W", "is inside a wall"),
    ] {
        assert_level(LEGEND, &format!("#######\n#{row}#\n#.....X\n#######"), &[problem]);
    }
    assert_level(
        LEGEND,
        "#######\n#@K...#\n#.....X\n#######",
        &["never leave", "pad to pad for ever"],
    );
    let both = r#""legend": { "B": { "teleporter": "a", "jump_pad": "a", "current_speed": 2 } }"#;
    let problems = ["both a teleporter and a jump pad", "`current_speed` needs a `current`"];
    assert_level(both, crate::ROOM, &problems);
}
