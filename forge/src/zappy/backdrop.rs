//! The night behind the island: the viewer's dark grey, with a nebula, stars and a ringed planet.

use glam::{IVec2, Vec2, Vec3, vec2, vec3};

use crate::color::{gradient, hex, smoothstep};
use crate::image::{OPAQUE, pixel};
use crate::noise::{hash, solid_fractal};
use crate::{Asset, Image};

const SIZE: [usize; 2] = [1600, 1000];
const BACKGROUND: u32 = 0x1e1e23;
/// Places are in heights of the picture from its middle, with y down.
const PLANET: Vec2 = vec2(0.56, -0.33);
const PLANET_RADIUS: f32 = 0.095;
const MOON: Vec2 = vec2(-0.62, -0.3);
const SUN: Vec3 = vec3(-0.7, -0.45, 0.55);

pub fn files() -> Vec<Asset> {
    let picture = Image::from_fn(SIZE[0], SIZE[1], |x, y| {
        let place = vec2(x as f32, y as f32);
        let at = (place - vec2(SIZE[0] as f32, SIZE[1] as f32) / 2.0) / SIZE[1] as f32;
        let sky = hex(BACKGROUND) + nebula(at) + stars(place);
        let sky = globe(sky, (at - MOON) / 0.026, |normal| {
            hex(0x9098b0) * (1.0 + 0.6 * solid_fractal(normal * 3.0, 3, 5))
        });
        pixel(planet(sky, (at - PLANET) / PLANET_RADIUS), OPAQUE)
    });
    vec![Asset::new("sky/backdrop.png", picture.to_opaque_png())]
}

fn nebula(at: Vec2) -> Vec3 {
    let clouds = |scale: f32, seed| solid_fractal((at * scale).extend(0.5), 5, seed);
    let band = at.y + 0.3 * at.x + 0.12 + 0.25 * clouds(2.2, 1);
    let density = smoothstep(0.55, 0.0, band.abs()) * (0.6 + 0.8 * clouds(4.5, 2)).max(0.0);
    let colour = gradient(&[(-0.8, 0x17506a), (0.0, 0x2c3c80), (0.8, 0x5c3074)], at.x);
    let below = smoothstep(0.9, 0.0, (at - vec2(0.0, 0.35)).length() * 1.1);
    colour * density * 0.75 + hex(0x1c3050) * below * (0.8 + 0.6 * clouds(3.0, 3))
}

/// One star in each cell of a grid, most too faint to see. `place` is in pixels.
fn stars(place: Vec2) -> Vec3 {
    const CELL: f32 = 36.0;
    let cell: IVec2 = (place / CELL).floor().as_ivec2();
    let chance = |seed| hash(cell.extend(0), seed);
    let star = (cell.as_vec2() + 0.15 + 0.7 * vec2(chance(1), chance(2))) * CELL;
    let brightness = chance(3).powi(7);
    let shine = smoothstep(1.4 + 1.4 * brightness, 0.0, place.distance(star));
    hex(0xb8d0ff).lerp(hex(0xffe0c0), chance(4)) * shine * shine * brightness * 0.9
}

/// A lit ball of radius 1 about the origin of `at`, over `sky`.
fn globe(sky: Vec3, at: Vec2, surface: impl Fn(Vec3) -> Vec3) -> Vec3 {
    if at.length() > 1.0 {
        return sky;
    }
    let normal = at.extend((1.0 - at.length_squared()).max(0.0).sqrt());
    let lit = surface(normal) * smoothstep(-0.15, 1.0, normal.dot(SUN)) + hex(0x242440);
    sky.lerp(lit, smoothstep(1.0, 0.975, at.length()))
}

fn planet(sky: Vec3, at: Vec2) -> Vec3 {
    let tilt = Vec2::from_angle(0.35);
    let ball = globe(sky, at, |normal| {
        let latitude = tilt.rotate(normal.truncate()).y - 0.25 * normal.z;
        let bands = solid_fractal(vec3(normal.x * 0.6, latitude * 6.0, 0.5), 3, 4);
        gradient(&[(-0.5, 0x70508c), (0.0, 0xa87490), (0.5, 0xc8a098)], bands)
    });
    let on_ring = tilt.rotate(at) * vec2(1.0, 3.8);
    let radius = on_ring.length();
    let hidden = if on_ring.y < 0.0 { smoothstep(1.0, 0.975, at.length()) } else { 0.0 };
    let grooves = 0.5 + 0.5 * solid_fractal(vec3(radius * 9.0, 0.5, 0.5), 2, 6);
    let cover = smoothstep(1.3, 1.38, radius) * smoothstep(2.05, 1.95, radius) * grooves;
    ball.lerp(hex(0x9c88a0), cover * (1.0 - hidden))
}
