//! Music: scores, played on modelled instruments in a hall, and kept as Ogg Vorbis loops.

mod instruments;
mod pieces;
mod score;
mod stage;

use self::pieces::{PIECES, Piece};
use crate::recipe::KARAKALE;
use crate::{Asset, Recipe, vorbis};

/// From -0.2 to 1. It sets the size of the files.
const QUALITY: f32 = 0.3;

pub fn recipes() -> Vec<Recipe> {
    let recipe = |(name, make): Piece| {
        Recipe::new(KARAKALE, format!("music/{name}"), move || {
            let file = vorbis::encode(&make(), QUALITY);
            vec![Asset::new(format!("music/{name}.ogg"), file)]
        })
    };
    PIECES.map(recipe).into()
}

#[cfg(test)]
mod tests {
    use super::stage::{POWER, power};
    use super::*;
    use crate::sounds::master::FILE_RATE;
    use crate::sounds::track::Track;

    fn samples(seconds: f32) -> usize {
        (seconds * FILE_RATE as f32) as usize
    }

    fn committed(name: &str) -> Vec<u8> {
        let forge = env!("CARGO_MANIFEST_DIR");
        std::fs::read(format!("{forge}/../{KARAKALE}/music/{name}.ogg")).unwrap()
    }

    #[test]
    fn the_files_are_level_and_loop_without_a_seam() {
        for (name, _) in PIECES {
            for wave in vorbis::decode(&committed(name)).unwrap().1 {
                assert!((samples(55.0)..samples(70.0)).contains(&wave.len()), "{name}'s length");
                assert!((power(&wave) - POWER).abs() < 1.5, "{name} is at {} dB", power(&wave));
                assert!(Track(wave.clone()).peak() < 0.9, "{name} is near to clipping");
                let offset = wave.iter().sum::<f32>() / wave.len() as f32;
                assert!(offset.abs() < 0.001, "{name} is off centre by {offset}");

                // A click is a sharper bend in the wave than any near it.
                let near = samples(0.1);
                let (end, start) = (&wave[wave.len() - near..], &wave[..near]);
                let bend = |wave: &[f32]| {
                    Track(wave.windows(3).map(|s| s[0] - 2.0 * s[1] + s[2]).collect()).peak()
                };
                let seam = bend(&[&end[near - 2..], &start[..2]].concat());
                assert!(seam < bend(end).max(bend(start)), "{name} clicks by {seam}");
                assert!(power(end) > POWER - 15.0, "{name} ends in a gap, at {} dB", power(end));
            }
        }
    }

    #[test]
    fn the_files_are_small() {
        let bytes: usize = PIECES.iter().map(|(name, _)| committed(name).len()).sum();
        assert!(bytes < 1_620_000, "{bytes} bytes");
    }
}
