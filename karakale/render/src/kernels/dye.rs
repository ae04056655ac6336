//! The engine's hue recolouring, done while drawing, so that a colour costs no copy of the figure.

use tilecast_core::hue;

use super::Lanes;

/// In a figure that can be dyed, the lowest bit of blue says which texels take the dye.
const TAKES_DYE: u32 = 1;

/// A pure hue, with each channel from 0 to 256.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Dye {
    red_blue: u32,
    green: u32,
}

impl Dye {
    pub fn new(hue: f32) -> Self {
        let [red, green, blue] = hue::pure(hue).map(|share| (share * 256.0 + 0.5) as u32);
        Self { red_blue: red << 16 | blue, green }
    }

    /// Makes a texel ready for [`Self::apply`].
    pub fn prepare(texel: u32) -> u32 {
        let [_, red, green, blue] = texel.to_be_bytes();
        texel & !TAKES_DYE | u32::from(hue::is_green([red, green, blue]))
    }

    #[inline(always)]
    pub(super) fn apply<V: Lanes>(self, texels: V) -> V {
        let byte = V::splat(0xff);
        let (red, green, blue) = ((texels >> 16) & byte, (texels >> 8) & byte, texels & byte);
        let low = red.if_less(blue, red, blue).in_both_halves();
        let chroma = green.in_both_halves().sub16(low);
        let red_blue = low.add16(chroma.mul_low16(V::splat(self.red_blue)).shr16(8));
        let green = low.add16(chroma.mul_low16(V::splat(self.green)).shr16(8)) & byte;
        let dyed = (texels & V::splat(0xff00_0000)) | red_blue | (green << 8);
        V::splat(0).if_less(texels & V::splat(TAKES_DYE), dyed, texels)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::super::scalar::Scalar;
    use super::*;

    proptest! {
        #[test]
        fn dyeing_is_the_engines_recolouring(texel: u32, hue in 0.0..1.0_f32) {
            let dyed = Dye::new(hue).apply(Scalar::splat(Dye::prepare(texel))).block().0[0];
            let ([opacity, colour @ ..], [kept, dyed @ ..]) =
                (texel.to_be_bytes(), dyed.to_be_bytes());
            prop_assert_eq!(kept, opacity);
            for (dyed, expected) in dyed.into_iter().zip(hue::recolour(colour, hue)) {
                prop_assert!(dyed.abs_diff(expected) <= 2, "{dyed} is not {expected}");
            }
        }
    }
}
