//! Maps from Tiled. Those in `fixtures/tiled` were saved by Tiled 1.8.2, and all draw `level-1.json`.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use flate2::Compression;
use flate2::write::{GzEncoder, ZlibEncoder};
use karakale_content::{CellKind, Content, Files, Level, Side, check, sources};
use proptest::prelude::*;
use tempfile::TempDir;
use tilecast_core::{Angle, ivec2, vec2};

use crate::{assert_problems, clean, test_level, with_file};

const MAPS: [&str; 5] = ["csv.tmx", "base64.tmx", "zlib.tmx", "csv.tmj", "gzip.tmj"];

/// A copy of the fixtures, in a folder called `levels`.
struct Desk(TempDir);

impl Desk {
    fn new() -> Self {
        let desk = Self(TempDir::new().unwrap());
        fs::create_dir(desk.path("")).unwrap();
        let fixtures = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/content/fixtures/tiled");
        for file in fs::read_dir(fixtures).unwrap().map(Result::unwrap) {
            fs::copy(file.path(), desk.path("").join(file.file_name())).unwrap();
        }
        desk
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join("levels").join(name)
    }

    #[track_caller]
    fn edit(self, name: &str, from: &str, to: &str) -> Self {
        let text = fs::read_to_string(self.path(name)).unwrap();
        assert!(text.contains(from), "{name} has no {from}");
        fs::write(self.path(name), text.replacen(from, to, 1)).unwrap();
        self
    }

    fn with_objects(self, objects: &str) -> Self {
        self.edit("csv.tmx", "</map>", &format!("<objectgroup>{objects}</objectgroup></map>"))
    }
}

#[track_caller]
fn open(path: &Path) -> (Level, Content) {
    let mut files = Files::builtin();
    let name = files.choose_level(path.to_str().unwrap()).unwrap();
    let content = clean(&files);
    (content.levels[content.levels.find(&name).unwrap()].clone(), content)
}

#[track_caller]
fn assert_is_fixture(level: &Level) {
    let mut files = with_file("levels/test.json", include_str!("fixtures/level-1.json"));
    files.insert("maps/test.txt", include_str!("fixtures/map-1.txt"));
    assert_eq!(format!("{level:?}"), format!("{:?}", test_level(&files)));
}

#[test]
fn every_way_that_tiled_saves_gives_the_level_that_text_gives() {
    let desk = Desk::new();
    fs::copy(desk.path("csv.tmj"), desk.path("exported.json")).unwrap();
    let windows = fs::read_to_string(desk.path("csv.tmx")).unwrap().replace('\n', "\r\n");
    fs::write(desk.path("Windows.TMX"), format!("\u{feff}\r\n{windows}")).unwrap();
    for name in MAPS.into_iter().chain(["exported.json", "Windows.TMX"]) {
        assert_is_fixture(&open(&desk.path(name)).0);
    }
}

