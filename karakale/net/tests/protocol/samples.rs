//! Messages and snapshots with every field drawn by chance from its whole range.

use karakale_content::{Id, Key};
use karakale_net::*;
use karakale_netcode::*;
use karakale_netcode::{Boosts, Gear};
use karakale_rules::{Mode, Phase, Score, Standings, Verdict};
use karakale_sim::{
    AiState, Anchor, Move, Mover, PlayerCommand, PlayerId, PropStatus, Quick, SignalState, Team,
    WeaponPhase, Zone,
};
use tilecast_core::{Angle, Random, vec2, vec3};

/// The most rows in a table.
const ROWS: usize = 5;

pub struct Dice(pub Random);

impl Dice {
    /// Small numbers are as likely as large ones, so that every size of difference comes up.
    fn bits(&mut self, most: u32) -> u32 {
        let bits = self.0.below(most + 1);
        (self.0.next_u64() & ((1 << bits) - 1)) as u32
    }

    fn short(&mut self, most: u32) -> u16 {
        self.bits(most) as u16
    }

    fn byte(&mut self, most: u32) -> u8 {
        self.bits(most) as u8
    }

    fn flag(&mut self) -> bool {
        self.0.chance(0.5)
    }

    fn maybe<T>(&mut self, make: impl FnOnce(&mut Self) -> T) -> Option<T> {
        self.flag().then(|| make(self))
    }

    fn pick<T: Clone>(&mut self, options: &[T]) -> T {
        options[self.0.below(options.len() as u32) as usize].clone()
    }

    fn some<T, C: FromIterator<T>>(
        &mut self,
        most: usize,
        mut make: impl FnMut(&mut Self) -> T,
    ) -> C {
        (0..self.0.below(most as u32 + 1)).map(|_| make(self)).collect()
    }

    fn id<T>(&mut self, bits: u32) -> Id<T> {
        Id::new(self.bits(bits) as usize)
    }

    fn seat(&mut self) -> PlayerId {
        PlayerId::from_index(self.bits(3) as usize).unwrap()
    }

    fn peer(&mut self) -> PeerId {
        PeerId::from_index(self.0.below(MAX_PEERS as u32) as usize).unwrap()
    }

    fn text<const C: usize, const B: usize>(&mut self) -> Text<C, B> {
        Text::clean(
            &self.some::<_, String>(20, |dice| dice.pick(&['a', 'Z', ' ', 'ğ', '城', '🏰'])),
        )
    }

    fn token(&mut self) -> Token {
        Token(std::array::from_fn(|_| self.byte(8)))
    }

    fn reliable<T, const N: usize>(
        &mut self,
        mut make: impl FnMut(&mut Self) -> T,
    ) -> ReliablePart<T, N> {
        let messages =
            self.some(N, |dice| ReliableMessage { number: dice.byte(8), body: make(dice) });
        ReliablePart { ack: self.maybe(|dice| dice.byte(8)), messages }
    }

    fn timed(&mut self) -> TimedCommand {
        let command = PlayerCommand {
            forward: self.pick(&[0, 127, -127, -128, 5]),
            strafe: self.byte(8) as i8,
            yaw: Angle(self.short(16)),
            pitch: self.bits(17) as i32 * self.pick(&[1, -1]),
            jump: self.flag(),
            run: self.flag(),
            second_fire: self.flag(),
            kick: self.flag(),
            throw: self.flag(),
            fire: self.flag(),
            interact: self.flag(),
            reload: self.flag(),
            weapon: self.maybe(|dice| dice.byte(8)),
        };
        TimedCommand { command, view: self.short(10) }
    }

    fn request(&mut self) -> Request {
        let controls = [
            Control::Pause,
            Control::Resume,
            Control::Restart { mode: self.pick(&Mode::ALL), level: self.maybe(|dice| dice.id(8)) },
            Control::Kick(self.peer()),
            Control::Bots { count: self.byte(8), skill: self.byte(8) },
        ];
        let requests = [
            Request::Say(self.text()),
            Request::Control(self.pick(&controls)),
            Request::ChangeSeat { spectate: self.flag() },
            Request::Rename(self.text()),
        ];
        self.pick(&requests)
    }

    pub fn client_message(&mut self) -> ClientMessage {
        let hello = Hello {
            version: PROTOCOL_VERSION,
            content: self.0.next_u64(),
            name: self.text(),
            spectate: self.flag(),
            token: self.maybe(Self::token),
        };
        let input = ClientMessage::Input(Input {
            seen: self.maybe(|dice| dice.short(12)),
            held_ms: self.maybe(|dice| dice.short(16)),
            reliable: self.reliable(Self::request),
            commands: self.maybe(|dice| Commands {
                newest: dice.short(10),
                claim: dice.short(12),
                list: dice.some(MAX_COMMANDS, Self::timed),
            }),
        });
        let fetch = ClientMessage::Fetch { have: self.bits(32) };
        self.pick(&[ClientMessage::Hello(hello), fetch, input.clone(), input])
    }

