//! What is written over the scene: labels, coordinates, banners and the key hint.

use egui::text::{LayoutJob, TextWrapping};
use egui::{Align2, Color32, FontId, Painter, Pos2, Rect, Shape, Stroke, Ui, vec2};
use glam::Vec2;
use zappy_protocol::{Event, printable, read_event};
use zappy_state::{Game, LineNumber, Micros, Places, SECOND, in_words};

use super::theme;
use crate::controls::HINT;
use crate::feed::Status;
use crate::scene::{Label, LabelKind, Subject, Surface, View};
use crate::viewer::Viewer;

const MAX_LABELS: usize = 40;
const BUBBLE_CHARS: usize = 28;
/// This many hexadecimal digits at the end of a broadcast are taken for a cipher.
const LEAST_CIPHER: usize = 16;

/// How long the server's last message stays under the map.
const SUBTITLE_TIME: Micros = 6 * SECOND;

/// Text in a rounded box.
struct Tag {
    text: String,
    font: FontId,
    ink: Color32,
    fill: Color32,
    /// Whether it points down at its place.
    tail: bool,
}

impl Tag {
    fn dark(text: String, ink: Color32) -> Self {
        Self {
            text,
            font: FontId::proportional(12.0),
            ink,
            fill: theme::PANEL.gamma_multiply(0.88),
            tail: false,
        }
    }
}

/// Draws tags, lifting or leaving out those that would cover an earlier one.
struct Tags<'a> {
    painter: &'a Painter,
    taken: Vec<Rect>,
}

impl Tags<'_> {
    fn add(&mut self, above: Pos2, tag: Tag, opacity: f32) {
        let (padding, ink) = (vec2(0.5, 0.17) * tag.font.size, tag.ink.gamma_multiply(opacity));
        let mut job = LayoutJob::simple_singleline(tag.text, tag.font, ink);
        job.wrap = TextWrapping {
            max_rows: 3,
            ..TextWrapping::wrap_at_width(self.painter.clip_rect().width() - 50.0)
        };
        let galley = self.painter.layout_job(job);
        let lifts: &[f32] = if tag.tail { &[5.0] } else { &[0.0, 14.0, 28.0] };
        let size = galley.size() + 2.0 * padding;
        let mut areas = lifts
            .iter()
            .map(|lift| Align2::CENTER_BOTTOM.anchor_size(above - vec2(0.0, *lift), size));
        let free = areas.find(|area| !self.taken.iter().any(|taken| taken.intersects(*area)));
        let Some(area) = free.filter(|_| self.taken.len() < MAX_LABELS) else { return };
        let bottom = area.center_bottom();
        self.taken.push(area);
        let fill = tag.fill.gamma_multiply(opacity);
        self.painter.rect_filled(area, 6, fill);
        if tag.tail {
            let points = vec![bottom + vec2(-4.0, -0.5), bottom + vec2(4.0, -0.5), above];
            self.painter.add(Shape::convex_polygon(points, fill, Stroke::NONE));
        }
        self.painter.galley(area.min + padding, galley, ink);
    }
}

pub fn show(ui: &Ui, viewport: Rect, viewer: &Viewer) {
    let painter = &ui.painter().with_clip_rect(viewport);
    let mut tags = Tags { painter, taken: Vec::new() };
    match viewer.scene.layout {
        Some((view, surface)) if viewer.settings.coordinates && surface.is_flat() => {
            coordinates(painter, &view, &surface)
        }
        Some(_) => {}
        None => waiting(painter, viewport, viewer),
    }
    banners(&mut tags, viewport, viewer);
    for subject in [viewer.selected, viewer.hovered] {
        let target = viewer
            .scene
            .targets
            .iter()
            .find(|target| subject == Some(Subject::Player(target.player)));
        if let Some(target) = target {
            let tag = Tag {
                fill: Color32::WHITE,
                tail: true,
                ..Tag::dark(format!("#{}", target.player), theme::PANEL)
            };
            tags.add(
                target.area.center_top(),
                tag,
                if subject == viewer.selected { 1.0 } else { 0.75 },
            );
        }
    }
    for label in viewer.scene.labels.iter().rev().take(2 * MAX_LABELS) {
        if let Some(tag) = tag_of(label, viewer) {
            tags.add(label.at, tag, label.opacity);
        }
    }
    let hint = caption(painter, viewport, Align2::LEFT_BOTTOM, HINT.into(), theme::DIM);
    if let Some(text) = viewer.hovered.and_then(|subject| at_a_glance(viewer.game(), subject)) {
        caption(
            painter,
            viewport.with_min_x(hint.right()),
            Align2::RIGHT_BOTTOM,
            text,
            theme::TEXT,
        );
    }
}

