//! The creature's clips and the font: built in, or from a folder in the usual pack layout.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use include_dir::{Dir, include_dir};
use zappy_state::Animation;

use super::Image;

static BUILT_IN: Dir = include_dir!("$CARGO_MANIFEST_DIR/../assets");
const MAX_FILE_BYTES: u64 = 64 << 20;
/// Frames are scaled to this many pixels a side.
pub const FRAME_SIDE: u32 = 128;

/// A clip's folder, and the highest frame number that is read.
fn layout(animation: Animation) -> (&'static str, u32) {
    match animation {
        Animation::Spawn => ("spawn", 16),
        Animation::Death => ("fall_crouch", 35),
        Animation::RitualEnd => ("incantation_end", 145),
        Animation::Ritual => ("incantation_start", 87),
        Animation::Broadcast => ("scream", 73),
        Animation::Eject => ("push", 46),
        Animation::Eat => ("eat", 125),
        Animation::Drop => ("sit_anim", 28),
        Animation::Fork => ("give birth", 194),
        Animation::Walk => ("walk", 30),
        Animation::Idle => ("iddle", 120),
        Animation::Sit => ("iddle_sit", 120),
        Animation::Egg => ("egg", 21),
    }
}

pub struct Pack {
    /// In the order of [`Animation::ALL`]. None is empty.
    pub clips: Vec<Vec<Image>>,
    pub font: Option<Vec<u8>>,
}

impl Pack {
    /// Each clip comes from `folder` if it is there, and is otherwise the built-in one.
    pub fn load(folder: Option<&Path>) -> Result<Self> {
        let entries = folder.map(list).transpose()?.unwrap_or_default();
        let font = entries.get("font.ttf").map(|path| read_font(path)).transpose()?;
        let (mut clips, mut replaced) = (Vec::new(), font.is_some());
        for (name, max_frames) in Animation::ALL.map(layout) {
            let own = entries.get(name).or(entries.get(&format!("{name}?")));
            let frames = own.map(|own| read_clip(own, max_frames)).transpose()?.unwrap_or_default();
            replaced |= !frames.is_empty();
            clips.push(if frames.is_empty() { built_in_clip(name, max_frames)? } else { frames });
        }
        if let Some(folder) = folder {
            let folder = folder.display();
            ensure!(replaced, "{folder} holds neither font.ttf nor a frame such as walk/1.png");
        }
        Ok(Self { clips, font })
    }
}

/// A folder's entries by their names in lower case.
fn list(folder: &Path) -> Result<BTreeMap<String, PathBuf>> {
    let entries = fs::read_dir(folder).and_then(|entries| {
        let named = |entry: fs::DirEntry| {
            (entry.file_name().to_string_lossy().trim().to_lowercase(), entry.path())
        };
        entries.map(|entry| entry.map(named)).collect()
    });
    entries.with_context(|| format!("cannot read the folder {}", folder.display()))
}

fn read<T>(path: &Path, decode: impl FnOnce(Vec<u8>) -> Result<T>) -> Result<T> {
    let attempt = || {
        let mut bytes = Vec::new();
        let length = File::open(path)?.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)?;
        ensure!(length as u64 <= MAX_FILE_BYTES, "it is larger than 64 MB");
        decode(bytes)
    };
    attempt().with_context(|| format!("cannot read {}", path.display()))
}

fn read_font(path: &Path) -> Result<Vec<u8>> {
    read(path, |bytes| {
        ab_glyph::FontRef::try_from_slice(&bytes).ok().context("it is not a TrueType font")?;
        Ok(bytes)
    })
}

fn read_clip(folder: &Path, max_frames: u32) -> Result<Vec<Image>> {
    let files = list(folder)?;
    let paths = (1..=max_frames).filter_map(|number| files.get(&format!("{number}.png")));
    paths.map(|path| read(path, |file| Ok(Image::from_png(&file)?.fitted(FRAME_SIDE)))).collect()
}

fn built_in_clip(name: &str, max_frames: u32) -> Result<Vec<Image>> {
    let files =
        (1..=max_frames).filter_map(|number| BUILT_IN.get_file(format!("{name}/{number}.png")));
    let frames = files.map(|file| Ok(Image::from_png(file.contents())?.fitted(FRAME_SIDE)));
    let frames: Vec<Image> = frames.collect::<Result<_>>()?;
    ensure!(!frames.is_empty(), "this program was built without the clip {name}");
    Ok(frames)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn pack_with(files: &[(&str, Vec<u8>)]) -> Result<Pack> {
        let folder = tempfile::tempdir()?;
        for (name, bytes) in files {
            tilecast_platform::settings::write_atomically(&folder.path().join(name), bytes)?;
        }
        Pack::load(Some(folder.path()))
    }

    fn frame(red: u8) -> Vec<u8> {
        Image::from_fn(300, 150, |_, _| [red, 0, 0, 255]).to_png().unwrap()
    }

    #[test]
    fn a_pack_skips_gaps_stops_at_the_maximum_and_keeps_the_other_clips() {
        let files = ["Spawn/1.png", "Spawn/4.PNG", "Spawn/16.png", "Spawn/17.png"];
        let files: Vec<_> = files.into_iter().zip([10, 20, 30, 40].map(frame)).collect();
        let pack = pack_with(&files).unwrap();
        let spawn = &pack.clips[Animation::Spawn as usize];
        assert_eq!(
            spawn.iter().map(|frame| frame.pixel(64, 100)[0]).collect::<Vec<_>>(),
            [10, 20, 30]
        );
        assert_eq!(spawn[0].pixel(64, 30), [0; 4], "a wide frame keeps its shape");
        assert!(pack.clips[1..] == Pack::load(None).unwrap().clips[1..]);
    }

    #[test]
    #[cfg(unix)]
    fn the_broadcast_folder_may_end_in_a_question_mark() {
        for name in ["scream/2.png", "scream?/2.png"] {
            let pack = pack_with(&[(name, frame(1))]).unwrap();
            assert_eq!(pack.clips[Animation::Broadcast as usize].len(), 1);
        }
    }

    #[test]
    fn a_broken_file_or_a_wrong_folder_is_named() {
        for (name, cause) in
            [("walk/3.png", "3.png"), ("font.ttf", "TrueType"), ("x", "holds neither")]
        {
            let error = pack_with(&[(name, b"oops".to_vec())]).err().unwrap();
            assert!(format!("{error:#}").contains(cause), "{error:#}");
        }
    }
}
