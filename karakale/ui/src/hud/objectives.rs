//! What is left to do in the level, and who must die for it.

use karakale_content::Goal;
use karakale_render::{Canvas, Rect, Rgba, draw_target_mark, living_targets};
use karakale_sim::Tally;
use tilecast_core::{Vec2, vec2};

use super::Hud;
use crate::theme::{ASH, BONE, EMBER, MOSS, SOOT, Theme};

/// In units.
const WIDTH: f32 = 560.0;
const MARK_RADIUS: f32 = 6.0;
/// From a target's head to its mark, in cells.
const OVERHEAD: f32 = 0.08;
const BEHIND_WALL_OPACITY: f32 = 0.6;

/// Just above `foot`.
fn target_mark(canvas: &mut Canvas, theme: Theme, foot: Vec2, opacity: f32) {
    draw_target_mark(canvas, foot - theme.by(0.0, MARK_RADIUS), MARK_RADIUS * theme.unit, opacity);
}

impl Hud<'_> {
    pub(super) fn objectives(&self, canvas: &mut Canvas, theme: Theme, corner: Vec2) {
        let (level, progress, style) =
            (self.world.level(), self.world.scene().progress(), theme.plain(16.0));
        let mut at = corner + vec2(0.0, 8.0 * theme.unit);
        let room = match crate::boss_bar::left_edge(theme, self.world) {
            Some(bar) => bar - corner.x - 30.0 * theme.unit,
            None => (WIDTH * theme.unit).min(theme.area.size().x * 0.55),
        };
        // From the edge of the screen, so that the words can be read against any sky.
        let shade = |canvas: &mut Canvas, at: Vec2, size: Vec2| {
            let rect = Rect {
                min: vec2(theme.area.min.x, at.y - size.y / 2.0),
                max: at + size * vec2(1.0, 0.5),
            };
            canvas.fade(rect, SOOT.faded(0.65), SOOT.faded(0.0));
        };
        let mut item = |mark: char, color: Rgba, text: &str, left: Option<u32>| {
            let (style, indent) = (style.colored(color), 19.0 * theme.unit);
            canvas.wrap(style, room, text, |canvas, number, line| {
                let width = canvas.text_width(style, line) + 4.0 * indent;
                shade(canvas, at, vec2(width, style.line_height()));
                if number == 0 {
                    canvas.text(at, style.colored(if color == BONE { EMBER } else { color }), mark);
                }
                canvas.text(at + vec2(indent, 0.0), style, line);
                at.y += style.line_height();
            });
            if let Some(left) = left {
                shade(canvas, at, vec2(200.0 * theme.unit, style.line_height()));
                target_mark(
                    canvas,
                    theme,
                    at + vec2(indent + 6.0 * theme.unit, MARK_RADIUS * theme.unit),
                    1.0,
                );
                let targets = if left == 1 { "target" } else { "targets" };
                let at_text = at + vec2(2.0 * indent, 0.0);
                canvas.text(at_text, style, format_args!("{left} {targets} left"));
                at.y += style.line_height();
            }
        };
        for objective in &level.objectives {
            let done = progress.towards(objective.goal);
            let left = (objective.goal == Goal::KillTargets)
                .then(|| done.total.saturating_sub(done.count));
            match done.is_complete() {
                true => item('✔', MOSS, &objective.text, None),
                false => item('◆', BONE, &objective.text, left),
            }
        }
        if level.exit.is_some() && progress.objectives_met(level) {
            item('◆', BONE, "Find the exit", None);
        }
        if let Tally { count, total: total @ 1.. } = progress.kills {
            shade(canvas, at, vec2(160.0 * theme.unit, style.line_height()));
            canvas.text(at, style.colored(ASH), format_args!("Kills {count} / {total}"));
        }
    }

    /// Marks every target in sight. If there is none, the nearest is marked through the walls.
    pub(super) fn mark_targets(&self, canvas: &mut Canvas, theme: Theme) {
        let (content, view) = (self.world.content(), self.view);
        let (mut any_in_sight, mut nearest) = (false, (f32::MAX, None));
        for enemy in living_targets(self.world) {
            let look = content.config.enemies[enemy.kind].figure.look;
            let stands = content.art.sprites[look.sprite].stands * look.scale;
            let (position, feet) =
                (enemy.motion.position_at(view.alpha), enemy.motion.height_at(view.alpha));
            let locate = |height: f32| self.renderer.locate(position, feet + height);
            let foot = locate(stands + OVERHEAD).map(|(foot, _)| foot);
            let is_seen = locate(stands * 0.8).is_some_and(|(_, is_hidden)| !is_hidden);
            if let Some(foot) = foot.filter(|_| is_seen) {
                any_in_sight = true;
                target_mark(canvas, theme, foot, 1.0);
            } else if position.distance(view.position) < nearest.0 {
                nearest = (position.distance(view.position), foot);
            }
        }
        if let Some(foot) = nearest.1.filter(|_| !any_in_sight) {
            target_mark(canvas, theme, foot, BEHIND_WALL_OPACITY);
        }
    }
}