fn at_a_glance(game: &Game, subject: Subject) -> Option<String> {
    Some(match subject {
        Subject::Tile(place) => {
            format!("{}, {}: {}", place.x, place.y, in_words(game.tiles().get(place)))
        }
        Subject::Player(id) => {
            let player = game.player(id)?;
            let (team, bag) = (&game.team(player.team).name, in_words(player.inventory));
            format!("#{id} of {team}, level {}: {bag}", player.level)
        }
    })
}

/// Small text in a corner, readable over anything. Returns where it is.
fn caption(painter: &Painter, viewport: Rect, corner: Align2, text: String, ink: Color32) -> Rect {
    let galley = painter.layout(text, theme::small(), ink, (viewport.width() - 20.0).max(60.0));
    let area = corner.align_size_within_rect(galley.size(), viewport.shrink2(vec2(10.0, 7.0)));
    painter.rect_filled(area.expand2(vec2(5.0, 2.0)), 4, theme::PANEL.gamma_multiply(0.8));
    painter.galley(area.min, galley, ink);
    area
}

fn tag_of(label: &Label, viewer: &Viewer) -> Option<Tag> {
    Some(match label.kind {
        LabelKind::Speech { line, team } => {
            let fill = theme::team_colour(viewer.game().team(team).colour)
                .lerp_to_gamma(Color32::WHITE, 0.6);
            Tag { fill, tail: true, ..Tag::dark(speech(viewer, line)?, Color32::BLACK) }
        }
        LabelKind::Ritual { level, progress } => {
            Tag::dark(format!("To level {level} · {:.0}%", progress * 100.0), theme::ACCENT)
        }
        LabelKind::Outcome { success: true, level, .. } => {
            Tag::dark(format!("Level {level}!"), theme::GOOD)
        }
        LabelKind::Outcome { success: false, line, .. } => {
            let cause = viewer.feed.session.history().entry(line).and_then(|entry| entry.cause);
            let cause = cause.map(|cause| format!(": {cause}")).unwrap_or_default();
            Tag::dark(format!("Ritual failed{cause}"), theme::BAD)
        }
        LabelKind::Crowd { players, top_level: 1 } => {
            Tag::dark(format!("× {players}"), theme::TEXT)
        }
        LabelKind::Crowd { players, top_level } => {
            Tag::dark(format!("× {players} · L{top_level}"), theme::TEXT)
        }
    })
}

fn speech(viewer: &Viewer, line: LineNumber) -> Option<String> {
    let mut reading = read_event(viewer.feed.session.history().entry(line)?.text);
    while let Some(glued) = reading.glued {
        reading = read_event(glued);
    }
    let Event::Broadcast { text, .. } = reading.event? else { return None };
    // A team's cipher says nothing to the eye, and the log has it in full.
    let words = text.trim_end_matches(|letter: char| letter.is_ascii_hexdigit());
    Some(if text.len() - words.len() >= LEAST_CIPHER {
        printable(words.trim_end_matches(['_', ' ']).as_bytes(), BUBBLE_CHARS) + "…"
    } else {
        printable(text.as_bytes(), BUBBLE_CHARS)
    })
}

