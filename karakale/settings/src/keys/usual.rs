//! The actions that can be rebound, with their names and first bindings, and the menus' own keys.

use tilecast_platform::input::{Button, PadButton as Pad};
use tilecast_platform::winit::event::MouseButton;
use tilecast_platform::winit::keyboard::KeyCode::{self, *};

use super::Action::{self, Weapon};
use super::ReplayButton;
use super::bindings::Slots;

pub struct Entry {
    pub action: Action,
    /// In the settings file.
    pub name: &'static str,
    pub label: &'static str,
    pub usual: Slots,
}

const fn entry(action: Action, name: &'static str, label: &'static str, usual: Slots) -> Entry {
    Entry { action, name, label, usual }
}

const fn key(key: KeyCode) -> Option<Button> {
    Some(Button::Key(key))
}

const fn pad(button: Pad) -> Option<Button> {
    Some(Button::Pad(button))
}

const LEFT_CLICK: Option<Button> = Some(Button::Mouse(MouseButton::Left));
const RIGHT_CLICK: Option<Button> = Some(Button::Mouse(MouseButton::Right));
const MIDDLE_CLICK: Option<Button> = Some(Button::Mouse(MouseButton::Middle));

/// In the order of the controls' pages.
#[rustfmt::skip]
pub const ENTRIES: [Entry; 45] = [
    entry(Action::Forward, "forward", "Forward", [key(KeyW), key(ArrowUp), None, pad(Pad::LeftStickUp)]),
    entry(Action::Backward, "backward", "Backward", [key(KeyS), key(ArrowDown), None, pad(Pad::LeftStickDown)]),
    entry(Action::StepLeft, "step_left", "Step left", [key(KeyA), None, None, pad(Pad::LeftStickLeft)]),
    entry(Action::StepRight, "step_right", "Step right", [key(KeyD), None, None, pad(Pad::LeftStickRight)]),
    entry(Action::Jump, "jump", "Jump", [key(Space), None, None, pad(Pad::South)]),
    entry(Action::Run, "run", "Run", [key(ShiftLeft), key(ShiftRight), None, pad(Pad::LeftThumb)]),
    entry(Action::Use, "use", "Use", [key(KeyE), None, None, pad(Pad::West)]),

    entry(Action::Fire, "fire", "Fire", [LEFT_CLICK, key(ControlLeft), key(ControlRight), pad(Pad::RightTrigger)]),
    entry(Action::SecondFire, "second_fire", "Second fire", [RIGHT_CLICK, key(KeyC), None, pad(Pad::LeftTrigger)]),
    entry(Action::Kick, "kick", "Kick", [key(KeyF), None, None, pad(Pad::RightThumb)]),
    entry(Action::Throw, "throw", "Throw a bomb", [key(KeyG), MIDDLE_CLICK, None, pad(Pad::LeftBumper)]),
    entry(Action::Reload, "reload", "Reload", [key(KeyR), None, None, pad(Pad::East)]),
    entry(Action::NextWeapon, "next_weapon", "Next weapon", [Some(Button::WheelDown), None, None, pad(Pad::RightBumper)]),
    entry(Action::PreviousWeapon, "previous_weapon", "Previous weapon", [Some(Button::WheelUp), None, None, pad(Pad::Left)]),
    entry(Action::LastWeapon, "last_weapon", "Last weapon", [key(KeyQ), None, None, pad(Pad::Down)]),

    entry(Action::TurnLeft, "turn_left", "Turn left", [key(ArrowLeft), None, None, pad(Pad::RightStickLeft)]),
    entry(Action::TurnRight, "turn_right", "Turn right", [key(ArrowRight), None, None, pad(Pad::RightStickRight)]),
    entry(Action::LookUp, "look_up", "Look up", [key(PageUp), None, None, pad(Pad::RightStickUp)]),
    entry(Action::LookDown, "look_down", "Look down", [key(PageDown), None, None, pad(Pad::RightStickDown)]),
    // The second is where AZERTY has its M.
    entry(Action::Map, "map", "Map", [key(KeyM), key(Semicolon), None, pad(Pad::North)]),
    entry(Action::Scores, "scores", "Scores", [key(Tab), None, None, pad(Pad::Select)]),

    entry(Weapon(0), "weapon_1", "Weapon 1", [key(Digit1), None, None, pad(Pad::Up)]),
    entry(Weapon(1), "weapon_2", "Weapon 2", [key(Digit2), None, None, pad(Pad::Right)]),
    entry(Weapon(2), "weapon_3", "Weapon 3", [key(Digit3), None, None, None]),
    entry(Weapon(3), "weapon_4", "Weapon 4", [key(Digit4), None, None, None]),
    entry(Weapon(4), "weapon_5", "Weapon 5", [key(Digit5), None, None, None]),
    entry(Weapon(5), "weapon_6", "Weapon 6", [key(Digit6), None, None, None]),
    entry(Weapon(6), "weapon_7", "Weapon 7", [key(Digit7), None, None, None]),
    entry(Weapon(7), "weapon_8", "Weapon 8", [key(Digit8), None, None, None]),

    entry(Weapon(8), "weapon_9", "Weapon 9", [key(Digit9), None, None, None]),
    entry(Weapon(9), "weapon_10", "Weapon 10", [key(Digit0), None, None, None]),
    entry(Weapon(10), "weapon_11", "Weapon 11", [key(Minus), None, None, None]),
    entry(Weapon(11), "weapon_12", "Weapon 12", [key(Equal), None, None, None]),
    entry(Weapon(12), "weapon_13", "Weapon 13", [key(BracketLeft), None, None, None]),
    entry(Weapon(13), "weapon_14", "Weapon 14", [key(BracketRight), None, None, None]),
    entry(Weapon(14), "weapon_15", "Weapon 15", [key(Backslash), None, None, None]),
    entry(Weapon(15), "weapon_16", "Weapon 16", [key(Quote), None, None, None]),

    entry(Action::Chat, "chat", "Chat", [key(KeyT), key(Enter), None, None]),
    entry(Action::Menu, "menu", "Menu", [key(Escape), None, None, pad(Pad::Start)]),
    entry(Action::QuickSave, "quick_save", "Quick save", [key(F5), None, None, None]),
    entry(Action::QuickLoad, "quick_load", "Quick load", [key(F9), None, None, None]),
    entry(Action::Fullscreen, "fullscreen", "Fullscreen", [key(F11), None, None, None]),
    entry(Action::NetGraph, "net_graph", "Net graph", [key(F2), None, None, None]),
    entry(Action::Profiler, "profiler", "Profiler", [key(F3), None, None, None]),
    entry(Action::DebugView, "debug_view", "Debug view", [key(F4), None, None, None]),
];

