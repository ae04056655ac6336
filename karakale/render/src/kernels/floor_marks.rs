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
        let zero = V::splat(0);
        let mut picture = Fetched { places: V::splat(!0), texels: Block::default() };

        let columns = self.bounds.columns();
        for (column, seen) in band.columns[columns.clone()].iter_mut().zip(&depths[columns]) {
            let seen = Floats::<V>::of(seen);
            let on_floor = nearest.less_bits(seen) & seen.less_bits(farthest);
            match self.marking {
                Marking::Shadow(darkness) => {
                    let inside = (Floats::splat(1.0) - u * u - v * v).max(Floats(zero));
                    let taken = V::select(on_floor, (inside * darkness).truncate(), zero);
                    *column = scale(V::of(column), V::splat(128) - taken).block();
                }
                Marking::Picture(bitmap, shade) => {
                    let inside = u.less_bits(Floats::splat(bitmap.width as f32))
                        & v.less_bits(Floats::splat(bitmap.height as f32))
                        & !(u.0 | v.0).less_bits(zero);
                    let shown = on_floor & inside;
                    if shown != 0 {
                        let places = (u.truncate() << 16) | v.truncate();
                        let texels =
                            V::select(shown, picture.at(bitmap, store, places, shown), zero);
                        let lit = shade.splat().apply(texels);
                        *column = mix(V::of(column), lit, opacity(texels)).block();
                    }
                }
            }
            (u, v) = (u + u_step, v + v_step);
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
