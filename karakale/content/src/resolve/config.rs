//! The config, laid over the built-in one.

use super::actors;
use super::arms::{Arms, ArmsResolver};
use super::campaign::LevelResolver;
use super::layers::{Definition, Section};
use super::pickups::{self, PickupResolver};
use super::resolver::Resolver;
use super::weapons::{WeaponResolver, light};
use crate::config::{Config, Difficulty, Fixtures, PickupType, PropType};
use crate::document::{
    ConfigDoc, DifficultyDoc, Field, FixturesDoc, OriginalLampDoc, PlayerDoc, PropDoc, WeaponDoc,
};
use crate::limits::{
    MAX_AMMUNITION_TYPES, MAX_DEFINITIONS, MAX_DIFFICULTIES, MAX_POWER_UPS, MAX_WEAPONS,
};
use crate::original;
use crate::table::{Id, Table};

/// `under` is the built-in config, which is empty if `file` is that very config.
pub fn config(
    resolver: Resolver,
    under: &ConfigDoc,
    file: &Field<ConfigDoc>,
    level_names: &Table<()>,
) -> Config {
    let (over, diagnostics) = (&*file.or_empty(), resolver.diagnostics);
    // A section that is not merged by name comes whole from one config or the other.
    macro_rules! top {
        ($key:ident) => {
            over.$key.or(&under.$key)
        };
    }
    macro_rules! merged {
        ($key:ident, $limit:expr) => {
            Section {
                name: stringify!($key),
                limit: $limit,
                layers: [&under.$key, &over.$key],
                aliases: |doc| &doc.names.aliases,
                is_last: |_| false,
            }
        };
    }
    macro_rules! listed {
        ($key:ident: $doc:ty, $limit:expr) => {
            Section { is_last: |doc: &$doc| doc.names.last.get(), ..merged!($key, $limit) }
        };
    }

    let required = [
        ("weapons", top!(weapons).is_given()),
        ("difficulties", top!(difficulties).is_given()),
        ("player", top!(player).is_given()),
    ];
    for (key, _) in required.iter().filter(|(_, is_given)| !is_given && file.value.is_some()) {
        resolver.at(file).error(format!("this needs `{key}`"));
    }

    let mut arms = WeaponResolver { resolver, projectiles: Table::default() };
    let ammunition = merged!(ammunition, MAX_AMMUNITION_TYPES)
        .resolve(diagnostics, |it| pickups::ammunition(resolver, it));
    let power_ups = merged!(power_ups, MAX_POWER_UPS).resolve(diagnostics, pickups::power_up);
    let mut attacks = ArmsResolver::new(&mut arms, &ammunition);
    let weapons =
        listed!(weapons: WeaponDoc, MAX_WEAPONS).resolve(diagnostics, |it| attacks.weapon(it));
    let Arms { weapons, attacks, kick, bomb } = attacks.finish(weapons, top!(kick), top!(bomb));
    if top!(weapons).value.is_some() && !weapons.values().any(|weapon| weapon.start) {
        let help = "give a weapon \"start\": true";
        resolver.at(top!(weapons)).error_with("players would start unarmed", help);
    }

    let difficulties =
        listed!(difficulties: DifficultyDoc, MAX_DIFFICULTIES).resolve(diagnostics, difficulty);
    if top!(difficulties).value.is_some() && difficulties.find("normal").is_none() {
        resolver.at(top!(difficulties)).error("one of the difficulties must be called `normal`");
    }

    let zones = actors::hit_zones(resolver, top!(hit_zones), None);
    let givers = PickupResolver {
        resolver,
        weapons: &weapons,
        ammunition: &ammunition,
        power_ups: &power_ups,
    };
    let pickups = merged!(pickups, MAX_DEFINITIONS).resolve(diagnostics, |it| givers.pickup(it));
    let enemies = merged!(enemies, MAX_DEFINITIONS)
        .resolve(diagnostics, |it| actors::enemy(&mut arms, it, &pickups, zones));
    let lamps = top!(config_dynamic).value.as_ref().and_then(|it| it.light.value.as_ref());
    let props = merged!(props, MAX_DEFINITIONS)
        .resolve(diagnostics, |it| prop(&mut arms, it, lamps, &pickups));

    let levels = LevelResolver { resolver, names: level_names };
    let gun_race = top!(gun_race).items().iter();
    let menu_music = top!(menu_music);
    Config {
        player: actors::player(resolver, &player(under, over), zones),
        gravity: top!(gravity).get(),
        fixtures: fixtures(resolver, &top!(fixtures).or_empty(), file.value.is_some()),
        campaign: levels.campaign(under, over),
        arenas: levels.list(top!(arenas), &mut Vec::new()),
        benchmark_level: levels.level(top!(benchmark_level)),
        menu_music: resolver.music(menu_music, &menu_music.declared_default().unwrap_or_default()),
        gun_race: gun_race.filter_map(|step| resolver.id(step, "weapon", &weapons)).collect(),
        projectiles: arms.projectiles,
        difficulties,
        weapons,
        attacks,
        kick,
        bomb,
        ammunition,
        power_ups,
        enemies,
        pickups,
        props,
    }
}

