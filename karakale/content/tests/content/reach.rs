//! Whether a level can be finished.

use crate::{assert_level, assert_problems, files, report};

const LEGEND: &str = r#""legend": {
    "k": {"pickup": "gold_key"}, "s": {"pickup": "silver_key"}, "+": {"pickup": "medkit"},
    "g": {"enemy": "guard"}, "T": {"enemy": "guard", "target": true},
    "C": {"prop": "crucible"}, "z": {"prop": "bones"}, ">": {"wall": "stone", "secret": "east"}}"#;

/// A corridor, with the exit's wall at its end if the text has one.
#[track_caller]
fn corridor(keys: &str, cells: &str, expected: &[&str]) {
    let wall = "#".repeat(cells.len() + 1);
    assert_level(&format!("{LEGEND}, {keys}"), &format!("{wall}\n#{cells}\n{wall}"), expected);
}

#[test]
fn keys_open_their_doors_in_turn() {
    corridor("", "@k.G.s.S.X", &[]);
    corridor("", "k.S.s@G.X", &[]);
}

#[test]
fn a_lock_that_cannot_be_opened_is_reported_and_what_lies_behind_it_is_not() {
    corridor("", "@.G.k.s.S.X", &["the gold key at row 1, column 5 is behind its own door"]);
    corridor("", "@.S.s.k.G.X", &["the silver key at row 1, column 5 is behind its own door"]);
    corridor(
        "",
        "@.G.G.s.S.X",
        &["2:4: error: this door needs the gold key, and the level has none"],
    );
    corridor("", "k#@.G.X", &["error: the gold key at row 1, column 1 is out of reach"]);
    corridor("", "k.S.@.G.sX", &["and the other key are behind each other's doors"]);
}

#[test]
fn a_misspelt_key_is_not_also_missing() {
    let keys = r#""pickups": [{"type": "goldkey", "row": 1.5, "column": 2.5}]"#;
    corridor(keys, "@.G.X", &["did you mean `gold_key`?"]);
}

#[test]
fn a_key_may_be_dropped_if_that_is_certain() {
    let with_chance = |chance| {
        let mut files = files(LEGEND, "#######\n#@gG..X\n#######");
        let weapon = r#"{"damage": 1, "range": 2, "attack_seconds": 1, "wait_seconds": 1}"#;
        let drops = format!(r#"[{{"pickup": "gold_key", "chance": {chance}}}]"#);
        let guard = format!(r#"{{"speed": 1, "weapon": {weapon}, "drops": {drops}}}"#);
        files.insert("config.json", format!(r#"{{"enemies": {{"guard": {guard}}}}}"#));
        report(&files)
    };
    assert_problems(&with_chance(1.0), &[]);
    assert_problems(&with_chance(0.9), &["this door needs the gold key"]);
}

#[test]
fn solid_props_block_only_where_a_body_cannot_pass() {
    corridor("", "@.z.X", &[]);
    corridor("", "@.C.X", &["error: the exit is out of reach"]);
    assert_level(LEGEND, "#####\n#@C.X\n#.C.#\n#####", &[]);
    let plug = r#""props": [{"type": "crucible", "row": 2, "column": 2.5}]"#;
    let keys = format!("{LEGEND}, {plug}");
    assert_level(&keys, "#####\n#@C.X\n#.C.#\n#####", &["error: the exit is out of reach"]);
}

#[test]
fn walls_that_touch_at_a_corner_block() {
    assert_level("", "####\n#@##\n##.X\n####", &["error: the exit is out of reach"]);
}

#[test]
fn a_secret_opens_a_way_and_then_blocks_where_it_rests() {
    assert_level(LEGEND, "#######\n#@>...#\n###...X\n#######", &[]);
    corridor("", "@>...X", &["error: the exit is out of reach"]);
    corridor("", ".>..@X", &["warning: the secret at row 1, column 2 is out of reach"]);
}

#[test]
fn a_secret_that_can_be_pushed_across_the_only_way_is_a_warning() {
    let level = |keys: &str, east: &str, expected| {
        let map = format!("#######\n#@>...{east}\n#.#.###\n#...###\n#######");
        assert_level(&format!("{LEGEND}, {keys}"), &map, expected);
    };
    level(
        "",
        "X",
        &["2:3: warning: the secret at row 1, column 2 can shut a player off from the exit"],
    );
    let guard = r#""enemies": [{"type": "guard", "row": 1.5, "column": 5.5}]"#;
    level(guard, "#", &["can shut a player off from an enemy that must die"]);
    assert_level(LEGEND, "########\n#@>..k##\n#.#.####\n#....G.X\n########", &["from the exit"]);
    assert_level(LEGEND, "#######\n#@>...X\n#.#...#\n#...###\n#######", &[]);
}

#[test]
fn only_enemies_that_must_die_are_errors() {
    let goal = |kind| format!(r#""objectives": [{{"type": "{kind}", "text": ""}}]"#);
    let [guard, target] =
        ["error: the guard at row 1, column 1", "error: the guard at row 1, column 2"];
    corridor("", "g+#@X", &["warning: the guard", "warning: the medkit"]);
    corridor("", "g#@#", &["with no exit, every enemy must die"]);
    corridor(&goal("kill_all"), "gT#@X", &[guard, target]);
    corridor(&goal("kill_targets"), "gT#@X", &["warning: the guard", target]);
}
