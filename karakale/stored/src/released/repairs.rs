//! A room's keyframes in replay 1 leave out who opened each door and the lag of each projectile,
//! though both decide hits. Only playing from the start brings them back.

use crate::State;
use crate::world::Setup;

struct LeftOut {
    /// The level, and its clock.
    moment: (Setup, u32),
    openers: Vec<Option<u8>>,
    lags: Vec<Option<u16>>,
}

/// What was left out of each keyframe that play has passed.
pub struct Repairs(Vec<Option<LeftOut>>);

impl Default for Repairs {
    /// Nothing comes before the first keyframe.
    fn default() -> Self {
        Self(vec![None])
    }
}

impl Repairs {
    /// The last keyframe that can be repaired so far.
    pub fn last_keyframe(&self) -> usize {
        self.0.len() - 1
    }

    /// Call it when play gets to a keyframe, with the state that it has got there in.
    pub fn learn(&mut self, keyframe: usize, State { scene, .. }: &State) {
        if keyframe == self.0.len() {
            let projectiles = scene.projectiles.slots.iter();
            self.0.push(Some(LeftOut {
                moment: (scene.setup.clone(), scene.progress.ticks),
                openers: scene.doors.iter().map(|door| door.opener).collect(),
                lags: projectiles.map(|slot| slot.value.as_ref()?.lag).collect(),
            }));
        }
    }

    pub fn apply(&self, keyframe: usize, State { scene, .. }: &mut State) {
        let Some(Some(LeftOut { moment, openers, lags })) = self.0.get(keyframe) else { return };
        // A host's restart comes between two ticks, and leaves nothing of the last round.
        if *moment != (scene.setup.clone(), scene.progress.ticks) {
            return;
        }
        scene.doors.iter_mut().zip(openers).for_each(|(door, opener)| door.opener = *opener);
        for (slot, lag) in scene.projectiles.slots.iter_mut().zip(lags) {
            slot.value.iter_mut().for_each(|projectile| projectile.lag = *lag);
        }
    }
}
