//! Ground, slabs, stairs and grates, from the legend and from overlays.

use karakale_content::document::MapDoc;
use karakale_content::{
    Cell, CellKind, Content, Facade, Files, Layer, Level, Pack, Side, Stairs, load_unpacked,
};
use tilecast_core::{IVec2, ivec2};

use crate::{assert_level, files, test_level};

/// The level as a save would carry it, so that it need not be one that can be finished.
fn carried(files: &Files) -> (Level, Content) {
    let pack = Pack::new(files).unwrap();
    let content = load_unpacked(&Pack::unpack(pack.bytes(), pack.hash()).unwrap()).unwrap();
    (content.levels[content.levels.find("test").unwrap()].clone(), content)
}

fn prepare(legend: &str, map: &str) -> (Level, Content) {
    carried(&files(&format!("\"legend\": {{ {legend} }}"), map))
}

fn row<T>(level: &Level, row: i32, of: impl Fn(&Cell) -> T) -> Vec<T> {
    (0..level.map.size().y).map(|column| of(&level.map[ivec2(row, column)])).collect()
}

const SKY: f32 = f32::INFINITY;
const BRIDGE: &str = r#""b": { "ceiling": "vault", "ceiling_height": 2, "top": 2.5 }"#;

#[test]
fn what_is_left_out_is_as_in_a_flat_level() {
    let legend = r#""v": { "ceiling": "vault" }, "t": { "floor_height": 2, "ceiling": "vault" }"#;
    let (level, _) = prepare(legend, "#######\n#@.v.t#\n#######");
    assert_eq!(row(&level, 1, |it| it.heights.ground), [1.0, 0.0, 0.0, 0.0, 0.0, 2.0, 3.0]);
    assert_eq!(row(&level, 1, |it| it.heights.underside), [SKY, SKY, SKY, 1.0, SKY, 3.0, SKY]);
    assert!(level.map.values().iter().all(|cell| !cell.heights.has_top));
}

#[test]
fn a_wall_with_a_top_is_high_ground_that_things_stand_on() {
    let legend = r#""w": { "wall": "brick", "top": 3, "roof": "cobble", "pickup": "medkit" }"#;
    let (level, content) = prepare(legend, "#####\n#@.w#\n#####");
    let (cell, texture) = (level.map[ivec2(1, 3)], |name| content.art.textures.find(name).unwrap());
    assert_eq!((cell.kind, cell.heights.ground), (CellKind::Floor, 3.0));
    assert_eq!((cell.floor, cell.sides), (texture("cobble"), Facade::plain(texture("brick"))));
    assert_eq!(level.pickups[0].height, 3.0);
}

