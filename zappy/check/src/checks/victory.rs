//! The higher rituals and the end of the game, with a party of six that carries all it needs.

use std::collections::VecDeque;

use super::ritual::UNDERWAY;
use super::{Check, Pace};
use crate::drone::{Drone, ask_all};
use crate::form::{read_inventory, read_look};
use crate::stage::{Stage, facts, travel};
use crate::verdict::{Answer, Outcome, Verdict, fault, skip, spoilt};
use crate::world::{Amounts, FOOD, PARTY, RESOURCES, RITUAL, STONES, TOP_LEVEL, describe};

/// Seven rituals eat 17 food. The rest is for the walk, and for a slow or hungry server.
const PROVISIONS: i64 = 28;
const MAX_FORAGING_COMMANDS: usize = 700;
/// About how long the whole climb takes, in time units.
const CLIMB: u32 = 3500;

pub const CHECKS: &[Check] = &[
    Check::new("ritual.higher", higher, "Six players rise to level 7 on the stones that it takes")
        .needs(&["ritual.first", "take.present", "set.carried", "move.forward", "ritual.group"])
        .uses(&["move.wrap", "fork.slot"]),
    Check::new("event.seg", seg, "When six of a team reach level 8, seg names the winner")
        .needs(&["ritual.higher"])
        .owns(&["seg"])
        .pace(Pace::Once),
];

/// One drone's search for food, and for the stones that the party still lacks.
struct Forager {
    plan: VecDeque<String>,
    food: i64,
    steps: i64,
}

impl Forager {
    fn next_command(&mut self) -> String {
        self.plan.pop_front().unwrap_or_else(|| "Look".into())
    }

    fn hear(&mut self, stage: &Stage, answer: &Answer, missing: &mut Amounts) -> Outcome<()> {
        const STEPS_PER_COUNT: i64 = 5;
        let taken = answer.sent.strip_prefix("Take ").filter(|_| answer.text == "ok");
        if let Some(resource) = RESOURCES.iter().position(|name| Some(*name) == taken) {
            missing[resource] -= 1;
            self.food += i64::from(resource == FOOD);
        } else if answer.sent == "Inventory" {
            self.food = read_inventory(&answer.text).map_or(0, |amounts| amounts[FOOD]);
        } else if answer.sent == "Look" {
            let tiles = read_look(&answer.text).unwrap_or_default();
            let ground = tiles.first().map_or([0; 7], |tile| tile.amounts);
            for (resource, name) in RESOURCES.iter().enumerate() {
                let wanted =
                    if resource == FOOD { PROVISIONS + 2 - self.food } else { missing[resource] };
                self.plan.extend((0..ground[resource].min(wanted)).map(|_| format!("Take {name}")));
            }
            self.steps += 1;
            let walk = travel::wandering(stage.world()?, self.steps);
            // One that walks behind another finds nothing.
            let has_company = tiles.iter().map(|tile| tile.players).sum::<i64>() > 1;
            self.plan.extend((has_company && self.steps % 3 == 0).then(|| "Left".into()));
            self.plan.extend(walk.iter().map(|command| command.to_string()));
            self.plan.extend((self.steps % STEPS_PER_COUNT == 0).then(|| "Inventory".into()));
        }
        Ok(())
    }
}

fn forage(stage: &mut Stage, party: &mut [Drone]) -> Outcome<()> {
    const COMMANDS_PER_GLANCE: usize = 50;
    let mut missing: Amounts = std::array::from_fn(|it| STONES.iter().map(|row| row[it]).sum());
    // They may all hatch on one tile, so each sets off in its own way.
    let foragers = (0..party.len()).map(|index| Forager {
        plan: vec!["Right".to_owned(); index % 4].into(),
        food: 0,
        steps: index as i64,
    });
    let mut foragers: Vec<_> = foragers.collect();
    for round in 0..MAX_FORAGING_COMMANDS {
        let is_fed = foragers.iter().all(|forager| forager.food >= PROVISIONS);
        if is_fed && missing.iter().all(|amount| *amount <= 0) {
            return Ok(());
        }
        let commands: Vec<_> = foragers.iter_mut().map(|it| Some(it.next_command())).collect();
        for (forager, answer) in
            foragers.iter_mut().zip(ask_all(party, &commands)?.iter().flatten())
        {
            forager.hear(stage, answer, &mut missing)?;
        }
        if round % COMMANDS_PER_GLANCE == 0 {
            stage.viewer()?.catch_up()?;
        }
    }
    skip("the party found too little food or stone; use a map of 10x10 or more, that is refilled")
}

