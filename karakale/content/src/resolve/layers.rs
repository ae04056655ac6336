//! Lays one config's definitions over another's, by name.

use std::borrow::Cow;

use crate::diagnostics::{Diagnostics, Place};
use crate::document::{Document, Entries, Entry, Field, List};
use crate::limits::MAX_NAME;
use crate::problem::{harmless_char, quoted};
use crate::table::{Table, is_same_name};

/// A weapon, an enemy or the like, after one config has been laid over the other.
pub struct Definition<'a, D: Clone> {
    /// One that replaces another keeps the other's name, and its own becomes an alias.
    pub name: &'a str,
    aliases: Vec<&'a str>,
    place: Place<'a>,
    pub doc: Cow<'a, D>,
    /// The definition that it replaces, which still lends its looks and sounds.
    pub replaced: Option<&'a D>,
    written: Option<&'a D>,
}

impl<'a, D: Document> Definition<'a, D> {
    fn new(entry: &'a Entry<D>, aliases: Aliases<D>, diagnostics: &'a Diagnostics) -> Self {
        let written = entry.body.value.as_ref();
        let aliases = written.map_or(&[][..], |doc| aliases(doc).items());
        let definition = Self {
            name: entry.name.trim(),
            aliases: aliases.iter().filter_map(Field::as_str).collect(),
            place: diagnostics.at(entry.name_span),
            doc: entry.body.or_empty(),
            replaced: None,
            written,
        };
        let is_plain = |name: &str| name.chars().all(|letter| harmless_char(letter) == letter);
        let is_valid =
            |name: &str| (1..=MAX_NAME).contains(&name.chars().count()) && is_plain(name);
        if !definition.names().all(is_valid) {
            let message = format!("a name must be 1 to {MAX_NAME} characters of plain text");
            definition.place.error(message);
        }
        definition
    }

    fn names(&self) -> impl Iterator<Item = &'a str> {
        std::iter::once(self.name).chain(self.aliases.iter().copied())
    }

    pub fn is_called(&self, name: &str) -> bool {
        self.names().any(|own| is_same_name(own, name))
    }

    fn shared_name(&self, other: &Self) -> Option<&'a str> {
        self.names().find(|name| other.is_called(name))
    }

    /// A key about looks or sound: the definition's own, or else that of the one it replaces.
    pub fn inherited<T>(&self, key: fn(&D) -> &Field<T>) -> &Field<T> {
        let own = key(&self.doc);
        self.replaced.map_or(own, |replaced| own.or(key(replaced)))
    }

    /// What players see it called: its `label`, or else its name in plain words.
    pub fn label(&self, key: fn(&D) -> &Field<String>) -> String {
        self.inherited(key).value.clone().unwrap_or_else(|| {
            let mut words = self.name.chars().map(|it| if it == '_' { ' ' } else { it });
            words.next().into_iter().flat_map(char::to_uppercase).chain(words).collect()
        })
    }
}

/// Finds the `aliases` of a definition.
type Aliases<D> = fn(&D) -> &Field<List<String>>;

/// One section of the config, such as `weapons`.
pub struct Section<'a, D> {
    pub name: &'a str,
    /// The most definitions that it may have, the built-in ones included.
    pub limit: usize,
    /// As the built-in config has it, and then as the config over that has it.
    pub layers: [&'a Field<Entries<D>>; 2],
    pub aliases: Aliases<D>,
    /// Whether a built-in definition stays at the end, after those that are laid over it.
    pub is_last: fn(&D) -> bool,
}

impl<'a, D: Document> Section<'a, D> {
    pub fn resolve<T>(
        self,
        diagnostics: &'a Diagnostics,
        mut resolve: impl FnMut(&Definition<'a, D>) -> T,
    ) -> Table<T> {
        let Self { name: section, limit, layers, aliases, is_last } = self;
        let [under, over] = layers.map(|layer| {
            layer.items().iter().map(|it| Definition::new(it, aliases, diagnostics)).collect()
        });
        let definitions = merge(under, over, is_last);
        if let Some(extra) = definitions.get(limit) {
            let count = definitions.len();
            extra.place.error_with(
                format!("with the built-in ones, `{section}` has {count}; the limit is {limit}"),
                "to take the place of a built-in one, list its name in `aliases`",
            );
        }
        let mut table = Table::default();
        for (index, definition) in definitions.iter().enumerate() {
            let earlier = &definitions[..index];
            if let Some(name) = earlier.iter().find_map(|other| definition.shared_name(other)) {
                definition.place.error(format!("two definitions are called {}", quoted(name)));
            }
            let id = table.push(definition.name, resolve(definition));
            definition.aliases.iter().for_each(|&alias| table.alias(alias, id));
        }
        table
    }
}

/// A replacement takes the position of what it replaces, and new definitions follow. But a section
/// that replaces every definition sets the order itself. Neither counts one that `is_last`.
fn merge<'a, D: Document>(
    under: Vec<Definition<'a, D>>,
    mut over: Vec<Definition<'a, D>>,
    is_last: fn(&D) -> bool,
) -> Vec<Definition<'a, D>> {
    let mut ranks: Vec<Option<usize>> = vec![None; over.len()];
    let (mut kept, mut last) = (Vec::new(), Vec::new());
    for (rank, old) in under.into_iter().enumerate() {
        let replaces =
            |&index: &usize| ranks[index].is_none() && over[index].shared_name(&old).is_some();
        let Some(index) = (0..over.len()).find(replaces) else {
            if is_last(&old.doc) {
                last.push(old)
            } else {
                kept.push((rank, old))
            }
            continue;
        };
        let new = &mut over[index];
        let is_new = |name: &&str| !old.is_called(name);
        new.aliases = old.aliases.iter().copied().chain(new.names().filter(is_new)).collect();
        new.name = old.name;
        new.replaced = old.written;
        ranks[index] = Some(rank);
    }
    if kept.is_empty() {
        over.extend(last);
        return over;
    }
    kept.extend(ranks.into_iter().map(|rank| rank.unwrap_or(usize::MAX)).zip(over));
    kept.sort_by_key(|&(rank, _)| rank);
    kept.into_iter().map(|(_, definition)| definition).chain(last).collect()
}
