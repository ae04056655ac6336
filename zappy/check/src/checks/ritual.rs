//! Elevation.

use std::time::{Duration, Instant};

use super::Check;
use super::costs::{Timing, judge, require_slow_clock, unclear};
use super::items::{MIN_EXACT_TILES, drone_on_linemate, require_ground};
use super::senses::compare_look;
use crate::drone::Drone;
use crate::lag;
use crate::stage::{Stage, facts, travel};
use crate::verdict::{Answer, Outcome, Stop, Verdict, fault, spoilt};
use crate::world::{DERAUMERE, LIFE, LINEMATE, MEAL, RITUAL, SIBUR};

pub const UNDERWAY: &str = "Elevation underway";
const LEVEL_TWO: &str = "Current level: 2";

pub const CHECKS: &[Check] = &[
    Check::new("ritual.bare", bare, "Without its stones a ritual gets ko").needs(&["look.layout"]),
    Check::new(
        "ritual.first",
        first,
        "One player and one linemate give level 2, and use the stone",
    )
    .needs(&["look.layout", "command.inventory"])
    .owns(&["level"]),
    Check::new("look.level", vision, "Each level lets a player see one more row")
        .needs(&["ritual.first", "look.geometry"]),
    Check::new("ritual.alone", alone, "From level 2 a ritual needs two players").needs(&[
        "ritual.first",
        "ritual.bare",
        "set.carried",
    ]),
    Check::new("cost.ritual", cost, "A ritual takes 300 time units")
        .needs(&["ritual.first", "cost.commands"]),
    Check::new("ritual.group", group, "All players of that level on the tile are frozen, and rise")
        .needs(&["ritual.first", "move.forward"]),
    Check::new("ritual.robbed", robbed, "A ritual fails if its stones are gone when it ends")
        .needs(&["ritual.first", "take.present", "move.forward"]),
];

/// A drone that is ready for its first ritual, with no bystanders, and the linemates under it.
pub fn candidate(stage: &mut Stage) -> Outcome<(Drone, i64)> {
    let found = drone_on_linemate(stage)?;
    stage.cast.dismiss_bystanders();
    stage.clock.afford(RITUAL)?;
    Ok(found)
}

pub fn begin(drone: &mut Drone) -> Verdict {
    drone.ask("Incantation")?.after("Incantation at level 1, on a linemate").must_be(UNDERWAY)
}

pub fn finish(drone: &mut Drone) -> Verdict {
    let seen = drone.reply(RITUAL, LEVEL_TWO)?.must_be(LEVEL_TWO)?;
    drone.resynchronise().map(|()| seen)
}

/// How a ritual ends for a participant. Only the reference says that the others are told of its
/// beginning.
pub fn result(drone: &mut Drone, expected: &str) -> Outcome<Answer> {
    let answer = drone.reply(RITUAL, expected)?;
    if answer.text == UNDERWAY { drone.reply(RITUAL, expected) } else { Ok(answer) }
}

fn elder(stage: &mut Stage) -> Outcome<Drone> {
    let is_fit = |drone: &Drone| drone.age() < f64::from(LIFE - 2 * MEAL);
    if let Some(drone) = stage.cast.elder.take().filter(is_fit) {
        return Ok(drone);
    }
    let (mut drone, _) = candidate(stage)?;
    begin(&mut drone)?;
    finish(&mut drone)?;
    Ok(drone)
}

fn bare(stage: &mut Stage) -> Verdict {
    let mut drone = stage.drone()?;
    stage.cast.dismiss_bystanders();
    travel::seek(stage, &mut drone, |linemates| linemates == 0)?;
    let seen = refused(&mut drone, "Incantation at level 1, with no linemate on the tile")?;
    stage.cast.keep(drone);
    Ok(seen)
}

fn refused(drone: &mut Drone, sent: &str) -> Verdict {
    drone.link.send("Incantation");
    drone.reply(RITUAL, "ko")?.after(sent).must_be("ko")
}

fn first(stage: &mut Stage) -> Verdict {
    let (mut drone, before) = candidate(stage)?;
    begin(&mut drone)?;
    let seen = finish(&mut drone)?;
    let sent = format!("a ritual on {before} linemate");
    require_ground(stage, &mut drone, &sent, before - 1).map_err(Stop::minor)?;
    stage.cast.elder = Some(drone);
    Ok(seen)
}

