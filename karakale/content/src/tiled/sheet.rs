//! The map's cells, each with the keys that have been painted on it.

use std::collections::{HashMap, VecDeque};

use super::keys::{Keys, THINGS};
use super::log::Log;
use crate::diagnostics::Span;
use crate::limits::{MAX_TILED_BLENDS, MAX_TILED_STROKES};

/// A set of keys, by its place in the [`Sheet`].
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Paint(usize);

pub struct Sheet {
    pub rows: usize,
    pub columns: usize,
    /// Row by row.
    pub cells: Vec<Paint>,
    /// What last painted each cell.
    pub spans: Vec<Span>,
    paints: Vec<Keys>,
    known: HashMap<Keys, Paint>,
    /// What one paint over another comes to.
    blends: HashMap<[Paint; 2], Paint>,
    strokes: usize,
}

impl Sheet {
    pub fn new(rows: usize, columns: usize, span: Span) -> Self {
        Self {
            rows,
            columns,
            cells: vec![Paint(0); rows * columns],
            spans: vec![span; rows * columns],
            paints: vec![Keys::default()],
            known: HashMap::from([(Keys::default(), Paint(0))]),
            blends: HashMap::new(),
            strokes: 0,
        }
    }

    pub fn keys(&self, paint: Paint) -> &Keys {
        &self.paints[paint.0]
    }

    pub fn mix(&mut self, keys: Keys) -> Paint {
        *self.known.entry(keys).or_insert_with_key(|keys| {
            self.paints.push(keys.clone());
            Paint(self.paints.len() - 1)
        })
    }

    /// Call before going over this many cells, so that no map takes long to refuse.
    pub fn spend(&mut self, log: &mut Log, cells: usize, span: Span) -> Option<()> {
        self.strokes += cells;
        if self.strokes > MAX_TILED_STROKES {
            let message = format!("the layers and objects cover over {MAX_TILED_STROKES} cells");
            return log.refuse(span, &message, "");
        }
        Some(())
    }

    pub fn paint(&mut self, log: &mut Log, index: usize, paint: Paint, span: Span) -> Option<()> {
        let pair = [self.cells[index], paint];
        if !self.blends.contains_key(&pair) {
            if self.blends.len() == MAX_TILED_BLENDS {
                let message = format!("tiles are stacked in over {MAX_TILED_BLENDS} ways");
                return log.refuse(span, &message, "");
            }
            let [mut keys, upper] = pair.map(|paint| self.keys(paint).clone());
            // A door, a grate or stairs are cut into the wall that they are put on.
            if upper.has_any(&["door", "grate", "stairs"]) && upper.get("layer").is_none() {
                keys.take("wall");
            }
            keys.lay_over(&upper);
            log.charge(keys.bytes(), span)?;
            let blend = self.mix(keys);
            self.blends.insert(pair, blend);
        }
        self.cells[index] = self.blends[&pair];
        // A roof goes over everything, and is seldom what is wrong with a cell.
        if self.keys(paint).as_slice().iter().any(|key| key.name != "ceiling") {
            self.spans[index] = span;
        }
        Some(())
    }

    pub fn index(&self, row: f64, column: f64) -> Option<usize> {
        let is_inside = |place: f64, size: usize| (0.0..size as f64).contains(&place);
        (is_inside(row, self.rows) && is_inside(column, self.columns))
            .then(|| row as usize * self.columns + column as usize)
    }

    pub fn is_wall(&self, index: usize) -> bool {
        let keys = self.keys(self.cells[index]);
        keys.has_any(&["wall", "exit"]) && keys.get("door").is_none()
    }

    /// North, south, west and east.
    fn sides(&self, index: usize) -> [Option<usize>; 4] {
        let (row, column) = ((index / self.columns) as f64, (index % self.columns) as f64);
        [(-1.0, 0.0), (1.0, 0.0), (0.0, -1.0), (0.0, 1.0)]
            .map(|(down, across)| self.index(row + down, column + across))
    }

    /// Which cells lie outside the walls. Nothing may stand there: neither what is painted, nor
    /// the `objects`, which are given by their cells.
    pub fn outside(&self, log: &mut Log, objects: &[(usize, Span)]) -> Option<Vec<bool>> {
        let all = 0..self.cells.len();
        let is_way_in = |&index: &usize| self.sides(index).contains(&None) && !self.is_wall(index);
        let mut queue: VecDeque<_> = all.clone().filter(is_way_in).collect();
        let mut reached_from = vec![None; self.cells.len()];
        queue.iter().for_each(|&index| reached_from[index] = Some(index));
        while let Some(index) = queue.pop_front() {
            for side in self.sides(index).into_iter().flatten() {
                if reached_from[side].is_none() && !self.is_wall(side) {
                    reached_from[side] = Some(index);
                    queue.push_back(side);
                }
            }
        }

        let painted = all.filter(|&index| self.keys(self.cells[index]).has_any(&THINGS));
        let mut things = painted.map(|index| (index, self.spans[index])).chain(objects.to_vec());
        let Some((stray, span)) = things.find(|&(index, _)| reached_from[index].is_some()) else {
            return Some(reached_from.iter().map(Option::is_some).collect());
        };
        let way_out = std::iter::successors(Some(stray), |&index| {
            reached_from[index].filter(|&from| from != index)
        });
        let is_between_walls = |&index: &usize| {
            let [north, south, west, east] =
                self.sides(index).map(|side| side.is_some_and(|side| self.is_wall(side)));
            (north && south) || (west && east)
        };
        let place =
            |index| format!("row {}, column {}", index / self.columns, index % self.columns);
        let help = match way_out.clone().filter(is_between_walls).last() {
            Some(gap) => format!("look for a gap at {}", place(gap)),
            None => format!("it is open to the edge at {}", place(way_out.last().unwrap_or(stray))),
        };
        log.refuse(span, &format!("the thing at {} is not walled in", place(stray)), &help)
    }
}
