//! A room, and people who are connected to it.

use std::ops::{Index, IndexMut};
use std::time::Duration;

use karakale_client::{Identity, Status};
use karakale_content::{Difficulty, Files, Table, load_unpacked};
use karakale_net::{Name, Token};
use karakale_room::{GameServer, Output, Parting, RoomConfig, Served};
use karakale_rules::{MatchSettings, Mode};
use karakale_sim::{EventKind, Player, TICKS_PER_SECOND, World};
use tilecast_core::{Angle, Random};

use crate::frozen::frozen_files;
use crate::line::{Line, Weather};
use crate::person::Person;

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
    "t": {"signal": "trap"}, "|": {"door": "gate", "awaits": "trap"},
    "B": {"enemy": "castellan", "awaits": "trap"},
    ">": {"wall": "brick", "secret": "east"},
    "n": {"wall": "brick", "note": {"facing": "east", "title": "Note", "text": "Words"}}
}"#;

/// The frozen content, and a level `test` with this map.
pub fn files_with(map: &str) -> Files {
    let mut files = frozen_files();
    files.insert("levels/test.json", format!(r#"{{"map": "test.txt", "legend": {LEGEND}}}"#));
    files.insert("maps/test.txt", map);
    files
}

pub fn serve(files: &Files) -> Served {
    let content = load_unpacked(files).unwrap();
    Served::new(content, files).unwrap()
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

    /// A room in which nobody dies.
    pub fn sturdy(files: Files, mode: Mode) -> Self {
        Self::with_enemy_health(files, mode, 1e3)
    }

    /// A room in which no player dies.
    pub fn with_enemy_health(files: Files, mode: Mode, enemy_health: f32) -> Self {
        let mut content = load_unpacked(&files).unwrap();
        let config = &mut content.config;
        let normal = config.difficulties[config.difficulties.find("normal").unwrap()].clone();
        (config.player.health, config.difficulties) = (1e5, Table::default());
        config.difficulties.push("normal", Difficulty { enemy_health, ..normal });
        let served = Served::new(content, &files).unwrap();
        Self::serving(served, files, |config| config.settings.mode = mode)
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
        let lines = [(); 2].map(|()| Line::new(weather, self.random.next_u64()));
        self.people.push(Person::new(identity, files, world, lines, self.now));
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

    /// One frame of a person's game takes so long.
    pub fn hitch(&mut self, index: usize, ticks: u32) {
        let usual = std::mem::replace(&mut self[index].frame_ticks, ticks);
        self.run(ticks);
        self[index].frame_ticks = usual;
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
