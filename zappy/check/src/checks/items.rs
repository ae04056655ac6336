//! Resources, on the ground and in hand.

use super::Check;
use super::requests::totals;
use crate::drone::Drone;
use crate::stage::{Stage, facts, travel};
use crate::verdict::{Outcome, Verdict, fault, skip, spoilt};
use crate::world::{ACTION, DENSITIES, LINEMATE, REFILL, RESOURCES, describe};

/// On a smaller map a refill falls on the drone's own tile too often to be ruled out by a retry.
pub const MIN_EXACT_TILES: i64 = 100;

pub const CHECKS: &[Check] = &[
    Check::new("take.present", take, "Take moves one unit from the tile to the inventory")
        .needs(&["look.layout", "command.inventory"]),
    Check::new("take.absent", take_absent, "Take gets ko if the tile has no such thing")
        .needs(&["look.layout"]),
    Check::new("set.carried", set, "Set moves one unit from the inventory to the tile")
        .needs(&["take.present"]),
    Check::new("set.absent", set_absent, "Set gets ko if the drone has no such thing")
        .needs(&["command.moves"]),
];

pub const REFILLS: &[Check] = &[Check::new(
    "world.refill",
    refill,
    "Every 20 time units the map is topped up to its densities",
)
.needs(&["take.present"])
.uses(&["request.mct"])];

/// Requires that the drone's tile has `expected` linemates, give or take a refill.
pub fn require_ground(stage: &Stage, drone: &mut Drone, sent: &str, expected: i64) -> Verdict {
    let (ground, answer) = drone.ground()?;
    let is_refilled = ground[LINEMATE] > expected && stage.world()?.tiles() < MIN_EXACT_TILES;
    let answer = answer.after(format!("{sent}, then Look"));
    let holds = ground[LINEMATE] == expected || is_refilled;
    answer.require(holds, format!("{expected} linemate in the first tile"))
}

fn require_carried(drone: &mut Drone, sent: &str, expected: i64) -> Verdict {
    let (carried, answer) = drone.inventory()?;
    let answer = answer.after(format!("{sent}, then Inventory"));
    answer.require(carried[LINEMATE] == expected, format!("linemate {expected}"))
}

/// A drone on a tile with linemate, and how many lie there.
pub fn drone_on_linemate(stage: &mut Stage) -> Outcome<(Drone, i64)> {
    let mut drone = stage.drone()?;
    let linemates = travel::seek(stage, &mut drone, |linemates| linemates > 0)?;
    Ok((drone, linemates))
}

fn take(stage: &mut Stage) -> Verdict {
    let (mut drone, before) = drone_on_linemate(stage)?;
    let sent = format!("Take linemate on a tile with {before}");
    drone.ask("Take linemate")?.after(&sent).must_be("ok")?;
    require_ground(stage, &mut drone, &sent, before - 1)?;
    require_carried(&mut drone, &sent, 1)
}

fn take_absent(stage: &mut Stage) -> Verdict {
    let mut drone = stage.drone()?;
    drone.ask("Take banana")?.must_be("ko")?;
    let (ground, _) = drone.ground()?;
    let Some(absent) = ground.iter().rposition(|amount| *amount == 0) else {
        return spoilt("the tile has some of everything; use a map of 10x10 or more");
    };
    let command = format!("Take {}", RESOURCES[absent]);
    let sent = format!("{command} on a tile with {}", describe(ground));
    let seen = drone.ask(&command)?.after(sent).must_be("ko")?;
    stage.cast.keep(drone);
    Ok(seen)
}

fn set(stage: &mut Stage) -> Verdict {
    let (mut drone, _) = drone_on_linemate(stage)?;
    drone.act("Take linemate")?;
    let before = drone.ground()?.0[LINEMATE];
    let sent = format!("Set linemate with 1 in hand and {before} on the tile");
    drone.ask("Set linemate")?.after(&sent).must_be("ok")?;
    require_ground(stage, &mut drone, &sent, before + 1)?;
    let seen = require_carried(&mut drone, &sent, 0)?;
    stage.cast.keep(drone);
    Ok(seen)
}

fn set_absent(stage: &mut Stage) -> Verdict {
    let mut drone = stage.drone()?;
    drone.ask("Set banana")?.must_be("ko")?;
    let seen = drone.ask("Set sibur")?.after("Set sibur with none in hand").must_be("ko")?;
    stage.cast.keep(drone);
    Ok(seen)
}

/// Takes more than any surplus that our own drones have dropped.
fn refill(stage: &mut Stage) -> Verdict {
    const TAKEN: usize = 3;
    let mut drone = stage.drone()?;
    for _ in 0..TAKEN {
        travel::seek(stage, &mut drone, |linemates| linemates > 0)?;
        drone.act("Take linemate")?;
    }
    drone.repeat("Right", REFILL.div_ceil(ACTION) + 1)?;
    let (totals, tiles) = (totals(&facts::map(stage)?), stage.world()?.tiles());
    // Floating point may round a whole number down.
    let least = DENSITIES.map(|density| (tiles * density - 1) / 100);
    if totals.iter().zip(least).all(|(total, least)| *total >= least) {
        return Ok(describe(totals));
    }
    if stage.clock.is_within_first(REFILL) {
        // The reference keeps to the time of a refill that it planned before an `sst`.
        return skip(
            "a refill may still be due at the old frequency; start the server with -f 100",
        );
    }
    let sent = format!("Take linemate {TAKEN} times, a wait of over {REFILL} time units, then mct");
    Err(fault(&sent, format!("in all at least {}", describe(least)), describe(totals)))
}
