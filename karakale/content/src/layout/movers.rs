//! Joins moving cells into movers, and works out their stops.

use std::collections::BTreeMap;

use tilecast_core::IVec2;

use super::draft::{Draft, Spot};
use super::drawing::Drawing;
use crate::{
    Art, BODY_HEIGHT, CellKind, Drive, Facade, Heights, Layer, Map, MoverCell, MoverPlan, SIDES,
    STEP_HEIGHT, cells_between,
};

/// How near a crusher comes to the floor.
const CRUSHER_GAP: f32 = 0.125;
/// What is left over the opening in a cracked wall that has nothing above it.
const LINTEL: f32 = 0.125;

/// What a mover is to its author, which decides the stops and textures that they may leave out.
#[derive(Clone, Copy, PartialEq)]
pub enum MoverKind {
    Plain,
    Lift,
    Crusher,
    CrackedWall,
}

/// Neighbouring cells for which this is the same make one mover.
#[derive(Clone, Copy, PartialEq)]
pub struct MoverDraft {
    pub kind: MoverKind,
    pub drive: Drive,
    pub floor_to: Option<f32>,
    pub ceiling_to: Option<f32>,
    pub speed: f32,
    pub damage: f32,
}

/// Fills `draft.movers`, and puts each mover into the map as it starts.
pub fn build(grid: &Drawing, map: &mut Map, draft: &mut Draft, art: &Art) {
    let mut left: BTreeMap<_, _> =
        draft.moving_cells.iter().map(|it| (it.0.cell().to_array(), *it)).collect();
    while let Some((_, (spot, mover))) = left.pop_first() {
        let mut cells = vec![spot.cell()];
        let mut next = 0;
        while let Some(&cell) = cells.get(next) {
            next += 1;
            for side in SIDES.map(|side| (cell + side).to_array()) {
                if left.get(&side).is_some_and(|(_, other)| *other == mover) {
                    left.remove(&side);
                    cells.push(side.into());
                }
            }
        }
        cells.sort_by_key(IVec2::to_array);
        match plan(grid, map, &cells, mover) {
            Ok(plan) => {
                plan.cells.iter().for_each(|cell| install(grid, map, cell, mover.kind, art));
                draft.movers.push((spot, plan));
            }
            Err(fault) => refuse(spot, mover.kind, fault, draft),
        }
    }
}

fn refuse(spot: Spot, kind: MoverKind, fault: &str, draft: &mut Draft) {
    let name = ["mover", "lift", "crusher", "cracked wall"][kind as usize];
    spot.place.error(format!("{} {fault}", spot.describe(name)));
    draft.is_partial = true;
}

fn plan(
    grid: &Drawing,
    map: &Map,
    cells: &[IVec2],
    mover: MoverDraft,
) -> Result<MoverPlan, &'static str> {
    if cells.iter().any(|cell| map[*cell].kind != CellKind::Floor || grid.shape(*cell).is_wall()) {
        return Err("is in a wall, a door or a grate");
    }
    let landings = landings(map, cells);
    let cells = cells.iter().map(|&cell| {
        let stops = match mover.kind {
            MoverKind::Lift => lift_stops(grid, map, cell, mover, &landings)?,
            MoverKind::CrackedWall => cracked_stops(grid, map, cell, &landings),
            MoverKind::Crusher if mover.floor_to.or(mover.ceiling_to).is_none() => {
                let ceiling_to = Some(map[cell].heights.highest_ground() + CRUSHER_GAP);
                stated_stops(map[cell].heights, MoverDraft { ceiling_to, ..mover })?
            }
            MoverKind::Crusher | MoverKind::Plain => stated_stops(map[cell].heights, mover)?,
        };
        match stops.iter().any(|stop| stop.highest_ground() > stop.underside) {
            true => Err("would have its floor above its ceiling"),
            false => Ok(MoverCell { cell, stops }),
        }
    });
    let cells = cells.collect::<Result<Vec<_>, _>>()?;
    let distance = cells.iter().map(|it| distance(&it.stops)).fold(0.0, f32::max);
    if distance == 0.0 {
        return Err("is already where it would move to");
    }
    let rides_slab = mover.floor_to.is_none() && mover.ceiling_to.is_some();
    let layer = if rides_slab && cells[0].stops[0].has_top { Layer::Top } else { Layer::Ground };
    if layer == Layer::Top && cells.iter().any(|it| !it.stops[0].has_top) {
        return Err("has a `top` in only some of its cells");
    }
    let MoverDraft { drive, speed, damage, .. } = mover;
    Ok(MoverPlan { cells, drive, layer, seconds: distance / speed, damage })
}

