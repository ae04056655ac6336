//! Snapshots and their events: what a client was shown, and what a room judges shots by.

use arrayvec::ArrayVec;
use karakale_content::{Content, MAX_POWER_UPS};
use karakale_netcode::{self as live, MAX_NET_EVENTS};
use karakale_sim::MAX_PLAYERS;

use crate::Stored;
use crate::encoding::{choice, record, restore_into};
use crate::world::{AiState, Key, Mover, PropStatus, Quick, Signal, Team, Terms, WeaponPhase};

record!(Snapshot for live::WorldSnapshot {
    0 head: Head,
    1 doors: Vec<Door>,
    2 secrets: Vec<u8>,
    3 notes_read: Vec<bool>,
    4 enemies: Vec<Enemy>,
    5 pickups: Vec<Option<Pickup>>,
    6 flights: Vec<Option<Flight>>,
    7 movers: Vec<Mover>,
    8 signals: Vec<Signal>,
    9 props: Vec<Prop>,
});
record!(Head for live::Head {
    0 round: Round,
    1 ticks: u32,
    2 counts: Counts,
    3 players: [Option<PlayerSnapshot>; MAX_PLAYERS],
});
record!(Round for live::Round { 0 number: u16, 1 level: u16, 2 difficulty: u16, 3 terms: Terms });
record!(Counts for live::Counts { 0 tallies: [u32; 5], 1 keys: [bool; 3], 2 completed_at: Option<u32> });
record!(Place for live::Place { 0 x: u16, 1 y: u16 });
record!(Span for live::Span { 0 began: u16, 1 length: u16 });
record!(PlayerSnapshot for live::PlayerSnapshot {
    0 bearing: Bearing,
    1 hand: Hand,
    2 magazine: u16,
    3 reserve: u16,
    4 health: u32,
    5 life_state: LifeState,
    6 boosts: Boosts,
});
record!(Bearing for live::Bearing { 0 place: Place, 1 yaw: u16, 2 pitch: i16, 3 altitude: Altitude });
record!(Altitude for live::Altitude { 0 height: u16, 1 airborne: bool, 2 teleports: u8 });
record!(Hand for live::Hand {
    0 weapon: u16,
    1 phase: WeaponPhase,
    2 span: Option<Span>,
    3 quick: Quick,
    4 quick_span: Option<Span>,
});
record!(Boosts for live::Boosts { 0 armour: u16, 1 power_ups: [u8; MAX_POWER_UPS] });
record!(LifeState for live::LifeState {
    0 died: Option<u16>,
    1 shield_ends: Option<u16>,
    2 life: u8,
    3 facing: u16,
    4 team: Option<Team>,
});
record!(Enemy for live::EnemySnapshot {
    0 place: Place,
    1 yaw: u16,
    2 state: AiState,
    3 span: Option<Span>,
    4 stride: Option<u8>,
    5 health_bar: Option<u8>,
    6 height: u16,
    7 weapon: u8,
    8 torn: bool,
    9 is_absent: bool,
});
record!(Door for live::DoorSnapshot {
    0 lock: Option<Key>,
    1 travel: u8,
    2 shuts: Option<u16>,
    3 opener: Option<u8>,
    4 wedged: bool,
});
record!(Prop for live::PropSnapshot {
    0 status: PropStatus,
    1 place: Place,
    2 height: u16,
    3 velocity: Option<[i16; 3]>,
});
record!(Pickup for live::PickupSnapshot { 0 kind: u16, 1 place: Place, 2 dropped: bool, 3 height: u16 });
record!(Flight for live::Flight {
    0 kind: u16,
    1 owner: Entity,
    2 origin: Place,
    3 height: u16,
    4 heading: u16,
    5 slope: i16,
    6 launched: u16,
});
choice!(Entity for live::EntityRef { 0 Player(seat: u8), 1 Enemy(index: u16) });

