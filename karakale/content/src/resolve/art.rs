//! Lists the pictures and sounds, and reads `sprite.json` and masks.

use tilecast_core::Clip;

use super::weapons::light;
use crate::art::{Art, Mask, MaskClip, Music, Sky, Sound, Sprite, SpriteClip, Texture};
use crate::diagnostics::Diagnostics;
use crate::document::{
    ClipGridDoc, Document, Field, FrameDoc, MaskClipDoc, MaskDoc, SpriteClipDoc, SpriteDoc,
    TextureDoc,
};
use crate::files::Files;
use crate::grate_mask::GrateMask;
use crate::limits::{MAX_ANIMATED_FRAMES, MAX_DEFINITIONS, MAX_PICTURE_SIDE, MAX_TEXTURE_FRAMES};
use crate::problem::Problem;
use crate::table::Table;
use crate::typed_json::read_file;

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

pub fn load_art(files: &Files, problems: &mut Vec<Problem>) -> Art {
    let mut loader = ArtLoader { files, problems, animated_frames: 0 };
    Art {
        textures: loader.table("textures/", ".png", ArtLoader::texture),
        skies: loader
            .table("skies/", ".png", |loader, _, path| Sky { path: loader.picture(path, 1, 1) }),
        sounds: loader.table_of("sounds/", files.sounds(), ArtLoader::sound),
        music: loader.table("music/", ".ogg", ArtLoader::music),
        sprites: loader.table("sprites/", "/sprite.json", ArtLoader::sprite),
        masks: loader.table("masks/", ".json", ArtLoader::mask),
    }
}

struct ArtLoader<'a> {
    files: &'a Files,
    problems: &'a mut Vec<Problem>,
    /// Of the textures so far.
    animated_frames: u32,
}

