//! Judging what the other checks have met along the way.

use super::{Check, Pace};
use crate::form::{TO_DRONES, TO_VIEWERS};
use crate::stage::Stage;
use crate::verdict::{Verdict, skip};

/// The runner judges this one, since it sees the crashes.
pub const ALIVE: &str = "server.alive";

pub const CHECKS: &[Check] = &[
    Check::new("event.smg", smg, "The server's own messages come as smg").pace(Pace::Passive),
    Check::new("form.drone", drone, "Every other line to a drone has the right layout")
        .owns(&[TO_DRONES])
        .pace(Pace::Passive),
    Check::new("form.viewer", viewer, "Every other line to a viewer has the right layout")
        .owns(&[TO_VIEWERS])
        .pace(Pace::Passive),
    Check::new(
        ALIVE,
        |_| skip("not judged"),
        "The server never dies, freezes or ends the game early",
    )
    .needs(&["handshake.welcome"])
    .pace(Pace::Passive),
];

fn smg(stage: &mut Stage) -> Verdict {
    let remark = stage.viewer()?.remark.as_ref().map(|line| line.text.clone());
    remark.map_or_else(|| skip("none came, and no client can cause one"), Ok)
}

fn drone(stage: &mut Stage) -> Verdict {
    if stage.known.drones_answer { Ok("no other flaw".into()) } else { skip("no drone played") }
}

fn viewer(stage: &mut Stage) -> Verdict {
    stage.viewer().map(|_| "no other flaw".into())
}
