//! Everything that is drawn from a picture: the files of a pack, and marks painted at start-up.

mod atlas;
mod badges;
mod files;
mod image;
mod pack;
mod pictures;
mod shapes;

pub use atlas::{Atlas, Sprite};
pub use badges::emblem_of;
pub use image::{Cutout, Image};
pub use pack::Pack;
pub use pictures::{Pictures, Prop, resource_colour};
pub use shapes::Shape;

/// A starting egg's team is not known.
pub const UNCLAIMED_EGG: [u8; 3] = [215, 205, 180];
