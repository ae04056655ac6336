//! The commands that one drone can judge alone.

use super::{Check, handshake};
use crate::stage::Stage;
use crate::verdict::{Stop, Verdict};
use crate::world::MEAL;

pub const FIRST: &[Check] =
    &[Check::new("command.moves", moves, "Forward, Right and Left get ok")
        .needs(&["handshake.team"])];

pub const CHECKS: &[Check] = &[
    Check::new("command.inventory", inventory, "A newborn has 9 or 10 food, and no stones")
        .needs(&["command.moves"])
        .owns(&["Inventory"]),
    Check::new("command.unknown", unknown, "An unknown command gets ko").needs(&["command.moves"]),
    Check::new("command.connect_nbr", connect_nbr, "Connect_nbr gets a number")
        .needs(&["command.moves"]),
    Check::new("look.layout", look, "At level 1 Look lists 4 tiles, with the looker in the first")
        .needs(&["command.moves"])
        .owns(&["Look"]),
    Check::new("handshake.slots", handshake::slots, "The handshake counts the team's free slots")
        .needs(&["command.connect_nbr"]),
];

fn inventory(stage: &mut Stage) -> Verdict {
    let mut drone = stage.drone()?;
    let (amounts, answer) = drone.inventory()?;
    let meals = (drone.age() / f64::from(MEAL)).ceil() as i64;
    stage.cast.keep(drone);
    // It may have eaten before it could ask. With a measured frequency, nobody can tell how often.
    let least = if stage.clock.is_measured() { 0 } else { 9 - meals };
    let is_newborn = matches!(amounts, [food, 0, 0, 0, 0, 0, 0] if (least..=10).contains(&food));
    answer.require(is_newborn, "food 9 or food 10, and 0 of each stone").map_err(Stop::minor)
}

fn moves(stage: &mut Stage) -> Verdict {
    let mut drone = stage.drone()?;
    ["Forward", "Right", "Left"].iter().try_for_each(|command| drone.act(command))?;
    stage.known.drones_answer = true;
    stage.cast.keep(drone);
    Ok("ok".into())
}

fn unknown(stage: &mut Stage) -> Verdict {
    let mut drone = stage.drone()?;
    for command in ["Dance", "Forwards"] {
        drone.ask(command)?.must_be("ko")?;
    }
    stage.cast.keep(drone);
    Ok("ko".into())
}

fn connect_nbr(stage: &mut Stage) -> Verdict {
    let mut drone = stage.drone()?;
    let (slots, answer) = drone.free_slots()?;
    stage.cast.keep(drone);
    answer.require(slots >= 0, "0 or more")
}

fn look(stage: &mut Stage) -> Verdict {
    let mut drone = stage.drone()?;
    let (tiles, answer) = drone.look()?;
    stage.cast.keep(drone);
    answer.require(tiles.len() == 4, "4 tiles, so 3 commas")?;
    answer.require(tiles[0].players > 0, "player in the first tile").map_err(Stop::minor)
}
