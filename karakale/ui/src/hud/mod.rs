//! What is shown over the world during play.

mod plates;

use karakale_render::{Align, Canvas, Explored, MapView, Rect, Renderer, Rgba, View, key_color};
use karakale_settings::{Action, Keys};
use karakale_sim::{Player, Tally, UseTarget, World};
use tilecast_core::{Vec2, vec2};

pub(crate) use self::plates::{PLATE, PLATE_OPACITY, weapon_picture};
use crate::messages::key_name;
use crate::theme::{ASH, BONE, Capitals, EMBER, MOSS, SOOT, Theme, fitted, forged, streak};
use crate::{Feedback, draw_boss_bar};

/// In units.
pub(crate) const MARGIN: f32 = 20.0;
pub(crate) const BELOW_MAP: f32 = MARGIN + CORNER_MAP_SIDE + 8.0;
const CORNER_MAP_SIDE: f32 = 128.0;
const OBJECTIVE_WIDTH: f32 = 560.0;
const BANNER_SECONDS: f32 = 3.5;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum MapMode {
    #[default]
    Corner,
    Large,
    Hidden,
}

impl MapMode {
    pub fn next(self) -> Self {
        match self {
            Self::Corner => Self::Large,
            Self::Large => Self::Hidden,
            Self::Hidden => Self::Corner,
        }
    }
}

/// From 1 down to 0, as the shield of a new life runs out.
pub(crate) fn shield_strength(world: &World, player: &Player) -> f32 {
    const FADE_TICKS: f32 = 30.0;
    (f32::from(world.seat_state(player.id).shield) / FADE_TICKS).min(1.0)
}

pub struct Hud<'a> {
    pub world: &'a World,
    pub player: &'a Player,
    pub view: &'a View,
    pub renderer: &'a Renderer,
    pub explored: &'a Explored,
    pub feedback: &'a Feedback,
    pub keys: &'a Keys,
    pub map: MapMode,
}

