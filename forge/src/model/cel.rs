//! A picture that knows where it lies, so that frames need no size until they are put in a sheet.

use glam::Vec3A;

use crate::image::{GLOW, Image, OPAQUE, Pixel};

/// A rectangle of pixels about an anchor, with y upwards. `right` and `top` are just outside it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Area {
    pub left: i32,
    pub right: i32,
    pub bottom: i32,
    pub top: i32,
}

impl Area {
    /// Reaches `radius` pixels each way from the anchor.
    pub fn square(radius: i32) -> Self {
        Self { left: -radius, right: radius, bottom: -radius, top: radius }
    }

    pub fn width(self) -> usize {
        (self.right - self.left).max(0) as usize
    }

    pub fn height(self) -> usize {
        (self.top - self.bottom).max(0) as usize
    }

    pub fn size(self) -> usize {
        self.width() * self.height()
    }

    pub fn moved(self, x: i32, y: i32) -> Self {
        let Self { left, right, bottom, top } = self;
        Self { left: left + x, right: right + x, bottom: bottom + y, top: top + y }
    }

    pub fn union(self, other: Self) -> Self {
        if self.size() == 0 || other.size() == 0 {
            return if self.size() == 0 { other } else { self };
        }
        Self {
            left: self.left.min(other.left),
            right: self.right.max(other.right),
            bottom: self.bottom.min(other.bottom),
            top: self.top.max(other.top),
        }
    }

    pub fn overlap(self, other: Self) -> Self {
        Self {
            left: self.left.max(other.left),
            right: self.right.min(other.right),
            bottom: self.bottom.max(other.bottom),
            top: self.top.min(other.top),
        }
    }

    /// Row by row, from the bottom.
    pub fn pixels(self) -> impl Iterator<Item = (i32, i32)> {
        (self.bottom..self.top).flat_map(move |y| (self.left..self.right).map(move |x| (x, y)))
    }

    /// Where a pixel comes in [`Self::pixels`].
    pub fn index(self, x: i32, y: i32) -> Option<usize> {
        let inside = (self.left..self.right).contains(&x) && (self.bottom..self.top).contains(&y);
        inside.then(|| (y - self.bottom) as usize * self.width() + (x - self.left) as usize)
    }
}

/// One pixel. The colour is sRGB from 0 to 1, and not multiplied by alpha.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Dot {
    pub colour: Vec3A,
    pub alpha: f32,
    pub glows: bool,
}

impl Dot {
    pub fn over(self, under: Self) -> Self {
        let showing = under.alpha * (1.0 - self.alpha);
        let alpha = self.alpha + showing;
        let colour = (self.colour * self.alpha + under.colour * showing) / alpha.max(1e-6);
        Self { colour, alpha, glows: if self.alpha > showing { self.glows } else { under.glows } }
    }

    fn pixel(self) -> Pixel {
        let byte = |level: f32| (level * 255.0).round() as u8;
        let [red, green, blue] = self.colour.to_array().map(byte);
        match byte(self.alpha) {
            0..=5 => [0; 4],
            GLOW.. => [red, green, blue, if self.glows { GLOW } else { OPAQUE }],
            alpha => [red, green, blue, alpha],
        }
    }
}

#[derive(Clone, Default, PartialEq)]
pub struct Cel {
    pub area: Area,
    dots: Vec<Dot>,
}

impl Cel {
    /// Paints each pixel of `area`, and keeps the smallest box that holds all that shows.
    pub fn paint(area: Area, mut brush: impl FnMut(i32, i32) -> Dot) -> Self {
        let whole = Self { area, dots: area.pixels().map(|(x, y)| brush(x, y)).collect() };
        let area = (area.pixels().filter(|&(x, y)| whole.dot(x, y).alpha > 0.02))
            .map(|(x, y)| Area { left: x, right: x + 1, bottom: y, top: y + 1 })
            .fold(Area::default(), Area::union);
        Self { area, dots: area.pixels().map(|(x, y)| whole.dot(x, y)).collect() }
    }

    /// Clear outside the cel's area.
    pub fn dot(&self, x: i32, y: i32) -> Dot {
        self.area.index(x, y).map_or_else(Dot::default, |index| self.dots[index])
    }

    pub fn moved(self, x: i32, y: i32) -> Self {
        Self { area: self.area.moved(x, y), ..self }
    }

    pub fn cropped(&self, window: Area) -> Self {
        Self::paint(self.area.overlap(window), |x, y| self.dot(x, y))
    }

    pub fn over(&self, under: &Self) -> Self {
        Self::paint(self.area.union(under.area), |x, y| self.dot(x, y).over(under.dot(x, y)))
    }

    /// What lies within `frame`.
    pub fn image(&self, frame: Area) -> Image {
        let pixel = |x, y| self.dot(frame.left + x as i32, frame.top - 1 - y as i32).pixel();
        Image::from_fn(frame.width(), frame.height(), pixel)
    }

    /// Darkens towards the bottom, down to `least`, all that is below the height `top` and does not
    /// glow. It draws the eye to a face or a muzzle.
    pub fn dimmed_below(&self, top: f32, least: f32) -> Self {
        Self::paint(self.area, |x, y| {
            let (dot, depth) = (self.dot(x, y), (1.0 - y as f32 / top).clamp(0.0, 1.0));
            let light = if dot.glows { 1.0 } else { 1.0 - (1.0 - least) * depth * depth };
            Dot { colour: dot.colour * light, ..dot }
        })
    }

    /// Makes each pixel either clear or opaque.
    pub fn hardened(&self) -> Self {
        Self::paint(self.area, |x, y| match self.dot(x, y) {
            dot if dot.alpha >= 0.5 => Dot { alpha: 1.0, ..dot },
            _ => Dot::default(),
        })
    }
}
