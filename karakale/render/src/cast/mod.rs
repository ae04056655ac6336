//! One ray for each column of the screen, followed sixteen at a time.
//!
//! A ray keeps a window: the rows that nothing has filled yet. It walks the cells from near to far,
//! and does work only where the floor or the ceiling changes. There it gives rows to the planes
//! that it leaves and to the faces that it meets. A slab cuts a window in two, and each part goes
//! on alone. What is left at the end is sky.

mod faces;
mod fixtures;
mod wall;

use arrayvec::ArrayVec;
use karakale_content::{Cell, CellKind, Heights, Id, Layer, Level, Texture};
use karakale_sim::{Terrain, cell_of};
use tilecast_core::{IVec2, ivec2};

use crate::camera::{Camera, NEAREST};
use crate::kernels::planes::Plane;
use crate::kernels::spans::{Patch, Rows, Sector, Shown};
use crate::kernels::{Floats, Kernel, LANES, Lanes};
use crate::light::LightMap;
use crate::textures::Textures;

/// Windows of one strip that wait for their turn. One that does not fit shows the sky.
const MOST_WAITING: usize = 48;
/// A cell counts as seen if a ray passes lower than this over its floor.
const SEEN_WITHIN: f32 = 1.0;

/// All that the rays of one frame read.
pub(crate) struct Scenery<'a> {
    pub camera: &'a Camera,
    pub level: &'a Level,
    pub terrain: Terrain<'a>,
    pub light: &'a LightMap,
    pub textures: &'a Textures,
    pub door_frame: Id<Texture>,
    /// Nothing in the level reaches higher.
    pub summit: f32,
    /// When a strip has this many patches, what its rays have yet to find shows as sky.
    pub most_patches: usize,
}

/// A cell and a layer, packed so that a step is an addition.
#[derive(Clone, Copy, PartialEq)]
struct Place(u32);

impl Place {
    const OUTSIDE: Self = Self(u32::MAX);

    #[inline(always)]
    fn step(by: IVec2) -> u32 {
        (by.x * (1 << 16) + by.y * 2) as u32
    }

    #[inline(always)]
    fn cell(self) -> IVec2 {
        ivec2((self.0 >> 16) as i32, (self.0 >> 1 & 0x7fff) as i32)
    }
}

/// A level plane of a cell. Where neighbours have equal ones, a ray has nothing to do.
#[derive(Clone, Copy, PartialEq)]
struct Flat {
    height: f32,
    texture: Id<Texture>,
}

/// A cell as it is drawn in this frame, from one of its layers.
#[derive(Clone, Copy)]
struct Site<'a> {
    cell: IVec2,
    plan: &'a Cell,
    heights: Heights,
    /// It is the ground wherever there is no slab.
    layer: Layer,
}

impl Site<'_> {
    #[inline(always)]
    fn floor(&self) -> Flat {
        match self.layer {
            Layer::Ground => Flat { height: self.heights.ground, texture: self.plan.floor },
            Layer::Top => Flat { height: self.heights.top, texture: self.plan.roof },
        }
    }

    #[inline(always)]
    fn ceiling(&self) -> Option<Flat> {
        let texture = self.plan.ceiling.unwrap_or(self.plan.roof);
        (self.layer == Layer::Ground && self.heights.has_slab())
            .then_some(Flat { height: self.heights.underside, texture })
    }
}

impl<'a> Scenery<'a> {
    #[inline(always)]
    fn site(&self, place: Place) -> Option<Site<'a>> {
        let cell = place.cell();
        let plan = self.level.map.get(cell)?;
        let heights = if self.terrain.can_change(cell) {
            self.terrain.drawn_heights(cell, self.camera.view.alpha)
        } else {
            plan.heights
        };
        let layer = if place.0 & 1 == 1 && heights.has_slab() { Layer::Top } else { Layer::Ground };
        Some(Site { cell, plan, heights, layer })
    }

    fn place_of_eye(&self) -> Place {
        let view = &self.camera.view;
        let cell = cell_of(view.position);
        if !self.level.map.contains(cell) || view.position.min_element() < 0.0 {
            return Place::OUTSIDE;
        }
        let is_over_slab = view.eye_height > self.terrain.drawn_heights(cell, view.alpha).underside;
        Place(Place::step(cell) | u32::from(is_over_slab))
    }
}

/// The windows of some of a strip's rays, all of which head into one quadrant.
#[derive(Clone, Copy)]
struct Beam<V> {
    /// A bit for each ray that goes on.
    rays: u16,
    /// The way that they move from cell to cell.
    step: IVec2,
    places: V,
    /// The depths at which each ray came into its cell, and meets the next row and the next column.
    entry: Floats<V>,
    exits: [Floats<V>; 2],
    top: V,
    bottom: V,
}

