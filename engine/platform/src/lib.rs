//! The engine's edge: the window and its loop, input, files and sound.

#[cfg(feature = "audio")]
pub mod audio;
pub mod input;
pub mod settings;
pub mod store;
pub mod window;

pub use web_time::{Instant, SystemTime};
pub use winit;
