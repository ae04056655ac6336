//! Shots and blows, and the damage that they do.

use karakale_content::{HEIGHT_UNIT, Id, WeaponType};
use tilecast_core::{Handle, Pool, Random};

use crate::blow::{Blow, damage_at};
use crate::noise::Noise;
use crate::player_view::Seen;
use crate::targets::Target;
use crate::tick::{Consequence, Tick};
use crate::time::ticks;
use crate::{
    Actor, AiState, Aim, DYING_SECONDS, Enemy, EventKind, Obstacle, Player, PlayerCommand,
    PlayerId, Projectile, ShotEnd, Tile, cell_of,
};

const PAIN_SECONDS: f32 = 0.2;
/// A fan of pellets is this much as tall as it is wide.
const FAN_HEIGHT: f32 = 0.3;

/// Each pellet has its own slice of the fan, so that no shot is all gaps, and strays within it.
fn scatter(aim: Aim, weapon: &WeaponType, pellet: u32, random: &mut Random) -> Aim {
    let across = (pellet as f32 + random.unit()) / weapon.pellets as f32 - 0.5;
    let (sin, cos) = libm::sincosf(across * weapon.spread);
    let slope = aim.slope + (random.unit() - 0.5) * weapon.spread * FAN_HEIGHT;
    Aim { direction: aim.direction * cos + aim.direction.perp() * sin, slope, ..aim }
}

