//! Levels with movers, switches and props that break, for the tests of those.

use karakale_content::{Content, Id};
use karakale_sim::{Setup, Terms};

use crate::content::blank_art;
use crate::game::Game;

const PROPS: &str = r#""props": {
    "barrel": {
        "sprite": "pillar", "radius": 0.2, "solid_height": 0.6, "health": 20, "loose": true,
        "blast": { "radius": 2, "damage": [100, 20] }
    },
    "crate": {
        "sprite": "pillar", "radius": 0.3, "solid_height": 0.6, "health": 15,
        "drops": [{ "pickup": "medkit" }]
    },"#;
const KICK: &str = r#""kick": { "damage": 10, "range": 1, "shove": 9, "shot_seconds": 0.5, "sprite": "hand_saw" },"#;

/// A level with these keys in its legend, and `keys` (each followed by a comma) in its file. It
/// need not be possible to finish. Players jump half a cell.
pub fn level(legend: &str, keys: &str, map: &str) -> Content {
    let config =
        include_str!("config.json").replacen(r#""props": {"#, &format!("{KICK} {PROPS}"), 1);
    let config = config.replacen(r#""speed": 4,"#, r#""speed": 4, "jump_height": 0.5,"#, 1);
    let usual = r#""@": {"start": true, "facing": "east"}, "b": {"prop": "barrel"}"#;
    let mut files = blank_art();
    files.insert("config.json", config);
    let level = format!(r#"{{{keys} "map": "0", "legend": {{{usual}, {legend}}}}}"#);
    files.insert("levels/0.json", level);
    files.insert("maps/0.txt", map);
    karakale_content::load_unpacked(&files).unwrap_or_else(|report| panic!("{report}"))
}

impl Game {
    pub fn of_level(legend: &str, keys: &str, map: &str) -> Self {
        Self::of(level(legend, keys, map))
    }

    pub fn start_match(&mut self, versus: bool) {
        let setup = Setup { level: Id::new(0), ..self.world.scene().setup() };
        self.world.start_round(setup, Terms { versus, ..Terms::default() });
    }

    pub fn is_on(&self, signal: &str) -> bool {
        self.world.scene().machinery().is_on(self.world.level().signals.find(signal).unwrap())
    }

    pub fn is_open(&self, door: usize) -> bool {
        self.world.scene().doors()[door].is_passable()
    }
}
