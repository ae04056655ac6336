//! Puts a client's world as it should be drawn: the others where a glimpse has them, and whatever
//! was predicted on its way to where it turned out to be.

use karakale_content::NearFar;
use tilecast_core::Vec2;

use super::frame::{STEPS_PER_CELL, STEPS_PER_SLOPE, fine};
use super::{Flight, Glimpse, Mirror, Span};
use crate::enemy::WALK_CYCLE;
use crate::figure::Aim;
use crate::{
    Actor, EventKind, PlayerId, Projectile, TICK_SECONDS, TICKS_PER_SECOND, WeaponSlot, World,
    cell_of, centre_of,
};

/// The share of a correction that is left after a tick: a tenth, after a quarter of a second.
const ERROR_KEPT: f32 = 0.86;
/// A smaller error cannot be seen.
const NO_ERROR: f32 = 1e-4;
/// A door or push-wall that is drawn in the wrong place makes for the right one this many times as
/// fast as it slides.
const CATCH_UP: u16 = 2;
/// Ticks by which the drawn clock may differ from the server's before it is nudged, or set.
const CLOCK_SLACK: u32 = 4;
const CLOCK_JUMP: u32 = TICKS_PER_SECOND;

fn chase(travel: u16, target: u16) -> u16 {
    target.clamp(travel.saturating_sub(CATCH_UP), travel + CATCH_UP)
}

impl Mirror {
    /// Ends a tick. The level's clock stands still unless time `passes`.
    pub fn show(&mut self, world: &mut World, seen: Glimpse, passes: bool) {
        self.aim_doors(world, seen);
        for (drawn, real) in self.secrets.iter_mut().zip(&world.scene.state.secrets) {
            drawn.travel = chase(drawn.travel, real.travel);
            drawn.found = real.found || drawn.previous_travel > 0;
        }
        let real_ticks = world.scene.state.progress.ticks;
        self.ticks = self.ticks.wrapping_add(passes.into());
        match self.ticks.abs_diff(real_ticks) {
            0..=CLOCK_SLACK => {}
            CLOCK_JUMP.. => self.ticks = real_ticks,
            _ if !passes => {}
            _ if self.ticks < real_ticks => self.ticks += 1,
            _ => self.ticks -= 1,
        }
        self.fade_error(world);
        self.trade_states(world);

        for id in PlayerId::all().filter(|id| Some(*id) != self.me) {
            world.show_player(id, seen);
        }
        world.show_enemies(seen);
        world.show_flights(seen, self.me);
    }

    fn fade_error(&mut self, world: &mut World) {
        let Some(real) = self.player(world).map(|player| player.motion.position) else { return };
        self.error *= if self.error.length() > NO_ERROR { ERROR_KEPT } else { 0.0 };
        let (terrain, mut drawn) = (world.scene.terrain(), real + self.error);
        if terrain.is_solid(cell_of(drawn)) {
            // Better a jump than a view from inside a wall.
            (drawn, self.error) = (real, Vec2::ZERO);
        } else if self.error != Vec2::ZERO {
            drawn = terrain.keep_out(drawn, world.content.config.player.radius);
        }
        let previous = std::mem::replace(&mut self.position, drawn);
        if let Some(player) = self.player(world) {
            player.motion.previous_position = previous;
        }
    }

    /// A door that this player opened is drawn as predicted, so that it answers at once. Any other
    /// is drawn in step with whoever walks through it.
    fn aim_doors(&mut self, world: &mut World, seen: Glimpse) {
        let plans = &world.content.levels[world.scene.state.setup.level].doors;
        let pairs = self.doors.iter_mut().zip(&world.scene.state.doors);
        for (index, (drawn, real)) in pairs.enumerate() {
            let is_own = self.me.is_some() && real.opener == self.me;
            let (mut travel, mut opens) = match (seen.door_travel(index), seen.to.doors.get(index))
            {
                (Some(travel), Some(told)) if !is_own => (travel, told.shuts.is_some()),
                _ => (real.travel, real.is_opening()),
            };
            // Somebody else turned out to have opened it first.
            if drawn.is_opening() && real.is_opening() {
                (travel, opens) = (travel.max(drawn.travel), true);
            }
            if opens != drawn.is_opening() {
                let door = index as u16;
                let kind = match opens {
                    true => EventKind::DoorOpening { door },
                    false => EventKind::DoorClosing { door },
                };
                world.events.push(centre_of(plans[index].cell), kind);
            }
            drawn.travel = chase(drawn.travel, travel);
            (drawn.lock, drawn.hold) = (real.lock, opens.into());
        }
    }
}

