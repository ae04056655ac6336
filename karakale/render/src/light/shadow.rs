//! Boxes that stop light, and the shadows that they throw on a cell's samples.

use karakale_content::CellKind;
use karakale_sim::{Surface, Tile, World, centre_of};
use tilecast_core::{IVec2, Vec2, Vec3, ivec2};

use super::area::Area;
use super::relief::{Relief, Room, Shape};
use super::tile::{self, SAMPLES, Values, max, min};

/// A sample stands for this much height, so that the edge of a shadow is soft.
pub const SAMPLE_HEIGHT: f32 = 0.3;
/// Further ones throw no shadow. It is more than the cells between a light and a place can need.
const MAX_BLOCKERS: usize = 8192;
/// Boxes overlap by this much, so that no ray slips between two that meet at a corner.
const OVERLAP: f32 = 0.002;
const PANEL_THICKNESS: f32 = 0.04;
/// The share of light that a grate stops.
const GRATE_OPACITY: f32 = 0.35;
/// Lower than any floor.
const BEDROCK: f32 = -1000.0;

#[derive(Clone, Copy)]
pub struct Blocker {
    pub centre: Vec2,
    pub half_size: Vec2,
    pub foot: f32,
    pub head: f32,
    pub opacity: f32,
}

impl Blocker {
    fn between(min: Vec2, max: Vec2, (foot, head): (f32, f32)) -> Self {
        let half_size = (max - min) / 2.0 + OVERLAP;
        Self { centre: min.midpoint(max), half_size, foot, head, opacity: 1.0 }
    }

    /// Across the middle of a cell, and slid to one side by `openness`.
    fn panel(cell: IVec2, passage: IVec2, openness: f32, heights: (f32, f32)) -> Self {
        let (through, along) = (passage.as_vec2(), 1.0 - passage.as_vec2());
        let half_size = along / 2.0 + through * PANEL_THICKNESS;
        let centre = centre_of(cell);
        Self::between(centre - half_size + along * openness, centre + half_size, heights)
    }

    /// A quick test of whether it can come between `source` and a room of the cell round `centre`.
    #[inline(always)]
    pub fn may_shade(&self, centre: Vec2, room: &Room, source: Vec3) -> bool {
        let (way, offset) = (source.truncate() - centre, self.centre - centre);
        let reach = self.half_size + 0.5;
        let is_between = (offset - way / 2.0).abs().cmplt(reach + way.abs() / 2.0).all()
            && way.perp_dot(offset).abs() < way.abs().dot(Vec2::new(reach.y, reach.x));
        if !is_between || self.foot >= max(room.head, source.z) {
            return false;
        }
        let gap = max((offset.abs() - reach).max_element(), 0.0);
        let share = gap / (way.abs().max_element() + 0.5);
        self.head > min(room.foot + (source.z - room.foot) * share, source.z)
    }
}

/// The lines from a cell's samples to a light, seen from above.
pub struct Rays {
    starts: [Values; 2],
    /// One over the way to the light, along each axis.
    reciprocals: [Values; 2],
    source_height: f32,
}

impl Rays {
    #[inline(always)]
    pub fn new(corner: Vec2, source: Vec3) -> Self {
        let (mut starts, mut reciprocals) = ([[0.0; SAMPLES]; 2], [[0.0; SAMPLES]; 2]);
        for axis in 0..2 {
            for sample in 0..SAMPLES {
                starts[axis][sample] = corner[axis] + tile::offset(sample)[axis];
                let way = source[axis] - starts[axis][sample];
                reciprocals[axis][sample] = 1.0 / if way == 0.0 { 1e-9 } else { way };
            }
        }
        Self { starts, reciprocals, source_height: source.z }
    }

