//! Rebinding, and the gamepad.

use karakale::Action;
use karakale_settings::{Bindings, Settings};
use karakale_ui::{Choice, Screen};
use tilecast_core::{Random, vec2};
use tilecast_platform::input::PadButton::{self, *};
use tilecast_platform::input::{Button, PadChange, PadEvent, PadMake};
use tilecast_platform::winit::event::{MouseButton, WindowEvent};
use tilecast_platform::winit::keyboard::KeyCode::{self, *};

use crate::seat::Seat;

const HALL: &str = "##############\n#@...........X\n##############";

impl Seat {
    /// In a long hall, with a menu open.
    pub fn at(screen: Screen) -> Self {
        let mut seat = Self::playing(HALL);
        seat.open(screen);
        seat
    }

    pub fn open(&mut self, screen: Screen) {
        self.game.choose(Choice::Open(screen));
        self.wait(1);
    }

    fn pad(&mut self, change: PadChange) {
        self.game.controls.pad_event(PadEvent { pad: 0, make: PadMake::Xbox, change });
        self.wait(1);
    }

    fn press_pad(&mut self, buttons: &[PadButton]) {
        for button in buttons {
            [true, false].into_iter().for_each(|down| self.pad(PadChange::Button(*button, down)));
        }
    }

    fn push(&mut self, stick: usize, axis: usize, value: f32, frames: u32) {
        self.pad(PadChange::Stick { stick, axis, value });
        self.wait(frames);
        self.pad(PadChange::Stick { stick, axis, value: 0.0 });
    }

    fn click(&mut self, button: Button) {
        [true, false].into_iter().for_each(|down| self.game.controls.input.set(button, down));
        self.wait(2);
    }

    /// How far east `act` takes the player.
    fn travel(&mut self, act: impl FnOnce(&mut Self)) -> f32 {
        let before = self.game.status().column;
        act(self);
        self.wait(30);
        self.game.status().column - before
    }

    fn name_of(&self, action: Action) -> String {
        self.game.controls.keys().name(action).to_string()
    }
}

pub fn buttons_of(bindings: &Bindings, action: Action) -> Vec<String> {
    bindings.all().filter(|(_, it)| *it == action).map(|(button, _)| button.to_string()).collect()
}

#[test]
fn a_rebound_key_works_at_once_and_the_old_one_does_not() {
    let mut seat = Seat::at(Screen::Controls);
    seat.tap(&[Enter, KeyI, Escape, Escape]);
    assert_eq!((seat.game.screen(), &*seat.name_of(Action::Forward)), (None, "I"));
    assert_eq!(seat.travel(|seat| seat.hold(KeyW, 20)), 0.0);
    assert!(seat.travel(|seat| seat.hold(KeyI, 20)) > 0.5);
}

#[test]
fn the_press_that_is_bound_does_nothing_else() {
    let mut seat = Seat::at(Screen::Controls);
    seat.tap(&[Enter, F11, Enter, ArrowDown, Enter, Escape]);
    assert_eq!(
        (seat.game.screen(), seat.game.settings.fullscreen),
        (Some(Screen::Controls), false)
    );
    assert_eq!(seat.name_of(Action::Forward), "↓");
    for (button, name) in
        [(Button::WheelUp, "Wheel up"), (Button::Mouse(MouseButton::Left), "Left click")]
    {
        seat.tap(&[Enter]);
        seat.click(button);
        assert_eq!(seat.name_of(Action::Forward), name);
    }
}

#[test]
fn a_shortcut_gives_way_to_the_menu_and_to_typing() {
    let mut seat = Seat::at(Screen::Join);
    seat.game.settings.bindings.bind(Action::Fullscreen, 0, Button::Key(KeyG));
    seat.game.settings.bindings.bind(Action::Fullscreen, 1, Button::Key(ArrowDown));
    seat.wait(1);
    seat.game.controls.type_text("g");
    seat.tap(&[KeyG]);
    assert_eq!((&*seat.game.settings.server, seat.game.settings.fullscreen), ("g", false));
    seat.tap(&[ArrowDown]);
    assert!(!seat.game.settings.fullscreen);
    seat.tap(&[ArrowDown, KeyG]);
    assert!(seat.game.settings.fullscreen);
}

#[test]
fn a_shortcut_on_a_key_of_the_replay_player_works_in_other_menus() {
    let mut seat = Seat::at(Screen::Controls);
    seat.game.settings.bindings.bind(Action::Fullscreen, 0, Button::Key(KeyF));
    seat.wait(1);
    seat.tap(&[KeyF]);
    assert!(seat.game.settings.fullscreen);
}

