//! Attacks that move the player who makes them: changing places with a foe, and going back.

use karakale_content::{
    Attack, Config, Id, Level, Passage, Place, Pose, SIDES, Teleport, Walkable, Walker,
};
use tilecast_core::{Angle, Pool, Vec3};

use crate::blast::Blast;
use crate::blow::Blow;
use crate::player_view::Seen;
use crate::tick::{Consequence, Tick};
use crate::{
    Actor, AiState, EYE_HEIGHT, Enemy, EventKind, Motion, Player, PlayerCommand, PlayerId, Terrain,
    cell_of,
};

/// How long an enemy is at a loss in its new place.
const DAZE_SECONDS: f32 = 1.2;

// One flood sorts the places of a level by how they are got to, with moves that count for so many
// steps that no walk comes near them. A way passes fewer than 2^11 locks.
const THROUGH_A_LOCK: u32 = 1 << 20;
const BY_TELEPORT: u32 = 1 << 31;

/// Why an attack did not move a player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    /// A boss, an enemy that carries a key, or a player with a shield.
    Immovable,
    /// It would get round a locked door or a shut gate.
    Locked,
    NoRoom,
    NowhereToReturnTo,
}

/// Where a player can go back to after a swap.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Anchor {
    /// Where their feet were before the swap.
    pub post: Option<Vec3>,
    /// Where they last stood, if they can swap. A swap in the air returns to there.
    pub footing: Option<Vec3>,
}

impl Anchor {
    pub fn is_on(self, level: &Level) -> bool {
        let is_on = |feet: Vec3| feet.is_finite() && level.map.contains(cell_of(feet.truncate()));
        self.post.into_iter().chain(self.footing).all(is_on)
    }
}

/// The outcome of a swap or a return for the player who made it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Leap {
    pub to: Vec3,
    pub post: Option<Vec3>,
}

/// How one place is got to from another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Way {
    Open,
    /// No walk gets there, as on a tower, and it leads to nothing that is locked away.
    None,
    Locked,
}

impl Player {
    /// Call before each step.
    pub(crate) fn note_footing(&mut self, config: &Config) {
        let can_swap = || {
            let mut swaps =
                config.attacks.values().filter(|it| it.teleport == Some(Teleport::Swap));
            swaps.any(|it| it.weapon.is_none_or(|id| self.arsenal.slot(id).owned))
        };
        if !self.motion.airborne {
            self.anchor.footing = can_swap().then(|| self.motion.feet());
        }
    }
}

