//! Getting into the game.

use super::Check;
use crate::stage::Stage;
use crate::stage::cast::NO_SLOT;
use crate::verdict::{Outcome, Stop, Verdict, fault, skip};
use crate::world::World;

/// The most slots that a check fills.
const MAX_FILLED: i64 = 32;

pub const FIRST: &[Check] =
    &[Check::new("handshake.team", team, "A team's name gets its free slots, then the map's size")
        .needs(&["handshake.welcome"])];

pub const CHECKS: &[Check] = &[
    Check::new("handshake.size", size, "Drones and viewers are told the same size, width first")
        .needs(&["handshake.team"]),
    Check::new("handshake.unknown", unknown, "A team that does not exist is refused")
        .needs(&["handshake.welcome"]),
];

fn team(stage: &mut Stage) -> Verdict {
    let drone = match stage.newborn() {
        Err(Stop::Skip(reason)) if reason == NO_SLOT => {
            let received = "a refusal from every team; if they are full, start the server again";
            let sent = stage.known.teams.join(", or ");
            return Err(fault(&sent, "the number of free slots", received));
        }
        drone => drone?,
    };
    let [slots, size] = drone.handshake.clone();
    stage.cast.keep(drone);
    let Some(sides) = size.numbers(0) else {
        return Err(size.fault("a second line, with the map's width and height").minor());
    };
    stage.known.world = stage.known.world.or(World::new(sides));
    Ok(format!("{} | {}", slots.text, size.text))
}

fn size(stage: &mut Stage) -> Verdict {
    stage.viewer()?;
    let (drone, World { width, height, .. }) = (stage.drone()?, stage.world()?);
    let size = drone.handshake[1].clone();
    stage.cast.keep(drone);
    if size.numbers::<2>(0).is_none() {
        return skip("needs handshake.team to pass");
    }
    size.require(size.numbers(0) == Some([width, height]), format!("{width} {height}, as in msz"))
}

fn unknown(stage: &mut Stage) -> Verdict {
    let mut link = stage.connect("client")?;
    link.send("no_such_team");
    match link.expect("ko") {
        Err(_) if link.is_closed => Ok("the connection was closed".into()),
        answer => answer.and_then(|answer| answer.require(answer.text.starts_with("ko"), "ko")),
    }
}

/// The reference leaves the newcomer out of the count, and the subject does not say.
pub fn slots(stage: &mut Stage) -> Verdict {
    let mut drone = stage.hatch()?;
    let counted = drone.free_slots();
    stage.restock(&mut drone);
    let (left, _) = counted?;
    let told = drone.handshake[0].clone();
    stage.cast.keep(drone);
    let agrees = told.numbers(0).is_some_and(|[slots]| slots == left || slots == left + 1);
    told.require(agrees, format!("{left} or {}, since Connect_nbr then gave {left}", left + 1))
}

pub fn require_few(slots: i64) -> Outcome<()> {
    if slots > MAX_FILLED {
        return skip(format!(
            "too many slots to fill; start the server with -c {MAX_FILLED} or less"
        ));
    }
    Ok(())
}

pub fn full(stage: &mut Stage) -> Verdict {
    let mut drone = stage.drone()?;
    // On some servers a death gives a slot back.
    stage.cast.dismiss_bystanders();
    drone.ask("Right")?;
    let (slots, team) = (drone.free_slots()?.0, drone.team.clone());
    require_few(slots)?;
    let (mut admitted, mut outcome) = (Vec::new(), Ok(()));
    for _ in 0..=slots {
        match stage.join(&team) {
            Ok(Some(drone)) => admitted.push(drone),
            refused => {
                outcome = refused.map(drop);
                break;
            }
        }
    }
    stage.restock(admitted.last_mut().unwrap_or(&mut drone));
    outcome?;
    let received = format!("{} let in", admitted.len());
    if admitted.len() as i64 == slots {
        return Ok(received);
    }
    let sent = format!("{team}, from {} clients, after Connect_nbr gave {slots}", slots + 1);
    Err(fault(&sent, format!("{slots} let in, and ko for the last"), received))
}
