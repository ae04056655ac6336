//! What the characters of a map stand for.

use std::collections::BTreeMap;

use tilecast_core::{Angle, IVec2};

use super::campaign::LevelResolver;
use super::drafter::{Drafter, ceiling};
use super::form;
use super::machinery::{self, PLATE_SECONDS};
use crate::config::Key;
use crate::document::{Direction, Document, DoorKind, Entries, Field, SymbolDoc};
use crate::heights::Layer;
use crate::layout::{
    Destination, Draft, EnemyDraft, FloorDraft, Form, Ground, Latch, MoverDraft, NoteDraft,
    PickupDraft, PropDraft, Shape, Spot, SwitchDraft,
};
use crate::level::{Gate, Level};
use crate::original;
use crate::problem::harmless_char;
use crate::signals::{Plate, Signal};
use crate::table::{Id, Table};

/// The meaning of one character.
#[derive(Clone, Default)]
pub struct Symbol {
    pub shape: Shape,
    pub ground: Ground,
    pub form: Form,
    /// Where its things stand.
    pub layer: Option<Layer>,
    secret: Option<IVec2>,
    note: Option<NoteDraft>,
    enemy: Option<EnemyDraft>,
    pickup: Option<PickupDraft>,
    prop: Option<PropDraft>,
    mover: Option<MoverDraft>,
    switch: Option<SwitchDraft>,
    /// A plate's signal, and how long it outlasts the weight.
    plate: Option<(Id<Signal>, f32)>,
    /// Where a secret exit leads, if the content has that level.
    secret_exit: Option<Option<Id<Level>>>,
    /// What a player sends by stepping here.
    signal: Option<Id<Signal>>,
    floor_effect: Option<FloorDraft>,
    destination: Option<(Id<Destination>, Angle)>,
    start: Option<Angle>,
    spawn: Option<Angle>,
}

pub struct Legend {
    /// By character. Nearly every cell is one of these, and indexing is much faster than searching.
    ascii: Vec<Option<Symbol>>,
    others: BTreeMap<char, Symbol>,
}

impl Legend {
    /// The characters that every map may use, with the level's own over them.
    pub fn new(drafter: &mut Drafter, own: &Field<Entries<SymbolDoc>>, levels: &Table<()>) -> Self {
        let resolver = drafter.resolver;
        let shaped = |shape| Symbol { shape, ..Symbol::default() };
        let wall = |name| Shape::Wall(resolver.art.textures.find(name).unwrap_or(Id::new(0)));
        let door = |lock| shaped(Shape::Door(Latch::Hand(lock)));
        let floor = Symbol { ground: drafter.draft.usual_ground(), ..Symbol::default() };
        let mut symbols = BTreeMap::from([
            ('0', floor.clone()),
            ('.', floor),
            ('#', shaped(wall(original::WALLS[0]))),
            ('D', door(None)),
            ('G', door(Some(Key::Gold))),
            ('S', door(Some(Key::Silver))),
            ('B', door(Some(Key::Bronze))),
            ('X', shaped(Shape::Exit(drafter.config.fixtures.exit))),
            ('@', Symbol { start: Some(Angle(0)), ..Symbol::default() }),
        ]);
        symbols.extend(('1'..).zip(original::WALLS.map(|name| shaped(wall(name)))));

        for entry in own.items() {
            let symbol = symbol(drafter, &entry.body, levels).unwrap_or_else(|| {
                drafter.draft.is_partial = true;
                shaped(Shape::Unknown)
            });
            match entry.name.parse::<char>() {
                Ok(only) if !only.is_whitespace() && harmless_char(only) == only => {
                    symbols.insert(only, symbol);
                }
                _ => {
                    let place = resolver.diagnostics.at(entry.name_span);
                    place.error("a key of the legend must be one visible character");
                }
            }
        }
        let ascii = ('\0'..='\x7f').map(|character| symbols.remove(&character)).collect();
        Self { ascii, others: symbols }
    }

    pub fn get(&self, character: char) -> Option<&Symbol> {
        self.ascii
            .get(character as usize)
            .map_or_else(|| self.others.get(&character), Option::as_ref)
    }

