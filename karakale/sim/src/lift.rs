//! When a lift leaves. It needs no key: whoever stands on it, or waits for it, sets it going.

use karakale_content::{Drive, SIDES, STEP_HEIGHT};
use tilecast_core::{Pool, Vec2};

use crate::tick::Tick;
use crate::time::ticks;
use crate::{Actor, AiState, Enemy, Motion, Mover, PlayerId, cell_of};

/// How long a lift waits for whoever has stepped onto it, or called it.
const BOARDING_TICKS: u16 = ticks(0.4);
/// How long it stays at a stop while its riders stay on, or someone calls it from the other.
pub(crate) const REST_TICKS: u16 = ticks(2.0);
/// A body this far above a lift's floor is still its rider.
const JUMP_ROOM: f32 = 0.75;

impl Tick<'_> {
    /// For a lift that stands at a stop.
    pub(crate) fn lift_leaves(
        &self,
        index: usize,
        lift: &mut Mover,
        is_powered: bool,
        enemies: &Pool<Enemy>,
    ) -> bool {
        let mut is_wanted = false;
        self.bodies_near(index, enemies, |actor, motion, _| {
            // A guard whose post is beside a lift is going nowhere.
            let is_travelling = match actor {
                Actor::Player(_) => true,
                Actor::Enemy(handle) => enemies.get(handle).is_some_and(|enemy| {
                    matches!(enemy.state, AiState::Hunt | AiState::Patrol | AiState::Retreat)
                }),
            };
            is_wanted |= is_travelling && self.wants(motion, index);
        });
        if !(is_wanted && is_powered) {
            lift.wait = BOARDING_TICKS;
        }
        lift.wait == 0
    }

    /// A player whose command has just run becomes the driver of what they ride or call, unless it
    /// has one. All that they drive then advances.
    pub(crate) fn drive_movers(&mut self, id: PlayerId, enemies: &mut Pool<Enemy>) {
        self.take_movers(id);
        self.run_movers(enemies, |driver| driver == Some(id));
    }

    fn take_movers(&mut self, id: PlayerId) {
        let Some(player) = self.player(id).filter(|_| !self.machinery.movers.is_empty()) else {
            return;
        };
        let own = cell_of(player.motion.position);
        for cell in SIDES.map(|side| own + side).into_iter().chain([own]) {
            if let Some(index) = self.terrain().mover_at(cell).map(usize::from)
                && self.machinery.movers[index].driver.is_none()
                && self.is_using(id, index)
            {
                self.machinery.movers[index].driver = Some(id);
            }
        }
    }

    pub(crate) fn is_using(&self, id: PlayerId, index: usize) -> bool {
        self.player(id).is_some_and(|player| self.wants(&player.motion, index))
    }

    /// Whether a body rides a mover, or waits beside a lift at the stop where the lift is not.
    fn wants(&self, body: &Motion, index: usize) -> bool {
        let (plan, terrain) = (&self.level.movers[index], self.terrain());
        let own = cell_of(body.position);
        let stops_at = |cell| self.grid.movers.stops(index, cell);
        if stops_at(own).is_some() {
            let floor = terrain.heights(own).floor(plan.layer, body.position - own.as_vec2());
            return (-STEP_HEIGHT..JUMP_ROOM).contains(&(body.height - floor));
        }
        let far = usize::from(!self.machinery.movers[index].is_outbound);
        let mut beside = SIDES.into_iter().filter_map(|side| stops_at(own + side));
        matches!(plan.drive, Drive::Lift(_))
            && beside.any(|stops| {
                let landing = stops[far].floor(plan.layer, Vec2::splat(0.5));
                (body.height - landing).abs() <= STEP_HEIGHT
            })
    }
}
