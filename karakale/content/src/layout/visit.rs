//! One imagined play of a level, with no enemies in the way: walk everywhere, take the keys, open
//! their doors, send the signals, push the secrets, and walk again.

use tilecast_core::{IVec2, Vec3};

use super::course::Course;
use super::draft::Spot;
use super::fittings::track;
use super::reach::{Approach, Reach};
use crate::{
    DoorAccess, Drive, Id, Key, Keys, MoverPlan, Passage, Place, SIDES, Signal, Walkable, centre_of,
};

const OPEN_GATE: Passage = Passage::Door { is_open: true, lock: None, is_barred: false };

/// A secret wall, and the way that it slides.
pub type Secret<'a> = (Spot<'a>, IVec2);

/// Something that a player does to open up more of a level.
#[derive(Clone, Copy)]
pub enum Deed<'a> {
    Take(Key),
    Send(Id<Signal>),
    Push(Secret<'a>),
    /// Blast open a cracked wall.
    Blast(&'a MoverPlan),
}

/// How far a play has got.
#[derive(Clone)]
pub struct Visit<'a> {
    pub course: &'a Course<'a>,
    pub reach: Reach<'a>,
    keys: Keys,
    sent: Vec<Id<Signal>>,
    pub unpushed: Vec<Secret<'a>>,
    unblasted: Vec<&'a MoverPlan>,
    /// The secrets that came to rest where a player had walked.
    pub pushed_into_use: Vec<Secret<'a>>,
}

impl<'a> Visit<'a> {
    pub fn new(course: &'a Course<'a>, reach: Reach<'a>, unpushed: Vec<Secret<'a>>) -> Self {
        let movers = course.movers.iter().map(|(_, mover)| mover);
        let unblasted = movers.clone().filter(|it| matches!(it.drive, Drive::Blast(_))).collect();
        let (sent, pushed_into_use) = (Vec::new(), Vec::new());
        let mut visit =
            Self { course, reach, keys: Keys::NONE, sent, unpushed, unblasted, pushed_into_use };
        // Every signal starts off.
        for mover in movers.filter(|it| it.drive.condition().is_none_or(|when| !when.is_on)) {
            match mover.drive {
                Drive::Lift(_) | Drive::Cycle(_) => visit.set_going(mover),
                Drive::Follow(_) => visit.move_to_stop(mover, 1),
                Drive::Blast(_) => {}
            }
        }
        visit
    }

    pub fn has(&self, key: Key) -> bool {
        self.keys.has(key)
    }

    pub fn has_sent(&self, signal: Id<Signal>) -> bool {
        self.sent.contains(&signal)
    }

    pub fn touches(&self, spot: Spot) -> bool {
        self.reach.allows(Approach::Touch(self.course.foot(spot)))
    }

