//! What happened in a tick, for sound and effects to follow.

use karakale_content::{Attack, Id, Key, PickupType, ProjectileType, Signal, WeaponType};
use tilecast_core::{Handle, Vec2};

use crate::{Enemy, PlayerId, RayHit, Refusal, Zone};

/// The most events in one tick. Later ones are lost, which never changes the game itself.
pub const MAX_EVENTS: usize = 1024;
/// The last of those places are kept from shots, hits and cries, so that news of a death or of
/// the level's end gets through any battle.
const RESERVED_EVENTS: usize = 256;

/// Someone who can hurt or be hurt.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Actor {
    Player(PlayerId),
    Enemy(Handle<Enemy>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Event {
    /// Where on the map it happened.
    pub position: Vec2,
    pub kind: EventKind,
}

/// Something that befalls a player on the move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    Jumped,
    Landed,
    /// From higher than a jump goes.
    LandedHard,
    /// By a jump pad.
    Launched,
    /// It comes twice: where they left, and where they arrived.
    Teleported,
    /// They have stepped or fallen into a liquid.
    Splashed,
}

/// Doors, secrets, props, notes and objectives are named by their place in the level's lists. Heights
/// are above 0.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum EventKind {
    Footstep {
        player: PlayerId,
    },
    Moved {
        player: PlayerId,
        act: Move,
    },
    PlayerFired {
        player: PlayerId,
        attack: Id<Attack>,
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
    /// A bullet or blade met a wall, door or push-wall.
    WallImpact {
        by: Actor,
        height: f32,
        hit: RayHit,
    },
    /// A bullet met a floor or a ceiling.
    FlatImpact {
        by: Actor,
        height: f32,
        on_floor: bool,
    },
    /// A bullet or blade met the bars of a grate.
    GrateImpact {
        by: Actor,
        height: f32,
    },
    /// A bullet or blade met a solid prop.
    PropImpact {
        by: Actor,
        height: f32,
        prop: u16,
    },
    /// One for each bullet, pellet, blow, projectile or blast that lands.
    BodyHit {
        by: Actor,
        victim: Actor,
        height: f32,
        zone: Zone,
        damage: f32,
        killed: bool,
    },
    /// With the wall that it struck, if it struck one.
    ProjectileBurst {
        by: Actor,
        kind: Id<ProjectileType>,
        height: f32,
        wall: Option<RayHit>,
    },
    ProjectileBounced {
        by: Actor,
        kind: Id<ProjectileType>,
        height: f32,
    },
    /// A swap or a return has moved a player. It comes twice: where their feet left, and where they arrived.
    Swapped {
        player: PlayerId,
        height: f32,
    },
    SwapRefused {
        player: PlayerId,
        refusal: Refusal,
    },
    PowerUpEnded {
        player: PlayerId,
    },
    PlayerHurt {
        player: PlayerId,
        amount: f32,
        from: Vec2,
    },
    PlayerDied {
        player: PlayerId,
        by: Actor,
        /// `None` if an enemy did it.
        attack: Option<Id<Attack>>,
    },
    /// In a match.
    PlayerSpawned {
        player: PlayerId,
    },
    /// In a match.
    ItemReturned {
        kind: Id<PickupType>,
    },
    PickedUp {
        player: PlayerId,
        kind: Id<PickupType>,
    },
    DoorOpening {
        door: u16,
    },
    DoorClosing {
        door: u16,
    },
    DoorLocked {
        player: PlayerId,
        door: u16,
        key: Key,
    },
    SecretPushed {
        player: PlayerId,
        secret: u16,
    },
    /// Someone stands in the wall's way.
    SecretBlocked {
        player: PlayerId,
        secret: u16,
    },
    /// It has left a stop. A cracked wall has begun to fall.
    MoverStarted {
        mover: u16,
    },
    MoverStopped {
        mover: u16,
    },
    /// It has come on, or gone off. The event's position means nothing.
    Signalled {
        signal: Id<Signal>,
        is_on: bool,
    },
    /// One of the dynamic props. If its kind has a blast, this is also that blast's burst.
    PropBroken {
        prop: u16,
    },
    /// In a match.
    PropReturned {
        prop: u16,
    },
    EnemyArrived {
        enemy: Handle<Enemy>,
    },
    NoteOpened {
        player: PlayerId,
        note: u16,
    },
    ObjectiveMet {
        objective: u16,
    },
    ExitRefused {
        player: PlayerId,
    },
    LevelComplete,
    EnemyAlert {
        enemy: Handle<Enemy>,
    },
    /// An attack begins. Its first shot follows half way through.
    EnemyWindUp {
        enemy: Handle<Enemy>,
    },
    EnemyFired {
        enemy: Handle<Enemy>,
    },
    EnemyPain {
        enemy: Handle<Enemy>,
    },
    /// A blast has torn a corpse apart.
    EnemyTorn {
        enemy: Handle<Enemy>,
    },
    /// It begins to cast.
    EnemyHealing {
        enemy: Handle<Enemy>,
    },
    /// It is healed, or begins to rise.
    EnemyHealed {
        enemy: Handle<Enemy>,
    },
    /// A charge has met a wall, or a leap the ground.
    EnemyCrashed {
        enemy: Handle<Enemy>,
    },
    /// Its shield has met a blow.
    EnemyBlocked {
        enemy: Handle<Enemy>,
    },
    EnemyDied {
        enemy: Handle<Enemy>,
        by: Actor,
    },
}

