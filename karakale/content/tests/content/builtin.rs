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
fn three_chapters_of_five_bring_the_enemies_in_turn_and_none_is_over_a_quarter() {
    let content = clean(&Files::builtin());
    let config = &content.config;
    let lengths = config.campaign.chapters.iter().map(|chapter| chapter.levels.len());
    assert_eq!(lengths.collect::<Vec<_>>(), [5; 3]);
    let mut counts = vec![0; config.enemies.len()];
    for id in config.campaign.levels() {
        let (level, name) = (&content.levels[id], content.levels.name(id));
        let unmet = |counts: &[usize]| counts.iter().filter(|count| **count == 0).count();
        let before = unmet(&counts);
        level.enemies.iter().for_each(|plan| counts[plan.kind.index()] += 1);
        assert!(before - unmet(&counts) <= 2, "{name}");
        assert!(level.par_seconds.is_some() && level.spawns.len() >= 4, "{name}");
    }
    let quarter = counts.iter().sum::<usize>() / 4;
    assert!(counts.iter().all(|count| (1..=quarter).contains(count)), "{counts:?}");
}

#[test]
fn the_benchmark_level_shows_every_weapon_and_every_enemy_but_the_bosses() {
    let content = clean(&Files::builtin());
    let config = &content.config;
    let level = &content.levels[config.benchmark_level.unwrap()];
    for (id, enemy) in config.enemies.iter().filter(|(_, enemy)| !enemy.is_boss()) {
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
