//! The value of one key, and where it was written.

use std::borrow::Cow;
use std::fmt;

use super::{Cursor, Document, Key, Value, Visitor};
use crate::diagnostics::Span;

/// A key is either left out, or valid, or invalid. An invalid one was reported when it was read,
/// so that later checks say no more about it, and one mistake makes one message.
#[derive(Clone)]
pub struct Field<T> {
    /// `None` if the key is left out or invalid.
    pub value: Option<T>,
    /// Of the value, or of the object round it if the key is left out.
    pub span: Span,
    is_invalid: bool,
    default: Option<fn() -> T>,
}

impl<T> Field<T> {
    pub(crate) fn left_out(span: Span) -> Self {
        Self { value: None, span, is_invalid: false, default: None }
    }

    pub(crate) fn with_default(self, default: fn() -> T) -> Self {
        Self { default: Some(default), ..self }
    }

    pub(super) fn read(cursor: Cursor, rule: &T::Rule) -> Self
    where
        T: Value,
    {
        let value = T::read(cursor, rule);
        Self { is_invalid: value.is_none(), value, span: cursor.node.span, default: None }
    }

    /// Takes what was read, and keeps its own default.
    pub(super) fn fill(&mut self, read: Self) {
        *self = Self { default: self.default, ..read };
    }

    pub fn is_invalid(&self) -> bool {
        self.is_invalid && self.value.is_none()
    }

    /// Whether the key was written, rightly or not. `null` counts as left out.
    pub fn is_given(&self) -> bool {
        self.value.is_some() || self.is_invalid
    }

    /// The default that the key was declared with.
    pub fn declared_default(&self) -> Option<T> {
        self.default.map(|default| default())
    }

    /// The value, or else the declared default, or else zero, false or empty.
    pub fn get(&self) -> T
    where
        T: Clone + Default,
    {
        self.value.clone().or_else(|| self.declared_default()).unwrap_or_default()
    }

    /// This field, unless only `other` is given.
    pub fn or<'a>(&'a self, other: &'a Self) -> &'a Self {
        if self.is_given() || !other.is_given() { self } else { other }
    }
}

impl Field<String> {
    pub fn as_str(&self) -> Option<&str> {
        self.value.as_deref()
    }
}

impl<T> Field<Vec<T>> {
    pub fn items(&self) -> &[T] {
        self.value.as_deref().unwrap_or_default()
    }
}

impl<D: Document> Field<D> {
    /// The document, or else one with every key left out.
    pub fn or_empty(&self) -> Cow<'_, D> {
        self.value.as_ref().map(Cow::Borrowed).unwrap_or_else(|| {
            let mut empty = D::default();
            empty.visit(&mut SetSpans(self.span));
            Cow::Owned(empty)
        })
    }

    /// Like [`Self::or_empty`], but `None` if the key is left out.
    pub fn if_given(&self) -> Option<Cow<'_, D>> {
        self.is_given().then(|| self.or_empty())
    }
}

struct SetSpans(Span);

impl Visitor for SetSpans {
    fn field<T: Value>(&mut self, _: &Key, _: &T::Rule, field: &mut Field<T>) {
        field.span = self.0;
    }
}

impl<T> Default for Field<T> {
    fn default() -> Self {
        Self::left_out(Span::default())
    }
}

/// Where a value was written does not count.
impl<T: PartialEq> PartialEq for Field<T> {
    fn eq(&self, other: &Self) -> bool {
        self.value == other.value
    }
}

impl<T: fmt::Debug> fmt::Debug for Field<T> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.value.fmt(f)
    }
}
