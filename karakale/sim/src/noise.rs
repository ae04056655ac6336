//! What enemies can hear.

use arrayvec::ArrayVec;
use tilecast_core::Vec3;

/// The most noises in one tick. Later ones go unheard.
const MAX_NOISES: usize = 32;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Noise {
    pub position: Vec3,
    /// How far it carries, in steps over open cells.
    pub range: f32,
    /// Enemies that are already hunting heed a player's noises, and not each other's.
    pub by_player: bool,
}

pub(crate) type Noises = ArrayVec<Noise, MAX_NOISES>;
