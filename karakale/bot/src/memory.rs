//! Where a bot believes that items and enemies are.

use karakale_content::{Id, LevelSizes, PickupType};
use karakale_sim::{Player, TICKS_PER_SECOND, World, return_seconds};
use tilecast_core::Vec3;

use crate::senses::Perception;

/// It can tell whether an item is there from this far.
const ITEM_SIGHT: f32 = 14.0;
/// How far above its floor it looks for a thing.
const ITEM_HEIGHT: f32 = 0.25;
/// It knows what is at its feet, whichever way it faces.
const UNDERFOOT: f32 = 1.0;
/// An enemy's post counts as searched when it is seen from this near.
const POST_SIGHT: f32 = 4.0;
/// How long a post stays searched.
const SEARCHED_TICKS: u32 = 120 * TICKS_PER_SECOND;
const NEVER: u32 = u32::MAX;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Thing {
    Item {
        kind: Id<PickupType>,
        /// The level placed it, so in a match it comes back. A dropped one does not.
        may_return: bool,
    },
    Enemy {
        is_target: bool,
    },
}

/// A place where a bot expects to find something.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Spot {
    pub thing: Thing,
    pub position: Vec3,
    /// The level's tick until which it expects nothing here.
    empty_until: u32,
}

impl Spot {
    fn item(kind: Id<PickupType>, may_return: bool, position: Vec3) -> Self {
        Self { thing: Thing::Item { kind, may_return }, position, empty_until: 0 }
    }

    fn enemy(is_target: bool, position: Vec3) -> Self {
        Self { thing: Thing::Enemy { is_target }, position, empty_until: 0 }
    }

    pub fn is_item(&self) -> bool {
        matches!(self.thing, Thing::Item { .. })
    }
}

pub(crate) struct Memory {
    /// There is room for all that a level can hold. Nothing is noted beyond that.
    spots: Vec<Spot>,
}

impl Memory {
    pub fn new(sizes: LevelSizes) -> Self {
        Self { spots: Vec::with_capacity(sizes.pickups + sizes.enemies) }
    }

    /// Forgets all but how the level begins.
    pub fn learn_level(&mut self, world: &World) {
        let (level, terms) = (world.level(), world.terms().unwrap_or_default());
        let kinds = &world.content().config.pickups;
        let items = level.pickups.iter().filter(|item| terms.allow(&kinds[item.kind]));
        let enemies = level.enemies.iter().filter(|_| !terms.versus);
        self.spots.clear();
        self.spots.extend(
            items.map(|item| Spot::item(item.kind, true, item.position.extend(item.height))),
        );
        self.spots.extend(
            enemies.map(|enemy| {
                Spot::enemy(enemy.target, enemy.pose.position.extend(enemy.pose.height))
            }),
        );
    }

    /// The spots that may have something at them at this tick.
    pub fn spots(&self, now: u32) -> impl Iterator<Item = &Spot> {
        self.spots.iter().filter(move |spot| spot.empty_until <= now)
    }

    /// Brings up to date all that the bot can perceive.
    pub fn update(&mut self, world: &World, me: &Player, perception: Perception) {
        match perception {
            Perception::Human => {
                self.look_round(world, me);
                self.read_targets_off_the_map(world);
            }
            Perception::Omniscient => self.copy_world(world),
        }
    }

    /// Every player's map marks the living targets.
    fn read_targets_off_the_map(&mut self, world: &World) {
        let posts = self.spots.iter_mut().filter(|spot| !spot.is_item());
        for (spot, enemy) in posts.zip(world.scene().enemies().values()).filter(|it| it.1.target) {
            spot.position = enemy.motion.feet();
            spot.empty_until = if enemy.is_alive() { 0 } else { NEVER };
        }
    }

    fn copy_world(&mut self, world: &World) {
        let items = world.scene().pickups().values();
        let enemies = world.scene().enemies().values().filter(|enemy| enemy.is_alive());
        self.spots.clear();
        self.spots.extend(
            items.map(|item| {
                Spot::item(item.kind, !item.dropped, item.position.extend(item.height))
            }),
        );
        self.spots.extend(enemies.map(|enemy| Spot::enemy(enemy.target, enemy.motion.feet())));
    }

    fn look_round(&mut self, world: &World, me: &Player) {
        let (scene, ahead) = (world.scene(), me.motion.facing.direction());
        let now = scene.progress().ticks;
        let is_seen = |point: Vec3, range: f32| {
            let distance = point.distance(me.motion.feet());
            distance < UNDERFOOT
                || (distance < range
                    && Perception::Human.sees(world, me, ahead, point + Vec3::Z * ITEM_HEIGHT))
        };
        for spot in &mut self.spots {
            let Thing::Item { kind, may_return } = spot.thing else {
                if is_seen(spot.position, POST_SIGHT) {
                    spot.empty_until = now.saturating_add(SEARCHED_TICKS);
                }
                continue;
            };
            if spot.empty_until == NEVER || !is_seen(spot.position, ITEM_SIGHT) {
                continue;
            }
            if scene.pickups().values().any(|item| item.position == spot.position.truncate()) {
                spot.empty_until = 0;
            } else if spot.empty_until <= now {
                // It cannot know when the item was taken, so it guesses.
                let away = return_seconds(&world.content().config.pickups[kind]);
                let away = away.filter(|_| may_return);
                let guess = |seconds: f32| (seconds * 0.75) as u32 * TICKS_PER_SECOND;
                spot.empty_until = away.map_or(NEVER, |away| now.saturating_add(guess(away)));
            }
        }
        // An item is in a new place only if an enemy has dropped it or a secret wall has moved it.
        let may_be_new = world.level().enemies.len() + world.level().secrets.len() > 0;
        for item in scene.pickups().values().filter(|_| may_be_new) {
            if self.spots.len() < self.spots.capacity()
                && is_seen(item.position.extend(item.height), ITEM_SIGHT)
                && !self
                    .spots
                    .iter()
                    .any(|spot| spot.is_item() && spot.position.truncate() == item.position)
            {
                self.spots.push(Spot::item(item.kind, false, item.position.extend(item.height)));
            }
        }
    }
}
