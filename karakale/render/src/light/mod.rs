//! Coloured light on the map, sampled four times along each side of a cell.
//!
//! Lamps are baked when a level starts, and again round a door or push-wall as it moves. Flashes
//! are added on top for one frame.

mod shadow;

use arrayvec::ArrayVec;
use karakale_content::{CellKind, Color, Level, LevelSizes, Light};
use karakale_sim::{Terrain, Tile, World, cell_of, centre_of};
use tilecast_core::{IVec2, Vec2, ivec2, lerp};

use self::shadow::Shadow;
use crate::kernels::planes::LIGHT_BITS;

const SAMPLES: i32 = 1 << LIGHT_BITS;
/// A sample's channel at full light.
const FULL: f32 = 128.0;
/// What lamps and flashes can raise it to.
const BRIGHTEST: u32 = 240;
/// Samples inside walls get this share of the ambient light and no lamp's, which shades the floor
/// at their feet.
const IN_WALL: f32 = 0.45;
/// Flashes in one frame; further ones are left out. None reaches further than this many cells.
pub(crate) const MAX_FLASHES: usize = 6;
const MAX_FLASH_RADIUS: f32 = 7.0;
/// A door's light is baked again this many times on its way.
const DOOR_STEPS: f32 = 5.0;
/// Doors further from the camera than this keep their light until it comes nearer.
const RELIGHT_RANGE: f32 = 24.0;

/// Cells from `min` up to, but not including, `max`.
#[derive(Clone, Copy)]
struct Area {
    min: IVec2,
    max: IVec2,
}

impl Area {
    fn around(centre: Vec2, radius: f32) -> Self {
        Self { min: cell_of((centre - radius).max(Vec2::ZERO)), max: cell_of(centre + radius) + 1 }
    }

    fn within(self, other: Self) -> Option<Self> {
        let (min, max) = (self.min.max(other.min), self.max.min(other.max));
        min.cmplt(max).all().then_some(Self { min, max })
    }

    fn joined(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// Each row of samples, and its place in a map `columns` cells wide.
    fn lines(self, columns: i32) -> impl DoubleEndedIterator<Item = (i32, std::ops::Range<usize>)> {
        (self.min.x * SAMPLES..self.max.x * SAMPLES).map(move |x| {
            let at = |column: i32| ((x * columns + column) * SAMPLES) as usize;
            (x, at(self.min.y)..at(self.max.y))
        })
    }
}

pub(crate) struct LightMap {
    /// `0x00RRGGBB`.
    samples: Vec<u32>,
    whole: Area,
    /// How far each door, and then each push-wall, had moved when the light round it was baked.
    baked_steps: Vec<u8>,
    flashes: ArrayVec<Area, MAX_FLASHES>,
    under_flashes: Vec<u32>,
}

fn lamps(world: &World) -> impl Iterator<Item = (Vec2, Light)> {
    let kinds = &world.content().config.props;
    world.level().props.iter().filter_map(|prop| Some((prop.position, kinds[prop.kind].light?)))
}

/// Where each door and push-wall is, and how many steps it has moved.
fn movers(world: &World) -> impl Iterator<Item = (Vec2, u8)> {
    let (level, scene) = (world.level(), world.scene());
    let doors =
        level.doors.iter().zip(scene.doors()).map(|(plan, door)| (plan.cell, door.openness(1.0)));
    let secrets = level.secrets.iter().zip(scene.secrets());
    let secrets = secrets.map(|(plan, secret)| (plan.cell + plan.direction, secret.progress(1.0)));
    doors
        .chain(secrets)
        .map(|(cell, moved)| (centre_of(cell), (moved * DOOR_STEPS) as u8 + u8::from(moved > 0.0)))
}

/// The share of the open cells at a corner that have no roof.
fn sky_at_corner(level: &Level, corner: IVec2) -> f32 {
    let cells = [ivec2(0, 0), ivec2(0, 1), ivec2(1, 0), ivec2(1, 1)]
        .map(|back| level.map.get(corner - back));
    let open = cells.into_iter().flatten().filter(|cell| cell.kind == CellKind::Floor);
    let (sky, all) =
        open.fold((0u8, 0u8), |(sky, all), cell| (sky + u8::from(cell.ceiling.is_none()), all + 1));
    f32::from(sky) / f32::from(all.max(1))
}

impl LightMap {
    pub const HALF_SAMPLE: f32 = 0.5 / SAMPLES as f32;

    pub fn new(sizes: LevelSizes) -> Self {
        let flash_side = (2 * MAX_FLASH_RADIUS as usize + 2) * SAMPLES as usize;
        Self {
            samples: Vec::with_capacity(sizes.cells << (2 * LIGHT_BITS)),
            whole: Area { min: IVec2::ZERO, max: IVec2::ZERO },
            baked_steps: Vec::with_capacity(sizes.doors + sizes.secrets),
            flashes: ArrayVec::new(),
            under_flashes: Vec::with_capacity(MAX_FLASHES * flash_side * flash_side),
        }
    }

    pub fn start_level(&mut self, world: &World) {
        self.whole.max = world.scene().terrain().size();
        self.samples.resize(world.level().map.values().len() << (2 * LIGHT_BITS), 0);
        self.flashes.clear();
        self.under_flashes.clear();
        self.baked_steps.clear();
        self.baked_steps.extend(movers(world).map(|(_, steps)| steps));
        self.bake(world, self.whole);
    }

