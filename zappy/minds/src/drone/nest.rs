//! Where the nest is: by dead reckoning, checked against the sound of every beacon.

use tilecast_core::IVec2;
use zappy_protocol::Stock;
use zappy_protocol::drone::Command;

use crate::body::Body;

/// The most tiles walked on the strength of one beacon.
const MAX_STRIDE: i32 = 4;

#[derive(Default)]
pub struct Nest {
    pub place: Option<IVec2>,
    /// What is believed to lie on it.
    pub ground: Stock,
    /// Where a lost drone is heading.
    guess: Option<IVec2>,
    bearing: IVec2,
    stride: i32,
}

impl Nest {
    pub fn holds(&self, body: &Body) -> bool {
        self.place == Some(body.at)
    }

    /// Takes the direction of a sound that was made on the nest.
    pub fn hear(&mut self, direction: u8, body: &Body) {
        if direction == 0 {
            (self.place, self.guess) = (Some(body.at), None);
            return;
        }
        self.place.take_if(|place| *place == body.at);
        if self.place.is_none() && self.guess.is_none_or(|guess| guess == body.at) {
            // Strides lengthen while the bearing holds, which it does far from the nest.
            let bearing = body.towards(direction);
            self.stride = if bearing == self.bearing { MAX_STRIDE.min(self.stride + 1) } else { 1 };
            self.bearing = bearing;
            self.guess = Some(body.at + bearing * self.stride);
        }
    }

    /// A lost drone waits where it is for the next beacon.
    pub fn way_home(&self, body: &Body) -> Vec<Command> {
        let mut plan = body.walk(self.place.or(self.guess).unwrap_or(body.at));
        plan.push(Command::Inventory);
        plan
    }
}