    fn place(&mut self) -> Place {
        Place { x: self.short(16), y: self.short(16) }
    }

    fn entity(&mut self) -> EntityRef {
        if self.flag() { EntityRef::Player(self.seat()) } else { EntityRef::Enemy(self.short(11)) }
    }

    fn event(&mut self) -> NetEvent {
        let (player, weapon, enemy, by) = (self.seat(), self.id(3), self.short(11), self.entity());
        let spot = Spot {
            place: self.place(),
            height: self.short(16),
            wall: self.maybe(|dice| dice.byte(2)),
        };
        let (zone, damage) = (self.pick(&[Zone::Head, Zone::Body, Zone::Legs]), self.short(16));
        let act = {
            use EnemyAct::*;
            self.pick(&[Alert, WindUp, Fired, Pain, Torn, Healing, Healed, Crashed, Blocked])
        };
        let all = [
            NetEvent::Fired { player, attack: self.id(6) },
            NetEvent::Moved { player, act: self.pick(&[Move::Jumped, Move::Splashed]) },
            NetEvent::DryFire { player },
            NetEvent::Reload { player, weapon },
            NetEvent::Raise { player, weapon },
            NetEvent::Hit {
                by,
                victim: self.entity(),
                zone,
                height: self.short(16),
                damage,
                killed: self.flag(),
            },
            NetEvent::Burst { by, kind: self.id(9), spot },
            NetEvent::Bounced { by, kind: self.id(9), spot },
            NetEvent::Swapped { player, spot },
            NetEvent::Miss { enemy, spot },
            NetEvent::Died { player, by, attack: self.maybe(|dice| dice.id(6)) },
            NetEvent::Spawned { player },
            NetEvent::PickedUp { player, kind: self.id(8) },
            NetEvent::ItemReturned { kind: self.id(8), place: spot.place },
            NetEvent::SecretPushed { player, secret: self.short(6) },
            NetEvent::Enemy { enemy, act },
            NetEvent::EnemyDied { enemy, by },
            NetEvent::ObjectiveMet { objective: self.short(3) },
            NetEvent::ExitRefused { player },
            NetEvent::LevelComplete,
        ];
        self.pick(&all)
    }

    fn notice(&mut self) -> Notice {
        let (name, seat) = (self.text(), self.seat());
        let killer = if self.flag() { Killer::Player(seat) } else { Killer::Enemy(self.id(8)) };
        let news = [
            News::Chat { from: name, seat: self.maybe(|_| seat), text: self.text() },
            News::Server(self.text()),
            News::Kill { killer, victim: self.seat(), attack: self.maybe(|dice| dice.id(6)) },
            News::Joined(name),
            News::Left(name),
            News::Kicked(name),
            News::Host(name),
            News::Muted,
            News::ChangedSeat { name, spectates: self.flag() },
            News::Renamed { from: name, to: self.text() },
        ];
        if self.0.chance(0.8) {
            Notice::News(self.pick(&news))
        } else {
            Notice::NetEvent(self.event())
        }
    }

    fn phase(&mut self) -> WeaponPhase {
        use WeaponPhase::*;
        self.pick(&[Idle, Fire, Reload, Raise, Lower])
    }

    fn quick(&mut self) -> Quick {
        if self.flag() { Quick::Kick } else { Quick::Throw }
    }

    fn own_state(&mut self) -> OwnState {
        let rounds = |dice: &mut Self| Rounds { magazine: dice.short(16), reserve: dice.short(16) };
        OwnState {
            position: vec2(self.0.between(0.0, 512.0), self.0.unit()),
            velocity: vec2(self.0.between(-9.0, 9.0), 0.0),
            vertical: Vertical {
                height: self.0.between(0.0, 64.0),
                rise: self.0.between(-9.0, 9.0),
                airborne: self.flag(),
                jump_held: self.flag(),
                coasting: self.flag(),
                teleports: self.byte(8),
            },
            gear: Gear {
                ammunition: std::array::from_fn(|_| self.short(16)),
                power_ups: std::array::from_fn(|_| self.short(16)),
                quick: self.quick(),
                anchor: Anchor {
                    post: self.maybe(|dice| vec3(dice.0.unit(), 2.0, 3.0)),
                    footing: None,
                },
                quick_timer: [self.short(16), self.short(16)],
            },
            rounds: std::array::from_fn(|_| self.maybe(rounds)),
            current: self.id(3),
            wanted: self.id(3),
            phase: self.phase(),
            timer: [self.short(16), self.short(16)],
            latches: std::array::from_fn(|_| self.flag()),
            shots_fired: self.bits(32),
        }
    }

