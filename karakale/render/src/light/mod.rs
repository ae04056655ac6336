//! Coloured light at every place and height of a level.
//!
//! The ambient light, the sky, the sun and the lamps are baked when a level starts, and again round
//! whatever moves. Flashes are added on top for one frame.

mod ambient;
mod area;
mod baker;
mod changes;
mod direct;
mod flashes;
mod lamps;
mod relief;
mod shadow;
mod tile;
mod volume;

use karakale_content::{CellKind, Color, Grid, LevelSizes};
use karakale_sim::{World, cell_of};
use tilecast_core::{IVec2, Vec2, lerp};

use self::baker::Baker;
use self::changes::Changes;
use self::flashes::Flashes;
use self::volume::Extent;
pub(crate) use self::volume::{MAX_SLICES, TILE_SIDE, WallLight};
use crate::Simd;
use crate::camera::Camera;
use crate::effects::Effects;

/// What is inside a wall has this share of the ambient light, until it is uncovered and baked.
const IN_WALL: f32 = 0.6;

pub(crate) struct LightMap {
    baker: Baker,
    changes: Changes,
    flashes: Flashes,
    extents: Grid<Extent>,
}

impl LightMap {
    /// A wall takes the light this far in front of it, clear of most of the shade at its foot.
    pub const WALL_STAND_OFF: f32 = 0.16;

    pub fn new(sizes: LevelSizes) -> Self {
        Self {
            baker: Baker::new(sizes),
            changes: Changes::new(sizes),
            flashes: Flashes::new(),
            extents: Grid::with_capacity(sizes.cells),
        }
    }

    pub fn start_level(&mut self, world: &World, simd: Simd) {
        let (level, baker) = (world.level(), &mut self.baker);
        self.flashes.take_away(&mut baker.volume);
        self.extents
            .reset_from(&level.map, |cell| Extent::of(&cell.heights, cell.kind != CellKind::Wall));
        for moving in level.movers.iter().flat_map(|mover| &mover.cells) {
            let (extent, far) =
                (&mut self.extents[moving.cell], Extent::of(&moving.stops[1], true));
            extent.lowest = extent.lowest.min(far.lowest);
            extent.highest = extent.highest.max(far.highest);
        }
        let fill = tile::pack(level.atmosphere.ambient.map(|channel| channel * IN_WALL));
        baker.volume.lay_out(&self.extents, fill);
        let extents = self.extents.values().iter();
        let (low, high) = extents.fold((f32::MAX, 0.0_f32), |(low, high), extent| {
            (low.min(extent.lowest), high.max(extent.highest))
        });
        baker.relief.start_level(world, &baker.volume, high - low);
        baker.start_level(world, simd);
        self.changes.start_level(world);
    }

    /// Follows what has moved, and replaces the last frame's flashes with this one's.
    pub fn update(&mut self, world: &World, effects: &Effects, camera: &Camera, simd: Simd) {
        self.flashes.take_away(&mut self.baker.volume);
        self.changes.follow(world, camera.view.position, &mut self.baker);
        self.baker.catch_up(world, simd);
        self.flashes.add(world, effects, camera, &mut self.baker, simd);
    }

    /// Tiles of [`TILE_SIDE`] rows of samples, each `0x00RRGGBB` with 128 as full light.
    #[inline]
    pub fn samples(&self) -> &[u32] {
        bytemuck::cast_slice(&self.baker.volume.tiles)
    }

    /// For each cell, row by row: `first_tile << 12 | lowest_slice << 6 | highest_slice`.
    #[inline]
    pub fn stacks(&self) -> &[u32] {
        self.baker.volume.stacks()
    }

    /// In cells. The middle of slice 0 is half of this up.
    #[inline]
    pub fn slice_height(&self) -> f32 {
        self.baker.volume.slice_height()
    }

    /// The slice that lights a floor.
    #[inline]
    pub fn slice_above(&self, height: f32) -> u32 {
        self.baker.volume.slice_above(height)
    }

    /// The slice that lights a ceiling.
    #[inline]
    pub fn slice_below(&self, height: f32) -> u32 {
        self.slice_above(height).saturating_sub(1)
    }

    /// The light on a face from `foot` to `head`, at a `point` of the `cell` in front of it.
    #[inline]
    pub fn up_wall(&self, cell: IVec2, point: Vec2, foot: f32, head: f32) -> WallLight<'_> {
        self.baker.volume.upright(cell, point, foot, head)
    }

    /// 1 is full light.
    pub fn at(&self, position: Vec2, height: f32) -> Color {
        let Baker { volume, relief, .. } = &self.baker;
        let cell = cell_of(position).clamp(IVec2::ZERO, volume.whole().max - 1);
        let shape = &relief.shapes[cell];
        let room = &shape.rooms[usize::from(height > shape.heights.top)];
        let line = volume.upright(cell, position, room.foot, room.head);
        let last = line.slices.end - 1;
        let slice =
            (height / volume.slice_height() - 0.5).clamp(line.slices.start as f32, last as f32);
        let [under, over] =
            [slice as u32, last.min(slice as u32 + 1)].map(|it| tile::unpack(line.color(it)));
        std::array::from_fn(|it| lerp(under[it], over[it], slice - (slice as u32) as f32))
    }
}
