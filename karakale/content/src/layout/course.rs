//! What a level offers a player and asks of one, as the checker needs to know it.

use tilecast_core::{IVec2, Vec3};

use super::draft::{Draft, EnemyDraft, Spot};
use super::drawing::Drawing;
use super::imagined::ImaginedMap;
use super::reach::{Approach, Reach};
use super::signals::{Cause, causes, has_sender, passing_signals};
use super::visit::{Deed, Visit};
use crate::{
    CellKind, Config, Difficulty, DoorPlan, FloorEffects, Goal, GratePlan, Heights, Id, Key, Map,
    MoverPlan, Passage, Place, PlayMode, Presence, SIDES, Signal,
};

/// What has been found in a level's map.
#[derive(Clone, Copy)]
pub struct Fittings<'a> {
    pub map: &'a Map,
    pub doors: &'a [DoorPlan],
    pub grates: &'a [GratePlan],
    pub floor_effects: &'a FloorEffects,
    pub exit: Option<IVec2>,
    /// Walls that were meant to be secrets, and have been reported. They are walked through.
    pub broken_secrets: &'a [IVec2],
}

/// One kind of game. `None` is the kindest: it has the keys and enemies of every game, and only the
/// obstacles that all games have.
type Game = Option<(Id<Difficulty>, PlayMode)>;

pub struct Course<'a> {
    game: Game,
    map: &'a Map,
    pub doors: &'a [DoorPlan],
    pub movers: &'a [(Spot<'a>, MoverPlan)],
    /// Where each key lies, or is sure to be dropped.
    pub keys: Vec<(Spot<'a>, Key)>,
    pub causes: Vec<Cause>,
    passing_signals: Vec<Id<Signal>>,
    pub exit: Option<IVec2>,
    pub secret_exits: Vec<IVec2>,
    /// The enemies that must die, each with the signal that its death helps to send.
    pub quarry: Vec<(Vec3, Option<Id<Signal>>)>,
}

impl<'a> Course<'a> {
    pub fn new(fittings: Fittings<'a>, draft: &'a Draft<'a>, config: &Config, game: Game) -> Self {
        let Fittings { map, doors, exit, .. } = fittings;
        let is_placed = |presence: Presence| {
            game.is_none_or(|(difficulty, mode)| presence.includes(difficulty, mode))
        };
        let quarry = draft.enemies.iter().filter(|(_, enemy)| {
            is_placed(enemy.presence) && why_it_must_die(*enemy, draft, exit).is_some()
        });
        Self {
            game,
            map,
            doors,
            movers: &draft.movers,
            keys: keys(draft, config, is_placed),
            causes: causes(map, draft, config, is_placed),
            passing_signals: passing_signals(draft),
            exit,
            secret_exits: draft.secret_exits.iter().map(|(spot, _)| spot.cell()).collect(),
            quarry: quarry
                .map(|(spot, it)| (spot.position.extend(spot.height(map)), it.signal))
                .collect(),
        }
    }