impl Tick<'_> {
    /// Fires with the doors as the shooter sees them. A player sees a door that they opened
    /// themselves as it is.
    pub(crate) fn fire(
        &mut self,
        id: PlayerId,
        lag: Option<u16>,
        seen: Seen,
        enemies: &mut Pool<Enemy>,
    ) {
        let Some(&player) = self.player(id) else { return };
        let Some(targets) = seen else { return self.fire_weapon(&player, lag, None, enemies) };
        self.scratch.door_travels.clear();
        for (index, door) in self.doors.iter_mut().enumerate() {
            self.scratch.door_travels.push((door.travel, door.previous_travel));
            if let Some(travel) = targets.door_travel(index).filter(|_| door.opener != Some(id)) {
                (door.travel, door.previous_travel) = (travel, travel);
            }
        }
        self.fire_weapon(&player, lag, seen, enemies);
        for (door, travels) in self.doors.iter_mut().zip(&self.scratch.door_travels) {
            (door.travel, door.previous_travel) = *travels;
        }
    }

    pub(crate) fn fire_weapon(
        &mut self,
        player: &Player,
        lag: Option<u16>,
        seen: Seen,
        enemies: &mut Pool<Enemy>,
    ) {
        let weapon = &self.content.config.weapons[player.arsenal.current];
        let (by, eye) = (Actor::Player(player.id), player.motion.eye());
        self.make_noise(Noise { position: eye, range: weapon.noise_range, by_player: true });
        let slope = PlayerCommand::slope_from_pitch(player.pitch);
        let aim = Aim::new(eye, player.motion.facing.direction(), slope);
        let mut random = Random::new(player.shots_fired.into());
        for pellet in 0..weapon.pellets {
            let aim = scatter(aim, weapon, pellet, &mut random);
            match weapon.projectile {
                Some(kind) => {
                    let projectile =
                        Projectile::new(kind, by, &aim, weapon.damage, weapon.range, 1.0);
                    self.launch(Projectile { lag, ..projectile });
                }
                None => self.hitscan(by, player.arsenal.current, &aim, seen, enemies),
            }
        }
    }

    fn hitscan(
        &mut self,
        by: Actor,
        id: Id<WeaponType>,
        aim: &Aim,
        seen: Seen,
        enemies: &mut Pool<Enemy>,
    ) {
        let weapon = &self.content.config.weapons[id];
        let end = self.terrain().shoot(aim, weapon.range);
        // A tall figure may stand out against the sky.
        let reach = match end.obstacle {
            Some(Obstacle::Sky) => {
                let level = self.terrain().shoot(&Aim { slope: 0.0, ..*aim }, weapon.range);
                level.distance.max(end.distance)
            }
            _ => end.distance,
        };
        let Some(Target { victim, zones, hit }) =
            self.first_target(by, weapon, aim, reach, seen, enemies)
        else {
            return self.report_impact(by, aim, end);
        };
        let damage = damage_at(weapon.damage, weapon.falloff, weapon.range, hit.distance);
        let blow = Blow {
            by,
            weapon: Some(id),
            from: aim.origin,
            point: aim.point_at(hit.distance),
            height: hit.height,
            zone: hit.zone,
            damage: damage * hit.zone.multiplier(zones),
        };
        self.cause(Consequence::Hurt(victim, blow), enemies);
    }

    pub(crate) fn report_impact(&mut self, by: Actor, aim: &Aim, end: ShotEnd) {
        let height = aim.height_at(end.distance);
        let kind = match end.obstacle {
            Some(Obstacle::Wall(hit)) => EventKind::WallImpact { by, height, hit },
            Some(flat @ (Obstacle::Floor | Obstacle::Ceiling)) => {
                // Floors are at whole units, which the sum above may just miss.
                let height = libm::roundf(height / HEIGHT_UNIT).abs() * HEIGHT_UNIT;
                EventKind::FlatImpact { by, height, on_floor: flat == Obstacle::Floor }
            }
            Some(Obstacle::Grate(_)) => EventKind::GrateImpact { by, height },
            Some(Obstacle::Prop(prop)) => EventKind::PropImpact { by, height, prop },
            Some(Obstacle::Sky) | None => return,
        };
        self.events.push(aim.point_at(end.distance), kind);
    }

    pub(crate) fn hurt(&mut self, victim: Actor, blow: Blow, enemies: &mut Pool<Enemy>) {
        match victim {
            Actor::Player(player) => self.hurt_player(player, blow),
            Actor::Enemy(handle) => {
                if let Some(enemy) = enemies.get_mut(handle).filter(|enemy| enemy.can_be_hurt()) {
                    self.hurt_enemy(handle, enemy, blow);
                    self.signal_wound(handle, enemies);
                }
            }
        }
    }

    pub(crate) fn hurt_player(&mut self, id: PlayerId, blow: Blow) {
        let in_play =
            self.progress.completed_at.is_none() && self.match_state.seats[id.index()].shield == 0;
        let seat = self.players[id.index()].as_mut();
        let Some(player) = seat.filter(|player| player.is_alive() && in_play) else { return };
        player.wound(blow.damage);
        let (position, killed) = (player.motion.position, !player.is_alive());
        self.events.push(blow.point, blow.event(Actor::Player(id), killed));
        let hurt = EventKind::PlayerHurt { player: id, amount: blow.damage, from: blow.from };
        self.events.push(position, hurt);
        if killed {
            self.bodies.remove(Actor::Player(id));
            let Blow { by, weapon, .. } = blow;
            self.events.push(position, EventKind::PlayerDied { player: id, by, weapon });
        }
    }

    fn hurt_enemy(&mut self, handle: Handle<Enemy>, enemy: &mut Enemy, blow: Blow) {
        if self.content.config.enemies[enemy.kind].is_boss() {
            self.wound_boss(handle, enemy, blow.damage);
        } else {
            enemy.health = (enemy.health - blow.damage).max(0.0);
        }
        let (kind, position) = (enemy.form(self.content), enemy.motion.position);
        let killed = enemy.health <= 0.0;
        self.events.push(blow.point, blow.event(Actor::Enemy(handle), killed));
        let cry =
            Noise { position: enemy.motion.eye(), range: kind.ai.cry_range, by_player: false };
        if killed {
            self.make_noise(cry);
            return self.kill(handle, enemy, blow.by);
        }
        let attacker = match blow.by {
            Actor::Player(id) => self.player(id).map(|player| player.motion.feet()),
            Actor::Enemy(_) => None,
        };
        self.alarm(handle, enemy, attacker.unwrap_or(blow.from.extend(enemy.motion.height)));
        // One that is running away keeps running.
        if enemy.numbness == 0 && !matches!(enemy.state, AiState::Retreat | AiState::Rage) {
            enemy.numbness = ticks(kind.ai.pain_cooldown_seconds);
            enemy.enter(AiState::Pain, PAIN_SECONDS);
            self.make_noise(cry);
            self.events.push(position, EventKind::EnemyPain { enemy: handle });
        }
    }

    fn kill(&mut self, handle: Handle<Enemy>, enemy: &mut Enemy, by: Actor) {
        let (kind, position) = (&self.content.config.enemies[enemy.kind], enemy.motion.position);
        enemy.enter(AiState::Death, DYING_SECONDS);
        enemy.sees = None;
        self.traffic.abandon(&mut enemy.route);
        self.bodies.remove(Actor::Enemy(handle));
        if let Tile::Door(door) = self.grid.tile(cell_of(position))
            && enemy.motion.height < self.terrain().heights(cell_of(position)).opening_head()
        {
            self.doors[usize::from(door)].wedged = true;
        }
        self.events.push(position, EventKind::EnemyDied { enemy: handle, by });
        self.drop_loot(handle, kind, enemy.motion.feet());
        self.count_kill(position, enemy.target);
    }
}
