//! Running checks so that one fault gives one failure, and chance gives none.

use std::collections::HashMap;
use std::time::Instant;

use crate::checks::{ALIVE, Check, Pace};
use crate::report::Finding;
use crate::stage::cast::NO_SLOT;
use crate::stage::health::{self, Loss};
use crate::stage::{Stage, USUAL_FREQUENCY};
use crate::verdict::{Fault, Harm, Stop, Verdict, skip};

const TRIES: usize = 3;

/// A failure that later checks may trip over.
#[derive(Clone, Copy)]
struct Obstacle {
    check: &'static str,
    harm: Harm,
}

pub struct Runner {
    pub stage: Stage,
    /// By the check that failed, or that could not be judged because of that failure.
    obstacles: HashMap<&'static str, Obstacle>,
    /// By the word that kills the server, the check that has reported it.
    fatal_words: HashMap<String, &'static str>,
    /// Crashes that no check has reported.
    losses: Vec<Loss>,
    /// Why nothing more can be run.
    pub ending: Option<String>,
    has_met_server: bool,
}

impl Runner {
    pub fn new(stage: Stage) -> Self {
        let (obstacles, fatal_words, losses) = Default::default();
        Self { stage, obstacles, fatal_words, losses, ending: None, has_met_server: false }
    }

    pub fn run(&mut self, check: &'static Check) -> Finding {
        let began = Instant::now();
        self.stage.shared.journal.remark(check.name);
        let obstacles = check.needs.iter().filter_map(|need| self.obstacles.get(need));
        let obstacle = obstacles.max_by_key(|obstacle| obstacle.harm).copied();
        let verdict = match (obstacle, &self.ending) {
            (Some(Obstacle { check, harm: Harm::Blocking }), _) => {
                skip(format!("needs {check} to pass"))
            }
            _ if check.name == ALIVE => self.report_losses(),
            _ if check.pace == Pace::Passive => (check.run)(&mut self.stage),
            (_, Some(ending)) => skip(ending),
            _ => self.try_check(check, obstacle.is_some()),
        };
        let verdict = match (verdict, obstacle) {
            (Err(Stop::Fault(fault)), Some(Obstacle { check, .. })) => skip(format!(
                "needs {check} to pass; meanwhile it expected {}, and received {}",
                fault.expected, fault.received
            )),
            (verdict @ (Ok(_) | Err(Stop::Fault(_))), _) => {
                with_flaw(verdict, self.stage.shared.flaws.report(check.owns))
            }
            (skipped, _) => skipped,
        };
        let left_behind = match &verdict {
            Ok(_) | Err(Stop::Fault(Fault { harm: Harm::Minor, .. })) => None,
            Err(Stop::Fault(fault)) => Some(Obstacle { check: check.name, harm: fault.harm }),
            Err(_) => obstacle,
        };
        self.obstacles.extend(left_behind.map(|obstacle| (check.name, obstacle)));
        Finding::new(check, verdict, began.elapsed())
    }

