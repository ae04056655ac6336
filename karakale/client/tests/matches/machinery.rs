//! Lifts, switches and barrels, as they are over a network.

use karakale_content::Files;
use karakale_netcode::OwnState;
use karakale_rules::Mode;
use karakale_sim::{EventKind, PlayerCommand, World};
use tilecast_core::{Random, ivec2};

use crate::frozen::frozen_files;
use crate::line::Weather;
use crate::rig::{EAST, Rig, SECOND};

const LEVEL: &str = r#"{"map": "test.txt", "signals": {"go": {"text": "Go"}}, "legend": {
    "@": {"start": true, "facing": "east"}, "p": {"spawn": true, "facing": "east"},
    "L": {"lift": true}, "u": {"floor_height": 2}, "b": {"prop": "keg"},
    "/": {"wall": "stone", "switch": "lever", "signal": "go"},
    "o": {"wall": "stone", "switch": "target", "signal": "go"}, "_": {"plate": true, "signal": "go"},
    "|": {"door": "gate", "awaits": "go"}, "F": {"floor_to": 1, "awaits": "go"},
    "z": {"enemy": "guard", "awaits": "go", "arrives": true}, "Y": {"exit": true, "leads_to": "quarry"}}}"#;

/// The frozen content, with a jump, a kick and a keg.
fn files(map: &str) -> Files {
    let mut files = frozen_files();
    let config = String::from_utf8(files.get("config.json").unwrap().to_vec()).unwrap();
    let additions = r#""kick": {"damage": 10, "range": 1, "shove": 9, "shot_seconds": 0.5, "sprite": "hand_saw"},
        "props": {"keg": {"sprite": "barrel", "radius": 0.2, "solid_height": 0.6, "health": 1,
        "loose": true, "blast": {"radius": 1, "damage": 5}},"#;
    let config = config.replacen(r#""props": {"#, additions, 1);
    files.insert(
        "config.json",
        config.replacen(r#""player": {"#, r#""player": {"jump_height": 0.45,"#, 1),
    );
    files.insert("levels/test.json", LEVEL);
    files.insert("maps/test.txt", map);
    files
}

fn coop(map: &str) -> Rig {
    Rig::sturdy(files(map), Mode::Coop)
}

fn deck(world: &World, column: i32) -> f32 {
    world.scene().terrain().heights(ivec2(1, column)).ground
}

fn has_started(kind: &EventKind) -> bool {
    matches!(kind, EventKind::MoverStarted { .. })
}

#[test]
fn riding_and_jumping_about_a_lift_is_predicted_exactly_on_any_line() {
    let lines = [(0, 0, 0.0), (150, 0, 0.0), (150, 60, 0.0), (250, 40, 0.05)];
    for (seed, (ping_ms, jitter_ms, loss)) in (0..).zip(lines) {
        let mut rig = coop("#######\n#@LLuu#\n#.LLuuX\n#######");
        let me = rig.join("Rider", Weather { ping_ms, jitter_ms, loss });
        rig.run(5 * SECOND);
        let mut random = Random::new(seed);
        for _ in 0..240 {
            let yaw = tilecast_core::Angle(random.next_u64() as u16);
            let (forward, jump) = (if random.chance(0.5) { 127 } else { 0 }, random.chance(0.2));
            rig[me].command = PlayerCommand { forward, jump, ..PlayerCommand::facing(yaw) };
            rig.run(SECOND / 4);
            let rider = rig[me].me().motion;
            if !rider.airborne && (2.3..3.7).contains(&rider.position.y) {
                assert_eq!(
                    rider.height,
                    deck(&rig[me].world, 2),
                    "the deck is drawn under their feet"
                );
            }
        }
        assert_eq!(rig[me].client.stats().corrections, 0, "at {ping_ms} ms, ±{jitter_ms}");
        assert!(rig.count(has_started) >= 6);
        assert!(rig[me].count(has_started).abs_diff(rig.count(has_started)) <= 1);
    }
}

#[test]
fn two_ride_together_and_a_third_sees_them_on_the_deck() {
    let mut rig = coop("##########\n#@p.p.LuuX\n##########");
    let [first, second, watcher] =
        [60, 180, 120].map(|ping| rig.join("Rider", Weather::ping(ping)));
    rig.run(3 * SECOND);
    for rider in [first, second] {
        while rig[rider].me().motion.position.y < 5.3 {
            (rig[rider].command.yaw, rig[rider].command.forward) = (EAST, 60);
            rig.step();
        }
        rig[rider].rest();
    }
    rig.run(SECOND);
    [first, second].into_iter().for_each(|rider| {
        rig[rider].command = PlayerCommand { forward: 127, ..PlayerCommand::facing(EAST) }
    });
    rig.run(SECOND / 2);
    [first, second].into_iter().for_each(|rider| rig[rider].rest());
    for _ in 0..2 * SECOND {
        rig.step();
        let world = &rig[watcher].world;
        let seen = world.player(rig[first].seat()).unwrap().motion;
        assert!(
            (seen.height - deck(world, 6)).abs() < 0.06,
            "{} on {}",
            seen.height,
            deck(world, 6)
        );
    }
    for rider in [first, second] {
        assert_eq!(rig.truth(rider).motion.height, 2.0);
        assert_eq!(OwnState::of(rig[rider].me()), OwnState::of(rig.truth(rider)));
    }
}

#[test]
fn a_lever_a_target_and_a_plate_answer_at_once_and_are_heard_once() {
    let still = PlayerCommand::facing(EAST);
    for (start, command) in [
        ("@/", PlayerCommand { interact: true, ..still }),
        ("@o", PlayerCommand { fire: true, ..still }),
        ("@_", PlayerCommand { forward: 127, ..still }),
    ] {
        let mut rig = coop(&format!("########\n#F.|.{start}#\n#X######"));
        let me = rig.join("Solo", Weather::ping(400));
        rig.run(2 * SECOND);
        rig[me].command = command;
        let is_sent = |kind: &EventKind| matches!(kind, EventKind::Signalled { .. });
        rig.wait_for(|rig| rig[me].count(is_sent) > 0);
        rig[me].rest();
        rig.step();
        assert_eq!(rig.count(is_sent), 0, "{start}");
        let mut shown = (0.0, 0.0);
        for _ in 0..2 * SECOND {
            let world = &rig[me].world;
            let now = (world.scene().doors()[0].openness(1.0), deck(world, 1));
            assert!(
                now.0 > 0.0 && now.1 > 0.0 && now.0 >= shown.0 && now.1 >= shown.1,
                "{start}: {now:?}"
            );
            shown = now;
            rig.step();
        }
        assert_eq!((shown, rig[me].count(is_sent), rig[me].count(has_started)), ((1.0, 1.0), 1, 1));
    }
}

#[test]
fn a_kicked_keg_slides_at_once_and_everyone_sees_it_explode() {
    let mut rig = coop("##########\n#@b......X\n#p.......#\n##########");
    let [me, other] = [300, 80].map(|ping| rig.join("Sapper", Weather::ping(ping)));
    rig.run(2 * SECOND);
    let column = |world: &World| world.scene().machinery().props[0].motion.position.y;
    rig[me].command = PlayerCommand { kick: true, ..PlayerCommand::facing(EAST) };
    rig.wait_for(|rig| column(&rig[me].world) > 2.5);
    assert_eq!(column(rig.server.world()), 2.5);
    rig[me].rest();
    for _ in 0..2 * SECOND {
        let before = column(&rig[me].world);
        rig.step();
        assert!(column(&rig[me].world) > before - 0.02, "it never jumps back");
    }
    assert_eq!([me, other].map(|it| column(&rig[it].world)), [column(rig.server.world()); 2]);
    rig[me].command = PlayerCommand { fire: true, ..PlayerCommand::facing(EAST) };
    rig.run(2 * SECOND);
    let is_broken = |kind: &EventKind| matches!(kind, EventKind::PropBroken { .. });
    assert_eq!([me, other].map(|it| rig[it].count(is_broken)), [1, 1]);
}

#[test]
fn one_who_comes_late_finds_things_as_they_are_and_hears_nothing_of_it() {
    let mut rig = coop("#########\n#F.z|p@/#\n#X#######");
    let first = rig.join("First", Weather::ping(50));
    rig[first].command = PlayerCommand { interact: true, ..PlayerCommand::facing(EAST) };
    rig.run(3 * SECOND);
    let late = rig.join("Late", Weather::ping(50));
    rig.run(SECOND);
    let is_news = |kind: &EventKind| {
        has_started(kind)
            || matches!(kind, EventKind::Signalled { .. } | EventKind::EnemyArrived { .. })
    };
    assert_eq!([first, late].map(|it| rig[it].count(is_news)), [3, 0]);
    assert_eq!(deck(&rig[late].world, 1), 1.0);
}

#[test]
fn in_coop_a_secret_exit_leads_to_its_level() {
    let mut rig = coop("####\nX@.Y\n####");
    let me = rig.join("Solo", Weather::ping(50));
    rig[me].command = PlayerCommand { forward: 127, ..PlayerCommand::facing(EAST) };
    rig.run(SECOND);
    rig[me].command.interact = true;
    let secret = rig.served.content.levels.find("quarry").unwrap();
    rig.wait_for(|rig| rig[me].world.scene().setup().level == secret);
}
