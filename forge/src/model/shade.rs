//! Lights a model as a studio would. The lights go round with the camera, so that every side of a
//! figure is lit alike.

use std::array;

use glam::{Affine3A, Vec2, Vec3A};

use super::render::{DepthMap, Seen};
use super::{Camera, Joint, Lamp, Material, Model, rgb, v};

/// Towards each light, in view space.
const KEY: Vec3A = Vec3A::new(-0.46, 0.62, 0.635);
const RIM: Vec3A = Vec3A::new(0.78, 0.38, -0.5);
const KEY_COLOUR: Vec3A = Vec3A::new(1.5, 1.42, 1.28);
const RIM_COLOUR: Vec3A = Vec3A::new(0.8, 0.9, 1.1);
const SKY: Vec3A = Vec3A::new(0.44, 0.47, 0.54);
const GROUND: Vec3A = Vec3A::new(0.2, 0.165, 0.135);

/// These three are in pixels.
const OCCLUSION_RADIUS: f32 = 8.0;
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
    /// 0 on a flat face and 1 on a sharp edge.
    edge: f32,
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
            Vec2::from_angle(n as f32 * 2.4 + turn as f32 * 1.57) * radius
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
            return Some((glow(material, normal.dot(to_eye)), true));
        }
        let spiral = &self.spirals[(x & 1 | (y & 1) << 1) as usize];
        let (lighter, tilt) = material.detail(on_joint / pixel);
        let spot = Spot {
            point,
            normal: (normal + seen.view_to_joint.matrix3.transpose() * tilt / seen.zoom)
                .normalize(),
            to_eye,
            edge,
            lit: self.key_light(point + normal * self.pixel * 1.5, spiral),
            open: self.openness(place, point, normal, spiral),
        };
        Some((develop(self.light(material, lighter, &spot)), false))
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
        (normal.normalize_or(Vec3A::Z), (bulge / (step * seen.zoom) - 0.25).clamp(0.0, 1.0))
    }

    fn key_light(&self, point: Vec3A, spiral: &[Vec2; TAPS]) -> f32 {
        let point = self.view_to_key.transform_point3a(point);
        let place = self.shadows.camera.project(point);
        let reaches = |tap: &&Vec2| {
            let at = (place + **tap * PENUMBRA).floor().as_ivec2();
            let blocker = self.shadows.surface(at.x, at.y);
            blocker.is_none_or(|(_, blocker)| blocker.z < point.z + self.pixel * PENUMBRA)
        };
        spiral.iter().step_by(2).filter(reaches).count() as f32 / (TAPS / 2) as f32
    }

    /// Judged from the surfaces that show round about in the picture.
    fn openness(&self, place: Vec2, point: Vec3A, normal: Vec3A, spiral: &[Vec2; TAPS]) -> f32 {
        let radius = OCCLUSION_RADIUS * self.pixel;
        let hidden = |tap: &Vec2| {
            let at = (place + *tap * radius * self.depths.camera.scale).floor().as_ivec2();
            let (seen, other) = self.depths.surface(at.x, at.y)?;
            let gap = other.distance(point).max(1e-6);
            let rise = (normal.dot(other - point) / gap - 0.1).max(0.0);
            (!seen.part.material.glows()).then(|| rise / (1.0 + gap / (radius * 4.0)))
        };
        (1.0 - spiral.iter().filter_map(hidden).sum::<f32>() * 2.2 / TAPS as f32).max(0.08)
    }

    fn light(&self, material: &Material, lighter: f32, spot: &Spot) -> Vec3A {
        let Spot { point, normal, to_eye, edge, lit, open } = *spot;
        let paint = rgb(material.colour) * rgb(material.colour) * (1.0 + lighter).max(0.1);
        let albedo = paint.lerp(paint * 1.9 + 0.1 * material.metal, edge * material.wear);
        let facing = normal.dot(to_eye).clamp(0.0, 1.0);
        let mirrored = normal * 2.0 * facing - to_eye;

        let key = KEY_COLOUR * lit * (0.45 + 0.55 * open);
        let rim = RIM_COLOUR * normal.dot(RIM).max(0.0) * open;
        let ambient = GROUND.lerp(SKY, normal.y * 0.5 + 0.5) * open * (0.6 + 0.4 * facing);
        let mut diffuse = key * normal.dot(KEY).max(0.0) + rim + ambient;
        let mut lamplight = Vec3A::ZERO;
        for lamp in &self.lamps {
            let (towards, gap) = (lamp.place - point).normalize_and_length();
            let fade = (1.0 - gap / lamp.reach).max(0.0);
            lamplight += lamp.colour * fade * fade * (normal.dot(towards) * 0.8 + 0.2).max(0.0);
        }
        diffuse += lamplight;

        let surroundings = surroundings(mirrored) * open * (0.55 + 0.45 * lit) + lamplight;
        let body = albedo * diffuse.lerp(surroundings, material.metal);
        let aligned = normal.dot((KEY + to_eye).normalize()).max(0.0);
        let glint = peak(aligned, 8.0 + 60.0 * material.gloss * material.gloss);
        let tint = Vec3A::splat(0.3).lerp(albedo * 1.5 + 0.15, material.metal);
        let sheen = (key * glint + rim * (1.0 - facing) * 0.7 + lamplight * 0.15) * tint;
        body + sheen * material.gloss * (1.0 + lighter).max(0.0)
    }
}

/// What polished metal mirrors: a bright ceiling, a dark horizon, a warm floor and two lamps.
fn surroundings(towards: Vec3A) -> Vec3A {
    let ceiling = ((towards.y + 0.05) * 2.2).clamp(0.0, 1.0);
    let floor = (-towards.y * 1.5).clamp(0.0, 1.0);
    let lamp = |direction: Vec3A, power| peak(towards.dot(direction).max(0.0), power);
    (SKY * (0.4 + 1.25 * ceiling) + GROUND * floor)
        + KEY_COLOUR * lamp(KEY, 3.0) * 1.1
        + RIM_COLOUR * lamp(RIM, 6.0)
}

/// Close to `cosine` raised to `power`, and much quicker.
fn peak(cosine: f32, power: f32) -> f32 {
    let root = cosine / (power / 2.0 * (1.0 - cosine) + cosine);
    root * root
}

fn glow(material: &Material, facing: f32) -> Vec3A {
    let colour = rgb(material.colour);
    let heat = facing.clamp(0.0, 1.0) * facing.max(0.0);
    let core = if material.is_flame() { colour * 1.4 + 0.55 } else { colour * 1.25 + 0.12 };
    (colour * colour.lerp(Vec3A::ONE, 0.6)).lerp(core, heat).min(Vec3A::ONE)
}

/// From linear light to sRGB, rolling highlights off rather than clipping them.
fn develop(light: Vec3A) -> Vec3A {
    let squeezed = light / (light * light * 0.85 + 1.0).map(f32::sqrt);
    squeezed.clamp(Vec3A::ZERO, Vec3A::ONE).map(f32::sqrt)
}
