//! What can be pressed, and its name in a settings file.

use std::fmt::{self, Display};
use std::str::FromStr;

use serde::de::{DeserializeOwned, Error, IntoDeserializer, Visitor, value};
use serde::{Deserialize, Deserializer, Serialize};
use winit::event::MouseButton;
use winit::keyboard::KeyCode;

use super::PadButton;

/// Something to press. Keys are named by their place on a US keyboard, whatever is printed on them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Button {
    Key(KeyCode),
    Mouse(MouseButton),
    WheelUp,
    WheelDown,
    Pad(PadButton),
}

impl Button {
    pub fn is_on_pad(self) -> bool {
        matches!(self, Self::Pad(_))
    }
}

impl Display for Button {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Key(key) => write!(f, "{key:?}"),
            Self::Mouse(MouseButton::Other(number)) => write!(f, "Mouse{number}"),
            Self::Mouse(button) => write!(f, "Mouse{button:?}"),
            Self::WheelUp | Self::WheelDown => write!(f, "{self:?}"),
            Self::Pad(button) => write!(f, "Pad{button:?}"),
        }
    }
}

#[derive(Debug, thiserror::Error)]
#[error("{0:?} is no key or button (names look like KeyW, ShiftLeft, MouseRight or PadSouth)")]
pub struct UnknownButton(String);

/// Reads what [`Display`] writes, in any case. A lone letter or digit stands for its key.
impl FromStr for Button {
    type Err = UnknownButton;

    fn from_str(text: &str) -> Result<Self, UnknownButton> {
        let name = text.trim().to_ascii_lowercase();
        let button = if let Some(rest) = name.strip_prefix("mouse") {
            rest.parse().ok().map(MouseButton::Other).or_else(|| variant(rest)).map(Self::Mouse)
        } else if let Some(rest) = name.strip_prefix("pad") {
            variant(rest).map(Self::Pad)
        } else {
            let spellings = ["", "key", "digit"].map(|prefix| format!("{prefix}{name}"));
            spellings.iter().find_map(|name| variant(name)).map(Self::Key).or(variant(&name))
        };
        button.ok_or_else(|| UnknownButton(text.chars().take(40).collect()))
    }
}

/// The variant of `T` that has this name, in any case.
pub(super) fn variant<T: DeserializeOwned>(name: &str) -> Option<T> {
    T::deserialize(AnyCase(name)).ok()
}

/// winit does not list its keys, but their derived reader tells a deserializer all their names.
struct AnyCase<'a>(&'a str);

impl<'de> Deserializer<'de> for AnyCase<'_> {
    type Error = value::Error;

    fn deserialize_any<V: Visitor<'de>>(self, _: V) -> Result<V::Value, Self::Error> {
        Err(Error::custom("not an enum"))
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &'static str,
        names: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Self::Error> {
        match names.iter().find(|name| name.eq_ignore_ascii_case(self.0)) {
            Some(&name) => visitor.visit_enum(name.into_deserializer()),
            None => Err(Error::custom("no such variant")),
        }
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf option unit
        unit_struct newtype_struct seq tuple tuple_struct map struct identifier ignored_any
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_come_back_in_any_case() {
        for button in [
            Button::Key(KeyCode::KeyW),
            Button::Key(KeyCode::PageUp),
            Button::Mouse(MouseButton::Back),
            Button::Mouse(MouseButton::Other(12)),
            Button::WheelDown,
            Button::Pad(PadButton::RightStickLeft),
        ] {
            let shouted = format!(" {button} ").to_uppercase();
            assert_eq!(shouted.parse::<Button>().unwrap(), button);
        }
        assert_eq!("7".parse::<Button>().unwrap(), Button::Key(KeyCode::Digit7));
        for name in ["", "Key", "Pad", "MouseOther", "Ж"] {
            assert!(name.parse::<Button>().is_err(), "{name}");
        }
    }
}
