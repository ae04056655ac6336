//! The weapons and ammunition that a player owns, and how they are added to.

use karakale_content::{AmmunitionType, Config, Id, WeaponType};

use crate::Arsenal;

/// Adds as many of `rounds` as there is room for, and says whether there was room for any.
fn top_up(reserve: &mut u16, rounds: f32, max: u16) -> bool {
    let taken = (libm::ceilf(rounds) as u16).min(max.saturating_sub(*reserve));
    *reserve += taken;
    taken > 0
}

impl Arsenal {
    /// The rounds that a weapon can be reloaded from: its own, or those of its type.
    pub fn reserve(&self, id: Id<WeaponType>, config: &Config) -> u16 {
        let shared = config.weapons[id].ammunition;
        shared.map_or(self.slot(id).reserve, |kind| self.ammunition[kind.index()])
    }

    pub fn reserve_mut(&mut self, id: Id<WeaponType>, config: &Config) -> &mut u16 {
        match config.weapons[id].ammunition {
            Some(kind) => &mut self.ammunition[kind.index()],
            None => &mut self.slots[id.index()].reserve,
        }
    }

    /// Adds a weapon, loaded, with the rounds that it comes with.
    pub(crate) fn grant(&mut self, id: Id<WeaponType>, config: &Config) {
        let weapon = &config.weapons[id];
        self.slots[id.index()].load(weapon);
        self.slots[id.index()].reserve = 0;
        top_up(self.reserve_mut(id, config), weapon.reserve_start.into(), weapon.reserve_max);
    }

    /// Adds ammunition for a gun that is carried, and says whether there was room for any.
    pub(crate) fn add_boxes(&mut self, id: Id<WeaponType>, boxes: f32, config: &Config) -> bool {
        let weapon = &config.weapons[id];
        let rounds = f32::from(weapon.reserve_box) * boxes;
        self.slot(id).owned
            && weapon.magazine > 0
            && top_up(self.reserve_mut(id, config), rounds, weapon.reserve_max)
    }

    /// Likewise for every gun that is carried. Guns that share a reserve share the boxes.
    pub(crate) fn add_boxes_for_all(&mut self, boxes: f32, config: &Config) -> bool {
        let mut is_filled = self.ammunition.map(|_| false);
        let mut useful = false;
        for (id, weapon) in config.weapons.iter() {
            let shared = weapon.ammunition.map(Id::index);
            if self.slot(id).owned && shared.is_none_or(|kind| !is_filled[kind]) {
                shared.into_iter().for_each(|kind| is_filled[kind] = true);
                useful |= self.add_boxes(id, boxes, config);
            }
        }
        useful
    }

    /// Adds rounds of a type, even with no weapon for them, and says whether there was room.
    pub(crate) fn add_rounds(
        &mut self,
        kind: Id<AmmunitionType>,
        rounds: f32,
        config: &Config,
    ) -> bool {
        top_up(&mut self.ammunition[kind.index()], rounds, config.ammunition[kind].max)
    }

    /// Makes the reserves up to what a new game has.
    pub(crate) fn restock(&mut self, config: &Config) {
        let fresh = Self::starting(config);
        for (slot, fresh) in self.slots.iter_mut().zip(fresh.slots) {
            slot.reserve = slot.reserve.max(fresh.reserve);
        }
        for (rounds, fresh) in self.ammunition.iter_mut().zip(fresh.ammunition) {
            *rounds = fresh.max(*rounds);
        }
    }

    /// Adds the weapons that `other` has, loaded and with no less ammunition than a new one.
    pub(crate) fn outfit_like(&mut self, other: &Self, config: &Config) {
        for (id, weapon) in config.weapons.iter().filter(|(id, _)| other.slot(*id).owned) {
            self.slots[id.index()].load(weapon);
            let reserve = self.reserve_mut(id, config);
            *reserve = weapon.reserve_start.min(weapon.reserve_max).max(*reserve);
        }
    }

    pub(crate) fn fill_reserves(&mut self, config: &Config) {
        for (id, weapon) in config.weapons.iter() {
            if self.slot(id).owned {
                *self.reserve_mut(id, config) = weapon.reserve_max.max(weapon.magazine);
            }
        }
    }

    /// Finds one magazine for the starting gun, if there is nothing else to fight with.
    pub(crate) fn scrounge(&mut self, config: &Config) {
        if self.fallback(config).is_none() {
            self.wanted = Self::starting(config).current;
            *self.reserve_mut(self.wanted, config) = config.weapons[self.wanted].magazine;
        }
    }
}
