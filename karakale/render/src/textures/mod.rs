//! The game's pictures, decoded into the layouts that the kernels read.

mod backdrop;
mod decoder;
mod frames;
mod image;
mod loading;
mod needs;
mod sheet;
mod skies;

use std::sync::Arc;

use arrayvec::ArrayVec;
use karakale_content::{Content, Files, Id, Level, Sprite, SpriteClip, Texture, WeaponType};
use karakale_sim::World;
use tilecast_core::{Vec2, vec2};

pub use self::backdrop::Backdrop;
use self::frames::{Frames, Sequence};
pub use self::loading::unusable_pictures;
use self::needs::Needs;
pub use self::needs::{Company, pictures_for};
use self::sheet::Sheet;
use self::skies::Skies;
use crate::kernels::sprites::Bitmap;
use crate::kernels::texture::TEXTURE_STRIDE;
use crate::workers::{OneThread, Workers};

pub(crate) const SKY_WIDTH: usize = 4096;
pub(crate) const SKY_HEIGHT: usize = 384;
/// The most mip levels of a sprite.
const SPRITE_LEVELS: usize = 5;

/// The finest mip level whose texels are no smaller than a pixel.
pub(crate) fn mip_level(texels_per_pixel: f32) -> u32 {
    // The float's exponent, rounded up.
    ((texels_per_pixel.to_bits() + 0x7f_ffff) >> 23).saturating_sub(127)
}

#[derive(Debug)]
pub struct PictureError {
    pub path: String,
    pub cause: String,
}

/// One frame of a sprite from one side, without its clear margins.
#[derive(Clone, Debug)]
pub struct Picture {
    levels: ArrayVec<Bitmap, SPRITE_LEVELS>,
    /// Where the bitmap starts in its frame, and the frame's size, in texels.
    pub(crate) corner: Vec2,
    pub(crate) frame: Vec2,
}

impl Picture {
    pub(crate) fn size(&self) -> Vec2 {
        vec2(self.levels[0].width as f32, self.levels[0].height as f32)
    }

    /// The bitmap to draw when a full-size texel is `scale` pixels across, and its own scale.
    pub(crate) fn at_scale(&self, scale: f32) -> (Bitmap, f32) {
        // Small things are cheap to draw and must stay sharp, so they may lose one texel in three.
        let level = (mip_level(1.0 / (1.5 * scale)) as usize).min(self.levels.len() - 1);
        (self.levels[level], scale * (1 << level) as f32)
    }
}

/// A clone shares all but the unpacked sky.
#[derive(Clone)]
pub struct Textures {
    /// The frames of the textures, each followed by its mip levels.
    pub(crate) surfaces: Arc<Vec<u32>>,
    frames: Frames,
    pub(crate) sprites: Arc<Vec<u32>>,
    pub(crate) skies: Skies,
    /// By sprite, then by clip.
    sheets: Vec<Vec<Sheet>>,
    /// What each level's pictures are decoded from. `None` if all have been.
    files: Option<Arc<Files>>,
    /// The level whose pictures were decoded last.
    pub(crate) level: Option<Id<Level>>,
}

impl Textures {
    /// Holds only the pictures of the level that is being drawn, and decodes them for its first
    /// frame. A plain shape stands in for each of the [`unusable_pictures`].
    pub fn by_level(content: &Content, files: Files) -> Self {
        Self { files: Some(files.into()), ..Self::empty(content) }
    }

    /// Decodes every picture now, so that no frame allocates. It takes far more memory.
    ///
    /// # Errors
    /// Every picture that cannot be used.
    pub fn all(content: &Content, files: &Files) -> Result<Self, Vec<PictureError>> {
        let mut textures = Self::empty(content);
        let errors = loading::load(&mut textures, content, files, &Needs::all(content), &OneThread);
        if errors.is_empty() { Ok(textures) } else { Err(errors) }
    }

    fn empty(content: &Content) -> Self {
        let sheets = |sprite: &Sprite| vec![Sheet::default(); sprite.clips.len()];
        Self {
            surfaces: Arc::default(),
            frames: Frames::new(content, vec![Sequence::UNUSED; content.art.textures.len()]),
            sprites: Arc::default(),
            skies: Skies::new(content.art.skies.values().map(|_| None)),
            sheets: content.art.sprites.values().map(sheets).collect(),
            files: None,
            level: None,
        }
    }

    /// Makes sure that it holds the pictures of the world's level. Returns whether any changed.
    pub(crate) fn prepare(&mut self, world: &World, workers: &dyn Workers) -> bool {
        let level = Some(world.scene().setup().level);
        if self.level == level {
            return false;
        }
        self.level = level;
        let Some(files) = self.files.clone() else { return false };
        let content = world.content();
        loading::load(self, content, &files, &Needs::of(content, world.level()), workers);
        true
    }

