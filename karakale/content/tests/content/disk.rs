//! Folders and files named on the command line.

use std::fs;

use karakale_content::{Files, check};
use tempfile::TempDir;

use crate::{ROOM, assert_problems, clean};

const LEVEL: &str = r#"{"map": "gatehouse.txt"}"#;

fn folder(files: &[(&str, &str)]) -> TempDir {
    let folder = TempDir::new().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    folder
}

#[test]
fn a_level_by_path_disturbs_neither_its_namesake_nor_the_config() {
    let before = clean(&Files::builtin());
    for map in ["maps/gatehouse.txt", "levels/Gatehouse.TXT"] {
        let mine = folder(&[("levels/gatehouse.json", LEVEL), (map, ROOM), ("config.json", "?")]);
        let mut files = Files::builtin();
        let name = files.add_level(mine.path().join("levels/gatehouse.json")).unwrap();
        let after = clean(&files);
        assert_eq!(after.levels[after.levels.find(&name).unwrap()].sizes.cells, 15);
        for (id, level) in before.levels.iter() {
            assert_eq!(after.levels[id].sizes, level.sizes);
            assert_eq!(after.levels.find(before.levels.name(id)), Some(id));
        }
    }
}

#[test]
fn a_level_by_path_never_borrows_a_builtin_map() {
    let mine = folder(&[("mine.json", LEVEL)]);
    assert_problems(&check(&[mine.path().join("mine.json")]), &["there is no map `gatehouse.txt`"]);
}

#[test]
fn a_level_is_chosen_by_name_or_path() {
    let mine = folder(&[("Mine.json", LEVEL), ("gatehouse.txt", ROOM)]);
    let mut files = Files::builtin();
    assert_eq!(files.choose_level("Undercroft").unwrap(), "undercroft");
    assert_eq!(
        files.choose_level(mine.path().join("Mine.json").to_str().unwrap()).unwrap(),
        "mine"
    );
    assert_problems(&files.choose_level("gatehose").unwrap_err(), &["did you mean `gatehouse`?"]);
}

#[test]
fn a_folder_replaces_and_adds_files_and_its_clutter_is_ignored() {
    let mine = folder(&[
        ("Levels/gatehouse.json", LEVEL),
        ("Levels/config.json", r#"{"player": {"speed": 9}}"#),
        ("Levels/._gatehouse.json", "?"),
        ("Levels/gatehouse.json.bak", "?"),
        ("maps/gatehouse.txt", ROOM),
    ]);
    let mut files = Files::builtin();
    files.overlay_folder(mine.path()).unwrap();
    let content = clean(&files);
    assert_eq!(content.config.player.speed, 9.0);
    assert_eq!(content.levels[content.levels.find("gatehouse").unwrap()].sizes.cells, 15);
    assert!(content.levels.find("undercroft").is_some());
}

#[test]
fn check_finds_a_maps_problem_from_any_path_that_leads_to_it() {
    let level = r#"{"map": "cave.txt", "legend": {"w": {"wall": "rock"}}}"#;
    let mine = folder(&[("levels/a.json", level), ("maps/cave.txt", "ww.ww\nw@..X\nwwwww")]);
    let paths = ["", "levels", "levels/a.json", "maps/cave.txt"].map(|path| mine.path().join(path));
    let expected =
        format!("{}:1:3: error: the map's border", paths[3].display()).replace('\\', "/");
    for paths in paths.chunks(1).chain([&paths[..]]) {
        let found: Vec<_> = check(paths).problems.iter().map(ToString::to_string).collect();
        assert!(
            found.len() == 1 && found[0].replace('\\', "/").starts_with(&expected),
            "{found:?}"
        );
    }
}

#[test]
fn check_takes_a_lone_map_or_config_and_explains_other_paths() {
    let mine =
        folder(&[("a/cave.txt", "#D#\n#.#\n###"), ("b/config.json", "[]"), ("c/notes.md", "")]);
    for (path, expected) in [
        ("a/cave.txt", "1:2: error: the map's border is open"),
        ("b/config.json", "must be an object"),
        ("c", "there is no content here"),
        ("a/cvae.txt", "there is no such file or folder (did you mean"),
    ] {
        assert_problems(&check(&[mine.path().join(path)]), &[expected]);
    }
}

#[test]
fn a_refused_folder_changes_nothing() {
    let mine = folder(&[("levels/a.json", LEVEL), ("maps/huge.txt", &" ".repeat(5 << 20))]);
    let mut files = Files::builtin();
    assert_problems(&files.overlay_folder(mine.path()).unwrap_err(), &["limit of 4 MiB"]);
    assert!(!files.contains("levels/a.json"));
}
