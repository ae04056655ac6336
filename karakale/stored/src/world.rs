//! The parts of a world's state. The simulation's types say what each field means.

use arrayvec::ArrayVec;
use karakale_content::{Layer, Place};
use karakale_content::{MAX_AMMUNITION_TYPES, MAX_POWER_UPS, MAX_WEAPONS};
use karakale_sim::state::{self, MAX_ROUTE_CELLS};
use karakale_sim::{self as sim, MAX_PLAYERS};
use tilecast_core::{self as core, IVec2, Vec2};

use crate::Stored;
use crate::encoding::{Float, choice, record};

record!(Point for Vec2 { 0 x: Float, 1 y: Float });
record!(Point3 for core::Vec3 { 0 x: Float, 1 y: Float, 2 z: Float });
record!(Cell { 0 x: i32, 1 y: i32, 2 is_on_top: bool });
record!(Timer for state::Timer { 0 elapsed: u16, 1 length: u16 });
record!(Motion for sim::Motion {
    0 position: Point,
    1 previous_position: Point,
    2 facing: u16,
    3 previous_facing: u16,
    4 height: Float,
    5 previous_height: Float,
    6 rise: Float,
    7 airborne: bool,
});
choice!(Actor for sim::Actor { 0 Player(seat: u8), 1 Enemy(handle: Handle) });

// Players.

record!(Player for sim::Player {
    0 id: u8,
    1 motion: Motion,
    2 pitch: i32,
    3 previous_pitch: i32,
    4 velocity: Point,
    5 health: Float,
    6 keys: [bool; 3],
    7 arsenal: Arsenal,
    8 walked: Float,
    9 previous_walked: Float,
    10 invulnerable: bool,
    11 entry_kit: Kit,
    12 shots_fired: u32,
    13 interact_held: bool,
    14 ticks_dead: u32,
    15 flinch: Timer,
    16 jump_held: bool,
    17 coasting: bool,
    18 teleports: u8,
    19 armour: Float,
    20 power_ups: PowerUps,
    21 anchor: Anchor,
});
record!(Kit for state::Kit {
    0 health: Float,
    1 arsenal: Arsenal,
    2 armour: Float,
});
record!(Arsenal for sim::Arsenal {
    0 slots: [WeaponSlot; MAX_WEAPONS],
    1 current: u16,
    2 wanted: u16,
    3 phase: WeaponPhase,
    4 timer: Timer,
    5 trigger_held: bool,
    6 wants_shot: bool,
    7 clicked: bool,
    8 wants_reload: bool,
    9 ammunition: [u16; MAX_AMMUNITION_TYPES],
    10 second_held: bool,
    11 wants_second: bool,
    12 quick: Quick,
    13 quick_timer: Timer,
    14 throw_held: bool,
});
record!(WeaponSlot for sim::WeaponSlot { 0 owned: bool, 1 magazine: u16, 2 reserve: u16 });
choice!(WeaponPhase for sim::WeaponPhase {
    0 Idle, 1 Fire, 2 Reload, 3 Raise, 4 Lower, 5 SecondFire,
});
choice!(Quick for sim::Quick { 0 Kick, 1 Throw });
record!(Anchor for sim::Anchor { 0 post: Option<Point3>, 1 footing: Option<Point3> });
record!(PowerUps for sim::PowerUps { 0 ticks_left: [u16; MAX_POWER_UPS] });

// The level.

