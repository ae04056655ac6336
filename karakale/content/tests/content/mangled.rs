//! However a file is damaged, the loader answers, and what it accepts is safe to play.

use karakale_content::{CellKind, Content, Level, load};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;
use tilecast_core::{Vec2, ivec2};

use crate::config::CONFIG;
use crate::legend::{LEVEL, MAP, pair};

const SCRAPS: &[&str] = &[
    "",
    "0",
    "-1",
    "9",
    "1e39",
    "null",
    "[]",
    "{}",
    "\"\"",
    "\"guard\"",
    "\"north\"",
    "true",
    "\"",
    ",",
    "\n",
    "é",
];

/// Swaps one word, number or string of `text` for `scrap`.
fn mangle(text: &str, at: Index, scrap: &str) -> String {
    let is_mark = |character| " \n,:[]{}".contains(character);
    let words: Vec<_> = text.split_inclusive(is_mark).collect();
    let chosen = at.index(words.len());
    let rest = words[chosen].trim_start_matches(|character| !is_mark(character));
    [&words[..chosen].concat(), scrap, rest, &words[chosen + 1..].concat()].concat()
}

fn assert_safe(content: &Content, level: &Level) {
    let kind = |cell| level.map.get(cell).map(|cell| cell.kind);
    let is_floor = |position: Vec2| kind(position.floor().as_ivec2()) == Some(CellKind::Floor);
    let is_wall = |cell| kind(cell) == Some(CellKind::Wall);
    let [rows, columns] = level.map.size().to_array();
    assert!((0..rows).all(|row| is_wall(ivec2(row, 0)) && is_wall(ivec2(row, columns - 1))));
    assert!(
        (0..columns).all(|column| is_wall(ivec2(0, column)) && is_wall(ivec2(rows - 1, column)))
    );
    assert!(is_floor(level.start.position));
    for enemy in &level.enemies {
        assert!(is_floor(enemy.pose.position) && content.config.enemies[enemy.kind].radius <= 0.45);
    }
    for (index, door) in level.doors.iter().enumerate() {
        assert_eq!(kind(door.cell), Some(CellKind::Door(index as u16)));
        assert!(
            is_wall(door.cell + door.passage.perp()) && is_wall(door.cell - door.passage.perp())
        );
    }
    for secret in &level.secrets {
        assert!(is_wall(secret.cell) && is_floor((secret.cell + secret.direction * 2).as_vec2()));
    }
}

fn assert_answers(level: &str, map: &str, config: &str) {
    let mut files = pair(level, map);
    files.insert("config.json", config);
    match load(&files) {
        Ok(loaded) => {
            let levels = &loaded.content.levels;
            assert_safe(&loaded.content, &levels[levels.find("test").unwrap()]);
        }
        Err(report) => assert!(report.to_string().contains("error: ")),
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_damaged_level(at: Index, scrap in select(SCRAPS)) {
        assert_answers(&mangle(LEVEL, at, scrap), MAP, CONFIG);
    }

    #[test]
    fn a_damaged_config(at: Index, scrap in select(SCRAPS)) {
        assert_answers(LEVEL, MAP, &mangle(CONFIG, at, scrap));
    }

    #[test]
    fn a_redrawn_map(edits in prop::collection::vec((any::<Index>(), "[#.,>gkévNDGSX?\n]"), 1..4)) {
        let mut cells: Vec<_> = MAP.split_once("9\n").unwrap().1.chars().map(String::from).collect();
        for (at, character) in edits {
            *at.get_mut(&mut cells) = character;
        }
        assert_answers(LEVEL, &cells.concat(), CONFIG);
    }
}
