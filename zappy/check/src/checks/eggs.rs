//! Laying, hatching and breaking eggs, and whatever else needs `Fork`.

use super::events::announced;
use super::{Check, Pace, costs, handshake, queue};
use crate::drone::Drone;
use crate::journal::Purpose;
use crate::stage::facts::{self, read_sighting};
use crate::stage::{Stage, travel};
use crate::verdict::{Answer, Outcome, Stop, Verdict, fault, skip};
use crate::viewer::matches;

pub const CHECKS: &[Check] = &[
    Check::new("fork.slot", slot, "Fork gets ok, and gives the team one more slot at once")
        .needs(&["command.connect_nbr"]),
    Check::new("handshake.full", handshake::full, "A team takes one client for each free slot")
        .needs(&["command.connect_nbr", "handshake.unknown"])
        .uses(&["fork.slot"]),
    Check::new("cost.fork", costs::fork, "Fork takes 42 time units")
        .needs(&["fork.slot", "cost.commands"])
        .pace(Pace::Timed),
    Check::new("queue.limit", queue::limit, "Ten commands may be pending, and more are dropped")
        .needs(&["queue.order", "fork.slot", "cost.fork"])
        .pace(Pace::Timed),
    Check::new("event.pfk", pfk, "Fork is announced with pfk")
        .needs(&["event.pnw", "fork.slot"])
        .uses(&["event.ids"])
        .owns(&["pfk"]),
    Check::new("event.enw", enw, "A laid egg is announced with enw, on its parent's tile")
        .needs(&["event.ppo", "fork.slot"])
        .uses(&["event.ids"])
        .owns(&["enw"]),
    Check::new(
        "fork.team",
        team,
        "A client hatches an egg of its own team, and stands where it lay",
    )
    .needs(&["fork.slot", "handshake.full", "move.forward"]),
    Check::new("event.edi", edi, "An egg that Eject breaks is announced with edi")
        .needs(&["event.enw", "eject.push"])
        .owns(&["edi"]),
];

fn slot(stage: &mut Stage) -> Verdict {
    let mut drone = stage.drone()?;
    let (before, _) = drone.free_slots()?;
    stage.known.forks = Some(false);
    drone.act("Fork")?;
    // If this is not answered, it is Fork that has killed the server.
    let answer = drone.ask_as("Connect_nbr", Purpose::Probe)?;
    stage.cast.keep(drone);
    let answer = answer.after(format!("Connect_nbr, which gave {before}, Fork, Connect_nbr"));
    let seen = answer.require(answer.numbers(0) == Some([before + 1]), before + 1)?;
    stage.known.forks = Some(true);
    Ok(seen)
}

fn pfk(stage: &mut Stage) -> Verdict {
    let mut drone = stage.drone()?;
    let seen = announced(stage, &mut drone, "Fork", "pfk", "")?.text;
    stage.cast.keep(drone);
    Ok(seen)
}

/// Gives the egg's `enw`.
fn lay(stage: &mut Stage, drone: &mut Drone) -> Outcome<Answer> {
    let (id, ((x, y), _)) = (drone.id()?, read_sighting(&facts::locate(stage, drone)?)?);
    drone.act("Fork")?;
    // A server that answers first lays the egg when the drone is free again.
    drone.ask("Inventory")?;
    stage.viewer()?.event(&format!("Fork from player {id}"), &format!("enw * {id} {x} {y}"))
}

fn enw(stage: &mut Stage) -> Verdict {
    let mut drone = stage.drone()?;
    let egg = lay(stage, &mut drone)?;
    stage.cast.keep(drone);
    Ok(egg.text)
}

/// The subject has `Eject` break eggs and the reference does not, so either will do.
fn edi(stage: &mut Stage) -> Verdict {
    let mut drone = stage.drone()?;
    stage.cast.dismiss_bystanders();
    travel::leave_nests(stage, &mut drone)?;
    let egg = lay(stage, &mut drone)?;
    let (before, _) = drone.free_slots()?;
    drone.ask("Eject")?;
    let (after, count) = drone.free_slots()?;
    stage.restock(&mut drone);
    stage.cast.keep(drone);
    let sent = format!("Eject on egg {}, with Connect_nbr at {before} before it", egg.word(1));
    match stage.viewer()?.event(&sent, &format!("edi {}", egg.word(1))) {
        Err(Stop::Fault(_)) if after == before => Ok("the egg was spared, with no edi".into()),
        event => {
            let event = event?;
            let expected = format!("a slot less, since viewers got {}", event.text);
            count.after(sent).require(after < before, expected).map(|_| event.text)
        }
    }
}

/// A rival lays between two of our eggs, on one tile, and then its team hatches all that it has.
fn team(stage: &mut Stage) -> Verdict {
    let mut ours = stage.drone()?;
    let Some(rivals) = stage.known.teams.iter().find(|team| **team != ours.team).cloned() else {
        return skip("needs two teams; start the server with -n red blue");
    };
    let is_untouched = !stage.cast.has_played_in(&rivals) && !stage.viewer()?.has_seen_edi;
    let Some(mut rival) = stage.join(&rivals)? else {
        if !is_untouched {
            return skip(format!("team {rivals} has no free slot"));
        }
        let sent = format!("{rivals}, for the first time, after many births in {}", ours.team);
        return Err(fault(&sent, "the number of free slots", "a refusal")
            .hint("if this game was new, the other team has hatched this one's starting eggs"));
    };
    let slots = rival.free_slots()?.0 + 1;
    stage.restock(&mut rival);
    handshake::require_few(slots)?;
    let nest = facts::pose(stage, &ours)?;
    travel::send_to(stage, &mut rival, nest)?;
    // An egg that is not announced is left to `event.enw`.
    let first = lay(stage, &mut ours).ok();
    rival.act("Fork")?;
    let our_eggs: Vec<_> = [first, lay(stage, &mut ours).ok()].into_iter().flatten().collect();

    let (before, _) = ours.free_slots()?;
    let (mut hatched, mut stolen) = (Vec::new(), None);
    let promised = rival.free_slots()?.0;
    for _ in 0..promised {
        hatched.extend(stage.join(&rivals)?);
        let is_ours = |line: &&Answer| {
            our_eggs.iter().any(|egg| matches(line, &format!("ebo {}", egg.word(1))))
        };
        stolen = stolen.or(stage.viewer()?.read_news()?.iter().find(is_ours).cloned());
    }
    let counted = ours.free_slots();
    if let Some(youngest) = hatched.last_mut() {
        stage.lay_up_to(youngest, slots);
    }

    let team = &ours.team;
    let sent =
        format!("Fork from {team} and {rivals} at {:?}, then all of {rivals} join", nest.place);
    if let Some(line) = stolen {
        return Err(line.after(sent).fault(format!("no ebo for an egg that {team} laid")));
    }
    if (hatched.len() as i64) < promised {
        let expected = format!("{promised} let in, as Connect_nbr gave");
        return Err(fault(&sent, expected, format!("{} let in", hatched.len())));
    }
    let (after, count) = counted?;
    count.after(&sent).require(after >= before, format!("still {before} slots for {team}"))?;
    let births = hatched.iter().filter_map(|drone| read_sighting(drone.birth.as_ref()?).ok());
    let places: Vec<_> = births.map(|(place, _)| place).collect();
    if !places.contains(&nest.place) {
        return Err(fault(&sent, "a birth on that tile", format!("births at {places:?}")));
    }
    Ok(format!("{} hatched, all from eggs of {rivals}", hatched.len()))
}
