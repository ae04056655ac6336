//! Pickups, notes, objectives, the exit, and going from level to level.

use karakale_content::{Id, Key};
use karakale_sim::{Outcome, PlayerCommand, UseTarget};

use crate::game::*;

fn reserve(game: &Game, weapon: usize) -> u16 {
    game.me().arsenal.slots[weapon].reserve
}

fn pickups(game: &Game) -> usize {
    game.world.scene().pickups().values().count()
}

fn kill(game: &mut Game, enemy: usize) {
    while game.enemy(enemy).is_alive() {
        game.shoot_at(enemy);
    }
}

#[test]
fn pickups_are_taken_only_when_of_use() {
    let mut game = Game::new("###########\n#@+aaassa.#\n###########");
    game.walk(EAST, 1.0);
    assert_eq!((reserve(&game, 0), pickups(&game)), (20, 5), "no medkit, and two boxes of three");
    game.walk(EAST, 1.0);
    assert_eq!((reserve(&game, 2), pickups(&game)), (8, 2), "a gun, a box from its twin, a box");
    let supplies = game.world.scene().progress().supplies;
    assert_eq!((supplies.count, supplies.total, count!(game, PickedUp { .. })), (5, 7, 5));
}

#[test]
fn difficulty_scales_damage_health_and_supplies() {
    for (difficulty, factor) in [("easy", 0.5), ("normal", 1.0), ("hard", 2.0)] {
        let mut game = Game::new("#######\n#a@..h#\n#######");
        game.restart(difficulty, 0);
        assert_eq!(game.enemy(0).health, 30.0 * factor);
        game.wait_until(3.0, |game| game.me().health < 100.0);
        assert_eq!(game.me().health, 100.0 - 10.0 * factor);
        game.walk(WEST, 0.3);
        assert_eq!(f32::from(reserve(&game, 0)), (6.0 + 8.0 / factor).min(20.0));
    }
}

#[test]
fn drops_follow_the_seed_and_not_the_fight() {
    let mut game = Game::new("########\n#@....g#\n########");
    game.world.set_invulnerable(ME, true);
    let mut drops = |seed, delay| {
        game.restart("normal", seed);
        game.wait(delay);
        game.arm("repeater");
        kill(&mut game, 0);
        pickups(&game)
    };
    let outcomes: Vec<_> = (0..40).map(|seed| (drops(seed, 0.0), drops(seed, 2.0))).collect();
    assert!(outcomes.iter().all(|(early, late)| early == late));
    assert!((12..=28).contains(&outcomes.iter().map(|(early, _)| early).sum::<usize>()));
}

#[test]
fn a_note_opens_when_first_faced_and_again_on_use() {
    let mut game = Game::new("######\n#@...n\n######");
    game.wait(0.1);
    assert_eq!(game.world.scene().notes_read(), [false]);
    game.walk(EAST, 2.0);
    assert_eq!(
        (count!(game, NoteOpened { .. }), game.world.scene().notes_read()),
        (1, &[true][..])
    );
    game.press_use();
    assert_eq!(
        (count!(game, NoteOpened { .. }), game.world.scene().progress().notes.count),
        (2, 1)
    );
}

#[test]
fn the_exit_waits_for_the_objectives() {
    let objectives = r#""objectives": [{"type": "kill_targets", "text": "Them"}],"#;
    let mut game = Game::of(content("#######\nX@..td#\n#######", objectives));
    game.arm("repeater");
    game.put(1.5, 1.5, WEST);
    assert_eq!(game.world.use_target(ME), Some(UseTarget::Exit));
    game.press_use();
    assert_eq!((count!(game, ExitRefused { .. }), game.world.outcome()), (1, Outcome::Playing));
    kill(&mut game, 0);
    assert_eq!((count!(game, ObjectiveMet { .. }), game.world.outcome()), (1, Outcome::Playing));
    game.put(1.5, 1.5, WEST);
    game.press_use();
    let seconds = game.world.scene().progress().seconds();
    game.press_use();
    assert_eq!((count!(game, LevelComplete), game.world.outcome()), (1, Outcome::Complete));
    assert_eq!(game.world.scene().progress().seconds(), seconds);
}

#[test]
fn a_level_with_no_exit_ends_with_its_last_enemy_and_an_empty_one_never() {
    let mut game = Game::new("#######\n#@.d.d#\n#######");
    game.arm("repeater");
    kill(&mut game, 0);
    assert_eq!(game.world.outcome(), Outcome::Playing);
    kill(&mut game, 1);
    assert_eq!(game.world.outcome(), Outcome::Complete);

    let mut arena = Game::new("####\n#@.#\n####");
    arena.wait(1.0);
    assert_eq!(arena.world.outcome(), Outcome::Playing);
}

#[test]
fn health_and_weapons_carry_over_and_a_retry_gives_them_back() {
    let mut game = Game::new("########\n#@sk..h#\n########");
    game.walk(EAST, 0.6);
    game.wait_until(5.0, |game| game.me().health == 80.0);
    assert!(game.me().keys.has(Key::Gold));
    let setup = game.world.scene().setup();
    game.world.start_level(setup.level, setup.difficulty, 1);
    let entered = *game.me();
    assert_eq!(
        (entered.health, entered.arsenal.current, entered.keys.has(Key::Gold)),
        (80.0, Id::new(2), false)
    );

    game.shoot(NORTH, 0.0);
    game.wait_until(20.0, |game| game.world.outcome() == Outcome::Defeat);
    game.walk(WEST, 0.5);
    assert_eq!((game.me().seconds_dead(), count!(game, PlayerDied { .. })), (Some(0.5), 1));
    assert_eq!(game.me().motion.step().length(), 0.0);
    game.world.retry_level();
    assert_eq!(*game.me(), entered);

    game.world.reset_player(ME);
    assert_eq!((game.me().health, game.me().arsenal.slots[2].owned), (100.0, false));
}

#[test]
fn nobody_enters_a_level_without_ammunition() {
    let mut game = Game::new("####\n#@.#\n####");
    game.hold(PlayerCommand { fire: true, ..game.still() }, 8.0);
    assert_eq!(reserve(&game, 0), 0);
    let setup = game.world.scene().setup();
    game.world.start_level(setup.level, setup.difficulty, 0);
    assert_eq!(reserve(&game, 0), 6);
}

#[test]
fn a_player_who_has_fired_everything_can_still_win() {
    let mut game = Game::new("#######\n#@...d#\n#######");
    game.arm("arc_rifle");
    let waste = PlayerCommand { fire: true, ..PlayerCommand::facing(WEST) };
    game.hold(waste, 8.5);
    assert_eq!((reserve(&game, 0), count!(game, PlayerFired { .. })), (0, 11));
    game.hold(PlayerCommand { yaw: EAST, ..waste }, 4.0);
    assert_eq!(game.enemy(0).health, 60.0, "one magazine at a time");
    game.hold(PlayerCommand { yaw: EAST, ..waste }, 12.0);
    assert_eq!(game.world.outcome(), Outcome::Complete);
}
