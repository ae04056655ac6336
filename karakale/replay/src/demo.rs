//! Plays a client's demo, as a spectator's client would show the same snapshots.

use karakale_content::Content;
use karakale_netcode::{Interpolation, NetEvent, Prediction, WorldSnapshot};
use karakale_sim::{PlayerCommand, World};
use karakale_stored::{self as stored, Stored};

pub(crate) struct DemoPlayer {
    before: WorldSnapshot,
    now: WorldSnapshot,
    prediction: Prediction,
}

impl DemoPlayer {
    pub fn new(content: &Content) -> Self {
        let (before, now) = (WorldSnapshot::reserve(content), WorldSnapshot::reserve(content));
        Self { before, now, prediction: Prediction::new(content) }
    }

    /// Starts the world afresh. `None` if the snapshot is not of its content.
    pub fn jump_to(&mut self, snapshot: &stored::Snapshot, world: &mut World) -> Option<()> {
        snapshot.restore_into(&mut self.now, world.content())?;
        self.show(world, true);
        Some(())
    }

    /// Plays one tick, and says whether a new round began with it.
    pub fn step(
        &mut self,
        snapshot: &stored::Snapshot,
        events: &stored::Events,
        world: &mut World,
    ) -> Option<bool> {
        std::mem::swap(&mut self.before, &mut self.now);
        snapshot.restore_into(&mut self.now, world.content())?;
        let is_new_round = self.before.head.round != self.now.head.round;
        self.show(world, is_new_round);
        for event in events {
            Stored::<NetEvent>::restore(event)?.play(world);
        }
        Some(is_new_round)
    }

    fn show(&mut self, world: &mut World, starts_afresh: bool) {
        let Self { before, now: to, prediction } = self;
        let seen = Interpolation { from: if starts_afresh { to } else { before }, to, share: 1.0 };
        if starts_afresh {
            prediction.start(world, to, None);
        }
        prediction.begin(world);
        prediction.reconcile(world, to, None, std::iter::empty());
        prediction.predict(world, PlayerCommand::default(), seen);
        prediction.show(world, seen, !starts_afresh);
    }
}
