//! Lights a model as a studio would. The lights go round with the camera, so that every side of a
//! figure is lit alike.

use std::array;

use glam::{Affine3A, IVec2, Vec2, Vec3A};

use super::grain::Grain;
use super::material::Finish;
use super::render::{DepthMap, Seen};
use super::{Camera, Joint, Lamp, Lighting, Material, Model, noise, rgb, v};
use crate::color::smoothstep;

/// Towards each light, in view space.
const KEY: Vec3A = Vec3A::new(-0.52, 0.65, 0.554);
const RIM: Vec3A = Vec3A::new(0.78, 0.38, -0.5);

/// These three are in pixels.
const OCCLUSION_RADIUS: f32 = 12.0;
const PENUMBRA: f32 = 2.2;
const WORN_EDGE: f32 = 0.8;

const TAPS: usize = 10;

pub(super) struct Studio<'a> {
    depths: &'a DepthMap<'a>,
    shadows: DepthMap<'a>,
    view_to_key: Affine3A,
    lamps: Vec<Lamp>,
    /// The length that one pixel covers.
    pixel: f32,
    /// Spirals over the unit disc. Neighbouring samples take different ones.
    spirals: [[Vec2; TAPS]; 4],
}

/// A point to be lit, in view space.
struct Spot {
    point: Vec3A,
    normal: Vec3A,
    to_eye: Vec3A,
    /// How much of the key light arrives, and how much of the light from all round.
    lit: f32,
    open: f32,
}

impl<'a> Studio<'a> {
    pub fn new(model: &'a Model, camera: &Camera, depths: &'a DepthMap<'a>) -> Self {
        let view_to_key = Joint::aimed(Vec3A::ZERO, KEY, Vec3A::Y).pitch(-90).0.inverse();
        let mut key = Camera::orbit(0.0, 0.0, camera.scale);
        key.to_view = view_to_key * camera.to_view;
        let casters = model.parts.iter().filter(|part| !part.material.is_flame());
        let in_view =
            |lamp: &Lamp| Lamp { place: camera.to_view.transform_point3a(lamp.place), ..*lamp };
        let tap = |turn: usize, n: usize| {
            let radius = (n as f32 + 0.6 + turn as f32 / 4.0) / TAPS as f32;
            Vec2::from_angle(n as f32 * 2.4 + turn as f32 * 1.57) * radius * (0.4 + 0.6 * radius)
        };
        Self {
            depths,
            shadows: DepthMap::trace(casters, key),
            view_to_key,
            lamps: model.lamps.iter().map(in_view).collect(),
            pixel: camera.scale.recip(),
            spirals: array::from_fn(|turn| array::from_fn(|n| tap(turn, n))),
        }
    }

    /// The sRGB colour of a sample and whether it glows, if anything is there.
    pub fn shade(&self, x: i32, y: i32) -> Option<(Vec3A, bool)> {
        let (seen, point) = self.depths.surface(x, y)?;
        let place = Vec2::new(x as f32, y as f32) + 0.5;
        let to_eye = -self.depths.camera.ray(place).1;
        let (normal, edge) = self.slope(seen, point);
        let on_joint = seen.view_to_joint.transform_point3a(point);
        let pixel = self.pixel * seen.zoom;
        let material = seen.part.material_at(on_joint, pixel * 0.15);
        if material.glows() {
            return Some((glow(material, normal.dot(to_eye), noise(on_joint / pixel / 3.0)), true));
        }
        let spiral = &self.spirals[(x & 1 | (y & 1) << 1) as usize];
        let open = self.openness(IVec2::new(x, y), point, normal, spiral);
        let finish = material.finish(on_joint / pixel, edge, open);
        let spot = Spot {
            point,
            normal: (normal + seen.view_to_joint.matrix3.transpose() * finish.tilt / seen.zoom)
                .normalize(),
            to_eye,
            lit: self.key_light(point + normal * self.pixel * 1.5, spiral),
            open,
        };
        let Camera { lighting, exposure, .. } = self.depths.camera;
        let inked = 1.0 - lighting.ink * self.overlap(x, y, seen, point);
        Some((lighting.develop(self.light(&finish, &spot) * exposure * inked), false))
    }

    /// From 0 to 1: whether the sample lies right beside a nearer part.
    fn overlap(&self, x: i32, y: i32, own: &Seen, point: Vec3A) -> f32 {
        let beside = |(across, up): (i32, i32)| {
            let (seen, other) = self.depths.surface(x + across, y + up)?;
            let is_other = !std::ptr::eq(seen, own) && !seen.part.material.glows();
            is_other.then(|| smoothstep(-0.5, 1.5, (other.z - point.z) / self.pixel))
        };
        [(1, 0), (-1, 0), (0, 1), (0, -1)].into_iter().filter_map(beside).fold(0.0, f32::max)
    }

    /// The normal and the sharpness of the surface, from the corners of a small tetrahedron.
    fn slope(&self, seen: &Seen, point: Vec3A) -> (Vec3A, f32) {
        let distance = |at| seen.part.shape.form_distance(seen.view_to_form.transform_point3a(at));
        let step = self.pixel * WORN_EDGE * 0.58;
        let (mut normal, mut bulge) = (Vec3A::ZERO, -4.0 * distance(point));
        for corner in [v(1, -1, -1), v(-1, -1, 1), v(-1, 1, -1), v(1, 1, 1)] {
            let gap = distance(point + corner * step);
            normal += corner * gap;
            bulge += gap;
        }
        (
            normal.normalize_or(Vec3A::Z),
            (bulge * 4.4 / (normal.length() + 1e-9) - 0.2).clamp(0.0, 1.0),
        )
    }

