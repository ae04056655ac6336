//! Where shots land, and what they do there.

use karakale_sim::{
    Actor, Event, EventKind, MAX_PROJECTILES, PlayerCommand, Surface, Zone, right_of,
};
use tilecast_core::{Angle, vec2};

use crate::game::*;

/// The figure is 4 cells away.
fn range(figure: char) -> Game {
    Game::new(&format!("#########\n#.......#\n#@...{figure}..#\n#.......#\n#########"))
}

fn hits(game: &mut Game) -> Vec<(Zone, f32)> {
    let hit = |event: Event| match event.kind {
        EventKind::BodyHit { zone, damage, by: Actor::Player(_), .. } => Some((zone, damage)),
        _ => None,
    };
    game.take_events().into_iter().filter_map(hit).collect()
}

#[test]
fn height_picks_the_zone() {
    let cases = [
        (0.72, Some((Zone::Head, 20.0))),
        (0.5, Some((Zone::Body, 10.0))),
        (0.1, Some((Zone::Legs, 5.0))),
        (0.85, None),
    ];
    for (height, expected) in cases {
        let mut game = range('d');
        game.shoot(EAST, (height - 0.5) / 4.0);
        assert_eq!(hits(&mut game).first().copied(), expected, "at {height}");
    }
}

#[test]
fn a_level_shot_hits_the_body_of_the_shortest_and_the_tallest() {
    for figure in ['h', 'j'] {
        let mut game = range(figure);
        game.shoot_at(0);
        assert_eq!(hits(&mut game), [(Zone::Body, 10.0)]);
    }
}

#[test]
fn only_the_mask_of_the_side_in_view_is_hit() {
    // From behind, the figure has only the half on the shooter's right.
    let cases = [
        (1.5, 0.2, true),
        (1.5, -0.2, true),
        (1.5, 0.3, false),
        (7.9, 0.2, true),
        (7.9, -0.2, false),
    ];
    for (column, right, expected) in cases {
        let mut game = range('d');
        game.wait(0.4);
        game.put(2.5, column, EAST);
        let offset = vec2(2.5, 5.5) - game.position();
        game.shoot(Angle::of(offset + right_of(offset.normalize()) * right), 0.0);
        assert_eq!(game.enemy(0).motion.facing, WEST);
        assert_eq!(game.enemy(0).health < 100.0, expected, "from {column}, {right} to the right");
    }
}

#[test]
fn a_shot_stops_at_the_first_body_or_door() {
    let mut game = Game::new("#########\n#@..d.d.#\n#########");
    game.shoot(EAST, 0.0);
    assert_eq!([0, 1].map(|enemy| game.enemy(enemy).health), [90.0, 100.0]);

    let mut game = Game::new("#########\n#@..D.d.#\n#########");
    game.shoot(EAST, 0.1);
    assert_eq!(game.enemy(0).health, 100.0);
    let impact = game.events.last().unwrap();
    let EventKind::WallImpact { height, hit, .. } = impact.kind else { panic!("{impact:?}") };
    assert_eq!(hit.surface, Surface::Door(0));
    assert_near(impact.position.y, 4.5, 1e-4);
    assert_near(height, 0.8, 1e-3);
}

#[test]
fn floor_and_ceiling_stop_shots_and_the_sky_takes_them() {
    let mut game = Game::new("########\n#@.~~..#\n########");
    for slope in [-0.5, 0.5, 0.2] {
        game.shoot(EAST, slope);
    }
    assert_eq!(count!(game, FlatImpact { height: 0.0, .. }), 1);
    assert_eq!(count!(game, FlatImpact { height: 1.0, .. }), 1);
    assert_eq!(count!(game, WallImpact { .. }), 0);
}

#[test]
fn damage_falls_with_distance_and_ends_with_the_range() {
    for (column, health) in [(9.5, 30.0), (4.5, 80.0), (1.5, 100.0)] {
        let mut game = Game::new("##############\n#@..........d#\n##############");
        game.arm("repeater");
        game.put(1.5, column, EAST);
        game.shoot(EAST, 0.0);
        assert_near(game.enemy(0).health, health, 0.01);
    }
}

#[test]
fn pellets_fan_out_and_weaken_fast() {
    let fire_from = |column| {
        let mut game = range('d');
        game.arm("shotgun");
        game.put(2.5, column, EAST);
        game.shoot(EAST, 0.0);
        hits(&mut game)
    };
    let (near, far) = (fire_from(4.5), fire_from(1.5));
    assert_eq!(near, [(Zone::Body, 16.0); 7], "the eighth passes through a corpse");
    assert!((2..=4).contains(&far.len()), "{far:?}");
    assert_near(far[0].1, 7.4, 0.1);
}

#[test]
fn a_saw_needs_no_ammunition_and_no_fine_aim_but_must_be_near() {
    let mut game = range('d');
    game.arm("saw");
    let sawing = PlayerCommand { fire: true, ..game.still() };
    game.hold(sawing, 1.0);
    assert_eq!(game.enemy(0).health, 100.0);
    game.put(2.85, 4.5, EAST);
    game.hold(sawing, 1.0);
    assert_eq!(game.enemy(0).health, 50.0);
}

#[test]
fn a_blast_reaches_those_in_its_sight_and_half_hurts_the_shooter() {
    let mut game = Game::new(
        "
        #######
        #...#d#
        #...#.#
        #.@.d.#
        #...d.#
        #######",
    );
    game.put(3.5, 3.2, EAST);
    game.arm("launcher");
    game.shoot(EAST, 0.0);
    game.wait(0.2);
    assert_eq!([0, 1, 2].map(|enemy| game.enemy(enemy).health), [100.0, 40.0, 60.0]);
    assert_eq!(game.me().health, 80.0);
    assert!(game.position().y < 3.15, "it pushes too");
}

#[test]
fn the_fastest_rocket_bursts_on_the_near_side_of_a_door() {
    let mut game = Game::new("#########\n#@....Dd#\n#########");
    game.arm("launcher");
    game.shoot(EAST, 0.0);
    game.wait(0.5);
    assert_eq!(count!(game, ProjectileBurst { wall: Some(_), .. }), 1);
    assert_eq!(
        (game.enemy(0).health, game.world.scene().projectiles().values().count()),
        (100.0, 0)
    );
}

#[test]
fn a_rocket_fired_at_the_sky_is_lost() {
    let mut game = Game::new("########\n#@~~~~~#\n########");
    game.arm("launcher");
    game.shoot(EAST, 0.3);
    game.wait(1.0);
    assert_eq!(
        (count!(game, ProjectileBurst { .. }), game.world.scene().projectiles().values().count()),
        (0, 0)
    );
}

#[test]
fn a_full_sky_of_projectiles_loses_the_oldest() {
    let mut game = range('d');
    game.arm("double_barrel");
    game.hold(PlayerCommand { fire: true, ..game.still() }, 1.0);
    let flying = game.world.scene().projectiles();
    assert_eq!(flying.values().count(), MAX_PROJECTILES);
    assert!(flying.values().all(|projectile| projectile.flown < 0.2));
}