impl Tick<'_> {
    /// Lands a blow, and lets the player and their victim change places. The player goes to where
    /// they saw the victim, so that their client predicts it.
    pub(crate) fn swap_places(
        &mut self,
        player: &Player,
        victim: Actor,
        blow: Blow,
        seen: Seen,
        enemies: &mut Pool<Enemy>,
    ) {
        let here = player.motion.feet();
        let plan = self.plan_swap(player, victim, seen, enemies);
        match plan {
            Ok((there, for_victim)) => {
                // A place that cannot be left on foot never takes the place of one that can.
                let stood =
                    player.anchor.footing.filter(|_| player.motion.airborne).unwrap_or(here);
                let careful = Walker { avoids_harm: true, ..self.walker_of(player) };
                let older =
                    player.anchor.post.filter(|post| self.way(careful, stood, *post) != Way::Open);
                self.leap(player.id, Leap { to: there, post: Some(older.unwrap_or(stood)) });
                if !self.is_rehearsal {
                    self.displace(victim, for_victim, enemies);
                }
            }
            Err(refusal) => self.refuse(player, refusal),
        }
        self.cause(Consequence::Hurt(victim, blow), enemies);
        if let Actor::Enemy(handle) = victim
            && let Some(enemy) = enemies.get_mut(handle).filter(|enemy| enemy.is_alive())
            && plan.is_ok()
            && !self.is_rehearsal
        {
            enemy.enter(AiState::Pain, DAZE_SECONDS);
        }
    }

    /// Where the player's feet go, and where the victim's do.
    fn plan_swap(
        &mut self,
        player: &Player,
        victim: Actor,
        seen: Seen,
        enemies: &Pool<Enemy>,
    ) -> Result<(Vec3, Vec3), Refusal> {
        let config = &self.content.config;
        let movable = match victim {
            Actor::Player(id) => (self.player(id))
                .filter(|_| self.match_state.seats[id.index()].shield == 0)
                .map(|other| (other.motion.feet(), config.player.radius)),
            Actor::Enemy(handle) => enemies.get(handle).and_then(|enemy| {
                let kind = &config.enemies[enemy.kind];
                // A key could be dropped where nobody can fetch it.
                let has_key = kind.drops.iter().any(|it| config.pickups[it.pickup].key.is_some());
                (!kind.is_boss() && !has_key).then(|| (enemy.motion.feet(), kind.radius))
            }),
        };
        let (present, radius) = movable.ok_or(Refusal::Immovable)?;
        let (here, there) = (player.motion.feet(), self.seen_at(seen, victim, present));
        let there = there.and_then(|feet| self.make_room(feet, config.player.radius));
        let places = there.zip(self.make_room(here, radius)).ok_or(Refusal::NoRoom)?;
        match self.way(self.walker_of(player), here, places.0) {
            Way::Locked => Err(Refusal::Locked),
            Way::Open | Way::None => Ok(places),
        }
    }

    /// Takes the player back to their post, and strikes whoever is near it.
    pub(crate) fn return_to_post(
        &mut self,
        player: &Player,
        id: Id<Attack>,
        seen: Seen,
        enemies: &mut Pool<Enemy>,
    ) {
        let config = &self.content.config;
        let Some(post) = player.anchor.post else {
            return self.refuse(player, Refusal::NowhereToReturnTo);
        };
        let Some(post) = self.make_room(post, config.player.radius) else {
            return self.refuse(player, Refusal::NoRoom);
        };
        // A gate that has shut behind them would lock them out of the rest of the level.
        if self.way(self.walker_of(player), post, player.motion.feet()) == Way::Locked {
            return self.refuse(player, Refusal::Locked);
        }
        self.leap(player.id, Leap { to: post, post: None });
        let blast = Blast {
            friendly_fire: 0.0,
            by: Actor::Player(player.id),
            attack: Some(id),
            centre: post + Vec3::Z * EYE_HEIGHT,
            radius: config.attacks[id].range,
            damage: config.attacks[id].damage,
            power: player.power_ups.factors(config).damage_dealt,
            spares_its_cause: true,
        };
        self.explode(&blast, seen, enemies);
    }

    fn refuse(&mut self, player: &Player, refusal: Refusal) {
        let kind = EventKind::SwapRefused { player: player.id, refusal };
        self.events.push(player.motion.position, kind);
    }

    /// Moves a player, and has them look back at where they came from.
    pub(crate) fn leap(&mut self, id: PlayerId, Leap { to, post }: Leap) {
        let Some(player) = &mut self.players[id.index()] else { return };
        let back = player.motion.feet() - to;
        player.anchor = Anchor { post, footing: None };
        player.pitch = PlayerCommand::pitch_from_slope(back.z / back.truncate().length().max(1.0));
        let pose =
            Pose { position: to.truncate(), height: to.z, facing: Angle::of(back.truncate()) };
        let swapped = |height| EventKind::Swapped { player: id, height };
        self.events.push(player.motion.position, swapped(player.motion.height));
        self.events.push(pose.position, swapped(pose.height));
        self.put_player(id, pose);
    }

    fn put_player(&mut self, id: PlayerId, pose: Pose) {
        self.players[id.index()].iter_mut().for_each(|player| player.teleport(pose));
        self.bodies.place(
            Actor::Player(id),
            pose.position.extend(pose.height),
            self.content.config.player.radius,
        );
    }

    /// Where a body fits that would be at `feet`, in the air or not.
    fn make_room(&self, feet: Vec3, radius: f32) -> Option<Vec3> {
        let terrain = self.terrain();
        let feet = feet.with_z(feet.z.max(terrain.floor_under(feet)));
        let fits = terrain.has_room(cell_of(feet.truncate()), feet);
        fits.then(|| terrain.keep_out(feet, radius).extend(feet.z))
    }

    fn displace(&mut self, victim: Actor, to: Vec3, enemies: &mut Pool<Enemy>) {
        let pose = |facing| Pose { position: to.truncate(), height: to.z, facing };
        match victim {
            Actor::Player(id) => {
                let Some(other) = self.player(id) else { return };
                self.put_player(id, pose(other.motion.facing));
            }
            Actor::Enemy(handle) => {
                let Some(enemy) = enemies.get_mut(handle) else { return };
                enemy.motion = Motion::at_rest(pose(enemy.motion.facing));
                enemy.velocity = Default::default();
                enemy.post = enemy.motion.position;
                self.traffic.abandon(&mut enemy.route);
                self.bodies.place(victim, to, self.content.config.enemies[enemy.kind].radius);
            }
        }
    }

    fn walker_of(&self, player: &Player) -> Walker {
        Walker::player(&self.content.config, player.keys)
    }

    /// Floods all that can be walked to from `from`, then all that lies behind locks, and then all
    /// that is left and can be walked to from `to`.
    fn way(&mut self, walker: Walker, from: Vec3, to: Vec3) -> Way {
        let terrain = Terrain { grid: self.grid, doors: self.doors, secrets: self.secrets };
        let (flood, [from, to]) =
            (&mut self.scratch.flood, [from, to].map(|it| terrain.place_at(it)));
        let is_locked_away = |steps| (THROUGH_A_LOCK..BY_TELEPORT).contains(&steps);
        flood.start(terrain.size(), from);
        flood.spread(from, to, BY_TELEPORT);
        while let Some(place) = flood.next_within(u32::MAX) {
            match flood.steps(to) {
                Some(..THROUGH_A_LOCK) => return Way::Open,
                Some(..BY_TELEPORT) => return Way::Locked,
                _ => {}
            }
            let mut is_past_a_lock = false;
            let is_new = flood.steps(place) >= Some(BY_TELEPORT);
            walker.each_move(&terrain, place, |next| {
                is_past_a_lock |= is_new && flood.steps(next).is_some_and(is_locked_away);
                flood.spread(place, next, 1);
            });
            for door in SIDES.map(|side| Place::ground(place.cell + side)) {
                let is_door = matches!(terrain.passage(door), Passage::Door { .. });
                if is_door
                    && !walker.can_enter(&terrain, door)
                    && walker.can_cross(&terrain, place, door)
                {
                    flood.spread(place, door, THROUGH_A_LOCK);
                }
            }
            if is_past_a_lock {
                return Way::Locked;
            }
        }
        // A key or the exit may also be kept by what the flood knows nothing of, such as a bridge
        // that a switch lowers.
        let is_new = |place| flood.steps(place) >= Some(BY_TELEPORT);
        let pickups = &self.content.config.pickups;
        let keys = self.pickups.values().filter(|it| pickups[it.kind].key.is_some());
        let keys = keys.map(|key| terrain.place_at(key.position.extend(key.height)));
        let exits =
            self.level.exit.into_iter().chain(self.level.secret_exits.iter().map(|it| it.cell));
        let exit = exits.flat_map(|cell| SIDES.map(|side| cell + side));
        if keys.chain(exit.flat_map(Place::both)).any(is_new) { Way::Locked } else { Way::None }
    }
}
