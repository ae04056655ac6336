//! Hangs a level's switches, and lists what sends and what follows each signal.

use tilecast_core::IVec2;

use super::draft::Draft;
use super::drawing::{Drawing, SIDES_BY_ROW};
use super::fittings::reader_height;
use crate::diagnostics::Place;
use crate::{DoorPlan, Drive, Hold, Id, Map, Signal, Switch, SwitchKind};

/// A switch needs this much wall above its middle.
const SWITCH_ROOM: f32 = 0.25;

#[derive(Clone, Copy)]
pub struct SwitchDraft {
    pub kind: SwitchKind,
    pub signal: Id<Signal>,
    pub hold: Hold,
    /// Zero if the author left it to the wall.
    pub normal: IVec2,
    pub above_floor: f32,
}

/// Fills `draft.switches` with those that face a floor, and reports the others.
pub fn hang_switches(grid: &Drawing, map: &Map, draft: &mut Draft) {
    for (spot, switch) in std::mem::take(&mut draft.unhung_switches) {
        let SwitchDraft { kind, signal, hold, above_floor, .. } = switch;
        let cell = spot.cell();
        let on_side = |normal| {
            let height = reader_height(map, spot, normal)? + above_floor;
            let ceiling = map[cell + normal].heights.ceiling(spot.layer);
            let fits = height + SWITCH_ROOM <= grid.solid_height(cell).min(ceiling);
            fits.then_some(Switch { cell, normal, height, kind, signal, hold })
        };
        let is_asked = |side: &IVec2| [IVec2::ZERO, *side].contains(&switch.normal);
        let sides: Vec<_> = SIDES_BY_ROW.into_iter().filter(is_asked).filter_map(on_side).collect();
        let fault = match sides[..] {
            [switch] => {
                draft.switches.push((spot, switch));
                continue;
            }
            [] => "does not face a floor, or its wall is too low",
            _ => "needs `facing`, since its wall has floor on several sides",
        };
        spot.place.error(format!("{} {fault}", spot.describe("switch")));
        draft.is_partial = true;
    }
}

type Use<'a> = (Place<'a>, Id<Signal>);

impl<'a> Draft<'a> {
    /// Switches, plates, and the props and walls that send a signal as they break.
    pub fn mechanical_senders(&self) -> impl Iterator<Item = Use<'a>> {
        let switches = self.switches.iter().map(|(spot, it)| (spot.place, it.signal));
        let plates = self.plates.iter().map(|(spot, it)| (spot.place, it.signal));
        let props = self.props.iter().filter_map(|(spot, it)| Some((spot.place, it.signal?)));
        let walls = self.movers.iter().filter_map(|(spot, it)| match it.drive {
            Drive::Blast(signal) => Some((spot.place, signal?)),
            _ => None,
        });
        switches.chain(plates).chain(props).chain(walls)
    }

    /// Movers and lamps that follow a signal, relays' causes, and signals that show a text.
    pub fn mechanical_listeners(&self) -> impl Iterator<Item = Use<'a>> {
        let movers = self.movers.iter().map(|(spot, it)| (spot.place, it.drive.condition()));
        let lamps = self.props.iter().map(|(spot, it)| (spot.place, it.lit));
        let followers = movers.chain(lamps).filter_map(|(place, it)| Some((place, it?.signal)));
        let described = self.described_signals.iter().flat_map(|&(place, id)| {
            let signal = &self.signals[id];
            let causes = signal.relay.iter().flat_map(|relay| &relay.causes).map(|it| it.signal);
            causes.chain((!signal.text.is_empty()).then_some(id)).map(move |it| (place, it))
        });
        followers.chain(described)
    }

    /// Whether play must know which signals are on, as it need not if they only spring ambushes.
    pub(super) fn remembers_signals(&self, doors: &[DoorPlan]) -> bool {
        self.mechanical_senders().chain(self.mechanical_listeners()).next().is_some()
            || !self.described_signals.is_empty()
            || doors.iter().any(|door| door.gate.is_some_and(|gate| gate.starts_open))
    }

    /// Sets each [`Signal::is_mechanical`].
    pub(super) fn mark_mechanical_signals(&mut self) {
        let is_timer =
            |signal: &Signal| signal.relay.as_ref().is_some_and(|it| it.causes.is_empty());
        let timers = self.signals.iter().filter(|(_, signal)| is_timer(signal)).map(|(id, _)| id);
        let mut found: Vec<_> = self.mechanical_senders().map(|it| it.1).chain(timers).collect();
        while let Some(id) = found.pop() {
            if !self.signals[id].is_mechanical {
                self.signals[id].is_mechanical = true;
                let follows = |signal: &Signal| {
                    signal.relay.iter().flat_map(|it| &it.causes).any(|cause| cause.signal == id)
                };
                found.extend(self.signals.iter().filter(|it| follows(it.1)).map(|it| it.0));
            }
        }
    }
}
