//! A config laid over the built-in one.

use std::f32::consts::FRAC_PI_2;

use karakale_content::{Files, load};

use crate::{assert_problems, clean, files, report, with_file};

pub const CONFIG: &str = include_str!("fixtures/config-1.json");

#[test]
fn version_1_of_a_config_adds_a_weapon_an_enemy_and_a_prop() {
    let legend = r#""legend": {"h": {"enemy": "cave_hound"}, "c": {"lamp": "candle"}}"#;
    let mut files = files(legend, "#####\n#@chX\n#####");
    files.insert("config.json", CONFIG);
    let content = clean(&files);
    let (config, art) = (&content.config, &content.art);

    let gun = config.weapons.find("flare_gun").unwrap();
    assert_eq!((gun.index(), config.first_fire(gun).spread), (7, FRAC_PI_2));
    let flare = &config.projectiles[config.first_fire(gun).projectile.unwrap()];
    assert_eq!(flare.light.unwrap().color, [1.0, 0.0, 0.0]);

    let hound = &config.enemies[config.enemies.find("cave_hound").unwrap()];
    assert_eq!(
        (hound.label.as_str(), hound.alert_sound),
        ("Cave hound", art.sounds.find("hound_alert"))
    );
    assert_eq!(hound.figure.look.scale, 0.9 / art.sprites[hound.figure.look.sprite].stands);
    assert_eq!(hound.figure.mask_scale, 0.9 / art.masks[hound.figure.mask].stands);
    assert_eq!(config.pickups[hound.drops[0].pickup].weapon, Some(gun));
    assert!(config.enemies.find("guard").is_some());
}

#[test]
fn a_definition_in_the_originals_words_replaces_our_figures_and_keeps_our_looks() {
    let content = clean(&with_file(
        "levels/config.json",
        r#"{"player_config": {"t_speed": 1, "r_speed": 1, "width": 0.6, "height": 1, "figure": {"clips": "demon"}},
            "config_enemy": {"caco_demon": {"t_speed": 3, "width": 2, "sounds": {"pain": "demon_pain"},
                "weapon": {"name": "", "damage": [2, 1], "range": 2, "attack_speed": 4, "attack_rate": 5}}},
            "config_dynamic": {"light": {"animation_speed": 1, "width": 1, "height": 1, "radius": 0.1}}}"#,
    ));
    let (config, art) = (&content.config, &content.art);
    assert_eq!((config.player.speed, config.player.radius), (1.0, 0.3));
    assert_eq!(art.sprites.name(config.player.figure.look.sprite), "hound");
    assert_eq!(config.props[config.props.find("red_light").unwrap()].radius, 0.1);

    let id = config.enemies.find("caco_demon").unwrap();
    assert_eq!(Some(id), clean(&Files::builtin()).config.enemies.find("watcher"));
    let enemy = &config.enemies[id];
    assert_eq!((enemy.speed, enemy.radius, enemy.weapon.wait_seconds), (3.0, 0.45, 5.0));
    assert_eq!((enemy.weapon.projectile, enemy.bleeds), (None, false));
    assert_eq!(art.sprites.name(enemy.figure.look.sprite), "watcher");
    assert_eq!(enemy.pain_sound, art.sounds.find("hound_pain"));
}

