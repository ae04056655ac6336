//! Reads how a definition looks and sounds.

use std::ops::RangeInclusive;

use super::art::SIZE;
use super::json::{Field, Object};
use super::original;
use crate::limits::{MAX_LIGHT_RADIUS, MAX_NAME};
use crate::problem::{quoted, suggestion};
use crate::{
    Art, Color, Figure, HitZones, Id, Light, Look, Music, Severity, Sky, Sound, Sprite, Stance,
    Table, Texture,
};

/// Of one channel of a light.
pub const BRIGHTNESS: RangeInclusive<f32> = 0.0..=4.0;

/// The most that `height` may enlarge a picture.
const MAX_SCALE: f32 = 16.0;

/// `[red, green, blue]`, or `"#rrggbb"`.
pub fn color(field: Field, range: RangeInclusive<f32>) -> Option<Color> {
    if !field.is_text() {
        return field.numbers(range);
    }
    let digits = field.word()?.strip_prefix('#').filter(|digits| {
        digits.len() == 6 && digits.bytes().all(|digit| digit.is_ascii_hexdigit())
    });
    let packed = digits.and_then(|digits| u32::from_str_radix(digits, 16).ok());
    if packed.is_none() {
        field.place.error("a colour must be like \"#ff9933\" or [1, 0.6, 0.2]");
    }
    let [_, channels @ ..] = packed?.to_be_bytes();
    Some(channels.map(|channel| f32::from(channel) / 255.0))
}

pub fn light(field: Field) -> Option<Light> {
    field.maybe_object(|light| Light {
        color: color(light.required("color"), BRIGHTNESS).unwrap_or_default(),
        radius: light.number("radius", 0.5..=MAX_LIGHT_RADIUS),
    })
}

/// What players see a definition called: its `label`, or else its name in plain words.
pub fn label(field: Field, name: &str) -> String {
    field.text(MAX_NAME).unwrap_or_else(|| {
        let mut words = name.chars().map(|letter| if letter == '_' { ' ' } else { letter });
        words.next().into_iter().flat_map(char::to_uppercase).chain(words).collect()
    })
}

pub fn hit_zones(field: Field, usual: HitZones) -> HitZones {
    let zones = field.object(|zones| HitZones {
        head_share: zones.number_or("head_share", 0.0..=1.0, usual.head_share),
        head_damage: zones.number_or("head_damage", 0.0..=10.0, usual.head_damage),
        leg_share: zones.number_or("leg_share", 0.0..=1.0, usual.leg_share),
        leg_damage: zones.number_or("leg_damage", 0.0..=10.0, usual.leg_damage),
    });
    if field.is_present() && zones.head_share + zones.leg_share > 1.0 {
        field.place.error("`head_share` and `leg_share` add up to more than the whole figure");
    }
    zones
}

/// The piece of art that `field` names, or `usual` if it is left out.
fn find<T>(
    (kind, table, renamed): (&str, &Table<T>, &[(&str, &str)]),
    field: Field,
    usual: &str,
    severity: Severity,
) -> Option<Id<T>> {
    let name = if field.is_present() { field.word()? } else { usual };
    let ours = || renamed.iter().find(|(theirs, _)| theirs.eq_ignore_ascii_case(name));
    let found = table.find(name).or_else(|| table.find(ours()?.1));
    if found.is_none() && field.is_present() {
        field.unknown(severity, kind, name, table.names().map(|(name, _)| name));
    } else if found.is_none() && !usual.is_empty() {
        // The author never wrote this name, so it is no slip of theirs.
        let message = format!("there is no {kind} called {}", quoted(name));
        field.place.report(severity, &message, || {
            let choices = suggestion(name, table.names().map(|(name, _)| name))?;
            Some(format!("that is the default; add it, or name another {kind}: {choices}"))
        });
    }
    found
}

impl Art {
    /// A missing sound is only a warning, since the game can go on without it.
    pub(super) fn read_sound(&self, field: Field, usual: &str) -> Option<Id<Sound>> {
        if !field.is_present() {
            return self.sounds.find(usual);
        }
        find(("sound", &self.sounds, original::SOUNDS), field, "", Severity::Warning)
    }

