//! Players hurting players.

use karakale_rules::Mode;
use karakale_sim::{Actor, EventKind, MAX_PLAYERS, PlayerCommand, World};

use crate::game::*;

#[test]
fn a_player_is_a_board_a_quarter_wider_than_their_body_with_three_zones() {
    // Two cells away, a slope of 0.1 is 0.2 above the eye.
    let cases = [
        (0.0, 0.0, 25.0),
        (0.24, 0.0, 25.0),
        (-0.24, 0.0, 25.0),
        (0.26, 0.0, 0.0),
        (0.0, 0.1, 50.0),
        (0.0, 0.16, 0.0),
        (0.0, -0.15, 12.5),
    ];
    for (aside, slope, damage) in cases {
        let (mut game, [me, you]) = Game::new(Mode::Deathmatch, HALL);
        game.face_off(me, you, 2.0);
        game.put(you, 1.5 + aside, 9.5);
        game.shoot(me, slope);
        assert_eq!(100.0 - game.player(you).health, damage, "{aside} aside, slope {slope}");
    }
}

#[test]
fn a_shot_stops_at_the_first_player_and_at_a_door() {
    let (mut game, [me, near, far]) = Game::new(Mode::Deathmatch, "########\n#@ssD.s#\n########");
    game.wait(2.0);
    [(me, 1.5), (near, 2.5), (far, 3.5)].into_iter().for_each(|(id, at)| game.put(id, 1.5, at));
    game.shoot(me, 0.0);
    game.put(near, 1.5, 5.5);
    game.put(far, 1.5, 6.5);
    game.shoot(me, 0.0);
    assert_eq!([near, far].map(|id| game.player(id).health), [75.0, 100.0]);
}

#[test]
fn every_kind_of_weapon_kills_and_is_named() {
    for name in ["pistol", "saw", "launcher"] {
        let (mut game, [me, you]) = Game::new(Mode::Deathmatch, HALL);
        game.arm(me, name);
        game.kill(me, you);
        let by = Actor::Player(me);
        let attack = Some(game.world.content().config.weapons[game.weapon(name)].fire);
        assert_eq!(
            game.count(|kind| *kind == EventKind::PlayerDied { player: you, by, attack }),
            1
        );
        assert_eq!(
            (game.score(me).points, game.score(me).kills, game.score(you).deaths),
            (1, 1, 1)
        );
    }
}

#[test]
fn a_suicide_costs_a_point() {
    let (mut game, [me]) = Game::new(Mode::Deathmatch, HALL);
    game.arm(me, "launcher");
    while game.player(me).is_alive() {
        game.put(me, 1.5, 12.5);
        game.shoot(me, 0.0);
        game.wait(0.2);
    }
    assert_eq!((game.score(me).points, game.score(me).kills, game.score(me).deaths), (-1, 0, 1));
}

#[test]
fn no_seat_wins_every_tie() {
    let winners = [0, 1].map(|delay| {
        let (mut game, [me, you]) = Game::new(Mode::Deathmatch, HALL);
        [me, you].into_iter().for_each(|id| game.arm(id, "repeater"));
        game.face_off(me, you, 3.0);
        (0..delay).for_each(|_| game.tick(&[]));
        let west = PlayerCommand { yaw: EAST + tilecast_core::Angle::HALF_TURN, ..fire() };
        game.tick(&[(me, fire()), (you, west)]);
        game.standings().ranking()[0].0
    });
    assert_ne!(winners[0], winners[1]);
}

#[test]
fn a_newcomer_gets_no_credit_for_the_rocket_of_whoever_left() {
    let (mut game, [me, you]) = Game::new(Mode::Deathmatch, HALL);
    game.arm(me, "launcher");
    game.face_off(me, you, 4.0);
    game.shoot(me, 0.0);
    game.rules.leave(&mut game.world, me).unwrap();
    assert_eq!(game.join(), me);
    game.wait(1.0);
    assert_eq!((game.player(you).health, game.score(me).points), (100.0, 0));
}

#[test]
fn outside_a_match_players_cannot_hurt_each_other() {
    let mut world = World::new(content(&["######\n#@s..#\n######"]));
    let [_, you] = [(); 2].map(|()| world.join().unwrap());
    (0..ticks(2.0)).for_each(|_| world.tick(&[fire(); MAX_PLAYERS]));
    assert!(world.player(you).unwrap().arsenal.slots[0].reserve < 4, "they fired");
    assert_eq!(world.player(you).unwrap().health, 100.0);
}

#[test]
fn a_campaign_level_becomes_an_arena() {
    let (mut game, [me]) = Game::new(Mode::Deathmatch, "########\n#@kG.d.X\n########");
    let scene = game.world.scene();
    assert_eq!((scene.enemies().values().count(), scene.pickups().values().count()), (0, 0));
    game.put(me, 1.5, 2.5);
    game.press_use(me);
    game.walk_east(me, 3.0);
    assert!(game.position(me).y > 6.0, "the gold door opened");
    game.press_use(me);
    assert_eq!(game.verdict(), None);
}
