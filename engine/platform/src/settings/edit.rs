//! Changing values in a parsed file, and leaving the rest of its text as it is.

use jsonc_parser::cst::{CstInputValue, CstObject, CstObjectProp};
use serde_json::Value;

use super::Object;
use super::read::key_of;

/// Does to `file` what turned `before` into `after`.
pub fn apply_changes(file: &CstObject, before: &Object, after: &Object) {
    for key in before.keys().filter(|key| !after.contains_key(*key)) {
        while let Some(property) = find(file, key) {
            property.remove();
        }
    }
    for (key, value) in after.iter().filter(|(key, value)| before.get(*key) != Some(value)) {
        let Value::Object(after) = value else {
            set(file, key, value);
            continue;
        };
        let property = find(file, key).unwrap_or_else(|| file.append(key, CstInputValue::Null));
        let before = before.get(key).and_then(Value::as_object).cloned().unwrap_or_default();
        apply_changes(&property.object_value_or_set(), &before, after);
    }
}

pub fn version_in(file: &CstObject) -> Option<u64> {
    find(file, "version")?.value()?.to_serde_value()?.as_u64()
}

pub fn raise_version(file: &CstObject, version: u64) {
    if version_in(file) < Some(version) {
        set(file, "version", &version.into());
    }
}

/// The last of that name, which is the one that counts.
fn find(object: &CstObject, key: &str) -> Option<CstObjectProp> {
    let key = key.to_lowercase();
    object.properties().into_iter().rfind(|property| key_of(property) == key)
}

fn set(object: &CstObject, key: &str, value: &Value) {
    match find(object, key) {
        Some(property) => property.set_value(input(value)),
        None => drop(object.append(key, input(value))),
    }
}

fn input(value: &Value) -> CstInputValue {
    match value {
        Value::Null => CstInputValue::Null,
        Value::Bool(truth) => CstInputValue::Bool(*truth),
        Value::Number(number) => CstInputValue::Number(number.to_string()),
        Value::String(text) => CstInputValue::String(text.clone()),
        Value::Array(items) => CstInputValue::Array(items.iter().map(input).collect()),
        Value::Object(entries) => {
            let entries = entries.iter().map(|(key, value)| (key.clone(), input(value)));
            CstInputValue::Object(entries.collect())
        }
    }
}
