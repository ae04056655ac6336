//! What viewers are told without asking.

use super::eject::duel;
use super::items::drone_on_linemate;
use super::{Check, ritual};
use crate::drone::Drone;
use crate::stage::Stage;
use crate::verdict::{Answer, Outcome, Stop, Verdict, skip, spoilt};
use crate::world::{LINEMATE, RITUAL};

pub const CHECKS: &[Check] = &[
    Check::new("event.ppo", ppo, "Each move and turn is announced with ppo")
        .needs(&["move.forward"]),
    Check::new("event.pbc", pbc, "A broadcast is announced with pbc")
        .needs(&["event.pnw", "sound.text"]),
    Check::new("event.pgt", pgt, "Take is announced with pgt and the resource's number")
        .needs(&["event.pnw", "take.present"]),
    Check::new("event.pdr", pdr, "Set is announced with pdr and the resource's number")
        .needs(&["event.pnw", "set.carried"]),
    Check::new("event.pex", pex, "Eject is announced with pex and the pusher's id")
        .needs(&["eject.push"]),
    Check::new("event.pfk", pfk, "Fork is announced with pfk").needs(&["event.pnw", "fork.slot"]),
    Check::new("event.enw", enw, "A laid egg is announced with enw, on its parent's tile")
        .needs(&["request.ppo", "fork.slot"]),
    Check::new("event.ebo", ebo, "A hatched egg is announced with ebo").needs(&["event.pnw"]),
    Check::new("event.edi", edi, "An egg that Eject breaks is announced with edi")
        .needs(&["event.enw", "eject.push"]),
    Check::new(
        "event.ritual",
        success,
        "A ritual is announced with pic, and its end with pie and plv",
    )
    .needs(&["request.ppo", "ritual.first"]),
    Check::new("event.failure", failure, "A ritual that fails ends with pie X Y 0")
        .needs(&["event.ritual", "ritual.robbed"]),
    Check::new("event.pdi", pdi, "A player that disconnects dies, which is announced with pdi")
        .needs(&["event.pnw"]),
];

/// These are listed so that nobody takes them for checked.
pub const UNREACHABLE: &[Check] = &[
    Check::new("event.seg", seg, "The end of the game is announced with seg"),
    Check::new("event.smg", smg, "The server's own messages come as smg"),
];

fn seg(_: &mut Stage) -> Verdict {
    skip("it would end the game; to see it, let zappy_ai win while zappy_gui watches")
}

fn smg(_: &mut Stage) -> Verdict {
    skip("no client can cause it; to see it, send one while zappy_gui watches")
}

fn ppo(stage: &mut Stage) -> Verdict {
    let (mut drone, mut seen) = (stage.drone()?, String::new());
    let (id, mut pose) = (drone.id()?, stage.pose(&drone)?);
    for (command, ahead, turns) in [("Forward", 1, 0), ("Right", 0, 1), ("Left", 0, -1)] {
        pose.place = stage.world()?.beyond(pose, ahead, 0);
        pose.facing = pose.facing.turned(turns);
        stage.viewer()?.catch_up()?;
        drone.act(command)?;
        let pattern = format!("ppo {id} {} {} {}", pose.place.0, pose.place.1, pose.facing.0);
        seen = stage.viewer()?.event(command, &pattern)?.text;
    }
    stage.keep(drone);
    Ok(seen)
}

/// Has the drone do `command`, which must be announced as `keyword`, its id, and then `rest`.
fn announced(
    stage: &mut Stage,
    drone: &mut Drone,
    command: &str,
    keyword: &str,
    rest: &str,
) -> Verdict {
    stage.viewer()?.catch_up()?;
    drone.act(command)?;
    let (id, viewer) = (drone.id()?, stage.viewer()?);
    let pattern = format!("{keyword} {id} {rest}");
    Ok(viewer.event(&format!("{command} from player {id}"), pattern.trim_end())?.text)
}

fn pbc(stage: &mut Stage) -> Verdict {
    let mut drone = stage.drone()?;
    let seen = announced(stage, &mut drone, "Broadcast hello", "pbc", "hello")?;
    stage.keep(drone);
    Ok(seen)
}

fn pgt(stage: &mut Stage) -> Verdict {
    let (mut drone, _) = drone_on_linemate(stage)?;
    announced(stage, &mut drone, "Take linemate", "pgt", &LINEMATE.to_string())
}

