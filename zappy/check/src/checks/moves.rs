//! Turning and walking, as a viewer's `ppo` shows them.

use super::Check;
use crate::drone::Drone;
use crate::stage::{MAX_WALK, Stage};
use crate::verdict::{Outcome, Verdict, skip};
use crate::world::{Facing, Pose, World};

pub const CHECKS: &[Check] = &[
    Check::new("move.turn", turn, "Right turns through 1, 2, 3, 4, and Left the other way")
        .needs(&["command.moves", "request.ppo"]),
    Check::new("move.forward", forward, "Forward goes one tile ahead, and east is x+1")
        .needs(&["move.turn"]),
    Check::new("move.wrap", wrap, "A step off the map comes back on the opposite side")
        .needs(&["move.forward"]),
];

/// Has the drone do `command`, which must take it from `from` to `to`.
fn step(stage: &mut Stage, drone: &mut Drone, command: &str, from: Pose, to: Pose) -> Verdict {
    drone.act(command)?;
    let id = drone.id()?;
    let (pose, answer) = stage.viewer()?.pose(&id)?;
    let expected = format!("ppo {id} {} {} {}", to.place.0, to.place.1, to.facing.0);
    answer.after(format!("{command} at {from}, then ppo {id}")).require(pose == to, expected)
}

fn advance(stage: &mut Stage, drone: &mut Drone, from: Pose) -> Verdict {
    let to = Pose { place: stage.world()?.beyond(from, 1, 0), ..from };
    step(stage, drone, "Forward", from, to)
}

fn turn(stage: &mut Stage) -> Verdict {
    let mut drone = stage.drone()?;
    let mut pose = stage.pose(&drone)?;
    for (command, turns) in [("Right", 1), ("Left", -1)] {
        for _ in Facing::ALL {
            let next = Pose { facing: pose.facing.turned(turns), ..pose };
            step(stage, &mut drone, command, std::mem::replace(&mut pose, next), next)?;
        }
    }
    stage.keep(drone);
    Ok("a full turn each way".into())
}

/// Walks a square, and learns from it which way north is.
fn forward(stage: &mut Stage) -> Verdict {
    let mut drone = stage.drone()?;
    let (world, start) = (stage.world()?, stage.pose(&drone)?);
    stage.send_to(&mut drone, Pose { facing: Facing::NORTH, ..start })?;
    drone.act("Forward")?;
    if world.way(start.place, stage.pose(&drone)?.place) == (0, 1) {
        stage.world = Some(World { north: 1, ..world });
    }
    for _ in Facing::ALL {
        drone.act("Right")?;
        let pose = stage.pose(&drone)?;
        advance(stage, &mut drone, pose)?;
    }
    stage.keep(drone);
    Ok(format!("north is y{:+}", stage.world()?.north))
}

/// The edge on this axis that is the shortest walk from `from`, if it is within reach.
pub fn nearest_brink(world: World, from: Pose, axis: Facing) -> Outcome<Pose> {
    let steps = |to: &Pose| (to.place.0 - from.place.0).abs() + (to.place.1 - from.place.1).abs();
    let brinks = [axis, axis.turned(2)].map(|facing| world.brink(from.place, facing));
    let nearest = brinks.into_iter().min_by_key(steps).filter(|brink| steps(brink) <= MAX_WALK);
    nearest.map_or_else(|| skip("the edge is too far to walk to; use a map of 80x80 or less"), Ok)
}

fn wrap(stage: &mut Stage) -> Verdict {
    let mut drone = stage.drone()?;
    for axis in [Facing::NORTH, Facing::EAST] {
        let brink = nearest_brink(stage.world()?, stage.pose(&drone)?, axis)?;
        stage.send_to(&mut drone, brink)?;
        advance(stage, &mut drone, brink)?;
        drone.repeat("Right", 2)?;
        let beyond = stage.pose(&drone)?;
        advance(stage, &mut drone, beyond)?;
    }
    stage.wraps = true;
    stage.keep(drone);
    Ok("all four edges".into())
}
