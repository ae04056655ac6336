//! What a match adds to a level: sides, spawn shields and items that return. Keeping score is
//! not the simulation's job.

use karakale_content::{Id, LevelSizes, PickupType, PlayMode, Pose, WeaponType};
use tilecast_core::Angle;

use crate::player::Kit;
use crate::tick::Tick;
use crate::time::ticks;
use crate::{
    Actor, Arsenal, EventKind, MAX_PLAYERS, Pickup, Player, PlayerId, PowerUps, Setup, World,
};

/// How long a player who has just spawned cannot be hurt, unless they fire.
pub const SHIELD_SECONDS: f32 = 1.5;

const POWER_UP_RETURN_SECONDS: f32 = 90.0;
const GUN_RETURN_SECONDS: f32 = 20.0;
const LARGE_ITEM_RETURN_SECONDS: f32 = 30.0;
const ITEM_RETURN_SECONDS: f32 = 15.0;
/// A medkit or armour that gives this much is a large one.
const LARGE_ITEM_POINTS: f32 = 50.0;

/// How a level is played in a match. The default is co-op.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Terms {
    /// Players hurt each other. The level has no enemies and no locks, and its exit is dead.
    pub versus: bool,
    /// Magazines still run dry, but the reserve never does.
    pub endless_ammunition: bool,
    /// Only medkits lie about.
    pub health_only: bool,
}

impl Terms {
    /// `None` is a game that is no match.
    pub(crate) fn mode(terms: Option<Self>) -> PlayMode {
        terms.map_or(
            PlayMode::Single,
            |it| if it.versus { PlayMode::Versus } else { PlayMode::Coop },
        )
    }

    /// Whether a level's pickups of this kind are laid out.
    pub fn allow(self, pickup: &PickupType) -> bool {
        let is_medkit = pickup.health > 0.0 && pickup.weapon.is_none();
        (is_medkit || !self.health_only) && !(self.versus && pickup.key.is_some())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Team {
    Red,
    Blue,
}

impl Team {
    pub const ALL: [Self; 2] = [Self::Red, Self::Blue];

    pub fn index(self) -> usize {
        self as usize
    }

    pub fn other(self) -> Self {
        Self::ALL[1 - self.index()]
    }

    pub fn name(self) -> &'static str {
        ["Red", "Blue"][self.index()]
    }
}

/// What a match knows of a seat.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SeatState {
    pub team: Option<Team>,
    /// Ticks of the spawn shield that are left.
    pub shield: u8,
    /// Goes up with each spawn, so that a view can tell a respawn from a move.
    pub life: u8,
    /// The way that the player faced when this life began.
    pub facing: Angle,
}

/// What a player respawns with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Loadout {
    Starting,
    Only(Id<WeaponType>),
    /// Their own weapons and all that their allies have found, with ammunition.
    Kept,
}

/// The shape that a living player is in.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Vitals {
    health: f32,
    armour: f32,
    power_ups: PowerUps,
}

impl Vitals {
    /// `None` for one who is dead.
    pub fn of(player: &Player) -> Option<Self> {
        let Player { health, armour, power_ups, .. } = *player;
        player.is_alive().then_some(Self { health, armour, power_ups })
    }
}

/// An item that has been taken.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Returning {
    pub pickup: Pickup,
    pub ticks: u16,
}

