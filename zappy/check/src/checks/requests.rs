//! A viewer's requests, and the events that stand in for them when they fail.

use std::time::Duration;

use super::Check;
use super::greeting::UNKNOWN;
use crate::journal::Purpose;
use crate::stage::Stage;
use crate::stage::facts::{self, MAX_MAP, read_sighting};
use crate::verdict::{Stop, Verdict, fault, skip};
use crate::viewer::{Map, matches};
use crate::world::{Amounts, FOOD, World, describe};

pub const CHECKS: &[Check] = &[
    Check::new("request.bct", bct, "bct gets a tile's content").owns(&["bct"]),
    Check::new("request.mct", mct, "mct gets a bct for each tile"),
    Check::new("request.suc", suc, "An unknown request gets suc").owns(&["suc"]),
    Check::new("event.pnw", pnw, "A birth is announced with place, facing, level and team")
        .needs(&["handshake.team"])
        .owns(&["pnw"]),
    Check::new("request.ppo", ppo, "ppo gets a player's place and facing")
        .needs(&["event.pnw"])
        .owns(&["ppo"]),
    Check::new("event.ppo", moves, "Each move and turn is announced with ppo")
        .needs(&["event.pnw", "command.moves"])
        .uses(&["request.ppo"])
        .owns(&["ppo"]),
    Check::new("event.ids", ids, "A player keeps its id when an older one leaves")
        .needs(&["event.ppo"]),
    Check::new("request.plv", plv, "plv gets a player's level")
        .needs(&["event.pnw"])
        .uses(&["event.ids"])
        .owns(&["plv"]),
    Check::new("request.pin", pin, "pin gets a player's place and inventory")
        .needs(&["event.ppo", "command.inventory"])
        .uses(&["event.ids"])
        .owns(&["pin"]),
];

pub const RISKY: &[Check] = &[
    Check::new("request.sbp", sbp, "A bad argument gets sbp")
        .uses(&["request.bct", "request.plv"])
        .owns(&["sbp"]),
    Check::new("viewer.late", late, "A viewer that joins later is told of the living players")
        .needs(&["event.pnw"])
        .uses(&["event.ids"]),
];

fn bct(stage: &mut Stage) -> Verdict {
    stage.asker()?;
    let World { width, height, .. } = stage.world()?;
    for corner in [(0, 0), (width - 1, 0), (0, height - 1), (width - 1, height - 1)] {
        stage.asker()?.ask_tile(corner)?;
    }
    stage.known.answers_bct = true;
    Ok("the four corners".into())
}

pub fn totals(map: &Map) -> Amounts {
    std::array::from_fn(|resource| map.values().map(|amounts| amounts[resource]).sum())
}

fn mct(stage: &mut Stage) -> Verdict {
    stage.asker()?;
    let world = stage.world()?;
    if world.tiles() > MAX_MAP {
        return skip("the map is too large to ask for; use one of 500x500 or less");
    }
    let map = stage.asker()?.ask_map(world)?;
    stage.known.answers_mct = true;
    Ok(describe(totals(&map)))
}

fn refused(stage: &mut Stage, request: &str, refusal: &str) -> Verdict {
    let echo = format!("{request} ..");
    let is_answer = |line: &_| matches(line, refusal) || matches(line, &echo);
    stage.viewer()?.request(request, Purpose::Test, refusal, is_answer)?.must_be(refusal)
}

fn suc(stage: &mut Stage) -> Verdict {
    if stage.known.marker.is_none() {
        stage.asker()?;
    }
    refused(stage, UNKNOWN.request, UNKNOWN.answer)
}

/// Only requests that work with a good argument are tried.
fn sbp(stage: &mut Stage) -> Verdict {
    stage.asker()?;
    let World { width, height, .. } = stage.world()?;
    let off_map = stage.known.answers_bct.then(|| format!("bct {width} {height}"));
    let stranger = stage.known.answers_plv.then(|| "plv #999999".into());
    let mut verdict = skip("needs request.bct or request.plv to pass");
    for request in off_map.into_iter().chain(stranger) {
        verdict = Ok(refused(stage, &request, "sbp")?);
    }
    verdict
}

/// Which number means which way is left to `move.turn`.
fn pnw(stage: &mut Stage) -> Verdict {
    stage.viewer()?;
    stage.known.lacks_pnw = false;
    let (drone, world) = (stage.newborn()?, stage.world()?);
    let expected = format!("pnw #n X Y O 1 {}, on the map and with O from 1 to 4", drone.team);
    stage.known.lacks_pnw = drone.birth.is_none();
    let birth = drone.birth.clone().ok_or_else(|| fault(&drone.team, &expected, "no pnw"))?;
    let is_placed = read_sighting(&birth)
        .is_ok_and(|(place, orientation)| world.contains(place) && (0..=4).contains(&orientation));
    birth.require(is_placed, &expected)?;
    let is_newborn = matches(&birth, &format!("pnw * * * * 1 {}", drone.team));
    stage.cast.keep(drone);
    birth.require(is_newborn, expected).map_err(Stop::minor)
}

