//! Every picture that is not of the creature, and the file that replaces it.

use anyhow::Result;
use zappy_protocol::Resource;
use zappy_protocol::rules::MAX_LEVEL;

use super::badges::{self, EMBLEMS};
use super::files::Overlay;
use super::{Image, Shape};

/// The most pixels a side that are kept of a resource, a mark or a prop.
const MAX_SIDE: u32 = 256;

/// Something that stands on the ground, with its foot an eighth of the way up its picture.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Prop {
    Tree,
    Blossom,
    Pine,
    Toadstools,
    Bush,
    Boulders,
    Lantern,
    Grave,
}

/// In the order of [`Prop`].
const PROPS: [&str; 8] =
    ["tree", "blossom", "pine", "toadstools", "bush", "boulders", "lantern", "grave"];

/// Each list is in the order of the things that it shows.
pub struct Pictures {
    pub shapes: Vec<Image>,
    pub resources: Vec<Image>,
    pub emblems: Vec<Image>,
    pub digits: Vec<Image>,
    pub props: Vec<Image>,
    pub cliff: Image,
    pub verge: Image,
    pub ground: Image,
    pub backdrop: Image,
}

impl Pictures {
    pub(super) fn load(overlay: &mut Overlay) -> Result<Self> {
        let mut painted = |name: String, paint: &dyn Fn() -> Image| {
            let own = overlay.read(&name, Image::from_png)?;
            Ok(own.map_or_else(paint, |own| own.fitted(MAX_SIDE)))
        };
        let shapes =
            Shape::ALL.map(|(shape, name)| painted(format!("marks/{name}.png"), &|| shape.paint()));
        let emblems = EMBLEMS.map(|(name, outline)| {
            painted(format!("emblems/{name}.png"), &|| badges::emblem(outline))
        });
        let digits = (1..=MAX_LEVEL)
            .map(|level| painted(format!("digits/{level}.png"), &|| badges::digit(level)))
            .collect::<Result<_>>()?;
        let mut squares = |folder: &str, names: &[&str]| -> Result<Vec<Image>> {
            let read =
                |name| Ok(overlay.picture(&format!("{folder}/{name}.png"))?.fitted(MAX_SIDE));
            names.iter().map(read).collect()
        };
        Ok(Self {
            shapes: shapes.into_iter().collect::<Result<_>>()?,
            emblems: emblems.into_iter().collect::<Result<_>>()?,
            digits,
            resources: squares("resources", &Resource::ALL.map(Resource::name))?,
            props: squares("scenery", &PROPS)?,
            cliff: overlay.picture("scenery/cliff.png")?,
            verge: overlay.picture("ground/verge.png")?,
            ground: overlay.picture("ground/tiles.png")?,
            backdrop: overlay.picture("sky/backdrop.png")?,
        })
    }
}

/// Orange, silver, purple, green, blue, red and teal.
pub fn resource_colour(resource: Resource) -> [u8; 3] {
    match resource {
        Resource::Food => [255, 158, 44],
        Resource::Linemate => [204, 208, 218],
        Resource::Deraumere => [172, 96, 240],
        Resource::Sibur => [104, 214, 68],
        Resource::Mendiane => [66, 128, 255],
        Resource::Phiras => [240, 62, 66],
        Resource::Thystame => [24, 214, 200],
    }
}
