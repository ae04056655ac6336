//! What is printed on the user's keys. winit tells that only of a key that is pressed, so a layout
//! is learnt from presses, and read whole where the system offers it.

use std::collections::BTreeMap;

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use winit::event::KeyEvent;
use winit::keyboard::KeyCode::{self, *};
use winit::keyboard::{Key, ModifiersState, PhysicalKey};

use super::button::variant;

/// The keys whose labels differ between layouts, with those of a US keyboard. The digits are
/// printed on their row even where they need Shift.
#[rustfmt::skip]
const KEYS: [(KeyCode, char); 38] = [
    (Backquote, '`'), (Minus, '-'), (Equal, '='),
    (KeyQ, 'q'), (KeyW, 'w'), (KeyE, 'e'), (KeyR, 'r'), (KeyT, 't'), (KeyY, 'y'), (KeyU, 'u'),
    (KeyI, 'i'), (KeyO, 'o'), (KeyP, 'p'), (BracketLeft, '['), (BracketRight, ']'),
    (KeyA, 'a'), (KeyS, 's'), (KeyD, 'd'), (KeyF, 'f'), (KeyG, 'g'), (KeyH, 'h'), (KeyJ, 'j'),
    (KeyK, 'k'), (KeyL, 'l'), (Semicolon, ';'), (Quote, '\''), (Backslash, '\\'),
    (IntlBackslash, '<'), (KeyZ, 'z'), (KeyX, 'x'), (KeyC, 'c'), (KeyV, 'v'), (KeyB, 'b'),
    (KeyN, 'n'), (KeyM, 'm'), (Comma, ','), (Period, '.'), (Slash, '/'),
];

/// It is stored as the keys that differ from a US keyboard's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layout([Option<char>; KEYS.len()]);

impl Default for Layout {
    fn default() -> Self {
        Self::UNKNOWN
    }
}

fn place_of(key: KeyCode) -> Option<usize> {
    KEYS.iter().position(|(known, _)| *known == key)
}

impl Layout {
    pub const UNKNOWN: Self = Self([None; KEYS.len()]);

    /// The layout in use, where the system tells it: X11 and XWayland do.
    pub fn of_system() -> Option<Self> {
        #[cfg(target_os = "linux")]
        return x11::read();
        #[cfg(not(target_os = "linux"))]
        None
    }

    /// As a capital. `None` for a key that is the same on every keyboard.
    pub fn label(&self, key: KeyCode) -> Option<char> {
        let place = place_of(key)?;
        let letter = self.0[place].unwrap_or(KEYS[place].1);
        let mut capital = letter.to_uppercase();
        Some(match letter {
            // Their capitals would be those of other keys.
            'i' if self.0.contains(&Some('ı')) => 'İ',
            'ς' | 'µ' => letter,
            _ if capital.len() > 1 => letter,
            _ => capital.next().unwrap_or(letter),
        })
    }

    /// Keyboards for scripts other than Latin, Greek and Cyrillic carry the US labels too.
    pub fn set(&mut self, key: KeyCode, letter: char) {
        let shows = matches!(letter, '!'..='~' | '¡'..='\u{2ff}' | '\u{370}'..='\u{52f}');
        if let Some(place) = place_of(key) {
            self.0[place] = if shows { letter.to_lowercase().next() } else { Some(KEYS[place].1) };
        }
    }

    /// Like [`Self::set`], by the names that a browser uses, such as `KeyW` and `z`.
    pub fn set_by_name(&mut self, key: &str, text: &str) {
        if let (Some(key), Ok(letter)) = (variant(key.trim()), text.trim().parse()) {
            self.set(key, letter);
        }
    }

    pub fn learn(&mut self, event: &KeyEvent, modifiers: ModifiersState) {
        if let (PhysicalKey::Code(key), Some(Key::Character(text))) =
            (event.physical_key, unmodified(event, modifiers))
            && let Ok(letter) = text.parse()
        {
            self.set(key, letter);
        }
    }

    /// Takes over what `newer` knows.
    pub fn update(&mut self, newer: Self) {
        for ((known, newer), (_, usual)) in self.0.iter_mut().zip(newer.0).zip(KEYS) {
            *known = newer.or(*known).filter(|letter| *letter != usual);
        }
    }
}

