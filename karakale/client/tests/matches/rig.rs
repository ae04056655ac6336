//! A room, and people who are connected to it.

use std::ops::{Index, IndexMut};
use std::time::Duration;

use karakale_client::{Happening, Identity, MatchClient, Status};
use karakale_content::{Files, load};
use karakale_net::{Name, News, PeerId, Reason, Token, content_hash};
use karakale_room::{GameServer, Output, Parting, RoomConfig, Served};
use karakale_rules::{MatchSettings, Mode};
use karakale_sim::{EventKind, Player, PlayerCommand, PlayerId, TICKS_PER_SECOND, World};
use tilecast_core::{Angle, Random, Vec2};

use crate::line::{Line, Weather};

pub const TICK: Duration = Duration::from_nanos(1_000_000_000 / TICKS_PER_SECOND as u64 + 1);
pub const SECOND: u32 = TICKS_PER_SECOND;
pub const EAST: Angle = Angle::QUARTER_TURN;

/// Doors, a push-wall, a note, guns and enemies, in little room.
pub const KEEP: &str = "
    ###############
    #@.s..D..p.g..#
    #.L..p#..R...pX
    #p.+..#..g....#
    ##D####.##D####
    #p..A.D..p.####
    n.k.p.#.h..>..#
    #..p..G....####
    ###############";

const LEGEND: &str = r#"{
    "@": {"start": true, "facing": "east"}, "p": {"spawn": true},
    "g": {"enemy": "guard"}, "h": {"enemy": "hound"}, "w": {"enemy": "watcher"},
    "s": {"pickup": "shotgun"}, "L": {"pickup": "launcher"}, "R": {"pickup": "repeater"},
    "A": {"pickup": "arc_rifle"}, "+": {"pickup": "medkit"}, "k": {"pickup": "gold_key"},
    ">": {"wall": "brick", "secret": "east"},
    "n": {"wall": "brick", "note": {"facing": "east", "title": "Note", "text": "Words"}}
}"#;

