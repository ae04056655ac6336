//! Looks up the names in documents, above all those of pictures and sounds.

use crate::art::{Art, Music, Sky, Sound, Sprite, Texture};
use crate::config::Look;
use crate::diagnostics::{Diagnostics, Place};
use crate::document::Field;
use crate::original;
use crate::problem::{Severity, quoted, suggestion};
use crate::table::{Id, Table};

/// The most that `height` may enlarge a picture.
const MAX_SCALE: f32 = 16.0;

/// The art that a document may name, and where its problems go.
#[derive(Clone, Copy)]
pub struct Resolver<'a> {
    pub art: &'a Art,
    pub diagnostics: &'a Diagnostics,
}

/// One kind of art.
struct Kind<'a, T> {
    noun: &'a str,
    table: &'a Table<T>,
    /// The original game's names, each with ours that stands in for it.
    stand_ins: &'a [(&'a str, &'a str)],
    /// Of a name that is not found.
    severity: Severity,
}

impl<'a> Resolver<'a> {
    pub fn at<T>(self, field: &Field<T>) -> Place<'a> {
        self.diagnostics.at(field.span)
    }

    /// The definition that `field` names, if it is given. Messages call it a `noun`.
    pub fn id<T>(self, field: &Field<String>, noun: &str, table: &Table<T>) -> Option<Id<T>> {
        self.find(field, "", Kind { noun, table, stand_ins: &[], severity: Severity::Error })
    }

    /// What `field` names, or `default` if it is left out. An empty `default` names nothing.
    fn find<T>(self, field: &Field<String>, default: &str, kind: Kind<T>) -> Option<Id<T>> {
        let Kind { noun, table, stand_ins, severity } = kind;
        let name = if field.is_given() { field.as_str()? } else { default };
        if !field.is_given() && default.is_empty() {
            return None;
        }
        let stand_in = || stand_ins.iter().find(|(theirs, _)| theirs.eq_ignore_ascii_case(name));
        let found = table.find(name).or_else(|| table.find(stand_in()?.1));
        let known = table.names().map(|(name, _)| name);
        if found.is_none() && field.is_given() {
            self.at(field).unknown(severity, noun, name, known);
        } else if found.is_none() {
            // The author never wrote this name, so the help says where it came from.
            let message = format!("there is no {noun} called {}", quoted(name));
            self.at(field).report(severity, &message, || {
                let choices = suggestion(name, known)?;
                Some(format!("that is the default; add it, or name another {noun}: {choices}"))
            });
        }
        found
    }

    pub fn texture(self, field: &Field<String>) -> Id<Texture> {
        self.declared(field, "texture", &self.art.textures)
    }

    pub fn sky(self, field: &Field<String>) -> Id<Sky> {
        self.declared(field, "sky", &self.art.skies)
    }

    /// For a key that is declared with a default name.
    fn declared<T>(self, field: &Field<String>, noun: &str, table: &Table<T>) -> Id<T> {
        let kind = Kind { noun, table, stand_ins: &[], severity: Severity::Error };
        self.find(field, &field.get(), kind).unwrap_or(Id::new(0))
    }

    /// A missing sound is only a warning, since the game can go on without it.
    pub fn sound(self, field: &Field<String>) -> Option<Id<Sound>> {
        self.sound_or(field, &field.get())
    }

    /// It is no problem if there is no sound called `default`.
    pub fn sound_or(self, field: &Field<String>, default: &str) -> Option<Id<Sound>> {
        let (table, severity) = (&self.art.sounds, Severity::Warning);
        if !field.is_given() {
            return table.find(default);
        }
        self.find(field, "", Kind { noun: "sound", table, stand_ins: original::SOUNDS, severity })
    }

    /// `none` is silence. A piece that is missing gives way to `default`, with a warning.
    pub fn music(self, field: &Field<String>, default: &str) -> Option<Id<Music>> {
        if field.as_str().is_some_and(|name| name.eq_ignore_ascii_case("none")) {
            return None;
        }
        let (table, severity) = (&self.art.music, Severity::Warning);
        let kind = Kind { noun: "piece of music", table, stand_ins: original::MUSIC, severity };
        self.find(field, "", kind).or_else(|| table.find(default))
    }

    /// The sprite that `field` names, or else the one called `default`. It must have all of `clips`.
    pub fn sprite(
        self,
        field: &Field<String>,
        default: &str,
        clips: &[&str],
    ) -> Option<Id<Sprite>> {
        let (table, severity) = (&self.art.sprites, Severity::Error);
        let kind = Kind { noun: "sprite", table, stand_ins: original::SPRITES, severity };
        let id = self.find(field, default, kind)?;
        let has = &table[id].clips;
        let missing: Vec<_> =
            clips.iter().filter(|clip| has.find(clip).is_none()).map(|clip| quoted(clip)).collect();
        // A sprite with no clips at all has been reported in its own file.
        if !has.is_empty() && !missing.is_empty() {
            let (name, missing) = (table.name(id), missing.join(", "));
            self.at(field).error(format!("the sprite `{name}` lacks clips needed here: {missing}"));
        }
        Some(id)
    }

    /// The sprite, scaled so that the thing in it stands `height` tall.
    pub fn look(self, sprite: Option<Id<Sprite>>, height: Option<f32>) -> Look {
        match sprite {
            Some(sprite) => Look { sprite, scale: scale(height, self.art.sprites[sprite].stands) },
            None => Look { sprite: Id::new(0), scale: 1.0 },
        }
    }

    /// The sprite, scaled so that its frame is `height` tall: a burst fills its whole frame.
    pub fn burst_look(self, sprite: Option<Id<Sprite>>, height: Option<f32>) -> Look {
        let frame_height = sprite.map_or(1.0, |sprite| self.art.sprites[sprite].height);
        Look { scale: scale(height, frame_height), ..self.look(sprite, None) }
    }
}

/// The factor that makes something of `own_height` as tall as `height`, if that is given.
pub fn scale(height: Option<f32>, own_height: f32) -> f32 {
    height.map_or(1.0, |height| (height / own_height).min(MAX_SCALE))
}
