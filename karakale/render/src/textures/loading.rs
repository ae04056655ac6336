//! Loads the textures, a file at a time, on as many threads as are lent.

use std::sync::Mutex;

use karakale_content::limits::{MAX_ANIMATED_FRAMES, MAX_TEXTURE_FRAMES};
use karakale_content::{Content, Id, Sprite, SpriteClip, Texture, png_size};

use super::decoder::{Decoded, Decoder};
use super::frames::{Frames, Sequence};
use super::image::Image;
use super::sheet::Cutter;
use super::skies::{Skies, Waiting};
use super::{Picture, PictureError, Textures, is_grate, levels_and_dye};
use crate::kernels::texture::{TEXTURE_BITS, TEXTURE_STRIDE, store_level};
use crate::kernels::{GLOWS, OPAQUE};
use crate::workers::{Shared, Workers};

/// Words reserved for sprites, so that their store leaves no outgrown copies on the heap.
const SPRITE_ROOM: usize = 1 << 23;

/// What a file is, and where it goes.
enum Purpose<'a> {
    Texture { frames: &'a mut [u32], color: &'a mut u32, has_holes: bool },
    Sky(&'a mut Option<Waiting>),
    Sheet(Id<Sprite>, &'a SpriteClip, &'a mut Vec<Picture>),
}

struct Job<'a> {
    path: &'a str,
    bytes: Option<&'a [u8]>,
    purpose: Purpose<'a>,
    error: Option<PictureError>,
}

pub fn load<'a>(
    content: &Content,
    read: impl Fn(&str) -> Option<&'a [u8]>,
    workers: &dyn Workers,
) -> (Textures, Vec<PictureError>) {
    let art = &content.art;
    let mut sequences = count_frames(content, &read);
    let frames = sequences.last().map_or(0, |last| last.first + last.frames);
    let mut surfaces = vec![0; (frames * TEXTURE_STRIDE) as usize];
    let mut skies: Vec<_> = art.skies.values().map(|_| None).collect();
    let mut pictures: Vec<_> =
        art.sprites.values().map(|sprite| vec![Vec::new(); sprite.clips.len()]).collect();

    let mut jobs = Vec::new();
    let mut add = |path, purpose| jobs.push(Job { path, bytes: read(path), purpose, error: None });
    let mut unclaimed = &mut surfaces[..];
    for ((id, texture), Sequence { frames, color, .. }) in art.textures.iter().zip(&mut sequences) {
        let texels = ..(*frames * TEXTURE_STRIDE) as usize;
        let frames = unclaimed.split_off_mut(texels).expect("there is room for every frame");
        add(&texture.path, Purpose::Texture { frames, color, has_holes: is_grate(content, id) });
    }
    for (sky, place) in art.skies.values().zip(&mut skies) {
        add(&sky.path, Purpose::Sky(place));
    }
    for ((id, sprite), places) in art.sprites.iter().zip(&mut pictures) {
        for (clip, place) in sprite.clips.values().zip(places) {
            add(&clip.path, Purpose::Sheet(id, clip, place));
        }
    }

    let (turns, sprites) =
        (Shared::new(jobs.iter_mut()), Mutex::new(Vec::with_capacity(SPRITE_ROOM)));
    workers.run(&|| {
        let mut decoder = Decoder::new();
        while let Some(job) = turns.take() {
            job.run(&mut decoder, content, &sprites);
        }
    });
    let errors = jobs.into_iter().filter_map(|job| job.error).collect();
    let textures = Textures {
        surfaces: surfaces.into(),
        frames: Frames::new(content, sequences),
        sprites: sprites.into_inner().expect("no job has panicked").into(),
        skies: Skies::new(skies.into_iter().flatten()),
        pictures,
    };
    (textures, errors)
}

/// A texture past the limits stands still. Only a server's content can have one, since its checks
/// saw none of these pictures.
fn count_frames<'a>(content: &Content, read: impl Fn(&str) -> Option<&'a [u8]>) -> Vec<Sequence> {
    let (mut next, mut room) = (0, MAX_ANIMATED_FRAMES);
    let sequence = |texture: &Texture| {
        let frames = read(&texture.path).and_then(png_size).map_or(1, |size| texture.frames(size));
        let moves = (2..=MAX_TEXTURE_FRAMES.min(room)).contains(&frames);
        room -= if moves { frames } else { 0 };
        let sequence = Sequence { first: next, frames: if moves { frames } else { 1 }, color: 0 };
        next += sequence.frames;
        sequence
    };
    content.art.textures.values().map(sequence).collect()
}

impl Job<'_> {
    fn run(&mut self, decoder: &mut Decoder, content: &Content, sprites: &Mutex<Vec<u32>>) {
        let (grid, marks) = match self.purpose {
            Purpose::Sheet(_, clip, _) => {
                ([clip.timing.frames, clip.sides], if clip.glow { GLOWS } else { 0 })
            }
            Purpose::Texture { has_holes: true, .. } => ([1, 1], 0),
            _ => ([1, 1], OPAQUE),
        };
        let bytes = self.bytes.ok_or_else(|| "the file is missing".to_owned());
        let decoded = bytes.and_then(|bytes| decoder.decode(bytes, marks));
        if let Err(cause) = decoded.and_then(|decoded| self.store(decoded, content, sprites)) {
            self.error = Some(PictureError { path: self.path.into(), cause });
            self.store(Decoded::Direct(Image::stand_in(grid, marks)), content, sprites)
                .expect("a stand-in has the frames that are asked for");
        }
    }

    fn store(
        &mut self,
        decoded: Decoded,
        content: &Content,
        sprites: &Mutex<Vec<u32>>,
    ) -> Result<(), String> {
        match &mut self.purpose {
            Purpose::Texture { frames, color, .. } => {
                let (row, places) =
                    (decoded.into_texels(), frames.chunks_mut(TEXTURE_STRIDE as usize));
                **color = row.mean_color();
                let count = places.len();
                for (frame, place) in places.enumerate() {
                    store_texture(row.frame(frame, count), place);
                }
            }
            Purpose::Sky(place) => **place = Some(Waiting::new(decoded)),
            Purpose::Sheet(sprite, clip, place) => {
                let ((levels, dyed), mut store) = (levels_and_dye(content, *sprite), Vec::new());
                **place = Cutter { store: &mut store, levels, dyed }.cut(&decoded, clip)?;
                let mut sprites = sprites.lock().expect("no job has panicked");
                for bitmap in place.iter_mut().flat_map(|picture| &mut picture.levels) {
                    *bitmap = bitmap.moved_by(sprites.len() as u32);
                }
                sprites.append(&mut store);
            }
        }
        Ok(())
    }
}

/// With its mip levels.
fn store_texture(image: Image, store: &mut [u32]) {
    let mut image = image.resized(1 << TEXTURE_BITS, 1 << TEXTURE_BITS);
    for level in 0..=TEXTURE_BITS {
        store_level(store, level, |x, y| image.texels[y * image.width + x]);
        image = image.halved();
    }
}
