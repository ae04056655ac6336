//! Formats that are built from other formats.

use std::marker::PhantomData;

use arrayvec::ArrayVec;

use super::{Bits, Declared, Format, Malformed, Reader, Var, Writer};
use crate::Text;

/// One bit if it equals its base.
pub(crate) struct Changed<F = Declared>(PhantomData<F>);

impl<T: Copy + PartialEq, F: Format<T>> Format<T> for Changed<F> {
    #[inline]
    fn write(value: &T, base: Option<&T>, out: &mut Writer) {
        if base.is_none_or(|base| out.flag(value != base)) {
            F::write(value, base, out);
        }
    }

    #[inline]
    fn read(base: Option<&T>, input: &mut Reader) -> Result<T, Malformed> {
        match base {
            Some(base) if !input.flag()? => Ok(*base),
            _ => F::read(base, input),
        }
    }
}

/// A flag, then the value if there is one.
pub(crate) struct Maybe<F = Declared>(PhantomData<F>);

impl<T, F: Format<T>> Format<Option<T>> for Maybe<F> {
    #[inline]
    fn write(value: &Option<T>, base: Option<&Option<T>>, out: &mut Writer) {
        out.flag(value.is_some());
        if let Some(value) = value {
            F::write(value, base.and_then(Option::as_ref), out);
        }
    }

    #[inline]
    fn read(base: Option<&Option<T>>, input: &mut Reader) -> Result<Option<T>, Malformed> {
        input.flag()?.then(|| F::read(base.and_then(Option::as_ref), input)).transpose()
    }
}

/// Every item of an array, against the same item of the base.
pub(crate) struct Each<F>(PhantomData<F>);

impl<T, F: Format<T>, const N: usize> Format<[T; N]> for Each<F> {
    fn write(value: &[T; N], base: Option<&[T; N]>, out: &mut Writer) {
        for (index, item) in value.iter().enumerate() {
            F::write(item, base.map(|base| &base[index]), out);
        }
    }

    fn read(base: Option<&[T; N]>, input: &mut Reader) -> Result<[T; N], Malformed> {
        let mut items = ArrayVec::new();
        for index in 0..N {
            items.push(F::read(base.map(|base| &base[index]), input)?);
        }
        items.into_inner().map_err(|_| Malformed)
    }
}

/// Up to `N` items, each behind a flag and against the one before it.
pub(crate) struct List<F = Declared>(PhantomData<F>);

impl<T, F: Format<T>, const N: usize> Format<ArrayVec<T, N>> for List<F> {
    fn write(value: &ArrayVec<T, N>, _: Option<&ArrayVec<T, N>>, out: &mut Writer) {
        let mut previous = None;
        for item in value {
            out.flag(true);
            F::write(item, previous.replace(item), out);
        }
        out.flag(false);
    }

    fn read(_: Option<&ArrayVec<T, N>>, input: &mut Reader) -> Result<ArrayVec<T, N>, Malformed> {
        let mut items = ArrayVec::new();
        while input.flag()? {
            items.try_push(F::read(items.last(), input)?).map_err(|_| Malformed)?;
        }
        Ok(items)
    }
}

fn write_bytes(bytes: &[u8], out: &mut Writer) {
    Var::write(&(bytes.len() as u32), None, out);
    bytes.iter().for_each(|byte| Bits::<8>::write(byte, None, out));
}

/// A length, then the bytes.
impl<const N: usize> Format<ArrayVec<u8, N>> for Declared {
    fn write(value: &ArrayVec<u8, N>, _: Option<&ArrayVec<u8, N>>, out: &mut Writer) {
        write_bytes(value, out);
    }

    fn read(_: Option<&ArrayVec<u8, N>>, input: &mut Reader) -> Result<ArrayVec<u8, N>, Malformed> {
        let (length, mut bytes): (u32, _) = (Var::read(None, input)?, ArrayVec::new());
        for _ in 0..length {
            bytes.try_push(Bits::<8>::read(None, input)?).map_err(|_| Malformed)?;
        }
        Ok(bytes)
    }
}

/// UTF-8, which is cleaned again as it is read.
impl<const C: usize, const B: usize> Format<Text<C, B>> for Declared {
    fn write(value: &Text<C, B>, _: Option<&Text<C, B>>, out: &mut Writer) {
        write_bytes(value.as_bytes(), out);
    }

    fn read(_: Option<&Text<C, B>>, input: &mut Reader) -> Result<Text<C, B>, Malformed> {
        let bytes: ArrayVec<u8, B> = Self::read(None, input)?;
        Ok(Text::clean(str::from_utf8(&bytes).map_err(|_| Malformed)?))
    }
}

/// A long list of which little changes: its length, then only the rows that differ from `base`,
/// each behind a flag and the count of rows passed over.
pub(crate) fn write_table<T: PartialEq, F: Format<T>>(rows: &[T], base: &[T], out: &mut Writer) {
    Changed::<Var>::write(&(rows.len() as u32), Some(&(base.len() as u32)), out);
    let mut passed = 0_u32;
    for (index, row) in rows.iter().enumerate() {
        if base.get(index) == Some(row) {
            passed += 1;
            continue;
        }
        out.flag(true);
        Changed::<Var>::write(&std::mem::take(&mut passed), Some(&0), out);
        F::write(row, base.get(index), out);
    }
    out.flag(false);
}

/// Refuses more rows than `rows` has room for.
pub(crate) fn read_table<T: Copy, F: Format<T>>(
    rows: &mut Vec<T>,
    base: &[T],
    input: &mut Reader,
) -> Result<(), Malformed> {
    let length = Changed::<Var>::read(Some(&(base.len() as u32)), input)? as usize;
    if length > rows.capacity() {
        return Err(Malformed);
    }
    rows.clear();
    while input.flag()? {
        let index = rows.len().saturating_add(Changed::<Var>::read(Some(&0_u32), input)? as usize);
        if index >= length {
            return Err(Malformed);
        }
        copy_up_to(index, rows, base)?;
        rows.push(F::read(base.get(index), input)?);
    }
    copy_up_to(length, rows, base)
}

fn copy_up_to<T: Copy>(end: usize, rows: &mut Vec<T>, base: &[T]) -> Result<(), Malformed> {
    if rows.len() < end {
        rows.extend_from_slice(base.get(rows.len()..end).ok_or(Malformed)?);
    }
    Ok(())
}