    /// A fault counts when it comes twice, the second time with new drones and at the usual
    /// frequency. A crash counts at once if the check cannot be run again.
    fn try_check(&mut self, check: &'static Check, is_doubtful: bool) -> Verdict {
        let (mut first_fault, mut crashes, mut spoiler) = (None, 0, String::new());
        for attempt in 0..TRIES {
            self.stage.pace(match (check.pace, attempt) {
                (Pace::Timed, 0) => USUAL_FREQUENCY,
                (Pace::Timed, _) => USUAL_FREQUENCY / 2,
                _ if first_fault.is_some() => USUAL_FREQUENCY,
                _ => [i64::MAX, 250, USUAL_FREQUENCY][attempt],
            });
            let verdict = self.stage.clock.afford(0).and_then(|()| (check.run)(&mut self.stage));
            if let Some(loss) = self.recover(check, &verdict) {
                let is_own = !loss.suspect.is_chore;
                crashes += usize::from(is_own);
                if is_own && (crashes == 2 || self.ending.is_some()) {
                    return self.report_crash(check, loss);
                }
                spoiler = format!("the server {} meanwhile; see {ALIVE}", loss.verb);
                self.losses.push(loss);
                if self.ending.is_some() || verdict.is_ok() && !is_own {
                    return verdict.or_else(|_| skip(spoiler));
                }
                continue;
            }
            match verdict {
                Ok(seen) => return Ok(seen),
                Err(Stop::Fault(fault)) => {
                    if first_fault.is_some() || is_doubtful || check.pace == Pace::Once {
                        return Err(Stop::Fault(fault));
                    }
                    first_fault = Some(fault);
                }
                Err(Stop::Spoilt(reason)) => spoiler = reason,
                Err(Stop::Skip(reason)) if reason == NO_SLOT && self.stage.server.is_ours() => {
                    self.revive(format!("the server did not start again at {}", check.name));
                    spoiler = reason;
                }
                Err(Stop::Skip(reason)) => {
                    let unrepeated = first_fault.filter(|_| self.stage.clock.afford(0).is_ok());
                    return Err(unrepeated.map_or(Stop::Skip(reason), Stop::Fault));
                }
            }
        }
        match first_fault {
            Some(Fault { expected, received, .. }) => {
                skip(format!("{spoiler}; one try expected {expected}, and received {received}"))
            }
            None => skip(spoiler),
        }
    }

    /// Tidies up after a try, and tells of a loss of the server.
    fn recover(&mut self, check: &Check, verdict: &Verdict) -> Option<Loss> {
        self.has_met_server |= verdict.is_ok();
        if self.stage.is_won {
            self.revive(format!("the server did not start again after {}", check.name));
            return None;
        }
        let is_blocked = matches!(verdict, Err(Stop::Fault(Fault { harm: Harm::Blocking, .. })));
        if matches!(verdict, Err(Stop::Fault(_) | Stop::Spoilt(_))) || self.stage.known.shifts_ids {
            self.stage.cast.dismiss_bystanders();
        }
        let loss = self.has_met_server.then(|| health::examine(&mut self.stage, is_blocked))??;
        self.stage.shared.journal.remark(&loss.fault.received);
        if loss.suspect.word == "Fork" {
            self.stage.known.forks = Some(false);
        }
        let advice = if self.stage.server.is_ours() { "" } else { "; --run would restart it" };
        let ending = format!("the server {} at {}{advice}", loss.verb, check.name);
        if self.stage.server.is_ours() || loss.verb == "died" {
            self.revive(ending);
        } else {
            self.ending = Some(ending);
        }
        Some(loss)
    }

    fn revive(&mut self, failure: String) {
        if !health::revive(&mut self.stage) {
            self.ending = Some(failure);
        }
    }

    fn report_crash(&mut self, check: &'static Check, loss: Loss) -> Verdict {
        let word = loss.suspect.word;
        match self.fatal_words.get(&word) {
            Some(first) => skip(format!("the server {} after {word}, as in {first}", loss.verb)),
            None => {
                self.fatal_words.insert(word, check.name);
                Err(Stop::Fault(loss.fault))
            }
        }
    }

    fn report_losses(&mut self) -> Verdict {
        self.losses.retain(|loss| !self.fatal_words.contains_key(&loss.suspect.word));
        match (self.losses.first(), self.fatal_words.values().min()) {
            (None, None) => Ok("it never died or froze".into()),
            (None, Some(check)) => Ok(format!("no crash but those of other checks, as {check}")),
            (Some(first), _) => {
                let mut fault = first.fault.clone();
                let others = self.losses[1..].iter().take(TRIES).map(|Loss { fault, .. }| {
                    ("again", format!("{}, after {}", fault.received, fault.sent))
                });
                fault.notes.extend(others);
                Err(Stop::Fault(fault))
            }
        }
    }
}

/// A flaw fails a check that would pass, and is added to the report of one that fails anyway.
fn with_flaw(verdict: Verdict, flaw: Option<Fault>) -> Verdict {
    match (verdict, flaw) {
        (Ok(_), Some(flaw)) => Err(Stop::Fault(flaw)),
        (Err(Stop::Fault(fault)), Some(flaw)) if flaw.received != fault.received => {
            Err(Stop::Fault(fault.and(flaw)))
        }
        (verdict, _) => verdict,
    }
}
