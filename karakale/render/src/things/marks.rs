//! What lies flat on walls and floors.

use karakale_content::{Look, SwitchKind};
use karakale_sim::{Surface, centre_of};
use tilecast_core::{Angle, Vec2, Vec3, vec2};

use super::Things;
use crate::columns::FaceId;
use crate::effects::{Backing, plain};
use crate::floors::floor_under;
use crate::textures::Moment;

/// How bright a note is once it has been read.
const READ_NOTE: f32 = 0.6;
/// From the floor to the middle of a note, and of the crack in a push-wall.
const NOTE_HEIGHT: f32 = 0.54;
const CRACK_HEIGHT: f32 = 0.5;
/// A mark on a floor is a few rows of pixels at this many times its width away, and is left out.
const FLOOR_MARK_RANGE: f32 = 24.0;

impl Things<'_> {
    fn place_on_wall(
        &mut self,
        look: Option<Look>,
        (clip, variant): (&str, f32),
        face: FaceId,
        centre: Vec2,
        brightness: f32,
    ) {
        if let Some(cutout) = look.and_then(|it| self.cutout(it, clip, Moment::Phase(variant), 0)) {
            self.placer.decal(cutout, face, centre, brightness);
        }
    }

    /// On the floor under `place`, wherever that has moved to.
    pub(super) fn place_on_floor(
        &mut self,
        look: Look,
        (clip, variant): (&str, f32),
        place: Vec3,
        angle: Angle,
    ) {
        let position = place.truncate();
        let width = self.world.content().art.sprites[look.sprite].width * look.scale;
        let depth = self.placer.camera.depth(position);
        let is_underfoot = position.distance_squared(self.eye()) < 4.0 * width * width;
        if (is_underfoot || (depth < FLOOR_MARK_RANGE * width && self.may_show(look, position)))
            && let Some(cutout) = self.cutout(look, clip, Moment::Phase(variant), 0)
        {
            let floor = floor_under(self.world.scene().terrain(), place, self.alpha());
            self.placer.floor_decal(cutout, position, floor, angle);
        }
    }

    /// Notes, switches, plates, and the cracks that give push-walls away.
    pub(super) fn place_fittings(&mut self) {
        let (level, scene, stock) = (self.world.level(), self.world.scene(), &self.effects.stock);
        for (index, secret) in (0..).zip(&level.secrets) {
            let face = FaceId::new(Surface::PushWall(index), secret.cell, -secret.direction);
            let centre = vec2(0.5, level.map[secret.cell].heights.ground + CRACK_HEIGHT);
            self.place_on_wall(plain(stock.crack), ("idle", 0.0), face, centre, 1.0);
        }
        for (note, &is_read) in level.notes.iter().zip(scene.notes_read()) {
            let face = FaceId::new(Surface::Wall, note.cell, note.normal);
            let (centre, brightness) =
                (vec2(0.5, note.height + NOTE_HEIGHT), if is_read { READ_NOTE } else { 1.0 });
            self.place_on_wall(plain(stock.note), ("idle", 0.0), face, centre, brightness);
        }
        let clip = |signal| (if scene.machinery().is_on(signal) { "on" } else { "idle" }, 0.0);
        for switch in &level.switches {
            let face = FaceId::new(Surface::Wall, switch.cell, switch.normal);
            let sprite = match switch.kind {
                SwitchKind::Lever => stock.lever,
                SwitchKind::Target => stock.target,
            };
            self.place_on_wall(
                plain(sprite),
                clip(switch.signal),
                face,
                vec2(0.5, switch.height),
                1.0,
            );
        }
        let Some(look) = plain(stock.plate) else { return };
        for plate in &level.plates {
            let floor = scene.terrain().heights(plate.cell).floor(plate.layer, Vec2::splat(0.5));
            self.place_on_floor(
                look,
                clip(plate.signal),
                centre_of(plate.cell).extend(floor),
                Angle(0),
            );
        }
    }

    pub(super) fn place_marks(&mut self) {
        let stains = self.shows_gore().then_some(&self.effects.stains).into_iter().flatten();
        for mark in stains.chain(&self.effects.marks) {
            let frame = ("idle", mark.variant);
            match mark.on {
                Backing::Floor(angle) => self.place_on_floor(mark.look, frame, mark.place, angle),
                // One on a push-wall may have moved two cells.
                Backing::Wall(..) if self.placer.camera.depth(mark.place.truncate()) < -3.0 => {}
                Backing::Wall(face, along) => {
                    self.place_on_wall(
                        Some(mark.look),
                        frame,
                        face,
                        vec2(along, mark.place.z),
                        1.0,
                    );
                }
            }
        }
    }
}
