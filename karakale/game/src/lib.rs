//! The karakale program: its loop, modes, input and sound, and its tools that need no window.
//!
//! [`Game`] is all of the game but the window, the clock and the sound card, so tests drive it as
//! a player would.

mod allocations;
mod assets;
mod benchmark;
mod clock;
#[cfg(not(target_arch = "wasm32"))]
mod content_options;
mod controls;
mod frame_times;
mod game;
mod menus;
#[cfg(not(target_arch = "wasm32"))]
pub mod modding;
mod mode;
mod multiplayer;
mod online;
mod own_content;
mod replays;
#[cfg(not(target_arch = "wasm32"))]
mod revision;
mod saves;
mod session;
mod sound;
#[cfg_attr(target_arch = "wasm32", path = "one_thread.rs")]
mod threads;
#[cfg(not(target_arch = "wasm32"))]
pub mod tools;
mod transfers;
mod typing;
pub mod window;

pub use allocations::CountingAllocator;
pub use assets::Assets;
#[cfg(not(target_arch = "wasm32"))]
pub use content_options::ContentOptions;
pub use controls::{Action, Controls};
pub use game::{Game, MatchStatus, ReplayStatus, ScoreLine, Status};
pub use menus::Menus;
pub use mode::Mode;
pub use multiplayer::Multiplayer;
pub use online::Network;
#[cfg(not(target_arch = "wasm32"))]
pub use revision::Revision;
pub use saves::SaveManager;
pub use session::Session;
pub use sound::Soundscape;
pub use threads::Threads;
pub use transfers::{FileRequest, MAX_OPENED_BYTES};
