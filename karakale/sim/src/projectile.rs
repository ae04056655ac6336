//! Rockets and bolts, and their blasts.

use karakale_content::{Config, Falloff, Id, NearFar, ProjectileType, WeaponType};
use tilecast_core::{Pool, Vec2, lerp};

use crate::blow::{Blow, Obstacle, damage_at};
use crate::figure::Aim;
use crate::noise::Noise;
use crate::player_view::Seen;
use crate::tick::{Consequence, Tick};
use crate::{Actor, EYE_HEIGHT, Enemy, EventKind, PlayerId, TICK_SECONDS, Zone};

/// The most projectiles in flight. One more takes the place of the one that has flown furthest.
pub const MAX_PROJECTILES: usize = 256;

/// A projectile leaves from this far below the eye, so that it does not fill the view.
const MUZZLE_DROP: f32 = 0.07;
/// A player's projectile hits a body that it passes this near, since figures look wider than
/// their bodies are.
const PLAYER_AIM_SLACK: f32 = 0.08;
/// A blast is centred this far before what it hit, which keeps it on the near side of a door.
const BURST_GAP: f32 = 0.06;
/// The share of their own blast that a player takes.
const OWN_BLAST: f32 = 0.5;
/// The speed that a blast gives a player for each point of damage, and at most.
const BLAST_PUSH: f32 = 0.25;
const MAX_PUSH: f32 = 9.0;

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
        }
    }

    pub fn position_at(&self, alpha: f32) -> Vec2 {
        self.previous_position + (self.position - self.previous_position) * alpha
    }

    pub fn height_at(&self, alpha: f32) -> f32 {
        lerp(self.previous_height, self.height, alpha)
    }

    /// The weapon that fired it, if a player did.
    fn weapon(&self, config: &Config) -> Option<Id<WeaponType>> {
        let mut weapons = config.weapons.iter();
        let (id, _) = weapons.find(|(_, weapon)| weapon.projectile == Some(self.kind))?;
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
}

