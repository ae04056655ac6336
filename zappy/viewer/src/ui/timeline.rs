//! The transport buttons, and the track that is dragged to travel in time.

use egui::{Color32, Pos2, Rect, Response, RichText, Sense, Shape, Stroke, Ui, pos2, vec2};
use zappy_state::{Mark, MarkKind, Micros};

use super::theme;
use super::widgets::{self, clock, grouped};
use crate::controls::Action;
use crate::viewer::Viewer;

/// A click this many points from a mark goes to the mark.
const SNAP: f32 = 4.0;

/// Convex outlines within a square from -1 to 1.
type Icon = &'static [&'static [[f32; 2]]];

const PLAY: Icon = &[&[[-0.7, -1.0], [1.0, 0.0], [-0.7, 1.0]]];
const PAUSE: Icon = &[
    &[[-0.8, -1.0], [-0.2, -1.0], [-0.2, 1.0], [-0.8, 1.0]],
    &[[0.2, -1.0], [0.8, -1.0], [0.8, 1.0], [0.2, 1.0]],
];
const STEP: Icon = &[
    &[[-0.9, -0.7], [-0.55, -0.7], [-0.55, 0.7], [-0.9, 0.7]],
    &[[-0.2, -0.7], [0.9, 0.0], [-0.2, 0.7]],
];
const SKIP: Icon = &[
    &[[-1.2, -0.7], [-0.2, 0.0], [-1.2, 0.7]],
    &[[-0.2, -0.7], [0.8, 0.0], [-0.2, 0.7]],
    &[[0.8, -0.7], [1.15, -0.7], [1.15, 0.7], [0.8, 0.7]],
];

/// `direction` is -1 to mirror the icon.
fn icon_button(ui: &mut Ui, icon: Icon, direction: f32) -> Response {
    let response = ui.add(egui::Button::new("").min_size(vec2(28.0, 20.0)));
    for outline in icon {
        let mut points: Vec<Pos2> = outline
            .iter()
            .map(|[x, y]| response.rect.center() + vec2(x * direction, *y) * 5.5)
            .collect();
        // egui smooths the edges of clockwise outlines only.
        if direction < 0.0 {
            points.reverse();
        }
        ui.painter().add(Shape::convex_polygon(points, theme::TEXT, Stroke::NONE));
    }
    response
}

pub fn show(ui: &mut Ui, viewer: &mut Viewer) {
    track(ui, viewer);
    let (game, time, start) = (viewer.game(), viewer.playback.time(), viewer.feed.start());
    let mut position =
        format!("time unit {}    line {}", grouped(game.units(time) as u64), grouped(game.line()));
    if viewer.feed.session.first_line() > 0 {
        position.push_str(&format!("    kept from {}", clock(start)));
    }
    let times = format!("{} / {}", clock(time), clock(viewer.feed.end()));
    let (live, at_end, speed) =
        (viewer.feed.is_running(), viewer.playback.is_at_end(), viewer.playback.speed());
    let stopped = viewer.playback.is_paused() || viewer.has_ended();
    let mut to_end = false;
    let mut action = None;
    let right = |ui: &mut Ui| {
        let label = match (live, at_end) {
            (true, true) => RichText::new("LIVE").color(theme::GOOD),
            (true, false) => RichText::new("Back to live").color(theme::ACCENT),
            (false, _) => RichText::new("End"),
        };
        to_end = ui.button(label).on_hover_text("Go to the latest line (End)").clicked();
    };
    widgets::split_row(ui, right, |ui| {
        let mut on = |response: Response, tip: &str, wanted: Action| {
            action = response.on_hover_text(tip).clicked().then_some(wanted).or(action);
        };
        ui.spacing_mut().item_spacing.x = 3.0;
        on(icon_button(ui, SKIP, -1.0), "To the start (Home)", Action::ToStart);
        on(icon_button(ui, STEP, -1.0), "One event back (Left)", Action::StepBack);
        on(
            icon_button(ui, if stopped { PLAY } else { PAUSE }, 1.0),
            "Pause or play (Space)",
            Action::Pause,
        );
        on(icon_button(ui, STEP, 1.0), "One event on (Right)", Action::StepForward);
        ui.add_space(10.0);
        on(ui.button("−"), "Play slower (Down)", Action::Slower);

        let speed = if speed < 1.0 { format!("1/{}×", 1.0 / speed) } else { format!("{speed}×") };
        ui.add_sized([42.0, 20.0], egui::Label::new(speed));
        on(
            ui.add_enabled(!(live && at_end), egui::Button::new("+")),
            "Play faster (Up)",
            Action::Faster,
        );
        ui.add_space(10.0);
        ui.monospace(times);
        ui.add_space(10.0);
        ui.label(RichText::new(position).small().weak());
    });
    if let Some(action) = action.or(to_end.then_some(Action::ToEnd)) {
        viewer.act(action);
    }
}

