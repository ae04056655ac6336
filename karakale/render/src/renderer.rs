//! A frame from start to finish: aim the camera, fill the queue, paint the bands.

use karakale_content::{Heights, Level};
use karakale_sim::{MAX_PLAYERS, World};
use tilecast_core::hue::team_hue;
use tilecast_core::{IVec2, Vec2};

use crate::camera::{Camera, NEAREST};
use crate::cast::Scenery;
use crate::columns::Columns;
use crate::effects::Effects;
use crate::hand::place_hands;
use crate::kernels::output::{Enlargement, Output};
use crate::kernels::planes::PlaneLight;
use crate::kernels::sprites::Blit;
use crate::kernels::warp::Warp;
use crate::kernels::{Band, Block, LANES};
use crate::light::LightMap;
use crate::paint::{PaintCanvas, PaintWorld, Shot, Under, scratch_blocks};
use crate::queue::{Placer, RenderQueue};
use crate::things::{Livery, Things, most_sprites};
use crate::workers::{Shared, Workers};
use crate::{Canvas, Simd, Textures, View};

/// The longest side of a frame, in pixels.
pub const MAX_FRAME_SIDE: usize = 16_384;
/// Above this render scale, enlarging would cost more than the smaller picture saves, so the world
/// is drawn at full size.
const LARGEST_USEFUL_SCALE: f32 = 0.8;

/// Each frame is [`Self::aim`] and then [`Self::paint`].
pub struct Renderer {
    pub simd: Simd,
    /// By seat.
    pub liveries: [Livery; MAX_PLAYERS],
    textures: Textures,
    effects: Effects,
    light: LightMap,
    /// The level's greatest height, and the colour of its sky straight up.
    summit: f32,
    zenith: u32,
    pub(crate) camera: Camera,
    pub(crate) columns: Columns,
    queue: RenderQueue,
    hands: [Option<Blit>; 2],
    size: [usize; 2],
    enlargement: Enlargement,
    /// For each thread.
    scratch: Vec<Block>,
    /// The world, while the view rolls. The memory is not touched otherwise.
    upright: Vec<u32>,
}

/// The greatest height that anything of a level can have.
fn summit(level: &Level) -> f32 {
    // A door or a push-wall under the sky is one cell tall.
    let highest = |it: &Heights| if it.has_slab() { it.top } else { it.highest_ground() };
    let stops = level.movers.iter().flat_map(|mover| &mover.cells).flat_map(|cell| &cell.stops);
    let cells = level.map.values().iter().map(|cell| &cell.heights).chain(stops).map(highest);
    let openings = level.doors.iter().map(|door| door.cell);
    let openings = openings.chain(level.secrets.iter().map(|secret| secret.cell));
    let openings = openings.map(|cell| level.map[cell].heights.opening_head());
    let grates = level.grates.iter().map(|grate| grate.head);
    cells.chain(openings).chain(grates).fold(0.0, f32::max)
}

impl Renderer {
    /// Reserves room for the world's largest level, and starts on its current one.
    pub fn new(mut textures: Textures, world: &World) -> Self {
        // They may come from other content, whose levels have other ids.
        textures.level = None;
        let sizes = world.content().largest_sizes();
        let mut renderer = Self {
            simd: Simd::fastest(),
            liveries: std::array::from_fn(|seat| Livery { hue: team_hue(seat), shielded: false }),
            textures,
            effects: Effects::new(world.content()),
            light: LightMap::new(sizes),
            summit: 0.0,
            zenith: 0,
            camera: Camera::new(world, View::standing(world.level().start), [1, 1]),
            columns: Columns::default(),
            queue: RenderQueue::with_capacity(most_sprites(sizes)),
            hands: [None, None],
            size: [1, 1],
            enlargement: Enlargement::default(),
            scratch: Vec::new(),
            upright: Vec::new(),
        };
        renderer.start_level(world);
        renderer
    }

    /// Call whenever the world has started a level.
    pub fn start_level(&mut self, world: &World) {
        self.effects.clear();
        self.show_sky(world);
        self.light.start_level(world, self.simd);
        self.summit = summit(world.level());
    }

    fn show_sky(&mut self, world: &World) {
        self.textures.skies.show(world.level().atmosphere.sky);
        self.zenith = self.textures.skies.shown().zenith();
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
        self.textures.level = None;
        self.show_sky(world);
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
        let scale = if scale > LARGEST_USEFUL_SCALE { 1.0 } else { scale };
        let picture = size.map(|side| ((side as f32 * scale).ceil() as usize).clamp(1, side));
        self.size = size;
        self.enlargement.fit(picture, size);
        self.scratch.resize(scratch_blocks(size[0]) * workers.count(), Block::default());
        self.upright.reserve_exact((size[0] * size[1]).saturating_sub(self.upright.len()));
        self.camera = Camera::new(world, view, picture);
        if self.textures.prepare(world, workers) {
            self.show_sky(world);
        }
        self.textures.animate(world, view.alpha);
        self.light.update(world, &self.effects, &self.camera, self.simd);

        let (camera, light, terrain) = (&self.camera, &self.light, world.scene().terrain());
        let scenery = Scenery {
            camera,
            level: world.level(),
            terrain,
            light,
            textures: &self.textures,
            door_frame: world.content().config.fixtures.door_frame,
            summit: self.summit,
            most_patches: self.columns.reserve(size),
        };
        self.columns.cast(&scenery, self.simd, workers);
        self.queue.clear(&self.columns.sectors);
        let placer =
            Placer { camera, columns: &self.columns, light, terrain, queue: &mut self.queue };
        Things {
            world,
            textures: &self.textures,
            effects: &self.effects,
            liveries: &self.liveries,
            placer,
        }
        .place_all();
        self.queue.sort(&self.columns.sectors);
        self.hands = place_hands(world, &self.textures, camera, light);
    }

