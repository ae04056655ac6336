//! Checks that each signal is both sent and awaited.

use tilecast_core::Vec2;

use super::draft::Draft;
use super::drawing::Drawing;
use crate::diagnostics::Place;
use crate::problem::{closest, quoted};
use crate::{Config, DoorPlan, Id, Severity, Signal};

/// One way to send a signal.
pub struct Cause {
    pub signal: Id<Signal>,
    /// A player must get to all of these.
    pub places: Vec<Vec2>,
}

/// Reports signals that are awaited and never sent, and the reverse.
pub fn causes(grid: &Drawing, draft: &Draft, config: &Config, doors: &[DoorPlan]) -> Vec<Cause> {
    let one = |signal, place| Cause { signal, places: vec![place] };
    let mut causes: Vec<_> =
        draft.tripwires.iter().map(|&(spot, signal)| one(signal, spot.position)).collect();
    for (signal, _) in draft.signals.iter() {
        let group = draft.enemies.iter().filter(|(_, enemy)| enemy.signal == Some(signal));
        let places: Vec<_> = group.map(|(spot, _)| spot.position).collect();
        causes.extend((!places.is_empty()).then_some(Cause { signal, places }));
    }
    for (spot, enemy) in &draft.enemies {
        let phases = config.enemies[enemy.kind].phases.iter();
        let signals = phases.filter_map(|phase| draft.signals.find(phase.signal.as_ref()?));
        causes.extend(signals.map(|signal| one(signal, spot.position)));
    }
    if !draft.is_partial {
        check_pairs(grid, draft, doors, &causes);
    }
    causes
}

fn check_pairs(grid: &Drawing, draft: &Draft, doors: &[DoorPlan], causes: &[Cause]) {
    let gates = doors.iter().filter_map(|door| Some((grid.place(door.cell), door.gate?.awaits)));
    let sleepers = draft.enemies.iter().filter_map(|(spot, it)| Some((spot.place, it.awaits?)));
    let awaited: Vec<_> = gates.chain(sleepers).collect();
    let wires = draft.tripwires.iter().map(|&(spot, signal)| (spot.place, signal));
    let fallen = draft.enemies.iter().filter_map(|(spot, it)| Some((spot.place, it.signal?)));
    let written: Vec<_> = wires.chain(fallen).collect();

    let is_sent = |signal| causes.iter().any(|cause| cause.signal == signal);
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
                None => "give a floor or an enemy that `signal`".to_owned(),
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
