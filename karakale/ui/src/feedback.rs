//! How the picture answers what happens to the player: flashes, hit markers and the view's kick.

use std::f32::consts::{FRAC_1_SQRT_2, PI};

use karakale_render::{Canvas, Rgba, View};
use karakale_settings::HudStyle;
use karakale_sim::{
    Actor, EYE_HEIGHT, EventKind, FOOTSTEP_LENGTH, Player, PlayerId, TICK_SECONDS, World, Zone,
    right_of,
};
use tilecast_core::{Vec2, approach, lerp, vec2};

use crate::crosshair::{draw_crosshair, edged_lines};
use crate::head::Head;
use crate::messages::Messages;
use crate::theme::{BLOOD, EMBER, FROST, Theme};

const HIT_SECONDS: f32 = 0.22;
const HURT_SECONDS: f32 = 0.7;
const PICKUP_SECONDS: f32 = 0.3;
/// Damage that gives the strongest flash.
const HEAVY_BLOW: f32 = 30.0;
/// The share of a kick that is left after a tick.
const KICK_KEPT: f32 = 0.86;
const BOB_HEIGHT: f32 = 0.008;
const FALLEN_EYE_HEIGHT: f32 = 0.12;
const FALLEN_ROLL_DEGREES: f32 = 80.0;

/// Strengths run from 1, just after the event, down to 0.
#[derive(Default)]
pub struct Feedback {
    pub(crate) messages: Messages,
    head: Head,
    hit: f32,
    hit_head: bool,
    hit_killed: bool,
    hurt: f32,
    /// Where recent damage came from, oldest first.
    threats: [(Vec2, f32); 4],
    pickup: f32,
    kick: f32,
    previous_kick: f32,
}

impl Feedback {
    /// How long a player takes to fall.
    pub const FALL_SECONDS: f32 = 0.9;

    /// Call after each tick.
    pub fn observe(&mut self, world: &World, me: PlayerId) {
        let fade = |strength: &mut f32, seconds: f32| {
            *strength = approach(*strength, 0.0, TICK_SECONDS / seconds)
        };
        fade(&mut self.hit, HIT_SECONDS);
        fade(&mut self.hurt, HURT_SECONDS);
        fade(&mut self.pickup, PICKUP_SECONDS);
        self.threats.iter_mut().for_each(|(_, strength)| fade(strength, 1.2));
        (self.previous_kick, self.kick) = (self.kick, self.kick * KICK_KEPT);
        self.messages.observe(world, me);
        if let Some(player) = world.player(me) {
            self.head.observe(world, player);
        }
        for event in world.events() {
            match event.kind {
                EventKind::PlayerFired { player, attack } if player == me => {
                    self.kick += world.content().config.attacks[attack].kick;
                }
                EventKind::BodyHit { by, victim, zone, killed, .. }
                    if by == Actor::Player(me) && victim != by =>
                {
                    // The pellets of one shot show as the best of them.
                    let same_shot = self.hit == 1.0;
                    self.hit_head = zone == Zone::Head || (same_shot && self.hit_head);
                    self.hit_killed = killed || (same_shot && self.hit_killed);
                    self.hit = 1.0;
                }
                EventKind::PlayerHurt { player, amount, from } if player == me => {
                    self.hurt = (self.hurt.max(0.3) + amount / HEAVY_BLOW).min(1.0);
                    self.threats.rotate_left(1);
                    self.threats[3] = (from, 1.0);
                }
                EventKind::PickedUp { player, .. } if player == me => self.pickup = 1.0,
                _ => {}
            }
        }
    }

    /// Adds the kick of a shot, the bob of a walk and the fall of a death.
    pub fn disturb(&self, view: &mut View, world: &World, player: &Player) {
        view.slope += lerp(self.previous_kick, self.kick, view.alpha) * view.comfort.shake;
        let stride =
            lerp(player.previous_walked, player.walked, view.alpha) / FOOTSTEP_LENGTH * 2.0 * PI;
        let pace = (player.velocity.length() / world.content().config.player.speed).min(1.0);
        self.head.disturb(view, world);
        view.eye_height -= stride.cos() * BOB_HEIGHT * pace * view.comfort.bob;
        if let Some(seconds) = player.seconds_dead() {
            let fallen =
                ((seconds + view.alpha * TICK_SECONDS) / Self::FALL_SECONDS).min(1.0).powi(2);
            view.eye_height =
                player.motion.height_at(view.alpha) + lerp(EYE_HEIGHT, FALLEN_EYE_HEIGHT, fallen);
            view.slope *= 1.0 - fallen;
            view.roll = FALLEN_ROLL_DEGREES.to_radians() * fallen * view.comfort.shake;
        }
    }

    pub(crate) fn draw_flashes(
        &self,
        canvas: &mut Canvas,
        player: &Player,
        shield: f32,
        strength: f32,
    ) {
        let hurt = if player.is_alive() { self.hurt } else { 1.0 };
        canvas.vignette(FROST.towards(Rgba::hex(0x1050ff), 0.5).faded(0.55 * shield * strength));
        if hurt > self.pickup * 0.4 {
            canvas.vignette(Rgba::hex(0xc40d06).faded(hurt * 0.85 * strength));
        } else {
            canvas.vignette(EMBER.faded(self.pickup * 0.3 * strength));
        }
    }

    /// With the marks of hits, and of where wounds come from.
    pub(crate) fn draw_crosshair(&self, canvas: &mut Canvas, view: &View, style: HudStyle) {
        let theme = Theme::of(canvas);
        let (centre, unit) = (theme.area.centre(), theme.unit);
        draw_crosshair(canvas, centre, unit, style, self.kick * 150.0);
        if self.hit > 0.0 {
            let color = if self.hit_head { BLOOD } else { Rgba::WHITE };
            let length = if self.hit_killed { 12.0 } else { 6.0 };
            let from = 10.0 * style.crosshair_scale.max(1.0);
            let marks = [Vec2::X, Vec2::Y, -Vec2::X, -Vec2::Y].into_iter().map(|direction| {
                let direction = direction.rotate(Vec2::splat(FRAC_1_SQRT_2)) * unit;
                [from, from + length * self.hit.sqrt()].map(|reach| centre + direction * reach)
            });
            edged_lines(canvas, marks, (1.8 * unit, 0.9 * unit), color);
        }
        let ahead = view.yaw.direction();
        for &(from, strength) in self.threats.iter().filter(|(_, strength)| *strength > 0.0) {
            let Some(towards) = (from - view.position).try_normalize() else { continue };
            let outwards = vec2(towards.dot(right_of(ahead)), -towards.dot(ahead)) * unit;
            for wing in [-16.0, 16.0] {
                let base = centre + outwards * 104.0 + outwards.perp() * wing;
                canvas.line(
                    base,
                    centre + outwards * 114.0,
                    4.0 * unit,
                    BLOOD.faded(strength * 1.5),
                );
            }
        }
    }
}
