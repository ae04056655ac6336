//! Lights the land and the castle, and puts air between them and the eye.

use glam::{Vec3, vec3};

use super::clouds::billows;
use super::land;
use super::scene::Scene;
use crate::color::{hex, smoothstep};

const FIRE: Vec3 = vec3(1.0, 0.33, 0.07);
/// Nothing further than this from the yard is touched by the castle's fires or its shadow.
const GROUNDS: f32 = 190.0;

#[derive(Clone, Copy)]
pub struct Surface {
    pub color: Vec3,
    pub normal: Vec3,
    pub gloss: f32,
    pub glow: Vec3,
}

impl Surface {
    pub fn new(color: Vec3, normal: Vec3) -> Self {
        Self { color, normal, gloss: 0.25, glow: Vec3::ZERO }
    }
}

impl Scene {
    /// The light that leaves `surface` back along `ray`.
    pub fn shade(&self, at: Vec3, ray: Vec3, surface: Surface) -> Vec3 {
        let Surface { color, normal, gloss, glow } = surface;
        let key = self.hour.key.normalize();
        let near = at.length() < GROUNDS;
        let mut direct = normal.dot(key).max(0.0);
        if direct > 0.0 {
            let blocked = near
                && self
                    .buildings
                    .iter()
                    .any(|it| it.trace(at + normal * 0.3, key, 200.0).is_some());
            direct *= if blocked { 0.0 } else { land::unshadowed(at, key) };
        }
        let open = if near { self.openness(at, normal) } else { 1.0 };
        let sky =
            hex(self.hour.shadow) * (0.7 + 0.4 * normal.y + 0.55 * normal.dot(key)).max(0.1) * open;
        let fires = if near { self.firelight(at, normal) * (0.4 + 0.6 * open) } else { 0.0 };
        let glint = normal.dot((key - ray).normalize()).max(0.0).powi(14) * gloss * direct * 0.12;
        let sun = hex(self.hour.light_color);
        color * (sky + sun * direct * 1.5 + FIRE * fires) + sun * glint + glow
    }

    fn openness(&self, at: Vec3, normal: Vec3) -> f32 {
        let room = |reach: f32| {
            let point = at + (normal + Vec3::Y * 0.6) * reach;
            let near = self.buildings.iter().filter(|it| it.is_within(reach, point));
            near.map(|it| it.distance(point) / (reach * 0.7)).fold(1.0, f32::min).max(0.0)
        };
        (0.35 + 0.65 * room(1.2)) * (0.45 + 0.55 * room(4.5))
    }

    fn firelight(&self, at: Vec3, normal: Vec3) -> f32 {
        let shares = self.fires.iter().map(|&(place, strength)| {
            let (way, distance) = (place - at).normalize_and_length();
            // Fires cast no shadows, so they are made to fade before they could shine far.
            let fade = smoothstep(24.0 + strength * 6.0, 0.0, distance);
            strength * normal.dot(way).max(0.0) * fade * 160.0 / (distance * distance + 9.0)
        });
        shares.sum()
    }

    /// `color`, seen through the haze and the valley's mist from `depth` away.
    pub fn veil(&self, color: Vec3, ray: Vec3, depth: f32, air: Vec3) -> Vec3 {
        const SAMPLES: u8 = 8;
        let reach = depth.min(1400.0);
        let wisps = (1..=SAMPLES).map(|index| {
            let at = self.eye + ray * reach * (f32::from(index) / f32::from(SAMPLES)).sqrt();
            let swell = billows(at * vec3(0.0022, 0.007, 0.0022)) * 55.0;
            smoothstep(-22.0, -95.0, at.y - swell)
        });
        let mist = 1.0 - (-wisps.sum::<f32>() / f32::from(SAMPLES) * reach * 0.006).exp();
        let haze = 1.0 - (-(depth - 330.0).max(0.0) / 6000.0).exp();
        color.lerp(air, haze).lerp(hex(self.hour.mist), mist)
    }

    /// The flames in front of `depth` along `ray`, and the smoky air that they light.
    pub fn flames(&self, ray: Vec3, depth: f32) -> Vec3 {
        let glows = self.fires.iter().map(|&(place, strength)| {
            let along = (place - self.eye).dot(ray);
            let miss = self.eye + ray * along.clamp(0.0, depth) - place;
            let flame = (miss * vec3(1.0, 0.55, 1.0)).length_squared() / strength.min(1.5);
            let smoke = strength * 0.24 / (miss.length_squared() + 2.0 * strength * strength + 1.0);
            FIRE * (smoke + 9.0 / (1.0 + flame * 7.0).powi(2))
        });
        glows.sum()
    }
}
