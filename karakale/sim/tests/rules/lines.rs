//! Shots, sight, blasts and reach among floors, slabs, grates and props.

use karakale_sim::{Aim, Obstacle, UseTarget};
use tilecast_core::{Angle, Random, Vec3, ivec2, vec3};

use crate::game::{EAST, Game, ME, assert_near, count};

fn sees(game: &Game, from: (f32, f32), to: (f32, f32)) -> bool {
    game.world.scene().terrain().sees(vec3(1.5, from.0, from.1), vec3(1.5, to.0, to.1))
}

#[test]
fn sight_passes_under_and_over_a_bridge_but_not_through_it() {
    let game = Game::corridor("@bbb.", &[], "");
    assert!(sees(&game, (1.5, 0.5), (5.5, 0.5)) && sees(&game, (1.5, 2.5), (5.5, 2.5)));
    assert!(!sees(&game, (1.5, 1.9), (5.5, 1.9)));
    assert!(!sees(&game, (2.5, 0.5), (4.5, 2.5)) && !sees(&game, (4.5, 2.5), (2.5, 0.5)));
    assert!(!sees(&game, (3.5, 0.5), (3.5, 2.5)), "straight up");
}

#[test]
fn a_shot_from_a_ledge_hits_by_the_height_of_its_target() {
    let mut game = Game::corridor("88...d", &[("overlay", ".@....")], "");
    game.shoot(EAST, 0.0);
    assert_eq!(count!(game, BodyHit { .. }), 0);
    game.shoot(EAST, (0.75 - 2.5) / 4.0);
    assert_eq!(count!(game, BodyHit { zone: karakale_sim::Zone::Head, .. }), 1);
    game.shoot(EAST, -1.5);
    assert_eq!(count!(game, FlatImpact { height: 2.0, on_floor: true, .. }), 1);
}

#[test]
fn a_low_wall_is_shot_over() {
    let mut game = Game::corridor("@w.d", &[], "");
    game.shoot(EAST, 0.0);
    assert_eq!(count!(game, BodyHit { .. }), 1);
}

#[test]
fn a_shot_meets_the_riser_or_the_tread_of_a_stair() {
    let game = Game::corridor("@B4", &[], "");
    let shoot = |height, slope| {
        game.world
            .scene()
            .terrain()
            .shoot(&Aim::new(vec3(1.5, 1.5, height), EAST.direction(), slope), 9.0)
    };
    let end = shoot(0.6, 0.0);
    assert!(matches!(end.obstacle, Some(Obstacle::Wall(hit)) if hit.normal == ivec2(0, -1)));
    assert_near(end.distance, 1.0, 1e-5);
    let end = shoot(1.35, -1.0);
    assert_eq!(end.obstacle, Some(Obstacle::Floor));
    assert_near(end.distance, 0.85, 1e-5);
}

#[test]
fn a_grate_stops_bodies_and_only_those_shots_that_meet_its_bars() {
    let mut game = Game::corridor("@.|.", &[], "");
    for (row, grate_hits) in [(1.7, 0), (1.3, 1)] {
        game.put(row, 1.5, EAST);
        game.shoot(EAST, 0.0);
        assert_eq!(count!(game, GrateImpact { .. }), grate_hits);
    }
    assert_eq!(count!(game, WallImpact { .. }), 1);
    game.walk(EAST, 1.0);
    assert_eq!(game.position().y, 2.8);
}

#[test]
fn a_prop_stops_shots_and_sight_up_to_its_solid_height() {
    for (row, slope, is_stopped) in
        [("@.p.d", 0.0, true), ("@.c.d", 0.0, false), ("@.c.d", -0.08, true), ("@.o.d", 0.0, false)]
    {
        let mut game = Game::corridor(row, &[], "");
        game.shoot(EAST, slope);
        let hits = (count!(game, PropImpact { .. }), count!(game, BodyHit { .. }));
        assert_eq!(hits, if is_stopped { (1, 0) } else { (0, 1) }, "{row}");
    }
    for (row, alerts) in [("@.p.g", 0), ("@.c.g", 1)] {
        let mut game = Game::corridor(row, &[], "");
        game.wait(1.0);
        assert_eq!(count!(game, EnemyAlert { .. }), alerts, "{row}");
    }
}

