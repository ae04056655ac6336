//! Keys and types of value that more than one kind of file has.

use std::ops::RangeInclusive;

use serde_json::{Value as Schema, json};

use crate::config::{Color, Falloff, Key, NearFar};
use crate::level::Goal;
use crate::limits::{MAX_NAME, MAX_PAGE};
use crate::typed_json::StringRule::Text;
use crate::typed_json::{
    Cursor, Definitions, Field, Json, Value, Version, choices, documents, numbers_schema,
    read_numbers, write_numbers,
};

/// The width or height of a frame, or of the thing in it, in cells.
pub(super) const SIZE: RangeInclusive<f32> = 0.01..=8.0;
/// One channel of a light.
pub(super) const BRIGHTNESS: RangeInclusive<f32> = 0.0..=4.0;

documents! {
    /// The keys that any JSON file may have.
    pub struct HeaderDoc {
        /// The version of the format.
        version: Field<Version>;
        /// Where editors find this file's schema.
        schema: Field<Json>, named("$schema");
    }

    /// A page for players to read.
    pub struct PageDoc {
        title: Field<String> [Text(MAX_NAME)];
        text: Field<String> [Text(MAX_PAGE)], required;
    }
}

choices!(Falloff, "falloff", { "linear" => Linear, "exponential" => Exponential });
choices!(Key, "key", { "gold" => Gold, "silver" => Silver, "bronze" => Bronze });
choices!(Goal, "objective", { "kill_all" => KillAll, "kill_targets" => KillTargets });

/// `[red, green, blue]`, or `"#rrggbb"`.
impl Value for Color {
    type Rule = RangeInclusive<f32>;

    fn read(cursor: Cursor, range: &Self::Rule) -> Option<Self> {
        let Json::String(text) = &cursor.node.json else { return read_numbers(cursor, range) };
        let digits = text.trim().strip_prefix('#').unwrap_or_default();
        let bytes = data_encoding::HEXLOWER_PERMISSIVE.decode(digits.as_bytes());
        let Ok(&[red, green, blue]) = bytes.as_deref() else {
            cursor.place().error("a colour must be like \"#ff9933\" or [1, 0.6, 0.2]");
            return None;
        };
        Some([red, green, blue].map(|channel| f32::from(channel) / 255.0))
    }

    fn write(self, _: &Self::Rule) -> Json {
        write_numbers(&self)
    }

    fn schema(range: &Self::Rule, definitions: &mut Definitions) -> Schema {
        let channels = numbers_schema(3, &f32::schema(range, definitions));
        json!({ "anyOf": [channels, { "type": "string", "pattern": "^#[0-9a-fA-F]{6}$" }] })
    }
}

/// `[near, far]`, or one number for both.
impl Value for NearFar {
    type Rule = RangeInclusive<f32>;

    fn read(cursor: Cursor, range: &Self::Rule) -> Option<Self> {
        let [near, far] = match cursor.node.json {
            Json::List(_) => read_numbers(cursor, range)?,
            _ => [f32::read(cursor, range)?; 2],
        };
        Some(Self { near, far })
    }

    fn write(self, range: &Self::Rule) -> Json {
        let Self { near, far } = self;
        if near == far { near.write(range) } else { write_numbers(&[near, far]) }
    }

    fn schema(range: &Self::Rule, definitions: &mut Definitions) -> Schema {
        let number = f32::schema(range, definitions);
        json!({ "anyOf": [numbers_schema(2, &number), number] })
    }
}
