//! Magazines, reloading and changing weapons.

use karakale_sim::{PlayerCommand, WeaponPhase};

use crate::game::*;

const ROOM: &str = "#######\n#@..s.#\n#######";

fn ammunition(game: &Game) -> (u16, u16) {
    let slot = game.me().arsenal.slot(game.me().arsenal.current);
    (slot.magazine, slot.reserve)
}

fn ready(map: &str) -> Game {
    let mut game = Game::new(map);
    game.wait(0.5);
    game
}

fn hold_fire(game: &mut Game, seconds: f32) {
    game.hold(PlayerCommand { fire: true, ..game.still() }, seconds);
}

#[test]
fn a_held_trigger_empties_the_magazine_reloads_and_ends_in_one_click() {
    let mut game = ready(ROOM);
    hold_fire(&mut game, 1.0);
    assert_eq!((count!(game, PlayerFired { .. }), ammunition(&game)), (4, (0, 6)));
    hold_fire(&mut game, 1.0);
    assert_eq!(
        (game.me().arsenal.phase, count!(game, PlayerFired { .. })),
        (WeaponPhase::Reload, 4)
    );
    hold_fire(&mut game, 6.0);
    assert_eq!((count!(game, PlayerFired { .. }), ammunition(&game)), (10, (0, 0)));
    assert_eq!((count!(game, Reload { .. }), count!(game, DryFire { .. })), (2, 1));
}

#[test]
fn reloading_tops_up_and_gives_way_to_a_shot() {
    let mut game = ready(ROOM);
    let reload = PlayerCommand { reload: true, ..game.still() };
    game.tick(reload);
    assert_eq!(game.me().arsenal.phase, WeaponPhase::Idle, "the magazine is full");
    game.shoot(EAST, 0.0);
    game.hold(reload, 0.5);
    assert_eq!(game.me().arsenal.phase, WeaponPhase::Reload);
    hold_fire(&mut game, 0.1);
    assert_eq!(ammunition(&game), (2, 6));
    game.hold(reload, 1.5);
    assert_eq!(ammunition(&game), (4, 4));
}

#[test]
fn a_reload_asked_for_during_a_shot_follows_it() {
    let mut game = ready(ROOM);
    game.shoot(EAST, 0.0);
    game.tick(PlayerCommand { reload: true, ..game.still() });
    game.wait(1.5);
    assert_eq!(ammunition(&game), (4, 5));
}

#[test]
fn a_click_just_before_the_weapon_is_ready_is_not_lost() {
    for (pause, shots) in [(0.02, 1), (0.15, 2)] {
        let mut game = ready(ROOM);
        game.shoot(EAST, 0.0);
        game.wait(pause);
        hold_fire(&mut game, 0.03);
        game.wait(1.0);
        assert_eq!(count!(game, PlayerFired { .. }), shots);
    }
}

#[test]
fn a_new_weapon_comes_up_after_the_old_goes_down() {
    let mut game = ready(ROOM);
    game.put(1.5, 4.5, EAST);
    game.wait(0.1);
    assert_eq!(
        (game.me().arsenal.phase, game.me().arsenal.current.index()),
        (WeaponPhase::Lower, 0)
    );
    hold_fire(&mut game, 0.5);
    assert_eq!(
        (game.me().arsenal.phase, game.me().arsenal.current.index()),
        (WeaponPhase::Raise, 2)
    );
    assert_eq!((count!(game, Raise { .. }), count!(game, PlayerFired { .. })), (1, 0));

    for (slot, expected) in [(1, 2), (200, 2), (0, 0)] {
        game.tick(PlayerCommand { weapon: Some(slot), ..game.still() });
        game.wait(1.0);
        assert_eq!(game.me().arsenal.current.index(), expected);
    }
}

#[test]
fn some_guns_reload_after_each_shot() {
    let mut game = ready(ROOM);
    game.arm("shotgun");
    hold_fire(&mut game, 1.4);
    assert_eq!(
        (count!(game, PlayerFired { .. }), game.me().arsenal.phase),
        (1, WeaponPhase::Reload)
    );
}

#[test]
fn a_dry_gun_is_changed_for_one_that_will_not_blow_up_its_holder() {
    let mut game = ready(ROOM);
    for weapon in ["launcher", "saw", "arc_rifle"] {
        game.arm(weapon);
    }
    hold_fire(&mut game, 2.0);
    assert_eq!(game.me().arsenal.current.index(), 0);
}
