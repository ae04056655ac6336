//! Rockets and bolts. Those that fall are moved in `thrown`.

use karakale_content::{Attack, Config, Falloff, Id, NearFar, ProjectileType};
use tilecast_core::{Pool, Vec2, Vec3, lerp};

use crate::blast::Blast;
use crate::blow::{Blow, damage_at};
use crate::noise::Noise;
use crate::player_view::Seen;
use crate::tick::{Consequence, Tick};
use crate::{
    Actor, Aim, EYE_HEIGHT, Enemy, EventKind, Obstacle, RayHit, TICK_SECONDS, Throw, Zone,
};

/// The most projectiles in flight. One more takes the place of the one that has flown furthest.
pub const MAX_PROJECTILES: usize = 256;

/// A projectile leaves from this far below the eye, so that it does not fill the view.
const MUZZLE_DROP: f32 = 0.07;
/// A player's projectile hits a body that it passes this near, since figures look wider than
/// their bodies are.
const PLAYER_AIM_SLACK: f32 = 0.08;
/// A blast is centred this far before what it hit, which keeps it on the near side of a door.
const BURST_GAP: f32 = 0.06;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Projectile {
    pub kind: Id<ProjectileType>,
    pub owner: Actor,
    pub position: Vec2,
    pub previous_position: Vec2,
    pub height: f32,
    pub previous_height: f32,
    /// Direction of flight, of length 1.
    pub direction: Vec2,
    /// Rise per cell.
    pub slope: f32,
    /// Cells from where it was fired.
    pub flown: f32,
    pub range: f32,
    /// Of a direct hit, near and far.
    pub damage: [f32; 2],
    /// Multiplies all its damage.
    pub power: f32,
    /// The [lag](crate::SeatCommand::lag) that it was fired with. It meets bodies as its owner sees them.
    pub lag: Option<u16>,
    /// `None` if it flies straight.
    pub throw: Option<Throw>,
}

impl Projectile {
    pub(crate) fn new(
        kind: Id<ProjectileType>,
        owner: Actor,
        aim: &Aim,
        damage: NearFar,
        range: f32,
        power: f32,
    ) -> Self {
        let height = aim.height - MUZZLE_DROP;
        Self {
            kind,
            owner,
            position: aim.origin,
            previous_position: aim.origin,
            height,
            previous_height: height,
            direction: aim.direction,
            slope: aim.slope,
            flown: 0.0,
            range,
            damage: [damage.near, damage.far],
            power,
            lag: None,
            throw: None,
        }
    }

    pub fn position_at(&self, alpha: f32) -> Vec2 {
        self.previous_position + (self.position - self.previous_position) * alpha
    }

    pub fn height_at(&self, alpha: f32) -> f32 {
        lerp(self.previous_height, self.height, alpha)
    }

    /// The attack that fired it, if a player did.
    fn attack(&self, config: &Config) -> Option<Id<Attack>> {
        let (id, _) = config.attacks.iter().find(|(_, it)| it.projectile == Some(self.kind))?;
        matches!(self.owner, Actor::Player(_)).then_some(id)
    }

    fn aim(&self) -> Aim {
        let Self { position, height, direction, slope, .. } = *self;
        Aim { origin: position, height, direction, slope }
    }

    pub fn fly(&mut self, distance: f32) {
        let aim = self.aim();
        (self.previous_position, self.previous_height) = (self.position, self.height);
        (self.position, self.height) = (aim.point_at(distance), aim.height_at(distance));
        self.flown += distance;
    }

    pub fn move_to(&mut self, point: Vec3) {
        self.fly(0.0);
        self.flown += point.truncate().distance(self.position);
        self.position = point.truncate();
        self.height = point.z;
    }
}

