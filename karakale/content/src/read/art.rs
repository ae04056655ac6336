//! Lists the pictures and sounds, and reads `sprite.json` and masks.

use std::ops::RangeInclusive;

use tilecast_core::Clip;

use super::json::{Document, Field, Object};
use super::source::Source;
use crate::limits::{MAX_CLIP_FRAMES, MAX_CLIPS, MAX_DEFINITIONS, MAX_PICTURE_SIDE};
use crate::{
    Art, Files, Mask, MaskClip, Music, Problem, Sky, Sound, Sprite, SpriteClip, Stance, Table,
    Texture,
};

/// Of a frame, or of the thing in it.
pub const SIZE: RangeInclusive<f32> = 0.01..=8.0;

/// Sprites that the game draws by name, and the clip that it plays.
const EFFECTS: [(&str, &str); 7] = [
    ("dust", "burst"),
    ("blood", "burst"),
    ("sparks", "burst"),
    ("bullet_hole", "idle"),
    ("scorch", "idle"),
    ("note", "idle"),
    ("crack", "idle"),
];

pub fn read_art(files: &Files, problems: &mut Vec<Problem>) -> Art {
    let mut shelf = Shelf { files, problems };
    Art {
        textures: shelf.table("textures/", ".png", |shelf, _, path| Texture {
            path: shelf.picture(path, 1, 1),
        }),
        skies: shelf
            .table("skies/", ".png", |shelf, _, path| Sky { path: shelf.picture(path, 1, 1) }),
        sounds: shelf.table("sounds/", ".wav", Shelf::sound),
        music: shelf.table("music/", ".ogg", Shelf::music),
        sprites: shelf.table("sprites/", "/sprite.json", Shelf::sprite),
        masks: shelf.table("masks/", ".json", |shelf, _, path| shelf.json(path, |_, o| mask(o))),
    }
}

struct Shelf<'a> {
    files: &'a Files,
    problems: &'a mut Vec<Problem>,
}

impl Shelf<'_> {
    fn refuse(&mut self, path: &str, message: &str) {
        self.problems.push(Problem::with_file(self.files.origin(path), message));
    }

    fn table<T>(
        &mut self,
        folder: &str,
        suffix: &str,
        read: impl Fn(&mut Self, &str, &str) -> T,
    ) -> Table<T> {
        let mut table = Table::default();
        for (name, path) in self.files.named(folder, suffix) {
            if table.len() == MAX_DEFINITIONS {
                self.refuse(
                    path,
                    &format!("{folder} holds more than the limit of {MAX_DEFINITIONS}"),
                );
                break;
            }
            table.push(name, read(self, name, path));
        }
        table
    }

    fn json<T>(&mut self, path: &str, read: impl FnOnce(&mut Self, &Object) -> T) -> T {
        let source = Source::open(self.files, path);
        let value = Document::parse(&source).read(|object| read(self, object));
        source.finish(self.problems);
        value
    }

    /// Checks the header of a picture, if its bytes are at hand.
    fn picture(&mut self, path: &str, columns: u32, rows: u32) -> String {
        match self.files.get(path).map(png_size) {
            Some(None) => self.refuse(path, "this is not a PNG picture"),
            Some(Some((width, height))) => {
                let size = format!("the picture is {width}x{height}");
                if width.min(height) == 0 || width.max(height) > MAX_PICTURE_SIDE {
                    self.refuse(path, &format!("{size}; a side may be 1 to {MAX_PICTURE_SIDE}"));
                } else if width % columns != 0 || height % rows != 0 {
                    let grid = format!("{columns} frames across and {rows} sides down");
                    self.refuse(path, &format!("{size}, which does not divide into {grid}"));
                }
            }
            None => {}
        }
        path.to_owned()
    }

    fn sound(&mut self, _: &str, path: &str) -> Sound {
        let is_wav = |bytes: &[u8]| bytes.starts_with(b"RIFF") && bytes.get(8..12) == Some(b"WAVE");
        if self.files.get(path).is_some_and(|bytes| !is_wav(bytes)) {
            self.refuse(path, "this is not a WAV sound");
        }
        Sound { path: path.to_owned() }
    }

    fn music(&mut self, _: &str, path: &str) -> Music {
        if self.files.get(path).is_some_and(|bytes| !bytes.starts_with(b"OggS")) {
            self.refuse(path, "this is not Ogg Vorbis music");
        }
        Music { path: path.to_owned() }
    }

    /// A sprite whose clips cannot be read has none, and nothing more is said about it.
    fn sprite(&mut self, name: &str, path: &str) -> Sprite {
        self.json(path, |shelf, object| {
            let (width, height, stands) = frame_size(object);
            let listed = object.required("clips");
            let mut clips = Table::default();
            for (key, clip) in listed.entries(MAX_CLIPS, str::eq_ignore_ascii_case) {
                let clip_name = clip.name.trim().to_lowercase();
                let path = format!("sprites/{name}/{clip_name}.png");
                if !shelf.files.contains(&path) {
                    key.error(format!("this clip needs the picture {path}"));
                }
                clips.push(clip_name, clip.object(|clip| shelf.clip(clip, &path)));
            }
            match EFFECTS.iter().find(|&&(effect, _)| effect == name) {
                _ if !listed.is_object() => {}
                Some((_, clip)) if clips.find(clip).is_none() => {
                    listed.place.error(format!("the sprite `{name}` needs the clip `{clip}`"));
                }
                _ if clips.is_empty() => listed.place.error("a sprite needs at least one clip"),
                _ => {}
            }
            Sprite { width, height, stands, clips }
        })
    }

    fn clip(&mut self, clip: &Object, path: &str) -> SpriteClip {
        let (frames, sides) = frames_and_sides(clip).unwrap_or((1, 1));
        SpriteClip {
            path: self.picture(path, frames, sides),
            timing: Clip { frames, frames_per_second: clip.number_or("fps", 0.1..=120.0, 10.0) },
            sides,
            glow: clip.flag("glow"),
        }
    }
}

