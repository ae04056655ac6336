//! Eating and starving.
//!
//! Real time can only overstate how long something took in the game, and the costs of the commands
//! that ran meanwhile can only understate it. Each bound is used on its safe side, so a busy
//! machine cannot fail these checks.

use super::Check;
use super::costs::MEASURED_ERROR;
use crate::stage::Stage;
use crate::verdict::{Verdict, fault};
use crate::world::{ACTION, FOOD, FORK, LIFE, MEAL, QUEUE};

/// How far a life may be from its length, in time units.
const LEEWAY: u32 = MEAL / 2;

pub const CHECKS: &[Check] = &[
    Check::new("hunger.meals", meals, "A player eats one food every 126 time units")
        .needs(&["cost.commands"]),
    Check::new("hunger.death", death, "A newborn starves after 1260 time units, and is told dead")
        .needs(&["hunger.meals", "queue.order"]),
];

/// The most time units that can have passed, when the clock shows `units`.
fn at_most(stage: &Stage, units: f64) -> f64 {
    if stage.clock.is_measured() { units * (1.0 + MEASURED_ERROR) } else { units }
}

fn meals(stage: &mut Stage) -> Verdict {
    const MEALS: u32 = 2;
    let mut drone = stage.drone()?;
    let began = stage.clock.now();
    let before = drone.inventory()?.0[FOOD];
    drone.repeat("Right", MEALS * MEAL / ACTION + 1)?;
    let (after, answer) = drone.inventory()?;
    let units = stage.clock.now() - began;
    let most = (at_most(stage, units) / f64::from(MEAL)) as i64 + 1;
    let (eaten, least) = (before - after[FOOD], i64::from(MEALS));
    let sent = format!("Inventory, {units:.0} time units after one that showed food {before}");
    let expected = format!("food from {} to {}", before - most, before - least);
    answer.after(sent).require((least..=most).contains(&eaten), expected)
}

fn death(stage: &mut Stage) -> Verdict {
    stage.clock.afford(LIFE)?;
    let slots = stage.spare_eggs;
    let mut drone = stage.newborn()?;
    let mut lived = if stage.spare_eggs == slots { FORK } else { 0 };
    (1..QUEUE).for_each(|_| drone.link.send("Right"));
    let sent = "only Right, from birth on";
    let expected = format!("dead after {LIFE} time units");
    drone.link.sent = sent.into();
    while let answer = drone.line(ACTION, &expected)?
        && answer.text != "dead"
    {
        answer.require(answer.text == "ok", "ok, or dead")?;
        lived += ACTION;
        if lived > LIFE + LEEWAY {
            return Err(fault(sent, expected, format!("still alive after {lived} time units")));
        }
        drone.link.write("Right\n");
    }
    let received = format!("dead after {:.0} time units", drone.age());
    if at_most(stage, drone.age()) < f64::from(LIFE - LEEWAY) {
        return Err(fault(sent, expected, received));
    }
    if drone.birth.is_some() && stage.announces_deaths {
        stage
            .viewer()?
            .event(&format!("{sent}, until it starved"), &format!("pdi {}", drone.id()?))?;
    }
    Ok(received)
}
