//! How a bot moves in a fight.

use karakale_content::{STEP_HEIGHT, Walkable, Walker};
use karakale_sim::{Player, TICK_SECONDS, WeaponPhase, World, cell_of, centre_of, right_of};
use tilecast_core::{Random, Vec2};

use crate::senses::Foe;
use crate::skill::Talent;
use crate::weapons::{Tactics, blast_radius, useful_range};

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
pub(crate) struct Footwork {
    /// 1 while it strafes right, -1 while it strafes left, and 0 while it stands.
    side: f32,
    /// The time until it chooses a side again.
    strafe_seconds: f32,
}

impl Footwork {
    /// Whether a foe is too far away for the weapon that it wants.
    pub fn must_close_in(world: &World, me: &Player, foe: &Foe) -> bool {
        let weapon = world.content().config.first_fire(me.arsenal.wanted);
        let distance = foe.position.distance(me.motion.position);
        weapon.is_melee || distance > useful_range(weapon) * Tactics::of(world).furthest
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
        let own = terrain.standing_place(me.motion.feet(), config.player.radius);
        let has_room = |way: Vec2| {
            let cell = cell_of(here + way * ELBOW_ROOM);
            let to = terrain.place_at(centre_of(cell).extend(me.motion.height + STEP_HEIGHT));
            let walker = Walker { avoids_props: to != own, ..Walker::CAREFUL };
            walker.can_step(&terrain, own, to) && terrain.link(to).is_none()
        };
        let keeps_sight =
            |way: Vec2| terrain.sees(me.motion.eye() + (way * ELBOW_ROOM).extend(0.0), foe.chest());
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

        let (weapon, tactics) = (config.first_fire(me.arsenal.wanted), Tactics::of(world));
        let (range, aside) = (useful_range(weapon), right * self.side);
        let is_helpless = foe.is_shielded || me.arsenal.phase == WeaponPhase::Reload;
        let is_too_near =
            distance < (range * tactics.nearest).max(blast_radius(config, weapon) * 1.5);
        let heading = if weapon.is_melee {
            closer + aside * 0.25
        } else if foe.is_guarded && !is_helpless {
            // It spirals in, to get round the shield or else to kick it open.
            closer + aside
        } else if is_helpless || is_too_near {
            aside - if has_room(-towards) { towards } else { Vec2::ZERO }
        } else if Self::must_close_in(world, me, foe) {
            closer + aside * 0.7
        } else {
            aside
        };
        // With a blade there is nothing for it but to run.
        heading.normalize_or_zero() * if weapon.is_melee { 1.0 } else { talent.pace }
    }
}
