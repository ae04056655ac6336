//! What everybody may know of a world at one tick, in small whole numbers that seldom change.

use karakale_content::{
    Content, Difficulty, HEIGHT_UNIT, Id, Key, Level, MAX_MAP_SIDE, MAX_POWER_UPS, PickupType,
    ProjectileType, WeaponType,
};
use tilecast_core::{Angle, Pool, Vec2, vec2};

use karakale_sim::state::{DOOR_TICKS, SECRET_TICKS, Timer};
use karakale_sim::{
    Actor, AiState, Enemy, MAX_PLAYERS, MAX_PROJECTILES, Mover, PlayerId, Quick, SignalState, Team,
    Terms, WeaponPhase, cell_of,
};

use super::PropSnapshot;

/// Steps of a [`Place`], or of a shot's height, in one cell.
pub(crate) const STEPS_PER_CELL: f32 = 128.0;
/// Steps of a flight's slope in a rise of one per cell.
pub(crate) const STEPS_PER_SLOPE: f32 = 200.0;
/// Steps of a pitch in one of a [`Bearing`].
pub(crate) const PITCH_STEP: i32 = 512;
/// Steps in one run of an enemy's walk.
pub(crate) const STRIDE_STEPS: u8 = 32;

const _: () = assert!(MAX_MAP_SIDE * STEPS_PER_CELL as usize <= 1 << u16::BITS);

/// A point on the map.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Place {
    pub x: u16,
    pub y: u16,
}

impl Place {
    pub fn of(point: Vec2) -> Self {
        let steps = point * STEPS_PER_CELL + 0.5;
        Self { x: steps.x as u16, y: steps.y as u16 }
    }

    pub fn point(self) -> Vec2 {
        vec2(self.x.into(), self.y.into()) / STEPS_PER_CELL
    }

    pub(crate) fn is_on(self, level: &Level) -> bool {
        level.map.contains(cell_of(self.point()))
    }
}

/// The height of a body's feet or of a pickup, in steps so fine that a floor's is exact.
pub(crate) fn height_steps(height: f32) -> u16 {
    (height / HEIGHT_UNIT + 0.5) as u16
}

pub(crate) fn height_of(steps: u16) -> f32 {
    f32::from(steps) * HEIGHT_UNIT
}

/// The nearest of `1 << bits` directions.
pub(crate) fn coarse(angle: Angle, bits: u32) -> u16 {
    angle.0.wrapping_add(1 << (15 - bits)) >> (16 - bits)
}

pub(crate) fn fine(coarse: u16, bits: u32) -> Angle {
    Angle(coarse << (16 - bits))
}

/// The low bits of a tick of the level's clock. Unlike a countdown, it stays the same from snapshot to
/// snapshot, and so costs nothing to repeat.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Stamp {
    pub tick: u16,
}

impl Stamp {
    pub const BITS: u32 = 12;
    const MASK: u16 = (1 << Self::BITS) - 1;

    pub(crate) fn of(tick: u32) -> Self {
        Self { tick: tick as u16 & Self::MASK }
    }

    /// Right for 68 s, which is longer than the slowest projectile flies.
    pub(crate) fn ticks_since(self, now: u32) -> u16 {
        (now as u16).wrapping_sub(self.tick) & Self::MASK
    }

    /// 0 once it has passed.
    pub(crate) fn ticks_until(self, now: u32) -> u16 {
        let ticks = self.tick.wrapping_sub(now as u16) & Self::MASK;
        if ticks <= Self::MASK / 2 { ticks } else { 0 }
    }
}

/// An action that is under way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Span {
    pub began: Stamp,
    pub length: u16,
}

impl Span {
    pub(crate) fn of(timer: Timer, now: u32) -> Option<Self> {
        let began = Stamp::of(now.wrapping_sub(timer.elapsed.into()));
        (!timer.is_done()).then_some(Self { began, length: timer.length })
    }

    pub(crate) fn timer(span: Option<Self>, now: u32) -> Timer {
        span.map_or(Timer { elapsed: 1, length: 1 }, |Self { began, length }| Timer {
            elapsed: began.ticks_since(now).min(length),
            length,
        })
    }
}