/// How long an item stays away once it is taken. A key never returns.
pub fn return_seconds(pickup: &PickupType) -> Option<f32> {
    if pickup.key.is_some() {
        None
    } else if pickup.power_up.is_some() {
        Some(POWER_UP_RETURN_SECONDS)
    } else if pickup.weapon.is_some() {
        Some(GUN_RETURN_SECONDS)
    } else if pickup.health.max(pickup.armour) >= LARGE_ITEM_POINTS {
        Some(LARGE_ITEM_RETURN_SECONDS)
    } else {
        Some(ITEM_RETURN_SECONDS)
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct MatchState {
    /// `None` outside a match, where nothing else here plays a part.
    pub terms: Option<Terms>,
    pub seats: [SeatState; MAX_PLAYERS],
    /// It has room for every pickup of the largest level.
    pub returning: Vec<Returning>,
}

impl MatchState {
    pub fn with_capacity(sizes: LevelSizes) -> Self {
        Self { returning: Vec::with_capacity(sizes.pickups), ..Self::default() }
    }

    /// Unlike a derived `clone_from`, this keeps the memory that it has.
    pub fn copy_from(&mut self, Self { terms, seats, returning }: &Self) {
        (self.terms, self.seats) = (*terms, *seats);
        self.returning.clone_from(returning);
    }

    /// Teams last from one round of a match to the next.
    pub fn begin(&mut self, terms: Option<Terms>) {
        self.terms = terms;
        self.returning.clear();
        if terms.is_none() {
            self.seats = Default::default();
        }
    }

    pub fn mode(&self) -> PlayMode {
        Terms::mode(self.terms)
    }

    pub fn is_versus(&self) -> bool {
        self.terms.is_some_and(|terms| terms.versus)
    }

    pub fn has_endless_ammunition(&self) -> bool {
        self.terms.is_some_and(|terms| terms.endless_ammunition)
    }

    /// Whether the shots and blows of one can hit the other.
    pub fn are_foes(&self, one: Actor, other: Actor) -> bool {
        match (one, other) {
            (Actor::Player(one), Actor::Player(other)) => {
                let [ours, theirs] = [one, other].map(|id| self.seats[id.index()].team);
                self.is_versus() && one != other && (ours.is_none() || ours != theirs)
            }
            (Actor::Enemy(_), Actor::Enemy(_)) => false,
            _ => true,
        }
    }

    /// The seats that a player walks through. Nobody can bar a passage to their own side.
    pub fn passes_through(&self, id: PlayerId) -> [bool; MAX_PLAYERS] {
        let mut seats = [false; MAX_PLAYERS];
        for other in PlayerId::all().filter(|_| self.terms.is_some()) {
            seats[other.index()] = !self.are_foes(Actor::Player(id), Actor::Player(other));
        }
        seats
    }
}

impl World {
    /// Like [`Self::start_level`], but as a round of a match.
    pub fn start_round(&mut self, setup: Setup, terms: Terms) {
        self.start(setup, Some(terms), self.carried_kits());
    }

    /// `None` outside a match.
    pub fn terms(&self) -> Option<Terms> {
        self.match_state.terms
    }

    pub fn seat_state(&self, id: PlayerId) -> SeatState {
        self.match_state.seats[id.index()]
    }

    pub fn set_team(&mut self, id: PlayerId, team: Option<Team>) {
        self.match_state.seats[id.index()].team = team;
    }

    /// Gives a player who has come back the health, armour and power-ups that they left with.
    pub fn restore_vitals(&mut self, id: PlayerId, vitals: Vitals) {
        if let Some(player) = &mut self.players[id.index()] {
            player.health = vitals.health;
            player.armour = vitals.armour;
            player.power_ups = vitals.power_ups;
        }
    }

    /// Gives a player who has come back the weapons and ammunition that they left with.
    pub fn restore_arsenal(&mut self, id: PlayerId, arsenal: Arsenal) {
        if let Some(player) = &mut self.players[id.index()] {
            player.arsenal = arsenal;
            player.arsenal.draw(&self.content.config);
        }
    }

    /// In a match, those who are not foes neither hurt nor block each other.
    pub fn are_foes(&self, one: PlayerId, other: PlayerId) -> bool {
        self.match_state.are_foes(Actor::Player(one), Actor::Player(other))
    }

    /// Brings a player, dead or alive, in at `pose` with full health and a shield. A place in a
    /// wall or a shut door gives way to a free one at the level's start.
    pub fn respawn(&mut self, id: PlayerId, pose: Pose, loadout: Loadout) {
        let Some(before) = self.player(id) else { return };
        let config = &self.content.config;
        let mut kit = Kit::starting(config);
        match loadout {
            Loadout::Starting => {}
            Loadout::Only(weapon) => kit.arsenal = Arsenal::only(weapon, config),
            Loadout::Kept => {
                kit.arsenal = before.arsenal;
                for ally in self.players().filter(|other| !self.are_foes(id, other.id)) {
                    kit.arsenal.outfit_like(&ally.arsenal, config);
                }
            }
        }
        self.spawn(id, kit);
        self.teleport(id, pose);
        let seat = &mut self.match_state.seats[id.index()];
        (seat.shield, seat.life) = (ticks(SHIELD_SECONDS) as u8, seat.life.wrapping_add(1));
        let Some(player) = &self.players[id.index()] else { return };
        seat.facing = player.motion.facing;
        self.events.push(player.motion.position, EventKind::PlayerSpawned { player: id });
    }

    /// Takes all of a player's weapons, and hands them this one.
    pub fn swap_weapons_for(&mut self, id: PlayerId, weapon: Id<WeaponType>) {
        if let Some(player) = self.players[id.index()].as_mut().filter(|player| player.is_alive()) {
            player.arsenal = Arsenal::only(weapon, &self.content.config);
            player.arsenal.draw(&self.content.config);
        }
    }

    /// Stops the level's clock. Ticks go on, but no player can be hurt.
    pub fn cease_fire(&mut self) {
        let progress = &mut self.scene.state.progress;
        progress.completed_at.get_or_insert(progress.ticks);
    }

    /// Forgets a seat, so that whoever takes it next gets no credit for shots still in flight.
    pub(crate) fn withdraw(&mut self, id: PlayerId) {
        let seat = &mut self.match_state.seats[id.index()];
        (seat.team, seat.shield) = (None, 0);
        self.scene.state.projectiles.retain(|shot| shot.owner != Actor::Player(id));
    }
}

impl Tick<'_> {
    pub(crate) fn return_later(&mut self, pickup: Pickup) {
        if self.match_state.terms.is_some()
            && !pickup.dropped
            && let Some(seconds) = return_seconds(&self.content.config.pickups[pickup.kind])
        {
            self.match_state.returning.push(Returning { pickup, ticks: ticks(seconds) });
        }
    }

    pub(crate) fn return_items(&mut self) {
        self.match_state.returning.retain_mut(|Returning { pickup, ticks }| {
            *ticks = ticks.saturating_sub(1);
            if *ticks == 0 {
                self.pickups.insert(*pickup);
                self.events.push(pickup.position, EventKind::ItemReturned { kind: pickup.kind });
            }
            *ticks > 0
        });
    }
}
