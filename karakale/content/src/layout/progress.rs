//! Checks that a level can be finished, by playing it with no enemies in the way: walk everywhere,
//! take the keys, open their doors, send the signals, push the secrets, and walk again.

use tilecast_core::IVec2;

use super::draft::{Draft, EnemyDraft, Spot};
use super::drawing::{Drawing, Latch, Shape};
use super::fittings::track;
use super::reach::Reach;
use super::signals::{Cause, causes};
use crate::problem::quoted;
use crate::{Config, DoorPlan, Goal, Id, Key, Passage, SIDES, Severity, Signal, centre_of};

const KEYS: [Key; 2] = [Key::Gold, Key::Silver];
const SHUT_GATE: Passage = Passage::Door { is_open: false, lock: None, is_barred: true };
const OPEN_GATE: Passage = Passage::Door { is_open: true, lock: None, is_barred: false };

fn metal(key: Key) -> &'static str {
    ["gold", "silver"][key as usize]
}

/// A secret wall, and the way that it slides.
type Secret<'a> = (Spot<'a>, IVec2);

/// One imagined play of the level, as far as it has got.
#[derive(Clone)]
struct Visit<'a> {
    reach: Reach,
    doors: &'a [DoorPlan],
    /// Where each key lies, or is sure to be dropped.
    keys: &'a [(Spot<'a>, Key)],
    causes: &'a [Cause],
    sent: Vec<Id<Signal>>,
    unpushed: Vec<Secret<'a>>,
    /// The secrets that came to rest where a player had walked.
    pushed_into_use: Vec<Secret<'a>>,
}

impl<'a> Visit<'a> {
    fn has(&self, key: Key) -> bool {
        self.reach.keys().has(key)
    }

    fn unlock(&mut self, key: Key) {
        let mut keys = self.reach.keys();
        keys.add(key);
        let doors = self.doors.iter().filter(|door| door.lock == Some(key));
        self.reach.set_keys(keys, doors.map(|door| door.cell));
    }

    fn send(&mut self, signal: Id<Signal>) {
        self.sent.push(signal);
        let gates =
            self.doors.iter().filter(|door| door.gate.is_some_and(|it| it.awaits == signal));
        gates.for_each(|door| self.reach.set_passage(door.cell, OPEN_GATE));
    }

    fn can_send(&self, cause: &Cause) -> bool {
        !self.sent.contains(&cause.signal)
            && cause.places.iter().all(|place| self.reach.touches(*place))
    }

    fn reaches(&self, key: Key) -> Option<Spot<'_>> {
        let is_reached =
            |&&(spot, own): &&(Spot, Key)| own == key && self.reach.touches(spot.position);
        self.keys.iter().find(is_reached).map(|&(spot, _)| spot)
    }

    fn can_push(&self, (spot, way): Secret) -> bool {
        self.reach.faces(spot.cell(), -way)
    }

    fn push(&mut self, secret @ (spot, way): Secret<'a>) {
        let [start, _, rest] = track(spot, way);
        if self.reach.touches(centre_of(rest)) {
            self.pushed_into_use.push(secret);
        }
        self.unpushed.retain(|(other, _)| other.cell() != start);
        self.reach.set_passage(rest, Passage::Wall);
        self.reach.set_passage(start, Passage::Floor);
    }

    /// Goes on until `is_done`, or there is nothing more to open.
    fn explore_until(&mut self, is_done: impl Fn(&Self) -> bool) {
        loop {
            self.reach.flood();
            let is_new = |&key: &Key| !self.has(key) && self.reaches(key).is_some();
            if is_done(self) {
                return;
            } else if let Some(key) = KEYS.into_iter().find(is_new) {
                self.unlock(key);
            } else if let Some(cause) = self.causes.iter().find(|cause| self.can_send(cause)) {
                self.send(cause.signal);
            } else if let Some(&secret) = self.unpushed.iter().find(|by| self.can_push(**by)) {
                self.push(secret);
            } else {
                return;
            }
        }
    }

    fn explore(&mut self) {
        self.explore_until(|_| false);
    }

    fn reaches_exit(&self, exit: IVec2) -> bool {
        SIDES.iter().any(|&side| self.reach.faces(exit, side))
    }

    /// What could be reached if `keys` were handed over.
    fn given(&self, keys: &[Key]) -> Self {
        let mut visit = self.clone();
        keys.iter().for_each(|&key| visit.unlock(key));
        visit.explore();
        visit
    }
}

