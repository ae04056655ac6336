//! The real gamepads, through gilrs.

use gilrs::ev::filter::{Filter, axis_dpad_to_button};
use gilrs::{Axis, EventType, Gamepad, Gilrs, GilrsBuilder};

use super::{PadButton, PadChange, PadEvent, PadMake};

/// A trigger is down once pulled as far as the first, until it is let back to the second.
const TRIGGER_PULL: (f32, f32) = (0.35, 0.25);

#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct GamepadError(String);

/// All that are plugged in, now or later.
pub struct Gamepads {
    gilrs: Gilrs,
    has_announced: bool,
}

impl Gamepads {
    pub fn open() -> Result<Self, GamepadError> {
        // gilrs's own dead zone would hide the player's.
        let builder = GilrsBuilder::new()
            .with_default_filters(false)
            .set_update_state(false)
            .with_force_feedback(false)
            .set_axis_to_btn(TRIGGER_PULL.0, TRIGGER_PULL.1);
        let gilrs = builder.build().map_err(|error| GamepadError(error.to_string()))?;
        Ok(Self { gilrs, has_announced: false })
    }

    /// Calls `follow` with what has happened since the last call.
    pub fn poll(&mut self, mut follow: impl FnMut(PadEvent)) {
        let mut tell = |pad: Gamepad, change| {
            follow(PadEvent { pad: pad.id().into(), make: make_of(&pad), change });
        };
        if !std::mem::replace(&mut self.has_announced, true) {
            self.gilrs.gamepads().for_each(|(_, pad)| tell(pad, PadChange::Connected));
        }
        while let Some(event) =
            self.gilrs.next_event().filter_ev(&axis_dpad_to_button, &mut self.gilrs)
        {
            self.gilrs.update(&event);
            if let Some(change) = change_of(event.event) {
                tell(self.gilrs.gamepad(event.id), change);
            }
        }
    }
}

/// A browser gives the maker's number only within the name.
fn make_of(pad: &Gamepad) -> PadMake {
    let is_by = |vendor, in_name| pad.vendor_id() == Some(vendor) || pad.name().contains(in_name);
    if is_by(0x054c, "054c") {
        PadMake::PlayStation
    } else if is_by(0x057e, "057e") {
        PadMake::Nintendo
    } else {
        PadMake::Xbox
    }
}

fn change_of(event: EventType) -> Option<PadChange> {
    Some(match event {
        EventType::Connected => PadChange::Connected,
        EventType::Disconnected => PadChange::Disconnected,
        EventType::ButtonPressed(button, _) => PadChange::Button(button_of(button)?, true),
        EventType::ButtonReleased(button, _) => PadChange::Button(button_of(button)?, false),
        EventType::AxisChanged(axis, value, _) => match axis {
            Axis::LeftStickX => PadChange::Stick { stick: 0, axis: 0, value },
            Axis::LeftStickY => PadChange::Stick { stick: 0, axis: 1, value },
            Axis::RightStickX => PadChange::Stick { stick: 1, axis: 0, value },
            Axis::RightStickY => PadChange::Stick { stick: 1, axis: 1, value },
            // The triggers of a pad that has no mapping.
            Axis::LeftZ => PadChange::Button(PadButton::LeftTrigger, value > TRIGGER_PULL.0),
            Axis::RightZ => PadChange::Button(PadButton::RightTrigger, value > TRIGGER_PULL.0),
            _ => return None,
        },
        _ => return None,
    })
}

fn button_of(button: gilrs::Button) -> Option<PadButton> {
    use gilrs::Button::*;
    Some(match button {
        South => PadButton::South,
        East => PadButton::East,
        West => PadButton::West,
        North => PadButton::North,
        LeftTrigger => PadButton::LeftBumper,
        RightTrigger => PadButton::RightBumper,
        LeftTrigger2 => PadButton::LeftTrigger,
        RightTrigger2 => PadButton::RightTrigger,
        Select => PadButton::Select,
        Start => PadButton::Start,
        LeftThumb => PadButton::LeftThumb,
        RightThumb => PadButton::RightThumb,
        DPadUp => PadButton::Up,
        DPadDown => PadButton::Down,
        DPadLeft => PadButton::Left,
        DPadRight => PadButton::Right,
        C | Z | Mode | Unknown => return None,
    })
}
