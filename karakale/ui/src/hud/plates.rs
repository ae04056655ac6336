//! The two plates at the foot of the screen: health and keys, and weapons.

use karakale_content::{Id, Key, PickupType, Teleport, WeaponType};
use karakale_render::{Align, Canvas, Moment, Picture, Plate, Rect, Renderer, Rgba, key_color};
use karakale_settings::Action;
use karakale_sim::{WeaponPhase, World};
use tilecast_core::{Vec2, vec2};

use super::Hud;
use crate::theme::{
    ASH, BLOOD, BONE, Capitals, EMBER, FLAME, FROST, IRON, SOOT, Theme, fitted, forged,
};

/// In units.
pub const PLATE: Vec2 = vec2(224.0, 70.0);
pub const PLATE_OPACITY: f32 = 0.86;
const LOW_HEALTH: f32 = 0.3;
const LOW_AMMUNITION: f32 = 0.25;
/// A magazine of up to this many shots shows each of them.
const MOST_NOTCHES: u16 = 12;

pub(super) fn pickup_picture<'a>(
    world: &World,
    renderer: &'a Renderer,
    wanted: impl Fn(&PickupType) -> bool,
) -> Option<&'a Picture> {
    let pickup = world.content().config.pickups.values().find(|pickup| wanted(pickup))?;
    renderer.textures().picture(world.content(), pickup.look.sprite, "idle", Moment::Phase(0.0), 0)
}

/// A weapon as it lies on the floor, if it ever does.
pub fn weapon_picture<'a>(
    world: &World,
    renderer: &'a Renderer,
    weapon: Id<WeaponType>,
) -> Option<&'a Picture> {
    pickup_picture(world, renderer, |pickup| pickup.weapon == Some(weapon))
}

/// A bar along the foot of a plate, cut into `parts`.
fn gauge(canvas: &mut Canvas, theme: Theme, plate: Rect, (share, parts): (f32, u16), color: Rgba) {
    let bar = Rect::new(plate.min + theme.by(12.0, 50.0), theme.by(PLATE.x - 24.0, 11.0));
    theme.gauge(canvas, bar, share, color);
    for part in 1..parts {
        let middle = bar.at(f32::from(part) / f32::from(parts), 0.5);
        let notch = vec2(theme.hair(), bar.size().y - 2.0 * theme.hair());
        canvas.fill(Rect::around(middle, notch), SOOT.faded(0.8));
    }
}

