//! Decodes pictures, a file at a time, on as many threads as are lent.

use std::sync::{Arc, Mutex};

use karakale_content::limits::{MAX_ANIMATED_FRAMES, MAX_TEXTURE_FRAMES};
use karakale_content::{Content, Files, Id, Sprite, SpriteClip, Texture, png_size};

use super::decoder::{Decoded, Decoder};
use super::frames::{Frames, Sequence};
use super::image::Image;
use super::needs::Needs;
use super::sheet::{Cutter, Sheet};
use super::skies::{Skies, Waiting};
use super::{PictureError, Textures, is_grate, levels_and_dye};
use crate::kernels::texture::{TEXTURE_BITS, TEXTURE_STRIDE, store_level};
use crate::kernels::{GLOWS, OPAQUE};
use crate::workers::{Shared, Workers};

/// Words reserved for sprites, so that their store leaves no outgrown copies on the heap.
const SPRITE_ROOM: usize = 1 << 24;

/// What a file is, and where it goes.
enum Purpose<'a> {
    /// The file has `columns` frames side by side, which may be more than are kept.
    Texture {
        frames: &'a mut [u32],
        columns: u32,
        color: &'a mut u32,
        has_holes: bool,
    },
    Sky(&'a mut Option<Waiting>),
    Sheet(Id<Sprite>, &'a SpriteClip, &'a mut Sheet),
}

struct Job<'a> {
    path: &'a str,
    bytes: Option<&'a [u8]>,
    purpose: Purpose<'a>,
    error: Option<PictureError>,
}

/// Leaves `textures` with the pictures of `needs` and no others. Sheets that it has are kept.
pub fn load(
    textures: &mut Textures,
    content: &Content,
    files: &Files,
    needs: &Needs,
    workers: &dyn Workers,
) -> Vec<PictureError> {
    let art = &content.art;
    let sprites = Arc::make_mut(&mut textures.sprites);
    discard_sheets(&mut textures.sheets, sprites, &needs.sprites);
    sprites.reserve(SPRITE_ROOM.saturating_sub(sprites.len()));
    // The old textures go first, so that both sets are never in memory.
    textures.surfaces = Arc::default();
    let (mut sequences, frames) = count_frames(content, files, &needs.textures);
    let mut surfaces = vec![0; (frames * TEXTURE_STRIDE) as usize];
    let mut skies: Vec<_> = art.skies.values().map(|_| None).collect();

    let mut jobs = Vec::new();
    let mut add =
        |path, purpose| jobs.push(Job { path, bytes: files.get(path), purpose, error: None });
    for ((id, sprite), sheets) in art.sprites.iter().zip(&mut textures.sheets) {
        for (clip, sheet) in sprite.clips.values().zip(sheets) {
            if needs.sprites[id.index()] && sheet.pictures.is_empty() {
                add(&clip.path, Purpose::Sheet(id, clip, sheet));
            }
        }
    }
    for ((id, sky), place) in art.skies.iter().zip(&mut skies) {
        if needs.skies[id.index()] {
            add(&sky.path, Purpose::Sky(place));
        }
    }
    let mut unclaimed = &mut surfaces[..];
    for ((id, texture), Sequence { frames, color, .. }) in art.textures.iter().zip(&mut sequences) {
        if needs.textures[id.index()] {
            let (columns, has_holes) = (columns(texture, *frames, files), is_grate(content, id));
            let texels = ..(*frames * TEXTURE_STRIDE) as usize;
            let frames = unclaimed.split_off_mut(texels).expect("there is room for every frame");
            add(&texture.path, Purpose::Texture { frames, columns, color, has_holes });
        }
    }

    let (turns, store) = (Shared::new(jobs.iter_mut()), Mutex::new(std::mem::take(sprites)));
    workers.run(&|| {
        let mut decoder = Decoder::new();
        while let Some(job) = turns.take() {
            job.run(&mut decoder, content, &store);
        }
    });
    let errors = jobs.into_iter().filter_map(|job| job.error).collect();
    *sprites = store.into_inner().expect("no job has panicked");
    textures.surfaces = surfaces.into();
    textures.frames = Frames::new(content, sequences);
    textures.skies = Skies::new(skies);
    errors
}

