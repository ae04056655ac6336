//! Events as they cross a network. Whatever a client can work out is left out: footsteps, the
//! sounds of doors, movers, signals and props, and where each pellet meets a wall.

use arrayvec::ArrayVec;
use karakale_content::{Attack, Id, PickupType, ProjectileType, WeaponType};
use karakale_sim::{Actor, Event, EventKind, Move, PlayerId, RayHit, Zone};
use tilecast_core::{IVec2, ivec2};

use crate::snapshot::STEPS_PER_CELL;
use crate::{EntityRef, Place};

/// The ways that a wall can face, by their numbers in a [`Spot`].
pub(crate) const SIDES: [IVec2; 4] = [ivec2(1, 0), ivec2(0, 1), ivec2(-1, 0), ivec2(0, -1)];

/// The most that go with one snapshot. Later ones are lost, which never changes the game itself.
pub const MAX_NET_EVENTS: usize = 63;

pub type NetEvents = ArrayVec<NetEvent, MAX_NET_EVENTS>;

/// Steps of a hit's height in one cell.
pub(crate) const HIT_HEIGHT_STEPS: f32 = 20.0;

/// Where a shot ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spot {
    pub place: Place,
    pub height: u16,
    /// Which of four ways the wall faces, if it met one.
    pub wall: Option<u8>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EnemyAct {
    Alert,
    WindUp,
    Fired,
    Pain,
    Torn,
    Healing,
    Healed,
    Crashed,
    Blocked,
}

/// Each stands for the [`EventKind`] of a like name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NetEvent {
    Fired {
        player: PlayerId,
        attack: Id<Attack>,
    },
    Moved {
        player: PlayerId,
        act: Move,
    },
    DryFire {
        player: PlayerId,
    },
    Reload {
        player: PlayerId,
        weapon: Id<WeaponType>,
    },
    Raise {
        player: PlayerId,
        weapon: Id<WeaponType>,
    },
    /// All that one did to another since the last snapshot.
    Hit {
        by: EntityRef,
        victim: EntityRef,
        zone: Zone,
        height: u16,
        damage: u16,
        killed: bool,
    },
    Burst {
        by: EntityRef,
        kind: Id<ProjectileType>,
        spot: Spot,
    },
    Swapped {
        player: PlayerId,
        spot: Spot,
    },
    Bounced {
        by: EntityRef,
        kind: Id<ProjectileType>,
        spot: Spot,
    },
    /// An enemy's shot that went wide.
    Miss {
        enemy: u16,
        spot: Spot,
    },
    Died {
        player: PlayerId,
        by: EntityRef,
        attack: Option<Id<Attack>>,
    },
    Spawned {
        player: PlayerId,
    },
    PickedUp {
        player: PlayerId,
        kind: Id<PickupType>,
    },
    ItemReturned {
        kind: Id<PickupType>,
        place: Place,
    },
    SecretPushed {
        player: PlayerId,
        secret: u16,
    },
    Enemy {
        enemy: u16,
        act: EnemyAct,
    },
    EnemyDied {
        enemy: u16,
        by: EntityRef,
    },
    ObjectiveMet {
        objective: u16,
    },
    ExitRefused {
        player: PlayerId,
    },
    LevelComplete,
}

