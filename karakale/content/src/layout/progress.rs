//! Checks that a level can be finished, and that all in it can be reached, by [playing](Visit) it.

use tilecast_core::IVec2;

use super::course::{Course, Fittings, why_it_must_die};
use super::dead_ends::DeadEnds;
use super::draft::{Draft, PickupDraft, Spot};
use super::drawing::Drawing;
use super::reach::Approach;
use super::signals::{approach_to, check_pairs};
use super::visit::{Deed, Visit};
use crate::problem::quoted;
use crate::{Config, DoorPlan, Goal, Key, PlayMode, Presence, Severity};

pub fn check<'a>(grid: &Drawing<'a>, draft: &Draft<'a>, config: &Config, fittings: Fittings) {
    check_objectives(draft, fittings.exit);
    if draft.starts.is_empty() {
        return;
    }
    let course = Course::new(fittings, draft, config, None);
    if !draft.is_partial {
        check_pairs(grid, draft, fittings.doors, &course.causes);
    }
    let fresh = course.begin(grid, fittings, draft, config);
    let full = fresh.given([]);
    check_pushed_walls(&fresh, &full);
    let spawns = draft.starts.iter().chain(&draft.spawns);
    let spawns: Vec<_> = spawns.map(|&(spot, _)| Approach::Touch(course.foot(spot))).collect();
    DeadEnds::check(grid, &fresh, &full, &spawns);
    check_each_game(&full, grid, fittings, draft, config);
    let visit = check_gates(full, grid, draft);
    let visit = check_keys(visit, grid, draft.is_partial);
    check_reach(&visit, grid, draft, config, fittings.exit);
}

/// Plays again with only what is placed on each difficulty, alone and in co-op. Games that place
/// the same keys, senders and obstacles are played once.
fn check_each_game(
    full: &Visit,
    grid: &Drawing,
    fittings: Fittings,
    draft: &Draft,
    config: &Config,
) {
    let enemies = draft.enemies.iter().map(|(_, enemy)| enemy.presence);
    let keys = draft.pickups.iter().filter(|(_, it)| config.pickups[it.kind].key.is_some());
    let props = draft.props.iter().map(|(_, prop)| prop.presence);
    let all = enemies.chain(keys.map(|(_, key)| key.presence)).chain(props);
    let varying: Vec<_> = all.filter(|presence| *presence != Presence::ALWAYS).collect();
    let mut played = vec![Vec::new()];
    for (mode, company) in [(PlayMode::Single, "alone"), (PlayMode::Coop, "in co-op")] {
        for (name, difficulty) in config.difficulties.names() {
            let placed: Vec<_> = varying.iter().map(|it| it.includes(difficulty, mode)).collect();
            if played.contains(&placed) {
                continue;
            }
            played.push(placed);
            let course = Course::new(fittings, draft, config, Some((difficulty, mode)));
            let visit = course.begin(grid, fittings, draft, config).given([]);
            if let Some(lost) = visit.loses(full) {
                let message =
                    format!("on {}, {company}, a player cannot get to {lost}", quoted(name));
                let help = "look at the `difficulty` and `mode` of keys, of what sends signals, and of props";
                return draft.place.error_with(message, help);
            }
        }
    }
}

fn check_objectives(draft: &Draft, exit: Option<IVec2>) {
    if draft.is_partial {
        return;
    }
    let has_target = draft.enemies.iter().any(|(_, enemy)| enemy.target);
    for (place, objective) in &draft.objectives {
        if objective.goal == Goal::KillTargets && !has_target {
            place.error_with("no enemy is a target", "give one \"target\": true");
        }
    }
    if exit.is_none() && draft.enemies.is_empty() && draft.spawns.is_empty() {
        draft.place.warning("the level has no exit to reach and no enemies to beat");
    }
}

/// Reports each gate that would stay shut even with every key, and opens it.
fn check_gates<'a>(mut visit: Visit<'a>, grid: &Drawing, draft: &Draft) -> Visit<'a> {
    let gates = visit
        .course
        .doors
        .iter()
        .filter_map(|door| Some((door, door.gate.filter(|gate| !gate.starts_open)?.awaits)));
    loop {
        if gates.clone().all(|(_, signal)| visit.has_sent(signal)) {
            return visit;
        }
        let with_keys = visit.given(Key::ALL);
        let is_in_the_way = |(door, signal): &(&DoorPlan, _)| {
            let sides = [door.passage, -door.passage];
            !with_keys.has_sent(*signal)
                && sides.iter().any(|side| with_keys.reach.allows(Approach::face(door.cell, *side)))
        };
        let Some((door, signal)) = gates.clone().find(is_in_the_way) else { return visit };
        let name = quoted(draft.signals.name(signal));
        let message = format!("this gate never opens: what sends {name} is out of reach");
        grid.place(door.cell).error(message);
        visit.perform(Deed::Send(signal));
        visit.explore();
    }
}

