//! The plain types that a key can hold.

use std::fmt::Display;
use std::ops::RangeInclusive;

use serde_json::{Value as Schema, json};

use super::{Cursor, Definitions, Json, Value};
use crate::problem::harmless_char;

fn read_number<T: Display + PartialOrd>(
    cursor: Cursor,
    wanted: &str,
    range: &RangeInclusive<T>,
    convert: impl FnOnce(f64) -> Option<T>,
) -> Option<T> {
    if !matches!(cursor.node.json, Json::Number(_)) {
        return cursor.wrong_type(wanted);
    }
    let number = cursor.as_number().and_then(convert).filter(|number| range.contains(number));
    let (low, high) = (range.start(), range.end());
    number.or_else(|| cursor.refuse(&format!("must be {wanted} from {low} to {high}")))
}

fn whole<T: TryFrom<i64>>(number: f64) -> Option<T> {
    (number.fract() == 0.0).then(|| (number as i64).try_into().ok())?
}

macro_rules! numbers {
    ($($type:ty: $wanted:literal, $schema_type:literal, $convert:expr;)*) => {$(
        impl Value for $type {
            type Rule = RangeInclusive<$type>;

            fn read(cursor: Cursor, range: &Self::Rule) -> Option<Self> {
                read_number(cursor, $wanted, range, $convert)
            }

            fn write(self, _: &Self::Rule) -> Json {
                Json::Number(self.to_string())
            }

            fn schema(range: &Self::Rule, _: &mut Definitions) -> Schema {
                // By way of text, so that 0.1 does not become 0.10000000149.
                let [low, high] =
                    [range.start(), range.end()].map(|end| end.to_string().parse::<Schema>().ok());
                json!({ "type": $schema_type, "minimum": low, "maximum": high })
            }
        }
    )*};
}

numbers! {
    f32: "a number", "number", |number| Some(number as f32);
    u16: "a whole number", "integer", whole;
    u32: "a whole number", "integer", whole;
    i32: "a whole number", "integer", whole;
}

impl Value for bool {
    type Rule = ();

    fn read(cursor: Cursor, (): &()) -> Option<Self> {
        let Json::Bool(flag) = cursor.node.json else { return cursor.wrong_type("true or false") };
        Some(flag)
    }

    fn write(self, (): &()) -> Json {
        Json::Bool(self)
    }

    fn schema((): &(), _: &mut Definitions) -> Schema {
        json!({ "type": "boolean", "default": false })
    }
}

/// A string is always read without the blanks round it.
pub enum StringRule {
    /// At most this many characters. Of the control characters, only line breaks are kept.
    Text(usize),
    /// The name of a thing of this kind, such as `texture`. It is looked up after reading.
    NameOf(&'static str),
    Word,
}

impl Value for String {
    type Rule = StringRule;

    fn read(cursor: Cursor, rule: &StringRule) -> Option<Self> {
        let text = cursor.word()?;
        let &StringRule::Text(limit) = rule else { return Some(text.to_owned()) };
        let length = text.chars().count();
        if length > limit {
            return cursor.refuse(&format!("has {length} characters; the limit is {limit}"));
        }
        let kept = text.chars().filter(|&character| character != '\r');
        Some(kept.map(|c| if c == '\n' { c } else { harmless_char(c) }).collect())
    }

    fn write(self, _: &StringRule) -> Json {
        Json::String(self)
    }

    fn schema(rule: &StringRule, definitions: &mut Definitions) -> Schema {
        let string = json!({ "type": "string" });
        match rule {
            StringRule::Text(limit) => json!({ "type": "string", "maxLength": limit }),
            StringRule::NameOf(kind) => definitions.define(&format!("{kind}_name"), string),
            StringRule::Word => string,
        }
    }

    fn text_keys(rule: &StringRule) -> Vec<String> {
        Vec::from_iter(matches!(rule, StringRule::Text(_)).then(String::new))
    }
}

/// Lets a key hold an enum, written as one of a few words. Messages call such a word a `$kind`.
macro_rules! choices {
    ($type:ty, $kind:literal, { $($word:literal => $variant:ident),* $(,)? }) => {
        impl $crate::typed_json::Value for $type {
            type Rule = ();

            fn read(cursor: $crate::typed_json::Cursor, (): &()) -> Option<Self> {
                let word = cursor.word()?;
                $(if word.eq_ignore_ascii_case($word) {
                    return Some(Self::$variant);
                })*
                let known = [$($word),*].into_iter();
                cursor.place().unknown($crate::problem::Severity::Error, $kind, word, known);
                None
            }

            fn write(self, (): &()) -> $crate::typed_json::Json {
                $crate::typed_json::Json::String(match self { $(Self::$variant => $word),* }.into())
            }

            fn schema((): &(), _: &mut $crate::typed_json::Definitions) -> serde_json::Value {
                serde_json::json!({ "enum": [$($word),*] })
            }
        }
    };
}
pub(crate) use choices;

/// Anything at all, for a key that is accepted and not used.
impl Value for Json {
    type Rule = ();

    fn read(cursor: Cursor, (): &()) -> Option<Self> {
        Some(cursor.node.json.clone())
    }

    fn write(self, (): &()) -> Json {
        self
    }

    fn schema((): &(), _: &mut Definitions) -> Schema {
        json!({})
    }
}

/// The version of a file's format. There is only one so far.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Version;

impl Version {
    const NEWEST: u32 = 1;

    /// Reports a version that is newer than the game's, and says whether it is.
    pub(super) fn refuse_newer(cursor: Cursor) -> bool {
        let version = cursor.as_number().and_then(whole::<u32>).unwrap_or(0);
        if version > Self::NEWEST {
            let message =
                format!("this file is version {version}, and the game reads {}", Self::NEWEST);
            cursor.place().error_with(message, "it needs a newer karakale");
        }
        version > Self::NEWEST
    }
}

impl Value for Version {
    type Rule = ();

    fn read(cursor: Cursor, (): &()) -> Option<Self> {
        u32::read(cursor, &(1..=u32::MAX)).map(|_| Self)
    }

    fn write(self, (): &()) -> Json {
        Json::Number(Self::NEWEST.to_string())
    }

    fn schema((): &(), _: &mut Definitions) -> Schema {
        json!({ "const": Self::NEWEST })
    }
}

/// Exactly `N` numbers.
pub fn read_numbers<const N: usize>(
    cursor: Cursor,
    range: &RangeInclusive<f32>,
) -> Option<[f32; N]> {
    let Json::List(items) = &cursor.node.json else {
        return cursor.wrong_type(&format!("a list of {N} numbers"));
    };
    if items.len() != N {
        return cursor.refuse(&format!("must have {N} numbers, not {}", items.len()));
    }
    let numbers: Vec<_> = items.iter().filter_map(|it| f32::read(cursor.item(it), range)).collect();
    numbers.try_into().ok()
}

pub fn write_numbers(numbers: &[f32]) -> Json {
    Json::List(numbers.iter().map(|number| Json::Number(number.to_string()).into()).collect())
}

pub fn numbers_schema(count: usize, item: &Schema) -> Schema {
    json!({ "type": "array", "minItems": count, "maxItems": count, "items": item })
}
