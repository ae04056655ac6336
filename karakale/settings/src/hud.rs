//! How the player wants the HUD to look.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Crosshair {
    #[default]
    Cross,
    Dot,
    Ring,
    /// Hits and the direction of wounds are still shown.
    None,
}

impl Crosshair {
    pub const ALL: [Self; 4] = [Self::Cross, Self::Dot, Self::Ring, Self::None];

    pub fn label(self) -> &'static str {
        ["Cross", "Dot", "Ring", "None"][self as usize]
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum CrosshairColor {
    #[default]
    White,
    Green,
    Yellow,
    Cyan,
    Magenta,
}

impl CrosshairColor {
    pub const ALL: [Self; 5] = [Self::White, Self::Green, Self::Yellow, Self::Cyan, Self::Magenta];

    pub fn label(self) -> &'static str {
        ["White", "Green", "Yellow", "Cyan", "Magenta"][self as usize]
    }

    /// As `0xRRGGBB`.
    pub fn rgb(self) -> u32 {
        [0xff_ffff, 0x4d_ff5a, 0xff_e93c, 0x3c_f0ff, 0xff_4df0][self as usize]
    }
}

/// The settings that the HUD is drawn by.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct HudStyle {
    pub scale: f32,
    pub crosshair: Crosshair,
    pub crosshair_color: CrosshairColor,
    pub crosshair_scale: f32,
}