/// Where some rays meet a line of the map.
#[derive(Clone, Copy)]
struct Crossing<V> {
    rays: u16,
    depth: Floats<V>,
    /// Pixels for each cell of height.
    scale: Floats<V>,
}

/// Fills a sector with these strips of the screen.
pub(crate) struct CastSector<'a> {
    pub scenery: &'a Scenery<'a>,
    pub sector: &'a mut Sector,
    pub strips: std::ops::Range<usize>,
}

impl Kernel for CastSector<'_> {
    #[inline(always)]
    fn run<V: Lanes>(self) {
        let Self { scenery, sector, strips } = self;
        sector.clear();
        let eye = scenery.place_of_eye();
        let mut waiting = ArrayVec::new();
        for strip in strips {
            let mut caster = Caster::<V>::new(scenery, sector, &mut waiting, strip);
            caster.start(eye);
            while let Some(mut beam) = caster.waiting.pop() {
                caster.follow(&mut beam);
            }
            let (first, sky) = (caster.first_patch, caster.sky);
            sector.finish_strip::<V>(first, sky);
        }
    }
}

/// Casts one strip.
struct Caster<'a, V> {
    scenery: &'a Scenery<'a>,
    camera: &'a Camera,
    sector: &'a mut Sector,
    waiting: &'a mut ArrayVec<Beam<V>, MOST_WAITING>,
    strip: usize,
    /// Down the map and across it, for each cell of depth.
    direction: [Floats<V>; 2],
    /// One over each part of the direction. It is finite even for a ray along an axis.
    reciprocal: [Floats<V>; 2],
    /// Where the strip's parts of the sector's lists start.
    first_patch: usize,
    first_grate: usize,
    sky: Rows,
}

impl<'a, V: Lanes> Caster<'a, V> {
    #[inline(always)]
    fn new(
        scenery: &'a Scenery<'a>,
        sector: &'a mut Sector,
        waiting: &'a mut ArrayVec<Beam<V>, MOST_WAITING>,
        strip: usize,
    ) -> Self {
        let camera = scenery.camera;
        let first = (strip * LANES) as f32 + 0.5 - camera.size.x / 2.0;
        let lean = Floats::<V>::counting_from(first) / camera.focal;
        let direction =
            [lean * camera.right.x + camera.forward.x, lean * camera.right.y + camera.forward.y];
        let mut reciprocal = direction;
        for part in &mut reciprocal {
            let length = Floats::<V>::splat(1.0) / part.abs().max(Floats::splat(1e-30));
            *part = Floats(length.0 | (part.0 & V::splat(1 << 31)));
        }
        let (first_patch, first_grate) = (sector.patches.len(), sector.grates.len());
        let sky = Rows::NONE;
        Self {
            scenery,
            camera,
            sector,
            waiting,
            strip,
            direction,
            reciprocal,
            first_patch,
            first_grate,
            sky,
        }
    }

    /// Opens a window of all the rows for each quadrant that the rays head into.
    #[inline(always)]
    fn start(&mut self, eye: Place) {
        let zero = V::splat(0);
        let backwards =
            [self.reciprocal[0].0.less_bits(zero), self.reciprocal[1].0.less_bits(zero)];
        for step in [ivec2(1, 1), ivec2(1, -1), ivec2(-1, 1), ivec2(-1, -1)] {
            let heading =
                |axis: usize| if step[axis] < 0 { backwards[axis] } else { !backwards[axis] };
            let rays = heading(0) & heading(1);
            if rays != 0 {
                let corner = (eye.cell() + step.max(IVec2::ZERO)).as_vec2();
                self.waiting.push(Beam {
                    rays,
                    step,
                    places: V::splat(eye.0),
                    entry: Floats(zero),
                    exits: [self.depth_of_line(0, corner.x), self.depth_of_line(1, corner.y)],
                    top: zero,
                    bottom: V::splat((self.camera.size.y as u32).next_multiple_of(LANES as u32)),
                });
            }
        }
    }

    /// Where each ray has this coordinate.
    #[inline(always)]
    fn depth_of_line(&self, axis: usize, coordinate: f32) -> Floats<V> {
        self.reciprocal[axis] * (coordinate - self.camera.view.position[axis])
    }

    /// Each ray's coordinate at a depth, from `origin`.
    #[inline(always)]
    fn coordinate(&self, axis: usize, depth: Floats<V>, origin: f32) -> Floats<V> {
        self.direction[axis] * depth + (self.camera.view.position[axis] - origin)
    }

