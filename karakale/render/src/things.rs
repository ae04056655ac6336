//! Which picture each thing in the world shows, and where.

use karakale_content::Look;
use karakale_sim::{AiState, MAX_PLAYERS, Motion, Surface, TICK_SECONDS, World, figure_side};
use tilecast_core::{Angle, Vec2, vec2};

use crate::columns::FaceId;
use crate::effects::Effects;
use crate::kernels::dye::Dye;
use crate::queue::{Anchor, Cutout, Placer};
use crate::textures::{Moment, Textures};

/// How bright a note is once it has been read.
const READ_NOTE: f32 = 0.6;
/// A puff this near the camera is the viewer's own blood, and would only blind them.
const NEAREST_PUFF: f32 = 0.45;
/// A shield's light grows by this pixel in each of so many ticks, and then fades again.
const SHIMMER: u32 = 0x03_0609;
const SHIMMER_TICKS: u32 = 12;

/// How a player's figure is told from the others.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Livery {
    /// What the figure's greens become, in turns.
    pub hue: f32,
    /// It shimmers, to show that shots are wasted on it.
    pub shielded: bool,
}

pub(crate) struct Things<'a> {
    pub world: &'a World,
    pub textures: &'a Textures,
    pub effects: &'a Effects,
    pub liveries: &'a [Livery; MAX_PLAYERS],
    pub placer: Placer<'a>,
}

impl<'a> Things<'a> {
    pub fn place_all(mut self) {
        self.place_decals();
        self.place_scenery();
        self.place_figures();
        self.place_shots();
    }

    fn cutout(&self, look: Look, clip: &str, moment: Moment, side: u32) -> Option<Cutout<'a>> {
        let content = self.world.content();
        let picture = self.textures.picture(content, look.sprite, clip, moment, side)?;
        Some(Cutout::new(picture, &content.art.sprites[look.sprite], look.scale))
    }

    fn place(
        &mut self,
        look: Look,
        clip: &str,
        moment: Moment,
        pose: (Vec2, Angle),
        anchor: Anchor,
    ) {
        if let Some(cutout) = self.seen(look, clip, moment, pose) {
            self.placer.sprite(cutout, pose.0, anchor);
        }
    }

    /// The side of a thing that faces the camera, if it may show.
    fn seen(
        &self,
        look: Look,
        clip: &str,
        moment: Moment,
        (position, facing): (Vec2, Angle),
    ) -> Option<Cutout<'a>> {
        let width = self.world.content().art.sprites[look.sprite].width * look.scale;
        if !self.placer.may_show(position, width) {
            return None;
        }
        self.cutout(
            look,
            clip,
            moment,
            figure_side(position, facing, self.placer.camera.view.position),
        )
    }

    fn alpha(&self) -> f32 {
        self.placer.camera.view.alpha
    }

    /// Things in different places are out of step, so that flames do not flicker as one.
    fn idling(&self, position: Vec2) -> Moment {
        let seconds = (self.world.scene().progress().ticks as f32 + self.alpha()) * TICK_SECONDS;
        Moment::Looped(seconds + position.dot(vec2(0.37, 0.61)))
    }

    fn place_decals(&mut self) {
        let (level, scene, effects) = (self.world.level(), self.world.scene(), self.effects);
        let mut decal = |look: Option<Look>, face, centre, brightness| {
            if let Some(cutout) =
                look.and_then(|look| self.cutout(look, "idle", Moment::Phase(0.0), 0))
            {
                self.placer.decal(cutout, face, centre, brightness);
            }
        };
        let [crack, note] = [effects.stock.crack, effects.stock.note]
            .map(|sprite| Some(Look { sprite: sprite?, scale: 1.0 }));
        for (index, secret) in (0..).zip(&level.secrets) {
            let face = FaceId::new(Surface::PushWall(index), secret.cell, -secret.direction);
            decal(crack, face, Vec2::splat(0.5), 1.0);
        }
        for (pinned, &read) in level.notes.iter().zip(scene.notes_read()) {
            let face = FaceId::new(Surface::Wall, pinned.cell, pinned.normal);
            decal(note, face, vec2(0.5, 0.54), if read { READ_NOTE } else { 1.0 });
        }
        for mark in &effects.marks {
            decal(Some(mark.look), mark.face, mark.centre, 1.0);
        }
    }

    fn place_scenery(&mut self) {
        let (world, config) = (self.world, &self.world.content().config);
        for prop in &world.level().props {
            let kind = &config.props[prop.kind];
            let anchor = if kind.hangs { Anchor::Ceiling } else { Anchor::Floor };
            self.place(
                kind.look,
                "idle",
                self.idling(prop.position),
                (prop.position, Angle(0)),
                anchor,
            );
        }
        for pickup in world.scene().pickups().values() {
            let (look, position) = (config.pickups[pickup.kind].look, pickup.position);
            self.place(look, "idle", self.idling(position), (position, Angle(0)), Anchor::Floor);
        }
    }

    fn place_figures(&mut self) {
        let (world, config) = (self.world, &self.world.content().config);
        for enemy in world.scene().enemies().values() {
            let (look, clip) =
                (config.enemies[enemy.kind].figure.look, enemy.clip(world.content()));
            self.place_figure(look, &enemy.motion, clip, None, enemy.state == AiState::Rage);
        }
        let viewer = self.placer.camera.view.player;
        for player in world.players().filter(|player| Some(player.id) != viewer) {
            let Livery { hue, shielded } = self.liveries[player.id.index()];
            let (look, (stance, phase)) = (config.player.figure.look, player.stance());
            self.place_figure(
                look,
                &player.motion,
                (stance.clip_name(), phase),
                Some(hue),
                shielded,
            );
        }
    }

    fn place_figure(
        &mut self,
        look: Look,
        motion: &Motion,
        (clip, phase): (&str, f32),
        hue: Option<f32>,
        shimmers: bool,
    ) {
        let pose = (motion.position_at(self.alpha()), motion.facing_at(self.alpha()));
        let Some(mut cutout) = self.seen(look, clip, Moment::Phase(phase), pose) else {
            return;
        };
        cutout.dye = hue.map(Dye::new);
        if shimmers {
            let step = self.world.scene().progress().ticks % (2 * SHIMMER_TICKS);
            cutout.shine = SHIMMER * (step.abs_diff(SHIMMER_TICKS) + SHIMMER_TICKS / 2);
        }
        self.placer.sprite(cutout, pose.0, Anchor::Floor);
    }

    fn place_shots(&mut self) {
        let (world, effects, alpha) = (self.world, self.effects, self.alpha());
        for projectile in world.scene().projectiles().values() {
            let look = world.content().config.projectiles[projectile.kind].look;
            let pose = (projectile.position_at(alpha), Angle::of(projectile.direction));
            self.place(
                look,
                "flight",
                self.idling(Vec2::ZERO),
                pose,
                Anchor::Centre(projectile.height_at(alpha)),
            );
        }
        let camera = self.placer.camera.view.position;
        for puff in
            effects.puffs.iter().filter(|puff| puff.position.distance(camera) > NEAREST_PUFF)
        {
            let moment = Moment::Once(effects.age(puff.born, alpha));
            self.place(
                puff.look,
                "burst",
                moment,
                (puff.position, Angle(0)),
                Anchor::Burst(puff.height),
            );
        }
    }
}
