//! Which of its frames each texture shows.

use karakale_content::{Content, Id, Texture};
use karakale_sim::{TICK_SECONDS, World};
use tilecast_core::Clip;

/// While the exit will not work, a texture gives way to the one with this after its name.
const SHUT: &str = "_shut";

pub(super) fn shut_twin(content: &Content, texture: Id<Texture>) -> Option<Id<Texture>> {
    let textures = &content.art.textures;
    textures.find(&format!("{}{SHUT}", textures.name(texture)))
}

/// The frames of one texture, which lie one after another in the store.
#[derive(Clone, Copy)]
pub struct Sequence {
    pub first: u32,
    pub frames: u32,
    /// Its mean colour, as `0xRRGGBB`.
    pub color: u32,
}

impl Sequence {
    /// For a texture that has not been decoded. It would show the store's first.
    pub const UNUSED: Self = Self { first: 0, frames: 1, color: 0 };
}

#[derive(Clone)]
pub struct Frames {
    /// Each of these is by texture.
    pub sequences: Vec<Sequence>,
    shown: Vec<u32>,
    /// The textures that do not always show their first frame, each with its shut twin.
    changing: Vec<(Id<Texture>, Option<Id<Texture>>)>,
}

impl Frames {
    pub fn new(content: &Content, sequences: Vec<Sequence>) -> Self {
        let textures = &content.art.textures;
        let with_twin = |(id, _)| (id, shut_twin(content, id));
        let mut changing: Vec<_> = textures.iter().map(with_twin).collect();
        changing.retain(|(id, twin)| twin.is_some() || sequences[id.index()].frames > 1);
        Self { shown: sequences.iter().map(|it| it.first).collect(), sequences, changing }
    }

    pub fn animate(&mut self, world: &World, alpha: f32) {
        let seconds = (world.scene().progress().ticks as f32 + alpha) * TICK_SECONDS;
        let is_shut = !crate::exit_is_open(world);
        for &(id, twin) in &self.changing {
            let shown = twin.filter(|_| is_shut).unwrap_or(id);
            let Sequence { first, frames, .. } = self.sequences[shown.index()];
            let frames_per_second = world.content().art.textures[shown].frames_per_second;
            let clip = Clip { frames, frames_per_second: frames_per_second.unwrap_or(0.0) };
            self.shown[id.index()] = first + clip.looped(seconds);
        }
    }

    /// Its place in the store, counted in frames.
    #[inline]
    pub fn shown(&self, texture: Id<Texture>) -> u32 {
        self.shown[texture.index()]
    }
}
