//! What each of the simulation's events looks like.

use karakale_content::{Content, Drive, Light, MoverCell, ProjectileType, SIDES, centre_of};
use karakale_sim::{
    Actor, Aim, EYE_HEIGHT, Event, EventKind, Motion, Move, Obstacle, RayHit, World,
};
use tilecast_core::{Vec2, Vec3};

use super::debris::is_open;
use super::{Backing, Effects, plain};
use crate::floors::is_liquid;

const MUZZLE_SECONDS: f32 = 0.09;
const BLAST_SECONDS: f32 = 0.35;
const SWAP_LIGHT: Light = Light { color: [1.3, 0.5, 2.0], radius: 3.5 };
const TELEPORT_LIGHT: Light = Light { color: [0.7, 1.2, 2.0], radius: 4.0 };
const HEALING_LIGHT: Light = Light { color: [0.3, 1.4, 0.6], radius: 4.0 };
const HEALING_SECONDS: f32 = 1.0;
const CHEST_BELOW_EYE: f32 = 0.1;
/// From the middle of a body to its shield.
const SHIELD_REACH: f32 = 0.3;
/// Cells of one cracked wall that throw debris.
const MOST_CRUMBLING: usize = 6;
/// A puff stands this far off what was hit.
const STAND_OFF: f32 = 0.06;
/// A blast scorches a floor that is no further below it than this.
const SCORCH_DEPTH: f32 = 0.6;
/// A hit of this much damage always leaves a stain, and a lighter one does so less often.
const SURE_STAIN_DAMAGE: f32 = 60.0;
/// Blood lands on a wall that is this near behind the wound.
const SPATTER_REACH: f32 = 1.5;

fn motion_of(world: &World, actor: Actor) -> Option<&Motion> {
    match actor {
        Actor::Player(id) => world.player(id).map(|player| &player.motion),
        Actor::Enemy(handle) => world.scene().enemies().get(handle).map(|enemy| &enemy.motion),
    }
}

fn off_wall(place: Vec3, hit: &RayHit) -> Vec3 {
    place + hit.normal.as_vec2().extend(0.0) * STAND_OFF
}

