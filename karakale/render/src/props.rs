//! The props that stand in the level now.

use karakale_content::{PropPlan, PropType};
use karakale_sim::{Prop, World, cell_of};
use tilecast_core::Vec2;

#[derive(Clone, Copy)]
pub(crate) struct StandingProp<'a> {
    pub kind: &'a PropType,
    pub position: Vec2,
    /// Of the floor under it.
    pub height: f32,
    /// False for a lamp that is switched off.
    pub is_lit: bool,
}

impl StandingProp<'_> {
    /// Infinite under open sky.
    pub fn ceiling(&self, world: &World) -> f32 {
        let heights = world.scene().terrain().heights(cell_of(self.position));
        heights.ceiling(heights.layer_at(self.height))
    }

    /// What it hangs from, if it hangs. Under open sky that is one cell up.
    pub fn hook(&self, world: &World) -> f32 {
        Some(self.ceiling(world)).filter(|it| it.is_finite()).unwrap_or(self.height + 1.0)
    }
}

/// One of those that play can change, `alpha` of the way to the last tick, if it stands.
pub(crate) fn standing_prop<'a>(
    world: &'a World,
    plan: &PropPlan,
    prop: &Prop,
    alpha: f32,
) -> Option<StandingProp<'a>> {
    prop.is_standing().then(|| StandingProp {
        kind: &world.content().config.props[plan.kind],
        position: prop.motion.position_at(alpha),
        height: prop.motion.height_at(alpha),
        is_lit: plan.lit.is_none_or(|condition| world.scene().machinery().holds(condition)),
    })
}

/// Those that play can change, whether they stand or not.
pub(crate) fn dynamic_props(world: &World) -> impl Iterator<Item = (&PropPlan, &Prop)> {
    world.level().dynamic_props.iter().zip(&world.scene().machinery().props)
}

pub(crate) fn standing_props(world: &World, alpha: f32) -> impl Iterator<Item = StandingProp<'_>> {
    let kinds = &world.content().config.props;
    let fixed = world.level().props.iter().map(|prop| StandingProp {
        kind: &kinds[prop.kind],
        position: prop.position,
        height: prop.height,
        is_lit: true,
    });
    fixed.chain(
        dynamic_props(world).filter_map(move |(plan, it)| standing_prop(world, plan, it, alpha)),
    )
}
