//! What the characters of a map stand for, and the keys that the legend shares with a level's lists.

use std::collections::BTreeMap;

use tilecast_core::{Angle, IVec2};

use super::config::page;
use super::json::{Field, Object};
use super::{Catalogue, original};
use crate::layout::{Draft, EnemyDraft, Ground, Latch, NoteDraft, Shape};
use crate::limits::{MAX_LEGEND, MAX_NAME, MAX_SIGNALS};
use crate::problem::harmless_char;
use crate::{Gate, Id, Key, PickupType, PropType, Severity, Signal, Table, Texture};

/// North is up the file.
const DIRECTIONS: [(&str, IVec2); 4] =
    [("south", IVec2::X), ("east", IVec2::Y), ("north", IVec2::NEG_X), ("west", IVec2::NEG_Y)];

/// In eighths of a turn.
const COMPASS: [(&str, u16); 8] = [
    ("south", 0),
    ("southeast", 1),
    ("east", 2),
    ("northeast", 3),
    ("north", 4),
    ("northwest", 5),
    ("west", 6),
    ("southwest", 7),
];

/// The meaning of one character.
#[derive(Clone, Default)]
pub struct Symbol {
    pub shape: Shape,
    pub ground: Ground,
    pub secret: Option<IVec2>,
    pub note: Option<NoteDraft>,
    pub enemy: Option<EnemyDraft>,
    pub pickup: Option<Id<PickupType>>,
    pub prop: Option<Id<PropType>>,
    /// What a player sends by stepping here.
    pub signal: Option<Id<Signal>>,
    pub start: Option<Angle>,
    pub spawn: Option<Angle>,
}

pub type Legend = BTreeMap<char, Symbol>;

/// The characters that every map may use, with those of `section` over them.
pub fn read_legend(section: Field, catalogue: Catalogue, draft: &mut Draft) -> Legend {
    let shaped = |shape| Symbol { shape, ..Symbol::default() };
    let wall = |name| Shape::Wall(catalogue.art.textures.find(name).unwrap_or(Id::new(0)));
    let door = |lock| shaped(Shape::Door(Latch::Hand(lock)));
    let floor = Symbol { ground: draft.usual_ground(), ..Symbol::default() };
    let mut legend = Legend::from([
        ('0', floor.clone()),
        ('.', floor),
        ('#', shaped(wall(original::WALLS[0]))),
        ('D', door(None)),
        ('G', door(Some(Key::Gold))),
        ('S', door(Some(Key::Silver))),
        ('X', shaped(Shape::Exit(catalogue.config.fixtures.exit))),
        ('@', Symbol { start: Some(Angle(0)), ..Symbol::default() }),
    ]);
    legend.extend(('1'..).zip(original::WALLS.map(|name| shaped(wall(name)))));

    for (key, field) in section.entries(MAX_LEGEND, |a, b| a == b) {
        let symbol = field.object(|object| symbol(object, catalogue, draft));
        let mut characters = field.name.chars();
        match (characters.next(), characters.next()) {
            (Some(only), None) if !only.is_whitespace() && harmless_char(only) == only => {
                legend.insert(only, symbol);
            }
            _ => key.error("a key of the legend must be one visible character"),
        }
    }
    legend
}

fn symbol(object: &Object, catalogue: Catalogue, draft: &mut Draft) -> Symbol {
    let Catalogue { art, config, .. } = catalogue;
    let [wall, door, secret, note, enemy, pickup] =
        ["wall", "door", "secret", "note", "enemy", "pickup"].map(|key| object.optional(key));
    let prop = object.optional("prop").or(object.optional("lamp"));
    let [is_exit, is_start, is_spawn] = ["exit", "start", "spawn"].map(|key| object.flag(key));

    let [awaits, sends] = ["awaits", "signal"].map(|key| object.optional(key));

    let is_gate = door.is_text() && door.word().is_some_and(|it| it.eq_ignore_ascii_case("gate"));
    let is_wall = (wall.is_present() && !is_gate) || is_exit;
    let is_occupied = is_start || is_spawn || [enemy, pickup, prop].iter().any(|f| f.is_present());
    let clash = if is_wall && door.is_present() {
        Some("a cell cannot be both a wall and a door")
    } else if is_occupied && (is_wall || door.is_present()) {
        Some("nothing can stand in a wall or a door")
    } else if (!wall.is_present() || is_gate) && (secret.is_present() || note.is_present()) {
        Some("a `secret` or a `note` needs a `wall`")
    } else if is_gate && !awaits.is_present() {
        Some("a gate needs `awaits`, the signal that opens it")
    } else if awaits.is_present() && !is_gate && !enemy.is_present() {
        Some("only an enemy or a gate `awaits` a signal")
    } else if sends.is_present() && (is_wall || is_gate) {
        Some("only a floor, a door or an enemy can send a `signal`")
    } else {
        None
    };

    let texture = wall.id("texture", &art.textures);
    let locks =
        [("plain", None), ("gold", Some(Key::Gold)), ("silver", Some(Key::Silver)), ("gate", None)];
    let shape = match door.choice("door", &locks) {
        _ if is_exit => Shape::Exit(texture.unwrap_or(config.fixtures.exit)),
        _ if is_wall => Shape::Wall(texture.unwrap_or(Id::new(0))),
        _ if is_gate => signal(awaits, draft).map_or(Shape::Unknown, |awaits| {
            let texture = texture.unwrap_or(config.fixtures.door_frame);
            Shape::Door(Latch::Signal(Gate { awaits, texture }))
        }),
        Some(lock) => Shape::Door(Latch::Hand(lock)),
        None if door.is_present() || !object.field.is_present() => Shape::Unknown,
        None => Shape::Floor,
    };
    let facing = facing(object.optional("facing"));
    let symbol = Symbol {
        shape,
        ground: Ground {
            floor: object.optional("floor").id("texture", &art.textures),
            ceiling: ceiling(object.optional("ceiling"), &art.textures),
        },
        secret: secret.choice("direction", &DIRECTIONS),
        note: note.maybe_object(note_keys).flatten(),
        enemy: enemy_keys(object, enemy, facing, catalogue, draft),
        signal: signal(if enemy.is_present() { sends.absent() } else { sends }, draft),
        pickup: catalogue.kind(pickup, "pickup", &config.pickups, draft),
        prop: catalogue.kind(prop, "prop", &config.props, draft),
        start: is_start.then_some(facing),
        spawn: is_spawn.then_some(facing),
    };
    if let Some(clash) = clash {
        object.field.place.error(clash);
    }
    // A key that is wrong may have been meant to make a wall, or a way through one.
    let is_misspelt = shape == Shape::Floor && !is_occupied && object.insist_on_known_keys();
    let is_bad_secret = secret.is_present() && symbol.secret.is_none();
    if clash.is_some() || is_misspelt || is_bad_secret || shape == Shape::Unknown {
        draft.is_partial = true;
        return Symbol { shape: Shape::Unknown, ..Symbol::default() };
    }
    symbol
}

