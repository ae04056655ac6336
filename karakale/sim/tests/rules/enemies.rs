//! How enemies notice, fight and give up.

use karakale_content::Stance;
use karakale_sim::{AiState, PlayerCommand};
use tilecast_core::vec2;

use crate::game::*;

fn yard(row: &str) -> Game {
    let (wall, floor) =
        ("#".repeat(row.len() + 2), format!("#{}#\n", ".".repeat(row.len())).repeat(3));
    Game::new(&format!("{wall}\n{floor}#{row}#\n{floor}{wall}"))
}

fn distance(game: &Game, enemy: usize) -> f32 {
    game.enemy(enemy).motion.position.distance(game.position())
}

#[test]
fn sight_is_long_in_front_short_behind_and_stopped_by_doors() {
    let cases = [
        ("@........g", true),
        ("@..........g", false),
        ("@...e", true),
        ("@......e", false),
        ("@.D.g", false),
    ];
    for (row, expected) in cases {
        let wall = "#".repeat(row.len() + 2);
        let mut game = Game::new(&format!("{wall}\n#{row}#\n{wall}"));
        game.wait(0.4);
        assert_eq!(game.enemy(0).is_engaged(), expected, "{row}");
        assert_eq!(count!(game, EnemyAlert { .. }), usize::from(expected));
    }
}

#[test]
fn noise_goes_round_corners_as_far_as_it_carries_and_not_through_shut_doors() {
    let mut game = Game::new(
        "
        ##########
        #g.D.@...#
        ########.#
        #g.....g.#
        ##########",
    );
    game.shoot(NORTH, 0.0);
    assert_eq!([0, 1, 2].map(|enemy| game.enemy(enemy).is_engaged()), [false, false, true]);
}

#[test]
fn a_hearer_goes_to_the_noise_finds_nobody_and_goes_home() {
    let mut game = Game::new(
        "
        #########
        #.D.@...#
        #######.#
        #####g..#
        #########",
    );
    game.shoot(NORTH, 0.0);
    game.put(1.5, 1.5, EAST);
    game.wait_until(6.0, |game| game.enemy(0).motion.position.distance(vec2(1.5, 4.5)) < 0.5);
    game.wait_until(4.0, |game| !game.enemy(0).is_engaged());
    game.wait_until(12.0, |game| game.enemy(0).motion.position.distance(vec2(3.5, 5.5)) < 0.5);
    assert_eq!((count!(game, DoorOpening { .. }), game.me().health), (0, 100.0));
}

#[test]
fn a_cry_of_pain_wakes_comrades() {
    let mut game = Game::new("###########\n#@......e.#\n#########e#\n###########");
    game.arm("repeater");
    game.shoot(EAST, 0.0);
    assert_eq!(game.enemy(0).state, AiState::Pain);
    assert!(game.enemy(1).is_engaged());
}

#[test]
fn guards_turn_on_the_spot_and_patrols_keep_to_their_round() {
    let mut game = Game::new(
        "
        ############
        #@#.......g#
        #.#........#
        #D#...r....#
        #..........#
        #..........#
        ############",
    );
    let (mut furthest, mut turns) = (0.0_f32, 0);
    for _ in 0..ticks(40.0) {
        game.tick(game.still());
        let (guard, patrol) = (game.enemy(0).motion, game.enemy(1).motion);
        assert_eq!(guard.position, vec2(1.5, 10.5));
        turns += u32::from(guard.facing != guard.previous_facing);
        furthest = furthest.max(patrol.position.distance(vec2(3.5, 6.5)));
        assert!(patrol.step().length() < 1.01 / 60.0, "half its speed");
    }
    assert!(turns > 100 && (1.0..2.05).contains(&furthest), "{turns} {furthest}");
}

#[test]
fn an_attack_is_announced_before_it_hurts() {
    let mut game = yard("@...g");
    let noticed = game.wait_until(2.0, |game| game.enemy(0).state == AiState::Attack);
    assert!(noticed >= 0.3 && count!(game, EnemyWindUp { .. }) == 1);
    assert_near(game.wait_until(1.0, |game| count!(game, EnemyFired { .. }) == 1), 0.3, 0.02);
    assert_eq!(game.enemy(0).stance(), (Stance::Attack, 0.5));
}

#[test]
fn cover_taken_during_the_wind_up_stops_the_shot() {
    let mut game = Game::new("#######\n#@...u#\n#.#####\n#.#####\n#######");
    game.wait_until(2.0, |game| game.enemy(0).state == AiState::Attack);
    game.put(3.5, 1.5, EAST);
    game.wait(1.0);
    assert_eq!((count!(game, EnemyFired { .. }), game.me().health), (10, 100.0));
}

#[test]
fn a_player_who_runs_is_hit_much_less() {
    let share_hit = |strafe: i8| {
        let mut game = yard("@.....u");
        game.world.set_invulnerable(ME, true);
        for turn in 0..60 {
            let strafe = if turn % 2 == 0 { strafe } else { -strafe };
            game.hold(PlayerCommand { strafe, ..game.still() }, 0.7);
        }
        assert_eq!(game.me().health, 100.0);
        let (fired, hit) = (count!(game, EnemyFired { .. }), count!(game, PlayerHurt { .. }));
        assert!(count!(game, WallImpact { .. }) >= (fired - hit) * 9 / 10, "misses land behind");
        hit as f32 / fired as f32
    };
    assert_near(share_hit(0), 0.9, 0.06);
    assert_near(share_hit(127), 0.43, 0.1);
}

