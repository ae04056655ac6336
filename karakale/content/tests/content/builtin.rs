use karakale_content::{Files, check};

use crate::{assert_problems, clean};

#[test]
fn the_builtin_content_has_no_problems() {
    assert_problems(&check(&[] as &[&str]), &[]);
    // With their bytes, the pictures' sizes are checked against their clips too.
    clean(&Files::builtin().with_media());
}

#[test]
fn media_comes_only_on_request_and_never_over_a_replacement() {
    let mut files = Files::builtin();
    assert!(files.contains("textures/stone.png") && files.get("textures/stone.png").is_none());
    files.insert("Textures\\Brick.PNG", "mine");
    let files = files.with_media();
    assert!(files.get("textures/stone.png").unwrap().starts_with(b"\x89PNG"));
    assert_eq!(files.get("textures/brick.png").unwrap(), b"mine");
}

#[test]
fn the_first_level_shows_every_weapon_and_every_enemy_but_the_boss_and_leads_on() {
    let content = clean(&Files::builtin());
    let config = &content.config;
    let first = config.campaign.levels().next().unwrap();
    assert_eq!(config.benchmark_level, Some(first));
    assert!(config.campaign.level_after(first).is_some());

    let level = &content.levels[first];
    let boss = config.enemies.find("castellan").unwrap();
    for (id, enemy) in config.enemies.iter().filter(|(id, _)| *id != boss) {
        assert!(level.enemies.iter().any(|plan| plan.kind == id), "no {}", enemy.label);
    }
    for (id, weapon) in config.weapons.iter().filter(|(_, weapon)| !weapon.start) {
        let gives = |kind| config.pickups[kind].weapon == Some(id);
        assert!(level.pickups.iter().any(|pickup| gives(pickup.kind)), "no {}", weapon.label);
    }
}

#[test]
fn the_embedded_files_stay_under_12_mb() {
    let files = Files::builtin().with_media();
    let total: usize = files.paths().map(|path| files.get(path).unwrap().len()).sum();
    assert!((5_000_000..12_000_000).contains(&total), "{total} bytes");
}
