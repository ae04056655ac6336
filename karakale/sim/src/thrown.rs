//! Projectiles that fall and bounce.

use karakale_content::{Ballistics, ProjectileType};
use tilecast_core::{Pool, Vec2, Vec3};

use crate::player_view::Seen;
use crate::tick::Tick;
use crate::time::ticks;
use crate::{Aim, Enemy, EventKind, Obstacle, Projectile, TICK_SECONDS};

/// The share of its speed along a surface that a bounce leaves, and that a tick of rolling does.
const GLANCE_KEPT: f32 = 0.7;
const ROLL_KEPT: f32 = 0.92;
/// It rolls, in silence, along what it meets more slowly than this, in cells a second.
const LEAST_BOUNCE: f32 = 0.8;
/// With less speed over the map than this, it has no direction in which to meet a body.
const LEAST_PACE: f32 = 0.2;

/// The state of a projectile that has [`Ballistics`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Throw {
    /// In cells a second.
    pub velocity: Vec3,
    /// Since it was thrown.
    pub ticks: u16,
}

impl Throw {
    /// `None` for a kind that flies straight.
    pub(crate) fn of(kind: &ProjectileType, direction: Vec2, slope: f32) -> Option<Self> {
        let along_aim = direction.extend(slope).normalize() * kind.speed;
        Some(Self { velocity: along_aim + Vec3::Z * kind.ballistics?.loft, ticks: 0 })
    }

    /// Rebounds from a surface, and says whether that was hard enough to be heard.
    fn rebound(&mut self, normal: Vec3, bounce: f32) -> bool {
        let impact = -self.velocity.dot(normal).min(0.0);
        let along = self.velocity + normal * impact;
        let is_hard = impact > LEAST_BOUNCE;
        self.velocity = if is_hard {
            along * GLANCE_KEPT + normal * impact * bounce
        } else {
            along * ROLL_KEPT
        };
        is_hard
    }
}

impl Tick<'_> {
    /// Returns whether it flies on.
    pub(crate) fn move_thrown(
        &mut self,
        projectile: &mut Projectile,
        ballistics: Ballistics,
        seen: Seen,
        enemies: &mut Pool<Enemy>,
    ) -> bool {
        let config = &self.content.config;
        let radius = config.projectiles[projectile.kind].radius;
        let mut throw = projectile.throw.unwrap_or_default();
        throw.ticks = throw.ticks.saturating_add(1);
        throw.velocity.z -= config.gravity * TICK_SECONDS;
        let from = projectile.position.extend(projectile.height);
        let (to, normal) = self.sweep(from, throw.velocity * TICK_SECONDS, radius);

        let (direction, pace) = throw.velocity.truncate().normalize_and_length();
        if pace > LEAST_PACE {
            projectile.direction = direction;
            projectile.slope = throw.velocity.z / pace;
            let reach = to.truncate().distance(projectile.position);
            if let Some((victim, distance)) =
                self.first_body(projectile, radius, reach, seen, enemies)
            {
                projectile.fly(distance);
                self.burst(projectile, Some(victim), None, seen, enemies);
                return false;
            }
        }
        projectile.move_to(to);
        if !self.terrain().is_over_map(projectile.position) {
            return false;
        }
        let is_spent =
            throw.ticks >= ticks(ballistics.fuse_seconds) || projectile.flown >= projectile.range;
        if is_spent || (normal.is_some() && ballistics.bounce.is_none()) {
            self.burst(projectile, None, None, seen, enemies);
            return false;
        }
        if normal
            .zip(ballistics.bounce)
            .is_some_and(|(normal, bounce)| throw.rebound(normal, bounce))
        {
            let Projectile { owner: by, kind, height, .. } = *projectile;
            self.events
                .push(projectile.position, EventKind::ProjectileBounced { by, kind, height });
        }
        projectile.throw = Some(throw);
        true
    }

    /// Where a ball gets to on its way, and the normal of the surface that stops it.
    fn sweep(&self, from: Vec3, way: Vec3, radius: f32) -> (Vec3, Option<Vec3>) {
        let (heading, length) = way.normalize_and_length();
        // With this aim, distances include the rise.
        let end =
            self.terrain().shoot(&Aim::new(from, heading.truncate(), heading.z), length + radius);
        let normal = match end.obstacle {
            Some(Obstacle::Wall(hit)) => hit.normal.as_vec2().extend(0.0),
            Some(Obstacle::Floor) => Vec3::Z,
            Some(Obstacle::Ceiling) => Vec3::NEG_Z,
            Some(Obstacle::Grate(_) | Obstacle::Prop(_)) => -heading,
            Some(Obstacle::Sky) | None => {
                // A low throw sinks to the floor sooner than its line meets it.
                let to = from + way;
                let rest = self.terrain().gap_at(to).floor + radius;
                let is_down = to.z < rest && way.z <= 0.0;
                return if is_down { (to.with_z(rest), Some(Vec3::Z)) } else { (to, None) };
            }
        };
        (from + heading * (end.distance - radius).max(0.0), Some(normal))
    }
}
