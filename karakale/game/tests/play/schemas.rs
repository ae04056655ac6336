//! The schemas accept what the game accepts, and show an editor the usual mistakes.

use std::sync::LazyLock;

use karakale::modding::Format;
use karakale_content::{Files, load};
use serde_json::{Value, json};

static SCHEMAS: LazyLock<[Value; 2]> = LazyLock::new(|| {
    let content = load(&Files::builtin()).unwrap().content;
    [Format::Config, Format::Level].map(|it| serde_json::from_str(&it.schema(&content)).unwrap())
});

fn resolve(format: Format, schema: &'static Value) -> &'static Value {
    let target = |path: &str| SCHEMAS[format as usize].pointer(&path[1..]).unwrap();
    schema["$ref"].as_str().map_or(schema, target)
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], |list| list)
}

fn words(value: &Value) -> Vec<&str> {
    list(value).iter().filter_map(Value::as_str).collect()
}

/// Knows only the keywords that our schemas use, and panics at any other.
fn holds(format: Format, schema: &'static Value, value: &Value) -> bool {
    let members = || value.as_object().into_iter().flatten();
    let size =
        value.as_str().map_or(list(value).len() + members().count(), |it| it.chars().count());
    let (size, number) = (Some(size as f64), value.as_f64());
    schema.as_object().unwrap().iter().all(|(keyword, rule)| match &**keyword {
        "$ref" => holds(format, resolve(format, schema), value),
        "anyOf" => list(rule).iter().any(|branch| holds(format, branch, value)),
        "allOf" => list(rule).iter().all(|branch| holds(format, branch, value)),
        "const" => value == rule,
        "enum" => list(rule).contains(value),
        "type" => match rule.as_str().unwrap() {
            "object" => value.is_object(),
            "array" => value.is_array(),
            "string" => value.is_string(),
            "boolean" => value.is_boolean(),
            "integer" => value.is_i64(),
            _ => value.is_number(),
        },
        "minimum" => number >= rule.as_f64(),
        "maximum" => number <= rule.as_f64(),
        "minItems" | "minLength" => size >= rule.as_f64(),
        "maxItems" | "maxLength" | "maxProperties" => size <= rule.as_f64(),
        "pattern" if rule == "^#[0-9a-fA-F]{6}$" => {
            let digits = value.as_str().and_then(|text| text.strip_prefix('#')).unwrap_or_default();
            digits.len() == 6 && digits.bytes().all(|digit| digit.is_ascii_hexdigit())
        }
        "items" => list(value).iter().all(|item| holds(format, rule, item)),
        "required" => words(rule).iter().all(|key| value.get(key).is_some()),
        "propertyNames" => members().all(|(key, _)| holds(format, rule, &json!(key))),
        "properties" => members()
            .all(|(key, member)| rule.get(key).is_none_or(|rule| holds(format, rule, member))),
        "additionalProperties" if rule == false => members().all(|(key, _)| {
            schema["properties"].get(key).is_some()
                || key.starts_with(['_', '/'])
                || key == "comment"
        }),
        "additionalProperties" => members().all(|(_, member)| holds(format, rule, member)),
        "patternProperties" => *rule == json!({"^([_/]|comment$)": {}}),
        "$schema" | "$defs" | "title" | "description" | "default" | "examples" => true,
        "allowComments" | "allowTrailingCommas" => true,
        other => panic!("the keyword {other} is new to this test"),
    })
}

pub fn passes(format: Format, text: &[u8]) -> bool {
    holds(format, &SCHEMAS[format as usize], &serde_json::from_slice(text).unwrap())
}

#[test]
fn the_builtin_content_passes_the_schemas_and_mistakes_do_not() {
    let files = Files::builtin();
    assert!(passes(Format::Config, files.get("config.json").unwrap()));
    let levels: Vec<_> = files.paths().filter(|path| path.starts_with("levels/")).collect();
    assert!(!levels.is_empty());
    for path in levels {
        assert!(passes(Format::Level, files.get(path).unwrap()), "{path}");
    }
    for mistake in [
        r#"{}"#,
        r#"{"map": "a", "flor": "dirt"}"#,
        r#"{"map": "a", "ambient": [1, 1, 5]}"#,
        r#"{"map": "a", "legend": {"ab": {}}}"#,
        r#"{"map": "a", "legend": {"a": {"door": "copper"}}}"#,
        r#"{"map": "a", "props": [{"type": "crate", "row": 1}]}"#,
    ] {
        assert!(!passes(Format::Level, mistake.as_bytes()), "{mistake}");
    }
    let weapon = |keys| {
        format!(
            r#"{{"weapons": [{{"name": "a", "damage": 1, "range": 1, "shot_seconds": 1, {keys}}}]}}"#
        )
    };
    assert!(passes(Format::Config, weapon(r#""magazine": 0"#).as_bytes()));
    for mistake in [
        &weapon(r#""magazine": 1, "ammunition": "bullets""#),
        &weapon(r#""magazine": 0, "pellets": 1.5"#),
        r#"{"pickups": {"a": {"label": "A"}}}"#,
        r#"{"player": {"t_speed": 1}}"#,
        r#"{"player": {"speed": 1, "width": 1}}"#,
        r#"{"version": 2}"#,
    ] {
        assert!(!passes(Format::Config, mistake.as_bytes()), "{mistake}");
    }
}

#[test]
fn a_key_comes_with_its_description_range_and_default() {
    let expected = json!({
        "description": "The radius of its body, in cells.",
        "type": "number", "minimum": 0.1, "maximum": 0.45, "default": 0.22,
    });
    assert_eq!(SCHEMAS[0]["$defs"]["Enemy"]["properties"]["radius"], expected);
}

#[test]
fn every_kind_of_name_comes_with_examples() {
    let definitions = SCHEMAS.iter().flat_map(|schema| schema["$defs"].as_object().unwrap());
    for (kind, definition) in definitions.filter(|(kind, _)| kind.ends_with("_name")) {
        assert!(!list(&definition["examples"]).is_empty(), "{kind}");
    }
    assert!(words(&SCHEMAS[1]["$defs"]["enemy_name"]["examples"]).contains(&"guard"));
}
