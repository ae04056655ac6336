//! A symbol's heights and faces.

use super::resolver::Resolver;
use crate::document::{Field, SymbolDoc};
use crate::layout::{Form, GrateDraft, SlabForm, StairsDraft, snap};

/// A wall's `top` and `roof` are its own. Any other cell's are those of its ceiling.
pub fn form(resolver: Resolver, doc: &SymbolDoc, is_wall: bool) -> Form {
    let (heights, faces) = (&doc.heights, &doc.faces);
    let height = |field: &Field<f32>| field.value.map(snap);
    let texture = |field| resolver.id(field, "texture", &resolver.art.textures);
    let (top, roof) = (height(&heights.top), texture(&faces.roof));
    let (side, cornice) = (texture(&faces.side), texture(&faces.cornice));
    let has_floor_keys = heights.floor_height.is_given() || heights.stairs.is_given();
    // A symbol that is only a slab leaves the ground of the cell under it as it is.
    let is_only_slab = !is_wall && !has_floor_keys && heights.ceiling_height.is_given();
    Form {
        floor_height: height(&heights.floor_height),
        wall_top: top.filter(|_| is_wall),
        drawn_height: height(&heights.wall_height),
        stairs: heights.stairs.value.map(|up| StairsDraft {
            up,
            rise: height(&heights.rise),
            steps: heights.steps.value.map(|steps| steps as u8),
        }),
        grate: texture(&heights.grate).map(|texture| GrateDraft {
            texture,
            layer: doc.layer.value,
            height: height(&heights.grate_height),
        }),
        side: side.filter(|_| !is_only_slab),
        base: texture(&faces.base),
        base_layer: doc.layer.value.filter(|_| doc.exit.get()),
        cornice: cornice.filter(|_| !is_only_slab),
        roof: roof.filter(|_| is_wall),
        slab: SlabForm {
            underside: height(&heights.ceiling_height),
            top: top.filter(|_| !is_wall),
            side: texture(&faces.slab_side).or(side),
            cornice: cornice.filter(|_| !is_wall),
            roof: roof.filter(|_| !is_wall),
        },
    }
}

/// Why a symbol's keys for heights do not fit its others, if they do not.
pub fn clash(doc: &SymbolDoc, is_wall: bool) -> Option<&'static str> {
    let heights = &doc.heights;
    let has_stairs = heights.stairs.is_given();
    if has_stairs && (is_wall || doc.door.is_given() || heights.grate.is_given()) {
        Some("`stairs` cannot be in a wall, a door or a grate")
    } else if !has_stairs && (heights.rise.is_given() || heights.steps.is_given()) {
        Some("`rise` and `steps` need `stairs`, the way that they climb")
    } else if heights.grate.is_given() && doc.door.is_given() {
        Some("a cell cannot be both a grate and a door")
    } else if heights.grate.is_given() && is_wall && !heights.top.is_given() {
        Some("a grate on a wall needs the wall's `top`")
    } else {
        None
    }
}
