//! Lays one config's definitions over another's, by name.

use super::json::{Field, Object};
use super::source::Place;
use crate::Table;
use crate::limits::{MAX_ALIASES, MAX_NAME};
use crate::problem::{harmless_char, quoted};
use crate::table::is_same_name;

/// One section, as the built-in config and the one over it have it.
#[derive(Clone, Copy)]
pub struct Layers<'a> {
    pub under: Field<'a>,
    pub over: Field<'a>,
}

/// A definition that has not been read yet.
pub struct Entry<'a> {
    /// One that replaces another keeps the other's name, and its own becomes an alias.
    pub name: &'a str,
    aliases: Vec<&'a str>,
    place: Place<'a>,
    body: Field<'a>,
    /// The definition that it replaces, which still lends its looks and sounds.
    pub replaced: Field<'a>,
}

impl<'a> Entry<'a> {
    fn new(name: &'a str, place: Place<'a>, body: Field<'a>) -> Self {
        let aliases = body.peek("aliases").items(MAX_ALIASES).filter_map(Field::word).collect();
        let body = body.called(name);
        let entry = Self { name, aliases, place, body, replaced: body.absent() };
        let is_plain = |name: &str| name.chars().all(|letter| harmless_char(letter) == letter);
        if entry
            .names()
            .any(|name| name.is_empty() || name.chars().count() > MAX_NAME || !is_plain(name))
        {
            place.error(format!("a name must be 1 to {MAX_NAME} characters of plain text"));
        }
        entry
    }

    fn names(&self) -> impl Iterator<Item = &'a str> {
        std::iter::once(self.name).chain(self.aliases.iter().copied())
    }

    pub fn answers_to(&self, name: &str) -> bool {
        self.names().any(|own| is_same_name(own, name))
    }

    fn shared_name(&self, other: &Self) -> Option<&'a str> {
        self.names().find(|name| other.answers_to(name))
    }

    /// A key about looks or sound: the definition's own, or else that of the one it replaces.
    pub fn inherited(&self, object: &Object<'a>, key: &'static str) -> Field<'a> {
        object.optional(key).or(self.replaced.peek(key))
    }
}

impl<'a> Layers<'a> {
    /// The whole section from one config or the other.
    pub fn top(self) -> Field<'a> {
        self.over.or(self.under)
    }

    /// Reads a section that is a list of objects, each with a `name`.
    pub fn read_list<T>(
        self,
        limit: usize,
        read: impl FnMut(&Entry<'a>, &Object<'a>) -> T,
    ) -> Table<T> {
        let entries = |section: Field<'a>| {
            let entry = |item: Field<'a>| {
                let name = item.peek("name");
                if !name.is_present() {
                    item.place.error("this must be an object with a `name`");
                }
                Some(Entry::new(name.word()?, name.place, item))
            };
            section.items(limit).filter_map(entry).collect()
        };
        self.read(entries(self.under), entries(self.over), limit, read)
    }

    /// Reads a section that is an object with a key for each name.
    pub fn read_map<T>(
        self,
        limit: usize,
        read: impl FnMut(&Entry<'a>, &Object<'a>) -> T,
    ) -> Table<T> {
        let entries = |section: Field<'a>| {
            let entries = section.entries(limit, is_same_name).into_iter();
            entries.map(|(place, body)| Entry::new(body.name.trim(), place, body)).collect()
        };
        self.read(entries(self.under), entries(self.over), limit, read)
    }

    fn read<T>(
        self,
        under: Vec<Entry<'a>>,
        over: Vec<Entry<'a>>,
        limit: usize,
        mut read: impl FnMut(&Entry<'a>, &Object<'a>) -> T,
    ) -> Table<T> {
        let entries = merge(under, over);
        if let Some(extra) = entries.get(limit) {
            let (section, count) = (quoted(self.top().name), entries.len());
            extra.place.error_with(
                format!("with the built-in ones, {section} has {count}; the limit is {limit}"),
                "to take the place of a built-in one, list its name in `aliases`",
            );
        }
        let mut table = Table::default();
        for (index, entry) in entries.iter().enumerate() {
            if let Some(name) = entries[..index].iter().find_map(|other| entry.shared_name(other)) {
                entry.place.error(format!("two definitions are called {}", quoted(name)));
            }
            let value = entry.body.object(|object| {
                object.ignore(&["name", "aliases"]);
                read(entry, object)
            });
            let id = table.push(entry.name, value);
            entry.aliases.iter().for_each(|&alias| table.alias(alias, id));
        }
        table
    }
}

/// A replacement takes the place in line of what it replaces, and new definitions follow. But a
/// section that replaces every definition sets the order itself.
fn merge<'a>(under: Vec<Entry<'a>>, mut over: Vec<Entry<'a>>) -> Vec<Entry<'a>> {
    let mut ranks: Vec<Option<usize>> = vec![None; over.len()];
    let mut kept = Vec::new();
    for (rank, old) in under.into_iter().enumerate() {
        let replaces =
            |&index: &usize| ranks[index].is_none() && over[index].shared_name(&old).is_some();
        let Some(index) = (0..over.len()).find(replaces) else {
            kept.push((rank, old));
            continue;
        };
        let new = &mut over[index];
        let is_new = |name: &&str| !old.answers_to(name);
        new.aliases = old.aliases.iter().copied().chain(new.names().filter(is_new)).collect();
        (new.name, new.replaced, ranks[index]) = (old.name, old.body, Some(rank));
    }
    if kept.is_empty() {
        return over;
    }
    kept.extend(ranks.into_iter().map(|rank| rank.unwrap_or(usize::MAX)).zip(over));
    kept.sort_by_key(|&(rank, _)| rank);
    kept.into_iter().map(|(_, entry)| entry).collect()
}