impl Effects {
    pub(super) fn follow(&mut self, world: &World, Event { position, kind }: Event) {
        let config = &world.content().config;
        let enemy_of = |handle| world.scene().enemies().get(handle);
        let bleeds = |actor| match actor {
            Actor::Enemy(enemy) => {
                enemy_of(enemy).is_some_and(|it| it.form(world.content()).bleeds)
            }
            Actor::Player(_) => true,
        };
        let eye_of = |actor| {
            position.extend(motion_of(world, actor).map_or(0.0, |it| it.height) + EYE_HEIGHT)
        };
        match kind {
            EventKind::PlayerFired { player, attack } => {
                let eye = eye_of(Actor::Player(player));
                self.glare(config.attacks[attack].flash, eye, MUZZLE_SECONDS);
            }
            EventKind::EnemyFired { enemy } => {
                let flash = enemy_of(enemy).and_then(|it| it.weapon(world.content()).flash);
                self.glare(flash, eye_of(Actor::Enemy(enemy)), MUZZLE_SECONDS);
            }
            EventKind::WallImpact { height, hit, .. } => {
                self.mark(
                    self.stock.bullet_hole,
                    1.0,
                    position.extend(height),
                    Backing::wall(&hit),
                );
                self.small_puff(self.stock.dust, off_wall(position.extend(height), &hit));
            }
            EventKind::FlatImpact { height, on_floor: true, .. } => {
                self.shoot_floor(world, position.extend(height));
            }
            EventKind::FlatImpact { height, .. } => {
                self.small_puff(self.stock.dust, position.extend(height - STAND_OFF));
            }
            EventKind::PropImpact { height, .. } | EventKind::GrateImpact { height, .. } => {
                self.small_puff(self.stock.sparks, position.extend(height));
            }
            EventKind::BodyHit { by, victim, height, damage, .. } => {
                let bleeds = bleeds(victim);
                let sprite = if bleeds { self.stock.blood } else { self.stock.sparks };
                self.small_puff(sprite, position.extend(height));
                if bleeds && self.random.between(0.0, SURE_STAIN_DAMAGE) < damage {
                    let from = motion_of(world, by).map_or(position, |it| it.position);
                    self.spatter(world, position.extend(height), position - from);
                }
            }
            EventKind::ProjectileBurst { kind, height, wall, .. } => {
                self.burst(world, &config.projectiles[kind], position.extend(height), wall);
            }
            EventKind::Moved { player, act: Move::Splashed } => {
                let floor = world.scene().terrain().gap_at(eye_of(Actor::Player(player))).floor;
                let look = self.varied(self.stock.splash, 1.5);
                self.puff(look, position.extend(floor));
            }
            EventKind::Moved { player, act: Move::Teleported } => {
                self.teleport(world, eye_of(Actor::Player(player)));
            }
            EventKind::Swapped { height, .. } => {
                let middle = position.extend(height + EYE_HEIGHT);
                self.puff(plain(self.stock.relief), middle);
                self.glare(Some(SWAP_LIGHT), middle, BLAST_SECONDS);
            }
            EventKind::PropBroken { prop } => self.break_prop(world, usize::from(prop)),
            EventKind::MoverStarted { mover } => {
                let plan = &world.level().movers[usize::from(mover)];
                if matches!(plan.drive, Drive::Blast(_)) {
                    plan.cells
                        .iter()
                        .take(MOST_CRUMBLING)
                        .for_each(|cell| self.crumble(world, cell));
                }
            }
            EventKind::EnemyArrived { enemy } => self.teleport(world, eye_of(Actor::Enemy(enemy))),
            EventKind::PlayerSpawned { player } => {
                self.teleport(world, eye_of(Actor::Player(player)))
            }
            EventKind::EnemyTorn { enemy } => {
                let middle = eye_of(Actor::Enemy(enemy)) - Vec3::Z * CHEST_BELOW_EYE;
                self.tear(world, middle, bleeds(Actor::Enemy(enemy)));
            }
            EventKind::EnemyBlocked { enemy } => {
                let facing = enemy_of(enemy).map_or(Vec2::ZERO, |it| it.motion.facing.direction());
                let shield = (facing * SHIELD_REACH).extend(-CHEST_BELOW_EYE);
                self.small_puff(self.stock.sparks, eye_of(Actor::Enemy(enemy)) + shield);
            }
            EventKind::EnemyHealing { enemy } => {
                self.glare(Some(HEALING_LIGHT), eye_of(Actor::Enemy(enemy)), HEALING_SECONDS);
            }
            EventKind::EnemyHealed { enemy } => {
                let middle = eye_of(Actor::Enemy(enemy)) - Vec3::Z * CHEST_BELOW_EYE;
                self.glare(Some(HEALING_LIGHT), middle, HEALING_SECONDS);
                self.puff(plain(self.stock.healing), middle);
            }
            EventKind::EnemyCrashed { enemy } => {
                let low = eye_of(Actor::Enemy(enemy)) - Vec3::Z * (EYE_HEIGHT - 0.15);
                let dust = self.varied(self.stock.dust, 3.0);
                self.puff(dust, low);
                self.scatter(self.stock.shard, 4, low, 2.0);
            }
            _ => {}
        }
    }

    fn break_prop(&mut self, world: &World, prop: usize) {
        let Content { config, art, .. } = world.content();
        let kind = &config.props[world.level().dynamic_props[prop].kind];
        let Some(breakable) = &kind.breakable else { return };
        let stands = art.sprites[kind.look.sprite].stands * kind.look.scale;
        let middle = world.scene().machinery().props[prop].motion.feet() + Vec3::Z * stands / 2.0;
        if let Some(blast) = breakable.blast {
            self.burst(world, &config.projectiles[blast], middle, None);
            self.scatter(breakable.debris, 10, middle, 4.0);
        } else {
            let dust = self.varied(self.stock.dust, 3.0);
            self.puff(dust, middle);
            self.scatter(breakable.debris, 8, middle, 1.8);
        }
    }

