//! Prediction: a client runs its own player ahead of the server, with the server's rules.

mod adopt;
mod machinery;
mod own_state;
mod smoothing;

use karakale_content::{Content, Pose};
use karakale_sim::state::StateMut;
use karakale_sim::{
    Actor, Door, EventKind, Leap, Machinery, Player, PlayerCommand, PlayerId, Secret, Setup,
    Strike, World,
};
use tilecast_core::Vec3;

pub use self::own_state::{Gear, OwnState, Rounds, Vertical};
use crate::{Interpolation, WorldSnapshot};

/// One predicted tick, as it can be run again.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Step {
    pub command: PlayerCommand,
    /// From the player's own blasts, whose projectiles are flown only once.
    push: Vec3,
    /// From an attack, which is made only once.
    strike: Option<Strike>,
    /// From a swap or a return, which is fired only once too.
    leap: Option<Leap>,
}

/// Keeps a world in two states. Between ticks the world is as it should be drawn. From
/// [`Self::begin`] to [`Self::show`] it is as the server will have it when the newest command gets
/// there, and this holds what was drawn.
pub struct Prediction {
    me: Option<PlayerId>,
    /// These five belong to the state that the world is not in.
    doors: Vec<Door>,
    secrets: Vec<Secret>,
    machinery: Machinery,
    ticks: u32,
    position: Vec3,
    /// From where the player is to where they are drawn: corrections that have yet to fade.
    error: Vec3,
    /// The number of the last shot that was heard.
    last_shot: Option<u32>,
}

impl Prediction {
    pub fn new(content: &Content) -> Self {
        let sizes = content.largest_sizes();
        Self {
            me: None,
            doors: Vec::with_capacity(sizes.doors),
            secrets: Vec::with_capacity(sizes.secrets),
            machinery: Machinery::with_capacity(sizes),
            ticks: 0,
            position: Vec3::ZERO,
            error: Vec3::ZERO,
            last_shot: None,
        }
    }

    /// Starts the level of `snapshot`, with nobody in it yet. `me` is `None` for a spectator.
    pub fn start(&mut self, world: &mut World, snapshot: &WorldSnapshot, me: Option<PlayerId>) {
        let round = snapshot.head.round;
        PlayerId::all().for_each(|id| world.leave(id));
        let setup = Setup { level: round.level, difficulty: round.difficulty, seed: 0 };
        world.start_round(setup, round.terms);
        self.me = me;
        self.ticks = snapshot.head.ticks;
        world.edit(|state| {
            adopt::level(state, snapshot);
            self.doors.clone_from(&state.scene.doors);
            self.secrets.clone_from(&state.scene.secrets);
            self.machinery.copy_from(&state.scene.machinery);
            // Those who came before this player did are not seen to arrive.
            for (enemy, told) in state.scene.enemies.values_mut().zip(&snapshot.enemies) {
                enemy.is_absent = told.is_absent;
            }
        });
    }

    /// Begins a tick.
    pub fn begin(&mut self, world: &mut World) {
        world.stand_still();
        world.edit(|state| self.trade_states(state));
    }

    fn trade_states(&mut self, state: &mut StateMut) {
        std::mem::swap(&mut self.doors, &mut state.scene.doors);
        std::mem::swap(&mut self.secrets, &mut state.scene.secrets);
        std::mem::swap(&mut self.machinery, &mut state.scene.machinery);
        std::mem::swap(&mut self.ticks, &mut state.scene.progress.ticks);
        if let Some(player) = self.player(state) {
            let feet = std::mem::replace(&mut self.position, player.motion.feet());
            player.motion.position = feet.truncate();
            player.motion.height = feet.z;
        }
    }

