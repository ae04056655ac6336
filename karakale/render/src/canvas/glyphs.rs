//! Letters, rasterised at the size asked for into a cache that never grows.

use ab_glyph_rasterizer::{Point, Rasterizer, point};
use skrifa::charmap::Charmap;
use skrifa::instance::{LocationRef, Size};
use skrifa::outline::{DrawSettings, OutlinePen};
use skrifa::{FontRef, MetadataProvider};

use crate::kernels::sprites::{Bitmap, Layout};

/// Larger letters are drawn at this size.
pub const MAX_SIZE: u16 = 400;
/// The cache holds this many letters and texels. When either runs out it is emptied for the next
/// frame, and until then new letters are left out.
const SLOTS: usize = 4096;
const TEXELS: usize = 4 << 20;
/// Room to rasterise the widest letter at [`MAX_SIZE`].
const SCRATCH_SIDE: usize = 2 * MAX_SIZE as usize;
const OUTLINE_BYTES: usize = 32 << 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Face {
    Plain,
    /// For titles and large numbers.
    Display,
}

#[derive(Clone, Copy, Default)]
pub struct Glyph {
    pub bitmap: Bitmap,
    /// From the pen, on the baseline, to the bitmap's corner.
    pub left: f32,
    pub top: f32,
    pub advance: f32,
}

type Key = (Face, u16, char);

pub struct Glyphs {
    fonts: [(FontRef<'static>, Charmap<'static>); 2],
    slots: Vec<Option<(Key, Glyph)>>,
    used: usize,
    full: bool,
    rasterizer: Rasterizer,
    outline_memory: Vec<u8>,
    pub texels: Vec<u32>,
}

impl Glyphs {
    pub fn new() -> Self {
        let fonts =
            [dejavu::sans_condensed::bold(), dejavu::serif_condensed::bold()].map(|bytes| {
                let font = FontRef::new(bytes).expect("the built-in fonts are valid");
                let charmap = font.charmap();
                (font, charmap)
            });
        Self {
            fonts,
            slots: vec![None; SLOTS],
            used: 0,
            full: false,
            rasterizer: Rasterizer::new(SCRATCH_SIDE, SCRATCH_SIDE),
            outline_memory: vec![0; OUTLINE_BYTES],
            texels: Vec::with_capacity(TEXELS),
        }
    }

    /// Call between frames, when nothing refers to the texels.
    pub fn empty_if_full(&mut self) {
        if std::mem::take(&mut self.full) {
            self.slots.fill(None);
            self.texels.clear();
            self.used = 0;
        }
    }

    pub fn get(&mut self, face: Face, size: u16, letter: char) -> Glyph {
        let key = (face, size.min(MAX_SIZE), letter);
        let hash = (letter as u32 ^ u32::from(key.1) << 12 ^ (face as u32) << 22)
            .wrapping_mul(0x9e37_79b9);
        let mut slot = (hash >> (32 - SLOTS.ilog2())) as usize;
        while let Some((stored, glyph)) = self.slots[slot] {
            if stored == key {
                return glyph;
            }
            slot = (slot + 1) % SLOTS;
        }
        self.full |= self.used >= SLOTS / 2;
        let glyph = self.rasterize(key);
        if !self.full {
            self.slots[slot] = Some((key, glyph));
            self.used += 1;
        }
        glyph
    }

    fn rasterize(&mut self, (face, size, letter): Key) -> Glyph {
        // The plain face has signs and letters that the other lacks.
        let face =
            if self.fonts[face as usize].1.map(letter).is_some() { face } else { Face::Plain };
        let (font, charmap) = &self.fonts[face as usize];
        let (id, size) = (charmap.map(letter).unwrap_or_default(), Size::new(size.into()));
        let metrics = font.glyph_metrics(size, LocationRef::default());
        let blank = Glyph { advance: metrics.advance_width(id).unwrap_or(0.0), ..Glyph::default() };
        let (Some(bounds), Some(outline)) = (metrics.bounds(id), font.outline_glyphs().get(id))
        else {
            return blank;
        };
        let (left, top) = (bounds.x_min.floor() - 1.0, bounds.y_max.ceil() + 1.0);
        let (width, height) =
            ((bounds.x_max - left) as usize + 2, (top - bounds.y_min) as usize + 2);
        self.full |= self.texels.len() + width * height > TEXELS;
        if self.full || width * height > SCRATCH_SIDE * SCRATCH_SIDE {
            return blank;
        }
        self.rasterizer.reset(height, width);
        let origin = point(0.0, 0.0);
        let mut pen =
            Pen { rasterizer: &mut self.rasterizer, left, top, start: origin, at: origin };
        let settings = DrawSettings::unhinted(size, LocationRef::default());
        if outline.draw(settings.with_memory(Some(&mut self.outline_memory)), &mut pen).is_err() {
            return blank;
        }
        let bitmap = Bitmap {
            first: self.texels.len() as u32,
            width: width as u32,
            height: height as u32,
            layout: Layout::Whole,
        };
        self.rasterizer.for_each_pixel(|_, coverage| {
            self.texels.push(((coverage.min(1.0) * 127.0 + 0.5) as u32) << 24 | 0xff_ffff);
        });
        Glyph { bitmap, left, top: -top, ..blank }
    }
}

