//! Shooting at what does not shoot back: a target, a crate or a cracked wall.

use karakale_content::{Config, Id, WeaponType};
use karakale_sim::{Player, PlayerCommand, TICKS_PER_SECOND, World};
use tilecast_core::{Angle, Vec3};

use crate::steering::{Turn, look};
use crate::weapons::{best_weapon, blast_radius};

/// It fires when the shot will pass this near to the mark.
const TRIGGER_WIDTH: f32 = 0.08;
/// It throws a bomb this often, which gives the last one time to go off.
const THROW_TICKS: u32 = 3 * TICKS_PER_SECOND;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Mark {
    pub point: Vec3,
    /// Bullets do nothing to it.
    pub needs_blast: bool,
}

impl Mark {
    /// A command that turns to it, chooses a weapon and fires. It does not move.
    pub fn aim(self, world: &World, me: &Player, turn: Turn) -> PlayerCommand {
        let (config, way) = (&world.content().config, self.point - me.motion.eye());
        let distance = way.truncate().length().max(0.1);
        let (bearing, slope) = (Angle::of(way.truncate()), way.z / distance);
        let mut command = look(me, bearing, slope, turn);
        let miss = (bearing - command.yaw).radians().abs().max((slope - command.slope()).abs());
        let is_on_target = miss * distance < TRIGGER_WIDTH;
        let weapon =
            if self.needs_blast { blaster(config, me) } else { best_weapon(world, me, distance) };
        command.weapon = weapon.map(|id| id.index() as u8);
        command.fire = is_on_target && weapon == Some(me.arsenal.current);
        command.throw = is_on_target
            && weapon.is_none()
            && world.scene().progress().ticks.is_multiple_of(THROW_TICKS);
        command
    }
}

/// A loaded weapon whose shots explode.
fn blaster(config: &Config, me: &Player) -> Option<Id<WeaponType>> {
    let mut usable =
        config.weapons.iter().map(|(id, _)| id).filter(|id| me.arsenal.is_usable(*id, config));
    usable.find(|id| blast_radius(config, config.first_fire(*id)) > 0.0)
}

/// Whether it has the means to open a cracked wall.
pub(crate) fn can_blast(config: &Config, me: &Player) -> bool {
    let has_bomb = config.bomb.is_some_and(|bomb| me.arsenal.uses_left(bomb, config) != Some(0));
    has_bomb || blaster(config, me).is_some()
}
