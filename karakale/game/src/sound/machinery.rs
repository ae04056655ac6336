//! The sounds of movers, switches, plates and props.

use karakale_content::{Drive, Id, Layer, Signal, Sound, centre_of};
use karakale_sim::{EYE_HEIGHT, EventKind, PlayerId, TICKS_PER_SECOND, World};
use tilecast_core::{IVec2, Vec2, Vec3};

use super::{Cue, Soundscape, TUNED, USUAL};

impl Soundscape {
    /// The sound of an event of these things. A switch's or a plate's is played here and now, since
    /// the event does not say where.
    pub(super) fn of_machinery(
        &mut self,
        world: &World,
        me: PlayerId,
        event: EventKind,
    ) -> Option<Id<Sound>> {
        let (level, config) = (world.level(), &world.content().config);
        let cue = match event {
            EventKind::MoverStarted { mover } => match &level.movers[usize::from(mover)] {
                plan if matches!(plan.drive, Drive::Blast(_)) => Cue::BreakStone,
                _ => Cue::LiftStart,
            },
            EventKind::MoverStopped { mover } => {
                let index = usize::from(mover);
                let is_down = world.scene().machinery().movers[index].travel > 0;
                if level.movers[index].damage > 0.0 && is_down {
                    Cue::Crusher
                } else {
                    Cue::LiftStop
                }
            }
            EventKind::PropBroken { prop } => {
                let kind = &config.props[level.dynamic_props[usize::from(prop)].kind];
                let breakable = kind.breakable.as_ref()?;
                let blast = breakable.blast.and_then(|blast| config.projectiles[blast].burst_sound);
                return blast.or(breakable.sound);
            }
            EventKind::Signalled { signal, is_on } => {
                self.click(world, me, signal, is_on);
                return None;
            }
            EventKind::EnemyArrived { .. } => Cue::Respawn,
            _ => Cue::ItemReturn,
        };
        self.cues[cue as usize]
    }

    /// The nearest switch or plate of a signal is heard, and a chime for its text.
    fn click(&mut self, world: &World, me: PlayerId, signal: Id<Signal>, is_on: bool) {
        let (level, Some(listener)) = (world.level(), world.player(me)) else { return };
        let switches = level.switches.iter().filter(|it| it.signal == signal);
        let switches =
            switches.map(|it| (Cue::Switch, centre_of(it.cell + it.normal).extend(it.height)));
        let plates = level.plates.iter().filter(|it| it.signal == signal);
        let senders = switches.chain(plates.map(|it| (Cue::Plate, over(world, it.cell, it.layer))));
        let distance = |place: Vec3| place.distance_squared(listener.motion.eye());
        if let Some((cue, place)) = senders.min_by(|a, b| distance(a.1).total_cmp(&distance(b.1))) {
            self.play(world, self.cues[cue as usize], Some(place), USUAL);
        }
        if is_on && !level.signals[signal].text.is_empty() {
            self.play(world, self.cues[Cue::Note as usize], None, TUNED);
        }
    }

    /// Once a second, the nearest mover that is under way rumbles.
    pub(super) fn rumble(&mut self, world: &World, listener: Vec3) {
        let movers = world.scene().machinery().movers.iter().zip(&world.level().movers);
        let moving = movers.filter(|(mover, _)| mover.is_moving());
        let moving = moving.map(|(_, plan)| over(world, plan.cells[0].cell, plan.layer));
        let sound = self.cues[Cue::LiftRun as usize];
        if sound.is_some_and(|it| self.tick - self.started[it.index()] >= TICKS_PER_SECOND)
            && let Some(place) =
                moving.min_by(|a, b| a.distance(listener).total_cmp(&b.distance(listener)))
        {
            self.play(world, sound, Some(place), TUNED);
        }
    }
}

/// Where a sound from a cell's floor is heard from.
fn over(world: &World, cell: IVec2, layer: Layer) -> Vec3 {
    let floor = world.scene().terrain().heights(cell).floor(layer, Vec2::splat(0.5));
    centre_of(cell).extend(floor + EYE_HEIGHT)
}
