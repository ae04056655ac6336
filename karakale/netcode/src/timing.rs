//! A room's clock, by which snapshots are taken and views are set.

use karakale_sim::TICKS_PER_SECOND;

pub const TICKS_PER_SNAPSHOT: u64 = 2;
/// A moment is an eighth of a tick: the unit of a view's place in time, and of its lag.
/// Snapshot `n` shows moment `n * MOMENTS_PER_SNAPSHOT`.
pub const MOMENTS_PER_TICK: u64 = 8;
pub const MOMENTS_PER_SNAPSHOT: u64 = MOMENTS_PER_TICK * TICKS_PER_SNAPSHOT;
/// How far back a shot may be judged, in moments: 400 ms.
pub const MAX_LAG: u16 = (TICKS_PER_SECOND as u64 * MOMENTS_PER_TICK * 2 / 5) as u16;