/// `passable` are walls that were meant to be secrets, and have been reported.
pub fn check<'a>(
    grid: &Drawing<'a>,
    draft: &Draft<'a>,
    config: &Config,
    doors: &[DoorPlan],
    exit: Option<IVec2>,
    passable: &[IVec2],
) {
    check_objectives(draft, exit);
    let Some(&(start, _)) = draft.starts.first() else { return };

    let cells = grid.map(|cell, tile| match tile.shape {
        Shape::Wall(_) | Shape::Exit(_) if !passable.contains(&cell) => Passage::Wall,
        Shape::Door(Latch::Hand(lock)) => Passage::Door { is_open: false, lock, is_barred: false },
        Shape::Door(Latch::Signal(_)) => SHUT_GATE,
        _ => Passage::Floor,
    });
    let mut reach = Reach::new(cells, config.player.radius);
    let props = draft.props.iter().map(|(spot, prop)| (spot, prop.kind));
    for (spot, kind) in props.filter(|(_, kind)| config.props[*kind].radius > 0.0) {
        reach.add_prop(spot.position, config.props[kind].radius);
    }
    reach.start_at(start.position);

    let keys = keys(draft, config);
    // A secret in a row that could not be read is already open.
    let unpushed = draft
        .secrets
        .iter()
        .filter(|(spot, _)| grid.shape(spot.cell()).is_wall() && !passable.contains(&spot.cell()));
    let unpushed = unpushed.copied().collect();
    let causes = &causes(grid, draft, config, doors);
    let mut fresh = Visit {
        reach,
        doors,
        keys: &keys,
        causes,
        sent: Vec::new(),
        unpushed,
        pushed_into_use: Vec::new(),
    };
    // A signal that nothing sends has been reported, so its gates are opened.
    let is_mute = |signal: &Id<Signal>| causes.iter().all(|cause| cause.signal != *signal);
    draft.signals.iter().map(|(signal, _)| signal).filter(is_mute).for_each(|it| fresh.send(it));
    let visit = fresh.given(&[]);
    check_traps(&fresh, &visit, draft, exit);
    let visit = check_gates(visit, grid, draft);
    let visit = check_keys(visit, grid, draft.is_partial);
    check_reach(&visit, grid, draft, config, exit);
}

fn keys<'a>(draft: &Draft<'a>, config: &Config) -> Vec<(Spot<'a>, Key)> {
    let dropped = draft.enemies.iter().flat_map(|&(spot, enemy)| {
        let drops = config.enemies[enemy.kind].drops.iter();
        drops.filter(|drop| drop.chance >= 1.0).map(move |drop| (spot, drop.pickup))
    });
    let pickups = draft.pickups.iter().map(|&(spot, it)| (spot, it.kind)).chain(dropped);
    pickups.filter_map(|(spot, kind)| Some((spot, config.pickups[kind].key?))).collect()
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

/// Reports each gate that would stay shut even with both keys, and opens it.
fn check_gates<'a>(mut visit: Visit<'a>, grid: &Drawing, draft: &Draft) -> Visit<'a> {
    let gates = visit.doors.iter().filter_map(|door| Some((door, door.gate?.awaits)));
    loop {
        if gates.clone().all(|(_, signal)| visit.sent.contains(&signal)) {
            return visit;
        }
        let with_keys = visit.given(&KEYS);
        let is_in_the_way = |(door, signal): &(&DoorPlan, _)| {
            let sides = [door.passage, -door.passage];
            !with_keys.sent.contains(signal)
                && sides.iter().any(|side| with_keys.reach.faces(door.cell, *side))
        };
        let Some((door, signal)) = gates.clone().find(is_in_the_way) else { return visit };
        let name = quoted(draft.signals.name(signal));
        let message = format!("this gate never opens: what sends {name} is out of reach");
        grid.place(door.cell).error(message);
        visit.send(signal);
        visit.explore();
    }
}

