//! The whole of the protocol. Any change here needs a new [`PROTOCOL_VERSION`](crate::PROTOCOL_VERSION).

use karakale_content::limits::MAX_MORE_WEAPONS;
use karakale_content::{Key, MAX_WEAPONS};
use karakale_netcode::{
    Altitude, Bearing, Boosts, Counts, DoorSnapshot, EnemyAct, EnemySnapshot, EntityRef, Flight,
    Gear, Hand, Head, LifeState, NetEvent, OwnState, PickupSnapshot, Place, PlayerSnapshot,
    PropSnapshot, Round, Rounds, Span, Spot, Stamp, Vertical,
};
use karakale_rules::{Mode, Phase, Score, Standings, Verdict};
use karakale_sim::{
    AiState, Anchor, MAX_PLAYERS, Move, Mover, PlayerCommand, PropStatus, Quick, SignalState, Team,
    Terms, WeaponPhase, Zone,
};
use tilecast_core::{Vec2, Vec3};

use super::{
    Axis, Bits, Changed, Declared, Drift, Each, Flag, Format, List, Malformed, Maybe, Reader, Var,
    Wide, Writer, choice, record,
};
use crate::reliable::ReliableMessage;
use crate::sequence::{CLAIM_BITS, COMMAND_BITS, SNAPSHOT_BITS, VIEW_BITS};
use crate::{
    Acknowledgement, ClientMessage, Commands, Control, HISTORY_LENGTH, Hello, Input, Killer,
    MAX_PEERS, Member, News, Notice, Reason, ReliablePart, Request, RoomState, ServerMessage,
    SnapshotHeader, TimedCommand, Token, Welcome,
};

type Seat = Bits<3>;
type Peer = Bits<5>;
type Weapon = Bits<4>;
/// Two for each weapon, the kick and the bomb.
type Attack = Bits<6>;
type Height = Drift<6, 9, 16>;
type SnapshotNumber = Bits<SNAPSHOT_BITS>;
type CommandNumber = Bits<COMMAND_BITS>;

// A limit that outgrew its field would be cut short in silence.
const _: () = assert!(MAX_PLAYERS <= 1 << 3 && MAX_PEERS <= 1 << 5 && MAX_WEAPONS <= 1 << 4);
const _: () = assert!(MAX_MORE_WEAPONS < 1 << 2);
const _: () = assert!(HISTORY_LENGTH <= 1 << 5 && PlayerCommand::MAX_PITCH < 1 << 17);

// From a client. Every version begins a hello with the same tag and with its number.

choice!(ClientMessage in 2 {
    0 => Hello(hello: Declared),
    1 => Fetch { have: Var },
    2 => Input(input: Declared),
});
record!(Hello { version: Bits<16>, content: Wide, name: Declared, spectate: Flag, token: Maybe });
record!(Input { seen: Maybe<SnapshotNumber>, held_ms: Maybe<Var>, reliable: Declared, commands: Maybe });
record!(Commands { newest: CommandNumber, claim: Bits<CLAIM_BITS>, list: List });
record!(TimedCommand { command: Changed, view: Drift<5, 7, VIEW_BITS> });
record!(PlayerCommand {
    forward: Changed<Axis>,
    strafe: Changed<Axis>,
    yaw: Drift<8, 12, 16>,
    pitch: Drift<8, 12, 18>,
    jump: Flag,
    run: Flag,
    fire: Flag,
    second_fire: Flag,
    kick: Flag,
    throw: Flag,
    interact: Flag,
    reload: Flag,
    weapon: Maybe<Var>,
});
record!(ReliablePart<Request, 1> { ack: Maybe<Bits<8>>, messages: List });
record!(ReliableMessage<Request> { number: Bits<8>, body: Declared });
choice!(Request in 2 {
    0 => Say(text: Declared),
    1 => Control(control: Declared),
    2 => ChangeSeat { spectate: Flag },
    3 => Rename(name: Declared),
});
choice!(Control in 3 {
    0 => Pause,
    1 => Resume,
    2 => Restart { mode: Declared, level: Maybe<Var> },
    3 => Kick(peer: Peer),
    4 => Bots { count: Var, skill: Var },
});

// From a server. Every version writes a farewell for `Reason::Version` in the same way.

