//! Everything flat that a player reads or clicks. It is all drawn afresh each frame onto a
//! [`karakale_render::Canvas`], and allocates nothing.

mod feedback;
mod hud;
mod messages;
mod profile;
mod screens;
mod settings;
mod theme;
mod widgets;

pub use feedback::Feedback;
pub use hud::{Hud, MapMode};
pub use profile::{draw_frame_rate, draw_profile};
pub use screens::{Choice, Screen, Screens};
pub use settings::Settings;
pub use widgets::{Focus, MenuInput, Ui};
