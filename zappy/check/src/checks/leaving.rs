//! Clients that are killed. Everywhere else ours leave gently, or not at all.

use super::Check;
use crate::drone::Drone;
use crate::journal::Purpose;
use crate::link::{Link, Parting};
use crate::stage::Stage;
use crate::verdict::Verdict;

pub const CHECKS: &[Check] = &[
    Check::new("leave.drone", drone, "The game goes on when a drone is killed during a command")
        .needs(&["command.moves"]),
    Check::new("leave.viewer", viewer, "The game goes on when a viewer is killed")
        .needs(&["command.moves", "viewer.late"]),
    Check::new("leave.early", early, "The game goes on when a client leaves before naming a team")
        .needs(&["command.moves"]),
];

/// The witness's turns give the server time to trip, and something to tell its viewers.
fn survives(stage: &mut Stage, mut witness: Drone, mut link: Link) -> Verdict {
    const TURNS: usize = 4;
    link.parting = Parting::Abrupt;
    drop(link);
    for _ in 0..TURNS {
        let answer = witness.ask_as("Right", Purpose::Probe)?;
        answer.after("Right, from a drone that stays").must_be("ok")?;
    }
    stage.cast.keep(witness);
    Ok("another drone went on playing".into())
}

fn drone(stage: &mut Stage) -> Verdict {
    let (mut witness, mut victim) = (stage.drone()?, stage.drone()?);
    victim.link.send("Forward");
    // The command has begun by the time that the witness is answered.
    witness.ask_as("Inventory", Purpose::Probe)?;
    survives(stage, witness, victim.link)
}

fn viewer(stage: &mut Stage) -> Verdict {
    stage.viewer()?;
    let (witness, (viewer, _)) = (stage.drone()?, stage.new_viewer(Purpose::Test)?);
    survives(stage, witness, viewer.link)
}

fn early(stage: &mut Stage) -> Verdict {
    let (witness, link) = (stage.drone()?, stage.connect("client")?);
    survives(stage, witness, link)
}
