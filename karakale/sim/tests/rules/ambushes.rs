//! Signals, gates, sleepers and bosses.

use karakale_sim::{AiState, Outcome, Terms, World};
use karakale_stored::Persist;

use crate::game::*;

const CLOSET: &str = "
    ##########
    #@...!...#
    #######|##
    #######z##
    ##########";

fn is_open(game: &Game) -> bool {
    game.world.scene().doors()[0].is_passable()
}

#[test]
fn a_step_on_a_tripwire_opens_the_gate_for_good_and_the_sleeper_hunts() {
    let mut game = Game::new(CLOSET);
    game.world.set_invulnerable(ME, true);
    game.walk(EAST, 0.6);
    game.wait(1.0);
    assert!(!is_open(&game) && !game.enemy(0).is_engaged());
    game.walk(EAST, 0.6);
    game.put(1.5, 1.5, WEST);
    game.wait_until(10.0, |game| count!(game, PlayerHurt { .. }) > 0);
    game.wait(12.0);
    assert!(is_open(&game));
    assert_eq!((count!(game, DoorOpening { .. }), count!(game, DoorClosing { .. })), (1, 0));
}

#[test]
fn nobody_opens_a_gate_by_hand() {
    let mut game = Game::new("########\n#!.@|.h#\n########");
    game.world.wake_enemies();
    game.walk(EAST, 0.5);
    assert_eq!(game.world.use_target(ME), None);
    game.press_use();
    game.wait(4.0);
    assert!(!is_open(&game) && game.enemy(0).motion.position.y > 5.0);
}

#[test]
fn a_sleeper_neither_sees_nor_hears_but_a_blow_wakes_its_whole_ambush() {
    let mut game = Game::new("########\n#!.@..z#\n#.....z#\n########");
    game.shoot(NORTH, 0.0);
    game.wait(3.0);
    assert!(game.enemies().all(|enemy| !enemy.is_engaged()));
    game.shoot_at(0);
    game.wait(0.3);
    assert!(game.enemies().all(|enemy| enemy.is_engaged()));
}

#[test]
fn taking_the_bait_from_the_next_cell_springs_the_trap() {
    let mut game = Game::new("#######\n#@K.|z#\n#######");
    game.put(1.5, 1.99, EAST);
    game.wait_until(1.0, is_open);
    assert_eq!(count!(game, PickedUp { .. }), 1);
}

#[test]
fn a_group_sends_its_signal_when_the_last_of_it_falls() {
    let mut game = Game::new("########\n#@.y#..X\n#..y|..#\n########");
    for victim in 0..2 {
        assert!(!is_open(&game));
        while game.enemy(victim).is_alive() {
            game.shoot_at(victim);
        }
        game.wait(1.0);
    }
    assert!(is_open(&game));
}

#[test]
fn gates_stand_open_among_rivals() {
    let mut game = Game::new(CLOSET);
    let setup = game.world.scene().setup();
    game.world.start_round(setup, Terms { versus: true, ..Terms::default() });
    game.wait(6.0);
    assert!(is_open(&game));
}

const THRONE_ROOM: &str = "
    ###########
    #........##
    #@.....B.##
    #........##
    ####|######
    ####z######
    ###########";

fn boss_fight(players: usize) -> Game {
    let objective = r#""objectives": [{"type": "kill_targets", "text": "Win"}],"#;
    let mut game = Game::of(content(THRONE_ROOM, objective));
    game.world.set_invulnerable(ME, true);
    (1..players).for_each(|_| _ = game.world.join());
    game
}

fn shoot_until(game: &mut Game, is_so: impl Fn(&Game) -> bool) {
    for _ in 0..200 {
        if is_so(game) {
            return;
        }
        game.shoot_at(0);
    }
    panic!("the boss has {} health", game.enemy(0).health);
}

#[test]
fn a_boss_roars_unhurt_into_each_phase_and_his_fall_ends_the_level() {
    let mut game = boss_fight(1);
    shoot_until(&mut game, |game| game.enemy(0).state == AiState::Rage);
    let health = game.enemy(0).health;
    assert_near(health, 120.0, 1.5);
    assert_eq!(game.enemy(0).clip(game.world.content()).0, "pain");
    game.shoot_at(0);
    assert_eq!((game.enemy(0).state, game.enemy(0).health), (AiState::Rage, health));
    game.wait(0.5);
    assert!(is_open(&game) && game.enemy(1).is_engaged());

    game.wait_until(6.0, |game| game.world.scene().projectiles().values().count() == 3);
    assert_eq!(game.enemy(0).clip(game.world.content()).0, "fire");
    let fan: Vec<_> = game.world.scene().projectiles().values().map(|it| it.direction).collect();
    assert_near(fan[0].angle_to(fan[2]).abs().to_degrees(), 40.0, 0.1);

    game.arm("repeater");
    game.put(1.5, 8.5, SOUTH);
    shoot_until(&mut game, |game| !game.enemy(0).is_alive());
    assert_eq!(game.world.outcome(), Outcome::Complete);
}

#[test]
fn one_blow_never_skips_a_phase() {
    let mut game = Game::of(content_with(THRONE_ROOM, r#""health": 200"#, r#""health": 1"#));
    shoot_until(&mut game, |game| game.enemy(0).is_engaged() && game.enemy(0).health < 1.0);
    assert_eq!(game.enemy(0).state, AiState::Rage);
}

#[test]
fn a_boss_is_tougher_for_more_players() {
    let [alone, together] = [1, 3].map(|players| {
        let mut game = boss_fight(players);
        shoot_until(&mut game, |game| game.enemy(0).health < 200.0);
        200.0 - game.enemy(0).health
    });
    assert_near(alone / together, 2.2, 0.1);
}

#[test]
fn a_fight_goes_on_the_same_from_a_save_made_in_a_roar() {
    let mut game = boss_fight(1);
    shoot_until(&mut game, |game| game.enemy(0).state == AiState::Rage);
    let mut copy = Game { world: World::new(game.world.shared_content()), events: Vec::new() };
    copy.world.load(&game.world.save()).unwrap();
    [&mut game, &mut copy].into_iter().for_each(|game| game.wait(8.0));
    assert_eq!(game.world.state_hash(), copy.world.state_hash());
}
