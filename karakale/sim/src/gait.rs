//! What an enemy remembers about its walking from one tick to the next.

use tilecast_core::Angle;

use crate::space::Motion;
use crate::time::{TICK_SECONDS, ticks};

/// How fast an enemy turns, in radians a second.
const TURN_RATE: f32 = 9.0;
/// How long it steps round something that is in its way.
pub(crate) const SWERVE_TICKS: u16 = ticks(0.2);

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Gait {
    /// The way that it is turning to face.
    pub gaze: Angle,
    pub walking: bool,
    /// How far it has walked in all, in cells.
    pub walked: f32,
    /// Whether it can walk straight to where it is going, if it has checked.
    pub direct: Option<bool>,
    /// Whether there is clear floor between it and the player that it sees.
    pub in_the_open: bool,
    /// Rises while it is held up and falls while it is not.
    pub stuck: u16,
    /// Ticks left of stepping round something.
    pub swerve: u16,
    pub swerves_left: bool,
    /// Ticks left of waiting in a crowd.
    pub rest: u16,
    /// Ticks left of stepping aside in a fight.
    pub sidestep: u16,
    pub sidesteps_left: bool,
}

impl Gait {
    pub fn new(gaze: Angle) -> Self {
        Self {
            gaze,
            walking: false,
            walked: 0.0,
            direct: None,
            in_the_open: false,
            stuck: 0,
            swerve: 0,
            swerves_left: false,
            rest: 0,
            sidestep: 0,
            sidesteps_left: false,
        }
    }

    pub fn forget_way(&mut self) {
        self.direct = None;
        self.in_the_open = false;
        self.stuck = 0;
        self.swerve = 0;
        self.rest = 0;
        self.sidestep = 0;
    }

    pub(crate) fn is_held_up(&self) -> bool {
        self.stuck > SWERVE_TICKS
    }

    /// `speed` is in radians a second, if it is not the usual one.
    pub(crate) fn turn(&self, motion: &mut Motion, speed: Option<f32>) {
        let step =
            (speed.unwrap_or(TURN_RATE) * TICK_SECONDS / std::f32::consts::TAU * 65536.0) as i16;
        motion.facing += Angle(((self.gaze - motion.facing).0 as i16).clamp(-step, step) as u16);
    }
}
