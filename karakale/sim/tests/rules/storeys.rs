//! Levels with heights, for the tests of what moves and flies in them.

use karakale_content::{Content, Pack, Pose, load_unpacked};
use tilecast_core::{Angle, vec2};

use crate::content::blank_art;
use crate::game::{Game, ME};

pub const JUMP_HEIGHT: f32 = 0.45;

/// All is under open sky. A digit is ground of so many quarters, and a letter from `A` to `C` stairs.
const LEGEND: &str = r#"
    "@": {"start": true, "facing": "east"},
    "d": {"enemy": "dummy", "facing": "west"}, "g": {"enemy": "guard", "facing": "west"},
    "+": {"pickup": "medkit"},
    "1": {"ceiling": "sky", "floor_height": 0.25}, "2": {"ceiling": "sky", "floor_height": 0.5},
    "3": {"ceiling": "sky", "floor_height": 0.75},
    "4": {"ceiling": "sky", "floor_height": 1}, "8": {"ceiling": "sky", "floor_height": 2},
    "A": {"ceiling": "sky", "stairs": "east"},
    "B": {"ceiling": "sky", "stairs": "east", "steps": 4},
    "r": {"ceiling": "beams"},
    "b": {"ceiling": "beams", "ceiling_height": 1.75, "top": 2},
    "w": {"wall": "brick", "wall_height": 0.25},
    "|": {"grate": "bars"},
    "c": {"prop": "crate"}, "p": {"prop": "column"}, "o": {"prop": "pillar"}"#;

/// `legend` is more entries, each after a comma. It is loaded as a save would carry it, so it need
/// not be a level that can be finished.
pub fn try_storeys(map: &str, legend: &str) -> Option<Content> {
    let mut files = blank_art();
    let abilities = format!(r#""run_speed": 6, "jump_height": {JUMP_HEIGHT}, "blast_lift": 0.6,"#);
    let props = r#""crate": {"sprite": "pillar", "radius": 0.25, "solid_height": 0.4},
        "column": {"sprite": "pillar", "radius": 0.25, "solid_height": 1},"#;
    let config = include_str!("config.json")
        .replace(r#""player": {"#, &format!(r#""player": {{ {abilities}"#))
        .replace(r#""props": {"#, &format!(r#""props": {{ {props}"#));
    files.insert("config.json", config);
    let picture = files.get("textures/brick.png").unwrap().to_vec();
    files.insert("textures/bars.png", picture);
    // Its northern half is solid.
    files.insert("masks/grates/bars.txt", "ffffffff00000000\n".repeat(64));
    for (name, map, legend) in [("0", map, legend), ("1", "####\n#@d#\n####", "")] {
        let level = format!(r#"{{"map": "{name}", "legend": {{ {LEGEND} {legend} }} }}"#);
        files.insert(&format!("levels/{name}.json"), level);
        files.insert(&format!("maps/{name}.txt"), map);
    }
    let pack = Pack::new(&files).unwrap();
    let loaded = load_unpacked(&Pack::unpack(pack.bytes(), pack.hash()).unwrap());
    loaded.inspect_err(|report| println!("{report}")).ok()
}

impl Game {
    pub fn with_heights(map: &str, legend: &str) -> Self {
        Self::of(try_storeys(map, legend).unwrap())
    }

    /// A corridor from west to east in row 1. `layers` are overlays: a heading, and that row.
    pub fn corridor(row: &str, layers: &[(&str, &str)], legend: &str) -> Self {
        let wall = "#".repeat(row.len() + 2);
        let mut map = format!("{wall}\n#{row}#\n{wall}\n");
        for (heading, row) in layers {
            map += &format!("--- {heading}\n{wall}\n#{row}#\n{wall}\n");
        }
        Self::with_heights(&map, legend)
    }

    pub fn height(&self) -> f32 {
        self.me().motion.height
    }

    /// In row 1, on the floor that is under `height`.
    pub fn put_at(&mut self, column: f32, height: f32, facing: Angle) {
        assert!(self.world.teleport(ME, Pose { position: vec2(1.5, column), height, facing }));
    }
}
