//! Finding drones for a check. Each one that hatches lays an egg, so that a team of one slot is
//! enough, and is left with as many as it had.

use std::time::{Duration, Instant};

use super::Stage;
use crate::drone::Drone;
use crate::verdict::{Outcome, Stop, skip};
use crate::viewer::Viewer;
use crate::world::{ACTION, FORK, LIFE};

/// An older drone might starve in the middle of a check.
const RETIRING_AGE: f64 = LIFE as f64 * 0.4;
/// On a slower server, the time is better spent on checks than on eggs.
const LONGEST_FORK: Duration = Duration::from_secs(5);
/// How long to spend on timing turns, when no viewer is told the frequency.
const MEASURING_TIME: Duration = Duration::from_secs(1);
const MEASURED_TURNS: usize = 9;

impl Stage {
    /// A drone of level 1 with no stones and most of its life ahead.
    pub fn drone(&mut self) -> Outcome<Drone> {
        self.idle.retain(|drone| drone.age() < RETIRING_AGE);
        let Some(mut drone) = self.idle.pop() else { return self.newborn() };
        drone.notices.clear();
        Ok(drone)
    }

    /// Takes back a drone that is as `drone` gave it. One that is dropped leaves the game.
    pub fn keep(&mut self, drone: Drone) {
        self.idle.push(drone);
    }

    /// Clears away the bystanders, which a ritual or a push would draw in.
    pub fn dismiss_idle(&mut self) {
        self.idle.clear();
        self.elder = None;
    }

    pub fn newborn(&mut self) -> Outcome<Drone> {
        let mut drone = [self.hatch()?];
        self.replace_eggs(&mut drone);
        let [drone] = drone;
        Ok(drone)
    }

    /// A newborn whose egg the caller must replace.
    pub fn hatch(&mut self) -> Outcome<Drone> {
        if self.teams.is_empty() {
            return skip("no viewer was told the teams' names; give one with -n TEAM");
        }
        for _ in 0..self.teams.len() {
            if let Some(drone) = self.join(&self.teams[0].clone())? {
                return Ok(drone);
            }
            self.teams.rotate_left(1);
            self.spare_eggs = 0;
        }
        skip("no team lets a drone in; check -n, or start the server again with a larger -c")
    }

    /// `None` if the server turns it away.
    pub fn join(&mut self, team: &str) -> Outcome<Option<Drone>> {
        // A viewer's faults are left to its own checks.
        let watching = self.viewer_answers && self.viewer().and_then(Viewer::catch_up).is_ok();
        let asked = Instant::now();
        let Some(mut drone) = Drone::join(self.connect()?, team)? else { return Ok(None) };
        self.spare_eggs -= 1;
        if self.clock.frequency().is_none() {
            self.measure_frequency(&mut drone).ok();
            drone.born = self.clock.now() - self.clock.units(asked.elapsed());
        }
        if watching && self.announces_births {
            drone.birth = self.viewer()?.event(team, "pnw * ..").ok();
        }
        Ok(Some(drone))
    }

    /// Has these drones lay the eggs that are owed, all at once.
    pub fn replace_eggs(&mut self, drones: &mut [Drone]) {
        if !self.forks || self.clock.duration(FORK) > LONGEST_FORK {
            return;
        }
        let owed = drones.len().min((-self.spare_eggs).max(0) as usize);
        drones[..owed].iter_mut().for_each(|drone| drone.link.send("Fork"));
        for drone in &mut drones[..owed] {
            // What is wrong with Fork is left to its own check, and waited for only once.
            self.forks = self.forks && !matches!(drone.reply(FORK, "ok"), Err(Stop::Fault(_)));
            self.spare_eggs += 1;
        }
    }

    /// Keeps the highest estimate so far, since delays only lower it.
    pub fn measure_frequency(&mut self, drone: &mut Drone) -> Outcome<()> {
        let (began, mut turns) = (Instant::now(), Vec::new());
        while turns.len() < MEASURED_TURNS && began.elapsed() < MEASURING_TIME {
            let sent = Instant::now();
            turns.push(drone.ask("Right")?.at.saturating_duration_since(sent));
        }
        turns.sort_unstable();
        // A busy machine only lengthens a turn, but the very first may start in a unit under way.
        let turn = turns[1.min(turns.len() - 1)].max(Duration::from_micros(1));
        let estimate = f64::from(ACTION) / turn.as_secs_f64();
        self.clock.set_frequency(estimate.max(self.clock.frequency().unwrap_or(1.0)));
        Ok(())
    }
}
