//! The fine pattern of each kind of surface.

use glam::Vec3A;

use super::{noise, v};
use crate::color::smoothstep;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Grain {
    Plain,
    Bare,
    Painted,
    Machined,
    Engraved,
    Knurled,
    Cloth,
    Hide,
    Sinew,
    Mail,
    Wood,
    Stone,
    Glow,
    Coals,
    Flame,
}

pub(super) struct Texture {
    /// The share by which the colour is lighter.
    pub lighter: f32,
    /// Added to the normal.
    pub tilt: Vec3A,
    /// Up to about 1.
    pub dirt: f32,
    /// From 0 to 1 in a scratch or an engraved line.
    pub cut: f32,
}

impl Grain {
    /// `p` is in pixels.
    pub fn texture(self, p: Vec3A) -> Texture {
        let tilt = |a: f32, b: f32| v(a, b, a * 0.6 - b * 0.8);
        let uncut = |lighter, tilt, dirt| Texture { lighter, tilt, dirt, cut: 0.0 };
        match self {
            Self::Plain | Self::Glow | Self::Coals | Self::Flame => uncut(0.0, Vec3A::ZERO, -1.0),
            Self::Bare | Self::Painted => {
                let (stain, dent) = (noise(p / 8.0), noise(p / 2.1));
                let streak = noise(p * v(0.5, 0.1, 0.3));
                Texture {
                    lighter: dent * 0.34 + streak * 0.24 - stain * 0.14,
                    tilt: tilt(dent * 0.07 + streak * 0.04, stain * 0.16),
                    dirt: stain * 0.75 - dent * 0.35 - streak * 0.45 + 0.24,
                    cut: scratches(p) * smoothstep(0.1, -0.3, stain),
                }
            }
            Self::Machined => {
                let (stain, brush) =
                    (noise(p * v(0.07, 0.07, 0.025)), noise(p * v(0.7, 0.7, 0.04)));
                let pit = noise(p / 1.8);
                Texture {
                    lighter: brush * 0.24 + pit * 0.12
                        - smoothstep(0.6, 0.9, pit + stain * 0.4) * 0.5,
                    tilt: tilt(brush * 0.025, stain * 0.12),
                    dirt: stain * 0.7 + 0.2,
                    cut: scratches(p * 0.6) * 0.6,
                }
            }
            Self::Engraved => {
                // Any surface cuts a lattice of nested balls in curls.
                let curl = (p * v(0.08, 0.08, 0.05) + noise(p / 16.0) * 0.3).fract_gl() - 0.5;
                let scroll = line((curl.length() * 3.6).fract() - 0.5, 0.22) * 0.8;
                Texture { cut: scroll, ..Self::Machined.texture(p) }
            }
            Self::Knurled => {
                let lattice = v(p.x + p.y + p.z, p.y - p.z - p.x, 0) * 0.2;
                let stud = (lattice.fract_gl() - 0.5).with_z(0.0);
                uncut(0.8 - stud.abs().max_element() * 2.8, stud * 0.5, noise(p / 12.0) * 0.4)
            }
            Self::Cloth => {
                let (fold, weave) = (noise(p * v(0.28, 0.06, 0.28)), noise(p * 0.6));
                let stain = noise(p / 8.0) * 0.75 - fold * 0.5 - weave * 0.2 + 0.25;
                uncut(fold * 0.4 + weave * 0.28, tilt(fold, weave * 0.3) * 0.4, stain)
            }
            Self::Hide => {
                let (patch, pore) = (noise(p / 8.0), noise(p / 1.7));
                let crease = line(noise(p * v(0.09, 0.2, 0.09) + 4.0), 0.09);
                let lighter = patch * 0.2 + pore * 0.16 - crease * 0.4;
                uncut(lighter, tilt(pore, patch) * 0.13, 0.15 - patch * 0.5)
            }
            Self::Sinew => {
                let (fibre, bruise) = (noise(p * v(0.5, 0.1, 0.3)), noise(p / 7.0));
                let lighter = fibre * 0.75 - line(bruise, 0.14) * 0.6;
                uncut(lighter, tilt(fibre, bruise * 0.6) * 0.55, bruise * 0.9 + 0.25)
            }
            Self::Mail => {
                let link = (p * 0.42).fract_gl() - 0.5;
                uncut(0.9 - link.length() * 2.1, link * 0.6, noise(p / 8.0) * 0.6)
            }
            Self::Wood => {
                let band = noise(p * v(0.16, 0.16, 0.015));
                let fibre = noise(p * v(0.7, 0.7, 0.04) + band * 2.0);
                let dirt = noise(p / 15.0) * 0.4 - band * 0.4 - fibre * 0.4 + 0.1;
                uncut(band * 0.3 + fibre * 0.4, tilt(fibre, band) * 0.09, dirt)
            }
            Self::Stone => {
                let (patch, pit) = (noise(p / 11.0), noise(p / 2.2));
                let crack = line(patch + pit * 0.1 - 0.2, 0.06);
                let lighter = patch * 0.3 + pit * 0.32 - crack * 0.6;
                uncut(lighter, tilt(pit, patch) * 0.22, 0.22 - patch * 0.7 - pit * 0.3)
            }
        }
    }
}

/// 1 where `field` is 0, fading out at `width` to either side.
fn line(field: f32, width: f32) -> f32 {
    smoothstep(width, width * 0.3, field.abs())
}

/// Short, slanting and nearly straight.
fn scratches(p: Vec3A) -> f32 {
    let slanted = v(p.x * 0.8 + p.y * 0.6 + p.z * 0.3, (p.y - p.x) * 0.07, p.z * 0.08);
    smoothstep(0.66, 0.86, noise(slanted * 0.9))
}
