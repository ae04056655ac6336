//! Holds the schemas to the reader: at each place that a schema describes, the reader is given
//! something wrong, and what it says that it wants must be what the schema says.

use std::collections::BTreeSet;
use std::fs;
use std::sync::LazyLock;

use karakale::modding::Format;
use karakale_content::{Files, load};
use serde_json::{Map, Value, json};

/// The original game's keys, which the reader takes and no editor should offer.
const ORIGINAL_KEYS: &str = "x y theta dx dy intel player_config config_enemy config_dynamic \
    t_speed r_speed ammo attack_speed attack_rate reload_speed texture clips box_share width \
    burst_width";

static SCHEMAS: LazyLock<[Value; 2]> = LazyLock::new(|| {
    let content = load(&Files::builtin()).unwrap().content;
    [Format::Config, Format::Level].map(|it| serde_json::from_str(&it.schema(&content)).unwrap())
});

/// Every word in quotes in the reader's source, which takes in every key that it could ask for.
static WORDS: LazyLock<Vec<String>> = LazyLock::new(|| {
    let folder = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../content/src/read")).unwrap();
    let source: String =
        folder.map(|file| fs::read_to_string(file.unwrap().path()).unwrap()).collect();
    let is_key = |word: &&str| {
        word.starts_with(char::is_lowercase)
            && word.chars().all(|it| it.is_lowercase() || it == '_')
    };
    let is_ours =
        |word: &&str| *word != "comment" && ORIGINAL_KEYS.split(' ').all(|it| it != *word);
    let words: BTreeSet<_> = source.split('"').filter(is_key).filter(is_ours).collect();
    words.into_iter().map(str::to_owned).collect()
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

/// A place in a file. Whatever is put there has line 2 to itself.
#[derive(Clone)]
struct Spot {
    format: Format,
    before: String,
    after: String,
}

impl Spot {
    fn inside(&self, before: &str, after: &str) -> Self {
        let (before, after) =
            (format!("{}{before}", self.before), format!("{after}{}", self.after));
        Self { format: self.format, before, after }
    }

    /// What the reader says of `value`, put here.
    fn complaints(&self, value: &Value) -> String {
        let path = ["config.json", "levels/a.json"][self.format as usize];
        let mut files = Files::default();
        files.insert("base/config.json", r#"{"player": {}, "weapons": [], "difficulties": []}"#);
        files.insert("config.json", r#"{"enemies": {"e": {}}}"#);
        files.insert("levels/a.json", "{}");
        files.insert(path, format!("{}\n{value}\n{}", self.before, self.after));
        let problems = load(&files).unwrap_err().problems;
        let here = problems.iter().filter(|problem| problem.file == path && problem.line == 2);
        here.map(|problem| format!("{problem}\n")).collect()
    }

    #[track_caller]
    fn expect(&self, value: Value, wanted: &str) {
        let said = self.complaints(&value);
        assert!(said.contains(wanted), "at {}: expected {wanted:?}, found {said:?}", self.before);
    }

    fn compare(&self, schema: &'static Value) {
        let schema = resolve(self.format, schema);
        let limit = |keyword: &str| schema[keyword].as_u64().map(|limit| limit as usize);
        let range = |of: &Value| format!("from {} to {}\n", of["minimum"], of["maximum"]);
        let over = |limit| format!("the limit is {limit}\n");
        match schema["type"].as_str() {
            Some("number") => self.expect(json!(1e9), &format!("a number {}", range(schema))),
            Some("integer") => self.expect(json!(0.5), &format!("whole number {}", range(schema))),
            Some("boolean") => self.expect(json!(1), "must be true or false"),
            Some("string") if schema["pattern"].is_string() => self.expect(json!("?"), "#ff9933"),
            Some("string") => match limit("maxLength") {
                Some(limit) => self.expect(json!("a".repeat(limit + 1)), &over(limit)),
                None => self.expect(json!(1), "must be text"),
            },
            Some("array") if schema["minItems"].is_number() => {
                self.expect(json!(vec![1e9; limit("minItems").unwrap()]), &range(&schema["items"]));
            }
            Some("array") => {
                let limit = limit("maxItems").unwrap();
                self.expect(json!(vec![1; limit + 1]), &over(limit));
                self.inside("[", "]").compare(&schema["items"]);
            }
            Some("object") if schema["properties"].is_object() => self.compare_object(schema),
            Some("object") => {
                let limit = limit("maxProperties").unwrap();
                let entries = (0..=limit).map(|key| (key.to_string(), json!({})));
                self.expect(Value::Object(entries.collect()), &over(limit));
                self.inside("{\"e\":", "}").compare(&schema["additionalProperties"]);
            }
            _ if schema["enum"].is_array() => {
                self.expect(json!("?"), &format!("are {})", words(&schema["enum"]).join(", ")));
            }
            _ => schema["anyOf"].as_array().unwrap().iter().for_each(|it| self.compare(it)),
        }
    }

    fn compare_object(&self, schema: &'static Value) {
        let properties = schema["properties"].as_object().unwrap();
        // Without these, the reader would not look at some of the other keys.
        let seeds = |keys: &[&str]| -> Map<_, _> {
            let keys = keys.iter().filter(|key| properties.contains_key(**key));
            keys.map(|key| (key.to_string(), json!("e"))).collect()
        };

        let said = self.complaints(&Value::Object(seeds(&["name"])));
        for key in properties.keys().filter(|key| !["name", "position"].contains(&key.as_str())) {
            let is_required = words(&schema["required"]).contains(&key.as_str());
            let is_needed = said.contains(&format!("needs `{key}`\n"));
            assert_eq!(is_required, is_needed, "at {}: is `{key}` required?", self.before);
        }

        let mut known = BTreeSet::new();
        // Few enough that none of the problems is hidden.
        for (words, filler) in WORDS.chunks(120).flat_map(|it| [(it, json!(null)), (it, json!(1))])
        {
            let mut object: Map<_, _> =
                words.iter().map(|it| (it.clone(), filler.clone())).collect();
            object.extend(seeds(&["name"]));
            let said = self.complaints(&Value::Object(object));
            known.extend(words.iter().filter(|it| !said.contains(&format!("`{it}` is not a key"))));
        }
        // The original has these two in more places than we use them.
        known.retain(|key| properties.contains_key(*key) || !["name", "height"].contains(&&***key));
        let described: BTreeSet<_> = properties.keys().filter(|key| *key != "$schema").collect();
        assert_eq!(described, known, "at {}", self.before);

        for (key, rule) in
            properties.iter().filter(|(key, _)| !["$schema", "version"].contains(&&***key))
        {
            let mut others = seeds(&["name", "type", "enemy"]);
            others.remove(key);
            if key == "facing" && properties.contains_key("position") {
                others.insert("row".to_owned(), json!(1));
            }
            let others: String =
                others.iter().map(|(key, seed)| format!("{key:?}:{seed},")).collect();
            self.inside(&format!("{{{others}{key:?}:"), "}").compare(rule);
        }
    }
}

#[test]
fn the_schemas_have_the_readers_keys_types_ranges_and_limits() {
    for format in [Format::Config, Format::Level] {
        Spot { format, before: String::new(), after: String::new() }
            .compare(&SCHEMAS[format as usize]);
    }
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
        r#"{"map": "a", "legend": {"a": {"door": "bronze"}}}"#,
        r#"{"map": "a", "props": [{"type": "crate", "row": 1}]}"#,
    ] {
        assert!(!passes(Format::Level, mistake.as_bytes()), "{mistake}");
    }
}

#[test]
fn every_kind_of_name_comes_with_examples() {
    let definitions = SCHEMAS.iter().flat_map(|schema| schema["$defs"].as_object().unwrap());
    for (kind, definition) in definitions.filter(|(kind, _)| kind.ends_with("_name")) {
        assert!(!list(&definition["examples"]).is_empty(), "{kind}");
    }
    assert!(words(&SCHEMAS[1]["$defs"]["enemy_name"]["examples"]).contains(&"guard"));
}
