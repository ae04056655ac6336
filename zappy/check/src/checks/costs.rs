//! How long commands take.

use std::time::{Duration, Instant};

use super::{Check, Pace};
use crate::clock::Clock;
use crate::drone::Drone;
use crate::lag;
use crate::stage::{Stage, facts, travel};
use crate::verdict::{Outcome, Stop, Verdict, fault, skip, spoilt};
use crate::world::cost;

/// Beyond this a time unit is lost in the network's own delays.
const MAX_TIMED_FREQUENCY: f64 = 1000.0;
const MAX_SAMPLES: usize = 5;
/// How many samples must agree that a cost is right, or that it is too low.
const QUORUM: usize = 2;
/// What any reply may take beyond its cost.
const SLACK: Duration = Duration::from_millis(5);
/// A command and its reply wait for the processor about this many times.
const WAKE_UPS: u32 = 4;

pub const CHECKS: &[Check] = &[
    Check::new(
        "cost.commands",
        commands,
        "Inventory takes 1 time unit, Connect_nbr none, others 7",
    )
    .needs(&["command.moves"])
    .pace(Pace::Timed),
    Check::new("reply.newline", newline, "A reply's newline is sent with it").needs(&[
        "command.moves",
        "command.inventory",
        "look.layout",
    ]),
];

#[derive(Clone, Copy, PartialEq)]
pub enum Timing {
    Early,
    Right,
    Late,
    /// Late, by no more than this machine's own delays explain.
    Unclear,
    /// It got `ko` or no reply, which is for its own check to judge.
    Refused,
}

pub fn require_slow_clock(stage: &Stage) -> Outcome<()> {
    if stage.clock.frequency().is_some_and(|frequency| frequency <= MAX_TIMED_FREQUENCY) {
        return Ok(());
    }
    skip("the server is too fast to time; start it with -f 100")
}

/// A server that counts whole units may be one off either way, and may take another to see the
/// command.
pub fn judge(clock: &Clock, cost: u32, took: Duration, lag: Duration) -> Timing {
    let share = if clock.is_measured() { MEASURED_ERROR } else { 0.05 };
    let margin = 1.0 + f64::from(cost) * share;
    let excess = clock.units(took) - f64::from(cost);
    if excess < -margin {
        Timing::Early
    } else if excess <= margin + 1.0 + clock.units(SLACK) {
        Timing::Right
    } else if excess <= margin + 1.0 + clock.units(SLACK + lag * WAKE_UPS) {
        Timing::Unclear
    } else {
        Timing::Late
    }
}

/// How far off a frequency may be that was measured because no viewer is told it.
pub const MEASURED_ERROR: f64 = 0.25;

pub fn unclear<T>() -> Outcome<T> {
    spoilt("this machine is too busy to time the server; try again when it is idle")
}

/// The verdict on a command, and its shortest time. Delays only add, so that is the truest.
fn time(drone: &mut Drone, command: &str, travel: Duration) -> Outcome<(Timing, Duration)> {
    let (mut timings, mut shortest) = (Vec::new(), Duration::MAX);
    // Some servers answer first and make the drone wait afterwards, so a command's cost shows in
    // the next one. The first is therefore not timed.
    for sample in 0..=MAX_SAMPLES {
        let ((sent, answer), lag) = lag::during(|| (Instant::now(), drone.ask(command)));
        let answer = match answer {
            Err(Stop::Fault(_)) => return Ok((Timing::Refused, shortest)),
            answer => answer?,
        };
        if answer.text == "ko" && command != "Eject" {
            return Ok((Timing::Refused, shortest));
        }
        if sample == 0 {
            continue;
        }
        let took = answer.began.saturating_duration_since(sent);
        let timing = match judge(&drone.link.clock, cost(command), took, lag) {
            Timing::Late | Timing::Unclear => {
                let there =
                    judge(&drone.link.clock, cost(command), took.saturating_sub(travel), lag);
                if there == Timing::Early { Timing::Right } else { there }
            }
            timing => timing,
        };
        timings.push(timing);
        shortest = shortest.min(took);
        let agreeing = timings.iter().filter(|other| **other == timing).count();
        if agreeing == QUORUM && matches!(timing, Timing::Early | Timing::Right) {
            return Ok((timing, shortest));
        }
    }
    let late = timings.iter().filter(|timing| **timing == Timing::Late).count();
    if timings.contains(&Timing::Right) {
        return Ok((Timing::Right, shortest));
    }
    Ok((if late > MAX_SAMPLES / 2 { Timing::Late } else { Timing::Unclear }, shortest))
}

