//! Lighting and blending of pixels.
//!
//! A pixel is `0x00RRGGBB`. A texel adds seven bits of opacity above that, and then [`GLOWS`].

use super::{Floats, Lanes};

/// Marks a texel that light and fog leave alone.
pub const GLOWS: u32 = 1 << 31;
/// A texel's opacity bits, all set.
pub const OPAQUE: u32 = 0x7f << 24;

const RED_AND_BLUE: u32 = 0x00ff_00ff;

/// What light multiplies a texel by, and the fog that is then added.
///
/// Each channel of light has 16 bits, with `0x8000` as one.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Shade<T = u32> {
    pub red_blue: T,
    pub green: T,
    pub fog: T,
}

impl Shade {
    pub const PLAIN: Self = Self { red_blue: 0x8000_8000, green: 0x8000, fog: 0 };

    pub fn new(light: [f32; 3], fog: u32) -> Self {
        let [red, green, blue] = light.map(|channel| u32::from((channel * 32768.0 + 0.5) as u16));
        Self { red_blue: red << 16 | blue, green, fog }
    }

    #[inline(always)]
    pub fn splat<V: Lanes>(self) -> Shade<V> {
        let Self { red_blue, green, fog } = self;
        Shade { red_blue: V::splat(red_blue), green: V::splat(green), fog: V::splat(fog) }
    }
}

impl<V: Lanes> Shade<V> {
    #[inline(always)]
    pub fn apply(self, texels: V) -> V {
        let lit = self.apply_to_all(texels);
        if !texels.may_be_negative() {
            return lit;
        }
        texels.if_less(V::splat(0), texels & V::splat(0xff_ffff), lit)
    }

    /// For texels of which none glows.
    #[inline(always)]
    pub fn apply_to_all(self, texels: V) -> V {
        // Each channel is the high byte of a half. What is under it is less than one step.
        let red_blue = (texels << 8).mul_high16(self.red_blue);
        let green = texels.mul_high16(self.green);
        let red_blue = red_blue.saturating_add16(red_blue).shr16(8);
        let green = green.saturating_add16(green) & V::splat(0xff00);
        (red_blue | green).saturating_add8(self.fog)
    }
}

/// Light that changes evenly from one column to the next. Its channels are a [`Shade`]'s.
#[derive(Clone, Copy)]
pub struct Ramp<V> {
    light: (V, V),
    step: (V, V),
}

impl<V: Lanes> Ramp<V> {
    /// From `left` to `right`, in steps that are each `share` 65,536ths of the way.
    #[inline(always)]
    pub fn new(left: (V, V), right: (V, V), share: u16) -> Self {
        // The margin keeps the steps' rounding from taking it below zero.
        let (share, margin) = (V::splat(u32::from(share) * 0x1_0001), V::splat(0x50));
        Self {
            light: (left.0.add16(margin.in_both_halves()), left.1.add16(margin)),
            step: (
                right.0.mul_high16(share).sub16(left.0.mul_high16(share)),
                right.1.mul_high16(share).sub16(left.1.mul_high16(share)),
            ),
        }
    }

    #[inline(always)]
    pub fn double_steps(&mut self) {
        self.step = (self.step.0.add16(self.step.0), self.step.1.add16(self.step.1));
    }

    #[inline(always)]
    pub fn skip(&mut self, steps: usize) {
        let steps = V::splat(steps as u32 * 0x1_0001);
        self.light.0 = self.light.0.add16(self.step.0.mul_low16(steps));
        self.light.1 = self.light.1.add16(self.step.1.mul_low16(steps));
    }

    #[inline(always)]
    pub fn shade(&self, fog: V) -> Shade<V> {
        Shade { red_blue: self.light.0, green: self.light.1, fog }
    }

    /// The shade here. It then takes a step.
    #[inline(always)]
    pub fn next(&mut self, fog: V) -> Shade<V> {
        let shade = self.shade(fog);
        self.light = (self.light.0.add16(self.step.0), self.light.1.add16(self.step.1));
        shade
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Fog {
    pub color: u32,
    /// One over the depth at which it has taken half of the light.
    density: f32,
}

impl Fog {
    pub fn new(color: [f32; 3], distance: f32) -> Self {
        let [red, green, blue] = color.map(|channel| (channel * 255.0) as u8);
        Self { color: u32::from_be_bytes([0, red, green, blue]), density: 1.0 / distance }
    }

    /// The share of light that it lets through from `depth`.
    pub fn clearness(self, depth: f32) -> f32 {
        let far = depth * self.density;
        1.0 / (1.0 + far * far)
    }

    pub fn shade(self, light: [f32; 3], depth: f32) -> Shade {
        let clearness = self.clearness(depth);
        let added = self.color.to_be_bytes().map(|it| (f32::from(it) * (1.0 - clearness)) as u8);
        Shade::new(light.map(|channel| channel * clearness), u32::from_be_bytes(added))
    }

    /// [`Self::clearness`] in both 16-bit halves, and the colour that the fog adds.
    #[inline(always)]
    pub fn at<V: Lanes>(self, depth: Floats<V>) -> (V, V) {
        let far = depth * self.density;
        let clearness = (Floats::splat(65535.0) / (far * far + 1.0)).truncate().in_both_halves();
        let (thickness, (red_blue, green)) =
            (V::splat(!0) - clearness, split(V::splat(self.color)));
        (clearness, red_blue.mul_high16(thickness) | (green.mul_high16(thickness) << 8))
    }
}

/// `weight` 128ths of `colors`.
#[inline(always)]
pub fn scale<V: Lanes>(colors: V, weight: V) -> V {
    let ((red_blue, green), weight) = (split(colors), weight.in_both_halves());
    join((red_blue.mul_low16(weight), green.mul_low16(weight)))
}

/// The colours of [`split`] channels that are 128 times too large.
#[inline(always)]
pub fn join<V: Lanes>((red_blue, green): (V, V)) -> V {
    red_blue.shr16(7) | ((green << 1) & V::splat(0xff00))
}

/// A texel's opacity as a weight for [`mix`].
#[inline(always)]
pub fn opacity<V: Lanes>(texels: V) -> V {
    let opacity = (texels & V::splat(OPAQUE)) >> 24;
    opacity + (opacity >> 6)
}

/// Colours that are `weight` 128ths of the way from `under` to `over`.
#[inline(always)]
pub fn mix<V: Lanes>(under: V, over: V, weight: V) -> V {
    join(mix_channels(split(under), split(over), weight))
}

/// Red with blue, and green, in halves of their own.
#[inline(always)]
pub fn split<V: Lanes>(colors: V) -> (V, V) {
    (colors & V::splat(RED_AND_BLUE), (colors >> 8) & V::splat(0xff))
}

/// Like [`mix`] on [`split`] colours, but 128 times too large: nothing is rounded away.
#[inline(always)]
pub fn mix_channels<V: Lanes>(under: (V, V), over: (V, V), weight: V) -> (V, V) {
    let weight = weight.in_both_halves();
    (
        (under.0 << 7).add16(over.0.sub16(under.0).mul_low16(weight)),
        (under.1 << 7).add16(over.1.sub16(under.1).mul_low16(weight)),
    )
}
