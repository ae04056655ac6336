//! Where a grate's picture is solid. The build script uses this file too, for the built-in textures.

use std::fmt;

use tilecast_picture::Png;

/// Samples across and down.
const SIDE: usize = 64;

/// A row of bits for each row of samples, from the top. The highest bit is the picture's left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GrateMask([u64; SIDE]);

impl GrateMask {
    /// For a picture with no holes.
    pub const SOLID: Self = Self([u64::MAX; SIDE]);

    /// Where the mask of a texture is kept among the content's files. It is text, so that servers,
    /// saves and replays, which carry no pictures, have it.
    pub(crate) fn path_for(texture_path: &str) -> Option<String> {
        let name = texture_path.strip_prefix("textures/")?.strip_suffix(".png")?;
        Some(format!("masks/grates/{name}.txt"))
    }

    /// `None` if the file is no picture with holes.
    pub(crate) fn of_picture(file: &[u8]) -> Option<Self> {
        let mut png = Png::open(file, u32::MAX).ok().filter(Png::has_alpha)?;
        let ([width, height], pixels) = (png.size, png.read_rgba().ok()?);
        let middle = |sample: usize, size: usize| (2 * sample + 1) * size / (2 * SIDE);
        let mask = Self(std::array::from_fn(|row| {
            let line = &pixels[middle(row, height) * width..];
            let is_solid = |column| line[middle(column, width)][3] >= 128;
            (0..SIDE).fold(0, |bits, column| bits << 1 | u64::from(is_solid(column)))
        }));
        (mask != Self::SOLID).then_some(mask)
    }

    /// Reads what `Display` writes.
    pub(crate) fn parse(text: &[u8]) -> Option<Self> {
        let lines = str::from_utf8(text).ok()?.lines();
        let rows: Option<Vec<_>> = lines.map(|line| u64::from_str_radix(line, 16).ok()).collect();
        rows?.try_into().ok().map(Self)
    }

    /// `across` runs from 0 at the picture's left to 1. The picture repeats with each cell of
    /// `height`, which is measured from the grate's foot.
    #[inline]
    pub fn is_solid(&self, across: f32, height: f32) -> bool {
        let row = SIDE - 1 - (height * SIDE as f32) as usize % SIDE;
        let column = ((across * SIDE as f32) as usize).min(SIDE - 1);
        self.0[row] << column >> (SIDE - 1) == 1
    }
}

impl fmt::Display for GrateMask {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.iter().try_for_each(|row| writeln!(f, "{row:016x}"))
    }
}
