//! What a player feels of the network: as little as can be.

use karakale_net::Control;
use karakale_netcode::OwnState;
use karakale_rules::Mode;
use karakale_sim::{EventKind, MAX_PLAYERS, TICK_SECONDS};
use karakale_stored::Persist;
use tilecast_core::{Angle, Random};

use crate::line::Weather;
use crate::rig::{EAST, KEEP, Rig, SECOND, TICK, files_with};

const ROAD: &str = "
    ##################################################
    #@...............................................#
    #p...............................................#
    ##################################################";

fn is_shot(kind: &EventKind) -> bool {
    matches!(kind, EventKind::PlayerFired { .. })
}

/// The way along the road from wherever somebody spawned.
fn set_off(rig: &mut Rig, person: usize) {
    (rig[person].command.yaw, rig[person].command.forward) = (EAST, 127);
}

fn full_step(rig: &Rig) -> f32 {
    rig.served.content.config.player.speed * TICK_SECONDS
}

#[test]
fn alone_and_on_time_prediction_is_exact_and_each_sound_is_heard_once() {
    // With no medkit or launcher, which would bring in deaths and respawns.
    let map = KEEP.replace(['L', '+'], ".");
    for (seed, ping) in [(1, 0), (2, 70), (3, 150), (4, 300)] {
        let mut rig = Rig::new(&map, Mode::Deathmatch);
        let me = rig.join("Solo", Weather::ping(ping));
        rig[me].whim = Some(Random::new(seed));
        rig.run(90 * SECOND);
        rig[me].rest();
        rig.run(6 * SECOND);
        assert_eq!(rig[me].client.stats().corrections, 0, "at {ping} ms");
        assert_eq!(OwnState::of(rig[me].me()), OwnState::of(rig.truth(me)));
        let kinds: [fn(&EventKind) -> bool; 6] = [
            is_shot,
            |kind| matches!(kind, EventKind::Reload { .. }),
            |kind| matches!(kind, EventKind::WallImpact { .. }),
            |kind| matches!(kind, EventKind::PickedUp { .. }),
            |kind| matches!(kind, EventKind::DoorOpening { .. }),
            |kind| matches!(kind, EventKind::DoorClosing { .. }),
        ];
        let (heard, made) =
            (kinds.map(|kind| rig[me].count(kind)), kinds.map(|kind| rig.count(kind)));
        assert_eq!(heard, made, "at {ping} ms");
        assert!(!made.contains(&0), "{made:?}");
    }
}

#[test]
fn eight_who_jostle_and_shoot_each_other_are_predicted_exactly() {
    let yard = "########\n#@.p..p#\n#......#\n#p.p..p#\n#......#\n#p....p#\n########";
    let mut rig = Rig::sturdy(files_with(yard), Mode::Deathmatch);
    for index in 0..MAX_PLAYERS as u32 {
        rig.join("Brawler", Weather { ping_ms: 28 * index, jitter_ms: 5 * index, loss: 0.0 });
    }
    rig.run(3 * SECOND);
    (0..MAX_PLAYERS).for_each(|person| rig[person].whim = Some(Random::new(person as u64)));
    // Not so long that anybody runs dry, and is handed a magazine by the server.
    rig.run(10 * SECOND);
    rig.people.iter_mut().for_each(|person| person.rest());
    rig.run(4 * SECOND);
    assert!(rig.count(|kind| matches!(kind, EventKind::BodyHit { .. })) > 20);
    for person in 0..MAX_PLAYERS {
        assert_eq!(rig[person].client.stats().corrections, 0, "person {person}");
        assert_eq!(OwnState::of(rig[person].me()), OwnState::of(rig.truth(person)));
    }
}

#[test]
fn jitter_and_light_loss_do_not_disturb_prediction() {
    for loss in [0.0, 0.05] {
        let mut rig = Rig::new(ROAD, Mode::Deathmatch);
        let me = rig.join("Solo", Weather { ping_ms: 150, jitter_ms: 60, loss });
        rig.run(5 * SECOND);
        rig[me].whim = Some(Random::new(5));
        rig.run(30 * SECOND);
        assert_eq!(rig[me].client.stats().corrections, 0, "with a loss of {loss}");
    }
}

