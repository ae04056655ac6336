//! Tiled's custom properties, as the keys of a level.

use std::sync::LazyLock;

use jsonc_parser::{CollectOptions, CommentCollectionStrategy, ParseOptions, parse_to_ast};

use super::element::Element;
use super::log::Log;
use crate::diagnostics::Span;
use crate::document::{LevelDoc, SymbolDoc, Value};
use crate::limits::{MAX_TILED_PROPERTIES, MAX_TILED_VALUE_BYTES};
use crate::problem::quoted;

/// Roughly how much memory a key takes besides its name and value.
const KEY_BYTES: usize = 32;

/// Properties that hold text, even if it looks like a number or like JSON.
static TEXT_KEYS: LazyLock<Vec<String>> = LazyLock::new(|| {
    let only_in_tiled = ["texture", "kill_all", "kill_targets"].map(String::from);
    [LevelDoc::text_keys(&()), SymbolDoc::text_keys(&()), only_in_tiled.into()].concat()
});

/// Keys that place something on the floor.
pub const THINGS: [&str; 6] = ["enemy", "pickup", "prop", "lamp", "start", "spawn"];

/// Keys that turn with their tile or object.
pub const DIRECTIONS: [&str; 4] = ["current", "facing", "secret", "stairs"];

/// A class of one of these names sets that key to `true`.
pub const FLAGS: [&str; 7] = ["liquid", "start", "spawn", "exit", "lift", "crusher", "cracked"];

/// A class of one of these names sets that key to the object's name, or else to the value here.
const CLASSES: &[(&str, &str)] = &[
    ("enemy", ""),
    ("pickup", ""),
    ("prop", ""),
    ("lamp", ""),
    ("wall", "stone"),
    ("floor", "cobble"),
    ("ceiling", "vault"),
    ("door", "plain"),
    ("secret", ""),
    ("note", ""),
    ("signal", ""),
    ("switch", "lever"),
    ("stairs", "north"),
    ("grate", ""),
    ("teleporter", ""),
    ("jump_pad", ""),
    ("destination", ""),
];

/// With the step across and down the map.
const COMPASS: [(&str, [i32; 2]); 8] = [
    ("south", [0, 1]),
    ("southeast", [1, 1]),
    ("east", [1, 0]),
    ("northeast", [1, -1]),
    ("north", [0, -1]),
    ("northwest", [-1, -1]),
    ("west", [-1, 0]),
    ("southwest", [-1, 1]),
];

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Key {
    /// In lower case. `fog.color` is `color` inside `fog`.
    pub name: String,
    /// The value, as valid JSON.
    pub json: String,
    pub span: Span,
}

/// In the order of their names.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Keys(Vec<Key>);

impl Keys {
    /// Empty properties are left out, and so are those whose names start with `_`.
    pub fn of(log: &mut Log, owner: &Element) -> Self {
        let mut keys = Self::default();
        keys.read(log, owner, "");
        keys
    }

    fn read(&mut self, log: &mut Log, owner: &Element, prefix: &str) {
        for property in owner.all("property").filter(|it| !it.word("name").starts_with('_')) {
            let name = format!("{prefix}{}", property.word("name").to_lowercase());
            let text = property.get("value").unwrap_or(&property.text).text.trim();
            if log.charge(KEY_BYTES + name.len() + text.len(), property.span).is_none() {
                return;
            }
            self.read(log, property, &format!("{name}."));
            let refusal = if text.is_empty() {
                continue;
            } else if self.0.len() == MAX_TILED_PROPERTIES {
                format!("there may be at most {MAX_TILED_PROPERTIES} properties here")
            } else if name.len() + text.len() > MAX_TILED_VALUE_BYTES {
                format!("a property may hold at most {} KiB", MAX_TILED_VALUE_BYTES >> 10)
            } else if self.set_text(&name, text, property.span) {
                continue;
            } else {
                format!("{} starts like JSON, and is not", quoted(&name))
            };
            log.refuse::<()>(property.span, &refusal, "");
            return;
        }
    }

