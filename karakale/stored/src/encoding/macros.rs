//! Declares a stored type, with its tags and its live counterpart, in one place.

/// A struct whose fields are written `TAG name: Type`. With `for Live`, it is the stored form of a
/// struct that has fields of the same names, and no others.
macro_rules! record {
    ($(#[$doc:meta])* $name:ident for $live:ty {
        $($(#[$field_doc:meta])* $tag:literal $field:ident: $type:ty),* $(,)?
    }) => {
        record!($(#[$doc])* $name { $($(#[$field_doc])* $tag $field: $type),* });
        $crate::stores!($name, $live { $($field),* });
    };
    ($(#[$doc:meta])* $name:ident $(<$item:ident>)? {
        $($(#[$field_doc:meta])* $tag:literal $field:ident: $type:ty),* $(,)?
    }) => {
        $(#[$doc])*
        #[derive(Debug, Default, PartialEq)]
        pub struct $name $(<$item>)? {
            $($(#[$field_doc])* pub $field: $type),*
        }

        const _: () = {
            use $crate::encoding::*;

            impl $(<$item: Clone>)? Clone for $name $(<$item>)? {
                fn clone(&self) -> Self {
                    Self { $($field: Clone::clone(&self.$field)),* }
                }

                fn clone_from(&mut self, source: &Self) {
                    $(self.$field.clone_from(&source.$field);)*
                }
            }

            impl $(<$item: Value>)? Value for $name $(<$item>)? {
                fn encode(&self, base: &Self, out: &mut Writer) -> Written {
                    out.begin_map()?;
                    $(encode_entry($tag, &self.$field, &base.$field, out)?;)*
                    out.end().map(drop)
                }

                #[deny(unreachable_patterns, reason = "two fields have one tag")]
                fn decode(&mut self, input: &mut Reader) -> Result<(), Unreadable> {
                    decode_map(input, |tag, input| match tag {
                        $($tag => self.$field.decode(input),)*
                        _ => Err(Unreadable::UnknownTag),
                    })
                }

                #[inline]
                fn digest(&self) -> u64 {
                    mix(0_u64$(.wrapping_add(self.$field.digest().wrapping_mul(const { weight($tag) })))*)
                }
            }
        };
    };
}

/// Makes a record the stored form of a struct with the same fields. Leaving one out does not compile.
#[macro_export]
macro_rules! stores {
    ($stored:ty, $live:ty { $($field:ident),* $(,)? }) => {
        const _: () = {
            type Live = $live;

            impl $crate::Stored<Live> for $stored {
                #[inline]
                fn store(&mut self, Live { $($field),* }: &Live) {
                    $($crate::Stored::store(&mut self.$field, $field);)*
                }

                fn restore(&self) -> Option<Live> {
                    Some(Live { $($field: $crate::Stored::restore(&self.$field)?),* })
                }
            }
        };
    };
}

/// An enum whose variants are written `TAG Name`, `TAG Name(name: Type)` or `TAG Name { fields }`,
/// with fields as in [`record!`]. The first has tag 0 and is the default. With `for Live`, it is the
/// stored form of an enum of the same shape.
macro_rules! choice {
    ($(#[$doc:meta])* $name:ident for $live:ty { $(
        $tag:literal $variant:ident
        $(($item:ident: $item_type:ty))?
        $({ $($field_tag:literal $field:ident: $type:ty),* $(,)? })?
    ),* $(,)? }) => {
        choice!($(#[$doc])* $name { $(
            $tag $variant $(($item: $item_type))? $({ $($field_tag $field: $type),* })?
        ),* });

        const _: () = {
            use $crate::Stored;
            type Live = $live;

            impl Stored<Live> for $name {
                #[inline]
                fn store(&mut self, live: &Live) {
                    *self = match live {$(
                        Live::$variant $(($item))? $({ $($field),* })? => Self::$variant
                            $((Stored::of($item)))? $({ $($field: Stored::of($field)),* })?,
                    )*};
                }

                fn restore(&self) -> Option<Live> {
                    Some(match self {$(
                        Self::$variant $(($item))? $({ $($field),* })? => Live::$variant
                            $(($item.restore()?))? $({ $($field: $field.restore()?),* })?,
                    )*})
                }
            }
        };
    };
    ($(#[$doc:meta])* $name:ident { $(
        $tag:literal $variant:ident
        $(($item:ident: $item_type:ty))?
        $({ $($field_tag:literal $field:ident: $type:ty),* $(,)? })?
    ),* $(,)? }) => {
        $(#[$doc])*
        #[derive(Clone, Debug, PartialEq)]
        pub enum $name {
            $($variant $(($item_type))? $({ $($field: $type),* })?),*
        }

        const _: () = {
            use $crate::encoding::*;

            impl $name {
                /// The variant of this tag, with its fields at their defaults.
                pub(crate) fn tagged(tag: u32) -> Option<Self> {
                    #[deny(unreachable_patterns, reason = "two variants have one tag")]
                    match tag {
                        $($tag => Some(Self::$variant
                            $((<$item_type>::default()))? $({ $($field: <$type>::default()),* })?),)*
                        _ => None,
                    }
                }

                pub(crate) fn tag(&self) -> u32 {
                    match self {
                        $(Self::$variant { .. } => $tag),*
                    }
                }
            }

            impl Default for $name {
                fn default() -> Self {
                    Self::tagged(0).expect("the first variant has tag 0")
                }
            }

            impl Value for $name {
                fn encode(&self, _: &Self, out: &mut Writer) -> Written {
                    if Self::tagged(self.tag()).as_ref() == Some(self) {
                        return out.u32(self.tag()).map(drop);
                    }
                    out.array(2)?.u32(self.tag())?.begin_map()?;
                    match self {$(
                        Self::$variant $(($item))? $({ $($field),* })? => {
                            $(encode_entry(0, $item, &Default::default(), out)?;)?
                            $($(encode_entry($field_tag, $field, &Default::default(), out)?;)*)?
                        }
                    )*}
                    out.end().map(drop)
                }

                fn decode(&mut self, input: &mut Reader) -> Result<(), Unreadable> {
                    let has_fields = input.datatype()? == minicbor::data::Type::Array;
                    if has_fields && input.array()? != Some(2) {
                        return Err(Unreadable::Damaged);
                    }
                    *self = Self::tagged(input.u32()?).ok_or(Unreadable::UnknownTag)?;
                    if !has_fields {
                        return Ok(());
                    }
                    decode_map(input, |tag, _input| match (tag, &mut *self) {
                        $(
                            $((0, Self::$variant($item)) => $item.decode(_input),)?
                            $($(($field_tag, Self::$variant { $field, .. }) => $field.decode(_input),)*)?
                        )*
                        _ => Err(Unreadable::UnknownTag),
                    })
                }

                #[inline]
                fn digest(&self) -> u64 {
                    match self {$(
                        Self::$variant $(($item))? $({ $($field),* })? => const { mix($tag) }
                            $(.wrapping_add($item.digest().wrapping_mul(const { weight(1 << 16) })))?
                            $($(.wrapping_add(
                                $field.digest().wrapping_mul(const { weight((1 << 16) + $field_tag) })
                            ))*)?,
                    )*}
                }
            }
        };
    };
}

pub(crate) use {choice, record};
