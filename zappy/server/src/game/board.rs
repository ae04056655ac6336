//! What is on each tile.

use std::collections::BTreeSet;

use tilecast_core::Random;
use zappy_protocol::drone::Seen;
use zappy_protocol::{Id, Place, Resource, Size, Stock};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Occupant {
    Player,
    Egg,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Board {
    size: Size,
    tiles: Vec<Seen>,
    occupants: BTreeSet<(Place, Occupant, Id)>,
    /// The amount of each resource on the ground.
    totals: [u64; 7],
}

impl Board {
    pub fn new(size: Size) -> Self {
        let tiles = vec![Seen::default(); size.tiles() as usize];
        Self { size, tiles, occupants: BTreeSet::new(), totals: [0; _] }
    }

    fn index(&self, place: Place) -> usize {
        place.x as usize * self.size.height as usize + place.y as usize
    }

    pub fn seen(&self, place: Place) -> Seen {
        self.tiles[self.index(place)]
    }

    pub fn set_stock(&mut self, place: Place, stock: Stock) {
        let index = self.index(place);
        let old = std::mem::replace(&mut self.tiles[index].stock, stock);
        for ((total, new), old) in self.totals.iter_mut().zip(stock.0).zip(old.0) {
            *total = *total + u64::from(new) - u64::from(old);
        }
    }

    pub fn random_place(&self, random: &mut Random) -> Place {
        Place { x: random.below(self.size.width), y: random.below(self.size.height) }
    }

    /// Tops each resource up to its target, and reports where each new unit fell.
    pub fn refill(&mut self, random: &mut Random, mut on_unit: impl FnMut(Place)) {
        for resource in Resource::ALL {
            let target = u64::from(self.size.target(resource));
            while self.totals[resource as usize] < target {
                let place = self.random_place(random);
                let index = self.index(place);
                self.tiles[index].stock[resource] += 1;
                self.totals[resource as usize] += 1;
                on_unit(place);
            }
        }
    }

    /// In the order of their ids.
    pub fn ids_at(&self, place: Place, kind: Occupant) -> impl Iterator<Item = Id> {
        self.occupants.range((place, kind, 0)..=(place, kind, Id::MAX)).map(|(_, _, id)| *id)
    }

    pub fn add(&mut self, place: Place, kind: Occupant, id: Id) {
        self.occupants.insert((place, kind, id));
        *self.head_count(place, kind) += 1;
    }

    pub fn remove(&mut self, place: Place, kind: Occupant, id: Id) {
        self.occupants.remove(&(place, kind, id));
        *self.head_count(place, kind) -= 1;
    }

    fn head_count(&mut self, place: Place, kind: Occupant) -> &mut u32 {
        let index = self.index(place);
        match kind {
            Occupant::Player => &mut self.tiles[index].players,
            Occupant::Egg => &mut self.tiles[index].eggs,
        }
    }
}
