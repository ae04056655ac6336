//! Documents are written back as they were read.

use std::fmt::Debug;

use karakale_content::document::{
    ConfigDoc, Document, LevelDoc, MapDoc, MaskDoc, SpriteDoc, TextureDoc, from_json, to_json,
};
use karakale_content::{Files, load};

use crate::config::CONFIG;
use crate::legend::{LEVEL, MAP, pair};
use crate::{ROOM, assert_level, assert_problems, clean, report, with_file};

/// Reads, writes and reads again, and gives what was written.
#[track_caller]
fn rewrite<D: Document + PartialEq + Debug>(path: &str, bytes: &[u8]) -> String {
    let (document, problems) = from_json::<D>(path, bytes);
    assert!(!problems.has_errors(), "{problems}");
    let document = document.unwrap();
    let written = to_json(&document);
    assert_eq!(from_json(path, written.as_bytes()).0, Some(document), "{path}");
    written
}

fn rewrite_map(path: &str, bytes: &[u8]) -> String {
    let map = MapDoc::from_text(path, bytes).0.unwrap();
    let written = map.to_string();
    assert_eq!(MapDoc::from_text(path, written.as_bytes()).0, Some(map), "{path}");
    written
}

fn rewrite_all(files: &Files) -> Files {
    let mut rewritten = files.clone();
    for (path, bytes) in files.paths().filter_map(|path| Some((path, files.get(path)?))) {
        if path.starts_with("masks/grates/") {
            // These are made from pictures, and nobody writes them.
            continue;
        }
        let rewrite = match path.split('/').next().unwrap() {
            "base" | "config.json" => rewrite::<ConfigDoc>,
            "levels" => rewrite::<LevelDoc>,
            "maps" => rewrite_map,
            "sprites" => rewrite::<SpriteDoc>,
            "textures" => rewrite::<TextureDoc>,
            "masks" => rewrite::<MaskDoc>,
            _ => panic!("{path} is text of an unknown kind"),
        };
        rewritten.insert(path, rewrite(path, bytes));
    }
    rewritten
}

#[test]
fn rewritten_content_gives_the_same_documents_and_the_same_game() {
    let mut with_mod = pair(LEVEL, MAP);
    with_mod.insert("config.json", CONFIG);
    for files in [Files::builtin(), with_mod] {
        let rewritten = rewrite_all(&files);
        assert_ne!(rewritten.get("config.json"), files.get("config.json"));
        assert!(format!("{:?}", clean(&rewritten)) == format!("{:?}", clean(&files)));
    }
}

#[test]
fn a_level_is_written_tidily_in_our_words_and_keeps_the_keys_that_it_does_not_use() {
    let level = r#"{"_todo": ["a", null], "Name": " \"É\"\n2 ", "map": "a", "$schema": "s", "flor": 1e3,
        "dynamicObjects": [{"type": "crate", "position": {"x": 1.10, "y": 2}, "comment": "left"}],
        "legend": {"l": {"lamp": 7, "prop": "lantern"}, "w": {"wall": "stone", "secret": "NORTH"},
            "g": {"enemy": "guard", "theta": 1.5, "patrol_radius": 0, "target": null}}}"#;
    let expected = r#"{
  "$schema": "s",
  "map": "a",
  "name": "\"É\"\n2",
  "legend": {
    "l": { "prop": "lantern", "lamp": 7 },
    "w": { "wall": "stone", "secret": "north" },
    "g": { "enemy": "guard", "facing": 1.5, "patrol_radius": 0 }
  },
  "props": [{ "type": "crate", "position": { "row": 1.1, "column": 2 }, "comment": "left" }],
  "_todo": ["a", null],
  "flor": 1e3
}
"#;
    assert_eq!(rewrite::<LevelDoc>("level", level.as_bytes()), expected);
}

#[test]
fn a_level_made_in_code_plays() {
    let mut level = LevelDoc::default();
    level.map.value = Some("test.txt".to_owned());
    level.ambient.value = Some([0.1, 0.2, 0.3]);
    let levels = load(&with_file("levels/test.json", to_json(&level))).unwrap().content.levels;
    assert_eq!(levels[levels.find("test").unwrap()].atmosphere.ambient, [0.1, 0.2, 0.3]);
}

/// Saves carry content like this, so it must go on loading.
#[test]
fn a_key_that_gives_way_to_another_is_not_checked() {
    let keys = r#""legend": {"l": {"prop": "bones", "lamp": 7}}, "staticObjects": 7, "$schema": 7,
        "notes": [{"row": 0, "column": 1, "text": "", "facing": "south", "dx": "far"}]"#;
    assert_level(keys, ROOM, &[]);
    let keys = r#""props": [{"type": "bones", "row": 1.5, "column": 2.5, "position": 7}]"#;
    assert_level(keys, ROOM, &["warning: `position` is not a key here"]);
    let config = r#"{"campaign": {"chapters": []}, "levels": 7, "props": {"bones": {"name": 7}}}"#;
    assert_problems(&report(&with_file("config.json", config)), &[]);
}
