//! A player's game: a client, its world, and the two directions of its line.

use std::time::Duration;

use karakale_client::{Happening, Identity, MatchClient};
use karakale_content::Files;
use karakale_net::{News, PeerId, Reason, content_hash};
use karakale_sim::{EventKind, Player, PlayerCommand, PlayerId, World};
use tilecast_core::{Angle, FixedStep, Random, Vec2};

use crate::line::Line;
use crate::rig::TICK;

pub struct Person {
    pub client: MatchClient,
    pub world: World,
    pub files: Files,
    pub command: PlayerCommand,
    /// While there is one, it presses keys by chance.
    pub whim: Option<Random>,
    /// Its ticks for each of the server's.
    pub clock_rate: f32,
    /// How many of the server's ticks one of its frames takes.
    pub frame_ticks: u32,
    frame_began: Duration,
    ticks_owed: f32,
    pub peer: Option<PeerId>,
    pub closed: Option<Reason>,
    pub up: Line,
    pub down: Line,
    pub events: Vec<EventKind>,
    pub news: Vec<News>,
    pub levels_started: u32,
}

impl Person {
    pub fn new(
        identity: Identity,
        files: Files,
        world: World,
        [up, down]: [Line; 2],
        now: Duration,
    ) -> Self {
        Self {
            client: MatchClient::new(identity, content_hash(&files), &world),
            world,
            files,
            command: PlayerCommand::default(),
            whim: None,
            clock_rate: 1.0,
            frame_ticks: 1,
            frame_began: now,
            ticks_owed: 0.5,
            peer: None,
            closed: None,
            up,
            down,
            events: Vec::new(),
            news: Vec::new(),
            levels_started: 0,
        }
    }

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
            (command.pitch, command.fire) = (random.between(-3e3, 3e3) as i32, random.chance(0.6));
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

    pub fn step(&mut self, now: Duration) {
        let elapsed = now - self.frame_began;
        if elapsed < TICK * self.frame_ticks {
            return;
        }
        self.frame_began = now;
        self.ticks_owed +=
            elapsed.min(FixedStep::LONGEST_FRAME).div_duration_f32(TICK) * self.clock_rate;
        for message in self.down.arrivals(now) {
            self.client.receive(&message, now);
        }
        if let Some(download) = self.client.take_download(&self.files) {
            (self.world, self.files) = (World::new(download.content), download.files);
        }
        while self.ticks_owed >= 1.0 {
            self.ticks_owed -= 1.0;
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