/// Width and height, from the header. `None` if the bytes are no PNG picture.
pub fn png_size(bytes: &[u8]) -> Option<(u32, u32)> {
    let header = bytes.strip_prefix(b"\x89PNG\r\n\x1a\n\0\0\0\x0dIHDR")?;
    let [width, height, ..] = header.as_chunks().0 else { return None };
    Some((u32::from_be_bytes(*width), u32::from_be_bytes(*height)))
}

fn frame_size(object: &Object) -> (f32, f32, f32) {
    let size = |key| object.required(key).number(SIZE).unwrap_or(1.0);
    let (width, height) = (size("width"), size("height"));
    (width, height, object.number_or("stands", SIZE, height))
}

fn frames_and_sides(clip: &Object) -> Option<(u32, u32)> {
    let frames = clip.required("frames").integer(1..=MAX_CLIP_FRAMES);
    let field = clip.optional("sides");
    let sides = if field.is_present() { field.integer(1..=8)? } else { 1 };
    if sides != 1 && sides != 8 {
        field.place.error("`sides` must be 1 or 8");
        return None;
    }
    Some((frames?, sides))
}

fn mask(object: &Object) -> Mask {
    let (width, height, stands) = frame_size(object);
    let clips = object.required("clips").object(|clips| {
        Stance::ALL.map(|stance| clips.required(stance.clip_name()).object(mask_clip))
    });
    Mask { width, height, stands, clips }
}

fn mask_clip(clip: &Object) -> MaskClip {
    let grid = frames_and_sides(clip);
    let listed = clip.required("bits");
    let bits: Vec<_> = listed.items(MAX_CLIP_FRAMES as usize * 8).map(mask_frame).collect();
    let (frames, sides) = grid.unwrap_or((1, 1));
    let (wanted, found) = ((frames * sides) as usize, bits.len());
    if grid.is_some() && listed.is_list() && found != wanted {
        listed.place.error(format!("`bits` has {found} frames, and the clip has {wanted}"));
    }
    MaskClip { frames, sides, bits }
}

fn mask_frame(field: Field) -> [u32; 32] {
    let parse = |digits: &str| {
        let (rows, []) = digits.as_bytes().as_chunks::<8>() else { return None };
        let row = |digits: &[u8; 8]| {
            digits
                .iter()
                .try_fold(0, |row, &digit| Some(row << 4 | char::from(digit).to_digit(16)?))
        };
        rows.iter().map(row).collect::<Option<Vec<u32>>>()?.try_into().ok()
    };
    match field.word().map(parse) {
        Some(None) => field.place.error("a frame of a mask must be 256 hexadecimal digits"),
        Some(Some(rows)) => return rows,
        None => {}
    }
    [0; 32]
}
