//! The light at each time of day.

use glam::{Vec2, Vec3, vec2, vec3};

type Gradient = &'static [(f32, u32)];

#[derive(Clone, Copy)]
pub struct Hour {
    /// The clear sky by height, towards the light and away from it.
    pub toward: Gradient,
    pub away: Gradient,
    /// Where the sunken sun or the moon is.
    pub light: Vec2,
    pub light_color: u32,
    /// Where the light on the land comes from. It is further to the side than `light`, which
    /// would leave the castle a flat outline.
    pub key: Vec3,
    /// The light on whatever faces away from `key`.
    pub shadow: u32,
    pub mist: u32,
    pub moon: Vec2,
    pub moon_radius: f32,
    /// How low the stars come.
    pub stars_from: f32,
    pub cloud_cover: f32,
    pub cloud_shade: u32,
    /// Which part of the cloud layer is overhead.
    pub wind: Vec3,
}

pub const DUSK: Hour = Hour {
    toward: &[
        (0.0, 0xfff0b8),
        (0.2, 0xffc870),
        (0.33, 0xf08c54),
        (0.5, 0x9c5c74),
        (0.7, 0x474270),
        (1.0, 0x262850),
    ],
    away: &[(0.0, 0xb08490), (0.2, 0xa87488), (0.4, 0x62588a), (0.7, 0x33376a), (1.0, 0x262850)],
    light: vec2(0.3, 0.14),
    light_color: 0xffa060,
    key: vec3(0.93, 0.24, 0.2),
    shadow: 0x585c94,
    mist: 0x7c5c80,
    moon: vec2(2.0, 0.46),
    moon_radius: 0.04,
    stars_from: 0.55,
    cloud_cover: -0.02,
    cloud_shade: 0x362c50,
    wind: vec3(0.0, 0.0, 0.0),
};

pub const NIGHT: Hour = Hour {
    toward: &[(0.0, 0x587898), (0.25, 0x38567e), (0.55, 0x1e3258), (1.0, 0x0e162e)],
    away: &[(0.0, 0x3a4c6c), (0.25, 0x273858), (0.55, 0x172240), (1.0, 0x0e162e)],
    light: vec2(0.1, 0.42),
    light_color: 0x9cbce4,
    key: vec3(0.8, 0.52, 0.3),
    shadow: 0x465a88,
    mist: 0x3c5478,
    moon: vec2(0.1, 0.42),
    moon_radius: 0.09,
    stars_from: 0.15,
    cloud_cover: -0.05,
    cloud_shade: 0x162036,
    wind: vec3(2.1, 1.3, 0.7),
};

/// Smoke from the foundry, lit from below. The moon has set.
pub const EMBERS: Hour = Hour {
    toward: &[
        (0.0, 0xffc050),
        (0.22, 0xf06c24),
        (0.42, 0x982c1c),
        (0.7, 0x3c1a1e),
        (1.0, 0x1c1016),
    ],
    away: &[(0.0, 0xb0542c), (0.3, 0x70302a), (0.6, 0x381e24), (1.0, 0x1c1016)],
    light: vec2(-0.2, 0.1),
    light_color: 0xec7840,
    key: vec3(-0.93, 0.2, 0.25),
    shadow: 0x585064,
    mist: 0x6c382c,
    moon: vec2(2.2, -1.0),
    moon_radius: 0.03,
    stars_from: 1.0,
    cloud_cover: 0.03,
    cloud_shade: 0x24161c,
    wind: vec3(4.0, 3.1, 1.9),
};

/// The title's: a storm that has parted round the moon.
pub const STORM: Hour = Hour {
    toward: &[(0.0, 0x6890a8), (0.15, 0x3c6488), (0.35, 0x1e3a5e), (1.0, 0x0a1024)],
    light: vec2(0.075, 0.3),
    moon: vec2(0.075, 0.3),
    moon_radius: 0.098,
    cloud_cover: 0.04,
    cloud_shade: 0x101a2c,
    ..NIGHT
};
