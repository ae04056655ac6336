//! A hash of the whole state that is cheap enough to take in every tick.
//!
//! [`World::state_hash`] multiplies once for every byte. This adds twice for every field, as
//! Fletcher's checksum does, and mixes the two sums at the end.

use karakale_rules::MatchRules;
use karakale_sim::World;
use postcard::{Error, Result};
use serde::ser::{self, Serialize, Serializer};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Digest(u64, u64);

impl Digest {
    pub fn of(world: &World, rules: Option<&MatchRules>) -> Self {
        let mut digest = Self(0, 0);
        (world.state(), rules).serialize(&mut digest).expect("the state is only numbers");
        digest
    }

    /// What is stored with a tick. One differing tick in 65,536 has the right check.
    pub fn check(self) -> u16 {
        // The finaliser of SplitMix64, on each sum in turn.
        let mix = |mut value: u64| {
            value = (value ^ (value >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
            value = (value ^ (value >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
            value ^ (value >> 31)
        };
        mix(mix(self.0) ^ self.1) as u16
    }

    #[inline]
    fn add(&mut self, word: u64) {
        self.0 = self.0.wrapping_add(word);
        self.1 = self.1.wrapping_add(self.0);
    }
}

macro_rules! words {
    ($($method:ident($value:ident: $type:ty) => $word:expr),* $(,)?) => {$(
        #[inline]
        fn $method(self, $value: $type) -> Result<()> {
            self.add($word as u64);
            Ok(())
        }
    )*};
}

/// Each begins a compound value, after a word that tells it from others of its type.
macro_rules! compounds {
    ($($method:ident($($name:tt: $type:ty),*) $(=> $word:expr)?),* $(,)?) => {$(
        #[inline]
        fn $method(self, $($name: $type),*) -> Result<Self> {
            $(self.add($word as u64);)?
            Ok(self)
        }
    )*};
}

impl Serializer for &mut Digest {
    type Ok = ();
    type Error = Error;
    type SerializeSeq = Self;
    type SerializeTuple = Self;
    type SerializeTupleStruct = Self;
    type SerializeTupleVariant = Self;
    type SerializeMap = ser::Impossible<(), Error>;
    type SerializeStruct = Self;
    type SerializeStructVariant = Self;

    words! {
        serialize_bool(value: bool) => value,
        serialize_char(value: char) => value,
        serialize_i8(value: i8) => value,
        serialize_i16(value: i16) => value,
        serialize_i32(value: i32) => value,
        serialize_i64(value: i64) => value,
        serialize_u8(value: u8) => value,
        serialize_u16(value: u16) => value,
        serialize_u32(value: u32) => value,
        serialize_u64(value: u64) => value,
        serialize_f32(value: f32) => value.to_bits(),
        serialize_f64(value: f64) => value.to_bits(),
    }

    compounds! {
        serialize_seq(length: Option<usize>) => length.unwrap_or(0),
        serialize_tuple(_: usize),
        serialize_tuple_struct(_: &'static str, _: usize),
        serialize_struct(_: &'static str, _: usize),
        serialize_tuple_variant(_: &'static str, index: u32, _: &'static str, _: usize) => index,
        serialize_struct_variant(_: &'static str, index: u32, _: &'static str, _: usize) => index,
    }

    fn serialize_map(self, _: Option<usize>) -> Result<Self::SerializeMap> {
        Err(Error::WontImplement)
    }

    fn serialize_str(self, text: &str) -> Result<()> {
        self.serialize_bytes(text.as_bytes())
    }

    fn serialize_bytes(self, bytes: &[u8]) -> Result<()> {
        bytes.serialize(self)
    }

    #[inline]
    fn serialize_none(self) -> Result<()> {
        self.serialize_u8(0)
    }

    #[inline]
    fn serialize_some<T: ?Sized + Serialize>(self, value: &T) -> Result<()> {
        self.add(1);
        value.serialize(self)
    }

    fn serialize_unit(self) -> Result<()> {
        Ok(())
    }

    fn serialize_unit_struct(self, _: &'static str) -> Result<()> {
        Ok(())
    }

    #[inline]
    fn serialize_unit_variant(self, _: &'static str, index: u32, _: &'static str) -> Result<()> {
        self.serialize_u32(index)
    }

    #[inline]
    fn serialize_newtype_struct<T: ?Sized + Serialize>(
        self,
        _: &'static str,
        value: &T,
    ) -> Result<()> {
        value.serialize(self)
    }

    #[inline]
    fn serialize_newtype_variant<T: ?Sized + Serialize>(
        self,
        _: &'static str,
        index: u32,
        _: &'static str,
        value: &T,
    ) -> Result<()> {
        self.add(index.into());
        value.serialize(self)
    }

    fn is_human_readable(&self) -> bool {
        false
    }
}

macro_rules! parts {
    ($($compound:ident::$method:ident($($key:ty)?)),* $(,)?) => {$(
        impl ser::$compound for &mut Digest {
            type Ok = ();
            type Error = Error;

            #[inline]
            fn $method<T: ?Sized + Serialize>(&mut self, $(_: $key,)? value: &T) -> Result<()> {
                value.serialize(&mut **self)
            }

            #[inline]
            fn end(self) -> Result<()> {
                Ok(())
            }
        }
    )*};
}

parts! {
    SerializeSeq::serialize_element(),
    SerializeTuple::serialize_element(),
    SerializeTupleStruct::serialize_field(),
    SerializeTupleVariant::serialize_field(),
    SerializeStruct::serialize_field(&'static str),
    SerializeStructVariant::serialize_field(&'static str),
}
