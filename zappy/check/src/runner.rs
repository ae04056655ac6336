//! Running checks so that one fault gives one failure, and chance gives none.

use crate::checks::Check;
use crate::report::{Finding, Grade};
use crate::stage::Stage;
use crate::verdict::{Stop, Verdict};

/// A check is tried again more slowly, which leaves a busy machine more room.
const FREQUENCIES: [i64; 3] = [500, 250, 100];
const TIMED_FREQUENCIES: [i64; 3] = [100, 100, 50];

pub fn run(stage: &mut Stage, checks: &[&Check], mut show: impl FnMut(&Finding)) -> Vec<Finding> {
    let mut findings: Vec<Finding> = Vec::new();
    let mut lost_at = None;
    for check in checks {
        let verdict = if let Some(name) = lost_at {
            Err(Stop::Skip(format!("the server stopped answering at {name}")))
        } else if let Some(reason) = unmet_need(check, &findings) {
            Err(Stop::Skip(reason))
        } else {
            let (verdict, is_alive) = try_check(stage, check);
            lost_at = (!is_alive).then_some(check.name);
            verdict
        };
        let finding = Finding::new(check, verdict);
        show(&finding);
        findings.push(finding);
    }
    findings
}

fn unmet_need(check: &Check, findings: &[Finding]) -> Option<String> {
    let mut needed = findings.iter().filter(|finding| check.needs.contains(&finding.name));
    let unmet = needed.find(|finding| finding.result != Grade::Pass)?;
    Some(unmet.reason.clone().unwrap_or_else(|| format!("needs {} to pass", unmet.name)))
}

/// A fault counts when it comes twice, or when the server does not survive it. Also says whether
/// the server is still there.
fn try_check(stage: &mut Stage, check: &Check) -> (Verdict, bool) {
    let (mut first_fault, mut last_spoiler) = (None, String::new());
    for frequency in if check.is_timed { TIMED_FREQUENCIES } else { FREQUENCIES } {
        stage.pace(frequency);
        match stage.clock.afford(0).and_then(|()| (check.run)(stage)) {
            Ok(seen) => return (Ok(seen), true),
            Err(Stop::Fault(fault)) => {
                let is_alive = !fault.is_silence || stage.is_alive();
                if !is_alive || first_fault.is_some() {
                    return (Err(Stop::Fault(fault)), is_alive);
                }
                first_fault = Some(fault);
            }
            Err(Stop::Spoilt(reason)) => last_spoiler = reason,
            Err(Stop::Skip(reason)) => {
                let unrepeated = first_fault.filter(|_| stage.clock.afford(0).is_ok());
                return (Err(unrepeated.map_or(Stop::Skip(reason), Stop::Fault)), true);
            }
        }
    }
    (Err(Stop::Skip(last_spoiler)), true)
}
