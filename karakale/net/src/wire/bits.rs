//! Bits in bytes, lowest first.

/// The bytes are not a message of this protocol.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the message is damaged or cut short")]
pub struct Malformed;

pub(crate) const fn mask(bits: u32) -> u32 {
    ((1_u64 << bits) - 1) as u32
}

pub struct Writer<'a> {
    bytes: &'a mut Vec<u8>,
    waiting: u64,
    waiting_bits: u32,
}

impl<'a> Writer<'a> {
    /// Overwrites `bytes`.
    pub fn new(bytes: &'a mut Vec<u8>) -> Self {
        bytes.clear();
        Self { bytes, waiting: 0, waiting_bits: 0 }
    }

    /// The lowest `bits` of `value`, which are at most 32.
    #[inline]
    pub fn put(&mut self, value: u32, bits: u32) {
        self.waiting |= u64::from(value & mask(bits)) << self.waiting_bits;
        self.waiting_bits += bits;
        if self.waiting_bits >= u32::BITS {
            self.bytes.extend_from_slice(&(self.waiting as u32).to_le_bytes());
            self.waiting >>= u32::BITS;
            self.waiting_bits -= u32::BITS;
        }
    }

    /// Returns `flag`, for the code that depends on it.
    #[inline]
    pub fn flag(&mut self, flag: bool) -> bool {
        self.put(flag.into(), 1);
        flag
    }

    /// Fills the last byte with zeros.
    pub fn finish(self) -> &'a [u8] {
        let rest = self.waiting_bits.div_ceil(u8::BITS) as usize;
        self.bytes.extend_from_slice(&self.waiting.to_le_bytes()[..rest]);
        self.bytes
    }
}

pub struct Reader<'a> {
    bytes: &'a [u8],
    waiting: u64,
    waiting_bits: u32,
}

impl<'a> Reader<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self { bytes, waiting: 0, waiting_bits: 0 }
    }

    /// At most 32.
    #[inline]
    pub fn take(&mut self, bits: u32) -> Result<u32, Malformed> {
        while self.waiting_bits < bits {
            let byte = self.bytes.split_off_first().ok_or(Malformed)?;
            self.waiting |= u64::from(*byte) << self.waiting_bits;
            self.waiting_bits += u8::BITS;
        }
        let value = self.waiting as u32 & mask(bits);
        self.waiting >>= bits;
        self.waiting_bits -= bits;
        Ok(value)
    }

    #[inline]
    pub fn flag(&mut self) -> Result<bool, Malformed> {
        Ok(self.take(1)? == 1)
    }

    /// Nothing may be left but the zeros that fill the last byte.
    pub fn finish(self) -> Result<(), Malformed> {
        (self.bytes.is_empty() && self.waiting == 0).then_some(()).ok_or(Malformed)
    }
}
