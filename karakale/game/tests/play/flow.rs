use std::time::Duration;

use karakale::{Assets, Threads};
use karakale_content::{Files, Id};
use karakale_settings::Settings;
use karakale_stored::Persist;
use karakale_ui::{Choice, Screen};
use tilecast_core::vec2;
use tilecast_platform::input::Button;
use tilecast_platform::settings::SettingsFile;
use tilecast_platform::winit::event::MouseButton;
use tilecast_platform::winit::keyboard::KeyCode::*;

use crate::seat::Seat;

fn magazine(seat: &Seat) -> u16 {
    let arsenal = seat.game.mode.session.player().unwrap().arsenal;
    arsenal.slot(arsenal.current).magazine
}

#[test]
fn the_exit_leads_to_the_next_level_and_the_last_to_victory() {
    let mut seat = Seat::campaign(&["######\n#@sk.X\n######", "####\n#@.X\n####"]);
    seat.tap(&[Enter, ArrowDown, Enter]);
    for level in ["0", "1"] {
        assert_eq!((seat.game.screen(), seat.game.status().level), (Some(Screen::Briefing), level));
        seat.tap(&[Enter]);
        seat.hold(KeyW, 90);
        assert_eq!(seat.game.status().weapon, "shotgun");
        // Space both jumps and accepts, so a late jump must not skip the results.
        seat.tap(&[KeyE, Space]);
        assert_eq!(seat.game.screen(), Some(Screen::LevelComplete));
        seat.wait(40);
        seat.tap(&[Enter]);
    }
    let world = &seat.game.mode.session.world;
    assert_eq!(world.content().config.difficulties.name(world.scene().setup().difficulty), "hard");
    assert_eq!(seat.game.screen(), Some(Screen::Victory));
    seat.tap(&[Enter, ArrowDown, Enter, Enter]);
    assert_eq!((seat.game.status().level, seat.game.status().weapon), ("0", "pistol"));
}

#[test]
fn death_offers_another_try_from_the_start() {
    let mut seat = Seat::playing("#########\n#@..ggJ.X\n#########");
    seat.game.controls.mouse_moved(vec2(300.0, 100.0));
    seat.wait(1800);
    assert_eq!((seat.game.screen(), seat.game.status().health), (Some(Screen::Death), 0.0));
    seat.tap(&[Enter]);
    let status = seat.game.status();
    assert_eq!(
        (status.screen, status.health, status.column, status.slope),
        (None, 100.0, 1.5, 0.0)
    );
    assert_eq!(status.theta, std::f32::consts::FRAC_PI_2);
}

#[test]
fn pausing_stops_time_and_its_menus_lead_back() {
    let mut seat = Seat::playing("####\n#@.X\n####");
    seat.tap(&[Escape]);
    let tick = seat.game.status().tick;
    seat.tap(&[ArrowDown, ArrowDown, ArrowDown, Enter, ArrowRight, Escape]);
    assert_eq!((seat.game.screen(), seat.game.status().tick), (Some(Screen::Pause), tick));
    assert_eq!(seat.game.settings.sensitivity, 1.05);
    seat.tap(&[Escape]);
    assert_eq!((seat.game.screen(), seat.game.status().tick), (None, tick + 1));
}

#[test]
fn the_frame_rate_does_not_change_the_game() {
    let hash_at = |frames_per_second: u32| {
        let mut seat = Seat::playing("##########\n#@.......#\n#..s..#.g#\n#.....g..X\n##########");
        for keys in [[KeyW, ControlLeft], [KeyD, KeyR], [KeyS, ControlLeft], [KeyA, KeyW]] {
            keys.iter().for_each(|key| seat.set(*key, true));
            (0..frames_per_second)
                .for_each(|_| seat.frame(Duration::from_secs(1) / frames_per_second));
            keys.iter().for_each(|key| seat.set(*key, false));
        }
        seat.game.mode.session.world.state_hash()
    };
    assert_eq!([5, 25, 1000].map(hash_at), [hash_at(125); 3]);
}

#[test]
fn between_ticks_the_mouse_turns_the_picture_and_a_click_is_kept() {
    let mut seat = Seat::playing("#####\n#@..X\n#####");
    let (tick, picture, rounds) = (seat.game.status().tick, seat.pixels.clone(), magazine(&seat));
    seat.game.controls.mouse_moved(vec2(100.0, 0.0));
    for down in [true, false] {
        seat.game.controls.input.set(Button::Mouse(MouseButton::Left), down);
        seat.frame(Duration::ZERO);
    }
    assert!(seat.game.status().tick == tick && seat.pixels != picture);
    seat.wait(1);
    assert_eq!(magazine(&seat), rounds - 1);
}