    /// What to do about a character that is not in the legend.
    pub fn advice(&self, character: char) -> String {
        let lookalike = match character {
            'O' | 'o' => '0',
            'l' | 'I' => '1',
            _ if character.is_whitespace() => '0',
            _ if character.is_ascii_lowercase() => character.to_ascii_uppercase(),
            _ => character.to_ascii_lowercase(),
        };
        if self.get(lookalike).is_some() {
            format!("did you mean `{lookalike}`? If not, add it to the level's `legend`")
        } else {
            "add it to the level's `legend`".to_owned()
        }
    }
}

impl Symbol {
    pub fn add_things<'a>(&self, spot: Spot<'a>, draft: &mut Draft<'a>) {
        draft.secrets.extend(self.secret.map(|direction| (spot, direction)));
        draft.notes.extend(self.note.clone().map(|note| (spot, note)));
        draft.enemies.extend(self.enemy.map(|enemy| (spot, enemy)));
        draft.pickups.extend(self.pickup.map(|pickup| (spot, pickup)));
        draft.props.extend(self.prop.map(|prop| (spot, prop)));
        draft.moving_cells.extend(self.mover.map(|mover| (spot, mover)));
        draft.unhung_switches.extend(self.switch.map(|switch| (spot, switch)));
        let plate =
            |(signal, seconds)| Plate { cell: spot.cell(), layer: spot.layer, signal, seconds };
        draft.plates.extend(self.plate.map(|it| (spot, plate(it))));
        draft.secret_exits.extend(self.secret_exit.map(|level| (spot, level)));
        draft.tripwires.extend(self.signal.map(|signal| (spot, signal)));
        draft.floors.cells.extend(self.floor_effect.map(|floor| (spot, floor)));
        draft.floors.destinations.extend(self.destination.map(|it| (spot, it)));
        draft.starts.extend(self.start.map(|facing| (spot, facing)));
        draft.spawns.extend(self.spawn.map(|facing| (spot, facing)));
    }
}

/// `None` if an error leaves it unclear whether the cell can be walked through.
fn symbol(drafter: &mut Drafter, field: &Field<SymbolDoc>, levels: &Table<()>) -> Option<Symbol> {
    let (resolver, doc) = (drafter.resolver, field.value.as_ref()?);
    let facing = doc.facing.get().angle();
    let shape = shape(drafter, doc);
    let (is_plate, is_cracked) = (doc.switch.plate.get(), doc.mover.cracked.get());
    let is_tripwire =
        !(doc.enemy.is_given() || doc.switch.switch.is_given() || is_plate || is_cracked);
    let plate_seconds = doc.switch.seconds.value.unwrap_or(PLATE_SECONDS);
    let levels = LevelResolver { resolver, names: levels };
    let mut symbol = Symbol {
        shape,
        form: form::form(resolver, doc, shape.is_wall()),
        layer: doc.layer.value,
        ground: Ground {
            floor: resolver.id(&doc.floor, "texture", &resolver.art.textures),
            ceiling: ceiling(resolver, &doc.ceiling),
        },
        secret: doc.secret.value.map(Direction::step),
        note: doc.note.if_given().and_then(|note| drafter.note(&note)),
        enemy: drafter.enemy(&doc.enemy, facing, &doc.duty, &doc.signals, &doc.presence),
        signal: if is_tripwire { drafter.signal(&doc.signals.signal) } else { None },
        plate: is_plate
            .then(|| Some((drafter.signal(&doc.signals.signal)?, plate_seconds)))
            .flatten(),
        pickup: drafter.pickup(&doc.pickup, &doc.presence),
        prop: drafter.prop(doc.prop.or(&doc.lamp), &doc.signals, &doc.presence),
        mover: drafter.mover(doc),
        switch: drafter.switch(doc),
        secret_exit: doc.leads_to.is_given().then(|| levels.level(&doc.leads_to)),
        floor_effect: drafter.floor_effect(&doc.effect),
        destination: drafter.destination(&doc.effect.destination).map(|name| (name, facing)),
        start: doc.start.get().then_some(facing),
        spawn: doc.spawn.get().then_some(facing),
    };
    if let (true, Shape::Wall(texture)) = (is_cracked, symbol.shape) {
        // It is a floor that starts as high as its ceiling.
        symbol.shape = Shape::Floor;
        symbol.form = Form { side: Some(texture), wall_top: None, ..symbol.form };
    }
    let is_unlit = symbol.prop.is_some_and(|prop| prop.lit.is_none());
    if let Some(clash) = clash(doc, is_unlit) {
        resolver.at(field).error(clash);
        return None;
    }
    let is_misspelt = doc.is_strict() && doc.other_keys.iter().any(|key| !key.is_remark());
    let is_unclear = is_misspelt || doc.secret.is_invalid() || symbol.shape == Shape::Unknown;
    (!is_unclear).then_some(symbol)
}

