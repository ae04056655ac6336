//! Steps, jumps, falls and throws.

use karakale_content::{BODY_HEIGHT, CellKind, Layer, STEP_HEIGHT, cells_between};
use karakale_sim::{Motion, Move, PlayerCommand, World, cell_of, centre_of};
use karakale_stored::Persist;
use tilecast_core::{Angle, Random, Vec2, vec3};

use crate::game::{EAST, Game, ME, WEST, assert_near, count, ticks};
use crate::storeys::{JUMP_HEIGHT, try_storeys};

fn forward(yaw: Angle) -> PlayerCommand {
    PlayerCommand { forward: 127, ..PlayerCommand::facing(yaw) }
}

/// Holds a command, and returns the greatest height that the feet reach.
fn highest(game: &mut Game, command: PlayerCommand, seconds: f32) -> f32 {
    let tick = |_| {
        game.tick(command);
        game.height()
    };
    (0..ticks(seconds)).map(tick).fold(0.0, f32::max)
}

/// Walks east and jumps again and again.
fn hop(game: &mut Game, seconds: f32) {
    (0..ticks(seconds))
        .for_each(|tick| game.tick(PlayerCommand { jump: tick % 2 == 0, ..forward(EAST) }));
}

#[test]
fn a_step_is_walked_up_and_a_ledge_is_jumped_onto() {
    let mut game = Game::corridor("@11338", &[], "");
    game.walk(EAST, 2.0);
    assert_eq!((game.position().y, game.height()), (3.8, 0.25));
    hop(&mut game, 2.0);
    game.wait(1.0);
    assert_eq!((game.position().y, game.height()), (5.8, 0.75));
}

#[test]
fn a_jump_reaches_its_height_once_for_each_press() {
    let mut game = Game::corridor("@..", &[], "");
    let jump = PlayerCommand { jump: true, ..game.still() };
    assert_near(highest(&mut game, jump, 2.0), JUMP_HEIGHT, 0.001);
    assert_eq!(count!(game, Moved { act: Move::Jumped, .. }), 1);
    assert_eq!(count!(game, Moved { act: Move::Landed, .. }), 1);

    // A press in the air is kept for the landing.
    game.wait(0.1);
    game.tick(jump);
    game.wait(0.3);
    game.hold(jump, 0.5);
    assert_eq!(count!(game, Moved { act: Move::Jumped, .. }), 3);
}

#[test]
fn content_with_no_jump_and_no_run_ignores_both() {
    let mut game = Game::new("########\n#@~~~~~#\n########");
    let command = PlayerCommand { jump: true, run: true, ..forward(EAST) };
    assert_eq!(highest(&mut game, command, 0.5), 0.0);
    assert_near(game.me().velocity.length(), 4.0, 1e-3);
}

#[test]
fn a_run_is_faster_and_carries_through_a_jump() {
    let mut game = Game::corridor("@........", &[], "");
    game.hold(PlayerCommand { run: true, ..forward(EAST) }, 0.2);
    game.tick(PlayerCommand { run: true, jump: true, ..forward(EAST) });
    game.wait(0.4);
    assert!(game.me().motion.airborne);
    assert_near(game.me().velocity.length(), 6.0, 1e-3);
}

#[test]
fn a_ceiling_stops_a_head() {
    let mut game = Game::corridor("@rr", &[], "");
    game.put_at(2.9, 0.0, EAST);
    let jump = PlayerCommand { jump: true, ..game.still() };
    assert_eq!(highest(&mut game, jump, 1.0), 1.0 - BODY_HEIGHT);
}

#[test]
fn stairs_that_start_at_a_low_lintel_are_run_both_ways_without_leaving_the_ground() {
    for row in ["@rA44", "@rB44", "@rAA8"] {
        let mut game = Game::corridor(row, &[], "");
        for (yaw, end) in [(EAST, 5.8), (WEST, 1.2)] {
            for _ in 0..ticks(0.9) {
                game.tick(PlayerCommand { run: true, ..forward(yaw) });
                assert!(!game.me().motion.airborne, "{row} at {}", game.position());
            }
            assert_near(game.position().y, end, 1e-4);
        }
    }
}

#[test]
fn a_body_falls_only_when_it_is_wholly_off_a_ledge() {
    let mut game = Game::corridor("88..@", &[], "");
    game.put_at(2.5, 2.0, EAST);
    while !game.me().motion.airborne {
        game.tick(PlayerCommand { forward: 10, ..game.still() });
    }
    assert_near(game.position().y, 3.2, 0.02);
    let seconds = game.wait_until(1.0, |game| game.height() == 0.0);
    assert_near(seconds, (2.0 * 2.0 / 12.0_f32).sqrt(), 0.03);
    assert_eq!(count!(game, Moved { act: Move::LandedHard, .. }), 1);
}

