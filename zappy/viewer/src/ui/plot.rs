//! A line for each team over the whole game. Clicking goes to that moment.

use egui::{Align2, Pos2, Sense, Shape, Stroke, Ui, pos2, vec2};
use zappy_protocol::rules::MAX_LEVEL;
use zappy_state::{Micros, Sample};

use super::icons::{self, Icon};
use super::theme;
use crate::viewer::Viewer;

/// More lines than this cannot be told apart.
const MAX_LINES: usize = 16;

#[derive(Clone, Copy, PartialEq)]
pub enum Measure {
    Population,
    TopLevel,
}

impl Measure {
    fn of(self, sample: &Sample, team: usize) -> u32 {
        let (population, level) = sample.teams.get(team).copied().unwrap_or_default();
        if self == Self::Population { population } else { level.into() }
    }
}

pub fn show(ui: &mut Ui, viewer: &mut Viewer, measure: Measure) {
    let height = (ui.content_rect().height() * 0.2 - 66.0).clamp(46.0, 130.0);
    let (area, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::CLICK | Sense::DRAG);
    let (session, end, painter) = (&viewer.feed.session, viewer.feed.end(), ui.painter());
    let latest = Sample { time: end, ..Sample::of(session.latest()) };
    let samples = || session.chronicle().samples.iter().chain([&latest]);
    let teams = session.latest().teams().iter().take(MAX_LINES).enumerate();
    let top = match measure {
        Measure::TopLevel => MAX_LEVEL.into(),
        Measure::Population => {
            let values = samples()
                .flat_map(|sample| teams.clone().map(move |(team, _)| measure.of(sample, team)));
            values.max().unwrap_or(0).max(4).next_multiple_of(2)
        }
    };
    let start = samples().next().map_or(0, |first| first.time);
    let span = end.saturating_sub(start).max(1) as f32;
    let labels = painter.text(area.left_top(), Align2::LEFT_TOP, top, theme::small(), theme::DIM);
    painter.text(
        labels.right_top() + vec2(0.0, height),
        Align2::RIGHT_BOTTOM,
        0,
        theme::small(),
        theme::DIM,
    );
    let inner =
        area.with_min_x(labels.right().max(area.left() + 14.0) + 5.0).shrink2(vec2(0.0, 5.0));
    let inner = inner.with_max_x(inner.right() - icons::ROOM / 2.0);
    let x_of =
        |time: Micros| inner.left() + time.saturating_sub(start) as f32 / span * inner.width();
    for y in [inner.top(), inner.center().y, inner.bottom()] {
        painter.hline(inner.x_range(), y, Stroke::new(1.0, theme::WELL));
    }
    let mut emblems = Vec::new();
    for (index, team) in teams {
        // Teams that are level with each other would hide each other.
        let lift = (index % 4) as f32 * 1.2 - 1.2;
        let mut points: Vec<Pos2> = Vec::new();
        for sample in samples() {
            let y = inner.bottom()
                - measure.of(sample, index) as f32 / top as f32 * inner.height()
                - lift;
            if let [.., before, last] = points[..]
                && (before.y, last.y) == (y, y)
            {
                points.pop();
            }
            points.push(pos2(x_of(sample.time), y));
        }
        // Each team's emblem rides its line at a place of its own.
        let x = inner.right() - (index % 8) as f32 * (icons::ROOM + 2.0);
        let after = points.partition_point(|point| point.x < x).min(points.len() - 1);
        let (from, to) = (points[after.saturating_sub(1)], points[after]);
        let share = ((x - from.x) / (to.x - from.x).max(1.0)).clamp(0.0, 1.0);
        emblems.push((Icon::Team(team.colour), from.lerp(to, share)));
        painter.add(Shape::line(points, Stroke::new(1.5, theme::team_colour(team.colour))));
    }
    emblems.into_iter().for_each(|(emblem, at)| emblem.paint(painter, at));
    if !viewer.playback.is_at_end() {
        painter.vline(x_of(viewer.playback.time()), area.y_range(), Stroke::new(1.0, theme::TEXT));
    }
    if let Some(pointer) = response.interact_pointer_pos() {
        viewer.seek(
            start + (((pointer.x - inner.left()) / inner.width()).clamp(0.0, 1.0) * span) as Micros,
        );
    }
}