    /// A play that stands at the level's start.
    pub fn begin(
        &'a self,
        grid: &Drawing,
        fittings: Fittings<'a>,
        draft: &Draft<'a>,
        config: &Config,
    ) -> Visit<'a> {
        let mut reach = Reach::new(self.imagine(fittings, draft, config), config);
        reach.start_at(self.foot(draft.starts[0].0));
        // A secret in a row that could not be read is already open.
        let unpushed = draft.secrets.iter().filter(|(spot, _)| {
            grid.shape(spot.cell()).is_wall() && !fittings.broken_secrets.contains(&spot.cell())
        });
        let mut visit = Visit::new(self, reach, unpushed.copied().collect());
        // A signal that nothing sends in any game has been reported, so it is taken as sent.
        let in_any_game = causes(self.map, draft, config, |_| true);
        for (signal, _) in
            draft.signals.iter().filter(|(it, _)| !has_sender(*it, draft, &in_any_game))
        {
            visit.perform(Deed::Send(signal));
        }
        visit
    }

    fn imagine(&self, fittings: Fittings<'a>, draft: &Draft, config: &Config) -> ImaginedMap<'a> {
        let Fittings { map, doors, grates, broken_secrets, .. } = fittings;
        let passages = map.map(|_, cell| match cell.kind {
            CellKind::Floor | CellKind::Grate(_) => [Passage::Floor; 2],
            CellKind::Wall => [Passage::Wall, Passage::Floor],
            CellKind::Door(door) => {
                let DoorPlan { lock, gate, .. } = doors[usize::from(door)];
                let is_open = gate.is_some_and(|gate| gate.starts_open);
                [
                    Passage::Door { is_open, lock, is_barred: gate.is_some() && !is_open },
                    Passage::Floor,
                ]
            }
        });
        let mut imagined =
            ImaginedMap::new(passages, map.map(|_, cell| cell.heights), fittings.floor_effects);
        let is_wall = |cell: &&IVec2| map.get(**cell).is_some_and(|it| it.kind == CellKind::Wall);
        for &cell in broken_secrets.iter().filter(is_wall) {
            let lowest =
                map.neighbours(cell).map(|by| map[by].heights.ground).fold(f32::MAX, f32::min);
            imagined.passages[Place::ground(cell)] = Passage::Floor;
            imagined.heights[cell] = Heights::open(lowest);
        }
        for place in grates.iter().map(|grate| Place::new(grate.cell, grate.layer)) {
            imagined.passages[place] = Passage::Wall;
            imagined.grates[place] = true;
        }
        for &(spot, prop) in &draft.props {
            let kind = &config.props[prop.kind];
            let is_there = match self.game {
                Some((difficulty, mode)) => prop.presence.includes(difficulty, mode),
                None => prop.presence == Presence::ALWAYS,
            };
            if is_there && kind.radius > 0.0 && kind.breakable.is_none() {
                imagined.add_prop(self.foot(spot), kind.radius + config.player.radius);
            }
        }
        imagined
    }

    /// The point on the floor where a thing is.
    pub fn foot(&self, spot: Spot) -> Vec3 {
        spot.position.extend(spot.height(self.map))
    }

    /// The ways to use the switch of the exit in a wall.
    pub fn exit_faces(&self, wall: IVec2) -> [Approach; 4] {
        let eyes = [f32::MIN, self.map[wall].heights.ground];
        SIDES.map(|normal| Approach::Face { wall, normal, eyes })
    }

    pub fn goes_off_again(&self, signal: Id<Signal>) -> bool {
        self.passing_signals.contains(&signal)
    }
}

fn keys<'a>(
    draft: &Draft<'a>,
    config: &Config,
    is_placed: impl Fn(Presence) -> bool,
) -> Vec<(Spot<'a>, Key)> {
    let enemies =
        draft.enemies.iter().map(|(spot, it)| (*spot, it.presence, &config.enemies[it.kind].drops));
    let props = draft.props.iter().filter_map(|(spot, it)| {
        Some((*spot, it.presence, &config.props[it.kind].breakable.as_ref()?.drops))
    });
    let dropped = enemies.chain(props).flat_map(|(spot, presence, drops)| {
        drops
            .iter()
            .filter(|drop| drop.chance >= 1.0)
            .map(move |drop| (spot, presence, drop.pickup))
    });
    let pickups =
        draft.pickups.iter().map(|(spot, it)| (*spot, it.presence, it.kind)).chain(dropped);
    let placed = pickups.filter(|(_, presence, _)| is_placed(*presence));
    placed.filter_map(|(spot, _, kind)| Some((spot, config.pickups[kind].key?))).collect()
}

pub fn why_it_must_die(
    enemy: EnemyDraft,
    draft: &Draft,
    exit: Option<IVec2>,
) -> Option<&'static str> {
    let wants = |goal| draft.objectives.iter().any(|(_, objective)| objective.goal == goal);
    if wants(Goal::KillAll) || (enemy.target && wants(Goal::KillTargets)) {
        Some("it must die for an objective")
    } else {
        let is_a_hunt = exit.is_none() && draft.objectives.is_empty() && !draft.is_partial;
        is_a_hunt.then_some("with no exit, every enemy must die")
    }
}
