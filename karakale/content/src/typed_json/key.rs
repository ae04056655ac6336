//! What a declaration says about a key, apart from its value.

use crate::original;

#[derive(Clone, Copy, Debug)]
pub struct Key {
    pub name: &'static str,
    pub description: &'static str,
    /// Only files of the original game have it, so no editor should offer it.
    pub is_original: bool,
    pub(super) need: Need,
    pub(super) condition: Condition,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Need {
    Optional,
    Required,
    RequiredIfPositive(&'static str),
    OneOf(&'static str),
}

/// How the key depends on the other keys of its object.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Condition {
    Always,
    OnlyWith(&'static [&'static str]),
    OnlyWithout(&'static [&'static str]),
    IgnoredWith(&'static str),
}

impl Key {
    pub(crate) const fn new(name: &'static str, description: &'static str) -> Self {
        let (need, condition) = (Need::Optional, Condition::Always);
        Self { name, description: description.trim_ascii(), is_original: false, need, condition }
    }

    /// For a key that cannot be the name of a Rust field.
    pub(crate) const fn named(self, name: &'static str) -> Self {
        Self { name, ..self }
    }

    pub(crate) const fn original(self) -> Self {
        Self { is_original: true, ..self }
    }

    pub(crate) const fn required(self) -> Self {
        Self { need: Need::Required, ..self }
    }

    /// Required if the key `other` holds a number above 0.
    pub(crate) const fn required_if_positive(self, other: &'static str) -> Self {
        Self { need: Need::RequiredIfPositive(other), ..self }
    }

    /// The object needs at least one of the keys so marked. The message calls it `subject`.
    pub(crate) const fn one_of(self, subject: &'static str) -> Self {
        Self { need: Need::OneOf(subject), ..self }
    }

    /// It is a key of the object only if one of `others` is given.
    pub(crate) const fn only_with(self, others: &'static [&'static str]) -> Self {
        Self { condition: Condition::OnlyWith(others), ..self }
    }

    /// It is a key of the object only if none of `others` is given.
    pub(crate) const fn only_without(self, others: &'static [&'static str]) -> Self {
        Self { condition: Condition::OnlyWithout(others), ..self }
    }

    /// If `other` is given, this key is neither read nor checked.
    pub(crate) const fn ignored_with(self, other: &'static str) -> Self {
        Self { condition: Condition::IgnoredWith(other), ..self }
    }
}

/// A key's own name, and the original game's names for it.
#[derive(Clone, Copy)]
pub(super) struct Spellings {
    pub name: &'static str,
    others: &'static [&'static str],
}

impl Spellings {
    pub fn of(name: &'static str) -> Self {
        Self { name, others: original::keys_for(name) }
    }

    pub fn all(self) -> impl Iterator<Item = &'static str> + Clone {
        std::iter::once(self.name).chain(self.others.iter().copied())
    }

    /// Letter case does not matter. `written` must have no blanks round it.
    pub fn matches(self, written: &str) -> bool {
        self.name.eq_ignore_ascii_case(written)
            || self.others.iter().any(|other| other.eq_ignore_ascii_case(written))
    }
}
