//! What drones see and hear.

use super::Check;
use super::events::announced;
use super::moves::nearest_brink;
use crate::drone::Drone;
use crate::stage::{Stage, facts, travel};
use crate::verdict::{Answer, Outcome, Verdict, fault};
use crate::world::{Facing, describe};

/// With its command, a long text still fits in the 1,024 bytes of a line that small servers read.
const LONG_TEXT_BYTES: usize = 1000;

pub const CHECKS: &[Check] = &[
    Check::new(
        "look.geometry",
        geometry,
        "Look lists each row from the player's left to its right",
    )
    .needs(&["look.layout", "move.forward"])
    .uses(&["request.bct", "request.mct"]),
    Check::new("look.players", players, "Look shows other players where they stand")
        .needs(&["look.geometry"]),
    Check::new("sound.text", text, "Broadcast gets ok, and other players get message K, text")
        .needs(&["command.inventory"])
        .owns(&["message", "Broadcast"]),
    Check::new(
        "sound.direction",
        direction,
        "K is 0 on the same tile, 1 ahead, then anticlockwise",
    )
    .needs(&["sound.text", "move.forward"]),
    Check::new("sound.wrap", wrap, "Sound takes the shortest way, also across the map's edge")
        .needs(&["sound.direction", "move.wrap"]),
];

pub const LONG: &[Check] = &[
    Check::new("sound.long", long, "A broadcast of 1,000 bytes is heard whole")
        .needs(&["sound.text"]),
    Check::new("event.long_pbc", long_pbc, "A broadcast of 1,000 bytes is whole in pbc")
        .needs(&["sound.long", "event.pbc"]),
];

/// Holds a `Look` against the viewer's tiles, from before and after it since a refill may come.
pub fn compare_look(stage: &mut Stage, drone: &mut Drone, level: i64) -> Verdict {
    let (world, pose) = (stage.world()?, facts::pose(stage, drone)?);
    let rows = (0..=level).flat_map(|ahead| (-ahead..=ahead).map(move |right| (ahead, right)));
    let places: Vec<_> = rows.map(|(ahead, right)| world.beyond(pose, ahead, right)).collect();
    let before = facts::tiles(stage, &places)?;
    let (tiles, answer) = drone.look()?;
    let after = facts::tiles(stage, &places)?;
    let answer = answer.after(format!("Look at level {level}, at {pose}"));
    answer.require(tiles.len() == places.len(), format!("{} tiles", places.len()))?;
    for (index, tile) in tiles.iter().enumerate() {
        let (least, most) = (before[index], after[index]);
        let agrees = (0..least.len()).all(|i| (least[i]..=most[i]).contains(&tile.amounts[i]));
        let (place, content) = (places[index], describe(most));
        answer
            .require(agrees, format!("tile {index} to be {place:?}, where bct shows {content}"))?;
    }
    Ok(answer.text)
}

fn geometry(stage: &mut Stage) -> Verdict {
    let mut drone = stage.drone()?;
    let mut seen = String::new();
    // Twice round, since one view may well be the same in a mirror.
    for _ in 0..2 {
        for _ in Facing::ALL {
            seen = compare_look(stage, &mut drone, 1)?;
            drone.act("Right")?;
        }
        drone.act("Forward")?;
    }
    stage.cast.keep(drone);
    Ok(seen)
}

fn players(stage: &mut Stage) -> Verdict {
    let (mut looker, mut other, _) = travel::pair(stage)?;
    let (tiles, answer) = looker.look()?;
    let answer = answer.after("Look, with another drone on the same tile");
    answer.require(tiles[0].players >= 2, "player twice in tile 0")?;
    other.act("Forward")?;
    let (tiles, answer) = looker.look()?;
    let is_seen = tiles.get(2).is_some_and(|tile| tile.players > 0);
    let seen =
        answer.after("Look, with another drone just ahead").require(is_seen, "player in tile 2");
    stage.cast.keep(other);
    stage.cast.keep(looker);
    seen
}

