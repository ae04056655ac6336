//! Bringing drones where a check wants them.

use std::iter::repeat_n;

use super::{Stage, facts};
use crate::drone::{Drone, ask_all};
use crate::verdict::{Outcome, skip, spoilt};
use crate::world::{FOOD, Facing, LINEMATE, Place, Pose, RESOURCES, World};

/// Enough to reach any tile of the reference's largest map.
pub const MAX_WALK: i64 = 42;
/// How many eggs to hatch in search of one that lies near.
const MAX_HATCHED: usize = 64;
/// On a small map there may be an egg on every tile.
const MAX_STROLL: i64 = 5;
const MAX_SEARCH: i64 = 50;

pub fn send_to(stage: &mut Stage, drone: &mut Drone, goal: Pose) -> Outcome<()> {
    send_all_to(stage, std::slice::from_mut(drone), goal)
}

/// The drones walk at the same time.
pub fn send_all_to(stage: &mut Stage, drones: &mut [Drone], goal: Pose) -> Outcome<()> {
    let mut routes = Vec::new();
    for drone in &*drones {
        let start = facts::pose(stage, drone)?;
        routes.push(route(stage, start, goal)?);
    }
    for step in 0..routes.iter().map(Vec::len).max().unwrap_or(0) {
        let commands: Vec<_> =
            routes.iter().map(|it| it.get(step).map(|it| it.to_string())).collect();
        for answer in ask_all(drones, &commands)?.into_iter().flatten() {
            answer.must_be("ok")?;
        }
    }
    for drone in &*drones {
        if facts::pose(stage, drone)? != goal {
            return spoilt("a drone lost its way");
        }
    }
    Ok(())
}

/// Crosses the edges of the map only once that is known to work.
fn route(stage: &Stage, start: Pose, goal: Pose) -> Outcome<Vec<&'static str>> {
    let (world, from, to) = (stage.world()?, start.place, goal.place);
    if !world.contains(from) || !world.contains(to) {
        return spoilt("a drone is off the map");
    }
    let (dx, dy) =
        if stage.known.wraps { world.way(from, to) } else { (to.0 - from.0, to.1 - from.1) };
    let (mut commands, mut facing) = (Vec::new(), start.facing);
    for leg in Facing::ALL {
        let (x, y) = world.step(leg);
        if let steps @ 1.. = x * dx + y * dy {
            commands.extend(turns(facing, leg));
            commands.extend(repeat_n("Forward", steps as usize));
            facing = leg;
        }
    }
    commands.extend(turns(facing, goal.facing));
    Ok(commands)
}

fn turns(from: Facing, to: Facing) -> impl Iterator<Item = &'static str> {
    match from.turns_to(to) {
        3 => repeat_n("Left", 1),
        turns => repeat_n("Right", turns as usize),
    }
}

/// Two drones in the same pose, on a map where each neighbouring tile lies one way only.
pub fn pair(stage: &mut Stage) -> Outcome<(Drone, Drone, Pose)> {
    let world = stage.world()?;
    if world.width.min(world.height) < 3 {
        return skip("the map is too small to tell directions apart; use one of 3x3 or more");
    }
    let (mut first, mut second) = (stage.drone()?, stage.drone()?);
    let pose = facts::pose(stage, &first)?;
    if world.distance(facts::pose(stage, &second)?.place, pose.place) > MAX_WALK {
        second = hatch_near(stage, &mut first, pose.place)?;
    }
    send_to(stage, &mut second, pose)?;
    Ok((first, second, pose))
}

/// On a large map, lays an egg and hatches the team's eggs until one lies within a walk.
fn hatch_near(stage: &mut Stage, parent: &mut Drone, place: Place) -> Outcome<Drone> {
    parent.act("Fork")?;
    for _ in 0..MAX_HATCHED {
        let Some(mut drone) = stage.join(&parent.team)? else { break };
        if stage.world()?.distance(facts::pose(stage, &drone)?.place, place) <= MAX_WALK {
            stage.restock(&mut drone);
            return Ok(drone);
        }
    }
    stage.restock(parent);
    skip("two drones cannot meet; start the server with a smaller map or a smaller -c")
}

/// Walks on to a tile where no egg is known, so that an `Eject` breaks none. Without a viewer
/// that can tell, it stays.
pub fn leave_nests(stage: &mut Stage, drone: &mut Drone) -> Outcome<()> {
    for step in 1..=MAX_STROLL {
        match facts::pose(stage, drone) {
            Ok(pose) if stage.viewer()?.nests.contains(&pose.place) => wander(stage, drone, step)?,
            _ => break,
        }
    }
    Ok(())
}

/// The commands of a search's `step`, from 1, which in time lead over the whole map.
pub fn wandering(world: World, step: i64) -> &'static [&'static str] {
    // Straight on, it might walk in a circle.
    let sidesteps = step % world.width.min(world.height) == 0;
    if sidesteps { &["Right", "Forward", "Left", "Forward"] } else { &["Forward"] }
}

fn wander(stage: &Stage, drone: &mut Drone, step: i64) -> Outcome<()> {
    wandering(stage.world()?, step).iter().try_for_each(|command| drone.act(command))
}

/// Picks up one of each stone, and lays them all down where it ends.
pub fn gather(stage: &Stage, drone: &mut Drone, stones: &[usize]) -> Outcome<()> {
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
        wander(stage, drone, step)?;
    }
    spoilt("the stones were not found; try a new game on a map of 10x10 or more")
}

/// Wanders, by `Look` alone, to a tile whose number of linemates is `wanted`, and gives it.
pub fn seek(stage: &Stage, drone: &mut Drone, wanted: impl Fn(i64) -> bool) -> Outcome<i64> {
    for step in 1..=MAX_SEARCH {
        let linemates = drone.ground()?.0[LINEMATE];
        if wanted(linemates) {
            return Ok(linemates);
        }
        wander(stage, drone, step)?;
    }
    spoilt("no suitable tile was found; try a new game on a map of 10x10 or more")
}