    pub fn header(&mut self) -> ServerMessage {
        ServerMessage::Snapshot(SnapshotHeader {
            number: self.short(12),
            baseline_age: self.byte(5),
            misses_commands: self.flag(),
            done: self.maybe(|dice| Acknowledgement {
                command: dice.short(10),
                correction: dice.maybe(Self::own_state),
            }),
            reliable: self.reliable(Self::notice),
            events: self.some(12, Self::event),
        })
    }

    /// Any but a snapshot.
    pub fn server_message(&mut self) -> ServerMessage {
        let version = Reason::Version { server: self.short(16), client: self.short(16) };
        let reasons = [
            version,
            Reason::Full,
            Reason::Kicked,
            Reason::Replaced,
            Reason::Malformed,
            Reason::TooSlow,
        ];
        let (peer, seat, token) = (self.peer(), self.maybe(Self::seat), self.token());
        let all = [
            ServerMessage::Farewell(self.pick(&reasons)),
            ServerMessage::Offer { content: self.0.next_u64(), size: self.bits(32) },
            ServerMessage::Chunk {
                index: self.bits(32),
                bytes: self.some(20, |dice| dice.byte(8)),
            },
            ServerMessage::Welcome(Welcome { peer, seat, token, snapshot: self.bits(32) }),
        ];
        self.pick(&all)
    }

    fn stamp(&mut self) -> Stamp {
        Stamp { tick: self.short(Stamp::BITS) }
    }

    fn span(&mut self) -> Option<Span> {
        self.maybe(|dice| Span { began: dice.stamp(), length: dice.short(16) })
    }

    fn team(&mut self) -> Option<Team> {
        self.maybe(|dice| dice.pick(&Team::ALL))
    }

    fn player(&mut self) -> PlayerSnapshot {
        PlayerSnapshot {
            bearing: Bearing {
                place: self.place(),
                yaw: self.short(Bearing::YAW_BITS),
                pitch: self.short(16) as i16,
                altitude: Altitude {
                    height: self.short(16),
                    airborne: self.flag(),
                    teleports: self.byte(8),
                },
            },
            hand: Hand {
                weapon: self.id(4),
                phase: self.phase(),
                span: self.span(),
                quick: self.quick(),
                quick_span: self.span(),
            },
            boosts: Boosts {
                armour: self.short(16),
                power_ups: std::array::from_fn(|_| self.byte(8)),
            },
            magazine: self.short(16),
            reserve: self.short(16),
            health: self.bits(32),
            life_state: LifeState {
                died: self.maybe(Self::stamp),
                shield_ends: self.maybe(Self::stamp),
                life: self.byte(8),
                facing: Angle(self.short(16)),
                team: self.team(),
            },
        }
    }

    fn room(&mut self) -> RoomState {
        let verdicts = [
            Verdict::Player(self.seat()),
            Verdict::Team(Team::Blue),
            Verdict::Draw,
            Verdict::Cleared,
        ];
        let intermission = Phase::Intermission { verdict: self.pick(&verdicts), next: self.id(8) };
        let score = |dice: &mut Self| Score {
            points: dice.short(16) as i16,
            kills: dice.short(16),
            deaths: dice.short(16),
            team: dice.team(),
        };
        let member = |dice: &mut Self| Member {
            name: dice.text(),
            peer: dice.maybe(Self::peer),
            ping: dice.short(16),
        };
        RoomState {
            standings: Standings {
                mode: self.pick(&Mode::ALL),
                round: self.short(16),
                phase: self.pick(&[Phase::Playing, intermission]),
                goal: self.short(16),
                ends_at: self.maybe(|dice| dice.bits(32)),
                scores: std::array::from_fn(|_| self.maybe(score)),
                team_points: [self.short(16) as i16, -1],
            },
            paused: self.flag(),
            host: self.maybe(Self::peer),
            bots: self.byte(8),
            skill: self.byte(8),
            players: std::array::from_fn(|_| self.maybe(member)),
            spectators: std::array::from_fn(|_| self.maybe(member)),
        }
    }

