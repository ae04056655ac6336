//! The mark in the middle of the screen.

use karakale_render::{Canvas, Rgba};
use karakale_settings::{Crosshair, HudStyle};
use tilecast_core::{Angle, Vec2};

/// A ring is drawn as this many straight lines.
const RING_SIDES: u16 = 16;

/// Lines in one colour, each with a dark edge.
pub(crate) fn edged_lines(
    canvas: &mut Canvas,
    lines: impl Iterator<Item = [Vec2; 2]> + Clone,
    (thickness, edge): (f32, f32),
    color: Rgba,
) {
    for (thickness, color) in
        [(thickness + 2.0 * edge, Rgba::BLACK.faded(0.55)), (thickness, color)]
    {
        lines.clone().for_each(|[from, to]| canvas.line(from, to, thickness, color));
    }
}

/// A shot's kick opens it by `spread` units.
pub(crate) fn draw_crosshair(
    canvas: &mut Canvas,
    centre: Vec2,
    unit: f32,
    style: HudStyle,
    spread: f32,
) {
    let (color, size) = (Rgba::hex(style.crosshair_color.rgb()), unit * style.crosshair_scale);
    let (gap, thin) = (5.0 * size + spread * unit, (1.8 * unit.midpoint(size), 0.9 * unit));
    match style.crosshair {
        Crosshair::Cross => {
            let arms = [Vec2::X, Vec2::Y, -Vec2::X, -Vec2::Y].into_iter();
            let arms = arms.map(|arm| [gap, gap + 4.0 * size].map(|reach| centre + arm * reach));
            edged_lines(canvas, arms, thin, color.faded(0.9));
        }
        Crosshair::Dot => {
            edged_lines(canvas, [[centre; 2]].into_iter(), (3.6 * size, thin.1), color)
        }
        Crosshair::Ring => {
            let point = |side: u16| {
                let angle = Angle((side % RING_SIDES) * (u16::MAX / RING_SIDES + 1));
                centre + angle.direction() * (gap + 2.0 * size)
            };
            edged_lines(
                canvas,
                (0..RING_SIDES).map(|side| [side, side + 1].map(point)),
                thin,
                color,
            );
        }
        Crosshair::None => {}
    }
}