impl EventKind {
    fn comes_in_floods(self) -> bool {
        matches!(
            self,
            Self::WallImpact { .. }
                | Self::FlatImpact { .. }
                | Self::GrateImpact { .. }
                | Self::PropImpact { .. }
                | Self::BodyHit { .. }
                | Self::ProjectileBurst { .. }
                | Self::ProjectileBounced { .. }
                | Self::PlayerHurt { .. }
                | Self::DoorOpening { .. }
                | Self::DoorClosing { .. }
                | Self::MoverStarted { .. }
                | Self::MoverStopped { .. }
                | Self::PropBroken { .. }
                | Self::PropReturned { .. }
                | Self::EnemyArrived { .. }
                | Self::EnemyAlert { .. }
                | Self::EnemyWindUp { .. }
                | Self::EnemyFired { .. }
                | Self::EnemyPain { .. }
                | Self::EnemyTorn { .. }
                | Self::EnemyHealing { .. }
                | Self::EnemyHealed { .. }
                | Self::EnemyCrashed { .. }
                | Self::EnemyBlocked { .. }
                | Self::EnemyDied { .. }
        )
    }
}

/// Of one tick.
pub struct Events(Vec<Event>);

impl Events {
    pub(crate) fn new() -> Self {
        Self(Vec::with_capacity(MAX_EVENTS))
    }

    pub fn push(&mut self, position: Vec2, kind: EventKind) {
        let room = MAX_EVENTS - if kind.comes_in_floods() { RESERVED_EVENTS } else { 0 };
        if self.0.len() < room {
            self.0.push(Event { position, kind });
        }
    }

    pub fn retain(&mut self, keep: impl Fn(EventKind) -> bool) {
        self.0.retain(|event| keep(event.kind));
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    pub fn as_slice(&self) -> &[Event] {
        &self.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_end_of_a_level_gets_through_a_flood() {
        let mut events = Events::new();
        for _ in 0..2 * MAX_EVENTS {
            events.push(Vec2::ZERO, EventKind::DoorOpening { door: 0 });
        }
        events.push(Vec2::ZERO, EventKind::LevelComplete);
        assert!(events.as_slice().len() <= MAX_EVENTS);
        assert_eq!(events.as_slice().last().unwrap().kind, EventKind::LevelComplete);
    }
}