choice!(ServerMessage in 3 {
    0 => Farewell(reason: Declared),
    1 => Offer { content: Wide, size: Var },
    2 => Chunk { index: Var, bytes: Declared },
    3 => Welcome(welcome: Declared),
    4 => Snapshot(snapshot: Declared),
});
choice!(Reason in 5 {
    0 => Version { server: Bits<16>, client: Bits<16> },
    1 => Full,
    2 => Kicked,
    3 => Replaced,
    4 => Malformed,
    5 => TooSlow,
});
record!(Welcome { peer: Peer, seat: Maybe<Seat>, token: Declared, snapshot: Bits<32> });
record!(SnapshotHeader {
    number: SnapshotNumber,
    baseline_age: Bits<5>,
    misses_commands: Flag,
    done: Maybe,
    reliable: Declared,
    events: List,
});
record!(Acknowledgement { command: CommandNumber, correction: Maybe });
record!(ReliablePart<Notice, 4> { ack: Maybe<Bits<8>>, messages: List });
record!(ReliableMessage<Notice> { number: Bits<8>, body: Declared });
choice!(Notice in 1 { 0 => News(news: Declared), 1 => NetEvent(event: Declared) });
choice!(News in 4 {
    0 => Chat { from: Declared, seat: Maybe<Seat>, text: Declared },
    1 => Server(text: Declared),
    2 => Kill { killer: Declared, victim: Seat, attack: Maybe<Attack> },
    3 => Joined(name: Declared),
    4 => Left(name: Declared),
    5 => Kicked(name: Declared),
    6 => Host(name: Declared),
    7 => Muted,
    8 => ChangedSeat { name: Declared, spectates: Flag },
    9 => Renamed { from: Declared, to: Declared },
});
choice!(Killer in 1 { 0 => Player(seat: Seat), 1 => Enemy(kind: Var) });

impl Format<Token> for Declared {
    fn write(token: &Token, _: Option<&Token>, out: &mut Writer) {
        Each::<Bits<8>>::write(&token.0, None, out);
    }

    fn read(_: Option<&Token>, input: &mut Reader) -> Result<Token, Malformed> {
        Each::<Bits<8>>::read(None, input).map(Token)
    }
}

// A correction.

record!(OwnState {
    position: Declared,
    velocity: Declared,
    vertical: Declared,
    gear: Declared,
    rounds: Each<Maybe>,
    current: Weapon,
    wanted: Weapon,
    phase: Declared,
    timer: Each<Var>,
    latches: Each<Flag>,
    shots_fired: Var,
});
record!(Vertical {
    height: Bits<32>,
    rise: Bits<32>,
    airborne: Flag,
    jump_held: Flag,
    coasting: Flag,
    teleports: Var,
});
record!(Vec2 { x: Bits<32>, y: Bits<32> });
record!(Gear {
    ammunition: Each<Var>,
    power_ups: Each<Var>,
    quick: Declared,
    quick_timer: Each<Var>,
    anchor: Declared,
});
record!(Anchor { post: Maybe, footing: Maybe });
record!(Vec3 { x: Bits<32>, y: Bits<32>, z: Bits<32> });
choice!(Quick in 1 { 0 => Kick, 1 => Throw });
record!(Rounds { magazine: Var, reserve: Var });
choice!(WeaponPhase in 3 {
    0 => Idle, 1 => Fire, 2 => Reload, 3 => Raise, 4 => Lower, 5 => SecondFire,
});

// Events.

choice!(NetEvent in 5 {
    0 => Fired { player: Seat, attack: Attack },
    1 => DryFire { player: Seat },
    2 => Reload { player: Seat, weapon: Weapon },
    3 => Raise { player: Seat, weapon: Weapon },
    4 => Hit { by: Declared, victim: Declared, zone: Declared, height: Var, damage: Var, killed: Flag },
    5 => Burst { by: Declared, kind: Var, spot: Declared },
    6 => Miss { enemy: Var, spot: Declared },
    7 => Died { player: Seat, by: Declared, attack: Maybe<Attack> },
    8 => Spawned { player: Seat },
    9 => PickedUp { player: Seat, kind: Var },
    10 => ItemReturned { kind: Var, place: Declared },
    11 => SecretPushed { player: Seat, secret: Var },
    12 => Enemy { enemy: Var, act: Declared },
    13 => EnemyDied { enemy: Var, by: Declared },
    14 => ObjectiveMet { objective: Var },
    15 => ExitRefused { player: Seat },
    16 => LevelComplete,
    17 => Moved { player: Seat, act: Declared },
    18 => Bounced { by: Declared, kind: Var, spot: Declared },
    19 => Swapped { player: Seat, spot: Declared },
});
choice!(EntityRef in 1 { 0 => Player(seat: Seat), 1 => Enemy(index: Var) });
choice!(Move in 3 {
    0 => Jumped, 1 => Landed, 2 => LandedHard, 3 => Launched, 4 => Teleported, 5 => Splashed,
});
choice!(Zone in 2 { 0 => Head, 1 => Body, 2 => Legs });
choice!(EnemyAct in 4 {
    0 => Alert, 1 => WindUp, 2 => Fired, 3 => Pain, 4 => Torn, 5 => Healing, 6 => Healed,
    7 => Crashed, 8 => Blocked,
});
record!(Spot { place: Declared, height: Var, wall: Maybe<Bits<2>> });

// The room, which follows a snapshot as a difference from its baseline.