/// The subject echoes a broadcast to its sender and the reference does not, so either will do.
fn hear(sender: &mut Drone, listener: &mut Drone, word: &str) -> Outcome<Answer> {
    let command = format!("Broadcast {word}");
    listener.notices.clear();
    sender.act(&command)?;
    let heard = listener.notice(|notice| notice.contains(word))?;
    heard.map(|heard| heard.after(&command)).ok_or_else(|| {
        let last = listener.notices.last().map_or("no message", |notice| &notice.text);
        fault(&command, format!("message K, {word} for another drone"), last)
    })
}

fn text(stage: &mut Stage) -> Verdict {
    const WORD: &str = "Hello,1:2";
    let (mut sender, mut listener) = (stage.drone()?, stage.drone()?);
    let heard = hear(&mut sender, &mut listener, WORD)?;
    stage.cast.keep(sender);
    stage.cast.keep(listener);
    let fits = (0..=8).any(|bearing| heard.text == format!("message {bearing}, {WORD}"));
    heard.require(fits, format!("message K, {WORD} with K from 0 to 8"))
}

fn long_text() -> String {
    "0123456789".repeat(LONG_TEXT_BYTES / 10)
}

/// Tells of a long text by its length, as the line itself is too long to show.
fn require_whole(line: &Answer, heard: &str) -> Verdict {
    let received = format!("a text of {} bytes in {}", heard.len(), line.word(0));
    if heard == long_text() {
        return Ok(received);
    }
    let sent = format!("Broadcast, with a word of {LONG_TEXT_BYTES} bytes");
    Err(fault(
        &sent,
        format!("all {LONG_TEXT_BYTES} bytes"),
        format!("{received}: {}", line.written),
    ))
}

fn long(stage: &mut Stage) -> Verdict {
    let (mut sender, mut listener) = (stage.drone()?, stage.drone()?);
    sender.act(&format!("Broadcast {}", long_text()))?;
    let heard = listener.notice(|notice| notice.contains(&long_text()[..10]))?;
    let heard = heard.ok_or_else(|| fault("a long Broadcast", "message K, text", "no message"))?;
    require_whole(&heard, heard.word(2))
}

fn long_pbc(stage: &mut Stage) -> Verdict {
    let mut drone = stage.drone()?;
    let line = announced(stage, &mut drone, &format!("Broadcast {}", long_text()), "pbc", "..")?;
    require_whole(&line, line.word(2))
}

fn require_bearing(stage: &mut Stage, sender: &mut Drone, listener: &mut Drone, k: i64) -> Verdict {
    let (from, to) = (facts::pose(stage, sender)?.place, facts::pose(stage, listener)?);
    let heard = hear(sender, listener, "where")?;
    let heard = heard.after(format!("Broadcast where from {from:?}, to a listener at {to}"));
    heard.must_be(&format!("message {k}, where"))
}

fn direction(stage: &mut Stage) -> Verdict {
    let (mut listener, mut sender, mut pose) = travel::pair(stage)?;
    // Away from the edges, which have a check of their own.
    let world = stage.world()?;
    pose.place = (pose.place.0.clamp(1, world.width - 2), pose.place.1.clamp(1, world.height - 2));
    travel::send_to(stage, &mut listener, pose)?;
    travel::send_to(stage, &mut sender, pose)?;
    require_bearing(stage, &mut sender, &mut listener, 0)?;
    // The sender stands ahead, and then ahead and to the left, while the listener turns round.
    for first in [1, 2] {
        sender.act("Forward")?;
        for turns in 0..4 {
            require_bearing(stage, &mut sender, &mut listener, first + 2 * turns)?;
            listener.act("Right")?;
        }
        sender.act("Left")?;
    }
    stage.cast.keep(sender);
    stage.cast.keep(listener);
    Ok("K from 0 to 8".into())
}

fn wrap(stage: &mut Stage) -> Verdict {
    for axis in [Facing::NORTH, Facing::EAST] {
        let (mut listener, mut sender, pose) = travel::pair(stage)?;
        let brink = nearest_brink(stage.world()?, pose, axis)?;
        travel::send_to(stage, &mut listener, brink)?;
        travel::send_to(stage, &mut sender, brink)?;
        sender.act("Forward")?;
        require_bearing(stage, &mut sender, &mut listener, 1)?;
        stage.cast.keep(sender);
        stage.cast.keep(listener);
    }
    Ok("across both axes".into())
}