impl NetEvent {
    pub fn of(Event { position, kind }: Event) -> Option<Self> {
        let place = Place::of(position);
        let spot = |height: f32, wall: Option<RayHit>| {
            let side = wall.and_then(|hit| SIDES.iter().position(|side| *side == hit.normal));
            let height = (height * STEPS_PER_CELL + 0.5) as u16;
            Spot { place, height, wall: side.map(|side| side as u8) }
        };
        let act = |enemy: usize, act| Self::Enemy { enemy: enemy as u16, act };
        Some(match kind {
            EventKind::PlayerFired { player, attack } => Self::Fired { player, attack },
            EventKind::Moved { player, act } => Self::Moved { player, act },
            EventKind::DryFire { player } => Self::DryFire { player },
            EventKind::Reload { player, weapon } => Self::Reload { player, weapon },
            EventKind::Raise { player, weapon } => Self::Raise { player, weapon },
            EventKind::BodyHit { by, victim, height, zone, damage, killed } => Self::Hit {
                by: by.into(),
                victim: victim.into(),
                zone,
                height: (height * HIT_HEIGHT_STEPS + 0.5) as u16,
                damage: (damage + 0.5) as u16,
                killed,
            },
            EventKind::ProjectileBurst { by, kind, height, wall } => {
                Self::Burst { by: by.into(), kind, spot: spot(height, wall) }
            }
            EventKind::WallImpact { by: Actor::Enemy(enemy), height, hit } => {
                Self::Miss { enemy: enemy.index() as u16, spot: spot(height, Some(hit)) }
            }
            EventKind::FlatImpact { by: Actor::Enemy(enemy), height, .. } => {
                Self::Miss { enemy: enemy.index() as u16, spot: spot(height, None) }
            }
            EventKind::ProjectileBounced { by, kind, height } => {
                Self::Bounced { by: by.into(), kind, spot: spot(height, None) }
            }
            EventKind::Swapped { player, height } => {
                Self::Swapped { player, spot: spot(height, None) }
            }
            EventKind::PlayerDied { player, by, attack } => {
                Self::Died { player, by: by.into(), attack }
            }
            EventKind::PlayerSpawned { player } => Self::Spawned { player },
            EventKind::PickedUp { player, kind } => Self::PickedUp { player, kind },
            EventKind::ItemReturned { kind } => Self::ItemReturned { kind, place },
            EventKind::SecretPushed { player, secret } => Self::SecretPushed { player, secret },
            EventKind::EnemyAlert { enemy } => act(enemy.index(), EnemyAct::Alert),
            EventKind::EnemyWindUp { enemy } => act(enemy.index(), EnemyAct::WindUp),
            EventKind::EnemyFired { enemy } => act(enemy.index(), EnemyAct::Fired),
            EventKind::EnemyPain { enemy } => act(enemy.index(), EnemyAct::Pain),
            EventKind::EnemyTorn { enemy } => act(enemy.index(), EnemyAct::Torn),
            EventKind::EnemyHealing { enemy } => act(enemy.index(), EnemyAct::Healing),
            EventKind::EnemyHealed { enemy } => act(enemy.index(), EnemyAct::Healed),
            EventKind::EnemyCrashed { enemy } => act(enemy.index(), EnemyAct::Crashed),
            EventKind::EnemyBlocked { enemy } => act(enemy.index(), EnemyAct::Blocked),
            EventKind::EnemyDied { enemy, by } => {
                Self::EnemyDied { enemy: enemy.index() as u16, by: by.into() }
            }
            EventKind::ObjectiveMet { objective } => Self::ObjectiveMet { objective },
            EventKind::ExitRefused { player } => Self::ExitRefused { player },
            EventKind::LevelComplete => Self::LevelComplete,
            EventKind::Footstep { .. }
            | EventKind::WallImpact { .. }
            | EventKind::FlatImpact { .. }
            | EventKind::GrateImpact { .. }
            | EventKind::PropImpact { .. }
            | EventKind::PlayerHurt { .. }
            | EventKind::SwapRefused { .. }
            | EventKind::PowerUpEnded { .. }
            | EventKind::DoorOpening { .. }
            | EventKind::DoorClosing { .. }
            | EventKind::DoorLocked { .. }
            | EventKind::MoverStarted { .. }
            | EventKind::MoverStopped { .. }
            | EventKind::Signalled { .. }
            | EventKind::PropBroken { .. }
            | EventKind::PropReturned { .. }
            | EventKind::EnemyArrived { .. }
            | EventKind::SecretBlocked { .. }
            | EventKind::NoteOpened { .. } => return None,
        })
    }

    /// Adds it to a snapshot's events, where the pellets of one shot become one hit.
    pub fn add_to(self, events: &mut NetEvents) {
        if let Self::Hit { by, victim, zone, damage, killed, .. } = self {
            for earlier in events.iter_mut() {
                if let Self::Hit {
                    by: one,
                    victim: other,
                    zone: best,
                    damage: sum,
                    killed: dead,
                    ..
                } = earlier
                    && (*one, *other) == (by, victim)
                {
                    *best = if zone == Zone::Head { zone } else { *best };
                    (*sum, *dead) = (sum.saturating_add(damage), *dead || killed);
                    return;
                }
            }
        }
        if !events.is_full() {
            events.push(self);
        }
    }

    /// Whether the client of `seat` needs it: it has predicted its own player's doings.
    pub fn is_news_to(self, seat: Option<PlayerId>) -> bool {
        match self {
            Self::Fired { player, .. }
            | Self::Moved { player, .. }
            | Self::DryFire { player }
            | Self::Reload { player, .. }
            | Self::Raise { player, .. }
            | Self::PickedUp { player, .. }
            | Self::SecretPushed { player, .. }
            | Self::Swapped { player, .. }
            | Self::Bounced { by: EntityRef::Player(player), .. }
            | Self::Burst { by: EntityRef::Player(player), .. } => Some(player) != seat,
            Self::ExitRefused { player } => Some(player) == seat,
            _ => true,
        }
    }

    /// Whether it tells the players something, and so must not be lost.
    pub fn is_vital(self) -> bool {
        matches!(self, Self::ObjectiveMet { .. } | Self::ExitRefused { .. } | Self::LevelComplete)
    }

    /// Whether `seat` should learn of it at once, and not when their view gets there.
    pub fn is_urgent_to(self, seat: PlayerId) -> bool {
        match self {
            Self::Hit { by, victim, .. } => [by, victim].contains(&EntityRef::Player(seat)),
            Self::Died { player, .. } | Self::Spawned { player } => player == seat,
            _ => false,
        }
    }
}
