//! The pictures and the font: built in, or from a folder in the usual pack layout.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use glam::{UVec2, uvec2};
use zappy_protocol::rules::MAX_LEVEL;
use zappy_state::Animation;

use super::files::{Overlay, built_in, built_without};
use super::{Cutout, Image, Pictures};

/// Larger frames are scaled down to this many pixels a side.
const FRAME_SIDE: u32 = 160;
/// A sheet of levels has a row for each but the first.
const LEVEL_ROWS: u32 = MAX_LEVEL as u32 - 1;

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
    /// For each clip and each column of its sheet, if it has one: what each level from 2 adds.
    pub levels: Vec<Vec<Vec<Cutout>>>,
    pub pictures: Pictures,
    pub font: Option<Vec<u8>>,
}

impl Pack {
    /// Each clip and picture comes from `folder` if it is there, and is otherwise the built-in one.
    pub fn load(folder: Option<&Path>) -> Result<Self> {
        let mut overlay = folder.map(Overlay::open).transpose()?.unwrap_or_default();
        let font = overlay.read("font.ttf", |bytes| {
            ab_glyph::FontRef::try_from_slice(bytes).ok().context("it is not a TrueType font")?;
            Ok(bytes.to_vec())
        })?;
        let clips = Animation::ALL.into_iter().map(|animation| read_clip(&mut overlay, animation));
        let (clips, levels) = clips.collect::<Result<_>>()?;
        let pictures = Pictures::load(&mut overlay)?;
        if let Some(folder) = folder.map(Path::display) {
            ensure!(
                overlay.used,
                "{folder} holds neither font.ttf nor a picture such as walk/1.png"
            );
        }
        Ok(Self { clips, levels, pictures, font })
    }

    /// The built-in pictures, with a creature that is always this one frame.
    pub fn of_one_frame(frame: Image) -> Result<Self> {
        let (clips, levels) =
            Animation::ALL.map(|_| (vec![frame.clone()], Vec::new())).into_iter().unzip();
        Ok(Self { clips, levels, pictures: Pictures::load(&mut Overlay::default())?, font: None })
    }
}

/// Its frames and its levels. Our levels go only with our frames, which they were made to fit.
fn read_clip(
    overlay: &mut Overlay,
    animation: Animation,
) -> Result<(Vec<Image>, Vec<Vec<Cutout>>)> {
    let (folder, max_frames) = layout(animation);
    let names = (1..=max_frames).map(|number| format!("{folder}/{number}.png"));
    let sheet = format!("{folder}/levels.png");
    let own = names.clone().filter_map(|name| overlay.read(&name, decode_frame).transpose());
    let mut frames: Vec<Image> = own.collect::<Result<_>>()?;
    let mut levels = overlay.read(&sheet, decode_levels)?;
    if frames.is_empty() {
        let files = names.filter_map(|name| built_in(&name));
        frames = files.map(decode_frame).collect::<Result<_>>()?;
        ensure!(!frames.is_empty(), built_without(folder));
        if levels.is_none() {
            levels = built_in(&sheet).map(decode_levels).transpose()?;
        }
    }
    Ok((frames, levels.unwrap_or_default()))
}

fn decode_frame(file: &[u8]) -> Result<Image> {
    Ok(Image::from_png(file)?.fitted(FRAME_SIDE))
}

fn decode_levels(file: &[u8]) -> Result<Vec<Vec<Cutout>>> {
    let sheet = Image::from_png(file)?;
    let (Image { width, height, .. }, side) = (&sheet, sheet.height / LEVEL_ROWS);
    ensure!(
        height.is_multiple_of(LEVEL_ROWS) && width.is_multiple_of(side),
        "it is {width}x{height}, which is not {LEVEL_ROWS} rows of square frames"
    );
    let cell = |x, y| sheet.cutout(uvec2(x, y) * side, UVec2::splat(side));
    Ok((0..width / side).map(|x| (0..LEVEL_ROWS).map(|y| cell(x, y)).collect()).collect())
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
    fn any_picture_can_be_replaced_and_a_new_creature_does_not_wear_our_levels() {
        let names = [
            "marks/glow.png",
            "Resources/Food.png",
            "emblems/circle.png",
            "digits/1.png",
            "scenery/tree.png",
            "scenery/cliff.png",
            "ground/verge.png",
            "ground/tiles.png",
            "sky/backdrop.png",
            "walk/1.png",
        ];
        let mut files = names.map(|name| (name, frame(77))).to_vec();
        let sheet = Image::from_fn(20, 70, |x, y| [255 * u8::from((x, y) == (13, 24)); 4]);
        files.push(("eat/levels.png", sheet.to_png().unwrap()));
        let Pack { pictures: all, levels, .. } = pack_with(&files).unwrap();
        let firsts = [all.shapes, all.resources, all.emblems, all.digits, all.props];
        let singles = [&all.cliff, &all.verge, &all.ground, &all.backdrop];
        for image in firsts.iter().map(|list| &list[0]).chain(singles) {
            assert_eq!(image.pixel(0, image.height - 1), [77, 0, 0, 255]);
        }
        let [walk, idle, eat] =
            [Animation::Walk, Animation::Idle, Animation::Eat].map(|clip| &levels[clip as usize]);
        assert_eq!([walk.len(), idle.len(), eat.len()], [0, 20, 2]);
        assert_eq!(eat[1][2].corner, uvec2(3, 4));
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
        for (name, bytes, cause) in [
            ("walk/3.png", b"oops".to_vec(), "3.png"),
            ("resources/sibur.png", frame(1)[..60].to_vec(), "sibur.png"),
            ("spawn/levels.png", frame(1), "levels.png: it is 300x150, which is not 7 rows"),
            ("font.ttf", b"oops".to_vec(), "TrueType"),
            ("x", Vec::new(), "holds neither"),
        ] {
            let error = pack_with(&[(name, bytes)]).err().unwrap();
            assert!(format!("{error:#}").contains(cause), "{error:#}");
        }
    }
}
