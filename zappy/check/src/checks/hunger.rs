//! Eating and starving.
//!
//! Real time can only overstate how long something took in the game, and the costs of the commands
//! that ran meanwhile can only understate it. Each bound is used on its safe side, so a busy
//! machine cannot fail these checks.

use super::Check;
use super::costs::MEASURED_ERROR;
use crate::drone::Drone;
use crate::form::read_inventory;
use crate::stage::Stage;
use crate::verdict::{Answer, Outcome, Verdict, fault, skip};
use crate::world::{ACTION, FOOD, LIFE, MEAL, cost};

/// How far a life may be from its length, in time units.
const LEEWAY: u32 = MEAL / 2;

pub const CHECKS: &[Check] = &[
    Check::new("hunger.meals", meals, "A player eats one food every 126 time units")
        .needs(&["command.inventory"])
        .uses(&["cost.commands"]),
    Check::new("hunger.death", death, "A newborn starves after 1260 time units, and is told dead")
        .needs(&["hunger.meals"]),
    Check::new("event.death", mourning, "A player that starves gets one pdi, and no edi")
        .needs(&["event.pdi", "set.carried"]),
];

/// The most time units that can have passed, when the clock shows `units`.
fn at_most(stage: &Stage, units: f64) -> f64 {
    if stage.clock.is_measured() { units * (1.0 + MEASURED_ERROR) } else { units }
}

/// The fewest time units that can have passed since the drone's age was `since`. If turns cost too
/// little the clock is the lower, and on a busy machine the turns are.
fn at_least(drone: &Drone, since: f64, turns: u32) -> u32 {
    (turns * ACTION).min((drone.age() - since) as u32)
}

fn meals(stage: &mut Stage) -> Verdict {
    const MEALS: u32 = 2;
    let mut drone = stage.drone()?;
    let began = stage.clock.now();
    let before = drone.inventory()?.0[FOOD];
    let (counted, mut turns) = (drone.age(), 0);
    while at_least(&drone, counted, turns) < (MEALS * MEAL + 2 * ACTION) {
        drone.act("Right")?;
        turns += 1;
    }
    let (after, answer) = drone.inventory()?;
    let units = stage.clock.now() - began;
    let most = (at_most(stage, units) / f64::from(MEAL)) as i64 + 1;
    let (eaten, least) = (before - after[FOOD], i64::from(MEALS));
    let sent = format!("Inventory, {units:.0} time units after one that showed food {before}");
    let expected = format!("food from {} to {}", before - most, before - least);
    answer.after(sent).require((least..=most).contains(&eaten), expected)
}

/// The reply to a command, or `None` if the drone is told that it is dead.
fn unless_dead(drone: &mut Drone, command: &str, expected: &str) -> Outcome<Option<Answer>> {
    drone.link.send(command);
    Ok(Some(drone.line(cost(command), expected)?).filter(|answer| answer.text != "dead"))
}

fn death(stage: &mut Stage) -> Verdict {
    stage.clock.afford(LIFE)?;
    let mut drone = stage.newborn()?;
    let (sent, expected) = ("only Right and Inventory", format!("dead after {LIFE} time units"));
    // Some servers eat the first meal in their first tick.
    drone.repeat("Right", 2)?;
    let first = drone.inventory()?.0[FOOD];
    let (mut turns, mut emptied) = (0, None);
    while unless_dead(&mut drone, "Right", &expected)?.is_some()
        && let Some(answer) = unless_dead(&mut drone, "Inventory", &expected)?
    {
        turns += 1;
        if read_inventory(&answer.text).is_some_and(|amounts| amounts[FOOD] <= 0) {
            emptied.get_or_insert((drone.age(), turns));
        }
        let lived = at_least(&drone, 0.0, turns);
        let lived_empty = emptied.map_or(0, |(age, before)| at_least(&drone, age, turns - before));
        if first >= 10 && lived_empty > LEEWAY {
            let received =
                format!("still alive {LEEWAY} time units after its food fell from 10 to 0");
            return Err(
                fault(sent, expected, received).hint("that makes 11 meals of 126 time units")
            );
        } else if lived > LIFE + LEEWAY {
            return Err(fault(sent, expected, format!("still alive after {lived} time units")));
        }
    }
    let received = format!("dead after {:.0} time units", drone.age());
    if at_most(stage, drone.age()) < f64::from(LIFE - LEEWAY) {
        return Err(fault(sent, expected, received));
    }
    Ok(received)
}

/// The drone drops its food, so as not to wait for a whole life.
fn mourning(stage: &mut Stage) -> Verdict {
    let mut drone = stage.drone()?;
    let id = drone.id()?;
    stage.viewer()?.catch_up()?;
    while drone.age() < f64::from(LIFE + 2 * MEAL) {
        // Whether it is told of its death is left to `hunger.death`.
        let reply = unless_dead(&mut drone, "Set food", "ok, ko or dead");
        if drone.link.is_closed || reply?.is_none() {
            return announcement(stage, &id);
        }
    }
    skip("needs a drone that starves")
}

fn announcement(stage: &mut Stage, id: &str) -> Verdict {
    let (sent, expected) =
        (format!("Set food from player {id}, until it starved"), format!("pdi {id}"));
    let viewer = stage.viewer()?;
    let seen = viewer.event(&sent, &expected)?;
    let news = viewer.read_news()?;
    if let Some(line) = news.iter().find(|line| line.word(0) == "edi") {
        let stop = line.clone().after(sent).fault(format!("{expected} alone"));
        return Err(
            stop.hint("edi is the death of an egg, so a viewer removes the egg with that id")
        );
    }
    match news.iter().filter(|line| line.text == seen.text).count() {
        0 | 1 => Ok(seen.text),
        times => Err(fault(&sent, format!("{expected} once"), format!("{times} times"))),
    }
}