#[test]
fn a_bolt_hits_who_stands_and_misses_who_steps_aside() {
    for (strafe, health) in [(0, 85.0), (127, 100.0)] {
        let mut game = yard("@.....w");
        game.wait_until(2.0, |game| count!(game, EnemyFired { .. }) == 1);
        game.hold(PlayerCommand { strafe, ..game.still() }, 2.0);
        assert_eq!(game.me().health, health);
    }
}

#[test]
fn shooters_take_turns_and_all_get_one() {
    for (difficulty, allowed) in [("easy", 1), ("normal", 2), ("hard", 4)] {
        let mut game = Game::new("#########\n#.....uu#\n#@....uu#\n#.....uu#\n#########");
        game.restart(difficulty, 1);
        game.world.set_invulnerable(ME, true);
        let (mut most, mut fired) = (0, [false; 6]);
        for _ in 0..ticks(40.0) {
            game.tick(game.still());
            let attacking: Vec<_> =
                game.enemies().map(|enemy| enemy.state == AiState::Attack).collect();
            most = most.max(attacking.iter().filter(|attacks| **attacks).count());
            fired.iter_mut().zip(attacking).for_each(|(fired, attacks)| *fired |= attacks);
        }
        assert_eq!((most, fired), (allowed, [true; 6]), "{difficulty}");
    }
}

#[test]
fn a_rifleman_keeps_its_distance_and_steps_aside() {
    for row in ["@........g..", "@g.........."] {
        let mut game = yard(row);
        game.world.set_invulnerable(ME, true);
        game.wait(10.0);
        assert!((2.9..5.2).contains(&distance(&game, 0)), "{row}: {}", distance(&game, 0));
        let before = game.enemy(0).motion.position;
        game.wait_until(3.0, |game| game.enemy(0).motion.position.distance(before) > 0.8);
    }
}

#[test]
fn a_beast_closes_in_and_bites() {
    let mut game = yard("@.......h");
    game.wait_until(4.0, |game| game.me().health == 90.0);
    assert!(distance(&game, 0) < 1.1);
}

#[test]
fn pain_cannot_be_chained_and_is_answered() {
    let mut game = yard("@.....u");
    game.world.set_invulnerable(ME, true);
    game.shoot_at(0);
    assert_near(game.wait_until(1.0, |game| game.enemy(0).state == AiState::Attack), 0.2, 0.05);
    (0..3).for_each(|_| game.shoot_at(0));
    assert_eq!((game.enemy(0).health, count!(game, EnemyPain { .. })), (60.0, 1));
}

#[test]
fn a_badly_hurt_guard_hides_once_and_comes_back() {
    let mut game = Game::new(
        "
        ###########
        #.........#
        #@....g...#
        #.....###.#
        #.....#...#
        ###########",
    );
    game.world.set_invulnerable(ME, true);
    while game.enemy(0).health > 15.0 {
        game.shoot_at(0);
    }
    game.wait_until(2.0, |game| game.enemy(0).state == AiState::Retreat);
    game.wait_until(5.0, |game| {
        game.enemy(0).stance().0 == Stance::Idle && game.enemy(0).sees.is_none()
    });
    game.wait(3.0);
    assert_eq!((game.enemy(0).state, game.enemy(0).sees), (AiState::Retreat, None));
    game.wait_until(8.0, |game| game.enemy(0).state == AiState::Attack);
    for _ in 0..ticks(5.0) {
        game.tick(game.still());
        assert_ne!(game.enemy(0).state, AiState::Retreat);
    }
}

#[test]
fn the_dead_fall_stay_and_can_be_walked_over() {
    let mut game = Game::new("########\n#@.h...X\n########");
    game.world.set_invulnerable(ME, true);
    (0..3).for_each(|_| game.shoot_at(0));
    assert_eq!(count!(game, BodyHit { killed: true, .. }), 1);
    game.walk(EAST, 2.0);
    assert_eq!((game.enemy(0).stance(), count!(game, EnemyDied { .. })), ((Stance::Death, 1.0), 1));
    assert!(game.position().y > 6.0);
}

#[test]
fn a_gun_that_cannot_move_fires_from_beside_a_door() {
    let mut game = Game::new("##########\n#@....uD.#\n##########");
    game.wait_until(3.0, |game| game.me().health < 100.0);
}

#[test]
fn a_silent_gun_is_not_taken_for_teeth() {
    let map = "#########\n#@.....u#\n#########";
    let silent = content_with(map, r#""accuracy": 1, "noise_range": 1"#, r#""accuracy": 1"#);
    let mut game = Game::of(silent);
    game.wait(6.0);
    assert!(count!(game, PlayerHurt { .. }) < count!(game, EnemyFired { .. }), "it can miss");
}

#[test]
fn a_beast_that_is_wider_than_its_reach_still_bites() {
    let map = "#######\n#@...j#\n#######";
    let mut game = Game::of(content_with(map, r#""range": 1.4"#, r#""range": 0.5"#));
    game.wait_until(5.0, |game| game.me().health < 100.0);
}
