//! Commands that are sent before their turn.

use std::thread::sleep;
use std::time::{Duration, Instant};

use super::costs::{require_slow_clock, unclear};
use super::{Check, Pace};
use crate::drone::{Drone, ask_all};
use crate::form::read_inventory;
use crate::journal::Purpose;
use crate::stage::Stage;
use crate::verdict::{Outcome, Verdict, fault};
use crate::world::{FORK, QUEUE, cost};

/// Long enough for two writes to be read apart.
const GAP: Duration = Duration::from_millis(40);

pub const CHECKS: &[Check] = &[
    Check::new("queue.order", order, "Ten commands in one write are all answered, in order")
        .needs(&["command.moves", "command.connect_nbr", "command.inventory"]),
    Check::new("queue.batches", batches, "Batches of commands are answered, time after time")
        .needs(&["queue.order", "set.carried"]),
    Check::new("queue.split", split, "A command that comes in two pieces is one command")
        .needs(&["command.moves"]),
    Check::new("queue.others", others, "One player's command delays no other player")
        .needs(&["command.moves"])
        .pace(Pace::Timed),
];

fn send_batch(drone: &mut Drone, commands: &[&str], sent: &str) -> Outcome<()> {
    drone.link.send(&commands.join("\n"));
    drone.link.sent = format!("{sent}: {}", commands.join(", "));
    for (index, command) in commands.iter().enumerate() {
        let expected = format!("as reply {}, the one to {command}", index + 1);
        let answer = drone.reply(cost(command), &expected)?;
        let fits = match *command {
            "Inventory" => read_inventory(&answer.text).is_some(),
            "Connect_nbr" => answer.numbers::<1>(0).is_some(),
            // Its own check judges the form of this reply.
            "Broadcast batch" => answer.text == "ok" || answer.text == "batch",
            _ => answer.text == "ok",
        };
        answer.require(fits, expected)?;
    }
    Ok(())
}

fn order(stage: &mut Stage) -> Verdict {
    let mut drone = stage.drone()?;
    let commands = ["Right", "Inventory", "Connect_nbr"].into_iter().cycle().take(QUEUE);
    send_batch(&mut drone, &commands.collect::<Vec<_>>(), "in one write")?;
    stage.cast.keep(drone);
    Ok("ten replies".into())
}

/// Long and short commands take each other's places in the server's buffers, time after time.
fn batches(stage: &mut Stage) -> Verdict {
    const BATCHES: usize = 24;
    let mut drone = stage.newborn()?;
    let commands = [
        "Connect_nbr",
        "Set food",
        "Inventory",
        "Take food",
        "Left",
        "Broadcast batch",
        "Inventory",
    ];
    let mut commands = commands.into_iter().cycle();
    for batch in 1..=BATCHES {
        let some: Vec<_> = commands.by_ref().take(2 + batch % (QUEUE - 2)).collect();
        send_batch(&mut drone, &some, &format!("in write {batch}, after all earlier replies"))?;
    }
    Ok(format!("{BATCHES} batches"))
}

fn split(stage: &mut Stage) -> Verdict {
    let mut drone = stage.drone()?;
    drone.link.write("Rig", Purpose::Test);
    sleep(GAP);
    drone.link.send("ht");
    drone.link.sent = "Rig, and a moment later ht and the newline".into();
    let seen = drone.reply(cost("Right"), "ok")?.must_be("ok")?;
    stage.cast.keep(drone);
    Ok(seen)
}

/// The commands go one at a time, since the reference lets more through when they come together.
pub fn limit(stage: &mut Stage) -> Verdict {
    const SENT: usize = 16;
    let mut drone = stage.drone()?;
    require_slow_clock(stage)?;
    let (began, fork) = (Instant::now(), stage.clock.duration(FORK));
    drone.link.send("Fork");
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
            drone.link.write("Connect_nbr\n", Purpose::Test);
        }
    }
    // The subject does not say whether the running command is one of the ten.
    if replies == QUEUE || replies == QUEUE + 1 {
        stage.cast.keep(drone);
        Ok(format!("{replies} replies"))
    } else if is_in_time {
        Err(fault(&sent, "10 replies, or 11", format!("{replies} replies")))
    } else {
        unclear()
    }
}

/// The least time that all these drones take to turn at once, after a first turn.
fn time_turns(drones: &mut [Drone]) -> Outcome<Duration> {
    const TURNS: usize = 4;
    let (commands, mut shortest) = (vec![Some("Right".to_owned()); drones.len()], Duration::MAX);
    ask_all(drones, &commands)?;
    for _ in 0..TURNS {
        let sent = Instant::now();
        let last = ask_all(drones, &commands)?.iter().flatten().map(|answer| answer.began).max();
        shortest = shortest.min(last.unwrap_or(sent).saturating_duration_since(sent));
    }
    Ok(shortest)
}

fn others(stage: &mut Stage) -> Verdict {
    let mut drones = [stage.drone()?, stage.drone()?];
    require_slow_clock(stage)?;
    let alone = stage.clock.units(time_turns(&mut drones[..1])?);
    let together = stage.clock.units(time_turns(&mut drones)?);
    drones.into_iter().for_each(|drone| stage.cast.keep(drone));
    let received = format!("both replies after {together:.1} time units");
    if together > alone * 1.7 && together > alone + 4.0 {
        let expected = format!("both replies after about {alone:.1} time units, as for one alone");
        return Err(fault("Right from two drones at once", expected, received));
    }
    Ok(received)
}
