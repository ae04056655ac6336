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

/// The sun is low in the west, to the left of the road and a little behind it.
pub const EVENING: Hour = Hour {
    toward: &[(0.0, 0xfff4d0), (0.2, 0xffd890), (0.4, 0xd8b098), (0.7, 0x6884b4), (1.0, 0x38589c)],
    away: &[(0.0, 0xe0c0a8), (0.2, 0xb8b0b8), (0.45, 0x7890bc), (0.7, 0x5070ac), (1.0, 0x38589c)],
    light: vec2(-2.0, 0.3),
    light_color: 0xffcc90,
    key: vec3(-0.85, 0.36, -0.38),
    shadow: 0x7884b0,
    mist: 0xb0a0ac,
    moon: vec2(2.0, -1.0),
    moon_radius: 0.03,
    stars_from: 1.0,
    cloud_cover: -0.06,
    cloud_shade: 0x78789c,
    wind: vec3(1.2, 2.2, 3.3),
};

/// The same sun as it sets.
pub const SUNSET: Hour = Hour {
    toward: &[(0.0, 0xfff0b8), (0.2, 0xffc068), (0.36, 0xf09060), (0.6, 0x886890), (1.0, 0x303c78)],
    away: &[(0.0, 0xd09c98), (0.2, 0xc08c9c), (0.45, 0x7874a8), (0.7, 0x48548c), (1.0, 0x303c78)],
    light: vec2(-2.0, 0.17),
    light_color: 0xffa868,
    key: vec3(-0.88, 0.27, -0.4),
    shadow: 0x64689c,
    mist: 0x90708c,
    cloud_cover: -0.03,
    cloud_shade: 0x504468,
    wind: vec3(2.6, 0.4, 1.1),
    ..EVENING
};

/// The last of the light, with the moon up in the south-east.
pub const TWILIGHT: Hour = Hour {
    toward: &[(0.0, 0xf09060), (0.2, 0xa85c70), (0.45, 0x4c4478), (1.0, 0x181c40)],
    away: &[(0.0, 0x685c88), (0.25, 0x484878), (0.6, 0x283060), (1.0, 0x181c40)],
    light: vec2(-1.7, 0.08),
    light_color: 0xb88090,
    key: vec3(-0.9, 0.3, -0.3),
    shadow: 0x4c5488,
    mist: 0x4c4870,
    moon: vec2(2.3, 0.55),
    moon_radius: 0.055,
    stars_from: 0.35,
    cloud_cover: -0.05,
    cloud_shade: 0x242444,
    wind: vec3(0.7, 3.6, 2.4),
};

/// An hour before sunrise, in the east.
pub const DAWN: Hour = Hour {
    toward: &[
        (0.0, 0xffe0a0),
        (0.14, 0xf8a078),
        (0.3, 0x9880a0),
        (0.55, 0x3c5488),
        (1.0, 0x14204c),
    ],
    away: &[(0.0, 0x68688c), (0.25, 0x3c4c7c), (0.6, 0x203060), (1.0, 0x14204c)],
    light: vec2(1.3, 0.06),
    light_color: 0xf8a888,
    key: vec3(0.93, 0.22, 0.26),
    shadow: 0x506098,
    mist: 0x807c9c,
    moon: vec2(-1.5, 0.36),
    moon_radius: 0.06,
    stars_from: 0.4,
    cloud_cover: -0.07,
    cloud_shade: 0x283058,
    wind: vec3(3.3, 2.7, 0.2),
};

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
