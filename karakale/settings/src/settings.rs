//! What a player can set, and within what limits.

use std::ops::RangeInclusive;

use arrayvec::ArrayString;
use karakale_net::Name;
use karakale_render::{Comfort, DEFAULT_FIELD_OF_VIEW};
use serde::{Deserialize, Deserializer, Serialize};
use tilecast_platform::input::Layout;
use tilecast_platform::settings::SettingsFile;

use crate::{Bindings, Crosshair, CrosshairColor, HudStyle};

/// The longest host name, with a scheme, a port and a room's path.
const ADDRESS_BYTES: usize = 320;

/// Text that is too long should not cost a player the rest of the file.
fn cut_to_fit<'de, D: Deserializer<'de>, const BYTES: usize>(
    reader: D,
) -> Result<ArrayString<BYTES>, D::Error> {
    let text = String::deserialize(reader)?;
    Ok(ArrayString::from(&text[..text.floor_char_boundary(BYTES)]).unwrap_or_default())
}

/// It may be written as 144.0 or 59.94.
fn whole_number<'de, D: Deserializer<'de>>(reader: D) -> Result<u32, D::Error> {
    Ok(f64::deserialize(reader)?.round() as u32)
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub sensitivity: f32,
    pub invert_look: bool,
    /// The run key then makes the player walk.
    pub always_run: bool,
    pub pad_sensitivity: f32,
    pub pad_invert_look: bool,
    /// The share of a stick's full push that does nothing.
    pub left_dead_zone: f32,
    pub right_dead_zone: f32,
    /// Degrees across a 4:3 picture.
    pub field_of_view: f32,
    /// The world's share of the window's resolution. Text always has all of it.
    pub render_scale: f32,
    /// What the darkest colours are multiplied by.
    pub brightness: f32,
    /// Frames a second, or 0 for the monitor's rate.
    #[serde(deserialize_with = "whole_number")]
    pub frame_cap: u32,
    pub flashes: f32,
    pub shake: f32,
    pub bob: f32,
    pub gore: bool,
    pub hud_scale: f32,
    pub crosshair: Crosshair,
    pub crosshair_color: CrosshairColor,
    pub crosshair_scale: f32,
    /// Of everything.
    pub volume: f32,
    pub music_volume: f32,
    pub effects_volume: f32,
    pub captions: bool,
    pub fullscreen: bool,
    pub show_frame_rate: bool,
    pub show_net_graph: bool,
    pub record_replays: bool,
    #[serde(deserialize_with = "cut_to_fit")]
    pub name: ArrayString<{ 4 * Settings::NAME_LETTERS }>,
    /// As it was last typed.
    #[serde(deserialize_with = "cut_to_fit")]
    pub server: ArrayString<ADDRESS_BYTES>,
    /// A code, but with room for a whole invitation to be pasted.
    #[serde(deserialize_with = "cut_to_fit")]
    pub room: ArrayString<ADDRESS_BYTES>,
    pub bindings: Bindings,
    /// Kept because most systems tell a key's label only when it is pressed.
    pub key_labels: Layout,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            sensitivity: 1.0,
            invert_look: false,
            always_run: false,
            pad_sensitivity: 1.0,
            pad_invert_look: false,
            left_dead_zone: 0.18,
            right_dead_zone: 0.15,
            field_of_view: DEFAULT_FIELD_OF_VIEW,
            render_scale: 1.0,
            brightness: 1.0,
            frame_cap: 0,
            flashes: 1.0,
            shake: 1.0,
            bob: 1.0,
            gore: true,
            hud_scale: 1.0,
            crosshair: Crosshair::default(),
            crosshair_color: CrosshairColor::default(),
            crosshair_scale: 1.0,
            volume: 0.8,
            music_volume: 0.8,
            effects_volume: 1.0,
            captions: false,
            fullscreen: false,
            show_frame_rate: false,
            show_net_graph: false,
            record_replays: true,
            name: ArrayString::new(),
            server: ArrayString::new(),
            room: ArrayString::new(),
            bindings: Bindings::USUAL,
            key_labels: Layout::UNKNOWN,
        }
    }
}