fn ppo(stage: &mut Stage) -> Verdict {
    stage.asker()?;
    let drone = stage.newborn()?;
    let id = drone.id()?;
    let born = read_sighting(drone.birth.as_ref().expect("it has an id"))?;
    let expected = format!("ppo {id} {} {} {}, as in its pnw", born.0.0, born.0.1, born.1);
    let answer = stage.asker()?.ask(&format!("ppo {id}"), &expected)?;
    stage.cast.keep(drone);
    let seen = answer.require(read_sighting(&answer)? == born, expected)?;
    stage.known.answers_ppo = true;
    Ok(seen)
}

/// Whether the moves themselves are right is left to their own checks.
fn moves(stage: &mut Stage) -> Verdict {
    let mut drone = stage.drone()?;
    let (id, is_asked) = (drone.id()?, stage.known.answers_ppo);
    let mut seen = String::new();
    for command in ["Forward", "Right", "Left"] {
        let before = read_sighting(&facts::locate(stage, &drone)?)?;
        stage.viewer()?.catch_up()?;
        drone.act(command)?;
        let event = stage.viewer()?.event(command, &format!("ppo {id} * * *"));
        if !is_asked {
            seen = event?.text;
            continue;
        }
        let news = stage.viewer()?.read_news()?.clone();
        let after @ ((x, y), orientation) = read_sighting(&facts::locate(stage, &drone)?)?;
        seen = format!("ppo {id} {x} {y} {orientation}");
        if after != before && !news.iter().any(|line| matches(line, &seen)) {
            return Err(event.map_or_else(|stop| stop, |line| line.fault(&seen)).minor());
        }
    }
    stage.cast.keep(drone);
    Ok(seen)
}

fn ids(stage: &mut Stage) -> Verdict {
    stage.cast.dismiss_bystanders();
    let (older, mut younger) = (stage.newborn()?, stage.newborn()?);
    let (id, before) = (younger.id()?, read_sighting(&facts::locate(stage, &younger)?)?);
    let sent = format!("player {} disconnects, then Right from player {id}", older.id()?);
    drop(older);
    stage.known.shifts_ids = true;
    stage.viewer()?.catch_up()?;
    younger.act("Right")?;
    let expected = format!("ppo {id} {} {} *", before.0.0, before.0.1);
    let line = match stage.known.answers_ppo {
        true => facts::locate(stage, &younger)?.after(sent),
        false => stage.viewer()?.event(&sent, &expected)?,
    };
    let seen = line.require(matches(&line, &expected), expected)?;
    stage.known.shifts_ids = false;
    stage.cast.keep(younger);
    Ok(seen)
}

fn plv(stage: &mut Stage) -> Verdict {
    stage.asker()?;
    let drone = stage.drone()?;
    let id = drone.id()?;
    let expected = format!("plv {id} 1");
    let answer = stage.asker()?.ask(&format!("plv {id}"), &expected)?;
    stage.known.answers_plv = true;
    stage.cast.keep(drone);
    answer.require(matches(&answer, &expected), expected)
}

fn pin(stage: &mut Stage) -> Verdict {
    stage.asker()?;
    let mut drone = stage.drone()?;
    let (id, ((x, y), _)) = (drone.id()?, read_sighting(&facts::locate(stage, &drone)?)?);
    let most = drone.inventory()?.0[FOOD];
    let expected = format!("pin {id} {x} {y} {most} 0 0 0 0 0 0");
    let answer = stage.asker()?.ask(&format!("pin {id}"), &expected)?;
    // That may have been the event of a meal, with a refusal still to come.
    let mut news = stage.viewer()?.read_news()?.iter();
    if let Some(refusal) = news.find(|line| matches!(line.word(0), "suc" | "sbp")) {
        return Err(refusal.fault(expected));
    }
    let least = drone.inventory()?.0[FOOD];
    stage.cast.keep(drone);
    let agrees = answer.numbers(2).is_some_and(|[at_x, at_y, food, stones @ ..]: [i64; 9]| {
        (at_x, at_y) == (x, y) && (least..=most).contains(&food) && stones == [0; 6]
    });
    answer.require(agrees, expected)
}

fn late(stage: &mut Stage) -> Verdict {
    if stage.world()?.tiles() > MAX_MAP {
        return skip("the map is too large to be sent twice; use one of 500x500 or less");
    }
    let drone = stage.drone()?;
    let pattern = format!("pnw {} * * * 1 {}", drone.id()?, drone.team);
    let (mut viewer, greeting) = stage.new_viewer(Purpose::Test)?;
    let line = match greeting.lines.into_iter().find(|line| matches(line, &pattern)) {
        Some(line) => line,
        None if viewer.link.is_closed => return Err(viewer.link.silence(&pattern, Duration::ZERO)),
        None => viewer.event("GRAPHIC", &pattern).map_err(Stop::minor)?,
    };
    stage.cast.keep(drone);
    Ok(line.text)
}
