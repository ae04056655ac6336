//! Commands that are sent before their turn.

use std::thread::sleep;
use std::time::{Duration, Instant};

use super::Check;
use super::costs::{require_slow_clock, unclear};
use crate::drone::read_inventory;
use crate::stage::Stage;
use crate::verdict::{Verdict, fault};
use crate::world::{FORK, QUEUE, cost};

/// Long enough for two writes to be read apart.
const GAP: Duration = Duration::from_millis(4);

pub const CHECKS: &[Check] = &[
    Check::new("queue.order", order, "Ten commands in one write are all answered, in order")
        .needs(&["command.moves", "command.connect_nbr"]),
    Check::new("queue.split", split, "A command that comes in two pieces is one command")
        .needs(&["command.moves"]),
    Check::new("queue.limit", limit, "Ten commands may be pending, and any more are dropped")
        .needs(&["queue.order", "fork.slot", "cost.commands"])
        .timed(),
    Check::new("queue.others", others, "One player's command delays no other player")
        .needs(&["fork.slot", "cost.commands"])
        .timed(),
];

fn order(stage: &mut Stage) -> Verdict {
    let mut drone = stage.drone()?;
    let commands: Vec<_> =
        ["Right", "Inventory", "Connect_nbr"].into_iter().cycle().take(QUEUE).collect();
    drone.link.send(&commands.join("\n"));
    drone.link.sent = format!("in one write: {}", commands.join(", "));
    for (index, command) in commands.into_iter().enumerate() {
        let expected = format!("as reply {}, the one to {command}", index + 1);
        let answer = drone.reply(cost(command), &expected)?;
        let fits = match command {
            "Inventory" => read_inventory(&answer.text).is_some(),
            "Connect_nbr" => answer.numbers::<1>(0).is_some(),
            _ => answer.text == "ok",
        };
        answer.require(fits, expected)?;
    }
    stage.keep(drone);
    Ok("ten replies".into())
}

fn split(stage: &mut Stage) -> Verdict {
    let mut drone = stage.drone()?;
    drone.link.write("Rig");
    sleep(GAP * 10);
    drone.link.send("ht");
    drone.link.sent = "Rig, and a moment later ht and the newline".into();
    let seen = drone.reply(cost("Right"), "ok")?.must_be("ok")?;
    stage.keep(drone);
    Ok(seen)
}

/// The commands go one at a time, since the reference lets more through when they come together.
fn limit(stage: &mut Stage) -> Verdict {
    const SENT: usize = 16;
    let mut drone = stage.drone()?;
    require_slow_clock(stage)?;
    let (began, fork) = (Instant::now(), stage.clock.duration(FORK));
    drone.link.send("Fork");
    stage.spare_eggs += 1;
    for _ in 1..SENT {
        sleep(fork / (SENT as u32 * 3));
        drone.link.send("Inventory");
    }
    let is_in_time = began.elapsed() < fork * 3 / 4;
    let sent = format!("Fork, and while it ran {} Inventory", SENT - 1);
    drone.link.sent.clone_from(&sent);
    let mut replies = 0;
    while replies <= SENT && drone.reply(FORK, "ten replies")?.numbers::<1>(0).is_none() {
        replies += 1;
        if replies == QUEUE - 1 {
            // There is room again, and a number marks the end.
            drone.link.write("Connect_nbr\n");
        }
    }
    // The subject does not say whether the running command is one of the ten.
    if replies == QUEUE || replies == QUEUE + 1 {
        stage.keep(drone);
        Ok(format!("{replies} replies"))
    } else if is_in_time {
        Err(fault(&sent, "10 replies, or 11", format!("{replies} replies")))
    } else {
        unclear()
    }
}

fn others(stage: &mut Stage) -> Verdict {
    let (mut busy, mut other) = (stage.drone()?, stage.drone()?);
    require_slow_clock(stage)?;
    let began = Instant::now();
    busy.link.send("Fork");
    stage.spare_eggs += 1;
    sleep(GAP);
    let (quick, lag) = crate::lag::during(|| other.ask("Inventory"));
    let took = quick?.at.saturating_duration_since(began);
    busy.reply(FORK, "ok")?;
    stage.keep(busy);
    stage.keep(other);
    let received =
        format!("Inventory was answered after {:.0} time units", stage.clock.units(took));
    if took < stage.clock.duration(FORK - 2) {
        Ok(received)
    } else if lag > stage.clock.duration(FORK) / 4 {
        unclear()
    } else {
        Err(fault(
            "Fork from one drone, then Inventory from another",
            "about 1 time unit",
            received,
        ))
    }
}
