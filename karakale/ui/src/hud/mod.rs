//! What is shown over the world during play.

mod gear;
mod objectives;
mod plates;

use karakale_render::{
    Align, Canvas, Explored, MapView, Rect, Renderer, View, exit_is_open, key_color,
};
use karakale_settings::{Action, HudStyle, Keys};
use karakale_sim::{Player, UseTarget, World};
use tilecast_core::Vec2;

pub(crate) use self::plates::{PLATE, PLATE_OPACITY, weapon_picture};
use crate::Feedback;
use crate::boss_bar::draw_boss_bar;
use crate::theme::{ASH, BLOOD, Capitals, EMBER, SOOT, Theme, fitted, forged, streak};

/// In units.
pub(crate) const MARGIN: f32 = 20.0;
pub(crate) const BELOW_MAP: f32 = MARGIN + CORNER_MAP_SIDE + 8.0;
const CORNER_MAP_SIDE: f32 = 128.0;
const LEGEND_WIDTH: f32 = 190.0;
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
    pub style: HudStyle,
}

impl Hud<'_> {
    pub fn draw(&self, canvas: &mut Canvas) {
        let shield = shield_strength(self.world, self.player);
        self.feedback.draw_flashes(canvas, self.player, shield, self.view.comfort.flashes);
        if !self.player.is_alive() {
            return;
        }
        self.power_up_tints(canvas);
        let theme = Theme::of_hud(canvas, self.style.scale);
        let area = theme.area.shrunk(MARGIN * theme.unit);
        let plate = PLATE * theme.unit;
        if self.map == MapMode::Large {
            self.large_map(canvas);
        } else {
            self.mark_targets(canvas, theme);
            self.feedback.draw_crosshair(canvas, self.view, self.style);
            self.prompt(canvas, theme);
            self.banner(canvas, theme);
            draw_boss_bar(canvas, theme, self.world);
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

    fn prompt(&self, canvas: &mut Canvas, theme: Theme) {
        let (at, style) = (theme.area.at(0.5, 0.58), theme.plain(17.0).aligned(Align::Centre));
        let key = self.keys.name(Action::Use);
        match self.world.use_target(self.player.id) {
            Some(UseTarget::Door(_)) => canvas.text(at, style, format_args!("[{key}]  Open")),
            Some(UseTarget::Exit | UseTarget::SecretExit(_)) if !exit_is_open(self.world) => {
                let is_versus = self.world.terms().is_some_and(|terms| terms.versus);
                let text = if is_versus { "Shut" } else { "Shut until the objectives are met" };
                canvas.text(at, style.colored(BLOOD), text)
            }
            Some(UseTarget::Lever(_)) => canvas.text(at, style, format_args!("[{key}]  Pull")),
            Some(UseTarget::Exit | UseTarget::SecretExit(_)) => {
                canvas.text(at, style, format_args!("[{key}]  Leave the level"))
            }
            Some(UseTarget::LockedDoor(_, key)) => canvas.text(
                at,
                style.colored(key_color(key)),
                format_args!("Locked: {} key", key.name()),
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
        map.draw(canvas, self.world, self.explored, self.renderer);
    }

    fn large_map(&self, canvas: &mut Canvas) {
        let (explored, theme) = (self.explored, Theme::of(canvas));
        let unit = theme.unit;
        canvas.fill(canvas.screen(), SOOT.faded(0.8));
        let rect = Rect {
            min: theme.area.at(0.05, 0.12),
            max: theme.area.at(1.0, 0.86) - theme.by(LEGEND_WIDTH, 0.0),
        };
        if let Some(extent) = explored.extent() {
            let map = MapView::fitting(rect, extent, [9.0 * unit, 24.0 * unit], self.view.position);
            map.draw(canvas, self.world, explored, self.renderer);
        }
        let style = theme.plain(14.0).colored(ASH);
        let mut at = rect.at(1.0, 0.0) + theme.by(20.0, 10.0);
        for &(name, color) in MapView::LEGEND {
            canvas.dot(at, 4.5 * unit, color);
            canvas.text(at + theme.by(12.0, 0.0), style, name);
            at.y += style.line_height();
        }
    }
}
