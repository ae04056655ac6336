//! Lays clips out as sheets, in the smallest frame that holds them all.

use rayon::prelude::*;
use serde_json::{Map, Value, json};

use crate::model::{Area, Cel};
use crate::{Asset, Image};

/// A sheet with eight sides is most of the bytes, and a single picture is looked at longest.
const COLORS_FOR_SIDES: usize = 56;
/// Where pixels are finer than this many to a cell, the eye blends them and fewer colours do.
const FINE_RESOLUTION: f32 = 190.0;
const COLORS_FOR_FINE_SIDES: usize = 32;
const COLORS_FOR_MOTION: usize = 72;
const COLORS_FOR_STILL: usize = 192;

/// The point of the frame by which the game places a sprite.
#[derive(Clone, Copy)]
pub enum Anchor {
    Bottom,
    Top,
    Centre,
}

pub struct Clip {
    pub name: &'static str,
    pub sides: usize,
    pub fps: u32,
    pub glow: bool,
    /// Side after side.
    pub cels: Vec<Cel>,
}

impl Clip {
    /// A clip with one side, from a function that draws each frame.
    pub fn new(name: &'static str, frames: usize, draw: impl Fn(usize) -> Cel + Sync) -> Self {
        let cels = (0..frames).into_par_iter().map(&draw).collect();
        Self { name, sides: 1, fps: 10, glow: false, cels }
    }

    pub fn at_fps(self, fps: u32) -> Self {
        Self { fps, ..self }
    }

    pub fn glowing(self) -> Self {
        Self { glow: true, ..self }
    }

    pub fn frames(&self) -> usize {
        self.cels.len() / self.sides
    }

    fn colors(&self, resolution: f32) -> usize {
        match (self.sides, self.frames()) {
            (1, 1 | 2) => COLORS_FOR_STILL,
            (1, _) => COLORS_FOR_MOTION,
            _ if resolution > FINE_RESOLUTION => COLORS_FOR_FINE_SIDES,
            _ => COLORS_FOR_SIDES,
        }
    }

    fn sheet(&self, frame: Area) -> Image {
        let (width, height, frames) = (frame.width(), frame.height(), self.frames());
        let mut sheet = Image::new(width * frames, height * self.sides);
        for (index, cel) in self.cels.iter().enumerate() {
            sheet.paste(&cel.image(frame), index % frames * width, index / frames * height);
        }
        sheet
    }
}

pub struct Sprite {
    pub anchor: Anchor,
    /// Pixels to a cell or, for a weapon in hand, to the height of the screen.
    pub resolution: f32,
    /// The height of the thing drawn, in pixels.
    pub stands: f32,
    pub clips: Vec<Clip>,
}

impl Sprite {
    /// Stands as tall as its first picture.
    pub fn new(anchor: Anchor, resolution: f32, clips: Vec<Clip>) -> Self {
        Self { anchor, resolution, stands: clips[0].cels[0].area.height() as f32, clips }
    }

    /// Has a clear pixel all round, but for the edge that it is placed by.
    pub fn frame(&self) -> Area {
        let cels = self.clips.iter().flat_map(|clip| &clip.cels);
        let drawn = cels.map(|cel| cel.area).fold(Area::default(), Area::union);
        let (across, up) = (drawn.right.max(-drawn.left) + 1, drawn.top.max(-drawn.bottom) + 1);
        let (bottom, top) = match self.anchor {
            Anchor::Bottom => (0, up),
            Anchor::Top => (-up, 0),
            Anchor::Centre => (-up, up),
        };
        let frame = Area { left: -across, right: across, bottom, top };
        assert_eq!(frame.union(drawn), frame, "a picture goes through the floor or ceiling");
        frame
    }

    /// What `sprite.json` and a mask both hold, with `describe` giving each clip's entry.
    pub fn description(&self, describe: impl Fn(&Clip) -> Option<Value>) -> String {
        let size = |pixels: f32| (f64::from(pixels / self.resolution) * 1e4).round() / 1e4;
        let frame = self.frame();
        let clips: Map<_, _> = self
            .clips
            .iter()
            .filter_map(|clip| Some((clip.name.to_owned(), describe(clip)?)))
            .collect();
        let description = json!({
            "version": 1,
            "width": size(frame.width() as f32),
            "height": size(frame.height() as f32),
            "stands": size(self.stands),
            "clips": clips,
        });
        format!("{description:#}\n")
    }

    pub fn assets(&self, name: &str) -> Vec<Asset> {
        let frame = self.frame();
        let sheet = |clip: &Clip| {
            Asset::picture(
                format!("sprites/{name}/{}.png", clip.name),
                &clip.sheet(frame),
                clip.colors(self.resolution),
            )
        };
        let description = self.description(|clip| {
            let Clip { sides, fps, glow, .. } = clip;
            Some(json!({"frames": clip.frames(), "sides": sides, "fps": fps, "glow": glow}))
        });
        let mut assets: Vec<_> = self.clips.iter().map(sheet).collect();
        assets.push(Asset::new(format!("sprites/{name}/sprite.json"), description));
        assets
    }
}

/// Pictures that stand on the floor, side by side.
pub fn lineup(cels: &[Cel]) -> Image {
    let top = cels.iter().map(|cel| cel.area.top).max().unwrap_or(0);
    let mut sheet = Image::new(cels.iter().map(|cel| cel.area.width() + 1).sum(), top as usize);
    let mut left = 0;
    for cel in cels {
        sheet.paste(&cel.image(Area { bottom: 0, top, ..cel.area }), left, 0);
        left += cel.area.width() + 1;
    }
    sheet
}

/// Lifts a picture whose near side would reach below the floor.
pub fn grounded(cel: Cel) -> Cel {
    let lift = (-cel.area.bottom).max(0);
    cel.moved(0, lift)
}