    /// Walks all the rays a cell at a time (DDA), until their windows are shut.
    #[inline(always)]
    fn follow(&mut self, beam: &mut Beam<V>) {
        let strides = [self.reciprocal[0].abs(), self.reciprocal[1].abs()];
        let steps = [IVec2::X, IVec2::Y].map(|axis| Place::step(beam.step * axis));
        let mut before = beam.places;
        loop {
            // The height of the lowest line of sight in each window.
            let slope = (Floats::splat(self.camera.horizon + 0.5)
                - Floats::from_signed(beam.bottom))
                * (1.0 / self.camera.focal);
            let lowest = slope * beam.entry + self.camera.view.eye_height;
            let escaped = Floats::splat(self.scenery.summit).less_bits(lowest)
                & V::splat(0).less_bits(slope.0);
            let places = V::select(escaped, V::splat(Place::OUTSIDE.0), beam.places);

            // Neighbouring rays mostly make the same step, and make it together.
            let mut rest = beam.rays;
            while rest != 0 {
                let ray = rest.trailing_zeros() as usize;
                let (from, to) = (before.lane(ray), places.lane(ray));
                let rays =
                    rest & before.equal_bits(V::splat(from)) & places.equal_bits(V::splat(to));
                rest &= !rays;
                self.enter(beam, rays, [Place(from), Place(to)], lowest);
            }

            beam.rays &= beam.top.less_bits(beam.bottom);
            if beam.rays == 0 {
                return;
            }
            let [x, y] = beam.exits;
            before = beam.places;
            beam.entry = x.min(y);
            beam.places = before + x.0.if_less(y.0, V::splat(steps[0]), V::splat(steps[1]));
            beam.exits[0] = Floats(x.0.if_less(y.0, (x + strides[0]).0, x.0));
            beam.exits[1] = Floats(x.0.if_less(y.0, y.0, (y + strides[1]).0));
        }
    }

    /// Takes rays from one place into the next. At a beam's start both are the same.
    #[inline(always)]
    fn enter(&mut self, beam: &mut Beam<V>, rays: u16, [from, to]: [Place; 2], lowest: Floats<V>) {
        let from = self.scenery.site(from);
        let (Some(from), Some(mut to)) = (from, self.scenery.site(to)) else {
            return self.reach_sky(beam, rays, from);
        };
        if lowest.less_bits(Floats::splat(to.floor().height + SEEN_WITHIN)) & rays != 0
            && self.sector.seen.len() < self.sector.seen.capacity()
        {
            self.sector.seen.push(to.cell.to_array().map(|it| it as u16));
        }
        let mut rays = rays;
        if from.floor() != to.floor() || from.ceiling() != to.ceiling() {
            to.layer = Layer::Ground;
            let over_slab = V::apart(
                #[inline(always)]
                || self.cross(beam, rays, &from, &to),
            );
            if over_slab != 0 && matches!(to.plan.kind, CellKind::Grate(_)) {
                self.meet_fixture(beam, over_slab, &from, &Site { layer: Layer::Top, ..to });
            }
            rays &= !over_slab;
        }
        if self.has_fixture(&to) && rays != 0 {
            self.meet_fixture(beam, rays, &from, &to);
        }
    }

    /// Ends rays that have left the map, or risen above all that is in it.
    #[inline(always)]
    fn reach_sky(&mut self, beam: &mut Beam<V>, rays: u16, from: Option<Site>) {
        if let Some(from) = from {
            let at = self.crossing(rays, beam.entry);
            self.leave_floor(beam, &at, from.floor());
            self.leave_ceiling(beam, &at, from.ceiling());
        }
        let open = rays & beam.top.less_bits(beam.bottom);
        let sky = Rows { top: beam.top.extremes(open).0, bottom: beam.bottom.extremes(open).1 };
        self.sky = self.sky.joined(sky);
        beam.rays &= !rays;
    }

