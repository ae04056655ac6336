//! Counts that cross the network as their low bits, and the clock that views are set by.

use karakale_sim::TICKS_PER_SECOND;

use crate::wire::mask;

pub const SNAPSHOT_BITS: u32 = 12;
pub const COMMAND_BITS: u32 = 10;
pub const VIEW_BITS: u32 = 10;
pub const CLAIM_BITS: u32 = 12;

pub const TICKS_PER_SNAPSHOT: u64 = 2;
/// A room's clock counts these. Snapshot `n` shows moment `n * MOMENTS_PER_SNAPSHOT`.
pub const MOMENTS_PER_TICK: u64 = 8;
pub const MOMENTS_PER_SNAPSHOT: u64 = MOMENTS_PER_TICK * TICKS_PER_SNAPSHOT;
/// How far back a shot may be judged, in moments: 400 ms.
pub const MAX_LAG: u16 = (TICKS_PER_SECOND as u64 * MOMENTS_PER_TICK * 2 / 5) as u16;

pub fn low_bits(count: u64, bits: u32) -> u16 {
    (count as u32 & mask(bits)) as u16
}

/// The count nearest to `near` that ends in `low`. `None` if that would be out of range.
pub fn expand(low: u16, bits: u32, near: u32) -> Option<u32> {
    let spare = u32::BITS - bits;
    near.checked_add_signed((u32::from(low).wrapping_sub(near) << spare).cast_signed() >> spare)
}

/// What a client says of the state that it predicts after command `number`. While the server finds
/// the same, it need not send that state.
pub fn claim(state: &karakale_sim::online::OwnState, number: u32) -> u16 {
    // The hash's high bits are its best mixed.
    low_bits(state.hash(number) >> (u32::BITS - CLAIM_BITS), CLAIM_BITS)
}
