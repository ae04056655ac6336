//! What each setting does to the picture and the sound, and the file that keeps them.

use std::path::Path;

use karakale::Action;
use karakale_settings::{Bindings, Crosshair, CrosshairColor, Settings};
use karakale_ui::Screen;
use tilecast_core::vec2;
use tilecast_platform::audio::Command;
use tilecast_platform::input::{Button, PadButton};
use tilecast_platform::settings::SettingsFile;
use tilecast_platform::winit::event::MouseButton;
use tilecast_platform::winit::keyboard::KeyCode::*;

use crate::controls::buttons_of;
use crate::seat::Seat;

impl Seat {
    pub fn resize(&mut self, size: [usize; 2]) {
        (self.size, self.pixels) = (size, vec![0; size[0] * size[1]]);
        self.wait(1);
    }

    /// This moment's picture, with some settings changed.
    fn picture_with(&mut self, change: impl FnOnce(&mut Settings)) -> Vec<u32> {
        self.game.settings = Settings::default();
        change(&mut self.game.settings);
        self.frame(std::time::Duration::ZERO);
        self.pixels.clone()
    }
}

fn light(pixels: &[u32]) -> u32 {
    pixels.iter().flat_map(|pixel| pixel.to_be_bytes()).map(u32::from).sum()
}

#[test]
fn brightness_bends_every_channel_along_its_curve() {
    let mut seat = Seat::playing("######\n#@...X\n######");
    seat.resize([320, 180]);
    // Between the banner and the plates, left of the crosshair.
    let world = |pixels: Vec<u32>| pixels[320 * 80..][..100].to_vec();
    let usual = world(seat.picture_with(|_| {}));
    for brightness in [0.5, 2.0] {
        let bent = world(seat.picture_with(|it| it.brightness = brightness));
        assert_ne!(bent, usual);
        for (from, to) in usual.iter().zip(bent) {
            for (from, to) in from.to_be_bytes().into_iter().zip(to.to_be_bytes()) {
                let from = f32::from(from);
                let wanted = from + (brightness - 1.0) * from * (1.0 - from / 255.0);
                assert!((f32::from(to) - wanted).abs() < 1.5, "{from} to {to}");
            }
        }
    }
}

#[test]
fn flashes_shake_and_bob_can_each_be_turned_down() {
    let mut seat = Seat::playing("##########\n#@.......X\n##########");
    let rest = seat.game.mode.session.view(1.0, None);
    seat.set(KeyW, true);
    seat.wait(20);
    seat.hold(ControlLeft, 1);
    let [none, half, full] =
        [0.0, 0.5, 1.0].map(|it| light(&seat.picture_with(|all| all.flashes = it)));
    assert!(none < half && half < full, "{none} {half} {full}");

    let mut moved = |change: fn(&mut Settings)| {
        seat.picture_with(change);
        let view = seat.game.mode.session.view(1.0, None);
        (view.slope != rest.slope, view.eye_height != rest.eye_height)
    };
    assert_eq!(moved(|it| it.shake = 0.0), (false, true));
    assert_eq!(moved(|it| it.bob = 0.0), (true, false));
}

#[test]
fn the_volume_of_effects_scales_them() {
    let [full, half] = [1.0, 0.5].map(|volume| {
        let mut seat = Seat::playing("####\n#@.X\n####");
        seat.game.settings.effects_volume = volume;
        seat.game.mode.sound.orders().for_each(drop);
        seat.tap(&[ControlLeft]);
        match seat.game.mode.sound.orders().next() {
            Some(Command::Play { placement, .. }) => placement.gains[0],
            _ => panic!("the shot is silent"),
        }
    });
    assert!(full > 0.5 && half == full / 4.0, "{full} {half}");
}

#[test]
fn a_caption_names_a_sound_and_points_to_it_as_the_player_turns() {
    let mut seat = Seat::playing("#########\n#@.....gX\n#########");
    let direction = |seat: &Seat| {
        let view = seat.game.mode.session.view(1.0, None);
        seat.game.mode.sound.captions.lines(&view).find(|(words, _)| *words == "Guard attacks")?.1
    };
    for _ in 0..600 {
        if direction(&seat).is_none() {
            seat.wait(1);
        }
    }
    assert!(direction(&seat).unwrap().y < -0.9);
    // A quarter turn to the right.
    seat.game.controls.mouse_moved(vec2(785.0, 0.0));
    seat.resize([320, 180]);
    assert!(direction(&seat).unwrap().x < -0.9);
    assert!(seat.picture_with(|it| it.captions = true) != seat.picture_with(|_| {}));
}

