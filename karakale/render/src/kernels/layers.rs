//! Sprites and grates in one band. They are added from near to far, so that whatever nearer ones
//! hide is skipped, and then laid over the world together.

use std::ops::Range;

use super::bit_set::{ColumnSet, extent, ones, words};
use super::decals::OnWall;
use super::planes::plane_depths;
use super::shade::{opacity, scale};
use super::spans::{Patch, Rows, Sector, Shown, strip_at};
use super::sprites::Blit;
use super::{Band, Block, Floats, LANES, Lanes, Tile};
use crate::camera::Camera;

/// A picture that stands in the world.
#[derive(Clone, Copy, Debug)]
pub struct Billboard {
    pub blit: Blit,
    pub depth: f32,
    /// How far above the eye its ceiling is, if it is too tall for that. It is drawn over it.
    pub low_ceiling: Option<f32>,
}

pub struct Layers<'a> {
    /// Floats: how far each pixel's surface is, or 0 once a layer has hidden it.
    pub depths: &'a mut [Block],
    /// The sum of the layers' colours. The high byte is what they let through, in 128ths.
    sums: &'a mut [Block],
    /// Columns that have a sum.
    summed: ColumnSet,
    /// Columns where nothing further away can show.
    hidden: ColumnSet,
}

impl<'a> Layers<'a> {
    /// `room` is as long as two bands.
    #[inline(always)]
    pub fn new(room: &'a mut [Block]) -> Self {
        let (depths, sums) = room.split_at_mut(room.len() / 2);
        Self { depths, sums, summed: ColumnSet::EMPTY, hidden: ColumnSet::EMPTY }
    }

    /// Must be called for every strip that anything is added to.
    #[inline(always)]
    pub fn find_depths<V: Lanes>(
        &mut self,
        band: &Band,
        index: usize,
        sectors: &[Sector],
        camera: &Camera,
    ) {
        let (sector, strip) = strip_at(sectors, index);
        let depths = &mut self.depths.as_chunks_mut::<LANES>().0[index];
        if let Some(patch) = sector.filling(index, band.top) {
            return fill_depths::<V>(depths, sector, patch, camera, band.top);
        }
        *depths = [V::splat(f32::MAX.to_bits()).block(); LANES];
        let rows = Rows::of_band(band.top);
        for patch in sector.patches_of(strip).iter().filter(|patch| patch.rows.meets(rows)) {
            let mut own = Tile::default();
            fill_depths::<V>(&mut own, sector, patch, camera, band.top);
            patch.copy(0..LANES, band.rows::<V>(), &own, depths);
        }
    }

    /// Puts `weight` 128ths of `pixels` behind what column `x` has.
    #[inline(always)]
    fn add<V: Lanes>(&mut self, x: usize, pixels: V, weight: V) {
        let sum = if self.summed.contains(x) { V::of(&self.sums[x]) } else { V::splat(128 << 24) };
        let (weight, zero) = ((sum >> 24).mul_low16(weight) >> 7, V::splat(0));
        let sum = sum + scale(pixels, weight) - (weight << 24);
        self.summed.insert(x);
        self.sums[x] = sum.block();
        self.depths[x] = (sum >> 24).if_equal(zero, zero, V::of(&self.depths[x])).block();
    }

    /// Whether nearer layers and surfaces are known to hide all of these columns.
    #[inline(always)]
    pub fn hide(&self, columns: Range<usize>) -> bool {
        words(columns).all(|(word, columns)| columns & !self.hidden.0[word] == 0)
    }

