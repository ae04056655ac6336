//! Small games to record.

use std::collections::VecDeque;
use std::sync::LazyLock;
use std::time::Duration;

use karakale_bot::Pilot;
use karakale_client::ScriptedPlayer;
use karakale_content::load_unpacked;
use karakale_net::{PeerId, Token};
use karakale_replay::{About, Kind, Playback, Recorder, Replay};
use karakale_room::{GameServer, Output, RoomConfig, Served};
use karakale_rules::{MatchSettings, Mode};
use karakale_sim::{MAX_PLAYERS, PlayerCommand, PlayerId, World};
use karakale_stored::Persist;

use super::frozen::frozen_files;
use crate::seat::FRAME;

pub const ME: PlayerId = PlayerId::FIRST;
pub const SECOND: u32 = 60;

/// Doors, a key, a push-wall, guns and enemies, in little room.
const MAP: &str = "
    ###############
    #@.s..D..p.g..#
    #.L..p#..R...pX
    #p.+..#..g....#
    ##D####.##D####
    #p..A.D..p.####
    #.k.p.#.h..>..#
    #..p..G....####
    ###############";

const LEVEL: &str = r#"{"map": "test.txt", "name": "The Test", "legend": {
    "@": {"start": true, "facing": "east"}, "p": {"spawn": true},
    "g": {"enemy": "guard"}, "h": {"enemy": "hound"},
    "s": {"pickup": "shotgun"}, "L": {"pickup": "launcher"}, "R": {"pickup": "repeater"},
    "A": {"pickup": "arc_rifle"}, "+": {"pickup": "medkit"}, "k": {"pickup": "gold_key"},
    ">": {"wall": "brick", "secret": "east"}
}}"#;

/// The frozen content, and a level `test`.
pub static SERVED: LazyLock<Served> = LazyLock::new(|| {
    let mut files = frozen_files();
    files.insert("levels/test.json", LEVEL);
    files.insert("maps/test.txt", MAP);
    let content = load_unpacked(&files).unwrap();
    Served::new(content, &files).unwrap()
});

/// A recording, and the hash of the world after each of its ticks.
#[derive(Default)]
pub struct Tape {
    pub file: Vec<u8>,
    pub hashes: Vec<u64>,
}

impl Tape {
    pub fn drain(&mut self, recorder: &mut Recorder) {
        recorder.drain(|bytes| self.file.extend_from_slice(bytes));
    }

    pub fn open(&self) -> (Playback, World) {
        let replay = Replay::open(&self.file).unwrap();
        let mut world = World::new(replay.content().clone());
        (Playback::new(replay, &mut world).unwrap(), world)
    }
}

/// The bot, playing alone.
pub struct Solo {
    pub world: World,
    pub tape: Tape,
    pilot: Pilot,
    recorder: Recorder,
}

impl Solo {
    /// The file carries the content of [`SERVED`], whatever `world` has.
    pub fn in_world(mut world: World, level: &str) -> Self {
        world.join();
        let (content, setup) = (world.shared_content(), world.scene().setup());
        world.start_level(content.levels.find(level).unwrap(), setup.difficulty, 5);
        let mut recorder = Recorder::new(&SERVED.pack, &content);
        recorder.begin(&About::new(Kind::Solo, &world, Some(ME), 0), &SERVED.pack);
        Self { world, tape: Tape::default(), pilot: Pilot::new(&content, 1), recorder }
    }

    pub fn on(level: &str) -> Self {
        Self::in_world(World::new(SERVED.content.clone()), level)
    }

    pub fn tick(&mut self, command: PlayerCommand) {
        self.recorder.tick(&mut self.world, &[command; MAX_PLAYERS]);
        self.tape.hashes.push(self.world.state_hash());
        self.tape.drain(&mut self.recorder);
    }

    pub fn play(&mut self, ticks: u32) {
        for _ in 0..ticks {
            let command = self.pilot.command(&self.world, ME);
            self.tick(command);
        }
    }

    pub fn finish(mut self) -> Tape {
        self.recorder.finish();
        self.tape.drain(&mut self.recorder);
        self.tape
    }
}

/// A scripted player, whose messages take [`Self::DELAY`] ticks each way.
pub struct Visitor {
    pub peer: PeerId,
    pub player: ScriptedPlayer,
    up: VecDeque<(u32, Vec<u8>)>,
    down: VecDeque<(u32, Vec<u8>)>,
}

impl Visitor {
    const DELAY: u32 = 6;
}

/// A room that records, with three bots.
pub struct Arena {
    pub room: GameServer,
    pub visitors: Vec<Visitor>,
    pub tape: Tape,
    ticks: u32,
}

impl Arena {
    pub fn new(mode: Mode) -> Self {
        let levels = vec![SERVED.content.levels.find("test").unwrap()];
        let settings = MatchSettings { mode, levels, frags: 3, ..MatchSettings::default() };
        let config = RoomConfig { settings, bots: 3, hosted: true, ..RoomConfig::default() };
        let mut room = GameServer::new(&SERVED, config).unwrap();
        room.record(None, 0);
        Self { room, visitors: Vec::new(), tape: Tape::default(), ticks: 0 }
    }

    pub fn now(&self) -> Duration {
        FRAME * self.ticks
    }

    pub fn admit(&mut self) {
        let number = self.visitors.len() as u8;
        let peer = self.room.connect(Token([number; 16])).unwrap();
        let player = ScriptedPlayer::new(&SERVED, number.into());
        self.visitors.push(Visitor { peer, player, up: VecDeque::new(), down: VecDeque::new() });
    }

    pub fn play(&mut self, ticks: u32) {
        (0..ticks).for_each(|_| self.tick());
    }

    fn tick(&mut self) {
        self.ticks += 1;
        let (now, tick) = (self.now(), self.ticks);
        // Now and then nothing arrives, and then the room has several orders for a player.
        let is_due = |(sent, _): &mut (u32, _)| *sent + Visitor::DELAY <= tick && tick % 90 > 8;
        for Visitor { peer, player, up, down } in &mut self.visitors {
            while let Some((_, bytes)) = down.pop_front_if(is_due) {
                player.receive(&bytes, now);
            }
            player.tick(now, |bytes| up.push_back((tick, bytes.to_vec())));
            while let Some((_, bytes)) = up.pop_front_if(is_due) {
                self.room.receive(*peer, &bytes, now);
            }
        }
        self.room.tick(now, |output| {
            if let Output::Send { peer, bytes } = output
                && let Some(visitor) = self.visitors.iter_mut().find(|it| it.peer == peer)
            {
                visitor.down.push_back((tick, bytes.to_vec()));
            }
        });
        self.tape.hashes.push(self.room.world().state_hash());
        self.tape.drain(self.room.recorder().unwrap());
    }

    pub fn finish(mut self) -> Tape {
        let recorder = self.room.recorder().unwrap();
        recorder.finish();
        self.tape.drain(recorder);
        self.tape
    }
}
