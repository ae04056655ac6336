//! Sound: a mixer and, outside a browser, the device that it plays on.

mod mixer;
mod music;
mod piece;
#[cfg(not(target_arch = "wasm32"))]
mod speaker;

pub use self::mixer::{Command, Mixer, Placement, Sample, VOICES};
pub use self::piece::{Piece, PieceError};
#[cfg(not(target_arch = "wasm32"))]
pub use self::speaker::{AudioError, Speaker};
