//! What the level still asks of the players, which textures, the map and the HUD all show.

use karakale_content::Goal;
use karakale_sim::{Enemy, World};
use tilecast_core::Vec2;

use crate::{Canvas, Rgba};

pub(crate) const TARGET_COLOR: Rgba = Rgba::hex(0xff5238);

/// A bullseye, which no other mark on the screen or the map looks like.
pub fn draw_target_mark(canvas: &mut Canvas, centre: Vec2, radius: f32, opacity: f32) {
    let rings = [(1.25, Rgba::BLACK), (1.0, TARGET_COLOR), (0.6, Rgba::WHITE), (0.3, TARGET_COLOR)];
    for (share, color) in rings {
        canvas.dot(centre, radius * share, color.faded(opacity));
    }
}

/// Among rivals it never is.
pub fn exit_is_open(world: &World) -> bool {
    world.terms().is_none_or(|terms| !terms.versus)
        && world.scene().progress().objectives_met(world.level())
}

/// Those who must die for the level's `kill_targets` objective, if it has one.
pub fn living_targets(world: &World) -> impl Iterator<Item = &Enemy> {
    let (level, scene) = (world.level(), world.scene());
    let plans =
        if scene.progress().lacks(Goal::KillTargets, level) { &level.enemies[..] } else { &[] };
    let enemies = plans.iter().zip(scene.enemies().values());
    enemies.filter(|(plan, enemy)| plan.target && enemy.is_alive()).map(|(_, enemy)| enemy)
}
