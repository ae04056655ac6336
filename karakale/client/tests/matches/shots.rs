//! Hits are judged by what the shooter saw.

use karakale_rules::Mode;
use karakale_sim::{Actor, EventKind, PlayerCommand, WeaponPhase};
use tilecast_core::Vec2;

use crate::line::Weather;
use crate::rig::{EAST, Rig, SECOND, files_with};

const RANGE: &str = "
    ############
    #..........#
    #..........#
    #..........#
    #@........p#
    #..........#
    #..........#
    #..........#
    ############";

fn sturdy(map: &str, mode: Mode) -> Rig {
    Rig::sturdy(files_with(map), mode)
}

/// The shots that the first person fired on the server, and their hits.
fn tally(rig: &Rig) -> (usize, usize) {
    let me = rig[0].seat();
    let shots =
        rig.count(|kind| matches!(kind, EventKind::PlayerFired { player, .. } if *player == me));
    let is_hit = |kind: &EventKind| matches!(kind, EventKind::BodyHit { by, .. } if *by == Actor::Player(me));
    // A hit marker goes missing with its snapshot.
    assert!(rig[0].down.weather.loss > 0.0 || rig[0].count(is_hit) == rig.count(is_hit));
    (shots, rig.count(is_hit))
}

/// The shooter, who is first, and the runner.
fn duel(weather: Weather) -> Rig {
    let mut rig = sturdy(RANGE, Mode::Deathmatch);
    rig.join("Shooter", weather);
    rig.join("Runner", Weather::ping(80));
    rig.run(5 * SECOND);
    rig
}

/// One shoots at another, who runs to and fro across their view. `offset` moves the aim.
fn shoot_at_runner(mut rig: Rig, offset: f32) -> (usize, usize) {
    let (shooter, runner) = (0, 1);
    for tick in 0..12 * SECOND {
        let strafe = if (tick + 40) / 80 % 2 == 0 { 127 } else { -127 };
        rig[runner].command = PlayerCommand { strafe, ..PlayerCommand::facing(EAST) };
        let seen = rig[shooter].sees(rig[runner].seat());
        rig[shooter].aim_at(seen + Vec2::X * offset);
        rig[shooter].command.fire = true;
        rig.step();
    }
    rig[shooter].rest();
    rig.run(2 * SECOND);
    tally(&rig)
}

#[test]
fn a_shot_on_target_hits_at_0_to_200_ms() {
    for (ping_ms, jitter_ms) in [(0, 0), (50, 0), (100, 30), (150, 30), (200, 0), (200, 30)] {
        // The edge of the target is 0.275 from its middle.
        for offset in [0.0, 0.25] {
            let (shots, hits) =
                shoot_at_runner(duel(Weather { ping_ms, jitter_ms, loss: 0.0 }), offset);
            assert!(shots > 25 && hits == shots, "{hits} of {shots} at {ping_ms} ms");
        }
    }
}

#[test]
fn a_shot_on_target_hits_through_loss_and_with_a_wrong_clock() {
    for (loss, clock_rate) in [(0.05, 1.0), (0.0, 0.99), (0.0, 1.01)] {
        let mut rig = duel(Weather { ping_ms: 150, jitter_ms: 20, loss });
        rig[0].clock_rate = clock_rate;
        rig.run(30 * SECOND);
        let (shots, hits) = shoot_at_runner(rig, 0.0);
        assert!(shots > 25 && hits == shots, "{hits} of {shots}: {loss}, {clock_rate}");
    }
}

#[test]
fn a_shot_on_target_hits_straight_after_a_stall() {
    for ticks in [20, SECOND, 3 * SECOND] {
        for offset in [-0.25, 0.25] {
            let mut rig = duel(Weather::ping(200));
            rig.stall(0, ticks);
            rig.run(ticks + SECOND);
            let (shots, hits) = shoot_at_runner(rig, offset);
            assert!(shots > 25 && hits == shots, "{hits} of {shots} after {ticks} ticks");
        }
    }
}

#[test]
fn a_shot_just_beside_the_target_misses() {
    let (shots, hits) = shoot_at_runner(duel(Weather::ping(150)), 0.32);
    assert!(shots > 25 && hits == 0, "{hits} of {shots}");
}

