//! Aiming, firing and strafing in a fight.

use karakale_content::{Walker, WeaponType};
use karakale_sim::{
    EYE_HEIGHT, Player, PlayerCommand, TICK_SECONDS, WeaponPhase, World, cell_of, right_of,
};
use tilecast_core::{Angle, Random, Vec2, vec2};

use crate::senses::Foe;
use crate::skill::Talent;
use crate::steering::look;
use crate::weapons::{Tactics, best_weapon, blast_radius, useful_range};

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
/// How long one step to the side lasts.
const STRAFE_SECONDS: (f32, f32) = (0.35, 1.1);
/// How far ahead it looks for room to step into.
const ELBOW_ROOM: f32 = 0.6;

/// Directions that a bot may want to take in a fight.
#[derive(Clone, Copy)]
pub(crate) struct Ways {
    /// Along its route to the foe.
    pub closer: Vec2,
    /// Out of the path of a projectile, if it has noticed one.
    pub dodge: Option<Vec2>,
}

#[derive(Default)]
pub(crate) struct Combat {
    /// How far its aim is off at the moment, across and up, in radians.
    error: Vec2,
    /// 1 while it strafes right, -1 while it strafes left, and 0 while it stands.
    side: f32,
    /// The time until it chooses a side again.
    strafe_seconds: f32,
}

impl Combat {
    /// A command that turns, chooses a weapon and fires. It does not move.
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
        let drift = (foe.velocity * TICK_SECONDS - me.motion.step()) / talent.fighting_turn.ease;
        let bearing = |point: Vec2| Angle::of(point - here) + Angle::from_radians(self.error.x);
        let height = foe.height * if blast > 0.0 && talent.is_cunning { FEET } else { CHEST };
        let slope = (height - EYE_HEIGHT) / distance.max(1.0) + self.error.y;
        let mut command = look(me, bearing(mark + drift), slope, talent.fighting_turn);

        let miss = (bearing(mark) - command.yaw).radians().abs() * distance.max(0.5);
        let is_safe = blast <= 0.0 || {
            let (ahead, room) = (command.yaw.direction(), blast * SAFE_BLAST);
            distance > room && world.scene().terrain().cast_within(here, ahead, room).is_none()
        };
        command.fire = miss < TRIGGER_WIDTH + weapon.spread * distance / 4.0
            && distance < firing_range(weapon)
            && is_safe
            && !foe.is_shielded;
        command.weapon = best_weapon(world, me, distance).map(|weapon| weapon.index() as u8);
        command
    }

    /// The way to move: from side to side, at the distance that suits its weapon.
    pub fn strafe(
        &mut self,
        world: &World,
        me: &Player,
        foe: &Foe,
        Ways { closer, dodge }: Ways,
        talent: &Talent,
        random: &mut Random,
    ) -> Vec2 {
        let (config, terrain) = (&world.content().config, world.scene().terrain());
        let here = me.motion.position;
        let (towards, distance) = (foe.position - here).normalize_and_length();
        let has_room = |way: Vec2| {
            let (from, to) = (cell_of(here), cell_of(here + way * ELBOW_ROOM));
            Walker { avoids_props: to != from, ..Walker::MOVING }.can_step(&terrain, from, to)
        };
        let keeps_sight = |way: Vec2| terrain.has_sight(here + way * ELBOW_ROOM, foe.position);
        let is_good = |way: Vec2| has_room(way) && keeps_sight(way);

        let right = right_of(towards);
        self.strafe_seconds -= TICK_SECONDS;
        if self.strafe_seconds <= 0.0 {
            self.strafe_seconds = random.between(STRAFE_SECONDS.0, STRAFE_SECONDS.1);
            let goes_left = if self.side == 0.0 { random.chance(0.5) } else { self.side > 0.0 };
            let side = if goes_left { -1.0 } else { 1.0 };
            self.side = if random.chance(talent.hesitation) { 0.0 } else { side };
        }
        if let Some(way) = dodge
            && has_room(way)
        {
            self.side = way.dot(right).signum();
        } else if !is_good(right * self.side) {
            self.side = if is_good(right * -self.side) { -self.side } else { 0.0 };
        }

        let (weapon, tactics) = (&config.weapons[me.arsenal.wanted], Tactics::of(world));
        let (range, aside) = (useful_range(weapon), right * self.side);
        let is_helpless = foe.is_shielded || me.arsenal.phase == WeaponPhase::Reload;
        let is_too_near =
            distance < (range * tactics.nearest).max(blast_radius(config, weapon) * 1.5);
        let heading = if weapon.magazine == 0 {
            closer + aside * 0.25
        } else if is_helpless || is_too_near {
            aside - if has_room(-towards) { towards } else { Vec2::ZERO }
        } else if distance > range * tactics.furthest {
            closer + aside * 0.7
        } else {
            aside
        };
        // With a blade there is nothing for it but to run.
        heading.normalize_or_zero() * if weapon.magazine == 0 { 1.0 } else { talent.pace }
    }
}

/// It starts a saw before it is in reach, and wastes no rounds at the edge of a gun's range.
fn firing_range(weapon: &WeaponType) -> f32 {
    if weapon.magazine == 0 { weapon.range * 2.0 } else { weapon.range * 0.9 }
}
