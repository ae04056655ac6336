//! Shadows and pictures that lie on a floor. They show only where the pixel is of that floor.

use tilecast_core::Vec2;

use super::bit_set::ones;
use super::planes::plane_depths;
use super::shade::{mix, opacity, scale};
use super::sprites::Bitmap;
use super::{Band, Block, Bounds, Floats, Lanes, Shade};
use crate::camera::Camera;

/// A floor within this many cells of a mark's height counts as the mark's.
const THICKNESS: f32 = 0.015;

#[derive(Clone, Copy, Debug)]
pub enum Marking {
    /// Round, and darkest in its middle, where it takes so many 128ths of the light.
    Shadow(f32),
    Picture(Bitmap, Shade),
}

#[derive(Clone, Copy, Debug)]
pub struct FloorMark {
    pub bounds: Bounds,
    /// It is positive.
    pub below_eye: f32,
    /// A shadow's middle or a picture's corner, from the eye.
    pub origin: Vec2,
    /// These turn an offset from there into radii of a shadow, or a picture's column and row.
    pub axes: [Vec2; 2],
    pub marking: Marking,
}

impl FloorMark {
    #[inline(always)]
    pub fn paint<V: Lanes>(
        &self,
        band: &mut Band,
        depths: &[Block],
        camera: &Camera,
        store: &[u32],
    ) {
        let depth = plane_depths::<V>(camera, self.below_eye, band.top);
        let margin = depth * (THICKNESS / self.below_eye);
        let (nearest, farthest) = (depth - margin, depth + margin);
        let (ray, [across, down]) = (camera.ray(self.bounds.left as usize), self.axes);
        let mut u = depth * ray.dot(across) - self.origin.dot(across);
        let mut v = depth * ray.dot(down) - self.origin.dot(down);
        let sideways = camera.right / camera.focal;
        let (u_step, v_step) = (depth * sideways.dot(across), depth * sideways.dot(down));
        let (columns, zero) = (self.bounds.columns(), V::splat(0));
        let (depths, columns) = (&depths[columns.clone()], &mut band.columns[columns]);
        match self.marking {
            Marking::Shadow(darkness) => {
                for (column, seen) in columns.iter_mut().zip(depths) {
                    let inside = (Floats::splat(1.0) - u * u - v * v).max(Floats(zero));
                    let taken = V::of(seen).if_within(
                        nearest.0,
                        farthest.0,
                        (inside * darkness).truncate(),
                    );
                    *column = scale(V::of(column), V::splat(128) - taken).block();
                    (u, v) = (u + u_step, v + v_step);
                }
            }
            Marking::Picture(bitmap, shade) => {
                // Columns share what is fetched, two or four at a time, where texels are that wide.
                let texels_per_pixel = depth.lane(0) / camera.focal * across.length();
                let sharing = 1 << ((1.0 / texels_per_pixel) as u32).clamp(1, 4).ilog2();
                let (u_step, v_step) = (u_step * sharing as f32, v_step * sharing as f32);
                let (width, height) = (V::splat(bitmap.width), V::splat(bitmap.height));
                let (shade, mut picture) =
                    (shade.splat(), Fetched { places: V::splat(!0), texels: Block::default() });
                for (columns, depths) in columns.chunks_mut(sharing).zip(depths.chunks(sharing)) {
                    let (across, down) =
                        (u.clamp(-1.0, 65536.0).truncate(), v.clamp(-1.0, 65536.0).truncate());
                    let inside = across.less_bits(width)
                        & down.less_bits(height)
                        & !(u.0 | v.0).less_bits(zero);
                    (u, v) = (u + u_step, v + v_step);
                    let texels = V::select(
                        inside,
                        picture.at(bitmap, store, (across << 16) | down, inside),
                        zero,
                    );
                    let (lit, weight) = (shade.apply(texels), opacity(texels));
                    if zero.less_bits(weight) == 0 {
                        continue;
                    }
                    for (column, seen) in columns.iter_mut().zip(depths) {
                        let weight = V::of(seen).if_within(nearest.0, farthest.0, weight);
                        *column = mix(V::of(column), lit, weight).block();
                    }
                }
            }
        }
    }
}

/// The texel that each row last read. A near picture is magnified, so most rows keep theirs.
struct Fetched<V> {
    /// A column in the high half and a row in the low half.
    places: V,
    texels: Block,
}

impl<V: Lanes> Fetched<V> {
    #[inline(always)]
    fn at(&mut self, bitmap: Bitmap, store: &[u32], places: V, rows: u16) -> V {
        let wanted = places.block().0;
        for row in ones(rows & !places.equal_bits(self.places)) {
            self.texels.0[row] =
                bitmap.texel_or_clear(store, wanted[row] >> 16, wanted[row] & 0xffff);
        }
        self.places = V::select(rows, places, self.places);
        V::of(&self.texels)
    }
}
