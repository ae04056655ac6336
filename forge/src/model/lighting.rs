//! The colours of the lights, and how the picture is developed.

use glam::Vec3A;

#[derive(Clone, Copy)]
pub struct Lighting {
    pub(super) key: Vec3A,
    pub(super) rim: Vec3A,
    pub(super) sky: Vec3A,
    pub(super) ground: Vec3A,
    /// From 0 to 1: how dark a line is drawn where one part passes behind another.
    pub(super) ink: f32,
    /// From 0 to 1: how far shadows are deepened and highlights raised.
    pub(super) contrast: f32,
    /// How much of a glowing part's colour spills over what lies round it.
    pub(super) bloom: f32,
    /// How much of its difference from its neighbours is added to a pixel.
    pub(super) sharpening: f32,
}

impl Lighting {
    /// Soft and even.
    pub const DAY: Self = Self {
        key: Vec3A::new(1.7, 1.55, 1.32),
        rim: Vec3A::new(0.95, 1.1, 1.4),
        sky: Vec3A::new(0.33, 0.37, 0.46),
        ground: Vec3A::new(0.15, 0.11, 0.085),
        ink: 0.0,
        contrast: 0.0,
        bloom: 0.0,
        sharpening: 0.45,
    };

    /// Hard, with deep shadows, a cold rim and fire underfoot.
    pub const TORCH: Self = Self {
        key: Vec3A::new(2.0, 1.8, 1.5),
        rim: Vec3A::new(1.2, 1.45, 1.9),
        sky: Vec3A::new(0.22, 0.245, 0.31),
        ground: Vec3A::new(0.17, 0.095, 0.055),
        ink: 0.8,
        contrast: 0.38,
        bloom: 0.9,
        sharpening: 0.2,
    };

    /// From linear light to sRGB, rolling highlights off rather than clipping them.
    pub(super) fn develop(&self, light: Vec3A) -> Vec3A {
        let squeezed = light / (light * light * 0.85 + 1.0).map(f32::sqrt);
        let level = squeezed.clamp(Vec3A::ZERO, Vec3A::ONE).map(f32::sqrt);
        level + (level * level * (3.0 - 2.0 * level) - level) * self.contrast
    }
}
