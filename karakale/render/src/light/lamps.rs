//! The props and floors that shine, and the props that throw a shadow.

use karakale_content::{Cell, CellKind, Light, PropType, cells_between, centre_of};
use karakale_sim::World;
use tilecast_core::{IVec2, Vec2, Vec3};

use super::shadow::Blocker;
use crate::props::{StandingProp, standing_props};

/// A lamp that names no height shines from this share of the way from its foot or its hook.
const USUAL_REACH: f32 = 0.8;
/// It is kept this far from the floor and the ceiling.
const CLEARANCE: f32 = 0.1;
/// Further ones, in reading order, give no light.
pub const MAX_SHINING_FLOORS: usize = 1024;
/// The height of a floor's lamp.
const OVER_FLOOR: f32 = 0.35;
/// The share of the sun that a prop's box stops. Few props fill theirs.
const PROP_OPACITY: f32 = 0.7;

fn stands(world: &World, kind: &PropType) -> f32 {
    world.content().art.sprites[kind.look.sprite].stands * kind.look.scale
}

/// Where a prop shines from, and with what, if it is a lamp that is lit.
pub fn lamp(world: &World, prop: &StandingProp) -> Option<(Vec3, Light)> {
    let (light, kind) = (prop.kind.light.filter(|_| prop.is_lit)?, prop.kind);
    let reach = kind.light_height.unwrap_or_else(|| USUAL_REACH * stands(world, kind));
    let (floor, hook) = (prop.height, prop.hook(world));
    let height = if kind.hangs { hook - reach } else { floor + reach };
    let height = height.min(prop.ceiling(world) - CLEARANCE).max(floor + CLEARANCE);
    Some((prop.position.extend(height), light))
}

/// The props that shine now.
pub fn lamps(world: &World) -> impl Iterator<Item = (Vec3, Light)> {
    standing_props(world, 1.0).filter_map(|prop| lamp(world, &prop))
}

/// A lamp for each square of four cells that has a floor whose texture shines.
pub fn shining_floors(world: &World) -> impl Iterator<Item = (Vec3, Light)> {
    let (map, textures) = (&world.level().map, &world.content().art.textures);
    let lamp_in = move |cell: IVec2| {
        let Cell { kind: CellKind::Floor, heights, floor, .. } = map.get(cell)? else {
            return None;
        };
        let height = (heights.ground + OVER_FLOOR).min(heights.ground.midpoint(heights.underside));
        Some((centre_of(cell).extend(height), textures[*floor].light?))
    };
    let squares = cells_between(IVec2::ZERO, (map.size() - 1) / 2);
    let lamps = squares.filter_map(move |it| cells_between(2 * it, 2 * it + 1).find_map(lamp_in));
    lamps.take(MAX_SHINING_FLOORS)
}

/// Of the solid props that never move or break.
pub fn prop_blockers(world: &World) -> impl Iterator<Item = Blocker> {
    let kinds = &world.content().config.props;
    world.level().props.iter().filter_map(move |prop| {
        let kind = &kinds[prop.kind];
        (kind.radius > 0.0 && !kind.hangs).then(|| Blocker {
            centre: prop.position,
            half_size: Vec2::splat(kind.radius),
            foot: prop.height,
            head: prop.height + stands(world, kind),
            opacity: PROP_OPACITY,
        })
    })
}