    /// Where in the frame that was last aimed at a point shows, and whether the level hides it.
    /// `None` if it is behind the camera or off to a side.
    pub fn locate(&self, position: Vec2, height: f32) -> Option<(Vec2, bool)> {
        let camera = &self.camera;
        let (depth, at) = (camera.depth(position), camera.project(position, height));
        (depth > NEAREST && (0.0..camera.size.x).contains(&at.x)).then(|| {
            let row = at.y.clamp(0.0, camera.size.y - 1.0) as i32;
            let is_hidden = self.columns.depth(camera, at.x as usize, row) < depth;
            (at * (self.size[0] as f32 / camera.size.x), is_hidden)
        })
    }

    /// Visits each cell that the rays looked into when they were last aimed, some more than once.
    pub(crate) fn visit_seen(&self, visit: impl FnMut(IVec2)) {
        self.columns.seen().for_each(visit);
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
        let mut scratch = std::mem::take(&mut self.scratch);
        let mut upright = std::mem::take(&mut self.upright);
        let mut job = Job { renderer: self, world, scratch: &mut scratch, workers };
        let picture = [self.camera.size.x as usize, self.camera.size.y as usize];
        let roll = self.camera.view.roll;
        if canvas.hides_world() {
            job.paint_canvas(canvas, Under::Nothing, pixels);
        } else if roll != 0.0 {
            upright.resize(picture[0] * picture[1], 0);
            job.paint_world(None, &mut upright, picture[0]);
            let warp = Warp::new(&upright, picture, self.size, roll);
            job.paint_canvas(canvas, Under::Rolled(warp), pixels);
        } else if picture != self.size {
            job.paint_enlarged_world(canvas, pixels);
            job.paint_canvas(canvas, Under::Frame, pixels);
        } else {
            job.paint_world(Some(canvas), pixels, picture[0]);
        }
        self.scratch = scratch;
        self.upright = upright;
    }
}

/// Shares the bands of one frame among the threads.
struct Job<'a> {
    renderer: &'a Renderer,
    world: &'a World,
    scratch: &'a mut [Block],
    workers: &'a dyn Workers,
}

impl<'a> Job<'a> {
    fn shot(&self) -> Shot<'a> {
        let Renderer { camera, columns, queue, hands, textures, light, zenith, .. } = self.renderer;
        let size = self.world.level().map.size();
        let light = PlaneLight { stacks: light.stacks(), samples: light.samples(), size };
        Shot { camera, columns, queue, hands, textures, light, zenith: *zenith }
    }

    /// Gives `paint` each of the bands, with its first row and its thread's scratch.
    fn for_each_band<'p>(
        &mut self,
        bands: impl Iterator<Item = Output<'p>> + Send,
        paint: impl Fn(i32, Output, &mut [Block]) + Sync,
    ) {
        let bands = Shared::new((0..).step_by(LANES).zip(bands));
        let scratch =
            Shared::new(self.scratch.chunks_exact_mut(scratch_blocks(self.renderer.size[0])));
        self.workers.run(&|| {
            let Some(scratch) = scratch.take() else { return };
            while let Some((top, output)) = bands.take() {
                paint(top, output, scratch);
            }
        });
    }

    fn paint_bands<'p>(
        &mut self,
        canvas: Option<&Canvas>,
        bands: impl Iterator<Item = Output<'p>> + Send,
    ) {
        let (shot, simd) = (self.shot(), self.renderer.simd);
        self.for_each_band(bands, |top, output, scratch| {
            simd.run(PaintWorld { shot, canvas, top, output, scratch });
        });
    }

    fn paint_world(&mut self, canvas: Option<&Canvas>, pixels: &mut [u32], width: usize) {
        self.paint_bands(canvas, Output::bands(pixels, width));
    }

    fn paint_enlarged_world(&mut self, canvas: &Canvas, pixels: &mut [u32]) {
        let renderer = self.renderer;
        self.paint_bands(Some(canvas), renderer.enlargement.bands(pixels));
    }

    fn paint_canvas(&mut self, canvas: &Canvas, under: Under, pixels: &mut [u32]) {
        let Renderer { simd, size, textures, .. } = self.renderer;
        self.for_each_band(Output::bands(pixels, size[0]), |top, output, scratch| {
            let band = Band { columns: &mut scratch[..size[0].next_multiple_of(LANES)], top };
            simd.run(PaintCanvas { under, canvas, icons: &textures.sprites, band, output });
        });
    }
}
