//! A level's movers, switches, plates and relays, and the games in which its things are placed.

use tilecast_core::IVec2;

use super::drafter::Drafter;
use crate::document::{Entries, Field, OneOrMore, PresenceDoc, SignalDoc, SignalsDoc, SymbolDoc};
use crate::layout::{MoverDraft, MoverKind, SwitchDraft, snap};
use crate::{Condition, Drive, Hold, Presence, Relay, Repeat, SwitchKind};

const CRUSHER_DAMAGE: f32 = 120.0;
/// How fast a cracked wall falls, in cells a second.
const COLLAPSE_SPEED: f32 = 5.0;
/// Long enough that a jump on a plate does not release it.
pub const PLATE_SECONDS: f32 = 0.75;

impl Drafter<'_> {
    /// What `awaits` or `until` asks for.
    pub fn condition(&mut self, doc: &SignalsDoc) -> Option<Condition> {
        let signal = self.signal(doc.awaits.or(&doc.until))?;
        Some(Condition { signal, is_on: doc.awaits.is_given() })
    }

    pub fn mover(&mut self, symbol: &SymbolDoc) -> Option<MoverDraft> {
        let doc = Some(&symbol.mover).filter(|doc| doc.moves())?;
        let condition = self.condition(&symbol.signals);
        let (kind, drive) = match condition {
            _ if doc.cracked.get() => {
                (MoverKind::CrackedWall, Drive::Blast(self.signal(&symbol.signals.signal)))
            }
            _ if doc.lift.get() => (MoverKind::Lift, Drive::Lift(condition)),
            _ if doc.crusher.get() => (MoverKind::Crusher, Drive::Cycle(condition)),
            Some(condition) => (MoverKind::Plain, Drive::Follow(condition)),
            None => (MoverKind::Plain, Drive::Cycle(None)),
        };
        let usual_damage = if doc.crusher.get() { CRUSHER_DAMAGE } else { 0.0 };
        let usual_speed = if doc.cracked.get() { COLLAPSE_SPEED } else { doc.speed.get() };
        Some(MoverDraft {
            kind,
            drive,
            floor_to: doc.floor_to.value.map(snap),
            ceiling_to: doc.ceiling_to.value.map(snap),
            speed: doc.speed.value.unwrap_or(usual_speed),
            damage: doc.crush_damage.value.unwrap_or(usual_damage),
        })
    }

    pub fn switch(&mut self, symbol: &SymbolDoc) -> Option<SwitchDraft> {
        let doc = &symbol.switch;
        let facing = symbol.facing.value.map(|it| it.angle().direction().round().as_ivec2());
        Some(SwitchDraft {
            kind: doc.switch.value?,
            signal: self.signal(&symbol.signals.signal)?,
            normal: facing.unwrap_or(IVec2::ZERO),
            above_floor: doc.switch_height.get(),
            hold: match doc.seconds.value {
                _ if doc.toggle.get() => Hold::Toggle,
                Some(seconds) => Hold::Seconds(seconds),
                None => Hold::Forever,
            },
        })
    }

    pub fn presence(&mut self, doc: &PresenceDoc) -> Presence {
        let mut presence = Presence::ALWAYS;
        if let Some(OneOrMore(names)) = &doc.difficulty.value {
            presence.difficulties.fill(false);
            let known = &self.config.difficulties;
            for id in names.iter().filter_map(|name| self.kind(name, "difficulty", known)) {
                presence.difficulties[id.index()] = true;
            }
        }
        if let Some(OneOrMore(modes)) = &doc.mode.value {
            presence.modes.fill(false);
            for mode in modes.iter().filter_map(|mode| mode.value) {
                presence.modes[mode as usize] = true;
            }
        }
        presence
    }

    /// Gives signals their texts and relays.
    pub fn add_signals(&mut self, field: &Field<Entries<SignalDoc>>) {
        self.draft.is_partial |= field.is_invalid();
        for entry in field.items() {
            let place = self.resolver.diagnostics.at(entry.name_span);
            let Some((id, doc)) =
                self.signal_called(&entry.name, place).zip(entry.body.value.as_ref())
            else {
                self.draft.is_partial = true;
                continue;
            };
            let relay = self.relay(doc);
            let signal = &mut self.draft.signals[id];
            signal.text = doc.text.get();
            signal.relay = relay;
            self.draft.described_signals.push((place, id));
        }
    }

    fn relay(&mut self, doc: &SignalDoc) -> Option<Relay> {
        let mut causes = Vec::new();
        for (names, is_on) in [(&doc.after, true), (&doc.unless, false)] {
            self.draft.is_partial |= names.is_invalid();
            let signals = names.value.iter().flat_map(|it| &it.0).filter_map(|it| self.signal(it));
            causes.extend(signals.map(|signal| Condition { signal, is_on }));
        }
        let is_relayed = !causes.is_empty() || doc.delay.is_given() || doc.every.is_given();
        let (seconds, every) = (doc.seconds.value, doc.every.value);
        if doc.times.is_given() && !doc.every.is_given() {
            self.resolver.at(&doc.times).error("`times` needs `every`");
        } else if seconds.zip(every).is_some_and(|(seconds, every)| seconds >= every) {
            self.resolver.at(&doc.seconds).error("`seconds` must be less than `every`");
        } else if seconds.is_some() && !is_relayed {
            let help = "to time a switch or a plate, give `seconds` in its legend entry";
            let message = "`seconds` here needs `after`, `unless`, `delay` or `every`";
            self.resolver.at(&doc.seconds).error_with(message, help);
        }
        is_relayed.then(|| Relay {
            causes,
            delay: doc.delay.get(),
            seconds: seconds.or(every.map(|every| every / 2.0)),
            repeat: every.map(|every| Repeat { every, times: doc.times.value }),
        })
    }
}

