//! The sprites that the game itself asks for by name. One that the content lacks is not drawn.

use karakale_content::{Content, Id, Look, Sprite, WeaponType};

use crate::textures::{held_sprite, unarmed_figure};

type Found = Option<Id<Sprite>>;

pub(crate) struct Stock {
    pub dust: Found,
    pub blood: Found,
    pub sparks: Found,
    pub splash: Found,
    pub teleport: Found,
    pub relief: Found,
    pub healing: Found,
    pub gore: Found,
    pub bullet_hole: Found,
    pub scorch: Found,
    pub stain: Found,
    pub note: Found,
    pub crack: Found,
    pub lever: Found,
    pub target: Found,
    pub plate: Found,
    pub gib: Found,
    pub scrap: Found,
    pub shard: Found,
    pub remains: Found,
    /// The players' figure with empty hands, and by weapon, what is drawn over it.
    unarmed: Found,
    held: Vec<Found>,
}

/// At its own size.
pub(crate) fn plain(sprite: Found) -> Option<Look> {
    Some(Look { sprite: sprite?, scale: 1.0 })
}

impl Stock {
    pub fn new(content: &Content) -> Self {
        let Content { art, config, .. } = content;
        let find = |name: &str| art.sprites.find(name);
        let held = |weapon| held_sprite(content, weapon);
        Self {
            dust: find("dust"),
            blood: find("blood"),
            sparks: find("sparks"),
            splash: find("splash"),
            teleport: find("teleport"),
            relief: find("relief"),
            healing: find("witch_bolt"),
            gore: find("gore"),
            bullet_hole: find("bullet_hole"),
            scorch: find("scorch"),
            stain: find("stain"),
            note: find("note"),
            crack: find("crack"),
            lever: find("lever"),
            target: find("target"),
            plate: find("plate"),
            gib: find("gib"),
            scrap: find("scrap"),
            shard: find("shard"),
            remains: find("remains"),
            unarmed: unarmed_figure(content),
            held: config.weapons.values().map(held).collect(),
        }
    }

    /// The two sprites that together show a player holding `weapon`, from back to front.
    pub fn holding(&self, weapon: Id<WeaponType>) -> Option<[Id<Sprite>; 2]> {
        Some([self.unarmed?, self.held[weapon.index()]?])
    }
}
