//! A player for load tests: a real client, whose hands never rest.

use std::time::Duration;

use karakale_net::Name;
use karakale_room::Served;
use karakale_sim::{Player, PlayerCommand, World};
use tilecast_core::{Angle, Random};

use crate::{Happening, Identity, MatchClient};

/// In radians a tick.
const TURN_RATE: f32 = 0.09;
const TREMBLE: f32 = 0.02;
/// The most that the pitch wanders in a tick, and from level.
const PITCH_STEP: f32 = 120.0;
const PITCH_RANGE: f32 = 2500.0;
/// The chance, in each tick, of pressing other keys.
const WHIM: f32 = 1.0 / 30.0;
/// It turns away from a wall that is this near, in cells.
const WALL_SHYNESS: f32 = 1.0;

/// Runs, strafes, aims at the nearest foe if it sees them, and holds the trigger. The mouse moves in
/// every tick.
pub struct ScriptedPlayer {
    client: MatchClient,
    world: World,
    random: Random,
    command: PlayerCommand,
}

impl ScriptedPlayer {
    pub fn new(served: &Served, seed: u64) -> Self {
        let world = World::new(served.content.clone());
        let identity = Identity { name: Name::clean("Script"), ..Identity::default() };
        let client = MatchClient::new(identity, served.pack.hash(), &world);
        let command = PlayerCommand { forward: i8::MAX, fire: true, ..PlayerCommand::default() };
        Self { client, world, random: Random::new(seed), command }
    }

    pub fn client(&self) -> &MatchClient {
        &self.client
    }

    pub fn receive(&mut self, bytes: &[u8], now: Duration) {
        self.client.receive(bytes, now);
    }

    pub fn tick(&mut self, now: Duration, send: impl FnMut(&[u8])) {
        if let Some(me) = self.client.me().and_then(|id| self.world.player(id)) {
            self.command = script(&self.world, me, self.command, &mut self.random);
        }
        self.client.tick(&mut self.world, self.command, now, send);
        while let Some(happening) = self.client.next_happening() {
            if let Happening::Spawned { facing } = happening {
                self.command.yaw = facing;
            }
        }
    }
}

fn script(world: &World, me: &Player, last: PlayerCommand, random: &mut Random) -> PlayerCommand {
    let (terrain, here, mut command) = (world.scene().terrain(), me.motion.eye(), last);
    let rivals = world.players().filter(|it| it.is_alive() && world.are_foes(me.id, it.id));
    let enemies = world.scene().enemies().values().filter(|enemy| enemy.is_alive());
    let places =
        (rivals.map(|rival| rival.motion.eye())).chain(enemies.map(|enemy| enemy.motion.eye()));
    let nearest =
        places.min_by(|a, b| a.distance_squared(here).total_cmp(&b.distance_squared(here)));
    let aim = match nearest.filter(|place| terrain.sees(here, *place)) {
        Some(place) => Angle::of((place - here).truncate()),
        None if !terrain.sees(here, here + last.yaw.direction().extend(0.0) * WALL_SHYNESS) => {
            last.yaw + Angle::QUARTER_TURN
        }
        None => last.yaw,
    };
    let tremble = Angle::from_radians(random.between(-TREMBLE, TREMBLE));
    command.yaw = last.yaw.approach(aim, TURN_RATE) + tremble;
    let pitch = last.pitch as f32 + random.between(-PITCH_STEP, PITCH_STEP);
    command.pitch = pitch.clamp(-PITCH_RANGE, PITCH_RANGE) as i32;
    command.interact = random.chance(WHIM);
    if random.chance(WHIM) {
        command.strafe = [-i8::MAX, 0, i8::MAX][random.below(3) as usize];
    }
    command
}