fn difficulty(difficulty: &Definition<DifficultyDoc>) -> Difficulty {
    let doc = &difficulty.doc;
    Difficulty {
        label: difficulty.label(|it| &it.label),
        description: doc.description.get(),
        enemy_damage: doc.enemy_damage.get(),
        enemy_health: doc.enemy_health.get(),
        enemy_accuracy: doc.enemy_accuracy.get(),
        supplies: doc.supplies.get(),
        attackers: doc.attackers.get(),
    }
}

/// `lamps` is the size that a config of the original game gives its two lamps.
fn prop(
    arms: &mut WeaponResolver,
    prop: &Definition<PropDoc>,
    lamps: Option<&OriginalLampDoc>,
    pickups: &Table<PickupType>,
) -> PropType {
    let (resolver, doc) = (arms.resolver, &prop.doc);
    let lamp = lamps.filter(|_| original::LAMPS.iter().any(|name| prop.is_called(name)));
    let sprite = resolver.sprite(prop.inherited(|it| &it.sprite), prop.name, &["idle"]);
    PropType {
        look: resolver.look(sprite, lamp.map_or(&doc.size, |lamp| &lamp.size).height.value),
        radius: lamp.and_then(|lamp| lamp.radius.value).unwrap_or_else(|| doc.radius.get()),
        solid_height: doc.solid_height.value,
        hangs: doc.hangs.get(),
        is_loose: doc.loose.get(),
        breakable: arms.breakable(&doc.breakable, prop.name, pickups),
        light: light(&doc.light),
        light_height: doc.light_height.value,
    }
}

/// A config that could not be read is not blamed for the default textures.
fn fixtures(resolver: Resolver, doc: &FixturesDoc, is_read: bool) -> Fixtures {
    let texture = |field| if is_read { resolver.texture(field) } else { Id::new(0) };
    let (textures, gold_door) = (&resolver.art.textures, texture(&doc.gold_door));
    let bronze_door = resolver.id(&doc.bronze_door, "texture", textures);
    Fixtures {
        door: texture(&doc.door),
        gold_door,
        bronze_door: bronze_door.or(textures.find("door_bronze")).unwrap_or(gold_door),
        silver_door: texture(&doc.silver_door),
        door_frame: texture(&doc.door_frame),
        exit: texture(&doc.exit),
    }
}

/// The built-in campaign cannot be finished without jumping and running, so a config that keeps
/// that campaign keeps those figures, unless it gives its own.
fn player(under: &ConfigDoc, over: &ConfigDoc) -> Field<PlayerDoc> {
    let mut player = over.player.or(&under.player).clone();
    if let (Some(own), Some(usual)) = (&mut player.value, &under.player.value)
        && !over.levels.is_given()
        && !over.campaign.is_given()
    {
        own.jump_height = own.jump_height.or(&usual.jump_height).clone();
        let is_faster = usual.run_speed.value > own.speed.value;
        if is_faster {
            own.run_speed = own.run_speed.or(&usual.run_speed).clone();
        }
    }
    player
}
