//! What surfaces are made of. Colours are written `0xRRGGBB`.

use glam::Vec3A;

use super::{noise, v};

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
    Hammered,
    Cloth,
    Hide,
    Mail,
    Wood,
    Stone,
    Glow,
    Flame,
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
        Self::new(colour, Grain::Hammered, [0.7, 0.8, 0.8])
    }

    /// Painted metal, worn at the edges.
    pub const fn enamel(colour: u32) -> Self {
        Self::new(colour, Grain::Hammered, [0.3, 0.55, 0.7])
    }

    pub const fn mail(colour: u32) -> Self {
        Self::new(colour, Grain::Mail, [0.4, 0.3, 0.0])
    }

    pub const fn cloth(colour: u32) -> Self {
        Self::new(colour, Grain::Cloth, [0.0, 0.0, 0.1])
    }

    pub const fn leather(colour: u32) -> Self {
        Self::new(colour, Grain::Hide, [0.0, 0.25, 0.2])
    }

    /// The grain runs along the joint's z axis.
    pub const fn wood(colour: u32) -> Self {
        Self::new(colour, Grain::Wood, [0.0, 0.25, 0.3])
    }

    pub const fn stone(colour: u32) -> Self {
        Self::new(colour, Grain::Stone, [0.0, 0.05, 0.35])
    }

    /// Gives its own light, and is palest where it faces the eye.
    pub const fn glow(colour: u32) -> Self {
        Self::new(colour, Grain::Glow, [0.0; 3])
    }

    /// Glows, casts no shadow and stops no shot.
    pub const fn flame(colour: u32) -> Self {
        Self::new(colour, Grain::Flame, [0.0; 3])
    }

    pub(super) fn is_flame(&self) -> bool {
        self.grain == Grain::Flame
    }

    pub(super) fn glows(&self) -> bool {
        matches!(self.grain, Grain::Glow | Grain::Flame)
    }

    /// How much lighter the surface is at `p`, measured in pixels, and how its normal tilts.
    pub(super) fn detail(&self, p: Vec3A) -> (f32, Vec3A) {
        let tilt = |a: f32, b: f32| v(a, b, a * 0.6 - b * 0.8);
        match self.grain {
            Grain::Plain | Grain::Glow | Grain::Flame => (0.0, Vec3A::ZERO),
            Grain::Hammered => {
                let (stain, dent) = (noise(p / 13.0), noise(p / 4.0));
                let scratch = (noise(p * v(0.9, 0.7, 0.12)) - 0.62).max(0.0);
                (stain * 0.16 + dent * 0.1 + scratch * 0.9, tilt(dent, stain) * 0.045)
            }
            Grain::Cloth => {
                let (fold, weave) = (noise(p * v(0.3, 0.07, 0.3)), noise(p * 0.9));
                (fold * 0.22 + weave * 0.12, tilt(fold, weave * 0.3) * 0.25)
            }
            Grain::Hide => {
                let (patch, pore) = (noise(p / 7.0), noise(p / 1.6));
                (patch * 0.18 + pore * 0.13, tilt(pore, patch) * 0.1)
            }
            Grain::Mail => {
                let link = (p * 0.42).fract_gl() - 0.5;
                (0.9 - link.length() * 1.9, link * 0.6)
            }
            Grain::Wood => {
                let band = noise(p * v(0.16, 0.16, 0.015));
                let fibre = noise(p * v(0.8, 0.8, 0.05) + band * 2.0);
                (band * 0.3 + fibre * 0.3, tilt(fibre, band) * 0.05)
            }
            Grain::Stone => {
                let (patch, pit) = (noise(p / 9.0), noise(p / 2.2));
                (patch * 0.25 + pit * 0.18, tilt(pit, patch) * 0.2)
            }
        }
    }
}
