//! Paints one band of the frame: the world's surfaces, what lies on them, what stands before them,
//! the weapon and the canvas.
//!
//! A tile goes to the frame as soon as it is finished, while it is still in the nearest cache. Only
//! those that something is laid over wait until the end.

use crate::Canvas;
use crate::camera::Camera;
use crate::columns::Columns;
use crate::kernels::bit_set::{ColumnSet, StripSet, extent, ones};
use crate::kernels::decals::OnWall;
use crate::kernels::layers::Layers;
use crate::kernels::output::Output;
use crate::kernels::planes::{PlaneLight, Planes};
use crate::kernels::sky::Sky;
use crate::kernels::spans::{Rows, Shown, strip_at};
use crate::kernels::sprites::Blit;
use crate::kernels::warp::Warp;
use crate::kernels::{Band, Block, Bounds, Kernel, LANES, Lanes, Tile};
use crate::queue::{Layer, RenderQueue};
use crate::textures::{SKY_WIDTH, Textures};

/// How many tiles ahead the frame's cache lines are asked for.
const PREFETCH_TILES: usize = 2;

/// One thread's room to work in: three bands.
pub(crate) struct Scratch<'a> {
    pub columns: &'a mut [Block],
    depths: &'a mut [Block],
    sums: &'a mut [Block],
}

impl<'a> Scratch<'a> {
    pub const BANDS: usize = 3;

    pub fn new(blocks: &'a mut [Block]) -> Self {
        let (columns, rest) = blocks.split_at_mut(blocks.len() / Self::BANDS);
        let (depths, sums) = rest.split_at_mut(columns.len());
        Self { columns, depths, sums }
    }
}

/// The world as it was aimed at.
#[derive(Clone, Copy)]
pub(crate) struct Shot<'a> {
    pub camera: &'a Camera,
    pub columns: &'a Columns,
    pub queue: &'a RenderQueue,
    pub hands: &'a [Option<Blit>; 2],
    pub textures: &'a Textures,
    pub light: PlaneLight<'a>,
    /// The colour of the sky straight up.
    pub zenith: u32,
}

pub(crate) struct PaintWorld<'a, 'b> {
    pub shot: Shot<'a>,
    /// `None` if it is painted later, at another size.
    pub canvas: Option<&'a Canvas>,
    pub top: i32,
    pub scratch: &'a mut Scratch<'b>,
    pub output: Output<'a>,
}

/// Adds the strips in which any of `boxes` meets the band.
#[inline(always)]
fn mark(strips: &mut StripSet, band: &Band, boxes: impl IntoIterator<Item = Bounds>) {
    for bounds in boxes {
        if band.meets(bounds.top, bounds.bottom) {
            strips.insert_all(bounds.strips());
        }
    }
}

impl Kernel for PaintWorld<'_, '_> {
    #[inline(always)]
    fn run<V: Lanes>(self) {
        let Self { shot, canvas, top, scratch, mut output } = self;
        let Shot { camera, queue, textures, .. } = shot;
        let band = &mut Band { columns: scratch.columns, top };
        let mut layered = StripSet::EMPTY;
        mark(&mut layered, band, queue.layer_bounds.iter().copied());
        let mut with_depths = layered.clone();
        mark(&mut with_depths, band, queue.floor_marks.iter().map(|mark| mark.bounds));
        let mut held = with_depths.clone();
        mark(&mut held, band, queue.decals.iter().map(|decal| decal.bounds));
        mark(&mut held, band, shot.hands.iter().flatten().map(|hand| hand.bounds));
        mark(&mut held, band, canvas.into_iter().flat_map(Canvas::bounds));

        V::apart(
            #[inline(always)]
            || shot.paint_surfaces::<V>(band, &held, &mut output),
        );
        for decal in &queue.decals {
            if band.meets(decal.bounds.top, decal.bounds.bottom) {
                decal.paint::<V>(band, camera, &shot.columns.sectors, &textures.sprites);
            }
        }
        let layers =
            Layers { depths: scratch.depths, sums: scratch.sums, hidden: ColumnSet::EMPTY };
        V::apart(
            #[inline(always)]
            || shot.paint_queue::<V>(band, layers, &with_depths, &layered),
        );
        for hand in shot.hands.iter().flatten() {
            if band.meets(hand.bounds.top, hand.bounds.bottom) {
                hand.paint::<V>(band, &textures.sprites);
            }
        }
        if let Some(canvas) = canvas {
            canvas.paint::<V>(band, &textures.sprites);
        }
        for tile in 0..output.tiles() {
            if output.strips_in(tile).iter().any(|strip| held.contains(*strip)) {
                output.write::<V>(band.columns, tile);
            }
        }
    }
}

