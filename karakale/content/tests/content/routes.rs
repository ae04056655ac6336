//! What the checker makes of heights, machinery and special floors.

use karakale_content::Files;

use crate::report;

const CONFIG: &str = r#"{"props": {
    "keg": {"sprite": "barrel", "radius": 0.3, "solid_height": 0.8, "health": 10}}}"#;

const LEGEND: &str = r#""ceiling": "sky", "legend": {
    ".": {"ceiling": "sky"},
    "1": {"floor_height": 0.25}, "2": {"floor_height": 0.5}, "3": {"floor_height": 0.75},
    "u": {"floor_height": 2}, "U": {"floor_height": 2, "start": true}, "^": {"stairs": "east"},
    "K": {"floor_height": 2, "pickup": "gold_key"}, "k": {"pickup": "gold_key"},
    "T": {"floor_height": 2, "enemy": "guard", "target": true}, "+": {"pickup": "medkit"},
    "A": {"ceiling": "vault", "ceiling_height": 1.5, "top": 2},
    "c": {"ceiling": "vault", "ceiling_height": 0.5}, "L": {"lift": true},
    "/": {"wall": "stone", "switch": "lever", "signal": "way"},
    "o": {"wall": "stone", "switch": "target", "signal": "way"},
    "|": {"door": "gate", "awaits": "way"}, "f": {"grate": "bars"},
    "W": {"floor_height": 2, "floor_to": 0, "awaits": "way"},
    "%": {"wall": "stone", "cracked": true}, "b": {"prop": "keg"},
    "e": {"pickup": "gold_key", "difficulty": "easy"},
    "t": {"teleporter": "far"}, "d": {"destination": "far"},
    "p": {"teleporter": "far", "destination": "near"}, "q": {"teleporter": "near", "destination": "far"},
    "~": {"hurts": 20}, "!": {"hurts": 1000}}"#;

/// Loads all of the cases at once. Each is further keys, a map, and a part of each problem in it.
#[track_caller]
fn assert_cases(cases: &[(&str, String, &[&str])]) {
    let mut files = Files::builtin();
    files.insert("config.json", CONFIG);
    for (case, (keys, map, _)) in cases.iter().enumerate() {
        let level = format!(r#"{{"map": "case_{case}_.txt", {keys} {LEGEND}}}"#);
        files.insert(&format!("levels/case_{case}_.json"), level);
        files.insert(&format!("maps/case_{case}_.txt"), map.as_str());
    }
    let problems: Vec<_> = report(&files).problems.iter().map(ToString::to_string).collect();
    let wrong = cases.iter().enumerate().filter_map(|(case, (_, map, expected))| {
        let found: Vec<_> =
            problems.iter().filter(|it| it.contains(&format!("case_{case}_"))).collect();
        let matches = found.iter().zip(*expected).all(|(found, expected)| found.contains(expected));
        (!matches || found.len() != expected.len())
            .then(|| format!("{map}\nexpected {expected:?}, found {found:#?}\n"))
    });
    let wrong: String = wrong.collect();
    assert!(wrong.is_empty(), "{wrong}");
}

/// Rows that are set in a border of walls. An `X` at the end of one is in that border.
fn walled(rows: &[&str]) -> String {
    let width = rows[0].trim_end_matches(['X', 'o']).len();
    let wall = "#".repeat(width + 2);
    let rows: String = rows.iter().map(|row| format!("#{row:#<0$}\n", width + 1)).collect();
    format!("{wall}\n{rows}{wall}")
}

const NO_EXIT: &[&str] = &["error: the exit is out of reach"];

#[test]
fn it_knows_steps_stairs_jumps_headroom_and_both_layers() {
    assert_cases(&[
        ("", walled(&["@123X"]), &[]),
        ("", walled(&["@.2.X"]), &[]),
        ("", walled(&["@.3.X"]), NO_EXIT),
        ("", walled(&["@^^uX"]), &[]),
        ("", walled(&["@.c.X"]), NO_EXIT),
        ("", walled(&["@.f.X"]), NO_EXIT),
        // Under the arch, up the stairs and back over it.
        ("", walled(&["##K####", "@.A.^^u", "G#u###u", ".#uuuuu", ".######", ".......X"]), &[]),
        (
            "",
            walled(&["##K##", "@.A.+", "G####", ".....X"]),
            &["the gold key at row 1, column 3 is out of reach"],
        ),
        // A running jump clears a gap of two cells, and not one of four.
        (
            "",
            walled(&["Uu..uuX", "u####u", "uuuuuu"]),
            &["can get into the place at row 1, column 3 and never leave"],
        ),
        ("", walled(&["Uu....uX"]), NO_EXIT),
    ]);
}

#[test]
fn it_warns_of_a_place_that_a_player_cannot_leave() {
    let targets = r#""objectives": [{"type": "kill_targets", "text": ""}],"#;
    assert_cases(&[
        (
            "",
            walled(&["UuuuX", "u..u", "uuuu"]),
            &["warning: a player can get into the place at row 2, column 2 and never leave"],
        ),
        ("", walled(&["UuuuuX", "u.^^u", "uuuuu"]), &[]),
        ("", walled(&["UuuuX", "u.Lu", "uuuu"]), &[]),
        // A drop that is the way on, and one that a player may take without the key.
        ("", walled(&["Uu.kG.X"]), &[]),
        ("", walled(&["KU..G.X"]), &["can get into the place at row 1, column 3 and never leave"]),
        ("", walled(&["KU..G.|.X"]).replacen("####", "###/", 1), &["is cut off from the exit"]),
        // Lava lets nobody stay for long.
        ("", walled(&["UuuuX", "u~~u", "uuuu"]), &[]),
        // An enemy on a tower can be shot from below.
        (targets, walled(&["T....@X"]), &[]),
        (targets, walled(&["T#...@X"]), &["error: the guard at row 1, column 1 is out of reach"]),
    ]);
}

#[test]
fn it_works_machinery_and_follows_links() {
    assert_cases(&[
        ("", walled(&["@.LuX"]), &[]),
        ("", walled(&["@.W.X"]).replacen("###", "##/", 1), &[]),
        (
            "",
            walled(&["@.W..X"]).replacen("#####", "####/", 1),
            &["the switch at row 0, column 4 is out of reach", NO_EXIT[0]],
        ),
        ("", walled(&["@.f.o", "|###", "....X"]), &[]),
        (
            "",
            walled(&["@.#.o", "|###", "....X"]),
            &["the switch at row 1, column 5 is out of reach", "this gate never opens"],
        ),
        ("", walled(&["@..b%.X"]), &[]),
        ("", walled(&["@.b.X"]), &[]),
        ("", walled(&["@eG.X"]), &["error: on `normal`, alone, a player cannot get to the exit"]),
        ("", walled(&["@t#d.X"]), &[]),
        ("", walled(&["p@G.X", "####", "q.k#"]), &[]),
        (
            "",
            walled(&["t@.X", "###", "d.#"]),
            &["can get into the place at row 1, column 1 and never leave"],
        ),
        ("", walled(&["@~~~~~~.X"]), &[]),
        ("", walled(&["@!!.X"]), &[]),
        ("", walled(&["@!!!!!!.X"]), NO_EXIT),
    ]);
}