/// The first of an action's keys, and of its pad buttons, is the one that is named on screen.
pub const MENU_KEYS: &[(Button, Action)] = &[
    (Button::Key(Escape), Action::Escape),
    (Button::Pad(Pad::Start), Action::Escape),
    (Button::Key(Escape), Action::Back),
    (Button::Pad(Pad::East), Action::Back),
    (Button::Mouse(MouseButton::Left), Action::Click),
    (Button::Key(Tab), Action::NextRow),
    (Button::Key(Enter), Action::Enter),
    (Button::Key(NumpadEnter), Action::Enter),
    (Button::Pad(Pad::South), Action::Enter),
    (Button::Key(ArrowUp), Action::RowUp),
    (Button::Pad(Pad::Up), Action::RowUp),
    (Button::Pad(Pad::LeftStickUp), Action::RowUp),
    (Button::Key(ArrowDown), Action::RowDown),
    (Button::Pad(Pad::Down), Action::RowDown),
    (Button::Pad(Pad::LeftStickDown), Action::RowDown),
    (Button::Key(ArrowLeft), Action::ValueLeft),
    (Button::Pad(Pad::Left), Action::ValueLeft),
    (Button::Pad(Pad::LeftStickLeft), Action::ValueLeft),
    (Button::Key(ArrowRight), Action::ValueRight),
    (Button::Pad(Pad::Right), Action::ValueRight),
    (Button::Pad(Pad::LeftStickRight), Action::ValueRight),
    (Button::Key(Enter), Action::Accept),
    (Button::Key(NumpadEnter), Action::Accept),
    (Button::Key(Space), Action::Accept),
    (Button::Pad(Pad::South), Action::Accept),
    (Button::Key(KeyW), Action::MenuUp),
    (Button::Key(KeyS), Action::MenuDown),
    (Button::Key(KeyA), Action::MenuLeft),
    (Button::Key(KeyD), Action::MenuRight),
    (Button::Key(KeyQ), Action::PreviousPage),
    (Button::Key(PageUp), Action::PreviousPage),
    (Button::Pad(Pad::LeftBumper), Action::PreviousPage),
    (Button::Key(KeyE), Action::NextPage),
    (Button::Key(PageDown), Action::NextPage),
    (Button::Pad(Pad::RightBumper), Action::NextPage),
    (Button::Key(Delete), Action::Clear),
    (Button::Key(Backspace), Action::Clear),
    (Button::Mouse(MouseButton::Right), Action::Clear),
    (Button::Pad(Pad::West), Action::Clear),
    (Button::Key(Space), Action::Replay(ReplayButton::Play)),
    (Button::Key(KeyP), Action::Replay(ReplayButton::Play)),
    (Button::Key(Comma), Action::Replay(ReplayButton::StepBack)),
    (Button::Key(Period), Action::Replay(ReplayButton::Step)),
    (Button::Key(KeyB), Action::Replay(ReplayButton::LevelBack)),
    (Button::Key(KeyN), Action::Replay(ReplayButton::LevelOn)),
    (Button::Key(Minus), Action::Replay(ReplayButton::Slower)),
    (Button::Key(NumpadSubtract), Action::Replay(ReplayButton::Slower)),
    (Button::Key(Equal), Action::Replay(ReplayButton::Faster)),
    (Button::Key(NumpadAdd), Action::Replay(ReplayButton::Faster)),
    (Button::Key(KeyC), Action::Replay(ReplayButton::Follow)),
    (Button::Key(KeyF), Action::Replay(ReplayButton::Fly)),
    (Button::Pad(Pad::West), Action::Replay(ReplayButton::Fly)),
];