    /// Takes the last frame's flashes away, and follows what has moved near `camera`.
    pub fn begin_frame(&mut self, world: &World, camera: Vec2) {
        while let Some(area) = self.flashes.pop() {
            for (_, line) in area.lines(self.whole.max.y).rev() {
                let kept = self.under_flashes.len() - line.len();
                self.samples[line].copy_from_slice(&self.under_flashes[kept..]);
                self.under_flashes.truncate(kept);
            }
        }
        for (index, (place, steps)) in movers(world).enumerate() {
            if steps != self.baked_steps[index] && place.distance(camera) < RELIGHT_RANGE {
                self.baked_steps[index] = steps;
                let reaching =
                    lamps(world).filter(|(lamp, light)| lamp.distance(place) < light.radius + 0.5);
                let areas = reaching.map(|(lamp, light)| Area::around(lamp, light.radius));
                if let Some(area) =
                    areas.fold(Area::around(place, 1.0), Area::joined).within(self.whole)
                {
                    self.bake(world, area);
                }
            }
        }
    }

    /// Adds light until the next frame begins.
    pub fn flash(&mut self, terrain: Terrain, source: Vec2, light: Light) {
        let light = Light { radius: light.radius.min(MAX_FLASH_RADIUS), ..light };
        if let Some(area) = Area::around(source, light.radius).within(self.whole)
            && self.flashes.try_push(area).is_ok()
        {
            for (_, line) in area.lines(self.whole.max.y) {
                self.under_flashes.extend_from_slice(&self.samples[line]);
            }
            self.shine(terrain, source, light, area);
        }
    }

    fn bake(&mut self, world: &World, area: Area) {
        for row in area.min.x..area.max.x {
            (area.min.y..area.max.y)
                .for_each(|column| self.bake_ambient(world, ivec2(row, column)));
        }
        for (source, light) in lamps(world) {
            if let Some(area) = Area::around(source, light.radius).within(area) {
                self.shine(world.scene().terrain(), source, light, area);
            }
        }
    }

    fn bake_ambient(&mut self, world: &World, cell: IVec2) {
        let (level, scene) = (world.level(), world.scene());
        let in_wall = match scene.terrain().tile(cell) {
            Tile::Wall(_) => true,
            Tile::Secret(secret) => {
                scene.secrets()[usize::from(secret)].progress(1.0).fract() == 0.0
            }
            Tile::Floor | Tile::Door(_) => false,
        };
        let scale = FULL * if in_wall { IN_WALL } else { 1.0 };
        let (ambient, sky_light) = (level.atmosphere.ambient, level.atmosphere.sky_light);
        let sky = [0, 1]
            .map(|down| [0, 1].map(|across| sky_at_corner(level, cell + ivec2(down, across))));
        let share = |sample: i32| (sample as f32 + 0.5) / SAMPLES as f32;
        for (x, line) in (Area { min: cell, max: cell + 1 }).lines(self.whole.max.y) {
            let [left, right] =
                [0, 1].map(|side| lerp(sky[0][side], sky[1][side], share(x % SAMPLES)));
            for (y, sample) in (0..).zip(&mut self.samples[line]) {
                let sky = lerp(left, right, share(y));
                let channel =
                    |index: usize| ((ambient[index] + sky_light[index] * sky) * scale) as u8;
                *sample = u32::from_be_bytes([0, channel(0), channel(1), channel(2)]);
            }
        }
    }

    fn shine(&mut self, terrain: Terrain, source: Vec2, light: Light, area: Area) {
        let shadow = Shadow::cast(terrain, source, light.radius);
        let [red, green, blue] = light.color.map(|channel| (channel * FULL) as u32);
        let per_radius = 1.0 / light.radius;
        for (x, line) in area.lines(self.whole.max.y) {
            for (y, sample) in (area.min.y * SAMPLES..).zip(&mut self.samples[line]) {
                let offset = (ivec2(x, y).as_vec2() + 0.5) / SAMPLES as f32 - source;
                if shadow.lights(offset) {
                    // `length` takes its root in software under WebAssembly. The bits are the same.
                    let nearness = 1.0 - offset.length_squared().sqrt() * per_radius;
                    let strength = (nearness * nearness * 256.0) as u32;
                    // Light adds less to what is already bright, so that lamps do not burn out.
                    let add = |shift: u32, color: u32| {
                        let before = *sample >> shift & 255;
                        let added = (color * strength * BRIGHTEST.saturating_sub(before)) >> 16;
                        (before + added).min(BRIGHTEST.max(before)) << shift
                    };
                    *sample = add(16, red) | add(8, green) | add(0, blue);
                }
            }
        }
    }

    pub fn samples(&self) -> &[u32] {
        &self.samples
    }

    /// Blended from the four nearest samples.
    pub fn at(&self, position: Vec2) -> Color {
        let place = (position * (SAMPLES << 8) as f32).as_ivec2().saturating_sub(IVec2::splat(128));
        let place = place.clamp(IVec2::ZERO, ((self.whole.max * SAMPLES - 1) << 8) - 1);
        let stride = (self.whole.max.y * SAMPLES) as usize;
        let index = (place.x >> 8) as usize * stride + (place.y >> 8) as usize;
        let (down, across) = ((place.x & 255) as u64, (place.y & 255) as u64);
        // The three channels are blended at once, 21 bits apart.
        let spread = |index: usize| {
            let [blue, green, red, _] = self.samples[index].to_le_bytes().map(u64::from);
            red << 42 | green << 21 | blue
        };
        let line = |index| (spread(index) * (256 - across) + spread(index + 1) * across) >> 3;
        let whole_bits = 0x1fff << 42 | 0x1fff << 21 | 0x1fff;
        let blend =
            (line(index) & whole_bits) * (256 - down) + (line(index + stride) & whole_bits) * down;
        [42, 21, 0].map(|shift| (blend >> shift & 0x1f_ffff) as i32 as f32 / (FULL * 8192.0))
    }
}