/// Reports each lock that cannot be opened, and then opens it, so that what lies behind it is not
/// blamed as well.
fn check_keys<'a>(mut visit: Visit<'a>, grid: &Drawing, is_partial: bool) -> Visit<'a> {
    let doors = visit.course.doors;
    let door = |key| doors.iter().find(|door| door.lock == Some(key));
    let stuck = |visit: &Visit| -> Vec<Key> {
        Key::ALL.into_iter().filter(|&key| !visit.has(key) && door(key).is_some()).collect()
    };
    if stuck(&visit).is_empty() {
        return visit;
    }

    let all_open = visit.given(Key::ALL);
    for key in stuck(&visit).into_iter().filter(|&key| all_open.reaches(key).is_none()) {
        let name = format!("{} key", key.name());
        if let Some((spot, _)) = visit.course.keys.iter().find(|&&(_, own)| own == key) {
            spot.place
                .error_with(format!("{} is out of reach", spot.describe(&name)), "a door needs it");
        } else if let Some(door) = door(key).filter(|_| !is_partial) {
            let message = format!("this door needs the {name}, and the level has none");
            grid.place(door.cell).error(message);
        }
        visit = visit.given([key]);
    }

    while let [first, ..] = stuck(&visit)[..] {
        let is_behind_own = |&key: &Key| {
            let others = Key::ALL.into_iter().filter(|other| *other != key);
            visit.given(others).reaches(key).is_none()
        };
        let own = stuck(&visit).into_iter().find(is_behind_own);
        let (key, fault) = match own {
            Some(key) => (key, "is behind its own door"),
            None => (first, "and the other key are behind each other's doors"),
        };
        if let Some(spot) = all_open.reaches(key) {
            spot.place.error(format!("{} {fault}", spot.describe(&format!("{} key", key.name()))));
        }
        visit = visit.given([key]);
    }
    visit
}

/// A `full` visit pushes a wall only when there is nowhere else to go. This tries each wall that
/// could be in the way as a hasty player would: at the first chance.
fn check_pushed_walls<'a>(fresh: &Visit<'a>, full: &Visit<'a>) {
    for &secret @ (spot, way) in &full.pushed_into_use {
        let mut hasty = fresh.clone();
        hasty.explore_until(|visit| visit.can_push(secret));
        hasty.perform(Deed::Push(secret));
        hasty.reach.start_at(hasty.middle_of(spot.cell() - way));
        hasty.explore();
        let Some(lost) = hasty.loses(full) else { continue };
        let message = format!("{} can shut a player off from {lost}", spot.describe("secret"));
        spot.place.report(Severity::Warning, &message, || {
            Some("leave a way round the cell where it comes to rest".to_owned())
        });
    }
}

fn check_reach(visit: &Visit, grid: &Drawing, draft: &Draft, config: &Config, exit: Option<IVec2>) {
    let reach = &visit.reach;
    let report = |spot: Spot, name: &str, why_needed: Option<&str>| {
        let severity = if why_needed.is_some() { Severity::Error } else { Severity::Warning };
        let message = format!("{} is out of reach", spot.describe(name));
        spot.place.report(severity, &message, || why_needed.map(str::to_owned));
    };

    if let Some(exit) = exit.filter(|&exit| !visit.reaches_exit(exit)) {
        let help = "walls, ledges or solid props block every way to it from the start";
        grid.place(exit).error_with("the exit is out of reach", help);
    }
    let can_fight = |spot: Spot| reach.allows(Approach::Fight(visit.course.foot(spot)));
    for &(spot, enemy) in draft.enemies.iter().filter(|(spot, _)| !can_fight(*spot)) {
        report(spot, config.enemies.name(enemy.kind), why_it_must_die(enemy, draft, exit));
    }
    for &(spot, PickupDraft { kind, .. }) in
        draft.pickups.iter().filter(|(spot, _)| !visit.touches(*spot))
    {
        let is_reported = config.pickups[kind].key.is_some_and(|key| {
            visit.reaches(key).is_none()
                && visit.course.doors.iter().any(|door| door.lock == Some(key))
        });
        if !is_reported {
            report(spot, config.pickups.name(kind), None);
        }
    }
    for &(spot, _) in draft.spawns.iter().filter(|(spot, _)| !visit.touches(*spot)) {
        report(spot, "spawn", None);
    }
    for (spot, _) in draft.switches.iter().filter(|(_, it)| !reach.allows(approach_to(it))) {
        report(*spot, "switch", None);
    }
    for (spot, _) in draft.secret_exits.iter().filter(|(spot, _)| !visit.reaches_exit(spot.cell()))
    {
        report(*spot, "secret exit", None);
    }
    for &(spot, _) in &visit.unpushed {
        report(spot, "secret", None);
    }
    for (spot, _) in draft
        .notes
        .iter()
        .filter(|(spot, note)| !reach.allows(Approach::face(spot.cell(), note.normal)))
    {
        report(*spot, "note", None);
    }
}
