//! Untyped JSON in which every value knows where it was written. A file is parsed into this, and
//! Tiled's importer builds it from a map's properties.

use std::ops::Range;

use jsonc_parser::ast::Value;
use jsonc_parser::common::Ranged;
use jsonc_parser::errors::ParseError;
use jsonc_parser::{CollectOptions, ParseOptions, parse_to_ast};

use crate::diagnostics::Span;

#[derive(Clone, Debug, PartialEq)]
pub enum Json {
    Null,
    Bool(bool),
    /// As it was written.
    Number(String),
    String(String),
    List(Vec<Node>),
    /// In the order written, repeated keys included.
    Object(Vec<Property>),
}

#[derive(Clone, Debug)]
pub struct Node {
    pub json: Json,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct Property {
    pub name: String,
    pub name_span: Span,
    pub value: Node,
}

impl Node {
    /// `None` if the text holds no value. `locate` makes a span of a range of its bytes.
    pub(crate) fn parse(
        text: &str,
        locate: &dyn Fn(Range<usize>) -> Span,
    ) -> Result<Option<Self>, ParseError> {
        // `2,5` must not pass for two numbers, nor `[1 2]` for a pair.
        let options = ParseOptions { allow_missing_commas: false, ..ParseOptions::default() };
        let parsed = parse_to_ast(text, &CollectOptions::default(), &options)?;
        Ok(parsed.value.map(|value| Self::convert(value, locate)))
    }

    pub(super) fn is_null(&self) -> bool {
        matches!(self.json, Json::Null)
    }

    fn convert(value: Value, locate: &dyn Fn(Range<usize>) -> Span) -> Self {
        let span = locate(value.start()..value.end());
        let json = match value {
            Value::NullKeyword(_) => Json::Null,
            Value::BooleanLit(flag) => Json::Bool(flag.value),
            Value::NumberLit(number) => Json::Number(number.value.to_owned()),
            Value::StringLit(text) => Json::String(text.value.into_owned()),
            Value::Array(list) => {
                Json::List(list.elements.into_iter().map(|it| Self::convert(it, locate)).collect())
            }
            Value::Object(object) => {
                let properties = object.properties.into_iter().map(|property| Property {
                    name_span: locate(property.name.start()..property.name.end()),
                    name: property.name.into_string(),
                    value: Self::convert(property.value, locate),
                });
                Json::Object(properties.collect())
            }
        };
        Self { json, span }
    }
}

impl From<Json> for Node {
    fn from(json: Json) -> Self {
        Self { json, span: Span::default() }
    }
}

impl Property {
    pub(crate) fn new(name: &str, value: Node) -> Self {
        Self { name: name.to_owned(), name_span: value.span, value }
    }

    /// Whether this is a comment in the form of a key.
    pub(crate) fn is_remark(&self) -> bool {
        self.name.starts_with(['_', '/']) || self.name.eq_ignore_ascii_case("comment")
    }
}

// As with a `Field`, where a value was written does not count.
impl PartialEq for Node {
    fn eq(&self, other: &Self) -> bool {
        self.json == other.json
    }
}

impl PartialEq for Property {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name && self.value == other.value
    }
}
