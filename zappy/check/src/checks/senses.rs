//! What drones see and hear.

use super::Check;
use super::moves::nearest_brink;
use crate::drone::Drone;
use crate::stage::Stage;
use crate::verdict::{Answer, Outcome, Verdict, fault, skip};
use crate::world::{Facing, Pose, describe};

pub const CHECKS: &[Check] = &[
    Check::new(
        "look.geometry",
        geometry,
        "Look lists each row from the player's left to its right",
    )
    .needs(&["look.layout", "move.forward", "request.bct"]),
    Check::new("look.players", players, "Look shows other players where they stand")
        .needs(&["look.geometry"]),
    Check::new("sound.text", text, "Broadcast gets ok, and other players get message K, text")
        .needs(&["command.inventory"]),
    Check::new(
        "sound.direction",
        direction,
        "K is 0 on the same tile, 1 ahead, then anticlockwise",
    )
    .needs(&["sound.text", "move.forward"]),
    Check::new("sound.wrap", wrap, "Sound takes the shortest way, also across the map's edge")
        .needs(&["sound.direction", "move.wrap"]),
];

/// Holds a `Look` against the viewer's tiles, from before and after it since a refill may come.
pub fn compare_look(stage: &mut Stage, drone: &mut Drone, level: i64) -> Verdict {
    let (world, pose) = (stage.world()?, stage.pose(drone)?);
    let rows = (0..=level).flat_map(|ahead| (-ahead..=ahead).map(move |right| (ahead, right)));
    let places: Vec<_> = rows.map(|(ahead, right)| world.beyond(pose, ahead, right)).collect();
    let mut survey = || -> Outcome<Vec<_>> {
        places.iter().map(|place| Ok(stage.viewer()?.tile(*place)?.0)).collect()
    };
    let (before, (tiles, answer), after) = (survey()?, drone.look()?, survey()?);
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
    stage.keep(drone);
    Ok(seen)
}

/// Two drones in the same pose, on a map where each neighbouring tile lies one way only.
pub fn pair_with_room(stage: &mut Stage) -> Outcome<(Drone, Drone, Pose)> {
    let world = stage.world()?;
    if world.width.min(world.height) < 3 {
        return skip("the map is too small to tell directions apart; use one of 3x3 or more");
    }
    stage.pair()
}

fn players(stage: &mut Stage) -> Verdict {
    let (mut looker, mut other, _) = pair_with_room(stage)?;
    let (tiles, answer) = looker.look()?;
    let answer = answer.after("Look, with another drone on the same tile");
    answer.require(tiles[0].players >= 2, "player twice in tile 0")?;
    other.act("Forward")?;
    let (tiles, answer) = looker.look()?;
    let is_seen = tiles.get(2).is_some_and(|tile| tile.players > 0);
    let seen =
        answer.after("Look, with another drone just ahead").require(is_seen, "player in tile 2");
    stage.keep(other);
    stage.keep(looker);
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
    stage.keep(sender);
    stage.keep(listener);
    let fits = (0..=8).any(|bearing| heard.text == format!("message {bearing}, {WORD}"));
    heard.require(fits, format!("message K, {WORD} with K from 0 to 8"))
}

fn require_bearing(stage: &mut Stage, sender: &mut Drone, listener: &mut Drone, k: i64) -> Verdict {
    let (from, to) = (stage.pose(sender)?.place, stage.pose(listener)?);
    let heard = hear(sender, listener, "where")?;
    let heard = heard.after(format!("Broadcast where from {from:?}, to a listener at {to}"));
    heard.must_be(&format!("message {k}, where"))
}

fn direction(stage: &mut Stage) -> Verdict {
    let (mut listener, mut sender, mut pose) = pair_with_room(stage)?;
    // Away from the edges, which have a check of their own.
    let world = stage.world()?;
    pose.place = (pose.place.0.clamp(1, world.width - 2), pose.place.1.clamp(1, world.height - 2));
    stage.send_to(&mut listener, pose)?;
    stage.send_to(&mut sender, pose)?;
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
    stage.keep(sender);
    stage.keep(listener);
    Ok("K from 0 to 8".into())
}

fn wrap(stage: &mut Stage) -> Verdict {
    for axis in [Facing::NORTH, Facing::EAST] {
        let (mut listener, mut sender, pose) = pair_with_room(stage)?;
        let brink = nearest_brink(stage.world()?, pose, axis)?;
        stage.send_to(&mut listener, brink)?;
        stage.send_to(&mut sender, brink)?;
        sender.act("Forward")?;
        require_bearing(stage, &mut sender, &mut listener, 1)?;
        stage.keep(sender);
        stage.keep(listener);
    }
    Ok("across both axes".into())
}
