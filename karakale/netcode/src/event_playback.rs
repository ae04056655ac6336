//! From the network's events back to the simulation's, in a client's world.

use karakale_content::{Attack, Id, WeaponType};
use karakale_sim::{
    Actor, Aim, Enemy, Event, EventKind, Obstacle, Player, PlayerId, RayHit, World, centre_of,
};
use tilecast_core::{Handle, Vec2};

use crate::event::{HIT_HEIGHT_STEPS, SIDES};
use crate::snapshot::STEPS_PER_CELL;
use crate::{EnemyAct, EntityRef, NetEvent, Spot};

/// A wall that a shot met is looked for this far on either side of the spot.
const WALL_SEARCH: f32 = 0.1;

impl NetEvent {
    /// Adds it to the events of the world's tick, unless it names something that is not in that world.
    pub fn play(self, world: &mut World) {
        let Some(Event { position, kind }) = Lookup(world).event_of(self) else { return };
        world.events_mut().push(position, kind);
        match kind {
            EventKind::PlayerFired { player, attack } => trace_shot(world, player, attack),
            EventKind::BodyHit { by, victim: Actor::Player(player), damage: amount, .. } => {
                let from = Lookup(world).position_of(by).unwrap_or(position);
                world.events_mut().push(position, EventKind::PlayerHurt { player, amount, from });
                world
                    .edit(|state| state.players[player.index()].as_mut().map(Player::start_flinch));
            }
            _ => {}
        }
    }
}

/// Finds the walls that somebody else's bullets meet.
fn trace_shot(world: &mut World, id: PlayerId, attack: Id<Attack>) {
    world.edit(|state| {
        if let Some(shooter) = &mut state.players[id.index()] {
            shooter.shots_fired = shooter.shots_fired.wrapping_add(1);
        }
    });
    let Attack { projectile, teleport, .. } = world.content().config.attacks[attack];
    if projectile.is_none() && teleport.is_none() {
        world.rehearse(|mut rehearsal| rehearsal.trace_shot(id, attack));
    }
}

/// Finds what an event names in a world.
struct Lookup<'a>(&'a World);

