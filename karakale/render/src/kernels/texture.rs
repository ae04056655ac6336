//! How the texture of a wall or a floor lies in memory: each mip level in turn, column by column.
//!
//! A column goes on for [`LANES`] texels past its end, repeating, so one load reads down a wall
//! wherever the picture starts again. That also spreads a floor's reads over the cache's sets.

use super::{GLOWS, LANES, Lanes};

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

/// After the last level, a word has [`GLOWS`] if any texel does.
const GLOW_MARK: usize = LEVEL_STARTS[TEXTURE_BITS as usize + 1] as usize;

/// The texels from one texture's start to the next one's.
pub const TEXTURE_STRIDE: u32 = (GLOW_MARK + 1).next_multiple_of(LANES) as u32;

/// Whether any texel glows in the texture that starts at `first_texel`.
#[inline(always)]
pub fn has_glow(texels: &[u32], first_texel: u32) -> bool {
    texels[first_texel as usize + GLOW_MARK] != 0
}

/// Puts a mip level into a texture. `texel` is given a column and a row.
pub fn store_level(texture: &mut [u32], level: u32, texel: impl Fn(usize, usize) -> u32) {
    let (side, mut marks) = ((SIDE >> level) as usize, 0);
    let columns = texture[LEVEL_STARTS[level as usize] as usize..].chunks_exact_mut(side + LANES);
    for (x, column) in columns.take(side).enumerate() {
        for (y, stored) in column.iter_mut().enumerate() {
            *stored = texel(x, y & (side - 1));
            marks |= *stored;
        }
    }
    texture[GLOW_MARK] |= marks & GLOWS;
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
