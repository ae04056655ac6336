//! Makes room for today's actions in bindings that were stored before there were those.

use tilecast_platform::input::{Button, PadButton as Pad};
use tilecast_platform::winit::event::MouseButton;
use tilecast_platform::winit::keyboard::KeyCode::{
    self, KeyB, KeyH, KeyJ, KeyK, KeyL, KeyV, KeyX, KeyZ, Space,
};

use super::{Action, Bindings, ENTRIES, PAD_SLOT};

/// Defaults of settings 1 and 2 that are now another action's, in an order in which each can move.
const FORMER_DEFAULTS: [(Action, Button); 7] = [
    (Action::Use, Button::Key(Space)),
    (Action::Use, Button::Mouse(MouseButton::Right)),
    (Action::Reload, Button::Pad(Pad::West)),
    (Action::Use, Button::Pad(Pad::South)),
    (Action::Weapon(2), Button::Pad(Pad::Down)),
    (Action::Weapon(3), Button::Pad(Pad::Left)),
    (Action::PreviousWeapon, Button::Pad(Pad::LeftBumper)),
];

/// For an action whose default keys the player has given to others.
const SPARE_KEYS: [KeyCode; 8] = [KeyV, KeyX, KeyZ, KeyB, KeyH, KeyJ, KeyK, KeyL];

impl Bindings {
    /// Upgrades the bindings of settings 1 or 2. A button that the player chose stays where it is,
    /// and one that was only the default moves. `is_named` says whether the file has an action.
    pub fn upgrade(&mut self, is_named: impl Fn(&str) -> bool) {
        for (action, button) in FORMER_DEFAULTS {
            self.give_up(action, button);
        }
        let unnamed = || ENTRIES.iter().filter(|entry| !is_named(entry.name));
        for entry in unnamed() {
            // It starts afresh, so that its buttons are in their usual order.
            (0..PAD_SLOT).rev().for_each(|slot| self.clear(entry.action, slot));
            entry.usual.into_iter().flatten().for_each(|button| self.add(entry.action, button));
        }
        for entry in unnamed() {
            let mut spare = SPARE_KEYS.into_iter().map(Button::Key);
            if let Some(key) = spare.find(|key| self.is_free(*key))
                && self.slots(entry.action)[0].is_none()
            {
                self.add(entry.action, key);
            }
        }
    }

    /// Takes a button from an action, unless the action would have nothing in its place.
    fn give_up(&mut self, action: Action, button: Button) {
        let slots = self.slots(action);
        let Some(slot) = slots.iter().position(|it| *it == Some(button)) else { return };
        let successor = Self::USUAL.slots(action)[PAD_SLOT].filter(|_| button.is_on_pad());
        let can_spare_it = match button.is_on_pad() {
            true => successor.is_none_or(|next| self.is_free(next)),
            false => slots[1].is_some(),
        };
        if can_spare_it {
            self.clear(action, slot);
            successor.into_iter().for_each(|next| self.add(action, next));
        }
    }

    /// Does nothing if the button is taken, or the action has no room for it.
    fn add(&mut self, action: Action, button: Button) {
        let mut places = if button.is_on_pad() { PAD_SLOT..PAD_SLOT + 1 } else { 0..PAD_SLOT };
        let empty = places.find(|slot| self.slots(action)[*slot].is_none());
        if let Some(slot) = empty.filter(|_| self.is_free(button)) {
            self.bind(action, slot, button);
        }
    }

    fn is_free(&self, button: Button) -> bool {
        ENTRIES.iter().all(|entry| !self.slots(entry.action).contains(&Some(button)))
    }
}
