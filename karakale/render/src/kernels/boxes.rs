//! A list of boxes in which a band quickly finds those that meet it.

use super::bit_set::{StripSet, ones};
use super::spans::{Outlines, Rows};
use super::{Bounds, LANES, Lanes};

#[derive(Default)]
pub struct Boxes {
    bounds: Vec<Bounds>,
    outlines: Vec<Outlines>,
}

impl Boxes {
    /// Empties it, with room for so many.
    pub fn reset(&mut self, room: usize) {
        self.bounds.clear();
        self.bounds.reserve(room);
        self.outlines.clear();
        self.outlines.reserve(room.div_ceil(LANES));
    }

    pub fn push(&mut self, bounds: Bounds) {
        let (group, lane) = (self.bounds.len() / LANES, self.bounds.len() % LANES);
        self.outlines.resize_with(group + 1, Outlines::default);
        self.outlines[group].set(lane, bounds.rows());
        self.bounds.push(bounds);
    }

    /// Calls `visit`, in order, with the index of each box that meets the rows, and the box. It must
    /// be marked `#[inline(always)]`.
    #[inline(always)]
    pub fn meeting<V: Lanes>(&self, rows: Rows, mut visit: impl FnMut(usize, Bounds)) {
        for (group, outlines) in self.outlines.iter().enumerate() {
            for lane in ones(outlines.meeting::<V>(rows)) {
                visit(group * LANES + lane, self.bounds[group * LANES + lane]);
            }
        }
    }

    /// Adds the strips in which any box meets the rows.
    #[inline(always)]
    pub fn mark<V: Lanes>(&self, rows: Rows, strips: &mut StripSet) {
        self.meeting::<V>(
            rows,
            #[inline(always)]
            |_, bounds| strips.insert_all(bounds.strips()),
        );
    }
}
