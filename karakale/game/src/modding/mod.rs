//! What a modder works with: a mod to start from, schemas and tiles for editors, and `--watch`.

mod height_label;
mod palette;
mod schema;
mod starter;
mod watcher;

pub use schema::Format;
pub use starter::start_mod;
pub use watcher::Watcher;