#[test]
fn a_slab_shields_whoever_is_on_it_from_a_blast_below() {
    for (layer, hits) in [("overlay", 1), ("on_top", 0)] {
        let mut game = Game::corridor("@bbbbbb", &[(layer, "....d..")], "");
        game.arm("launcher");
        game.shoot(EAST, (1.75 - 0.43) / 4.0);
        game.wait(1.0);
        assert_eq!((count!(game, ProjectileBurst { .. }), count!(game, BodyHit { .. })), (1, hits));
    }
}

#[test]
fn a_rocket_hits_someone_high_above_the_walls() {
    let mut game = Game::corridor("@....8", &[("overlay", ".....d")], "");
    game.arm("launcher");
    game.shoot(EAST, (2.6 - 0.43) / 5.0);
    game.wait(1.0);
    assert_eq!(count!(game, ProjectileBurst { wall: None, .. }), 1);
    assert!(count!(game, BodyHit { .. }) > 0);
}

#[test]
fn doors_and_pickups_are_out_of_reach_from_the_storey_above() {
    let lintel = r#", "L": {"door": "plain", "ceiling": "beams", "ceiling_height": 1, "top": 2}"#;
    let mut game = Game::corridor(
        "@bbLb",
        &[("overlay", ".k...")],
        &format!(r#"{lintel}, "k": {{"pickup": "gold_key"}}"#),
    );
    for (height, target, taken) in [(2.0, None, 0), (0.0, Some(UseTarget::Door(0)), 1)] {
        game.put_at(2.5, height, EAST);
        game.walk(EAST, 0.25);
        assert_eq!((game.world.use_target(ME), count!(game, PickedUp { .. })), (target, taken));
    }
}

#[test]
fn a_drop_lies_on_the_floor_where_its_owner_fell() {
    let mut game = Game::corridor("bbbb", &[("on_top", "@..g")], "");
    game.world.set_invulnerable(ME, true);
    for seed in 0..8 {
        game.restart("easy", seed);
        while game.enemy(0).is_alive() {
            game.shoot_at(0);
        }
        if let Some(drop) = game.world.scene().pickups().values().next() {
            return assert_eq!(drop.height, 2.0);
        }
    }
    panic!("the guard dropped nothing");
}

#[test]
fn a_shot_ends_where_small_steps_along_it_first_meet_something_solid() {
    let map = "########\n#@1b.A4#\n#2bbw.8#\n#.rB4b.#\n#8.b3r.#\n########";
    let game = Game::with_heights(map, "");
    let (level, terrain, mut random) =
        (game.world.level(), game.world.scene().terrain(), Random::new(1));
    let is_solid = |point: Vec3| {
        level.map.get(point.truncate().floor().as_ivec2()).is_some_and(|cell| {
            let heights = cell.heights;
            point.z < heights.ground_at(point.truncate().fract())
                || (heights.underside..heights.top).contains(&point.z)
        })
    };
    let mut hits = 0;
    for _ in 0..3000 {
        let start =
            vec3(random.between(1.0, 5.0), random.between(1.0, 7.0), random.between(0.0, 3.0));
        let aim =
            Aim::new(start, Angle(random.next_u64() as u16).direction(), random.between(-1.5, 1.5));
        if is_solid(start) {
            continue;
        }
        let end = terrain.shoot(&aim, 6.0);
        let at = |distance: f32| aim.point_at(distance).extend(aim.height_at(distance));
        let mut before =
            (0..).map(|step| step as f32 * 0.01).take_while(|it| *it < end.distance - 1e-3);
        assert!(before.all(|distance| !is_solid(at(distance))), "{aim:?} {end:?}");
        // The paper-thin roofs at 1 have no inside.
        if !matches!(end.obstacle, None | Some(Obstacle::Sky))
            && (at(end.distance).z - 1.0).abs() > 1e-4
        {
            assert!(
                [1e-5, 1e-4, 1e-3].iter().any(|it| is_solid(at(end.distance + it))),
                "{aim:?} {end:?}"
            );
            hits += 1;
        }
    }
    assert!(hits > 1000, "{hits}");
}
