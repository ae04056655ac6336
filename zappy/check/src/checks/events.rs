//! What viewers are told without asking.

use super::eject::duel;
use super::items::drone_on_linemate;
use super::{Check, ritual};
use crate::drone::Drone;
use crate::stage::{Stage, facts};
use crate::verdict::{Answer, Outcome, Stop, Verdict, spoilt};
use crate::world::{LINEMATE, RITUAL};

const IDS: &[&str] = &["event.ids"];

pub const CHECKS: &[Check] = &[
    Check::new("event.pbc", pbc, "A broadcast is announced with pbc")
        .needs(&["event.pnw", "sound.text"])
        .uses(IDS)
        .owns(&["pbc"]),
    Check::new("event.pgt", pgt, "Take is announced with pgt and the resource's number")
        .needs(&["event.pnw", "take.present"])
        .uses(IDS)
        .owns(&["pgt"]),
    Check::new("event.pdr", pdr, "Set is announced with pdr and the resource's number")
        .needs(&["event.pnw", "set.carried"])
        .uses(IDS)
        .owns(&["pdr"]),
    Check::new("event.pex", pex, "Eject is announced with pex and the pusher's id")
        .needs(&["eject.push"])
        .owns(&["pex"]),
    Check::new("event.ebo", ebo, "A hatched egg is announced with ebo")
        .needs(&["handshake.team"])
        .owns(&["ebo"]),
    Check::new(
        "event.ritual",
        success,
        "A ritual is announced with pic, and its end with pie and plv",
    )
    .needs(&["move.turn", "ritual.first"])
    .owns(&["pic", "pie"]),
    Check::new("event.failure", failure, "A ritual that fails ends with pie X Y 0")
        .needs(&["event.ritual", "ritual.robbed"]),
    Check::new("event.pdi", pdi, "A player that disconnects dies, which is announced with pdi")
        .needs(&["event.pnw"])
        .uses(IDS)
        .owns(&["pdi"]),
];

/// Has the drone do `command`, which must be announced as `keyword`, its id, and then `rest`.
pub fn announced(
    stage: &mut Stage,
    drone: &mut Drone,
    command: &str,
    keyword: &str,
    rest: &str,
) -> Outcome<Answer> {
    stage.viewer()?.catch_up()?;
    let id = drone.id()?;
    drone.ask(command)?;
    let viewer = stage.viewer()?;
    let pattern = format!("{keyword} {id} {rest}");
    viewer.event(&format!("{command} from player {id}"), pattern.trim_end())
}

fn pbc(stage: &mut Stage) -> Verdict {
    let mut drone = stage.drone()?;
    let seen = announced(stage, &mut drone, "Broadcast hello", "pbc", "hello")?.text;
    stage.cast.keep(drone);
    Ok(seen)
}

fn pgt(stage: &mut Stage) -> Verdict {
    let (mut drone, _) = drone_on_linemate(stage)?;
    Ok(announced(stage, &mut drone, "Take linemate", "pgt", &LINEMATE.to_string())?.text)
}

fn pdr(stage: &mut Stage) -> Verdict {
    let (mut drone, _) = drone_on_linemate(stage)?;
    drone.act("Take linemate")?;
    let seen = announced(stage, &mut drone, "Set linemate", "pdr", &LINEMATE.to_string())?.text;
    stage.cast.keep(drone);
    Ok(seen)
}

fn pex(stage: &mut Stage) -> Verdict {
    let (mut pusher, _victim, _) = duel(stage)?;
    let seen = announced(stage, &mut pusher, "Eject", "pex", "")?.text;
    stage.cast.keep(pusher);
    Ok(seen)
}

fn ebo(stage: &mut Stage) -> Verdict {
    stage.viewer()?;
    let drone = stage.newborn()?;
    let seen = stage.viewer()?.event(&drone.team, "ebo *")?;
    stage.cast.keep(drone);
    Ok(seen.text)
}

/// The subject leaves open which level `pic` gives, and how `pie` writes its result.
fn success(stage: &mut Stage) -> Verdict {
    let (mut drone, _) = ritual::candidate(stage)?;
    let (id, (x, y)) = (drone.id()?, facts::pose(stage, &drone)?.place);
    ritual::begin(&mut drone)?;
    let sent = format!("Incantation from player {id} at level 1");
    let began = stage.viewer()?.event(&sent, &format!("pic {x} {y} * {id}")).and_then(|line| {
        line.require(matches!(line.word(3), "1" | "2"), format!("pic {x} {y} 1 {id}"))
    });
    ritual::finish(&mut drone)?;
    let ended = stage.viewer()?.event(&sent, &format!("pie {x} {y} *"))?;
    ended.require(matches!(ended.word(3), "1" | "2" | "ok"), format!("pie {x} {y} 1"))?;
    // Only a faulty pie has a bearing on how a failure is announced.
    let began = began.map_err(Stop::minor)?;
    let level = stage.viewer()?.event(&sent, &format!("plv {id} 2")).map_err(Stop::minor)?;
    Ok([began, ended.text, level.text].join(" | "))
}

fn failure(stage: &mut Stage) -> Verdict {
    let (mut caller, _thief) = ritual::rob(stage)?;
    let (x, y) = facts::pose(stage, &caller)?.place;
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
    Ok(seen.text)
}
