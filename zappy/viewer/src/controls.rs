//! The keys.

use tilecast_platform::input::{Button, Input};
use tilecast_platform::winit::keyboard::KeyCode;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    OrbitLeft,
    OrbitRight,
    Raise,
    Lower,
    Nearer,
    Farther,
    ResetCamera,
    Torus,
    NextPlayer,
    PreviousPlayer,
    Follow,
    Vision,
    Dismiss,
    Pause,
    StepBack,
    StepForward,
    PreviousMark,
    NextMark,
    Slower,
    Faster,
    ToStart,
    ToEnd,
    SidePanel,
    Help,
    Fullscreen,
}

pub fn keyboard() -> Input<Action> {
    let keys = [
        (KeyCode::KeyQ, Action::OrbitLeft),
        (KeyCode::KeyE, Action::OrbitRight),
        (KeyCode::KeyW, Action::Raise),
        (KeyCode::KeyS, Action::Lower),
        (KeyCode::KeyA, Action::Nearer),
        (KeyCode::KeyD, Action::Farther),
        (KeyCode::KeyR, Action::ResetCamera),
        (KeyCode::KeyT, Action::Torus),
        (KeyCode::KeyN, Action::NextPlayer),
        (KeyCode::KeyP, Action::PreviousPlayer),
        (KeyCode::KeyF, Action::Follow),
        (KeyCode::KeyV, Action::Vision),
        (KeyCode::Escape, Action::Dismiss),
        (KeyCode::Space, Action::Pause),
        (KeyCode::ArrowLeft, Action::StepBack),
        (KeyCode::ArrowRight, Action::StepForward),
        (KeyCode::PageUp, Action::PreviousMark),
        (KeyCode::PageDown, Action::NextMark),
        (KeyCode::ArrowDown, Action::Slower),
        (KeyCode::ArrowUp, Action::Faster),
        (KeyCode::Home, Action::ToStart),
        (KeyCode::End, Action::ToEnd),
        (KeyCode::KeyL, Action::ToEnd),
        (KeyCode::KeyH, Action::SidePanel),
        (KeyCode::F1, Action::Help),
        (KeyCode::F11, Action::Fullscreen),
    ];
    Input::new(keys.map(|(key, action)| (Button::Key(key), action)))
}

pub const HINT: &str = "W/S height | A/D radius | Q/E orbit | F1 help";

pub const HELP: [(&str, &str); 17] = [
    ("Q / E, drag", "Orbit"),
    ("W / S", "Camera height"),
    ("A / D, wheel", "Radius, zoom"),
    ("Right or middle drag", "Pan"),
    ("R", "See the whole map"),
    ("T", "Bend the map into a torus"),
    ("Click", "Select; again for the next in a crowd"),
    ("N / P, Esc", "Next or previous player, none"),
    ("F, double click", "Follow the player"),
    ("V", "Show what it sees"),
    ("Space", "Pause, play"),
    ("Left / Right", "Step by one event"),
    ("Page Up / Page Down", "Previous or next ritual or death"),
    ("Down / Up", "Play slower, faster"),
    ("Home / End or L", "Start, live"),
    ("H, F11", "Side panel, full screen"),
    ("Ctrl + / Ctrl -", "Size of the text"),
];
