//! The props that stand in the level now.

use karakale_content::PropType;
use karakale_sim::{World, cell_of};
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

pub(crate) fn standing_props(world: &World, _alpha: f32) -> impl Iterator<Item = StandingProp<'_>> {
    let kinds = &world.content().config.props;
    let fixed = world.level().props.iter().map(|prop| (prop.kind, prop.position, prop.height));
    let dynamic = world.level().dynamic_props.iter().map(|it| (it.kind, it.position, it.height));
    fixed.chain(dynamic).map(|(kind, position, height)| StandingProp {
        kind: &kinds[kind],
        position,
        height,
        is_lit: true,
    })
}
