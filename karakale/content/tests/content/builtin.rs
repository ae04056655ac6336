use std::collections::HashSet;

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
fn weapons_and_enemies_arrive_one_at_a_time_in_three_chapters_of_five() {
    let content = clean(&Files::builtin());
    let config = &content.config;
    let lengths = config.campaign.chapters.iter().map(|chapter| chapter.levels.len());
    assert_eq!(lengths.collect::<Vec<_>>(), [5; 3]);
    let (mut enemies, mut weapons) = (HashSet::new(), HashSet::new());
    for id in config.campaign.levels() {
        let (level, name) = (&content.levels[id], content.levels.name(id));
        let new_enemies = level.enemies.iter().filter(|plan| enemies.insert(plan.kind.index()));
        assert!(new_enemies.count() <= 1, "{name}");
        let found = level.pickups.iter().filter_map(|pickup| config.pickups[pickup.kind].weapon);
        assert!(found.filter(|weapon| weapons.insert(weapon.index())).count() <= 1, "{name}");
    }
    assert_eq!(enemies.len(), config.enemies.len());
}

#[test]
fn the_benchmark_level_shows_every_weapon_and_every_enemy_but_the_boss() {
    let content = clean(&Files::builtin());
    let config = &content.config;
    let level = &content.levels[config.benchmark_level.unwrap()];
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
fn the_embedded_files_stay_under_24_mb() {
    let files = Files::builtin().with_media();
    let total: usize = files.paths().map(|path| files.get(path).unwrap().len()).sum();
    assert!((5_000_000..24_000_000).contains(&total), "{total} bytes");
}
