//! Sprites and grates in one band. They are added from near to far, so that whatever nearer ones
//! hide is skipped, and then laid over the world together.

use super::bit_set::{ColumnSet, extent, ones, words};
use super::decals::OnWall;
use super::planes::plane_depths;
use super::shade::{opacity, scale};
use super::spans::{Rows, Sector, Shown, Strip};
use super::sprites::Blit;
use super::{Band, Block, Floats, LANES, Lanes};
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
    pub sums: &'a mut [Block],
    /// Columns where nothing further away can show.
    pub hidden: ColumnSet,
}

impl Layers<'_> {
    /// Must be called for every strip that anything is added to.
    #[inline(always)]
    pub fn start_strip<V: Lanes>(
        &mut self,
        band: &Band,
        index: usize,
        (sector, strip): (&Sector, &Strip),
        camera: &Camera,
    ) {
        let (band_rows, rows) = (Rows::of_band(band.top), band.rows::<V>());
        self.sums.as_chunks_mut::<LANES>().0[index] = [V::splat(128 << 24).block(); LANES];
        let depths = &mut self.depths.as_chunks_mut::<LANES>().0[index];
        *depths = [V::splat(f32::MAX.to_bits()).block(); LANES];
        for patch in sector.patches_of(strip).iter().filter(|patch| patch.rows.meets(band_rows)) {
            match patch.shown {
                Shown::Plane(plane) => {
                    let depth = plane_depths::<V>(camera, plane.below_eye, band.top);
                    for (x, depths) in depths.iter_mut().enumerate() {
                        *depths = patch.cover(x, rows, depth.0, V::of(depths)).block();
                    }
                }
                Shown::Wall(wall) => {
                    let wall = &sector.walls[wall as usize].depth.0;
                    for (x, depths) in depths.iter_mut().enumerate() {
                        *depths = patch.cover(x, rows, V::splat(wall[x]), V::of(depths)).block();
                    }
                }
            }
        }
    }

    /// Puts `weight` 128ths of `pixels` behind what column `x` has.
    #[inline(always)]
    fn add<V: Lanes>(&mut self, x: usize, pixels: V, weight: V) {
        let (sum, zero) = (V::of(&self.sums[x]), V::splat(0));
        let weight = (sum >> 24).mul_low16(weight) >> 7;
        let sum = sum + scale(pixels, weight) - (weight << 24);
        self.sums[x] = sum.block();
        self.depths[x] = (sum >> 24).if_equal(zero, zero, V::of(&self.depths[x])).block();
    }

    #[inline(always)]
    pub fn add_sprite<V: Lanes>(
        &mut self,
        band: &Band,
        sprite: &Billboard,
        camera: &Camera,
        store: &[u32],
    ) {
        let Billboard { blit, depth, low_ceiling } = sprite;
        let (v, depth, zero) = (blit.v_at(band), Floats::<V>::splat(*depth), V::splat(0));
        let rows = zero.less_bits(band.in_rows(blit.bounds, V::splat(1)));
        let ceiling = match low_ceiling {
            Some(above_eye) => plane_depths::<V>(camera, -above_eye, band.top).0,
            None => V::splat(!0),
        };
        // A magnified texel column is fetched and lit once, for all the screen's that show it.
        let (mut fetched, mut pixels, mut weight, mut covers) = (u32::MAX, zero, zero, 0);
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
                    let Some(texels) = blit.fetch::<V>(store, u, v) else { continue };
                    (fetched, pixels, weight) =
                        (u, blit.shade.splat().apply(texels), opacity(texels));
                    covers = zero.less_bits(weight) & rows;
                }
                if open & covers != 0 {
                    self.add(x, pixels, V::select(open & covers, weight, zero));
                }
            }
        }
    }

    /// Its spans hold only what no surface hides, so it needs no depths.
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
            let weight = patch.cover(x, rows, opacity(texels), V::splat(0));
            self.add(strip * LANES + x, shade.apply(texels), weight);
        }
    }

    #[inline(always)]
    pub fn finish_strip<V: Lanes>(&self, band: &mut Band, index: usize) {
        let sums = &self.sums.as_chunks::<LANES>().0[index];
        for (column, sum) in band.columns.as_chunks_mut::<LANES>().0[index].iter_mut().zip(sums) {
            let sum = V::of(sum);
            *column = (scale(V::of(column), sum >> 24) + (sum & V::splat(0xff_ffff))).block();
        }
    }
}
