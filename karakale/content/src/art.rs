//! The pictures and sounds that content can name, and the hit masks. Decoding is left to the game.

use tilecast_core::Clip;

use crate::{GrateMask, Light, Table};

#[derive(Clone, Debug, Default)]
pub struct Art {
    pub textures: Table<Texture>,
    pub skies: Table<Sky>,
    pub sprites: Table<Sprite>,
    pub masks: Table<Mask>,
    pub sounds: Table<Sound>,
    pub music: Table<Music>,
}

/// `textures/NAME.png`: a wall, floor or ceiling.
#[derive(Clone, Debug)]
pub struct Texture {
    pub path: String,
    /// Where the picture has holes, for a grate that is made of it.
    pub holes: Option<Box<GrateMask>>,
    /// From `textures/NAME.json`, if it is animated.
    pub frames_per_second: Option<f32>,
    /// What a floor of it gives.
    pub light: Option<Light>,
}

impl Texture {
    /// How many frames a picture of this width and height holds. They are squares, side by side.
    pub fn frames(&self, (width, height): (u32, u32)) -> u32 {
        let is_row =
            self.frames_per_second.is_some() && width > height && width.is_multiple_of(height);
        if is_row { width / height } else { 1 }
    }
}

/// `skies/NAME.png`: a full turn, from the horizon up.
#[derive(Clone, Debug)]
pub struct Sky {
    pub path: String,
}

/// `sounds/NAME.wav` or, if there is none, `sounds/NAME.ogg`.
#[derive(Clone, Debug)]
pub struct Sound {
    pub path: String,
}

/// `music/NAME.ogg`: a loop.
#[derive(Clone, Debug)]
pub struct Music {
    pub path: String,
}

/// `sprites/NAME/sprite.json`: clips whose frames all have one size.
#[derive(Clone, Debug)]
pub struct Sprite {
    pub width: f32,
    pub height: f32,
    /// How tall the thing in the frame stands.
    pub stands: f32,
    pub clips: Table<SpriteClip>,
}

/// `sprites/NAME/CLIP.png`: one column for each frame and one row for each side.
#[derive(Clone, Debug)]
pub struct SpriteClip {
    pub path: String,
    pub timing: Clip,
    /// 1 or 8. Row `n` is seen from `n` eighths of a turn round the figure, towards its left.
    pub sides: u32,
    /// Drawn at full brightness whatever the light.
    pub glow: bool,
}

/// What a figure is doing, which picks its clip in both picture and mask.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stance {
    Idle,
    Walk,
    Attack,
    Pain,
    Death,
}

impl Stance {
    pub const ALL: [Self; 5] = [Self::Idle, Self::Walk, Self::Attack, Self::Pain, Self::Death];

    pub fn clip_name(self) -> &'static str {
        ["idle", "walk", "attack", "pain", "death"][self as usize]
    }
}

/// `masks/NAME.json`: where shots hit a figure. It is apart from the picture, so that replacing
/// art never changes a game.
#[derive(Clone, Debug)]
pub struct Mask {
    pub width: f32,
    pub height: f32,
    pub stands: f32,
    /// By [`Stance`].
    pub clips: [MaskClip; 5],
}

#[derive(Clone, Debug)]
pub struct MaskClip {
    pub frames: u32,
    pub sides: u32,
    /// At `side * frames + frame`: 32 rows from the top, with the highest bit on the viewer's left.
    pub bits: Vec<[u32; 32]>,
}
