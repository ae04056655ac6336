//! What a player can set, and within what limits.

use std::ops::RangeInclusive;

use arrayvec::ArrayString;
use karakale_net::Name;
use karakale_render::DEFAULT_FIELD_OF_VIEW;
use serde::{Deserialize, Deserializer, Serialize};

/// The longest host name, with a scheme, a port and a room's path.
const ADDRESS_BYTES: usize = 320;

/// Text that is too long should not cost a player the rest of the file.
fn cut_to_fit<'de, D: Deserializer<'de>, const BYTES: usize>(
    reader: D,
) -> Result<ArrayString<BYTES>, D::Error> {
    let text = String::deserialize(reader)?;
    Ok(ArrayString::from(&text[..text.floor_char_boundary(BYTES)]).unwrap_or_default())
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub sensitivity: f32,
    pub invert_look: bool,
    /// Degrees across a 4:3 picture.
    pub field_of_view: f32,
    /// The world's share of the window's resolution. Text always has all of it.
    pub render_scale: f32,
    /// Of everything.
    pub volume: f32,
    pub music_volume: f32,
    pub fullscreen: bool,
    pub show_frame_rate: bool,
    pub show_net_graph: bool,
    #[serde(deserialize_with = "cut_to_fit")]
    pub name: ArrayString<{ 4 * Settings::NAME_LETTERS }>,
    /// As it was last typed.
    #[serde(deserialize_with = "cut_to_fit")]
    pub server: ArrayString<ADDRESS_BYTES>,
    /// A code, but with room for a whole invitation to be pasted.
    #[serde(deserialize_with = "cut_to_fit")]
    pub room: ArrayString<ADDRESS_BYTES>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            sensitivity: 1.0,
            invert_look: false,
            field_of_view: DEFAULT_FIELD_OF_VIEW,
            render_scale: 1.0,
            volume: 0.8,
            music_volume: 0.8,
            fullscreen: false,
            show_frame_rate: true,
            show_net_graph: false,
            name: ArrayString::new(),
            server: ArrayString::new(),
            room: ArrayString::new(),
        }
    }
}

impl Settings {
    pub const VERSION: u64 = 1;
    pub const SENSITIVITY: RangeInclusive<f32> = 0.1..=4.0;
    pub const FIELD_OF_VIEW: RangeInclusive<f32> = 60.0..=110.0;
    pub const RENDER_SCALE: RangeInclusive<f32> = 0.25..=1.0;
    pub const VOLUME: RangeInclusive<f32> = 0.0..=1.0;
    pub const NAME_LETTERS: usize = 16;
    pub const NO_NAME: &str = "Ranger";

    /// What others are to call this player.
    pub fn player_name(&self) -> Name {
        Some(Name::clean(&self.name))
            .filter(|name| !name.is_empty())
            .unwrap_or(Name::clean(Self::NO_NAME))
    }

    /// Brings each value to the nearest that is allowed, and tells `changed` its name and range.
    pub fn keep_in_range(&mut self, mut changed: impl FnMut(&str, RangeInclusive<f32>)) {
        for (name, value, range) in [
            ("sensitivity", &mut self.sensitivity, Self::SENSITIVITY),
            ("field_of_view", &mut self.field_of_view, Self::FIELD_OF_VIEW),
            ("render_scale", &mut self.render_scale, Self::RENDER_SCALE),
            ("volume", &mut self.volume, Self::VOLUME),
            ("music_volume", &mut self.music_volume, Self::VOLUME),
        ] {
            if !range.contains(value) {
                *value = value.max(*range.start()).min(*range.end());
                changed(name, range);
            }
        }
    }
}
