//! Shares a flight's climb among its cells.

use tilecast_core::IVec2;

use super::drawing::Drawing;
use super::form::{StairsDraft, snap};
use crate::limits::{MAX_HEIGHT, MAX_STAIR_STEPS};
use crate::{Grid, Heights, STEP_HEIGHT, Stairs};

/// Steps are made no taller than this, unless the author counts them.
const USUAL_STEP: f32 = STEP_HEIGHT * 0.75;

/// A flight is a line of stairs that climb the same way. A `floor_height` begins a new one.
pub fn build(grid: &Drawing, heights: &mut Grid<Heights>) {
    let stairs_at = |cell| grid.get(cell).filter(|it| !it.shape.is_wall())?.form.stairs;
    for first in grid.cells() {
        let Some(StairsDraft { up, .. }) = stairs_at(first) else { continue };
        let climbs = |cell| stairs_at(cell).filter(|stairs| stairs.up == up);
        let step = up.step();
        let goes_on = |cell: &IVec2| {
            climbs(*cell).and(climbs(*cell - step)).is_some()
                && grid[*cell].form.floor_height.is_none()
        };
        if goes_on(&first) {
            continue;
        }
        let length = 1 + (1..).map(|along| first + step * along).take_while(goes_on).count() as i32;
        let before = Some(grid.solid_height(first - step)).filter(|height| height.is_finite());
        let mut foot = grid[first].form.floor_height.or(before).unwrap_or(0.0);
        let landing = floor_above(grid, first + step * length, foot);

        for along in 0..length {
            let cell = first + step * along;
            let Some(own) = climbs(cell) else { continue };
            let share = landing.map(|landing| snap((landing - foot) / (length - along) as f32));
            let Some(rise) = own.rise.or(share).filter(|rise| *rise > 0.0) else {
                let help = "raise the floor at their head, or give them a `rise`";
                grid.place(cell).error_with("these stairs lead to nothing higher", help);
                break;
            };
            if rise > STEP_HEIGHT * f32::from(MAX_STAIR_STEPS) {
                let help = "make the flight longer, or give it a `rise`";
                grid.place(cell).error_with(format!("these stairs climb {rise} in one cell"), help);
                break;
            }
            if foot + rise > MAX_HEIGHT {
                grid.place(cell)
                    .error(format!("these stairs pass the limit of {MAX_HEIGHT} cells"));
                break;
            }
            let steps =
                own.steps.unwrap_or(((rise / USUAL_STEP).ceil() as u8).min(MAX_STAIR_STEPS));
            heights[cell].ground = foot;
            heights[cell].stairs = Some(Stairs { up, steps, rise });
            foot += rise;
        }
    }
}

/// The lower of a cell's floors that is above `height`.
fn floor_above(grid: &Drawing, cell: IVec2, height: f32) -> Option<f32> {
    let tile = grid.get(cell)?;
    let floors = [Some(tile.solid_height()), tile.form.slab.top];
    floors.into_iter().flatten().find(|floor| floor.is_finite() && *floor > height)
}
