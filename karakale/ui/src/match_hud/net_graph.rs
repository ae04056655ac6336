//! How the connection has behaved in the last seconds.

use std::fmt::Arguments;

use karakale_net::{NET_SAMPLES, NetStats};
use karakale_render::{Align, Canvas, Rect};
use tilecast_core::vec2;

use crate::hud::{MARGIN, PLATE, PLATE_OPACITY};
use crate::theme::{ASH, BLOOD, BONE, EMBER, FROST, MOSS, Theme};

/// What fills a graph's height.
const FULL_BUFFER_MILLISECONDS: f32 = 150.0;
const FULL_BYTES: f32 = 200.0;

/// Above: how much of the future is in hand, red where there was none or a snapshot was lost.
/// Below: the bytes that came, amber where the prediction was corrected.
pub fn draw_net_graph(canvas: &mut Canvas, stats: &NetStats) {
    let theme = Theme::of(canvas);
    let panel = theme.area.shrunk(MARGIN * theme.unit).place(theme.by(PLATE.x, 112.0), 1.0, 1.0);
    let panel = panel.moved(theme.by(0.0, -PLATE.y - 52.0));
    theme.panel(canvas, panel, PLATE_OPACITY);
    let inner = panel.shrunk(10.0 * theme.unit);
    let [buffer, traffic] = [0.0, 22.0].map(|down| {
        Rect::new(inner.min + theme.by(0.0, down), vec2(inner.size().x, 19.0 * theme.unit))
    });
    for graph in [buffer, traffic] {
        canvas.fill(graph, ASH.faded(0.08));
    }
    // The first are from before the match.
    for (index, sample) in stats.samples().enumerate().skip_while(|(_, it)| it.up_bytes == 0) {
        let mut bar = |graph: Rect, share: f32, color| {
            let [left, right] = [index, index + 1].map(|index| index as f32 / NET_SAMPLES as f32);
            let rect =
                Rect { min: graph.at(left, 1.0 - share.min(1.0)), max: graph.at(right, 1.0) };
            canvas.fill(rect, color);
        };
        match sample.lost > 0 || sample.buffer_ms <= 0.0 {
            true => bar(buffer, 1.0, BLOOD),
            false => bar(buffer, sample.buffer_ms / FULL_BUFFER_MILLISECONDS, MOSS.faded(0.8)),
        }
        match sample.correction > 0.0 {
            true => bar(traffic, 1.0, EMBER),
            false => bar(traffic, f32::from(sample.down_bytes) / FULL_BYTES, FROST),
        }
    }
    let style = theme.plain(13.0).colored(BONE);
    let mut row = |number: f32, left: Arguments, right: Arguments| {
        let down = theme.by(0.0, 53.0 + 16.0 * number);
        canvas.text(inner.min + down, style, left);
        canvas.text(inner.at(1.0, 0.0) + down, style.aligned(Align::Right), right);
    };
    let [down, up] = [stats.down_bytes_s, stats.up_bytes_s].map(|bytes| bytes / 1000.0);
    row(
        0.0,
        format_args!("ping {:.0} ± {:.0} ms", stats.ping_ms, stats.jitter_ms),
        format_args!("loss {:.0}%", stats.loss * 100.0),
    );
    row(
        1.0,
        format_args!("delay {:.0} ms", stats.delay_ms),
        format_args!("corrected {}", stats.corrections),
    );
    row(2.0, format_args!("↓ {down:.1} KB/s"), format_args!("↑ {up:.1} KB/s"));
}
