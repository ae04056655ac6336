//! A game in which some teams are programs, which connect on loopback.
//!
//! One thread runs the server and decides how its time passes. In virtual time the clock jumps to
//! the next event when no program can have anything to say, and holds while one thinks or starts.

mod clock;
mod entrant;
#[cfg(all(target_os = "linux", target_pointer_width = "64"))]
mod linux;
mod table;
mod watch;

use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use zappy_protocol::rules::FOOD_UNITS;
use zappy_server::{Game, Units};

use crate::game::{Outcome, built_in};
use crate::options::Options;
use crate::schedule::Fixture;
use clock::{Clock, LONGEST_GLANCE, Pace};
use entrant::Entrant;
use table::Table;
use watch::{Activity, Watch};

/// How long an idle drone whose process waits with a timeout is expected to wake by itself.
const LONGEST_TIMEOUT: Units = FOOD_UNITS as Units;
const CHORES_EVERY: Duration = Duration::from_millis(50);

struct Live<'a> {
    table: Table,
    watch: Watch,
    entrants: Vec<Entrant<'a>>,
}

pub fn play(options: &Options, fixture: &Fixture, show: &dyn Fn(&Game)) -> Result<Outcome> {
    let table = Table::new(options, fixture)?;
    let address = table.address()?;
    let (mut watch, entrants) = Watch::start(!options.real_time, || {
        let teams = fixture.teams.iter().copied().enumerate().filter(|(_, team)| team.is_program());
        let start = |(index, team)| Entrant::start(index, team, options.copies(team), address);
        teams.map(start).collect::<Result<Vec<_>>>()
    });
    let entrants = entrants?;
    watch.follow(entrants.iter().flat_map(Entrant::process_ids));
    let mut live = Live { table, watch, entrants };
    let outcome = live.await_entrants(options).and_then(|()| {
        // Ours start at once, so they go last and get no head start.
        built_in(fixture).for_each(|(team, nursery)| live.table.seat_built_in(team, nursery));
        live.run(options, show)
    });
    // What happens to the drones from here on is no part of the game.
    live.table.end_game();
    live.entrants.clear();
    live.watch.kill_strays();
    outcome
}

impl Live<'_> {
    /// Returns whether anything happened.
    fn exchange(&mut self, timeout: Duration, clock: &Clock) -> Result<bool> {
        let has_news = self.table.exchange(timeout, self.watch.doorbell())?;
        if has_news {
            self.watch.update(&mut self.table, clock);
        }
        Ok(has_news)
    }

    /// The clock stands at 0 until every team has a drone, and its other copies have started.
    fn await_entrants(&mut self, options: &Options) -> Result<()> {
        let clock = Clock::start(options.frequency, options.real_time);
        loop {
            self.exchange(LONGEST_GLANCE, &clock)?;
            let mut is_awaited = false;
            for entrant in &mut self.entrants {
                match entrant.has_joined(self.table.game()) {
                    Ok(has_joined) => is_awaited |= !has_joined,
                    Err(failure) if options.round_robin => entrant.forfeit(failure),
                    Err(failure) => bail!("{failure}"),
                }
            }
            if self.watch.wake_due(&self.table, &clock) || self.watch.is_starting() {
                continue;
            } else if !is_awaited {
                return Ok(());
            }
            self.watch.wake_first(&self.table);
        }
    }

    fn run(&mut self, options: &Options, show: &dyn Fn(&Game)) -> Result<Outcome> {
        let mut clock = Clock::start(options.frequency, options.real_time);
        let end = clock.time_of(options.limit);
        let (mut timeout, mut last_chores) = (Duration::ZERO, Instant::now());
        while clock.time() < end {
            self.exchange(timeout, &clock)?;
            let pace = if options.real_time { Pace::Real } else { self.choose_pace(&clock)? };
            let due = [self.table.wake_time(), self.watch.wake_time(&self.table)];
            let next = due.into_iter().flatten().fold(end, u64::min);
            timeout = clock.advance(pace, next).min(CHORES_EVERY);
            self.table.run_until(clock.time().min(end));
            if self.table.game().winner().is_some() {
                break;
            }
            self.table.settle();
            if last_chores.elapsed() > CHORES_EVERY {
                last_chores = Instant::now();
                show(self.table.game());
                self.note_exits();
                let is_empty = self.table.game().players().len() == 0;
                if is_empty && self.entrants.iter_mut().all(Entrant::has_ended) {
                    break;
                }
            }
        }
        // The drones have not been disconnected yet, which makes many programs exit with an error.
        self.note_exits();
        let mut outcome = Outcome::new(self.table.game(), self.table.game().now());
        outcome.hurried_units = clock.hurried_units();
        for entrant in &mut self.entrants {
            outcome.teams[entrant.team].idle_units = self.table.mean_idleness(entrant.team);
            outcome.crashes.append(&mut entrant.crashes);
            outcome.quits.append(&mut entrant.quits);
        }
        Ok(outcome)
    }

    fn note_exits(&mut self) {
        self.entrants.iter_mut().for_each(|entrant| entrant.note_exits(self.table.game()));
    }

    fn choose_pace(&mut self, clock: &Clock) -> Result<Pace> {
        if self.watch.wake_due(&self.table, clock) || self.watch.is_starting() {
            return Ok(Pace::Hold);
        }
        let now = self.table.game().now();
        let is_recent = |since: Units| now - since < LONGEST_TIMEOUT;
        let deserted =
            self.entrants.iter().filter_map(|it| self.table.deserted_since(it.team)).max();
        if deserted.is_none() && self.table.callers().all(|caller| caller.idle_since.is_none()) {
            return Ok(Pace::Jump);
        }
        // The processes whose drones have just fallen idle. `None` stands for any process.
        let recently_idle = self.table.callers().filter(|it| it.idle_since.is_some_and(is_recent));
        let mut expected: Vec<_> = recently_idle.map(|caller| caller.process).collect();
        expected.extend(deserted.filter(|since| is_recent(*since)).map(|_| None));
        Ok(match self.watch.activity(&self.table, &expected) {
            Activity::Busy => Pace::Hold,
            // A program may have spoken just before it fell asleep.
            _ if self.exchange(Duration::ZERO, clock)? => Pace::Hold,
            Activity::Dozing => Pace::Usual,
            Activity::Asleep => Pace::Jump,
        })
    }
}
