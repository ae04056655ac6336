//! Counts that cross the network as their low bits, and the clock that views are set by.

pub use karakale_netcode::timing::*;

pub const SNAPSHOT_BITS: u32 = 12;
pub const COMMAND_BITS: u32 = 10;
pub const VIEW_BITS: u32 = 10;
pub const CLAIM_BITS: u32 = 12;

pub fn low_bits(count: u64, bits: u32) -> u16 {
    (count % (1 << bits)) as u16
}

/// The count nearest to `near` that ends in `low`. `None` if that would be out of range.
pub fn expand(low: u16, bits: u32, near: u32) -> Option<u32> {
    let spare = u32::BITS - bits;
    near.checked_add_signed((u32::from(low).wrapping_sub(near) << spare).cast_signed() >> spare)
}

/// What a client says of the state that it predicts after command `number`. While the server finds
/// the same, it need not send that state.
pub fn claim(state: &karakale_netcode::OwnState, number: u32) -> u16 {
    // The hash's high bits are its best mixed.
    low_bits(state.hash(number) >> (u32::BITS - CLAIM_BITS), CLAIM_BITS)
}
