//! The map's squares: what each cell is made of, how high it is, and where it has two floors.

use karakale_content::{Drive, Heights, Layer, Place, STEP_HEIGHT};
use karakale_sim::{EYE_HEIGHT, Tile, World};
use tilecast_core::{IVec2, Vec2};

use super::MapView;
use crate::floors::holds_liquid;
use crate::{Canvas, Rect, Rgba, Textures};

pub const WALL: Rgba = Rgba::hex(0xc9bfa8);
pub const WATER: Rgba = Rgba::hex(0x2a62a8);
pub const HAZARD: Rgba = Rgba::hex(0xd8481a);
pub const LIFT: Rgba = Rgba::hex(0xb89a2c);
pub const LINK: Rgba = Rgba::hex(0x8a5ae0);
pub const BRIDGE: Rgba = Rgba::hex(0x6fd6c8);
const LEDGE: Rgba = Rgba::BLACK.faded(0.8);
const TREAD: Rgba = Rgba::WHITE.faded(0.3);

/// A space with less headroom than this is shown as solid.
const LOWEST_ROOM: f32 = 0.4;
/// For each cell above or below the viewer's feet a floor is this much lighter or darker, up to
/// the limit.
const LIGHTER: f32 = 0.13;
const DARKER: f32 = 0.22;
const MOST_SHADED: f32 = 3.0;
/// What is under a roof is this much darker.
const INDOORS: f32 = 0.22;

pub struct Ground<'a> {
    pub world: &'a World,
    pub textures: &'a Textures,
    /// Of the viewer.
    pub eye_height: f32,
}

/// The one floor of a cell that the map shows.
#[derive(Clone, Copy)]
struct Floor {
    heights: Heights,
    layer: Layer,
    /// The cell has another, over or under this one.
    is_one_of_two: bool,
}

impl Floor {
    fn towards(&self, step: IVec2) -> f32 {
        self.heights.floor(self.layer, 0.5 + step.as_vec2() * 0.5)
    }
}

/// A texture's mean colour, made dark enough for marks to show on it, and vivid enough to tell from
/// the others.
fn map_color(mean: u32) -> Rgba {
    let [_, red, green, blue] = mean.to_be_bytes().map(f32::from);
    let grey = 0.3 * red + 0.6 * green + 0.1 * blue;
    let channel = |level: f32| (0.75 * grey.min(130.0) + 1.5 * (level - grey) + 6.0) as u8;
    Rgba::hex(u32::from_be_bytes([0, channel(red), channel(green), channel(blue)]))
}

impl Ground<'_> {
    /// Of two floors, the upper one once the viewer is above it. `None` for a wall.
    fn floor(&self, cell: IVec2) -> Option<Floor> {
        let terrain = self.world.scene().terrain();
        let heights = terrain.heights(cell);
        let has_room = heights.underside - heights.ground >= LOWEST_ROOM;
        let is_above = heights.has_top && (!has_room || self.eye_height > heights.top);
        let is_wall = matches!(terrain.tile(cell), Tile::Wall | Tile::Secret(_));
        (!is_wall && (has_room || heights.has_top)).then_some(Floor {
            heights,
            layer: if is_above { Layer::Top } else { Layer::Ground },
            is_one_of_two: has_room && heights.has_top,
        })
    }

    /// What a floor does, or else what it is made of.
    fn material(&self, place: Place) -> Rgba {
        let (level, terrain) = (self.world.level(), self.world.scene().terrain());
        let (cell, effect) = (&level.map[place.cell], level.floor_effects.at(place));
        let mover = terrain.mover_at(place.cell).map(|mover| &level.movers[usize::from(mover)]);
        match (effect, mover) {
            (Some(effect), _) if effect.damage > 0.0 => HAZARD,
            (_, Some(mover)) if mover.damage > 0.0 => HAZARD,
            (Some(effect), _) if effect.link.is_some() => LINK,
            (_, Some(mover)) if matches!(mover.drive, Drive::Lift(_)) => LIFT,
            _ if holds_liquid(self.world, place) => WATER,
            _ if place.layer == Layer::Top => map_color(self.textures.color(cell.roof)),
            _ => map_color(self.textures.color(cell.floor)),
        }
    }

    pub fn color(&self, cell: IVec2) -> Rgba {
        let Some(floor) = self.floor(cell) else { return WALL };
        let mut color = self.material(Place::new(cell, floor.layer));
        if floor.is_one_of_two {
            color = color.towards(BRIDGE, 0.14);
        } else if floor.layer == Layer::Ground && floor.heights.has_slab() {
            color = color.towards(Rgba::BLACK, INDOORS);
        }
        match floor.towards(IVec2::ZERO) + EYE_HEIGHT - self.eye_height {
            rise @ 0.1.. => color.towards(Rgba::WHITE, rise.min(MOST_SHADED) * LIGHTER),
            rise @ ..-0.1 => color.towards(Rgba::BLACK, (-rise).min(MOST_SHADED) * DARKER),
            _ => color,
        }
    }

    /// Draws a cell's treads, and what lies between it and the cells below and right of it: a
    /// ledge, or the edge of a second floor.
    pub fn draw_edges(
        &self,
        canvas: &mut Canvas,
        map: MapView,
        cell: IVec2,
        shown: impl Fn(IVec2) -> bool,
    ) {
        let Some(floor) = self.floor(cell) else { return };
        let thickness = (map.pixels_per_cell / 8.0).round().max(1.0);
        let mut line = |axis: IVec2, share: f32, color: Rgba| {
            let start = cell.as_vec2() + axis.as_vec2() * share;
            let [min, max] =
                [start, start + Vec2::ONE - axis.as_vec2()].map(|it| map.to_screen(it));
            canvas.fill(Rect { min, max }.shrunk(-thickness / 2.0), color);
        };
        for axis in [IVec2::X, IVec2::Y] {
            match self.floor(cell + axis).filter(|_| shown(cell + axis)) {
                Some(next) if next.is_one_of_two != floor.is_one_of_two => line(axis, 1.0, BRIDGE),
                Some(next) if (next.towards(-axis) - floor.towards(axis)).abs() > STEP_HEIGHT => {
                    line(axis, 1.0, LEDGE);
                }
                _ => {}
            }
        }
        if let Some(stairs) = floor.heights.stairs.filter(|_| floor.layer == Layer::Ground) {
            [1.0, 3.0, 5.0]
                .into_iter()
                .for_each(|it| line(stairs.up.step().abs(), it / 6.0, TREAD));
        }
    }
}
