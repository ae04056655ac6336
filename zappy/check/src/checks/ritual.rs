//! Elevation.

use std::time::{Duration, Instant};

use super::Check;
use super::costs::{Timing, judge, require_slow_clock, unclear};
use super::items::{MIN_EXACT_TILES, drone_on_linemate, require_ground};
use super::senses::{compare_look, pair_with_room};
use crate::drone::Drone;
use crate::lag;
use crate::stage::Stage;
use crate::verdict::{Outcome, Verdict, fault, spoilt};
use crate::world::{DERAUMERE, LIFE, LINEMATE, MEAL, RITUAL, SIBUR};

const UNDERWAY: &str = "Elevation underway";
const LEVEL_TWO: &str = "Current level: 2";

pub const CHECKS: &[Check] = &[
    Check::new("ritual.bare", bare, "Without its stones a ritual gets ko")
        .needs(&["look.layout", "command.moves"]),
    Check::new(
        "ritual.first",
        first,
        "One player and one linemate give level 2, and use the stone",
    )
    .needs(&["look.layout", "command.moves"]),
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
    stage.dismiss_idle();
    stage.clock.afford(RITUAL)?;
    Ok(found)
}

pub fn begin(drone: &mut Drone) -> Verdict {
    drone.ask("Incantation")?.after("Incantation at level 1, on a linemate").must_be(UNDERWAY)
}

pub fn finish(drone: &mut Drone) -> Verdict {
    drone.reply(RITUAL, LEVEL_TWO)?.must_be(LEVEL_TWO)
}

fn elder(stage: &mut Stage) -> Outcome<Drone> {
    let is_fit = |drone: &Drone| drone.age() < f64::from(LIFE - 2 * MEAL);
    if let Some(drone) = stage.elder.take().filter(is_fit) {
        return Ok(drone);
    }
    let (mut drone, _) = candidate(stage)?;
    begin(&mut drone)?;
    finish(&mut drone)?;
    Ok(drone)
}

fn bare(stage: &mut Stage) -> Verdict {
    let mut drone = stage.drone()?;
    stage.dismiss_idle();
    stage.seek(&mut drone, |linemates| linemates == 0)?;
    let seen = refused(&mut drone, "Incantation at level 1, with no linemate on the tile")?;
    stage.keep(drone);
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
    require_ground(stage, &mut drone, &format!("a ritual on {before} linemate"), before - 1)?;
    stage.elder = Some(drone);
    Ok(seen)
}

/// It gathers the stones first, so that only the second player is missing.
fn alone(stage: &mut Stage) -> Verdict {
    let mut drone = elder(stage)?;
    stage.dismiss_idle();
    stage.gather(&mut drone, &[LINEMATE, DERAUMERE, SIBUR])?;
    refused(&mut drone, "Incantation at level 2, with its stones but alone")
}

fn vision(stage: &mut Stage) -> Verdict {
    let mut drone = elder(stage)?;
    compare_look(stage, &mut drone, 2)?;
    drone.act("Right")?;
    let seen = compare_look(stage, &mut drone, 2)?;
    stage.elder = Some(drone);
    Ok(seen)
}

fn cost(stage: &mut Stage) -> Verdict {
    let (mut drone, _) = candidate(stage)?;
    require_slow_clock(stage)?;
    let (took, lag) = lag::during(|| -> Outcome<Duration> {
        let began = Instant::now();
        begin(&mut drone)?;
        Ok(drone.reply(RITUAL, LEVEL_TWO)?.at.saturating_duration_since(began))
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
    let (mut caller, mut other, _) = pair_with_room(stage)?;
    stage.dismiss_idle();
    let linemates = stage.seek(&mut caller, |linemates| linemates > 0)?;
    let pose = stage.pose(&caller)?;
    stage.send_to(&mut other, pose)?;
    Ok((caller, other, linemates))
}

fn group(stage: &mut Stage) -> Verdict {
    let (mut caller, mut other, ..) = pair_on_linemate(stage)?;
    begin(&mut caller)?;
    other.link.send("Right");
    other.link.sent = "Incantation from one drone, then Right from another on its tile".into();
    let expected = format!("{LEVEL_TWO} for the other drone, before the ok of its Right");
    // Only the reference says that the others are told of the beginning.
    let mut answer = other.reply(RITUAL, &expected)?;
    if answer.text == UNDERWAY {
        answer = other.reply(RITUAL, &expected)?;
    }
    let seen = answer.require(answer.text == LEVEL_TWO, expected)?;
    finish(&mut caller)?;
    other.reply(RITUAL, "ok")?.must_be("ok")?;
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