impl Catalogue<'_> {
    /// The type that `field` names. If it names none, the level is known to be missing something.
    pub fn kind<T>(
        self,
        field: Field,
        kind: &str,
        table: &Table<T>,
        draft: &mut Draft,
    ) -> Option<Id<T>> {
        let found = if self.is_complete { field.id(kind, table) } else { None };
        draft.is_partial |= found.is_none() && field.is_present();
        found
    }
}

/// A texture, or `None` for the word `sky`.
pub fn ceiling(field: Field, textures: &Table<Texture>) -> Option<Option<Id<Texture>>> {
    let word = field.word()?;
    let found =
        if word.eq_ignore_ascii_case("sky") { Some(None) } else { textures.find(word).map(Some) };
    if found.is_none() {
        let known = std::iter::once("sky").chain(textures.names().map(|(name, _)| name));
        field.unknown(Severity::Error, "ceiling", word, known);
    }
    found
}

/// A point of the compass, or radians.
pub fn facing(field: Field) -> Angle {
    let angle = if field.is_text() {
        field.choice("direction", &COMPASS).map(|eighths| Angle(eighths << 13))
    } else {
        field.number(-1000.0..=1000.0).map(Angle::from_radians)
    };
    angle.unwrap_or_default()
}

/// The word under `key`, or the original's `dx` and `dy`. Zero if neither is given.
pub fn direction(object: &Object, key: &'static str) -> Option<IVec2> {
    let steps = ["dx", "dy"].map(|key| object.optional(key));
    let named = object.optional(key);
    if named.is_present() {
        return named.choice("direction", &DIRECTIONS);
    }
    let [dx, dy] = steps.map(|step| if step.is_present() { step.integer(-1..=1) } else { Some(0) });
    let direction = IVec2::new(dx?, dy?);
    if direction.x != 0 && direction.y != 0 {
        steps[1].place.error("only one of `dx` and `dy` may be other than 0");
        return None;
    }
    Some(direction)
}

pub fn note_keys(object: &Object) -> Option<NoteDraft> {
    let page = page(object);
    Some(NoteDraft { normal: direction(object, "facing")?, page })
}

pub fn enemy_keys(
    object: &Object,
    name: Field,
    facing: Angle,
    catalogue: Catalogue,
    draft: &mut Draft,
) -> Option<EnemyDraft> {
    let patrol_radius = object.number_or("patrol_radius", 0.0..=64.0, 0.0);
    let target = object.flag("target");
    let signals = ["awaits", "signal"].map(|key| object.optional(key));
    let kind = catalogue.kind(name, "enemy", &catalogue.config.enemies, draft)?;
    let [awaits, signal] = signals.map(|field| signal(field, draft));
    Some(EnemyDraft { kind, facing, patrol_radius, target, awaits, signal })
}

/// A signal needs no definition: the first use of a name makes it.
fn signal(field: Field, draft: &mut Draft) -> Option<Id<Signal>> {
    let name = field.text(MAX_NAME);
    let found = name.and_then(|name| match draft.signals.find(&name) {
        None if draft.signals.len() >= MAX_SIGNALS => {
            field.place.error(format!("a level may have at most {MAX_SIGNALS} signals"));
            None
        }
        known => known.or_else(|| Some(draft.signals.push(name, Signal))),
    });
    draft.is_partial |= found.is_none() && field.is_present();
    found
}
