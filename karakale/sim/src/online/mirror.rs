//! A client's world: its own player, run ahead of the server with the server's rules.

use karakale_content::{Content, Key, Pose};
use tilecast_core::Vec2;

use super::{DoorFrame, Frame, Glimpse, Online, OwnState, PlayerFrame, Stamp};
use crate::player::Kit;
use crate::{
    Actor, Door, EventKind, Pickup, Player, PlayerCommand, PlayerId, Secret, Setup, World, secret,
};

/// One predicted tick, as it can be run again.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Step {
    pub command: PlayerCommand,
    /// From the player's own blasts, whose projectiles are flown only once.
    push: Vec2,
}

/// Keeps a world in two states. Between ticks the world is as it should be drawn. From
/// [`Self::begin`] to [`Self::show`] it is as the server will have it when the newest command gets
/// there, and the mirror holds what was drawn.
pub struct Mirror {
    pub(super) me: Option<PlayerId>,
    /// Of the state that the world is not in.
    pub(super) doors: Vec<Door>,
    pub(super) secrets: Vec<Secret>,
    pub(super) ticks: u32,
    pub(super) position: Vec2,
    /// From where the player is to where they are drawn: corrections that have yet to fade.
    pub(super) error: Vec2,
    /// The number of the last shot that was heard.
    last_shot: Option<u32>,
}

impl Mirror {
    pub fn new(content: &Content) -> Self {
        let sizes = content.largest_sizes();
        Self {
            me: None,
            doors: Vec::with_capacity(sizes.doors),
            secrets: Vec::with_capacity(sizes.secrets),
            ticks: 0,
            position: Vec2::ZERO,
            error: Vec2::ZERO,
            last_shot: None,
        }
    }

    /// Starts the level of `frame`, with nobody in it yet. `me` is `None` for a spectator.
    pub fn start(&mut self, world: &mut World, frame: &Frame, me: Option<PlayerId>) {
        let round = frame.head.round;
        PlayerId::all().for_each(|id| world.leave(id));
        let setup = Setup { level: round.level, difficulty: round.difficulty, seed: 0 };
        world.start_contest(setup, round.terms);
        world.adopt_level(frame);
        (self.me, self.ticks) = (me, frame.head.ticks);
        self.doors.clone_from(&world.scene.state.doors);
        self.secrets.clone_from(&world.scene.state.secrets);
    }

    /// Begins a tick.
    pub fn begin(&mut self, world: &mut World) {
        world.stand_still();
        self.trade_states(world);
    }

    pub(super) fn trade_states(&mut self, world: &mut World) {
        let state = &mut world.scene.state;
        std::mem::swap(&mut self.doors, &mut state.doors);
        std::mem::swap(&mut self.secrets, &mut state.secrets);
        std::mem::swap(&mut self.ticks, &mut state.progress.ticks);
        world.scene.grid.place_secrets(&state.secrets);
        if let Some(player) = self.player(world) {
            std::mem::swap(&mut self.position, &mut player.motion.position);
        }
    }

    pub(super) fn player<'a>(&self, world: &'a mut World) -> Option<&'a mut Player> {
        world.players[self.me?.index()].as_mut()
    }

    /// Goes back to what the server has said, and runs the steps that it has yet to, in silence,
    /// each with what the player saw. Returns how far that moves the player, or `None` if they have
    /// begun a new life.
    pub fn reconcile<'a>(
        &mut self,
        world: &mut World,
        frame: &Frame,
        own: Option<&OwnState>,
        steps: impl Iterator<Item = (Step, Glimpse<'a>)>,
    ) -> Option<f32> {
        world.adopt_level(frame);
        let told = self.me.and_then(|id| frame.head.players[id.index()].as_ref());
        let (Some(id), Some(own), Some(told)) = (self.me, own, told) else { return Some(0.0) };
        let before = world.player(id).filter(|_| world.contestant(id).life == told.vitals.life);
        let before = before.copied();
        let pose = Pose { position: own.position, facing: told.vitals.facing };
        own.apply_to(world.adopt_player(id, pose, told, frame.head.ticks));
        world.place_body(id);
        for (step, seen) in steps {
            self.run(world, step, seen, true);
        }
        world.events.clear();

        let player = self.player(world)?;
        let Some(before) = before else {
            (player.motion.facing, player.pitch) = (pose.facing, 0);
            player.forget_last_tick();
            (self.position, self.error, self.last_shot) =
                (player.motion.position, Vec2::ZERO, None);
            return None;
        };
        (player.walked, player.flinch) = (before.walked, before.flinch);
        player.forget_last_tick();
        let correction = before.motion.position - player.motion.position;
        self.error += correction;
        Some(correction.length())
    }

    /// Runs a new command, in which the player sees `seen`.
    pub fn predict(&mut self, world: &mut World, command: PlayerCommand, seen: Glimpse) -> Step {
        let me = self.me.map(Actor::Player);
        world.remove_projectiles(|projectile| Some(projectile.owner) != me);
        let push = self.run(world, Step { command, push: Vec2::ZERO }, seen, false);

        // A correction can put a shot back, and it must not be heard again.
        let shot = self.player(world).map(|player| player.shots_fired);
        let is_shot = |kind| matches!(kind, EventKind::PlayerFired { .. });
        let has_fired = world.events().iter().any(|event| is_shot(event.kind));
        let is_echo = has_fired && std::mem::replace(&mut self.last_shot, shot) == shot;
        world.events.retain(|kind| match kind {
            // These follow the doors as they are drawn.
            EventKind::DoorOpening { .. } | EventKind::DoorClosing { .. } => false,
            _ => !(is_echo && is_shot(kind)),
        });
        Step { command, push }
    }

    /// Nothing is fired or flown in a step that `repeats`. Returns the push of the player's own blasts.
    fn run(&self, world: &mut World, step: Step, seen: Glimpse, repeats: bool) -> Vec2 {
        let progress = &mut world.scene.state.progress;
        progress.ticks = progress.ticks.wrapping_add(1);
        let online = Online {
            past: Some(&seen),
            seat: self.me,
            lag: Some(0),
            predicts: true,
            repeats,
            push: Vec2::ZERO,
        };
        world.with_tick(online, |tick, enemies| {
            if let Some(id) = self.me {
                tick.age_player(id);
                tick.run_player(id, step.command, enemies);
                if step.push != Vec2::ZERO {
                    tick.players[id.index()].iter_mut().for_each(|own| own.velocity += step.push);
                }
            }
            if !repeats {
                tick.move_projectiles(enemies);
            }
            tick.move_doors();
            tick.move_secrets();
            tick.scratch.noises.clear();
            tick.online.push
        })
    }
}

