//! What lies on the ground.

use std::sync::Arc;

use zappy_protocol::{Place, Stock};

const RUN: usize = 32;
type Run = [Stock; RUN];
type Row = Vec<Option<Arc<Run>>>;

/// A sparse grid, so tiles may come before the map's size. Copies share every run of tiles until
/// one of them changes it: a keyframe of a million tiles costs little, and differences are found
/// without reading them all.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tiles {
    rows: Vec<Option<Arc<Row>>>,
    totals: [u64; 7],
}

fn slot<T>(items: &[Option<Arc<T>>], index: usize) -> Option<&Arc<T>> {
    items.get(index)?.as_ref()
}

fn owned_slot<T: Clone + Default>(items: &mut Vec<Option<Arc<T>>>, index: usize) -> &mut T {
    if items.len() <= index {
        items.resize(index + 1, None);
    }
    Arc::make_mut(items[index].get_or_insert_default())
}

/// The slots where two lists do not share one allocation.
fn unshared<'a, T>(
    ours: &'a [Option<Arc<T>>],
    theirs: &'a [Option<Arc<T>>],
) -> impl Iterator<Item = (usize, Option<&'a Arc<T>>, Option<&'a Arc<T>>)> {
    (0..ours.len().max(theirs.len()))
        .map(|index| (index, slot(ours, index), slot(theirs, index)))
        .filter(|(_, ours, theirs)| ours.map(Arc::as_ptr) != theirs.map(Arc::as_ptr))
}

fn runs(row: Option<&Arc<Row>>) -> &[Option<Arc<Run>>] {
    row.map_or(&[], |row| row)
}

impl Tiles {
    pub fn get(&self, place: Place) -> Stock {
        let (x, row) = (place.x as usize, slot(&self.rows, place.y as usize));
        slot(runs(row), x / RUN).map_or(Stock::default(), |run| run[x % RUN])
    }

    /// Returns what was there.
    pub(crate) fn set(&mut self, place: Place, stock: Stock) -> Stock {
        let (x, old) = (place.x as usize, self.get(place));
        if old != stock {
            owned_slot(owned_slot(&mut self.rows, place.y as usize), x / RUN)[x % RUN] = stock;
            for ((total, new), old) in self.totals.iter_mut().zip(stock.0).zip(old.0) {
                *total = *total + u64::from(new) - u64::from(old);
            }
        }
        old
    }

    /// The amount of each resource on the whole map.
    pub fn totals(&self) -> [u64; 7] {
        self.totals
    }

    /// Every tile that may differ from `other`'s, row by row, with its content here.
    pub fn changes_since<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = (Place, Stock)> {
        unshared(&self.rows, &other.rows).flat_map(|(y, ours, theirs)| {
            unshared(runs(ours), runs(theirs)).flat_map(move |(index, run, _)| {
                (0..RUN).map(move |offset| {
                    let place = Place { x: (index * RUN + offset) as u32, y: y as u32 };
                    (place, run.map_or(Stock::default(), |run| run[offset]))
                })
            })
        })
    }

    /// The memory that this holds and `other` does not.
    pub(crate) fn bytes_beyond(&self, other: &Self) -> usize {
        let rows = unshared(&self.rows, &other.rows).map(|(_, ours, theirs)| {
            let owned = unshared(runs(ours), runs(theirs)).filter(|(_, run, _)| run.is_some());
            size_of_val(runs(ours)) + owned.count() * (size_of::<Run>() + 2 * size_of::<usize>())
        });
        size_of_val(self.rows.as_slice()) + rows.sum::<usize>()
    }
}
