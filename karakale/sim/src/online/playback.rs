//! From incidents back to events, in a client's world.

use karakale_content::{Id, WeaponType};
use tilecast_core::{Handle, Vec2};

use super::frame::STEPS_PER_CELL;
use super::incident::HIT_HEIGHT_STEPS;
use super::{EnemyAct, Incident, Online, Party, Spot};
use crate::space::SIDES;
use crate::{Actor, Enemy, Event, EventKind, PlayerId, RayHit, World, centre_of};

/// A wall that a shot met is looked for this far on either side of the spot.
const WALL_SEARCH: f32 = 0.1;

impl World {
    /// Adds an incident to this tick's events, unless it names something that is not in this world.
    pub fn play(&mut self, incident: Incident) {
        let Some(Event { position, kind }) = self.event_of(incident) else { return };
        self.events.push(position, kind);
        match kind {
            EventKind::PlayerFired { player, weapon } => self.trace_shot(player, weapon),
            EventKind::BodyHit { by, victim: Actor::Player(player), damage: amount, .. } => {
                let from = self.position_of(by).unwrap_or(position);
                self.events.push(position, EventKind::PlayerHurt { player, amount, from });
                self.players[player.index()].iter_mut().for_each(|victim| victim.start_flinch());
            }
            _ => {}
        }
    }

    /// Finds the walls that somebody else's bullets meet.
    fn trace_shot(&mut self, id: PlayerId, weapon: Id<WeaponType>) {
        let Some(shooter) = &mut self.players[id.index()] else { return };
        shooter.shots_fired = shooter.shots_fired.wrapping_add(1);
        let mut shooter = *shooter;
        shooter.arsenal.current = weapon;
        if self.content.config.weapons[weapon].projectile.is_none() {
            let online = Online { predicts: true, ..Online::default() };
            self.with_tick(online, |tick, enemies| tick.fire_weapon(&shooter, enemies));
        }
    }

    pub(super) fn actor_of(&self, party: Party) -> Option<Actor> {
        match party {
            Party::Player(id) => Some(Actor::Player(id)),
            Party::Enemy(index) => self.enemy_at(index).map(Actor::Enemy),
        }
    }

    fn enemy_at(&self, index: u16) -> Option<Handle<Enemy>> {
        self.scene.enemies().handle_at(index.into())
    }

    fn position_of(&self, actor: Actor) -> Option<Vec2> {
        match actor {
            Actor::Player(id) => Some(self.player(id)?.motion.position),
            Actor::Enemy(handle) => Some(self.scene.enemies().get(handle)?.motion.position),
        }
    }

    /// The point, its height and the wall there.
    fn locate(&self, spot: Spot) -> Option<(Vec2, f32, Option<RayHit>)> {
        let point = spot.place.is_on(self.level()).then(|| spot.place.point())?;
        let normal = spot.wall.and_then(|side| SIDES.get(usize::from(side)));
        let wall = normal.map(|normal| normal.as_vec2()).and_then(|normal| {
            let terrain = self.scene.terrain();
            terrain.cast_within(point + normal * WALL_SEARCH, -normal, 2.0 * WALL_SEARCH)
        });
        Some((point, f32::from(spot.height) / STEPS_PER_CELL, wall))
    }

    fn event_of(&self, incident: Incident) -> Option<Event> {
        let (config, level) = (&self.content.config, self.level());
        let gun = |id: Id<WeaponType>| (id.index() < config.weapons.len()).then_some(id);
        let at = |actor, kind| Some(Event { position: self.position_of(actor)?, kind });
        let by_player = |id, kind| at(Actor::Player(id), kind);
        let anywhere = |kind| Some(Event { position: level.start.position, kind });
        match incident {
            Incident::Fired { player, weapon } => {
                by_player(player, EventKind::PlayerFired { player, weapon: gun(weapon)? })
            }
            Incident::DryFire { player } => by_player(player, EventKind::DryFire { player }),
            Incident::Reload { player, weapon } => {
                by_player(player, EventKind::Reload { player, weapon: gun(weapon)? })
            }
            Incident::Raise { player, weapon } => {
                by_player(player, EventKind::Raise { player, weapon: gun(weapon)? })
            }
            Incident::Hit { by, victim, zone, height, damage, killed } => {
                let (by, victim) = (self.actor_of(by)?, self.actor_of(victim)?);
                let (height, damage) = (f32::from(height) / HIT_HEIGHT_STEPS, damage.into());
                at(victim, EventKind::BodyHit { by, victim, height, zone, damage, killed })
            }
            Incident::Burst { by, kind, spot } => {
                let (by, (position, height, wall)) = (self.actor_of(by)?, self.locate(spot)?);
                let event = EventKind::ProjectileBurst { by, kind, height, wall };
                (kind.index() < config.projectiles.len()).then_some(Event { position, kind: event })
            }
            Incident::Miss { enemy, spot } => {
                let (by, (position, height, wall)) =
                    (Actor::Enemy(self.enemy_at(enemy)?), self.locate(spot)?);
                let kind = match spot.wall {
                    Some(_) => EventKind::WallImpact { by, height, hit: wall? },
                    None => EventKind::FlatImpact { by, height },
                };
                Some(Event { position, kind })
            }
            Incident::Died { player, by, weapon } => {
                let (by, weapon) = (self.actor_of(by)?, weapon.and_then(gun));
                by_player(player, EventKind::PlayerDied { player, by, weapon })
            }
            Incident::Spawned { player } => by_player(player, EventKind::PlayerSpawned { player }),
            Incident::PickedUp { player, kind } => {
                let event = by_player(player, EventKind::PickedUp { player, kind });
                event.filter(|_| kind.index() < config.pickups.len())
            }
            Incident::ItemReturned { kind, place } => {
                let event =
                    Event { position: place.point(), kind: EventKind::ItemReturned { kind } };
                (kind.index() < config.pickups.len() && place.is_on(level)).then_some(event)
            }
            Incident::SecretPushed { player, secret } => {
                let position = centre_of(level.secrets.get(usize::from(secret))?.cell);
                Some(Event { position, kind: EventKind::SecretPushed { player, secret } })
            }
            Incident::Enemy { enemy, act } => {
                let enemy = self.enemy_at(enemy)?;
                let kind = match act {
                    EnemyAct::Alert => EventKind::EnemyAlert { enemy },
                    EnemyAct::WindUp => EventKind::EnemyWindUp { enemy },
                    EnemyAct::Fired => EventKind::EnemyFired { enemy },
                    EnemyAct::Pain => EventKind::EnemyPain { enemy },
                };
                at(Actor::Enemy(enemy), kind)
            }
            Incident::EnemyDied { enemy, by } => {
                let (enemy, by) = (self.enemy_at(enemy)?, self.actor_of(by)?);
                at(Actor::Enemy(enemy), EventKind::EnemyDied { enemy, by })
            }
            Incident::ObjectiveMet { objective } => {
                level.objectives.get(usize::from(objective))?;
                anywhere(EventKind::ObjectiveMet { objective })
            }
            Incident::ExitRefused { player } => {
                by_player(player, EventKind::ExitRefused { player })
            }
            Incident::LevelComplete => anywhere(EventKind::LevelComplete),
        }
    }
}
