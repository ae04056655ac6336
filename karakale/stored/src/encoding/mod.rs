//! A tagged encoding, in CBOR. A value is written as its difference from a base that the reader
//! has too: the type's default, or in a replay the value that came before.
//!
//! | Type | Written as |
//! |---|---|
//! | Record, array | A map from tag or index to value, of the parts that differ from the base's |
//! | List | Its length, and such a map |
//! | Choice | The variant's tag, or the tag and a map of its fields |
//! | Whole number | What must be added to the base |
//! | Float, flag, text, `None` | Itself |

mod containers;
mod macros;
mod scalars;

pub(crate) use containers::{MAX_ROWS, restore_into};
pub(crate) use macros::{choice, record};
pub(crate) use scalars::Float;

pub type Writer<'a> = minicbor::Encoder<&'a mut Vec<u8>>;
pub type Reader<'a> = minicbor::Decoder<'a>;
/// Writing to memory cannot fail.
pub type Written = Result<(), minicbor::encode::Error<std::convert::Infallible>>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unreadable {
    #[error("it is damaged or cut short")]
    Damaged,
    #[error("it uses something that only a newer version of the game has")]
    UnknownTag,
}

impl From<minicbor::decode::Error> for Unreadable {
    fn from(_: minicbor::decode::Error) -> Self {
        Self::Damaged
    }
}

/// A stored type. Its `clone_from` keeps the memory that it has.
pub trait Value: Clone + Default + PartialEq {
    fn encode(&self, base: &Self, out: &mut Writer) -> Written;

    /// Turns the base into the value that was written.
    fn decode(&mut self, input: &mut Reader) -> Result<(), Unreadable>;

    /// A hash that is the same on every platform, and 0 for the default.
    fn digest(&self) -> u64;

    fn reset(&mut self) {
        self.clone_from(&Self::default());
    }
}

/// The stored form of a `Live` value.
pub trait Stored<Live>: Value {
    /// It allocates only for a list that has no room.
    fn store(&mut self, live: &Live);

    /// `None` if no live value is stored so.
    fn restore(&self) -> Option<Live>;

    fn of(live: &Live) -> Self {
        let mut stored = Self::default();
        stored.store(live);
        stored
    }
}

/// Appends `value`, as its difference from `base`.
pub(crate) fn write_difference<T: Value>(value: &T, base: &T, bytes: &mut Vec<u8>) {
    value.encode(base, &mut Writer::new(bytes)).expect("writing to memory cannot fail");
}

/// Takes a difference off the front of `bytes`, and applies it to `base`.
pub(crate) fn read_difference(base: &mut impl Value, bytes: &mut &[u8]) -> Result<(), Unreadable> {
    let mut input = Reader::new(bytes);
    base.decode(&mut input)?;
    *bytes = &bytes[input.position()..];
    Ok(())
}

/// Appends the whole of `value`.
pub fn write<T: Value>(value: &T, bytes: &mut Vec<u8>) {
    write_difference(value, &T::default(), bytes);
}

/// Takes what [`write`] wrote off the front of `bytes`.
pub fn read<T: Value>(bytes: &mut &[u8]) -> Result<T, Unreadable> {
    let mut value = T::default();
    read_difference(&mut value, bytes).map(|()| value)
}

/// Writes one entry of a map, unless the base has the same.
#[inline]
pub(crate) fn encode_entry<T: Value>(tag: u32, value: &T, base: &T, out: &mut Writer) -> Written {
    if value == base { Ok(()) } else { value.encode(base, out.u32(tag)?) }
}

/// Calls `entry` to read the value of each tag in a map.
pub(crate) fn decode_map(
    input: &mut Reader,
    mut entry: impl FnMut(u32, &mut Reader) -> Result<(), Unreadable>,
) -> Result<(), Unreadable> {
    if input.map()?.is_some() {
        return Err(Unreadable::Damaged);
    }
    while input.datatype()? != minicbor::data::Type::Break {
        entry(input.u32()?, input)?;
    }
    input.set_position(input.position() + 1);
    Ok(())
}

/// Scrambles the bits of a number, and leaves 0 as it is. This is SplitMix64's finaliser.
#[inline]
pub(crate) const fn mix(value: u64) -> u64 {
    let value = (value ^ (value >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let value = (value ^ (value >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    value ^ (value >> 31)
}

/// What the digest of the part with this tag or index is multiplied by, before the parts are summed.
#[inline]
pub(crate) const fn weight(tag: u32) -> u64 {
    mix(tag as u64 + 1) | 1
}

#[cfg(test)]
mod tests {
    use super::*;

    choice!(Shape { 0 Dot, 1 Ring { 0 radius: u8 } });
    record!(Older { 0 name: u16, 2 shapes: Vec<Shape>, 3 seats: [Option<i8>; 2] });
    record!(Newer { 3 seats: [Option<i8>; 4], 0 name: u32, 4 height: Float, 2 shapes: Vec<Shape> });

    fn bytes_of(value: &impl Value) -> Vec<u8> {
        let mut bytes = Vec::new();
        write(value, &mut bytes);
        bytes
    }

    #[test]
    fn a_record_that_gains_a_field_reads_writes_and_hashes_old_values_as_before() {
        let shapes = vec![Shape::Ring { radius: 0 }, Shape::Dot, Shape::Ring { radius: 7 }];
        let older = Older { name: 40_000, shapes: shapes.clone(), seats: [Some(0), Some(-3)] };
        let mut newer: Newer = read(&mut &bytes_of(&older)[..]).unwrap();
        let seats = [Some(0), Some(-3), None, None];
        assert_eq!(newer, Newer { name: 40_000, shapes, seats, height: Float::default() });
        assert_eq!(
            (bytes_of(&newer).len(), newer.digest()),
            (bytes_of(&older).len(), older.digest())
        );

        newer.height.store(&-0.0);
        assert_ne!(newer.digest(), older.digest());
        assert_eq!(read(&mut &bytes_of(&newer)[..]), Ok(newer.clone()));
        assert_eq!(read::<Older>(&mut &bytes_of(&newer)[..]), Err(Unreadable::UnknownTag));
    }

    #[test]
    fn a_difference_turns_any_base_into_the_value() {
        let values = [
            Older::default(),
            Older { name: 9, shapes: vec![Shape::Dot; 3], seats: [Some(-128), None] },
            Older { name: 0, shapes: vec![Shape::Ring { radius: 2 }], seats: [Some(127), Some(0)] },
        ];
        for (value, base) in
            values.iter().flat_map(|value| values.iter().map(move |it| (value, it)))
        {
            let (mut bytes, mut found) = (Vec::new(), base.clone());
            write_difference(value, base, &mut bytes);
            read_difference(&mut found, &mut &bytes[..]).unwrap();
            assert_eq!(&found, value);
            assert_eq!(value.digest() == base.digest(), value == base);
        }
    }
}
