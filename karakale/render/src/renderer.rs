//! A frame from start to finish: aim the camera, fill the queue, paint the bands.

use karakale_sim::{MAX_PLAYERS, World};
use tilecast_core::Vec2;
use tilecast_core::hue::team_hue;

use crate::camera::{Camera, NEAREST};
use crate::columns::Columns;
use crate::effects::Effects;
use crate::hand::place_hand;
use crate::kernels::planes::Planes;
use crate::kernels::sprites::Blit;
use crate::kernels::warp::Warp;
use crate::kernels::{Band, Block, Destination, Kernel, LANES, Lanes, walls};
use crate::light::LightMap;
use crate::queue::{Placer, RenderQueue};
use crate::rows::{band_rows, list_cells};
use crate::things::{Livery, Things, most_sprites};
use crate::workers::{Shared, Workers};
use crate::{Canvas, Simd, Textures, View};

/// The longest side of a frame, in pixels.
pub const MAX_FRAME_SIDE: usize = 16_384;

/// Each frame is [`Self::aim`] and then [`Self::paint`].
pub struct Renderer {
    pub simd: Simd,
    /// By seat.
    pub liveries: [Livery; MAX_PLAYERS],
    textures: Textures,
    effects: Effects,
    light: LightMap,
    plane_cells: Vec<u32>,
    pub(crate) camera: Camera,
    pub(crate) columns: Columns,
    queue: RenderQueue,
    hand: Option<Blit>,
    size: [usize; 2],
    /// One band for each thread.
    scratch: Vec<Block>,
    /// The world's bands, when it has to be scaled or rolled. The memory is not touched otherwise.
    unwarped: Vec<Block>,
}

impl Renderer {
    /// Reserves room for the world's largest level, and starts on its current one.
    pub fn new(textures: Textures, world: &World) -> Self {
        let sizes = world.content().largest_sizes();
        let mut renderer = Self {
            simd: Simd::fastest(),
            liveries: std::array::from_fn(|seat| Livery { hue: team_hue(seat), shielded: false }),
            textures,
            effects: Effects::new(world.content()),
            light: LightMap::new(sizes),
            plane_cells: Vec::with_capacity(2 * sizes.cells),
            camera: Camera::new(View::standing(world.level().start), [1, 1]),
            columns: Columns::default(),
            queue: RenderQueue::with_capacity(most_sprites(sizes)),
            hand: None,
            size: [1, 1],
            scratch: Vec::new(),
            unwarped: Vec::new(),
        };
        renderer.start_level(world);
        renderer
    }

    /// Call whenever the world has started a level.
    pub fn start_level(&mut self, world: &World) {
        self.effects.clear();
        self.textures.skies.show(world.level().atmosphere.sky);
        self.light.start_level(world, self.simd);
        list_cells(&world.level().map, &self.textures, &mut self.plane_cells);
    }

    /// Call after each tick.
    pub fn observe(&mut self, world: &World) {
        self.effects.observe(world);
    }

    pub fn textures(&self) -> &Textures {
        &self.textures
    }

    /// The new one must be of the same content.
    pub fn set_textures(&mut self, textures: Textures, world: &World) {
        self.textures = textures;
        self.textures.skies.show(world.level().atmosphere.sky);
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
        let stride = size[0].next_multiple_of(LANES);
        self.scratch.resize(stride * workers.count(), Block::default());
        self.unwarped
            .reserve_exact((stride * size[1].div_ceil(LANES)).saturating_sub(self.unwarped.len()));
        self.camera = Camera::new(
            view,
            size.map(|side| ((side as f32 * scale).ceil() as usize).clamp(1, side)),
        );
        self.light.update(world, &self.effects, &self.camera, self.simd);
        self.textures.animate(world, view.alpha);

        let (camera, light) = (&self.camera, &self.light);
        let (terrain, atmosphere) = (world.scene().terrain(), &world.level().atmosphere);
        self.columns.cast(camera, terrain, light, &self.textures, atmosphere, workers);
        self.queue.clear();
        let placer = Placer {
            camera,
            columns: &self.columns,
            light,
            atmosphere,
            terrain,
            queue: &mut self.queue,
        };
        Things {
            world,
            textures: &self.textures,
            effects: &self.effects,
            liveries: &self.liveries,
            placer,
        }
        .place_all();
        self.queue.sort();
        self.hand = place_hand(world, &self.textures, camera, light);
    }