#[test]
fn overlays_add_slabs_heights_and_things_in_both_layers() {
    let map = "######\n#....#\n######\n\n--- overlay\n......\n.@bb..\n......\n\
        --- floor_height\n######\n#01.a#\n######\n--- top 0.5\n......\n...6..\n......\n\
        --- overlay\n......\n..m...\n......\n--- on_top\n......\n..mm..\n......\n";
    let (level, _) = prepare(&format!(r#"{BRIDGE}, "m": {{ "pickup": "medkit" }}"#), map);
    assert_eq!(row(&level, 1, |it| it.heights.ground)[1..5], [0.0, 0.25, 0.0, 2.5]);
    assert_eq!(row(&level, 1, |it| it.heights.top)[1..5], [SKY, 2.5, 3.0, SKY]);
    assert_eq!(level.pickups.iter().map(|it| it.height).collect::<Vec<_>>(), [0.25, 2.5, 3.0]);

    let read = |text: &str| MapDoc::from_text("map", text.as_bytes()).0.unwrap();
    assert_eq!(read(&read(map).to_string()), read(map));
}

#[test]
fn a_thing_or_a_low_wall_in_a_tall_hall_leaves_its_ceiling_whole() {
    let legend = r#""h": { "ceiling": "vault", "ceiling_height": 4 },
        "m": { "pickup": "medkit" }, "w": { "wall": "brick", "top": 0.5 }"#;
    let map = "#######\n#@hmhh#\n#hwwwh#\n#hwwwh#\n#hwwwh#\n#hhhhh#\n#######";
    let (level, _) = prepare(legend, map);
    for inside in 1..6 {
        assert_eq!(row(&level, inside, |it| it.heights.underside)[1..6], [4.0; 5]);
    }
    assert_eq!(row(&level, 0, |it| it.heights.ground), [4.0; 7]);
}

#[test]
fn a_rampart_does_not_take_the_roof_of_the_tower_that_it_leads_to() {
    let legend = r#""t": { "floor_height": 2, "ceiling": "vault", "ceiling_height": 4 },
        "w": { "wall": "brick", "top": 2 }"#;
    let (level, _) = prepare(legend, "########\n#twwww.#\n##wwww@#\n########");
    assert_eq!(row(&level, 1, |it| it.heights.underside)[1..6], [4.0, SKY, SKY, SKY, SKY]);
}

#[test]
fn an_exit_is_as_tall_as_the_wall_that_it_is_set_in() {
    let (level, _) = prepare(r##""#": { "wall": "brick", "wall_height": 3 }"##, "###\n#@X\n###");
    assert_eq!(level.map[ivec2(1, 2)].heights.ground, 3.0);
}

#[test]
fn a_flight_of_stairs_shares_the_climb_between_the_floors_at_its_ends() {
    let legend = r#""a": { "floor_height": 1, "start": true }, ">": { "stairs": "east" },
        "w": { "wall": "brick", "top": 2.5 }"#;
    let (level, _) = prepare(legend, "#######\n#a>>>w#\n#######");
    assert_eq!(row(&level, 1, |it| it.heights.ground)[1..6], [1.0, 1.0, 1.5, 2.0, 2.5]);
    let stairs = Stairs { up: Side::East, steps: 3, rise: 0.5 };
    assert_eq!(row(&level, 1, |it| it.heights.stairs)[2..5], [Some(stairs); 3]);
    assert_eq!(level.map[ivec2(1, 4)].heights.ground_towards(IVec2::Y), 2.5);
}

#[test]
fn a_push_wall_leaves_the_rest_of_a_tall_wall_standing() {
    let legend = r#""s": { "wall": "brick", "top": 3, "secret": "east" }"#;
    let (level, _) = prepare(legend, "######\n#@s..#\n######");
    let heights = level.map[ivec2(1, 2)].heights;
    assert_eq!([heights.ground, heights.underside, heights.top], [0.0, 1.0, 3.0]);
    assert!(heights.has_top);
}

#[test]
fn an_exit_s_switch_stands_on_the_floor_before_it() {
    let (level, content) = prepare(r#""a": { "floor_height": 2, "start": true }"#, "###\n#aX\n###");
    let cell = level.map[ivec2(1, 2)];
    assert_eq!((cell.heights.ground, cell.sides.base), (3.0, Some(content.config.fixtures.exit)));
    assert_eq!(content.art.textures.name(cell.sides.main), "stone");
}

#[test]
fn grates_run_along_each_other_in_either_layer() {
    let legend = format!(r#"{BRIDGE}, "f": {{ "grate": "iron", "grate_height": 0.5 }}"#);
    let map = "######\n#@.f.#\n#..f.#\n#bb..#\n#....#\n######\n\
        --- on_top\n......\n......\n......\n.ff...\n......\n......";
    let (level, _) = prepare(&legend, map);
    let found = level.grates.iter().map(|it| (it.passage, it.layer, it.foot, it.head));
    let (low, high) = ((IVec2::Y, Layer::Ground, 0.0, 0.5), (IVec2::X, Layer::Top, 2.5, 3.0));
    assert_eq!(found.collect::<Vec<_>>(), [low, low, high, high]);
}

#[test]
fn mistakes_in_heights_are_named() {
    let refused = |symbol: &str, message: &str| {
        let keys = format!(r#""legend": {{ "a": {{ {symbol} }} }}"#);
        assert_level(&keys, "#####\n#@..X\n#a..#\n#####", &[message]);
    };
    refused(r#""floor_height": -1"#, "from 0 to 64");
    refused(
        r#""ceiling": "vault", "floor_height": 2, "ceiling_height": 1"#,
        "below the floor at 2",
    );
    refused(r#""ceiling": "vault", "top": 0.5"#, "below the ceiling at 1");
    refused(r#""top": 2"#, "neither a `ceiling` nor a `wall`");
    refused(r#""stairs": "east""#, "lead to nothing higher");
    refused(r#""stairs": "east", "rise": 5"#, "climb 5 in one cell");
    refused(r#""wall": "stone", "stairs": "east""#, "`stairs` cannot be in a wall");
    refused(r#""pickup": "medkit", "layer": "top""#, "is on top, and its cell has no `top`");
}

#[test]
fn mistakes_in_overlays_are_named() {
    let refused = |overlay: &str, message: &str| {
        assert_level("", &format!("#####\n#@..X\n#####\n{overlay}"), &[message]);
    };
    refused("--- floor_hieght\n.....\n.....\n.....", "floor_hieght");
    refused("--- top tall\n.....\n.....\n.....", "the unit of height must be a number");
    refused("--- top\n.....\n.....", "this has 2 rows, and the map has 3");
    refused("--- top\n.....\n....\n.....", "this row has 4 cells");
    refused("--- floor_height\n.....\n.@...\n.....", "`@` is not a height");
    refused("--- overlay\n.....\n..?..\n.....", "`?` stands for nothing here");
}

#[test]
fn a_mod_s_grate_has_the_holes_of_its_picture_wherever_its_content_goes() {
    let mut with_grate = files(r#""legend": { "f": { "grate": "mine" } }"#, "#####\n#@f.#\n#####");
    let picture = |name| Files::builtin().with_media().get(name).unwrap().to_vec();
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("textures")).unwrap();
    std::fs::write(folder.path().join("textures/mine.png"), picture("textures/bars.png")).unwrap();
    std::fs::write(folder.path().join("textures/fence.png"), picture("textures/stone.png"))
        .unwrap();
    with_grate.overlay_folder(folder.path()).unwrap();

    let (level, content) = carried(&with_grate);
    let holes = |name| content.art.textures[content.art.textures.find(name).unwrap()].holes.clone();
    assert_eq!(holes("bars").as_deref(), Some(&level.grates[0].mask));
    let solid = (0..64).filter(|&at| level.grates[0].mask.is_solid(at as f32 / 64.0, 0.4)).count();
    assert!((4..40).contains(&solid), "{solid}");
    assert_eq!(holes("fence"), None);
}

#[test]
fn the_manual_s_example_has_no_problems() {
    let page = include_str!("../../../../docs/heights.md");
    let mut blocks = page.split("```").skip(1).step_by(2);
    let mut files = Files::builtin();
    files.insert("levels/test.json", blocks.next().unwrap().trim_start_matches("json"));
    files.insert("maps/gate.txt", blocks.next().unwrap());
    assert_eq!(test_level(&files).enemies[0].pose.height, 2.0);
}
