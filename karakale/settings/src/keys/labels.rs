//! What a key or button is called on screen.

use std::fmt::{self, Display, Write};

use arrayvec::ArrayString;
use tilecast_platform::input::{Button, Layout, PadButton, PadMake};
use tilecast_platform::winit::event::MouseButton;
use tilecast_platform::winit::keyboard::KeyCode;

pub(super) fn write(
    f: &mut fmt::Formatter,
    button: Button,
    layout: &Layout,
    make: PadMake,
) -> fmt::Result {
    match button {
        Button::Key(key) => match layout.label(key) {
            Some(letter) => f.write_char(letter),
            None => write_key(f, key),
        },
        Button::Mouse(MouseButton::Other(number)) => write!(f, "Mouse {number}"),
        Button::Mouse(MouseButton::Back) => f.write_str("Mouse back"),
        Button::Mouse(MouseButton::Forward) => f.write_str("Mouse forward"),
        Button::Mouse(button) => write!(f, "{button:?} click"),
        Button::WheelUp => f.write_str("Wheel up"),
        Button::WheelDown => f.write_str("Wheel down"),
        Button::Pad(button) => f.write_str(pad_label(button, make)),
    }
}

fn write_key(f: &mut fmt::Formatter, key: KeyCode) -> fmt::Result {
    use KeyCode::*;
    f.write_str(match key {
        ArrowUp => "↑",
        ArrowDown => "↓",
        ArrowLeft => "←",
        ArrowRight => "→",
        Escape => "Esc",
        ControlLeft => "Left Ctrl",
        ControlRight => "Right Ctrl",
        ShiftLeft => "Left Shift",
        ShiftRight => "Right Shift",
        AltLeft => "Left Alt",
        AltRight => "Right Alt",
        SuperLeft => "Left Super",
        SuperRight => "Right Super",
        NumpadAdd => "Numpad +",
        NumpadSubtract => "Numpad -",
        NumpadMultiply => "Numpad *",
        NumpadDivide => "Numpad /",
        _ => {
            let mut name = ArrayString::<32>::new();
            write!(name, "{key:?}")?;
            return Spaced(name.trim_start_matches("Digit")).fmt(f);
        }
    })
}

/// `PageUp` as "Page Up" and `Numpad4` as "Numpad 4", but `F11` as it is.
struct Spaced<'a>(&'a str);

impl Display for Spaced<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut after_small = false;
        for letter in self.0.chars() {
            if std::mem::replace(&mut after_small, letter.is_lowercase()) && !after_small {
                f.write_char(' ')?;
            }
            f.write_char(letter)?;
        }
        Ok(())
    }
}

fn pad_label(button: PadButton, make: PadMake) -> &'static str {
    use PadButton::*;
    let by_make = |xbox, playstation, nintendo| match make {
        PadMake::Xbox => xbox,
        PadMake::PlayStation => playstation,
        PadMake::Nintendo => nintendo,
    };
    match button {
        South => by_make("A", "✕", "B"),
        East => by_make("B", "○", "A"),
        West => by_make("X", "□", "Y"),
        North => by_make("Y", "△", "X"),
        LeftBumper => by_make("LB", "L1", "L"),
        RightBumper => by_make("RB", "R1", "R"),
        LeftTrigger => by_make("LT", "L2", "ZL"),
        RightTrigger => by_make("RT", "R2", "ZR"),
        Select => by_make("Back", "Share", "−"),
        Start => by_make("Start", "Options", "+"),
        LeftThumb => by_make("Left stick in", "L3", "Left stick in"),
        RightThumb => by_make("Right stick in", "R3", "Right stick in"),
        Up => "D-pad ↑",
        Down => "D-pad ↓",
        Left => "D-pad ←",
        Right => "D-pad →",
        LeftStickUp => "Left stick ↑",
        LeftStickDown => "Left stick ↓",
        LeftStickLeft => "Left stick ←",
        LeftStickRight => "Left stick →",
        RightStickUp => "Right stick ↑",
        RightStickDown => "Right stick ↓",
        RightStickLeft => "Right stick ←",
        RightStickRight => "Right stick →",
    }
}
