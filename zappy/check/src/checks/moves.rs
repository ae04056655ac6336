//! Turning and walking, as a viewer's `ppo` shows them.

use super::Check;
use crate::drone::Drone;
use crate::stage::Stage;
use crate::stage::facts::{self, read_sighting};
use crate::stage::travel::{self, MAX_WALK};
use crate::verdict::{Outcome, Verdict, fault, skip};
use crate::world::{Compass, Facing, Pose, World};

pub const CHECKS: &[Check] = &[
    Check::new("move.turn", turn, "Right turns through 1, 2, 3, 4, and Left the other way")
        .needs(&["command.moves", "event.ppo"])
        .uses(&["event.ids"]),
    Check::new("move.forward", forward, "Forward goes one tile ahead, and east is x+1")
        .needs(&["move.turn"]),
    Check::new("move.wrap", wrap, "A step off the map comes back on the opposite side")
        .needs(&["move.forward"]),
];

/// Has the drone do `command`, which must take it from `from` to `to`.
fn step(stage: &mut Stage, drone: &mut Drone, command: &str, from: Pose, to: Pose) -> Verdict {
    drone.act(command)?;
    let (id, line) = (drone.id()?, facts::locate(stage, drone)?);
    let ((x, y), orientation) = (to.place, stage.known.compass.number(to.facing));
    let line = line.after(format!("{command} at {from}"));
    line.require(
        read_sighting(&line)? == (to.place, orientation),
        format!("ppo {id} {x} {y} {orientation}"),
    )
}

fn advance(stage: &mut Stage, drone: &mut Drone, from: Pose) -> Verdict {
    let to = Pose { place: stage.world()?.beyond(from, 1, 0), ..from };
    step(stage, drone, "Forward", from, to)
}

fn turn(stage: &mut Stage) -> Verdict {
    let mut drone = stage.drone()?;
    stage.known.compass = learn_compass(stage, &mut drone)?.unwrap_or_default();
    let mut pose = facts::pose(stage, &drone)?;
    for (command, turns) in [("Right", 1), ("Left", -1)] {
        for _ in Facing::ALL {
            let next = Pose { facing: pose.facing.turned(turns), ..pose };
            step(stage, &mut drone, command, pose, next)?;
            pose = next;
        }
    }
    stage.cast.keep(drone);
    if stage.known.compass != Compass::default() {
        let [north, east, south, west] = stage.known.compass.0;
        let received = format!("{north} north, {east} east, {south} south, {west} west");
        let expected = "1 north, 2 east, 3 south, 4 west";
        return Err(fault("Right and Forward, four times", expected, received).minor());
    }
    Ok("a full turn each way".into())
}

/// The server's own numbers, if four turns to the right give four that are not 1 to 4 in order.
/// East is the one in which a step adds to x.
fn learn_compass(stage: &mut Stage, drone: &mut Drone) -> Outcome<Option<Compass>> {
    let (mut numbers, mut east) = ([0; 4], None);
    for (index, number) in numbers.iter_mut().enumerate() {
        drone.act("Right")?;
        let (before, orientation) = read_sighting(&facts::locate(stage, drone)?)?;
        drone.act("Forward")?;
        let (after, _) = read_sighting(&facts::locate(stage, drone)?)?;
        *number = orientation;
        if stage.world()?.way(before, after) == (1, 0) {
            east = Some(index);
        }
    }
    let is_usual = (0..4).all(|index| numbers[(index + 1) % 4] == numbers[index] % 4 + 1);
    let are_distinct = (1..4).all(|index| !numbers[..index].contains(&numbers[index]));
    Ok(east.filter(|_| are_distinct && !is_usual).map(|east| {
        numbers.rotate_left((east + 3) % 4);
        Compass(numbers)
    }))
}

/// Walks a square, and learns from it which way north is.
fn forward(stage: &mut Stage) -> Verdict {
    let mut drone = stage.drone()?;
    let (world, start) = (stage.world()?, facts::pose(stage, &drone)?);
    travel::send_to(stage, &mut drone, Pose { facing: Facing::NORTH, ..start })?;
    drone.act("Forward")?;
    if world.way(start.place, facts::pose(stage, &drone)?.place) == (0, 1) {
        stage.known.world = Some(World { north: 1, ..world });
    }
    for _ in Facing::ALL {
        drone.act("Right")?;
        let pose = facts::pose(stage, &drone)?;
        advance(stage, &mut drone, pose)?;
    }
    stage.cast.keep(drone);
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
        let brink = nearest_brink(stage.world()?, facts::pose(stage, &drone)?, axis)?;
        travel::send_to(stage, &mut drone, brink)?;
        advance(stage, &mut drone, brink)?;
        drone.repeat("Right", 2)?;
        let beyond = facts::pose(stage, &drone)?;
        advance(stage, &mut drone, beyond)?;
    }
    stage.known.wraps = true;
    stage.cast.keep(drone);
    Ok("all four edges".into())
}