/// The pictures that are missing or cannot be decoded. Built-in ones are not tried.
pub fn unusable_pictures(content: &Content, files: &Files) -> Vec<PictureError> {
    let (art, mut decoder) = (&content.art, Decoder::new());
    let sheets = art.sprites.values().flat_map(|sprite| sprite.clips.values()).map(|it| &it.path);
    let skies = art.skies.values().map(|it| &it.path);
    let paths = art.textures.values().map(|it| &it.path).chain(skies).chain(sheets);
    let error = |path: &String| {
        let cause = decode(&mut decoder, files.get(path), 0).err()?;
        Some(PictureError { path: path.clone(), cause })
    };
    paths.filter(|path| !files.is_builtin(path)).filter_map(error).collect()
}

fn decode<'a>(
    decoder: &'a mut Decoder,
    file: Option<&[u8]>,
    marks: u32,
) -> Result<Decoded<'a>, String> {
    decoder.decode(file.ok_or("the file is missing")?, marks)
}

/// Forgets the sheets of the sprites that are not needed, and closes the gaps in the store.
fn discard_sheets(sheets: &mut [Vec<Sheet>], store: &mut Vec<u32>, is_needed: &[bool]) {
    let mut kept = Vec::new();
    for (sheets, &is_needed) in sheets.iter_mut().zip(is_needed) {
        if is_needed {
            kept.extend(sheets);
        } else {
            sheets.fill(Sheet::default());
        }
    }
    kept.sort_by_key(|sheet| sheet.words.start);
    let mut end = 0;
    for sheet in kept {
        store.copy_within(sheet.words.clone(), end);
        sheet.move_to(end);
        end = sheet.words.end;
    }
    store.truncate(end);
}

/// Each texture's place in the store, and the number of frames in all. A texture past the limits
/// stands still. Only a server's content can have one, since its checks saw none of these pictures.
fn count_frames(content: &Content, files: &Files, is_needed: &[bool]) -> (Vec<Sequence>, u32) {
    let (mut next, mut room) = (0, MAX_ANIMATED_FRAMES);
    let sequence = |(texture, &is_needed): (&Texture, &bool)| {
        if !is_needed {
            return Sequence::UNUSED;
        }
        let size = files.get(&texture.path).and_then(png_size);
        let frames = size.map_or(1, |size| texture.frames(size));
        let moves = (2..=MAX_TEXTURE_FRAMES.min(room)).contains(&frames);
        room -= if moves { frames } else { 0 };
        let sequence = Sequence { first: next, frames: if moves { frames } else { 1 }, color: 0 };
        next += sequence.frames;
        sequence
    };
    (content.art.textures.values().zip(is_needed).map(sequence).collect(), next)
}

/// The frames in a texture's file. A built-in one may be a row of them although the content does
/// not animate it, as with the water of a save from before water moved.
fn columns(texture: &Texture, frames: u32, files: &Files) -> u32 {
    match files.get(&texture.path).and_then(png_size) {
        Some((width, height)) if files.is_builtin(&texture.path) => width / height,
        _ => frames,
    }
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
        let decoded = decode(decoder, self.bytes, marks);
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
            Purpose::Texture { frames, columns, color, .. } => {
                let (row, places) =
                    (decoded.into_texels(), frames.chunks_mut(TEXTURE_STRIDE as usize));
                **color = row.mean_color();
                for (frame, place) in places.enumerate() {
                    store_texture(row.frame(frame, *columns as usize), place);
                }
            }
            Purpose::Sky(place) => **place = Some(Waiting::new(decoded)),
            Purpose::Sheet(sprite, clip, place) => {
                let ((levels, dyed), mut store) = (levels_and_dye(content, *sprite), Vec::new());
                let pictures = Cutter { store: &mut store, levels, dyed }.cut(&decoded, clip)?;
                **place = Sheet { pictures, words: 0..store.len() };
                let mut sprites = sprites.lock().expect("no job has panicked");
                place.move_to(sprites.len());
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
