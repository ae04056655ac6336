//! How values become bits. A type's layout is declared once, in [`record!`] or [`choice!`], as a
//! [`Format`] for each field, and that drives both writing and reading.

mod bits;
mod layout;
mod numbers;
mod shapes;

pub use bits::Malformed;
pub(crate) use bits::{Reader, Writer, mask};
pub(crate) use numbers::{Axis, Bits, Drift, Flag, Var, Wide};
pub(crate) use shapes::{Changed, Each, List, Maybe, read_table, write_table};

/// One way to write a `T`. `base` is a value that both ends know, and that this one may be near.
pub(crate) trait Format<T> {
    fn write(value: &T, base: Option<&T>, out: &mut Writer);
    fn read(base: Option<&T>, input: &mut Reader) -> Result<T, Malformed>;
}

/// The layout that was declared for the type.
pub(crate) struct Declared;

/// A struct: its fields, in this order. Leaving one out does not compile.
macro_rules! record {
    ($type:ty { $($field:ident: $format:ty),* $(,)? }) => {
        impl Format<$type> for Declared {
            #[inline]
            fn write(value: &$type, base: Option<&$type>, out: &mut Writer) {
                $(<$format>::write(&value.$field, base.map(|base| &base.$field), out);)*
            }

            #[inline]
            fn read(base: Option<&$type>, input: &mut Reader) -> Result<$type, Malformed> {
                type Record = $type;
                Ok(Record { $($field: <$format>::read(base.map(|base| &base.$field), input)?),* })
            }
        }
    };
}

/// An enum: a tag of so many bits, then that variant's fields. A tuple's are given names.
macro_rules! choice {
    ($type:ident in $bits:literal { $(
        $tag:literal => $variant:ident
        $({ $($field:ident: $format:ty),* $(,)? })?
        $(($item:ident: $item_format:ty))?
    ),* $(,)? }) => {
        impl Format<$type> for Declared {
            fn write(value: &$type, _: Option<&$type>, out: &mut Writer) {
                match value {$(
                    $type::$variant $({ $($field),* })? $(($item))? => {
                        const { assert!($tag < 1 << $bits) };
                        out.put($tag, $bits);
                        $($(<$format>::write($field, None, out);)*)?
                        $(<$item_format>::write($item, None, out);)?
                    }
                )*}
            }

            fn read(_: Option<&$type>, input: &mut Reader) -> Result<$type, Malformed> {
                match input.take($bits)? {
                    $($tag => Ok($type::$variant
                        $({ $($field: <$format>::read(None, input)?),* })?
                        $((<$item_format>::read(None, input)?))?
                    ),)*
                    _ => Err(Malformed),
                }
            }
        }
    };
}

pub(crate) use {choice, record};
