//! Bringing drones where a check wants them.

use super::Stage;
use crate::drone::Drone;
use crate::verdict::{Outcome, skip, spoilt};
use crate::world::{FOOD, Facing, LINEMATE, Place, Pose, RESOURCES};

/// Enough to reach any tile of the reference's largest map.
pub const MAX_WALK: i64 = 42;
/// How many eggs to hatch in search of one that lies near.
const MAX_HATCHED: usize = 64;
/// On a small map there may be an egg on every tile.
const MAX_STROLL: i64 = 5;
const MAX_SEARCH: i64 = 50;

impl Stage {
    pub fn pose(&mut self, drone: &Drone) -> Outcome<Pose> {
        Ok(self.viewer()?.pose(&drone.id()?)?.0)
    }

    /// Crosses the edges of the map only once that is known to work.
    pub fn send_to(&mut self, drone: &mut Drone, goal: Pose) -> Outcome<()> {
        let (world, start) = (self.world()?, self.pose(drone)?);
        let (dx, dy) = self.route(start.place, goal.place)?;
        let mut facing = start.facing;
        for leg in Facing::ALL {
            let (x, y) = world.step(leg);
            if let steps @ 1.. = x * dx + y * dy {
                turn(drone, std::mem::replace(&mut facing, leg), leg)?;
                drone.repeat("Forward", steps as u32)?;
            }
        }
        turn(drone, facing, goal.facing)?;
        if self.pose(drone)? == goal { Ok(()) } else { spoilt("a drone lost its way") }
    }

    fn route(&self, from: Place, to: Place) -> Outcome<Place> {
        Ok(if self.wraps { self.world()?.way(from, to) } else { (to.0 - from.0, to.1 - from.1) })
    }

    /// Two drones in the same pose.
    pub fn pair(&mut self) -> Outcome<(Drone, Drone, Pose)> {
        let (mut first, mut second) = (self.drone()?, self.drone()?);
        let pose = self.pose(&first)?;
        if self.world()?.distance(self.pose(&second)?.place, pose.place) > MAX_WALK {
            second = self.hatch_near(&mut first, pose.place)?;
        }
        self.send_to(&mut second, pose)?;
        Ok((first, second, pose))
    }

    /// On a large map, lays an egg and hatches the team's eggs until one lies within a walk.
    fn hatch_near(&mut self, parent: &mut Drone, place: Place) -> Outcome<Drone> {
        parent.act("Fork")?;
        self.spare_eggs += 1;
        let (mut hatched, mut is_near) = (Vec::new(), false);
        while !is_near
            && hatched.len() < MAX_HATCHED
            && let Some(drone) = self.join(&parent.team)?
        {
            is_near = self.world()?.distance(self.pose(&drone)?.place, place) <= MAX_WALK;
            hatched.push(drone);
        }
        self.replace_eggs(&mut hatched);
        let reason = "two drones cannot meet; start the server with a smaller map or a smaller -c";
        hatched.pop().filter(|_| is_near).map_or_else(|| skip(reason), Ok)
    }

    /// Walks on to a tile where no egg is known, so that an `Eject` breaks none. Without a viewer
    /// that can tell, it stays.
    pub fn leave_nests(&mut self, drone: &mut Drone) -> Outcome<()> {
        for step in 1..=MAX_STROLL {
            match self.pose(drone) {
                Ok(pose) if self.viewer()?.nests.contains(&pose.place) => {
                    self.wander(drone, step)?
                }
                _ => break,
            }
        }
        Ok(())
    }

    fn wander(&self, drone: &mut Drone, step: i64) -> Outcome<()> {
        let world = self.world()?;
        if step % world.width.min(world.height) == 0 {
            // Straight on, it might walk in a circle.
            ["Right", "Forward", "Left"].iter().try_for_each(|command| drone.act(command))?;
        }
        drone.act("Forward")
    }

    /// Picks up one of each stone, and lays them all down where it ends.
    pub fn gather(&mut self, drone: &mut Drone, stones: &[usize]) -> Outcome<()> {
        let mut missing = stones.to_vec();
        for step in 1..=MAX_SEARCH {
            let (ground, _) = drone.ground()?;
            for stone in missing.extract_if(.., |stone| ground[*stone] > 0) {
                drone.act(&format!("Take {}", RESOURCES[stone]))?;
            }
            if missing.is_empty() {
                let mut names = stones.iter().map(|stone| RESOURCES[*stone]);
                return names.try_for_each(|name| drone.act(&format!("Set {name}")));
            }
            if ground[FOOD] > 0 {
                drone.act("Take food")?;
            }
            self.wander(drone, step)?;
        }
        spoilt("the stones were not found; try a new game on a map of 10x10 or more")
    }

    /// Wanders, by `Look` alone, to a tile whose number of linemates is `wanted`, and gives it.
    pub fn seek(&mut self, drone: &mut Drone, wanted: impl Fn(i64) -> bool) -> Outcome<i64> {
        for step in 1..=MAX_SEARCH {
            let linemates = drone.ground()?.0[LINEMATE];
            if wanted(linemates) {
                return Ok(linemates);
            }
            self.wander(drone, step)?;
        }
        spoilt("no suitable tile was found; try a new game on a map of 10x10 or more")
    }
}

fn turn(drone: &mut Drone, from: Facing, to: Facing) -> Outcome<()> {
    match from.turns_to(to) {
        3 => drone.act("Left"),
        turns => drone.repeat("Right", turns as u32),
    }
}
