//! Explosions: whom they reach, and how they throw players.

use karakale_content::{Attack, Falloff, Id, NearFar, PlayerType, ProjectileType};
use tilecast_core::{Pool, Vec3};

use crate::blow::{Blow, damage_at};
use crate::player_view::Seen;
use crate::tick::{Consequence, Tick};
use crate::{Actor, EYE_HEIGHT, Enemy, PlayerId, Terrain, Zone};

/// The share of their own blast that a player takes.
const OWN_BLAST: f32 = 0.5;
/// The speed that a blast gives a player for each point of damage, and at most.
const BLAST_PUSH: f32 = 0.25;
const MAX_PUSH: f32 = 9.0;
/// A blast that is level with a player lifts them as if it came from this far below, as a sine.
const LEAST_LIFT: f32 = 0.35;
/// A blast's distance from a body is measured to an upright line of this length.
const TARGET_HEIGHT: f32 = 1.0;
/// The lowest point of a body that a blast must see.
const ANKLE_HEIGHT: f32 = 0.05;
/// Where on a body a blast's hit is shown.
const WOUND_HEIGHT: f32 = 0.35;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Blast {
    pub by: Actor,
    /// The attack that a player caused it with.
    pub attack: Option<Id<Attack>>,
    pub centre: Vec3,
    pub radius: f32,
    pub damage: NearFar,
    /// Multiplies its damage.
    pub power: f32,
    /// It does not hurt or throw the player who caused it.
    pub spares_its_cause: bool,
    /// If an enemy caused it, a factor on its damage to other enemies.
    pub friendly_fire: f32,
}

impl Blast {
    /// That of a projectile, at its usual power and from no weapon.
    pub fn of(kind: &ProjectileType, by: Actor, centre: Vec3) -> Self {
        let (radius, damage) = (kind.splash_radius, kind.splash_damage);
        Self {
            by,
            attack: None,
            centre,
            radius,
            damage,
            power: 1.0,
            spares_its_cause: false,
            friendly_fire: kind.friendly_fire,
        }
    }

    /// What it does to a body, if that is near enough and in sight of its centre.
    pub fn blow_on(&self, terrain: Terrain, feet: Vec3, radius: f32) -> Option<Blow> {
        let Self { by, attack, centre, .. } = *self;
        let nearest = feet.with_z(centre.z.max(feet.z).min(feet.z + TARGET_HEIGHT));
        let distance = (nearest.distance(centre) - radius).max(0.0);
        let sees = |height: f32| terrain.sees(centre, feet.with_z(height));
        let is_reached = distance < self.radius
            && (sees(feet.z + EYE_HEIGHT) || sees(nearest.z.max(feet.z + ANKLE_HEIGHT)));
        is_reached.then(|| Blow {
            by,
            attack,
            from: centre.truncate(),
            point: feet.truncate(),
            height: feet.z + WOUND_HEIGHT,
            zone: Zone::Body,
            shove: 0.0,
            is_blast: true,
            damage: damage_at(self.damage, Falloff::Linear, self.radius, distance) * self.power,
        })
    }

    /// The velocity that it gives a player. The further below them it is, the more of that is upwards.
    fn push_on(&self, feet: Vec3, damage: f32, player: &PlayerType) -> Vec3 {
        let speed = (damage * BLAST_PUSH).min(MAX_PUSH);
        let away = feet + Vec3::Z * EYE_HEIGHT - self.centre;
        let up = away.normalize_or_zero().z;
        let outwards = speed * (1.0 - player.blast_lift * up * up);
        let lift = if up > -LEAST_LIFT { up.max(LEAST_LIFT) } else { up };
        (away.truncate().normalize_or_zero() * outwards).extend(speed * player.blast_lift * lift)
    }
}

impl Tick<'_> {
    /// `seen` is where whoever caused it sees the others.
    pub(crate) fn explode(&mut self, blast: &Blast, seen: Seen, enemies: &mut Pool<Enemy>) {
        let (by, config) = (blast.by, &self.content.config);
        for slot in 0..enemies.slots() {
            if let Some(handle) = enemies.handle_at(slot)
                && let harm = self.harm(by, Actor::Enemy(handle), blast.friendly_fire)
                && harm > 0.0
                && let Some(enemy) = enemies.get(handle)
                && let Some(feet) = self.seen_at(seen, Actor::Enemy(handle), enemy.motion.feet())
                && let Some(blow) =
                    blast.blow_on(self.terrain(), feet, config.enemies[enemy.kind].radius)
            {
                let blow = Blow { damage: blow.damage * harm, ..blow };
                self.cause(Consequence::Hurt(Actor::Enemy(handle), blow), enemies);
            }
        }
        for id in PlayerId::all() {
            let is_own = by == Actor::Player(id);
            if ((is_own && !blast.spares_its_cause)
                || self.match_state.are_foes(by, Actor::Player(id)))
                && let Some(present) = self.player(id).map(|player| player.motion.feet())
                && let Some(feet) =
                    self.seen_at(seen.filter(|_| !is_own), Actor::Player(id), present)
                && let Some(mut blow) = blast.blow_on(self.terrain(), feet, config.player.radius)
            {
                blow.damage *= if is_own { OWN_BLAST } else { 1.0 };
                self.cause(Consequence::Hurt(Actor::Player(id), blow), enemies);
                let push = blast.push_on(feet, blow.damage, &config.player);
                self.push(id, push);
                if is_own {
                    self.recoil += push;
                }
            }
        }
        self.blast_things(blast, enemies);
    }
}
