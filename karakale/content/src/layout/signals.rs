//! What sends each signal, and the check that each is both sent and awaited.

use tilecast_core::Vec3;

use super::draft::{Draft, Spot};
use super::drawing::Drawing;
use super::reach::Approach;
use crate::diagnostics::Place;
use crate::problem::{closest, quoted};
use crate::{
    Config, DoorPlan, Hold, Id, Map, Presence, Severity, Signal, Switch, SwitchKind, centre_of,
};

/// A lever can be pulled by a player whose eyes are this far above or below it.
const LEVER_REACH: f32 = 0.75;

/// One way to send a signal.
pub struct Cause {
    pub signal: Id<Signal>,
    /// A player must get at all of these.
    pub needs: Vec<Approach>,
    /// The signals that must have been sent before.
    pub after: Vec<Id<Signal>>,
}

/// How a player works a switch.
pub fn approach_to(switch: &Switch) -> Approach {
    let Switch { cell, normal, height, .. } = *switch;
    match switch.kind {
        SwitchKind::Lever => Approach::Face {
            wall: cell,
            normal,
            eyes: [height - LEVER_REACH, height + LEVER_REACH],
        },
        SwitchKind::Target => {
            Approach::Shoot((centre_of(cell) + normal.as_vec2() * 0.55).extend(height))
        }
    }
}

/// The ways to send signals with the things that `is_placed`, apart from blasting a cracked wall.
pub fn causes(
    map: &Map,
    draft: &Draft,
    config: &Config,
    is_placed: impl Fn(Presence) -> bool,
) -> Vec<Cause> {
    let one = |signal, need| Cause { signal, needs: vec![need], after: Vec::new() };
    let foot = |spot: &Spot| -> Vec3 { spot.position.extend(spot.height(map)) };
    let plates = draft.plates.iter().map(|(spot, plate)| (*spot, plate.signal));
    let trodden = draft.tripwires.iter().copied().chain(plates);
    let mut causes: Vec<_> =
        trodden.map(|(spot, signal)| one(signal, Approach::Touch(foot(&spot)))).collect();
    causes.extend(draft.switches.iter().map(|(_, it)| one(it.signal, approach_to(it))));
    for (spot, prop) in draft.props.iter().filter(|(_, prop)| is_placed(prop.presence)) {
        causes.extend(prop.signal.map(|signal| one(signal, Approach::Fight(foot(spot)))));
    }

    let enemies = || draft.enemies.iter().filter(|(_, enemy)| is_placed(enemy.presence));
    for (signal, Signal { relay, .. }) in draft.signals.iter() {
        let group = || enemies().filter(|(_, enemy)| enemy.signal == Some(signal));
        let needs: Vec<_> = group().map(|(spot, _)| Approach::Fight(foot(spot))).collect();
        let after =
            group().filter_map(|(_, enemy)| enemy.awaits.filter(|_| enemy.arrives)).collect();
        causes.extend((!needs.is_empty()).then_some(Cause { signal, needs, after }));
        causes.extend(relay.as_ref().map(|relay| {
            let after = relay.causes.iter().filter(|it| it.is_on).map(|it| it.signal).collect();
            Cause { signal, needs: Vec::new(), after }
        }));
    }
    for (spot, enemy) in enemies() {
        let phases = config.enemies[enemy.kind].phases.iter();
        let signals = phases.filter_map(|phase| draft.signals.find(phase.signal.as_ref()?));
        causes.extend(signals.map(|signal| one(signal, Approach::Fight(foot(spot)))));
    }
    causes
}

/// The signals that can go off again once they have been sent.
pub fn passing_signals(draft: &Draft) -> Vec<Id<Signal>> {
    let switches = draft.switches.iter().filter(|(_, switch)| switch.hold != Hold::Forever);
    let plates = draft.plates.iter().map(|(_, plate)| plate.signal);
    let mut passing: Vec<_> = switches.map(|(_, switch)| switch.signal).chain(plates).collect();
    passing.sort_by_key(|signal| signal.index());
    passing.dedup();
    loop {
        let is_passing = |(id, signal): &(Id<Signal>, &Signal)| {
            let relay = signal.relay.as_ref().filter(|_| !passing.contains(id));
            relay.is_some_and(|relay| {
                relay.seconds.is_some()
                    || relay.repeat.is_some()
                    || relay
                        .causes
                        .iter()
                        .any(|cause| !cause.is_on || passing.contains(&cause.signal))
            })
        };
        let Some((signal, _)) = draft.signals.iter().find(is_passing) else { return passing };
        passing.push(signal);
    }
}

/// Whether anything in the level sends a signal.
pub fn has_sender(signal: Id<Signal>, draft: &Draft, causes: &[Cause]) -> bool {
    causes.iter().any(|cause| cause.signal == signal)
        || draft.mechanical_senders().any(|(_, own)| own == signal)
}

/// Reports signals that are awaited and never sent, and the reverse.
pub fn check_pairs(grid: &Drawing, draft: &Draft, doors: &[DoorPlan], causes: &[Cause]) {
    let gates = doors.iter().filter_map(|door| Some((grid.place(door.cell), door.gate?.awaits)));
    let sleepers = draft.enemies.iter().filter_map(|(spot, it)| Some((spot.place, it.awaits?)));
    let awaited: Vec<_> = gates.chain(sleepers).chain(draft.mechanical_listeners()).collect();
    let wires = draft.tripwires.iter().map(|&(spot, signal)| (spot.place, signal));
    let fallen = draft.enemies.iter().filter_map(|(spot, it)| Some((spot.place, it.signal?)));
    let written: Vec<_> = wires.chain(fallen).chain(draft.mechanical_senders()).collect();

    let is_sent = |signal| has_sender(signal, draft, causes);
    let mut explained = Vec::new();
    for (signal, _) in draft.signals.iter().filter(|(signal, _)| !is_sent(*signal)) {
        let Some(place) = first_use(&awaited, signal) else { continue };
        let name = draft.signals.name(signal);
        let sent = draft.signals.names().filter(|(_, other)| is_sent(*other));
        let meant = closest(name, sent.map(|(name, _)| name));
        explained.extend(meant.and_then(|meant| draft.signals.find(meant)));
        let message = format!("this awaits the signal {}, which nothing sends", quoted(name));
        place.report(Severity::Error, &message, || {
            Some(match meant {
                Some(meant) => format!("did you mean `{meant}`?"),
                None => "give a floor, a switch or an enemy that `signal`".to_owned(),
            })
        });
    }
    for (name, signal) in draft.signals.names().filter(|(_, it)| !explained.contains(it)) {
        if let (Some(place), None) = (first_use(&written, signal), first_use(&awaited, signal)) {
            place.warning(format!("nothing `awaits` the signal {}", quoted(name)));
        }
    }
}

fn first_use<'a>(uses: &[(Place<'a>, Id<Signal>)], signal: Id<Signal>) -> Option<Place<'a>> {
    uses.iter().find(|(_, own)| *own == signal).map(|(place, _)| *place)
}
