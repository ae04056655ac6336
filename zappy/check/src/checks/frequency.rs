//! Asking for the frequency and changing it, and finding one at which the checks can run.

use std::time::{Duration, Instant};

use super::Check;
use crate::drone::Drone;
use crate::journal::Purpose;
use crate::stage::{Stage, USUAL_FREQUENCY};
use crate::verdict::{Answer, Outcome, Verdict, fault, skip, spoilt};
use crate::world::{ACTION, LIFE, MEAL};

const MAX_FREQUENCY: i64 = 1_000_000;
const HIGH_FREQUENCY: i64 = 500;

pub const REQUESTS: &[Check] = &[
    Check::new("request.sgt", sgt, "sgt gets the frequency").owns(&["sgt"]),
    Check::new("request.sst", sst, "sst sets the frequency").owns(&["sst"]),
];

pub const HIGH: &[Check] =
    &[Check::new("frequency.high", high, "At a higher frequency the game is the same, but faster")
        .needs(&["command.moves"])];

/// Takes the server's own frequency from a `sgt`.
pub fn learn(stage: &mut Stage, line: &Answer) -> Verdict {
    let Some([frequency @ 1..=MAX_FREQUENCY]) = line.numbers(1) else {
        return Err(line.fault("sgt T, with a whole T of 1 or more"));
    };
    stage.clock.original.set(Some(frequency));
    stage.clock.set_frequency(frequency as f64);
    Ok(line.text.clone())
}

fn sgt(stage: &mut Stage) -> Verdict {
    let answer = stage.asker()?.ask("sgt", "sgt T")?;
    stage.known.answers_sgt = true;
    learn(stage, &answer)
}

fn sst(stage: &mut Stage) -> Verdict {
    stage.asker()?;
    let Some(original) = stage.clock.original.get() else {
        return skip("needs the frequency, to put it back afterwards");
    };
    // A round figure below the usual one is the least likely to upset a server's arithmetic.
    let frequency = if original == 50 { USUAL_FREQUENCY } else { 50 };
    let outcome = stage.set_frequency(frequency, Purpose::Test);
    if !stage.known.answers_sgt {
        stage.known.obeys_sst = outcome.is_ok();
        return outcome;
    }
    // Whatever it answered, what counts from here on is the frequency that it now owns to.
    let answer = stage.viewer()?.ask("sgt", "sgt T")?.after(format!("sst {frequency}, then sgt"));
    if let Some([now @ 1..=MAX_FREQUENCY]) = answer.numbers(1) {
        stage.clock.set_frequency(now as f64);
    }
    let seen = outcome?;
    answer.must_be(&format!("sgt {frequency}"))?;
    stage.known.obeys_sst = true;
    Ok(seen)
}

/// Turns for `units` of the clock, and gives the time of a quick turn, or `None` if it dies. The
/// very quickest is left out, since a server may answer first and make the drone wait afterwards.
fn turn_for(drone: &mut Drone, units: u32) -> Outcome<Option<Duration>> {
    let (began, mut turns) = (drone.age(), Vec::new());
    while turns.len() < 3 || drone.age() - began < f64::from(units) {
        let sent = Instant::now();
        drone.link.send("Right");
        match drone.line(ACTION, "ok") {
            Err(_) if drone.link.is_closed => return Ok(None),
            Ok(answer) if answer.text == "dead" => return Ok(None),
            answer => turns.push(answer?.began.saturating_duration_since(sent)),
        }
    }
    turns.sort_unstable();
    Ok(Some(turns[1]))
}

/// A drone that was born at the usual frequency must outlive its current meal by far.
fn high(stage: &mut Stage) -> Verdict {
    if !stage.known.obeys_sst {
        return skip("needs a server that takes sst");
    }
    let mut drone = stage.drone()?;
    let Some(slow) = turn_for(&mut drone, 0)? else { return spoilt("the drone starved") };
    stage.set_frequency(HIGH_FREQUENCY, Purpose::Test)?;
    let sent = format!("sst {HIGH_FREQUENCY}, then only Right");
    let stay = format!("The other checks stay at a frequency of {USUAL_FREQUENCY}");
    let Some(fast) = turn_for(&mut drone, 5 * MEAL + MEAL / 4)? else {
        if drone.age() > f64::from(LIFE - 2 * MEAL) {
            return super::costs::unclear();
        }
        let received = format!("dead at the age of {:.0} time units", drone.age());
        return Err(fault(&sent, format!("a life of {LIFE} time units"), received)
            .hint("126 / f in whole seconds is 0 when f is over 126")
            .hint(&stay));
    };
    let received = format!("a turn took {fast:.0?}, and {slow:.0?} at {USUAL_FREQUENCY}");
    if fast > slow * 4 / 5 && slow > stage.clock.duration(ACTION) * 2 {
        // The clock must go by the frequency that the server really has.
        if stage.known.is_deaf_to_sst {
            stage.known.obeys_sst = false;
            stage.clock.restart();
        }
        stage.known.is_deaf_to_sst = true;
        return Err(fault(&sent, "turns that are five times as quick", received));
    }
    // On a server that wakes seldom, or on a busy machine, drones would starve between commands.
    let keeps_up = fast < stage.clock.duration(ACTION) * 3 / 2;
    stage.known.fastest = Some(if keeps_up { HIGH_FREQUENCY } else { HIGH_FREQUENCY / 2 });
    Ok(received)
}