#[test]
fn the_mouse_opens_a_page_and_its_reset_leaves_the_others() {
    let mut seat = Seat::at(Screen::Settings);
    seat.resize([960, 720]);
    seat.tap(&[ArrowRight]);
    seat.game.controls.point_at(vec2(680.0, 200.0));
    seat.game.controls.input.set(Button::Mouse(MouseButton::Left), true);
    seat.wait(1);
    seat.tap(&[ArrowDown, ArrowLeft]);
    assert_eq!(seat.game.settings.flashes, 0.95);
    seat.tap(&[ArrowDown, ArrowDown, ArrowDown, ArrowDown, Enter, ArrowDown, Enter]);
    assert_eq!(seat.game.settings, Settings { sensitivity: 1.05, ..Settings::default() });
}

#[test]
fn settings_of_version_2_open_whole_and_are_written_back_the_same() {
    let (folder, text) =
        (tempfile::tempdir().unwrap(), include_str!("../fixtures/settings-v2.json"));
    let path = folder.path().join("settings.json");
    std::fs::write(&path, text).unwrap();
    let (mut file, settings, warning) = open(&path);
    let mut expected = Settings {
        pad_sensitivity: 1.5,
        pad_invert_look: true,
        left_dead_zone: 0.25,
        right_dead_zone: 0.05,
        brightness: 1.4,
        frame_cap: 144,
        flashes: 0.25,
        shake: 0.5,
        bob: 0.0,
        effects_volume: 0.6,
        captions: true,
        ..Settings::default()
    };
    expected.bindings.clear(Action::Kick, 0);
    expected.bindings.bind(Action::Use, 0, Button::Key(KeyF));
    expected.bindings.bind(Action::Use, 1, Button::Mouse(MouseButton::Back));
    expected.bindings.bind(Action::Kick, 0, Button::Key(KeyV));
    expected.bindings.bind(Action::Chat, 0, Button::Pad(PadButton::LeftThumb));
    expected.key_labels.set(KeyW, 'z');
    assert_eq!((settings, warning), (expected, None));
    file.save(&settings).unwrap();
    assert_eq!(open(&path).1, expected);
}

#[test]
fn settings_of_version_3_open_whole() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("settings.json");
    std::fs::write(&path, include_str!("../fixtures/settings-v3.json")).unwrap();
    let (_, settings, warning) = open(&path);
    let expected = Settings {
        always_run: true,
        crosshair: Crosshair::Ring,
        crosshair_color: CrosshairColor::Cyan,
        crosshair_scale: 1.5,
        gore: false,
        hud_scale: 1.25,
        show_frame_rate: true,
        ..Settings::default()
    };
    assert_eq!((settings, warning), (expected, None));
}

fn open(path: &Path) -> (SettingsFile, Settings, Option<String>) {
    let (file, mut settings, warning) =
        SettingsFile::open::<Settings>(path.into(), Settings::VERSION);
    settings.upgrade(&file);
    (file, settings, warning)
}

#[test]
fn stored_defaults_make_way_for_new_actions_once() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("settings.json");
    let released = r#"{"version": 2, "bindings": {
        "use": ["KeyE", "Space", "MouseRight", "PadSouth"], "reload": ["KeyR", "PadWest"],
        "previous_weapon": ["WheelUp", "PadLeftBumper"],
        "weapon_3": ["Digit3", "PadDown"], "weapon_4": ["Digit4", "PadLeft"]}}"#;
    std::fs::write(&path, released).unwrap();
    let (mut file, mut settings, _) = open(&path);
    assert_eq!(settings.bindings, Bindings::USUAL);

    settings.bindings.bind(Action::Use, 1, Button::Key(Space));
    file.save(&settings).unwrap();
    assert_eq!(open(&path).1, settings, "what the player puts back stays");
}

#[test]
fn an_upgrade_leaves_an_action_its_only_key() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("settings.json");
    std::fs::write(&path, r#"{"version": 2, "bindings": {"use": ["Space"], "map": []}}"#).unwrap();
    let bindings = open(&path).1.bindings;
    assert_eq!(buttons_of(&bindings, Action::Use), ["Space"]);
    assert_eq!(buttons_of(&bindings, Action::Jump), ["KeyV", "PadSouth"]);
    assert!(buttons_of(&bindings, Action::Map).is_empty());
}

#[test]
fn a_frame_cap_too_low_to_work_the_menus_is_raised() {
    for (written, kept) in [(0, 0), (1, 20), (75, 75), (u32::MAX, 1000)] {
        let mut settings = Settings { frame_cap: written, ..Settings::default() };
        settings.keep_in_range(|name, _| assert_eq!(name, "frame_cap"));
        assert_eq!(settings.frame_cap, kept);
    }
}
