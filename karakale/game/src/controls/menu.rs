//! The controls as a menu sees them.

use karakale_settings::Bindings;
use karakale_ui::MenuInput;
use tilecast_platform::input::Button;

use super::{Action, Controls};

impl Controls {
    /// Whether it was pressed, by a button that is not being typed with and does not work the menu.
    pub(crate) fn shortcut(&self, action: Action) -> bool {
        let is_taken = if self.in_replay { Bindings::works_replays } else { Bindings::works_menus };
        let is_free = |button| !(self.in_menu && is_taken(button));
        (!self.typing || self.edits.is_empty()) && self.input.pressed_by(action, is_free)
    }

    pub(crate) fn menu(&self) -> MenuInput<'_> {
        let (input, letters_are_free) = (&self.input, !self.typing);
        let repeated = |action| i32::from(input.repeated(action));
        let between = |less, more| repeated(more) - repeated(less);
        let by_letter = |less, more| between(less, more) * i32::from(letters_are_free);
        let tab = repeated(Action::NextRow) * if self.modifiers.shift_key() { -1 } else { 1 };
        let is_mouse = |button| matches!(button, Button::Mouse(_));
        MenuInput {
            step: between(Action::RowUp, Action::RowDown)
                + by_letter(Action::MenuUp, Action::MenuDown)
                + tab,
            adjust: between(Action::ValueLeft, Action::ValueRight)
                + by_letter(Action::MenuLeft, Action::MenuRight),
            page: by_letter(Action::PreviousPage, Action::NextPage),
            accept: input.pressed(if letters_are_free { Action::Accept } else { Action::Enter }),
            clear: input.pressed_by(Action::Clear, |button| !is_mouse(button)),
            back: input.pressed(Action::Escape)
                || input.pressed(Action::Back)
                || self.shortcut(Action::Menu),
            pointer: self.pointer,
            pointer_moved: self.pointer_moved,
            clicked: input.pressed(Action::Click),
            right_clicked: input.pressed_by(Action::Clear, is_mouse),
            button_held: input.held(Action::Click),
            edits: &self.edits,
            captured: self.captured,
            keys: &self.keys,
            sticks: self.pad.sticks(),
            seconds: 0.0,
        }
    }
}
