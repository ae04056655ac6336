//! What well-formed levels mean.

use karakale_content::{CellKind, DoorPlan, Files, Key, SecretPlan};
use tilecast_core::{Angle, ivec2, vec2};

use crate::{ROOM, assert_level, clean, files, test_level};

pub const LEVEL: &str = include_str!("fixtures/level-1.json");
pub const MAP: &str = include_str!("fixtures/map-1.txt");

pub fn pair(level: impl Into<Vec<u8>>, map: impl Into<Vec<u8>>) -> Files {
    let mut files = Files::builtin();
    files.insert("levels/test.json", level);
    files.insert("maps/test.txt", map);
    files
}

#[test]
fn version_1_of_a_level_still_opens() {
    let level = test_level(&pair(LEVEL, MAP));
    assert_eq!((level.start.position, level.start.facing), (vec2(1.5, 1.5), Angle::QUARTER_TURN));
    assert_eq!(level.spawns, [level.start]);
    let door =
        DoorPlan { cell: ivec2(1, 4), passage: ivec2(0, 1), lock: Some(Key::Gold), gate: None };
    assert_eq!(level.doors, [door]);
    assert_eq!(level.map.get(door.cell).unwrap().kind, CellKind::Door(0));
    assert_eq!(level.secrets, [SecretPlan { cell: ivec2(2, 2), direction: ivec2(1, 0) }]);
    assert_eq!(level.exit, Some(ivec2(1, 8)));
    assert_eq!((level.notes[0].cell, level.notes[0].normal), (ivec2(0, 3), ivec2(1, 0)));
    let guard = level.enemies[0];
    assert_eq!(
        (guard.pose.facing, guard.patrol_radius, guard.target),
        (Angle::HALF_TURN, 2.0, true)
    );
    let pickups: Vec<_> = level.pickups.iter().map(|pickup| pickup.position).collect();
    assert_eq!(pickups, [vec2(4.5, 1.25), vec2(1.5, 3.5)]);
    assert_eq!(level.props[0].position, vec2(2.5, 5.5));
    assert_eq!((level.atmosphere.ambient, level.atmosphere.fog_distance), ([1.0, 0.0, 0.2], 9.0));
}

#[test]
fn things_take_the_ground_of_their_own_room_and_doors_take_a_roof() {
    let content = clean(&pair(LEVEL, MAP));
    let (map, textures) =
        (&content.levels[content.levels.find("test").unwrap()].map, &content.art.textures);
    let ground = |row, column| {
        let cell = map.get(ivec2(row, column)).unwrap();
        (textures.name(cell.floor), cell.ceiling.map_or("sky", |ceiling| textures.name(ceiling)))
    };
    assert_eq!([ground(1, 3), ground(2, 2)], [("planks", "beams"); 2]);
    assert_eq!([ground(1, 6), ground(2, 5)], [("dirt", "sky"); 2]);
    assert_eq!(ground(1, 4).1, "beams");
}

#[test]
fn sizes_leave_room_for_every_drop() {
    let content = clean(&pair(LEVEL, MAP));
    let level = &content.levels[content.levels.find("test").unwrap()];
    let drops = content.config.enemies[level.enemies[0].kind].drops.len();
    assert!(drops > 0);
    assert_eq!((level.sizes.cells, level.sizes.pickups), (54, 2 + drops));
}

#[test]
fn the_originals_keys_and_names_mean_the_same_as_ours() {
    let map = "1111111\n1000X11\n1010001\n1111111";
    let theirs = r#""player": {"position": {"x": 1.5, "y": 1.5, "theta": 0}}, "staticObjects": [],
        "enemies": [{"type": "cyber_demon", "position": {"x": 2.5, "y": 4.5, "theta": 3.14159265}}],
        "dynamicObjects": [{"type": "green_light", "position": {"x": 2.5, "y": 5.5}}],
        "pickups": [{"type": "mp5", "position": {"x": 1.5, "y": 2.5}}],
        "intel": [{"x": 0, "y": 2, "dx": 1, "title": "A", "text": "B"}]"#;
    let ours = r#""player": {"row": 1.5, "column": 1.5},
        "enemies": [{"type": "juggernaut", "row": 2.5, "column": 4.5, "facing": "north"}],
        "props": [{"type": "ghost_lamp", "position": {"row": 2.5, "column": 5.5}}],
        "pickups": [{"type": "repeater", "row": 1.5, "column": 2.5}],
        "notes": [{"row": 0, "column": 2, "facing": "south", "title": "A", "text": "B"}]"#;
    let [theirs, ours] = [theirs, ours].map(|keys| format!("{:?}", test_level(&files(keys, map))));
    assert_eq!(theirs, ours);
}

#[test]
fn files_read_the_same_however_an_editor_saved_them() {
    let expected = format!("{:?}", test_level(&pair(LEVEL, MAP)));
    let savers: [fn(&str) -> Vec<u8>; 6] = [
        |text| format!("\u{feff}{text}").into(),
        |text| text.replace('\n', "\r\n").into(),
        |text| text.replace('\n', "\r").into(),
        |text| format!("\n{}", text.replace('\n', " \t\n\n  ")).into(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ];
    for save in savers {
        assert_eq!(format!("{:?}", test_level(&pair(save(LEVEL), save(MAP)))), expected);
    }
    let loose = LEVEL
        .replace("\"floor\": \"planks\"", "// Boards.\n\"Floor\": \" PLANKS \", \"debrief\": null")
        .replace("test.txt", "../maps/TEST")
        .replace("\"Win\" }", "\"Win\", },");
    let headless = MAP.split_once("width 9").unwrap().1;
    assert_eq!(format!("{:?}", test_level(&pair(loose, headless))), expected);
}

#[test]
fn a_body_that_overlaps_a_wall_is_moved_clear() {
    let keys = r#""enemies": [{"type": "guard", "row": 1, "column": 2.5}]"#;
    assert_level(keys, ROOM, &["warning: the guard at row 1, column 2 overlaps a wall"]);
    let content = karakale_content::load(&files(keys, ROOM)).unwrap().content;
    let guard = content.levels[content.levels.find("test").unwrap()].enemies[0];
    assert!(guard.pose.position.x > 1.0 + content.config.enemies[guard.kind].radius);
}