fn shape(drafter: &mut Drafter, doc: &SymbolDoc) -> Shape {
    let (resolver, fixtures) = (drafter.resolver, &drafter.config.fixtures);
    let texture = resolver.id(&doc.wall, "texture", &resolver.art.textures);
    match doc.door.value {
        _ if doc.exit.get() => Shape::Exit(texture.unwrap_or(fixtures.exit)),
        Some(DoorKind::Gate) => drafter.condition(&doc.signals).map_or(Shape::Unknown, |open| {
            let texture = texture.unwrap_or(fixtures.door_frame);
            Shape::Door(Latch::Signal(Gate {
                awaits: open.signal,
                starts_open: !open.is_on,
                texture,
            }))
        }),
        _ if doc.wall.is_given() => Shape::Wall(texture.unwrap_or(Id::new(0))),
        Some(DoorKind::Plain) => Shape::Door(Latch::Hand(None)),
        Some(DoorKind::Gold) => Shape::Door(Latch::Hand(Some(Key::Gold))),
        Some(DoorKind::Silver) => Shape::Door(Latch::Hand(Some(Key::Silver))),
        Some(DoorKind::Bronze) => Shape::Door(Latch::Hand(Some(Key::Bronze))),
        None if doc.door.is_invalid() => Shape::Unknown,
        None => Shape::Floor,
    }
}

/// Why a symbol's keys do not fit together, if they do not. Its prop may give no light.
fn clash(doc: &SymbolDoc, has_unlit_prop: bool) -> Option<&'static str> {
    let (is_door, is_gate) = (doc.door.is_given(), doc.door.value == Some(DoorKind::Gate));
    // For a gate, `wall` is only its texture.
    let has_wall = doc.wall.is_given() && !is_gate;
    let is_wall = has_wall || doc.exit.get();
    let (awaits, sends) = (doc.signals.awaits.is_given(), doc.signals.signal.is_given());
    let (until, has_prop) = (doc.signals.until.is_given(), doc.prop.or(&doc.lamp).is_given());
    let follows =
        is_gate || doc.mover.moves() && !doc.mover.cracked.get() || has_prop && !has_unlit_prop;
    let wall_sends = doc.switch.switch.is_given() || doc.mover.cracked.get();
    let has_top = doc.heights.top.is_given();
    let is_on_top = has_top && (is_wall || doc.layer.value == Some(Layer::Top));
    if is_wall && is_door {
        Some("a cell cannot be both a wall and a door")
    } else if doc.is_occupied() && (is_wall || is_door) && !is_on_top {
        Some("nothing can stand in a wall or a door")
    } else if !has_wall && (doc.secret.is_given() || doc.note.is_given()) {
        Some("a `secret` or a `note` needs a `wall`")
    } else if is_gate && !awaits && !until {
        Some("a gate needs `awaits`, the signal that opens it")
    } else if awaits && !follows && !doc.enemy.is_given() {
        Some("only an enemy, a gate, a mover or a lamp `awaits` a signal")
    } else if until && !follows {
        Some("only a gate, a mover or a lamp works `until` a signal")
    } else if doc.signals.break_signal.is_given() && !has_prop {
        Some("`break_signal` needs a `prop`")
    } else if sends && (is_wall || is_gate) && !is_on_top && !wall_sends {
        Some("only a floor, a door, an enemy, a switch or a cracked wall can send a `signal`")
    } else {
        form::clash(doc, is_wall).or(machinery::clash(doc, is_wall))
    }
}
