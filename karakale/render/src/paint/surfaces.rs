//! Paints the level's own surfaces and the sky, a tile at a time.

use std::ops::Range;

use super::Shot;
use crate::kernels::bit_set::{extent, ones};
use crate::kernels::planes::Planes;
use crate::kernels::sky::{Blends, Sky};
use crate::kernels::spans::{Patch, Rows, Sector, Shown, strip_at};
use crate::kernels::{LANES, Lanes, Tile};
use crate::textures::SKY_WIDTH;

/// Room for what is needed only while one tile is painted.
pub(super) struct Spare<V> {
    tile: Tile,
    blends: Blends<V>,
}

impl<V: Lanes> Spare<V> {
    #[inline(always)]
    pub fn new() -> Self {
        Self { tile: Tile::default(), blends: Blends::new() }
    }
}

/// For one band, from left to right.
pub(super) struct Surfaces<'a, V> {
    shot: &'a Shot<'a>,
    top: i32,
    planes: Planes<'a, V>,
    sky: Sky<'a, V>,
}

impl<'a, V: Lanes> Surfaces<'a, V> {
    #[inline(always)]
    pub fn new(shot: &'a Shot<'a>, top: i32) -> Self {
        let Shot { camera, textures, light, zenith, .. } = *shot;
        let planes = Planes::new(camera, &textures.surfaces, light, top);
        Self { shot, top, planes, sky: Sky::new(textures.skies.shown(), zenith, camera, top) }
    }

    #[inline(always)]
    pub fn paint(&mut self, tile: &mut Tile, strip: usize, spare: &mut Spare<V>) {
        let sectors = &self.shot.columns.sectors;
        if strip + 1 < self.shot.columns.sky_offsets.len() {
            Sector::holding(sectors, strip + 1).prefetch_wall::<V>(strip + 1, self.top);
        }
        let sector = Sector::holding(sectors, strip);
        match sector.filling(strip, self.top) {
            Some(patch) => self.paint_patch(tile, strip, sector, patch, 0..LANES),
            None => V::apart(
                #[inline(always)]
                || self.paint_mixed(tile, strip, spare),
            ),
        }
    }

    #[inline(always)]
    fn paint_mixed(&mut self, tile: &mut Tile, index: usize, spare: &mut Spare<V>) {
        let Shot { camera, columns, .. } = *self.shot;
        let ((sector, strip), band) = (strip_at(&columns.sectors, index), Rows::of_band(self.top));
        // The first thing in a tile may spill over what comes later.
        let mut is_empty = !strip.sky.meets(band);
        if !is_empty {
            // The sky runs left to right, and angles the other way.
            let ahead = u32::from((-camera.view.yaw).0) * (SKY_WIDTH << 7 >> 16) as u32;
            self.sky.paint(tile, ahead, &columns.sky_offsets[index], &mut spare.blends);
        }
        let patches = sector.patches_of(strip).chunks(LANES);
        for (patches, outlines) in patches.zip(&sector.outlines[strip.outlines.clone()]) {
            for patch in ones(outlines.meeting::<V>(band)) {
                let patch = &patches[patch];
                let columns = extent(patch.columns_in::<V>(band));
                if columns.is_empty() {
                    continue;
                }
                if is_empty {
                    self.paint_patch(tile, index, sector, patch, columns);
                } else {
                    self.paint_patch(&mut spare.tile, index, sector, patch, columns.clone());
                    patch.copy(columns, V::signed(self.top) + V::count(), &spare.tile, tile);
                }
                is_empty = false;
            }
        }
    }

    /// Fills at least these columns of the tile, in every row.
    #[inline(always)]
    fn paint_patch(
        &mut self,
        tile: &mut Tile,
        strip: usize,
        sector: &Sector,
        patch: &Patch,
        columns: Range<usize>,
    ) {
        match &patch.shown {
            Shown::Plane(plane) => self.planes.paint(tile, strip, plane),
            Shown::Wall(wall) => {
                let (wall, texels) = (&sector.walls[*wall as usize], &self.shot.textures.surfaces);
                V::apart(
                    #[inline(always)]
                    || wall.paint::<V>(tile, columns, self.top, texels, &sector.wall_light),
                );
            }
        }
    }
}
