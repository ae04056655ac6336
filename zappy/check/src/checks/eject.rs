//! Pushing players and breaking eggs.

use super::Check;
use crate::drone::Drone;
use crate::stage::{Stage, facts, travel};
use crate::verdict::{Outcome, Stop, Verdict, fault};
use crate::world::{Facing, Pose};

pub const CHECKS: &[Check] = &[
    Check::new("eject.push", push, "Eject moves the others one tile the way that the pusher faces")
        .needs(&["move.forward"]),
    Check::new("eject.direction", direction, "In eject: K, K points back to the tile just left")
        .needs(&["eject.push"])
        .owns(&["eject"]),
];

/// A pusher and its victim, alone and in the same pose, where no egg is known to lie.
pub fn duel(stage: &mut Stage) -> Outcome<(Drone, Drone, Pose)> {
    let (mut pusher, mut victim, _) = travel::pair(stage)?;
    stage.cast.dismiss_bystanders();
    travel::leave_nests(stage, &mut pusher)?;
    let pose = facts::pose(stage, &pusher)?;
    travel::send_to(stage, &mut victim, pose)?;
    Ok((pusher, victim, pose))
}

fn push(stage: &mut Stage) -> Verdict {
    let (mut pusher, mut victim, pose) = duel(stage)?;
    victim.act("Right")?;
    let before = facts::pose(stage, &victim)?;
    let sent = format!("Eject at {pose}, with another drone at {before}");
    let answer = pusher.ask("Eject")?.after(&sent);
    stage.restock(&mut pusher);
    announce(&mut victim)?;
    let landing = Pose { place: stage.world()?.beyond(pose, 1, 0), ..before };
    let tell = |pusher, victim| format!("the pusher at {pusher}, and the other at {victim}");
    let (expected, found) =
        (tell(pose, landing), tell(facts::pose(stage, &pusher)?, facts::pose(stage, &victim)?));
    stage.cast.keep(victim);
    stage.cast.keep(pusher);
    if found != expected {
        return Err(fault(&sent, expected, found));
    }
    answer.must_be("ok").map(|_| found).map_err(Stop::minor)
}

/// Turns and turns back, so that viewers learn its place even if a push is not announced.
fn announce(victim: &mut Drone) -> Outcome<()> {
    victim.act("Right").and_then(|()| victim.act("Left"))
}

fn direction(stage: &mut Stage) -> Verdict {
    let (mut pusher, mut victim, pose) = duel(stage)?;
    for facing in Facing::ALL {
        let before = Pose { facing, ..pose };
        travel::send_to(stage, &mut victim, before)?;
        pusher.ask("Eject")?;
        announce(&mut victim)?;
        let sent = format!("Eject at {pose}, with another drone at {before}");
        let expected = format!("eject: {}", facing.bearing(pose.facing.turned(2)));
        match victim.notice(|notice| notice.starts_with("eject"))? {
            Some(notice) => notice.after(sent).must_be(&expected)?,
            None => return Err(fault(&sent, expected, "no eject line")),
        };
    }
    stage.cast.keep(victim);
    stage.cast.keep(pusher);
    Ok("K of 1, 3, 5 and 7".into())
}