#[cfg(not(target_arch = "wasm32"))]
fn unmodified(event: &KeyEvent, _: ModifiersState) -> Option<Key> {
    use winit::platform::modifier_supplement::KeyEventExtModifierSupplement;
    Some(event.key_without_modifiers())
}

#[cfg(target_arch = "wasm32")]
fn unmodified(event: &KeyEvent, modifiers: ModifiersState) -> Option<Key> {
    modifiers.is_empty().then(|| event.logical_key.clone())
}

impl Serialize for Layout {
    fn serialize<S: Serializer>(&self, writer: S) -> Result<S::Ok, S::Error> {
        writer.collect_map(KEYS.iter().zip(self.0).filter_map(|(&(key, _), it)| Some((key, it?))))
    }
}

/// What makes no sense is left out, and will be learnt again.
impl<'de> Deserialize<'de> for Layout {
    fn deserialize<D: Deserializer<'de>>(reader: D) -> Result<Self, D::Error> {
        let mut layout = Self::UNKNOWN;
        for (key, text) in BTreeMap::<String, String>::deserialize(reader)? {
            layout.set_by_name(&key, &text);
        }
        Ok(layout)
    }
}

#[cfg(target_os = "linux")]
mod x11 {
    use winit::platform::scancode::PhysicalKeyExtScancode;
    use x11rb::connection::Connection;
    use x11rb::protocol::xkb::{ConnectionExt as _, ID};
    use x11rb::protocol::xproto::ConnectionExt as _;
    use xkeysym::Keysym;

    use super::{KEYS, Layout};

    /// X numbers its keys from this far above the kernel's.
    const KEYCODE_OFFSET: usize = 8;

    pub fn read() -> Option<Layout> {
        let (server, _) = x11rb::connect(None).ok()?;
        server.xkb_use_extension(1, 0).ok()?.reply().ok()?;
        let state = server.xkb_get_state(ID::USE_CORE_KBD.into()).ok()?.reply().ok()?;
        // The plain map has two symbols for each of the first two layouts, and no order after them.
        let column = Some(2 * usize::from(u8::from(state.group))).filter(|column| *column <= 2)?;
        let (first, last) = (server.setup().min_keycode, server.setup().max_keycode);
        let map = server.get_keyboard_mapping(first, last - first + 1).ok()?.reply().ok()?;
        let mut layout = Layout::UNKNOWN;
        for (key, _) in KEYS {
            let row = (key.to_scancode()? as usize + KEYCODE_OFFSET).checked_sub(first.into())?;
            let symbol = map.keysyms.get(row * usize::from(map.keysyms_per_keycode) + column)?;
            layout.set(key, letter_of(Keysym::new(*symbol)).unwrap_or(' '));
        }
        Some(layout)
    }

    fn letter_of(symbol: Keysym) -> Option<char> {
        match symbol {
            Keysym::dead_acute => Some('´'),
            Keysym::dead_circumflex => Some('^'),
            Keysym::dead_diaeresis => Some('¨'),
            Keysym::dead_grave => Some('`'),
            Keysym::dead_tilde => Some('~'),
            _ => symbol.key_char(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn labels_are_capitals_that_tell_keys_apart() {
        let mut layout = Layout::UNKNOWN;
        let typed = [(KeyW, 'ц'), (Minus, 'ß'), (KeyI, 'ı'), (Quote, 'i'), (KeyA, 'ฟ')];
        typed.into_iter().for_each(|(key, letter)| layout.set(key, letter));
        assert_eq!(typed.map(|(key, _)| layout.label(key).unwrap()), ['Ц', 'ß', 'I', 'İ', 'A']);
        assert_eq!((layout.label(KeyS), layout.label(Space)), (Some('S'), None));
    }

    #[test]
    fn only_what_differs_from_a_us_keyboard_is_stored() {
        let mut stored: Layout = serde_json::from_str(r#"{"keyw": "Z", "KeyA": "q"}"#).unwrap();
        let mut pressed = Layout::UNKNOWN;
        pressed.set(KeyA, 'a');
        stored.update(pressed);
        assert_eq!(serde_json::to_string(&stored).unwrap(), r#"{"KeyW":"z"}"#);
    }
}
