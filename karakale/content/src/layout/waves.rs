//! Hands a value on from cell to cell, nearest first.

use std::collections::VecDeque;

use tilecast_core::IVec2;

use crate::Grid;

/// Fills the empty cells that `takes` a value from a neighbour, outwards from those that have one.
pub fn fill<T: Copy>(values: &mut Grid<Option<T>>, takes: impl Fn(IVec2, T) -> bool) {
    let mut queue: VecDeque<_> =
        values.iter().filter_map(|(cell, value)| Some((cell, (*value)?))).collect();
    while let Some((cell, value)) = queue.pop_front() {
        for next in crate::SIDES.map(|side| cell + side) {
            if let Some(empty @ None) = values.get_mut(next)
                && takes(next, value)
            {
                *empty = Some(value);
                queue.push_back((next, value));
            }
        }
    }
}
