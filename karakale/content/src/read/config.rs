//! Reads `config.json`, laid over the built-in one.

use super::arms::Armoury;
use super::json::{Document, Field, Object};
use super::layers::{Entry, Layers};
use super::looks::{hit_zones, label};
use super::{cast, original};
use crate::files::level_stem;
use crate::limits::{
    MAX_DEFINITIONS, MAX_DIFFICULTIES, MAX_LINE, MAX_LIST, MAX_NAME, MAX_PAGE, MAX_WEAPONS,
};
use crate::problem::{closest, quoted};
use crate::{
    Art, Campaign, Chapter, Config, Difficulty, Fixtures, HitZones, Id, Level, Page, Severity,
    Table,
};

const USUAL_ZONES: HitZones =
    HitZones { head_share: 0.2, head_damage: 2.0, leg_share: 0.45, leg_damage: 0.6 };

/// The names of the levels, which are read after the config.
pub type LevelNames = Table<()>;

pub fn read_config(under: &Document, over: &Document, art: &Art, levels: &LevelNames) -> Config {
    under.read(|under| over.read(|over| sections(under, over, art, levels)))
}

fn sections<'a>(under: &Object<'a>, over: &Object<'a>, art: &Art, levels: &LevelNames) -> Config {
    let layers = |needed: bool, key| {
        let under = under.optional(key);
        Layers { under, over: over.required_if(needed && !under.is_present(), key) }
    };
    let (required, optional) = (|key| layers(true, key), |key| layers(false, key));

    let zones = hit_zones(optional("hit_zones").top(), USUAL_ZONES);
    let mut armoury = Armoury { art, projectiles: Table::default() };

    let listed = required("weapons");
    let weapons = listed.read_list(MAX_WEAPONS, |entry, object| armoury.weapon(entry, object));
    if listed.top().is_list() && !weapons.values().any(|weapon| weapon.start) {
        listed
            .top()
            .place
            .error_with("players would start unarmed", "give a weapon \"start\": true");
    }

    let listed = required("difficulties");
    let difficulties = listed.read_list(MAX_DIFFICULTIES, difficulty);
    if listed.top().is_list() && difficulties.find("normal").is_none() {
        listed.top().place.error("one of the difficulties must be called `normal`");
    }

    let pickups = optional("pickups")
        .read_map(MAX_DEFINITIONS, |entry, object| cast::pickup(entry, object, art, &weapons));
    let enemies = optional("enemies").read_map(MAX_DEFINITIONS, |entry, object| {
        cast::enemy(entry, object, &mut armoury, &pickups, zones)
    });
    let lamps = cast::original_lamps(optional("config_dynamic").top());
    let props = optional("props").read_map(MAX_DEFINITIONS, |entry, object| {
        let mut prop = cast::prop(entry, object, art);
        let is_lamp = original::LAMPS.iter().any(|lamp| entry.answers_to(lamp));
        if let Some((height, radius)) = lamps.filter(|_| is_lamp && !art.sprites.is_empty()) {
            prop.look = art.look(Some(prop.look.sprite), height);
            prop.radius = radius.unwrap_or(prop.radius);
        }
        prop
    });

    let (story, plain) = (optional("campaign"), optional("levels"));
    let campaign = if story.over.is_present() || !plain.over.is_present() {
        campaign(story.top(), levels)
    } else {
        one_chapter(level_list(plain.over, levels, &mut Vec::new()))
    };
    let gun_race = optional("gun_race").top().items(MAX_LIST);
    Config {
        player: required("player").top().object(|object| cast::player(object, art, zones)),
        fixtures: fixtures(optional("fixtures").top(), art, over.field.is_present()),
        // A game must have somewhere to begin.
        campaign: if campaign.chapters.is_empty() {
            one_chapter((0..levels.len()).map(Id::new).collect())
        } else {
            campaign
        },
        arenas: level_list(optional("arenas").top(), levels, &mut Vec::new()),
        benchmark_level: level(optional("benchmark_level").top(), levels),
        menu_music: art.read_music(optional("menu_music").top(), "menu"),
        gun_race: gun_race.filter_map(|step| step.id("weapon", &weapons)).collect(),
        projectiles: armoury.projectiles,
        difficulties,
        weapons,
        enemies,
        pickups,
        props,
    }
}