/// Lays down what the ritual from `level` lacks, and gives what then lies there.
fn set_stones(party: &mut [Drone], level: usize) -> Outcome<Amounts> {
    let (ground, _) = party[0].ground()?;
    let mut lacking: Amounts = std::array::from_fn(|it| STONES[level - 1][it] - ground[it]);
    for drone in &mut *party {
        let (carried, _) = drone.inventory()?;
        for (stone, name) in RESOURCES.iter().enumerate() {
            let given = carried[stone].min(lacking[stone]).max(0);
            drone.repeat(&format!("Set {name}"), given as u32)?;
            lacking[stone] -= given;
        }
    }
    let (ground, _) = party[0].ground()?;
    let is_ready = ground.iter().zip(STONES[level - 1]).all(|(there, needed)| *there >= needed);
    if is_ready { Ok(ground) } else { spoilt("the party's stones did not reach the tile") }
}

/// Gives a description of the ritual that is now ready, and the stones under it.
fn prepare(party: &mut [Drone], level: usize) -> Outcome<(String, Amounts)> {
    let ground = set_stones(party, level)?;
    Ok((format!("Incantation by six of level {level}, on {}", describe(ground)), ground))
}

fn rise(party: &mut [Drone], level: usize) -> Outcome<()> {
    let (sent, before) = prepare(party, level)?;
    party[0].ask("Incantation")?.after(&sent).must_be(UNDERWAY)?;
    let expected = format!("Current level: {}", level + 1);
    for drone in &mut *party {
        drone.link.sent.clone_from(&sent);
        super::ritual::result(drone, &expected)?.must_be(&expected)?;
    }
    party[0].resynchronise()?;
    // A refill may bring some back, and the reference leaves the sibur of the second ritual.
    let (after, _) = party[0].ground()?;
    let used: Amounts =
        std::array::from_fn(|it| if it == FOOD { 0 } else { before[it] - after[it] });
    let needed = STONES[level - 1];
    let is_excessive = used.iter().zip(needed).any(|(used, needed)| *used > needed);
    if is_excessive || level > 1 && used.iter().all(|used| *used <= 0) {
        let (needed, used) = (describe(needed), describe(used.map(|used| used.max(0))));
        return Err(fault(&sent, format!("{needed} to be used up"), format!("{used} used up")));
    }
    Ok(())
}

fn climb(stage: &mut Stage) -> Outcome<Vec<Drone>> {
    stage.cast.dismiss_bystanders();
    stage.clock.afford(CLIMB)?;
    stage.viewer()?;
    let mut party = (0..PARTY).map(|_| stage.newborn()).collect::<Outcome<Vec<_>>>()?;
    party[0].id()?;
    forage(stage, &mut party)?;
    let nest = facts::pose(stage, &party[0])?;
    for drone in &party {
        if stage.world()?.distance(facts::pose(stage, drone)?.place, nest.place) > travel::MAX_WALK
        {
            return skip("the party cannot meet; start the server with a map of 42x42 or less");
        }
    }
    travel::send_all_to(stage, &mut party, nest)?;
    for level in 1..TOP_LEVEL - 1 {
        rise(&mut party, level)?;
        stage.viewer()?.catch_up()?;
    }
    Ok(party)
}

fn higher(stage: &mut Stage) -> Verdict {
    let party = climb(stage)?;
    if stage.server.is_ours() {
        stage.cast.party = party;
    }
    Ok("Current level: 7".into())
}

/// A server may close the drones' connections at once, so only the viewer is listened to.
fn seg(stage: &mut Stage) -> Verdict {
    if !stage.server.is_ours() {
        return skip("it ends the game, so it needs --run");
    }
    let mut party = std::mem::take(&mut stage.cast.party);
    if party.is_empty() {
        party = climb(stage)?;
    }
    let team = party[0].team.clone();
    if party.iter().any(|drone| drone.team != team) {
        return skip("needs six drones of one team; start the server with -c 6");
    }
    stage.viewer()?.catch_up()?;
    let (sent, _) = prepare(&mut party, TOP_LEVEL - 1)?;
    stage.is_won = true;
    let level = format!("Current level: {TOP_LEVEL}");
    party[0].link.send("Incantation");
    for expected in [UNDERWAY, &level] {
        match party[0].line(RITUAL, expected) {
            Err(_) if party[0].link.is_closed => {}
            Ok(answer) if answer.text == "dead" => {}
            answer => drop(answer?.after(&sent).must_be(expected)?),
        }
    }
    // Some servers look for a winner only when a client next stirs.
    party[0].link.send("Inventory");
    let expected = format!("seg {team}");
    let viewer = stage.viewer()?;
    viewer.link.sent = sent;
    let line = viewer.until(&expected, |line| line.word(0) == "seg")?;
    line.must_be(&expected)
}