    /// Adds what a class and a name say. With no class, a name such as `start` does for one.
    pub fn classify(&mut self, class: &str, name: &str, span: Span) {
        let (class, name) = if class.is_empty() { (name, "") } else { (class, name) };
        let class = class.to_lowercase();
        let class = if class == "player" { "start" } else { &class };
        if class == "plate" {
            self.set_text("plate", "true", span);
            return self.classify("signal", name, span);
        }
        let value = match CLASSES.iter().find(|(key, _)| *key == class) {
            None if FLAGS.contains(&class) => "true",
            Some(_) if !name.is_empty() => name,
            Some((_, usual)) if !usual.is_empty() && !self.has_any(&[class, "texture"]) => usual,
            _ => return,
        };
        self.set_text(class, value, span);
    }

    /// Sets a key to whatever its text looks like, so that a property's type does not matter.
    pub fn set_text(&mut self, name: &str, text: &str, span: Span) -> bool {
        let name = if name == "note" && !text.starts_with('{') { "note.text" } else { name };
        let is_color = text.len() == 9
            && text.strip_prefix('#').is_some_and(|it| it.bytes().all(|it| it.is_ascii_hexdigit()));
        let json = if TEXT_KEYS.iter().any(|key| key == name) {
            string(text)
        } else if text.starts_with(['[', '{']) {
            if !is_json(text) {
                return false;
            }
            text.replace(['\n', '\r'], " ")
        } else if is_color {
            // Tiled puts the opacity first.
            string(&format!("#{}", &text[3..]))
        } else if text.eq_ignore_ascii_case("true") || text.eq_ignore_ascii_case("false") {
            text.to_lowercase()
        } else {
            let number = text.parse().ok().filter(|number: &f64| number.is_finite());
            number.map_or_else(|| string(text), |number| number.to_string())
        };
        self.set(name, json, span);
        true
    }

    pub fn set(&mut self, name: &str, json: String, span: Span) {
        let key = Key { name: name.to_owned(), json, span };
        match self.0.binary_search_by(|own| own.name.as_str().cmp(name)) {
            Ok(index) => self.0[index] = key,
            Err(index) => self.0.insert(index, key),
        }
    }

    /// The key of this name, unless its value is `false`.
    pub fn get(&self, name: &str) -> Option<&Key> {
        self.0.iter().find(|key| key.name == name && key.json != "false")
    }

    pub fn has_any(&self, names: &[&str]) -> bool {
        names.iter().any(|name| self.get(name).is_some())
    }

    pub fn take(&mut self, name: &str) -> Option<Key> {
        self.0.extract_if(.., |key| key.name == name).next()
    }

    /// Takes out the keys whose names are `wanted`.
    pub fn split_off(&mut self, wanted: impl Fn(&str) -> bool) -> Self {
        Self(self.0.extract_if(.., |key| wanted(&key.name)).collect())
    }

    pub fn bytes(&self) -> usize {
        self.0.iter().map(|key| KEY_BYTES + key.name.len() + key.json.len()).sum()
    }

    pub fn as_slice(&self) -> &[Key] {
        &self.0
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn lay_over(&mut self, upper: &Self) {
        upper.0.iter().for_each(|key| self.set(&key.name, key.json.clone(), key.span));
    }

    /// Turns a body, stairs or a secret wall as its tile was turned: `turn` takes a step across and down
    /// the map to where it now points.
    pub fn turn(&mut self, span: Span, turn: impl Fn([i32; 2]) -> [i32; 2]) {
        if self.has_any(&["enemy", "start", "spawn", "destination"]) && self.get("facing").is_none()
        {
            self.set("facing", string("south"), span);
        }
        for key in self.0.iter_mut().filter(|key| DIRECTIONS.contains(&&*key.name)) {
            let before =
                COMPASS.iter().find(|(word, _)| key.json.eq_ignore_ascii_case(&string(word)));
            let after = before.and_then(|&(_, step)| COMPASS.iter().find(|it| it.1 == turn(step)));
            if let Some((word, _)) = after {
                key.json = string(word);
            }
        }
    }
}

/// A property may not hold comments.
fn is_json(text: &str) -> bool {
    let collect = CollectOptions { comments: CommentCollectionStrategy::Off, tokens: false };
    let options =
        ParseOptions { allow_comments: false, allow_missing_commas: false, ..Default::default() };
    parse_to_ast(text, &collect, &options).is_ok()
}

/// As a JSON string.
pub fn string(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}
