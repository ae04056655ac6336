//! Makes a level's draft from its document: its words, its light and the things that it lists.

use tilecast_core::{Angle, IVec2, Vec2};

use super::campaign::page;
use super::resolver::Resolver;
use crate::art::Texture;
use crate::config::Config;
use crate::diagnostics::Place;
use crate::document::{
    Direction, DutyDoc, Field, LevelDoc, List, NoteDoc, PoseDoc, PresenceDoc, SignalsDoc, SunDoc,
    WallCellDoc,
};
use crate::heights::Layer;
use crate::layout::{Draft, EnemyDraft, NoteDraft, PickupDraft, PropDraft, Spot};
use crate::level::{Atmosphere, Objective, Sun};
use crate::limits::MAX_SIGNALS;
use crate::problem::Severity;
use crate::signals::Signal;
use crate::table::{Id, Table};

/// For a level that names no music.
const MUSIC_BY_SKY: [(&str, &str); 2] = [("embers", "mines"), ("night", "keep")];
const DEFAULT_MUSIC: &str = "ramparts";

fn sun(doc: &SunDoc) -> Sun {
    let rise = Angle::from_radians(doc.elevation.get().to_radians()).direction();
    let direction = doc.direction.get().angle().direction();
    Sun { color: doc.color.get(), direction, slope: rise.y / rise.x }
}

pub struct Drafter<'a> {
    pub resolver: Resolver<'a>,
    pub config: &'a Config,
    /// False if the config could not be read at all, so that a name missing from it means nothing.
    has_config: bool,
    pub draft: Draft<'a>,
}

impl<'a> Drafter<'a> {
    /// Starts a draft with no things in it.
    pub fn new(
        resolver: Resolver<'a>,
        config: &'a Config,
        has_config: bool,
        file: &Field<LevelDoc>,
    ) -> Self {
        let doc = file.or_empty();
        let (sky, fog) = (resolver.sky(&doc.sky), doc.fog.or_empty());
        let music =
            MUSIC_BY_SKY.iter().find(|(name, _)| resolver.art.skies.find(name) == Some(sky));
        let draft = Draft {
            place: resolver.at(file),
            is_partial: !has_config,
            title: doc.name.get(),
            briefing: doc.briefing.get(),
            debrief: doc.debrief.get(),
            par_seconds: doc.par_seconds.value,
            music: resolver.music(&doc.music, music.map_or(DEFAULT_MUSIC, |(_, music)| music)),
            floor: resolver.texture(&doc.floor),
            ceiling: ceiling(resolver, &doc.ceiling).flatten(),
            atmosphere: Atmosphere {
                ambient: doc.ambient.get(),
                sky_light: doc.sky_light.get(),
                sun: doc.sun.value.as_ref().map(sun),
                sky,
                fog_color: fog.color.get(),
                fog_distance: fog.distance.get(),
            },
            starts: Vec::new(),
            spawns: Vec::new(),
            enemies: Vec::new(),
            pickups: Vec::new(),
            props: Vec::new(),
            secrets: Vec::new(),
            notes: Vec::new(),
            objectives: Vec::new(),
            signals: Table::default(),
            tripwires: Vec::new(),
            floors: Default::default(),
            described_signals: Vec::new(),
            plates: Vec::new(),
            unhung_switches: Vec::new(),
            switches: Vec::new(),
            moving_cells: Vec::new(),
            movers: Vec::new(),
            secret_exits: Vec::new(),
        };
        Self { resolver, config, has_config, draft }
    }

    /// Adds the things that the level lists, as opposed to those drawn in its map.
    pub fn add_lists(&mut self, doc: &LevelDoc) {
        if doc.player.is_given() {
            let start = self.pose(&doc.player.or_empty());
            self.draft.is_partial |= start.is_none();
            self.draft.starts.extend(start);
        }
        self.draft.spawns = self.list(&doc.spawns, |this, spawn| this.pose(spawn));
        self.draft.enemies = self.list(&doc.enemies, |this, it| {
            let pose = this.pose(&it.pose);
            let facing = pose.map(|(_, facing)| facing).unwrap_or_default();
            let enemy = this.enemy(&it.kind, facing, &it.duty, &it.signals, &it.presence);
            Some((pose?.0, enemy?))
        });
        self.draft.pickups = self.list(&doc.pickups, |this, it| {
            let pickup = this.pickup(&it.kind, &it.presence)?;
            Some((this.pose(&it.pose)?.0, pickup))
        });
        self.draft.props = self.list(&doc.props, |this, it| {
            if it.signals.signal.is_given() {
                this.resolver.at(&it.signals.signal).error("a prop sends its `break_signal`");
            }
            let prop = this.prop(&it.kind, &it.signals, &it.presence)?;
            if prop.lit.is_none() && it.signals.awaits.or(&it.signals.until).value.is_some() {
                this.resolver.at(&it.kind).error("only a prop with a light can follow a signal");
            }
            Some((this.pose(&it.pose)?.0, prop))
        });
        self.draft.secrets = self.list(&doc.secrets, |this, it| {
            this.wall_cell(&it.wall).zip(this.direction(&it.push, &it.dx, &it.dy))
        });
        self.draft.notes = self.list(&doc.notes, |this, it| {
            let spot = this.wall_cell(&it.wall).map(|spot| Spot { layer: it.layer.get(), ..spot });
            spot.zip(this.note(&it.note))
        });
        self.draft.objectives = self.list(&doc.objectives, |this, it| {
            let objective = Objective { goal: it.goal.value?, text: it.text.get() };
            Some((this.resolver.at(&it.goal), objective))
        });
    }

