//! Our drone. Every one starts alike, and learns of the others only from their broadcasts.

mod brood;
mod climber;
mod donor;
mod gatherer;
mod keeper;
mod knowledge;
mod ladder;
mod message;
mod nest;
mod newborn;
mod queen;
mod radio;
mod roster;
mod staff;

use zappy_protocol::drone::{Command, Reply};

use self::gatherer::Gatherer;
use self::knowledge::{Allegiance, Knowledge};
use self::message::{Beacon, Message, Name, Report, Role, Stance};
use self::newborn::Newborn;
use self::queen::Queen;
use self::roster::SILENCE;
use crate::body::{Sensation, Time};
use crate::stock::StockExt;
use crate::{Act, Mind};

/// Climbers leave a dead queen's place to a gatherer. After this long they lay an heir.
const INTERREGNUM: Time = SILENCE + 150;

enum Job {
    Newborn(Newborn),
    Queen(Box<Queen>),
    Climber,
    Gatherer(Gatherer),
    Donor,
}

impl Job {
    fn role(&self) -> Option<Role> {
        match self {
            Self::Climber => Some(Role::Climber),
            Self::Gatherer(_) => Some(Role::Gatherer),
            Self::Donor => Some(Role::Donor),
            Self::Newborn(_) | Self::Queen(_) => None,
        }
    }
}

pub struct Drone {
    me: Knowledge,
    job: Job,
    must_lay: bool,
    must_count_food: bool,
}

impl Drone {
    /// Drones with the same `secret` work together. No two of them may have the same `seed`.
    pub fn new(secret: &str, seed: u64) -> Self {
        Self {
            me: Knowledge::new(secret, seed),
            job: Job::Newborn(Newborn::default()),
            must_lay: false,
            must_count_food: false,
        }
    }

    fn feel(&mut self, sensation: Sensation, acts: &mut Vec<Act>) {
        let me = &mut self.me;
        match (sensation, &mut self.job) {
            (Sensation::Heard { direction, text }, _) => match me.radio.open(&text) {
                Some((sender, Message::Report(report))) => {
                    self.hear_report(sender, report, direction);
                }
                Some((sender, Message::Beacon(beacon))) => {
                    self.hear_beacon(sender, beacon, direction);
                }
                None => {}
            },
            (Sensation::Pushed, job) => {
                if let Job::Queen(queen) = job {
                    queen.keeper.note_push(me);
                }
                me.setbacks += 1;
                me.last_report = None;
                me.roster.scatter();
            }
            (Sensation::RitualEnded { success }, _) => {
                me.setbacks += u32::from(!success);
                me.last_report = None;
                self.must_count_food = true;
                if !success {
                    me.roster.scatter();
                }
            }
            (Sensation::Looked, job) => {
                let nest = me.body.view.iter().find(|(place, _)| Some(*place) == me.nest.place);
                if let Some((_, seen)) = nest {
                    me.nest.ground = seen.stock;
                }
                if let Job::Gatherer(gatherer) = job {
                    gatherer.note_view(me);
                }
            }
            (Sensation::FreeEggs(eggs), Job::Queen(queen)) => queen.brood.note_count(eggs),
            (Sensation::Done(Command::Fork), Job::Queen(queen)) => {
                acts.extend(queen.brood.note_egg().then_some(Act::Hatch));
            }
            (Sensation::Done(Command::Fork), _) => acts.push(Act::Hatch),
            (Sensation::Done(Command::Set(item)), _) if me.at_nest() => {
                me.nest.ground[item] = me.nest.ground[item].saturating_add(1);
            }
            (Sensation::Refused(Command::Take(item)), _) if me.at_nest() => {
                me.nest.ground[item] = 0;
            }
            (Sensation::Refused(Command::Incantation), _) => {
                me.nest.ground = me.nest.ground.minus(me.nest.ground.stones());
            }
            _ => {}
        }
    }

    fn hear_report(&mut self, sender: Name, report: Report, direction: u8) {
        let me = &mut self.me;
        let here = if me.at_nest() { direction == 0 } else { report.at_nest };
        let is_new = me.roster.note(sender, report, here, me.body.now);
        if let (true, Job::Queen(queen)) = (is_new, &mut self.job) {
            queen.brood.note_birth();
        }
    }

