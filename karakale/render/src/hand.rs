//! The weapon in the viewer's hands.

use std::f32::consts::PI;

use karakale_sim::{FOOTSTEP_LENGTH, TICK_SECONDS, WeaponPhase, World};
use tilecast_core::{lerp, vec2};

use crate::camera::Camera;
use crate::kernels::Shade;
use crate::kernels::sprites::Blit;
use crate::light::LightMap;
use crate::textures::{Moment, Textures};

/// How far the weapon swings at a run, in screen heights.
const SWAY: f32 = 0.022;
const DIP: f32 = 0.016;
/// A slow weapon's flash and recoil are over after this long, and it waits at rest.
const LONGEST_RECOIL_SECONDS: f32 = 0.4;
/// The weapon takes the light where the player stands, within limits that keep it readable.
const DIMMEST: f32 = 0.5;
const BRIGHTEST: f32 = 1.3;

pub(crate) fn place_hand(
    world: &World,
    textures: &Textures,
    camera: &Camera,
    light: &LightMap,
) -> Option<Blit> {
    let (content, alpha) = (world.content(), camera.view.alpha);
    let player = world.player(camera.view.player?)?;
    let (weapon, progress) =
        (&content.config.weapons[player.arsenal.current], player.arsenal.progress(alpha));
    let idle =
        ("idle", Moment::Looped((world.scene().progress().ticks as f32 + alpha) * TICK_SECONDS));
    let shot_seconds = f32::from(player.arsenal.timer.length) * TICK_SECONDS;
    let recoil = progress * (shot_seconds / LONGEST_RECOIL_SECONDS).max(1.0);
    let ((clip, moment), lowered) = match (player.seconds_dead(), player.arsenal.phase) {
        (Some(seconds), _) => (idle, seconds * 4.0),
        (_, WeaponPhase::Fire | WeaponPhase::SecondFire) if recoil <= 1.0 => {
            (("fire", Moment::Phase(recoil)), 0.0)
        }
        (_, WeaponPhase::Idle | WeaponPhase::Fire | WeaponPhase::SecondFire) => (idle, 0.0),
        (_, WeaponPhase::Reload) => (("reload", Moment::Phase(progress)), 0.0),
        (_, WeaponPhase::Raise) => (idle, 1.0 - progress),
        (_, WeaponPhase::Lower) => (idle, progress),
    };
    let picture = textures.picture(content, weapon.sprite, clip, moment, 0)?;

    let stride = lerp(player.previous_walked, player.walked, alpha) / FOOTSTEP_LENGTH * PI;
    let (swing, pace) =
        (libm::sinf(stride), player.velocity.length() / content.config.player.speed);
    let screen_height = camera.size.y.min(camera.size.x);
    let scale = content.art.sprites[weapon.sprite].height * screen_height / picture.frame.y;
    let offset = vec2(swing * SWAY, (1.0 - swing * swing) * DIP)
        * pace
        * camera.view.comfort.bob
        * screen_height
        + vec2(0.0, lowered * lowered * picture.size().y * scale);
    let corner = camera.size * vec2(0.5, 1.0)
        + (picture.corner - picture.frame * vec2(0.5, 1.0)) * scale
        + offset;
    let (bitmap, scale) = picture.at_scale(scale);
    let mut blit = Blit::new(bitmap, corner.x, corner.y, scale, camera.screen())?;
    blit.shade = Shade::new(
        light
            .at(camera.view.position, player.motion.eye_at(alpha).z)
            .map(|channel| (DIMMEST + channel * 0.55).min(BRIGHTEST)),
        0,
    );
    Some(blit)
}
