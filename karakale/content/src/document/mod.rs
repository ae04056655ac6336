//! The content files as their authors wrote them: every key's name, type, range, default and
//! description. From these declarations a file is read and written, and its schema is made.
//!
//! Names in a document are still text. [`load`](crate::load) looks them up, and makes the types
//! that the game plays with.
//!
//! To add a key, declare it here and use it in `resolve`. Saves and replays carry their content, so
//! a new key must be optional, and its default must play as the game did without it. The syntax of a
//! declaration is explained at the macro `documents!`, in `typed_json`.

mod arms;
mod art;
mod config;
mod floor_effects;
mod heights;
mod level;
mod machinery;
mod map;
mod overlay;
mod roles;
mod shared;

pub use arms::*;
pub use art::*;
pub use config::*;
pub use floor_effects::FloorEffectDoc;
pub use heights::*;
pub use level::*;
pub use machinery::*;
pub use map::{MapDoc, MapRow};
pub use overlay::{HeightKey, Overlay, OverlayKind};
pub use roles::*;
pub use shared::*;

use crate::diagnostics::Diagnostics;
pub use crate::diagnostics::Span;
use crate::problem::Report;
use crate::typed_json::read_file;
pub use crate::typed_json::{
    Document, Entries, Entry, Field, Json, Key, List, OneOrMore, Value, Version, Visitor, schema,
    to_json,
};

/// Reads one JSON file by itself, and gives its problems of syntax, type and range. There is no
/// document if the file is not an object, or is of a newer version. Messages call it `origin`.
pub fn from_json<D: Document>(origin: &str, bytes: &[u8]) -> (Option<D>, Report) {
    let mut diagnostics = Diagnostics::default();
    let source = diagnostics.open(origin, bytes);
    (read_file(&diagnostics, &source).value, diagnostics.into_report())
}
