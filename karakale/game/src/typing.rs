//! Keys as text. Letters come from the keyboard's own layout, dead keys included.

use karakale_ui::Edit;
use tilecast_platform::winit::event::KeyEvent;
use tilecast_platform::winit::keyboard::{Key, KeyCode, ModifiersState, NamedKey};

pub(crate) enum Keystroke<'a> {
    Edit(Edit),
    Text(&'a str),
    Paste,
}

pub(crate) fn keystroke(event: &KeyEvent, modifiers: ModifiersState) -> Option<Keystroke<'_>> {
    // Windows reports AltGr, which types letters, as Ctrl with Alt.
    let command = (modifiers.control_key() && !modifiers.alt_key()) || modifiers.super_key();
    // By the letter on the key, or by its place in an alphabet that lacks the letter.
    let is_shortcut = |letter: &str, place: KeyCode| match &event.logical_key {
        Key::Character(typed) if typed.is_ascii() => typed.eq_ignore_ascii_case(letter),
        _ => event.physical_key == place,
    };
    let edit = match event.logical_key {
        Key::Named(NamedKey::Backspace) if command => Edit::BackspaceWord,
        Key::Named(NamedKey::Backspace) => Edit::Backspace,
        Key::Named(NamedKey::Delete) => Edit::Delete,
        Key::Named(NamedKey::ArrowLeft) => Edit::Left,
        Key::Named(NamedKey::ArrowRight) => Edit::Right,
        Key::Named(NamedKey::Home) => Edit::Home,
        Key::Named(NamedKey::End) => Edit::End,
        Key::Named(NamedKey::Insert) if modifiers.shift_key() => return Some(Keystroke::Paste),
        _ if command && is_shortcut("v", KeyCode::KeyV) => return Some(Keystroke::Paste),
        _ if command && is_shortcut("a", KeyCode::KeyA) => Edit::SelectAll,
        _ => return event.text.as_deref().filter(|_| !command).map(Keystroke::Text),
    };
    Some(Keystroke::Edit(edit))
}
