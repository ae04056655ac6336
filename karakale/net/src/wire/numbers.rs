//! Formats for whatever fits in a number.

use karakale_content::Id;
use karakale_sim::PlayerId;
use tilecast_core::Angle;

use super::{Format, Malformed, Reader, Writer, mask};
use crate::PeerId;

pub(crate) trait Number: Copy {
    /// A field that is narrower than such a number is widened with copies of its highest bit.
    const IS_SIGNED: bool = false;

    fn to_bits(self) -> u32;
    fn from_bits(bits: u32) -> Option<Self>;

    /// From a field of `width` bits.
    #[inline]
    fn from_field(bits: u32, width: u32) -> Option<Self> {
        Self::from_bits(if Self::IS_SIGNED { sign_extend(bits, width) } else { bits })
    }
}

macro_rules! number {
    ($($type:ty: |$value:ident| $to:expr, |$bits:ident| $from:expr;)*) => {$(
        impl Number for $type {
            #[inline]
            fn to_bits(self) -> u32 {
                let $value = self;
                $to
            }

            #[inline]
            fn from_bits($bits: u32) -> Option<Self> {
                $from
            }
        }
    )*};
}

number! {
    bool: |value| value.into(), |bits| Some(bits != 0);
    u8: |value| value.into(), |bits| bits.try_into().ok();
    u16: |value| value.into(), |bits| bits.try_into().ok();
    u32: |value| value, |bits| Some(bits);
    i8: |value| value.cast_unsigned().into(), |bits| u8::from_bits(bits).map(u8::cast_signed);
    i16: |value| value.cast_unsigned().into(), |bits| u16::from_bits(bits).map(u16::cast_signed);
    f32: |value| value.to_bits(), |bits| Some(f32::from_bits(bits)).filter(|value| value.is_finite());
    Angle: |value| value.0.into(), |bits| u16::from_bits(bits).map(Angle);
    PlayerId: |value| value.index() as u32, |bits| PlayerId::from_index(bits as usize);
    PeerId: |value| value.index() as u32, |bits| PeerId::from_index(bits as usize);
}

impl Number for i32 {
    const IS_SIGNED: bool = true;

    fn to_bits(self) -> u32 {
        self.cast_unsigned()
    }

    fn from_bits(bits: u32) -> Option<Self> {
        Some(bits.cast_signed())
    }
}

impl<T> Number for Id<T> {
    fn to_bits(self) -> u32 {
        self.index() as u32
    }

    fn from_bits(bits: u32) -> Option<Self> {
        u16::from_bits(bits).map(|index| Self::new(index.into()))
    }
}

/// The lowest `N` bits.
pub(crate) struct Bits<const N: u32>;

pub(crate) type Flag = Bits<1>;

impl<T: Number, const N: u32> Format<T> for Bits<N> {
    #[inline]
    fn write(value: &T, _: Option<&T>, out: &mut Writer) {
        out.put(value.to_bits(), N);
    }

    #[inline]
    fn read(_: Option<&T>, input: &mut Reader) -> Result<T, Malformed> {
        T::from_field(input.take(N)?, N).ok_or(Malformed)
    }
}

/// All 64 bits.
pub(crate) struct Wide;

impl Format<u64> for Wide {
    fn write(value: &u64, _: Option<&u64>, out: &mut Writer) {
        out.put(*value as u32, u32::BITS);
        out.put((*value >> u32::BITS) as u32, u32::BITS);
    }

    fn read(_: Option<&u64>, input: &mut Reader) -> Result<u64, Malformed> {
        Ok(u64::from(input.take(u32::BITS)?) | u64::from(input.take(u32::BITS)?) << u32::BITS)
    }
}

/// For numbers that are mostly small: four bits at a time, each time with a flag for more.
pub(crate) struct Var;

const GROUP: u32 = 4;

impl<T: Number> Format<T> for Var {
    fn write(value: &T, _: Option<&T>, out: &mut Writer) {
        let mut rest = value.to_bits();
        loop {
            out.put(rest, GROUP);
            rest >>= GROUP;
            if !out.flag(rest != 0) {
                return;
            }
        }
    }

    fn read(_: Option<&T>, input: &mut Reader) -> Result<T, Malformed> {
        let mut bits = 0;
        for shift in (0..u32::BITS).step_by(GROUP as usize) {
            bits |= input.take(GROUP)? << shift;
            if !input.flag()? {
                return T::from_bits(bits).ok_or(Malformed);
            }
        }
        Err(Malformed)
    }
}

/// A number of `FULL` bits that stays near its base, and may wrap. Two bits say whether it is the
/// same, differs by a `SMALL` or a `LARGE` signed number, or follows in full.
pub(crate) struct Drift<const SMALL: u32, const LARGE: u32, const FULL: u32>;

fn sign_extend(value: u32, bits: u32) -> u32 {
    let spare = u32::BITS - bits;
    ((value << spare).cast_signed() >> spare).cast_unsigned()
}

impl<T: Number, const SMALL: u32, const LARGE: u32, const FULL: u32> Format<T>
    for Drift<SMALL, LARGE, FULL>
{
    #[inline]
    fn write(value: &T, base: Option<&T>, out: &mut Writer) {
        let Some(base) = base else { return out.put(value.to_bits(), FULL) };
        let change = sign_extend(value.to_bits().wrapping_sub(base.to_bits()), FULL);
        let (size, payload, bits) = match change {
            0 => (0, 0, 0),
            _ if sign_extend(change, SMALL) == change => (1, change, SMALL),
            _ if sign_extend(change, LARGE) == change => (2, change, LARGE),
            _ => (3, value.to_bits(), FULL),
        };
        out.put(size, 2);
        out.put(payload, bits);
    }

    #[inline]
    fn read(base: Option<&T>, input: &mut Reader) -> Result<T, Malformed> {
        let Some(base) = base else { return Bits::<FULL>::read(None, input) };
        let change = match input.take(2)? {
            0 => 0,
            1 => sign_extend(input.take(SMALL)?, SMALL),
            2 => sign_extend(input.take(LARGE)?, LARGE),
            _ => return Bits::<FULL>::read(None, input),
        };
        T::from_field(base.to_bits().wrapping_add(change) & mask(FULL), FULL).ok_or(Malformed)
    }
}

/// Two bits for what keys give; a stick's other values follow them.
pub(crate) struct Axis;

const KEYED: [i8; 3] = [0, i8::MAX, -i8::MAX];

impl Format<i8> for Axis {
    fn write(value: &i8, _: Option<&i8>, out: &mut Writer) {
        let key = KEYED.iter().position(|keyed| keyed == value);
        out.put(key.unwrap_or(KEYED.len()) as u32, 2);
        if key.is_none() {
            Bits::<8>::write(value, None, out);
        }
    }

    fn read(_: Option<&i8>, input: &mut Reader) -> Result<i8, Malformed> {
        match KEYED.get(input.take(2)? as usize) {
            Some(keyed) => Ok(*keyed),
            None => Bits::<8>::read(None, input),
        }
    }
}