#[test]
fn a_step_a_shot_a_rocket_and_a_door_all_answer_in_the_same_tick() {
    let mut rig = Rig::new("########\n#@LD...#\n######X#", Mode::Coop);
    let me = rig.join("Solo", Weather::ping(300));
    let start = rig[me].me().motion.position;
    set_off(&mut rig, me);
    rig.step();
    assert!(rig[me].me().motion.position.y > start.y);
    rig.run(2 * SECOND);
    rig[me].command.interact = true;
    rig.step();
    assert!(rig[me].world.scene().doors()[0].openness(1.0) > 0.0);
    assert_eq!(rig[me].events.last(), Some(&EventKind::DoorOpening { door: 0 }));
    rig[me].rest();
    rig.run(SECOND);
    rig[me].command.fire = true;
    rig.step();
    assert_eq!((rig[me].count(is_shot), rig.count(is_shot)), (1, 0));
    assert_eq!(rig[me].world.scene().projectiles().values().count(), 1);
    rig[me].rest();
    rig.run(2 * SECOND);
    assert_eq!(rig[me].count(|kind| matches!(kind, EventKind::ProjectileBurst { .. })), 1);
}

#[test]
fn the_push_of_an_own_blast_is_predicted() {
    let mut rig = Rig::new("########\n#@....L#\n######X#", Mode::Coop);
    let me = rig.join("Solo", Weather::ping(150));
    set_off(&mut rig, me);
    rig.run(3 * SECOND);
    let wall = rig[me].me().motion.position;
    (rig[me].command.forward, rig[me].command.fire) = (0, true);
    rig.step();
    rig[me].rest();
    rig.run(SECOND);
    assert!(rig[me].me().motion.position.y < wall.y - 0.3);
    assert!(rig[me].me().health < 100.0);
    assert_eq!(rig[me].client.stats().corrections, 0);
}

#[test]
fn bumping_into_somebody_needs_no_correction() {
    let mut rig = Rig::new("########\n#@....p#\n########", Mode::Deathmatch);
    let people = [150, 60].map(|ping| rig.join("Wrestler", Weather::ping(ping)));
    rig.run(3 * SECOND);
    let mut contacts = 0;
    for _ in 0..10 * SECOND {
        for (me, other) in [(people[0], people[1]), (people[1], people[0])] {
            let seen = rig[me].sees(rig[other].seat());
            contacts += u32::from(seen.distance(rig[me].me().motion.position) < 0.45);
            rig[me].aim_at(seen);
            rig[me].command.forward = 127;
        }
        rig.step();
    }
    assert!(contacts > 2 * SECOND, "{contacts}");
    assert_eq!(people.map(|person| rig[person].client.stats().corrections), [0, 0]);
}

#[test]
fn a_correction_is_faded_in() {
    let mut rig = Rig::new(ROAD, Mode::Deathmatch);
    let me = rig.join("Solo", Weather::ping(150));
    set_off(&mut rig, me);
    rig.run(SECOND);
    // The server never hears of a sixth of a second of running.
    for _ in 0..10 {
        rig.step();
        rig[me].up.cut();
    }
    let (mut largest, mut jerk) = (0.0_f32, 0.0_f32);
    for _ in 0..2 * SECOND {
        rig.step();
        largest = largest.max(rig[me].client.stats().samples().last().unwrap().correction);
        jerk = jerk.max((rig[me].me().motion.step().y - full_step(&rig)).abs());
    }
    assert!(largest > 0.3 && jerk < largest / 5.0, "corrected by {largest}, with a jerk of {jerk}");
    rig[me].rest();
    rig.run(2 * SECOND);
    assert_eq!(rig[me].me().motion.position, rig.truth(me).motion.position);
}

/// The delay at which a watcher shows a runner, and the share of ticks in which the runner jerks.
fn watch(weather: Weather) -> (f32, f32) {
    let mut rig = Rig::new(ROAD, Mode::Deathmatch);
    let (runner, watcher) = (rig.join("Runner", Weather::ping(0)), rig.join("Watcher", weather));
    rig.run(5 * SECOND);
    set_off(&mut rig, runner);
    rig.run(SECOND);
    let mut jerks = 0;
    for _ in 0..10 * SECOND {
        rig.step();
        let step = rig[watcher].world.player(rig[runner].seat()).unwrap().motion.step().y;
        jerks += u32::from((step / full_step(&rig) - 1.0).abs() > 0.4);
    }
    (rig[watcher].client.stats().delay_ms, jerks as f32 / (10 * SECOND) as f32)
}

#[test]
fn others_move_smoothly_at_a_delay_that_fits_the_jitter() {
    let (calm_delay, calm_jerks) = watch(Weather::ping(150));
    assert!(calm_delay < 50.0 && calm_jerks == 0.0, "{calm_delay} ms, {calm_jerks}");
    for loss in [0.0, 0.1] {
        let (delay, jerks) = watch(Weather { ping_ms: 150, jitter_ms: 90, loss });
        assert!(delay > calm_delay + 20.0 && delay < 150.0 && jerks < 0.03, "{delay} ms, {jerks}");
    }
}

