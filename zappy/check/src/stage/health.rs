//! Finding out that the server has died or frozen, and going on afterwards.

use std::time::Duration;

use super::Stage;
use super::cast::Cast;
use crate::journal::{Purpose, Suspect};
use crate::verdict::{Fault, Harm, Outcome, Stop};

/// How long a process that has closed its sockets may take to end, writing a core dump.
const TIME_TO_DIE: Duration = Duration::from_secs(3);

/// The server died, froze or ended the game.
#[derive(Clone)]
pub struct Loss {
    /// Such as "died".
    pub verb: &'static str,
    pub suspect: Suspect,
    pub fault: Fault,
}

/// After each try of a check, so that a crash is never blamed on the next one. After a silence
/// it looks harder.
pub fn examine(stage: &mut Stage, was_silent: bool) -> Option<Loss> {
    if stage.welcomed.is_some() {
        return None;
    }
    // The second round trip begins after all that came with the first has been dealt with.
    let is_watched = stage.viewer.as_mut().is_some_and(|viewer| {
        viewer.catch_up().is_ok()
            && (viewer.marker.is_none() || viewer.catch_up().is_ok())
            && !viewer.link.has_ended()
    });
    let journal = stage.shared.journal.clone();
    let (mut suspect, last_sent) = (journal.suspect(), journal.last_sent());
    let victory = stage.viewer.as_ref().and_then(|viewer| viewer.victory.clone());
    let (verb, received) = if let Some(victory) = victory {
        suspect = Suspect { word: "seg".into(), is_chore: true };
        ("ended the game", format!("{}, though no team had won", victory.written))
    } else if is_watched && !was_silent {
        return None;
    } else {
        match probe(stage, is_watched, was_silent) {
            Err(Stop::Fault(fault)) => diagnose(stage, &fault),
            _ => return None,
        }
    };
    let mut notes: Vec<_> = last_sent.iter().map(|line| ("last sent", line.clone())).collect();
    notes.extend(stage.server.last_words().into_iter().map(|line| ("output", line)));
    let sent = last_sent.last().map_or("a connection", String::as_str);
    let fault = Fault::new(sent, "a server that goes on", received);
    Some(Loss { verb, suspect, fault: Fault { harm: Harm::Blocking, notes, ..fault } })
}

/// Whether the server still does what it did before. A viewer that it has dropped, or no longer
/// answers, joins again.
fn probe(stage: &mut Stage, is_watched: bool, was_silent: bool) -> Outcome<()> {
    if !is_watched && stage.viewer.is_some() {
        rejoin(stage)?;
    } else {
        stage.connect("probe")?;
    }
    if was_silent && stage.known.drones_answer {
        stage.newborn()?.ask_as("Right", Purpose::Probe)?;
    }
    Ok(())
}

fn rejoin(stage: &mut Stage) -> Outcome<()> {
    let (mut viewer, _) = stage.new_viewer(Purpose::Probe)?;
    viewer.catch_up()?;
    stage.viewer = Some(viewer);
    Ok(())
}

fn diagnose(stage: &mut Stage, fault: &Fault) -> (&'static str, String) {
    let is_gone = fault.received.contains("closed") || stage.server.connect(TIME_TO_DIE).is_err();
    match stage.server.exit_within(if is_gone { TIME_TO_DIE } else { Duration::ZERO }) {
        Some(status) => ("died", format!("the server died ({status})")),
        None if is_gone => ("died", "the server died: it has closed its connections".into()),
        None => {
            let Fault { sent, received, .. } = fault;
            ("stopped answering", format!("the server stopped answering: {sent} got {received}"))
        }
    }
}

/// Goes on with a new game. Returns whether there is one.
pub fn revive(stage: &mut Stage) -> bool {
    stage.cast = Cast::default();
    stage.is_won = false;
    if let Err(why) = stage.server.revive(&stage.clock) {
        stage.shared.journal.remark(&format!("the server {why}"));
        return false;
    }
    stage.shared.journal.remark(&format!("a new server at {}", stage.server.address()));
    stage.clock.restart();
    (stage.viewer.is_none() || rejoin(stage).is_ok())
        && stage.viewer.as_ref().is_none_or(|viewer| viewer.victory.is_none())
}
