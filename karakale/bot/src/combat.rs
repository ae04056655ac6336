//! Aiming and firing in a fight.

use karakale_content::Attack;
use karakale_sim::{Player, PlayerCommand, TICK_SECONDS, World};
use tilecast_core::{Angle, Random, Vec2, vec2};

use crate::senses::{Foe, is_versus};
use crate::skill::Talent;
use crate::steering::look;
use crate::threats::must_jump;
use crate::weapons::{best_weapon, better_second_fire, blast_radius, swapper};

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
/// A rival who stands this much higher has a place worth taking.
const HIGH_GROUND: f32 = 0.9;
const LONGEST_THROW: f32 = 6.0;
/// In each tick in which it could throw a bomb.
const THROW_CHANCE: f32 = 0.015;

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
        let distance = foe.position.distance(here);
        let second = better_second_fire(world, me, distance);
        let attack = second.unwrap_or(config.first_fire(me.arsenal.current));
        let blast = blast_radius(config, attack);
        let nudge = vec2(random.between(-1.0, 1.0), random.between(-1.0, 1.0) * UPRIGHT_ERROR);
        self.error = self.error * ERROR_KEPT + nudge * (talent.aim_error * ERROR_NUDGE);

        let flight = attack.projectile.map_or(0.0, |id| distance / config.projectiles[id].speed);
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
        let is_on_target = miss < TRIGGER_WIDTH + attack.spread * distance / 4.0
            && distance < firing_range(attack)
            && is_safe
            && (blast > 0.0 || !foe.is_guarded)
            && !foe.is_shielded;
        let wants_its_place =
            talent.is_cunning && is_versus(world) && foe.feet > me.motion.height + HIGH_GROUND;
        let fires = is_on_target && (attack.teleport.is_none() || wants_its_place);
        command.fire = fires && second.is_none();
        command.second_fire = fires && second.is_some();
        let swapper = swapper(config, me, distance).filter(|_| wants_its_place);
        let weapon = swapper.or_else(|| best_weapon(world, me, distance));
        command.weapon = weapon.map(|weapon| weapon.index() as u8);

        let is_facing = miss < TRIGGER_WIDTH && !foe.is_shielded;
        let kick_range = config.kick.map_or(0.0, |kick| config.attacks[kick.attack].range);
        // A kick would only put the foe out of a blade's reach.
        command.kick = is_facing && distance < kick_range && (foe.is_guarded || !attack.is_melee);
        command.jump = talent.is_cunning && must_jump(world, me);
        command.throw = is_facing
            && talent.is_cunning
            && can_bomb(world, me, foe)
            && random.chance(THROW_CHANCE);
        command
    }
}

/// It starts a saw before it is in reach, and wastes no rounds at the edge of a gun's range.
fn firing_range(attack: &Attack) -> f32 {
    if attack.is_melee { attack.range * 2.0 } else { attack.range * 0.9 }
}

/// Whether it has a bomb, and a level throw would get to the foe and not bounce back.
fn can_bomb(world: &World, me: &Player, foe: &Foe) -> bool {
    let (config, terrain) = (&world.content().config, world.scene().terrain());
    let Some(bomb) = config.bomb.filter(|it| me.arsenal.uses_left(*it, config) != Some(0)) else {
        return false;
    };
    let (here, blast) = (me.motion.feet(), blast_radius(config, &config.attacks[bomb.attack]));
    let is_clear = |height: f32| {
        terrain.sees(here.with_z(here.z + height), foe.position.extend(foe.feet + height))
    };
    (blast * 1.5..LONGEST_THROW).contains(&foe.position.distance(here.truncate()))
        && (foe.feet - here.z).abs() < HIGH_GROUND
        && is_clear(0.1)
        && is_clear(0.7)
}
