//! Reads documents. Each mistake is reported where it stands, and reading goes on.

use super::key::{Condition, Need, Spellings};
use super::{Document, Field, Json, Key, Node, Property, Value, Version, Visitor};
use crate::diagnostics::{Diagnostics, Place, Source};
use crate::problem::{Severity, closest, quoted, suggestion};

/// The document in a file. It has no value if the file could not be read at all.
pub fn read_file<D: Document>(diagnostics: &Diagnostics, source: &Source) -> Field<D> {
    let locate = |range| source.start.part(range);
    match source.is_text.then(|| Node::parse(&source.text, &locate)) {
        Some(Ok(Some(root))) => return read_tree(diagnostics, &root),
        Some(Ok(None)) => diagnostics.at(source.start).error("the file is empty"),
        Some(Err(error)) => {
            let (range, cause) = (error.range(), error.kind().to_string().to_lowercase());
            let place = diagnostics.at(locate(range.start..range.end));
            place.error(format!("this is not JSON: {cause}"));
        }
        None => {}
    }
    Field::left_out(source.start)
}

/// A file of a newer version is not read, since its keys may mean something else.
pub fn read_tree<D: Document>(diagnostics: &Diagnostics, root: &Node) -> Field<D> {
    let cursor = Cursor { diagnostics, node: root, name: "", is_item: false };
    if cursor.get("version").is_some_and(Version::refuse_newer) {
        return Field::left_out(root.span);
    }
    Field::read(cursor, &())
}

/// A value that is being read, and what messages call it.
#[derive(Clone, Copy)]
pub struct Cursor<'a> {
    diagnostics: &'a Diagnostics,
    pub(crate) node: &'a Node,
    /// The key that it stands under, as the author wrote it.
    name: &'a str,
    /// It is one entry of the list under that key.
    is_item: bool,
}

impl<'a> Cursor<'a> {
    pub(crate) fn place(self) -> Place<'a> {
        self.diagnostics.at(self.node.span)
    }

    /// The same value, which messages will call `name`.
    pub(super) fn called(self, name: &'a str) -> Self {
        Self { name, is_item: false, ..self }
    }

    pub(super) fn child(self, property: &'a Property) -> Self {
        Self { node: &property.value, ..self.called(&property.name) }
    }

    pub(super) fn item(self, node: &'a Node) -> Self {
        Self { node, is_item: true, ..self }
    }

    /// The value under a key, unless that is left out or `null`.
    pub(super) fn get(self, key: &'static str) -> Option<Self> {
        let Json::Object(properties) = &self.node.json else { return None };
        let key = Spellings::of(key);
        let last = properties.iter().rfind(|property| key.matches(property.name.trim()))?;
        (!last.value.is_null()).then(|| self.child(last))
    }

    pub(super) fn as_number(self) -> Option<f64> {
        let Json::Number(written) = &self.node.json else { return None };
        written.parse().ok()
    }

    fn subject(self) -> String {
        match self.name {
            "" => "this".to_owned(),
            name if self.is_item => format!("an entry of {}", quoted(name)),
            name => quoted(name),
        }
    }

    /// Reports an error in a sentence that starts with the value's name and goes on with `rest`.
    pub(crate) fn refuse<T>(self, rest: &str) -> Option<T> {
        self.place().error(format!("{} {rest}", self.subject()));
        None
    }

    pub(crate) fn wrong_type<T>(self, wanted: &str) -> Option<T> {
        let found = match self.node.json {
            Json::String(_) => "text in quotes",
            Json::Number(_) => "a number",
            Json::Bool(_) => "true or false",
            Json::Object(_) => "an object",
            Json::List(_) => "a list",
            Json::Null => "null",
        };
        self.refuse(&format!("must be {wanted}, not {found}"))
    }

    /// A string, without the blanks round it.
    pub(crate) fn word(self) -> Option<&'a str> {
        let Json::String(text) = &self.node.json else { return self.wrong_type("text in quotes") };
        Some(text.trim())
    }

    pub(super) fn properties(self) -> Option<&'a [Property]> {
        let Json::Object(properties) = &self.node.json else { return self.wrong_type("an object") };
        Some(properties)
    }

    pub(super) fn warn_repeated(self, property: &Property) {
        let message =
            format!("{} is given again later, so this is ignored", quoted(&property.name));
        self.diagnostics.at(property.name_span).warning(message);
    }
}

pub(super) fn document<D: Document>(cursor: Cursor) -> Option<D> {
    let properties = cursor.properties()?;
    let unclaimed = properties.iter().map(|property| (property.name.trim(), property)).collect();
    let (known, missing, alternatives) = (Vec::with_capacity(32), Vec::new(), Vec::new());
    let mut reader = Reader { cursor, unclaimed, known, missing, alternatives, subject: "" };
    let mut document = D::default();
    document.visit(&mut reader);
    *document.other_keys() = reader.other_keys(document.is_strict());
    reader.report_missing();
    Some(document)
}

