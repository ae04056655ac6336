//! Lists, and tables of named entries.

use serde_json::{Value as Schema, json};

use super::{Cursor, Definitions, Document, Field, Json, Node, Property, Value};
use crate::diagnostics::Span;
use crate::table::is_same_name;

/// The first `limit` of `items`. Any more are an error.
fn at_most<'a, T>(cursor: Cursor, items: &'a [T], limit: usize) -> &'a [T] {
    if items.len() > limit {
        cursor.refuse::<()>(&format!("has {} entries; the limit is {limit}", items.len()));
    }
    &items[..items.len().min(limit)]
}

fn items<'a>(cursor: Cursor<'a>, limit: usize) -> Option<impl Iterator<Item = Cursor<'a>>> {
    let Json::List(items) = &cursor.node.json else { return cursor.wrong_type("a list") };
    Some(at_most(cursor, items, limit).iter().map(move |item| cursor.item(item)))
}

pub type List<T> = Vec<Field<T>>;

/// The rule of a list whose items need none.
pub const fn up_to(limit: usize) -> (usize, ()) {
    (limit, ())
}

impl<T: Value> Value for List<T> {
    /// The most items, and the rule for each.
    type Rule = (usize, T::Rule);

    fn read(cursor: Cursor, (limit, rule): &Self::Rule) -> Option<Self> {
        Some(items(cursor, *limit)?.map(|item| Field::read(item, rule)).collect())
    }

    fn write(self, (_, rule): &Self::Rule) -> Json {
        let values = self.into_iter().filter_map(|item| item.value);
        Json::List(values.map(|value| value.write(rule).into()).collect())
    }

    fn schema((limit, rule): &Self::Rule, definitions: &mut Definitions) -> Schema {
        json!({ "type": "array", "maxItems": limit, "items": T::schema(rule, definitions) })
    }
}

/// A list that may be written as its only item.
#[derive(Clone, Debug, PartialEq)]
pub struct OneOrMore<T>(pub List<T>);

impl<T: Value> Value for OneOrMore<T> {
    type Rule = (usize, T::Rule);

    fn read(cursor: Cursor, rule: &Self::Rule) -> Option<Self> {
        match cursor.node.json {
            Json::List(_) => List::read(cursor, rule).map(Self),
            _ => Some(Self(vec![Field::read(cursor, &rule.1)])),
        }
    }

    fn write(self, rule: &Self::Rule) -> Json {
        match &self.0[..] {
            [Field { value: Some(only), .. }] => only.clone().write(&rule.1),
            _ => self.0.write(rule),
        }
    }

    fn schema(rule: &Self::Rule, definitions: &mut Definitions) -> Schema {
        json!({ "anyOf": [T::schema(&rule.1, definitions), List::<T>::schema(rule, definitions)] })
    }
}

/// A document under a name that the author chose.
#[derive(Clone, Debug)]
pub struct Entry<D> {
    pub name: String,
    pub name_span: Span,
    pub body: Field<D>,
}

impl<D: PartialEq> PartialEq for Entry<D> {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name && self.body == other.body
    }
}

pub type Entries<D> = Vec<Entry<D>>;

/// How entries are written, and how many there may be.
#[derive(Clone, Copy)]
pub enum EntriesRule {
    /// A list of objects. Each entry's name is a copy of its body's `name`.
    Listed(usize),
    /// An object with a key for each name, whose letter case does not matter.
    ByName(usize),
    /// An object with a key for each character.
    ByCharacter(usize),
}

fn read_listed<D: Document>(item: Cursor) -> Option<Entry<D>> {
    let Some(name) = item.get("name") else {
        item.place().error("this must be an object with a `name`");
        return None;
    };
    let word = name.word()?;
    let body = Field::read(item.called(word), &());
    Some(Entry { name: word.to_owned(), name_span: name.node.span, body })
}

/// Of two keys that are the `same`, the later counts.
fn read_keyed<D: Document>(
    cursor: Cursor,
    limit: usize,
    same: fn(&str, &str) -> bool,
) -> Option<Entries<D>> {
    let properties = at_most(cursor, cursor.properties()?, limit);
    let mut entries = Vec::with_capacity(properties.len());
    for (index, property) in properties.iter().enumerate() {
        if properties[index + 1..].iter().any(|later| same(&property.name, &later.name)) {
            cursor.warn_repeated(property);
            continue;
        }
        let body = Field::read(cursor.child(property), &());
        entries.push(Entry { name: property.name.clone(), name_span: property.name_span, body });
    }
    Some(entries)
}

impl<D: Document> Value for Entries<D> {
    type Rule = EntriesRule;

    fn read(cursor: Cursor, &rule: &EntriesRule) -> Option<Self> {
        match rule {
            EntriesRule::Listed(limit) => {
                Some(items(cursor, limit)?.filter_map(read_listed).collect())
            }
            EntriesRule::ByName(limit) => read_keyed(cursor, limit, is_same_name),
            EntriesRule::ByCharacter(limit) => read_keyed(cursor, limit, |a, b| a == b),
        }
    }

    fn write(self, rule: &EntriesRule) -> Json {
        let written = self
            .into_iter()
            .filter_map(|entry| Some((entry.name, Node::from(entry.body.value?.write(&())))));
        match rule {
            EntriesRule::Listed(_) => Json::List(written.map(|(_, body)| body).collect()),
            _ => Json::Object(written.map(|(name, body)| Property::new(&name, body)).collect()),
        }
    }

    fn schema(&rule: &EntriesRule, definitions: &mut Definitions) -> Schema {
        let (limit, names) = match rule {
            EntriesRule::Listed(limit) => return List::<D>::schema(&up_to(limit), definitions),
            EntriesRule::ByName(limit) => (limit, json!({ "minLength": 1 })),
            EntriesRule::ByCharacter(limit) => (limit, json!({ "minLength": 1, "maxLength": 1 })),
        };
        json!({
            "type": "object",
            "maxProperties": limit,
            "propertyNames": names,
            "additionalProperties": definitions.document::<D>(),
        })
    }
}
