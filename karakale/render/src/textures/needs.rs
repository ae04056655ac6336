//! Which pictures a level can show. Only those are decoded, and a browser downloads them first.

use karakale_content::{Cell, Content, Id, Level, PickupType, PropType, Sprite, Texture};

use super::frames::shut_twin;
use super::{held_sprite, unarmed_figure};

/// What a player brings into a level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Company {
    /// They are alone, and have only the starting kit.
    None,
    /// They may have any weapon, and may meet other players.
    Any,
}

/// Whether each picture is to be decoded, by its id.
pub(super) struct Needs {
    pub textures: Vec<bool>,
    pub sprites: Vec<bool>,
    pub skies: Vec<bool>,
}

impl Needs {
    pub fn all(Content { art, .. }: &Content) -> Self {
        Self {
            textures: vec![true; art.textures.len()],
            sprites: vec![true; art.sprites.len()],
            skies: vec![true; art.skies.len()],
        }
    }

    pub fn of(content: &Content, level: &Level) -> Self {
        Self {
            textures: textures_for(content, level),
            sprites: sprites_for(content, level, Company::Any),
            skies: content.art.skies.iter().map(|(id, _)| id == level.atmosphere.sky).collect(),
        }
    }
}

/// The paths of the pictures' files.
pub fn pictures_for<'a>(content: &'a Content, level: &Level, company: Company) -> Vec<&'a str> {
    let art = &content.art;
    let (textures, sprites) = (textures_for(content, level), sprites_for(content, level, company));
    let textures = art.textures.values().zip(textures).filter(|it| it.1).map(|it| &*it.0.path);
    let sprites = art.sprites.values().zip(sprites).filter(|it| it.1);
    let sheets = sprites.flat_map(|(sprite, _)| sprite.clips.values().map(|clip| &*clip.path));
    textures.chain(sheets).chain([&*art.skies[level.atmosphere.sky].path]).collect()
}

/// Whether each texture is used.
fn textures_for(content: &Content, level: &Level) -> Vec<bool> {
    let mut is_used = vec![false; content.art.textures.len()];
    let mut mark = |texture: Id<Texture>| is_used[texture.index()] = true;
    for Cell { floor, ceiling, roof, sides, slab_sides, .. } in level.map.values() {
        [*floor, *roof, sides.main, slab_sides.main].into_iter().for_each(&mut mark);
        let optional = [*ceiling, sides.base, sides.cornice, slab_sides.cornice];
        optional.into_iter().flatten().for_each(&mut mark);
    }
    level.grates.iter().for_each(|grate| mark(grate.texture));
    level.doors.iter().filter_map(|door| door.gate).for_each(|gate| mark(gate.texture));
    let it = &content.config.fixtures;
    [it.door, it.gold_door, it.silver_door, it.bronze_door, it.door_frame]
        .into_iter()
        .for_each(mark);
    for (id, _) in content.art.textures.iter() {
        if let Some(twin) = shut_twin(content, id) {
            is_used[twin.index()] |= is_used[id.index()];
        }
    }
    is_used
}

/// Whether each sprite is used. One that belongs to no thing, such as a puff of dust, always is.
fn sprites_for(content: &Content, level: &Level, company: Company) -> Vec<bool> {
    let config = &content.config;
    let of_prop = |prop: &PropType| {
        let wreck = prop.breakable.as_ref().and_then(|it| it.wreck);
        [Some(prop.look), wreck].into_iter().flatten().map(|look| look.sprite)
    };
    let of_pickup = |pickup: &PickupType| {
        let in_hand = pickup.weapon.map(|weapon| config.weapons[weapon].sprite);
        in_hand.into_iter().chain([pickup.look.sprite])
    };
    let mut is_used = vec![true; content.art.sprites.len()];
    let mut set = |sprites: &mut dyn Iterator<Item = Id<Sprite>>, used| {
        sprites.for_each(|sprite| is_used[sprite.index()] = used);
    };

    set(&mut config.enemies.values().map(|enemy| enemy.figure.look.sprite), false);
    set(&mut config.props.values().flat_map(of_prop), false);
    let held = config.weapons.values().filter_map(|weapon| held_sprite(content, weapon));
    let players = held.chain(unarmed_figure(content)).chain([config.player.figure.look.sprite]);
    set(&mut config.pickups.values().flat_map(of_pickup).chain(players), company == Company::Any);

    let enemies = level.enemies.iter().map(|plan| &config.enemies[plan.kind]);
    let props = level.props.iter().map(|it| it.kind);
    let props =
        props.chain(level.dynamic_props.iter().map(|it| it.kind)).map(|it| &config.props[it]);
    let drops = props.clone().filter_map(|prop| prop.breakable.as_ref()).flat_map(|it| &it.drops);
    let drops = drops.chain(enemies.clone().flat_map(|enemy| &enemy.drops)).map(|drop| drop.pickup);
    let is_starting =
        |pickup: &&PickupType| pickup.weapon.is_some_and(|it| config.weapons[it].start);
    let pickups = level.pickups.iter().map(|it| it.kind).chain(drops).map(|it| &config.pickups[it]);
    let pickups = pickups.chain(config.pickups.values().filter(is_starting));
    set(&mut enemies.map(|enemy| enemy.figure.look.sprite), true);
    set(&mut props.flat_map(of_prop), true);
    set(&mut pickups.flat_map(of_pickup), true);
    is_used
}