/// The built-in content, and a level `test` with this map.
pub fn files_with(map: &str) -> Files {
    let mut files = Files::builtin();
    files.insert("levels/test.json", format!(r#"{{"map": "test.txt", "legend": {LEGEND}}}"#));
    files.insert("maps/test.txt", map);
    files
}

pub fn serve(files: &Files) -> Served {
    let content = load(files).unwrap_or_else(|report| panic!("{report}")).content;
    Served::new(content, files).unwrap()
}

pub struct Person {
    pub client: MatchClient,
    pub world: World,
    pub files: Files,
    pub command: PlayerCommand,
    /// While there is one, it presses keys by chance.
    pub whim: Option<Random>,
    /// Above 1, its clock is a cheat's.
    pub ticks_per_step: u32,
    pub peer: Option<PeerId>,
    pub closed: Option<Reason>,
    pub up: Line,
    pub down: Line,
    pub events: Vec<EventKind>,
    pub news: Vec<News>,
    pub levels_started: u32,
}

impl Person {
    pub fn seat(&self) -> PlayerId {
        self.client.me().expect("they have a seat")
    }

    pub fn me(&self) -> &Player {
        self.world.player(self.seat()).expect("they are in the world")
    }

    /// Where they see a player.
    pub fn sees(&self, seat: PlayerId) -> Vec2 {
        self.world.player(seat).expect("they are in the world").motion.position
    }

    pub fn aim_at(&mut self, target: Vec2) {
        self.command.yaw = Angle::of(target - self.me().motion.position);
    }

    pub fn count(&self, is_wanted: impl Fn(&EventKind) -> bool) -> usize {
        self.events.iter().filter(|kind| is_wanted(kind)).count()
    }

    pub fn lines(&self) -> Vec<String> {
        self.news.iter().map(News::to_string).collect()
    }

    pub fn rest(&mut self) {
        (self.whim, self.command) = (None, PlayerCommand::facing(self.command.yaw));
    }

    fn follow_whim(&mut self) {
        let (Some(random), command) = (&mut self.whim, &mut self.command) else { return };
        command.yaw += Angle::from_radians(random.between(-0.03, 0.06));
        command.interact = random.chance(0.2);
        command.reload = random.chance(0.005);
        command.weapon = random.chance(0.03).then(|| random.below(8) as u8);
        if random.chance(0.05) {
            command.forward = [127, 127, 60, -127][random.below(4) as usize];
            command.strafe = [0, 127, -127][random.below(3) as usize];
            (command.pitch, command.fire) = (random.between(-3e3, 3e3) as i16, random.chance(0.6));
        }
    }

    fn aim_at_nearest(&mut self) {
        let Some(me) = self.client.me().and_then(|seat| self.world.player(seat)) else { return };
        let foes = self.world.players().filter(|other| self.world.are_foes(me.id, other.id));
        let foes = foes.filter(|foe| foe.is_alive()).map(|foe| foe.motion.position);
        let enemies = self.world.scene().enemies().values().filter(|enemy| enemy.is_alive());
        let targets = foes.chain(enemies.map(|enemy| enemy.motion.position));
        let distance = |target: &Vec2| target.distance(me.motion.position).to_bits();
        if let Some(target) = targets.min_by_key(distance) {
            self.aim_at(target);
        }
    }

    fn step(&mut self, now: Duration) {
        for message in self.down.arrivals(now) {
            self.client.receive(&message, now);
        }
        if let Some(download) = self.client.take_download(&self.files) {
            (self.world, self.files) = (World::new(download.content), download.files);
        }
        for _ in 0..self.ticks_per_step {
            self.follow_whim();
            if self.whim.is_some() && self.command.fire {
                self.aim_at_nearest();
            }
            self.client.tick(&mut self.world, self.command, now, |bytes| self.up.send(bytes, now));
            self.events.extend(self.world.events().iter().map(|event| event.kind));
            while let Some(happening) = self.client.next_happening() {
                match happening {
                    Happening::LevelStarted => self.levels_started += 1,
                    Happening::Spawned { facing } => self.command.yaw = facing,
                    Happening::News(news) => self.news.push(news),
                }
            }
        }
    }
}

pub struct Rig {
    pub server: GameServer,
    pub served: Served,
    pub files: Files,
    pub people: Vec<Person>,
    pub now: Duration,
    /// All that has happened in the server's world.
    pub events: Vec<EventKind>,
    pub random: Random,
}

impl Rig {
    /// A hosted room on `map`.
    pub fn new(map: &str, mode: Mode) -> Self {
        Self::of(files_with(map), |config| config.settings.mode = mode)
    }

    pub fn of(files: Files, change: impl FnOnce(&mut RoomConfig)) -> Self {
        Self::serving(serve(&files), files, change)
    }

    pub fn serving(served: Served, files: Files, change: impl FnOnce(&mut RoomConfig)) -> Self {
        let levels = served.content.levels.find("test").into_iter().collect();
        let settings = MatchSettings { levels, ..MatchSettings::default() };
        let mut config = RoomConfig { settings, hosted: true, ..RoomConfig::default() };
        change(&mut config);
        let server = GameServer::new(&served, config).unwrap();
        let (people, events) = (Vec::new(), Vec::new());
        Self { server, served, files, people, now: Duration::ZERO, events, random: Random::new(1) }
    }

    /// Connects somebody, and waits until they are playing.
    pub fn join(&mut self, name: &str, weather: Weather) -> usize {
        let index =
            self.knock(Identity { name: Name::clean(name), ..Identity::default() }, weather);
        self.wait_for(|rig| *rig[index].client.status() == Status::Playing);
        index
    }

    pub fn knock(&mut self, identity: Identity, weather: Weather) -> usize {
        self.knock_with(
            identity,
            weather,
            self.files.clone(),
            World::new(self.served.content.clone()),
        )
    }

    pub fn knock_with(
        &mut self,
        identity: Identity,
        weather: Weather,
        files: Files,
        world: World,
    ) -> usize {
        self.people.push(Person {
            client: MatchClient::new(identity, content_hash(&files), &world),
            world,
            files,
            command: PlayerCommand::default(),
            whim: None,
            ticks_per_step: 1,
            peer: None,
            closed: None,
            up: Line::new(weather, self.random.next_u64()),
            down: Line::new(weather, self.random.next_u64()),
            events: Vec::new(),
            news: Vec::new(),
            levels_started: 0,
        });
        self.connect(self.people.len() - 1);
        self.people.len() - 1
    }

    pub fn connect(&mut self, index: usize) {
        let token = Token(std::array::from_fn(|_| self.random.next_u64() as u8));
        let person = &mut self.people[index];
        person.up.cut();
        person.down.cut();
        person.peer = Some(self.server.connect(token).expect("the room has a place"));
        person.client.reconnected();
    }

    pub fn disconnect(&mut self, index: usize, how: Parting) {
        let peer = self.people[index].peer.take().expect("they are connected");
        self.server.disconnect(peer, how, self.now);
    }

    pub fn step(&mut self) {
        self.now += TICK;
        let (people, now) = (&mut self.people, self.now);
        for person in people.iter_mut() {
            for message in person.up.arrivals(now) {
                person.peer.inspect(|peer| self.server.receive(*peer, &message, now));
            }
        }
        let clock = self.server.world().scene().progress().ticks;
        self.server.tick(now, |output| {
            let (Output::Send { peer, .. } | Output::Close { peer, .. }) = output;
            let Some(person) = people.iter_mut().find(|person| person.peer == Some(peer)) else {
                return;
            };
            match output {
                Output::Send { bytes, .. } => person.down.send(bytes, now),
                Output::Close { reason, .. } => (person.peer, person.closed) = (None, Some(reason)),
            }
        });
        if self.server.world().scene().progress().ticks != clock {
            self.events.extend(self.server.world().events().iter().map(|event| event.kind));
        }
        people.iter_mut().for_each(|person| person.step(now));
    }

    pub fn run(&mut self, ticks: u32) {
        (0..ticks).for_each(|_| self.step());
    }

    #[track_caller]
    pub fn wait_for(&mut self, condition: impl Fn(&Self) -> bool) {
        for _ in 0..60 * SECOND {
            if condition(self) {
                return;
            }
            self.step();
        }
        panic!("a minute passed in vain");
    }

    /// A person's player as the server has it.
    pub fn truth(&self, index: usize) -> &Player {
        self.server.world().player(self[index].seat()).expect("they are in the server's world")
    }

    pub fn count(&self, is_wanted: impl Fn(&EventKind) -> bool) -> usize {
        self.events.iter().filter(|kind| is_wanted(kind)).count()
    }

    pub fn stall(&mut self, index: usize, ticks: u32) {
        let (until, person) = (self.now + TICK * ticks, &mut self.people[index]);
        (person.up.stalled_until, person.down.stalled_until) = (until, until);
    }
}

impl Index<usize> for Rig {
    type Output = Person;
    fn index(&self, index: usize) -> &Person {
        &self.people[index]
    }
}

impl IndexMut<usize> for Rig {
    fn index_mut(&mut self, index: usize) -> &mut Person {
        &mut self.people[index]
    }
}
