//! Whose figure that is.

use karakale_render::{Align, Canvas};
use karakale_rules::Mode;
use karakale_sim::Player;

use super::MatchHud;
use crate::hud::MARGIN;
use crate::theme::{BLOOD, Theme, squeezed};
use karakale_render::Rect;

/// From the floor to a name, in cells.
const OVERHEAD: f32 = 0.86;
/// A foe is named while the line of sight passes within this many cells.
const AIMED_AT: f32 = 0.35;

impl MatchHud<'_> {
    /// Friends carry their names overhead, through walls too, as does everyone whom a spectator
    /// can see. A foe is named only under the crosshair, so that no name gives one away.
    pub(super) fn names(&self, canvas: &mut Canvas, theme: Theme) {
        let (view, style) = (self.view, theme.plain(15.0).aligned(Align::Centre));
        let others =
            self.world.players().filter(|other| other.is_alive() && Some(other.id) != view.player);
        let mut aimed_at: Option<(f32, &Player)> = None;
        for other in others {
            let position = other.motion.position_at(view.alpha);
            let Some((at, hidden)) = self.renderer.locate(position, OVERHEAD) else { continue };
            let (offset, color) = (position - view.position, self.contest.color(other.id));
            let friend = self.contest.me.is_some_and(|me| !self.world.are_foes(me, other.id));
            if view.roll == 0.0 && (friend || (self.contest.me.is_none() && !hidden)) {
                let color = color.faded(if hidden { 0.55 } else { 1.0 });
                theme.gem(canvas, at, 4.0, color);
                canvas.text(
                    at - theme.by(0.0, 14.0),
                    style.colored(color),
                    self.contest.room.name(other.id),
                );
            } else if !hidden
                && view.yaw.direction().perp_dot(offset).abs() < AIMED_AT
                && aimed_at.is_none_or(|(nearest, _)| offset.length() < nearest)
            {
                aimed_at = Some((offset.length(), other));
            }
        }
        if let Some((_, foe)) = aimed_at.filter(|_| view.roll == 0.0) {
            let style = style.colored(self.contest.color(foe.id));
            canvas.text(
                theme.area.centre() + theme.by(0.0, 36.0),
                style,
                self.contest.room.name(foe.id),
            );
        }
        if self.contest.room.standings.mode == Mode::Coop {
            self.companions(canvas, theme);
        }
    }

    /// How the others are faring, down the left side.
    fn companions(&self, canvas: &mut Canvas, theme: Theme) {
        let mut at = theme.area.at(0.0, 0.2) + theme.by(MARGIN, 0.0);
        for other in self.world.players().filter(|other| Some(other.id) != self.view.player) {
            let color =
                if other.is_alive() { self.contest.color(other.id) } else { BLOOD.faded(0.7) };
            let share = other.health / self.world.content().config.player.health;
            theme.gauge(canvas, Rect::new(at, theme.by(56.0, 9.0)), share, color);
            let style = theme.plain(14.0).colored(color);
            squeezed(
                canvas,
                at + theme.by(63.0, 4.5),
                style,
                130.0 * theme.unit,
                self.contest.room.name(other.id),
            );
            at.y += 19.0 * theme.unit;
        }
    }
}