impl ArtLoader<'_> {
    fn refuse(&mut self, path: &str, message: &str) {
        self.problems.push(Problem::with_file(self.files.origin(path), message));
    }

    fn table<T>(
        &mut self,
        folder: &str,
        suffix: &str,
        read: impl Fn(&mut Self, &str, &str) -> T,
    ) -> Table<T> {
        self.table_of(folder, self.files.named(folder, suffix), read)
    }

    fn table_of<'b, T>(
        &mut self,
        folder: &str,
        files: impl Iterator<Item = (&'b str, &'b str)>,
        read: impl Fn(&mut Self, &str, &str) -> T,
    ) -> Table<T> {
        let mut table = Table::default();
        for (name, path) in files {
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

    fn json<D: Document, T>(
        &mut self,
        path: &str,
        resolve: impl FnOnce(&mut Self, &Diagnostics, &D) -> T,
    ) -> T {
        let mut diagnostics = Diagnostics::default();
        let source = self.files.open(&mut diagnostics, path);
        let value = resolve(self, &diagnostics, &read_file(&diagnostics, &source).or_empty());
        self.problems.append(&mut diagnostics.into_problems());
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

    fn texture(&mut self, name: &str, path: &str) -> Texture {
        let json = format!("textures/{name}.json");
        let read =
            |_: &mut Self, _: &Diagnostics, doc: &TextureDoc| (doc.fps.get(), light(&doc.light));
        let (frames_per_second, light) =
            self.files.contains(&json).then(|| self.json(&json, read)).unzip();
        let texture = Texture {
            path: self.picture(path, 1, 1),
            holes: self.holes(path),
            frames_per_second,
            light: light.flatten(),
        };
        let frames = self.files.get(path).and_then(png_size).map_or(1, |size| texture.frames(size));
        if frames > MAX_TEXTURE_FRAMES {
            let message = format!("it has {frames} frames, and the limit is {MAX_TEXTURE_FRAMES}");
            self.refuse(path, &message);
        } else if frames > 1 {
            self.animated_frames += frames;
            if self.animated_frames > MAX_ANIMATED_FRAMES {
                let limit = format!("the limit of {MAX_ANIMATED_FRAMES} frames in all");
                self.refuse(path, &format!("with this, animated textures are past {limit}"));
            }
        }
        texture
    }

    fn holes(&mut self, texture_path: &str) -> Option<Box<GrateMask>> {
        let path = GrateMask::path_for(texture_path)?;
        let mask = GrateMask::parse(self.files.get(&path)?);
        if mask.is_none() {
            self.refuse(&path, "this is not the mask of a grate");
        }
        mask.map(Box::new)
    }

    fn sound(&mut self, _: &str, path: &str) -> Sound {
        let is_wav = |bytes: &[u8]| bytes.starts_with(b"RIFF") && bytes.get(8..12) == Some(b"WAVE");
        match self.files.get(path) {
            Some(bytes) if path.ends_with(".wav") && !is_wav(bytes) => {
                self.refuse(path, "this is not a WAV sound");
            }
            Some(bytes) if path.ends_with(".ogg") && !is_ogg(bytes) => {
                self.refuse(path, "this is not an Ogg Vorbis sound");
            }
            _ => {}
        }
        Sound { path: path.to_owned() }
    }

    fn music(&mut self, _: &str, path: &str) -> Music {
        if self.files.get(path).is_some_and(|bytes| !is_ogg(bytes)) {
            self.refuse(path, "this is not Ogg Vorbis music");
        }
        Music { path: path.to_owned() }
    }

    /// A sprite whose clips cannot be read has none, and nothing more is said about it.
    fn sprite(&mut self, name: &str, path: &str) -> Sprite {
        self.json(path, |loader, diagnostics, doc: &SpriteDoc| {
            let mut clips = Table::default();
            for entry in doc.clips.items() {
                let clip_name = entry.name.trim().to_lowercase();
                let path = format!("sprites/{name}/{clip_name}.png");
                if !loader.files.contains(&path) {
                    let message = format!("this clip needs the picture {path}");
                    diagnostics.at(entry.name_span).error(message);
                }
                clips.push(clip_name, loader.clip(diagnostics, &entry.body.or_empty(), &path));
            }
            let place = diagnostics.at(doc.clips.span);
            match EFFECTS.iter().find(|&&(effect, _)| effect == name) {
                _ if doc.clips.value.is_none() => {}
                Some((_, clip)) if clips.find(clip).is_none() => {
                    place.error(format!("the sprite `{name}` needs the clip `{clip}`"));
                }
                _ if clips.is_empty() => place.error("a sprite needs at least one clip"),
                _ => {}
            }
            let (width, height, stands) = frame_size(&doc.frame);
            Sprite { width, height, stands, clips }
        })
    }

    fn clip(&mut self, diagnostics: &Diagnostics, doc: &SpriteClipDoc, path: &str) -> SpriteClip {
        let (frames, sides) = frames_and_sides(diagnostics, &doc.grid).unwrap_or((1, 1));
        SpriteClip {
            path: self.picture(path, frames, sides),
            timing: Clip { frames, frames_per_second: doc.fps.get() },
            sides,
            glow: doc.glow.get(),
        }
    }

    fn mask(&mut self, _: &str, path: &str) -> Mask {
        self.json(path, |_, diagnostics, doc: &MaskDoc| {
            let (width, height, stands) = frame_size(&doc.frame);
            let clips = doc.clips.or_empty();
            let by_stance = [&clips.idle, &clips.walk, &clips.attack, &clips.pain, &clips.death];
            Mask { width, height, stands, clips: by_stance.map(|it| mask_clip(diagnostics, it)) }
        })
    }
}

fn is_ogg(bytes: &[u8]) -> bool {
    bytes.starts_with(b"OggS")
}

/// Width and height, from the header. `None` if the bytes are no PNG picture.
pub fn png_size(bytes: &[u8]) -> Option<(u32, u32)> {
    let header = bytes.strip_prefix(b"\x89PNG\r\n\x1a\n\0\0\0\x0dIHDR")?;
    let [width, height, ..] = header.as_chunks().0 else { return None };
    Some((u32::from_be_bytes(*width), u32::from_be_bytes(*height)))
}

/// The width and height of a frame, and how tall the thing in it stands.
fn frame_size(doc: &FrameDoc) -> (f32, f32, f32) {
    (doc.width.get(), doc.height.get(), doc.stands.or(&doc.height).get())
}

fn frames_and_sides(diagnostics: &Diagnostics, doc: &ClipGridDoc) -> Option<(u32, u32)> {
    let sides = doc.sides.get();
    if sides != 1 && sides != 8 {
        diagnostics.at(doc.sides.span).error("`sides` must be 1 or 8");
        return None;
    }
    (!doc.sides.is_invalid()).then_some((doc.frames.value?, sides))
}

fn mask_clip(diagnostics: &Diagnostics, field: &Field<MaskClipDoc>) -> MaskClip {
    let doc = field.or_empty();
    let grid = frames_and_sides(diagnostics, &doc.grid);
    let bits: Vec<_> = doc.bits.items().iter().map(|frame| frame.get().0).collect();
    let (frames, sides) = grid.unwrap_or((1, 1));
    let (wanted, found) = ((frames * sides) as usize, bits.len());
    if grid.is_some() && doc.bits.value.is_some() && found != wanted {
        let message = format!("`bits` has {found} frames, and the clip has {wanted}");
        diagnostics.at(doc.bits.span).error(message);
    }
    MaskClip { frames, sides, bits }
}
