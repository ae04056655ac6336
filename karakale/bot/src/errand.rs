//! What the pilot does next when it is not fighting.

use karakale_content::{Goal, PickupType};
use karakale_sim::{Flood, Pickup, Player, World, centre_of};
use tilecast_core::{Handle, IVec2, Vec2};

/// How many steps out of its way it goes for something that it can do without.
const DETOUR: u32 = 10;
/// Below this share of its health, it goes any distance for more.
const BADLY_HURT: f32 = 0.45;
/// With fewer magazines than this for all its guns together, it goes any distance for more.
const LOW_MAGAZINES: f32 = 3.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Purpose {
    Collect(Handle<Pickup>),
    /// The same, and too pressing to stop and fight on the way.
    Heal(Handle<Pickup>),
    Kill,
    /// Press the use key on the wall in this cell.
    Use(IVec2),
    /// Step on this cell, to open a gate.
    Trip(IVec2),
    Roam,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Errand {
    pub purpose: Purpose,
    /// Where to stand.
    pub place: Vec2,
}

/// What a player can get to, and how far it is.
pub(crate) struct Survey<'a> {
    pub world: &'a World,
    pub player: &'a Player,
    pub flood: &'a Flood,
    /// Errands that have come to nothing.
    pub shunned: &'a [Purpose],
}

impl Survey<'_> {
    /// The most pressing errand that brings the level's end nearer.
    pub fn choose(&self) -> Option<Errand> {
        let (level, progress) = (self.world.level(), self.world.scene().progress());
        if progress.completed_at.is_some() {
            return None;
        }
        let config = &self.world.content().config;
        let missing = config.player.health - self.player.health;
        let badly_hurt = self.player.health < config.player.health * BADLY_HURT;
        let short = magazines(self.world, self.player) < LOW_MAGAZINES;
        let is_new = |kind: &PickupType| {
            kind.key.is_some() || kind.weapon.is_some_and(|id| !self.player.arsenal.slot(id).owned)
        };
        let unmet = |goal| progress.lacks(goal, level);
        let kill_all = unmet(Goal::KillAll);
        let exit = level.exit.filter(|_| progress.objectives_met(level));

        self.pickup(Purpose::Heal, u32::MAX, |kind| badly_hurt && kind.health > 0.0)
            .or_else(|| self.pickup(Purpose::Collect, DETOUR, |kind| kind.health * 0.7 <= missing))
            .or_else(|| {
                self.pickup(Purpose::Collect, u32::MAX, |kind| {
                    is_new(kind) || (short && kind.health <= 0.0)
                })
            })
            .or_else(|| self.secret(if short || badly_hurt { u32::MAX } else { DETOUR }))
            .or_else(|| self.enemy(|target| kill_all || (target && unmet(Goal::KillTargets))))
            .or_else(|| self.beside(exit?))
            // The way on may be behind a gate or a secret wall, or its key in someone's pocket.
            .or_else(|| self.tripwire())
            .or_else(|| self.secret(u32::MAX))
            .or_else(|| self.enemy(|_| true))
    }

    fn steps_to(&self, point: Vec2) -> Option<u32> {
        self.flood.steps(self.world.scene().terrain().open_cell_at(point))
    }

    fn nearest(&self, errands: impl Iterator<Item = (u32, Errand)>, limit: u32) -> Option<Errand> {
        let worthwhile = |(steps, errand): &(u32, Errand)| {
            *steps <= limit && !self.shunned.contains(&errand.purpose)
        };
        errands.filter(worthwhile).min_by_key(|(steps, _)| *steps).map(|(_, errand)| errand)
    }

    fn pickup(
        &self,
        purpose: fn(Handle<Pickup>) -> Purpose,
        limit: u32,
        wanted: impl Fn(&PickupType) -> bool,
    ) -> Option<Errand> {
        let config = &self.world.content().config;
        let errands = self.world.scene().pickups().iter().filter_map(|(handle, pickup)| {
            let (kind, place) = (&config.pickups[pickup.kind], pickup.position);
            let steps = self.steps_to(place).filter(|_| wanted(kind))?;
            let errand = Errand { purpose: purpose(handle), place };
            self.player.has_use_for(kind, config).then_some((steps, errand))
        });
        self.nearest(errands, limit)
    }

    fn enemy(&self, wanted: impl Fn(bool) -> bool) -> Option<Errand> {
        let enemies = self.world.scene().enemies().values();
        let errands = enemies.filter(|enemy| enemy.is_alive() && wanted(enemy.target));
        let errands = errands.filter_map(|enemy| {
            let place = enemy.motion.position;
            Some((self.steps_to(place)?, Errand { purpose: Purpose::Kill, place }))
        });
        self.nearest(errands, u32::MAX)
    }

    fn tripwire(&self) -> Option<Errand> {
        let errands = live_tripwires(self.world).filter_map(|cell| {
            let place = centre_of(cell);
            Some((self.steps_to(place)?, Errand { purpose: Purpose::Trip(cell), place }))
        });
        self.nearest(errands, u32::MAX)
    }

    fn secret(&self, limit: u32) -> Option<Errand> {
        let secrets = self.world.level().secrets.iter().zip(self.world.scene().secrets());
        let errands = secrets.filter(|(_, secret)| !secret.found).filter_map(|(plan, _)| {
            let place = centre_of(plan.cell - plan.direction);
            Some((self.steps_to(place)?, Errand { purpose: Purpose::Use(plan.cell), place }))
        });
        self.nearest(errands, limit)
    }

    fn beside(&self, wall: IVec2) -> Option<Errand> {
        let cell = self.flood.towards_origin(wall)?;
        Some(Errand { purpose: Purpose::Use(wall), place: centre_of(cell) })
    }
}

/// The cells on which a step would open a gate.
pub(crate) fn live_tripwires(world: &World) -> impl Iterator<Item = IVec2> {
    let (level, terrain) = (world.level(), world.scene().terrain());
    let opens_something = move |signal| {
        (0..).zip(&level.doors).any(|(door, plan)| {
            plan.gate.is_some_and(|gate| gate.awaits == signal) && terrain.is_barred(door)
        })
    };
    level.tripwires.iter().filter(move |wire| opens_something(wire.signal)).map(|wire| wire.cell)
}

/// How many magazines' worth a player has, over all their guns.
pub(crate) fn magazines(world: &World, player: &Player) -> f32 {
    let guns = world.content().config.weapons.iter().filter(|(_, gun)| gun.magazine > 0);
    guns.map(|(id, gun)| {
        let slot = player.arsenal.slot(id);
        (f32::from(slot.magazine) + f32::from(slot.reserve)) / f32::from(gun.magazine)
    })
    .sum()
}
