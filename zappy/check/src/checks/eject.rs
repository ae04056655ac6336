//! Pushing players and breaking eggs.

use super::Check;
use super::senses::pair_with_room;
use crate::drone::Drone;
use crate::stage::Stage;
use crate::verdict::{Outcome, Verdict, fault};
use crate::world::{Facing, Pose};

pub const CHECKS: &[Check] = &[
    Check::new("eject.push", push, "Eject moves the others one tile the way that the pusher faces")
        .needs(&["move.forward"]),
    Check::new("eject.direction", direction, "In eject: K, K points back to the tile just left")
        .needs(&["eject.push"]),
];

/// A pusher and its victim, alone and in the same pose, where no egg is known to lie.
pub fn duel(stage: &mut Stage) -> Outcome<(Drone, Drone, Pose)> {
    let (mut pusher, mut victim, _) = pair_with_room(stage)?;
    stage.dismiss_idle();
    let pose = regroup(stage, &mut pusher, &mut victim)?;
    Ok((pusher, victim, pose))
}

fn regroup(stage: &mut Stage, pusher: &mut Drone, victim: &mut Drone) -> Outcome<Pose> {
    stage.leave_nests(pusher)?;
    let pose = stage.pose(pusher)?;
    stage.send_to(victim, pose)?;
    Ok(pose)
}

fn push(stage: &mut Stage) -> Verdict {
    let (mut pusher, mut victim, pose) = duel(stage)?;
    victim.act("Right")?;
    let before = stage.pose(&victim)?;
    let sent = format!("Eject at {pose}, with another drone at {before}");
    pusher.ask("Eject")?.after(&sent).must_be("ok")?;
    let landing = Pose { place: stage.world()?.beyond(pose, 1, 0), ..before };
    let tell = |pusher, victim| format!("the pusher at {pusher}, and the other at {victim}");
    let (expected, found) = (tell(pose, landing), tell(stage.pose(&pusher)?, stage.pose(&victim)?));
    victim.ask("Inventory")?;
    stage.keep(victim);
    stage.keep(pusher);
    if found == expected { Ok(found) } else { Err(fault(&sent, expected, found)) }
}

fn direction(stage: &mut Stage) -> Verdict {
    let (mut pusher, mut victim, pose) = duel(stage)?;
    for facing in Facing::ALL {
        let before = Pose { facing, ..pose };
        stage.send_to(&mut victim, before)?;
        pusher.act("Eject")?;
        let sent = format!("Eject at {pose}, with another drone at {before}");
        let expected = format!("eject: {}", facing.bearing(pose.facing.turned(2)));
        match victim.notice(|notice| notice.starts_with("eject"))? {
            Some(notice) => notice.after(sent).must_be(&expected)?,
            None => return Err(fault(&sent, expected, "no eject line")),
        };
    }
    stage.keep(victim);
    stage.keep(pusher);
    Ok("K of 1, 3, 5 and 7".into())
}