#[test]
fn a_taken_key_moves_and_swaps_if_it_was_the_last() {
    let mut bindings = Bindings::USUAL;
    bindings.bind(Action::Reload, 1, Button::Key(KeyW));
    assert_eq!(buttons_of(&bindings, Action::Forward), ["ArrowUp", "PadLeftStickUp"]);
    let displaced = bindings.bind(Action::StepLeft, 0, Button::Key(KeyD)).unwrap();
    assert_eq!((displaced.action, displaced.now), (Action::StepRight, Some(Button::Key(KeyA))));
    let displaced = bindings.bind(Action::Map, 2, Button::Key(Tab)).unwrap();
    assert_eq!((displaced.action, displaced.now), (Action::Scores, None));
}

#[test]
fn no_changes_share_a_button_lose_the_menu_or_alter_in_the_file() {
    let usual: Vec<_> = Bindings::USUAL.all().take_while(|(_, it)| *it != Action::Escape).collect();
    let (mut bindings, mut random) = (Bindings::USUAL, Random::new(1));
    for _ in 0..500 {
        let mut any = |count: usize| random.next_u64() as usize % count;
        let (action, slot) = (usual[any(usual.len())].1, any(4));
        if any(4) == 0 {
            bindings.clear(action, slot);
        } else {
            bindings.bind(action, slot, usual[any(usual.len())].0);
        }
        let own: Vec<_> = bindings.all().take_while(|(_, it)| *it != Action::Escape).collect();
        assert!(own.iter().all(|(button, _)| own.iter().filter(|it| it.0 == *button).count() == 1));
        assert!(own.contains(&(Button::Key(Escape), Action::Menu)));
        assert!(own.contains(&(Button::Pad(Start), Action::Menu)));
        let stored = serde_json::to_value(bindings).unwrap();
        assert_eq!(serde_json::from_value::<Bindings>(stored).unwrap(), bindings);
    }
}

#[test]
fn a_box_is_cleared_and_a_reset_asks_first() {
    let mut seat = Seat::at(Screen::Controls);
    seat.tap(&[Delete]);
    assert_eq!(seat.name_of(Action::Forward), "↑");
    seat.tap(&[ArrowUp, ArrowUp, ArrowUp, Enter]);
    assert_ne!(seat.game.settings.bindings, Bindings::USUAL);
    seat.agree_to("Reset all controls?");
    assert_eq!(seat.game.settings.bindings, Bindings::USUAL);
}

