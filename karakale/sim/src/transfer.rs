//! Takes players from a world of one content into a world of another.

use karakale_content::{Config, Id, WeaponType};

use crate::player::Kit;
use crate::{Arsenal, World};

impl World {
    /// Seats the living players of `other`, with their armour, their share of health and whichever
    /// of their weapons and ammunition this content also names. Call [`Self::start_level`] next.
    pub fn adopt_players(&mut self, other: &Self) {
        let (content, old) = (self.shared_content(), &other.content.config);
        let config = &content.config;
        for before in other.players().filter(|player| player.is_alive()) {
            let kit = Kit {
                health: before.health * (config.player.health / old.player.health),
                armour: before.armour,
                arsenal: before.arsenal.translated(old, config),
            };
            self.spawn(before.id, kit);
        }
    }
}

impl Arsenal {
    /// This arsenal of the config `old` as one of `new`, with the starting weapons added.
    fn translated(&self, old: &Config, new: &Config) -> Self {
        let mut arsenal = Self::starting(new);
        // What each type of ammunition comes to, if the player had it or a gun that now takes it.
        let mut shared = arsenal.ammunition.map(|_| None::<u16>);
        let mut is_counted = self.ammunition.map(|_| false);
        for (old_id, _) in old.ammunition.iter() {
            if let Some(id) = new.ammunition.find(old.ammunition.name(old_id)) {
                shared[id.index()] =
                    Some(self.ammunition[old_id.index()].min(new.ammunition[id].max));
                is_counted[old_id.index()] = true;
            }
        }
        for (old_id, was) in old.weapons.iter().filter(|(id, _)| self.slot(*id).owned) {
            let Some(id) = new.weapons.find(old.weapons.name(old_id)) else { continue };
            let (weapon, convert) = (&new.weapons[id], same_shots((old, old_id), (new, id)));
            let reserve = convert(self.reserve(old_id, old));
            let slot = &mut arsenal.slots[id.index()];
            slot.owned = true;
            slot.magazine = convert(self.slot(old_id).magazine).min(weapon.magazine);
            match (was.ammunition, weapon.ammunition) {
                (_, None) => slot.reserve = reserve.min(weapon.reserve_max),
                (Some(kind), _) if is_counted[kind.index()] => {}
                // Reserves that are poured together may pass the type's limit: nothing is lost.
                (old_kind, Some(kind)) => {
                    let sum = shared[kind.index()].get_or_insert(0);
                    *sum = sum.saturating_add(reserve);
                    old_kind.into_iter().for_each(|kind| is_counted[kind.index()] = true);
                }
            }
            if old_id == self.wanted {
                arsenal.wanted = id;
            }
        }
        for (rounds, sum) in arsenal.ammunition.iter_mut().zip(shared) {
            *rounds = sum.unwrap_or(*rounds);
        }
        arsenal
    }
}

/// Turns rounds for a weapon of one config into as many shots' worth for a weapon of another.
fn same_shots(
    from: (&Config, Id<WeaponType>),
    to: (&Config, Id<WeaponType>),
) -> impl Fn(u16) -> u16 + use<> {
    let [old_cost, new_cost] = [from, to]
        .map(|(config, id)| u32::from(config.attacks[config.weapons[id].fire].rounds.max(1)));
    move |rounds| u16::try_from(u32::from(rounds) * new_cost / old_cost).unwrap_or(u16::MAX)
}
