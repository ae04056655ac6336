//! A bot's memory of places: where items lie and enemies are posted, and when it last found each
//! one empty.

use karakale_content::{Id, LevelSizes, PickupType};
use karakale_sim::{Player, TICKS_PER_SECOND, World, return_seconds};
use tilecast_core::Vec2;

use super::senses::sees;

/// It can tell whether an item is there from this far.
const ITEM_SIGHT: f32 = 14.0;
/// It knows what is at its feet, whichever way it faces.
const UNDERFOOT: f32 = 1.0;
/// A post counts as searched when it is seen from this near.
const POST_SIGHT: f32 = 4.0;
/// How long a post stays searched.
const SEARCHED_TICKS: u32 = 120 * TICKS_PER_SECOND;
/// How long it leaves alone a place that it could not get to.
const SHUNNED_TICKS: u32 = 30 * TICKS_PER_SECOND;
const NEVER: u32 = u32::MAX;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Attraction {
    Item(Id<PickupType>),
    /// Like an item, but it will not return.
    Drop(Id<PickupType>),
    Post {
        is_target: bool,
    },
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Spot {
    pub attraction: Attraction,
    pub position: Vec2,
    /// The level's tick until which it expects nothing here.
    empty_until: u32,
    shunned_until: u32,
}

impl Spot {
    fn new(attraction: Attraction, position: Vec2) -> Self {
        Self { attraction, position, empty_until: 0, shunned_until: 0 }
    }

    pub fn item(&self) -> Option<Id<PickupType>> {
        match self.attraction {
            Attraction::Item(kind) | Attraction::Drop(kind) => Some(kind),
            Attraction::Post { .. } => None,
        }
    }
}

/// It has room for all that a level can hold, and notes nothing beyond that.
pub(super) struct Spots(Vec<Spot>);

impl Spots {
    pub fn new(sizes: LevelSizes) -> Self {
        Self(Vec::with_capacity(sizes.pickups + sizes.enemies))
    }

    /// Forgets all but how the level begins.
    pub fn learn(&mut self, world: &World) {
        let (level, terms) = (world.level(), world.terms().unwrap_or_default());
        let kinds = &world.content().config.pickups;
        self.0.clear();
        let items = level.pickups.iter().filter(|item| terms.allow(&kinds[item.kind]));
        self.0.extend(items.map(|item| Spot::new(Attraction::Item(item.kind), item.position)));
        for enemy in level.enemies.iter().filter(|_| !terms.versus) {
            self.0
                .push(Spot::new(Attraction::Post { is_target: enemy.target }, enemy.pose.position));
        }
    }

    /// Those that may have something at them, each with its number.
    pub fn promising(&self, now: u32) -> impl Iterator<Item = (usize, &Spot)> {
        let all = self.0.iter().enumerate();
        all.filter(move |(_, spot)| spot.empty_until.max(spot.shunned_until) <= now)
    }

    pub fn shun(&mut self, index: usize, now: u32) {
        self.0[index].shunned_until = now.saturating_add(SHUNNED_TICKS);
    }

    /// Brings up to date all that is in view.
    pub fn look_round(&mut self, world: &World, me: &Player) {
        let (scene, ahead) = (world.scene(), me.motion.facing.direction());
        let now = scene.progress().ticks;
        let is_seen = |point: Vec2, range: f32| {
            let distance = point.distance(me.motion.position);
            distance < UNDERFOOT || (distance < range && sees(world, me, ahead, point))
        };
        for spot in &mut self.0 {
            let Some(kind) = spot.item() else {
                if is_seen(spot.position, POST_SIGHT) {
                    spot.empty_until = now.saturating_add(SEARCHED_TICKS);
                }
                continue;
            };
            if spot.empty_until == NEVER || !is_seen(spot.position, ITEM_SIGHT) {
                continue;
            }
            if scene.pickups().values().any(|item| item.position == spot.position) {
                spot.empty_until = 0;
            } else if spot.empty_until <= now {
                // It cannot know when the item was taken, so it guesses.
                let away = return_seconds(&world.content().config.pickups[kind]);
                let away = away.filter(|_| spot.attraction == Attraction::Item(kind));
                let guess = |seconds: f32| (seconds * 0.75) as u32 * TICKS_PER_SECOND;
                spot.empty_until = away.map_or(NEVER, |away| now.saturating_add(guess(away)));
            }
        }
        // A secret wall may have moved an item, so drops are not the only news.
        let may_be_new = world.level().enemies.len() + world.level().secrets.len() > 0;
        for item in scene.pickups().values().filter(|_| may_be_new) {
            if self.0.len() < self.0.capacity()
                && is_seen(item.position, ITEM_SIGHT)
                && self.0.iter().all(|spot| spot.item().is_none() || spot.position != item.position)
            {
                self.0.push(Spot::new(Attraction::Drop(item.kind), item.position));
            }
        }
    }
}
