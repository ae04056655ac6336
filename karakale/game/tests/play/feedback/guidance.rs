//! What tells a player what to do, and the settings of the HUD.

use std::time::Duration;

use karakale::Threads;
use karakale_settings::{Crosshair, CrosshairColor, Settings};
use tilecast_platform::winit::keyboard::KeyCode::*;

use crate::seat::Seat;

const SIZE: [usize; 2] = [1280, 720];
const TARGET: u32 = 0xff_5238;
const EMBER: u32 = 0xff_b347;

/// `T` and `u` are a target and another guard, both asleep, and `w` wakes `u`.
fn playing(map: &str) -> Seat {
    let mut files = Seat::campaign_files(&[map]);
    let level = r#"{"map": "0.txt", "objectives": [{"type": "kill_targets", "text": "Kill"}], "legend": {
        "@": {"start": true, "facing": "east"}, "T": {"enemy": "guard", "target": true, "facing": "east"},
        "u": {"enemy": "guard", "awaits": "alarm"}, "w": {"signal": "alarm"},
        "N": {"wall": "stone", "note": {"title": "Orders", "text": "Hold", "facing": "west"}}
    }, "signals": {"alarm": {"text": "The guards are roused"}}}"#;
    let without_alarm =
        level.replace(r#", "signals": {"alarm": {"text": "The guards are roused"}}"#, "");
    files.insert("levels/0.json", if map.contains('w') { level } else { &without_alarm });
    let mut seat = Seat::new(files, Threads::ONE, [64, 36]);
    seat.game.play_at_once(seat.game.mode.session.world.scene().setup().difficulty);
    seat.wait(2);
    seat
}

/// The pixels of this moment's picture in a box, from left and top to right and bottom.
fn pixels_in(seat: &mut Seat, [left, top, right, bottom]: [usize; 4]) -> Vec<u32> {
    let mut pixels = vec![0; SIZE[0] * SIZE[1]];
    seat.game.frame(Duration::ZERO, &mut pixels, SIZE);
    let rows = pixels.chunks(SIZE[0]).take(bottom).skip(top);
    rows.flat_map(|row| &row[left..right]).copied().collect()
}

fn count(seat: &mut Seat, color: u32, area: [usize; 4]) -> usize {
    pixels_in(seat, area).iter().filter(|pixel| **pixel == color).count()
}

#[test]
fn a_target_is_counted_and_marked_until_it_dies() {
    let mut seat = playing("########\n#@.T...X\n########");
    let (in_list, overhead, on_map) =
        ([0, 0, 300, 100], [600, 150, 680, 350], [1100, 0, 1280, 160]);
    let marks = |seat: &mut Seat| [in_list, overhead, on_map].map(|it| count(seat, TARGET, it) > 3);
    assert_eq!(marks(&mut seat), [true; 3]);
    seat.hold(ControlLeft, 150);
    assert!(seat.game.mode.session.world.scene().progress().targets.is_complete());
    assert_eq!(marks(&mut seat), [false; 3]);
}

#[test]
fn a_shut_exit_says_so_in_red() {
    let mut seat = playing("#####\n#T#.#\n#.D@X\n#####");
    let prompt = pixels_in(&mut seat, [400, 405, 880, 430]);
    let is_red = |pixel: &&u32| matches!(pixel.to_be_bytes(), [_, 200..=255, 0..100, _]);
    assert!(prompt.iter().filter(is_red).count() > 100);
}

#[test]
fn a_note_closes_when_an_enemy_wakes_and_the_signal_shows_its_text() {
    let mut seat = playing("#######\n#T#u..#\n#.D..@N\n#.#..wN\n#X#####");
    let (note, text) = ([400, 500, 640, 545], [400, 240, 880, 265]);
    assert_eq!([note, text].map(|it| count(&mut seat, EMBER, it) > 30), [true, false]);
    seat.hold(KeyD, 14);
    seat.wait(40);
    assert_eq!([note, text].map(|it| count(&mut seat, EMBER, it) > 30), [false, true]);
}

#[test]
fn the_crosshair_has_the_shape_colour_and_size_that_are_set() {
    let mut seat = Seat::playing("######\n#@...X\n######");
    let mut dot = |crosshair, crosshair_scale| {
        let crosshair_color = CrosshairColor::Magenta;
        seat.game.settings =
            Settings { crosshair, crosshair_scale, crosshair_color, ..Settings::default() };
        [[638, 358, 642, 362], [610, 330, 670, 390]]
            .map(|it| count(&mut seat, crosshair_color.rgb(), it))
    };
    let ([small, _], [_, large]) = (dot(Crosshair::Dot, 1.0), dot(Crosshair::Dot, 2.5));
    assert!(small > 0 && large > 4 * small, "{small} {large}");
    assert!(matches!(dot(Crosshair::Ring, 2.0), [0, (40..)]));
    assert_eq!(dot(Crosshair::None, 1.0), [0, 0]);
}

#[test]
fn the_hud_has_the_size_that_is_set() {
    let mut seat = Seat::playing("######\n#@...X\n######");
    let embers = [0.6, 1.0, 1.4].map(|scale| {
        seat.game.settings.hud_scale = scale;
        count(&mut seat, EMBER, [0, 0, 200, 80])
    });
    assert!(embers[0] < embers[1] && embers[1] < embers[2], "{embers:?}");
}
