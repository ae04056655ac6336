//! The weapon in the viewer's hands, and the boot or bomb of a quick attack.

use std::f32::consts::PI;

use karakale_content::{Id, Sprite};
use karakale_sim::state::Timer;
use karakale_sim::{FOOTSTEP_LENGTH, Player, Quick, TICK_SECONDS, WeaponPhase, World};
use tilecast_core::{Vec2, lerp, vec2};

use crate::camera::Camera;
use crate::kernels::Shade;
use crate::kernels::sprites::Blit;
use crate::light::LightMap;
use crate::textures::{Moment, Picture, Textures};

/// How far the weapon swings at a run, in screen heights.
const SWAY: f32 = 0.022;
const DIP: f32 = 0.016;
/// However fast the player goes, it swings no more than this many times as far.
const HARDEST_SWAY: f32 = 1.5;
/// A slow weapon's flash and recoil are over after this long, and it waits at rest.
const LONGEST_RECOIL_SECONDS: f32 = 0.4;
/// How far the weapon moves right and down to make way for a kick or throw, in screen heights.
const MAKING_WAY: Vec2 = vec2(0.16, 0.1);
/// The weapon takes the light where the player stands, within limits that keep it readable.
const DIMMEST: f32 = 0.5;
const BRIGHTEST: f32 = 1.3;

/// The weapon, and then what is drawn over it.
pub(crate) fn place_hands(
    world: &World,
    textures: &Textures,
    camera: &Camera,
    light: &LightMap,
) -> [Option<Blit>; 2] {
    let Some(player) = camera.view.player.and_then(|id| world.player(id)) else {
        return [None, None];
    };
    let here = light.at(camera.view.position, player.motion.eye_at(camera.view.alpha).z);
    let brightness = here.map(|channel| (DIMMEST + channel * 0.55).min(BRIGHTEST));
    let hands = Hands { world, textures, camera, player };
    [hands.weapon(), hands.quick_attack()].map(|mut blit| {
        blit.iter_mut().for_each(|blit| blit.shade = Shade::new(brightness, 0));
        blit
    })
}

struct Hands<'a> {
    world: &'a World,
    textures: &'a Textures,
    camera: &'a Camera,
    player: &'a Player,
}

/// How much of its picture an attack has shown, from 0 to 1, unless that is over.
fn shown(timer: Timer, alpha: f32) -> Option<f32> {
    let seconds = f32::from(timer.length) * TICK_SECONDS;
    let share = timer.progress_at(alpha) * (seconds / LONGEST_RECOIL_SECONDS).max(1.0);
    (share <= 1.0).then_some(share)
}

impl Hands<'_> {
    fn weapon(&self) -> Option<Blit> {
        let Self { world, player, camera, .. } = *self;
        let (content, arsenal, alpha) = (world.content(), &player.arsenal, camera.view.alpha);
        let (sprite, progress) =
            (content.config.weapons[arsenal.current].sprite, arsenal.progress(alpha));
        let clock = (world.scene().progress().ticks as f32 + alpha) * TICK_SECONDS;
        let idle = ("idle", Moment::Looped(clock));
        let firing =
            |clip| shown(arsenal.timer, alpha).map_or(idle, |it| (clip, Moment::Phase(it)));
        let has_second = || content.art.sprites[sprite].clips.find("second").is_some();
        let ((clip, moment), lowered) = match (player.seconds_dead(), arsenal.phase) {
            (Some(seconds), _) => (idle, seconds * 4.0),
            (_, WeaponPhase::Idle) => (idle, 0.0),
            (_, WeaponPhase::SecondFire) if has_second() => (firing("second"), 0.0),
            (_, WeaponPhase::Fire | WeaponPhase::SecondFire) => (firing("fire"), 0.0),
            (_, WeaponPhase::Reload) => (("reload", Moment::Phase(progress)), 0.0),
            (_, WeaponPhase::Raise) => (idle, 1.0 - progress),
            (_, WeaponPhase::Lower) => (idle, progress),
        };
        let picture = self.textures.picture(content, sprite, clip, moment, 0)?;

        let stride = lerp(player.previous_walked, player.walked, alpha) / FOOTSTEP_LENGTH * PI;
        let swing = libm::sinf(stride);
        let pace = (player.velocity.length() / content.config.player.speed).min(HARDEST_SWAY);
        let sway = vec2(swing * SWAY, (1.0 - swing * swing) * DIP) * pace * camera.view.comfort.bob;
        let aside = MAKING_WAY * self.quick_share().map_or(0.0, |share| libm::sinf(share * PI));
        let height = content.art.sprites[sprite].height * picture.size().y / picture.frame.y;
        self.place(sprite, picture, sway + aside + vec2(0.0, lowered * lowered * height))
    }

    fn quick_share(&self) -> Option<f32> {
        let timer = self.player.arsenal.quick_timer;
        shown(timer, self.camera.view.alpha).filter(|_| !timer.is_done())
    }

    fn quick_attack(&self) -> Option<Blit> {
        let content = self.world.content();
        let (sprite, share) =
            (self.player.arsenal.quick.of(&content.config)?.sprite, self.quick_share()?);
        // The blow has landed and the bomb has left already, so the wind-up is hurried through.
        let phase =
            if self.player.arsenal.quick == Quick::Throw { share.cbrt() } else { share.sqrt() };
        let picture = self.textures.picture(content, sprite, "fire", Moment::Phase(phase), 0)?;
        self.place(sprite, picture, Vec2::ZERO)
    }

    /// Stands a picture on the middle of the screen's foot. `offset` is in screen heights.
    fn place(&self, sprite: Id<Sprite>, picture: &Picture, offset: Vec2) -> Option<Blit> {
        let camera = self.camera;
        let screen_height = camera.size.y.min(camera.size.x);
        let scale =
            self.world.content().art.sprites[sprite].height * screen_height / picture.frame.y;
        let corner = camera.size * vec2(0.5, 1.0)
            + (picture.corner - picture.frame * vec2(0.5, 1.0)) * scale
            + offset * screen_height;
        let (bitmap, scale) = picture.at_scale(scale);
        Blit::new(bitmap, corner.x, corner.y, scale, camera.screen())
    }
}