fn pdr(stage: &mut Stage) -> Verdict {
    let (mut drone, _) = drone_on_linemate(stage)?;
    drone.act("Take linemate")?;
    let seen = announced(stage, &mut drone, "Set linemate", "pdr", &LINEMATE.to_string())?;
    stage.keep(drone);
    Ok(seen)
}

fn pex(stage: &mut Stage) -> Verdict {
    let (mut pusher, _victim, _) = duel(stage)?;
    let seen = announced(stage, &mut pusher, "Eject", "pex", "")?;
    stage.keep(pusher);
    Ok(seen)
}

fn pfk(stage: &mut Stage) -> Verdict {
    let mut drone = stage.drone()?;
    stage.spare_eggs += 1;
    let seen = announced(stage, &mut drone, "Fork", "pfk", "")?;
    stage.keep(drone);
    Ok(seen)
}

fn lay(stage: &mut Stage, drone: &mut Drone) -> Outcome<Answer> {
    let (id, (x, y)) = (drone.id()?, stage.pose(drone)?.place);
    drone.act("Fork")?;
    stage.spare_eggs += 1;
    stage.viewer()?.event(&format!("Fork from player {id}"), &format!("enw * {id} {x} {y}"))
}

fn enw(stage: &mut Stage) -> Verdict {
    let mut drone = stage.drone()?;
    let egg = lay(stage, &mut drone)?;
    stage.keep(drone);
    Ok(egg.text)
}

fn ebo(stage: &mut Stage) -> Verdict {
    let drone = stage.newborn()?;
    let seen = stage.viewer()?.event(&drone.team, "ebo *")?;
    stage.keep(drone);
    Ok(seen.text)
}

/// The subject has `Eject` break eggs and the reference does not, so either will do.
fn edi(stage: &mut Stage) -> Verdict {
    let mut drone = stage.drone()?;
    stage.dismiss_idle();
    stage.leave_nests(&mut drone)?;
    let egg = lay(stage, &mut drone)?;
    let (before, _) = drone.free_slots()?;
    drone.ask("Eject")?;
    let (after, count) = drone.free_slots()?;
    stage.spare_eggs += after - before;
    stage.replace_eggs(std::slice::from_mut(&mut drone));
    stage.keep(drone);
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

/// The subject leaves open which level `pic` gives, and how `pie` writes its result.
fn success(stage: &mut Stage) -> Verdict {
    let (mut drone, _) = ritual::candidate(stage)?;
    let (id, (x, y)) = (drone.id()?, stage.pose(&drone)?.place);
    ritual::begin(&mut drone)?;
    let sent = format!("Incantation from player {id} at level 1");
    let began = stage.viewer()?.event(&sent, &format!("pic {x} {y} * {id}"))?;
    began.require(matches!(began.word(3), "1" | "2"), format!("pic {x} {y} 1 {id}"))?;
    ritual::finish(&mut drone)?;
    let ended = stage.viewer()?.event(&sent, &format!("pie {x} {y} *"))?;
    ended.require(matches!(ended.word(3), "1" | "2" | "ok"), format!("pie {x} {y} 1"))?;
    let level = stage.viewer()?.event(&sent, &format!("plv {id} 2"))?;
    Ok([began.text, ended.text, level.text].join(" | "))
}

fn failure(stage: &mut Stage) -> Verdict {
    let (mut caller, _thief) = ritual::rob(stage)?;
    let (x, y) = stage.pose(&caller)?.place;
    if caller.reply(RITUAL, "ko")?.text != "ko" {
        return spoilt("a refill replaced the stolen stone; use a map of 10x10 or more");
    }
    let sent = "Incantation, which ended in ko as its stones were taken";
    let ended = stage.viewer()?.event(sent, &format!("pie {x} {y} *"))?;
    ended.require(matches!(ended.word(3), "0" | "ko"), format!("pie {x} {y} 0"))
}

fn pdi(stage: &mut Stage) -> Verdict {
    let drone = stage.drone()?;
    let id = drone.id()?;
    stage.viewer()?.catch_up()?;
    drop(drone);
    let seen = stage.viewer()?.event(&format!("player {id} disconnects"), &format!("pdi {id}"))?;
    stage.announces_deaths = true;
    Ok(seen.text)
}
