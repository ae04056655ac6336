//! Named definitions, and the small numbers that stand for their names in play.

use std::fmt;
use std::marker::PhantomData;
use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};

/// The place of a `T` in its [`Table`].
#[derive(Serialize, Deserialize)]
#[serde(bound = "")]
pub struct Id<T>(u16, #[serde(skip)] PhantomData<fn() -> T>);

impl<T> Id<T> {
    pub const fn new(index: usize) -> Self {
        Self(index as u16, PhantomData)
    }

    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

// Deriving these would demand them of `T`.
impl<T> Copy for Id<T> {}
impl<T> Eq for Id<T> {}

impl<T> Clone for Id<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> PartialEq for Id<T> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<T> fmt::Debug for Id<T> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "#{}", self.0)
    }
}

/// Definitions in a fixed order, each with a name.
#[derive(Clone, Debug)]
pub struct Table<T> {
    entries: Vec<(String, T)>,
    aliases: Vec<(String, Id<T>)>,
}

impl<T> Default for Table<T> {
    fn default() -> Self {
        Self { entries: Vec::new(), aliases: Vec::new() }
    }
}

impl<T> Table<T> {
    pub fn push(&mut self, name: impl Into<String>, value: T) -> Id<T> {
        self.entries.push((name.into(), value));
        Id::new(self.entries.len() - 1)
    }

    /// Gives a definition a further name.
    pub fn alias(&mut self, name: impl Into<String>, id: Id<T>) {
        self.aliases.push((name.into(), id));
    }

    /// By name or alias. Letter case does not matter.
    pub fn find(&self, name: &str) -> Option<Id<T>> {
        self.names().find(|(own, _)| is_same_name(own, name)).map(|(_, id)| id)
    }

    /// Every name, and then every alias.
    pub fn names(&self) -> impl Iterator<Item = (&str, Id<T>)> + Clone {
        let own = self.entries.iter().enumerate();
        own.map(|(index, (name, _))| (name.as_str(), Id::new(index)))
            .chain(self.aliases.iter().map(|(name, id)| (name.as_str(), *id)))
    }

    pub fn name(&self, id: Id<T>) -> &str {
        &self.entries[id.index()].0
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }

    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    pub fn iter(&self) -> impl Iterator<Item = (Id<T>, &T)> {
        self.values().enumerate().map(|(index, value)| (Id::new(index), value))
    }

    pub fn values(&self) -> impl Iterator<Item = &T> {
        self.entries.iter().map(|(_, value)| value)
    }

    pub(crate) fn values_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.entries.iter_mut().map(|(_, value)| value)
    }
}

pub(crate) fn is_same_name(a: &str, b: &str) -> bool {
    a.eq_ignore_ascii_case(b) || (!a.is_ascii() && a.to_lowercase() == b.to_lowercase())
}

impl<T> Index<Id<T>> for Table<T> {
    type Output = T;
    fn index(&self, id: Id<T>) -> &T {
        &self.entries[id.index()].1
    }
}

impl<T> IndexMut<Id<T>> for Table<T> {
    fn index_mut(&mut self, id: Id<T>) -> &mut T {
        &mut self.entries[id.index()].1
    }
}
