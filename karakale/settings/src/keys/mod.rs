//! Actions, the buttons that they are bound to, and the names of those buttons.

mod action;
mod bindings;
mod labels;
mod upgrade;
mod usual;

use std::fmt::{self, Display};

use tilecast_platform::input::{Button, Layout, PadButton, PadMake};

pub use self::action::{Action, ReplayButton};
pub use self::bindings::PAD_SLOT;
pub use self::bindings::{Bindings, Displaced};
pub use self::usual::ENTRIES;

/// All that it takes to tell a player what to press.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Keys {
    pub bindings: Bindings,
    pub layout: Layout,
    /// `None` if none is plugged in.
    pub pad: Option<PadMake>,
    /// The pad was used more lately than keyboard and mouse.
    pub on_pad: bool,
}

impl Default for &Keys {
    fn default() -> Self {
        &Keys::USUAL
    }
}

impl Keys {
    pub const USUAL: Self =
        Self { bindings: Bindings::USUAL, layout: Layout::UNKNOWN, pad: None, on_pad: false };

    /// An action's first button on the device in use, or else on any.
    pub fn button(&self, action: Action) -> Option<Button> {
        let own = self.bindings.all().filter(|(_, bound)| *bound == action);
        own.map(|(button, _)| button).min_by_key(|button| button.is_on_pad() != self.on_pad)
    }

    /// What to press for an action.
    pub fn name(&self, action: Action) -> impl Display + '_ {
        let button = self.button(action);
        fmt::from_fn(move |f| match button {
            Some(button) => self.label(button).fmt(f),
            None => f.write_str("No key"),
        })
    }

    pub fn label(&self, button: Button) -> impl Display + '_ {
        fmt::from_fn(move |f| labels::write(f, button, &self.layout, self.pad.unwrap_or_default()))
    }

    /// What to move with, such as "W A S D".
    pub fn movement(&self) -> impl Display + '_ {
        fmt::from_fn(move |f| match self.button(Action::Forward) {
            Some(Button::Pad(PadButton::LeftStickUp)) => f.write_str("Left stick"),
            Some(Button::Pad(PadButton::RightStickUp)) => f.write_str("Right stick"),
            _ => {
                let [ahead, left, back, right] =
                    [Action::Forward, Action::StepLeft, Action::Backward, Action::StepRight]
                        .map(|action| self.name(action));
                write!(f, "{ahead} {left} {back} {right}")
            }
        })
    }
}