    /// Where in the frame that was last aimed at a point shows, and whether a wall hides it. `None`
    /// if it is behind the camera or off to a side.
    pub fn locate(&self, position: Vec2, height: f32) -> Option<(Vec2, bool)> {
        let (depth, at) = (self.camera.depth(position), self.camera.project(position, height));
        (depth > NEAREST && (0.0..self.camera.size.x).contains(&at.x)).then(|| {
            let enlarged = self.size[0] as f32 / self.camera.size.x;
            (at * enlarged, self.columns.depth(at.x as usize) < depth)
        })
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
        let (mut scratch, mut unwarped) =
            (std::mem::take(&mut self.scratch), std::mem::take(&mut self.unwarped));
        let (inner, roll) =
            ([self.camera.size.x as usize, self.camera.size.y as usize], self.camera.view.roll);
        let shows_world = !canvas.hides_world();
        let warp = (shows_world && (inner != self.size || roll != 0.0)).then(|| {
            let stride = inner[0].next_multiple_of(LANES);
            unwarped.resize(stride * inner[1].div_ceil(LANES), Block::default());
            let bands = Shared::new((0..).step_by(LANES).zip(unwarped.chunks_mut(stride)));
            workers.run(&|| {
                while let Some((top, columns)) = bands.take() {
                    self.simd.run(PaintWorld {
                        renderer: self,
                        world,
                        band: &mut Band { columns, top },
                        to: Destination::default(),
                    });
                }
            });
            Warp::new(&unwarped, inner, self.size, roll)
        });

        let (width, icons) = (self.size[0], &self.textures.sprites);
        let bands = Shared::new((0..).step_by(LANES).zip(pixels.chunks_mut(width * LANES)));
        let per_thread = Shared::new(scratch.chunks_exact_mut(width.next_multiple_of(LANES)));
        workers.run(&|| {
            let Some(columns) = per_thread.take() else { return };
            while let Some((top, pixels)) = bands.take() {
                let band = &mut Band { columns, top };
                if shows_world && warp.is_none() {
                    self.simd.run(PaintWorld {
                        renderer: self,
                        world,
                        band,
                        to: Destination(pixels),
                    });
                }
                self.simd.run(FinishBand { warp, canvas, icons, band, pixels, width });
            }
        });
        self.scratch = scratch;
        self.unwarped = unwarped;
    }
}

struct PaintWorld<'a, 'b> {
    renderer: &'a Renderer,
    world: &'a World,
    band: &'a mut Band<'b>,
    to: Destination<'a>,
}

impl Kernel for PaintWorld<'_, '_> {
    #[inline(always)]
    fn run<V: Lanes>(self) {
        let Self { renderer, world, band, to } = self;
        let (level, textures, strips) =
            (world.level(), &renderer.textures, &renderer.columns.strips[..]);
        let planes = Planes {
            texels: &textures.surfaces,
            cells: &renderer.plane_cells,
            columns: level.map.size().y as u32,
            light: renderer.light.samples(),
            stacks: renderer.light.stacks(),
            sky: textures.skies.shown(),
        };
        planes.paint::<V>(
            band,
            &band_rows(&renderer.camera, &level.atmosphere, &level.map, band.top),
            strips,
            to,
        );
        walls::paint::<V>(band, strips, &textures.surfaces, to);
        for decal in &renderer.queue.decals {
            if band.meets(decal.bounds.top, decal.bounds.bottom) {
                decal.paint::<V>(band, &textures.sprites, strips);
            }
        }
        for sprite in renderer.queue.sprites.iter().chain(&renderer.hand) {
            if band.meets(sprite.bounds.top, sprite.bounds.bottom) {
                sprite.paint::<V>(band, &textures.sprites, strips);
            }
        }
    }
}

struct FinishBand<'a, 'b> {
    /// `None` if the world is already on the band.
    warp: Option<Warp<'a>>,
    canvas: &'a Canvas,
    icons: &'a [u32],
    band: &'a mut Band<'b>,
    pixels: &'a mut [u32],
    width: usize,
}

impl Kernel for FinishBand<'_, '_> {
    #[inline(always)]
    fn run<V: Lanes>(self) {
        if let Some(warp) = self.warp {
            warp.paint::<V>(self.band);
        }
        self.canvas.paint::<V>(self.band, self.icons);
        self.band.copy_to::<V>(self.pixels, self.width);
    }
}
