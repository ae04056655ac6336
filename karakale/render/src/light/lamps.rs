//! The level's props as light knows them: those that shine, and those that throw a shadow.

use karakale_content::{Light, PropType};
use karakale_sim::World;
use tilecast_core::{Vec2, Vec3};

use super::shadow::Blocker;
use crate::props::{StandingProp, standing_props};

/// A lamp that names no height shines from this share of the way from its foot or its hook.
const USUAL_REACH: f32 = 0.8;
/// It is kept this far from the floor and the ceiling.
const CLEARANCE: f32 = 0.1;
/// The share of the sun that a prop's box stops. Few props fill theirs.
const PROP_OPACITY: f32 = 0.7;

fn stands(world: &World, kind: &PropType) -> f32 {
    world.content().art.sprites[kind.look.sprite].stands * kind.look.scale
}

/// Where a prop shines from, and with what, if it is a lamp.
pub fn lamp(world: &World, prop: &StandingProp) -> Option<(Vec3, Light)> {
    let (light, kind) = (prop.kind.light?, prop.kind);
    let reach = USUAL_REACH * stands(world, kind);
    let (floor, hook) = (prop.height, prop.hook(world));
    let height = if kind.hangs { hook - reach } else { floor + reach };
    let height = height.min(prop.ceiling(world) - CLEARANCE).max(floor + CLEARANCE);
    Some((prop.position.extend(height), light))
}

/// Those that shine now.
pub fn lamps(world: &World) -> impl Iterator<Item = (Vec3, Light)> {
    standing_props(world, 1.0).filter(|prop| prop.is_lit).filter_map(|prop| lamp(world, &prop))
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
