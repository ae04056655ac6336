//! Steps one player by the usual rules, while the rest of the world stays out of it: nobody is hurt,
//! no enemy wakes, no item is due back and the level does not end.

use karakale_content::{Attack, Id};
use tilecast_core::{Pool, Vec3};

use crate::tick::Tick;
use crate::{Actor, Attacks, Enemy, Leap, PlayerCommand, PlayerId, Strike, Targets, World};

/// The parts of a tick that one player's commands decide, in a tick's order.
pub struct Rehearsal<'a, 'b> {
    tick: &'a mut Tick<'b>,
    enemies: &'a mut Pool<Enemy>,
}

impl World {
    /// Its events are added to those of the last tick.
    pub fn rehearse<T>(&mut self, work: impl FnOnce(Rehearsal) -> T) -> T {
        self.with_tick(|tick, enemies| {
            tick.is_rehearsal = true;
            let result = work(Rehearsal { tick, enemies });
            tick.scratch.noises.clear();
            result
        })
    }
}

impl Rehearsal<'_, '_> {
    pub fn count_tick(&mut self) {
        self.tick.progress.ticks = self.tick.progress.ticks.wrapping_add(1);
    }

    /// Walks, works the weapon, uses and picks up. Returns the attacks to [fire](Self::fire).
    pub fn step_player(
        &mut self,
        id: PlayerId,
        command: PlayerCommand,
        targets: &dyn Targets,
    ) -> Attacks {
        self.tick.opener = Some(id);
        self.tick.age_player(id);
        self.tick.step_player(id, command, Some(targets), self.enemies)
    }

    /// Returns where the attack has taken the player, if it has moved them.
    pub fn fire(
        &mut self,
        id: PlayerId,
        attack: Id<Attack>,
        targets: &dyn Targets,
    ) -> Option<Leap> {
        let teleports = self.tick.player(id)?.teleports;
        self.tick.fire(id, attack, None, Some(targets), self.enemies);
        let moved = self.tick.player(id).filter(|player| player.teleports != teleports)?;
        Some(Leap { to: moved.motion.feet(), post: moved.anchor.post })
    }

    /// Moves a player again as [`Self::fire`] did.
    pub fn leap(&mut self, id: PlayerId, leap: Leap) {
        self.tick.leap(id, leap);
    }

    /// What the player's attacks have done to a target or a loose prop in this rehearsal.
    pub fn struck(&self) -> Option<Strike> {
        self.tick.struck
    }

    /// Does that again, without the attack.
    pub fn strike(&mut self, id: PlayerId, strike: Strike) {
        self.tick.strike(Actor::Player(id), strike, self.enemies);
    }

    /// `id` is the player whose command has run, if one has.
    pub fn move_movers(&mut self, id: Option<PlayerId>) {
        id.into_iter().for_each(|id| self.tick.drive_movers(id, self.enemies));
        self.tick.run_movers(self.enemies, |driver| driver.is_none() || driver != id);
    }

    /// Finds the walls that a player's bullets would meet, whatever weapon is in their hand now.
    pub fn trace_shot(&mut self, id: PlayerId, attack: Id<Attack>) {
        if let Some(shooter) = self.tick.players[id.index()] {
            self.tick.attack(&shooter, attack, None, None, self.enemies);
        }
    }

    /// Returns the velocity that blasts have given to those who fired them.
    pub fn move_projectiles(&mut self, targets: &dyn Targets) -> Vec3 {
        self.tick.move_projectiles(self.enemies, |tick, projectile, enemies| {
            tick.move_projectile(projectile, Some(targets), enemies)
        });
        self.tick.recoil
    }

    /// Adds to a player's velocity, as a blast does.
    pub fn push(&mut self, id: PlayerId, velocity: Vec3) {
        self.tick.push(id, velocity);
    }

    /// Runs props, plates, signals, doors and push-walls.
    pub fn end_tick(&mut self) {
        self.tick.move_props(self.enemies);
        self.tick.press_plates(self.enemies);
        self.tick.run_signals(self.enemies);
        self.tick.move_doors();
        self.tick.move_secrets();
    }
}
