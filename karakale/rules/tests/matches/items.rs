//! Items that return, and the gun race, which has next to none.

use karakale_rules::{Mode, Verdict};
use karakale_sim::EventKind;

use crate::game::*;

fn items(game: &Game) -> usize {
    game.world.scene().pickups().values().count()
}

#[test]
fn each_item_returns_in_its_own_time_again_and_again() {
    for (item, seconds) in [("r", 20.0), ("*", 30.0), ("+", 15.0), ("a", 15.0)] {
        let map = HALL.replacen("#..", &format!("#.{item}"), 1);
        let (mut game, [me, you]) = Game::new(Mode::Deathmatch, &map);
        for _ in 0..2 {
            game.face_off(you, me, 2.0);
            game.shoot(you, 0.0);
            game.put(me, 1.5, 2.5);
            game.tick(&[]);
            game.put(me, 2.5, 9.5);
            game.wait(seconds - 0.1);
            assert_eq!(items(&game), 0, "{item}");
            game.wait(0.1);
            assert_eq!(items(&game), 1, "{item}");
        }
        assert_eq!(game.count(|kind| matches!(kind, EventKind::ItemReturned { .. })), 2);
    }
}

#[test]
fn keys_and_drops_do_not_return() {
    let (mut game, [me]) = Game::new(Mode::Coop, "#########\n#@k.d.G.X\n#########");
    game.shoot(me, 0.0);
    assert_eq!(items(&game), 2);
    game.walk_east(me, 2.0);
    game.wait(40.0);
    assert_eq!(items(&game), 0);
}

#[test]
fn a_gun_race_has_only_medkits_and_endless_ammunition() {
    let (mut game, [me]) = Game::new(Mode::GunRace, "#########\n#@..r+a*#\n#########");
    assert_eq!(items(&game), 2);
    game.hold(me, fire(), 30.0);
    assert!(game.count(|kind| matches!(kind, EventKind::PlayerFired { .. })) > 150);
    assert_eq!(game.count(|kind| matches!(kind, EventKind::DryFire { .. })), 0);
}

#[test]
fn each_kill_is_a_step_that_death_does_not_undo_and_the_last_weapon_wins() {
    let (mut game, [me, you]) = Game::new(Mode::GunRace, HALL);
    assert_eq!((game.weapons_of(me), game.standings().goal), (vec!["pistol"], 3));
    game.kill(me, you);
    assert_eq!(game.weapons_of(me), ["launcher"]);
    game.kill(you, me);
    game.wait(3.1);
    assert_eq!(game.weapons_of(me), ["launcher"]);
    game.kill(me, you);
    assert_eq!((game.weapons_of(me), game.verdict()), (vec!["saw"], None));
    game.kill(me, you);
    assert_eq!(game.verdict(), Some(Verdict::Player(me)));
}

#[test]
fn a_rocket_that_kills_two_cannot_win_a_race_that_ends_with_the_saw() {
    let (mut game, [me, you, other]) = Game::new(Mode::GunRace, HALL);
    game.kill(me, you);
    game.face_off(you, other, 2.0);
    game.shoot(you, 0.0);
    game.shoot(you, 0.0);
    game.face_off(me, you, 4.0);
    game.put(other, 2.2, 11.5);
    game.shoot(me, 0.0);
    game.wait(0.5);
    assert_eq!((game.score(me).kills, game.score(me).points, game.verdict()), (3, 2, None));
}
