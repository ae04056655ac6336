//! Lighting and blending of pixels.
//!
//! A pixel is `0x00RRGGBB`. A texel adds seven bits of opacity above that, and then [`GLOWS`].

use super::Lanes;

/// Marks a texel that light and fog leave alone.
pub const GLOWS: u32 = 1 << 31;
/// A texel's opacity bits, all set.
pub const OPAQUE: u32 = 0x7f << 24;

const RED_AND_BLUE: u32 = 0x00ff_00ff;

/// What light multiplies a texel by, and the fog that is then added.
///
/// Each channel of light is the low byte of a half, with 128 as one. Finer light would move a pixel
/// by two steps at most, and need a multiplication that WebAssembly lacks.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Shade<T = u32> {
    pub red_blue: T,
    pub green: T,
    pub fog: T,
}

impl Shade {
    pub const PLAIN: Self = Self { red_blue: 0x0080_0080, green: 0x80, fog: 0 };

    pub fn new(light: [f32; 3], fog: u32) -> Self {
        let [red, green, blue] = light.map(|channel| u32::from((channel * 128.0 + 0.5) as u8));
        Self { red_blue: red << 16 | blue, green, fog }
    }

    #[inline(always)]
    pub(super) fn splat<V: Lanes>(self) -> Shade<V> {
        let Self { red_blue, green, fog } = self;
        Shade { red_blue: V::splat(red_blue), green: V::splat(green), fog: V::splat(fog) }
    }
}

impl<V: Lanes> Shade<V> {
    /// Turns white into `colors`.
    #[inline(always)]
    pub fn tinting(colors: V) -> Self {
        let ((red_blue, green), one) = (split(colors), V::splat(0x0001_0001));
        Self {
            red_blue: red_blue.add16(one).shr16(1),
            green: green.add16(one).shr16(1),
            fog: V::splat(0),
        }
    }

    #[inline(always)]
    pub(super) fn apply(self, texels: V) -> V {
        let red_blue = (texels & V::splat(RED_AND_BLUE)).mul_low16(self.red_blue);
        let green = texels.shr16(8).mul_low16(self.green);
        let red_blue = red_blue.saturating_add16(red_blue).shr16(8);
        let green = green.saturating_add16(green) & V::splat(0xff00);
        let lit = (red_blue | green).saturating_add8(self.fog);
        if !texels.may_be_negative() {
            return lit;
        }
        texels.if_less(V::splat(0), texels & V::splat(0xff_ffff), lit)
    }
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
    let (red_blue, green) = mix_channels(split(under), split(over), weight);
    (red_blue.shr16(7)) | ((green << 1) & V::splat(0xff00))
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