    /// Crosses the edge of a cell whose floor or ceiling differs from the last one's. Gives the rays
    /// that go on only above its slab.
    #[inline(always)]
    fn cross(&mut self, beam: &mut Beam<V>, rays: u16, from: &Site, to: &Site) -> u16 {
        let at = self.crossing(rays, beam.entry);
        if from.floor() != to.floor() {
            self.leave_floor(beam, &at, from.floor());
        }
        let is_new_ceiling = from.ceiling() != to.ceiling();
        if is_new_ceiling {
            self.leave_ceiling(beam, &at, from.ceiling());
        }
        if to.heights.ground > from.floor().height {
            let head = self.row_of(beam, &at, to.heights.ground);
            if at.rays & head.less_bits(beam.bottom) != 0 {
                self.add_face(&at, &self.side_of_ground(from, to), [head, beam.bottom]);
                beam.bottom = V::select(rays, head, beam.bottom);
            }
        }
        beam.places = V::select(rays, beam.places & V::splat(!1), beam.places);
        if !(is_new_ceiling && to.heights.has_slab()) {
            return 0;
        }

        let head = self.row_of(beam, &at, to.heights.top);
        let foot = self.row_of(beam, &at, to.heights.underside);
        if at.rays & head.less_bits(foot) != 0 {
            self.add_face(&at, &self.side_of_slab(from, to), [head, foot]);
        }
        let (over, under) = (rays & beam.top.less_bits(head), rays & foot.less_bits(beam.bottom));
        let places = beam.places | V::splat(1);
        if over & under != 0
            && self
                .waiting
                .try_push(Beam { rays: over & under, places, bottom: head, ..*beam })
                .is_err()
        {
            self.give_up();
        }
        let only_over = over & !under;
        beam.places = V::select(only_over, places, beam.places);
        beam.top = V::select(rays & !only_over, foot, beam.top);
        beam.bottom = V::select(only_over, head, beam.bottom);
        only_over
    }

    #[inline(always)]
    fn crossing(&self, rays: u16, depth: Floats<V>) -> Crossing<V> {
        let depth = depth.clamp(NEAREST, 4096.0);
        Crossing { rays, depth, scale: Floats::splat(self.camera.focal) / depth }
    }

    /// The first row that is below a height there.
    #[inline(always)]
    fn row_at(&self, at: &Crossing<V>, height: f32) -> V {
        (at.scale * (self.camera.view.eye_height - height) + (self.camera.horizon + 0.5)).truncate()
    }

    /// The same, kept within each window.
    #[inline(always)]
    fn row_of(&self, beam: &Beam<V>, at: &Crossing<V>, height: f32) -> V {
        self.row_at(at, height).clamp(beam.top, beam.bottom)
    }

    /// Gives a floor the rows that have met it by now.
    #[inline(always)]
    fn leave_floor(&mut self, beam: &mut Beam<V>, at: &Crossing<V>, floor: Flat) {
        if floor.height < self.camera.view.eye_height {
            let edge = self.row_of(beam, at, floor.height);
            self.add_plane(at, floor, [edge, beam.bottom]);
            beam.bottom = V::select(at.rays, edge, beam.bottom);
        }
    }

    #[inline(always)]
    fn leave_ceiling(&mut self, beam: &mut Beam<V>, at: &Crossing<V>, ceiling: Option<Flat>) {
        if let Some(ceiling) = ceiling
            && ceiling.height > self.camera.view.eye_height
        {
            let edge = self.row_of(beam, at, ceiling.height);
            self.add_plane(at, ceiling, [beam.top, edge]);
            beam.top = V::select(at.rays, edge, beam.top);
        }
    }

    #[inline(always)]
    fn add_plane(&mut self, at: &Crossing<V>, flat: Flat, [top, bottom]: [V; 2]) {
        let columns = at.rays & top.less_bits(bottom);
        if columns == 0 {
            return;
        }
        V::apart(
            #[inline(always)]
            || {
                let Scenery { light, textures, .. } = self.scenery;
                let below_eye = self.camera.view.eye_height - flat.height;
                let slice = if below_eye > 0.0 {
                    light.slice_above(flat.height)
                } else {
                    light.slice_below(flat.height)
                };
                let plane =
                    Plane { below_eye, first_texel: textures.first_texel(flat.texture), slice };
                let patch = Patch::new(columns, [top, bottom], at.depth, Shown::Plane(plane));
                // Rays that pass a corner on different sides leave one plane in different steps.
                let mut others =
                    self.sector.patches[self.first_patch..].iter_mut().rev().take(LANES);
                if let Some(other) = others.find(|other| other.can_take(&patch)) {
                    other.take::<V>(&patch);
                } else if self.has_room() {
                    self.sector.patches.push(patch);
                }
            },
        );
    }

    /// Whether the strip can take another patch. If not, its pixels will be sky.
    #[inline(always)]
    fn has_room(&mut self) -> bool {
        let has_room = self.sector.patches.len() - self.first_patch < self.scenery.most_patches;
        if !has_room {
            self.give_up();
        }
        has_room
    }

    /// Lets the sky fill whatever rows the strip leaves.
    #[cold]
    fn give_up(&mut self) {
        self.sky = Rows { top: 0, bottom: i32::MAX };
    }
}
