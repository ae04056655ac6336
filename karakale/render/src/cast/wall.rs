//! How each column of a face reads its texture and its light.

use tilecast_core::vec2;

use super::faces::{Course, Face};
use super::{Caster, Crossing};
use crate::kernels::bit_set::extent;
use crate::kernels::shade::{join, mix_channels, split};
use crate::kernels::spans::{Patch, Rows, Sector, Shown};
use crate::kernels::texture::{Levels, SIDE, has_glow};
use crate::kernels::walls::{Wall, WallLight};
use crate::kernels::{Block, Floats, LANES, Lanes};
use crate::light::{LightMap, MAX_SLICES};

/// Faces along one axis are this much darker, so that corners show in even light.
const SIDE_SHADE: f32 = 0.86;
/// One texel with 16 bits of fraction, but a hair short, so that rounding never takes the last
/// pixel off the end of a picture.
const TEXEL: f32 = 65532.0;

impl<V: Lanes> Caster<'_, V> {
    /// Each of the crossing's rays must have some of the rows.
    #[inline(always)]
    pub(super) fn add_wall(&mut self, at: &Crossing<V>, face: &Face, course: Course, rows: [V; 2]) {
        let shown = Shown::Wall(self.sector.walls.len() as u32);
        let patch = Patch::new(at.rays, rows, at.depth, shown);
        if !self.has_room_for_wall(face, patch.rows) {
            return;
        }
        let (camera, axis) = (self.camera, usize::from(face.normal.x == 0));
        let along = self.coordinate(1 - axis, at.depth, face.left_edge) * face.rightwards;
        let along = along.clamp(0.0, 1.0 - f32::EPSILON);
        let cells_per_pixel = at.depth * (1.0 / camera.focal);

        // A wall seen at a slant is squeezed sideways only. Going by all of that would blur it.
        let squeeze = (self.reciprocal[axis].abs() * 0.4).clamp(1.0, 6.0);
        let levels = Levels::new((cells_per_pixel * squeeze * SIDE as f32).log2_ceil());
        let side = Floats::from_signed(levels.side);
        let v_step = (cells_per_pixel * side).min(Floats::splat(1.0)) * TEXEL;
        let below_horizon = Floats::from_signed(rows[0]) + (0.5 - camera.horizon);
        let down = below_horizon * cells_per_pixel + (course.picture_top - camera.view.eye_height);
        let v_at_top = (down.clamp(0.0, 100.0) * side * TEXEL).truncate();

        let first_texel = self.scenery.textures.first_texel(course.texture);
        let light = self.light_wall(at, face, patch.rows);
        self.sector.walls.push(Wall {
            column: (V::splat(first_texel)
                + levels.start
                + (along * side).truncate() * levels.pitch)
                .block(),
            v: (v_at_top - v_step.truncate() * rows[0]).block(),
            v_step: v_step.truncate().block(),
            last_row: (levels.side - V::splat(1)).block(),
            fog: camera.fog.at(at.depth).1.block(),
            depth: at.depth.0.block(),
            along: along.0.block(),
            has_glow: has_glow(&self.scenery.textures.surfaces, first_texel),
            face: face.id,
            light,
        });
        if face.is_grate {
            self.sector.grates.push((self.strip, patch));
        } else {
            self.sector.patches.push(patch);
        }
    }

    #[inline(always)]
    fn has_room_for_wall(&mut self, face: &Face, rows: Rows) -> bool {
        let light = &self.sector.wall_light;
        if light.len() + 2 * (band_edges(rows).len() + LANES) > light.capacity() {
            self.give_up();
            return false;
        }
        if face.is_grate {
            return self.sector.grates.len() - self.first_grate < Sector::GRATES_PER_STRIP;
        }
        self.has_room()
    }

    #[inline(always)]
    fn light_wall(&mut self, at: &Crossing<V>, face: &Face, rows: Rows) -> WallLight {
        let (columns, edges) = (extent(at.rays), band_edges(rows));
        let mut starts = [0; 2];
        for (start, column) in starts.iter_mut().zip([columns.start, columns.end - 1]) {
            *start = self.sector.wall_light.len().wrapping_sub(edges.start);
            self.light_column(face, column, at.depth.lane(column), edges.clone());
        }
        let share = (65535 / (columns.len() as u32 - 1).max(1)) as u16;
        WallLight { starts, first_column: columns.start as u8, share }
    }

    /// Lists the light of one column at these edges of bands.
    #[inline(always)]
    fn light_column(
        &mut self,
        face: &Face,
        column: usize,
        depth: f32,
        edges: std::ops::Range<usize>,
    ) {
        let (camera, light) = (self.camera, self.scenery.light);
        let ray = vec2(self.direction[0].lane(column), self.direction[1].lane(column));
        let point =
            camera.view.position + ray * depth + face.normal.as_vec2() * LightMap::WALL_STAND_OFF;
        let upright = light.up_wall(face.lit_from, point, face.foot, face.head);

        // In slices from the face's lowest, at the first edge, and the step to the next.
        let per_cell = 1.0 / light.slice_height();
        let per_row = depth / camera.focal * per_cell;
        let first = camera.view.eye_height * per_cell - 0.5 - upright.slices.start as f32
            + (camera.horizon - (edges.start * LANES) as f32) * per_row;
        let step = -per_row * LANES as f32;
        let highest = upright.slices.len() as u32 - 1;
        let lowest_shown = ((first + step * edges.len() as f32) as u32).min(highest);
        let highest_shown = (first as u32).saturating_add(1).min(highest);

        let count = (highest_shown - lowest_shown) as usize + 1;
        let color =
            |index: usize| upright.color(upright.slices.start + lowest_shown + index as u32);
        let (mut few, mut many) = (V::splat(0), None);
        if count < LANES {
            for index in 0..count {
                few = V::select(1 << index, V::splat(color(index)), few);
            }
        } else {
            many =
                Some(std::array::from_fn::<_, MAX_SLICES, _>(|index| color(index.min(count - 1))));
        }

        let facing = if face.normal.x == 0 { SIDE_SHADE } else { 1.0 };
        let dimming = V::splat((camera.fog.clearness(depth) * facing * 65535.0) as u32 * 0x1_0001);
        let end = self.sector.wall_light.len() + edges.len();
        for done in (0..edges.len()).step_by(LANES) {
            let slices =
                Floats::<V>::counting_from(done as f32) * step + (first - lowest_shown as f32);
            let slices = (slices.clamp(0.0, (count - 1) as f32) * 128.0).truncate();
            let (lower, upper) = (slices >> 7, (slices >> 7) + V::splat(1));
            let (lower, upper) = match &many {
                None => (few.shuffle(lower), few.shuffle(upper)),
                Some(many) => (V::gather(many, lower), V::gather(many, upper)),
            };
            let (red_blue, green) =
                mix_channels(split(lower), split(upper), slices & V::splat(127));
            let half = V::splat(0x40);
            let Block(colors) = join((
                red_blue.mul_high16(dimming).add16(half.in_both_halves()),
                green.mul_high16(dimming).add16(half),
            ))
            .block();
            self.sector.wall_light.extend_from_slice(&colors);
        }
        self.sector.wall_light.truncate(end);
    }
}

/// The upper edge of each band that these rows meet, and the lower edge of the last.
#[inline(always)]
fn band_edges(rows: Rows) -> std::ops::Range<usize> {
    rows.top as usize / LANES..(rows.bottom as usize).div_ceil(LANES) + 1
}
