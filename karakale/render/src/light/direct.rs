//! The light that comes from one place and throws shadows: that of lamps, flashes and the sun.

use std::ops::Range;

use arrayvec::ArrayVec;
use karakale_content::{Color, Light, Sun};
use karakale_sim::{cell_of, centre_of};
use tilecast_core::{IVec2, Vec2, Vec3, vec2};

use super::area::Area;
use super::relief::{Relief, Room, Shape};
use super::shadow::{Blockers, Rays, SAMPLE_HEIGHT};
use super::tile::{self, SAMPLES, Values, max, min};
use super::volume::{MAX_SLICES, Volume};

/// A lamp reaches further down than across, so that one high in a hall lights its floor.
const DEPTH_WEIGHT: f32 = 0.6;
/// A lamp shines from three points this far from its middle, which softens its shadows.
const LAMP_RADIUS: f32 = 0.12;
/// The sun is a lamp this many cells away. Its three rays to a sample are this far apart.
const SUN_DISTANCE: f32 = 1024.0;
const SUN_RAY_GAP: f32 = 0.11;
/// In cells. A shadow ends there, however tall the thing that throws it.
const LONGEST_SUN_SHADOW: f32 = 40.0;

#[derive(Clone, Copy)]
pub enum Source {
    Lamp(Vec3, Light),
    /// It is added in every frame, so its shadows are hard and cheap.
    Flash(Vec3, Light),
    Sun(Sun),
}

impl Source {
    fn color(&self) -> Color {
        match self {
            Self::Lamp(_, light) | Self::Flash(_, light) => light.color,
            Self::Sun(sun) => sun.color,
        }
    }

    pub fn height(&self) -> f32 {
        match self {
            Self::Lamp(place, _) | Self::Flash(place, _) => place.z,
            Self::Sun(sun) => sun.slope * SUN_DISTANCE,
        }
    }

    /// The cells that it can light, of those in `area`.
    pub fn reach(&self, area: Area) -> Option<Area> {
        match self {
            Self::Lamp(place, light) | Self::Flash(place, light) => {
                Area::around(place.truncate(), light.radius).within(area)
            }
            Self::Sun(_) => Some(area),
        }
    }

    /// The cells that can throw a shadow into `area`.
    pub fn shading(&self, area: Area, relief: &Relief) -> Area {
        match self {
            Self::Lamp(place, _) | Self::Flash(place, _) => {
                area.joined(Area::of_cell(cell_of(place.truncate())))
            }
            Self::Sun(sun) => area.swept(towards_sun(sun, relief)).grown(1),
        }
    }

    /// The cells that those of `area` can throw a shadow on, of those in `whole`.
    pub fn shaded_by(&self, area: Area, relief: &Relief, whole: Area) -> Option<Area> {
        let lit = self.reach(whole)?;
        let area = area.within(lit)?;
        match self {
            // Along each axis the shadow goes on to the edge of the light, but never back to the lamp.
            Self::Lamp(place, _) | Self::Flash(place, _) => {
                let lamp = cell_of(place.truncate());
                let min = IVec2::select(area.min.cmpgt(lamp), area.min, lit.min);
                Some(Area { min, max: IVec2::select(area.max.cmple(lamp), area.max, lit.max) })
            }
            Self::Sun(sun) => area.swept(-towards_sun(sun, relief)).grown(1).within(lit),
        }
    }

    /// For each ray to a cell's samples: how far they are moved, and where it comes from.
    #[inline(always)]
    fn rays(&self, cell: IVec2) -> ArrayVec<(Vec2, Vec3), 3> {
        match *self {
            Self::Flash(place, _) => ArrayVec::from_iter([(Vec2::ZERO, place)]),
            Self::Lamp(place, _) => {
                let corner = place.truncate().floor();
                let points = [vec2(0.96, 0.26), vec2(-0.71, 0.71), vec2(-0.26, -0.96)];
                ArrayVec::from(points.map(|point| {
                    let point = place.truncate() + point * LAMP_RADIUS;
                    (Vec2::ZERO, point.clamp(corner + 0.02, corner + 0.98).extend(place.z))
                }))
            }
            Self::Sun(Sun { direction, .. }) => {
                let place = (centre_of(cell) + direction * SUN_DISTANCE).extend(self.height());
                let aside = direction.perp() * SUN_RAY_GAP;
                ArrayVec::from([-aside, Vec2::ZERO, aside].map(|shift| (shift, place)))
            }
        }
    }

    /// The slices of a room that it can light.
    #[inline(always)]
    fn slices(&self, cell: IVec2, room: &Room, volume: &Volume) -> Range<u32> {
        let (Self::Lamp(place, light) | Self::Flash(place, light)) = self else {
            return room.slices.clone();
        };
        let gap = ((place.truncate() - centre_of(cell)).abs() - 0.5).max(Vec2::ZERO);
        let left = light.radius * light.radius - gap.length_squared();
        let is_bare_top = place.z < room.foot && room.slices.len() == 1;
        if left <= 0.0 || is_bare_top {
            return 0..0;
        }
        let [first, end] =
            [-1.0 / DEPTH_WEIGHT, 1.0].map(|way| volume.slice_above(place.z + way * left.sqrt()));
        first.max(room.slices.start)..end.min(room.slices.end)
    }

