//! Enemies and players, living and dead.

use karakale_content::{Color, Look};
use karakale_sim::{AiState, Motion, Player, World};
use tilecast_core::Angle;

use super::Things;
use crate::effects::plain;
use crate::floors::is_liquid;
use crate::kernels::dye::Dye;
use crate::queue::Anchor;
use crate::textures::Moment;

/// A shield's light grows by this pixel in each of so many ticks, and then fades again.
const SHIMMER: u32 = 0x03_0609;
const SHIMMER_TICKS: u32 = 12;
/// Likewise for a power-up's colour, of 255.
const AURA_SHIMMER: f32 = 8.0;
/// A shadow's radius as a multiple of its body's, and its darkness in the middle.
const SHADOW_SPREAD: f32 = 1.7;
const SHADOW: f32 = 0.62;
/// The size of the pool under a corpse, as a multiple of a stain's, for each cell of its radius.
const POOL_SIZE: f32 = 5.0;

/// How a player's figure is told from the others.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Livery {
    /// What the figure's greens become, in turns.
    pub hue: f32,
    /// It shimmers, to show that shots are wasted on it.
    pub shielded: bool,
}

/// How to draw one layer of a figure.
#[derive(Clone, Copy)]
struct Layer<'a> {
    look: Look,
    clip: &'a str,
    phase: f32,
    hue: Option<f32>,
    shimmers: bool,
    aura: Option<Color>,
}

/// The colour of a player's power-up. With several, each has its turn.
pub(crate) fn aura(world: &World, player: &Player) -> Option<Color> {
    let config = &world.content().config;
    let running = || player.power_ups.running(config);
    let turn = (world.scene().progress().ticks / (2 * SHIMMER_TICKS)) as usize;
    let (id, _) = running().nth(turn.checked_rem(running().count())?)?;
    Some(config.power_ups[id].color)
}

impl Things<'_> {
    pub(super) fn place_enemies(&mut self) {
        let (world, stock) = (self.world, &self.effects.stock);
        for (enemy, number) in world.scene().enemies().values().zip(0_u16..) {
            let (kind, motion) = (&world.content().config.enemies[enemy.kind], &enemy.motion);
            let feet = motion.position_at(self.alpha()).extend(motion.height_at(self.alpha()));
            if enemy.is_absent || self.placer.camera.depth(feet.truncate()) < -1.0 {
                continue;
            }
            let (clip, phase) = enemy.clip(world.content());
            let shimmers = enemy.state == AiState::Rage;
            let mut layer =
                Layer { look: kind.figure.look, clip, phase, hue: None, shimmers, aura: None };
            let is_bloody = kind.bleeds && self.shows_gore();
            if let Some(look) = plain(stock.remains).filter(|_| enemy.torn && is_bloody) {
                layer = Layer { look, clip: "idle", phase: 0.0, ..layer };
            }
            if self.place_layer(layer, motion) && enemy.is_alive() {
                self.place_shadow(feet, SHADOW_SPREAD * kind.radius, SHADOW);
            }
            // The pool follows from the corpse, so it is there again when a game is loaded.
            let bleeds_out = is_bloody && !enemy.is_alive() && !motion.airborne && phase > 0.5;
            if let Some(sprite) = stock.stain.filter(|_| bleeds_out && !is_liquid(world, feet)) {
                let look = Look { sprite, scale: POOL_SIZE * kind.radius * (2.0 * phase - 1.0) };
                let angle = Angle(number.wrapping_mul(0x9e37));
                self.place_on_floor(look, ("idle", f32::from(angle.0) / 65536.0), feet, angle);
            }
        }
    }

    pub(super) fn place_players(&mut self) {
        let (world, viewer) = (self.world, self.placer.camera.view.player);
        let (art, kind) = (&world.content().art, &world.content().config.player);
        for player in world.players() {
            let motion = &player.motion;
            if player.is_alive() {
                let feet = motion.position_at(self.alpha()).extend(motion.height_at(self.alpha()));
                // The viewer's own shows where a jump will land.
                if Some(player.id) != viewer || motion.airborne {
                    self.place_shadow(feet, SHADOW_SPREAD * kind.radius, SHADOW);
                }
            }
            if Some(player.id) == viewer {
                continue;
            }
            let Livery { hue, shielded: shimmers } = self.liveries[player.id.index()];
            let (look, (stance, phase)) = (kind.figure.look, player.stance());
            let whole = Layer {
                look,
                clip: stance.clip_name(),
                phase,
                hue: Some(hue),
                shimmers,
                aura: aura(world, player),
            };
            let has_clip = |sprite: &_| art.sprites[*sprite].clips.find(whole.clip).is_some();
            match self.effects.stock.holding(player.arsenal.current) {
                Some(sprites @ [body, weapon]) if sprites.iter().all(has_clip) => {
                    self.place_layer(
                        Layer { look: Look { sprite: body, ..look }, ..whole },
                        motion,
                    );
                    let look = Look { sprite: weapon, ..look };
                    self.place_layer(Layer { look, hue: None, ..whole }, motion)
                }
                _ => self.place_layer(whole, motion),
            };
        }
    }

    /// Returns whether it may show.
    fn place_layer(&mut self, layer: Layer, motion: &Motion) -> bool {
        let pose = (motion.position_at(self.alpha()), motion.facing_at(self.alpha()));
        let Some(mut cutout) = self.seen(layer.look, layer.clip, Moment::Phase(layer.phase), pose)
        else {
            return false;
        };
        cutout.dye = layer.hue.map(Dye::new);
        let step = self.world.scene().progress().ticks % (2 * SHIMMER_TICKS);
        let pulse = step.abs_diff(SHIMMER_TICKS) + SHIMMER_TICKS / 2;
        if layer.shimmers {
            cutout.shine = SHIMMER * pulse;
        } else if let Some(color) = layer.aura {
            let [red, green, blue] =
                color.map(|it| (it.min(1.0) * AURA_SHIMMER * pulse as f32) as u8);
            cutout.shine = u32::from_be_bytes([0, red, green, blue]);
        }
        self.placer.sprite(cutout, pose.0, Anchor::Feet(motion.height_at(self.alpha())));
        true
    }
}
