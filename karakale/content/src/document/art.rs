//! `textures/NAME.json`, `sprites/NAME/sprite.json` and `masks/NAME.json`.

use serde_json::{Value as Schema, json};

use super::LightDoc;
use super::shared::{HeaderDoc, SIZE};
use crate::limits::{MAX_CLIP_FRAMES, MAX_CLIPS};
use crate::typed_json::EntriesRule::ByName;
use crate::typed_json::{Cursor, Definitions, Entries, Field, Json, List, Value, documents, up_to};

documents! {
    pub struct TextureDoc {
        header: HeaderDoc;
        /// Frames a second. The picture beside this file is a row of square frames.
        fps: Field<f32> [0.1..=120.0] = 10.0;
        /// A floor of this texture gives it.
        light: Field<LightDoc>;
    }

    pub struct SpriteDoc {
        header: HeaderDoc;
        frame: FrameDoc;
        /// Each has a picture of its name beside this file.
        clips: Field<Entries<SpriteClipDoc>> [ByName(MAX_CLIPS)], required;
    }

    pub struct FrameDoc {
        /// The width of a frame, in cells.
        width: Field<f32> [SIZE], required;
        /// The height of a frame, in cells.
        height: Field<f32> [SIZE], required;
        /// How tall the thing in the frame stands. By default `height`.
        stands: Field<f32> [SIZE];
    }

    pub struct ClipGridDoc {
        frames: Field<u32> [1..=MAX_CLIP_FRAMES], required;
        /// From how many sides it is drawn: 1 or 8.
        sides: Field<u32> [1..=8] = 1;
    }

    pub struct SpriteClipDoc {
        grid: ClipGridDoc;
        /// Frames a second.
        fps: Field<f32> [0.1..=120.0] = 10.0;
        /// It is drawn at full brightness whatever the light.
        glow: Field<bool>;
    }

    pub struct MaskDoc {
        header: HeaderDoc;
        frame: FrameDoc;
        clips: Field<MaskClipsDoc>, required;
    }

    pub struct MaskClipsDoc {
        idle: Field<MaskClipDoc>, required;
        walk: Field<MaskClipDoc>, required;
        attack: Field<MaskClipDoc>, required;
        pain: Field<MaskClipDoc>, required;
        death: Field<MaskClipDoc>, required;
    }

    pub struct MaskClipDoc {
        grid: ClipGridDoc;
        /// Every frame of the first side, and then those of the next.
        bits: Field<List<MaskFrame>> [up_to(MAX_CLIP_FRAMES as usize * 8)], required;
    }
}

/// 32 rows of 32 bits, written as 256 hexadecimal digits.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct MaskFrame(pub [u32; 32]);

impl MaskFrame {
    fn parse(digits: &str) -> Option<Self> {
        if digits.len() != 256 || digits.contains('+') {
            return None;
        }
        let mut rows = [0; 32];
        for (row, start) in rows.iter_mut().zip((0..).step_by(8)) {
            *row = u32::from_str_radix(digits.get(start..start + 8)?, 16).ok()?;
        }
        Some(Self(rows))
    }
}

impl Value for MaskFrame {
    type Rule = ();

    fn read(cursor: Cursor, (): &()) -> Option<Self> {
        let frame = Self::parse(cursor.word()?);
        if frame.is_none() {
            cursor.place().error("a frame of a mask must be 256 hexadecimal digits");
        }
        frame
    }

    fn write(self, (): &()) -> Json {
        Json::String(self.0.map(|row| format!("{row:08x}")).concat())
    }

    fn schema((): &(), _: &mut Definitions) -> Schema {
        json!({ "type": "string", "pattern": "^[0-9a-fA-F]{256}$" })
    }
}