impl World {
    /// A tick in which nothing moves and nothing happens.
    pub fn stand_still(&mut self) {
        let state = &mut self.scene.state;
        self.events.clear();
        self.players.iter_mut().flatten().for_each(Player::forget_last_tick);
        state.enemies.values_mut().for_each(|enemy| enemy.motion.begin_tick());
        state.projectiles.values_mut().for_each(|projectile| projectile.fly(0.0));
        state.doors.iter_mut().for_each(|door| door.previous_travel = door.travel);
        state.secrets.iter_mut().for_each(|secret| secret.previous_travel = secret.travel);
    }

    /// Takes all that a player can touch from a frame.
    fn adopt_level(&mut self, frame: &Frame) {
        let (state, now, counts) = (&mut self.scene.state, frame.head.ticks, frame.head.counts);
        let plans = &self.content.levels[state.setup.level].doors;
        for ((door, told), plan) in state.doors.iter_mut().zip(&frame.doors).zip(plans) {
            let DoorFrame { lock, travel, shuts, opener, wedged } = *told;
            let hold = |stamp: Stamp| if plan.gate.is_some() { 1 } else { stamp.ticks_until(now) };
            let (travel, hold) = (travel.into(), shuts.map_or(0, hold));
            *door = Door { lock, travel, previous_travel: travel, hold, wedged, opener };
        }
        for (secret, ticks) in state.secrets.iter_mut().zip(&frame.secrets) {
            let ticks = u16::from(*ticks);
            let (travel, previous_travel) = (ticks.min(secret::TRAVEL_TICKS), ticks.max(1) - 1);
            *secret = Secret { found: ticks > 0, travel, previous_travel };
        }
        self.scene.grid.place_secrets(&state.secrets);
        state.notes_read.clone_from(&frame.notes_read);
        state.pickups.reset(state.pickups.limit());
        for told in frame.pickups.iter().flatten() {
            let (kind, position, dropped) = (told.kind, told.place.point(), told.dropped);
            state.pickups.insert(Pickup { kind, position, dropped });
        }

        let own = &mut state.progress;
        let tallies =
            [&mut own.kills, &mut own.targets, &mut own.supplies, &mut own.notes, &mut own.secrets];
        for (tally, count) in tallies.into_iter().zip(counts.tallies) {
            tally.count = count.min(tally.total);
        }
        (own.ticks, own.completed_at, own.keys) = (now, counts.completed_at, Default::default());
        let keys = [Key::Gold, Key::Silver].into_iter().zip(counts.keys);
        keys.filter(|(_, is_held)| *is_held).for_each(|(key, _)| own.keys.add(key));
    }

    /// Takes a player's health and standing from a frame. One who is new, or in a new life,
    /// starts at `pose`.
    pub(super) fn adopt_player(
        &mut self,
        id: PlayerId,
        pose: Pose,
        told: &PlayerFrame,
        now: u32,
    ) -> &mut Player {
        let (config, vitals) = (&self.content.config, told.vitals);
        let (keys, seat) = (self.scene.state.progress.keys, &mut self.contest.seats[id.index()]);
        if seat.life != vitals.life {
            self.players[id.index()] = None;
        }
        (seat.team, seat.life, seat.facing) = (vitals.team, vitals.life, vitals.facing);
        seat.shield = vitals.shield_ends.map_or(0, |stamp| stamp.ticks_until(now) as u8);
        let player = self.players[id.index()]
            .get_or_insert_with(|| Player::new(id, pose, Kit::starting(config), keys, config));
        (player.health, player.keys) = (told.health as f32, keys);
        player.ticks_dead = vitals.died.map_or(0, |stamp| stamp.ticks_since(now).into());
        player
    }

    /// Makes a player's body agree with the player.
    pub(super) fn place_body(&mut self, id: PlayerId) {
        let (actor, radius) = (Actor::Player(id), self.content.config.player.radius);
        match self.players[id.index()].as_ref().filter(|player| player.is_alive()) {
            Some(player) => self.scene.bodies.place(actor, player.motion.position, radius),
            None => self.scene.bodies.remove(actor),
        }
    }
}