fn distance([from, to]: &[Heights; 2]) -> f32 {
    let slab = if from.has_slab() { (to.underside - from.underside).abs() } else { 0.0 };
    slab.max((to.ground - from.ground).abs())
}

/// A floor beside a mover that has room to stand on.
#[derive(Clone, Copy)]
struct Landing {
    floor: f32,
    ceiling: f32,
}

/// From the lowest to the highest. `cells` are sorted.
fn landings(map: &Map, cells: &[IVec2]) -> Vec<Landing> {
    let is_own =
        |cell: IVec2| cells.binary_search_by_key(&cell.to_array(), IVec2::to_array).is_ok();
    let mut landings = Vec::new();
    for (cell, side) in cells.iter().flat_map(|&cell| SIDES.map(|side| (cell + side, side))) {
        let Some(beside) = map.get(cell).filter(|_| !is_own(cell)) else { continue };
        let heights = beside.heights;
        if matches!(beside.kind, CellKind::Floor | CellKind::Door(_)) {
            landings
                .push(Landing { floor: heights.ground_towards(-side), ceiling: heights.underside });
        }
        if heights.has_top {
            landings.push(Landing { floor: heights.top, ceiling: f32::INFINITY });
        }
    }
    landings.retain(|it| it.ceiling - it.floor >= BODY_HEIGHT);
    landings.sort_by(|a, b| a.floor.total_cmp(&b.floor));
    landings
}

/// A slab with a top moves whole. Any other is drawn up to where it ever reaches.
fn stated_stops(mut from: Heights, mover: MoverDraft) -> Result<[Heights; 2], &'static str> {
    let mut to = Heights { ground: mover.floor_to.unwrap_or(from.ground), ..from };
    if let Some(underside) = mover.ceiling_to {
        if !from.has_slab() {
            return Err("needs a `ceiling`");
        }
        to.underside = underside;
        if from.has_top {
            to.top += underside - from.underside;
        } else {
            from.top = from.top.max(underside);
            to.top = from.top;
        }
    }
    Ok([from, to])
}

fn lift_stops(
    grid: &Drawing,
    map: &Map,
    cell: IVec2,
    mut mover: MoverDraft,
    landings: &[Landing],
) -> Result<[Heights; 2], &'static str> {
    let mut from = map[cell].heights;
    if mover.ceiling_to.is_some() {
        return match from.has_top {
            true => stated_stops(from, mover),
            false => Err("needs a `top` to stand on, since it has `ceiling_to`"),
        };
    }
    let low = landings.first().map_or(from.ground, |it| it.floor);
    if grid[cell].form.floor_height.is_none() {
        from.ground = low;
    }
    let high = landings.last().map_or(low, |it| it.floor);
    let far = if high - from.ground >= from.ground - low { high } else { low };
    if mover.floor_to.is_none() && (far - from.ground).abs() <= STEP_HEIGHT {
        return Err("needs a higher floor beside it, or `floor_to`");
    }
    let upper = from.ground.max(*mover.floor_to.get_or_insert(far));

    if from.underside < upper + BODY_HEIGHT {
        if grid[cell].form.slab.underside.is_some() || from.has_top {
            return Err("leaves no room to stand under its ceiling");
        }
        let ceilings = landings.iter().filter(|it| it.floor == upper).map(|it| it.ceiling);
        from.underside = ceilings.filter(|it| it.is_finite()).fold(upper + 1.0, f32::max);
        from.top = from.top.max(from.underside);
    }
    stated_stops(from, mover)
}