fn difficulty<'a>(entry: &Entry<'a>, object: &Object<'a>) -> Difficulty {
    let factor = |key| object.number_or(key, 0.05..=20.0, 1.0);
    Difficulty {
        label: label(entry.inherited(object, "label"), entry.name),
        description: object.text_or_empty("description", MAX_LINE),
        enemy_damage: object.number_or("enemy_damage", 0.0..=20.0, 1.0),
        enemy_health: factor("enemy_health"),
        enemy_accuracy: factor("enemy_accuracy"),
        supplies: factor("supplies"),
        attackers: object.optional("attackers").integer(1..=64).unwrap_or(3),
    }
}

fn fixtures(section: Field, art: &Art, is_read: bool) -> Fixtures {
    section.object(|object| {
        let texture = |key, usual| {
            let field = object.optional(key);
            let found = if is_read { art.read_texture(field, usual) } else { None };
            found.unwrap_or(Id::new(0))
        };
        Fixtures {
            door: texture("door", "door"),
            gold_door: texture("gold_door", "door_gold"),
            silver_door: texture("silver_door", "door_silver"),
            door_frame: texture("door_frame", "door_frame"),
            exit: texture("exit", "exit"),
        }
    })
}

pub fn page(object: &Object) -> Page {
    Page { title: object.text_or_empty("title", MAX_NAME), text: object.text("text", MAX_PAGE) }
}

fn campaign(section: Field, levels: &LevelNames) -> Campaign {
    let mut played = Vec::new();
    let mut chapter = |object: &Object| Chapter {
        title: object.text_or_empty("title", MAX_NAME),
        name: object.text_or_empty("name", MAX_NAME),
        text: object.text_or_empty("text", MAX_PAGE),
        levels: level_list(object.required("levels"), levels, &mut played),
    };
    section.object(|object| {
        let pages =
            |key| object.optional(key).items(MAX_LIST).map(|item| item.object(page)).collect();
        let chapters = object.required("chapters").items(MAX_LIST);
        Campaign {
            opening: pages("opening"),
            chapters: chapters
                .map(|item| item.object(&mut chapter))
                .filter(|chapter| !chapter.levels.is_empty())
                .collect(),
            ending: pages("ending"),
        }
    })
}

fn one_chapter(levels: Vec<Id<Level>>) -> Campaign {
    let [title, name, text] = Default::default();
    let chapter = (!levels.is_empty()).then_some(Chapter { title, name, text, levels });
    Campaign { chapters: chapter.into_iter().collect(), ..Campaign::default() }
}

/// A level may not be in `seen`: in a campaign, it would have two levels after it.
fn level_list(list: Field, levels: &LevelNames, seen: &mut Vec<Id<Level>>) -> Vec<Id<Level>> {
    let start = seen.len();
    for item in list.items(MAX_DEFINITIONS) {
        match level(item, levels) {
            Some(id) if seen.contains(&id) => item.place.error("this level is already listed"),
            Some(id) => seen.push(id),
            None => {}
        }
    }
    seen[start..].to_vec()
}

fn level(field: Field, levels: &LevelNames) -> Option<Id<Level>> {
    let written = field.word()?.to_lowercase();
    let name = level_stem(&written).unwrap_or(&written);
    let found = levels.find(name);
    if found.is_none() {
        let message = format!("there is no level called {}, so it is left out", quoted(name));
        field.place.report(Severity::Warning, &message, || {
            let meant = closest(name, levels.names().map(|(name, _)| name))?;
            Some(format!("did you mean `{meant}`?"))
        });
    }
    found.map(|id| Id::new(id.index()))
}
