//! A frame from start to finish: aim the camera, fill the queue, paint the bands.

use arrayvec::ArrayVec;
use karakale_content::Light;
use karakale_sim::{MAX_PLAYERS, MAX_PROJECTILES, World};
use tilecast_core::Vec2;

use crate::camera::Camera;
use crate::columns::Columns;
use crate::effects::{Effects, MAX_PUFFS};
use crate::hand::place_hand;
use crate::kernels::planes::Planes;
use crate::kernels::sprites::Blit;
use crate::kernels::warp::Warp;
use crate::kernels::{Band, Kernel, LANES, Lanes, Tile, walls};
use crate::light::{LightMap, MAX_FLASHES};
use crate::queue::{Placer, RenderQueue};
use crate::rows::{band_rows, list_cells};
use crate::things::Things;
use crate::workers::{Shared, Workers};
use crate::{Canvas, Explored, Gallery, Simd, View};

/// The longest side of a frame, in pixels.
pub const MAX_FRAME_SIDE: usize = 16_384;
/// Flashes further away than this light nothing worth the work.
const FLASH_RANGE: f32 = 24.0;

/// Each frame is [`Self::aim`] and then [`Self::paint`].
pub struct Renderer {
    pub simd: Simd,
    gallery: Gallery,
    effects: Effects,
    explored: Explored,
    light: LightMap,
    plane_cells: Vec<u32>,
    pub(crate) camera: Camera,
    pub(crate) columns: Columns,
    queue: RenderQueue,
    hand: Option<Blit>,
    size: [usize; 2],
    /// One band for each thread.
    tiles: Vec<Tile>,
    /// The world, when it has to be scaled or rolled. Its pages are not touched otherwise.
    unwarped: Vec<u32>,
}

impl Renderer {
    /// Reserves room for the world's largest level, and starts on its current one.
    pub fn new(gallery: Gallery, world: &World) -> Self {
        let sizes = world.content().largest_sizes();
        let sprites =
            sizes.enemies + sizes.pickups + sizes.props + MAX_PLAYERS + MAX_PROJECTILES + MAX_PUFFS;
        let mut renderer = Self {
            simd: Simd::fastest(),
            gallery,
            effects: Effects::new(world.content()),
            explored: Explored::new(sizes),
            light: LightMap::new(sizes),
            plane_cells: Vec::with_capacity(2 * sizes.cells),
            camera: Camera::new(View::standing(world.level().start), [1, 1]),
            columns: Columns::default(),
            queue: RenderQueue::with_capacity(sprites),
            hand: None,
            size: [1, 1],
            tiles: Vec::new(),
            unwarped: Vec::new(),
        };
        renderer.start_level(world);
        renderer
    }

    /// Call whenever the world has started a level.
    pub fn start_level(&mut self, world: &World) {
        self.effects.clear();
        self.explored.start_level(world.level());
        self.light.start_level(world);
        list_cells(&world.level().map, &mut self.plane_cells);
    }

    /// Call after each tick.
    pub fn observe(&mut self, world: &World) {
        self.effects.observe(world);
    }

    pub fn gallery(&self) -> &Gallery {
        &self.gallery
    }

    pub fn explored(&self) -> &Explored {
        &self.explored
    }

    /// Casts the rays and fills the render queue for a frame of `size`, in which the world has
    /// `scale` (up to 1) of the frame's resolution.
    ///
    /// # Panics
    /// If a side is 0 or over [`MAX_FRAME_SIDE`].
    pub fn aim(
        &mut self,
        world: &World,
        view: View,
        size: [usize; 2],
        scale: f32,
        workers: &dyn Workers,
    ) {
        assert!(size.iter().all(|side| (1..=MAX_FRAME_SIDE).contains(side)), "a frame of {size:?}");
        self.size = size;
        self.tiles.resize(size[0].div_ceil(LANES) * workers.count(), Tile::default());
        if self.unwarped.len() < size[0] * size[1] {
            self.unwarped = vec![0; size[0] * size[1]];
        }
        self.camera = Camera::new(
            view,
            size.map(|side| ((side as f32 * scale).ceil() as usize).clamp(1, side)),
        );
        self.light_up(world);

        let (camera, light) = (&self.camera, &self.light);
        let (terrain, atmosphere) = (world.scene().terrain(), &world.level().atmosphere);
        self.columns.cast(camera, terrain, light, atmosphere, workers);
        if view.player.is_some() {
            self.explored.look(world, camera);
        }
        self.queue.clear();
        let placer = Placer {
            camera,
            columns: &self.columns,
            light,
            atmosphere,
            terrain,
            queue: &mut self.queue,
        };
        Things { world, gallery: &self.gallery, effects: &self.effects, placer }.place_all();
        self.queue.sort();
        self.hand = place_hand(world, &self.gallery, camera, light);
    }

