//! What a room keeps beside its world, and that decides what its commands do.

use karakale_content::Content;
use karakale_netcode::WorldSnapshot;
use karakale_netcode::timing::{MAX_LAG, MOMENTS_PER_SNAPSHOT, TICKS_PER_SNAPSHOT};
use karakale_netcode::{History, LagCompensation, RoomState, Round};
use karakale_rules::MatchRules;
use karakale_sim::SeatCommand;
use karakale_sim::World;
use karakale_sim::state::Misfit;
use karakale_stored::{self as stored, Keyframe, Stored};

/// How many of the newest snapshots lag compensation can rewind to.
const SNAPSHOTS_IN_REACH: u32 = MAX_LAG as u32 / MOMENTS_PER_SNAPSHOT as u32 + 2;
/// A room's snapshots are numbered in 32 bits, which last for years.
const MAX_CLOCK: u64 = u32::MAX as u64;

/// A room, between two ticks.
#[derive(Clone, Copy)]
pub struct MatchContext<'a> {
    pub rules: &'a MatchRules,
    pub history: &'a History,
    /// The room's clock, before the tick.
    pub ticks: u64,
    pub room: &'a RoomState,
}

impl MatchContext<'_> {
    /// The snapshots that a shot may still be judged by, oldest first and with their numbers.
    pub(crate) fn snapshots_in_reach(&self) -> impl Iterator<Item = (u32, &WorldSnapshot)> {
        let newest = self.history.newest().map_or(0, |(number, _)| number);
        let numbers = newest.saturating_sub(SNAPSHOTS_IN_REACH - 1)..=newest;
        numbers.filter_map(|number| Some((number, &self.history.get(number)?.world)))
    }
}

/// Runs recorded commands as the room did.
pub(crate) struct ReplayedRoom {
    /// `None` until the first keyframe.
    pub rules: Option<MatchRules>,
    history: History,
    ticks: u64,
}

impl ReplayedRoom {
    pub fn new(content: &Content) -> Self {
        Self { rules: None, history: History::new(content), ticks: 0 }
    }

    pub fn load(&mut self, keyframe: &Keyframe, content: &Content) -> Result<(), Misfit> {
        let fits = |rules: &MatchRules| rules.fits(content) && keyframe.clock <= MAX_CLOCK;
        self.rules = Some(keyframe.rules.restore().filter(fits).ok_or(Misfit("match's settings"))?);
        self.ticks = keyframe.clock;
        self.history.clear();
        Ok(())
    }

    /// Takes a snapshot from before the keyframe, unless play has left it here already.
    pub fn recall(
        &mut self,
        number: u32,
        past: &stored::Snapshot,
        content: &Content,
    ) -> Option<()> {
        (u64::from(number) <= self.ticks / TICKS_PER_SNAPSHOT).then_some(())?;
        if self.history.wants(number) {
            past.restore_into(&mut self.history.draft(None).0.world, content)?;
            self.history.keep(number);
        }
        Some(())
    }

    pub fn tick(&mut self, world: &mut World, commands: &[SeatCommand]) {
        let Some(rules) = &mut self.rules else { return };
        self.ticks += 1;
        let round = Round::of(world, rules.standings().round);
        let compensation = LagCompensation::new(&self.history, round, self.ticks);
        rules.tick_commands(world, commands, |lag| compensation.rewind(lag));
        if self.ticks.is_multiple_of(TICKS_PER_SNAPSHOT) {
            self.history.draft(None).0.world.capture(world, rules.standings().round);
            self.history.keep((self.ticks / TICKS_PER_SNAPSHOT) as u32);
        }
    }
}
