//! Pictures, in the protocol's own layout: those that a room judges shots by, and those that a
//! witness was shown.

use karakale_content::Content;
use karakale_net::{Picture, ServerMessage, Snapshot};
use karakale_sim::online::{Glimpse, Incident, Incidents, Mirror};
use karakale_sim::{PlayerCommand, World};

pub(crate) fn write_picture<'a>(
    picture: &Picture,
    base: Option<&Picture>,
    incidents: Incidents,
    buffer: &'a mut Vec<u8>,
) -> &'a [u8] {
    ServerMessage::Snapshot(Snapshot { incidents, ..Snapshot::default() })
        .write_with(picture, base, None, buffer)
}

/// `None` if the bytes are no picture of this content.
pub(crate) fn read_picture(
    bytes: &[u8],
    picture: &mut Picture,
    base: Option<&Picture>,
    content: &Content,
) -> Option<Incidents> {
    let (ServerMessage::Snapshot(snapshot), rest) = ServerMessage::read(bytes).ok()? else {
        return None;
    };
    rest.read(picture, base).ok()?;
    picture.fits(content).then_some(snapshot.incidents)
}

/// A witness's last two ticks.
pub(crate) struct Sights {
    pub before: Picture,
    pub now: Picture,
}

impl Sights {
    pub fn new(content: &Content) -> Self {
        Self { before: Picture::reserve(content), now: Picture::reserve(content) }
    }

    /// Takes the next picture of a client's world, and returns what has just happened in it.
    pub fn capture(&mut self, world: &World, round: u16) -> Incidents {
        std::mem::swap(&mut self.before, &mut self.now);
        world.capture(round, &mut self.now.frame);
        let mut incidents = Incidents::new();
        let events = world.events().iter().copied();
        events.filter_map(Incident::of).for_each(|incident| incident.add_to(&mut incidents));
        incidents
    }

    /// Reads the next picture, which is whole or else a difference from the last.
    pub fn read(&mut self, bytes: &[u8], is_whole: bool, content: &Content) -> Option<Incidents> {
        std::mem::swap(&mut self.before, &mut self.now);
        read_picture(bytes, &mut self.now, (!is_whole).then_some(&self.before), content)
    }

    pub fn is_new_round(&self) -> bool {
        self.before.frame.head.round != self.now.frame.head.round
    }

    /// One tick of a spectator's world.
    pub fn show(&self, mirror: &mut Mirror, world: &mut World, starts_afresh: bool) {
        let to = &self.now.frame;
        let from = if starts_afresh { to } else { &self.before.frame };
        let seen = Glimpse { from, to, share: 1.0 };
        if starts_afresh {
            mirror.start(world, to, None);
        }
        mirror.begin(world);
        mirror.reconcile(world, to, None, std::iter::empty());
        mirror.predict(world, PlayerCommand::default(), seen);
        mirror.show(world, seen, !starts_afresh);
    }
}