record!(Scene for state::SceneState {
    0 setup: Setup,
    1 random: u64,
    2 progress: Progress,
    3 planning: Planning,
    4 doors: Vec<Door>,
    5 secrets: Vec<Secret>,
    6 notes_read: Vec<bool>,
    7 enemies: Pool<Enemy>,
    8 pickups: Pool<Pickup>,
    9 projectiles: Pool<Projectile>,
    10 machinery: Machinery,
});
record!(Setup for sim::Setup { 0 level: u16, 1 difficulty: u16, 2 seed: u64 });
record!(Progress for sim::Progress {
    0 kills: Tally,
    1 targets: Tally,
    2 supplies: Tally,
    3 notes: Tally,
    4 secrets: Tally,
    5 keys: [bool; 3],
    6 ticks: u32,
    7 completed_at: Option<u32>,
    8 secret_exit: Option<u16>,
});
record!(Tally for sim::Tally { 0 count: u32, 1 total: u32 });
record!(Planning for state::Planning { 0 next_slot: [u16; 2], 1 budget: [i32; 2] });
record!(Door for sim::Door {
    0 lock: Option<Key>,
    1 travel: u16,
    2 previous_travel: u16,
    3 hold: u16,
    4 wedged: bool,
    5 opener: Option<u8>,
});
choice!(Key for karakale_content::Key { 0 Gold, 1 Silver, 2 Bronze });
record!(Secret for sim::Secret { 0 found: bool, 1 travel: u16, 2 previous_travel: u16 });
record!(Machinery for sim::Machinery { 0 movers: Vec<Mover>, 1 signals: Vec<Signal>, 2 props: Vec<Prop> });
record!(Mover for sim::Mover {
    0 travel: u16,
    1 previous_travel: u16,
    2 is_outbound: bool,
    3 wait: u16,
    4 strain: u16,
    5 driver: Option<u8>,
});
record!(Signal for sim::SignalState {
    0 is_on: bool,
    1 off_in: u16,
    2 is_relaying: bool,
    3 due_in: u16,
    4 repeats_left: u16,
});
record!(Prop for sim::Prop {
    0 status: PropStatus,
    1 motion: Motion,
    2 velocity: Point,
    3 health: Float,
    4 timer: u16,
    5 struck_by: Option<Actor>,
});
choice!(PropStatus for sim::PropStatus { 0 Whole, 1 Doomed, 2 Broken, 3 Absent });
record!(Pickup for sim::Pickup { 0 kind: u16, 1 position: Point, 2 dropped: bool, 3 height: Float });
record!(Projectile for sim::Projectile {
    0 kind: u16,
    1 owner: Actor,
    2 position: Point,
    3 previous_position: Point,
    4 height: Float,
    5 previous_height: Float,
    6 direction: Point,
    7 slope: Float,
    8 flown: Float,
    9 range: Float,
    10 damage: [Float; 2],
    11 power: Float,
    12 lag: Option<u16>,
    13 throw: Option<Throw>,
});
record!(Throw for sim::Throw { 0 velocity: Point3, 1 ticks: u16 });

// Enemies.

record!(Enemy for sim::Enemy {
    0 kind: u16,
    1 motion: Motion,
    2 health: Float,
    3 full_health: Float,
    4 target: bool,
    5 state: AiState,
    6 sees: Option<u8>,
    7 last_known: Point,
    8 timer: Timer,
    9 post: Point,
    10 patrol_radius: Float,
    11 destination: Point,
    12 quarry: Option<u8>,
    13 alert: u16,
    14 cooldown: u16,
    15 queued: u16,
    16 numbness: u16,
    17 has_retreated: bool,
    18 relentless: bool,
    19 flank: Float,
    20 breath: Float,
    21 gait: Gait,
    22 route: Route,
    23 velocity: Point,
    24 weapon: u8,
    25 aim: Option<Point3>,
    26 rival: Option<Handle>,
    27 grudge: u16,
    28 patient: Option<Handle>,
    29 healing_wait: u16,
    30 raised: bool,
    31 torn: bool,
    32 last_known_height: Float,
    33 destination_height: Float,
    34 is_absent: bool,
});
choice!(AiState for sim::AiState {
    0 Idle, 1 Patrol, 2 Hunt, 3 Attack, 4 Pain, 5 Retreat, 6 Death, 7 Rage,
    8 Rush, 9 Recover, 10 Stagger, 11 Heal, 12 Rise,
});
record!(Gait for state::Gait {
    0 gaze: u16,
    1 walking: bool,
    2 walked: Float,
    3 direct: Option<bool>,
    4 in_the_open: bool,
    5 stuck: u16,
    6 swerve: u16,
    7 swerves_left: bool,
    8 rest: u16,
    9 sidestep: u16,
    10 sidesteps_left: bool,
});
record!(Route for state::Route {
    0 cells: ArrayVec<[u16; 2], MAX_ROUTE_CELLS>,
    1 goal: Cell,
    2 wanted: Option<RouteRequest>,
    3 baffled: u16,
});
record!(RouteRequest { 0 goal: Cell, 1 queue: Queue });
choice!(Queue for state::Queue { 0 Short, 1 Long });

