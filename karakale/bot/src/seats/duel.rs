//! A bot's hands and feet in a fight.

use karakale_content::{Walkable, WeaponType};
use karakale_sim::{
    EYE_HEIGHT, Player, PlayerCommand, TICK_SECONDS, WeaponPhase, World, cell_of, right_of,
};
use tilecast_core::{Angle, Random, Vec2, vec2};

use super::arms::best_weapon;
use super::senses::{Foe, way_out_of_fire};
use super::skill::Talent;
use crate::fight::{blast_radius, useful_range};
use crate::steering::look;

/// The share of its aim's error that is left after a tick, and the size of the nudges that keep
/// that error at about [`Talent::aim_error`].
const ERROR_KEPT: f32 = 0.95;
const ERROR_NUDGE: f32 = 0.54;
/// A hand strays less up and down than from side to side.
const UPRIGHT_ERROR: f32 = 0.4;
/// It fires when it believes that the shot will pass this near.
const TRIGGER_WIDTH: f32 = 0.4;
/// Shares of a foe's height to aim at.
const CHEST: f32 = 0.65;
const FEET: f32 = 0.15;
/// It holds its fire if its own blast would be nearer than this share of its radius.
const SAFE_BLAST: f32 = 0.8;
/// The shares of a weapon's useful range that it tries to stay between.
const NEAREST: f32 = 0.35;
const FURTHEST: f32 = 0.7;
/// How long one step to the side lasts.
const STRAFE_SECONDS: (f32, f32) = (0.35, 1.1);
/// How far ahead it looks for room to step into.
const ELBOW_ROOM: f32 = 0.6;

#[derive(Default)]
pub(super) struct Duel {
    /// Across and up, in radians.
    error: Vec2,
    /// 1 to the right, -1 to the left, or 0.
    strafe: f32,
    strafe_seconds: f32,
}

impl Duel {
    /// Turns, chooses a weapon and fires, without a step.
    pub fn aim(
        &mut self,
        world: &World,
        me: &Player,
        foe: &Foe,
        talent: &Talent,
        random: &mut Random,
    ) -> PlayerCommand {
        let (config, here) = (&world.content().config, me.motion.position);
        let (weapon, distance) = (&config.weapons[me.arsenal.current], foe.position.distance(here));
        let blast = blast_radius(config, weapon);
        let nudge = vec2(random.between(-1.0, 1.0), random.between(-1.0, 1.0) * UPRIGHT_ERROR);
        self.error = self.error * ERROR_KEPT + nudge * (talent.aim_error * ERROR_NUDGE);

        let flight = weapon.projectile.map_or(0.0, |id| distance / config.projectiles[id].speed);
        let lead = foe.position + foe.velocity * (flight * talent.lead);
        let mark = if world.scene().terrain().has_sight(here, lead) { lead } else { foe.position };
        // An eased turn trails a moving mark by this much, so it turns to where the mark will be.
        let drift = (foe.velocity * TICK_SECONDS - me.motion.step()) / talent.turn.1;
        let bearing = |point: Vec2| Angle::of(point - here) + Angle::from_radians(self.error.x);
        let height = foe.stands * if blast > 0.0 && talent.is_cunning { FEET } else { CHEST };
        let slope = (height - EYE_HEIGHT) / distance.max(1.0) + self.error.y;
        let mut command = look(me, bearing(mark + drift), slope, talent.turn);

        let miss = (bearing(mark) - command.yaw).radians().abs() * distance.max(0.5);
        let is_safe = blast <= 0.0 || {
            let (ahead, room) = (command.yaw.direction(), blast * SAFE_BLAST);
            distance > room && world.scene().terrain().cast_within(here, ahead, room).is_none()
        };
        command.fire = miss < TRIGGER_WIDTH + weapon.spread * distance / 4.0
            && distance < firing_range(weapon)
            && is_safe
            && !foe.is_shielded;
        command.weapon = best_weapon(config, me, distance).map(|weapon| weapon.index() as u8);
        command
    }

    /// From side to side, at the distance that suits its weapon. `closer` is the way to the foe.
    pub fn footwork(
        &mut self,
        world: &World,
        me: &Player,
        (foe, closer): (&Foe, Vec2),
        talent: &Talent,
        random: &mut Random,
    ) -> Vec2 {
        let (config, terrain) = (&world.content().config, world.scene().terrain());
        let here = me.motion.position;
        let (towards, distance) = (foe.position - here).normalize_and_length();
        let has_room = |way: Vec2| {
            let cell = cell_of(here + way * ELBOW_ROOM);
            !terrain.is_solid(cell) && (cell == cell_of(here) || !terrain.has_prop(cell))
        };
        let keeps_sight = |way: Vec2| terrain.has_sight(here + way * ELBOW_ROOM, foe.position);
        let is_good = |way: Vec2| has_room(way) && keeps_sight(way);

        let right = right_of(towards);
        self.strafe_seconds -= TICK_SECONDS;
        if self.strafe_seconds <= 0.0 {
            self.strafe_seconds = random.between(STRAFE_SECONDS.0, STRAFE_SECONDS.1);
            let goes_left = if self.strafe == 0.0 { random.chance(0.5) } else { self.strafe > 0.0 };
            let side = if goes_left { -1.0 } else { 1.0 };
            self.strafe = if random.chance(talent.hesitation) { 0.0 } else { side };
        }
        if talent.is_cunning
            && let Some(way) = way_out_of_fire(world, me)
            && has_room(way)
        {
            self.strafe = way.dot(right).signum();
        } else if !is_good(right * self.strafe) {
            self.strafe = if is_good(right * -self.strafe) { -self.strafe } else { 0.0 };
        }

        let weapon = &config.weapons[me.arsenal.wanted];
        let (range, aside) = (useful_range(weapon), right * self.strafe);
        let is_helpless = foe.is_shielded || me.arsenal.phase == WeaponPhase::Reload;
        let is_too_near = distance < (range * NEAREST).max(blast_radius(config, weapon) * 1.5);
        let heading = if weapon.magazine == 0 {
            closer + aside * 0.25
        } else if is_helpless || is_too_near {
            aside - if has_room(-towards) { towards } else { Vec2::ZERO }
        } else if distance > range * FURTHEST {
            closer + aside * 0.7
        } else {
            aside
        };
        // With a blade there is nothing for it but to run.
        heading.normalize_or_zero() * if weapon.magazine == 0 { 1.0 } else { talent.pace }
    }
}

/// A blade is running before it arrives; a gun is not wasted on the edge of its range.
fn firing_range(weapon: &WeaponType) -> f32 {
    if weapon.magazine == 0 { weapon.range * 2.0 } else { weapon.range * 0.9 }
}