#[test]
fn bodies_pass_over_each_other_on_a_bridge_and_can_land_on_each_other() {
    let mut game = Game::corridor("8bbb8@", &[("overlay", "..d...")], "");
    game.put_at(1.5, 2.0, EAST);
    game.walk(EAST, 1.0);
    assert!(game.position().y > 5.0 && game.height() == 2.0);

    let mut game = Game::corridor("8d.@", &[], "");
    game.put_at(1.5, 2.0, EAST);
    while !game.me().motion.airborne {
        game.tick(PlayerCommand { forward: 10, ..game.still() });
    }
    game.wait(1.0);
    assert_eq!(game.height(), BODY_HEIGHT);
}

#[test]
fn a_crate_is_jumped_onto_where_there_is_room_and_a_prop_with_no_height_never() {
    let mut game = Game::corridor("@c..", &[], "");
    game.walk(EAST, 1.0);
    game.wait(0.2);
    game.hold(PlayerCommand { jump: true, forward: 12, ..game.still() }, 0.6);
    assert_eq!((game.height(), game.me().motion.airborne), (0.4, false));

    for (row, things) in [("@rrr", ".c.."), ("@...", ".o..")] {
        let mut game = Game::corridor(row, &[("overlay", things)], "");
        hop(&mut game, 2.0);
        assert!(game.position().y < 2.1, "{things}");
    }
}

#[test]
fn no_height_takes_a_body_past_a_wall_or_onto_a_slab_with_no_top() {
    for row in ["8w..@", "8r..@"] {
        let mut game = Game::corridor(row, &[], "");
        game.put_at(1.5, 2.0, EAST);
        hop(&mut game, 2.0);
        assert_eq!(game.position().y, 1.8, "{row}");
    }
}

#[test]
fn a_rocket_at_the_feet_throws_a_player_far_higher_than_a_jump() {
    let mut game = Game::corridor("@...", &[], "");
    game.arm("launcher");
    let down = PlayerCommand { pitch: -PlayerCommand::MAX_PITCH, ..game.still() };
    game.tick(PlayerCommand { fire: true, jump: true, ..down });
    assert!(highest(&mut game, down, 1.5) > 3.0 * JUMP_HEIGHT);
}

#[test]
fn an_enemy_that_is_pushed_off_a_ledge_falls_dead_or_alive() {
    for shots in [0, 12] {
        let mut game = Game::corridor("888...", &[("overlay", "@.d...")], "");
        (0..shots).for_each(|_| game.shoot_at(0));
        assert_eq!(game.enemy(0).is_alive(), shots == 0);
        game.world.edit(|state| {
            state.scene.enemies.values_mut().for_each(|it| it.push(vec3(0.0, 6.0, 0.0)))
        });
        game.wait_until(2.0, |game| {
            game.enemy(0).motion.height == 0.0 && game.enemy(0).velocity == Vec2::ZERO
        });
    }
}

#[test]
fn a_game_that_is_saved_in_the_air_goes_on_the_same_way() {
    let [mut first, mut second] = [(); 2].map(|()| Game::corridor("@.13A8d", &[], ""));
    hop(&mut first, 0.3);
    assert!(first.me().motion.airborne);
    second.world.load(&first.world.save()).unwrap();
    for game in [&mut first, &mut second] {
        hop(game, 2.0);
    }
    assert_eq!(first.world.state_hash(), second.world.state_hash());
    assert!(first.position().y > 5.0);
}

