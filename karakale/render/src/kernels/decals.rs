//! Pictures that lie flat on a wall, and take its perspective and light column by column.

use super::bit_set::extent;
use super::descent::Descent;
use super::shade::{mix, opacity};
use super::spans::{Patch, Rows, Sector, strip_at};
use super::sprites::Bitmap;
use super::walls::Wall;
use super::{Band, Bounds, Floats, LANES, Lanes};
use crate::camera::Camera;
use crate::columns::FaceId;

#[derive(Clone, Copy, Debug)]
pub struct Decal {
    pub bitmap: Bitmap,
    pub bounds: Bounds,
    pub face: FaceId,
    /// The bitmap's left edge along the face, and its top edge above the eye, in cells.
    pub left: f32,
    pub above_eye: f32,
    pub texels_per_cell: f32,
    /// The share of the wall's light that it gets, in 16 bits.
    pub brightness: u32,
}

impl Decal {
    #[inline(always)]
    pub fn paint<V: Lanes>(
        &self,
        band: &mut Band,
        camera: &Camera,
        sectors: &[Sector],
        store: &[u32],
    ) {
        let rows = Rows::of_band(band.top);
        for index in self.bounds.strips() {
            let (sector, strip) = strip_at(sectors, index);
            for patch in sector.patches_of(strip) {
                if patch.rows.meets(rows)
                    && let Some(wall) = sector.wall_of(patch)
                    && wall.face == self.face
                {
                    let on = OnWall { patch, wall, light: &sector.wall_light, strip: index };
                    self.paint_on::<V>(band, camera, on, store);
                }
            }
        }
    }

    #[inline(always)]
    fn paint_on<V: Lanes>(&self, band: &mut Band, camera: &Camera, on: OnWall, store: &[u32]) {
        let OnWall { patch, wall, light, strip } = on;
        let (rows, zero) = (band.rows::<V>(), V::splat(0));
        let u = (Floats::<V>::of(&wall.along) - self.left) * self.texels_per_cell;
        let within = u.less_bits(Floats::splat(self.bitmap.width as f32)) & !u.0.less_bits(zero);
        let columns = extent(within & patch.columns_in::<V>(Rows::of_band(band.top)));
        if columns.is_empty() {
            return;
        }
        let (scale, below_horizon) =
            (self.texels_per_cell * 65536.0, band.top as f32 + 0.5 - camera.horizon);
        let mut ramp = wall.light.ramp::<V>(light, band.top, columns.start);
        for x in columns {
            let mut shade = ramp.next(V::splat(wall.fog.0[x]));
            let step = wall.depth.float(x) * (scale / camera.focal);
            let (v, step) = ((self.above_eye * scale + below_horizon * step) as i32, step as u32);
            let source = self.bitmap.column(store, u.lane(x) as u32);
            let descent = Descent::<V>::new(v, step);
            if !source.meets(&descent) {
                continue;
            }
            let texels = patch.cover(x, rows, self.bitmap.texels(store, source, &descent), zero);
            let weight = opacity(texels);
            if zero.less_bits(weight) != 0 {
                let brightness = V::splat(self.brightness);
                shade.red_blue = shade.red_blue.mul_high16(brightness.in_both_halves());
                shade.green = shade.green.mul_high16(brightness);
                let column = &mut band.columns[strip * LANES + x];
                *column = mix(V::of(column), shade.apply(texels), weight).block();
            }
        }
    }
}

/// A wall's patch, with what it takes to paint there.
#[derive(Clone, Copy)]
pub struct OnWall<'a> {
    pub patch: &'a Patch,
    pub wall: &'a Wall,
    pub light: &'a [u32],
    pub strip: usize,
}