impl Lookup<'_> {
    fn actor_of(&self, entity: EntityRef) -> Option<Actor> {
        entity.actor(self.0.scene().enemies())
    }

    fn enemy_at(&self, index: u16) -> Option<Handle<Enemy>> {
        self.0.scene().enemies().handle_at(index.into())
    }

    fn position_of(&self, actor: Actor) -> Option<Vec2> {
        match actor {
            Actor::Player(id) => Some(self.0.player(id)?.motion.position),
            Actor::Enemy(handle) => Some(self.0.scene().enemies().get(handle)?.motion.position),
        }
    }

    /// The point, its height and the wall there.
    fn locate(&self, spot: Spot) -> Option<(Vec2, f32, Option<RayHit>)> {
        let point = spot.place.is_on(self.0.level()).then(|| spot.place.point())?;
        let height = f32::from(spot.height) / STEPS_PER_CELL;
        let normal = spot.wall.and_then(|side| SIDES.get(usize::from(side)));
        let wall = normal.map(|normal| normal.as_vec2()).and_then(|normal| {
            let aim = Aim::new((point + normal * WALL_SEARCH).extend(height), -normal, 0.0);
            match self.0.scene().terrain().shoot(&aim, 2.0 * WALL_SEARCH).obstacle {
                Some(Obstacle::Wall(hit)) => Some(hit),
                _ => None,
            }
        });
        Some((point, height, wall))
    }

    fn event_of(&self, event: NetEvent) -> Option<Event> {
        let (config, level) = (&self.0.content().config, self.0.level());
        let gun = |id: Id<WeaponType>| (id.index() < config.weapons.len()).then_some(id);
        let known = |id: Id<Attack>| (id.index() < config.attacks.len()).then_some(id);
        let at = |actor, kind| Some(Event { position: self.position_of(actor)?, kind });
        let by_player = |id, kind| at(Actor::Player(id), kind);
        let anywhere = |kind| Some(Event { position: level.start.position, kind });
        match event {
            NetEvent::Fired { player, attack } => {
                by_player(player, EventKind::PlayerFired { player, attack: known(attack)? })
            }
            NetEvent::Moved { player, act } => by_player(player, EventKind::Moved { player, act }),
            NetEvent::DryFire { player } => by_player(player, EventKind::DryFire { player }),
            NetEvent::Reload { player, weapon } => {
                by_player(player, EventKind::Reload { player, weapon: gun(weapon)? })
            }
            NetEvent::Raise { player, weapon } => {
                by_player(player, EventKind::Raise { player, weapon: gun(weapon)? })
            }
            NetEvent::Hit { by, victim, zone, height, damage, killed } => {
                let (by, victim) = (self.actor_of(by)?, self.actor_of(victim)?);
                let (height, damage) = (f32::from(height) / HIT_HEIGHT_STEPS, damage.into());
                at(victim, EventKind::BodyHit { by, victim, height, zone, damage, killed })
            }
            NetEvent::Burst { by, kind, spot } => {
                let (by, (position, height, wall)) = (self.actor_of(by)?, self.locate(spot)?);
                let event = EventKind::ProjectileBurst { by, kind, height, wall };
                (kind.index() < config.projectiles.len()).then_some(Event { position, kind: event })
            }
            NetEvent::Bounced { by, kind, spot } => {
                let (by, (position, height, _)) = (self.actor_of(by)?, self.locate(spot)?);
                let event = EventKind::ProjectileBounced { by, kind, height };
                (kind.index() < config.projectiles.len()).then_some(Event { position, kind: event })
            }
            NetEvent::Swapped { player, spot } => {
                let (position, height, _) = self.locate(spot)?;
                Some(Event { position, kind: EventKind::Swapped { player, height } })
            }
            NetEvent::Miss { enemy, spot } => {
                let (by, (position, height, wall)) =
                    (Actor::Enemy(self.enemy_at(enemy)?), self.locate(spot)?);
                let kind = match spot.wall {
                    Some(_) => EventKind::WallImpact { by, height, hit: wall? },
                    None => {
                        let shooter = self.0.scene().enemies().get(self.enemy_at(enemy)?)?;
                        EventKind::FlatImpact {
                            by,
                            height,
                            on_floor: height < shooter.motion.eye().z,
                        }
                    }
                };
                Some(Event { position, kind })
            }
            NetEvent::Died { player, by, attack } => {
                let (by, attack) = (self.actor_of(by)?, attack.and_then(known));
                by_player(player, EventKind::PlayerDied { player, by, attack })
            }
            NetEvent::Spawned { player } => by_player(player, EventKind::PlayerSpawned { player }),
            NetEvent::PickedUp { player, kind } => {
                let event = by_player(player, EventKind::PickedUp { player, kind });
                event.filter(|_| kind.index() < config.pickups.len())
            }
            NetEvent::ItemReturned { kind, place } => {
                let event =
                    Event { position: place.point(), kind: EventKind::ItemReturned { kind } };
                (kind.index() < config.pickups.len() && place.is_on(level)).then_some(event)
            }
            NetEvent::SecretPushed { player, secret } => {
                let position = centre_of(level.secrets.get(usize::from(secret))?.cell);
                Some(Event { position, kind: EventKind::SecretPushed { player, secret } })
            }
            NetEvent::Enemy { enemy, act } => {
                let enemy = self.enemy_at(enemy)?;
                let kind = match act {
                    EnemyAct::Alert => EventKind::EnemyAlert { enemy },
                    EnemyAct::WindUp => EventKind::EnemyWindUp { enemy },
                    EnemyAct::Fired => EventKind::EnemyFired { enemy },
                    EnemyAct::Pain => EventKind::EnemyPain { enemy },
                    EnemyAct::Torn => EventKind::EnemyTorn { enemy },
                    EnemyAct::Healing => EventKind::EnemyHealing { enemy },
                    EnemyAct::Healed => EventKind::EnemyHealed { enemy },
                    EnemyAct::Crashed => EventKind::EnemyCrashed { enemy },
                    EnemyAct::Blocked => EventKind::EnemyBlocked { enemy },
                };
                at(Actor::Enemy(enemy), kind)
            }
            NetEvent::EnemyDied { enemy, by } => {
                let (enemy, by) = (self.enemy_at(enemy)?, self.actor_of(by)?);
                at(Actor::Enemy(enemy), EventKind::EnemyDied { enemy, by })
            }
            NetEvent::ObjectiveMet { objective } => {
                level.objectives.get(usize::from(objective))?;
                anywhere(EventKind::ObjectiveMet { objective })
            }
            NetEvent::ExitRefused { player } => {
                by_player(player, EventKind::ExitRefused { player })
            }
            NetEvent::LevelComplete => anywhere(EventKind::LevelComplete),
        }
    }
}
