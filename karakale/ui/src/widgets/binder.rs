//! A table of actions and their buttons, in which each can be changed.

use std::fmt::Display;

use karakale_render::{Align, Rect, Rgba};
use karakale_settings::{Action, Bindings, Displaced, ENTRIES, PAD_SLOT};
use tilecast_platform::input::Button;

use super::Ui;
use crate::theme::{ASH, BLOOD, BONE, EMBER, FLAME, IRON, MOSS, squeezed};

/// The share of a row that its action's name takes.
const NAME_SHARE: f32 = 0.235;

/// What the table remembers between frames.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Binder {
    slot: Option<usize>,
    /// For the next press, to put in the slot.
    pub is_waiting: bool,
    /// The button that was last bound, and who lost it.
    pub taken: Option<(Button, Displaced)>,
}

fn cell(row: Rect, slot: usize) -> Rect {
    let share = |slot: usize| NAME_SHARE + (1.0 - NAME_SHARE) * slot as f32 / (PAD_SLOT + 1) as f32;
    Rect { min: row.at(share(slot), 0.0), max: row.at(share(slot + 1), 1.0) }
}

impl Ui<'_> {
    pub(crate) fn binder_heading(&mut self) {
        let (rect, theme) = (self.take(22.0), self.theme);
        let (rect, style) = (self.padded(rect), theme.caption().aligned(Align::Centre));
        self.canvas.text(cell(rect, 1).centre(), style, "KEYBOARD AND MOUSE");
        self.canvas.text(cell(rect, PAD_SLOT).centre(), style, "GAMEPAD");
    }

    /// Returns whether it has the focus.
    pub(crate) fn binder_row(
        &mut self,
        label: &str,
        action: Action,
        bindings: &mut Bindings,
    ) -> bool {
        let (row, theme, keys) = (self.row(), self.theme, self.input.keys);
        if row.focused {
            let pointed =
                (0..=PAD_SLOT).find(|it| cell(row.rect, *it).contains(self.input.pointer));
            self.work_binder(action, bindings, pointed, row.accepted || row.clicked);
        }
        let (slots, binder) = (bindings.slots(action), self.focus.binder);
        let style = if slots[0].is_none() { row.style.colored(BLOOD) } else { row.style };
        squeezed(self.canvas, row.rect.at(0.0, 0.5), style, row.rect.size().x * NAME_SHARE, label);
        for (slot, button) in slots.into_iter().enumerate() {
            let rect = cell(row.rect, slot);
            let rect = Rect::around(rect.centre(), rect.size() - theme.by(8.0, 12.0));
            let chosen = row.focused && binder.slot == Some(slot);
            if chosen {
                self.canvas.glow(rect.shrunk(-14.0 * theme.unit), FLAME.faded(0.5));
            }
            let edge = if button.is_some() { IRON } else { IRON.faded(0.4) };
            theme.socket(self.canvas, rect, if chosen { EMBER } else { edge });
            let mut write = |color: Rgba, text: &dyn Display| {
                let style = theme.plain(16.0).aligned(Align::Centre).colored(color);
                squeezed(self.canvas, rect.centre(), style, rect.size().x * 0.92, text);
            };
            match button {
                _ if chosen && binder.is_waiting => {
                    write(EMBER.faded(0.75 + 0.25 * (self.input.seconds * 6.0).sin()), &"Press…")
                }
                Some(it) if Bindings::is_reserved(it) => write(ASH.faded(0.7), &keys.label(it)),
                Some(it) if bindings.is_shared(it) => write(BLOOD, &keys.label(it)),
                Some(it) => write(if chosen { EMBER } else { BONE }, &keys.label(it)),
                None => {}
            }
        }
        row.focused
    }

    fn work_binder(
        &mut self,
        action: Action,
        bindings: &mut Bindings,
        pointed: Option<usize>,
        pressed: bool,
    ) {
        let (input, binder) = (self.input, &mut self.focus.binder);
        let first = if input.keys.on_pad { PAD_SLOT } else { 0 };
        let mut slot = binder.slot.unwrap_or(first);
        if let Some(button) = input.captured.filter(|_| binder.is_waiting) {
            binder.is_waiting = false;
            // A press on the other device is a way out, for one who has no other at hand.
            if button.is_on_pad() == (slot == PAD_SLOT) {
                binder.taken = bindings.bind(action, slot, button).map(|loser| (button, loser));
                slot = bindings
                    .slots(action)
                    .iter()
                    .position(|it| *it == Some(button))
                    .unwrap_or(slot);
            }
        } else if !binder.is_waiting {
            slot = (slot as i32 + input.adjust).rem_euclid(PAD_SLOT as i32 + 1) as usize;
            slot = pointed.filter(|_| input.pointer_moved || input.clicked).unwrap_or(slot);
            let cleared = input.clear || (input.right_clicked && pointed == Some(slot));
            if cleared {
                bindings.clear(action, slot);
            }
            binder.is_waiting =
                pressed && !bindings.slots(action)[slot].is_some_and(Bindings::is_reserved);
            binder.taken.take_if(|_| pressed || cleared);
        }
        binder.slot = Some(slot);
    }

    /// One line that says what to do next, or what has just happened.
    pub(crate) fn binder_advice(&mut self, focused: Option<Action>, bindings: &Bindings) {
        let (binder, keys, style) = (self.focus.binder, self.input.keys, self.theme.plain(15.0));
        let slot = binder.slot.unwrap_or(0);
        let label =
            |action| ENTRIES.iter().find(|it| it.action == action).map_or("", |it| it.label);
        let Some(action) = focused else { return self.show_hint() };
        self.gap(6.0);
        let mut say = |color, text: &dyn Display| self.line(style.colored(color), text);
        match (bindings.slots(action)[slot], binder.taken) {
            _ if binder.is_waiting => {
                let what = match slot {
                    PAD_SLOT => "a button or push a stick",
                    _ => "a key or mouse button, or turn the wheel,",
                };
                let (name, escape) = (label(action), keys.name(Action::Escape));
                say(EMBER, &format_args!("Press {what} for “{name}”. {escape} cancels."))
            }
            (_, Some((button, Displaced { action, now }))) => {
                let (button, loser) = (keys.label(button), label(action));
                let taken = format_args!("{button} was taken from “{loser}”, which now has");
                match now {
                    Some(now) => say(MOSS, &format_args!("{taken} {}.", keys.label(now))),
                    None => say(BLOOD, &format_args!("{taken} nothing in its place.")),
                }
            }
            (Some(button), _) if Bindings::is_reserved(button) => {
                say(ASH, &format_args!("{} always opens the menu.", keys.label(button)))
            }
            _ => {
                let (accept, clear) = (keys.name(Action::Accept), keys.name(Action::Clear));
                say(ASH, &format_args!("{accept} changes it, and {clear} clears it."))
            }
        }
    }
}
