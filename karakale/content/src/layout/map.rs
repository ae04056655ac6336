//! Makes the prepared map from a drawing.

use super::draft::Draft;
use super::drawing::{Drawing, Shape, Tile};
use super::ground::{self, Ceiling};
use super::{heights, waves};
use crate::{Cell, CellKind, Facade, Grid, Id, Map, Texture};

pub fn prepare_map(grid: &Drawing, draft: &Draft) -> Map {
    let mut pushes = Grid::filled(grid.size(), None);
    for &(spot, push) in &draft.secrets {
        if let Shape::Wall(_) = grid.shape(spot.cell())
            && let Some(cell) = pushes.get_mut(spot.cell())
        {
            *cell = Some(push);
        }
    }
    let floors = ground::floors(grid, draft);
    let mut ceilings = ground::ceilings(grid, draft);
    let heights = heights::build(grid, &pushes, &mut ceilings);
    let mut nearest_walls = grid.map(|_, tile| match tile.shape {
        Shape::Wall(texture) => Some(texture),
        _ => None,
    });
    waves::fill(&mut nearest_walls, |_, _| true);

    let (mut doors, mut grates) = (0.., 0..);
    grid.map(|cell, tile| {
        let slides = pushes[cell].is_some();
        let kind = match tile.shape {
            _ if slides || tile.solid_height().is_infinite() => CellKind::Wall,
            Shape::Door(_) => CellKind::Door(doors.next().unwrap_or_default()),
            _ if tile.form.grate.is_some() => CellKind::Grate(grates.next().unwrap_or_default()),
            _ => CellKind::Floor,
        };
        let (ceiling, heights) = (ceilings[cell], heights[cell]);
        let [sides, slab_sides] =
            facades(tile, ceiling, nearest_walls[cell].unwrap_or(floors[cell]));
        let is_fixed_wall = tile.shape.is_wall() && !slides;
        let own_floor = tile.ground.floor.filter(|_| is_fixed_wall);
        let wall_roof = tile.form.roof.or(own_floor).unwrap_or(sides.main);
        Cell {
            kind,
            heights,
            floor: if is_fixed_wall { wall_roof } else { floors[cell] },
            ceiling: ceiling.map(|it| it.texture),
            roof: match ceiling {
                Some(it) if !slides => it.form.roof.unwrap_or(it.texture),
                _ => wall_roof,
            },
            sides: Facade { cornice: sides.cornice.filter(|_| !slides), ..sides },
            slab_sides,
        }
    })
}

/// The upright faces of the ground or wall, and those of the slab.
fn facades(tile: &Tile, ceiling: Option<Ceiling>, nearest_wall: Id<Texture>) -> [Facade; 2] {
    let (form, slab) = (tile.form, ceiling.map(|it| it.form).unwrap_or_default());
    let side = form.side.unwrap_or(nearest_wall);
    let (main, base) = match tile.shape {
        Shape::Wall(texture) => (texture, form.base),
        Shape::Exit(switch) => (side, Some(switch)),
        _ => (side, form.base),
    };
    let base_layer = form.base_layer.unwrap_or_default();
    let slab_cornice = slab.cornice.or(form.cornice.filter(|_| tile.shape.is_wall()));
    let cornice = form.cornice.filter(|_| tile.shape.is_wall() || ceiling.is_none());
    [
        Facade { main, base, base_layer, cornice },
        Facade { cornice: slab_cornice, ..Facade::plain(slab.side.unwrap_or(main)) },
    ]
}