/// It gathers the stones first, so that only the second player is missing.
fn alone(stage: &mut Stage) -> Verdict {
    let mut drone = elder(stage)?;
    stage.cast.dismiss_bystanders();
    travel::gather(stage, &mut drone, &[LINEMATE, DERAUMERE, SIBUR])?;
    refused(&mut drone, "Incantation at level 2, with its stones but alone")
}

fn vision(stage: &mut Stage) -> Verdict {
    let mut drone = elder(stage)?;
    compare_look(stage, &mut drone, 2)?;
    drone.act("Right")?;
    let seen = compare_look(stage, &mut drone, 2)?;
    stage.cast.elder = Some(drone);
    Ok(seen)
}

fn cost(stage: &mut Stage) -> Verdict {
    let (mut drone, _) = candidate(stage)?;
    require_slow_clock(stage)?;
    // A server that answers first is still making the drone wait for its last command.
    drone.ask("Inventory")?;
    let (took, lag) = lag::during(|| -> Outcome<Duration> {
        let began = Instant::now();
        begin(&mut drone)?;
        Ok(drone.reply(RITUAL, LEVEL_TWO)?.began.saturating_duration_since(began))
    });
    let took = took?;
    let received = format!("{:.0} time units", stage.clock.units(took));
    match judge(&stage.clock, RITUAL, took, lag + stage.clock.duration(1)) {
        Timing::Right => Ok(received),
        Timing::Unclear | Timing::Refused => unclear(),
        Timing::Early | Timing::Late => Err(fault("Incantation", "300 time units", received)),
    }
}

/// Two drones in the same pose on a linemate, and how many lie there.
fn pair_on_linemate(stage: &mut Stage) -> Outcome<(Drone, Drone, i64)> {
    let (mut caller, mut other, _) = travel::pair(stage)?;
    stage.cast.dismiss_bystanders();
    let linemates = travel::seek(stage, &mut caller, |linemates| linemates > 0)?;
    let pose = facts::pose(stage, &caller)?;
    travel::send_to(stage, &mut other, pose)?;
    Ok((caller, other, linemates))
}

fn group(stage: &mut Stage) -> Verdict {
    let (mut caller, mut other, ..) = pair_on_linemate(stage)?;
    begin(&mut caller)?;
    other.link.send("Right");
    other.link.sent = "Incantation from one drone, then Right from another on its tile".into();
    let expected = format!("{LEVEL_TWO} for the other drone, before the ok of its Right");
    let answer = result(&mut other, &expected)?;
    if answer.text == "ok" {
        finish(&mut caller)?;
        other.link.send("Right");
        // If it rises all the same, the higher rituals can be checked.
        let has_risen = result(&mut other, "ok")?.text == LEVEL_TWO;
        let stop = answer.fault(expected);
        return Err(if has_risen { stop.minor() } else { stop.hint("it does not rise either") });
    }
    let seen = answer.require(answer.text == LEVEL_TWO, expected)?;
    finish(&mut caller)?;
    other.reply(RITUAL, "ok").and_then(|answer| answer.must_be("ok")).map_err(Stop::minor)?;
    Ok(seen)
}

/// Begins a ritual, and has a latecomer take its stones. Gives the caller and the thief.
pub fn rob(stage: &mut Stage) -> Outcome<(Drone, Drone)> {
    let (mut caller, mut thief, linemates) = pair_on_linemate(stage)?;
    ["Forward", "Right", "Right"].iter().try_for_each(|command| thief.act(command))?;
    let began = stage.clock.now();
    begin(&mut caller)?;
    thief.act("Forward")?;
    for _ in 0..linemates {
        thief.ask("Take linemate")?;
    }
    if stage.clock.now() - began > f64::from(RITUAL) / 2.0 {
        return unclear();
    }
    Ok((caller, thief))
}

fn robbed(stage: &mut Stage) -> Verdict {
    let (mut caller, _thief) = rob(stage)?;
    let answer = caller.reply(RITUAL, "ko")?;
    if answer.text != "ko" && stage.world()?.tiles() < MIN_EXACT_TILES {
        return spoilt("a refill may have replaced the stone; use a map of 10x10 or more");
    }
    answer.after("Incantation, while a latecomer took every linemate from the tile").must_be("ko")
}
