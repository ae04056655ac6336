//! Typed JSON documents, whose keys are declared once.
//!
//! [`documents!`] declares a struct and lists its keys to any [`Visitor`]. Reading (`read`),
//! writing (`write`) and making a JSON Schema (`schema`) are three such visitors.
//!
//! serde is not used, because it stops at the first mistake and keeps no positions, and an author
//! is told of every mistake at once, each with its line and column.

mod collections;
mod field;
mod key;
mod read;
mod schema;
mod tree;
mod values;
mod write;

pub use collections::{Entries, EntriesRule, Entry, List, OneOrMore, up_to};
pub use field::Field;
pub use key::Key;
pub use read::{Cursor, read_file, read_tree};
pub use schema::{Definitions, schema};
pub use tree::{Json, Node, Property};
pub(crate) use values::choices;
pub use values::{StringRule, Version, numbers_schema, read_numbers, write_numbers};
pub use write::to_json;

/// A type that a key can hold.
pub trait Value: Clone {
    /// What a declaration says about the value besides its type, such as its range.
    type Rule;

    /// Gives `None` only after it has reported why.
    fn read(cursor: Cursor, rule: &Self::Rule) -> Option<Self>;
    fn write(self, rule: &Self::Rule) -> Json;
    fn schema(rule: &Self::Rule, definitions: &mut Definitions) -> serde_json::Value;

    /// Where the value holds free text, as paths of keys such as `note.title`. The empty path is
    /// the value itself. Lists are not looked into.
    fn text_keys(_rule: &Self::Rule) -> Vec<String> {
        Vec::new()
    }
}

/// A JSON object with fixed keys. The macro `documents!` implements this.
pub trait Document: Clone + Default {
    const NAME: &str;
    const DESCRIPTION: &str;

    /// Shows each key to `visitor`, in the order of their declaration.
    fn visit(&mut self, visitor: &mut impl Visitor);

    /// Remarks, and keys that are unknown or were not read. They are kept, to be written back.
    fn other_keys(&mut self) -> &mut Vec<Property>;

    /// Whether an unknown key in this object is an error, and not only a warning.
    fn is_strict(&self) -> bool {
        false
    }
}

pub trait Visitor: Sized {
    fn field<T: Value>(&mut self, key: &Key, rule: &T::Rule, field: &mut Field<T>);

    /// A document whose keys stand in the same object as those of the one that contains it.
    fn group(&mut self, _key: &Key, group: &mut impl Document) {
        group.visit(self);
    }
}

/// What a document's struct is made of: a [`Field`] for one key, or a group of keys.
pub trait Member {
    type Rule;

    fn accept(&mut self, key: &Key, rule: &Self::Rule, visitor: &mut impl Visitor);
}

impl<T: Value> Member for Field<T> {
    type Rule = T::Rule;

    fn accept(&mut self, key: &Key, rule: &T::Rule, visitor: &mut impl Visitor) {
        visitor.field(key, rule, self);
    }
}

impl<D: Document> Member for D {
    type Rule = ();

    fn accept(&mut self, key: &Key, (): &(), visitor: &mut impl Visitor) {
        visitor.group(key, self);
    }
}

impl<D: Document> Value for D {
    type Rule = ();

    fn read(cursor: Cursor, (): &()) -> Option<Self> {
        read::document(cursor)
    }

    fn write(self, (): &()) -> Json {
        write::document(self)
    }

    fn schema((): &(), definitions: &mut Definitions) -> serde_json::Value {
        definitions.document::<D>()
    }

    fn text_keys((): &()) -> Vec<String> {
        let mut paths = TextKeys(Vec::new());
        D::default().visit(&mut paths);
        paths.0
    }
}

struct TextKeys(Vec<String>);

impl Visitor for TextKeys {
    fn field<T: Value>(&mut self, key: &Key, rule: &T::Rule, _: &mut Field<T>) {
        let path = |inner| format!("{}.{inner}", key.name).trim_end_matches('.').to_owned();
        self.0.extend(T::text_keys(rule).into_iter().map(path));
    }
}

/// Declares documents. Each member is written as
///
/// ```text
/// /// The description, which editors show.
/// name: Field<Type> [rule] = default, option, option;
/// ```
///
/// All after the type is optional. The rule is the type's [`Value::Rule`], and the options are
/// methods of [`Key`]. A member whose type is a document, with no `Field`, is a group of keys that
/// several documents share. An `impl` block after a struct overrides methods of [`Document`].
macro_rules! documents {
    ($(
        $(#[doc = $about:literal])*
        pub struct $name:ident {$(
            $(#[doc = $description:literal])*
            $member:ident: $type:ty $([$rule:expr])? $(= $default:expr)?
                $(, $option:ident $(($argument:expr))?)*;
        )*}
        $(impl { $($overrides:tt)* })?
    )*) => {$(
        $(#[doc = $about])*
        #[derive(Clone, Debug, PartialEq)]
        pub struct $name {
            $($(#[doc = $description])* pub $member: $type,)*
            pub other_keys: Vec<$crate::typed_json::Property>,
        }

        impl Default for $name {
            fn default() -> Self {
                Self {
                    $($member: <$type>::default()$(.with_default(|| $default))?,)*
                    other_keys: Vec::new(),
                }
            }
        }

        impl $crate::typed_json::Document for $name {
            const NAME: &str = stringify!($name);
            const DESCRIPTION: &str = concat!($($about),*);

            fn visit(&mut self, visitor: &mut impl $crate::typed_json::Visitor) {
                use $crate::typed_json::{Key, Member};
                $(
                    let key = &const {
                        Key::new(stringify!($member), concat!($($description),*))
                            $(.$option($($argument)?))*
                    };
                    self.$member.accept(key, &($($rule)?), visitor);
                )*
            }

            fn other_keys(&mut self) -> &mut Vec<$crate::typed_json::Property> {
                &mut self.other_keys
            }

            $($($overrides)*)?
        }
    )*};
}
pub(crate) use documents;
