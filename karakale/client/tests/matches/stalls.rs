//! Lines that stall, games that hitch, and clocks that are wrong.

use karakale_client::Status;
use karakale_netcode::OwnState;
use karakale_rules::Mode;
use karakale_sim::{EventKind, SHIELD_SECONDS};
use tilecast_core::Random;

use crate::line::Weather;
use crate::rig::{Rig, SECOND, files_with};

const HALL: &str = "############\n#@........p#\n#..........#\n############";

/// Whose first person has been playing for a while.
fn settled(weather: Weather) -> Rig {
    let mut rig = Rig::sturdy(files_with(HALL), Mode::GunRace);
    rig.join("Patient", weather);
    rig.run(5 * SECOND);
    rig
}

/// The most that the first person's view is behind the snapshots in the next three seconds.
fn longest_delay_ms(rig: &mut Rig) -> f32 {
    rig.run(3 * SECOND);
    rig[0].client.stats().samples().map(|sample| sample.buffer_ms).fold(0.0, f32::max)
}

#[test]
fn one_stall_or_hitch_does_not_delay_the_seconds_after_it() {
    for ticks in [12, 20, SECOND, 5 * SECOND] {
        let mut rig = settled(Weather::ping(100));
        rig.stall(0, ticks);
        rig.run(ticks + SECOND);
        let after_stall = longest_delay_ms(&mut rig);

        let mut rig = settled(Weather::ping(100));
        rig.hitch(0, ticks);
        rig.run(SECOND);
        let after_hitch = longest_delay_ms(&mut rig);
        assert!(after_stall.max(after_hitch) < 60.0, "{ticks}: {after_stall}, {after_hitch} ms");
    }
}

#[test]
fn stalls_that_keep_coming_are_ridden_out() {
    let mut rig = settled(Weather::ping(100));
    for _ in 0..20 {
        rig.stall(0, 9);
        rig.run(SECOND / 2);
    }
    assert!(rig[0].client.stats().samples().all(|sample| sample.buffer_ms > 0.0));
}

#[test]
fn a_long_stall_is_made_good_at_once() {
    let mut rig = settled(Weather::ping(100));
    rig[0].whim = Some(Random::new(1));
    rig.stall(0, 90);
    rig.run(90 + SECOND / 2);
    let corrections = rig[0].client.stats().corrections;
    rig.run(8 * SECOND);
    assert!(corrections > 0);
    assert_eq!(rig[0].client.stats().corrections, corrections);
}

#[test]
fn what_was_missed_in_a_stall_is_not_heard_all_at_once() {
    let mut rig = Rig::sturdy(files_with(HALL), Mode::Deathmatch);
    rig.join("Patient", Weather::ping(100));
    let gunner = rig.join("Gunner", Weather::ping(0));
    rig[gunner].command.fire = true;
    rig.stall(0, 4 * SECOND);
    rig.run(4 * SECOND + 10);
    let is_shot = |kind: &EventKind| matches!(kind, EventKind::PlayerFired { .. });
    let (fired, heard) = (rig.count(is_shot), rig[0].count(is_shot));
    assert!(fired > 6 && heard < 3, "{heard} of {fired}");
}

#[test]
fn withheld_commands_do_not_stretch_a_shield() {
    let mut rig = Rig::new(HALL, Mode::Deathmatch);
    let me = rig.join("Lurker", Weather::ping(0));
    rig.stall(me, 5 * SECOND);
    let shield = |rig: &Rig| rig.server.world().seat_state(rig[me].seat()).shield;
    assert!(shield(&rig) > 0);
    rig.run((SHIELD_SECONDS * SECOND as f32) as u32);
    assert_eq!(shield(&rig), 0);
}

#[test]
fn slow_frames_a_slow_clock_and_a_long_ping_need_no_correction() {
    for (ping, frame_ticks, clock_rate) in [(100, 3, 1.0), (100, 1, 0.98), (900, 1, 1.0)] {
        let mut rig = settled(Weather::ping(ping));
        (rig[0].frame_ticks, rig[0].clock_rate) = (frame_ticks, clock_rate);
        rig[0].whim = Some(Random::new(2));
        rig.run(40 * SECOND);
        assert!(rig.truth(0).walked > 20.0);
        assert_eq!(rig[0].client.stats().corrections, 0, "{ping}, {frame_ticks}, {clock_rate}");
    }
}

#[test]
fn a_ping_of_three_seconds_still_converges() {
    let mut rig = settled(Weather::ping(3000));
    rig[0].whim = Some(Random::new(3));
    rig.run(30 * SECOND);
    rig[0].rest();
    rig.run(15 * SECOND);
    assert_eq!(rig[0].client.status(), &Status::Playing);
    let [ours, theirs] = [rig[0].me(), rig.truth(0)].map(OwnState::of);
    assert_eq!((ours.position, ours.rounds), (theirs.position, theirs.rounds));
}