    /// Where a key is within reach, if anywhere.
    pub fn reaches(&self, key: Key) -> Option<Spot<'a>> {
        let mut spots = self.course.keys.iter().filter(|(_, own)| *own == key);
        spots.find(|(spot, _)| self.touches(*spot)).map(|&(spot, _)| spot)
    }

    pub fn reaches_exit(&self, exit: IVec2) -> bool {
        self.course.exit_faces(exit).into_iter().any(|face| self.reach.allows(face))
    }

    fn front_of(&self, (spot, way): Secret) -> Approach {
        let block = self.reach.map.heights(spot.cell());
        let eyes = [block.ground, block.opening_head()];
        Approach::Face { wall: spot.cell(), normal: -way, eyes }
    }

    pub fn can_push(&self, secret: Secret) -> bool {
        self.reach.allows(self.front_of(secret))
    }

    /// What is within reach and not yet done: keys first, then signals, then walls.
    pub fn deeds(&self) -> impl Iterator<Item = Deed<'a>> {
        let keys =
            Key::ALL.into_iter().filter(|&key| !self.has(key) && self.reaches(key).is_some());
        let causes = self.course.causes.iter().filter(|cause| {
            !self.has_sent(cause.signal)
                && cause.after.iter().all(|earlier| self.has_sent(*earlier))
                && cause.needs.iter().all(|need| self.reach.allows(*need))
        });
        let secrets = self.unpushed.iter().copied().filter(|secret| self.can_push(*secret));
        let walls = self
            .unblasted
            .iter()
            .copied()
            .filter(|wall| faces_of(wall).any(|face| self.reach.allows(face)));
        keys.map(Deed::Take)
            .chain(causes.map(|cause| Deed::Send(cause.signal)))
            .chain(secrets.map(Deed::Push))
            .chain(walls.map(Deed::Blast))
    }

    /// The ways to get at all that is not yet done, whether or not it is within reach.
    pub fn errands(&self) -> impl Iterator<Item = Approach> {
        let keys = self.course.keys.iter().filter(|(_, key)| !self.has(*key));
        let causes = self.course.causes.iter().filter(|cause| !self.has_sent(cause.signal));
        keys.map(|(spot, _)| Approach::Touch(self.course.foot(*spot)))
            .chain(causes.flat_map(|cause| cause.needs.iter().copied()))
            .chain(self.unpushed.iter().map(|secret| self.front_of(*secret)))
            .chain(self.unblasted.iter().flat_map(|wall| faces_of(wall)))
    }

    /// The next flood goes wherever this opens the way.
    pub fn perform(&mut self, deed: Deed<'a>) {
        let doors = self.course.doors.iter();
        match deed {
            Deed::Take(key) => {
                self.keys.add(key);
                self.reach.walker.doors = DoorAccess::Opens(self.keys);
                for door in doors.filter(|door| door.lock == Some(key)) {
                    self.reach.retry_round(door.cell);
                }
            }
            Deed::Send(signal) => self.send(signal),
            Deed::Blast(wall) => {
                self.unblasted.retain(|other| !std::ptr::eq(*other, wall));
                self.move_to_stop(wall, 1);
                if let Drive::Blast(Some(signal)) = wall.drive {
                    self.send(signal);
                }
            }
            Deed::Push(secret @ (spot, way)) => {
                let [start, _, rest] = track(spot, way);
                if self.reach.allows(Approach::Touch(self.middle_of(rest))) {
                    self.pushed_into_use.push(secret);
                }
                self.unpushed.retain(|(other, _)| other.cell() != start);
                self.set_passage(rest, Passage::Wall);
                self.set_passage(start, Passage::Floor);
            }
        }
    }

    /// A gate that a signal shuts is left open, since a player may go through it first.
    fn send(&mut self, signal: Id<Signal>) {
        let course = self.course;
        self.sent.push(signal);
        for door in course.doors.iter().filter(|it| it.gate.is_some_and(|it| it.awaits == signal)) {
            self.set_passage(door.cell, OPEN_GATE);
        }
        for (_, mover) in course.movers {
            let Some(when) = mover.drive.condition().filter(|it| it.signal == signal) else {
                continue;
            };
            if matches!(mover.drive, Drive::Follow(_)) && !course.goes_off_again(signal) {
                self.move_to_stop(mover, usize::from(when.is_on));
            } else {
                self.set_going(mover);
            }
        }
    }

    fn move_to_stop(&mut self, mover: &MoverPlan, stop: usize) {
        for part in &mover.cells {
            self.reach.map.heights[part.cell] = part.stops[stop];
            self.reach.retry_round(part.cell);
        }
    }

    fn set_going(&mut self, mover: &'a MoverPlan) {
        for part in &mover.cells {
            self.reach.map.stops[part.cell] = Some(&part.stops);
            self.reach.retry_round(part.cell);
        }
    }

    fn set_passage(&mut self, cell: IVec2, passage: Passage) {
        self.reach.map.passages[Place::ground(cell)] = passage;
        self.reach.retry_round(cell);
    }

    /// The point on the ground in the middle of a cell.
    pub fn middle_of(&self, cell: IVec2) -> Vec3 {
        centre_of(cell).extend(self.reach.map.heights(cell).ground_towards(IVec2::ZERO))
    }

    /// Goes on until `is_done`, or there is nothing more to open.
    pub fn explore_until(&mut self, is_done: impl Fn(&Self) -> bool) {
        loop {
            self.reach.flood();
            let Some(deed) = self.deeds().next().filter(|_| !is_done(self)) else { return };
            self.perform(deed);
        }
    }

    pub fn explore(&mut self) {
        self.explore_until(|_| false);
    }

    /// What could be reached if `keys` were handed over.
    pub fn given(&self, keys: impl IntoIterator<Item = Key>) -> Self {
        let mut visit = self.clone();
        keys.into_iter().for_each(|key| visit.perform(Deed::Take(key)));
        visit.explore();
        visit
    }

    /// What this play cannot get at, of all that is needed to finish and that a `full` one can.
    pub fn loses(&self, full: &Self) -> Option<&'static str> {
        let is_lost = |&(feet, signal): &(Vec3, Option<Id<Signal>>)| {
            let is_dead = signal.is_some_and(|signal| self.has_sent(signal));
            !is_dead
                && !self.reach.allows(Approach::Fight(feet))
                && full.reach.allows(Approach::Fight(feet))
        };
        if self.course.secret_exits.iter().any(|exit| self.reaches_exit(*exit))
            && self.course.quarry.is_empty()
        {
            None
        } else if self
            .course
            .exit
            .is_some_and(|exit| full.reaches_exit(exit) && !self.reaches_exit(exit))
        {
            Some("the exit")
        } else {
            self.course.quarry.iter().any(is_lost).then_some("an enemy that must die")
        }
    }
}

/// The ways to stand before a cracked wall.
fn faces_of(wall: &MoverPlan) -> impl Iterator<Item = Approach> {
    wall.cells.iter().flat_map(|part| SIDES.map(|normal| Approach::face(part.cell, normal)))
}
