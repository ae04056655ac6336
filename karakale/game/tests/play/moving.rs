//! Jumping and running by the keys, and what the view makes of steps, falls and teleporters.

use std::f32::consts::PI;

use karakale::Threads;
use tilecast_platform::winit::keyboard::KeyCode::*;

use crate::seat::Seat;

const LEGEND: &str = r#"{
    "@": {"start": true, "facing": "east"}, "^": {"start": true, "facing": "east", "floor_height": 2},
    ">": {"stairs": "east"}, "4": {"floor_height": 1},
    "T": {"teleporter": "end"}, "t": {"destination": "end", "facing": "north"}
}"#;

fn playing(row: &str) -> Seat {
    let wall = "#".repeat(row.len() + 2);
    let mut files = Seat::campaign_files(&[&format!("{wall}\n#{row}X\n{wall}")]);
    files.insert("levels/0.json", format!(r#"{{"map": "0.txt", "legend": {LEGEND}}}"#));
    let mut seat = Seat::new(files, Threads::ONE, [64, 36]);
    seat.tap(&[Enter; 3]);
    seat.wait(40);
    seat
}

/// The height of the eye in each of some frames.
fn eye_heights(seat: &mut Seat, frames: u32) -> Vec<f32> {
    let frame = |_| {
        seat.wait(1);
        seat.game.mode.session.view(1.0, None).eye_height
    };
    (0..frames).map(frame).collect()
}

#[test]
fn space_jumps_and_shift_runs() {
    let mut seat = playing("@..........");
    seat.tap(&[Space]);
    assert!(eye_heights(&mut seat, 40).iter().any(|height| *height > 0.9));
    let mut covered = |is_running| {
        let before = seat.game.status().column;
        seat.set(ShiftLeft, is_running);
        seat.hold(KeyW, 30);
        seat.wait(10);
        seat.game.status().column - before
    };
    assert!(covered(true) > 1.3 * covered(false));
}

#[test]
fn the_view_glides_up_stairs() {
    let mut seat = playing("@.>>44");
    seat.set(KeyW, true);
    let heights = eye_heights(&mut seat, 110);
    let greatest = heights.windows(2).map(|pair| pair[1] - pair[0]).fold(0.0, f32::max);
    assert!(greatest < 0.055, "{greatest}");
    assert!((heights[109] - 1.5).abs() < 0.02);
}

#[test]
fn the_view_dips_on_landing_and_comes_back() {
    let mut seat = playing("^....");
    seat.set(KeyW, true);
    let heights = eye_heights(&mut seat, 120);
    assert!(heights.iter().any(|height| (0.3..0.42).contains(height)), "{heights:?}");
    assert!(heights.iter().all(|height| *height > 0.3) && (heights[119] - 0.5).abs() < 0.02);
}

#[test]
fn a_teleporter_turns_the_controls_too() {
    let mut seat = playing("@T#t.");
    seat.hold(KeyW, 30);
    let status = seat.game.status();
    assert!(
        (status.column - 4.5).abs() < 0.01 && (status.theta.abs() - PI).abs() < 0.01,
        "{status:?}"
    );
}