    /// `none` is silence. A piece that is missing gives way to `usual`, with a warning.
    pub(super) fn read_music(&self, field: Field, usual: &str) -> Option<Id<Music>> {
        if field.is_present() && field.word()?.eq_ignore_ascii_case("none") {
            return None;
        }
        let kind = ("piece of music", &self.music, original::MUSIC);
        find(kind, field, "", Severity::Warning).or_else(|| self.music.find(usual))
    }

    pub(super) fn read_texture(&self, field: Field, usual: &str) -> Option<Id<Texture>> {
        find(("texture", &self.textures, &[]), field, usual, Severity::Error)
    }

    pub(super) fn read_sky(&self, field: Field, usual: &str) -> Option<Id<Sky>> {
        find(("sky", &self.skies, &[]), field, usual, Severity::Error)
    }

    /// The sprite that `field` names, or else the one called `usual`. It must have all of `clips`.
    pub(super) fn read_sprite(
        &self,
        field: Field,
        usual: &str,
        clips: &[&str],
    ) -> Option<Id<Sprite>> {
        let id = find(("sprite", &self.sprites, original::SPRITES), field, usual, Severity::Error)?;
        let has = &self.sprites[id].clips;
        let missing: Vec<_> =
            clips.iter().filter(|clip| has.find(clip).is_none()).map(|clip| quoted(clip)).collect();
        if !has.is_empty() && !missing.is_empty() {
            let (name, missing) = (self.sprites.name(id), missing.join(", "));
            field.place.error(format!("the sprite `{name}` lacks clips needed here: {missing}"));
        }
        Some(id)
    }

    pub(super) fn look(&self, sprite: Option<Id<Sprite>>, height: Option<f32>) -> Look {
        match sprite {
            Some(sprite) => Look { sprite, scale: scale(height, self.sprites[sprite].stands) },
            None => Look { sprite: Id::new(0), scale: 1.0 },
        }
    }

    /// A burst fills its frame; `stands` is the height of the projectile in flight.
    pub(super) fn burst_look(&self, sprite: Option<Id<Sprite>>, height: Option<f32>) -> Look {
        let scale = sprite.map_or(1.0, |sprite| scale(height, self.sprites[sprite].height));
        Look { scale, ..self.look(sprite, None) }
    }

    /// The keys of a still thing: `sprite`, and `height`.
    pub(super) fn read_look(&self, object: &Object, sprite: Field, usual: &str) -> Look {
        self.look(self.read_sprite(sprite, usual, &["idle"]), height(object))
    }

    /// The keys of a character: `sprite`, `height`, `mask` and `hit_zones`.
    pub(super) fn read_figure(&self, object: &Object, usual: &str, zones: HitZones) -> Figure {
        let clips = Stance::ALL.map(Stance::clip_name);
        let sprite = self.read_sprite(object.optional("sprite"), usual, &clips);
        let named = object.optional("mask");
        let own = sprite.map_or("", |sprite| self.sprites.name(sprite));
        let mask =
            if named.is_present() { named.id("mask", &self.masks) } else { self.masks.find(own) };
        if sprite.is_some() && mask.is_none() && !named.is_present() {
            let help = format!("add masks/{own}.json, or borrow one with \"mask\": \"guard\"");
            named.place.error_with(format!("the sprite `{own}` has no mask"), help);
        }
        let height = height(object);
        Figure {
            look: self.look(sprite, height),
            mask: mask.unwrap_or(Id::new(0)),
            mask_scale: mask.map_or(1.0, |mask| scale(height, self.masks[mask].stands)),
            zones: hit_zones(object.optional("hit_zones"), zones),
        }
    }
}

/// Pictures keep their shape, so `width` is checked and no more.
pub fn height(object: &Object) -> Option<f32> {
    object.optional("width").number(SIZE);
    object.optional("height").number(SIZE)
}

fn scale(height: Option<f32>, stands: f32) -> f32 {
    height.map_or(1.0, |height| (height / stands).min(MAX_SCALE))
}
