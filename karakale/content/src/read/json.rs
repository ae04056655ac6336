//! Typed reading of JSON that reports a mistake where it stands and carries on.
//!
//! A value that is wrong reads as absent, and whatever is inside an absent value is absent in
//! silence. So readers always finish, and one mistake makes one message.

use std::cell::{Cell, RefCell};
use std::fmt::Display;
use std::ops::RangeInclusive;

use jsonc_parser::ast::{ObjectProp, Value};
use jsonc_parser::common::Ranged;
use jsonc_parser::{CollectOptions, ParseOptions, parse_to_ast};

use super::original;
use super::source::{Place, Source};
use crate::limits::MAX_NAME;
use crate::problem::{closest, harmless_char, quoted, suggestion};
use crate::{Id, Severity, Table};

/// The newest version of every format.
const VERSION: u32 = 1;

pub struct Document<'a> {
    source: &'a Source<'a>,
    root: Option<Value<'a>>,
}

impl<'a> Document<'a> {
    pub fn parse(source: &'a Source<'a>) -> Self {
        // `2,5` must not pass for two numbers, nor `[1 2]` for a pair.
        let options = ParseOptions { allow_missing_commas: false, ..ParseOptions::default() };
        let root = match parse_to_ast(&source.text, &CollectOptions::default(), &options) {
            Ok(parsed) => parsed.value,
            Err(error) => {
                let (range, cause) = (error.range(), error.kind().to_string().to_lowercase());
                source.place(range.start..range.end).error(format!("this is not JSON: {cause}"));
                None
            }
        };
        if root.is_none() && source.errors() == 0 {
            source.place(0..0).error("the file is empty");
        }
        let mut document = Self { source, root };
        if !document.is_of_known_version() {
            document.root = None;
        }
        document
    }

    /// A newer file is not read any further, since its keys may mean something else.
    fn is_of_known_version(&self) -> bool {
        let field = self.root().peek("version");
        let newer = field.integer(1..=u32::MAX).filter(|&version| version > VERSION);
        if let Some(version) = newer {
            let message = format!("this file is version {version}, and the game reads {VERSION}");
            field.place.error_with(message, "it needs a newer karakale");
        }
        newer.is_none()
    }

    pub fn root(&self) -> Field<'_> {
        let (source, place) = (self.source, self.source.place(0..0));
        let absent = Field { source, name: "", is_item: false, place, value: None };
        self.root.as_ref().map_or(absent, |root| absent.child("", root))
    }

    /// Reads the object that the file holds.
    pub fn read<'d, T>(&'d self, read: impl FnOnce(&Object<'d>) -> T) -> T {
        self.root().object(|object| {
            object.ignore(&["version", "$schema"]);
            read(object)
        })
    }
}

/// A value, or the lack of one.
#[derive(Clone, Copy)]
pub struct Field<'a> {
    source: &'a Source<'a>,
    /// The key that it stands under, as the author wrote it.
    pub name: &'a str,
    /// It is one entry of the list under that key.
    is_item: bool,
    pub place: Place<'a>,
    value: Option<&'a Value<'a>>,
}

impl<'a> Field<'a> {
    fn child(self, name: &'a str, value: &'a Value<'a>) -> Self {
        let place = self.source.place(value.start()..value.end());
        Self { name, is_item: false, place, value: Some(value), ..self }
    }

    fn property(self, property: &'a ObjectProp<'a>) -> Self {
        let field = self.child(property.name.as_str(), &property.value);
        if property.value.as_null_keyword().is_some() { field.absent() } else { field }
    }