impl Hud<'_> {
    pub fn draw(&self, canvas: &mut Canvas) {
        let shield = shield_strength(self.world, self.player);
        self.feedback.draw_flashes(canvas, self.player, shield, self.view.comfort.flashes);
        if !self.player.is_alive() {
            return;
        }
        let theme = Theme::of(canvas);
        let area = theme.area.shrunk(MARGIN * theme.unit);
        let plate = PLATE * theme.unit;
        if self.map == MapMode::Large {
            self.large_map(canvas, theme);
        } else {
            self.feedback.draw_crosshair(canvas, theme, self.view);
            self.prompt(canvas, theme);
            self.banner(canvas, theme);
            draw_boss_bar(canvas, self.world);
        }
        if self.map == MapMode::Corner {
            self.corner_map(canvas, theme, area);
        }
        if self.world.terms().is_none_or(|terms| !terms.versus) {
            self.objectives(canvas, theme, area.min);
        }
        self.health(canvas, theme, area.place(plate, 0.0, 1.0));
        self.weapon(canvas, theme, area.place(plate, 1.0, 1.0));
        self.feedback.messages.draw(canvas, theme, self.world);
    }

    fn objectives(&self, canvas: &mut Canvas, theme: Theme, corner: Vec2) {
        let (level, progress, style) =
            (self.world.level(), self.world.scene().progress(), theme.plain(16.0));
        let mut at = corner + vec2(0.0, 8.0 * theme.unit);
        let room = match crate::boss_bar::left_edge(theme, self.world) {
            Some(bar) => bar - corner.x - 30.0 * theme.unit,
            None => OBJECTIVE_WIDTH * theme.unit,
        };
        // From the edge of the screen, so that the words can be read against any sky.
        let shade = |canvas: &mut Canvas, at: Vec2, size: Vec2| {
            let rect = Rect {
                min: vec2(theme.area.min.x, at.y - size.y / 2.0),
                max: at + size * vec2(1.0, 0.5),
            };
            canvas.fade(rect, SOOT.faded(0.65), SOOT.faded(0.0));
        };
        let mut item = |mark: char, color: Rgba, text: &str| {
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
        };
        for objective in &level.objectives {
            match progress.towards(objective.goal).is_complete() {
                true => item('✔', MOSS, &objective.text),
                false => item('◆', BONE, &objective.text),
            }
        }
        if level.exit.is_some() && progress.objectives_met(level) {
            item('◆', BONE, "Find the exit");
        }
        if let Tally { count, total: total @ 1.. } = progress.kills {
            shade(canvas, at, vec2(160.0 * theme.unit, style.line_height()));
            canvas.text(at, style.colored(ASH), format_args!("Kills {count} / {total}"));
        }
    }

    fn prompt(&self, canvas: &mut Canvas, theme: Theme) {
        let (at, style) = (theme.area.at(0.5, 0.58), theme.plain(17.0).aligned(Align::Centre));
        let key = self.keys.name(Action::Use);
        match self.world.use_target(self.player.id) {
            Some(UseTarget::Door(_)) => canvas.text(at, style, format_args!("[{key}]  Open")),
            Some(UseTarget::Exit) => {
                canvas.text(at, style, format_args!("[{key}]  Leave the level"))
            }
            Some(UseTarget::LockedDoor(_, key)) => canvas.text(
                at,
                style.colored(key_color(key)),
                format_args!("Locked: {} key", key_name(key)),
            ),
            // A secret is for the player to notice, and a note opens by itself.
            Some(UseTarget::Secret(_) | UseTarget::Note(_)) | None => return,
        };
    }

    fn banner(&self, canvas: &mut Canvas, theme: Theme) {
        let seconds = self.world.scene().progress().seconds();
        let opacity = (seconds * 3.0).min(BANNER_SECONDS - seconds);
        if opacity > 0.0 && !self.world.level().title.is_empty() {
            let style = theme.heading(36.0).colored(EMBER.faded(opacity));
            let title = Capitals(&self.world.level().title);
            let style = fitted(canvas, style, theme.area.size().x * 0.62, &title);
            let band = Rect::around(theme.area.at(0.5, 0.27), theme.by(820.0, 60.0));
            streak(canvas, band, SOOT.faded(0.75 * opacity.min(1.0)));
            for edge in [0.0, 1.0] {
                theme.gleam(canvas, band.at(0.5, edge), band.size().x * 0.8, style.color);
            }
            forged(canvas, band.centre(), style, title);
        }
    }

    fn corner_map(&self, canvas: &mut Canvas, theme: Theme, area: Rect) {
        let size = Vec2::splat(CORNER_MAP_SIDE * theme.unit);
        let rect = area.place(size, 1.0, 0.0);
        theme.panel(canvas, rect, PLATE_OPACITY);
        let map = MapView {
            rect: rect.shrunk(6.0 * theme.unit),
            centre: self.view.position,
            pixels_per_cell: 8.0 * theme.unit,
        };
        map.draw(canvas, self.world, self.explored, self.view);
    }

    fn large_map(&self, canvas: &mut Canvas, theme: Theme) {
        let (explored, unit) = (self.explored, theme.unit);
        canvas.fill(canvas.screen(), SOOT.faded(0.8));
        let rect = Rect { min: theme.area.at(0.05, 0.12), max: theme.area.at(0.95, 0.9) };
        if let Some(extent) = explored.extent() {
            let map = MapView::fitting(rect, extent, [9.0 * unit, 24.0 * unit], self.view.position);
            map.draw(canvas, self.world, explored, self.view);
        }
        let style = theme.plain(14.0).colored(ASH);
        let mut at = theme.area.at(0.5, 0.95) - vec2(212.0 * unit, 0.0);
        for (name, color) in MapView::LEGEND {
            canvas.dot(at, 4.5 * unit, color);
            at.x += canvas.text(at + vec2(10.0 * unit, 0.0), style, name) + 34.0 * unit;
        }
    }
}
