//! What gives an enemy a role. The keys are described in [`document`](crate::document).

use crate::NearFar;

#[derive(Clone, Copy, Debug)]
pub struct Shield {
    /// The whole angle that it covers, in radians.
    pub arc: f32,
    /// The share of a shot's damage that gets through.
    pub leak: f32,
}

#[derive(Clone, Debug)]
pub struct Healing {
    pub range: f32,
    pub seconds: f32,
    pub wait_seconds: f32,
    /// The share of the patient's full health that it gives.
    pub share: f32,
    pub raises: bool,
    /// Shown in place of `attack`.
    pub clip: Option<String>,
}

/// A charge or a leap.
#[derive(Clone, Copy, Debug)]
pub struct Rush {
    pub speed: f32,
    /// The top of a leap, above the higher end of its flight. 0 for a charge.
    pub leap: f32,
    pub splash_radius: f32,
    pub splash_damage: NearFar,
    pub recover_seconds: f32,
    pub stun_seconds: f32,
}
