//! Jumps, stairs, bridges and special floors over a network.

use karakale_content::Files;
use karakale_netcode::OwnState;
use karakale_rules::Mode;
use karakale_sim::{Actor, EventKind, Move, PlayerCommand};
use tilecast_core::Random;

use crate::frozen::frozen_files;
use crate::line::Weather;
use crate::rig::{EAST, Rig, SECOND};

const LEGEND: &str = r#"{
    "@": {"start": true, "spawn": true, "facing": "east"}, "p": {"spawn": true},
    "P": {"spawn": true, "floor_height": 2}, "8": {"floor_height": 2}, "2": {"floor_height": 0.5},
    ">": {"stairs": "east"}, "b": {"ceiling": "vault", "ceiling_height": 1.5, "top": 2},
    "~": {"liquid": true, "current": "west"}, "L": {"pickup": "launcher"},
    "J": {"jump_pad": "tower"}, "T": {"teleporter": "tower"},
    "t": {"floor_height": 2, "destination": "tower", "facing": "west"}
}"#;

const YARD: &str = "
    ##########
    #@.>>8b8t#
    #p2..8b88#
    #.~~T....#
    #pp.2.J.p#
    ##########";

/// The frozen content, with players who can jump and run.
fn files_with(map: &str) -> Files {
    let mut files = frozen_files();
    let player = r#"{"speed": 3.8, "run_speed": 5.4, "jump_height": 0.45, "blast_lift": 0.6}"#;
    files.insert("config.json", format!(r#"{{"player": {player}}}"#));
    files.insert("levels/test.json", format!(r#"{{"map": "test.txt", "legend": {LEGEND}}}"#));
    files.insert("maps/test.txt", map);
    files
}

/// Everyone presses keys by chance, jump and run among them.
fn romp(rig: &mut Rig, seconds: u32) {
    for (seed, person) in (0..).zip(&mut rig.people) {
        person.whim = Some(Random::new(seed));
    }
    for _ in 0..seconds * SECOND / 10 {
        for person in &mut rig.people {
            person.command.jump = rig.random.chance(0.3);
            person.command.run = rig.random.chance(0.5);
        }
        rig.run(10);
    }
    rig.people.iter_mut().for_each(|person| person.rest());
    rig.run(4 * SECOND);
}

#[test]
fn prediction_is_exact_through_jumps_falls_pads_and_teleporters() {
    for (ping_ms, jitter_ms, loss) in [(0, 0, 0.0), (150, 60, 0.05)] {
        let mut rig = Rig::of(files_with(YARD), |config| config.settings.mode = Mode::Deathmatch);
        let me = rig.join("Solo", Weather { ping_ms, jitter_ms, loss });
        rig.run(5 * SECOND);
        romp(&mut rig, 90);
        assert_eq!(rig[me].client.stats().corrections, 0, "at {ping_ms} ms");
        assert_eq!(OwnState::of(rig[me].me()), OwnState::of(rig.truth(me)));
        for wanted in
            [Move::Jumped, Move::LandedHard, Move::Launched, Move::Teleported, Move::Splashed]
        {
            let is_wanted =
                |kind: &EventKind| matches!(kind, EventKind::Moved { act, .. } if *act == wanted);
            assert!(rig.count(is_wanted) > 0, "{wanted:?}");
            assert_eq!(rig[me].count(is_wanted), rig.count(is_wanted), "{wanted:?}");
        }
    }
}

#[test]
fn players_who_jump_over_and_onto_each_other_are_predicted_exactly() {
    let mut rig = Rig::sturdy(files_with(YARD), Mode::Deathmatch);
    for index in 0..5 {
        rig.join("Leaper", Weather { ping_ms: 40 * index, jitter_ms: 5 * index, loss: 0.0 });
    }
    rig.run(3 * SECOND);
    romp(&mut rig, 10);
    for person in 0..5 {
        assert_eq!(rig[person].client.stats().corrections, 0, "person {person}");
        let seen = rig[(person + 1) % 5].world.player(rig[person].seat()).unwrap().motion;
        assert!(seen.feet().distance(rig.truth(person).motion.feet()) < 0.05);
    }
}

#[test]
fn a_rocket_jump_is_predicted() {
    let mut rig = Rig::sturdy(files_with("##########\n#@L......#\n##########"), Mode::Deathmatch);
    let me = rig.join("Solo", Weather::ping(150));
    (rig[me].command.yaw, rig[me].command.forward) = (EAST, 127);
    rig.run(SECOND);
    rig[me].rest();
    rig.run(2 * SECOND);
    let pitch = -PlayerCommand::MAX_PITCH;
    rig[me].command = PlayerCommand { pitch, fire: true, jump: true, ..rig[me].command };
    rig.step();
    rig[me].rest();
    rig.wait_for(|rig| rig.truth(me).motion.height > 1.5);
    rig.run(3 * SECOND);
    assert_eq!(rig[me].client.stats().corrections, 0);
}

#[test]
fn a_shot_at_the_ankles_of_someone_who_jumps_hits_where_they_were_seen() {
    for (above_feet, hits_all) in [(0.04, true), (-0.04, false)] {
        let mut rig = Rig::sturdy(files_with("#########\n#@.....P#\n#########"), Mode::Deathmatch);
        rig.join("Shooter", Weather::ping(200));
        rig.join("Jumper", Weather::ping(80));
        rig.run(5 * SECOND);
        let jumper = usize::from(rig.truth(1).motion.height > 1.0);
        let (shooter, by) = (1 - jumper, Actor::Player(rig[1 - jumper].seat()));
        for tick in 0..8 * SECOND {
            rig[jumper].command.jump = tick % 2 == 0;
            let seen = rig[shooter].world.player(rig[jumper].seat()).unwrap().motion;
            let way = seen.feet() - rig[shooter].me().motion.eye();
            rig[shooter].aim_at(seen.position);
            let slope = (way.z + above_feet) / way.truncate().length();
            rig[shooter].command.pitch = PlayerCommand::pitch_from_slope(slope);
            // Lower down, the edge of the ledge hides the ankles.
            rig[shooter].command.fire = seen.height > 2.3;
            rig.step();
        }
        rig[shooter].rest();
        rig.run(2 * SECOND);
        let shots = rig.count(|kind| matches!(kind, EventKind::PlayerFired { .. }));
        let hits = rig.count(|kind| matches!(kind, EventKind::BodyHit { by: it, .. } if *it == by));
        assert!(shots > 8 && hits == if hits_all { shots } else { 0 }, "{hits} of {shots}");
    }
}