/// Reports each lock that cannot be opened, and then opens it, so that what lies behind it is not
/// blamed as well.
fn check_keys<'a>(mut visit: Visit<'a>, grid: &Drawing, is_partial: bool) -> Visit<'a> {
    let doors = visit.doors;
    let door = |key| doors.iter().find(|door| door.lock == Some(key));
    let stuck = |visit: &Visit| -> Vec<Key> {
        KEYS.into_iter().filter(|&key| !visit.has(key) && door(key).is_some()).collect()
    };
    if stuck(&visit).is_empty() {
        return visit;
    }

    let all_open = visit.given(&KEYS);
    for key in stuck(&visit).into_iter().filter(|&key| all_open.reaches(key).is_none()) {
        let name = format!("{} key", metal(key));
        if let Some((spot, _)) = visit.keys.iter().find(|&&(_, own)| own == key) {
            spot.place
                .error_with(format!("{} is out of reach", spot.describe(&name)), "a door needs it");
        } else if let Some(door) = door(key).filter(|_| !is_partial) {
            let message = format!("this door needs the {name}, and the level has none");
            grid.place(door.cell).error(message);
        }
        visit = visit.given(&[key]);
    }

    while let [first, ..] = stuck(&visit)[..] {
        let is_behind_own = |&key: &Key| {
            let other = if key == Key::Gold { Key::Silver } else { Key::Gold };
            visit.given(&[other]).reaches(key).is_none()
        };
        let own = stuck(&visit).into_iter().find(is_behind_own);
        let (key, fault) = match own {
            Some(key) => (key, "is behind its own door"),
            None => (first, "and the other key are behind each other's doors"),
        };
        if let Some(spot) = all_open.reaches(key) {
            spot.place.error(format!("{} {fault}", spot.describe(&format!("{} key", metal(key)))));
        }
        visit = visit.given(&[key]);
    }
    visit
}

fn why_it_must_die(enemy: EnemyDraft, draft: &Draft, exit: Option<IVec2>) -> Option<&'static str> {
    let wants = |goal| draft.objectives.iter().any(|(_, objective)| objective.goal == goal);
    if wants(Goal::KillAll) || (enemy.target && wants(Goal::KillTargets)) {
        Some("it must die for an objective")
    } else {
        let is_a_hunt = exit.is_none() && draft.objectives.is_empty() && !draft.is_partial;
        is_a_hunt.then_some("with no exit, every enemy must die")
    }
}

/// A `full` visit pushes a wall only when there is nowhere else to go. This tries each wall that
/// could be in the way as a hasty player would: at the first chance.
fn check_traps<'a>(fresh: &Visit<'a>, full: &Visit<'a>, draft: &Draft, exit: Option<IVec2>) {
    for &secret @ (spot, way) in &full.pushed_into_use {
        let mut hasty = fresh.clone();
        hasty.explore_until(|visit| visit.can_push(secret));
        hasty.push(secret);
        hasty.reach.start_at(centre_of(spot.cell() - way));
        hasty.explore();
        let is_lost = |&(spot, enemy): &(Spot, EnemyDraft)| {
            why_it_must_die(enemy, draft, exit).is_some()
                && full.reach.touches(spot.position)
                && !hasty.reach.touches(spot.position)
        };
        let lost = if exit.is_some_and(|exit| full.reaches_exit(exit) && !hasty.reaches_exit(exit))
        {
            "the exit"
        } else if draft.enemies.iter().any(is_lost) {
            "an enemy that must die"
        } else {
            continue;
        };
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
        let help = "walls or solid props block every way to it from the start";
        grid.place(exit).error_with("the exit is out of reach", help);
    }
    for &(spot, enemy) in draft.enemies.iter().filter(|(spot, _)| !reach.touches(spot.position)) {
        report(spot, config.enemies.name(enemy.kind), why_it_must_die(enemy, draft, exit));
    }
    for &(spot, pickup) in draft.pickups.iter().filter(|(spot, _)| !reach.touches(spot.position)) {
        let kind = pickup.kind;
        let is_reported = config.pickups[kind].key.is_some_and(|key| {
            visit.reaches(key).is_none() && visit.doors.iter().any(|door| door.lock == Some(key))
        });
        if !is_reported {
            report(spot, config.pickups.name(kind), None);
        }
    }
    for &(spot, _) in draft.spawns.iter().filter(|(spot, _)| !reach.touches(spot.position)) {
        report(spot, "spawn", None);
    }
    for &(spot, _) in &visit.unpushed {
        report(spot, "secret", None);
    }
    for (spot, _) in
        draft.notes.iter().filter(|(spot, note)| !reach.faces(spot.cell(), note.normal))
    {
        report(*spot, "note", None);
    }
}
