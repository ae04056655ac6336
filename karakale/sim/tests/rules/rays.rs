//! What a ray meets.

use std::sync::LazyLock;

use karakale_content::Content;
use karakale_sim::{
    Aim, Obstacle, PlayerCommand, RayHit, Surface, Terrain, World, figure_side, right_of,
};
use proptest::prelude::*;
use tilecast_core::{Angle, Vec2, ivec2, vec2};

use crate::game::*;

static ROOMS: LazyLock<Content> = LazyLock::new(|| {
    let map = "
        #########
        #...#...#
        #..@D...#
        #...#...#
        ##v######
        #...#####
        #...#####
        #...#####
        #########";
    content(map, "")
});

/// What a level shot at the height of the eye meets.
fn cast(terrain: Terrain, origin: Vec2, direction: Vec2) -> RayHit {
    match terrain.shoot(&Aim::new(origin.extend(0.5), direction, 0.0), f32::MAX).obstacle {
        Some(Obstacle::Wall(hit)) => hit,
        other => panic!("{other:?} from {origin} along {direction}"),
    }
}

/// `ticks` after the door, or else the secret, was used.
fn after_use(secret: bool, ticks: u32) -> Game {
    let mut game = Game::of(ROOMS.clone());
    if secret {
        game.put(3.5, 2.5, SOUTH);
    }
    for tick in 0..ticks {
        game.tick(PlayerCommand { interact: tick == 0, ..game.still() });
    }
    game
}

#[test]
fn textures_run_left_to_right_on_all_four_faces() {
    let game = Game::new("###\n#@#\n###");
    for facing in [SOUTH, EAST, NORTH, WEST] {
        let ahead = facing.direction().round();
        let hit = cast(game.world.scene().terrain(), vec2(1.5, 1.5), ahead * 2.0 + right_of(ahead));
        assert_eq!((hit.distance, hit.u, hit.normal), (0.25, 0.75, -ahead.as_ivec2()));
        assert_eq!((hit.cell, hit.surface), (ivec2(1, 1) + ahead.as_ivec2(), Surface::Wall));
    }
}

#[test]
fn a_door_is_a_panel_in_the_middle_of_a_frame() {
    let game = after_use(false, 0);
    let terrain = game.world.scene().terrain();
    let panel = cast(terrain, vec2(2.5, 3.5), Vec2::Y);
    assert_eq!((panel.distance, panel.surface), (1.0, Surface::Door(0)));
    let frame = cast(terrain, vec2(2.2, 3.5), vec2(1.0, 1.0));
    assert_eq!((frame.cell, frame.surface), (ivec2(3, 4), Surface::Wall));
}

#[test]
fn the_texture_slides_with_the_panel_between_ticks() {
    let game = after_use(false, 15);
    let terrain = game.world.scene().terrain();
    for alpha in [0.0, 0.5, 1.0] {
        let slid = (14.0 + alpha) / 30.0;
        assert_near(terrain.shift(Surface::Door(0), alpha).x, slid, 1e-6);
    }
    assert_near(cast(terrain, vec2(2.9, 3.5), Vec2::Y).u, 0.4, 1e-5);
    assert_near(cast(terrain, vec2(2.9, 5.5), -Vec2::Y).u, 0.6, 1e-5);
    assert_eq!(cast(terrain, vec2(2.2, 3.5), Vec2::Y).cell, ivec2(2, 8));
}

#[test]
fn a_moving_push_wall_is_a_whole_block() {
    let game = after_use(true, 45);
    let terrain = game.world.scene().terrain();
    let [front, back, side] = [(3.5, 2.5, SOUTH), (7.5, 2.5, NORTH), (5.75, 1.5, EAST)]
        .map(|(row, column, facing)| cast(terrain, vec2(row, column), facing.direction().round()));
    assert_eq!([front, back, side].map(|hit| hit.surface), [Surface::PushWall(0); 3]);
    assert_eq!([front, back, side].map(|hit| hit.distance), [2.0, 1.0, 0.5]);
    assert_eq!((side.u, side.normal), (0.25, ivec2(0, -1)));
    assert_eq!(cast(terrain, vec2(5.25, 1.5), Vec2::Y).surface, Surface::Wall);
}

#[test]
fn sides_count_round_towards_a_figures_left() {
    let viewers = [vec2(-1.0, 0.0), vec2(0.0, -1.0), vec2(1.0, 0.0), vec2(-1.0, 1.0)];
    assert_eq!(viewers.map(|viewer| figure_side(Vec2::ZERO, NORTH, viewer)), [0, 2, 4, 7]);
}

/// Anywhere, but often exactly on a grid line or a door's panel.
fn coordinate(range: std::ops::Range<f32>) -> impl Strategy<Value = f32> {
    prop_oneof![range.clone(), range.prop_map(|value| (value * 2.0).floor() / 2.0)]
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn nothing_shows_through_a_door_but_by_its_gap(
        ticks in prop_oneof![Just(0u32), 1u32..29],
        origins in prop::collection::vec((coordinate(1.0..3.99), coordinate(1.0..3.99)), 8),
    ) {
        let game = after_use(false, ticks);
        let (terrain, gap) = (game.world.scene().terrain(), game.world.scene().doors()[0].openness(1.0));
        for origin in origins.into_iter().map(Vec2::from) {
            let edges = [vec2(2.0, 4.5), vec2(3.0, 4.5), vec2(2.0, 4.0), vec2(3.0, 4.0)];
            let fan = (0..512).map(|step| Angle(step << 7).direction());
            for direction in fan.chain(edges.map(|edge| edge - origin)).filter(|it| *it != Vec2::ZERO) {
                let hit = cast(terrain, origin, direction);
                let end = origin + direction * hit.distance;
                prop_assert!(end.x < 4.001, "through the secret wall to {end}");
                if end.y > 4.501 {
                    let crossing = origin.x + direction.x * (4.5 - origin.y) / direction.y;
                    prop_assert!(gap > 0.0 && (1.999..2.001 + gap).contains(&crossing), "{origin} to {end}");
                }
            }
        }
    }

    #[test]
    fn any_ray_at_all_ends(
        rays in prop::collection::vec(prop::array::uniform4(prop_oneof![
            prop::num::f32::ANY, coordinate(-1.0..10.0), coordinate(-1.0..10.0), Just(0.0),
        ]), 200),
        ticks in 0u32..70,
    ) {
        let world: World = after_use(true, ticks).world;
        for [x, y, dx, dy] in rays {
            let end = world.scene().terrain().shoot(&Aim::new(vec2(x, y).extend(0.5), vec2(dx, dy), dy - dx), 64.0);
            prop_assert!((0.0..=64.0).contains(&end.distance), "{end:?}");
            if let Some(Obstacle::Wall(hit)) = end.obstacle {
                prop_assert!((0.0..1.0).contains(&hit.u) && world.level().map.contains(hit.cell), "{hit:?}");
            }
        }
    }
}
