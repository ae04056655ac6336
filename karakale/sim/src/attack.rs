//! A player's shots, blows and throws.

use arrayvec::ArrayVec;
use karakale_content::limits::MAX_PIERCE;
use karakale_content::{Attack, Id, Teleport};
use tilecast_core::{Pool, Random, Vec3};

use crate::arsenal::WeaponAction;
use crate::blow::{Blow, damage_at};
use crate::noise::Noise;
use crate::player_view::Seen;
use crate::targets::Target;
use crate::tick::{Consequence, Tick};
use crate::{
    Actor, Aim, Enemy, EventKind, Obstacle, Player, PlayerCommand, PlayerId, Projectile,
    TICKS_PER_SECOND,
};

/// A fan of pellets is this much as tall as it is wide.
const FAN_HEIGHT: f32 = 0.3;
/// How often a player with nothing to fight with finds a magazine, so that a level can always be won.
const SCROUNGE_TICKS: u32 = 5 * TICKS_PER_SECOND;

/// What one command has begun: a shot of the weapon in hand, and a kick or throw.
pub type Attacks = ArrayVec<Id<Attack>, 2>;

/// Each pellet has its own slice of the fan, so that no shot is all gaps, and strays within it.
fn scatter(aim: Aim, attack: &Attack, pellet: u32, random: &mut Random) -> Aim {
    let across = (pellet as f32 + random.unit()) / attack.pellets as f32 - 0.5;
    let (sin, cos) = libm::sincosf(across * attack.spread);
    let slope = aim.slope + (random.unit() - 0.5) * attack.spread * FAN_HEIGHT;
    Aim { direction: aim.direction * cos + aim.direction.perp() * sin, slope, ..aim }
}

impl Player {
    fn aim(&self) -> Aim {
        let slope = PlayerCommand::slope_from_pitch(self.pitch);
        Aim::new(self.motion.eye(), self.motion.facing.direction(), slope)
    }

    /// A recoil works along the aim. A lunge is level and needs the ground, or it would be a way
    /// to fly.
    fn take_recoil(&mut self, speed: f32) {
        let aim = self.aim();
        if speed > 0.0 {
            self.push(aim.direction.extend(aim.slope).normalize() * -speed);
        } else if speed < 0.0 && !self.motion.airborne {
            self.push(Vec3::from((aim.direction * -speed, 0.0)));
        }
    }
}