fn track(ui: &mut Ui, viewer: &mut Viewer) {
    let (area, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), 26.0), Sense::CLICK | Sense::DRAG);
    let (start, end) = (viewer.feed.start(), viewer.feed.end());
    let (span, across) = (end.saturating_sub(start).max(1) as f64, area.x_range().shrink(6.0));
    let x_of = |time: Micros| {
        across.min + (time.saturating_sub(start) as f64 / span) as f32 * across.span()
    };
    let time_at = |x: f32| {
        start + (f64::from((x - across.min) / across.span()).clamp(0.0, 1.0) * span) as Micros
    };

    let (painter, y) = (ui.painter(), area.center().y + 1.0);
    let head = if viewer.playback.is_at_end() { across.max } else { x_of(viewer.playback.time()) };
    let bar = Rect::from_x_y_ranges(across, y - 2.0..=y + 2.0);
    painter.rect_filled(bar, 2, theme::LINE);
    painter.rect_filled(bar.with_max_x(head), 2, Color32::from_rgb(96, 150, 204));
    let marks = viewer.feed.session.chronicle().marks.iter().filter(|mark| mark.time >= start);
    let mut last_x = [f32::MIN; 4];
    for mark in marks.clone() {
        let x = x_of(mark.time).round();
        if x - last_x[mark.kind as usize] >= 3.0 {
            last_x[mark.kind as usize] = x;
            painter.add(mark_shape(mark.kind, pos2(x, y)));
        }
    }
    painter.circle(pos2(head, y), 5.5, Color32::WHITE, Stroke::new(1.5, theme::PANEL));

    let Some(pointer) = response.interact_pointer_pos().or(response.hover_pos()) else { return };
    // Rituals are above the bar and deaths below. On the bar itself nothing snaps.
    let distance = |mark: &Mark| (x_of(mark.time) - pointer.x).abs();
    let in_lane = |mark: &&Mark| {
        if mark.kind == MarkKind::Death { pointer.y > y + 3.0 } else { pointer.y < y - 3.0 }
    };
    let nearest = marks.filter(in_lane).min_by(|a, b| distance(a).total_cmp(&distance(b)));
    let near = nearest.filter(|mark| distance(mark) <= SNAP).copied();
    match near {
        Some(mark) if response.clicked() => viewer.show_line(mark.line),
        _ if response.dragged() || response.clicked() => viewer.seek(time_at(pointer.x)),
        _ => {}
    }
    let entry = near.and_then(|mark| viewer.feed.session.history().entry(mark.line));
    let what = entry.map(|entry| {
        let who = entry.player.map(|player| format!("#{player} ")).unwrap_or_default();
        let what = zappy_state::describe(&entry, viewer.feed.session.latest());
        let why = entry.cause.map(|cause| format!(": {cause}")).unwrap_or_default();
        format!("{}  {who}{what}{why}", clock(entry.time))
    });
    response.on_hover_text_at_pointer(what.unwrap_or_else(|| clock(time_at(pointer.x))));
}

fn mark_shape(kind: MarkKind, on_bar: Pos2) -> Shape {
    let outline = |points: &[[f32; 2]], colour| {
        let points = points.iter().map(|[x, y]| on_bar + vec2(*x, *y)).collect();
        Shape::convex_polygon(points, colour, Stroke::NONE)
    };
    match kind {
        MarkKind::Death => {
            outline(&[[-1.0, 5.0], [1.0, 5.0], [1.0, 11.0], [-1.0, 11.0]], theme::DIM)
        }
        MarkKind::Elevation => outline(&[[0.0, -12.0], [4.0, -4.0], [-4.0, -4.0]], theme::ACCENT),
        MarkKind::FailedRitual => outline(&[[-3.5, -11.0], [3.5, -11.0], [0.0, -4.0]], theme::BAD),
        MarkKind::Victory => {
            outline(&[[0.0, -14.0], [5.0, -9.0], [0.0, -4.0], [-5.0, -9.0]], theme::GOOD)
        }
    }
}
