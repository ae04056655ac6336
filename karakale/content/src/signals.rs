//! Signals, and the switches, plates and relays that send them.

use tilecast_core::{IVec2, Vec3};

use crate::{Id, Layer, centre_of};

/// A name that is on or off. It starts off. Gates, movers, lamps and enemies follow it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Signal {
    /// Shown to the players each time that it comes on, unless it is empty.
    pub text: String,
    pub relay: Option<Relay>,
    /// It depends on a switch, a plate, a timer or something that breaks, and not only on tripwires
    /// and enemies. Among rivals, the gates of any other signal stand open.
    pub is_mechanical: bool,
}

/// Sends its signal when others are as it asks.
#[derive(Clone, Debug, PartialEq)]
pub struct Relay {
    /// All must hold. With none, it starts with the level.
    pub causes: Vec<Condition>,
    /// In seconds.
    pub delay: f32,
    /// How long the signal stays on. With `None` it goes off `delay` after its causes end.
    pub seconds: Option<f32>,
    pub repeat: Option<Repeat>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Repeat {
    /// Seconds from one sending to the next.
    pub every: f32,
    /// Sendings in all. With `None` it goes on for as long as its causes hold.
    pub times: Option<u16>,
}

/// That a signal is on (the key `awaits`), or that it is off (`until`).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Condition {
    pub signal: Id<Signal>,
    pub is_on: bool,
}

/// How long a signal stays on once it is sent.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Hold {
    Forever,
    Seconds(f32),
    /// Until it is sent in this way again.
    Toggle,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SwitchKind {
    /// Worked by the use key.
    Lever,
    /// Worked by a player's shot, kick or blast.
    Target,
}

/// A switch on one face of a wall. It looks as its signal is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Switch {
    pub cell: IVec2,
    /// Points out of the wall.
    pub normal: IVec2,
    /// Of its middle.
    pub height: f32,
    pub kind: SwitchKind,
    pub signal: Id<Signal>,
    pub hold: Hold,
}

impl Switch {
    /// Its middle, on the wall's face.
    pub fn point(&self) -> Vec3 {
        (centre_of(self.cell) + self.normal.as_vec2() * 0.5).extend(self.height)
    }
}

/// A cell that keeps its signal on while a player, an enemy or a loose prop stands on it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Plate {
    pub cell: IVec2,
    pub layer: Layer,
    pub signal: Id<Signal>,
    /// How long the signal stays on after the plate is left.
    pub seconds: f32,
}
