//! How the texture of a wall or a floor lies in memory: each mip level in turn, column by column.
//!
//! A column goes on for [`LANES`] texels past its end, repeating, so one load reads down a wall
//! wherever the picture starts again. That also spreads a floor's reads over the cache's sets.

use super::{LANES, Lanes};

/// A texture's side is two to this power, which is also the number of its last mip level.
pub const TEXTURE_BITS: u32 = 8;
pub const SIDE: u32 = 1 << TEXTURE_BITS;

/// Where each mip level starts. The entry after the last level's is the texture's length.
const LEVEL_STARTS: [u32; LANES] = {
    let (mut starts, mut level) = ([0; LANES], 0);
    while level <= TEXTURE_BITS as usize {
        let side = SIDE >> level;
        starts[level + 1] = starts[level] + side * (side + LANES as u32);
        level += 1;
    }
    starts
};

/// The texels from one texture's start to the next one's.
pub const TEXTURE_STRIDE: u32 =
    LEVEL_STARTS[TEXTURE_BITS as usize + 1].next_multiple_of(LANES as u32);

/// Puts a mip level into a texture. `texel` is given a column and a row.
pub fn store_level(texture: &mut [u32], level: u32, texel: impl Fn(usize, usize) -> u32) {
    let side = (SIDE >> level) as usize;
    let columns = texture[LEVEL_STARTS[level as usize] as usize..].chunks_exact_mut(side + LANES);
    for (x, column) in columns.take(side).enumerate() {
        for (y, stored) in column.iter_mut().enumerate() {
            *stored = texel(x, y & (side - 1));
        }
    }
}

/// A mip level for each lane.
pub struct Levels<V> {
    pub start: V,
    pub side: V,
    /// The texels from one column's start to the next one's.
    pub pitch: V,
}

impl<V: Lanes> Levels<V> {
    /// A number that is no level gives the nearest that is.
    #[inline(always)]
    pub fn new(levels: V) -> Self {
        let levels = levels.clamp(V::splat(0), V::splat(TEXTURE_BITS));
        let side = V::splat(SIDE).shr_each(levels);
        let start = V::load(&LEVEL_STARTS).shuffle(levels);
        Self { start, side, pitch: side + V::splat(LANES as u32) }
    }
}