#[test]
fn a_map_in_a_content_folder_is_a_level_and_travels_as_plain_text() {
    let desk = Desk::new();
    let mut files = Files::builtin();
    let refusal = files.overlay_folder(desk.0.path()).unwrap_err();
    assert_problems(&refusal, &["csv.tmj and levels/csv.tmx are the same level"]);

    fs::remove_file(desk.path("csv.tmj")).unwrap();
    fs::write(desk.0.path().join("config.json"), r#"{"levels": ["csv.tmx", "gzip"]}"#).unwrap();
    files.overlay_folder(desk.0.path()).unwrap();
    let mut sent = Files::builtin();
    for path in files.paths().filter(|path| path.ends_with(".json") || path.ends_with(".txt")) {
        sent.insert(path, files.get(path).unwrap());
    }
    let content = clean(&sent);
    assert_eq!(content.config.campaign.levels().count(), 2);
    content.config.campaign.levels().for_each(|level| assert_is_fixture(&content.levels[level]));
}

#[test]
fn a_level_is_recognised_in_the_text_that_an_earlier_release_made_of_it() {
    let (desk, mut files) = (Desk::new(), Files::builtin());
    files.add_level(desk.path("csv.tmx")).unwrap();
    let (path, earlier) =
        ("added/csv/level.json", include_str!("fixtures/level-from-tiled-1.json"));
    assert!(files.has_same(&with_file(path, earlier), path));
    assert!(!files.has_same(&with_file(path, earlier.replace("medkit", "clip")), path));
    assert!(!files.has_same(&Files::builtin(), path));
}

#[test]
fn what_is_not_supported_is_refused_by_name() {
    let polygon = r#"<polygon points="0,0 1,1 0,1"/>"#;
    let nested = format!("{}{}</map>", "<group>".repeat(50_000), "</group>".repeat(50_000));
    for (name, from, to, expected) in [
        ("csv.tmx", "orthogonal", "isometric", "2:41: error: `isometric` maps are not supported"),
        ("csv.tmj", "orthogonal", "hexagonal", "`hexagonal` maps are not supported"),
        ("csv.tmx", "infinite=\"0\"", "infinite=\"1\"", "infinite maps are not supported"),
        ("csv.tmj", "\"infinite\":false", "\"infinite\":true", "infinite maps"),
        ("zlib.tmx", "\"zlib\"", "\"zstd\"", "`zstd` compression is not supported"),
        ("gzip.tmj", "\"gzip\"", "\"zstd\"", "`zstd` compression is not supported"),
        ("gzip.tmj", "\"gzip\"", "\"zlib\"", "this layer is damaged"),
        ("csv.tmx", "name=\"Building\"", "offsetx=\"3\"", "the tile layer `Floor` has an offset"),
        ("csv.tmx", "<ellipse/>", polygon, "the shape `polygon` is not supported"),
        ("csv.tmx", "map version=\"1.8\"", "map version=\"2.0\"", "version `2.0` of Tiled's"),
        ("csv.tmx", "width=\"9\"", "width=\"513\"", "must be a whole number from 1 to 512"),
        ("csv.tmx", "0,0,0,0,5,", "0,0,0,5,", "this layer has fewer cells than the map's 54"),
        ("csv.tmx", "tiles.tsx", "tiels.tsx", "the tileset `tiels.tsx` cannot be used"),
        ("csv.tmx", "tiles.tsx", "notes.txt", "it is not one of Tiled's files"),
        ("csv.tmx", "</map>", "", "this is not XML"),
        ("csv.tmx", "</map>", &nested, "nested over 64 deep"),
    ] {
        let desk = Desk::new().edit(name, from, to);
        assert_problems(&check(&[desk.path(name)]), &[expected]);
    }
    assert_problems(&check(&[Desk::new().path("tiles.tsx")]), &["a `tileset`, not a map"]);
}

#[test]
fn properties_that_many_objects_inherit_are_refused_before_they_fill_the_memory() {
    let value = "a".repeat(16_000);
    let properties: String =
        (0..60).map(|name| format!("<property name='p{name}' value='{value}'/>")).collect();
    let objects = "<object type='prop' name='bones' x='24' y='24'/>".repeat(16_000);
    let desk = Desk::new().with_objects(&format!("<properties>{properties}</properties>{objects}"));
    assert_problems(&check(&[desk.path("csv.tmx")]), &["the properties come to over 64 MiB"]);
}

#[test]
fn mistakes_point_into_the_file_that_was_saved() {
    for (name, from, to, expected) in [
        ("guard.tx", "north", "nroth", "guard.tx:5:4: error: there is no direction called `nroth`"),
        ("tiles.tsx", "gold_key", "gold_kye", "tiles.tsx:47:4: error: there is no pickup called"),
        ("csv.tmx", "\"medkit\"", "\"medkti\"", "csv.tmx:64:4: error: there is no pickup called"),
        ("csv.tmx", "1,0,0,0,1,1,1,1,1", "1,0,0,5,1,1,1,1,1", "30:7: error: a door needs walls"),
        ("csv.tmx", "1,1,1,2147483650", "1,0,1,2147483650", "look for a gap at row 0, column 1"),
        ("csv.tmx", "1610612744", "0", "the level has no start"),
        ("csv.tmx", "0,0,0,0,5,", "0,1,0,0,5,", "the start is in a wall (a texture is a wall"),
        ("csv.tmx", "\n1,1,1,2", "\n12,1,1,2", "warning: tile 11 of `tiles` has no properties"),
        ("csv.tmx", "</map>", "<imagelayer/></map>", "warning: an image layer is not shown"),
    ] {
        let desk = Desk::new().edit(name, from, to);
        assert_problems(&check(&[desk.path("csv.tmx")]), &[expected]);
    }
}

#[test]
fn objects_make_an_ambush_and_turn_with_their_tiles() {
    let desk = Desk::new().edit("csv.tmx", "1610612744", "0").with_objects(
        r#"<object gid="8" x="32" y="32" width="16" height="16" rotation="-90"/>
        <object class="signal" name="7" x="80" y="16" width="16" height="32"/>
        <object type="door" name="gate" x="72" y="24"><properties>
          <property name="awaits" value="key"/></properties></object>
        <object type="signal" name="key" x="56" y="24"/>
        <object type="Enemy" name="hound" x="120" y="40" rotation="180"><properties>
          <property name="Awaits" value="7"/></properties></object>"#,
    );
    let (level, _) = open(&desk.path("csv.tmx"));
    assert_eq!((level.start.position, level.start.facing), (vec2(1.5, 1.5), Angle(1 << 14)));
    let [yard, key] = ["7", "key"].map(|name| level.signals.find(name).unwrap());
    let wires: Vec<_> = level.tripwires.iter().map(|wire| (wire.cell, wire.signal)).collect();
    assert_eq!(wires, [(ivec2(1, 3), key), (ivec2(1, 5), yard), (ivec2(2, 5), yard)]);
    assert_eq!(level.doors[0].gate.unwrap().awaits, key);
    let hound = &level.enemies[1];
    assert_eq!((hound.awaits, hound.pose.facing), (Some(yard), Angle(1 << 15)));
}

#[test]
fn objects_make_a_teleporter_and_a_river() {
    let desk = Desk::new().with_objects(
        r#"<object class="teleporter" name="7" x="88" y="24"/>
        <object class="destination" name="7" x="104" y="40" rotation="180"/>
        <object class="liquid" x="120" y="40"><properties>
          <property name="current" value="east"/></properties></object>"#,
    );
    let (level, _) = open(&desk.path("csv.tmx"));
    let at = |row, column| {
        level.floor_effects.at(karakale_content::Place::ground(ivec2(row, column))).unwrap()
    };
    let to = at(1, 5).link.unwrap().to;
    assert_eq!((to.position, to.facing), (vec2(2.5, 6.5), Angle::HALF_TURN));
    assert_eq!((at(2, 7).is_liquid, at(2, 7).current), (true, vec2(0.0, 1.0)));
}

#[test]
fn an_elevation_is_the_height_of_its_layer_s_surface_and_stairs_turn() {
    let property = |name, value| {
        format!(r#"<properties><property name="{name}" value="{value}"/></properties>"#)
    };
    let layer = |name, elevation| {
        let elevation = property("elevation", elevation);
        format!(
            r#"<objectgroup name="{name}"><object x="56" y="56">{elevation}</object></objectgroup>"#
        )
    };
    let layers = [layer("Floor heights", "0.25"), layer("ceilings", "2"), layer("tops", "2.5")];
    let desk = Desk::new().edit("csv.tmx", "</map>", &(layers.concat() + "</map>")).with_objects(
        r#"<object type="ceiling" name="vault" x="56" y="56"/>
        <object type="stairs" name="north" x="56" y="72"/>
        <object type="stairs" name="north" x="72" y="56" rotation="-90"/>"#,
    );
    let (level, _) = open(&desk.path("csv.tmx"));
    let heights = level.map[ivec2(3, 3)].heights;
    assert_eq!([heights.ground, heights.underside, heights.top], [0.25, 2.0, 2.5]);
    for (cell, up) in [(ivec2(4, 3), Side::North), (ivec2(3, 4), Side::West)] {
        assert_eq!(level.map[cell].heights.stairs.map(|it| (it.up, it.rise)), Some((up, 0.25)));
    }
}

#[test]
fn a_key_that_is_declared_as_text_stays_text_whatever_it_looks_like() {
    let desk = Desk::new().with_objects(
        r#"<object type="note" name="[1, 2]" x="24" y="8"><properties>
          <property name="note.title" value="1984"/></properties></object>"#,
    );
    let (level, _) = open(&desk.path("csv.tmx"));
    assert!(level.notes.iter().any(|it| it.page.title == "1984" && it.page.text == "[1, 2]"));
}

#[test]
fn the_sources_of_a_map_take_in_its_tilesets_and_templates() {
    let desk = Desk::new();
    let expected = ["", "csv.tmx", "guard.tx", "tiles.tsx"].map(|name| desk.path(name));
    assert_eq!(sources(None, Some(&desk.path("csv.tmx"))), expected.into());
}

fn encoded(cells: &[u32], format: usize) -> String {
    let plain: Vec<_> = cells.iter().flat_map(|cell| cell.to_le_bytes()).collect();
    let mut packed = Vec::new();
    let method = ["", "zlib", "gzip"].get(format).map(|method| {
        match *method {
            "zlib" => ZlibEncoder::new(&mut packed, Compression::fast()).write_all(&plain),
            "gzip" => GzEncoder::new(&mut packed, Compression::fast()).write_all(&plain),
            _ => return packed.write_all(&plain).map(|()| String::new()).unwrap(),
        }
        .unwrap();
        format!("compression='{method}'")
    });
    let csv: Vec<_> = cells.iter().map(u32::to_string).collect();
    method.map_or(format!("<data encoding='csv'>{}</data>", csv.join(",")), |method| {
        format!("<data encoding='base64' {method}>{}</data>", data_encoding::BASE64.encode(&packed))
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 12,
        rng_seed: proptest::test_runner::RngSeed::Fixed(7),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn the_tiled_crate_finds_the_same_tile_in_every_cell(
        picks in prop::collection::vec((0..4_usize, 0..8_u32), 15),
        second in 3..300_u32,
        format in 0..4_usize,
    ) {
        let tileset = |first: u32, textures: [&str; 2]| {
            let tiles = [0, 1].map(|id| format!(
                "<tile id='{id}'><properties><property name='texture' value='{}'/></properties></tile>",
                textures[id],
            ));
            format!(
                "<tileset firstgid='{first}' name='a' tilewidth='8' tileheight='8' tilecount='2' \
                 columns='0'>{}</tileset>",
                tiles.concat(),
            )
        };
        let numbers = [1, 2, second, second + 1];
        let mut cells: Vec<_> = picks.iter().map(|&(tile, flips)| numbers[tile] | flips << 29).collect();
        cells[6..9].fill(0);
        let desk = Desk::new();
        fs::write(desk.path("a.tmx"), format!(
            "<map version='1.10' orientation='orthogonal' width='5' height='3' tilewidth='8' \
             tileheight='8'>{}{}<layer width='5' height='3'>{}</layer><objectgroup>\
             <object name='start' x='12' y='12'/><object type='enemy' name='guard' x='28' y='12'/>\
             </objectgroup></map>",
            tileset(1, ["rock", "iron"]),
            tileset(second, ["brick", "gears"]),
            encoded(&cells, format),
        )).unwrap();

        let (ours, content) = open(&desk.path("a.tmx"));
        let theirs = tiled::Loader::new().load_tmx_map(desk.path("a.tmx")).unwrap();
        let layer = theirs.get_layer(0).unwrap().as_tile_layer().unwrap();
        for (cell, index) in ours.map.values().iter().zip(0..) {
            let tile = layer.get_tile(index % 5, index / 5).and_then(|tile| tile.get_tile());
            let texture = match cell.kind {
                CellKind::Wall => Some(content.art.textures.name(cell.sides.main).to_owned()),
                _ => None,
            };
            prop_assert_eq!(
                texture.map(tiled::PropertyValue::StringValue),
                tile.map(|tile| tile.properties["texture"].clone())
            );
        }
    }
}

#[test]
fn a_map_with_a_piece_cut_out_opens_or_is_blamed_in_its_own_files() {
    let (desk, mut bare) = (Desk::new(), Files::default());
    bare.insert("config.json", "{}");
    for name in MAPS {
        let whole = fs::read(desk.path(name)).unwrap();
        for (start, length) in (0..whole.len()).step_by(53).zip([1, 2, 9, 40].into_iter().cycle()) {
            let rest = whole.get(start + length..).unwrap_or_default();
            fs::write(desk.path(name), [&whole[..start], rest].concat()).unwrap();
            for problem in bare.check(&[desk.path(name)]).problems {
                let is_real = problem.file == "config.json" || Path::new(&problem.file).is_file();
                assert!(is_real, "{problem}");
            }
        }
    }
}

#[test]
fn objects_and_properties_make_machinery() {
    let property = |name, value| format!(r#"<property name="{name}" value="{value}"/>"#);
    let object = |class: &str, [row, column]: [i32; 2], properties: String| {
        let (x, y) = (column * 32 + 16, row * 32 + 16);
        format!(
            r#"<object {class} x="{x}" y="{y}"><point/><properties>{properties}</properties></object>"#
        )
    };
    let map = format!(
        r#"<map version="1.8" orientation="orthogonal" width="8" height="3" tilewidth="32" tileheight="32">
        <properties>{}{}</properties><objectgroup>
        <object type="wall" x="0" y="0" width="256" height="32"/><object type="wall" x="0" y="64" width="256" height="32"/>
        {}</objectgroup></map>"#,
        property("signals.late.after", "power"),
        property("signals.late.text", "Power is on"),
        [
            object(r#"type="wall""#, [1, 0], String::new()),
            object(r#"type="switch""#, [1, 0], property("signal", "power")),
            object(r#"type="start""#, [1, 1], String::new()),
            object(r#"type="plate" name="power""#, [1, 2], String::new()),
            object(r#"type="lift""#, [1, 3], property("awaits", "late")),
            object(r#"type="floor""#, [1, 4], property("floor_height", "2")),
            object(r#"type="enemy" name="guard""#, [1, 2], property("difficulty", "hard")),
            object(r#"type="exit""#, [1, 7], String::new()),
        ]
        .concat()
    );
    let desk = Desk::new();
    fs::write(desk.path("machinery.tmx"), map).unwrap();
    let (level, _) = open(&desk.path("machinery.tmx"));
    let [power, late] = ["power", "late"].map(|name| level.signals.find(name).unwrap());
    assert_eq!([level.switches[0].signal, level.plates[0].signal], [power; 2]);
    assert_eq!(level.movers[0].drive.condition().map(|it| it.signal), Some(late));
    assert_eq!(level.signals[late].text, "Power is on");
    assert_ne!(level.enemies[0].presence, karakale_content::Presence::ALWAYS);
}
