//! A viewer's arrival and its requests.

use std::collections::HashSet;
use std::time::Instant;

use super::Check;
use crate::stage::{NO_VIEWER, Stage};
use crate::verdict::{Answer, Outcome, Stop, Verdict, fault, skip};
use crate::viewer::{Viewer, matches};
use crate::world::{Amounts, FOOD, World, describe};

/// Past this many tiles the whole map is not asked for again.
pub const MAX_MAP: i64 = 250_000;
const MAX_TEAMS: usize = 1024;
const MAX_FREQUENCY: i64 = 1_000_000;

pub const BASICS: &[Check] = &[
    Check::new(
        "viewer.join",
        join,
        "GRAPHIC gets the size, the frequency, each tile and the teams",
    )
    .needs(&["handshake.welcome"]),
    Check::new("request.msz", msz, "msz gets the map's size").needs(&["handshake.welcome"]),
    Check::new("request.tna", tna, "tna gets one line for each team").needs(&["request.msz"]),
    Check::new("request.sgt", sgt, "sgt gets the frequency").needs(&["request.msz"]),
    Check::new("request.sst", sst, "sst sets the frequency").needs(&["request.sgt"]),
];

pub const CHECKS: &[Check] = &[
    Check::new("request.bct", bct, "bct gets a tile's content").needs(&["request.msz"]),
    Check::new("request.mct", mct, "mct gets a bct for each tile").needs(&["request.bct"]),
    Check::new("request.suc", suc, "An unknown request gets suc").needs(&["request.msz"]),
    Check::new("request.sbp", sbp, "A bad argument gets sbp").needs(&["request.bct"]),
    Check::new("event.pnw", pnw, "A birth is announced with place, facing, level and team")
        .needs(&["request.msz", "command.inventory"]),
    Check::new("request.ppo", ppo, "ppo gets a player's place and facing").needs(&["event.pnw"]),
    Check::new("request.plv", plv, "plv gets a player's level").needs(&["event.pnw"]),
    Check::new("request.pin", pin, "pin gets a player's place and inventory")
        .needs(&["request.ppo"]),
    Check::new("viewer.late", late, "A viewer that joins later is told of the living players")
        .needs(&["viewer.join", "event.pnw"]),
];

/// Takes the lines in any order. The greeting has no end mark, so it is read until it is whole.
fn join(stage: &mut Stage) -> Verdict {
    let mut viewer = Viewer::join(stage.connect()?);
    let mut missing = vec!["msz", "sgt", "bct", "tna"];
    let (mut tiles, mut first, mut deadline) = (0, None, Instant::now() + stage.clock.patience);
    while (!missing.is_empty() || stage.world.is_some_and(|world| tiles < world.tiles()))
        && let Some(line) = viewer.next(deadline)?
    {
        missing.retain(|keyword| *keyword != line.word(0));
        match line.word(0) {
            "ko" => return Err(line.fault("msz, sgt, bct and tna lines")),
            "msz" => stage.world = line.numbers(1).and_then(World::new),
            "tna" => learn_team(stage, &line),
            "bct" => tiles += 1,
            _ => {}
        }
        if line.word(0) == "bct" && stage.world.is_some_and(|world| tiles <= world.tiles()) {
            // A large map may take its time, so long as it keeps coming.
            deadline = line.at + stage.clock.patience;
        }
        first.get_or_insert(line.text);
    }
    let silence = viewer.link.silence("msz, sgt, bct and tna lines", stage.clock.patience);
    stage.viewer = (!viewer.link.is_closed).then_some(viewer);
    match (first, stage.world) {
        (None, _) => Err(silence),
        (Some(first), _) if !missing.is_empty() => {
            let received = format!("no {}; the first line was: {first}", missing.join(", no "));
            Err(fault("GRAPHIC", "msz, sgt, bct and tna lines", received))
        }
        (_, Some(world)) if tiles < world.tiles() => {
            Err(fault("GRAPHIC", format!("{} bct lines", world.tiles()), tiles))
        }
        _ => Ok(format!("msz, sgt, tna and {tiles} bct lines")),
    }
}

