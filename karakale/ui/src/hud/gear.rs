//! What is shown beside the plates: armour, bombs and power-ups.

use karakale_content::{Color, Id, PowerUp};
use karakale_render::{Align, Canvas, Moment, Rect, Rgba};
use karakale_settings::Action;
use tilecast_core::{Vec2, vec2};

use super::Hud;
use super::plates::{PLATE_OPACITY, pickup_picture};
use crate::theme::{ASH, BONE, Capitals, FROST, IRON, Theme, fitted, forged};

/// These are in units.
const GAP: f32 = 6.0;
const ARMOUR_PLATE: Vec2 = vec2(124.0, 70.0);
const BOMB_PLATE: Vec2 = vec2(70.0, 70.0);
const POWER_UP_PLATE: Vec2 = vec2(224.0, 44.0);
/// Above the weapon's plate, with its slots and its name.
const POWER_UPS_BEGIN: f32 = 56.0;
/// A power-up blinks for this long before it ends.
const WARNING_SECONDS: f32 = 3.0;
const TINT_STRENGTH: f32 = 0.45;

fn on_screen(color: Color) -> Rgba {
    let [red, green, blue] = color.map(|channel| (channel * 255.0) as u8);
    Rgba::hex(u32::from_be_bytes([0, red, green, blue]))
}

/// 1, until the last seconds make it go on and off.
fn blink(seconds_left: f32) -> f32 {
    if seconds_left < WARNING_SECONDS && seconds_left % 0.5 < 0.2 { 0.3 } else { 1.0 }
}

impl Hud<'_> {
    /// To the right of the plate for health, while there is any armour.
    pub(super) fn armour(&self, canvas: &mut Canvas, theme: Theme, health: Rect) {
        let armour = self.player.armour.floor();
        if armour <= 0.0 {
            return;
        }
        let plate = Rect::new(health.at(1.0, 0.0) + theme.by(GAP, 0.0), ARMOUR_PLATE * theme.unit);
        let at = |x: f32, y: f32| plate.min + theme.by(x, y);
        theme.panel(canvas, plate, PLATE_OPACITY);
        let pickups = &self.world.content().config.pickups;
        let best = pickups.values().map(|it| it.armour).fold(0.0, f32::max);
        if let Some(picture) = pickup_picture(self.world, self.renderer, |it| it.armour == best) {
            let icon = Rect::around(at(27.0, 27.0), theme.by(32.0, 34.0));
            canvas.glow(icon.shrunk(-9.0 * theme.unit), FROST.faded(0.4));
            canvas.icon(picture, icon, Rgba::WHITE);
        }
        forged(canvas, at(50.0, 27.0), theme.display(34.0), armour);
        let armours = pickups.values().filter(|it| it.armour > 0.0);
        let most = armours.map(|it| it.armour_max).fold(armour, f32::max);
        let bar = Rect::new(at(12.0, 50.0), theme.by(ARMOUR_PLATE.x - 24.0, 11.0));
        theme.gauge(canvas, bar, armour / most, ASH.towards(FROST, 0.5));
    }

    /// To the left of the weapon's plate: how many can be thrown, and with which key.
    pub(super) fn bombs(&self, canvas: &mut Canvas, theme: Theme, weapon: Rect) {
        let content = self.world.content();
        let config = &content.config;
        let Some(bomb) = config.bomb else { return };
        let Some(count @ 1..) = self.player.arsenal.uses_left(bomb, config) else { return };
        let corner = weapon.min - theme.by(GAP + BOMB_PLATE.x, 0.0);
        let at = |x: f32, y: f32| corner + theme.by(x, y);
        theme.panel(canvas, Rect::new(corner, BOMB_PLATE * theme.unit), PLATE_OPACITY);
        let picture = config.attacks[bomb.attack].projectile.and_then(|kind| {
            let sprite = config.projectiles[kind].look.sprite;
            self.renderer.textures().picture(content, sprite, "flight", Moment::Phase(0.0), 0)
        });
        if let Some(picture) = picture {
            canvas.icon(picture, Rect::around(at(22.0, 27.0), theme.by(26.0, 30.0)), Rgba::WHITE);
        }
        forged(canvas, at(50.0, 29.0), theme.display(26.0).aligned(Align::Centre), count);
        let (key, style) = (self.keys.name(Action::Throw), theme.plain(13.0).colored(ASH));
        let style = fitted(canvas, style.aligned(Align::Centre), 56.0 * theme.unit, &key);
        canvas.text(at(BOMB_PLATE.x / 2.0, 55.0), style, key);
    }

    /// The edges of the screen take the colour of each power-up.
    pub(super) fn power_up_tints(&self, canvas: &mut Canvas) {
        let config = &self.world.content().config;
        for (id, left) in self.player.power_ups.running(config) {
            let strength = TINT_STRENGTH * blink(left) * self.view.comfort.flashes;
            canvas.vignette(on_screen(config.power_ups[id].color).faded(strength));
        }
    }

    /// Their timers, stacked above the weapon's plate.
    pub(super) fn power_ups(&self, canvas: &mut Canvas, theme: Theme, weapon: Rect) {
        let mut foot = weapon.min - theme.by(0.0, POWER_UPS_BEGIN);
        for (id, left) in self.player.power_ups.running(&self.world.content().config) {
            let plate =
                Rect::new(foot - theme.by(0.0, POWER_UP_PLATE.y), POWER_UP_PLATE * theme.unit);
            self.power_up(canvas, theme, plate, id, left);
            foot = plate.min - theme.by(0.0, GAP);
        }
    }

    fn power_up(&self, canvas: &mut Canvas, theme: Theme, plate: Rect, id: Id<PowerUp>, left: f32) {
        let power_up = &self.world.content().config.power_ups[id];
        let color = IRON.towards(on_screen(power_up.color), blink(left));
        let at = |x: f32, y: f32| plate.min + theme.by(x, y);
        theme.panel(canvas, plate, PLATE_OPACITY);
        let icon = Rect::around(at(26.0, 22.0), theme.by(28.0, 30.0));
        canvas.glow(icon.shrunk(-9.0 * theme.unit), color.faded(0.5));
        match pickup_picture(self.world, self.renderer, |it| it.power_up == Some(id)) {
            Some(picture) => canvas.icon(picture, icon, Rgba::WHITE),
            None => theme.gem(canvas, icon.centre(), 9.0, color),
        }
        let label = Capitals(&power_up.label);
        let style = fitted(canvas, theme.caption().colored(BONE), 120.0 * theme.unit, &label);
        canvas.text(at(50.0, 16.0), style, label);
        let bar = Rect::new(at(50.0, 27.0), theme.by(120.0, 8.0));
        theme.gauge(canvas, bar, (left / power_up.seconds).min(1.0), color);
        forged(canvas, at(212.0, 22.0), theme.display(24.0).aligned(Align::Right), left.ceil());
    }
}
