//! The karakale program: its loop, states, input and sound, and its tools that need no window.
//!
//! [`Game`] is all of the game but the window, the clock and the sound card, so tests drive it as
//! a player would.

mod allocations;
mod assets;
mod benchmark;
#[cfg(not(target_arch = "wasm32"))]
mod content_options;
mod controls;
mod game;
#[cfg(not(target_arch = "wasm32"))]
pub mod modding;
mod online;
mod replays;
mod saves;
mod session;
mod sound;
#[cfg_attr(target_arch = "wasm32", path = "one_thread.rs")]
mod threads;
#[cfg(not(target_arch = "wasm32"))]
pub mod tools;
mod typing;
pub mod window;

pub use allocations::CountingAllocator;
pub use assets::Assets;
#[cfg(not(target_arch = "wasm32"))]
pub use content_options::ContentOptions;
pub use controls::{Action, Controls};
#[cfg(not(target_arch = "wasm32"))]
pub use game::Revision;
pub use game::{FileRequest, Game, MAX_OPENED_BYTES, MatchStatus, ReplayStatus, ScoreLine, Status};
pub use online::Network;
pub use session::Session;
pub use sound::Soundscape;
pub use threads::Threads;