/// Fills in a document's fields from one object.
struct Reader<'a> {
    cursor: Cursor<'a>,
    /// The properties that no field has taken, each with its trimmed name.
    unclaimed: Vec<(&'a str, &'a Property)>,
    /// Every key that the object may have.
    known: Vec<Spellings>,
    missing: Vec<Spellings>,
    /// The keys of which the object needs one.
    alternatives: Vec<&'static str>,
    /// What to call the object if it has none of them.
    subject: &'static str,
}

impl Visitor for Reader<'_> {
    fn field<T: Value>(&mut self, key: &Key, rule: &T::Rule, field: &mut Field<T>) {
        let cursor = self.cursor;
        field.span = cursor.node.span;
        if !self.applies(key) {
            return;
        }
        let spellings = Spellings::of(key.name);
        self.known.push(spellings);
        let property = self.claim(spellings);
        if matches!(key.condition, Condition::IgnoredWith(other) if cursor.get(other).is_some()) {
            self.unclaimed.extend(property.map(|property| (key.name, property)));
            return;
        }
        match property {
            Some(null) if null.value.is_null() => field.span = null.value.span,
            Some(property) => field.fill(Field::read(cursor.child(property), rule)),
            None => {}
        }
        self.note_need(key, field.is_given());
    }

    fn group(&mut self, key: &Key, group: &mut impl Document) {
        if self.applies(key) {
            group.visit(self);
        }
    }
}

impl<'a> Reader<'a> {
    fn applies(&self, key: &Key) -> bool {
        let has_any = |keys: &[&'static str]| keys.iter().any(|key| self.cursor.get(key).is_some());
        match key.condition {
            Condition::OnlyWith(others) => has_any(others),
            Condition::OnlyWithout(others) => !has_any(others),
            Condition::Always | Condition::IgnoredWith(_) => true,
        }
    }

    fn note_need(&mut self, key: &Key, is_given: bool) {
        let is_required = match key.need {
            Need::Optional => false,
            Need::Required => true,
            Need::RequiredIfPositive(other) => {
                self.cursor.get(other).and_then(Cursor::as_number) > Some(0.0)
            }
            Need::OneOf(subject) => {
                self.subject = subject;
                self.alternatives.push(key.name);
                false
            }
        };
        if is_required && !is_given {
            self.missing.push(Spellings::of(key.name));
        }
    }

    /// Takes the property of this key. If it is repeated, the last counts.
    fn claim(&mut self, key: Spellings) -> Option<&'a Property> {
        let mut last = None;
        for (_, property) in self.unclaimed.extract_if(.., |(name, _)| key.matches(name)) {
            if let Some(earlier) = last.replace(property) {
                self.cursor.warn_repeated(earlier);
            }
        }
        last
    }

    /// Gives the properties that no field holds, and reports the unknown ones.
    fn other_keys(&mut self, is_strict: bool) -> Vec<Property> {
        let others = std::mem::take(&mut self.unclaimed);
        for &(name, property) in others.iter().rev() {
            if !property.is_remark() && !self.known.iter().any(|key| key.matches(name)) {
                self.report_unknown(property, is_strict);
            }
        }
        others.into_iter().map(|(_, property)| property.clone()).collect()
    }

    fn report_unknown(&mut self, property: &Property, is_strict: bool) {
        let written = &property.name;
        // A required key that is misspelt is one mistake, not two.
        let meant = closest(written, self.missing.iter().flat_map(|key| key.all()));
        self.missing.retain(|key| key.all().all(|name| Some(name) != meant));
        let is_error = meant.is_some() || is_strict;
        let severity = if is_error { Severity::Error } else { Severity::Warning };
        let message = format!("{} is not a key here", quoted(written));
        let known = self.known.iter().flat_map(|key| key.all());
        let help = || suggestion(meant.unwrap_or(written), known);
        self.cursor.diagnostics.at(property.name_span).report(severity, &message, help);
    }

    fn report_missing(&self) {
        for key in &self.missing {
            self.cursor.refuse::<()>(&format!("needs `{}`", key.name));
        }
        if let Some((last, rest)) = self.alternatives.split_last()
            && self.alternatives.iter().all(|key| self.cursor.get(key).is_none())
        {
            let (subject, rest) = (self.subject, rest.join("`, `"));
            self.cursor.place().error(format!("{subject} needs `{rest}` or `{last}`"));
        }
    }
}
