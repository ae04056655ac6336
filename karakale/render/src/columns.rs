//! What each column of the screen shows in this frame, and the questions that things ask of it.

use std::f32::consts::TAU;
use std::ops::Range;

use karakale_sim::Surface;
use tilecast_core::{IVec2, ivec2};

use crate::Simd;
use crate::camera::Camera;
use crate::cast::{CastSector, Scenery};
use crate::kernels::spans::{Patch, STRIPS_PER_SECTOR, Sector, Shown, strip_at};
use crate::kernels::walls::Wall;
use crate::kernels::{Block, Bounds, LANES};
use crate::textures::SKY_WIDTH;
use crate::workers::{Shared, Workers};

/// The strips share this many patches evenly, within these limits for each. A strip of a
/// rich scene needs about 30.
const PATCHES_IN_ALL: usize = 1 << 16;
const FEWEST_PATCHES: usize = 256;
const MOST_PATCHES: usize = 4096;
/// Faces in view past this many take no decals.
const MAX_FACES: usize = 2048;

/// Names one face of one wall, door, push-wall or grate.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct FaceId(u32);

impl FaceId {
    pub fn new(surface: Surface, cell: IVec2, normal: IVec2) -> Self {
        let owner = match surface {
            Surface::Wall => (cell.x as u32) << 12 | cell.y as u32,
            Surface::Door(door) => 1 << 24 | u32::from(door),
            Surface::PushWall(secret) => 2 << 24 | u32::from(secret),
        };
        Self(owner << 3 | (normal.x * 2 + normal.y + 2) as u32)
    }
}

#[derive(Default)]
pub(crate) struct Columns {
    pub sectors: Vec<Sector>,
    /// For each strip, how many columns of sky each ray is to the right of the view, with 7 bits
    /// of fraction. A whole turn is added, so that none is negative.
    pub sky_offsets: Vec<Block>,
    /// The faces in view, each with the strips that show it. A face may be listed more than once.
    faces: Vec<(FaceId, Range<usize>)>,
    /// The width and the focal length that the offsets are for.
    lens: (f32, f32),
    /// The frame's size that there is room for, and how many patches that gives a strip.
    size: [usize; 2],
    most_patches: usize,
}

impl Columns {
    /// Makes room for pictures up to this size, and gives [`Scenery::most_patches`].
    pub fn reserve(&mut self, size: [usize; 2]) -> usize {
        if self.size != size {
            let [strips, bands] = size.map(|side| side.div_ceil(LANES));
            self.size = size;
            self.most_patches = (PATCHES_IN_ALL / strips).clamp(FEWEST_PATCHES, MOST_PATCHES);
            let sector = || Sector::with_capacity(self.most_patches, bands);
            self.sectors =
                std::iter::repeat_with(sector).take(strips.div_ceil(STRIPS_PER_SECTOR)).collect();
            self.sky_offsets = Vec::with_capacity(strips);
            self.faces = Vec::with_capacity(MAX_FACES);
            self.lens = (0.0, 0.0);
        }
        self.most_patches
    }

    pub fn cast(&mut self, scenery: &Scenery, simd: Simd, workers: &dyn Workers) {
        self.fit_lens(scenery.camera);
        let count = self.sky_offsets.len();
        let sectors = Shared::new((0..).step_by(STRIPS_PER_SECTOR).zip(&mut self.sectors));
        workers.run(&|| {
            while let Some((first, sector)) = sectors.take() {
                let strips = first..count.min(first + STRIPS_PER_SECTOR);
                simd.run(CastSector { scenery, sector, strips });
            }
        });
        self.list_faces();
    }

    fn fit_lens(&mut self, camera: &Camera) {
        let lens = (camera.size.x, camera.focal);
        if self.lens == lens {
            return;
        }
        self.lens = lens;
        let offset = |column| {
            ((libm::atanf(camera.lean(column)) / TAU + 1.0) * (SKY_WIDTH << 7) as f32) as u32
        };
        let strip = |index| Block(std::array::from_fn(|x| offset(index * LANES + x)));
        self.sky_offsets.clear();
        self.sky_offsets.extend((0..(camera.size.x as usize).div_ceil(LANES)).map(strip));
    }

