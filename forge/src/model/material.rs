//! What surfaces are made of. Colours are written `0xRRGGBB`.

use glam::Vec3A;

use super::grain::{Grain, Texture};
use super::{noise, v};
use crate::color::smoothstep;

/// In linear light: what dirt multiplies a colour by, the steel under chipped paint, and rust.
const GRIME: Vec3A = Vec3A::new(0.3, 0.24, 0.19);
const BARE_STEEL: Vec3A = Vec3A::new(0.28, 0.27, 0.27);
const RUST: Vec3A = Vec3A::new(0.085, 0.032, 0.013);

#[derive(Clone, Copy)]
pub struct Material {
    pub(super) colour: u32,
    pub(super) grain: Grain,
    /// How much of the colour comes from mirroring the surroundings.
    metal: f32,
    gloss: f32,
    /// How much lighter the edges are rubbed.
    wear: f32,
    /// From 0 to 1: how much of it has rusted.
    rust: f32,
    /// The colour of its edges and engraving, if they are inlaid.
    inlay: Option<u32>,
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
        Self { colour, grain, metal, gloss, wear, rust: 0.0, inlay: None }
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
        Self::new(colour, Grain::Bare, [0.7, 0.85, 1.0])
    }

    /// Painted metal, worn at the edges.
    pub const fn enamel(colour: u32) -> Self {
        Self::new(colour, Grain::Painted, [0.3, 0.45, 0.4])
    }

    /// Metal ground smooth along the joint's z axis.
    pub const fn machined(colour: u32) -> Self {
        Self::new(colour, Grain::Machined, [0.75, 0.62, 1.0])
    }

    /// Metal cut with scrollwork.
    pub const fn engraved(colour: u32) -> Self {
        Self::new(colour, Grain::Engraved, [0.65, 0.4, 0.9])
    }

    /// Cut into small diamonds, for grip.
    pub const fn knurled(colour: u32) -> Self {
        Self::new(colour, Grain::Knurled, [0.3, 0.4, 0.3])
    }

    pub const fn mail(colour: u32) -> Self {
        Self::new(colour, Grain::Mail, [0.4, 0.3, 0.0])
    }

    pub const fn cloth(colour: u32) -> Self {
        Self::new(colour, Grain::Cloth, [0.0, 0.0, 0.0])
    }

    pub const fn leather(colour: u32) -> Self {
        Self::new(colour, Grain::Hide, [0.08, 0.35, 0.35])
    }

    /// Wet muscle, whose fibres run along the joint's y axis.
    pub const fn flesh(colour: u32) -> Self {
        Self::new(colour, Grain::Sinew, [0.05, 0.6, 0.2])
    }

    /// The grain runs along the joint's z axis.
    pub const fn wood(colour: u32) -> Self {
        Self::new(colour, Grain::Wood, [0.15, 0.35, 0.45])
    }

    pub const fn stone(colour: u32) -> Self {
        Self::new(colour, Grain::Stone, [0.0, 0.05, 0.45])
    }

    /// Gives its own light, and is palest where it faces the eye.
    pub const fn glow(colour: u32) -> Self {
        Self::new(colour, Grain::Glow, [0.0; 3])
    }

    /// Glows unevenly through a dark crust.
    pub const fn coals(colour: u32) -> Self {
        Self::new(colour, Grain::Coals, [0.0; 3])
    }

    /// Glows with a white heart, and casts no shadow.
    pub const fn flame(colour: u32) -> Self {
        Self::new(colour, Grain::Flame, [0.0; 3])
    }

    /// `share` is from 0 to 1. Rust starts in the crevices.
    pub const fn rusted(self, share: f32) -> Self {
        Self { rust: share, ..self }
    }

    /// Gives its hard edges, and any engraving, another colour.
    pub const fn inlaid(self, colour: u32) -> Self {
        Self { inlay: Some(colour), ..self }
    }

    pub(super) fn is_flame(&self) -> bool {
        self.grain == Grain::Flame
    }

    pub(super) fn glows(&self) -> bool {
        matches!(self.grain, Grain::Glow | Grain::Coals | Grain::Flame)
    }

    /// `p` is in pixels. Each `edge`, from 0 to 1, is rubbed bright, and dirt gathers in what is
    /// not `open`.
    pub(super) fn finish(&self, p: Vec3A, edge: f32, open: f32) -> Finish {
        let Texture { lighter, tilt, dirt, cut } = self.grain.texture(p);
        let paint = rgb(self.colour) * rgb(self.colour) * (1.0 + lighter).max(0.1);
        let dirt = smoothstep(0.05, 1.0, dirt + (1.0 - open) * 0.7) * (1.0 - edge);
        let mut albedo = paint.lerp(paint * GRIME, dirt);
        let rubbed = edge * self.wear * (0.8 + lighter * 1.6).clamp(0.0, 1.2);
        albedo = albedo.lerp(albedo * 2.0 + 0.22 * self.metal, rubbed);
        albedo = match (self.inlay, self.grain) {
            (Some(inlay), _) => albedo.lerp(rgb(inlay) * rgb(inlay), edge.max(cut)),
            (None, Grain::Engraved) => albedo * (1.0 - cut * 0.85),
            (None, Grain::Painted) => {
                let chipped = smoothstep(0.36, 0.48, lighter + edge * 0.36);
                albedo.lerp(BARE_STEEL, chipped.max(cut) * 0.75)
            }
            (None, _) => albedo.lerp(albedo * 1.8 + 0.12, cut),
        };
        let rust = self.rust_at(p, open) * (1.0 - edge);
        let gloss = self.gloss * (1.0 - dirt.max(rust) * 0.9) * (1.0 + lighter).clamp(0.0, 1.1);
        let albedo = albedo.lerp(RUST * (1.0 + lighter * 1.5).max(0.2), rust);
        Finish { albedo, metal: self.metal * (1.0 - rust), gloss, tilt }
    }

    fn rust_at(&self, p: Vec3A, open: f32) -> f32 {
        if self.rust == 0.0 {
            return 0.0;
        }
        let patches = noise(p * v(0.12, 0.06, 0.12) + 9.0) * 0.7 + noise(p * 0.45) * 0.3;
        smoothstep(0.62, 0.98, patches + self.rust + (1.0 - open) * 0.35) * 0.85
    }
}