#[test]
fn only_a_whole_list_sets_the_order() {
    let order = |names: &[&str]| {
        let list: Vec<_> = names.iter().map(|name| format!(r#"{{"name": "{name}"}}"#)).collect();
        let config = format!(r#"{{"difficulties": [{}]}}"#, list.join(","));
        let table = clean(&with_file("config.json", config)).config.difficulties;
        table.names().map(|(name, _)| name).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(order(&["brutal", "easy"]), "easy normal hard brutal oathbound");
    assert_eq!(order(&["hard", "brutal", "normal", "easy"]), "hard brutal normal easy oathbound");
}

#[test]
fn missing_levels_are_left_out_of_the_campaign() {
    let campaign = |config: &str| {
        let loaded = load(&with_file("config.json", config)).unwrap();
        assert_problems(&loaded.warnings, &["warning: there is no level called `lost`"]);
        let content = loaded.content;
        let levels = content.config.campaign.levels();
        levels.map(|id| content.levels.name(id).to_owned()).collect::<Vec<_>>()
    };
    assert_eq!(campaign(r#"{"levels": ["lost.json", "Test.json"]}"#), ["test"]);
    assert!(campaign(r#"{"levels": ["lost"]}"#).contains(&"gatehouse".to_owned()));
}

#[test]
fn mistakes_in_a_config() {
    let blade =
        r#""sprite": "hand_saw", "magazine": 0, "damage": 1, "range": 1, "shot_seconds": 1"#;
    let more: String = (0..8).map(|name| format!(r#"{{"name": "b{name}", {blade}}},"#)).collect();
    for (from, to, expected) in [
        (
            r#""speed": 2,"#,
            r#""speed": 2, "radius": 0.5,"#,
            "`radius` must be a number from 0.1 to 0.45",
        ),
        (
            r#""speed": 2,"#,
            r#""sped": 2,"#,
            "error: `sped` is not a key here (did you mean `speed`?)",
        ),
        (r#""speed": 2,"#, "", "error: `cave_hound` needs `speed`"),
        (r#""radius": 6"#, r#""radius": 13"#, "`radius` must be a number from 0.5 to 12"),
        (r#""spread": 90"#, r#""pellets": 33"#, "`pellets` must be a whole number from 1 to 32"),
        (r#""shot_seconds": 0.5"#, r#""shot_seconds": 0"#, "`shot_seconds` must be a number from"),
        (r#""start": 2"#, r#""start": 10"#, "cannot `start` above its `max`"),
        (r#""hand_pistol""#, r#""pistol""#, "`pistol` lacks clips needed here: `fire`, `reload`"),
        (r#""sprite": "hound","#, "", "no sprite called `cave_hound` (that is the default;"),
        (r#""launcher""#, r#""luancher""#, "warning: there is no sound called `luancher` (did you"),
        (r#""weapon": "flare_gun","#, "", "a pickup needs `health`"),
        (r#"["test"]"#, r#"["test", "test"]"#, "this level is already listed"),
        (r#""weapons": ["#, &format!(r#""weapons": [{more}"#), "`weapons` has 17; the limit is 16"),
        (r#""spread": 90"#, r#""rounds": 99"#, "more `rounds` than the `magazine` holds"),
        (r#""spread": 90"#, r#""pierce": 1"#, "a `projectile` cannot have `teleport`, `pierce`"),
        (r#""spread": 90"#, r#""ammunition": {"type": "shells", "rounds": 1}"#, "not both"),
        (r#""reserve""#, r#""//reserve""#, "a gun needs `reserve` or `ammunition`"),
        (
            r#""weapon": "flare_gun""#,
            r#""power_up": "furry""#,
            "no power-up called `furry` (did you",
        ),
        (
            r#""props": {"#,
            r#""props": {"a": {"sprite": "bones", "aliases": ["Candle"]},"#,
            "two definitions",
        ),
        (r#""version": 1"#, r#""version": 2"#, "this file is version 2"),
    ] {
        assert!(CONFIG.contains(from), "{from}");
        assert_problems(&report(&with_file("config.json", CONFIG.replace(from, to))), &[expected]);
    }
}

#[test]
fn a_broken_config_is_not_blamed_on_the_levels_that_use_it() {
    let mut files = files(r#""legend": {"h": {"enemy": "cave_hound"}}"#, "#####\n#@.hX\n#####");
    files.insert("config.json", &CONFIG[..100]);
    assert_problems(&report(&files), &["error: this is not JSON"]);
}

#[test]
fn players_must_start_with_a_weapon() {
    let config = r#"{"weapons": [{"name": "pistol", "magazine": 0, "damage": 1, "range": 1, "shot_seconds": 1}]}"#;
    assert_problems(&report(&with_file("config.json", config)), &["players would start unarmed"]);
}

#[test]
fn a_player_of_a_mod_s_own_jumps_only_if_the_mod_keeps_the_built_in_campaign() {
    let player = |more: &str| {
        let config = format!(r#"{{ "player": {{ "speed": 3 }}, {more} }}"#);
        let player = clean(&with_file("config.json", config)).config.player;
        (player.jump_height > 0.0, player.run_speed > player.speed)
    };
    assert_eq!(player(""), (true, true));
    assert_eq!(player(r#""levels": ["test"]"#), (false, false));
}