    /// Adds the nearest flashes and glowing shots to the lamps' light.
    fn light_up(&mut self, world: &World) {
        let View { position: eye, alpha, .. } = self.camera.view;
        self.light.begin_frame(world, eye);
        let shots = world.scene().projectiles().values().filter_map(|shot| {
            Some((shot.position_at(alpha), world.content().config.projectiles[shot.kind].light?))
        });
        let mut nearest = ArrayVec::<(f32, Vec2, Light), { MAX_FLASHES + 1 }>::new();
        for (source, light) in self.effects.glares(alpha).chain(shots) {
            let gap = source.distance(eye) - light.radius;
            if gap < FLASH_RANGE && self.camera.depth(source) > -light.radius {
                nearest
                    .insert(nearest.partition_point(|other| other.0 <= gap), (gap, source, light));
                nearest.truncate(MAX_FLASHES);
            }
        }
        for (_, source, light) in nearest {
            self.light.flash(world.scene().terrain(), source, light);
        }
    }

    /// Paints what was aimed at, with `canvas` over it.
    ///
    /// # Panics
    /// If `pixels` is not the size that was given to [`Self::aim`].
    pub fn paint(
        &mut self,
        world: &World,
        canvas: &Canvas,
        pixels: &mut [u32],
        workers: &dyn Workers,
    ) {
        assert_eq!(pixels.len(), self.size[0] * self.size[1]);
        let (mut tiles, mut unwarped) =
            (std::mem::take(&mut self.tiles), std::mem::take(&mut self.unwarped));
        let mut pass = |base, canvas, pixels: &mut [u32], width: usize| {
            let bands = Shared::new(pixels.chunks_mut(width * LANES).enumerate());
            let scratch = Shared::new(tiles.chunks_exact_mut(width.div_ceil(LANES)));
            workers.run(&|| {
                let Some(tiles) = scratch.take() else { return };
                while let Some((index, pixels)) = bands.take() {
                    let band = Band { tiles, top: (index * LANES) as i32 };
                    self.simd.run(PaintBand { renderer: self, base, canvas, band, pixels, width });
                }
            });
        };
        let (inner, roll) =
            ([self.camera.size.x as usize, self.camera.size.y as usize], self.camera.view.roll);
        if inner == self.size && roll == 0.0 {
            pass(Base::World(world), Some(canvas), pixels, inner[0]);
        } else {
            let source = &mut unwarped[..inner[0] * inner[1]];
            pass(Base::World(world), None, source, inner[0]);
            pass(
                Base::Warp(Warp::new(source, inner, self.size, roll)),
                Some(canvas),
                pixels,
                self.size[0],
            );
        }
        (self.tiles, self.unwarped) = (tiles, unwarped);
    }

    #[inline(always)]
    fn paint_world<V: Lanes>(&self, world: &World, band: &mut Band) {
        let (level, gallery, strips) = (world.level(), &self.gallery, &self.columns.strips[..]);
        let planes = Planes {
            texels: &gallery.surfaces,
            cells: &self.plane_cells,
            columns: level.map.columns as u32,
            light: self.light.samples(),
            sky: gallery.sky(level.atmosphere.sky),
        };
        planes.paint::<V>(
            band,
            &band_rows(&self.camera, &level.atmosphere, &level.map, band.top),
            strips,
        );
        walls::paint::<V>(band, strips, &gallery.surfaces);
        for decal in &self.queue.decals {
            decal.paint::<V>(band, &gallery.sprites, strips);
        }
        for sprite in self.queue.sprites.iter().chain(&self.hand) {
            sprite.paint::<V>(band, &gallery.sprites, strips);
        }
    }
}

/// What lies under the canvas.
#[derive(Clone, Copy)]
enum Base<'a> {
    World(&'a World),
    Warp(Warp<'a>),
}

struct PaintBand<'a> {
    renderer: &'a Renderer,
    base: Base<'a>,
    canvas: Option<&'a Canvas>,
    band: Band<'a>,
    pixels: &'a mut [u32],
    width: usize,
}

impl Kernel for PaintBand<'_> {
    #[inline(always)]
    fn run<V: Lanes>(mut self) {
        match self.base {
            Base::World(world) => self.renderer.paint_world::<V>(world, &mut self.band),
            Base::Warp(warp) => warp.paint::<V>(&mut self.band),
        }
        if let Some(canvas) = self.canvas {
            canvas.paint::<V>(&mut self.band, &self.renderer.gallery.sprites);
        }
        self.band.copy_to(self.pixels, self.width);
    }
}