impl Tick<'_> {
    pub(crate) fn launch(&mut self, projectile: Projectile) {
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
        let (step, aim) = (kind.speed * TICK_SECONDS, projectile.aim());
        // Above the walls there is nothing left to hit.
        if projectile.height > 1.0 {
            projectile.fly(step);
            return projectile.flown < projectile.range;
        }
        let end = self.end_of_shot(&aim, step + BURST_GAP);
        let struck =
            self.first_body(projectile, kind.radius, end.distance.min(step), seen, enemies);
        let (distance, wall) = match (struck, end.obstacle) {
            (Some((_, distance)), _) => (distance, None),
            (None, Some(Obstacle::Wall(hit))) => (end.distance, Some(hit)),
            (None, Some(Obstacle::FloorOrCeiling)) => (end.distance, None),
            (None, None) if projectile.flown + step >= projectile.range => (step, None),
            (None, Some(Obstacle::Sky) | None) => {
                projectile.fly(if end.obstacle.is_some() { step + BURST_GAP } else { step });
                return true;
            }
        };
        projectile.fly((distance - BURST_GAP).max(0.0));

        let Projectile { owner: by, position: point, height, damage: [near, far], .. } =
            *projectile;
        self.events
            .push(point, EventKind::ProjectileBurst { by, kind: projectile.kind, height, wall });
        if let Some((victim, _)) = struck {
            let damage = damage_at(
                NearFar { near, far },
                Falloff::Linear,
                projectile.range,
                projectile.flown,
            );
            let (from, damage) = (point - projectile.direction, damage * projectile.power);
            let weapon = projectile.weapon(&self.content.config);
            let blow = Blow { by, weapon, from, point, height, zone: Zone::Body, damage };
            self.cause(Consequence::Hurt(victim, blow), enemies);
        }
        if kind.splash_radius > 0.0 {
            self.blast(projectile, kind, seen, enemies);
        }
        let by_player = matches!(by, Actor::Player(_));
        self.make_noise(Noise { position: point, range: kind.noise_range, by_player });
        false
    }

    /// The first foe that a projectile touches within `reach`, and how far it flies until then.
    fn first_body(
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
        let is_foe = |other: &Actor| self.match_state.are_foes(projectile.owner, *other);
        let mut first: Option<(Actor, f32)> = None;
        let error = seen.map_or(0.0, |targets| targets.greatest_error(&self.content.config));
        let search = reach / 2.0 + radius + slack + error;
        self.bodies.touching(aim.point_at(reach / 2.0), search, |body| {
            let Some(victim) = body.owner.filter(is_foe) else { return };
            let Some(position) = self.seen_at(seen, victim, body.position) else { return };
            let (offset, touch) = (position - aim.origin, body.radius + radius + slack);
            let (along, aside) = (offset.dot(aim.direction), offset.perp_dot(aim.direction));
            let half_chord = (touch * touch - aside * aside).sqrt();
            let distance = (along - half_chord).max(0.0);
            let top = match victim {
                Actor::Enemy(enemy) => {
                    enemies.get(enemy).map_or(0.0, |enemy| enemy.silhouette(self.content).stands())
                }
                Actor::Player(_) => 1.0,
            };
            if aside.abs() < touch
                && along > 0.0
                && distance <= first.map_or(reach, |(_, nearest)| nearest)
                && aim.height_at(distance) <= top.max(EYE_HEIGHT) + radius
                && self.terrain().has_sight(aim.origin, position)
            {
                first = Some((victim, distance));
            }
        });
        first
    }

    fn blast(
        &mut self,
        projectile: &Projectile,
        kind: &ProjectileType,
        seen: Seen,
        enemies: &mut Pool<Enemy>,
    ) {
        let (by, centre, config) = (projectile.owner, projectile.position, &self.content.config);
        let (weapon, height) = (projectile.weapon(config), EYE_HEIGHT * 0.7);
        let blow_at = |tick: &Self, point: Vec2, radius: f32, share: f32| {
            let distance = (point.distance(centre) - radius).max(0.0);
            (distance < kind.splash_radius && tick.terrain().has_sight(centre, point)).then(|| {
                let damage =
                    damage_at(kind.splash_damage, Falloff::Linear, kind.splash_radius, distance);
                let damage = damage * projectile.power * share;
                Blow { by, weapon, from: centre, point, height, zone: Zone::Body, damage }
            })
        };
        for slot in 0..enemies.slots() {
            if let Some(handle) = enemies.handle_at(slot)
                && self.match_state.are_foes(by, Actor::Enemy(handle))
                && let Some(enemy) = enemies.get(handle)
                && let Some(position) =
                    self.seen_at(seen, Actor::Enemy(handle), enemy.motion.position)
                && let Some(blow) = blow_at(self, position, config.enemies[enemy.kind].radius, 1.0)
            {
                self.cause(Consequence::Hurt(Actor::Enemy(handle), blow), enemies);
            }
        }
        for id in PlayerId::all() {
            let is_own = by == Actor::Player(id);
            if (is_own || self.match_state.are_foes(by, Actor::Player(id)))
                && let Some(present) = self.player(id).map(|player| player.motion.position)
                && let Some(position) =
                    self.seen_at(seen.filter(|_| !is_own), Actor::Player(id), present)
                && let Some(blow) = blow_at(
                    self,
                    position,
                    config.player.radius,
                    if is_own { OWN_BLAST } else { 1.0 },
                )
            {
                self.cause(Consequence::Hurt(Actor::Player(id), blow), enemies);
                let speed = (blow.damage * BLAST_PUSH).min(MAX_PUSH);
                let push = (position - centre).normalize_or_zero() * speed;
                let push = push.extend(0.0);
                self.push(id, push);
                if is_own {
                    self.recoil += push;
                }
            }
        }
    }
}
