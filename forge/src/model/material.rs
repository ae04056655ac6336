//! What surfaces are made of. Colours are written `0xRRGGBB`.

use glam::Vec3A;

use super::{noise, v};
use crate::color::smoothstep;

/// In linear light: what dirt multiplies a colour by, and the steel under chipped paint.
const GRIME: Vec3A = Vec3A::new(0.42, 0.33, 0.25);
const BARE_STEEL: Vec3A = Vec3A::new(0.42, 0.42, 0.44);

#[derive(Clone, Copy)]
pub struct Material {
    pub(super) colour: u32,
    pub(super) grain: Grain,
    /// How much of the colour comes from mirroring the surroundings.
    pub(super) metal: f32,
    pub(super) gloss: f32,
    /// How much lighter the edges are rubbed.
    pub(super) wear: f32,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Grain {
    Plain,
    Bare,
    Painted,
    Cloth,
    Hide,
    Mail,
    Wood,
    Stone,
    Glow,
    Flame,
}

/// A material at one point.
pub(super) struct Finish {
    /// In linear light.
    pub albedo: Vec3A,
    pub metal: f32,
    pub gloss: f32,
    /// Added to the normal.
    pub tilt: Vec3A,
}

/// A colour with each channel from 0 to 1.
pub fn rgb(colour: u32) -> Vec3A {
    v(colour >> 16, colour >> 8 & 255, colour & 255) / 255.0
}

impl Material {
    const fn new(colour: u32, grain: Grain, [metal, gloss, wear]: [f32; 3]) -> Self {
        Self { colour, grain, metal, gloss, wear }
    }

    /// Flat colour with no detail.
    pub const fn matte(colour: u32) -> Self {
        Self::new(colour, Grain::Plain, [0.0, 0.0, 0.0])
    }

    /// Smooth and shiny: glass, an eye, wet skin.
    pub const fn glossy(colour: u32) -> Self {
        Self::new(colour, Grain::Plain, [0.1, 0.9, 0.0])
    }

    pub const fn metal(colour: u32) -> Self {
        Self::new(colour, Grain::Bare, [0.8, 0.85, 0.9])
    }

    /// Painted metal, worn at the edges.
    pub const fn enamel(colour: u32) -> Self {
        Self::new(colour, Grain::Painted, [0.35, 0.6, 0.3])
    }

    pub const fn mail(colour: u32) -> Self {
        Self::new(colour, Grain::Mail, [0.4, 0.3, 0.0])
    }

    pub const fn cloth(colour: u32) -> Self {
        Self::new(colour, Grain::Cloth, [0.0, 0.0, 0.1])
    }

    pub const fn leather(colour: u32) -> Self {
        Self::new(colour, Grain::Hide, [0.08, 0.3, 0.25])
    }

    /// The grain runs along the joint's z axis.
    pub const fn wood(colour: u32) -> Self {
        Self::new(colour, Grain::Wood, [0.15, 0.3, 0.35])
    }

    pub const fn stone(colour: u32) -> Self {
        Self::new(colour, Grain::Stone, [0.0, 0.05, 0.35])
    }

    /// Gives its own light, and is palest where it faces the eye.
    pub const fn glow(colour: u32) -> Self {
        Self::new(colour, Grain::Glow, [0.0; 3])
    }

    /// Glows with a white heart, and casts no shadow.
    pub const fn flame(colour: u32) -> Self {
        Self::new(colour, Grain::Flame, [0.0; 3])
    }

    pub(super) fn is_flame(&self) -> bool {
        self.grain == Grain::Flame
    }

    pub(super) fn glows(&self) -> bool {
        matches!(self.grain, Grain::Glow | Grain::Flame)
    }

    /// `p` is in pixels. Each `edge`, from 0 to 1, is rubbed bright, and dirt gathers in what is
    /// not `open`.
    pub(super) fn finish(&self, p: Vec3A, edge: f32, open: f32) -> Finish {
        let (lighter, tilt, dirt) = self.texture(p);
        let paint = rgb(self.colour) * rgb(self.colour) * (1.0 + lighter).max(0.1);
        let dirt = smoothstep(0.1, 1.1, dirt + (1.0 - open) * 0.7) * (1.0 - edge);
        let mut albedo = paint.lerp(paint * GRIME, dirt);
        albedo = albedo.lerp(albedo * 1.9 + 0.16 * self.metal, edge * self.wear);
        if self.grain == Grain::Painted {
            let chipped = smoothstep(0.24, 0.36, lighter + edge * 0.36);
            albedo = albedo.lerp(BARE_STEEL, chipped * 0.7);
        }
        let gloss = self.gloss * (1.0 - dirt * 0.7) * (1.0 + lighter).max(0.0);
        Finish { albedo, metal: self.metal, gloss, tilt }
    }

    /// How much lighter the surface is, how its normal tilts, and how dirty it is up to about 1.
    fn texture(&self, p: Vec3A) -> (f32, Vec3A, f32) {
        let tilt = |a: f32, b: f32| v(a, b, a * 0.6 - b * 0.8);
        match self.grain {
            Grain::Plain | Grain::Glow | Grain::Flame => (0.0, Vec3A::ZERO, -1.0),
            Grain::Bare | Grain::Painted => {
                let (stain, dent) = (noise(p / 14.0), noise(p / 3.3));
                let brush = noise(p * v(0.8, 0.6, 0.09));
                let lighter = dent * 0.1 + brush * 0.09 + (brush - 0.72).max(0.0) * 1.2;
                (lighter, tilt(dent * 0.035, stain * 0.05), stain * 0.55 - dent * 0.2 + 0.05)
            }
            Grain::Cloth => {
                let (fold, weave) = (noise(p * v(0.26, 0.07, 0.26)), noise(p * 0.7));
                (fold * 0.25 + weave * 0.14, tilt(fold, weave * 0.3) * 0.3, -fold * 0.4)
            }
            Grain::Hide => {
                let (patch, pore) = (noise(p / 8.0), noise(p / 1.7));
                (patch * 0.1 + pore * 0.13, tilt(pore, patch) * 0.09, 0.1 - patch * 0.3)
            }
            Grain::Mail => {
                let link = (p * 0.42).fract_gl() - 0.5;
                (0.9 - link.length() * 1.9, link * 0.6, 0.0)
            }
            Grain::Wood => {
                let band = noise(p * v(0.16, 0.16, 0.015));
                let fibre = noise(p * v(0.8, 0.8, 0.05) + band * 2.0);
                (band * 0.25 + fibre * 0.3, tilt(fibre, band) * 0.05, -band * 0.5 - fibre * 0.3)
            }
            Grain::Stone => {
                let (patch, pit) = (noise(p / 9.0), noise(p / 2.2));
                (patch * 0.2 + pit * 0.2, tilt(pit, patch) * 0.22, -patch * 0.4 - pit * 0.2)
            }
        }
    }
}