    #[inline(always)]
    pub fn add_sprite<V: Lanes>(
        &mut self,
        band: &mut Band,
        sprite: &Billboard,
        camera: &Camera,
        store: &[u32],
    ) {
        let Billboard { blit, depth, low_ceiling } = *sprite;
        let (descent, shade) = (blit.descent::<V>(band), blit.shade.splat::<V>());
        let (depth, zero) = (Floats::<V>::splat(depth), V::splat(0));
        let rows = zero.less_bits(band.in_rows(blit.bounds, V::splat(1)));
        let ceiling = match low_ceiling {
            Some(above_eye) => plane_depths::<V>(camera, -above_eye, band.top).0,
            None => V::splat(!0),
        };
        // A magnified texel column is fetched and lit once, for all the screen's that show it.
        let (mut fetched, mut pixels, mut weight) = (u32::MAX, zero, zero);
        let (mut covers, mut is_opaque) = (0, false);
        for (word, columns) in words(blit.bounds.columns()) {
            let hidden = if low_ceiling.is_some() { 0 } else { self.hidden.0[word] };
            for x in ones(columns & !hidden) {
                let x = 64 * word + x;
                let seen = Floats::<V>::of(&self.depths[x]);
                let open = depth.less_bits(seen) | seen.0.equal_bits(ceiling);
                if open & rows == 0 {
                    if open == 0 {
                        self.hidden.insert(x);
                    }
                    continue;
                }
                let u = blit.u_at(x);
                if u != fetched {
                    let Some(texels) = blit.fetch(store, u, &descent) else { continue };
                    (fetched, pixels, weight) = (u, shade.apply(texels), opacity(texels));
                    covers = zero.less_bits(weight) & rows;
                    is_opaque = weight.less_bits(V::splat(128)) == 0;
                }
                if is_opaque && open & covers == u16::MAX {
                    // It takes the world's place behind the nearer layers.
                    band.columns[x] = pixels.block();
                    self.depths[x] = Block::default();
                    self.hidden.insert(x);
                } else if open & covers != 0 {
                    self.add(x, pixels, V::select(open & covers, weight, zero));
                }
            }
        }
    }

    #[inline(always)]
    pub fn add_grate<V: Lanes>(&mut self, band: &Band, grate: OnWall, texels: &[u32]) {
        let OnWall { patch, wall, light, strip } = grate;
        let columns = extent(patch.columns_in::<V>(Rows::of_band(band.top)));
        if columns.is_empty() {
            return;
        }
        let (texels, rows) = (wall.texels::<V>(texels, band.top), band.rows::<V>());
        let mut ramp = wall.light.ramp::<V>(light, band.top, columns.start);
        for x in columns {
            let (texels, shade) = (texels.column::<V>(x), ramp.next(V::splat(wall.fog.0[x])));
            let (seen, zero) = (V::of(&self.depths[strip * LANES + x]), V::splat(0));
            // Its spans hold only what no surface hides, but a sprite may have.
            let weight = seen.if_equal(zero, zero, patch.cover(x, rows, opacity(texels), zero));
            self.add(strip * LANES + x, shade.apply(texels), weight);
        }
    }

    #[inline(always)]
    pub fn finish<V: Lanes>(&self, band: &mut Band) {
        for (word, columns) in
            self.summed.0.iter().take(band.columns.len().div_ceil(64)).enumerate()
        {
            for x in ones(*columns) {
                let (column, sum) =
                    (&mut band.columns[64 * word + x], V::of(&self.sums[64 * word + x]));
                *column = (scale(V::of(column), sum >> 24) + (sum & V::splat(0xff_ffff))).block();
            }
        }
    }
}

/// The depths of a patch's surface in a whole tile.
#[inline(always)]
fn fill_depths<V: Lanes>(
    tile: &mut Tile,
    sector: &Sector,
    patch: &Patch,
    camera: &Camera,
    top: i32,
) {
    match patch.shown {
        Shown::Plane(plane) => {
            *tile = [plane_depths::<V>(camera, plane.below_eye, top).0.block(); LANES]
        }
        Shown::Wall(wall) => {
            for (column, depth) in tile.iter_mut().zip(sector.walls[wall as usize].depth.0) {
                *column = V::splat(depth).block();
            }
        }
    }
}
