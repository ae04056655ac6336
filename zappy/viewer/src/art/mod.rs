//! Everything that is drawn from a picture: the creature's clips, and shapes made at start-up.

mod atlas;
mod image;
mod pack;
mod shapes;

pub use atlas::{Atlas, Sprite};
pub use image::Image;
pub use pack::Pack;
pub use shapes::{Shape, resource_colour};

/// A starting egg's team is not known.
pub const UNCLAIMED_EGG: [u8; 3] = [215, 205, 180];