    fn list_faces(&mut self) {
        self.faces.clear();
        for index in 0..self.sky_offsets.len() {
            for (_, wall) in walls_in(&self.sectors, index) {
                let mut recent = self.faces.iter_mut().rev().take(LANES);
                if let Some((_, strips)) = recent.find(|(face, _)| *face == wall.face) {
                    strips.end = index + 1;
                } else if self.faces.len() < MAX_FACES {
                    self.faces.push((wall.face, index..index + 1));
                }
            }
        }
    }

    /// The columns that show `face` between two places along it: the box round their spans, and
    /// their least and greatest depths.
    pub fn showing(&self, face: FaceId, along: Range<f32>) -> Option<(Bounds, [f32; 2])> {
        let mut found: Option<(Bounds, [f32; 2])> = None;
        let runs = self.faces.iter().filter(|(shown, _)| *shown == face);
        for index in runs.flat_map(|(_, strips)| strips.clone()) {
            for (patch, wall) in
                walls_in(&self.sectors, index).filter(|(_, wall)| wall.face == face)
            {
                let ends =
                    [patch.columns.trailing_zeros(), patch.columns.ilog2()].map(|x| x as usize);
                if wall.along.float(ends[0]) >= along.end || wall.along.float(ends[1]) < along.start
                {
                    continue;
                }
                let [left, right] = ends.map(|x| (index * LANES + x) as i32);
                let own = Bounds {
                    left,
                    top: patch.rows.top,
                    right: right + 1,
                    bottom: patch.rows.bottom,
                };
                let (bounds, [near, far]) = found.unwrap_or((own, [f32::MAX, 0.0]));
                let nearest = wall.depth.float(ends[0]).min(wall.depth.float(ends[1]));
                found = Some((bounds.joined(own), [near.min(nearest), far.max(patch.farthest)]));
            }
        }
        found
    }

    /// How far the surface in a pixel is. It is infinite for the sky.
    pub fn depth(&self, camera: &Camera, column: usize, row: i32) -> f32 {
        let ((sector, strip), x) = (strip_at(&self.sectors, column / LANES), column % LANES);
        let has_row = |patch: &&Patch| (patch.top.0[x]..patch.bottom.0[x]).contains(&(row as u32));
        match sector.patches_of(strip).iter().find(has_row).map(|patch| patch.shown) {
            Some(Shown::Wall(wall)) => sector.walls[wall as usize].depth.float(x),
            Some(Shown::Plane(plane)) => {
                plane.below_eye * camera.focal / (row as f32 + 0.5 - camera.horizon)
            }
            None => f32::INFINITY,
        }
    }

    /// How far the farthest surface in a column is.
    pub fn reach(&self, camera: &Camera, column: usize) -> f32 {
        let ((sector, strip), x) = (strip_at(&self.sectors, column / LANES), column % LANES);
        let patches = sector.patches_of(strip).iter().filter(|it| it.columns >> x & 1 == 1);
        let ends = patches.flat_map(|patch| [patch.top.0[x], patch.bottom.0[x] - 1]);
        ends.map(|row| self.depth(camera, column, row as i32)).fold(0.0, f32::max)
    }

    /// False only if every pixel in `bounds` shows something nearer than `depth`.
    pub fn sees_past(&self, bounds: Bounds, depth: f32) -> bool {
        let rows = bounds.rows();
        bounds.strips().any(|index| {
            let (sector, strip) = strip_at(&self.sectors, index);
            let is_past = |patch: &Patch| patch.farthest > depth && patch.rows.meets(rows);
            strip.sky.meets(rows)
                || strip.farthest > depth && sector.patches_of(strip).iter().any(is_past)
        })
    }

    /// The cells that the rays looked into, with repeats.
    pub fn seen(&self) -> impl Iterator<Item = IVec2> {
        let cells = self.sectors.iter().flat_map(|sector| &sector.seen);
        cells.map(|&[row, column]| ivec2(row.into(), column.into()))
    }
}

fn walls_in(sectors: &[Sector], strip: usize) -> impl Iterator<Item = (&Patch, &Wall)> {
    let (sector, strip) = strip_at(sectors, strip);
    sector.patches_of(strip).iter().filter_map(|patch| Some((patch, sector.wall_of(patch)?)))
}
