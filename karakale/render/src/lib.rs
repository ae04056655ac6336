//! Draws a [`karakale_sim::World`] into a frame of `0x00RRGGBB` pixels, on the CPU.
//!
//! It reads no file or clock and starts no thread. Once it has seen the frame's size it allocates
//! nothing, and its pixels do not depend on the processor or on the number of threads.

mod camera;
mod canvas;
mod cast;
mod columns;
mod debug_view;
mod effects;
mod explored;
mod floors;
mod frame;
mod hand;
mod kernels;
mod light;
mod map_view;
mod objectives;
mod paint;
mod props;
mod queue;
mod renderer;
mod textures;
mod things;
mod workers;

pub use camera::{Comfort, DEFAULT_FIELD_OF_VIEW, View};
pub use canvas::{Align, Canvas, Face, Plate, Rect, Rgba, TextStyle};
pub use debug_view::draw_debug_view;
pub use explored::Explored;
pub use frame::Frame;
pub use kernels::Simd;
pub use map_view::{MapView, key_color};
pub use objectives::{draw_target_mark, exit_is_open, living_targets};
pub use renderer::{MAX_FRAME_SIDE, Renderer};
pub use textures::{
    Backdrop, Company, Moment, Picture, PictureError, Textures, pictures_for, unusable_pictures,
};
pub use things::Livery;
pub use workers::{OneThread, Workers};