    /// The heights between which each sample is in the blocker's shadow. For a ray that misses it,
    /// the second is the lower.
    #[inline(always)]
    pub fn shadow_of(&self, blocker: &Blocker) -> [Values; 2] {
        let (low, high) = (blocker.centre - blocker.half_size, blocker.centre + blocker.half_size);
        let (mut feet, mut heads) = ([0.0; SAMPLES], [0.0; SAMPLES]);
        for sample in 0..SAMPLES {
            // Shares of the way to the light. Nothing is quite as far as the light itself.
            let (mut enters, mut leaves) = (0.0, 0.999);
            for axis in 0..2 {
                let (start, per_cell) = (self.starts[axis][sample], self.reciprocals[axis][sample]);
                let (one, other) =
                    ((low[axis] - start) * per_cell, (high[axis] - start) * per_cell);
                enters = max(enters, min(one, other));
                leaves = min(leaves, max(one, other));
            }
            let (near, far) = (1.0 / (1.0 - min(enters, 0.999)), 1.0 / (1.0 - leaves));
            let (under, over) =
                (blocker.foot - self.source_height, blocker.head - self.source_height);
            feet[sample] = self.source_height + min(under * near, under * far);
            let head = self.source_height + max(over * near, over * far);
            heads[sample] = if enters < leaves { head } else { f32::MIN };
        }
        [feet, heads]
    }
}

pub struct Blockers(pub Vec<Blocker>);

impl Blockers {
    pub fn new() -> Self {
        Self(Vec::with_capacity(MAX_BLOCKERS))
    }

    pub fn push(&mut self, blocker: Blocker) {
        if self.0.len() < MAX_BLOCKERS {
            self.0.push(blocker);
        }
    }

    /// Lists what stands in `area` and is higher than `lowest`. Like cells in a row are one box.
    pub fn gather(&mut self, world: &World, relief: &Relief, area: Area, lowest: f32) {
        self.0.clear();
        for row in area.min.x..area.max.x {
            let first = (row * relief.shapes.size().y) as usize;
            let shapes = &relief.shapes.values()[first..][area.min.y as usize..area.max.y as usize];
            for is_slab in [false, true] {
                let span = |shape: &Shape| match is_slab {
                    false => (BEDROCK, shape.heights.ground),
                    true => (shape.heights.underside, shape.heights.top),
                };
                let mut start = ivec2(row, area.min.y);
                for run in shapes.chunk_by(|a, b| span(a) == span(b)) {
                    let (end, (foot, head)) = (start + ivec2(1, run.len() as i32), span(&run[0]));
                    if head > lowest && head < f32::INFINITY {
                        self.push(Blocker::between(start.as_vec2(), end.as_vec2(), (foot, head)));
                    }
                    start.y = end.y;
                }
            }
            for (column, _) in (area.min.y..).zip(shapes).filter(|(_, shape)| shape.has_fitting) {
                self.add_fitting(world, ivec2(row, column));
            }
        }
    }

    fn add_fitting(&mut self, world: &World, cell: IVec2) {
        let (level, scene, terrain) = (world.level(), world.scene(), world.scene().terrain());
        // It reaches a little into the lintel, so that no light gets between the two.
        let upright = (BEDROCK, terrain.heights(cell).opening_head() + OVERLAP);
        match (level.map[cell].kind, terrain.tile(cell)) {
            (CellKind::Door(door), _) => {
                let openness = scene.doors()[usize::from(door)].openness(1.0);
                if openness < 1.0 {
                    let passage = level.doors[usize::from(door)].passage;
                    self.push(Blocker::panel(cell, passage, openness, upright));
                }
            }
            (CellKind::Grate(grate), _) => {
                let grate = &level.grates[usize::from(grate)];
                let panel = Blocker::panel(cell, grate.passage, 0.0, (grate.foot, grate.head));
                self.push(Blocker { opacity: GRATE_OPACITY, ..panel });
            }
            (_, Tile::Secret(secret)) => {
                let home = level.secrets[usize::from(secret)].cell.as_vec2();
                let corner = home + terrain.shift(Surface::PushWall(secret), 1.0);
                self.push(Blocker::between(corner, corner + 1.0, upright));
            }
            _ => {}
        }
    }
}