/// An [`Actor`], with an enemy named by its place in the level's list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EntityRef {
    Player(PlayerId),
    Enemy(u16),
}

impl EntityRef {
    pub(crate) fn actor(self, enemies: &Pool<Enemy>) -> Option<Actor> {
        match self {
            Self::Player(id) => Some(Actor::Player(id)),
            Self::Enemy(index) => enemies.handle_at(index.into()).map(Actor::Enemy),
        }
    }
}

impl From<Actor> for EntityRef {
    fn from(actor: Actor) -> Self {
        match actor {
            Actor::Player(id) => Self::Player(id),
            Actor::Enemy(handle) => Self::Enemy(handle.index() as u16),
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Bearing {
    pub place: Place,
    pub yaw: u16,
    pub pitch: i16,
    pub altitude: Altitude,
}

/// What stays the same while a player walks on level ground.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Altitude {
    pub height: u16,
    pub airborne: bool,
    /// As [`Player::teleports`](karakale_sim::Player::teleports).
    pub teleports: u8,
}

impl Bearing {
    pub const YAW_BITS: u32 = 10;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hand {
    pub weapon: Id<WeaponType>,
    pub phase: WeaponPhase,
    pub span: Option<Span>,
    /// The last kick or throw, and its span while it is under way.
    pub quick: Quick,
    pub quick_span: Option<Span>,
}

impl Hand {
    const HIDDEN: Self = Self {
        weapon: Id::new(0),
        phase: WeaponPhase::Idle,
        span: None,
        quick: Quick::Kick,
        quick_span: None,
    };
}

/// What most players are without, most of the time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Boosts {
    pub armour: u16,
    /// The seconds that each power-up has left, rounded up.
    pub power_ups: [u8; MAX_POWER_UPS],
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct LifeState {
    pub died: Option<Stamp>,
    pub shield_ends: Option<Stamp>,
    pub life: u8,
    /// The way that this life began.
    pub facing: Angle,
    pub team: Option<Team>,
}

/// What the server decides of a player, such as health, goes here. What their client predicts is in
/// [`OwnState`](crate::OwnState).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PlayerSnapshot {
    pub bearing: Bearing,
    pub hand: Hand,
    /// Of the weapon in hand.
    pub magazine: u16,
    pub reserve: u16,
    pub health: u32,
    pub boosts: Boosts,
    pub life_state: LifeState,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct EnemySnapshot {
    pub place: Place,
    pub height: u16,
    pub yaw: u16,
    pub state: AiState,
    /// Of an attack, a flinch, a roar or a fall.
    pub span: Option<Span>,
    /// How far through its walk it is, if it is walking.
    pub stride: Option<u8>,
    /// A boss's health, in 255ths.
    pub health_bar: Option<u8>,
    pub is_absent: bool,
    pub weapon: u8,
    pub torn: bool,
}

impl EnemySnapshot {
    pub const YAW_BITS: u32 = 7;
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct DoorSnapshot {
    pub lock: Option<Key>,
    pub travel: u8,
    pub shuts: Option<Stamp>,
    pub opener: Option<PlayerId>,
    pub wedged: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PickupSnapshot {
    pub kind: Id<PickupType>,
    pub place: Place,
    pub height: u16,
    pub dropped: bool,
}

/// A projectile, by its launch: it flies straight, so nothing here changes on the way. For one
/// that is thrown, `origin` and `height` are where it is now.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Flight {
    pub kind: Id<ProjectileType>,
    pub owner: EntityRef,
    pub origin: Place,
    pub height: u16,
    pub heading: u16,
    pub slope: i16,
    pub launched: Stamp,
}

impl Flight {
    pub const HEADING_BITS: u32 = 12;
}

/// What stays the same from one start of a level to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Round {
    pub number: u16,
    pub level: Id<Level>,
    pub difficulty: Id<Difficulty>,
    pub terms: Terms,
}

/// The part of [`Progress`](karakale_sim::Progress) that play changes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counts {
    /// Kills, targets, supplies, notes and secrets.
    pub tallies: [u32; 5],
    pub keys: [bool; Key::ALL.len()],
    pub completed_at: Option<u32>,
}

/// The part of a snapshot whose size does not depend on the level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Head {
    pub round: Round,
    /// The level's clock.
    pub ticks: u32,
    pub counts: Counts,
    pub players: [Option<PlayerSnapshot>; MAX_PLAYERS],
}

impl Head {
    /// Without what the player in `seat` predicts, or has no right to know. A spectator gets all.
    #[must_use]
    pub fn for_viewer(mut self, seat: Option<PlayerId>) -> Self {
        let Some(seat) = seat else { return self };
        for player in self.players.iter_mut().flatten() {
            (player.magazine, player.reserve) = (0, 0);
        }
        if let Some(own) = &mut self.players[seat.index()] {
            own.bearing = Bearing::default();
            own.hand = Hand::HIDDEN;
        }
        self
    }
}

/// Pickups and flights are by their pools' slots; the rest is in the level's order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WorldSnapshot {
    pub head: Head,
    pub doors: Vec<DoorSnapshot>,
    /// Ticks since each was pushed, up to one more than it takes to arrive.
    pub secrets: Vec<u8>,
    pub notes_read: Vec<bool>,
    pub movers: Vec<Mover>,
    pub signals: Vec<SignalState>,
    pub props: Vec<PropSnapshot>,
    pub enemies: Vec<EnemySnapshot>,
    pub pickups: Vec<Option<PickupSnapshot>>,
    pub flights: Vec<Option<Flight>>,
}