/// The lowest cell of it falls. The rest stays as a slab, as tall as the walls beside it.
fn cracked_stops(grid: &Drawing, map: &Map, cell: IVec2, landings: &[Landing]) -> [Heights; 2] {
    let (own, form) = (map[cell].heights, grid[cell].form);
    let ground = form.floor_height.or(landings.first().map(|it| it.floor)).unwrap_or(own.ground);
    let walls = grid.neighbours(cell).filter(|by| grid.shape(*by).is_wall());
    let wall = walls.max_by(|a, b| map[*a].heights.ground.total_cmp(&map[*b].heights.ground));
    let ceilings = landings.iter().map(|it| it.ceiling).filter(|it| it.is_finite());
    let beside = ceilings.chain(wall.map(|by| map[by].heights.ground)).fold(ground + 1.0, f32::max);
    let top = form.drawn_height.unwrap_or(beside).max(ground + 1.0);
    let underside = form.slab.underside.unwrap_or((ground + 1.0).min(top - LINTEL));
    let has_top = wall.is_some_and(|by| grid[by].form.wall_top == Some(top));
    let open = Heights { ground, underside, top: top.max(underside), has_top, stairs: None };
    [Heights { ground: underside, ..open }, open]
}

/// Gives a cell its first stop and its usual textures, and closes the sky round its highest.
fn install(grid: &Drawing, map: &mut Map, moving: &MoverCell, kind: MoverKind, art: &Art) {
    let MoverCell { cell, stops } = *moving;
    let (tile, own) = (&grid[cell], &mut map[cell]);
    own.heights = stops[0];
    let usual = |name, is_left_out: bool| art.textures.find(name).filter(|_| is_left_out);
    match kind {
        MoverKind::Lift if stops[0].ground != stops[1].ground => {
            own.floor = usual("lift_deck", tile.ground.floor.is_none()).unwrap_or(own.floor);
            own.sides.main = usual("lift_side", tile.form.side.is_none()).unwrap_or(own.sides.main);
        }
        MoverKind::Crusher => {
            let plate = usual("crusher", tile.form.slab.side.is_none());
            own.slab_sides = plate.map_or(own.slab_sides, Facade::plain);
            own.ceiling = own.ceiling.map(|own| plate.unwrap_or(own));
        }
        MoverKind::CrackedWall => {
            let wall = grid.neighbours(cell).find(|by| grid.shape(*by).is_wall());
            let sides = wall.map_or(map[cell].sides, |by| Facade { base: None, ..map[by].sides });
            let roof = wall.map_or(sides.main, |by| map[by].floor);
            let own = &mut map[cell];
            own.slab_sides = sides;
            own.roof = roof;
            own.ceiling = Some(sides.main);
        }
        MoverKind::Lift | MoverKind::Plain => {}
    }

    let reach = |stop: &Heights| match stop.has_top {
        true => stop.top + 1.0,
        false if stop.has_slab() => stop.underside,
        false => stop.highest_ground() + 1.0,
    };
    let reach = reach(&stops[0]).max(reach(&stops[1]));
    for other in cells_between(cell - 1, cell + 1).filter(|_| kind != MoverKind::CrackedWall) {
        let Some(beside) = map.get_mut(other).filter(|_| other != cell) else { continue };
        let heights = &mut beside.heights;
        if heights.has_slab() {
            if !heights.has_top && stops[0].has_slab() && !stops[0].has_top {
                heights.top = heights.top.max(reach);
            }
        } else if beside.kind == CellKind::Wall && grid[other].form.drawn_height.is_none() {
            heights.ground = heights.ground.max(reach);
        }
    }
}
