//! The frame rate, and where a frame's time goes.

use karakale_render::{Align, Canvas, Rect, Rgba};
use tilecast_core::{Profiler, vec2};

use crate::theme::{ASH, Theme};

const COLORS: [u32; 6] = [0x8fdc86, 0x6cc4f5, 0xf58ad8, 0xffb347, 0xb0a692, 0xf0483a];
const WIDTH: f32 = 264.0;
const GRAPH_HEIGHT: f32 = 60.0;

pub fn draw_frame_rate(canvas: &mut Canvas, frames_per_second: f32) {
    let theme = Theme::of(canvas);
    let style = theme.plain(12.0).aligned(Align::Right).colored(ASH);
    let at = theme.area.at(1.0, 0.0) + vec2(-20.0, 10.0) * theme.unit;
    canvas.text(at, style, format_args!("{frames_per_second:.0} fps"));
}

pub fn draw_profile<const STAGES: usize>(
    canvas: &mut Canvas,
    profiler: &Profiler<STAGES>,
    footer: impl std::fmt::Display,
) {
    let theme = Theme::of(canvas);
    let (unit, style) = (theme.unit, theme.plain(14.0));
    let height = (GRAPH_HEIGHT + 32.0) * unit + (STAGES + 2) as f32 * style.line_height();
    let panel =
        Rect::new(theme.area.at(0.0, 0.2) + vec2(20.0 * unit, 0.0), vec2(WIDTH * unit, height));
    theme.panel(canvas, panel, 0.85);
    let inner = panel.shrunk(12.0 * unit);
    let color = |stage: usize| Rgba::hex(COLORS[stage % COLORS.len()]);

    let slowest = profiler.frames().map(|frame| frame.iter().sum()).fold(1.0, f32::max).ceil();
    let bar_width = inner.size().x / Profiler::<STAGES>::HISTORY as f32;
    for (index, frame) in profiler.frames().enumerate() {
        let mut corner = inner.min + vec2(index as f32 * bar_width, GRAPH_HEIGHT * unit);
        for (stage, milliseconds) in frame.iter().enumerate() {
            let height = milliseconds / slowest * GRAPH_HEIGHT * unit;
            corner.y -= height;
            canvas.fill(Rect::new(corner, vec2(bar_width, height)), color(stage));
        }
    }
    canvas.text(
        inner.min + vec2(0.0, 4.0 * unit),
        theme.plain(11.0),
        format_args!("{slowest:.0} ms"),
    );

    let means = profiler.means();
    let total = ("frame", means.iter().map(|(_, mean)| mean).sum());
    let mut y = inner.min.y + (GRAPH_HEIGHT + 18.0) * unit;
    for (stage, (name, mean)) in means.into_iter().chain([total]).enumerate() {
        canvas.text(
            vec2(inner.min.x, y),
            if stage < STAGES { style.colored(color(stage)) } else { style },
            name,
        );
        canvas.text(
            vec2(inner.max.x, y),
            style.aligned(Align::Right),
            format_args!("{mean:.2} ms"),
        );
        y += style.line_height();
    }
    canvas.text(vec2(inner.min.x, y), theme.plain(12.0).colored(ASH), footer);
}