    fn key_light(&self, point: Vec3A, spiral: &[Vec2; TAPS]) -> f32 {
        let point = self.view_to_key.transform_point3a(point);
        let place = self.shadows.camera.project(point).floor().as_ivec2();
        let reaches = |tap: &&Vec2| {
            let at = place + (**tap * (PENUMBRA + 0.5)).as_ivec2();
            let blocker = self.shadows.surface(at.x, at.y);
            blocker.is_none_or(|(_, blocker)| blocker.z < point.z + self.pixel * PENUMBRA)
        };
        spiral.iter().step_by(2).filter(reaches).count() as f32 / (TAPS / 2) as f32
    }

    /// Judged from the surfaces that show round about in the picture.
    fn openness(&self, place: IVec2, point: Vec3A, normal: Vec3A, spiral: &[Vec2; TAPS]) -> f32 {
        let radius = OCCLUSION_RADIUS * self.pixel;
        let hidden = |tap: &Vec2| {
            let at = place + (*tap * radius * self.depths.camera.scale).as_ivec2();
            let (seen, other) = self.depths.surface(at.x, at.y)?;
            let gap = other.distance(point).max(1e-6);
            let rise = (normal.dot(other - point) / gap - 0.1).max(0.0);
            (!seen.part.material.glows()).then(|| rise / (1.0 + gap / (radius * 4.0)))
        };
        (1.0 - spiral.iter().filter_map(hidden).sum::<f32>() * 2.7 / TAPS as f32).max(0.08)
    }

    fn light(&self, finish: &Finish, spot: &Spot) -> Vec3A {
        let Spot { point, normal, to_eye, lit, open } = *spot;
        let Finish { albedo, metal, gloss, .. } = *finish;
        let lights = &self.depths.camera.lighting;
        let facing = normal.dot(to_eye).clamp(0.0, 1.0);
        let mirrored = normal * 2.0 * facing - to_eye;

        let key = lights.key * lit * (0.3 + 0.7 * open);
        let rim = lights.rim * normal.dot(RIM).max(0.0) * open;
        let ambient =
            lights.ground.lerp(lights.sky, normal.y * 0.5 + 0.5) * open * (0.6 + 0.4 * facing);
        let mut diffuse = key * normal.dot(KEY).max(0.0) + rim + ambient;
        let mut lamplight = Vec3A::ZERO;
        for lamp in &self.lamps {
            let (towards, gap) = (lamp.place - point).normalize_and_length();
            let fade = (1.0 - gap / lamp.reach).max(0.0);
            lamplight += lamp.colour * fade * fade * (normal.dot(towards) * 0.8 + 0.2).max(0.0);
        }
        diffuse += lamplight;

        let surroundings = surroundings(lights, mirrored) * open * (0.55 + 0.45 * lit) + lamplight;
        let body = albedo * diffuse.lerp(surroundings, metal);
        let aligned = normal.dot((KEY + to_eye).normalize()).max(0.0);
        let glint = peak(aligned, 8.0 + 60.0 * gloss * gloss);
        let tint = Vec3A::splat(0.3).lerp(albedo * 1.5 + 0.15, metal);
        let sheen = (key * glint + rim * (1.0 - facing) * 0.7 + lamplight * 0.15) * tint;
        let varnish = surroundings * surroundings * (0.012 + 0.05 * metal);
        body + (sheen + varnish) * gloss
    }
}

/// What polished metal mirrors: a bright ceiling, a dark horizon, a warm floor and the lamps.
fn surroundings(lights: &Lighting, towards: Vec3A) -> Vec3A {
    let (ceiling, floor) = (smoothstep(0.0, 0.45, towards.y), smoothstep(-0.2, -0.8, towards.y));
    let lamp = |direction: Vec3A, power| peak(towards.dot(direction).max(0.0), power);
    // Strip lights that run away from the eye draw long gleams down a gun's barrel.
    let across = towards.truncate().normalize_or_zero();
    let strip = |direction: Vec2, power| peak(across.dot(direction).max(0.0), power);
    let strips = lights.key * strip(Vec2::new(-0.7, 0.714), 40.0) * 1.7
        + lights.rim * strip(Vec2::new(0.6, 0.8), 60.0) * 1.1;
    (lights.sky * (0.3 + 0.9 * ceiling) + lights.ground * floor * 1.6)
        + lights.key * lamp(KEY, 4.5) * 1.3
        + lights.rim * lamp(RIM, 9.0) * 0.6
        + strips * smoothstep(0.2, -0.6, towards.z)
}

/// Close to `cosine` raised to `power`, and much quicker.
fn peak(cosine: f32, power: f32) -> f32 {
    let root = cosine / (power / 2.0 * (1.0 - cosine) + cosine);
    root * root
}

/// `mottle` is from -1 to 1.
fn glow(material: &Material, facing: f32, mottle: f32) -> Vec3A {
    let (colour, facing) = (rgb(material.colour), facing + mottle * 0.16);
    if material.grain == Grain::Coals {
        let heat = (0.85 + mottle * 0.9).max(0.2);
        return (colour.powf(1.0 / heat) * (heat * 1.25)).min(Vec3A::ONE);
    }
    let heat = facing.clamp(0.0, 1.0) * facing.max(0.0);
    let core = if material.is_flame() { colour * 1.4 + 0.55 } else { colour * 1.3 + 0.14 };
    (colour * colour.lerp(Vec3A::ONE, 0.5) * 0.88).lerp(core, heat).min(Vec3A::ONE)
}
