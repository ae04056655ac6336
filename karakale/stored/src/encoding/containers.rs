//! Options, arrays and lists.

use arrayvec::ArrayVec;

use super::{
    Reader, Stored, Unreadable, Value, Writer, Written, decode_map, encode_entry, mix, weight,
};

/// The longest list that is read. A level at every limit has 12,288 pickups.
pub(crate) const MAX_ROWS: usize = 1 << 14;

impl<T: Value> Value for Option<T> {
    fn encode(&self, base: &Self, out: &mut Writer) -> Written {
        match (self, base) {
            (None, _) => out.null().map(drop),
            (Some(value), Some(base)) => value.encode(base, out),
            (Some(value), None) => value.encode(&T::default(), out),
        }
    }

    fn decode(&mut self, input: &mut Reader) -> Result<(), Unreadable> {
        if input.datatype()? != minicbor::data::Type::Null {
            return self.get_or_insert_default().decode(input);
        }
        *self = None;
        Ok(input.null()?)
    }

    #[inline]
    fn digest(&self) -> u64 {
        self.as_ref().map_or(0, |value| value.digest().wrapping_add(const { weight(u32::MAX) }))
    }
}

impl<Live, T: Stored<Live>> Stored<Option<Live>> for Option<T> {
    #[inline]
    fn store(&mut self, live: &Option<Live>) {
        match live {
            Some(live) => self.get_or_insert_default().store(live),
            None => *self = None,
        }
    }

    fn restore(&self) -> Option<Option<Live>> {
        self.as_ref().map_or(Some(None), |value| value.restore().map(Some))
    }
}

fn encode_rows<T: Value>(rows: &[T], base: &[T], out: &mut Writer) -> Written {
    let blank = T::default();
    out.begin_map()?;
    for (index, row) in rows.iter().enumerate() {
        encode_entry(index as u32, row, base.get(index).unwrap_or(&blank), out)?;
    }
    out.end().map(drop)
}

fn decode_rows<T: Value>(rows: &mut [T], input: &mut Reader) -> Result<(), Unreadable> {
    decode_map(input, |index, input| {
        rows.get_mut(index as usize).ok_or(Unreadable::UnknownTag)?.decode(input)
    })
}

#[inline]
fn digest_rows<T: Value>(rows: &[T]) -> u64 {
    let add = |sum: u64, (row, index): (&T, u32)| {
        sum.wrapping_add(row.digest().wrapping_mul(weight(index)))
    };
    mix(rows.iter().zip(0..).fold(0, add))
}

#[inline]
fn store_rows<Live, T: Stored<Live>>(rows: &mut [T], live: &[Live]) {
    rows.iter_mut().zip(live).for_each(|(row, live)| row.store(live));
}

/// An array may grow from one release to the next.
impl<T: Value, const N: usize> Value for [T; N]
where
    Self: Default,
{
    fn encode(&self, base: &Self, out: &mut Writer) -> Written {
        encode_rows(self, base, out)
    }

    fn decode(&mut self, input: &mut Reader) -> Result<(), Unreadable> {
        decode_rows(self, input)
    }

    #[inline]
    fn digest(&self) -> u64 {
        digest_rows(self)
    }
}

impl<Live, T: Stored<Live>, const N: usize> Stored<[Live; N]> for [T; N]
where
    Self: Default,
{
    #[inline]
    fn store(&mut self, live: &[Live; N]) {
        store_rows(self, live);
    }

    fn restore(&self) -> Option<[Live; N]> {
        self.iter().map(T::restore).collect::<Option<ArrayVec<_, N>>>()?.into_inner().ok()
    }
}

/// Each line is `[generics] Stored, Live, most rows`.
macro_rules! lists {
    ($([$($generics:tt)*] $list:ty, $live:ty, $limit:expr;)*) => {$(
        impl<T: Value, $($generics)*> Value for $list {
            fn encode(&self, base: &Self, out: &mut Writer) -> Written {
                encode_rows(self, base, out.array(2)?.u32(self.len() as u32)?)
            }

            fn decode(&mut self, input: &mut Reader) -> Result<(), Unreadable> {
                let (parts, length) = (input.array()?, input.u32()? as usize);
                if parts != Some(2) || length > $limit {
                    return Err(Unreadable::Damaged);
                }
                self.truncate(length);
                self.extend((self.len()..length).map(|_| T::default()));
                decode_rows(self, input)
            }

            #[inline]
            fn digest(&self) -> u64 {
                digest_rows(self).wrapping_add(self.len() as u64)
            }
        }

        impl<Live, T: Stored<Live>, $($generics)*> Stored<$live> for $list {
            #[inline]
            fn store(&mut self, live: &$live) {
                self.truncate(live.len());
                self.extend((self.len()..live.len()).map(|_| T::default()));
                store_rows(self, live);
            }

            fn restore(&self) -> Option<$live> {
                self.iter().map(T::restore).collect()
            }
        }
    )*};
}

lists! {
    [] Vec<T>, Vec<Live>, MAX_ROWS;
    [const N: usize] ArrayVec<T, N>, ArrayVec<Live, N>, N;
}

/// Like [`Stored::restore`], but with no allocation. `None` also if `live` has too little room.
pub(crate) fn restore_into<Live, T: Stored<Live>>(live: &mut Vec<Live>, rows: &[T]) -> Option<()> {
    live.clear();
    (rows.len() <= live.capacity()).then_some(())?;
    rows.iter().try_for_each(|row| row.restore().map(|row| live.push(row)))
}
