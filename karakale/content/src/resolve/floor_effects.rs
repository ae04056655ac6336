//! Reads what a character of the legend says its floor does.

use super::drafter::Drafter;
use crate::document::{Field, FloorEffectDoc};
use crate::layout::{Destination, FloorDraft};
use crate::table::Id;

impl Drafter<'_> {
    /// `None` for an ordinary floor.
    pub fn floor_effect(&mut self, doc: &FloorEffectDoc) -> Option<FloorDraft> {
        if doc.teleporter.is_given() && doc.jump_pad.is_given() {
            self.resolver
                .at(&doc.jump_pad)
                .error("a cell cannot be both a teleporter and a jump pad");
        }
        if doc.current_speed.is_given() && !doc.current.is_given() {
            self.resolver.at(&doc.current_speed).error("`current_speed` needs a `current`");
        }
        let floor = FloorDraft {
            is_liquid: doc.liquid.value,
            pace: doc.pace.value,
            current: doc.current.value.map(|way| way.step().as_vec2() * doc.current_speed.get()),
            damage: doc.hurts.value,
            leads_to: self.destination(doc.teleporter.or(&doc.jump_pad)),
            is_jump_pad: doc.jump_pad.is_given(),
        };
        (floor != FloorDraft::default()).then_some(floor)
    }

    /// The first use of a name makes it.
    pub fn destination(&mut self, field: &Field<String>) -> Option<Id<Destination>> {
        let (name, names) = (field.as_str()?, &mut self.draft.floors.names);
        names.find(name).or_else(|| Some(names.push(name, Destination)))
    }
}
