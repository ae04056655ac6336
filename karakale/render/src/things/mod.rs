//! Which picture each thing in the world shows, and where.

mod figures;
mod marks;
mod scenery;

pub(crate) use self::figures::aura;
use karakale_content::{LevelSizes, Look};
use karakale_sim::{MAX_PLAYERS, MAX_PROJECTILES, TICK_SECONDS, World, figure_side};
use tilecast_core::{Angle, Vec2, Vec3, vec2};

pub use self::figures::Livery;
use crate::effects::{Effects, MAX_PIECES, MAX_PUFFS};
use crate::floors::floor_under;
use crate::queue::{Anchor, Cutout, Placer};
use crate::textures::{Moment, Textures};

/// A puff this near the camera is the viewer's own blood, and would only blind them.
const NEAREST_PUFF: f32 = 0.45;
/// Debris further away than this is too small to see.
const DEBRIS_RANGE: f32 = 16.0;
/// A shadow has faded away at this distance from the camera, and this far under its body.
const SHADOW_RANGE: f32 = 20.0;
const SHADOW_DEPTH: f32 = 3.0;

/// The most that one frame can place. A player takes two.
pub(crate) fn most_sprites(sizes: LevelSizes) -> usize {
    let passing = 2 * MAX_PLAYERS + MAX_PROJECTILES + MAX_PUFFS + MAX_PIECES;
    sizes.enemies + sizes.pickups + sizes.props + passing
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
        self.place_fittings();
        self.place_marks();
        self.place_props();
        self.place_wrecks();
        self.place_pickups();
        self.place_enemies();
        self.place_players();
        self.place_shots();
        self.place_debris();
    }

    fn cutout(&self, look: Look, clip: &str, moment: Moment, side: u32) -> Option<Cutout<'a>> {
        let content = self.world.content();
        let picture = self.textures.picture(content, look.sprite, clip, moment, side)?;
        Some(Cutout::new(picture, &content.art.sprites[look.sprite], look.scale))
    }

    fn may_show(&self, look: Look, position: Vec2) -> bool {
        let width = self.world.content().art.sprites[look.sprite].width * look.scale;
        self.placer.may_show(position, width)
    }

    /// The side of a thing that faces the camera, if it may show.
    fn seen(
        &self,
        look: Look,
        clip: &str,
        moment: Moment,
        (position, facing): (Vec2, Angle),
    ) -> Option<Cutout<'a>> {
        if !self.may_show(look, position) {
            return None;
        }
        self.cutout(look, clip, moment, figure_side(position, facing, self.eye()))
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

    /// On the floor under `feet`. It spreads and fades as they leave the floor.
    fn place_shadow(&mut self, feet: Vec3, radius: f32, darkness: f32) {
        let position = feet.truncate();
        let floor = floor_under(self.world.scene().terrain(), feet, self.alpha());
        let lifted = ((feet.z - floor) / SHADOW_DEPTH).max(0.0);
        let near = (2.0 - 2.0 * position.distance(self.eye()) / SHADOW_RANGE).min(1.0);
        if lifted < 1.0 && near > 0.0 {
            let darkness = darkness * near * (1.0 - lifted);
            self.placer.shadow(position, floor, radius * (1.0 + lifted), darkness);
        }
    }

    fn eye(&self) -> Vec2 {
        self.placer.camera.view.position
    }

    fn alpha(&self) -> f32 {
        self.placer.camera.view.alpha
    }

    fn shows_gore(&self) -> bool {
        self.placer.camera.view.comfort.gore
    }

    /// Things in different places are out of step, so that flames do not flicker as one.
    fn clock_at(&self, position: Vec2) -> f32 {
        let seconds = (self.world.scene().progress().ticks as f32 + self.alpha()) * TICK_SECONDS;
        seconds + position.dot(vec2(0.37, 0.61))
    }

    fn place_shots(&mut self) {
        let (world, effects, alpha) = (self.world, self.effects, self.alpha());
        for projectile in world.scene().projectiles().values() {
            let look = world.content().config.projectiles[projectile.kind].look;
            let pose = (projectile.position_at(alpha), Angle::of(projectile.direction));
            let moment = Moment::Looped(self.clock_at(Vec2::ZERO));
            self.place(look, "flight", moment, pose, Anchor::Centre(projectile.height_at(alpha)));
        }
        for puff in &effects.puffs {
            let (position, stock, mut look) = (puff.place.truncate(), &effects.stock, puff.look);
            if !self.shows_gore() && [stock.blood, stock.gore].contains(&Some(look.sprite)) {
                let Some(dust) = stock.dust else { continue };
                look.sprite = dust;
            }
            if position.distance(self.eye()) > NEAREST_PUFF {
                let moment = Moment::Once(effects.age(puff.born, alpha));
                self.place(
                    look,
                    "burst",
                    moment,
                    (position, Angle(0)),
                    Anchor::Burst(puff.place.z),
                );
            }
        }
    }

    fn place_debris(&mut self) {
        let (effects, shows_gore) = (self.effects, self.shows_gore());
        for piece in effects.pieces.iter().filter(|piece| shows_gore || !piece.is_gore) {
            let place = piece.previous_place.lerp(piece.place, self.alpha());
            if place.truncate().distance_squared(self.eye()) < DEBRIS_RANGE * DEBRIS_RANGE {
                let (moment, pose) = (Moment::Phase(piece.variant), (place.truncate(), Angle(0)));
                // Its picture is in the middle of its frame, so it sinks by the frame's margin.
                let frame = self.world.content().art.sprites[piece.look.sprite].height;
                self.place(piece.look, "idle", moment, pose, Anchor::Centre(place.z + frame / 4.0));
            }
        }
    }
}