fn learn_team(stage: &mut Stage, line: &Answer) {
    let name = line.text.trim_start().trim_start_matches("tna").trim().to_owned();
    if !name.is_empty() && !stage.teams.contains(&name) && stage.teams.len() < MAX_TEAMS {
        stage.teams.push(name);
    }
}

fn msz(stage: &mut Stage) -> Verdict {
    let is_greeted = stage.world.is_some();
    let answer = match stage.viewer()?.catch_up() {
        Err(Stop::Fault(_)) if !is_greeted => {
            stage.viewer = None;
            return skip(NO_VIEWER);
        }
        answer => answer?,
    };
    let world = answer.numbers(1).and_then(World::new);
    answer.require(world.is_some(), "msz X Y")?;
    (stage.world, stage.viewer_answers) = (world, true);
    Ok(answer.text)
}

fn tna(stage: &mut Stage) -> Verdict {
    let viewer = stage.viewer()?;
    let mut lines = vec![viewer.ask("tna", "tna NAME")?];
    viewer.link.send("msz");
    while lines.len() < MAX_TEAMS
        && let line = viewer.until("msz X Y", |line| matches!(line.word(0), "tna" | "msz"))?
        && line.word(0) == "tna"
    {
        lines.push(line.after("tna"));
    }
    let mut seen = HashSet::new();
    for line in &lines {
        line.require(!line.word(1).is_empty() && seen.insert(&line.text), "each team's name once")?;
        learn_team(stage, line);
    }
    Ok(format!("{} teams", lines.len()))
}

fn sgt(stage: &mut Stage) -> Verdict {
    let answer = stage.viewer()?.ask("sgt", "sgt T")?;
    let Some([frequency @ 1..=MAX_FREQUENCY]) = answer.numbers(1) else {
        return Err(answer.fault("sgt T, with a whole T of 1 or more"));
    };
    stage.clock.original.set(Some(frequency));
    stage.clock.set_frequency(frequency as f64);
    Ok(answer.text)
}

fn sst(stage: &mut Stage) -> Verdict {
    let original = stage.clock.original.get().unwrap_or_default();
    let frequency = if original == 200 { 250 } else { 200 };
    let outcome = stage.set_frequency(frequency);
    // Whatever it answered, what counts from here on is the frequency that it now owns to.
    let answer = stage.viewer()?.ask("sgt", "sgt T")?.after(format!("sst {frequency}, then sgt"));
    if let Some([now @ 1..=MAX_FREQUENCY]) = answer.numbers(1) {
        stage.clock.set_frequency(now as f64);
    }
    let seen = outcome?;
    answer.must_be(&format!("sgt {frequency}"))?;
    stage.obeys_sst = true;
    Ok(seen)
}

fn bct(stage: &mut Stage) -> Verdict {
    let World { width, height, .. } = stage.world()?;
    stage.viewer()?.tile((0, 0))?;
    let (amounts, answer) = stage.viewer()?.tile((width - 1, height - 1))?;
    answer.require(amounts.iter().all(|amount| *amount >= 0), "no negative amount")
}

/// Asks for every tile, and adds up what lies on them.
pub fn map_totals(stage: &mut Stage) -> Outcome<Amounts> {
    let (world, patience) = (stage.world()?, stage.clock.patience);
    if world.tiles() > MAX_MAP {
        return skip("the map is too large to ask for; use one of 500x500 or less");
    }
    let viewer = stage.viewer()?;
    viewer.catch_up()?;
    viewer.link.send("mct");
    let (mut places, mut totals) = (HashSet::new(), Amounts::default());
    let mut deadline = Instant::now() + patience;
    while (places.len() as i64) < world.tiles() {
        let Some(line) = viewer.next(deadline)? else {
            return Err(fault("mct", format!("{} different tiles", world.tiles()), places.len()));
        };
        if !matches!(line.word(0), "bct" | "suc" | "sbp") {
            continue;
        }
        let tile = line.numbers::<9>(1).filter(|tile| world.contains((tile[0], tile[1])));
        let [x, y, amounts @ ..] = tile.ok_or_else(|| line.fault("bct X Y and seven amounts"))?;
        if places.insert((x, y)) {
            totals.iter_mut().zip(amounts).for_each(|(total, amount)| *total += amount);
            deadline = line.at + patience;
        }
    }
    Ok(totals)
}

