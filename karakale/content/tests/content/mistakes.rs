//! Each mistake in a level or a map gets one message, in the right place.

use crate::{ROOM, assert_level, assert_problems, report, with_file};

#[test]
fn every_problem_is_found_in_one_run() {
    let keys = r#""enemies": [{"type": "gaurd", "row": 1.5, "column": 2.5}],
"pickups": [{"type": "medkit", "row": 0.5, "column": 1.5}],
"ambient": "dark", "legend": {"k": {"pickup": "gold_key"}}"#;
    assert_level(
        keys,
        "#########\n#@.Gk#..X\n#..######\n#..######",
        &[
            "levels/test.json:1:42: error: there is no enemy called `gaurd` (did you mean `guard`?)",
            "levels/test.json:2:39: error: the medkit at row 0, column 1 is inside a wall",
            "levels/test.json:3:12: error: a colour must be like",
            "maps/test.txt:2:5: error: the gold key at row 1, column 4 is behind its own door",
            "maps/test.txt:2:9: error: the exit is out of reach",
            "maps/test.txt:4:2: error: the map's border is open here",
        ],
    );
}

#[test]
fn mistakes_in_a_map() {
    for (map, expected) in [
        ("#####\n#@.X\n#####", "2:4: error: this row has 4 cells, and the map is 5 wide"),
        ("#####\n#@...X\n#####", "2:6: error: this row has 6 cells"),
        ("#####\n#@OOX\n#####", "2:3: error: `O` stands for nothing here (did you mean `0`?"),
        ("#####\n#@. X\n#####", "2:4: error: ` ` stands for nothing here"),
        ("#####\n#@.DX\n#...#\n#####", "2:4: error: a door needs walls on two opposite sides"),
        ("##D##\n#@..X\n#####", "1:3: error: the map's border is open"),
        ("##X##\n#@..X\n#####", "2:5: error: a level may have only one exit"),
        ("#####\n#@@.X\n#####", "2:3: error: a level may have only one start"),
        ("#####\n#...X\n#####", "error: the level has no start"),
        ("height 4\n#####\n#@..X\n#####", "1:1: error: the map has 3 rows"),
        ("width five\n#####\n#@..X\n#####", "1:1: error: the map has 5 columns"),
        ("version 2\n?", "error: the game reads only version 1"),
        ("\n \n", "error: the map has no rows"),
        (&"#".repeat(513), "error: a map may have at most 512 rows and columns"),
        (&"#\n".repeat(513), "error: a map may have at most 512 rows and columns"),
    ] {
        assert_level("", map, &[expected]);
    }
}