/// Carries an outline to the rasteriser on its side, so that the texels come out column by column.
struct Pen<'a> {
    rasterizer: &'a mut Rasterizer,
    left: f32,
    top: f32,
    start: Point,
    at: Point,
}

impl Pen<'_> {
    fn place(&self, x: f32, y: f32) -> Point {
        point(self.top - y, x - self.left)
    }

    /// Returns where the pen was.
    fn advance(&mut self, x: f32, y: f32) -> Point {
        let to = self.place(x, y);
        std::mem::replace(&mut self.at, to)
    }
}

impl OutlinePen for Pen<'_> {
    fn move_to(&mut self, x: f32, y: f32) {
        self.advance(x, y);
        self.start = self.at;
    }

    fn line_to(&mut self, x: f32, y: f32) {
        let from = self.advance(x, y);
        self.rasterizer.draw_line(from, self.at);
    }

    fn quad_to(&mut self, control_x: f32, control_y: f32, x: f32, y: f32) {
        let from = self.advance(x, y);
        self.rasterizer.draw_quad(from, self.place(control_x, control_y), self.at);
    }

    fn curve_to(&mut self, x0: f32, y0: f32, x1: f32, y1: f32, x: f32, y: f32) {
        let from = self.advance(x, y);
        self.rasterizer.draw_cubic(from, self.place(x0, y0), self.place(x1, y1), self.at);
    }

    fn close(&mut self) {
        self.rasterizer.draw_line(self.at, self.start);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ink(glyphs: &mut Glyphs, face: Face, size: u16, letter: char) -> Vec<u32> {
        let Bitmap { first, width, height, .. } = glyphs.get(face, size, letter).bitmap;
        glyphs.texels[first as usize..][..(width * height) as usize].to_vec()
    }

    #[test]
    fn accented_greek_and_cyrillic_letters_have_shapes_of_their_own_in_both_faces() {
        let alphabets = ['À'..='ž', 'Ș'..='ț', 'Ạ'..='ỹ', 'Ά'..='ώ', 'Ѐ'..='џ', 'Ґ'..='ғ'];
        let unassigned = ['\u{38b}', '\u{38d}', '\u{3a2}'];
        let letters = alphabets.into_iter().flatten().filter(|it| !unassigned.contains(it));
        for face in [Face::Plain, Face::Display] {
            let mut glyphs = Glyphs::new();
            let missing = ink(&mut glyphs, face, 24, '\u{10ffff}');
            for letter in letters.clone().chain("↑↓←→✕○□△␣∞◆✔".chars()) {
                let shape = ink(&mut glyphs, face, 24, letter);
                let shows = shape.iter().any(|texel| texel >> 24 > 64);
                assert!(shows && shape != missing, "{letter} in {face:?}");
            }
        }
    }

    #[test]
    fn a_full_cache_recovers_on_the_next_frame_without_growing() {
        let mut glyphs = Glyphs::new();
        let expected = ink(&mut glyphs, Face::Plain, 9, '@');
        for size in 300..=MAX_SIZE + 9 {
            glyphs.get(Face::Display, size, 'W');
        }
        assert!(glyphs.full);
        glyphs.empty_if_full();
        assert_eq!(
            (ink(&mut glyphs, Face::Plain, 9, '@'), glyphs.texels.capacity()),
            (expected, TEXELS)
        );
    }
}
