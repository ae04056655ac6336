//! zappy_gui: a 3D viewer for Zappy games.
//!
//! Data flows one way. A [`feed`] brings lines into a `zappy_state` session; the [`viewer`] picks
//! a moment of it and a camera; the [`scene`] turns those into quads; [`ui`] adds the panels; and
//! the [`gpu`] draws both. A [`stage`] runs these once a frame, in a window or off the screen.

pub mod art;
mod bench;
pub mod cli;
pub mod controls;
pub mod feed;
pub mod gpu;
mod link;
mod replay_file;
pub mod scene;
pub mod settings;
pub mod stage;
pub mod ui;
pub mod viewer;
mod window;