impl Hud<'_> {
    pub(super) fn health(&self, canvas: &mut Canvas, theme: Theme, plate: Rect) {
        let share = self.player.health / self.world.content().config.player.health;
        let at = |x: f32, y: f32| plate.min + theme.by(x, y);
        let shielded = self.world.seat_state(self.player.id).shield > 0;
        let (mark, low) = (if shielded { FROST } else { BLOOD }, share <= LOW_HEALTH);
        let figures = if low {
            BLOOD
        } else if share > 1.0 {
            FROST
        } else {
            BONE
        };
        theme.panel(canvas, plate, PLATE_OPACITY);
        let beat = (self.world.scene().progress().seconds() * 7.0).sin().abs();
        let halo = Rect::around(at(29.0, 27.0), theme.by(54.0, 50.0));
        canvas.glow(halo, mark.faded(if low { 0.4 + 0.5 * beat } else { 0.4 }));
        for arm in [theme.by(26.0, 9.0), theme.by(9.0, 26.0)] {
            // Both arms are cut from one fall of light.
            let shade = |down: f32| mark.towards(BONE, 0.45).towards(mark.towards(SOOT, 0.3), down);
            let reach = arm.y / theme.by(0.0, 52.0).y;
            let face = [shade(0.5 - reach), shade(0.5 + reach)];
            let cross = Plate { face, rim: face, rim_width: 0.0, cut: 0.0, masonry: None };
            canvas.plate(Rect::around(at(29.0, 27.0).round(), (arm / 2.0).round() * 2.0), cross);
        }
        let number = theme.display(38.0).colored(figures);
        forged(canvas, at(52.0, 27.0), number, self.player.health.ceil());
        gauge(canvas, theme, plate, (share.min(1.0), 10), mark);
        if share > 1.0 {
            let size = theme.by((PLATE.x - 28.0) * (share - 1.0).min(1.0), 7.0);
            canvas.fill(Rect::new(at(14.0, 52.0), size), FROST);
        }
        self.armour(canvas, theme, plate);

        let locks = self.world.terms().is_none_or(|terms| !terms.versus);
        let held = Key::ALL.into_iter().filter(|key| locks && self.player.keys.has(*key));
        for (index, key) in held.enumerate() {
            let slot = Rect::around(at(197.0 - 34.0 * index as f32, 27.0), theme.by(30.0, 36.0));
            theme.socket(canvas, slot, key_color(key).faded(0.7));
            match pickup_picture(self.world, self.renderer, |pickup| pickup.key == Some(key)) {
                Some(picture) => canvas.icon(picture, slot.shrunk(3.0 * theme.unit), Rgba::WHITE),
                None => theme.gem(canvas, slot.centre(), 9.0, key_color(key)),
            }
        }
    }

    pub(super) fn weapon(&self, canvas: &mut Canvas, theme: Theme, plate: Rect) {
        let (config, arsenal) = (&self.world.content().config, &self.player.arsenal);
        let (weapon, slot) = (&config.weapons[arsenal.current], arsenal.slot(arsenal.current));
        let at = |x: f32, y: f32| plate.min + theme.by(x, y);
        theme.panel(canvas, plate, PLATE_OPACITY);
        if let Some(picture) = weapon_picture(self.world, self.renderer, arsenal.current) {
            let rect = Rect::new(at(13.0, 11.0), theme.by(78.0, 33.0));
            canvas.glow(rect.shrunk(-9.0 * theme.unit), FLAME.faded(0.4));
            canvas.icon(picture, rect, Rgba::WHITE);
        }
        let number = theme.display(38.0).aligned(Align::Right);
        if weapon.magazine == 0 {
            forged(canvas, at(180.0, 27.0), number, '∞');
            gauge(canvas, theme, plate, (1.0, 1), EMBER);
        } else {
            let share = f32::from(slot.magazine) / f32::from(weapon.magazine);
            let color = if share <= LOW_AMMUNITION { BLOOD } else { BONE };
            forged(canvas, at(154.0, 27.0), number.colored(color), slot.magazine);
            let reserve = theme.display(20.0).colored(ASH);
            let is_endless = self.world.terms().is_some_and(|terms| terms.endless_ammunition);
            match (is_endless, arsenal.reserve(arsenal.current, config)) {
                (true, _) => canvas.text(at(161.0, 33.0), reserve, "/ ∞"),
                (false, 0) => canvas.text(at(161.0, 33.0), reserve.colored(BLOOD), "/ 0"),
                (false, rounds) => {
                    canvas.text(at(161.0, 33.0), reserve, format_args!("/ {rounds}"))
                }
            };
            if let Some(kind) = weapon.ammunition {
                let (label, style) = (Capitals(&config.ammunition[kind].label), theme.plain(10.0));
                let style = fitted(canvas, style.colored(ASH), 52.0 * theme.unit, &label);
                canvas.text(at(162.0, 16.0), style, label);
            }
            let shots = weapon.magazine / config.first_fire(arsenal.current).rounds.max(1);
            let parts = if shots <= MOST_NOTCHES { shots } else { 1 };
            match arsenal.phase {
                WeaponPhase::Reload => {
                    gauge(canvas, theme, plate, (arsenal.progress(self.view.alpha), 1), BONE)
                }
                _ => gauge(canvas, theme, plate, (share, parts), EMBER),
            }
        }
        self.weapon_name(canvas, theme, at(PLATE.x - 2.0, -38.0), weapon);
        self.slots(canvas, theme, plate);
        self.bombs(canvas, theme, plate);
        self.power_ups(canvas, theme, plate);
    }

    /// With its second fire and the key for that before it. They end at `end`.
    fn weapon_name(&self, canvas: &mut Canvas, theme: Theme, end: Vec2, weapon: &WeaponType) {
        let (name, style) = (Capitals(&weapon.label), theme.caption().aligned(Align::Right));
        if let Some(second) = weapon.second.map(|id| &self.world.content().config.attacks[id]) {
            let words = format_args!("[{}] {}", self.keys.name(Action::SecondFire), second.label);
            let color = match (second.teleport, self.player.anchor.post) {
                (Some(Teleport::Return), None) => ASH.faded(0.6),
                (Some(Teleport::Return), Some(_)) => EMBER,
                _ => BONE,
            };
            let hint = theme.plain(13.0).aligned(Align::Right).colored(color);
            let hint_end = end - vec2(canvas.text_width(style, &name), 0.0) - theme.by(14.0, 0.0);
            let start = hint_end - vec2(canvas.text_width(hint, words), 0.0) - theme.by(6.0, 10.0);
            canvas.fill(Rect { min: start, max: end + theme.by(3.0, 10.0) }, SOOT.faded(0.6));
            canvas.text(hint_end, hint, words);
        }
        canvas.text(end, style.colored(BONE), name);
    }

    fn slots(&self, canvas: &mut Canvas, theme: Theme, plate: Rect) {
        let (config, arsenal) = (&self.world.content().config, &self.player.arsenal);
        let pitch = (PLATE.x + 3.0) / config.weapons.len().max(7) as f32;
        for (id, _) in config.weapons.iter() {
            let corner = plate.min + theme.by(id.index() as f32 * pitch, -25.0);
            let rect = Rect::new(corner, theme.by(pitch - 3.0, 21.0));
            let (edge, digit) = match arsenal.slot(id).owned {
                true if id == arsenal.wanted => (EMBER, EMBER),
                true if arsenal.has_any_use(id, config) => (ASH.faded(0.8), BONE),
                true => (IRON, BLOOD),
                false => (IRON.faded(0.5), IRON),
            };
            theme.socket(canvas, rect, edge);
            let style = theme.plain(14.0).aligned(Align::Centre).colored(digit);
            // A name that would not fit, or a pad's, gives way to the slot's number.
            let key =
                self.keys.button(Action::Weapon(id.index() as u8)).filter(|it| !it.is_on_pad());
            match key.map(|key| self.keys.label(key)) {
                Some(key) if canvas.text_width(style, &key) < rect.size().x => {
                    canvas.text(rect.centre(), style, key)
                }
                _ => canvas.text(rect.centre(), style, id.index() + 1),
            };
        }
    }
}
