//! What a room keeps beside its world, and that decides what its orders do.

use karakale_content::Content;
use karakale_net::sequence::{MAX_LAG, MOMENTS_PER_SNAPSHOT, TICKS_PER_SNAPSHOT};
use karakale_net::{Hindsight, History, RoomState};
use karakale_rules::MatchRules;
use karakale_sim::online::{Incidents, Order};
use karakale_sim::{StateError, World};

use crate::record::{put, take};
use crate::sights::{read_picture, write_picture};

/// The pictures that an order can still be judged by.
const PICTURES_IN_REACH: u32 = MAX_LAG as u32 / MOMENTS_PER_SNAPSHOT as u32 + 2;
/// A room's snapshots are numbered in 32 bits, which last for years.
const MAX_CLOCK: u64 = u32::MAX as u64;

/// A room, between two ticks.
#[derive(Clone, Copy)]
pub struct Referee<'a> {
    pub rules: &'a MatchRules,
    pub history: &'a History,
    /// The room's clock, before the tick.
    pub ticks: u64,
    pub room: &'a RoomState,
}

impl Referee<'_> {
    pub(crate) fn write(&self, bytes: &mut Vec<u8>, buffer: &mut Vec<u8>) {
        put(bytes, &(self.rules, self.ticks));
        let Some((newest, _)) = self.history.newest() else { return };
        let mut base = None;
        for number in newest.saturating_sub(PICTURES_IN_REACH - 1)..=newest {
            let Some(picture) = self.history.get(number) else { continue };
            let picture = write_picture(picture, base.replace(picture), Incidents::new(), buffer);
            put(bytes, &(number, picture));
        }
    }
}

/// Stands in for the room.
pub(crate) struct Deputy {
    /// `None` until the first keyframe.
    pub rules: Option<MatchRules>,
    history: History,
    ticks: u64,
}

impl Deputy {
    pub fn new(content: &Content) -> Self {
        Self { rules: None, history: History::new(content), ticks: 0 }
    }

    pub fn load(&mut self, mut bytes: &[u8], content: &Content) -> Result<(), StateError> {
        let (rules, ticks): (MatchRules, u64) =
            take(&mut bytes).map_err(|_| StateError::Damaged)?;
        if !rules.fits(content) || ticks > MAX_CLOCK {
            return Err(StateError::OtherContent("match's settings"));
        }
        (self.rules, self.ticks) = (Some(rules), ticks);
        self.history.clear();
        // Pictures of another protocol are done without: for a moment, shots meet the present.
        let mut baseline = None;
        while let Ok((number, picture_bytes)) = take::<(u32, &[u8])>(&mut bytes) {
            let (picture, base) = self.history.draft(baseline.replace(number));
            if u64::from(number) > ticks / TICKS_PER_SNAPSHOT
                || read_picture(picture_bytes, picture, base, content).is_none()
            {
                break;
            }
            self.history.keep(number);
        }
        Ok(())
    }

    pub fn tick(&mut self, world: &mut World, orders: &[Order]) {
        let Some(rules) = &mut self.rules else { return };
        self.ticks += 1;
        let round = world.round(rules.standings().round);
        rules.tick_orders(world, orders, &Hindsight::new(&self.history, round, self.ticks));
        if self.ticks.is_multiple_of(TICKS_PER_SNAPSHOT) {
            world.capture(rules.standings().round, &mut self.history.draft(None).0.frame);
            self.history.keep((self.ticks / TICKS_PER_SNAPSHOT) as u32);
        }
    }
}