record!(RoomState {
    standings: Changed,
    paused: Flag,
    host: Changed<Maybe<Peer>>,
    bots: Changed<Var>,
    skill: Changed<Var>,
    players: Changed<Each<Changed<Maybe>>>,
    spectators: Changed<Each<Changed<Maybe>>>,
});
record!(Member { name: Changed, peer: Changed<Maybe<Peer>>, ping: Drift<4, 8, 16> });
record!(Standings {
    mode: Declared,
    round: Changed<Var>,
    phase: Changed,
    goal: Changed<Var>,
    ends_at: Changed<Maybe<Var>>,
    scores: Each<Changed<Maybe>>,
    team_points: Each<Changed<Var>>,
});
record!(Score { points: Changed<Var>, kills: Changed<Var>, deaths: Changed<Var>, team: Maybe });
choice!(Mode in 2 { 0 => Deathmatch, 1 => GunRace, 2 => TeamDeathmatch, 3 => Coop });
choice!(Phase in 1 { 0 => Playing, 1 => Intermission { verdict: Declared, next: Var } });
choice!(Verdict in 2 { 0 => Player(seat: Seat), 1 => Team(team: Declared), 2 => Draw, 3 => Cleared });
choice!(Team in 1 { 0 => Red, 1 => Blue });

// And then the world. `snapshot.rs` has the order of its tables.

record!(Head { round: Changed, ticks: Drift<5, 8, 32>, counts: Changed, players: Each<Changed<Maybe>> });
record!(Round { number: Var, level: Var, difficulty: Var, terms: Declared });
record!(Terms { versus: Flag, endless_ammunition: Flag, health_only: Flag });
record!(Counts { tallies: Each<Changed<Var>>, keys: Each<Flag>, completed_at: Changed<Maybe<Var>> });
record!(PlayerSnapshot {
    bearing: Declared,
    hand: Changed,
    magazine: Changed<Var>,
    reserve: Changed<Var>,
    health: Changed<Var>,
    boosts: Changed,
    life_state: Changed,
});
record!(Bearing {
    place: Declared,
    yaw: Drift<5, 8, { Bearing::YAW_BITS }>,
    pitch: Drift<3, 5, 16>,
    altitude: Changed,
});
record!(Altitude { height: Height, airborne: Flag, teleports: Changed<Var> });
record!(Place { x: Drift<6, 8, 16>, y: Drift<6, 8, 16> });
record!(Hand { weapon: Changed<Weapon>, phase: Changed, span: Maybe, quick: Declared, quick_span: Maybe });
record!(Boosts { armour: Changed<Var>, power_ups: Changed<Each<Changed<Bits<8>>>> });
record!(Span { began: Declared, length: Changed<Var> });
record!(Stamp { tick: Drift<5, 8, { Stamp::BITS }> });
record!(LifeState {
    died: Changed<Maybe>,
    shield_ends: Changed<Maybe>,
    life: Changed<Bits<8>>,
    facing: Changed<Bits<16>>,
    team: Changed<Maybe>,
});
record!(DoorSnapshot {
    lock: Changed<Maybe>,
    travel: Bits<5>,
    shuts: Changed<Maybe>,
    opener: Changed<Maybe<Seat>>,
    wedged: Flag,
});
choice!(Key in 2 { 0 => Gold, 1 => Silver, 2 => Bronze });
record!(Mover {
    travel: Drift<3, 7, 16>,
    previous_travel: Drift<3, 7, 16>,
    is_outbound: Flag,
    wait: Drift<3, 7, 16>,
    strain: Changed<Var>,
    driver: Changed<Maybe<Seat>>,
});
record!(SignalState {
    is_on: Flag,
    off_in: Drift<3, 7, 16>,
    is_relaying: Flag,
    due_in: Drift<3, 7, 16>,
    repeats_left: Changed<Var>,
});
record!(PropSnapshot {
    status: Changed,
    place: Declared,
    height: Drift<5, 8, 16>,
    velocity: Maybe<Each<Bits<16>>>,
});
choice!(PropStatus in 2 { 0 => Whole, 1 => Doomed, 2 => Broken, 3 => Absent });
record!(EnemySnapshot {
    place: Declared,
    height: Changed<Height>,
    yaw: Changed<Bits<{ EnemySnapshot::YAW_BITS }>>,
    state: Changed,
    span: Changed<Maybe>,
    stride: Maybe<Bits<5>>,
    health_bar: Changed<Maybe<Bits<8>>>,
    is_absent: Flag,
    weapon: Changed<Bits<2>>,
    torn: Flag,
});
choice!(AiState in 4 {
    0 => Idle, 1 => Patrol, 2 => Hunt, 3 => Attack, 4 => Pain, 5 => Retreat, 6 => Death, 7 => Rage,
    8 => Rush, 9 => Recover, 10 => Stagger, 11 => Heal, 12 => Rise,
});
record!(PickupSnapshot { kind: Changed<Var>, place: Declared, height: Changed<Var>, dropped: Flag });
record!(Flight {
    kind: Changed<Var>,
    owner: Declared,
    origin: Declared,
    height: Changed<Var>,
    heading: Bits<{ Flight::HEADING_BITS }>,
    slope: Bits<16>,
    launched: Declared,
});