#[test]
fn the_wheel_skips_weapons_that_are_not_carried() {
    let mut seat = Seat::playing("#####\n#@s.X\n#####");
    seat.hold(KeyW, 90);
    for (notch, weapon) in [(Button::WheelDown, "pistol"), (Button::WheelUp, "shotgun")] {
        [true, false].into_iter().for_each(|down| seat.game.controls.input.set(notch, down));
        seat.wait(90);
        assert_eq!(seat.game.status().weapon, weapon);
    }
}

#[test]
fn every_screen_and_overlay_draws_at_any_size() {
    let mut seat = Seat::campaign(&["########\n#JJ.@X##\n########"]);
    let mut seen = Vec::new();
    let mut look_and_tap = |seat: &mut Seat, keys: &[_]| {
        for key in keys {
            seat.draw_at_odd_sizes();
            if !seen.contains(&seat.game.screen()) {
                seen.push(seat.game.screen());
            }
            seat.tap(&[*key]);
        }
    };
    for screen in [Screen::Settings, Screen::Controls, Screen::Chapters] {
        seat.game.choose(Choice::Open(screen));
        look_and_tap(&mut seat, &[Escape]);
    }
    look_and_tap(&mut seat, &[Enter, Enter, Enter, KeyM, F3, F4, Escape]);
    look_and_tap(&mut seat, &[ArrowDown, Enter, Escape, ArrowDown, Enter, Escape, Escape]);
    seat.game.mode.session.world.wake_enemies();
    seat.wait(3600);
    look_and_tap(&mut seat, &[Enter, KeyE]);
    seat.wait(40);
    look_and_tap(&mut seat, &[Enter, Enter]);
    assert_eq!(seen.len(), 13, "{seen:?}");
}

#[test]
fn settings_of_version_1_open_whole() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("settings.json");
    std::fs::write(&path, include_str!("../fixtures/settings-v1.json")).unwrap();
    let (_, settings, warning) = SettingsFile::open::<Settings>(path, Settings::VERSION);
    let expected = Settings {
        sensitivity: 1.35,
        invert_look: true,
        field_of_view: 90.0,
        render_scale: 0.5,
        volume: 0.3,
        fullscreen: true,
        show_frame_rate: false,
        ..Settings::default()
    };
    assert_eq!((settings, warning), (expected, None));
}

#[test]
fn a_setting_out_of_range_is_named_and_brought_back() {
    let (mut settings, mut named) =
        (Settings { render_scale: 0.0, ..Settings::default() }, Vec::new());
    settings.keep_in_range(|name, _| named.push(name.to_owned()));
    assert_eq!((settings.render_scale, named), (0.25, vec!["render_scale".to_owned()]));
}

#[test]
fn a_name_that_is_too_long_costs_no_other_setting() {
    let file = serde_json::json!({"name": "ж".repeat(900), "volume": 0.25});
    let settings: Settings = serde_json::from_value(file).unwrap();
    assert_eq!((&*settings.player_name(), settings.volume), (&*"ж".repeat(16), 0.25));
}

#[test]
fn a_title_picture_shows_behind_the_menus_and_a_broken_one_is_named() {
    let (mut files, mut picture) = (Files::builtin(), Vec::new());
    let mut encoder = png::Encoder::new(&mut picture, 1, 1);
    encoder.set_color(png::ColorType::Rgb);
    encoder.write_header().unwrap().write_image_data(&[0, 0, 255]).unwrap();
    files.insert("pictures/title.png", picture);
    let mut seat = Seat::new(files.clone(), Threads::ONE, [320, 180]);
    let is_blue = |seat: &Seat| {
        matches!(seat.pixels[90 * 320 + 240].to_be_bytes(), [0, 0..40, 0..40, 180..=255])
    };
    seat.wait(1);
    assert!(is_blue(&seat));
    seat.game.play_at_once(Id::new(0));
    seat.wait(1);
    assert!(!is_blue(&seat));

    files.insert("pictures/title.png", "not a picture");
    let report = Assets::from_files(files, None, None).unwrap().title_picture().err().unwrap();
    assert!(report.to_string().contains("pictures/title.png"), "{report}");
}
