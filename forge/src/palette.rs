//! Indexed PNGs, a third of the size of full-colour ones.
//!
//! Opaque, glowing and translucent pixels are quantised apart and share the palette out between
//! them, because the quantiser would take alpha 254 and 255 for the same thing.

use crate::image::{CLEAR, GLOW, Image, OPAQUE, Pixel};

/// The least and greatest alpha of each kind of pixel.
const KINDS: [(u8, u8); 3] = [(CLEAR + 1, GLOW - 1), (GLOW, GLOW), (OPAQUE, OPAQUE)];
const FEWEST_COLORS: usize = 2;

/// Encodes with at most `colors` colours (8 to 256).
pub fn indexed_png(image: &Image, colors: usize) -> Vec<u8> {
    assert!((8..=256).contains(&colors), "a palette has 8 to 256 colours");
    let members = KINDS.map(|(least, most)| -> Vec<Pixel> {
        image.pixels.iter().copied().filter(|pixel| (least..=most).contains(&pixel[3])).collect()
    });
    // Sharing by square root leaves a few bright accents enough colours of their own.
    let weights = members.each_ref().map(|pixels| (pixels.len() as f32).sqrt());
    let spare = (colors - 1 - KINDS.len() * FEWEST_COLORS) as f32 / weights.iter().sum::<f32>();

    let mut palette = vec![[0; 4]];
    let mut indices = vec![0; image.pixels.len()];
    for (((least, most), members), weight) in KINDS.into_iter().zip(&members).zip(weights) {
        if members.is_empty() {
            continue;
        }
        let (entries, chosen) = quantize(members, FEWEST_COLORS + (weight * spare) as usize);
        let places = indices.iter_mut().zip(&image.pixels);
        let own = places.filter(|(_, pixel)| (least..=most).contains(&pixel[3]));
        for ((index, _), choice) in own.zip(chosen) {
            *index = palette.len() as u8 + choice;
        }
        palette.extend(entries.iter().map(|&[r, g, b, a]| [r, g, b, a.clamp(least, most)]));
    }

    let rgb: Vec<u8> = palette.iter().flat_map(|&[r, g, b, _]| [r, g, b]).collect();
    let alphas: Vec<u8> =
        palette.iter().map(|entry| entry[3]).take_while(|&a| a < OPAQUE).collect();
    image.encode(&indices, |encoder| {
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_palette(rgb);
        encoder.set_trns(alphas);
        encoder.set_compression(png::Compression::High);
        encoder.set_filter(png::Filter::NoFilter);
    })
}

/// Encodes with the first of `choices` of colours whose error is within `tolerance`, or else with the
/// last. The error is the root mean square over all channels, from 0 to 255.
pub fn leanest_png(image: &Image, choices: &[usize], tolerance: f32) -> Vec<u8> {
    let is_close = |file: &Vec<u8>| {
        let read = Image::from_png(file).expect("it has just been written");
        let pairs = image.pixels.as_flattened().iter().zip(read.pixels.as_flattened());
        let squares: u64 = pairs.map(|(a, b)| u64::from(a.abs_diff(*b)).pow(2)).sum();
        (squares as f32 / (3 * image.pixels.len()) as f32).sqrt() <= tolerance
    };
    let (most, fewer) = choices.split_last().expect("there is a choice");
    let close = fewer.iter().map(|&colors| indexed_png(image, colors)).find(is_close);
    close.unwrap_or_else(|| indexed_png(image, *most))
}

/// A palette for `members`, and an index into it for each of them.
fn quantize(members: &[Pixel], colors: usize) -> (Vec<Pixel>, Vec<u8>) {
    let attempt = || -> Result<_, quantizr::Error> {
        let mut options = quantizr::Options::default();
        options.set_max_colors(colors as i32)?;
        let sample = quantizr::Image::new(members.as_flattened(), members.len(), 1)?;
        let mut result = quantizr::QuantizeResult::quantize(&sample, &options);
        result.set_dithering_level(0.0)?;
        let mut indices = vec![0; members.len()];
        result.remap_image(&sample, &mut indices)?;
        let palette = result.get_palette();
        let entries = palette.entries[..palette.count as usize].iter();
        Ok((entries.map(|color| [color.r, color.g, color.b, color.a]).collect(), indices))
    };
    attempt().expect("the sizes and options are in range")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn special_alphas_stay_exact_and_colours_stay_near() {
        let alphas = [CLEAR, 1, 128, 253, GLOW, OPAQUE];
        let image = Image::from_fn(256, 60, |x, y| [x as u8, y as u8, 90, alphas[y % 6]]);
        let read = Image::from_png(&indexed_png(&image, 256)).unwrap();
        for (before, after) in image.pixels.iter().zip(&read.pixels) {
            match before[3] {
                CLEAR | GLOW | OPAQUE => assert_eq!(after[3], before[3]),
                _ => assert!((1..GLOW).contains(&after[3])),
            }
            assert!(before[3] == CLEAR || before[0].abs_diff(after[0]) < 40);
        }
    }
}