impl Settings {
    pub const VERSION: u64 = 3;
    pub const SENSITIVITY: RangeInclusive<f32> = 0.1..=4.0;
    pub const FIELD_OF_VIEW: RangeInclusive<f32> = 60.0..=110.0;
    pub const RENDER_SCALE: RangeInclusive<f32> = 0.25..=1.0;
    pub const SHARE: RangeInclusive<f32> = 0.0..=1.0;
    pub const VOLUME: RangeInclusive<f32> = Self::SHARE;
    pub const DEAD_ZONE: RangeInclusive<f32> = 0.0..=0.5;
    pub const BRIGHTNESS: RangeInclusive<f32> = 0.5..=2.0;
    pub const HUD_SCALE: RangeInclusive<f32> = 0.6..=1.4;
    pub const CROSSHAIR_SCALE: RangeInclusive<f32> = 0.5..=2.5;
    /// If there is one.
    pub const FRAME_CAP: RangeInclusive<f32> = 20.0..=1000.0;
    pub const NAME_LETTERS: usize = 16;
    pub const NO_NAME: &str = "Ranger";

    /// Brings what was read from a file of an earlier version up to date.
    pub fn upgrade(&mut self, file: &SettingsFile) {
        if let Some(stored) = file.value("bindings").filter(|_| file.predates(3)) {
            self.bindings.upgrade(|action| stored.get(action).is_some());
        }
    }

    /// What others are to call this player.
    pub fn player_name(&self) -> Name {
        Some(Name::clean(&self.name))
            .filter(|name| !name.is_empty())
            .unwrap_or(Name::clean(Self::NO_NAME))
    }

    pub fn comfort(&self) -> Comfort {
        Comfort { flashes: self.flashes, shake: self.shake, bob: self.bob, gore: self.gore }
    }

    pub fn hud_style(&self) -> HudStyle {
        let Self { hud_scale: scale, crosshair, crosshair_color, crosshair_scale, .. } = *self;
        HudStyle { scale, crosshair, crosshair_color, crosshair_scale }
    }

    /// Brings each value to the nearest that is allowed, and tells `changed` its name and range.
    pub fn keep_in_range(&mut self, mut changed: impl FnMut(&str, RangeInclusive<f32>)) {
        let mut frame_cap = self.frame_cap as f32;
        let capped = (self.frame_cap > 0).then_some(("frame_cap", &mut frame_cap, Self::FRAME_CAP));
        for (name, value, range) in [
            ("sensitivity", &mut self.sensitivity, Self::SENSITIVITY),
            ("field_of_view", &mut self.field_of_view, Self::FIELD_OF_VIEW),
            ("render_scale", &mut self.render_scale, Self::RENDER_SCALE),
            ("volume", &mut self.volume, Self::VOLUME),
            ("music_volume", &mut self.music_volume, Self::VOLUME),
            ("effects_volume", &mut self.effects_volume, Self::VOLUME),
            ("pad_sensitivity", &mut self.pad_sensitivity, Self::SENSITIVITY),
            ("left_dead_zone", &mut self.left_dead_zone, Self::DEAD_ZONE),
            ("right_dead_zone", &mut self.right_dead_zone, Self::DEAD_ZONE),
            ("brightness", &mut self.brightness, Self::BRIGHTNESS),
            ("flashes", &mut self.flashes, Self::SHARE),
            ("shake", &mut self.shake, Self::SHARE),
            ("bob", &mut self.bob, Self::SHARE),
            ("hud_scale", &mut self.hud_scale, Self::HUD_SCALE),
            ("crosshair_scale", &mut self.crosshair_scale, Self::CROSSHAIR_SCALE),
        ]
        .into_iter()
        .chain(capped)
        {
            if !range.contains(value) {
                *value = value.max(*range.start()).min(*range.end());
                changed(name, range);
            }
        }
        self.frame_cap = frame_cap as u32;
    }
}
