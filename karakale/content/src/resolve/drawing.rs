//! Reads a map and its overlays with a legend.

use std::collections::BTreeSet;

use tilecast_core::{IVec2, ivec2};

use super::legend::{Legend, Symbol};
use crate::diagnostics::{Diagnostics, Place};
use crate::document::{HeightKey, MapDoc, MapRow, Overlay, OverlayKind};
use crate::layout::{Draft, Drawing, Form, Ground, Shape, Spot, Tile, snap};
use crate::problem::{Severity, quoted};
use crate::{Layer, centre_of};

/// The map's grid. The things that are drawn in the map are added to `draft`.
pub fn draw<'a>(
    legend: &Legend,
    diagnostics: &'a Diagnostics,
    map: &MapDoc,
    draft: &mut Draft<'a>,
) -> Drawing<'a> {
    let mut reader = Reader { legend, diagnostics, draft, reported: BTreeSet::new() };
    let mut grid = reader.read_map(map);
    for overlay in &map.overlays {
        for (cell, character, place) in cells(diagnostics, &overlay.rows) {
            let tile = &mut grid[cell];
            match overlay.kind {
                _ if Overlay::is_blank(character) || tile.shape == Shape::Unknown => {}
                OverlayKind::Legend(layer) => reader.lay_over(tile, cell, character, place, layer),
                OverlayKind::Heights { key, unit } => {
                    reader.set_height(tile, character, place, key, unit);
                }
            }
        }
    }
    grid
}

fn cells<'a>(
    diagnostics: &'a Diagnostics,
    rows: &[MapRow],
) -> impl Iterator<Item = (IVec2, char, Place<'a>)> {
    (0..).zip(rows).flat_map(move |(row, line)| {
        (0..).zip(&line.cells).map(move |(column, &(character, span))| {
            (ivec2(row, column), character, diagnostics.at(span))
        })
    })
}

struct Reader<'a, 'b> {
    legend: &'b Legend,
    diagnostics: &'a Diagnostics,
    draft: &'b mut Draft<'a>,
    /// The characters that have been called unknown.
    reported: BTreeSet<char>,
}

impl<'a, 'b> Reader<'a, 'b> {
    fn read_map(&mut self, map: &MapDoc) -> Drawing<'a> {
        let (ground, form) = (Ground::default(), Form::default());
        let unknown = |place| Tile { shape: Shape::Unknown, ground, form, place };
        let starts = map.rows.iter().map(|row| unknown(self.diagnostics.at(row.cells[0].1)));
        let tiles = starts.flat_map(|tile| std::iter::repeat_n(tile, map.columns)).collect();
        let mut grid = Drawing::new(ivec2(map.rows.len() as i32, map.columns as i32), tiles);
        for (cell, character, place) in cells(self.diagnostics, &map.rows) {
            let Some(tile) = grid.get_mut(cell) else { continue };
            // Every cell of a ragged row may be out of place, so none of them is checked.
            let is_whole = map.rows[cell.x as usize].cells.len() == map.columns;
            let Some(symbol) = self.symbol(character, place).filter(|_| is_whole) else {
                self.draft.is_partial = true;
                *tile = unknown(place);
                continue;
            };
            let layer = symbol.layer.unwrap_or_default();
            symbol.add_things(Spot { position: centre_of(cell), layer, place }, self.draft);
            *tile = Tile { shape: symbol.shape, ground: symbol.ground, form: symbol.form, place };
        }
        grid
    }

    fn symbol(&mut self, character: char, place: Place) -> Option<&'b Symbol> {
        let symbol = self.legend.get(character);
        if symbol.is_none() && self.reported.insert(character) {
            let message = format!("{} stands for nothing here", quoted(&character.to_string()));
            place.report(Severity::Error, &message, || Some(self.legend.advice(character)));
        }
        symbol
    }

    /// Adds what a symbol names to the cell, and leaves the rest of it as it is.
    fn lay_over(
        &mut self,
        tile: &mut Tile<'a>,
        cell: IVec2,
        character: char,
        place: Place<'a>,
        layer: Layer,
    ) {
        let Some(symbol) = self.symbol(character, place) else {
            self.draft.is_partial = true;
            return;
        };
        let layer = symbol.layer.unwrap_or(layer);
        symbol.add_things(Spot { position: centre_of(cell), layer, place }, self.draft);
        let mut form = symbol.form;
        if let Some(grate) = &mut form.grate {
            grate.layer = Some(layer);
        }
        if symbol.shape != Shape::Floor {
            tile.shape = symbol.shape;
            tile.place = place;
        }
        tile.ground.floor = symbol.ground.floor.or(tile.ground.floor);
        tile.ground.ceiling = symbol.ground.ceiling.or(tile.ground.ceiling);
        tile.form = form.over(tile.form);
    }

    fn set_height(
        &mut self,
        tile: &mut Tile,
        digit: char,
        place: Place,
        key: HeightKey,
        unit: f32,
    ) {
        let Some(units) = digit.to_digit(36).filter(|_| !digit.is_ascii_uppercase()) else {
            if self.reported.insert(digit) {
                let help = "a height is 0 to 9 or a to z, and `.` or `#` leaves a cell as it is";
                place.error_with(format!("{} is not a height", quoted(&digit.to_string())), help);
            }
            self.draft.is_partial = true;
            return;
        };
        let height = match key {
            HeightKey::Floor => &mut tile.form.floor_height,
            HeightKey::Ceiling => &mut tile.form.slab.underside,
            HeightKey::Top if tile.shape.is_wall() => &mut tile.form.wall_top,
            HeightKey::Top => &mut tile.form.slab.top,
        };
        *height = Some(snap(units as f32 * unit));
    }
}