/// Every kind of cell, side by side by chance. The border has walls with a top too.
fn random_map(random: &mut Random) -> (String, String) {
    const SIDE: usize = 9;
    let mut legend = r#", "W": {"wall": "brick", "top": 1.5},
        "S": {"start": true, "ceiling": "sky"}, "G": {"enemy": "guard", "ceiling": "sky"}"#
        .to_owned();
    let symbols: Vec<char> = ('α'..='ω').collect();
    for symbol in &symbols {
        let floor = random.below(12) as f32 / 8.0;
        let mut keys = format!(r#""floor_height": {floor}"#);
        let mut highest = floor;
        if random.chance(0.3) {
            let way = ["north", "east", "south", "west"][random.below(4) as usize];
            let rise = (1 + random.below(6)) as f32 / 4.0;
            keys += &format!(r#", "stairs": "{way}", "rise": {rise}"#);
            highest += rise;
        }
        if random.chance(0.5) {
            let underside = highest + (3 + random.below(10)) as f32 / 8.0;
            keys += &format!(r#", "ceiling": "beams", "ceiling_height": {underside}"#);
            if random.chance(0.7) {
                keys += &format!(r#", "top": {}"#, underside + random.below(3) as f32 / 8.0);
            }
        } else {
            keys += r#", "ceiling": "sky""#;
        }
        legend += &format!(r#", "{symbol}": {{ {keys} }}"#);
    }
    let mut cell = |row, column| match (row, column) {
        (0 | SIDE, _) | (_, 0 | SIDE) => ['#', 'W'][random.below(2) as usize],
        (4, 4) => 'S',
        (2 | 7, 2 | 7) => 'G',
        _ if random.chance(0.15) => ['#', 'w', 'c', '.'][random.below(4) as usize],
        _ => symbols[random.below(symbols.len() as u32) as usize],
    };
    let rows = (0..=SIDE).map(|row| (0..=SIDE).map(|column| cell(row, column)).collect::<String>());
    (rows.collect::<Vec<_>>().join("\n"), legend)
}

/// Checks a body against the level's own cells, and not by the rule that moves it.
fn assert_in_the_open(world: &World, body: &Motion, radius: f32) {
    let (map, cell) = (&world.level().map, cell_of(body.position));
    let heights = map[cell].heights;
    let layer = heights.layer_at(body.height);
    assert!(body.position.min_element() >= 0.0 && map[cell].kind == CellKind::Floor, "{body:?}");
    assert!(body.height >= heights.floor(layer, body.position - cell.as_vec2()), "{body:?}");
    assert!(body.height + BODY_HEIGHT <= heights.ceiling(layer) + 1e-5, "{body:?}");
    if cell == cell_of(body.previous_position) && body.step().length() < 0.01 {
        assert_eq!(layer, heights.layer_at(body.previous_height), "through a slab: {body:?}");
    }
    for other in cells_between(cell - 1, cell + 1) {
        let apart = ((body.position - centre_of(other)).abs() - 0.5).max(Vec2::ZERO).length();
        let is_wall = map.get(other).is_some_and(|it| it.kind == CellKind::Wall);
        assert!(!is_wall || apart > radius - 1e-3, "in the wall at {other}: {body:?}");
        // Only beside stairs may more than the toes be in the ground.
        if let Some(beside) =
            map.get(other).filter(|_| apart < radius / 2.0 && layer == Layer::Ground)
        {
            let stairs = heights.stairs.map_or(0.0, |it| it.rise);
            assert!(
                beside.heights.ground <= body.height + STEP_HEIGHT + stairs,
                "at {other}: {body:?}"
            );
        }
    }
}

#[test]
fn at_any_speed_no_body_is_inside_the_ground_or_a_slab() {
    let (mut airborne, mut on_top) = (0, 0);
    for seed in 0..60 {
        let mut random = Random::new(seed);
        let (map, legend) = random_map(&mut random);
        let mut game = Game::of(try_storeys(&map, &legend).unwrap());
        game.world.set_invulnerable(ME, true);
        let mut command = PlayerCommand::default();
        for _ in 0..1500 {
            if random.chance(0.1) {
                let (jump, run) = (random.chance(0.5), random.chance(0.5));
                command = PlayerCommand { jump, run, ..forward(Angle(random.next_u64() as u16)) };
            }
            if random.chance(0.03) {
                let speed = [3.0, 10.0, 300.0][random.below(3) as usize];
                let mut part = || random.between(-speed, speed);
                let push = vec3(part(), part(), part().min(9.0));
                game.world.edit(|state| {
                    state
                        .players
                        .iter_mut()
                        .flatten()
                        .for_each(|player| player.velocity = Vec2::ZERO);
                    state.players.iter_mut().flatten().for_each(|player| player.push(push));
                    state.scene.enemies.values_mut().for_each(|enemy| enemy.velocity = Vec2::ZERO);
                    state.scene.enemies.values_mut().for_each(|enemy| enemy.push(push));
                });
            }
            game.tick(command);
            game.events.clear();
            let (config, me) = (&game.world.content().config, game.me().motion);
            assert_in_the_open(&game.world, &me, config.player.radius);
            for enemy in game.enemies() {
                assert_in_the_open(&game.world, &enemy.motion, config.enemies[enemy.kind].radius);
            }
            airborne += u32::from(me.airborne);
            on_top +=
                u32::from(game.world.scene().terrain().place_at(me.feet()).layer == Layer::Top);
        }
    }
    assert!(airborne > 5000 && on_top > 2000, "{airborne} ticks in the air, {on_top} on slabs");
}