#[test]
fn nothing_is_judged_more_than_400_ms_back() {
    let (shots, hits) = shoot_at_runner(duel(Weather::ping(520)), 0.0);
    assert!(shots > 25 && hits < shots / 3, "{hits} of {shots}");
}

#[test]
fn a_bolt_hits_whom_it_is_seen_to_hit() {
    let mut rig = sturdy(&RANGE.replace("@.", "@A").replace(".p", "Ap"), Mode::Deathmatch);
    let shooter = rig.join("Shooter", Weather::ping(200));
    let runner = rig.join("Runner", Weather::ping(50));
    rig[shooter].aim_at(Vec2::new(4.5, 6.0));
    rig[shooter].command.forward = 127;
    rig.run(SECOND / 2);
    rig[shooter].rest();
    rig.run(4 * SECOND);
    let mut most_in_flight = 0;
    for tick in 0..5 * SECOND {
        let strafe = if (tick + 20) / 40 % 2 == 0 { 127 } else { -127 };
        rig[runner].command = PlayerCommand { strafe, ..PlayerCommand::facing(EAST) };
        rig[shooter].command.fire = true;
        rig.step();
        most_in_flight =
            most_in_flight.max(rig[runner].world.scene().projectiles().values().count());
    }
    rig[shooter].rest();
    rig.run(2 * SECOND);
    let (shots, hits) = tally(&rig);
    let in_the_open =
        |kind: &EventKind| matches!(kind, EventKind::ProjectileBurst { wall: None, .. });
    assert!(hits > 2 && hits < shots && most_in_flight > 1, "{hits} of {shots}");
    assert_eq!([shooter, runner].map(|person| rig[person].count(in_the_open)), [hits; 2]);
}

#[test]
fn an_enemy_is_hit_just_where_its_snapshot_was() {
    let mut rig = sturdy(&RANGE.replace('p', "h"), Mode::Coop);
    let me = rig.join("Hunter", Weather::ping(200));
    rig.run(SECOND);
    for tick in 0..20 * SECOND {
        let hound = rig[me].world.scene().enemies().values().next().unwrap().motion.position;
        rig[me].aim_at(hound + Vec2::X * [0.0, 0.15, -0.3][tick as usize % 3]);
        (rig[me].command.fire, rig[me].command.pitch) = (true, -2000);
        rig.step();
    }
    rig[me].rest();
    rig.run(SECOND);
    // The client shows a miss by itself, so it agrees with the server only if it saw the same.
    let is_miss = |kind: &EventKind| {
        matches!(kind, EventKind::WallImpact { .. } | EventKind::FlatImpact { .. })
    };
    let (shots, hits) = tally(&rig);
    assert!(hits > 5 && hits < shots, "{hits} of {shots}");
    assert_eq!(rig[me].count(is_miss), shots - hits);
}

#[test]
fn a_door_that_looks_open_lets_a_shot_through_though_it_has_shut() {
    let mut rig = sturdy("#######\n#@.D.p#\n#######", Mode::Deathmatch);
    let (shooter, porter) =
        (rig.join("Shooter", Weather::ping(200)), rig.join("Porter", Weather::ping(0)));
    let target = rig[shooter].me().motion.position;
    rig[porter].aim_at(target);
    rig[porter].command.forward = 127;
    rig.run(SECOND);
    (rig[porter].command.forward, rig[porter].command.interact) = (-127, true);
    rig.run(2 * SECOND);

    let openness = |rig: &Rig| rig[shooter].world.scene().doors()[0].openness(1.0);
    assert_eq!(openness(&rig), 1.0);
    rig.wait_for(|rig| openness(rig) < 0.6);
    assert!(rig.server.world().scene().doors()[0].openness(1.0) < 0.4);
    let seen = rig[shooter].sees(rig[porter].seat());
    rig[shooter].aim_at(seen);
    rig[shooter].command.fire = true;
    rig.step();
    assert_eq!(rig[shooter].me().arsenal.phase, WeaponPhase::Fire);
    rig.run(SECOND / 2);
    rig[shooter].rest();
    rig.run(SECOND);
    assert_eq!(tally(&rig), (2, 1));
}