#[test]
fn extra_commands_gain_no_distance_and_no_shots() {
    let mut rig = Rig::new(ROAD, Mode::Deathmatch);
    let (honest, cheat) =
        (rig.join("Honest", Weather::ping(0)), rig.join("Cheat", Weather::ping(0)));
    rig.run(SECOND);
    rig[cheat].clock_rate = 3.0;
    for person in [honest, cheat] {
        set_off(&mut rig, person);
        (rig[person].command.fire, rig[person].command.pitch) = (true, 32_767);
    }
    rig.run(10 * SECOND);
    let [fair, unfair] = [honest, cheat].map(|person| {
        let seat = rig[person].seat();
        let shots = rig
            .count(|kind| matches!(kind, EventKind::PlayerFired { player, .. } if *player == seat));
        (rig.truth(person).motion.position.y, shots)
    });
    assert!(fair.0 > 30.0 && fair.1 > 20, "{fair:?}");
    // A tick or two pass between joining and the first command, and those are earned.
    assert!(
        unfair.0 <= fair.0 + 2.5 * full_step(&rig) && unfair.1 <= fair.1,
        "{unfair:?} beats {fair:?}"
    );
}

#[test]
fn an_honest_late_burst_catches_up() {
    let mut rig = Rig::new(ROAD, Mode::Deathmatch);
    let (steady, late) =
        (rig.join("Steady", Weather::ping(60)), rig.join("Late", Weather::ping(60)));
    rig.run(3 * SECOND);
    set_off(&mut rig, steady);
    set_off(&mut rig, late);
    rig.run(SECOND);
    rig[late].up.stalled_until = rig.now + TICK * 21;
    let behind =
        |rig: &Rig| rig.truth(steady).motion.position.y - rig.truth(late).motion.position.y;
    rig.run(20);
    assert!(behind(&rig) > 1.0);
    rig.run(10);
    assert!(behind(&rig) < 0.4);
    rig.run(5 * SECOND);
    assert!(behind(&rig).abs() < 0.001, "{}", behind(&rig));
    assert_eq!(rig[late].client.stats().corrections, 0);
}

#[test]
fn a_pause_stops_everything_and_costs_no_correction() {
    let mut rig = Rig::new(ROAD, Mode::Deathmatch);
    let (host, guest) =
        (rig.join("Host", Weather::ping(30)), rig.join("Guest", Weather::ping(200)));
    set_off(&mut rig, guest);
    rig.run(SECOND);
    rig[host].client.control(Control::Pause);
    rig.run(SECOND);
    let scene = |rig: &Rig| {
        let places = [host, guest].map(|person| rig[person].sees(rig[guest].seat()));
        (places, rig.server.world().state_hash(), rig[guest].world.scene().progress().ticks)
    };
    let paused = scene(&rig);
    rig[guest].command.yaw += Angle(50);
    rig.run(40 * SECOND);
    assert_eq!(scene(&rig), paused);
    rig[host].client.control(Control::Resume);
    rig.run(3 * SECOND);
    assert!(rig.truth(guest).motion.position.y > paused.0[1].y + 5.0);
    assert_eq!(rig[guest].client.stats().corrections, 0);
}

#[test]
fn the_net_graph_shows_the_connection() {
    let mut rig = Rig::new(ROAD, Mode::Deathmatch);
    let calm = rig.join("Calm", Weather::ping(150));
    let rough = rig.join("Rough", Weather { ping_ms: 40, jitter_ms: 50, loss: 0.2 });
    rig.run(10 * SECOND);
    let before = rig[calm].down.bytes_sent;
    rig.run(SECOND);
    let [calm_stats, rough_stats] = [calm, rough].map(|person| rig[person].client.stats());
    // Messages here arrive only at whole ticks.
    assert!((150.0..175.0).contains(&calm_stats.ping_ms), "{calm_stats:?}");
    assert!(calm_stats.jitter_ms < 1.0 && calm_stats.loss == 0.0);
    assert!(rough_stats.jitter_ms > 5.0 && (0.05..0.5).contains(&rough_stats.loss));
    assert!(
        (calm_stats.down_bytes_s / (rig[calm].down.bytes_sent - before) as f32 - 1.0).abs() < 0.2
    );
    let seen_by_other = rig[rough].client.room().players[rig[calm].seat().index()].unwrap();
    assert!((150..175).contains(&seen_by_other.ping));
}
