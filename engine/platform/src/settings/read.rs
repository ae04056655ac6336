//! From a parsed file to a program's settings, value by value.

use jsonc_parser::cst::{CstObject, CstObjectProp};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use tilecast_text::closest;

use super::{Object, to_object};

/// Any file may have these.
const COMMON_KEYS: [&str; 2] = ["version", "$schema"];
/// A message quotes this many characters of a key or a value.
const QUOTED_LETTERS: usize = 40;

/// A property's name as it is compared.
pub fn key_of(property: &CstObjectProp) -> String {
    property.decoded_name().unwrap_or_default().trim().to_lowercase()
}

/// Also gives the values that were used.
pub fn settings<T: Serialize + DeserializeOwned + Default>(
    root: Option<CstObject>,
    version: u64,
    mistakes: &mut Vec<String>,
) -> (T, Object) {
    let mut values = root.map(|root| values_in(&root, &[], mistakes)).unwrap_or_default();
    let defaults = to_object(&T::default()).unwrap_or_default();
    drop_bad_values::<T>(&mut values, &[], Some(&defaults), mistakes);
    let settings = T::deserialize(&values).unwrap_or_else(|error| {
        mistakes.push(format!("everything, because of this: {error}"));
        T::default()
    });
    // A newer program's keys are no mistake.
    if values.get("version").and_then(Value::as_u64) <= Some(version) {
        values.retain(|key, _| !COMMON_KEYS.contains(&key.as_str()));
        drop_unknown_keys(&mut values, &[], &to_object(&settings).unwrap_or_default(), mistakes);
    }
    (settings, values)
}

/// `null` counts as no value.
fn values_in(object: &CstObject, path: &[&str], mistakes: &mut Vec<String>) -> Object {
    let mut values = Object::new();
    for property in object.properties() {
        let key = key_of(&property);
        let path = [path, &[&key]].concat();
        let value = match property.object_value() {
            Some(inner) => Some(values_in(&inner, &path, mistakes).into()),
            None => property.value().and_then(|value| value.to_serde_value()).map(without_point),
        };
        if let Some(value) = value.filter(|value| !value.is_null())
            && values.insert(key.clone(), value).is_some()
        {
            mistakes.push(format!("the first {}, which is set twice", named(&path)));
        }
    }
    values
}

/// So that 8.0 will do where a whole number is wanted.
fn without_point(value: Value) -> Value {
    let whole = value.as_f64().filter(|it| value.is_f64() && *it == (*it as i64) as f64);
    whole.map_or(value, |number| (number as i64).into())
}

/// Tries each value in a file of its own, so that a bad one takes no other with it.
fn drop_bad_values<T: DeserializeOwned>(
    values: &mut Object,
    path: &[&str],
    defaults: Option<&Object>,
    mistakes: &mut Vec<String>,
) {
    values.retain(|key, value| {
        let (path, default) = ([path, &[key]].concat(), defaults.and_then(|it| it.get(key)));
        if let Value::Object(inner) = value
            && fits::<T>(&path, Object::new().into())
        {
            drop_bad_values::<T>(inner, &path, default.and_then(Value::as_object), mistakes);
            return true;
        }
        let mistake = if value.as_str().is_some_and(|it| it.contains(char::REPLACEMENT_CHARACTER)) {
            "is not UTF-8 text".to_owned()
        } else if fits::<T>(&path, value.clone()) {
            return true;
        } else {
            let (found, is) = (cut(&value.to_string()), kind_of(value));
            match default.and_then(kind_of).filter(|wanted| Some(*wanted) != is) {
                Some(wanted) => format!("must be {wanted}, not {found}"),
                None => format!("cannot be {found}"),
            }
        };
        mistakes.push(format!("{} {mistake}", named(&path)));
        false
    });
}

fn fits<T: DeserializeOwned>(path: &[&str], value: Value) -> bool {
    let within = |value, key: &&str| Object::from_iter([((*key).to_owned(), value)]).into();
    T::deserialize(path.iter().rfold(value, within)).is_ok()
}

/// A key is known if the settings, once they are read, have it.
fn drop_unknown_keys(
    values: &mut Object,
    path: &[&str],
    known: &Object,
    mistakes: &mut Vec<String>,
) {
    values.retain(|key, value| {
        let path = [path, &[key]].concat();
        let in_any_case = || known.iter().find(|(it, _)| it.eq_ignore_ascii_case(key));
        let Some(read) = known.get(key).or_else(|| Some(in_any_case()?.1)) else {
            let meant = closest(key, known.keys().map(String::as_str));
            let help = meant.map(|it| format!(" (did you mean \"{it}\"?)")).unwrap_or_default();
            mistakes.push(format!("{} is unknown{help}", named(&path)));
            return false;
        };
        if let (Value::Object(inner), Value::Object(known)) = (value, read) {
            drop_unknown_keys(inner, &path, known, mistakes);
        }
        true
    });
}

fn kind_of(value: &Value) -> Option<&'static str> {
    match value {
        Value::Null => None,
        Value::Bool(_) => Some("true or false"),
        Value::Number(_) => Some("a number"),
        Value::String(_) => Some("text in quotes"),
        Value::Array(_) => Some("a list"),
        Value::Object(_) => Some("an object"),
    }
}

fn named(path: &[&str]) -> String {
    format!("{:?}", cut(&path.join(".")))
}

fn cut(text: &str) -> String {
    match text.char_indices().nth(QUOTED_LETTERS) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}