impl WorldSnapshot {
    /// Empty, with room for the largest level.
    pub fn reserve(content: &Content) -> Self {
        let sizes = content.largest_sizes();
        let (level, difficulty) = (Id::new(0), Id::new(0));
        let round = Round { number: 0, level, difficulty, terms: Terms::default() };
        Self {
            head: Head { round, ticks: 0, counts: Counts::default(), players: Default::default() },
            doors: Vec::with_capacity(sizes.doors),
            secrets: Vec::with_capacity(sizes.secrets),
            notes_read: Vec::with_capacity(sizes.notes),
            movers: Vec::with_capacity(sizes.movers),
            signals: Vec::with_capacity(sizes.signals),
            props: Vec::with_capacity(sizes.dynamic_props),
            enemies: Vec::with_capacity(sizes.enemies),
            pickups: Vec::with_capacity(sizes.pickups),
            flights: Vec::with_capacity(MAX_PROJECTILES),
        }
    }

    /// Whether all that it names and counts is in `content`. Only such a snapshot may be shown.
    pub fn fits(&self, content: &Content) -> bool {
        let (config, round) = (&content.config, self.head.round);
        if round.level.index() >= content.levels.len()
            || round.difficulty.index() >= config.difficulties.len()
        {
            return false;
        }
        let level = &content.levels[round.level];
        let enemies = if round.terms.versus { 0 } else { level.enemies.len() };
        let lengths = [self.doors.len(), self.secrets.len(), self.notes_read.len()];
        let player_fits = |player: &PlayerSnapshot| {
            player.bearing.place.is_on(level) && player.hand.weapon.index() < config.weapons.len()
        };
        let pickup_fits = |pickup: &PickupSnapshot| {
            pickup.place.is_on(level) && pickup.kind.index() < config.pickups.len()
        };
        let flight_fits = |flight: &Flight| {
            flight.origin.is_on(level) && flight.kind.index() < config.projectiles.len()
        };
        lengths == [level.doors.len(), level.secrets.len(), level.notes.len()]
            && [self.movers.len(), self.signals.len(), self.props.len()]
                == [level.movers.len(), level.sizes.signals, level.dynamic_props.len()]
            && self.movers.iter().zip(&level.movers).all(|(mover, plan)| mover.fits(plan))
            && self.props.iter().all(|prop| prop.place.is_on(level))
            && self.enemies.len() == enemies
            && self.pickups.len() <= level.sizes.pickups
            && self.head.players.iter().flatten().all(player_fits)
            && self.doors.iter().all(|door| u16::from(door.travel) <= DOOR_TICKS)
            && self.secrets.iter().all(|ticks| u16::from(*ticks) <= SECRET_TICKS + 1)
            && self.enemies.iter().all(|enemy| enemy.place.is_on(level))
            && self.pickups.iter().flatten().all(pickup_fits)
            && self.flights.iter().flatten().all(flight_fits)
    }
}
