//! What is shown over the world during play.

use karakale_content::Key;
use karakale_render::{Align, Canvas, MapView, Moment, Rect, Renderer, Rgba, View, key_color};
use karakale_sim::{Player, Tally, UseTarget, WeaponPhase, World};
use tilecast_core::{Vec2, vec2};

use crate::Feedback;
use crate::messages::key_name;
use crate::theme::{ASH, BLOOD, BONE, Capitals, EMBER, IRON, MOSS, SOOT, Theme, fitted};

const MARGIN: f32 = 20.0;
/// The health and weapon plates.
const PLATE: Vec2 = vec2(204.0, 66.0);
const PLATE_OPACITY: f32 = 0.6;
const CORNER_MAP_SIDE: f32 = 136.0;
const OBJECTIVE_WIDTH: f32 = 560.0;
const LOW_HEALTH: f32 = 0.3;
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

pub struct Hud<'a> {
    pub world: &'a World,
    pub player: &'a Player,
    pub view: &'a View,
    pub renderer: &'a Renderer,
    pub feedback: &'a Feedback,
    pub map: MapMode,
}

impl Hud<'_> {
    pub fn draw(&self, canvas: &mut Canvas) {
        self.feedback.draw_flashes(canvas, self.player);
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
        }
        if self.map == MapMode::Corner {
            self.corner_map(canvas, theme, area);
        }
        self.objectives(canvas, theme, area.min);
        self.health(canvas, theme, Rect::new(area.at(0.0, 1.0) - vec2(0.0, plate.y), plate));
        self.weapon(canvas, theme, Rect::new(area.max - plate, plate));
        self.feedback.messages.draw(canvas, theme, self.world);
    }

    fn health(&self, canvas: &mut Canvas, theme: Theme, plate: Rect) {
        let (content, unit) = (self.world.content(), theme.unit);
        let share = self.player.health / content.config.player.health;
        let color = if share <= LOW_HEALTH { BLOOD } else { BONE };
        let at = |x: f32, y: f32| plate.min + vec2(x, y) * unit;
        theme.panel(canvas, plate, PLATE_OPACITY);
        for arm in [vec2(24.0, 8.0), vec2(8.0, 24.0)] {
            canvas.fill(Rect::around(at(26.0, 27.0), arm * unit), BLOOD);
        }
        canvas.text(at(48.0, 27.0), theme.display(38.0).colored(color), self.player.health.ceil());
        gauge(canvas, theme, plate, share, if share <= LOW_HEALTH { BLOOD } else { MOSS });

        let held = [Key::Gold, Key::Silver].into_iter().filter(|key| self.player.keys.has(*key));
        for (index, key) in held.enumerate() {
            let slot = Rect::around(at(182.0 - 32.0 * index as f32, 27.0), vec2(28.0, 36.0) * unit);
            let pickup = content.config.pickups.values().find(|pickup| pickup.key == Some(key));
            let gallery = self.renderer.gallery();
            match pickup.and_then(|key| {
                gallery.picture(content, key.look.sprite, "idle", Moment::Phase(0.0), 0)
            }) {
                Some(picture) => canvas.icon(picture, slot, Rgba::WHITE),
                None => canvas.dot(slot.centre(), 9.0 * unit, key_color(key)),
            }
        }
    }

    fn weapon(&self, canvas: &mut Canvas, theme: Theme, plate: Rect) {
        let (config, arsenal, unit) =
            (&self.world.content().config, &self.player.arsenal, theme.unit);
        let (weapon, slot) = (&config.weapons[arsenal.current], arsenal.slot(arsenal.current));
        let at = |x: f32, y: f32| plate.min + vec2(x, y) * unit;
        theme.panel(canvas, plate, PLATE_OPACITY);
        let number = theme.display(38.0).aligned(Align::Right);
        if weapon.magazine == 0 {
            canvas.text(at(116.0, 27.0), number, '∞');
            gauge(canvas, theme, plate, 1.0, EMBER);
        } else {
            let share = f32::from(slot.magazine) / f32::from(weapon.magazine);
            canvas.text(
                at(116.0, 27.0),
                number.colored(if share <= 0.25 { BLOOD } else { BONE }),
                slot.magazine,
            );
            let reserve = theme.display(22.0).colored(if slot.reserve == 0 { BLOOD } else { ASH });
            canvas.text(at(124.0, 32.0), reserve, format_args!("/ {}", slot.reserve));
            match arsenal.phase {
                WeaponPhase::Reload => {
                    gauge(canvas, theme, plate, arsenal.progress(self.view.alpha), BONE)
                }
                _ => gauge(canvas, theme, plate, share, EMBER),
            }
        }

        let pitch = (PLATE.x + 3.0) / config.weapons.len().max(7) as f32;
        for (id, _) in config.weapons.iter() {
            let rect =
                Rect::new(at(id.index() as f32 * pitch, -26.0), vec2(pitch - 3.0, 22.0) * unit);
            let color = match arsenal.slot(id).owned {
                true if id == arsenal.wanted => EMBER,
                true if arsenal.is_usable(id, config) => BONE,
                true => BLOOD.faded(0.7),
                false => IRON,
            };
            canvas.fill(rect, SOOT.faded(PLATE_OPACITY));
            if id == arsenal.wanted {
                canvas.outline(rect, unit, EMBER);
            }
            canvas.text(
                rect.centre(),
                theme.plain(14.0).aligned(Align::Centre).colored(color),
                id.index() + 1,
            );
        }
        let label = Capitals(&weapon.label);
        canvas.text(at(PLATE.x, -40.0), theme.plain(15.0).aligned(Align::Right), label);
    }

    fn objectives(&self, canvas: &mut Canvas, theme: Theme, corner: Vec2) {
        let (level, progress, style) =
            (self.world.level(), self.world.scene().progress(), theme.plain(16.0));
        let mut at = corner + vec2(0.0, 8.0 * theme.unit);
        let mut item = |mark: char, color: Rgba, text: &str| {
            let (style, indent) = (style.colored(color), 19.0 * theme.unit);
            canvas.text(at, style, mark);
            canvas.wrap(style, OBJECTIVE_WIDTH * theme.unit, text, |canvas, _, line| {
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
            canvas.text(at, style.colored(ASH), format_args!("Kills {count} / {total}"));
        }
    }

    fn prompt(&self, canvas: &mut Canvas, theme: Theme) {
        let (at, style) = (theme.area.at(0.5, 0.58), theme.plain(17.0).aligned(Align::Centre));
        match self.world.use_target(self.player.id) {
            Some(UseTarget::Door(_)) => canvas.text(at, style, "[E]  Open"),
            Some(UseTarget::Exit) => canvas.text(at, style, "[E]  Leave the level"),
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
        if opacity > 0.0 {
            let style = theme.heading(36.0).colored(EMBER.faded(opacity));
            let title = Capitals(&self.world.level().title);
            let style = fitted(canvas, style, theme.area.size().x * 0.62, &title);
            canvas.text(theme.area.at(0.5, 0.17), style, title);
        }
    }

    fn corner_map(&self, canvas: &mut Canvas, theme: Theme, area: Rect) {
        let size = Vec2::splat(CORNER_MAP_SIDE * theme.unit);
        let rect = Rect::new(area.at(1.0, 0.0) - vec2(size.x, 0.0), size);
        theme.panel(canvas, rect, PLATE_OPACITY);
        let map = MapView {
            rect: rect.shrunk(theme.unit),
            centre: self.view.position,
            pixels_per_cell: 8.0 * theme.unit,
        };
        map.draw(canvas, self.world, self.renderer.explored(), self.view);
    }

    fn large_map(&self, canvas: &mut Canvas, theme: Theme) {
        let (explored, unit) = (self.renderer.explored(), theme.unit);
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

/// A bar along the foot of a plate.
fn gauge(canvas: &mut Canvas, theme: Theme, plate: Rect, share: f32, color: Rgba) {
    let bar = Rect::new(
        plate.min + vec2(14.0, 51.0) * theme.unit,
        vec2(PLATE.x - 28.0, 5.0) * theme.unit,
    );
    canvas.fill(bar, IRON.faded(0.6));
    canvas.fill(Rect { max: bar.at(share.min(1.0), 1.0), ..bar }, color);
}
