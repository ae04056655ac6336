//! Sound effects. Each is a few layers of synthesis and a loudness, which `master` brings it to,
//! since the game plays them all at one gain.

mod body;
mod bosses;
mod castellan;
mod figures;
mod machines;
pub(crate) mod master;
mod matches;
pub(crate) mod parts;
mod specialists;
mod steps;
pub(crate) mod track;
mod weapons;
mod world;

use crate::recipe::KARAKALE;
use crate::{Asset, Recipe, vorbis};
use track::Track;

/// A name, a loudness and how to make it.
type Effect = (&'static str, f32, fn() -> Track);

/// From -0.2 to 1. It sets the size of the files.
const QUALITY: f32 = 0.3;

// Loudnesses, in decibels below full scale, as `master::loudness` measures them.
const HUGE: f32 = -11.0;
const LOUD: f32 = -14.5;
const PLAIN: f32 = -18.0;
const SOFT: f32 = -23.0;
const FAINT: f32 = -28.0;

fn effects() -> impl Iterator<Item = Effect> {
    let fighters = [
        weapons::EFFECTS,
        figures::EFFECTS,
        specialists::EFFECTS,
        bosses::EFFECTS,
        castellan::EFFECTS,
    ];
    let others =
        [steps::EFFECTS, body::EFFECTS, world::EFFECTS, machines::EFFECTS, matches::EFFECTS];
    fighters.into_iter().chain(others).flatten().copied()
}

pub fn recipes() -> Vec<Recipe> {
    let recipe = |(name, loudness, make): Effect| {
        Recipe::new(KARAKALE, format!("sounds/{name}"), move || {
            let samples = master::finish(make(), loudness);
            vec![Asset::new(format!("sounds/{name}.ogg"), vorbis::encode(&[samples], QUALITY))]
        })
    };
    effects().map(recipe).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sounds_neither_clip_nor_click() {
        for (name, loudness, make) in effects() {
            let levels = master::finish(make(), loudness);
            let peak = Track(levels.clone()).peak();
            assert!(peak < 0.95, "{name} peaks at {peak}");
            let offset = levels.iter().sum::<f32>() / levels.len() as f32;
            assert!(offset.abs() < 0.003, "{name} is off centre by {offset}");
            let ending = Track(levels[levels.len() - 20..].to_vec()).peak();
            assert!(levels[0].abs() < 0.002 && ending < 0.002, "{name} starts or stops abruptly");
        }
    }

    #[test]
    fn the_files_are_as_loud_as_stated() {
        for (name, loudness, _) in effects() {
            let path = format!("{}/../{KARAKALE}/sounds/{name}.ogg", env!("CARGO_MANIFEST_DIR"));
            let (_, channels) = vorbis::decode(&std::fs::read(path).unwrap()).unwrap();
            let doubled = channels[0].iter().flat_map(|&level| [level, level]);
            let measured = master::loudness(&Track(doubled.collect()));
            assert!((measured - loudness).abs() < 1.0, "{name} is at {measured} dB");
        }
    }
}
