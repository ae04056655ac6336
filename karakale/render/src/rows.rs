//! The line of floor or ceiling that each row of the screen sees.

use karakale_content::{Atmosphere, Map};

use crate::camera::{Camera, fog};
use crate::kernels::LANES;
use crate::kernels::planes::{CELL_BITS, OPEN_SKY, Rows};
use crate::textures::{SKY_HEIGHT, TEXTURE_BITS, Textures, level_start, mip_level};

/// How far the line of sight rises in a cell at the top of a sky picture: 42°.
const SKY_TOP_SLOPE: f32 = 0.9;
/// A long span is used only where it is shorter than this many cells: the light's own grain.
const LONG_SPAN: f32 = 0.25;

/// Lists each cell's floor and then each cell's ceiling, as the kernel reads them.
pub(crate) fn list_cells(map: &Map, textures: &Textures, cells: &mut Vec<u32>) {
    cells.clear();
    cells.extend(map.values().iter().map(|cell| textures.first_texel(cell.floor)));
    cells.extend(
        map.values()
            .iter()
            .map(|cell| cell.ceiling.map_or(OPEN_SKY, |it| textures.first_texel(it))),
    );
}

/// The band whose first row is `top`.
pub(crate) fn band_rows(camera: &Camera, atmosphere: &Atmosphere, map: &Map, top: i32) -> Rows {
    // Far places wrap round. Walls always hide them, since a map is half as wide as the wrap.
    let fixed = |cells: f32| (cells * (1 << CELL_BITS) as f32) as i64 as u32;
    let (view, first_ray) = (&camera.view, camera.ray(0));
    let from_horizon =
        (top as f32 + LANES as f32 / 2.0 - camera.horizon).abs() - LANES as f32 / 2.0;
    let span_bits = if 32.0 * view.eye_height.max(1.0 - view.eye_height) < LONG_SPAN * from_horizon
    {
        5
    } else {
        4
    };
    let sky_rows = ((SKY_HEIGHT - 1) << 16) as f32;
    let sky_v_step = sky_rows / camera.focal / SKY_TOP_SLOPE;
    let sky_v = sky_rows + (top as f32 + 0.5 - camera.horizon) * sky_v_step;
    // Above its top the sky goes on as it ends there.
    let sky_v_step = if sky_v < 0.0 { 0 } else { sky_v_step as u32 };
    let mut rows =
        Rows { span_bits, near: true, sky_v: sky_v as u32, sky_v_step, ..Rows::default() };
    for row in 0..LANES {
        let below_horizon = (top + row as i32) as f32 + 0.5 - camera.horizon;
        let (from_eye, first_cell) = if below_horizon > 0.0 {
            (view.eye_height, 0)
        } else {
            (1.0 - view.eye_height, map.values().len())
        };
        let cells_per_pixel = from_eye / below_horizon.abs();
        let depth = cells_per_pixel * camera.focal;
        rows.first_cell.0[row] = first_cell as u32;
        rows.x.0[row] = fixed(view.position.x).wrapping_add(fixed(first_ray.x * depth));
        rows.y.0[row] = fixed(view.position.y).wrapping_add(fixed(first_ray.y * depth));
        rows.x_step.0[row] = fixed(camera.right.x * cells_per_pixel);
        rows.y_step.0[row] = fixed(camera.right.y * cells_per_pixel);
        rows.near &= cells_per_pixel * ((1 << span_bits) as f32) < 1.0;

        // A pixel covers more floor in depth than in width: the level is chosen between the two.
        let stretch = ((depth / from_eye).sqrt() * 0.55).max(2.0);
        let level =
            mip_level(cells_per_pixel * stretch * (1 << TEXTURE_BITS) as f32).min(TEXTURE_BITS);
        let bits = TEXTURE_BITS - level;
        rows.level.0[row] = level_start(level);
        (rows.x_shift.0[row], rows.x_mask.0[row]) = (CELL_BITS - bits, (1 << bits) - 1);
        (rows.y_shift.0[row], rows.y_mask.0[row]) =
            (CELL_BITS - 2 * bits, ((1 << bits) - 1) << bits);

        let (clearness, color) = fog(atmosphere, depth);
        (rows.clearness.0[row], rows.fog.0[row]) = ((clearness * 65535.0) as u32, color);
    }
    rows
}