/// Why a symbol's keys for machinery do not fit its others, if they do not.
pub fn clash(doc: &SymbolDoc, is_wall: bool) -> Option<&'static str> {
    let (mover, switch, signals) = (&doc.mover, &doc.switch, &doc.signals);
    let (is_switch, is_plate) = (switch.switch.is_given(), switch.plate.get());
    let is_cracked = mover.cracked.get();
    let kinds = [&mover.lift, &mover.crusher, &mover.cracked].into_iter().filter(|it| it.get());
    let has_thing = [&doc.enemy, &doc.pickup, &doc.prop, &doc.lamp].iter().any(|it| it.is_given());
    let is_limited = doc.presence.difficulty.is_given() || doc.presence.mode.is_given();
    let is_fitted = doc.secret.is_given() || doc.note.is_given() || doc.exit.get() || is_switch;
    let faults = [
        (kinds.count() > 1, "a cell can be only one of `lift`, `crusher` and `cracked`"),
        (is_cracked && !doc.wall.is_given(), "`cracked` needs a `wall`"),
        (is_cracked && is_fitted, "a cracked wall cannot hold a secret, note, exit or switch"),
        (
            is_cracked && (mover.floor_to.is_given() || mover.ceiling_to.is_given()),
            "a cracked wall falls to the floor, and takes no `floor_to` or `ceiling_to`",
        ),
        (
            mover.moves() && is_wall && !is_cracked,
            "a wall cannot move; give a floor `floor_height`, `floor_to` and a `side` texture",
        ),
        (
            mover.moves() && (doc.door.is_given() || doc.heights.grate.is_given()),
            "a door or a grate cannot be on a moving floor",
        ),
        (
            !mover.moves() && (mover.speed.is_given() || mover.crush_damage.is_given()),
            "`speed` and `crush_damage` need `lift`, `crusher`, `floor_to` or `ceiling_to`",
        ),
        (is_switch && (!is_wall || doc.exit.get()), "a `switch` needs a `wall`"),
        (is_switch && doc.secret.is_given(), "a `switch` cannot be on a secret wall"),
        (is_switch && is_plate, "a cell cannot be both a switch and a plate"),
        (is_plate && doc.enemy.is_given(), "an enemy and a plate cannot share one `signal`"),
        (
            (is_switch || is_plate) && !signals.signal.is_given(),
            "a switch or a plate needs the `signal` that it sends",
        ),
        (
            switch.toggle.get() && switch.switch.value != Some(SwitchKind::Lever),
            "only a lever can `toggle`",
        ),
        (switch.toggle.get() && switch.seconds.is_given(), "give `toggle` or `seconds`, not both"),
        (
            switch.seconds.is_given() && !is_switch && !is_plate,
            "`seconds` needs a `switch` or a `plate`",
        ),
        (
            signals.awaits.is_given() && signals.until.is_given(),
            "give `awaits` or `until`, not both; a signal with `after` and `unless` joins two",
        ),
        (doc.leads_to.is_given() && !doc.exit.get(), "`leads_to` needs `exit`"),
        (is_limited && !has_thing, "`difficulty` and `mode` need an enemy, a pickup or a prop"),
    ];
    faults.into_iter().find(|(is_so, _)| *is_so).map(|(_, fault)| fault)
}
