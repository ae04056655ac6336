//! Wall strips: one upright line of texture for each column of the screen.

use super::{Band, Destination, LANES, Lanes, Shade};

#[derive(Clone, Copy, Debug, Default)]
pub struct Strip {
    pub top: i32,
    pub bottom: i32,
    /// The top of the texture's column, at the mip level chosen.
    pub first_texel: u32,
    /// Its row at the screen's row 0, and the step from there, with 16 bits of fraction.
    pub v: u32,
    pub v_step: u32,
    pub shade: Shade,
}

/// Sixteen columns of the screen, which most bands can take or leave as one.
#[derive(Clone, Debug, Default)]
pub struct Strips {
    pub strips: [Strip; LANES],
    pub depths: [f32; LANES],
    /// From the left edge of the wall's face, from 0 to 1.
    pub along: [f32; LANES],
    /// The column of the sky, with 7 bits of fraction.
    pub sky_u: [u32; LANES],
    /// The rows in which some column is wall, and in which all are.
    pub some_wall: (i32, i32),
    pub all_wall: (i32, i32),
}

impl Strip {
    #[inline(always)]
    fn pixels<V: Lanes>(&self, texels: &[u32], top: i32) -> V {
        let v = self.v.wrapping_add(self.v_step.wrapping_mul(top as u32));
        self.shade.splat().apply(V::down_column(texels, self.first_texel, v as i32, self.v_step))
    }

    /// `value` in the `rows` that the wall covers, and `otherwise` in the rest.
    #[inline(always)]
    pub(super) fn cover<V: Lanes>(&self, rows: V, value: V, otherwise: V) -> V {
        let above_bottom = rows.if_less(V::splat(self.bottom as u32), value, otherwise);
        rows.if_less(V::splat(self.top as u32), otherwise, above_bottom)
    }
}

/// Paints over the floor and ceiling.
#[inline(always)]
pub fn paint<V: Lanes>(band: &mut Band, groups: &[Strips], texels: &[u32], to: Destination) {
    let (top, rows) = (band.top, band.rows::<V>());
    for (index, group) in groups.iter().enumerate() {
        if !band.meets(group.some_wall.0, group.some_wall.1) {
            continue;
        }
        let solid = band.lies_within(group.all_wall.0, group.all_wall.1);
        let columns = band.columns[index * LANES..][..LANES].iter_mut().zip(&group.strips);
        if solid {
            for (x, (column, strip)) in columns.enumerate() {
                to.prefetch::<V>(index * LANES + x);
                *column = strip.pixels::<V>(texels, top).block();
            }
        } else {
            for (column, strip) in columns {
                if strip.top < top + LANES as i32 && strip.bottom > top {
                    *column =
                        strip.cover(rows, strip.pixels(texels, top), V::load(&column.0)).block();
                }
            }
        }
    }
}
