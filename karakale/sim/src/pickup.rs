//! Things to pick up, and what enemies drop.

use karakale_content::{Config, DropChance, EnemyType, Id, PickupType};
use tilecast_core::{Angle, Handle, Pool, Random, Vec2, Vec3};

use crate::tick::{Consequence, Tick};
use crate::{Enemy, EventKind, Player, PlayerId};

/// How far from a player's edge a pickup is taken.
const GRASP: f32 = 0.35;
/// How far above or below the feet it is taken, so that a jump does not miss it.
const GRASP_HEIGHT: f32 = 0.6;
/// The height, above its floor, of the part of a pickup that must be in sight.
const MIDDLE: f32 = 0.2;
/// How far from a corpse its drops land, so that they do not hide each other.
const DROP_SCATTER: f32 = 0.2;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pickup {
    pub kind: Id<PickupType>,
    pub position: Vec2,
    /// Of the floor that it lies on.
    pub height: f32,
    /// By an enemy. It does not count among the level's supplies.
    pub dropped: bool,
}

/// Adds to health or armour, up to a limit, and says whether there was room for any.
fn top_up(points: &mut f32, more: f32, limit: f32) -> bool {
    let has_room = more > 0.0 && *points < limit;
    if has_room {
        *points = (*points + more).min(limit);
    }
    has_room
}

impl Player {
    /// Whether this player would take a pickup on touching it.
    pub fn has_use_for(&self, pickup: &PickupType, config: &Config) -> bool {
        let mut trial = *self;
        trial.take(pickup, config, 1.0)
    }

    /// Takes what is of use from a pickup, and says whether anything was.
    fn take(&mut self, pickup: &PickupType, config: &Config, supplies: f32) -> bool {
        let mut useful =
            top_up(&mut self.health, pickup.health * supplies, pickup.health_limit(config));
        useful |= top_up(&mut self.armour, pickup.armour * supplies, pickup.armour_max);
        if let Some(id) = pickup.weapon {
            if self.arsenal.slot(id).owned {
                useful |= self.arsenal.add_boxes(id, supplies, config);
            } else {
                self.arsenal.grant(id, config);
                self.arsenal.wanted = id;
                useful = true;
            }
        }
        useful |= self.arsenal.add_boxes_for_all(pickup.ammo_boxes * supplies, config);
        if let Some((kind, rounds)) = pickup.ammunition {
            useful |= self.arsenal.add_rounds(kind, f32::from(rounds) * supplies, config);
        }
        if let Some(id) = pickup.power_up {
            self.power_ups.start(id, config);
            useful = true;
        }
        useful || pickup.key.is_some_and(|key| !self.keys.has(key))
    }
}

impl Tick<'_> {
    pub(crate) fn collect_pickups(&mut self, id: PlayerId, enemies: &mut Pool<Enemy>) {
        let config = &self.content.config;
        let reach = config.player.radius + GRASP;
        let Some(from) = self.player(id).map(|player| player.motion) else { return };
        for slot in 0..self.pickups.slots() {
            let Some(handle) = self.pickups.handle_at(slot) else { continue };
            let Some(&pickup) = self.pickups.get(handle) else { continue };
            if pickup.position.distance_squared(from.position) > reach * reach
                || (pickup.height - from.height).abs() > GRASP_HEIGHT
                || !self.terrain().sees(from.eye(), pickup.position.extend(pickup.height + MIDDLE))
            {
                continue;
            }
            let (kind, supplies) = (&config.pickups[pickup.kind], self.difficulty.supplies);
            let player = self.players[id.index()].as_mut();
            if !player.is_some_and(|player| player.take(kind, config, supplies)) {
                continue;
            }
            if let Some(key) = kind.key {
                self.progress.keys.add(key);
                self.players.iter_mut().flatten().for_each(|player| player.keys.add(key));
            }
            self.pickups.remove(handle);
            self.cause(Consequence::Taken(pickup), enemies);
            self.trip(pickup.position.extend(pickup.height), enemies);
            // In a match an item can be taken again and again.
            let supplies = &mut self.progress.supplies;
            supplies.count += u32::from(!pickup.dropped && !supplies.is_complete());
            self.events
                .push(pickup.position, EventKind::PickedUp { player: id, kind: pickup.kind });
        }
    }

    /// What an enemy drops depends on the seed and the enemy alone, so a retry cannot change it.
    pub(crate) fn drop_loot(&mut self, enemy: Handle<Enemy>, kind: &EnemyType, feet: Vec3) {
        self.scatter_drops(enemy.index() as u64, &kind.drops, feet);
    }

    /// `salt` tells the one who drops them from all others in the level.
    pub(crate) fn scatter_drops(&mut self, salt: u64, drops: &[DropChance], feet: Vec3) {
        let corpse = feet.truncate();
        let mut random = Random::new(Random::new(self.setup.seed).next_u64() ^ salt);
        for drop in drops {
            // What is certain stays so on every difficulty: it may be a key.
            let chance =
                if drop.chance < 1.0 { drop.chance * self.difficulty.supplies } else { 1.0 };
            let landing = corpse + Angle(random.next_u64() as u16).direction() * DROP_SCATTER;
            if random.chance(chance) && self.may_drop(drop.pickup) {
                let terrain = self.terrain();
                let landing = if terrain.is_clear_walk(feet, landing.extend(feet.z), 0.0) {
                    landing
                } else {
                    corpse
                };
                let position = terrain.keep_out(landing.extend(feet.z), DROP_SCATTER);
                self.pickups.insert(Pickup {
                    kind: drop.pickup,
                    position,
                    height: terrain
                        .gap_at(position.extend(feet.z + karakale_content::STEP_HEIGHT))
                        .floor,
                    dropped: true,
                });
            }
        }
    }

    /// The pool has a place for each drop of each enemy and prop. Among rivals a prop comes back and
    /// drops again, which must not take the places of the items that return.
    fn may_drop(&self, kind: Id<PickupType>) -> bool {
        let Some(terms) = self.match_state.terms.filter(|terms| terms.versus) else { return true };
        let lying = self.pickups.values().filter(|pickup| pickup.dropped).count();
        terms.allow(&self.content.config.pickups[kind])
            && self.level.pickups.len() + lying < self.level.sizes.pickups
    }
}
