//! What the forge makes, and where it goes.

use crate::{Image, palette};

/// karakale's assets, from the root of the repository.
pub const KARAKALE: &str = "karakale/assets";
/// The Zappy viewer's assets, from the root of the repository.
pub const ZAPPY: &str = "zappy/assets";

/// One finished file.
pub struct Asset {
    /// From the root of its recipe, as `textures/stone.png`.
    pub path: String,
    pub bytes: Vec<u8>,
}

impl Asset {
    pub fn new(path: impl Into<String>, bytes: impl Into<Vec<u8>>) -> Self {
        Self { path: path.into(), bytes: bytes.into() }
    }

    /// An indexed PNG of at most `colors` colours (8 to 256). Fewer make a smaller file.
    pub fn picture(path: impl Into<String>, image: &Image, colors: usize) -> Self {
        Self::new(path, palette::indexed_png(image, colors))
    }
}

/// How to make one texture, sprite, sound or clip.
pub struct Recipe {
    /// [`KARAKALE`] or [`ZAPPY`].
    pub root: &'static str,
    /// Its file without the extension, or the folder that it alone fills: `sprites/guard`.
    pub name: String,
    make: Box<dyn Fn() -> Vec<Asset> + Send + Sync>,
    sketch: Option<Box<dyn Fn() -> Image + Send + Sync>>,
}

impl Recipe {
    pub fn new(
        root: &'static str,
        name: impl Into<String>,
        make: impl Fn() -> Vec<Asset> + Send + Sync + 'static,
    ) -> Self {
        Self { root, name: name.into(), make: Box::new(make), sketch: None }
    }

    /// Gives a slow recipe a quick way to show a few of its frames.
    pub fn sketched(self, sketch: impl Fn() -> Image + Send + Sync + 'static) -> Self {
        Self { sketch: Some(Box::new(sketch)), ..self }
    }

    pub fn sketch(&self) -> Option<Image> {
        self.sketch.as_ref().map(|sketch| sketch())
    }

    pub fn make(&self) -> Vec<Asset> {
        (self.make)()
    }

    /// The kind of asset: `textures`, `sprites` and so on, or `zappy`.
    pub fn group(&self) -> &str {
        self.name.split_once('/').map_or("zappy", |(group, _)| group)
    }

    /// A filter is a group, a name or both (`sprites/saw`), and may end in `*`.
    pub fn matches(&self, filter: &str) -> bool {
        let short = self.name.rsplit('/').next().unwrap_or_default();
        [self.group(), short, &self.name].iter().any(|name| match filter.strip_suffix('*') {
            Some(start) => name.starts_with(start),
            None => *name == filter,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn filters_match_whole_names_unless_starred() {
        let recipe = Recipe::new(KARAKALE, "textures/door_gold", Vec::new);
        for filter in ["textures", "door_gold", "textures/door_gold", "door*"] {
            assert!(recipe.matches(filter), "{filter}");
        }
        for filter in ["door", "gold", "sounds/door_gold", "zappy"] {
            assert!(!recipe.matches(filter), "{filter}");
        }
    }
}