#[test]
fn bindings_written_by_hand_are_read_or_their_mistake_is_named() {
    let read =
        |text: &str| serde_json::from_str::<Settings>(&format!("{{\n\"bindings\": {text}}}"));
    let bindings = read(r#"{"Reload ": ["w", "padleftstickup"], "map": []}"#).unwrap().bindings;
    assert_eq!(buttons_of(&bindings, Action::Reload), ["KeyW", "PadLeftStickUp"]);
    assert_eq!(buttons_of(&bindings, Action::Forward), ["ArrowUp"]);
    assert!(buttons_of(&bindings, Action::Map).is_empty());
    for (text, cause, use_keys) in [
        (r#"{"swim": [], "use": "F"}"#, "\"swim\" is no action", 1),
        (r#"{"use": ["Spacebar"]}"#, "use: \"Spacebar\" is no key", 2),
        (r#"{"use": ["a", "b", "c", "d"]}"#, "KeyD is past the limit of 3 keys", 3),
        (r#"{"use": ["Escape", "F"]}"#, "always opens the menu", 1),
    ] {
        let mut complaints = Vec::new();
        let reader = &mut serde_json::Deserializer::from_str(text);
        let bindings = Bindings::read(reader, |complaint| complaints.push(complaint)).unwrap();
        assert!(matches!(&complaints[..], [only] if only.contains(cause)), "{complaints:?}");
        assert_eq!(buttons_of(&bindings, Action::Use).len(), use_keys, "{text}");
        assert_eq!(read(text).unwrap().bindings, bindings);
    }
}

#[test]
fn the_prompt_names_the_key_as_it_is_printed_or_the_button_of_the_pad() {
    let mut seat = Seat::playing("#####\n#@D.X\n#####");
    seat.resize([640, 360]);
    let prompt = |seat: &Seat| seat.pixels[640 * 200..640 * 218].to_vec();
    let usual = prompt(&seat);
    seat.wait(1);
    assert!(prompt(&seat) == usual);
    seat.game.controls.label_key("KeyE", "у");
    seat.wait(1);
    assert!(seat.name_of(Action::Use) == "У" && prompt(&seat) != usual);
    seat.press_pad(&[East]);
    assert_eq!(seat.name_of(Action::Use), "X");
    seat.game.controls.mouse_moved(vec2(1.0, 0.0));
    seat.wait(1);
    assert_eq!(seat.name_of(Action::Use), "У");
}

#[test]
fn sticks_walk_and_turn_as_far_as_they_are_pushed() {
    let mut seat = Seat::playing(HALL);
    seat.pad(PadChange::Connected);
    let [rest, half, full] =
        [0.15, 0.565, 1.0].map(|push| seat.travel(|it| it.push(0, 1, push, 30)));
    assert!(rest == 0.0 && (half / full - 0.5).abs() < 0.05, "{rest} {half} {full}");
    seat.game.settings.left_dead_zone = 0.05;
    assert!(seat.travel(|it| it.push(0, 1, 0.15, 30)) > 0.0);

    let theta = seat.game.status().theta;
    seat.push(1, 0, 1.0, 14);
    assert!((theta - seat.game.status().theta - 3.4 / 4.0).abs() < 0.01);
    seat.push(1, 1, 1.0, 5);
    assert!(seat.game.status().slope > 0.1);
    seat.game.settings.pad_invert_look = true;
    seat.push(1, 1, 1.0, 11);
    assert!(seat.game.status().slope < -0.1);
}

#[test]
fn pulling_out_the_pad_in_use_pauses_and_an_idle_one_does_not() {
    let mut seat = Seat::playing(HALL);
    seat.pad(PadChange::Connected);
    seat.pad(PadChange::Disconnected);
    assert_eq!(seat.game.screen(), None);
    seat.pad(PadChange::Stick { stick: 0, axis: 1, value: 1.0 });
    seat.pad(PadChange::Disconnected);
    assert_eq!(seat.game.screen(), Some(Screen::Pause));
    seat.pad(PadChange::Connected);
    seat.press_pad(&[South]);
    seat.wait(30);
    assert_eq!((seat.game.screen(), seat.travel(|_| {})), (None, 0.0));
}

#[test]
fn a_window_without_the_focus_ignores_the_pad() {
    let mut seat = Seat::at(Screen::Pause);
    seat.game.controls.window_event(&WindowEvent::Focused(false));
    seat.press_pad(&[Start]);
    assert_eq!(seat.game.screen(), Some(Screen::Pause));
    seat.game.controls.window_event(&WindowEvent::Focused(true));
    seat.press_pad(&[Start]);
    assert_eq!(seat.game.screen(), None);
}

#[test]
fn a_pad_alone_starts_a_game_sets_rebinds_and_types() {
    let mut seat = Seat::campaign(&[HALL]);
    for _ in 0..12 {
        if seat.game.screen().is_some() {
            seat.press_pad(&[South]);
        }
    }
    assert_eq!(seat.game.screen(), None);
    seat.press_pad(&[Start]);
    assert_eq!(seat.game.screen(), Some(Screen::Pause));

    seat.open(Screen::Settings);
    seat.press_pad(&[LeftBumper, Down]);
    seat.push(0, 0, -1.0, 150);
    assert_eq!((seat.game.settings.flashes, seat.game.settings.shake), (1.0, 0.0));
    seat.press_pad(&[East]);

    seat.open(Screen::Controls);
    seat.press_pad(&[RightBumper, South, LeftTrigger]);
    assert_eq!(seat.name_of(Action::Fire), "LT");
    // A box for a key lets go of one who has only a pad.
    seat.press_pad(&[Right, South, East, East]);
    assert_eq!(seat.game.screen(), Some(Screen::Pause));

    seat.open(Screen::Join);
    seat.press_pad(&[South, South, Down, Right, South, South, West, East]);
    assert_eq!((&*seat.game.settings.server, seat.game.screen()), ("AO", Some(Screen::Join)));
}

#[test]
fn every_page_draws_at_any_size() {
    let mut seat = Seat::playing(HALL);
    for screen in [Screen::Settings, Screen::Controls] {
        seat.open(screen);
        for _ in 0..6 {
            seat.draw_at_odd_sizes();
            seat.tap(&[KeyCode::PageDown]);
        }
    }
}