#[test]
fn mistakes_in_a_levels_keys() {
    let guard = |place| format!(r#""enemies": [{{"type": "guard", {place}}}]"#);
    for (keys, expected) in [
        (r#""name": 3"#, "error: `name` must be text in quotes, not a number"),
        (r#""enemies": {}"#, "error: `enemies` must be a list, not an object"),
        (r#""enemies": [7]"#, "error: an entry of `enemies` must be an object, not a number"),
        (r#""fog": {"distance": 0}"#, "error: `distance` must be a number from 1 to 1000"),
        (r#""fog": {"distance": 1e999}"#, "error: `distance` must be a number from"),
        (r#""fog": {"distance": NaN}"#, "error: `distance` must be a number from"),
        (r#""ambient": [1, 1]"#, "error: `ambient` must have 3 numbers, not 2"),
        (r#""ceiling": "skye""#, "(did you mean `sky`?)"),
        (r#""sky": "noon""#, "error: there is no sky called `noon` (the choices are "),
        (r#""floor": "земля""#, "no texture called `земля` (the choices are"),
        (r#""breifing": """#, "warning: `breifing` is not a key here (did you mean `briefing`?)"),
        (r#""name": "a", "Name": "b""#, "1:21: warning: `name` is given again later"),
        (r#""version": 2, "name": 3"#, "error: this file is version 2, and the game reads 1"),
        (r#""name": "a" "music": "b""#, "error: this is not JSON: expected comma"),
        (r#""objectives": [{"type": "kill_targets", "text": ""}]"#, "error: no enemy is a target"),
        (&format!(r#""name": "{}""#, "é".repeat(65)), "has 65 characters; the limit is 64"),
        (&guard(r#""row": 1.5"#), "error: an entry of `enemies` needs `column`"),
        (&guard(r#""row": 1.5, "colunm": 2"#), "error: `colunm` is not a key here (did you mean"),
        (&guard(r#""row": -0.5, "column": 2"#), "row -1, column 2 is outside the map"),
        (&guard(r#""x": 3.5, "y": 1.5"#), "are they swapped?"),
    ] {
        assert_level(keys, ROOM, &[expected]);
    }
}

#[test]
fn a_mistake_in_the_legend_is_not_blamed_on_the_map() {
    for (entry, expected) in [
        (r#"{"wall": "stoen"}"#, "(did you mean `stone`?)"),
        (r#"{"wal": "stone"}"#, "error: `wal` is not a key here (did you mean `wall`?)"),
        (r#""stone""#, "error: `w` must be an object, not text in quotes"),
        (r#"{"wall": "stone", "door": "gold"}"#, "cannot be both a wall and a door"),
        (r#"{"wall": "stone", "pickup": "clip"}"#, "nothing can stand in a wall"),
        (r#"{"secret": "north"}"#, "a `secret` or a `note` needs a `wall`"),
        (r#"{"door": "golden"}"#, "(did you mean `gold`?)"),
    ] {
        assert_level(&format!(r#""legend": {{"w": {entry}}}"#), "wwwww\nw@D.X\nwwwww", &[expected]);
    }
    assert_level(r#""legend": {"ab": {}}"#, ROOM, &["must be one visible character"]);
}

#[test]
fn secrets_and_notes_must_fit_their_walls() {
    let map = "#######\n#@#..##\n#.#.###\n#.....X\n#######";
    let secret = |keys| format!(r#""secrets": [{{{keys}}}]"#);
    let note = |keys| format!(r#""notes": [{{"text": "", {keys}}}]"#);
    let good = secret(r#""x": 1, "y": 2, "dy": 1"#);
    assert_level(&good, map, &[]);
    for (keys, expected) in [
        (secret(r#""x": 2, "y": 2, "dy": 1"#), "needs two cells of floor behind it"),
        (secret(r#""x": 1, "y": 5, "dy": -1"#), "needs floor in front of it"),
        (secret(r#""x": 1, "y": 3, "dy": 1"#), "is not on a wall"),
        (secret(r#""x": 0, "y": 3, "dx": 1"#), "is in the map's border"),
        (secret(r#""x": 9, "y": 3, "dx": 1"#), "is outside the map"),
        (secret(r#""x": 1, "y": 2"#), "needs `push`"),
        (secret(r#""x": 1, "y": 2, "dx": 1, "dy": 1"#), "only one of `dx` and `dy`"),
        (secret(r#""x": 1.5, "y": 2, "dy": 1"#), "`x` must be a whole number"),
        (note(r#""x": 0, "y": 1, "dy": 1"#), "does not face a floor"),
        (note(r#""x": 2, "y": 2"#), "needs `facing`"),
        (note(r#""x": 3, "y": 6"#), "is on the exit"),
        (format!(r#"{good}, {}"#, note(r#""x": 1, "y": 2, "dy": -1"#)), "is on a secret wall"),
        (
            format!(r#"{good}, "props": [{{"type": "crate", "row": 1.5, "column": 4.5}}]"#),
            "is in the way of a secret wall",
        ),
    ] {
        assert_level(&keys, map, &[expected]);
    }
}

#[test]
fn files_that_are_not_levels() {
    for (bytes, expected) in [
        (&b""[..], "the file is empty"),
        (b"[]", "this must be an object, not a list"),
        (b"{}", "needs `map`"),
        (br#"{"map": "tset.txt"}"#, "there is no map `tset.txt` (did you mean `test.txt`?)"),
        (b"{\n\"name\": \"caf\xe9\"}", "2:13: error: this is not UTF-8 text"),
        (&[b'['; 100_000], "nesting depth"),
        (&vec![b' '; 5 << 20], "larger than the limit of 4 MiB"),
    ] {
        assert_problems(&report(&with_file("levels/test.json", bytes)), &[expected]);
    }
}

#[test]
fn a_level_holds_2048_enemies_and_no_more() {
    let hall = |last| {
        let (wall, row) = ("#".repeat(66), format!("#{}#\n", "g".repeat(64)));
        format!("{wall}\n{}#@{last}{}#\n{wall}", row.repeat(32), ".".repeat(62))
    };
    let legend = r#""legend": {"g": {"enemy": "guard"}}"#;
    assert_level(legend, &hall('.'), &[]);
    assert_level(
        legend,
        &hall('g'),
        &["34:3: error: the level has 2049 enemies; the limit is 2048"],
    );
}
