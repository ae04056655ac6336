//! Takes players from a world of one content into a world of another.

use crate::World;
use crate::player::Kit;

impl World {
    /// Seats the living players of `other`, with their share of health and whichever of their
    /// weapons this content also names. Call [`Self::start_level`] next.
    pub fn adopt_players(&mut self, other: &Self) {
        let (content, old) = (self.shared_content(), &other.content.config);
        let config = &content.config;
        for before in other.players().filter(|player| player.is_alive()) {
            self.spawn(before.id, Kit::starting(config));
            let Some(player) = &mut self.players[before.id.index()] else { continue };
            player.health = before.health * (config.player.health / old.player.health);
            for (old_id, _) in old.weapons.iter() {
                let mut slot = before.arsenal.slot(old_id);
                let id = config.weapons.find(old.weapons.name(old_id));
                let Some(id) = id.filter(|_| slot.owned) else { continue };
                slot.magazine = slot.magazine.min(config.weapons[id].magazine);
                slot.reserve = slot.reserve.min(config.weapons[id].reserve_max);
                player.arsenal.slots[id.index()] = slot;
                if old_id == before.arsenal.wanted {
                    player.arsenal.wanted = id;
                }
            }
        }
    }
}
