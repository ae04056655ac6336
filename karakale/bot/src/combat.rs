//! Aiming and firing in a fight.

use karakale_content::WeaponType;
use karakale_sim::{Player, PlayerCommand, TICK_SECONDS, World};
use tilecast_core::{Angle, Random, Vec2, vec2};

use crate::senses::Foe;
use crate::skill::Talent;
use crate::steering::look;
use crate::weapons::{best_weapon, blast_radius};

/// The share of its aim's error that is left after a tick, and the size of the nudges that keep
/// that error at about [`Talent::aim_error`].
const ERROR_KEPT: f32 = 0.95;
const ERROR_NUDGE: f32 = 0.54;
/// A hand strays less up and down than from side to side.
const UPRIGHT_ERROR: f32 = 0.4;
/// It fires when it believes that the shot will pass this near.
const TRIGGER_WIDTH: f32 = 0.4;
/// The share of a foe's height that it aims a rocket at.
const FEET: f32 = 0.15;
/// It holds its fire if its own blast would be nearer than this share of its radius.
const SAFE_BLAST: f32 = 0.8;

#[derive(Default)]
pub(crate) struct Combat {
    /// How far its aim is off at the moment, across and up, in radians.
    error: Vec2,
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
        let (terrain, eye) = (world.scene().terrain(), me.motion.eye());
        let mark = if terrain.sees(eye, lead.extend(foe.chest().z)) { lead } else { foe.position };
        // An eased turn trails a moving mark by this much, so it turns to where the mark will be.
        let drift = (foe.velocity * TICK_SECONDS - me.motion.step()) / talent.fighting_turn.ease;
        let bearing = |point: Vec2| Angle::of(point - here) + Angle::from_radians(self.error.x);
        let feet = mark.extend(foe.feet + foe.height * FEET);
        let aims_low = blast > 0.0 && talent.is_cunning && terrain.sees(eye, feet);
        let height = if aims_low { feet.z } else { foe.chest().z };
        let slope = (height - eye.z) / distance.max(0.5) + self.error.y;
        let mut command = look(me, bearing(mark + drift), slope, talent.fighting_turn);

        let miss = (bearing(mark) - command.yaw).radians().abs() * distance.max(0.5);
        let miss = miss.max((slope - command.slope()).abs() * distance);
        let is_safe = blast <= 0.0 || {
            let (ahead, room) = (command.yaw.direction(), blast * SAFE_BLAST);
            distance > room && terrain.sees(eye, eye + ahead.extend(command.slope()) * room)
        };
        command.fire = miss < TRIGGER_WIDTH + weapon.spread * distance / 4.0
            && distance < firing_range(weapon)
            && is_safe
            && !foe.is_shielded;
        command.weapon = best_weapon(world, me, distance).map(|weapon| weapon.index() as u8);
        command
    }
}

/// It starts a saw before it is in reach, and wastes no rounds at the edge of a gun's range.
fn firing_range(weapon: &WeaponType) -> f32 {
    if weapon.magazine == 0 { weapon.range * 2.0 } else { weapon.range * 0.9 }
}
