//! Movers, signals and props as a client draws them. Their events follow what is drawn, so each
//! comes once, however often a tick is run again.

use karakale_content::MoverPlan;
use karakale_sim::state::StateMut;
use karakale_sim::{EventKind, Machinery, Mover, PlayerId, Prop, PropStatus, cell_of};
use tilecast_core::{Vec2, lerp};

use super::smoothing::chase;
use crate::Interpolation;

/// The furthest that a prop is drawn moving in a tick, as it makes for where it really is.
const PROP_CATCH_UP: f32 = 0.3;

/// Moves what is `drawn` on by a tick. The `world` is as it is predicted.
pub(super) fn aim(
    drawn: &mut Machinery,
    world: &mut StateMut,
    seen: Interpolation,
    me: Option<PlayerId>,
) {
    let (real, level) = (&world.scene.machinery, &world.content.levels[world.scene.setup.level]);
    let own_cell = me.and_then(|id| world.players[id.index()].as_ref());
    let own_cell = own_cell.map(|player| cell_of(player.motion.position));
    for (index, plan) in level.movers.iter().enumerate() {
        let [low, high] = plan.bounds();
        let is_near = own_cell.is_some_and(|cell| cell == cell.clamp(low - 1, high + 1));
        let real = real.movers[index];
        let is_own = is_near || (me.is_some() && real.driver == me);
        let told = seen.mover(index).filter(|_| !is_own);
        if let Some(event) = aim_mover(&mut drawn.movers[index], real, told, index, plan) {
            world.events.push(plan.centre(), event);
        }
    }
    for ((signal, _), (drawn, real)) in
        level.signals.iter().zip(drawn.signals.iter_mut().zip(&real.signals))
    {
        if drawn.is_on != real.is_on {
            world.events.push(Vec2::ZERO, EventKind::Signalled { signal, is_on: real.is_on });
        }
        *drawn = *real;
    }
    for (index, (drawn, real)) in (0..).zip(drawn.props.iter_mut().zip(&real.props)) {
        if let Some(event) = aim_prop(drawn, real, index) {
            world.events.push(drawn.motion.position, event);
        }
    }
}

/// A mover that the player is at, or has set going, is drawn as predicted. Any other is drawn as it
/// is `told`, in step with whoever rides it, but never goes back on what has been shown.
fn aim_mover(
    drawn: &mut Mover,
    real: Mover,
    told: Option<u16>,
    index: usize,
    plan: &MoverPlan,
) -> Option<EventKind> {
    let shown = drawn.travel;
    let target =
        told.map_or(real.travel, |told| told.clamp(shown.min(real.travel), shown.max(real.travel)));
    *drawn = Mover { travel: chase(shown, target), previous_travel: shown, ..real };
    drawn.event(index as u16, plan)
}

fn aim_prop(drawn: &mut Prop, real: &Prop, prop: u16) -> Option<EventKind> {
    let (was_standing, shown) = (drawn.is_standing(), drawn.motion.feet());
    *drawn = *real;
    if !was_standing {
        drawn.motion.begin_tick();
        return real.is_standing().then_some(EventKind::PropReturned { prop });
    }
    let feet = shown.move_towards(real.motion.feet(), PROP_CATCH_UP);
    drawn.motion.previous_position = shown.truncate();
    drawn.motion.previous_height = shown.z;
    drawn.motion.position = feet.truncate();
    drawn.motion.height = feet.z;
    (real.status == PropStatus::Broken).then_some(EventKind::PropBroken { prop })
}

impl Interpolation<'_> {
    fn mover(&self, index: usize) -> Option<u16> {
        let (from, to) = (self.from.movers.get(index)?, self.to.movers.get(index)?);
        Some((lerp(from.travel.into(), to.travel.into(), self.share) + 0.5) as u16)
    }
}