    /// Multiplies each of `strengths` by the share of the light that gets so far.
    #[inline(always)]
    fn fall_off(&self, corner: Vec2, heights: &Values, strengths: &mut Values) {
        let (Self::Lamp(place, light) | Self::Flash(place, light)) = self else { return };
        let (from_lamp, per_radius) = (corner - place.truncate(), 1.0 / light.radius);
        for sample in 0..SAMPLES {
            let (across, rise) = (from_lamp + tile::offset(sample), heights[sample] - place.z);
            let up = max(rise, rise * DEPTH_WEIGHT);
            let distance = (across.x * across.x + across.y * across.y + up * up).sqrt();
            let nearness = max(1.0 - distance * per_radius, 0.0);
            strengths[sample] *= nearness * nearness;
        }
    }
}

/// As far as the level's tallest thing throws its shadow.
fn towards_sun(sun: &Sun, relief: &Relief) -> Vec2 {
    sun.direction * (relief.depth / sun.slope).min(LONGEST_SUN_SHADOW)
}

/// Room to work in, with a value for each sample of each slice of one cell.
pub struct Shiner {
    pub blockers: Blockers,
    heights: [Values; MAX_SLICES],
    /// The share of one ray that is stopped, and of all the rays that gets through.
    shaded: [Values; MAX_SLICES],
    lit: [Values; MAX_SLICES],
}

impl Shiner {
    pub fn new() -> Self {
        let empty = [[0.0; SAMPLES]; MAX_SLICES];
        Self { blockers: Blockers::new(), heights: empty, shaded: empty, lit: empty }
    }

    /// Adds a source's light to a cell, less what [`Self::blockers`] stop.
    #[inline(always)]
    pub fn shine(&mut self, volume: &mut Volume, source: &Source, cell: IVec2, shape: &Shape) {
        let (corner, stack) = (cell.as_vec2(), volume.stack(cell));
        for room in &shape.rooms {
            let slices = source.slices(cell, room, volume);
            if slices.is_empty() {
                continue;
            }
            let (count, rays) = (slices.len(), source.rays(cell));
            self.place_samples(volume, shape, room, slices.clone());
            self.lit[..count].fill([0.0; SAMPLES]);
            for &(shift, place) in &rays {
                self.trace(corner + shift, place, room, count);
                let weight = 1.0 / rays.len() as f32;
                for (lit, shaded) in self.lit.iter_mut().zip(&self.shaded[..count]) {
                    for sample in 0..SAMPLES {
                        lit[sample] += max(1.0 - shaded[sample], 0.0) * weight;
                    }
                }
            }
            for (index, slice) in slices.enumerate() {
                source.fall_off(corner, &self.heights[index], &mut self.lit[index]);
                tile::add_light(
                    &mut volume.tiles[stack.tile(slice)],
                    source.color(),
                    &self.lit[index],
                );
            }
        }
    }

    /// A floor's samples lie just over it. The others keep clear of the floor and the ceiling.
    #[inline(always)]
    fn place_samples(&mut self, volume: &Volume, shape: &Shape, room: &Room, slices: Range<u32>) {
        let clearance = min(SAMPLE_HEIGHT, room.head - room.foot) / 2.0;
        let mut floor = [room.foot + clearance; SAMPLES];
        if shape.heights.stairs.is_some() && room.foot == shape.heights.ground {
            floor = std::array::from_fn(|it| shape.heights.ground_at(tile::offset(it)) + clearance);
        }
        for (heights, slice) in self.heights.iter_mut().zip(slices) {
            let middle = if slice == room.slices.start { 0.0 } else { volume.middle_of(slice) };
            for sample in 0..SAMPLES {
                heights[sample] = min(max(floor[sample], middle), room.head - clearance);
            }
        }
    }

    /// Fills the first `count` of [`Self::shaded`] for one point of light.
    #[inline(always)]
    fn trace(&mut self, corner: Vec2, source: Vec3, room: &Room, count: usize) {
        let (rays, shaded) = (Rays::new(corner, source), &mut self.shaded[..count]);
        let half_height = min(SAMPLE_HEIGHT, room.head - room.foot) / 2.0;
        shaded.fill([0.0; SAMPLES]);
        for blocker in &self.blockers.0 {
            if !blocker.may_shade(corner + 0.5, room, source) {
                continue;
            }
            let [feet, heads] = rays.shadow_of(blocker);
            let per_height = blocker.opacity / (2.0 * half_height);
            for (shaded, heights) in shaded.iter_mut().zip(&self.heights) {
                for sample in 0..SAMPLES {
                    let covered = min(heads[sample], heights[sample] + half_height)
                        - max(feet[sample], heights[sample] - half_height);
                    shaded[sample] += max(covered, 0.0) * per_height;
                }
            }
        }
    }
}
