//! A donor leaves the food that it was born with on the nest, and goes. An egg costs 42 units and
//! brings nine meals, however bare the map is.

use zappy_protocol::Resource;
use zappy_protocol::drone::Command;

use super::knowledge::Knowledge;
use super::message::Role;
use crate::body::{MAX_RUN, Time};
use crate::stock::StockExt;

const HEARTBEAT: Time = 300;

/// Empty once it has nothing left to give.
pub fn plan(me: &mut Knowledge) -> Vec<Command> {
    if me.body.stock[Resource::Food] == 0 {
        Vec::new()
    } else if let Some(report) = me.report(Some(Role::Donor), HEARTBEAT) {
        vec![report]
    } else if me.must_keep_off() {
        vec![if me.at_nest() { Command::Forward } else { Command::Look }]
    } else if me.at_nest() {
        let gifts = me.body.stock.units().take(MAX_RUN).map(Command::Set);
        gifts.chain([Command::Inventory]).collect()
    } else {
        me.nest.way_home(&me.body)
    }
}
