//! Plays a client's demo, as a spectator's client would show the same snapshots.

use karakale_content::Content;
use karakale_netcode::{Frame, Glimpse, Incident, Mirror};
use karakale_sim::{PlayerCommand, World};
use karakale_stored::{self as stored, Stored};

pub(crate) struct DemoPlayer {
    before: Frame,
    now: Frame,
    mirror: Mirror,
}

impl DemoPlayer {
    pub fn new(content: &Content) -> Self {
        let (before, now) = (Frame::reserve(content), Frame::reserve(content));
        Self { before, now, mirror: Mirror::new(content) }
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
            Stored::<Incident>::restore(event)?.play(world);
        }
        Some(is_new_round)
    }

    fn show(&mut self, world: &mut World, starts_afresh: bool) {
        let Self { before, now: to, mirror } = self;
        let seen = Glimpse { from: if starts_afresh { to } else { before }, to, share: 1.0 };
        if starts_afresh {
            mirror.start(world, to, None);
        }
        mirror.begin(world);
        mirror.reconcile(world, to, None, std::iter::empty());
        mirror.predict(world, PlayerCommand::default(), seen);
        mirror.show(world, seen, !starts_afresh);
    }
}
