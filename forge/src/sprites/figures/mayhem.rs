//! Flashes, sparks, blood and wreckage. Fire and spray are painted over a figure, and so stop no shot.

use glam::{Vec2, Vec3A};

use crate::model::*;
use crate::noise::pick;
use crate::sprites::fire::{self, FLAME, Ramp};
use crate::sprites::materials::*;

/// A figure at one moment.
#[derive(Default)]
pub struct Scene {
    pub model: Model,
    fires: Vec<Fire>,
}

struct Fire {
    place: Vec3A,
    radius: f32,
    kind: Kind,
}

#[derive(Clone, Copy)]
enum Kind {
    Star(Ramp),
    Sparks,
    /// Its age, from 0 to 1.
    Gore(f32),
    /// Its age, from 0 to 1.
    Blast(f32),
}

impl Scene {
    /// Adds the fire to a picture of the model.
    pub fn burning(&self, picture: Cel, camera: &Camera) -> Cel {
        self.fires.iter().zip(0..).fold(
            picture,
            |picture, (&Fire { place, radius, kind }, seed)| {
                let centre = camera.locate(place);
                let radius = radius * camera.locate(Vec3A::Y).length();
                let fire = match kind {
                    Kind::Star(ramp) => {
                        fire::star(centre, Vec2::splat(radius), ramp, seed).hardened()
                    }
                    Kind::Sparks => fire::spray(centre, radius, 0.3, seed).hardened(),
                    Kind::Gore(age) => fire::gore(centre, radius, age).hardened(),
                    Kind::Blast(age) => fire::explosion(centre, radius, age),
                };
                if camera.is_in_front(place) { fire.over(&picture) } else { picture.over(&fire) }
            },
        )
    }

    fn ignite(&mut self, place: Vec3A, radius: f32, kind: Kind) {
        self.fires.push(Fire { place, radius, kind });
    }

    /// The gleam at a muzzle that warns of a shot.
    pub fn glint(&mut self, muzzle: Joint) {
        self.ignite(muzzle.origin(), 10.0, Kind::Star(FLAME));
    }

    /// A flash that tapers along the joint's z axis, and its light on the shooter.
    pub fn muzzle_flash(&mut self, muzzle: Joint, radius: f32) {
        for (ahead, share) in [(1.3, 0.35), (0.9, 0.6), (0.3, 1.0)] {
            self.ignite(muzzle.point(v(0, 0, ahead * radius)), radius * share, Kind::Star(FLAME));
        }
        self.model.lamp(muzzle.point(v(0, 6, radius * 0.5)), FIRELIGHT, 4.0, 150.0);
    }

    /// A ball of fire, and its light on the figure.
    pub fn flare(&mut self, place: Vec3A, radius: f32, ramp: Ramp) {
        self.ignite(place, radius, Kind::Star(ramp));
        self.model.lamp(place + v(0, 0, 8), ramp[2].1, 3.0, radius * 4.0);
    }

    /// A blow on armour.
    pub fn sparks(&mut self, place: Vec3A, radius: f32) {
        self.ignite(place, radius, Kind::Sparks);
        self.ignite(place, radius * 0.4, Kind::Star(FLAME));
        self.model.lamp(place + v(0, 0, 14), FIRELIGHT, 1.6, 70.0);
    }

    /// The spray of a wound and, in the last frames of a death, the pool under the body.
    pub fn bleed(&mut self, wound: Joint, frame: usize) {
        let age = frame as f32;
        if frame < 3 {
            let place = wound.origin().with_z(1.0);
            self.ignite(place, 34.0 + age * 10.0, Kind::Gore(0.3 + age * 0.3));
        } else if frame > 4 {
            let centre = wound.origin() * v(0.7, 0, 0) + v(0, 0, 16);
            let lobes = disc(13, 9).at(0, 0, age * 7.6).around(7).stretched(1.4, 1, 1);
            self.model.add(BLOOD, egg(age * 11.0 - 6.0, 2.5, age * 7.0).cut(lobes).moved(centre));
            self.model.add(BLOOD, egg(age * 5.0, 2.5, age * 3.0).moved(centre + v(-30, 0, 30)));
        }
    }

    /// A machine's end: it blows up, and sheds plates that come to rest on the floor.
    pub fn wreck(&mut self, heart: Vec3A, radius: f32, frame: usize, plating: Material) {
        if frame < 6 {
            let age = 0.05 + frame as f32 * 0.18;
            self.ignite(heart.with_z(30.0) + Vec3A::Y * age * 26.0, radius, Kind::Blast(age));
            self.model.lamp(heart + v(0, 0, 70), FIRELIGHT, 4.0 * (1.0 - age), 150.0);
        }
        self.shed(heart, frame, plating);
    }

    /// Pieces that fly from `heart` during a death, and come to rest on the floor.
    pub fn shed(&mut self, heart: Vec3A, frame: usize, plating: Material) {
        for piece in 0..if frame > 0 { 11 } else { 0 } {
            let [angle, speed, size] = [3, 4, 5].map(|seed| pick(piece, seed));
            let outwards = Joint::ROOT.roll((piece as f32 + angle) * 33.0).direction(Vec3A::Y);
            let age = frame.min(5) as f32;
            let flown = outwards * (26.0 + age * (5.0 + 7.0 * speed)) + v(0, -age * age * 5.0, 0);
            let place = (heart + flown).with_z(22.0 + speed * 14.0);
            let tumble = Joint::ROOT.moved(place.with_y(place.y.max(3.0))).yaw(angle * 360.0);
            let shard = panel(3, &[[-7.0, -4.0], [4.0 + size * 8.0, -5.0], [2.0, 7.0]])
                .pitch(age * 70.0 + size * 30.0);
            self.model.on(tumble).add([plating, IRON, SOOT][piece as usize % 3], shard);
        }
    }
}
