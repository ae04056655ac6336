//! Pictures that show what a setting does.

use karakale_render::{Align, Rect, Rgba};
use karakale_settings::HudStyle;
use tilecast_core::{Vec2, vec2};

use super::Ui;
use crate::crosshair::draw_crosshair;
use crate::theme::{ASH, BLOOD, BONE, EMBER, FLAME, IRON, MOSS, SOOT, squeezed};

impl Ui<'_> {
    /// Dark greys as they would look in the world.
    pub(crate) fn greys(&mut self, brightness: f32) {
        const GREYS: [u32; 9] = [4, 8, 14, 22, 32, 46, 64, 90, 128];
        let (rect, theme) = (self.take(40.0), self.theme);
        let frame = Rect::around(rect.centre(), self.padded(rect).size() - theme.by(0.0, 10.0));
        theme.socket(self.canvas, frame, IRON);
        let strip = frame.shrunk(4.0 * theme.unit);
        self.canvas.fill(strip, Rgba::BLACK);
        for (index, grey) in GREYS.into_iter().enumerate() {
            let size = strip.size() * vec2(0.9 / GREYS.len() as f32, 1.0);
            let patch = strip.place(size, index as f32 / (GREYS.len() - 1) as f32, 0.5);
            self.canvas.fill(patch, Rgba::hex(grey * 0x01_0101));
        }
        self.canvas.brighten(strip, brightness);
    }

    /// The crosshair over a light ground and a dark one.
    pub(crate) fn crosshair(&mut self, style: HudStyle) {
        let (rect, theme) = (self.take(60.0), self.theme);
        for (across, ground) in [(0.43, ASH), (0.57, SOOT)] {
            let patch = Rect::around(rect.at(across, 0.5), theme.by(54.0, 54.0));
            self.canvas.fill(patch, ground);
            self.canvas.outline(patch, theme.hair(), IRON);
            draw_crosshair(self.canvas, patch.centre().round(), theme.unit, style, 0.0);
        }
    }

    /// What a player sees, from above: a fan of this many degrees.
    pub(crate) fn fan(&mut self, degrees: f32) {
        const RAYS: u8 = 12;
        let (rect, theme) = (self.take(150.0), self.theme);
        let (eye, reach) = (rect.at(0.5, 0.92), 118.0 * theme.unit);
        let rim = |ray: u8| {
            let turn = (f32::from(ray) / f32::from(RAYS) - 0.5) * degrees.to_radians();
            eye + Vec2::from_angle(turn).rotate(Vec2::NEG_Y) * reach
        };
        self.canvas.glow(Rect::around(rect.at(0.5, 0.6), theme.by(200.0, 130.0)), FLAME.faded(0.2));
        for ray in 0..=RAYS {
            let strength = if ray % RAYS == 0 { 0.9 } else { 0.18 };
            self.canvas.line(eye, rim(ray), 1.5 * theme.unit, EMBER.faded(strength));
            self.canvas.line(rim(ray.saturating_sub(1)), rim(ray), 1.5 * theme.unit, EMBER);
        }
        theme.gem(self.canvas, eye, 7.0, EMBER);
    }

    /// Both sticks as they stand, each in a ring with its dead zone at the middle.
    pub(crate) fn sticks(&mut self, dead_zones: [f32; 2]) {
        let (rect, theme) = (self.take(104.0), self.theme);
        let radius = 42.0 * theme.unit;
        for (([x, y], dead_zone), across) in
            self.input.sticks.into_iter().zip(dead_zones).zip([0.14, 0.86])
        {
            let (middle, push) = (rect.at(across, 0.5), vec2(x, -y).clamp_length_max(1.0));
            self.canvas.dot(middle, radius + 1.5 * theme.unit, IRON);
            self.canvas.dot(middle, radius, Rgba::BLACK);
            self.canvas.dot(middle, radius * dead_zone, BLOOD.faded(0.4));
            if self.input.keys.pad.is_some() {
                let color = if push.length() > dead_zone { EMBER } else { ASH };
                theme.gem(self.canvas, middle + push * radius, 5.0, color);
            }
        }
        let (color, state, advice) = match self.input.keys.pad {
            Some(_) => (MOSS, "Gamepad connected", "At rest, each stick should lie in the red."),
            None => (BONE, "No gamepad", "Plug one in, and press a button on it."),
        };
        let style = theme.plain(18.0).aligned(Align::Centre);
        self.canvas.text(rect.at(0.5, 0.38), style.colored(color), state);
        let style = theme.plain(15.0).aligned(Align::Centre).colored(ASH);
        squeezed(self.canvas, rect.at(0.5, 0.62), style, rect.size().x * 0.56, advice);
    }
}