    fn key_place(self, property: &ObjectProp) -> Place<'a> {
        self.source.place(property.name.start()..property.name.end())
    }

    fn properties(self) -> &'a [ObjectProp<'a>] {
        self.value.and_then(Value::as_object).map_or(&[], |object| &object.properties)
    }

    pub fn absent(self) -> Self {
        Self { value: None, ..self }
    }

    pub fn is_present(self) -> bool {
        self.value.is_some()
    }

    pub fn is_object(self) -> bool {
        self.value.and_then(Value::as_object).is_some()
    }

    pub fn is_list(self) -> bool {
        self.value.and_then(Value::as_array).is_some()
    }

    pub fn is_text(self) -> bool {
        self.value.and_then(Value::as_string_lit).is_some()
    }

    pub fn or(self, other: Self) -> Self {
        if self.is_present() || !other.is_present() { self } else { other }
    }

    /// Looks under a key and judges nothing.
    pub fn peek(self, key: &'static str) -> Self {
        let found = self.properties().iter().rfind(|property| is_key(property, key));
        found.map_or(self.absent(), |property| self.property(property))
    }

    fn subject(self) -> String {
        match self.name {
            "" => "this".to_owned(),
            name if self.is_item => format!("an entry of {}", quoted(name)),
            name => quoted(name),
        }
    }

    /// The same value, which messages will call `name`.
    pub fn called(self, name: &'a str) -> Self {
        Self { name, is_item: false, ..self }
    }

    fn expect<T>(self, wanted: &str, view: impl FnOnce(&'a Value<'a>) -> Option<T>) -> Option<T> {
        let value = self.value?;
        let viewed = view(value);
        if viewed.is_none() {
            let found = match value {
                Value::StringLit(_) => "text in quotes",
                Value::NumberLit(_) => "a number",
                Value::BooleanLit(_) => "true or false",
                Value::Object(_) => "an object",
                Value::Array(_) => "a list",
                Value::NullKeyword(_) => "null",
            };
            self.place.error(format!("{} must be {wanted}, not {found}", self.subject()));
        }
        viewed
    }

    fn within<T: Display + PartialOrd>(
        self,
        wanted: &str,
        range: RangeInclusive<T>,
        convert: impl FnOnce(f64) -> Option<T>,
    ) -> Option<T> {
        let written = self.expect(wanted, Value::as_number_lit)?.value;
        let number = written.parse().ok().and_then(convert).filter(|value| range.contains(value));
        if number.is_none() {
            let (subject, (low, high)) = (self.subject(), range.into_inner());
            self.place.error(format!("{subject} must be {wanted} from {low} to {high}"));
        }
        number
    }

    pub fn number(self, range: RangeInclusive<f32>) -> Option<f32> {
        self.within("a number", range, |number| Some(number as f32))
    }

    pub fn integer<T>(self, range: RangeInclusive<T>) -> Option<T>
    where
        T: TryFrom<i64> + PartialOrd + Display,
    {
        let whole = |number: f64| (number.fract() == 0.0).then_some(number as i64);
        self.within("a whole number", range, |number| whole(number)?.try_into().ok())
    }

    /// A list of exactly `N` numbers.
    pub fn numbers<const N: usize>(self, range: RangeInclusive<f32>) -> Option<[f32; N]> {
        let list = self.expect(&format!("a list of {N} numbers"), Value::as_array)?;
        if list.elements.len() != N {
            let (subject, count) = (self.subject(), list.elements.len());
            self.place.error(format!("{subject} must have {N} numbers, not {count}"));
            return None;
        }
        let numbers: Vec<_> = self.items(N).filter_map(|item| item.number(range.clone())).collect();
        numbers.try_into().ok()
    }

    pub fn flag(self) -> Option<bool> {
        self.expect("true or false", Value::as_boolean_lit).map(|flag| flag.value)
    }

    /// A name, without the blanks round it.
    pub fn word(self) -> Option<&'a str> {
        self.expect("text in quotes", Value::as_string_lit).map(|text| text.value.trim())
    }

    /// Words for players to read. Of the control characters, only line breaks are kept.
    pub fn text(self, limit: usize) -> Option<String> {
        let text = self.word()?;
        let length = text.chars().count();
        if length > limit {
            let subject = self.subject();
            self.place.error(format!("{subject} has {length} characters; the limit is {limit}"));
            return None;
        }
        let kept = text.chars().filter(|&character| character != '\r');
        Some(kept.map(|c| if c == '\n' { c } else { harmless_char(c) }).collect())
    }

    /// One of a few fixed words.
    pub fn choice<T: Copy>(self, kind: &str, choices: &[(&str, T)]) -> Option<T> {
        let word = self.word()?;
        let found = choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(word));
        if found.is_none() {
            self.unknown(Severity::Error, kind, word, choices.iter().map(|&(name, _)| name));
        }
        found.map(|&(_, value)| value)
    }

    /// The definition that this names.
    pub fn id<T>(self, kind: &str, table: &Table<T>) -> Option<Id<T>> {
        let word = self.word()?;
        let found = table.find(word);
        if found.is_none() {
            self.unknown(Severity::Error, kind, word, table.names().map(|(name, _)| name));
        }
        found
    }

    pub fn unknown<'k>(
        self,
        severity: Severity,
        kind: &str,
        word: &str,
        known: impl Iterator<Item = &'k str> + Clone,
    ) {
        let message = format!("there is no {kind} called {}", quoted(word));
        self.place.report(severity, &message, || suggestion(word, known));
    }

    /// Reports a count past its limit, and gives the count to read.
    fn at_most(self, count: usize, limit: usize) -> usize {
        if count > limit {
            let subject = self.subject();
            self.place.error(format!("{subject} has {count} entries; the limit is {limit}"));
        }
        count.min(limit)
    }

    pub fn items(self, limit: usize) -> impl Iterator<Item = Self> {
        let items = self.expect("a list", Value::as_array).map_or(&[][..], |list| &list.elements);
        let items = items[..self.at_most(items.len(), limit)].iter();
        items.map(move |item| Self { is_item: true, ..self.child(self.name, item) })
    }

    /// The values of an object whose keys the author chooses, each with the place of its key. Of
    /// two keys that are the `same`, the later counts.
    pub fn entries(self, limit: usize, same: fn(&str, &str) -> bool) -> Vec<(Place<'a>, Self)> {
        self.expect("an object", Value::as_object);
        let properties = &self.properties()[..self.at_most(self.properties().len(), limit)];
        let mut entries = Vec::with_capacity(properties.len());
        for (index, property) in properties.iter().enumerate() {
            let name = property.name.as_str();
            if properties[index + 1..].iter().any(|later| same(name, later.name.as_str())) {
                self.repeated(property);
            } else {
                entries.push((self.key_place(property), self.child(name, &property.value)));
            }
        }
        entries
    }

    fn repeated(self, property: &ObjectProp) {
        let name = quoted(property.name.as_str());
        self.key_place(property)
            .warning(format!("{name} is given again later, so this is ignored"));
    }

    /// Reads an object with fixed keys, then reports those missing and those never asked for.
    pub fn object<T>(self, read: impl FnOnce(&Object<'a>) -> T) -> T {
        let field = self.expect("an object", Value::as_object).map_or(self.absent(), |_| self);
        let object = Object {
            field,
            asked: RefCell::default(),
            missing: RefCell::default(),
            is_strict: Cell::new(false),
        };
        let value = read(&object);
        object.finish();
        value
    }

    /// Like [`Self::object`], for one that may be left out.
    pub fn maybe_object<T>(self, read: impl FnOnce(&Object<'a>) -> T) -> Option<T> {
        self.is_present().then(|| self.object(read))
    }
}

fn spellings(key: &'static str) -> impl Iterator<Item = &'static str> + Clone {
    std::iter::once(key).chain(original::keys_for(key))
}

fn is_key(property: &ObjectProp, key: &'static str) -> bool {
    let written = property.name.as_str().trim();
    spellings(key).any(|spelling| spelling.eq_ignore_ascii_case(written))
}

/// A key for people to read, in JSON that must do without comments.
fn is_remark(property: &ObjectProp) -> bool {
    let written = property.name.as_str();
    written.starts_with(['_', '/']) || written.eq_ignore_ascii_case("comment")
}

pub struct Object<'a> {
    pub field: Field<'a>,
    asked: RefCell<Vec<&'static str>>,
    missing: RefCell<Vec<&'static str>>,
    is_strict: Cell<bool>,
}

impl<'a> Object<'a> {
    pub fn optional(&self, key: &'static str) -> Field<'a> {
        self.asked.borrow_mut().push(key);
        self.field.peek(key)
    }

    pub fn required(&self, key: &'static str) -> Field<'a> {
        self.required_if(true, key)
    }

    pub fn required_if(&self, needed: bool, key: &'static str) -> Field<'a> {
        let field = self.optional(key);
        if needed && self.field.is_present() && !field.is_present() {
            self.missing.borrow_mut().push(key);
        }
        field
    }

    /// Keys that may be there, and are not read.
    pub fn ignore(&self, keys: &[&'static str]) {
        self.asked.borrow_mut().extend(keys);
    }

    pub fn number(&self, key: &'static str, range: RangeInclusive<f32>) -> f32 {
        let stand_in = *range.start();
        self.required(key).number(range).unwrap_or(stand_in)
    }

    pub fn number_or(&self, key: &'static str, range: RangeInclusive<f32>, default: f32) -> f32 {
        self.optional(key).number(range).unwrap_or(default)
    }

    pub fn flag(&self, key: &'static str) -> bool {
        self.optional(key).flag().unwrap_or(false)
    }

    pub fn text(&self, key: &'static str, limit: usize) -> String {
        self.required(key).text(limit).unwrap_or_default()
    }

    pub fn text_or_empty(&self, key: &'static str, limit: usize) -> String {
        self.optional(key).text(limit).unwrap_or_default()
    }

    pub fn name(&self, key: &'static str) -> String {
        self.text(key, MAX_NAME)
    }

    /// Makes an error of any key not asked for by now, and says whether there is one.
    pub fn insist_on_known_keys(&self) -> bool {
        self.is_strict.set(true);
        let is_known = |property| self.asked.borrow().iter().any(|key| is_key(property, key));
        self.field.properties().iter().any(|property| !is_known(property) && !is_remark(property))
    }

    fn finish(self) {
        let (field, asked, mut missing) = (self.field, self.asked.take(), self.missing.take());
        let mut seen = Vec::new();
        for property in field.properties().iter().rev() {
            let written = property.name.as_str();
            match asked.iter().find(|key| is_key(property, key)) {
                Some(key) if seen.contains(key) => field.repeated(property),
                Some(key) => seen.push(key),
                None if is_remark(property) => {}
                None => {
                    let known = asked.iter().flat_map(|key| spellings(key));
                    let meant = closest(written, missing.iter().flat_map(|key| spellings(key)));
                    // A needed key that is misspelt is one mistake, not two.
                    let stands_for =
                        |key: &&'static str| spellings(key).any(|name| Some(name) == meant);
                    let needed = missing.extract_if(.., |key| stands_for(key)).count() > 0;
                    let is_error = needed || self.is_strict.get();
                    let severity = if is_error { Severity::Error } else { Severity::Warning };
                    let message = format!("{} is not a key here", quoted(written));
                    let help = || suggestion(meant.unwrap_or(written), known);
                    field.key_place(property).report(severity, &message, help);
                }
            }
        }
        for key in missing {
            field.place.error(format!("{} needs `{key}`", field.subject()));
        }
    }
}