    fn player<'a>(&self, state: &'a mut StateMut) -> Option<&'a mut Player> {
        state.players[self.me?.index()].as_mut()
    }

    /// Goes back to what the server has said, and runs the steps that it has yet to, in silence,
    /// each with what the player saw. Returns how far that moves the player, or `None` if they have
    /// begun a new life.
    pub fn reconcile<'a>(
        &mut self,
        world: &mut World,
        snapshot: &WorldSnapshot,
        own: Option<&OwnState>,
        steps: impl Iterator<Item = (Step, Interpolation<'a>)>,
    ) -> Option<f32> {
        world.edit(|state| adopt::level(state, snapshot));
        let told = self.me.and_then(|id| snapshot.head.players[id.index()].as_ref());
        let (Some(id), Some(own), Some(told)) = (self.me, own, told) else { return Some(0.0) };
        let before = world.player(id).filter(|_| world.seat_state(id).life == told.life_state.life);
        let before = before.copied();
        let pose = Pose {
            position: own.position,
            height: own.vertical.height,
            facing: told.life_state.facing,
        };
        world.edit(|state| own.apply_to(adopt::player(state, id, pose, told, snapshot.head.ticks)));
        for (step, seen) in steps {
            repeat(world, id, step, seen);
        }
        world.edit(|state| {
            state.events.clear();
            self.take_correction(self.player(state)?, before, pose)
        })
    }

    /// `before` is the player as they were predicted, unless they have begun a new life at `pose`.
    fn take_correction(
        &mut self,
        player: &mut Player,
        before: Option<Player>,
        pose: Pose,
    ) -> Option<f32> {
        let Some(before) = before else {
            (player.motion.facing, player.pitch) = (pose.facing, 0);
            player.forget_last_tick();
            self.cut_to(player);
            self.last_shot = None;
            return None;
        };
        (player.walked, player.flinch) = (before.walked, before.flinch);
        player.forget_last_tick();
        let correction = before.motion.feet() - player.motion.feet();
        self.error += correction;
        if player.teleports != before.teleports {
            self.cut_to(player);
        }
        Some(correction.length())
    }

    /// Draws the player where they are, with no glide from where they were.
    fn cut_to(&mut self, player: &Player) {
        self.position = player.motion.feet();
        self.error = Vec3::ZERO;
    }

    /// Runs a new command, in which the player sees `seen`.
    pub fn predict(
        &mut self,
        world: &mut World,
        command: PlayerCommand,
        seen: Interpolation,
    ) -> Step {
        let me = self.me.map(Actor::Player);
        world.edit(|state| state.scene.projectiles.retain(|shot| Some(shot.owner) == me));
        let teleports = self.me.and_then(|id| world.player(id)).map(|player| player.teleports);
        let mut leap = None;
        let (has_fired, push, strike) = world.rehearse(|mut tick| {
            tick.count_tick();
            let mut has_fired = false;
            if let Some(id) = self.me {
                for attack in tick.step_player(id, command, &seen) {
                    leap = tick.fire(id, attack, &seen).or(leap);
                    has_fired = true;
                }
            }
            tick.move_movers(self.me);
            let push = tick.move_projectiles(&seen);
            tick.end_tick();
            (has_fired, push, tick.struck())
        });

        let player = self.me.and_then(|id| world.player(id));
        if let Some(player) = player.filter(|player| Some(player.teleports) != teleports) {
            self.cut_to(player);
        }

        // A correction can put a shot back, and it must not be heard again.
        let shot = player.map(|player| player.shots_fired);
        let is_echo = has_fired && self.last_shot == shot;
        if has_fired {
            self.last_shot = shot;
        }
        world.events_mut().retain(|kind| match kind {
            // These follow what is drawn.
            EventKind::DoorOpening { .. }
            | EventKind::DoorClosing { .. }
            | EventKind::MoverStarted { .. }
            | EventKind::MoverStopped { .. }
            | EventKind::Signalled { .. } => false,
            EventKind::PlayerFired { .. } => !is_echo,
            _ => true,
        });
        Step { command, push, leap, strike }
    }
}

/// Runs a step again. Its shot has been fired already, and its projectiles flown.
fn repeat(world: &mut World, id: PlayerId, step: Step, seen: Interpolation) {
    world.rehearse(|mut tick| {
        tick.count_tick();
        tick.step_player(id, step.command, &seen);
        step.leap.into_iter().for_each(|leap| tick.leap(id, leap));
        step.strike.into_iter().for_each(|strike| tick.strike(id, strike));
        tick.move_movers(Some(id));
        // Adding zero would turn a velocity of -0 into 0, and the server's stays -0.
        if step.push != Vec3::ZERO {
            tick.push(id, step.push);
        }
        tick.end_tick();
    });
}