impl Shot<'_> {
    /// Writes out every tile that shows no strip that is `held`.
    #[inline(always)]
    fn paint_surfaces<V: Lanes>(&self, band: &mut Band, held: &StripSet, output: &mut Output) {
        let (camera, textures, top) = (self.camera, self.textures, band.top);
        let (band_rows, rows) = (Rows::of_band(top), band.rows::<V>());
        let mut planes = Planes::<V>::new(camera, &textures.surfaces, self.light, top);
        let mut sky = Sky::<V>::new(textures.skies.shown(), self.zenith, camera, top);
        // The sky runs left to right, and angles the other way.
        let sky_ahead = u32::from((-camera.view.yaw).0) * (SKY_WIDTH << 7 >> 16) as u32;
        let (mut spare, mut written) = (Tile::default(), 0);

        for (index, sky_offsets) in self.columns.sky_offsets.iter().enumerate() {
            let (sector, strip) = strip_at(&self.columns.sectors, index);
            let tile = &mut band.columns.as_chunks_mut::<LANES>().0[index];
            // The first thing in a tile may spill over what comes later.
            let mut is_empty = !strip.sky.meets(band_rows);
            if !is_empty {
                sky.paint(tile, sky_ahead, sky_offsets);
            }
            let patches = sector.patches_of(strip).chunks(LANES);
            for (patches, outlines) in patches.zip(&sector.outlines[strip.outlines.clone()]) {
                for patch in ones(outlines.meeting::<V>(band_rows)) {
                    let patch = &patches[patch];
                    let columns = extent(patch.columns_in::<V>(band_rows));
                    if columns.is_empty() {
                        continue;
                    }
                    let target = if is_empty { &mut *tile } else { &mut spare };
                    match &patch.shown {
                        Shown::Plane(plane) => planes.paint(target, index, plane),
                        Shown::Wall(wall) => {
                            let (wall, light) = (&sector.walls[*wall as usize], &sector.wall_light);
                            wall.paint::<V>(
                                target,
                                columns.clone(),
                                top,
                                &textures.surfaces,
                                light,
                            );
                        }
                    }
                    if !is_empty {
                        patch.copy(columns, rows, &spare, tile);
                    }
                    is_empty = false;
                }
            }
            while written < output.tiles() && output.strips_in(written)[1] <= index {
                output.prefetch::<V>(written + PREFETCH_TILES);
                if !output.strips_in(written).iter().any(|strip| held.contains(*strip)) {
                    output.write::<V>(band.columns, written);
                }
                written += 1;
            }
        }
    }

    /// Marks on floors, and then sprites and grates.
    #[inline(always)]
    fn paint_queue<V: Lanes>(
        &self,
        band: &mut Band,
        mut layers: Layers,
        with_depths: &StripSet,
        layered: &StripSet,
    ) {
        let Self { camera, queue, textures, .. } = *self;
        let sectors = &self.columns.sectors;
        for strip in with_depths.iter() {
            layers.start_strip::<V>(band, strip, strip_at(sectors, strip), camera);
        }
        for mark in &queue.floor_marks {
            if band.meets(mark.bounds.top, mark.bounds.bottom) {
                mark.paint::<V>(band, layers.depths, camera, &textures.sprites);
            }
        }
        for (bounds, (_, layer)) in queue.layer_bounds.iter().zip(&queue.layers) {
            if !band.meets(bounds.top, bounds.bottom) {
                continue;
            }
            match *layer {
                Layer::Sprite(sprite) => {
                    let sprite = &queue.sprites[sprite as usize];
                    layers.add_sprite::<V>(band, sprite, camera, &textures.sprites);
                }
                Layer::Grate { sector, grate } => {
                    let sector = &sectors[usize::from(sector)];
                    let ((strip, patch), light) =
                        (&sector.grates[usize::from(grate)], &sector.wall_light);
                    if let Some(wall) = sector.wall_of(patch) {
                        let grate = OnWall { patch, wall, light, strip: *strip };
                        layers.add_grate::<V>(band, grate, &textures.surfaces);
                    }
                }
            }
        }
        for strip in layered.iter() {
            layers.finish_strip::<V>(band, strip);
        }
    }
}

/// What a canvas is painted on, when it was not painted with the world.
#[derive(Clone, Copy)]
pub(crate) enum Under<'a> {
    /// What the frame already has.
    Frame,
    Rolled(Warp<'a>),
    /// The canvas covers everything.
    Nothing,
}

pub(crate) struct PaintCanvas<'a> {
    pub under: Under<'a>,
    pub canvas: &'a Canvas,
    pub icons: &'a [u32],
    pub band: Band<'a>,
    pub output: Output<'a>,
}

impl Kernel for PaintCanvas<'_> {
    #[inline(always)]
    fn run<V: Lanes>(self) {
        let Self { under, canvas, icons, mut band, mut output } = self;
        let mut strips = StripSet::EMPTY;
        if let Under::Frame = under {
            mark(&mut strips, &band, canvas.bounds());
            for strip in strips.iter() {
                output.read::<V>(&mut band.columns.as_chunks_mut::<LANES>().0[strip], strip);
            }
        } else {
            strips.insert_all(0..output.tiles());
        }
        if let Under::Rolled(warp) = under {
            warp.paint::<V>(&mut band);
        }
        canvas.paint::<V>(&mut band, icons);
        for strip in strips.iter() {
            output.write::<V>(band.columns, strip);
        }
    }
}