    /// The items that have no errors. If any has, the draft is partial.
    fn list<D, T>(
        &mut self,
        field: &Field<List<D>>,
        resolve: impl Fn(&mut Self, &D) -> Option<T>,
    ) -> Vec<T> {
        let docs = field.items().iter().filter_map(|item| item.value.as_ref());
        let items: Vec<_> = docs.filter_map(|doc| resolve(self, doc)).collect();
        self.draft.is_partial |= field.is_invalid() || items.len() < field.items().len();
        items
    }

    /// The type of thing that `field` names. If there is no such type, the draft is partial.
    pub fn kind<T>(
        &mut self,
        field: &Field<String>,
        noun: &str,
        table: &Table<T>,
    ) -> Option<Id<T>> {
        let found = if self.has_config { self.resolver.id(field, noun, table) } else { None };
        self.draft.is_partial |= found.is_none() && field.is_given();
        found
    }

    /// A signal needs no definition: the first use of a name makes it.
    pub fn signal(&mut self, field: &Field<String>) -> Option<Id<Signal>> {
        let place = self.resolver.at(field);
        let found = field.as_str().and_then(|name| self.signal_called(name, place));
        self.draft.is_partial |= found.is_none() && field.is_given();
        found
    }

    pub fn signal_called(&mut self, name: &str, place: Place) -> Option<Id<Signal>> {
        let signals = &mut self.draft.signals;
        match signals.find(name) {
            None if signals.len() >= MAX_SIGNALS => {
                place.error(format!("a level may have at most {MAX_SIGNALS} signals"));
                None
            }
            known => known.or_else(|| Some(signals.push(name, Signal::default()))),
        }
    }

    pub fn pickup(&mut self, kind: &Field<String>, presence: &PresenceDoc) -> Option<PickupDraft> {
        let kind = self.kind(kind, "pickup", &self.config.pickups)?;
        Some(PickupDraft { kind, presence: self.presence(presence) })
    }

    pub fn prop(
        &mut self,
        kind: &Field<String>,
        signals: &SignalsDoc,
        presence: &PresenceDoc,
    ) -> Option<PropDraft> {
        let kind = self.kind(kind, "prop", &self.config.props)?;
        let prop = &self.config.props[kind];
        if signals.break_signal.is_given() && prop.breakable.is_none() {
            self.resolver
                .at(&signals.break_signal)
                .error("this prop has no `health`, so never breaks");
        }
        Some(PropDraft {
            kind,
            lit: prop.light.and_then(|_| self.condition(signals)),
            signal: self.signal(&signals.break_signal),
            presence: self.presence(presence),
        })
    }

    pub fn enemy(
        &mut self,
        kind: &Field<String>,
        facing: Angle,
        duty: &DutyDoc,
        signals: &SignalsDoc,
        presence: &PresenceDoc,
    ) -> Option<EnemyDraft> {
        if duty.arrives.get() && !(kind.is_given() && signals.awaits.is_given()) {
            self.resolver
                .at(&duty.arrives)
                .error("`arrives` needs an enemy that `awaits` a signal");
        }
        Some(EnemyDraft {
            kind: self.kind(kind, "enemy", &self.config.enemies)?,
            facing,
            patrol_radius: duty.patrol_radius.get(),
            target: duty.target.get(),
            awaits: self.signal(&signals.awaits),
            arrives: duty.arrives.get(),
            signal: self.signal(&signals.signal),
            presence: self.presence(presence),
        })
    }

    pub fn note(&self, doc: &NoteDoc) -> Option<NoteDraft> {
        let normal = self.direction(&doc.facing, &doc.dx, &doc.dy)?;
        Some(NoteDraft { normal, page: page(&doc.page) })
    }

    /// The direction that is `named`, or else the original game's step. Zero if neither is given.
    fn direction(
        &self,
        named: &Field<Direction>,
        dx: &Field<i32>,
        dy: &Field<i32>,
    ) -> Option<IVec2> {
        if named.is_given() {
            return named.value.map(Direction::step);
        }
        if dx.is_invalid() || dy.is_invalid() {
            return None;
        }
        if dx.get() != 0 && dy.get() != 0 {
            self.resolver.at(dy).error("only one of `dx` and `dy` may be other than 0");
            return None;
        }
        Some(IVec2::new(dx.get(), dy.get()))
    }

    fn pose(&self, doc: &PoseDoc) -> Option<(Spot<'a>, Angle)> {
        let doc = doc.position.value.as_ref().unwrap_or(&doc.inline);
        let position = Vec2::new(doc.row.value?, doc.column.value?);
        Some((
            Spot { position, layer: doc.layer.get(), place: self.resolver.at(&doc.row) },
            doc.facing.get().angle(),
        ))
    }

    fn wall_cell(&self, doc: &WallCellDoc) -> Option<Spot<'a>> {
        let position = IVec2::new(doc.row.value?, doc.column.value?).as_vec2() + Vec2::splat(0.5);
        Some(Spot { position, layer: Layer::Ground, place: self.resolver.at(&doc.row) })
    }
}

/// A texture, or `Some(None)` for the word `sky`.
pub fn ceiling(resolver: Resolver, field: &Field<String>) -> Option<Option<Id<Texture>>> {
    let (word, textures) = (field.as_str()?, &resolver.art.textures);
    let found =
        if word.eq_ignore_ascii_case("sky") { Some(None) } else { textures.find(word).map(Some) };
    if found.is_none() {
        let known = std::iter::once("sky").chain(textures.names().map(|(name, _)| name));
        resolver.at(field).unknown(Severity::Error, "ceiling", word, known);
    }
    found
}