/// Of one tick.
pub type Events = ArrayVec<Event, MAX_NET_EVENTS>;

choice!(Event for live::NetEvent {
    0 Fired { 0 player: u8, 1 attack: u16 },
    1 DryFire { 0 player: u8 },
    2 Reload { 0 player: u8, 1 weapon: u16 },
    3 Raise { 0 player: u8, 1 weapon: u16 },
    4 Hit { 0 by: Entity, 1 victim: Entity, 2 zone: Zone, 3 height: u16, 4 damage: u16, 5 killed: bool },
    5 Burst { 0 by: Entity, 1 kind: u16, 2 spot: Spot },
    6 Miss { 0 enemy: u16, 1 spot: Spot },
    7 Died { 0 player: u8, 1 by: Entity, 2 attack: Option<u16> },
    8 Spawned { 0 player: u8 },
    9 PickedUp { 0 player: u8, 1 kind: u16 },
    10 ItemReturned { 0 kind: u16, 1 place: Place },
    11 SecretPushed { 0 player: u8, 1 secret: u16 },
    12 Enemy { 0 enemy: u16, 1 act: EnemyAct },
    13 EnemyDied { 0 enemy: u16, 1 by: Entity },
    14 ObjectiveMet { 0 objective: u16 },
    15 ExitRefused { 0 player: u8 },
    16 LevelComplete,
    17 Moved { 0 player: u8, 1 act: Move },
    18 Bounced { 0 by: Entity, 1 kind: u16, 2 spot: Spot },
    19 Swapped { 0 player: u8, 1 spot: Spot },
});
choice!(Move for karakale_sim::Move {
    0 Jumped, 1 Landed, 2 LandedHard, 3 Launched, 4 Teleported, 5 Splashed,
});
choice!(Zone for karakale_sim::Zone { 0 Head, 1 Body, 2 Legs });
choice!(EnemyAct for live::EnemyAct {
    0 Alert, 1 WindUp, 2 Fired, 3 Pain, 4 Torn, 5 Healing, 6 Healed, 7 Crashed, 8 Blocked,
});
record!(Spot for live::Spot { 0 place: Place, 1 height: u16, 2 wall: Option<u8> });

impl Snapshot {
    /// Empty, with room for the largest level.
    pub fn reserve(content: &Content) -> Self {
        let room = live::WorldSnapshot::reserve(content);
        Self {
            head: Head::default(),
            doors: Vec::with_capacity(room.doors.capacity()),
            secrets: Vec::with_capacity(room.secrets.capacity()),
            notes_read: Vec::with_capacity(room.notes_read.capacity()),
            movers: Vec::with_capacity(room.movers.capacity()),
            signals: Vec::with_capacity(room.signals.capacity()),
            props: Vec::with_capacity(room.props.capacity()),
            enemies: Vec::with_capacity(room.enemies.capacity()),
            pickups: Vec::with_capacity(room.pickups.capacity()),
            flights: Vec::with_capacity(room.flights.capacity()),
        }
    }

    /// Overwrites a reserved snapshot, with no allocation. `None` if this is not one of `content`.
    pub fn restore_into(&self, live: &mut live::WorldSnapshot, content: &Content) -> Option<()> {
        let live::WorldSnapshot {
            head,
            doors,
            secrets,
            notes_read,
            movers,
            signals,
            props,
            enemies,
            pickups,
            flights,
        } = live;
        *head = self.head.restore()?;
        restore_into(doors, &self.doors)?;
        restore_into(secrets, &self.secrets)?;
        restore_into(notes_read, &self.notes_read)?;
        restore_into(movers, &self.movers)?;
        restore_into(signals, &self.signals)?;
        restore_into(props, &self.props)?;
        restore_into(enemies, &self.enemies)?;
        restore_into(pickups, &self.pickups)?;
        restore_into(flights, &self.flights)?;
        live.fits(content).then_some(())
    }
}