    fn hear_beacon(&mut self, sender: Name, beacon: Beacon, direction: u8) {
        let me = &mut self.me;
        let now = me.body.now;
        let order = beacon.orders.iter().find(|order| order.drone == me.name).copied();
        let outranks = match (&mut self.job, &me.allegiance) {
            (Job::Queen(queen), _) => {
                // A rival is named in the next beacon like any drone with no orders.
                let report = Report { level: beacon.level, ..Report::default() };
                me.roster.note(sender, report, direction == 0, now);
                beacon.rank > queen.rank
            }
            (Job::Newborn(newborn), _) => {
                newborn.heard_a_beacon = true;
                true
            }
            (_, allegiance) => allegiance.as_ref().is_none_or(|old| {
                // A queen who follows another now has sent a report.
                let is_gone = now - old.heard_at >= SILENCE || me.roster.0.contains_key(&old.queen);
                beacon.rank > old.beacon.rank || is_gone
            }),
        };
        // Only a beacon that names this drone is sure not to be a recording from before its birth.
        let is_known = me.allegiance.as_ref().is_some_and(|old| old.queen == sender);
        let is_summoned = outranks && order.is_some();
        if !is_known && !is_summoned {
            return;
        }
        if !is_known || me.beacon().is_some_and(|old| old.site != beacon.site) {
            me.nest.place = None;
        }
        me.roster.0.remove(&sender);
        if matches!(beacon.stance, Stance::AtNest | Stance::Clearing) {
            me.nest.hear(direction, &me.body);
        }
        me.nest.ground = beacon.ground;
        me.allegiance = Some(Allegiance { queen: sender, beacon, heard_at: now });
        if let Some(order) = order {
            self.must_lay |= order.lay;
            self.take_role(order.role);
        }
    }

    fn take_role(&mut self, role: Role) {
        if self.job.role() != Some(role) {
            self.job = match role {
                Role::Climber => Job::Climber,
                Role::Gatherer => Job::Gatherer(Gatherer::default()),
                Role::Donor => Job::Donor,
            };
        }
    }

    fn replace_a_dead_queen(&mut self) {
        let me = &mut self.me;
        let is_home = me.at_nest() || me.nest.place.is_none();
        let Some(allegiance) = &mut me.allegiance else { return };
        let silence = me.body.now - allegiance.heard_at;
        if let Job::Climber = self.job {
            if silence >= INTERREGNUM {
                allegiance.heard_at = me.body.now - SILENCE;
                self.must_lay = is_home;
            }
        } else if silence >= SILENCE {
            self.job = Job::Queen(Box::new(Queen::crown(me)));
        }
    }

    fn plan(&mut self, acts: &mut Vec<Act>) -> Vec<Command> {
        self.me.roster.forget_the_silent(self.me.body.now);
        self.replace_a_dead_queen();
        if std::mem::take(&mut self.must_count_food) {
            return vec![Command::Inventory];
        }
        if std::mem::take(&mut self.must_lay) {
            self.me.last_report = None;
            return vec![Command::Fork];
        }
        let me = &mut self.me;
        match &mut self.job {
            Job::Newborn(newborn) => newborn.plan(me).unwrap_or_else(|| {
                self.job = Job::Queen(Box::new(Queen::crown(&mut self.me)));
                self.plan(acts)
            }),
            Job::Queen(queen) => queen.plan(me, acts),
            Job::Climber => climber::plan(me),
            Job::Gatherer(gatherer) => gatherer.plan(me),
            Job::Donor => donor::plan(me),
        }
    }
}

impl Mind for Drone {
    fn hear(&mut self, reply: Reply, acts: &mut Vec<Act>) {
        if let Some(sensation) = self.me.body.sense(reply) {
            self.feel(sensation, acts);
        }
        if self.me.body.is_free() {
            let plan = self.plan(acts);
            if plan.is_empty() {
                acts.push(Act::Leave);
            }
            self.me.body.send(plan, acts);
        }
    }
}