    /// Dust and stones leave each open side of a cracked wall.
    fn crumble(&mut self, world: &World, &MoverCell { cell, stops }: &MoverCell) {
        let height = stops[0].ground.midpoint(stops[1].ground);
        for side in SIDES {
            let place = (centre_of(cell) + side.as_vec2() * (0.5 + STAND_OFF)).extend(height);
            if is_open(world.scene().terrain(), place) {
                let dust = self.varied(self.stock.dust, 6.0);
                self.puff(dust, place);
                self.scatter(self.stock.shard, 10, place, 2.2);
            }
        }
    }

    fn tear(&mut self, world: &World, middle: Vec3, bleeds: bool) {
        if bleeds {
            self.puff(plain(self.stock.gore), middle);
            self.stain_floor(world, middle, 1.6);
        }
        self.scatter(if bleeds { self.stock.gib } else { self.stock.scrap }, 10, middle, 3.0);
    }

    fn shoot_floor(&mut self, world: &World, place: Vec3) {
        if is_liquid(world, place) {
            self.small_puff(self.stock.splash, place);
        } else {
            let on = Backing::Floor(self.any_angle());
            self.mark(self.stock.bullet_hole, 1.0, place, on);
            self.small_puff(self.stock.dust, place + Vec3::Z * STAND_OFF);
        }
    }

    /// Stains the wall behind a wound, or else the floor.
    fn spatter(&mut self, world: &World, wound: Vec3, away: Vec2) {
        let away = away.normalize_or(Vec2::X) + self.any_angle().direction() * 0.25;
        let aim = Aim::new(wound, away.normalize(), self.random.between(-0.5, 0.1));
        let end = world.scene().terrain().shoot(&aim, SPATTER_REACH);
        let at = |distance: f32| aim.point_at(distance).extend(aim.height_at(distance));
        match end.obstacle {
            Some(Obstacle::Wall(hit)) => self.stain(0.6, at(end.distance), Backing::wall(&hit)),
            _ => {
                let distance = end.distance * self.random.between(0.1, 0.7);
                self.stain_floor(world, at(distance), 0.6);
            }
        }
    }

    fn burst(&mut self, world: &World, kind: &ProjectileType, place: Vec3, wall: Option<RayHit>) {
        let (is_blast, clear) =
            (kind.splash_radius > 0.0, wall.map_or(place, |it| off_wall(place, &it)));
        self.puff(Some(kind.burst), clear);
        let light = kind.light.map(|Light { color, radius }| Light {
            color: color.map(|channel| channel * if is_blast { 2.5 } else { 1.0 }),
            radius: radius + 2.0 * kind.splash_radius,
        });
        let gap = world.scene().terrain().gap_at(clear);
        let lamp = clear.with_z(clear.z.min(gap.ceiling - 0.2).max(gap.floor + 0.2));
        self.glare(light, lamp, if is_blast { BLAST_SECONDS } else { MUZZLE_SECONDS });

        let mark = if is_blast { self.stock.scorch } else { self.stock.bullet_hole };
        if let Some(hit) = wall {
            self.mark(mark, 1.0, place, Backing::wall(&hit));
        }
        let floor = clear.with_z(gap.floor);
        if is_blast && clear.z - gap.floor < SCORCH_DEPTH {
            if is_liquid(world, floor) {
                let look = self.varied(self.stock.splash, 3.0);
                self.puff(look, floor);
            } else {
                let on = Backing::Floor(self.any_angle());
                self.mark(mark, 1.5, floor, on);
            }
        }
    }

    /// Round a body on the floor that is nearest under `near`.
    fn teleport(&mut self, world: &World, near: Vec3) {
        let middle = near.with_z(world.scene().terrain().gap_at(near).floor + EYE_HEIGHT);
        self.puff(plain(self.stock.teleport), middle);
        self.glare(Some(TELEPORT_LIGHT), middle, BLAST_SECONDS);
    }
}
