//! Bots and second fires, kicks, bombs, power-ups and the baton.

use karakale_bot::Skill;
use karakale_content::{Files, Id, Pose, load_unpacked};
use karakale_rules::Mode;
use karakale_sim::{EventKind, PlayerId};
use tilecast_core::vec2;

use crate::game::*;

/// A hard bot in the west, and a rival who stands still in the east, on whatever is at `t`.
fn duel(row: &str) -> (Game, [PlayerId; 2]) {
    let legend =
        r#"{"F": {"pickup": "fury"}, "A": {"pickup": "cuirass"}, "t": {"floor_height": 2}}"#;
    let (wall, mut files) = ("#".repeat(row.len()), Files::builtin());
    files.insert(
        "levels/0.json",
        format!(r#"{{"map": "0", "ceiling": "sky", "legend": {legend}}}"#),
    );
    files.insert("maps/0.txt", format!("{wall}\n{row}\n{wall}"));
    let mut game = Game::on_level(&load_unpacked(&files).unwrap(), Mode::Deathmatch, Id::new(0), 1);
    let (bot, rival) = (game.add_bot(Skill::Hard), game.add_person());
    game.world.set_invulnerable(rival, true);
    game.put(bot, 1.5, 1.5);
    let (position, height) =
        (vec2(1.5, row.len() as f32 - 1.6), if row.contains('t') { 2.0 } else { 0.0 });
    assert!(game.world.teleport(rival, Pose { position, height, facing: EAST }));
    (game, [bot, rival])
}

fn uses(game: &mut Game, label: &str) -> bool {
    let is_it = |game: &Game, kind| {
        let attacks = &game.world.content().config.attacks;
        matches!(kind, EventKind::PlayerFired { attack, .. } if attacks[attack].label == label)
    };
    game.play_until(15, |game| game.world.events().iter().any(|it| is_it(game, it.kind))).is_some()
}

#[test]
fn a_bot_bombs_from_afar_and_fans_and_kicks_from_near() {
    assert!(uses(&mut duel("#@.....#").0, "Bomb"));
    assert!(uses(&mut duel("#@.#").0, "Fan"));
    assert!(uses(&mut duel("#@.#").0, "Kick"));
}

#[test]
fn a_bot_takes_the_place_of_a_rival_on_a_tower() {
    let (mut game, [bot, rival]) = duel("#@.......t#");
    game.world.give_weapon(bot, game.world.content().config.weapons.find("baton").unwrap());
    assert!(game.play_until(8, |game| game.player(bot).motion.height == 2.0).is_some());
    assert_eq!(game.player(rival).motion.height, 0.0);
}

#[test]
fn a_bot_fetches_armour_and_a_power_up() {
    let (mut game, [bot, _]) = duel("#@...A....F#.#");
    let has_both = |game: &Game| {
        let (me, config) = (game.player(bot), &game.world.content().config);
        me.armour > 0.0 && me.power_ups.running(config).count() == 1
    };
    assert!(game.play_until(4, has_both).is_some());
}
