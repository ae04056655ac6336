//! Bakes the light that lasts, a square of cells at a time.

use std::collections::VecDeque;

use karakale_content::{Grid, LevelSizes, Light};
use karakale_sim::{World, cell_of};
use tilecast_core::{IVec2, Vec3};

use super::ambient;
use super::area::Area;
use super::direct::{Shiner, Source};
use super::lamps::{MAX_SHINING_FLOORS, lamps, prop_blockers, shining_floors};
use super::relief::{Relief, Shape};
use super::shadow::Blocker;
use super::volume::Volume;
use crate::Simd;
use crate::kernels::{Kernel, Lanes};

/// Cells along the side of a square.
const SQUARE: i32 = 4;
/// A frame stops baking once it has done this many tiles, and leaves the rest to the next.
const TILES_IN_A_FRAME: usize = 128;
/// Likewise after a lamp has been switched, which must not be seen to spread.
const TILES_IN_A_HURRY: usize = 2048;

pub struct Baker {
    pub volume: Volume,
    pub relief: Relief,
    shiner: Shiner,
    /// The shining floors, of which there are so many, and then the props.
    lamps: Vec<(Vec3, Light)>,
    floors: usize,
    props: Vec<Blocker>,
    /// The squares whose light is out of date, in the order to bake them, and a flag for each.
    stale: VecDeque<IVec2>,
    is_stale: Grid<bool>,
    hurries: bool,
}

impl Baker {
    pub fn new(sizes: LevelSizes) -> Self {
        let squares =
            sizes.rows.div_ceil(SQUARE as usize) * sizes.columns.div_ceil(SQUARE as usize);
        Self {
            volume: Volume::new(sizes),
            relief: Relief::new(sizes),
            shiner: Shiner::new(),
            lamps: Vec::with_capacity(MAX_SHINING_FLOORS + sizes.props),
            floors: 0,
            props: Vec::with_capacity(sizes.props),
            stale: VecDeque::with_capacity(squares),
            is_stale: Grid::with_capacity(squares),
            hurries: false,
        }
    }

    /// Bakes all of a level, once [`Self::volume`] and [`Self::relief`] are laid out.
    pub fn start_level(&mut self, world: &World, simd: Simd) {
        self.lamps.clear();
        self.lamps.extend(shining_floors(world));
        self.floors = self.lamps.len();
        self.lamps.extend(lamps(world));
        self.props.clear();
        self.props.extend(prop_blockers(world));
        self.stale.clear();
        self.is_stale.reset((self.volume.whole().max + SQUARE - 1) / SQUARE, false);
        for square in self.is_stale.cells() {
            self.bake(world, square, simd);
        }
    }

    /// Notes that a lamp has been lit, put out or moved. `changed` is what it was and what it is.
    pub fn relight(&mut self, world: &World, changed: [Option<(Vec3, Light)>; 2]) {
        self.lamps.truncate(self.floors);
        self.lamps.extend(lamps(world));
        self.hurries |= changed.contains(&None);
        for (place, light) in changed.into_iter().flatten() {
            self.outdate(Area::around(place.truncate(), light.radius));
        }
    }

    /// Notes that some cells have changed their shape, or what stands in them has moved.
    pub fn reshape(&mut self, world: &World, changed: Area) {
        for cell in changed.cells() {
            self.relief.shapes[cell] = Shape::of(world, &self.volume, cell);
        }
        self.outdate(changed.grown(1));
        let (sun, whole) = (world.level().atmosphere.sun.map(Source::Sun), self.volume.whole());
        for index in 0..=self.lamps.len() {
            let lamp = self.lamps.get(index).map(|&(place, light)| Source::Lamp(place, light));
            if let Some(area) =
                lamp.or(sun).and_then(|it| it.shaded_by(changed, &self.relief, whole))
            {
                self.outdate(area);
            }
        }
    }

    fn outdate(&mut self, area: Area) {
        let Some(Area { min, max }) = area.within(self.volume.whole()) else { return };
        for square in (Area { min: min / SQUARE, max: (max - 1) / SQUARE + 1 }).cells() {
            if !self.is_stale[square] {
                self.is_stale[square] = true;
                self.stale.push_back(square);
            }
        }
    }

    /// Bakes a frame's share of what is out of date.
    pub fn catch_up(&mut self, world: &World, simd: Simd) {
        let (mut tiles, share) =
            (0, if self.hurries { TILES_IN_A_HURRY } else { TILES_IN_A_FRAME });
        while tiles < share
            && let Some(square) = self.stale.pop_front()
        {
            self.is_stale[square] = false;
            tiles += self.bake(world, square, simd);
        }
        self.hurries &= !self.stale.is_empty();
    }

    /// Returns how many tiles the square has.
    fn bake(&mut self, world: &World, square: IVec2, simd: Simd) -> usize {
        let min = square * SQUARE;
        let area = Area { min, max: (min + SQUARE).min(self.volume.whole().max) };
        let atmosphere = &world.level().atmosphere;
        for cell in area.cells() {
            ambient::bake(&mut self.volume, &self.relief, atmosphere, cell);
        }
        if let Some(sun) = atmosphere.sun {
            self.shine(world, Source::Sun(sun), area, simd);
        }
        for index in 0..self.lamps.len() {
            let (place, light) = self.lamps[index];
            let source = Source::Lamp(place, light);
            if let Some(area) = source.reach(area) {
                self.shine(world, source, area, simd);
            }
        }
        ambient::pad(&mut self.volume, &self.relief, area);
        (area.min.x..area.max.x).map(|row| self.volume.row(area, row).len()).sum()
    }

    /// Adds a source's light to the cells of `area`.
    pub fn shine(&mut self, world: &World, source: Source, area: Area, simd: Simd) {
        let Self { volume, relief, shiner, .. } = self;
        let Some(shading) = source.shading(area, relief).within(volume.whole()) else { return };
        let floors = area.cells().map(|cell| relief.shapes[cell].heights.ground);
        shiner.blockers.gather(world, relief, shading, floors.fold(source.height(), f32::min));
        if matches!(source, Source::Sun(_)) {
            for prop in self.props.iter().filter(|prop| shading.contains(cell_of(prop.centre))) {
                shiner.blockers.push(*prop);
            }
        }
        simd.run(Shine { volume, relief, shiner, source, area });
    }
}

/// It uses no lanes: as a kernel, its loops are compiled for the widest vectors that there are.
struct Shine<'a> {
    volume: &'a mut Volume,
    relief: &'a Relief,
    shiner: &'a mut Shiner,
    source: Source,
    area: Area,
}

impl Kernel for Shine<'_> {
    #[inline(always)]
    fn run<V: Lanes>(self) {
        for cell in self.area.cells() {
            self.shiner.shine(self.volume, &self.source, cell, &self.relief.shapes[cell]);
        }
    }
}
