//! Content with round figures and blank art. None of it is the game's own, so no tuning or drawing
//! changes what these tests see.

use std::sync::LazyLock;

use karakale_content::{Content, Files, load};

const TEXTURES: &str = "cobble brick beams door door_gold door_silver door_frame exit";
const SPRITES: &str = "ranger guard breacher gunner hound watcher juggernaut arc_bolt rocket ember
    hand_pistol hand_repeater hand_shotgun hand_double_barrel hand_saw hand_launcher hand_arc_rifle
    medkit large_medkit clip ammo_box gold_key silver_key pistol repeater shotgun pillar";
const CLIPS: [&str; 9] =
    ["idle", "walk", "attack", "pain", "death", "fire", "reload", "flight", "burst"];
/// As much of a picture of one pixel as the loader reads.
const PICTURE: &[u8] = b"\x89PNG\r\n\x1a\n\0\0\0\x0dIHDR\0\0\0\x01\0\0\0\x01";

/// Enemies face west, and `@` east.
const LEGEND: &str = r#"{
    "@": {"start": true, "facing": "east"},
    "g": {"enemy": "guard", "facing": "west"},
    "e": {"enemy": "guard", "facing": "east"},
    "r": {"enemy": "guard", "patrol_radius": 2},
    "d": {"enemy": "dummy", "facing": "west"},
    "t": {"enemy": "dummy", "facing": "west", "target": true},
    "u": {"enemy": "gunner", "facing": "west"},
    "h": {"enemy": "hound", "facing": "west"},
    "w": {"enemy": "watcher", "facing": "west"},
    "j": {"enemy": "juggernaut", "facing": "west"},
    "+": {"pickup": "medkit"}, "a": {"pickup": "ammo_box"}, "s": {"pickup": "shotgun"},
    "k": {"pickup": "gold_key"}, "l": {"pickup": "silver_key"},
    "!": {"signal": "trap"}, "K": {"pickup": "gold_key", "signal": "trap"},
    "|": {"door": "gate", "awaits": "trap"}, "z": {"enemy": "hound", "awaits": "trap"},
    "y": {"enemy": "dummy", "signal": "trap"}, "B": {"enemy": "boss", "target": true},
    "o": {"prop": "pillar"},
    "~": {"ceiling": "sky"},
    ">": {"wall": "brick", "secret": "east"}, "v": {"wall": "brick", "secret": "south"},
    "n": {"wall": "brick", "note": {"facing": "west", "title": "Note", "text": "Words"}}
}"#;

/// A figure 0.8 tall and 0.5 wide. Seen from behind, it lacks most of its left half.
static MASK: LazyLock<String> = LazyLock::new(|| {
    let side = |side| format!("\"{}\"", if side == 4 { "0003ff00" } else { "00ffff00" }.repeat(32));
    let bits: Vec<_> = (0..8).map(side).collect();
    let clip =
        |name| format!(r#""{name}": {{"frames": 1, "sides": 8, "bits": [{}]}}"#, bits.join(","));
    let clips = ["idle", "walk", "attack", "pain", "death"].map(clip).join(",");
    format!(r#"{{"version": 1, "width": 1, "height": 0.8, "stands": 0.8, "clips": {{{clips}}}}}"#)
});

pub fn blank_art() -> Files {
    let mut files = Files::default();
    files.insert("masks/post.json", MASK.as_str());
    files.insert("skies/dusk.png", PICTURE);
    for name in TEXTURES.split_whitespace() {
        files.insert(&format!("textures/{name}.png"), PICTURE);
    }
    let clips = CLIPS.map(|clip| format!(r#""{clip}": {{"frames": 1}}"#)).join(",");
    let sprite = format!(r#"{{"width": 1, "height": 1, "clips": {{{clips}}}}}"#);
    for name in SPRITES.split_whitespace() {
        files.insert(&format!("sprites/{name}/sprite.json"), sprite.as_str());
        for clip in CLIPS {
            files.insert(&format!("sprites/{name}/{clip}.png"), PICTURE);
        }
    }
    files
}

/// Content whose first level is `map`, with `keys` (each followed by a comma) in its file. The
/// second is a small fight.
pub fn content(map: &str, keys: &str) -> Content {
    load_content(map, keys, include_str!("config.json"))
}

/// Like [`content`], with one piece of the config's text in place of another.
pub fn content_with(map: &str, old: &str, new: &str) -> Content {
    content_with_all(map, &[(old, new.to_owned())])
}

/// Like [`content_with`], with several pairs of old and new.
pub fn content_with_all(map: &str, changes: &[(&str, String)]) -> Content {
    let mut config = include_str!("config.json").to_owned();
    for (old, new) in changes {
        assert_eq!(config.matches(old).count(), 1, "{old}");
        config = config.replace(old, new);
    }
    load_content(map, "", &config)
}

fn load_content(map: &str, keys: &str, config: &str) -> Content {
    let mut files = blank_art();
    files.insert("config.json", config);
    let fight = "#########\n#@..D.gh#\n#o..#...#\n#########";
    for (name, map, keys) in [("0", map, keys), ("1", fight, "")] {
        let level =
            format!(r#"{{{keys} "map": "{name}", "ceiling": "beams", "legend": {LEGEND}}}"#);
        files.insert(&format!("levels/{name}.json"), level);
        files.insert(&format!("maps/{name}.txt"), map);
    }
    load(&files).unwrap_or_else(|report| panic!("{report}")).content
}
