//! Getting into the game.

use super::Check;
use crate::stage::Stage;
use crate::verdict::{Stop, Verdict, fault, skip};
use crate::world::World;

pub const WELCOME: &[Check] =
    &[Check::new("handshake.welcome", welcome, "A new connection is greeted with WELCOME")];

pub const CHECKS: &[Check] = &[
    Check::new("handshake.team", team, "A team's name gets its free slots, then the map's size")
        .needs(&["handshake.welcome"]),
    Check::new("handshake.size", size, "Drones and viewers are told the same size, width first")
        .needs(&["handshake.team", "request.msz"]),
    Check::new("handshake.unknown", unknown, "A team that does not exist is refused")
        .needs(&["handshake.welcome"]),
];

fn welcome(stage: &mut Stage) -> Verdict {
    stage.connect().map(|_| "WELCOME".into())
}

fn team(stage: &mut Stage) -> Verdict {
    let drone = match stage.newborn() {
        Err(Stop::Skip(_)) if !stage.teams.is_empty() && stage.clock.afford(0).is_ok() => {
            let received = "a refusal from every team; if they are full, start the server again";
            return Err(fault(&stage.teams.join(", or "), "the number of free slots", received));
        }
        drone => drone?,
    };
    let [slots, size] = drone.handshake.clone();
    stage.keep(drone);
    let world = size.numbers(0).and_then(World::new);
    size.require(world.is_some(), "a second line, with the map's width and height")?;
    stage.world = stage.world.or(world);
    Ok(format!("{} | {}", slots.text, size.text))
}

fn size(stage: &mut Stage) -> Verdict {
    let (drone, World { width, height, .. }) = (stage.drone()?, stage.world()?);
    let size = drone.handshake[1].clone();
    stage.keep(drone);
    size.require(size.numbers(0) == Some([width, height]), format!("{width} {height}, as in msz"))
}

fn unknown(stage: &mut Stage) -> Verdict {
    let mut link = stage.connect()?;
    link.send("no_such_team");
    match link.expect("ko") {
        Err(_) if link.is_closed => Ok("the connection was closed".into()),
        answer => answer.and_then(|answer| answer.require(answer.text.starts_with("ko"), "ko")),
    }
}

/// The reference leaves the newcomer out of the count, and the subject does not say.
pub fn slots(stage: &mut Stage) -> Verdict {
    let mut drone = [stage.hatch()?];
    let counted = drone[0].free_slots();
    stage.replace_eggs(&mut drone);
    let ((left, _), [drone]) = (counted?, drone);
    let told = drone.handshake[0].clone();
    stage.keep(drone);
    let agrees = told.numbers(0).is_some_and(|[slots]| slots == left || slots == left + 1);
    told.require(agrees, format!("{left} or {}, since Connect_nbr then gave {left}", left + 1))
}

pub fn full(stage: &mut Stage) -> Verdict {
    const MAX_FILLED: i64 = 32;
    let mut drone = stage.drone()?;
    let (slots, team) = (drone.free_slots()?.0, drone.team.clone());
    stage.keep(drone);
    if slots > MAX_FILLED {
        return skip(format!(
            "too many slots to fill; start the server with -c {MAX_FILLED} or less"
        ));
    }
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
    stage.replace_eggs(&mut admitted);
    outcome?;
    let received = format!("{} let in", admitted.len());
    if admitted.len() as i64 == slots {
        return Ok(received);
    }
    let sent = format!("{team}, from {} clients, after Connect_nbr gave {slots}", slots + 1);
    Err(fault(&sent, format!("{slots} let in, and ko for the last"), received))
}
