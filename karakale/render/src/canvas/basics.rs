//! Colours and boxes.

use tilecast_core::{Vec2, hue, lerp, vec2};

use crate::kernels::fills::Ink;
use crate::kernels::sprites::Blit;
use crate::kernels::{Bounds, Shade};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rgba {
    pub(super) rgb: u32,
    pub(super) opacity: f32,
}

impl Rgba {
    pub const BLACK: Self = Self::hex(0);
    pub const WHITE: Self = Self::hex(0xff_ffff);
    pub const CLEAR: Self = Self::BLACK.faded(0.0);

    /// From `0xRRGGBB`.
    pub const fn hex(rgb: u32) -> Self {
        Self { rgb: rgb & 0xff_ffff, opacity: 1.0 }
    }

    /// A light shade of a player's hue, for marks and text on a dark ground.
    pub fn of_hue(hue: f32) -> Self {
        let [red, green, blue] = hue::label_colour(hue);
        Self::hex(u32::from_be_bytes([0, red, green, blue]))
    }

    /// The colour that is `share` of the way to `other`, as opaque as this one.
    pub fn towards(self, other: Self, share: f32) -> Self {
        let (from, to) = (self.rgb.to_be_bytes(), other.rgb.to_be_bytes());
        let channel = |index: usize| lerp(from[index].into(), to[index].into(), share) as u8;
        Self { rgb: u32::from_be_bytes(std::array::from_fn(channel)), ..self }
    }

    /// With its opacity multiplied by `share`.
    pub const fn faded(self, share: f32) -> Self {
        Self { rgb: self.rgb, opacity: (self.opacity * share).clamp(0.0, 1.0) }
    }

    pub(super) fn ink(self) -> Ink {
        Ink { color: self.rgb, weight: self.weight() }
    }

    pub(super) fn weight(self) -> u32 {
        (self.opacity * 128.0 + 0.5) as u32
    }

    pub(super) fn tint(self, mut blit: Blit) -> Blit {
        let [_, red, green, blue] =
            self.rgb.to_be_bytes().map(|channel| f32::from(channel) / 255.0);
        (blit.shade, blit.opacity) = (Shade::new([red, green, blue], 0), self.weight());
        blit
    }
}

/// A box, in pixels from the top left of the frame.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rect {
    pub min: Vec2,
    pub max: Vec2,
}

impl Rect {
    pub fn new(corner: Vec2, size: Vec2) -> Self {
        Self { min: corner, max: corner + size }
    }

    pub fn around(centre: Vec2, size: Vec2) -> Self {
        Self::new(centre - size / 2.0, size)
    }

    pub fn size(self) -> Vec2 {
        self.max - self.min
    }

    pub fn centre(self) -> Vec2 {
        self.at(0.5, 0.5)
    }

    /// The point these shares of the way across and down.
    pub fn at(self, across: f32, down: f32) -> Vec2 {
        self.min + self.size() * vec2(across, down)
    }

    pub fn shrunk(self, by: f32) -> Self {
        Self { min: self.min + by, max: self.max - by }
    }

    /// A box of `size` inside this one, these shares of the way from its top left to its bottom right.
    pub fn place(self, size: Vec2, across: f32, down: f32) -> Self {
        Self::new(self.at(across, down) - size * vec2(across, down), size)
    }

    pub fn moved(self, by: Vec2) -> Self {
        Self { min: self.min + by, max: self.max + by }
    }

    pub fn contains(self, point: Vec2) -> bool {
        point.cmpge(self.min).all() && point.cmplt(self.max).all()
    }

    pub(super) fn bounds(self) -> Bounds {
        Bounds::covering(self.min.x, self.min.y, self.max.x, self.max.y)
    }
}
