//! Whose figure that is.

use karakale_render::{Align, Canvas, Rect};
use karakale_rules::Mode;
use karakale_sim::Player;
use tilecast_core::Vec2;

use super::MatchHud;
use crate::hud::MARGIN;
use crate::theme::{BLOOD, SOOT, Theme, backing, fitted};

/// From the floor to a name, in cells.
const OVERHEAD: f32 = 0.86;
/// A foe is named while the line of sight passes within this many cells.
const AIMED_AT: f32 = 0.35;

impl MatchHud<'_> {
    /// Friends carry their names overhead, through walls too, as does everyone whom a spectator
    /// can see. A foe is named only under the crosshair, so that no name gives one away.
    pub(super) fn names(&self, canvas: &mut Canvas, theme: Theme) {
        let view = self.view;
        let others =
            self.world.players().filter(|other| other.is_alive() && Some(other.id) != view.player);
        let mut aimed_at: Option<(f32, &Player)> = None;
        for other in others {
            let position = other.motion.position_at(view.alpha);
            let Some((at, hidden)) = self.renderer.locate(position, OVERHEAD) else { continue };
            let (offset, color) = (position - view.position, self.in_match.color(other.id));
            let friend = self.in_match.me.is_some_and(|me| !self.world.are_foes(me, other.id));
            if view.roll == 0.0 && (friend || (self.in_match.me.is_none() && !hidden)) {
                theme.gem(canvas, at, 4.0, color.faded(if hidden { 0.6 } else { 1.0 }));
                self.tag(canvas, theme, at - theme.by(0.0, 17.0), other);
            } else if !hidden
                && view.yaw.direction().perp_dot(offset).abs() < AIMED_AT
                && aimed_at.is_none_or(|(nearest, _)| offset.length() < nearest)
            {
                aimed_at = Some((offset.length(), other));
            }
        }
        if let Some((_, foe)) = aimed_at.filter(|_| view.roll == 0.0) {
            self.tag(canvas, theme, theme.area.centre() + theme.by(0.0, 40.0), foe);
        }
        if self.in_match.room.standings.mode == Mode::Coop {
            self.companions(canvas, theme);
        }
    }

    fn tag(&self, canvas: &mut Canvas, theme: Theme, at: Vec2, player: &Player) {
        let (name, color) = (self.in_match.room.name(player.id), self.in_match.color(player.id));
        let style = theme.plain(15.0).aligned(Align::Centre).colored(color);
        let size = Vec2::X * canvas.text_width(style, name) + theme.by(12.0, 20.0);
        canvas.fill(Rect::around(at, size), SOOT.faded(0.85));
        canvas.text(at, style, name);
    }

    /// How the others are faring, down the left side.
    fn companions(&self, canvas: &mut Canvas, theme: Theme) {
        let mut at = theme.area.at(0.0, 0.2) + theme.by(MARGIN, 0.0);
        for other in self.world.players().filter(|other| Some(other.id) != self.view.player) {
            let color = if other.is_alive() { self.in_match.color(other.id) } else { BLOOD };
            let share = other.health / self.world.content().config.player.health;
            let (name, start) = (self.in_match.room.name(other.id), at + theme.by(63.0, 4.5));
            let style = fitted(canvas, theme.plain(15.0).colored(color), 130.0 * theme.unit, name);
            let end = start + Vec2::X * canvas.text_width(style, name) + theme.by(0.0, 10.0);
            let row = Rect { min: (at - theme.by(MARGIN, 5.5)).round(), max: end };
            backing(canvas, row, 30.0 * theme.unit, 1.0);
            theme.gauge(canvas, Rect::new(at, theme.by(56.0, 9.0)), share, color);
            canvas.text(start, style, name);
            at.y += (22.0 * theme.unit).round();
        }
    }
}