    fn head(&mut self) -> Head {
        let terms = self.pick(&Mode::ALL).terms();
        Head {
            round: Round {
                number: self.short(16),
                level: self.id(8),
                difficulty: self.id(3),
                terms,
            },
            ticks: self.bits(32),
            counts: Counts {
                tallies: std::array::from_fn(|_| self.bits(12)),
                keys: Key::ALL.map(|_| self.flag()),
                completed_at: self.maybe(|dice| dice.bits(32)),
            },
            players: std::array::from_fn(|_| self.maybe(Self::player)),
        }
    }

    /// It keeps about half of the rows of `base`.
    fn table<T: Copy>(
        &mut self,
        base: Option<&Vec<T>>,
        mut make: impl FnMut(&mut Self) -> T,
    ) -> Vec<T> {
        let mut kept = base.into_iter().flatten();
        let mut rows: Vec<T> = self.some(ROWS, |dice| match kept.next() {
            Some(row) if dice.flag() => *row,
            _ => make(dice),
        });
        rows.reserve(ROWS);
        rows
    }

    pub fn snapshot(&mut self, base: Option<&Snapshot>) -> Snapshot {
        use AiState::*;
        let world = base.map(|base| &base.world);
        let door = |dice: &mut Self| DoorSnapshot {
            lock: dice.maybe(|dice| dice.pick(&Key::ALL)),
            travel: dice.byte(5),
            shuts: dice.maybe(Self::stamp),
            opener: dice.maybe(Self::seat),
            wedged: dice.flag(),
        };
        let enemy = |dice: &mut Self| EnemySnapshot {
            place: dice.place(),
            height: dice.short(16),
            yaw: dice.short(EnemySnapshot::YAW_BITS),
            state: dice.pick(&[
                Idle, Patrol, Hunt, Attack, Pain, Retreat, Death, Rage, Rush, Recover, Stagger,
                Heal, Rise,
            ]),
            span: dice.span(),
            stride: dice.maybe(|dice| dice.byte(5)),
            health_bar: dice.maybe(|dice| dice.byte(8)),
            is_absent: dice.flag(),
            weapon: dice.byte(2),
            torn: dice.flag(),
        };
        let pickup = |dice: &mut Self| PickupSnapshot {
            kind: dice.id(8),
            place: dice.place(),
            height: dice.short(16),
            dropped: dice.flag(),
        };
        let flight = |dice: &mut Self| Flight {
            kind: dice.id(9),
            owner: dice.entity(),
            origin: dice.place(),
            height: dice.short(16),
            heading: dice.short(Flight::HEADING_BITS),
            slope: dice.short(16) as i16,
            launched: dice.stamp(),
        };
        let mover = |dice: &mut Self| Mover {
            travel: dice.short(16),
            previous_travel: dice.short(16),
            is_outbound: dice.flag(),
            wait: dice.short(16),
            strain: dice.short(8),
            driver: dice.maybe(Self::seat),
        };
        let signal = |dice: &mut Self| SignalState {
            is_on: dice.flag(),
            off_in: dice.short(16),
            is_relaying: dice.flag(),
            due_in: dice.short(16),
            repeats_left: dice.short(16),
        };
        let prop = |dice: &mut Self| PropSnapshot {
            status: dice.pick(&[
                PropStatus::Whole,
                PropStatus::Doomed,
                PropStatus::Broken,
                PropStatus::Absent,
            ]),
            place: dice.place(),
            height: dice.short(16),
            velocity: dice.maybe(|dice| std::array::from_fn(|_| dice.short(16) as i16)),
        };
        let world = WorldSnapshot {
            head: self.head(),
            doors: self.table(world.map(|world| &world.doors), door),
            secrets: self.table(world.map(|world| &world.secrets), |dice| dice.byte(6)),
            notes_read: self.table(world.map(|world| &world.notes_read), Self::flag),
            movers: self.table(world.map(|world| &world.movers), mover),
            signals: self.table(world.map(|world| &world.signals), signal),
            props: self.table(world.map(|world| &world.props), prop),
            enemies: self.table(world.map(|world| &world.enemies), enemy),
            pickups: self.table(world.map(|world| &world.pickups), |dice| dice.maybe(pickup)),
            flights: self.table(world.map(|world| &world.flights), |dice| dice.maybe(flight)),
        };
        Snapshot {
            room: base.filter(|_| self.flag()).map_or_else(|| self.room(), |base| base.room),
            world,
        }
    }
}

/// Over a snapshot that is full of other things.
pub fn read_snapshot(
    bytes: &[u8],
    base: Option<&Snapshot>,
) -> Result<(ServerMessage, Snapshot), Malformed> {
    let (message, rest) = ServerMessage::read(bytes)?;
    let mut snapshot = Dice(Random::new(0)).snapshot(None);
    rest.read(&mut snapshot, base).map(|()| (message, snapshot))
}