fn banners(tags: &mut Tags, viewport: Rect, viewer: &Viewer) {
    let game = viewer.game();
    if let Some(winner) = game.winner() {
        let team = game.teams().iter().find(|team| *team.name == *winner);
        let ink = team.map_or(theme::ACCENT, |team| theme::team_colour(team.colour));
        let text = format!("Winner: {}", printable(winner.as_bytes(), 24));
        let tag =
            Tag { font: FontId::proportional(30.0), fill: theme::PANEL, ..Tag::dark(text, ink) };
        tags.add(viewport.center_top() + vec2(0.0, 56.0), tag, 1.0);
    }
    let warning = match game.places() {
        Places::Announced => None,
        Places::Polled => {
            Some("This server announces no moves (ppo). Places are asked for, and lag.")
        }
        Places::Stale => Some("Places may be stale: players act, and no line says where they are."),
    };
    if let Some(warning) = warning {
        let tag = Tag { font: theme::body(), ..Tag::dark(warning.into(), theme::WARNING) };
        let below_winner = if game.winner().is_some() { 56.0 } else { 0.0 };
        tags.add(viewport.center_top() + vec2(viewer.covered / 2.0, 30.0 + below_winner), tag, 1.0);
    }
    if let Status::Lost(reason) = viewer.feed.status() {
        let text = format!("Disconnected: {reason}. Retrying every second.");
        let tag = Tag {
            font: theme::body(),
            fill: Color32::from_rgb(120, 40, 38),
            ..Tag::dark(text, Color32::WHITE)
        };
        tags.add(viewport.center_bottom() - vec2(0.0, 28.0), tag, 1.0);
    } else if let Some((time, text)) = game.last_message()
        && viewer.playback.time() < time + SUBTITLE_TIME
        && !text.is_empty()
        && game.winner().is_none()
    {
        let tag = Tag { font: theme::body(), ..Tag::dark(text.into(), theme::TEXT) };
        tags.add(viewport.center_bottom() + vec2(viewer.covered / 2.0, -28.0), tag, 1.0);
    }
}

fn waiting(painter: &Painter, viewport: Rect, viewer: &Viewer) {
    let name = &viewer.feed.name;
    let detail = match viewer.feed.status() {
        Status::Connecting(Some(reason)) => {
            format!("Cannot reach {name}: {reason}. Retrying every second.")
        }
        Status::Connecting(None) => format!("Connecting to {name}."),
        Status::Replay if viewer.feed.session.latest().size().is_none() => {
            format!("{name} never gives the map's size (msz).")
        }
        _ => "The map's size (msz) has not come yet.".into(),
    };
    let (centre, font) = (viewport.center(), FontId::proportional(22.0));
    painter.text(centre, Align2::CENTER_BOTTOM, "Waiting for server data...", font, theme::TEXT);
    let mut job = LayoutJob::simple(detail, theme::body(), theme::DIM, viewport.width() * 0.8);
    job.halign = egui::Align::Center;
    painter.galley(centre + vec2(0.0, 8.0), painter.layout_job(job), theme::DIM);
}

/// Numbers along the two edges nearest to the camera, as many as fit.
fn coordinates(painter: &Painter, view: &View, surface: &Surface) {
    const SPACING: f32 = 26.0;
    let extent = surface.extent();
    for (name, along, across, side) in
        [("x", Vec2::X, Vec2::Y, -view.forward.z), ("y", Vec2::Y, Vec2::X, -view.forward.x)]
    {
        let (edge, length) = (across * extent * f32::from(side > 0.0), extent.dot(along));
        let place = |at: f32| {
            let on_edge = edge + along * at;
            let (inner, _) = view.project(surface.point(on_edge) - glam::Vec3::Y * 0.2)?;
            let (outer, _) = view
                .project(surface.point(on_edge + across * side.signum()) - glam::Vec3::Y * 0.2)?;
            Some(inner + (outer - inner).normalized() * 10.0)
        };
        let nearest =
            (view.eye.x * along.x + view.eye.z * along.y + length / 2.0).clamp(0.0, length);
        let middle = (nearest + length / 2.0) / 2.0;
        let Some(points_per_tile) =
            place(middle).zip(place(middle + 1.0)).map(|(a, b)| a.distance(b))
        else {
            continue;
        };
        let steps = [1, 2, 5, 10, 20, 50, 100, 200, 500];
        let step = steps
            .into_iter()
            .find(|step| *step as f32 * points_per_tile >= SPACING)
            .unwrap_or(1000);
        let mut last: Option<Pos2> = None;
        for number in (0..length as u32).step_by(step) {
            let clear = |at: &Pos2| {
                view.viewport.contains(*at) && last.is_none_or(|last| last.distance(*at) > 15.0)
            };
            if let Some(at) = place(number as f32 + 0.5).filter(clear) {
                let text = if number == 0 { format!("{name} 0") } else { number.to_string() };
                painter.text(
                    at,
                    Align2::CENTER_CENTER,
                    text,
                    theme::small(),
                    theme::TEXT.gamma_multiply(0.75),
                );
                last = Some(at);
            }
        }
    }
}