impl Tick<'_> {
    /// Runs a player's weapons and power-ups for one command. Returns the attacks to [fire](Self::fire).
    pub(crate) fn work_weapons(&mut self, id: PlayerId, command: PlayerCommand) -> Attacks {
        let (config, mut attacks) = (&self.content.config, Attacks::new());
        let Some(player) = &mut self.players[id.index()] else { return attacks };
        let position = player.motion.position;
        if player.power_ups.advance() {
            self.events.push(position, EventKind::PowerUpEnded { player: id });
        }
        let has_foes = self.match_state.is_versus() || !self.progress.kills.is_complete();
        if self.progress.ticks.is_multiple_of(SCROUNGE_TICKS) && has_foes {
            player.arsenal.scrounge(config);
        }
        if self.match_state.has_endless_ammunition() {
            player.arsenal.fill_reserves(config);
        }
        let (arsenal, rate) = (&mut player.arsenal, player.power_ups.factors(config).fire_rate);
        let actions =
            [arsenal.step(command, rate, config), arsenal.step_quick(command, rate, config)];
        for action in actions.into_iter().flatten() {
            let weapon = player.arsenal.current;
            let kind = match action {
                WeaponAction::Fire(attack) => {
                    self.match_state.seats[id.index()].shield = 0;
                    player.shots_fired = player.shots_fired.wrapping_add(1);
                    player.take_recoil(config.attacks[attack].recoil);
                    attacks.push(attack);
                    EventKind::PlayerFired { player: id, attack }
                }
                WeaponAction::DryFire => EventKind::DryFire { player: id },
                WeaponAction::Reload => EventKind::Reload { player: id, weapon },
                WeaponAction::Raise => EventKind::Raise { player: id, weapon },
            };
            self.events.push(position, kind);
        }
        attacks
    }

    /// Fires with the doors as the shooter sees them. A player sees a door that they opened
    /// themselves as it is.
    pub(crate) fn fire(
        &mut self,
        id: PlayerId,
        attack: Id<Attack>,
        lag: Option<u16>,
        seen: Seen,
        enemies: &mut Pool<Enemy>,
    ) {
        let Some(&player) = self.player(id) else { return };
        let Some(targets) = seen else { return self.attack(&player, attack, lag, None, enemies) };
        self.scratch.door_travels.clear();
        for (index, door) in self.doors.iter_mut().enumerate() {
            self.scratch.door_travels.push((door.travel, door.previous_travel));
            if let Some(travel) = targets.door_travel(index).filter(|_| door.opener != Some(id)) {
                (door.travel, door.previous_travel) = (travel, travel);
            }
        }
        self.attack(&player, attack, lag, seen, enemies);
        for (door, travels) in self.doors.iter_mut().zip(&self.scratch.door_travels) {
            (door.travel, door.previous_travel) = *travels;
        }
    }

    pub(crate) fn attack(
        &mut self,
        player: &Player,
        id: Id<Attack>,
        lag: Option<u16>,
        seen: Seen,
        enemies: &mut Pool<Enemy>,
    ) {
        let (config, aim) = (&self.content.config, player.aim());
        let (attack, power) = (&config.attacks[id], player.power_ups.factors(config).damage_dealt);
        self.make_noise(Noise {
            position: aim.start(),
            range: attack.noise_range,
            by_player: true,
        });
        if attack.teleport == Some(Teleport::Return) {
            return self.return_to_post(player, id, seen, enemies);
        }
        let mut random = Random::new(player.shots_fired.into());
        for pellet in 0..attack.pellets {
            let aim = scatter(aim, attack, pellet, &mut random);
            match attack.projectile {
                Some(kind) => {
                    let by = Actor::Player(player.id);
                    let projectile =
                        Projectile::new(kind, by, &aim, attack.damage, attack.range, power);
                    self.launch(Projectile { lag, ..projectile });
                }
                None => self.hitscan(player, id, &aim, seen, enemies),
            }
        }
    }

    fn hitscan(
        &mut self,
        player: &Player,
        id: Id<Attack>,
        aim: &Aim,
        seen: Seen,
        enemies: &mut Pool<Enemy>,
    ) {
        let (config, by) = (&self.content.config, Actor::Player(player.id));
        let (attack, power) = (&config.attacks[id], player.power_ups.factors(config).damage_dealt);
        let end = self.terrain().shoot(aim, attack.range);
        // A tall figure may stand out against the sky.
        let reach = match end.obstacle {
            Some(Obstacle::Sky) => {
                let level = self.terrain().shoot(&Aim { slope: 0.0, ..*aim }, attack.range);
                level.distance.max(end.distance)
            }
            _ => end.distance,
        };
        let mut pierced = ArrayVec::<Actor, { MAX_PIERCE as usize + 1 }>::new();
        while pierced.len() <= attack.pierce as usize {
            let targets = self.targets(by, attack, aim, reach, seen, enemies);
            let nearest = targets
                .filter(|target| !pierced.contains(&target.victim))
                .min_by(|a, b| a.hit.distance.total_cmp(&b.hit.distance));
            let Some(Target { victim, zones, hit }) = nearest else {
                let end = self.attack_things(by, (attack, power), aim, end, enemies);
                return self.report_impact(by, aim, end);
            };
            pierced.push(victim);
            let damage = damage_at(attack.damage, attack.falloff, attack.range, hit.distance);
            let blow = Blow {
                is_blast: false,
                by,
                attack: Some(id),
                from: aim.origin,
                point: aim.point_at(hit.distance),
                height: hit.height,
                zone: hit.zone,
                damage: damage * hit.zone.multiplier(zones) * power,
                shove: attack.shove / attack.pellets as f32,
            };
            match attack.teleport {
                Some(_) => self.swap_places(player, victim, blow, seen, enemies),
                None => self.cause(Consequence::Hurt(victim, blow), enemies),
            }
        }
    }
}