// What a match adds.

record!(MatchState for state::MatchState {
    0 terms: Option<Terms>,
    1 seats: [SeatState; MAX_PLAYERS],
    2 returning: Vec<Returning>,
});
record!(Terms for sim::Terms { 0 versus: bool, 1 endless_ammunition: bool, 2 health_only: bool });
record!(SeatState for sim::SeatState {
    0 team: Option<Team>,
    1 shield: u8,
    2 life: u8,
    3 facing: u16,
});
choice!(Team for sim::Team { 0 Red, 1 Blue });
record!(Returning for state::Returning { 0 pickup: Pickup, 1 ticks: u16 });

// Pools, and the other types whose live form has no named fields.

record!(Pool<T> { 0 slots: Vec<Slot<T>>, 1 limit: u32, 2 first_free: u32 });
record!(Slot<T> { 0 generation: u16, 1 value: Option<T> });
record!(Handle { 0 index: u16, 1 generation: u16 });

impl<Live, T: Stored<Live>> Stored<core::Pool<Live>> for Pool<T> {
    fn store(&mut self, live: &core::Pool<Live>) {
        let (slots, limit, first_free) = live.parts();
        self.slots.resize_with(slots.len(), Slot::default);
        for (slot, live) in self.slots.iter_mut().zip(slots) {
            slot.generation = live.generation;
            slot.value.store(&live.value);
        }
        self.limit.store(&limit);
        self.first_free.store(&first_free);
    }

    fn restore(&self) -> Option<core::Pool<Live>> {
        let slot = |Slot { generation, value }: &Slot<T>| {
            Some(core::Slot { generation: *generation, value: value.restore()? })
        };
        let slots = self.slots.iter().map(slot).collect::<Option<_>>()?;
        core::Pool::from_parts(slots, self.limit.restore()?, self.first_free.restore()?)
    }
}

impl<T> Stored<core::Handle<T>> for Handle {
    fn store(&mut self, live: &core::Handle<T>) {
        *self = Self { index: live.index() as u16, generation: live.generation() };
    }

    fn restore(&self) -> Option<core::Handle<T>> {
        Some(core::Handle::new(self.index.into(), self.generation))
    }
}

impl Stored<sim::Keys> for [bool; 3] {
    fn store(&mut self, live: &sim::Keys) {
        *self = live.0;
    }

    fn restore(&self) -> Option<sim::Keys> {
        Some(sim::Keys(*self))
    }
}

impl Stored<Place> for Cell {
    fn store(&mut self, Place { cell, layer }: &Place) {
        *self = Self { x: cell.x, y: cell.y, is_on_top: *layer == Layer::Top };
    }

    fn restore(&self) -> Option<Place> {
        Some(Place::new(IVec2::new(self.x, self.y), Layer::ALL[usize::from(self.is_on_top)]))
    }
}

impl Stored<(Place, state::Queue)> for RouteRequest {
    fn store(&mut self, (goal, queue): &(Place, state::Queue)) {
        *self = Self { goal: Stored::of(goal), queue: Stored::of(queue) };
    }

    fn restore(&self) -> Option<(Place, state::Queue)> {
        self.goal.restore().zip(self.queue.restore())
    }
}
