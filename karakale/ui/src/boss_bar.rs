//! A boss's name and health, while it fights.

use karakale_render::{Align, Canvas, Rect, Rgba};
use karakale_sim::{Enemy, World};

use crate::theme::{BONE, Capitals, SOOT, Theme, streak};

const VIOLET: Rgba = Rgba::hex(0xa850f0);
/// In units.
const WIDTH: f32 = 440.0;

/// Of those that fight, the worst hurt, with the share of its health that is left.
fn shown_boss(world: &World) -> Option<(&Enemy, f32)> {
    let kinds = &world.content().config.enemies;
    let fighting = world.scene().enemies().values().filter(|enemy| enemy.is_engaged());
    let bosses = fighting.filter(|enemy| kinds[enemy.kind].is_boss());
    let shares = bosses.map(|boss| (boss, boss.health / boss.full_health));
    shares.min_by(|a, b| a.1.total_cmp(&b.1))
}

/// Where the bar starts, in pixels, if it shows.
pub(crate) fn left_edge(theme: Theme, world: &World) -> Option<f32> {
    shown_boss(world).map(|_| theme.area.centre().x - WIDTH / 2.0 * theme.unit)
}

pub(crate) fn draw_boss_bar(canvas: &mut Canvas, theme: Theme, world: &World) {
    let Some((boss, share)) = shown_boss(world) else { return };
    let kinds = &world.content().config.enemies;
    let kind = &kinds[boss.kind];
    let bar = Rect::around(theme.area.at(0.5, 0.0) + theme.by(0.0, 56.0), theme.by(WIDTH, 13.0));
    let name = bar.at(0.5, 0.0) - theme.by(0.0, 17.0);
    streak(canvas, Rect::around(name, theme.by(WIDTH, 26.0)), SOOT.faded(0.7));
    canvas.text(name, theme.display(18.0).aligned(Align::Centre), Capitals(&kind.label));
    theme.gauge(canvas, bar, share, if boss.can_be_hurt() { VIOLET } else { BONE });
    for phase in kind.phases.iter().filter(|phase| phase.below < share) {
        theme.gem(canvas, bar.at(phase.below, 0.5), 5.0, BONE);
    }
}
