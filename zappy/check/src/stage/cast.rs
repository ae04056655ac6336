//! Finding drones for a check. They lay eggs as the team runs out, so that one slot is enough.
//! That is put off for as long as possible, since `Fork` may be broken or fatal.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use super::Stage;
use crate::drone::Drone;
use crate::journal::Purpose;
use crate::verdict::{Outcome, Stop, skip};
use crate::viewer::Viewer;
use crate::world::{ACTION, FORK, LIFE};

pub const NO_SLOT: &str = "no team lets a drone in; check -n, or start the server with a larger -c";
/// An older drone might starve in the middle of a check.
const RETIRING_AGE: f64 = LIFE as f64 * 0.4;
/// On a slower server, the time is better spent on checks than on eggs.
const LONGEST_FORK: Duration = Duration::from_secs(5);
/// How long to spend on timing turns, when no viewer is told the frequency.
const MEASURING_TIME: Duration = Duration::from_secs(1);
const MEASURED_TURNS: usize = 9;
/// The most eggs that one drone lays in a row.
const MAX_CLUTCH: i64 = 12;

/// The drones that wait between checks.
#[derive(Default)]
pub struct Cast {
    idle: Vec<Drone>,
    /// A drone of level 2.
    pub elder: Option<Drone>,
    /// Six drones of level 7, with the stones of the last ritual.
    pub party: Vec<Drone>,
    /// The slots of the team that we play in, before our first drone took one.
    slots_at_first: Option<i64>,
    joined_teams: HashSet<String>,
}

impl Cast {
    /// Takes back a drone that is as `Stage::drone` gave it. One that is dropped leaves the game.
    pub fn keep(&mut self, drone: Drone) {
        self.idle.push(drone);
    }

    pub fn has_played_in(&self, team: &str) -> bool {
        self.joined_teams.contains(team)
    }

    /// Clears away the bystanders, which a ritual or a push would draw in.
    pub fn dismiss_bystanders(&mut self) {
        self.idle.clear();
        self.elder = None;
    }
}

impl Stage {
    /// A drone of level 1 with no stones and most of its life ahead.
    pub fn drone(&mut self) -> Outcome<Drone> {
        self.cast.idle.retain(|drone| drone.age() < RETIRING_AGE && !drone.link.has_ended());
        let Some(mut drone) = self.cast.idle.pop() else { return self.newborn() };
        drone.notices.clear();
        Ok(drone)
    }

    pub fn newborn(&mut self) -> Outcome<Drone> {
        let mut drone = self.hatch()?;
        self.restock(&mut drone);
        Ok(drone)
    }

    /// A newborn that has done nothing. The caller must `restock`.
    pub fn hatch(&mut self) -> Outcome<Drone> {
        if self.known.teams.is_empty() {
            return skip("no viewer was told the teams' names; give one with -n TEAM");
        }
        for _ in 0..self.known.teams.len() {
            if let Some(drone) = self.join(&self.known.teams[0].clone())? {
                return Ok(drone);
            }
            self.known.teams.rotate_left(1);
            self.cast.slots_at_first = None;
        }
        skip(NO_SLOT)
    }

    /// `None` if the server turns it away.
    pub fn join(&mut self, team: &str) -> Outcome<Option<Drone>> {
        // A viewer's faults are left to its own checks.
        let is_watched = self.viewer().and_then(Viewer::catch_up).is_ok();
        let asked = Instant::now();
        let Some(mut drone) = Drone::join(self.connect("drone")?, team)? else { return Ok(None) };
        self.cast.joined_teams.insert(team.into());
        if self.clock.frequency().is_none() {
            self.measure_frequency(&mut drone).ok();
            drone.born = self.clock.now() - self.clock.units(asked.elapsed());
        }
        if is_watched && !self.known.lacks_pnw {
            drone.birth = self.viewer()?.event(team, "pnw * ..").ok();
        }
        Ok(Some(drone))
    }

    /// Has the drone lay if its team has no egg left. Once `Fork` is known to work a spare one is
    /// kept too, in case an `Eject` breaks one.
    pub fn restock(&mut self, drone: &mut Drone) {
        self.lay_up_to(drone, if self.known.forks == Some(true) { 2 } else { 1 });
    }

    /// What is wrong with `Fork` or `Connect_nbr` is left to their own checks.
    pub fn lay_up_to(&mut self, drone: &mut Drone, wanted: i64) {
        if self.known.forks == Some(false) || self.clock.duration(FORK) > LONGEST_FORK {
            return;
        }
        // The handshake's count may include the drone itself.
        let mut slots = drone.handshake[0].numbers(0).map_or(0, |[told]| told - 1);
        if !self.known.lacks_connect_nbr {
            match drone.ask_as("Connect_nbr", Purpose::Chore).map(|answer| answer.numbers(0)) {
                Ok(Some([counted])) => slots = counted,
                Ok(None) | Err(Stop::Fault(_)) => self.known.lacks_connect_nbr = true,
                Err(_) => return,
            }
        }
        self.cast.slots_at_first.get_or_insert(slots + 1);
        for _ in 0..(wanted - slots.max(0)).min(MAX_CLUTCH) {
            match drone.ask_as("Fork", Purpose::Chore) {
                Ok(answer) => self.known.forks = Some(answer.text == "ok"),
                Err(Stop::Fault(_)) => self.known.forks = Some(false),
                Err(_) => return,
            }
            if self.known.forks == Some(false) {
                return;
            }
        }
    }

    /// Leaves the team with as many slots as it had, so that the server can be checked again.
    pub fn restore_slots(&mut self) {
        let Some(wanted) = self.cast.slots_at_first else { return };
        self.pace(i64::MAX);
        while self.known.forks == Some(true)
            && let Ok(mut drone) = self.hatch()
            && let Ok((before, _)) = drone.free_slots()
        {
            self.lay_up_to(&mut drone, wanted);
            if !drone.free_slots().is_ok_and(|(after, _)| before + 1 < after && after < wanted) {
                break;
            }
        }
    }

    /// Keeps the highest estimate so far, since delays only lower it.
    pub fn measure_frequency(&mut self, drone: &mut Drone) -> Outcome<()> {
        let (began, mut turns) = (Instant::now(), Vec::new());
        while turns.len() < MEASURED_TURNS && began.elapsed() < MEASURING_TIME {
            let sent = Instant::now();
            turns.push(drone.ask("Right")?.began.saturating_duration_since(sent));
        }
        turns.sort_unstable();
        // A busy machine only lengthens a turn, but the very first may start in a unit under way.
        let turn = turns[1.min(turns.len() - 1)].max(Duration::from_micros(1));
        let estimate = f64::from(ACTION) / turn.as_secs_f64();
        self.clock.set_frequency(estimate.max(self.clock.frequency().unwrap_or(1.0)));
        Ok(())
    }
}