fn mct(stage: &mut Stage) -> Verdict {
    map_totals(stage).map(describe)
}

fn refused(stage: &mut Stage, request: &str, refusal: &str) -> Verdict {
    let viewer = stage.viewer()?;
    viewer.catch_up()?;
    viewer.link.send(request);
    let echo = format!("{request} ..");
    viewer.until(refusal, |line| line.word(0) == refusal || matches(line, &echo))?.must_be(refusal)
}

fn suc(stage: &mut Stage) -> Verdict {
    refused(stage, "xyz", "suc")
}

fn sbp(stage: &mut Stage) -> Verdict {
    let World { width, height, .. } = stage.world()?;
    refused(stage, &format!("bct {width} {height}"), "sbp")?;
    refused(stage, "plv #999999", "sbp")
}

fn pnw(stage: &mut Stage) -> Verdict {
    stage.announces_births = true;
    let (drone, world) = (stage.newborn()?, stage.world()?);
    let expected = format!("pnw #n X Y O 1 {}, on the map and with O from 1 to 4", drone.team);
    stage.announces_births = drone.birth.is_some();
    let birth = drone.birth.clone().ok_or_else(|| fault(&drone.team, &expected, "no pnw"))?;
    let number = |index| birth.word(index).parse().unwrap_or(-1);
    let is_sound = matches(&birth, &format!("pnw * * * * 1 {}", drone.team))
        && world.contains((number(2), number(3)))
        && (1..=4).contains(&number(4));
    stage.keep(drone);
    birth.require(is_sound, expected)
}

fn ppo(stage: &mut Stage) -> Verdict {
    let drone = stage.newborn()?;
    let (_, answer) = stage.viewer()?.pose(&drone.id()?)?;
    let words = drone.birth.iter().flat_map(|birth| (1..=4).map(|index| birth.word(index)));
    let expected = format!("ppo {}", words.collect::<Vec<_>>().join(" "));
    stage.keep(drone);
    answer.require(matches(&answer, &expected), format!("{expected}, as in its pnw"))
}

fn plv(stage: &mut Stage) -> Verdict {
    let drone = stage.drone()?;
    let id = drone.id()?;
    let expected = format!("plv {id} 1");
    let answer = stage.viewer()?.ask(&format!("plv {id}"), &expected)?;
    stage.keep(drone);
    answer.require(matches(&answer, &expected), expected)
}

fn pin(stage: &mut Stage) -> Verdict {
    let mut drone = stage.drone()?;
    let (id, (x, y)) = (drone.id()?, stage.pose(&drone)?.place);
    let most = drone.inventory()?.0[FOOD];
    let expected = format!("pin {id} {x} {y} {most} 0 0 0 0 0 0");
    let answer = stage.viewer()?.ask(&format!("pin {id}"), &expected)?;
    // That may have been the event of a meal, with a refusal still to come.
    stage.viewer()?.link.write("msz\n");
    stage.viewer()?.until(&expected, |line| line.word(0) == "msz")?;
    let least = drone.inventory()?.0[FOOD];
    stage.keep(drone);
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
    let mut viewer = Viewer::join(stage.connect()?);
    let line = viewer.until(&pattern, |line| matches(line, &pattern))?;
    stage.keep(drone);
    Ok(line.text)
}
