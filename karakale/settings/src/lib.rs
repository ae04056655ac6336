//! What a player can set, as it is stored: the [`Settings`], and among them the key [`Bindings`].
//!
//! It knows nothing of menus, or of where its file is.

mod hud;
mod keys;
mod settings;

pub use hud::{Crosshair, CrosshairColor, HudStyle};
pub use keys::{Action, Bindings, Displaced, ENTRIES, Keys, PAD_SLOT, ReplayButton};
pub use settings::Settings;
