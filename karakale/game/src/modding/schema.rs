//! JSON Schemas, with the names of some content filled in for an editor to offer.

use karakale_content::document::{ConfigDoc, LevelDoc, schema};
use karakale_content::{Content, Table};

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
pub enum Format {
    /// config.json
    Config,
    /// A JSON file in levels/
    Level,
}

impl Format {
    /// The names are only `examples`, so that what a mod adds later is no error.
    pub fn schema(self, Content { config, art, levels }: &Content) -> String {
        let mut schema = match self {
            Self::Config => schema::<ConfigDoc>(),
            Self::Level => schema::<LevelDoc>(),
        };
        for (kind, examples) in [
            ("texture", names(&art.textures)),
            ("ceiling", [vec!["sky"], names(&art.textures)].concat()),
            ("sky", names(&art.skies)),
            ("sprite", names(&art.sprites)),
            ("mask", names(&art.masks)),
            ("sound", names(&art.sounds)),
            ("music", [vec!["none"], names(&art.music)].concat()),
            ("enemy", names(&config.enemies)),
            ("pickup", names(&config.pickups)),
            ("prop", names(&config.props)),
            ("weapon", names(&config.weapons)),
            ("type of ammunition", names(&config.ammunition)),
            ("power-up", names(&config.power_ups)),
            ("difficulty", names(&config.difficulties)),
            ("level", names(levels)),
        ] {
            if let Some(definition) = schema["$defs"].get_mut(format!("{kind}_name")) {
                definition["examples"] = examples.into();
            }
        }
        format!("{schema:#}\n")
    }
}

fn names<T>(table: &Table<T>) -> Vec<&str> {
    table.iter().map(|(id, _)| table.name(id)).collect()
}