    /// The memory that the decoded textures and sprites take.
    pub fn bytes(&self) -> usize {
        size_of_val(&self.surfaces[..]) + size_of_val(&self.sprites[..])
    }

    /// Whether both name the same pictures and cut them alike, so that one set does for both.
    pub fn serves_both(one: &Content, other: &Content) -> bool {
        let needs = |content: &Content| {
            let art = &content.art;
            let texture = |(id, it): (_, &Texture)| {
                (it.path.clone(), it.frames_per_second.is_some(), is_grate(content, id))
            };
            let textures: Vec<_> = art.textures.iter().map(texture).collect();
            let skies: Vec<_> = art.skies.values().map(|it| it.path.clone()).collect();
            let mut sheets = Vec::new();
            for (id, sprite) in art.sprites.iter() {
                sheets.extend(sprite.clips.values().map(|clip| {
                    let grid = [clip.timing.frames, clip.sides];
                    (id, clip.path.clone(), grid, clip.glow, levels_and_dye(content, id))
                }));
            }
            (textures, skies, sheets)
        };
        needs(one) == needs(other)
    }

    /// Chooses each texture's frame, for a picture that is `alpha` of the way to the last tick.
    pub(crate) fn animate(&mut self, world: &World, alpha: f32) {
        self.frames.animate(world, alpha);
    }

    /// Of the frame that it shows now.
    #[inline]
    pub(crate) fn first_texel(&self, texture: Id<Texture>) -> u32 {
        self.frames.shown(texture) * TEXTURE_STRIDE
    }

    /// A texture's mean colour, as `0xRRGGBB`.
    pub(crate) fn color(&self, texture: Id<Texture>) -> u32 {
        self.frames.sequences[texture.index()].color
    }

    /// A picture from the sprite's clip of that name, if it has one. `side` counts eighths of a turn.
    pub fn picture(
        &self,
        content: &Content,
        sprite: Id<Sprite>,
        clip: &str,
        moment: Moment,
        side: u32,
    ) -> Option<&Picture> {
        let clips = &content.art.sprites[sprite].clips;
        let id = clips.find(clip)?;
        let SpriteClip { timing, sides, .. } = clips[id];
        let frame = match moment {
            Moment::Looped(seconds) => timing.looped(seconds),
            Moment::Once(seconds) if seconds >= timing.seconds() => return None,
            Moment::Once(seconds) => timing.once(seconds),
            Moment::Phase(phase) => tilecast_core::Clip::frame_at_phase(timing.frames, phase),
        };
        self.sheets[sprite.index()][id.index()]
            .pictures
            .get((side % sides * timing.frames + frame) as usize)
    }
}

/// Only the texture of a grate keeps its holes.
fn is_grate(content: &Content, texture: Id<Texture>) -> bool {
    content.levels.values().flat_map(|level| &level.grates).any(|grate| grate.texture == texture)
}

/// How many mip levels a sprite needs, and whether it takes a player's colour.
fn levels_and_dye(content: &Content, sprite: Id<Sprite>) -> (usize, bool) {
    let quick = [content.config.kick, content.config.bomb].into_iter().flatten();
    let weapons = content.config.weapons.values().map(|weapon| weapon.sprite);
    let in_hand = weapons.chain(quick.map(|it| it.sprite)).any(|it| it == sprite);
    let is_player = sprite == content.config.player.figure.look.sprite;
    (if in_hand { 1 } else { SPRITE_LEVELS }, is_player || unarmed_figure(content) == Some(sprite))
}

/// The players' figure with empty hands, if there is one.
pub(crate) fn unarmed_figure(Content { art, config, .. }: &Content) -> Option<Id<Sprite>> {
    art.sprites.find(&format!("{}_unarmed", art.sprites.name(config.player.figure.look.sprite)))
}

/// A weapon as other players are seen to hold it, if it has such a sprite.
pub(crate) fn held_sprite(
    Content { art, .. }: &Content,
    weapon: &WeaponType,
) -> Option<Id<Sprite>> {
    let in_hand = art.sprites.name(weapon.sprite);
    art.sprites.find(&format!("held_{}", in_hand.strip_prefix("hand_").unwrap_or(in_hand)))
}

/// How far into a clip to look.
#[derive(Clone, Copy, Debug)]
pub enum Moment {
    Looped(f32),
    /// After its last frame there is no picture.
    Once(f32),
    /// From 0 to 1.
    Phase(f32),
}