impl World {
    fn show_player(&mut self, id: PlayerId, seen: Glimpse) {
        let (Some(told), Some((pose, pitch))) =
            (&seen.from.head.players[id.index()], seen.player(id))
        else {
            self.players[id.index()] = None;
            return self.place_body(id);
        };
        let player = self.adopt_player(id, pose, told, seen.ticks());
        player.flinch.advance();
        (player.motion.position, player.motion.facing) = (pose.position, pose.facing);
        player.pitch = pitch;
        player.velocity = player.motion.step() / TICK_SECONDS;
        let (arsenal, hand) = (&mut player.arsenal, told.hand);
        (arsenal.current, arsenal.wanted, arsenal.phase) = (hand.weapon, hand.weapon, hand.phase);
        arsenal.timer = Span::timer(hand.span, seen.ticks());
        arsenal.slots[hand.weapon.index()] =
            WeaponSlot { owned: true, magazine: told.magazine, reserve: told.reserve };
        if player.cover(player.motion.step().length()) {
            self.events.push(pose.position, EventKind::Footstep { player: id });
        }
        self.place_body(id);
    }

    fn show_enemies(&mut self, seen: Glimpse) {
        for (handle, enemy) in self.scene.state.enemies.iter_mut() {
            let Some(sight) = seen.enemy(handle.index(), enemy, &self.content) else { continue };
            (enemy.motion.position, enemy.motion.facing) = (sight.pose.position, sight.pose.facing);
            (enemy.state, enemy.timer, enemy.breath) = (sight.state, sight.timer, sight.breath);
            enemy.gait.walking = sight.stride.is_some();
            enemy.gait.walked = sight.stride.unwrap_or(0.0) * WALK_CYCLE;
            if let Some(vigour) = seen.from.enemies[handle.index()].vigour {
                enemy.set_vigour(vigour);
            }
            if enemy.is_alive() {
                let radius = self.content.config.enemies[enemy.kind].radius;
                self.scene.bodies.place(Actor::Enemy(handle), sight.pose.position, radius);
            } else {
                enemy.health = 0.0;
                self.scene.bodies.remove(Actor::Enemy(handle));
            }
        }
    }

    /// The viewer's own projectiles are predicted, and left as they are.
    fn show_flights(&mut self, seen: Glimpse, me: Option<PlayerId>) {
        let me = me.map(Actor::Player);
        self.remove_projectiles(|projectile| Some(projectile.owner) != me);
        let is_frozen = seen.from.head.ticks == seen.to.head.ticks;
        let still_to_come = seen.length() - seen.elapsed();
        for flight in seen.to.flights.iter().flatten() {
            let age = f32::from(flight.launched.ticks_since(seen.to.head.ticks)) - still_to_come;
            let owner = self.actor_of(flight.owner).filter(|owner| Some(*owner) != me && age > 0.0);
            let Some(owner) = owner else { continue };
            let aim = Aim {
                origin: flight.origin.point(),
                height: f32::from(flight.height) / STEPS_PER_CELL,
                direction: fine(flight.heading, Flight::HEADING_BITS).direction(),
                slope: f32::from(flight.slope) / STEPS_PER_SLOPE,
            };
            let mut projectile =
                Projectile::new(flight.kind, owner, &aim, NearFar::default(), 0.0, 0.0);
            projectile.height = aim.height;
            let step = self.content.config.projectiles[flight.kind].speed * TICK_SECONDS;
            let last_tick = if is_frozen { 0.0 } else { age.min(1.0) };
            projectile.fly((age - last_tick) * step);
            projectile.fly(last_tick * step);
            self.scene.state.projectiles.insert(projectile);
        }
    }
}