impl Tick<'_> {
    pub(crate) fn launch(&mut self, mut projectile: Projectile) {
        let kind = &self.content.config.projectiles[projectile.kind];
        projectile.throw = Throw::of(kind, projectile.direction, projectile.slope);
        if self.projectiles.insert(projectile).is_none() {
            let furthest = self.projectiles.iter().max_by(|a, b| a.1.flown.total_cmp(&b.1.flown));
            if let Some((handle, _)) = furthest {
                self.projectiles.remove(handle);
                self.projectiles.insert(projectile);
            }
        }
    }

    /// `fly` calls [`Self::move_projectile`], with what the projectile's owner sees.
    pub(crate) fn move_projectiles(
        &mut self,
        enemies: &mut Pool<Enemy>,
        fly: impl Fn(&mut Self, &mut Projectile, &mut Pool<Enemy>) -> bool,
    ) {
        for slot in 0..self.projectiles.slots() {
            let Some(handle) = self.projectiles.handle_at(slot) else { continue };
            let Some(mut projectile) = self.projectiles.get(handle).copied() else { continue };
            if !fly(self, &mut projectile, enemies) {
                self.projectiles.remove(handle);
            } else if let Some(stored) = self.projectiles.get_mut(handle) {
                *stored = projectile;
            }
        }
    }

    /// Returns whether it flies on.
    pub(crate) fn move_projectile(
        &mut self,
        projectile: &mut Projectile,
        seen: Seen,
        enemies: &mut Pool<Enemy>,
    ) -> bool {
        let kind = &self.content.config.projectiles[projectile.kind];
        if let Some(ballistics) = kind.ballistics {
            return self.move_thrown(projectile, ballistics, seen, enemies);
        }
        let (step, aim) = (kind.speed * TICK_SECONDS, projectile.aim());
        // Outside the level there is nothing left to hit.
        if projectile.height > self.grid.sky || !self.terrain().is_over_map(aim.origin) {
            projectile.fly(step);
            return projectile.flown < projectile.range;
        }
        let end = self.terrain().shoot(&aim, step + BURST_GAP);
        let struck =
            self.first_body(projectile, kind.radius, end.distance.min(step), seen, enemies);
        let (distance, wall) = match (struck, end.obstacle) {
            (Some((_, distance)), _) => (distance, None),
            (None, Some(Obstacle::Wall(hit))) => (end.distance, Some(hit)),
            (None, None) if projectile.flown + step >= projectile.range => (step, None),
            (None, Some(Obstacle::Sky) | None) => {
                projectile.fly(if end.obstacle.is_some() { step + BURST_GAP } else { step });
                return true;
            }
            (None, Some(_)) => (end.distance, None),
        };
        if struck.is_none() {
            let damage = projectile.damage[0] * projectile.power;
            self.hit_obstacle(projectile.owner, &aim, end, damage, enemies);
        }
        projectile.fly((distance - BURST_GAP).max(0.0));
        self.burst(projectile, struck.map(|(victim, _)| victim), wall, seen, enemies);
        false
    }

    /// Ends a projectile where it is, with the body or the wall that it has struck.
    pub(crate) fn burst(
        &mut self,
        projectile: &Projectile,
        struck: Option<Actor>,
        wall: Option<RayHit>,
        seen: Seen,
        enemies: &mut Pool<Enemy>,
    ) {
        let kind = &self.content.config.projectiles[projectile.kind];
        let Projectile { owner: by, position: point, height, damage: [near, far], .. } =
            *projectile;
        self.events
            .push(point, EventKind::ProjectileBurst { by, kind: projectile.kind, height, wall });
        let (centre, attack) = (point.extend(height), projectile.attack(&self.content.config));
        if let Some(victim) = struck {
            let damage = damage_at(
                NearFar { near, far },
                Falloff::Linear,
                projectile.range,
                projectile.flown,
            );
            let from = point - projectile.direction;
            let damage = damage * projectile.power * self.harm(by, victim, kind.friendly_fire);
            let blow = Blow {
                by,
                attack,
                from,
                point,
                height,
                zone: Zone::Body,
                damage,
                shove: 0.0,
                is_blast: false,
            };
            self.cause(Consequence::Hurt(victim, blow), enemies);
        }
        if kind.splash_radius > 0.0 {
            let blast = Blast { attack, power: projectile.power, ..Blast::of(kind, by, centre) };
            self.explode(&blast, seen, enemies);
        }
        let by_player = matches!(by, Actor::Player(_));
        self.make_noise(Noise { position: centre, range: kind.noise_range, by_player });
    }

    /// The first foe that a projectile touches within `reach`, and how far it flies until then.
    pub(crate) fn first_body(
        &self,
        projectile: &Projectile,
        radius: f32,
        reach: f32,
        seen: Seen,
        enemies: &Pool<Enemy>,
    ) -> Option<(Actor, f32)> {
        let aim = projectile.aim();
        let slack =
            if matches!(projectile.owner, Actor::Player(_)) { PLAYER_AIM_SLACK } else { 0.0 };
        let friendly_fire = self.content.config.projectiles[projectile.kind].friendly_fire;
        let is_foe = |other: &Actor| self.harm(projectile.owner, *other, friendly_fire) > 0.0;
        let mut first: Option<(Actor, f32)> = None;
        let error = seen.map_or(0.0, |targets| targets.greatest_error(&self.content.config));
        let search = reach / 2.0 + radius + slack + error;
        self.bodies.touching(aim.point_at(reach / 2.0), search, |body| {
            let Some(victim) = body.owner.filter(is_foe) else { return };
            let Some(feet) = self.seen_at(seen, victim, body.position.extend(body.feet)) else {
                return;
            };
            let (offset, touch) = (feet.truncate() - aim.origin, body.radius + radius + slack);
            let (along, aside) = (offset.dot(aim.direction), offset.perp_dot(aim.direction));
            let half_chord = (touch * touch - aside * aside).sqrt();
            let top = match victim {
                Actor::Enemy(enemy) => {
                    enemies.get(enemy).map_or(0.0, |enemy| enemy.silhouette(self.content).stands())
                }
                Actor::Player(_) => 1.0,
            };
            let heights = feet.z - radius..=feet.z + top.max(EYE_HEIGHT) + radius;
            // A steep one may pass over the body's edge, and still meet its middle.
            let mut places = [(along - half_chord).max(0.0), along].into_iter();
            if aside.abs() < touch
                && along > 0.0
                && let Some(distance) = places.find(|it| heights.contains(&aim.height_at(*it)))
                && distance <= first.map_or(reach, |(_, nearest)| nearest)
                && let height = aim.height.max(feet.z + MUZZLE_DROP).min(feet.z + 1.0)
                && self.terrain().sees(aim.start(), feet.with_z(height))
            {
                first = Some((victim, distance));
            }
        });
        first
    }
}