fn commands(stage: &mut Stage) -> Verdict {
    const COMMANDS: [&str; 10] = [
        "Right",
        "Connect_nbr",
        "Inventory",
        "Forward",
        "Left",
        "Look",
        "Broadcast tick",
        "Set food",
        "Take food",
        "Eject",
    ];
    time_all(stage, &COMMANDS)
}

pub fn fork(stage: &mut Stage) -> Verdict {
    time_all(stage, &["Fork"])
}

fn time_all(stage: &mut Stage, commands: &[&'static str]) -> Verdict {
    stage.cast.dismiss_bystanders();
    let mut drone = stage.newborn()?;
    if stage.clock.is_measured() {
        stage.measure_frequency(&mut drone)?;
    }
    require_slow_clock(stage)?;
    let travel = facts::round_trip(stage);
    let (mut all, mut wrong, mut is_unclear) = (Vec::new(), Vec::new(), false);
    for &command in commands {
        if command == "Eject" {
            travel::leave_nests(stage, &mut drone)?;
        }
        let (timing, took) = time(&mut drone, command, travel)?;
        if timing == Timing::Refused {
            all.push(format!("{command} was refused and not timed"));
            continue;
        }
        let took = format!("{command} took {:.1}", stage.clock.units(took));
        if command == "Right" && timing != Timing::Right && stage.clock.is_measured() {
            // The yardstick itself was measured badly.
            return unclear();
        }
        is_unclear |= timing == Timing::Unclear;
        if matches!(timing, Timing::Early | Timing::Late) {
            wrong.push((command, took.clone()));
        }
        all.push(took);
    }
    stage.restock(&mut drone);
    if wrong.is_empty() {
        return if is_unclear { unclear() } else { Ok(all.join(", ")) };
    }
    let (names, took): (Vec<_>, Vec<_>) = wrong.into_iter().unzip();
    let costs: Vec<_> = names.iter().map(|name| format!("{name} takes {}", cost(name))).collect();
    let frequency = stage.clock.frequency().unwrap_or_default();
    let sent = format!("{}, several times each, at frequency {frequency:.0}", names.join(", "));
    let stop = fault(&sent, format!("in time units, {}", costs.join(", ")), took.join(", "));
    // Other checks tell the time by turns, and fill the queue while a Fork runs.
    Err(if names.contains(&"Right") || names.contains(&"Fork") { stop } else { stop.minor() })
}

/// With Nagle's algorithm on, a second small write waits for the client to acknowledge the first,
/// which Linux does after 40 ms.
fn newline(stage: &mut Stage) -> Verdict {
    const HELD_BACK: Duration = Duration::from_millis(25);
    const SAMPLES: usize = 3;
    let mut drone = stage.drone()?;
    drone.link.delay_acks();
    drone.ask("Right")?;
    for command in ["Right", "Inventory", "Look"] {
        let mut shortest = Duration::MAX;
        for _ in 0..SAMPLES {
            let answer = drone.ask(command)?;
            shortest = shortest.min(answer.at - answer.began);
        }
        if shortest >= HELD_BACK {
            let received = format!("the newline {shortest:.0?} after the start of the reply");
            return Err(fault(command, "the whole line at once", received).hint(
                "Nagle's algorithm holds back a second small write, so every drone loses that time. \
                 Write each line in one call, or set TCP_NODELAY",
            ));
        }
    }
    Ok("whole lines".into())
}
