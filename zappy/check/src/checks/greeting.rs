//! The first connection, and what it learns as a viewer.

use std::collections::HashSet;

use super::{Check, Pace};
use crate::journal::Purpose;
use crate::stage::{NO_VIEWER, Stage};
use crate::verdict::{Answer, Outcome, Stop, Verdict, fault, skip};
use crate::viewer::{Greeting, Marker, Viewer};
use crate::world::World;

const MAX_TEAMS: usize = 1024;
const MSZ: Marker = Marker { request: "msz", answer: "msz" };
const SGT: Marker = Marker { request: "sgt", answer: "sgt" };
pub const UNKNOWN: Marker = Marker { request: "xyz", answer: "suc" };

pub const CHECKS: &[Check] = &[
    Check::new("handshake.welcome", welcome, "A new connection is greeted with WELCOME")
        .owns(&["WELCOME"]),
    Check::new(
        "viewer.join",
        join,
        "GRAPHIC gets the size, the frequency, each tile and the teams",
    )
    .needs(&["handshake.welcome"])
    .owns(&["stray"])
    .pace(Pace::Once),
    Check::new("request.msz", msz, "msz gets the map's size")
        .needs(&["handshake.welcome"])
        .owns(&["msz"])
        .pace(Pace::Once),
    Check::new("request.tna", tna, "tna gets one line for each team")
        .needs(&["handshake.welcome"])
        .owns(&["tna"]),
];

/// The connection goes on as our viewer, since one that leaves or lingers upsets some servers.
fn welcome(stage: &mut Stage) -> Verdict {
    stage.welcomed = Some(stage.connect("viewer")?);
    Ok("WELCOME".into())
}

fn join(stage: &mut Stage) -> Verdict {
    const EXPECTED: &str = "msz, sgt, bct and tna lines";
    let link = stage.welcomed.take().map_or_else(|| stage.connect("viewer"), Ok)?;
    let patience = stage.clock.patience;
    let viewer = stage.viewer.insert(Viewer::join(link, None, Purpose::Test));
    let mut greeting = viewer.read_greeting(&Greeting::PARTS)?;
    // Nothing says how many teams there are, so more may follow.
    greeting.lines.extend(viewer.read_news()?.iter().filter(|line| line.word(0) == "tna").cloned());
    let silence = viewer.link.silence(EXPECTED, patience);
    if viewer.link.is_closed || greeting.lines.iter().any(|line| line.word(0) == "ko") {
        stage.viewer = None;
    }
    stage.known.world = greeting.world;
    for line in &greeting.lines {
        match line.word(0) {
            "tna" => learn_team(stage, line),
            "sgt" => drop(super::frequency::learn(stage, line)),
            _ => {}
        }
    }
    let (came, missing): (Vec<_>, Vec<_>) = Greeting::PARTS.iter().partition(|it| greeting.has(it));
    stage.known.greets_with = came;
    let tiles = greeting.tiles.len();
    match (greeting.lines.first(), greeting.world) {
        _ if missing.is_empty() => Ok(format!("msz, sgt, tna and {tiles} bct lines")),
        (None, _) if tiles == 0 => Err(silence),
        (_, Some(world)) if missing == ["bct"] && tiles > 0 => {
            Err(fault("GRAPHIC", format!("{} bct lines", world.tiles()), tiles))
        }
        (first, _) => {
            let first = first.map_or("a bct", |line| &line.written);
            let received = format!("no {}; the first line was: {first}", missing.join(", no "));
            Err(fault("GRAPHIC", EXPECTED, received))
        }
    }
}

fn learn_team(stage: &mut Stage, line: &Answer) {
    let (teams, name) = (&mut stage.known.teams, line.text["tna".len()..].trim().to_owned());
    if !name.is_empty() && !teams.contains(&name) && teams.len() < MAX_TEAMS {
        teams.push(name);
    }
}

/// Makes `marker` the viewer's if it is answered.
fn try_marker(stage: &mut Stage, marker: Marker) -> Outcome<Answer> {
    let (viewer, expected) = (stage.viewer()?, format!("{} ...", marker.answer));
    let answers = |line: &Answer| line.word(0) == marker.answer;
    let line = viewer.request(marker.request, Purpose::Test, &expected, answers)?;
    line.require(answers(&line), expected)?;
    viewer.marker = Some(marker);
    stage.known.marker = Some(marker);
    stage.known.answers_requests = marker.request != UNKNOWN.request;
    Ok(line)
}

fn msz(stage: &mut Stage) -> Verdict {
    let answer = match try_marker(stage, MSZ) {
        Err(Stop::Fault(_)) if stage.known.greets_with.is_empty() => {
            stage.viewer = None;
            return skip(NO_VIEWER);
        }
        Err(stop @ Stop::Fault(_)) => {
            find_another_marker(stage)?;
            let is_deaf = !stage.known.answers_requests;
            return Err(if is_deaf { stop.hint("sgt gets no answer either") } else { stop });
        }
        answer => answer?,
    };
    let world = answer.numbers(1).and_then(World::new);
    stage.known.world = world.or(stage.known.world);
    answer.require(world.is_some(), "msz X Y")
}

/// Each is tried on a new viewer, since an unanswered request may block those after it.
fn find_another_marker(stage: &mut Stage) -> Outcome<()> {
    for marker in [SGT, UNKNOWN] {
        stage.viewer = Some(stage.new_viewer(Purpose::Chore)?.0);
        if try_marker(stage, marker).is_ok() {
            break;
        }
    }
    Ok(())
}

fn tna(stage: &mut Stage) -> Verdict {
    let viewer = stage.asker()?;
    viewer.ask("tna", "tna NAME")?;
    let news = viewer.read_news()?.iter().filter(|line| line.word(0) == "tna");
    let lines: Vec<_> = news.map(|line| line.clone().after("tna")).collect();
    lines.iter().for_each(|line| learn_team(stage, line));
    let mut seen = HashSet::new();
    for line in &lines {
        line.require(!line.word(1).is_empty() && seen.insert(&line.text), "each team's name once")?;
    }
    Ok(format!("{} teams", lines.len()))
}
