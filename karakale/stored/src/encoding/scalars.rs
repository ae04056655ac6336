//! Numbers, flags and text, and the live types that are stored as one of those.

use arrayvec::ArrayString;
use karakale_content::Id;
use karakale_netcode::PeerId;
use karakale_netcode::Stamp;
use karakale_sim::PlayerId;
use tilecast_core::{Angle, Random, Text};

use super::{Reader, Stored, Unreadable, Value, Writer, Written, mix, weight};

macro_rules! whole_numbers {
    ($($type:ty),*) => {$(
        impl Value for $type {
            fn encode(&self, base: &Self, out: &mut Writer) -> Written {
                let difference = i128::from(*self) - i128::from(*base);
                out.int(difference.try_into().expect("CBOR's integers have 65 bits")).map(drop)
            }

            fn decode(&mut self, input: &mut Reader) -> Result<(), Unreadable> {
                let sum = i128::from(*self) + i128::from(input.int()?);
                *self = sum.try_into().map_err(|_| Unreadable::Damaged)?;
                Ok(())
            }

            #[inline]
            fn digest(&self) -> u64 {
                *self as u64
            }
        }
    )*};
}

whole_numbers!(u8, u16, u32, u64, i8, i16, i32);

impl Value for bool {
    fn encode(&self, _: &Self, out: &mut Writer) -> Written {
        out.bool(*self).map(drop)
    }

    fn decode(&mut self, input: &mut Reader) -> Result<(), Unreadable> {
        *self = input.bool()?;
        Ok(())
    }

    #[inline]
    fn digest(&self) -> u64 {
        u64::from(*self)
    }
}

/// The bits of an `f32`, so that -0 is not taken for the default.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Float(pub u32);

impl Value for Float {
    fn encode(&self, _: &Self, out: &mut Writer) -> Written {
        out.f32(f32::from_bits(self.0)).map(drop)
    }

    fn decode(&mut self, input: &mut Reader) -> Result<(), Unreadable> {
        self.0 = input.f32()?.to_bits();
        Ok(())
    }

    #[inline]
    fn digest(&self) -> u64 {
        self.0.into()
    }
}

impl<const BYTES: usize> Value for ArrayString<BYTES> {
    fn encode(&self, _: &Self, out: &mut Writer) -> Written {
        out.str(self).map(drop)
    }

    fn decode(&mut self, input: &mut Reader) -> Result<(), Unreadable> {
        *self = Self::from(input.str()?).map_err(|_| Unreadable::Damaged)?;
        Ok(())
    }

    fn digest(&self) -> u64 {
        self.bytes().fold(0, |hash, byte| mix(hash ^ weight(byte.into())))
    }
}

/// Each line is `[generics] Live as Stored: |live| stored, |stored| Option<live>`.
macro_rules! stored_as {
    ($([$($generics:tt)*] $live:ty as $stored:ty: |$from:ident| $store:expr, |$to:ident| $restore:expr;)*) => {$(
        impl<$($generics)*> Stored<$live> for $stored {
            #[inline]
            fn store(&mut self, $from: &$live) {
                *self = $store;
            }

            fn restore(&self) -> Option<$live> {
                let $to = *self;
                $restore
            }
        }
    )*};
}

macro_rules! stored_as_themselves {
    ($($type:ty),*) => {
        stored_as!($([] $type as $type: |live| *live, |stored| Some(stored);)*);
    };
}

stored_as_themselves!(bool, u8, u16, u32, u64, i8, i16, i32);

stored_as! {
    [] f32 as Float: |live| Float(live.to_bits()), |stored| Some(f32::from_bits(stored.0));
    [] usize as u32: |live| *live as u32, |stored| stored.try_into().ok();
    [] Angle as u16: |live| live.0, |stored| Some(Angle(stored));
    [] Stamp as u16: |live| live.tick, |tick| Some(Stamp { tick });
    [] Random as u64: |live| live.seed(), |stored| Some(Random::new(stored));
    [] PlayerId as u8: |live| live.index() as u8, |stored| PlayerId::from_index(stored.into());
    [] PeerId as u8: |live| live.index() as u8, |stored| PeerId::from_index(stored.into());
    [T] Id<T> as u16: |live| live.index() as u16, |stored| Some(Id::new(stored.into()));
    [const N: usize] ArrayString<N> as ArrayString<N>: |live| *live, |stored| Some(stored);
    [const C: usize, const N: usize] Text<C, N> as ArrayString<N>:
        |live| ArrayString::from(live).unwrap_or_default(), |stored| Some(Text::clean(&stored));
}
