//! Writes documents as JSON that is tidy enough to edit by hand.

use super::{Document, Field, Json, Key, Property, Value, Visitor};

/// A list or an object stays on one line if that is no longer than this, in bytes.
const LINE_WIDTH: usize = 100;
/// Deeper values always stay on one line, so that indentation cannot multiply a file's size.
const MAX_INDENT: usize = 5;

/// Writes the keys that have a value, in the order of their declaration, and then the other keys.
/// `//` comments and invalid values are not in a document, so they are not written.
pub fn to_json(document: &impl Document) -> String {
    print(&self::document(document.clone()), Some(0), 0) + "\n"
}

pub(super) fn document(mut document: impl Document) -> Json {
    let mut writer = Writer(Vec::new());
    document.visit(&mut writer);
    writer.0.append(document.other_keys());
    Json::Object(writer.0)
}

struct Writer(Vec<Property>);

impl Visitor for Writer {
    fn field<T: Value>(&mut self, key: &Key, rule: &T::Rule, field: &mut Field<T>) {
        if let Some(value) = field.value.take() {
            self.0.push(Property::new(key.name, value.write(rule).into()));
        }
    }
}

pub(super) fn one_line(json: &Json) -> String {
    print(json, None, 0)
}

/// With no `indent`, it is all on one line. `lead` is the width of the key before it.
fn print(json: &Json, indent: Option<usize>, lead: usize) -> String {
    let quote = |text: &str| serde_json::Value::from(text).to_string();
    let (open, close, items): (_, _, Vec<_>) = match json {
        Json::Null => return "null".to_owned(),
        Json::Bool(flag) => return flag.to_string(),
        Json::Number(written) => return written.clone(),
        Json::String(text) => return quote(text),
        Json::List(items) if items.is_empty() => return "[]".to_owned(),
        Json::Object(properties) if properties.is_empty() => return "{}".to_owned(),
        Json::List(items) => ("[", "]", items.iter().map(|it| (String::new(), &it.json)).collect()),
        Json::Object(properties) => {
            let items = properties.iter().map(|it| (quote(&it.name) + ": ", &it.value.json));
            ("{ ", " }", items.collect())
        }
    };
    let print_items = |indent| -> Vec<_> {
        items.iter().map(|(key, json)| key.clone() + &print(json, indent, key.len())).collect()
    };
    let line = format!("{open}{}{close}", print_items(None).join(", "));
    let is_too_long = |indent: usize| indent * 2 + lead + line.len() >= LINE_WIDTH;
    match indent {
        Some(indent) if indent == 0 || (indent < MAX_INDENT && is_too_long(indent)) => {
            let margin = "  ".repeat(indent);
            let lines = print_items(Some(indent + 1)).join(&format!(",\n  {margin}"));
            format!("{}\n  {margin}{lines}\n{margin}{}", open.trim(), close.trim())
        }
        _ => line,
    }
}
