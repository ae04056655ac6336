//! The original game's words for things that we call something else. Its names for weapons,
//! enemies, pickups and lamps are not here: they are `aliases` in `config.json`.

/// The textures of its walls `1` to `5`.
pub const WALLS: [&str; 5] = ["stone", "brick", "timber", "iron", "banner"];

/// The props that its `config_dynamic` describes.
pub const LAMPS: [&str; 2] = ["red_light", "green_light"];

/// The other spellings of one of our keys.
pub fn keys_for(key: &str) -> &'static [&'static str] {
    match key {
        "row" => &["x"],
        "column" => &["y"],
        "facing" => &["theta"],
        "props" => &["dynamicObjects"],
        "notes" => &["intel"],
        "player" => &["player_config"],
        "enemies" => &["config_enemy"],
        "speed" => &["t_speed"],
        "magazine" => &["ammo"],
        "shot_seconds" | "attack_seconds" => &["attack_speed"],
        "reload_seconds" => &["reload_speed"],
        "wait_seconds" => &["attack_rate"],
        "sprite" => &["texture", "clips"],
        _ => &[],
    }
}

/// Its sprites, and ours that stand in for them.
pub const SPRITES: &[(&str, &str)] = &[
    ("soldier", "guard"),
    ("shotgun_zombie", "breacher"),
    ("minigun_zombie", "gunner"),
    ("demon", "hound"),
    ("caco_demon", "watcher"),
    ("cyber_demon", "juggernaut"),
    ("mp5_pickup", "repeater"),
    ("shotgun_pickup", "shotgun"),
    ("super_shotgun_pickup", "double_barrel"),
    ("chainsaw_pickup", "saw"),
    ("rocket_launcher_pickup", "launcher"),
    ("plasma_rifle_pickup", "arc_rifle"),
    ("plasma", "arc_bolt"),
];

/// Its music, and ours that stands in for it.
pub const MUSIC: &[(&str, &str)] = &[
    ("level1", "ramparts"),
    ("level2", "ramparts"),
    ("level3", "mines"),
    ("level4", "mines"),
    ("level5", "keep"),
];

/// Its sounds, and ours that stand in for them.
pub const SOUNDS: &[(&str, &str)] = &[
    ("mp5", "repeater"),
    ("super_shotgun", "double_barrel"),
    ("super_shotgun_reload", "reload_shells"),
    ("saw_up", "saw_raise"),
    ("rocket_launch", "launcher"),
    ("rocket_burst", "explosion"),
    ("plasma", "arc_rifle"),
    ("plasma_burst", "arc_burst"),
    ("zombie_alert", "breacher_alert"),
    ("zombie_death", "breacher_death"),
    ("demon_alert", "hound_alert"),
    ("demon_attack", "hound_attack"),
    ("demon_pain", "hound_pain"),
    ("demon_death", "hound_death"),
    ("caco_alert", "watcher_alert"),
    ("caco_death", "watcher_death"),
    ("cyber_alert", "juggernaut_alert"),
    ("cyber_death", "juggernaut_death"),
];
