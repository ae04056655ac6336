//! What a player's attack does to targets and loose props. Unlike damage, a client predicts it.

use tilecast_core::{Pool, Vec2};

use crate::tick::Tick;
use crate::{Actor, Enemy};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Strike {
    /// The switch of this number.
    Target(u16),
    /// A dynamic prop, and the velocity that it is given.
    Shove(u16, Vec2),
}

impl Tick<'_> {
    pub(crate) fn strike(&mut self, by: Actor, strike: Strike, enemies: &mut Pool<Enemy>) {
        // A client also traces the shots of others, for their bullet holes.
        if self.is_rehearsal && self.opener.map(Actor::Player) != Some(by) {
            return;
        }
        self.struck = Some(strike);
        match strike {
            Strike::Target(switch) => self.work_switch(switch, enemies),
            Strike::Shove(prop, velocity) => {
                let prop = &mut self.machinery.props[usize::from(prop)];
                prop.velocity = velocity;
                prop.struck_by = Some(by);
            }
        }
    }
}
