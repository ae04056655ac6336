//! Arithmetic on amounts of resources.

use std::array;
use std::iter::repeat_n;

use zappy_protocol::{Resource, Stock};

pub trait StockExt: Sized {
    fn plus(self, other: Self) -> Self;
    /// Stops at 0.
    fn minus(self, other: Self) -> Self;
    /// The smaller amount of each.
    fn common(self, other: Self) -> Self;
    fn stones(self) -> Self;
    /// Each resource as many times as there are units of it.
    fn units(self) -> impl Iterator<Item = Resource>;
}

fn combine(left: Stock, right: Stock, by: impl Fn(u32, u32) -> u32) -> Stock {
    Stock(array::from_fn(|index| by(left.0[index], right.0[index])))
}

impl StockExt for Stock {
    fn plus(self, other: Self) -> Self {
        combine(self, other, u32::saturating_add)
    }

    fn minus(self, other: Self) -> Self {
        combine(self, other, u32::saturating_sub)
    }

    fn common(self, other: Self) -> Self {
        combine(self, other, u32::min)
    }

    fn stones(mut self) -> Self {
        self[Resource::Food] = 0;
        self
    }

    fn units(self) -> impl Iterator<Item = Resource> {
        self.present().flat_map(|(resource, amount)| repeat_n(resource, amount as usize))
    }
}
