//! Where a drone stands and what lies on the map, by whichever means work on this server.

use std::time::{Duration, Instant};

use super::Stage;
use crate::drone::Drone;
use crate::journal::Purpose;
use crate::link::Parting;
use crate::verdict::{Answer, Outcome, skip};
use crate::viewer::Map;
use crate::world::{Amounts, Place, Pose};

/// Past this many tiles the whole map is not asked for again.
pub const MAX_MAP: i64 = 250_000;

/// A player's place and its orientation as the server numbers it.
pub type Sighting = (Place, i64);

/// Reads a `ppo` or a `pnw`.
pub fn read_sighting(line: &Answer) -> Outcome<Sighting> {
    match [2, 3, 4].map(|index| line.word(index).parse::<i32>().map(i64::from)) {
        [Ok(x), Ok(y), Ok(orientation)] => Ok(((x, y), orientation)),
        _ => Err(line.fault(format!("ppo {} X Y O", line.word(1)))),
    }
}

/// The line that says where the drone is: the answer to `ppo`, or else the latest event.
pub fn locate(stage: &mut Stage, drone: &Drone) -> Outcome<Answer> {
    let is_asked = stage.known.answers_ppo;
    let (viewer, id) = (stage.viewer()?, drone.id()?);
    if is_asked {
        return viewer.ask(&format!("ppo {id}"), &format!("ppo {id} X Y O"));
    }
    viewer.catch_up()?;
    viewer.last_sighting(&id).cloned().map_or_else(|| skip("needs ppo, asked or unasked"), Ok)
}

pub fn pose(stage: &mut Stage, drone: &Drone) -> Outcome<Pose> {
    let line = locate(stage, drone)?;
    let (place, orientation) = read_sighting(&line)?;
    let facing = stage.known.compass.facing(orientation);
    Ok(Pose { place, facing: facing.ok_or_else(|| line.fault("an orientation from 1 to 4"))? })
}

/// The answer to `mct`, or else what a new viewer is told.
pub fn map(stage: &mut Stage) -> Outcome<Map> {
    let world = stage.world()?;
    if world.tiles() > MAX_MAP {
        skip("the map is too large to ask for; use one of 500x500 or less")
    } else if stage.known.answers_mct {
        stage.viewer()?.ask_map(world)
    } else if stage.known.greets_with.contains(&"bct") {
        let (mut viewer, greeting) = stage.new_viewer(Purpose::Chore)?;
        viewer.link.parting = Parting::Gentle;
        if greeting.has("bct") { Ok(greeting.tiles) } else { skip("a later viewer got no map") }
    } else {
        stage.viewer()?;
        skip("needs the tiles, from bct, from mct or on joining")
    }
}

pub fn tiles(stage: &mut Stage, places: &[Place]) -> Outcome<Vec<Amounts>> {
    if stage.known.answers_bct {
        return places.iter().map(|place| stage.viewer()?.ask_tile(*place)).collect();
    }
    let map = map(stage)?;
    let tiles = places.iter().map(|place| map.get(place).copied());
    tiles.collect::<Option<_>>().map_or_else(|| skip("needs every tile of the map"), Ok)
}

/// The least time that the server has taken to answer a viewer, which is the network's own.
pub fn round_trip(stage: &mut Stage) -> Duration {
    const TRIPS: usize = 3;
    let trip = |_| {
        let sent = Instant::now();
        stage.viewer.as_mut().filter(|viewer| viewer.marker.is_some())?.catch_up().ok()?;
        Some(sent.elapsed())
    };
    (0..TRIPS).map_while(trip).min().unwrap_or_default()
}
